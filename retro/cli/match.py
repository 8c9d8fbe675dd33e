"""`retro match`: many games between players who are not people."""

import json
from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import NamedTuple

from retro.cli.common import FINE, in_parallel, named_values, warn
from retro.rules.match import Match
from retro.rules.options import BadUsage
from retro.rules.players import HUMAN
from retro.runtime import catalogue


class Series(NamedTuple):
    game: str
    file: str | None
    players: tuple[str, ...]
    seed: int
    options: dict[str, str]

    def entry_at(self, seat: int, number: int) -> int:
        """Which of the players has a seat in a game: each moves on by one seat from game to game."""
        return (seat - 1 - number) % len(self.players)

    def table(self, number: int) -> tuple[Match, str]:
        """Set up one of the games. Return it with any notice about its scenario."""
        port, seed, seats = catalogue.port(self.game), (self.seed + number) % 2**64, len(self.players)
        names = [self.players[self.entry_at(seat, number)] for seat in range(1, seats + 1)]
        game, notice = catalogue.new_game_with_notice(self.game, self.file, seed, None, self.options, names)
        return Match(game, [port.player(name, seed, seat) for seat, name in enumerate(names, 1)]), notice


def play(match: Series, number: int) -> tuple[tuple[int, ...], int]:
    table, _ = match.table(number)
    return table.play_out().winners, table.game.round


def match(
    game: str, file: str | None, players: str, games: int, seed: int | None, options: Sequence[str], as_json: bool
) -> int:
    if not (port := catalogue.port(game)).game:
        raise BadUsage(f"{port.name} is a toy: it has no winner, so there is no match; use retro play")
    names = port.parse_players(players)
    if HUMAN in names:
        raise BadUsage("a match has no screen, so no player can be human; use retro play")
    plan = Series(game, file, names, catalogue.choose_seed(seed), named_values(options))
    # A bad file or option is reported here, before any worker starts.
    _, notice = plan.table(0)
    if notice:
        warn(notice)
    wins, seat_wins, draws, rounds = [0] * len(names), [0] * len(names), 0, []
    for number, (winners, length) in enumerate(in_parallel(partial(play, plan), range(games))):
        rounds.append(length)
        draws += not winners
        for seat in winners:
            wins[plan.entry_at(seat, number)] += 1
            seat_wins[seat - 1] += 1
    if as_json:
        totals = {"games": games, "wins": wins, "seat_wins": seat_wins, "draws": draws, "rounds": rounds}
        print(json.dumps(totals | {"players": names, "seed": plan.seed}))
        return FINE
    print(f"{games} games of {game}, from seed {plan.seed}")
    for name, count in zip(names, wins, strict=True):
        print(f"  {name:<16}{count:>6} won")
    print(f"  {'drawn':<16}{draws:>6}")
    print(f"Wins by seat: {', '.join(map(str, seat_wins))}")
    print(f"Rounds: {min(rounds)} to {max(rounds)}, median {median(rounds):g}")
    return FINE
