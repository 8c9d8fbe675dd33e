"""Measures how fast the rules and the computer players are."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from retro.bench.measurement import GameTargets, Measurement, at_least, at_most, targets_of
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import COMPUTER
from retro.runtime import catalogue
from retro.sdk.port import Port

_PLAY_SECONDS, _PLAY_RUNS, _THOUGHT_SECONDS = 0.25, 3, 0.5
_ALLOWANCES = {COMPUTER: 1, f"{COMPUTER}:hard": 3}


def random_play(ports: Sequence[Port]) -> Iterator[Measurement]:
    """Measure how many random legal actions each game's rules take in a second."""
    by_game = {port.name: targets for port in ports if (targets := targets_of(port))}
    seeds = count()
    # By turns, so that a busy moment does not fall on one game alone.
    runs = [{name: _actions_a_second(name, seeds) for name in by_game} for _ in range(_PLAY_RUNS)]
    for name, targets in by_game.items():
        rate = max(run[name] for run in runs)
        yield Measurement("random legal play", name, rate, "actions a second", at_least(targets.actions_a_second))


def _actions_a_second(name: str, seeds: Iterator[int]) -> float:
    """Time random play for a while. No two runs play the same game, so none finds its answers in a cache."""
    seed = next(seeds)
    dice = Dice(seed)
    game = catalogue.new_game(name, seed=seed)
    actions = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < _PLAY_SECONDS:
        for _ in range(50):
            if game.result:
                game = catalogue.new_game(name, seed=next(seeds))
            game.apply(dice.choice(game.legal_actions()))
        actions += 50
    return actions / spent


def thinking(ports: Sequence[Port]) -> Iterator[Measurement]:
    """Measure the longest turn of each game's usual and hard computer player."""
    for port in ports:
        for level, allowance in _ALLOWANCES.items():
            if level in port.computers and (targets := targets_of(port)):
                turns = list(_turn_seconds(port, level, targets))
                name = f"{port.name}, {level} ({len(turns)} turns)"
                target = at_most(targets.turn_milliseconds * allowance)
                yield Measurement("the computer's longest turn", name, max(turns) * 1000, "ms", target)


def _turn_seconds(port: Port, level: str, targets: GameTargets) -> Iterator[float]:
    """Yield the seconds of each whole turn of a level, with the rules' work, until the time for this is up."""
    names = [level, targets.opponent or level]
    end = time.process_time() + _THOUGHT_SECONDS
    for seed in count():
        game = catalogue.new_game(port.name, seed=seed, players=names, options=targets.options)
        match = Match(game, [port.player(name, seed, seat) for seat, name in enumerate(names, 1)])
        while game.result is None:
            spent = Counter[int]()
            round_ = game.round
            while game.result is None and game.round == round_:
                seat, start = game.to_move, time.process_time_ns()
                game.apply(match.choose())
                spent[seat] += time.process_time_ns() - start
            yield from (spent[seat] / 1e9 for seat in spent if names[seat - 1] == level)
            if time.process_time() > end:
                return
