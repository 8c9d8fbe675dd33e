"""Choosing in the Zone Distributor: a sheltered capital far from the others, then a compact realm around it."""

from games.wargame.computer.survey import enemy_capitals, steps_from
from games.wargame.computer.weights import Weights
from games.wargame.rules.actions import Claim
from games.wargame.rules.state import NEUTRAL
from games.wargame.rules.view import View
from retro.rules.dice import Dice


def choose(view: View, weights: Weights, dice: Dice) -> Claim:
    capital = view.capitals[view.seat - 1]
    steps = steps_from(view, enemy_capitals(view) if capital is None else [capital])

    def worth(zone: int) -> int:
        owners = [view.zones[n].owner for n in view.zones[zone].neighbours]
        if capital is None:
            return weights.claim_far_from_capitals * steps[zone] - weights.claim_exposure * len(owners)
        return weights.claim_joined * owners.count(view.seat) - weights.claim_near_capital * steps[zone]

    free = [n for n, zone in enumerate(view.zones) if zone.owner == NEUTRAL]
    dice.shuffle(free)
    return Claim(max(free, key=worth))
