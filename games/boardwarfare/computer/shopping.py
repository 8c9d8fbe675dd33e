"""What to buy: a partly random mix (BW-110)."""

from collections import Counter

from games.boardwarfare.computer.reply import flying_chance
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import purchase
from games.boardwarfare.rules.actions import Buy, Done
from games.boardwarfare.rules.figures import AIRCRAFT, MP, Kind
from games.boardwarfare.rules.state import View
from retro.rules.dice import Dice

_TURNS_AHEAD, _LEAST_REACH, _LEAST_CHANCE = 14, 15, 50


def next_purchase(view: View, weights: Weights, dice: Dice) -> Buy | Done:
    """The type of which the army is shortest."""
    owned = Counter([*view.basket, *(unit.kind for unit in view.army(view.seat))])
    offered = [kind for kind in purchase.for_sale(view) if not purchase.why_not_buy(view, kind)]
    shares = {kind: share for kind, share in weights.mix if kind in offered}
    if not owned and not shares:
        shares = {kind: 1 for kind in offered if kind not in AIRCRAFT}

    def plenty(kind: Kind) -> int:
        return (2 * owned[kind] + 1) * (100 - weights.whim + dice.below(2 * weights.whim + 1)) * 100 // shares[kind]

    return Buy(min(shares, key=plenty)) if shares else Done()


def helicopters_pay(view: View) -> bool:
    """Whether they will reach far, and in most of the coming turns. The figures and the climate may say otherwise."""
    reach = view.figures.of(view.seat, Kind.AIR_CAVALRY).air * MP // view.figures.air_cost
    coming = range(view.round, view.round + _TURNS_AHEAD)
    return reach >= _LEAST_REACH and sum(flying_chance(view, turn) for turn in coming) > _LEAST_CHANCE * _TURNS_AHEAD
