"""Plays one of a game's levels against a strategy of its league, or against another level."""

from collections import Counter
from importlib import import_module

import retro
from retro.rules.match import Match
from retro.runtime import catalogue


def strategies(game):
    """Return the classes of a game's league by name."""
    return import_module(f"tests.league.{game}").STRATEGIES


def bundled_maps(game):
    port = catalogue.port(game)
    return sorted(path.name for path in port.data.glob(f"*{port.suffix}"))


class StrategyPlayer:
    """Seats a strategy, which has a bot's interface. Unlike a bot it does not forfeit: its errors are raised."""

    def __init__(self, strategy, game):
        self.strategy, self.game = strategy, game

    def choose(self, view, breathe):
        return self.strategy.act(view, self.game.legal_actions())


def play(game, level, rival, file, seed, seat, options=None):
    """Play one game with `level` in `seat`, and return "won", "drawn" or "lost" for it.

    `rival` is a strategy's class, or the name of one of the game's players.
    """
    port, rival_seat = catalogue.port(game), 3 - seat
    is_player = isinstance(rival, str)
    names = {seat: level, rival_seat: rival if is_player else "random"}
    played = retro.new_game(game, file, seed=seed, options=options, players=[names[1], names[2]])
    players = {number: port.player(name, seed, number) for number, name in names.items()}
    if not is_player:
        players[rival_seat] = StrategyPlayer(rival(seed), played)
    winners = Match(played, [players[1], players[2]]).play_out().winners
    if len(winners) != 1:
        return "drawn"
    return "won" if seat in winners else "lost"


def series(game, level, rival, games, seed=1, maps=None, options=None):
    """Return for each map a count of the level's outcomes.

    Games come in pairs with the same map and seed and the seats swapped, so each side has the first move once, even
    where the dice give it. The pairs take the maps in turn.
    """
    maps = maps or bundled_maps(game)
    outcomes = {}
    for number in range(games):
        pair = number // 2
        file = maps[pair % len(maps)]
        outcome = play(game, level, rival, file, seed + pair, 1 + number % 2, options)
        outcomes.setdefault(file, Counter())[outcome] += 1
    return outcomes


def pooled(outcomes):
    """Add up the maps' counts that `series` returned."""
    return sum(outcomes.values(), Counter())
