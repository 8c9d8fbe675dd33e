"""`retro match`: plays many games between players who are not people."""

import json
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from retro.cli.common import FINE, in_parallel, stopping_workers_on_signal, with_progress
from retro.rules.match import Match
from retro.rules.options import BadUsage, named_values
from retro.rules.players import HUMAN
from retro.runtime import catalogue


class GameOutcome(NamedTuple):
    """The seats that won a game, which are none for a draw, and how long it lasted."""

    winners: tuple[int, ...]
    rounds: int


class Series(NamedTuple):
    """Games between the same players, numbered from 0. From game to game the seed and each player's seat go up by 1."""

    game: str
    file: str | None
    players: tuple[str, ...]
    seed: int
    options: dict[str, str]

    def player_at(self, seat: int, number: int) -> int:
        """Return the index in `players` of the one who has a seat in a game."""
        return (seat - 1 - number) % len(self.players)

    def set_up(self, number: int) -> Match:
        """Set up one of the games."""
        port, seed = catalogue.port(self.game), (self.seed + number) % 2**64
        names = [self.players[self.player_at(seat, number)] for seat in range(1, len(self.players) + 1)]
        game = catalogue.new_game(self.game, self.file, seed=seed, options=self.options, players=names)
        return Match(game, [port.player(name, seed, seat) for seat, name in enumerate(names, 1)])

    def play(self, number: int) -> GameOutcome:
        """Play one of the games to its end."""
        played = self.set_up(number)
        return GameOutcome(played.play_out().winners, played.game.round)


def match(
    game: str, file: str | None, players: str, games: int, seed: int | None, options: Sequence[str], as_json: bool
) -> int:
    """Play a series of games, and print who won how many. Return the exit status."""
    port = catalogue.port(game)
    # A program without turns has no rules, and is refused for that before its players are looked at.
    rules = port.rules
    names = port.parse_players(players)
    if HUMAN in names:
        raise BadUsage("a match has no screen, so no player can be human; use retro play")
    series = Series(rules.name, file, names, catalogue.choose_seed(seed), named_values(options))
    # A bad file or option is reported here, before any worker starts.
    series.set_up(0)
    wins, seat_wins = [0] * len(names), [0] * len(names)
    draws = 0
    rounds = []
    with stopping_workers_on_signal():
        for number, outcome in enumerate(with_progress(in_parallel(series.play, range(games)), games, "Playing")):
            rounds.append(outcome.rounds)
            if not outcome.winners:
                draws += 1
            for seat in outcome.winners:
                wins[series.player_at(seat, number)] += 1
                seat_wins[seat - 1] += 1
    if as_json:
        totals = {"games": games, "wins": wins, "seat_wins": seat_wins, "draws": draws, "rounds": rounds}
        print(json.dumps(totals | {"players": names, "seed": series.seed}))
        return FINE
    print(f"{games} games of {game}, from seed {series.seed}")
    for name, count in zip(names, wins, strict=True):
        print(f"  {name:<16}{count:>6} won")
    print(f"  {'drawn':<16}{draws:>6}")
    print(f"Wins by seat: {', '.join(map(str, seat_wins))}")
    print(f"Rounds: {min(rounds)} to {max(rounds)}, median {median(rounds):g}")
    return FINE
