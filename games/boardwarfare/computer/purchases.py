"""The choice of what to buy: a partly random mix (BW-110)."""

from collections import Counter

from games.boardwarfare.computer.hard.threats import flying_chance
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import purchase
from games.boardwarfare.rules.actions import Buy, Done
from games.boardwarfare.rules.state import View
from games.boardwarfare.rules.stats import AIRCRAFT, MP, Kind
from retro.rules.dice import Dice

_TURNS_AHEAD = 14
_MIN_REACH = 5
_MIN_CHANCE = 50
_REINFORCEMENTS_ONLY = (Kind.AIR_ASSAULT, Kind.AIRBORNE, Kind.RANGER)
"""These fly 30 hexes. In the first army each would take a far city in turn 1, before anyone can fight for it."""


def next_purchase(view: View, weights: Weights, dice: Dice) -> Buy | Done:
    """Return the purchase of the type that the army is shortest of, or `Done` if it can afford no more."""
    owned = Counter([*view.basket, *(unit.kind for unit in view.army(view.seat))])
    offered = [kind for kind in purchase.for_sale(view) if not purchase.why_not_buy(view, kind)]
    held_back = _REINFORCEMENTS_ONLY if view.round == 1 else ()
    shares = {kind: share for kind, share in weights.mix if kind in offered and kind not in held_back}
    if not owned and not shares:
        shares = {kind: 1 for kind in offered if kind not in AIRCRAFT}

    def supply(kind: Kind) -> int:
        per_cent = 100 - weights.mix_spread + dice.below(2 * weights.mix_spread + 1)
        return (2 * owned[kind] + 1) * per_cent * 100 // shares[kind]

    return Buy(min(shares, key=supply)) if shares else Done()


def helicopters_pay(view: View) -> bool:
    """Return whether helicopters will fly far, and in most of the coming turns.

    That depends on their stats and on the climate.
    """
    reach = view.figures.of(view.seat, Kind.AIR_CAVALRY).air * MP // view.figures.air_cost
    coming = range(view.round, view.round + _TURNS_AHEAD)
    return reach >= _MIN_REACH and sum(flying_chance(view, turn) for turn in coming) > _MIN_CHANCE * _TURNS_AHEAD
