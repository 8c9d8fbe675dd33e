"""Simulated battles, by the real rules but on dice that have nothing to do with the game's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.wargame.rules.combat import exchange_fire
from games.wargame.rules.state import NEUTRAL, STATS, Kind, Unit
from retro.rules.dice import Dice

TRIALS = 6

Force = tuple[tuple[Kind, int], ...]
"""Kinds and strengths, sorted, so that like battles are fought once."""


class Outcome(NamedTuple):
    """The mean result of some simulated battles."""

    won: int
    """How often the attackers take the zone, in per cent."""
    destroyed: int
    """What the defenders lose, in hundredths of a credit."""
    lost: int
    """What the attackers lose, in hundredths of a credit."""


def force(units: Iterable[Unit]) -> Force:
    """Return units as a `Force`."""
    return tuple(sorted([(unit.kind, unit.strength) for unit in units]))


@lru_cache(maxsize=32768)
def outcome(attackers: Force, defenders: Force) -> Outcome:
    """Return the mean result of a few simulated battles. The same forces always give the same answer."""
    dice = Dice.seeded(0, "trials")
    ours, theirs = (tuple([Unit(NEUTRAL, *unit) for unit in side]) for side in (attackers, defenders))
    won = our_rest = their_rest = 0
    for _ in range(TRIALS):
        _, standing, holding = exchange_fire(ours, theirs, dice)
        if not holding:
            won += 1
        our_rest += _value(standing)
        their_rest += _value(holding)
    return Outcome(100 * won // TRIALS, _value(theirs) - their_rest // TRIALS, _value(ours) - our_rest // TRIALS)


def _value(units: Iterable[Unit]) -> int:
    """Return the units' value in hundredths of a credit. A wounded one may recover, so it keeps part of its price."""
    return sum([STATS[u.kind].cost * (30 + 70 * u.strength // STATS[u.kind].strength) for u in units])
