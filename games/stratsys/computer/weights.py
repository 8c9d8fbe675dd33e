"""The numbers that decide how the computer plays. The easy and the normal level each have their own."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    """The values, temperament and search limits of one level of skill. The defaults are the normal level's."""

    # What things are worth, in points. A plain soldier comes to about 130.
    victory: int = 5000
    """A team's last leader."""
    base_worth: int = 40
    """Any unit, before its firepower."""
    firepower: int = 4
    """Added for each twentieth of a unit's mean chance to hit. Its range and speed add to this."""
    max_useful_range: int = 8
    """Range beyond this adds no worth."""
    deadliness: int = 6
    """Added for each twentieth of its chance to hit a leader."""
    commander: int = 350
    escort: int = 60
    """Added for an enemy that stands next to its leader, in the way."""
    menace: int = 25
    """Added for an enemy within two turns of our leader, for each twentieth of its chance to hit that."""
    mp: int = 3
    """What an order must gain for each MP to be better than marching."""
    step: int = 8
    """Each step nearer to the enemy."""

    # Temperament. The numbers are in per cent.
    caution: int = 60
    """How much of a unit's likely loss counts against going somewhere."""
    impatience: int = 15
    """Caution lost with each round in which no unit falls, so that stand-offs end."""
    return_fire: int = 60
    """How much of its turn the enemy is expected to spend on one unit."""
    trust_in_blockers: int = 70
    """Units that block the way to a leader can be shot out of it, so they count only this far."""
    vigilance: int = 100
    """How much of the enemy's MP it reckons with."""
    noise: int = 15
    """How far the dice may raise an order's gain, so that games differ."""

    # Marching.
    task_force: int = 5
    """This many units advance together. The rest wait near the leader."""
    march: int = 4
    """The steps that one of them takes before the next moves up."""
    stamina: int = 1000
    """The most steps that one unit takes in a turn."""

    # The budget of work.
    max_guarded: int = 3
    """With more leaders than this, none is precious, and they fight like other units."""
    attackers: int = 14
    """The units whose attacks are compared."""
    targets: int = 6
    """The targets compared for each attacker, besides leaders and those who threaten ours."""
    enemies: int = 8
    """The enemies that count in the danger to one unit."""
    squares: int = 3
    """The squares compared among those that are equally near."""
    refuges: int = 30
    """The squares tried for a leader that is in danger."""
    blocks: int = 10
    """The squares tried for a unit that blocks the way to it."""
    horizon: int = 40
    """The most steps in one order."""
    work: int = 1500
    """The squares weighed in a turn before it hurries: it then compares fewer attackers and targets."""
    hurried_attackers: int = 2
    hurried_targets: int = 2


NORMAL = Weights()
EASY = Weights(
    # It counts every enemy alike, and does not see that commanders give MP.
    firepower=0,
    deadliness=0,
    commander=0,
    escort=0,
    menace=0,
    # It sends a pair of units at a time, thinks of the foremost, and shoots at what is nearest.
    task_force=2,
    attackers=1,
    targets=1,
    mp=4,
    noise=60,
    # It sees danger late.
    vigilance=50,
    caution=30,
    # No unit crosses the map in one turn.
    stamina=6,
)
PER_CENT = 100
