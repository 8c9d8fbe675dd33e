"""The numbers that tune the computer's judgement."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The tuning of one level of play. The defaults are the normal level's."""

    # What taking a zone is worth.
    zone: int = 10
    from_player: int = 6
    from_leader: int = 4
    enemy_capital: int = 60
    own_capital: int = 500
    beside_own_capital: int = 10
    step_to_capital: int = 3
    """For each step that it lies within `capital_pull` steps of an enemy's capital."""
    capital_pull: int = 4

    # The hits that an attack must promise, in percent of the defenders' strength.
    odds_on_neutrals: int = 105
    odds_on_players: int = 115
    odds_at_the_end: int = 70
    """In the last turn of a game for zones, when nothing is worth sparing."""
    odds_to_spare: int = 200
    """Idle tanks and air units join an attack on a player up to this, since his garrison is a guess."""
    odds_to_defend: int = 100
    siege_units: int = 7
    """So many may attack a zone that they cannot take at once, if they deal more hits than they suffer."""

    max_targets: int | None = None
    """It considers only so many targets in a turn, or all if None."""

    # What it supposes of a garrison that it has not met.
    turns_of_savings: int = 2
    spent_on_front: int = 45
    """Percent of the owner's income."""

    # Guarding and buying.
    capital_alarm: int = 2
    """An enemy within so many steps makes it man its capital."""
    capital_strength: int = 15
    besieged_capital_strength: int = 30
    picket_strength: int = 1
    """What each border zone gets before anything is bought for attacks."""
    relief: int = 200
    """What it raises in a zone under attack, in percent of the intruders' strength."""
    border_strength: int = 6
    """What each border zone gets afterwards."""
    grounded_at: int = 2
    """An air unit as weak as this stays at home to recover."""
    credits_a_slot_for_air: int = 2
    credits_for_stations: int = 21
    only_ground_turns: int = 3
    """In the last so many turns of a game for forces it buys only G, the one unit that counts as much as its price."""

    # The Zone Distributor.
    claim_far_from_capitals: int = 3
    claim_exposure: int = 2
    claim_near_capital: int = 3
    claim_joined: int = 2


NORMAL = Weights()
EASY = Weights(max_targets=4, enemy_capital=0, step_to_capital=0, credits_a_slot_for_air=0)
"""The easy level minds a few targets only, takes a capital for just another zone, and is too fond of air units."""
