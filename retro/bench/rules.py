"""How fast the rules are, and the computer."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from retro.bench.figures import Figure, Marks, marks_of
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import COMPUTER
from retro.runtime import catalogue
from retro.sdk.port import Port

_PLAY_SECONDS, _PLAY_RUNS, _THOUGHT_SECONDS = 0.25, 3, 0.5
_ALLOWANCES = {COMPUTER: 1, f"{COMPUTER}:hard": 3}


def random_play(ports: Sequence[Port]) -> Iterator[Figure]:
    marked = {port.name: marks for port in ports if (marks := marks_of(port))}
    seeds = count()
    # By turns, so that a busy moment does not fall on one game alone.
    runs = [{name: _actions_a_second(name, seeds) for name in marked} for _ in range(_PLAY_RUNS)]
    for name, marks in marked.items():
        rate = max(run[name] for run in runs)
        yield Figure("random legal play", name, rate, "actions a second", marks.actions_a_second, False)


def _actions_a_second(name: str, seeds: Iterator[int]) -> float:
    """No two runs play the same game, so none finds its answers in a cache."""
    dice, actions = Dice(seed := next(seeds)), 0
    game, start = catalogue.new_game(name, seed=seed), time.process_time()
    while (spent := time.process_time() - start) < _PLAY_SECONDS:
        for _ in range(50):
            game = catalogue.new_game(name, seed=next(seeds)) if game.result else game
            game.apply(dice.choice(game.legal_actions()))
        actions += 50
    return actions / spent


def thinking(ports: Sequence[Port]) -> Iterator[Figure]:
    for port in ports:
        for level, allowance in _ALLOWANCES.items():
            if level in port.computers and (marks := marks_of(port)):
                turns = list(_turns(port, level, marks))
                name = f"{port.name}, {level} ({len(turns)} turns)"
                mark = marks.turn_milliseconds * allowance
                yield Figure("the computer's longest turn", name, max(turns) * 1000, "ms", mark, at_most=True)


def _turns(port: Port, level: str, marks: Marks) -> Iterator[float]:
    """Seconds for each whole turn of a level, with the rules' work, until the time for this is up."""
    names, end = [level, marks.opponent or level], time.process_time() + _THOUGHT_SECONDS
    for seed in count():
        game = catalogue.new_game(port.name, seed=seed, players=names, options=marks.options)
        table = Match(game, [port.player(name, seed, seat) for seat, name in enumerate(names, 1)])
        while game.result is None:
            spent, round_ = Counter[int](), game.round
            while game.result is None and game.round == round_:
                seat, start = game.to_move, time.process_time_ns()
                game.apply(table.choose())
                spent[seat] += time.process_time_ns() - start
            yield from (spent[seat] / 1e9 for seat in spent if names[seat - 1] == level)
            if time.process_time() > end:
                return
