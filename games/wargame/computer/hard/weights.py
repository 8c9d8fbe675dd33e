"""The numbers that tune the hard level.

They were found together, by an evolution strategy over simulated games against earlier versions of itself and random
variants of the league's strategies. So one may make up for another, and a sign can be unexpected.
"""

from typing import NamedTuple


class HardWeights(NamedTuple):
    """The tuning of the hard level."""

    # A target's resistance, in tenths of a shot.
    guess_base: int = 31
    guess_first_round: int = 48
    """In place of `guess_base`, before anybody could recruit much."""
    guess_income: int = 65
    """For every ten credits of its owner's income that fall to one of his border zones."""
    guess_contact: int = 12
    """For each own zone beside it."""
    guess_capital: int = 9
    guess_station: int = 82
    """Unless a battle there has shown that its station is gone."""
    guess_seen: int = 32
    """For every ten points of strength seen there in this turn or the last."""
    guess_seen_relief: int = 5
    """Taken off where there is such a sighting."""
    guess_neutral: int = 90
    guess_intruder: int = 47
    """For each enemy unit in an own zone."""

    # How far from the resistance a battle becomes certain, in tenths of a shot.
    doubt: int = 18
    doubt_share: int = 86
    """Per cent of the resistance, added to `doubt`."""
    doubt_neutral: int = 35

    # What a battle is worth, in points.
    zone: int = -11
    from_player: int = 120
    enemy_capital: int = 3329
    own_capital: int = 2031
    beside_own_capital: int = 24
    near_goal: int = 96
    """For each step of `Targets.nearness`."""
    own_neighbour: int = -115
    enemy_neighbour: int = -11
    relief: int = 422
    """For clearing an own zone of intruders."""
    shot: int = 34
    """For each shot at a player, whoever wins."""
    failure: int = 173
    """Taken off for each of the first six shots of a battle that is not won."""

    # What it costs to take a unit from its zone, in points.
    unit_cost: int = -97
    border_cost: int = 18
    last_unit_cost: int = -14
    capital_cost: int = 246
    defend_odds: int = 146
    """The shots, in per cent of the intruders' resistance, at which it switches defend mode on."""

    # Where to buy, in points.
    border: int = 242
    border_length: int = 23
    """For each enemy zone beside it."""
    first_unit: int = -63
    second_unit: int = -39
    third_unit: int = -17
    crowding: int = -22
    """Taken off for each unit there."""
    neutral_border: int = -10
    has_station: int = -65
    threat: int = -16
    """Per cent of the strongest neighbour's resistance."""
    under_attack: int = 163
    capital_beside: int = 439
    capital_near: int = 129
    capital_filled: int = -7
    """Taken off those two for each point of strength in the capital."""
    best_attack: int = 134
    """Per cent of what a shot adds to the best attack from there."""
    all_attacks: int = 18
    lookahead: int = 81
    """The tenths of a shot over which that is measured."""
    buy_near_goal: int = 29

    # What to buy, in points more than a G. Wealth is credits for each free slot at the front.
    tank: int = -112
    tank_wealth: int = 63
    tank_resistance: int = -102
    air: int = -414
    air_wealth: int = -84
    air_resistance: int = -15
    station: int = -486
    station_wealth: int = 31
    capital_station: int = -69
