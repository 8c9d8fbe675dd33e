"""The numbers that tune the hard level.

They were found together, by an evolution strategy over simulated games against earlier versions of itself and random
variants of the league's strategies. So one may make up for another, and a sign can be unexpected.
"""

from typing import NamedTuple


class HardWeights(NamedTuple):
    """The tuning of the hard level."""

    # A target's resistance, in tenths of a shot.
    guess_base: int = 31
    guess_first_round: int = 61
    """In place of `guess_base`, before anybody could recruit much."""
    guess_income: int = 114
    """For every ten credits of its owner's income that fall to one of his border zones."""
    guess_contact: int = 13
    """For each own zone beside it."""
    guess_capital: int = -26
    guess_station: int = 73
    """Unless a battle there has shown that its station is gone."""
    guess_seen: int = 73
    """For every ten points of strength seen there in this turn or the last."""
    guess_seen_relief: int = 10
    """Taken off where there is such a sighting."""
    guess_neutral: int = 79
    guess_intruder: int = 45
    """For each enemy unit in an own zone."""

    # How far from the resistance a battle becomes certain, in tenths of a shot.
    doubt: int = 19
    doubt_share: int = 71
    """Per cent of the resistance, added to `doubt`."""
    doubt_neutral: int = 17

    # What a battle is worth, in points.
    zone: int = 307
    from_player: int = 157
    enemy_capital: int = 3306
    own_capital: int = 3792
    beside_own_capital: int = -22
    near_goal: int = 77
    """For each step of `Targets.nearness`."""
    own_neighbour: int = -96
    enemy_neighbour: int = -60
    relief: int = 64
    """For clearing an own zone of intruders."""
    shot: int = 35
    """For each shot at a player, whoever wins."""
    failure: int = 165
    """Taken off for each of the first six shots of a battle that is not won."""

    # What it costs to take a unit from its zone, in points.
    unit_cost: int = -83
    border_cost: int = 17
    last_unit_cost: int = 8
    capital_cost: int = -35
    defend_odds: int = 152
    """The shots, in per cent of the intruders' resistance, at which it switches defend mode on."""

    # Where to buy, in points.
    border: int = 183
    border_length: int = 53
    """For each enemy zone beside it."""
    first_unit: int = -104
    second_unit: int = -96
    third_unit: int = -23
    crowding: int = -17
    """Taken off for each unit there."""
    neutral_border: int = 11
    has_station: int = -22
    threat: int = -17
    """Per cent of the strongest neighbour's resistance."""
    under_attack: int = 69
    capital_beside: int = 534
    capital_near: int = 226
    capital_filled: int = -1
    """Taken off those two for each point of strength in the capital."""
    best_attack: int = 109
    """Per cent of what a shot adds to the best attack from there."""
    all_attacks: int = 27
    lookahead: int = 30
    """The tenths of a shot over which that is measured."""
    buy_near_goal: int = 9

    # What to buy, in points more than a G. Wealth is credits for each free slot at the front.
    tank: int = -307
    tank_wealth: int = 14
    tank_resistance: int = -51
    air: int = -399
    air_wealth: int = -101
    air_resistance: int = -18
    station: int = -608
    station_wealth: int = -44

    # Guarding the capital. These were chosen by trial, after the others.
    guard_lead: int = 150
    """Its zones, in per cent of its largest rival's, from which it guards even against G alone."""
    clear_capital: int = 700
    """The points added for a player's zone beside it."""
    stations_beside: int = 30
    """The strength in stations that it keeps there, with an enemy in it or beside it."""
    stations_near: int = 15
    """The same with an enemy two steps away."""
