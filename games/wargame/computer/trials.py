"""Battles fought out beforehand by the real rules, on dice that have nothing to do with the game's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.wargame.rules.combat import exchange_fire
from games.wargame.rules.state import FIGURES, NEUTRAL, Kind, Unit
from retro.rules.dice import Dice

TRIALS = 6

Force = tuple[tuple[Kind, int], ...]
"""Kinds and strengths, sorted, so that like battles are fought once."""


class Outcome(NamedTuple):
    won: int
    """In per cent."""
    destroyed: int
    """What the defenders lose, in hundredths of a credit."""
    lost: int


def force(units: Iterable[Unit]) -> Force:
    return tuple(sorted([(unit.kind, unit.strength) for unit in units]))


@lru_cache(maxsize=32768)
def outcome(attackers: Force, defenders: Force) -> Outcome:
    """The mean of a few battles. The same forces always give the same answer."""
    dice = Dice.seeded(0, "trials")
    ours, theirs = (tuple([Unit(NEUTRAL, *unit) for unit in side]) for side in (attackers, defenders))
    won = our_rest = their_rest = 0
    for _ in range(TRIALS):
        _, standing, holding = exchange_fire(ours, theirs, dice)
        won += not holding
        our_rest += _price(standing)
        their_rest += _price(holding)
    return Outcome(100 * won // TRIALS, _price(theirs) - their_rest // TRIALS, _price(ours) - our_rest // TRIALS)


def _price(units: Iterable[Unit]) -> int:
    """A wounded unit may recover, so it keeps part of its price for being there at all."""
    return sum([FIGURES[u.kind].cost * (30 + 70 * u.strength // FIGURES[u.kind].strength) for u in units])
