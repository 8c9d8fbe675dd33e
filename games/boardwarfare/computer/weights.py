"""Every figure of the computer's judgement. Those without a rule's number are ours."""

from dataclasses import dataclass

from games.boardwarfare.rules.figures import MP, Kind

Mix = tuple[tuple[Kind, int], ...]
MIX: Mix = (
    (Kind.INFANTRY, 8),
    (Kind.CAVALRY, 12),
    (Kind.MECHANIZED_INFANTRY, 3),
    (Kind.MARINE, 6),
    (Kind.ARMORED_CAVALRY, 12),
    (Kind.ARMOR, 3),
    (Kind.FIELD_ARTILLERY, 18),
    (Kind.ANTI_TANK, 3),
    (Kind.ANTI_AIRCRAFT, 3),
    (Kind.ENGINEER, 5),
    (Kind.AIR_CAVALRY, 16),
    (Kind.AIR_ASSAULT, 5),
    (Kind.AIRBORNE, 1),
    (Kind.RANGER, 1),
    (Kind.TACTICAL_BOMBER, 2),
    (Kind.MEDIUM_BOMBER, 1),
    (Kind.FIGHTER, 1),
)


@dataclass(frozen=True)
class Weights:
    mix: Mix = MIX
    """Each type's share of the army, by number."""
    whim: int = 40
    """Per cent by which a share may be off at each purchase."""

    # A battle is judged in points of purchase.
    least_odds: int = 2
    least_odds_when_weaker: int = 3
    """Both are so many to 1 (BW-112)."""
    strength_worth: int = 2
    """Of a point of strength, beside its share of the unit's cost."""
    own_losses: int = 50
    """Per cent at which they count."""
    kill: int = 6
    push: int = 2
    push_from_city: int = 15

    # A hex is judged in the fortieths of an MP that it is worth going out of one's way for.
    cover: int = MP // 2
    """For each quarter of the defence factor, near enemies."""
    outnumbered: int = MP // 8
    """For each point by which the attack that can reach a hex exceeds the friends around it."""
    outgunned: int = 60
    """Per cent of the enemy's strength below which an army that leads on points keeps out of reach."""
    flight: int = 3 * MP
    """For each hex that such an army's unit is from the enemy, up to `out_of_reach`."""
    contact: int = 2 * MP
    """Against standing next to an enemy without attacking."""
    gun_shyness: int = 3 * MP
    """For each hex that Field Artillery is nearer to an enemy than `stand_off`."""
    in_range: int = 3 * MP
    """For a hex from which to fire at a distance."""
    in_city: int = 12 * MP
    """For being in the city that a unit was sent to."""
    mine_detour: int = 10 * MP
    """BW-111."""
    lead: int = 4 * MP
    """How far a unit may be ahead of the army's first third."""
    focus: int = MP // 2
    """Against a goal, for each hex that it is from the army's centre."""
    straggler: int = 30 * MP
    """Against a lone enemy as the army's goal; less, the more company he has."""
    city_second: int = 4 * MP
    """Against a city as the army's goal, while enemies are in sight (BW-110)."""

    # In hexes.
    stand_off: int = 5
    charge: int = 3
    """How far an enemy is expected to move before it attacks."""
    company: int = 3
    """Friends within this count as help."""
    near: int = 7
    """An enemy within this calls for cover, garrisons and fortifications."""
    out_of_reach: int = 16
    mining: int = 4
    safe_base: int = 9
    """Aircraft like to be this far from enemies, and airfields from each other."""

    detached: int = 50
    """Per cent of the army that may be sent to cities."""
    daring: int = 12
    """By how much the enemy's attack near a city may exceed ours, for units to be sent there."""
    besiegers: int = 2
    """Are sent for each enemy in a city."""
    flak: int = 50
    """Per cent of a target's worth that is left for each enemy who can fire at the route."""
    second_thoughts: int = 3
    """How often a phase is planned anew because more enemies came into sight."""

    # Only the hard level looks at the enemy's reply. Its prices are in hundredths of a point of purchase.
    attention: int = 35
    """Per cent of the harm that the enemy could do to one unit which is expected: he cannot do it to all."""
    caution: int = 5
    """The expected harm that is worth a fortieth of an MP."""
    fee: int = 100
    """For each unit in a battle, since it could be in another."""
    horizon: int = 3
    """For how many turns a city is expected to stay as the enemy's reply leaves it."""
    score_worth: int = 400
    """Of a point of score in the last turn. Before that it is shared among the turns left, in which units can earn."""
    intrusion: int = 60
    """Per cent chance that an enemy who can reach a free hex of a city goes there."""


USUAL = Weights()

EASY = Weights(
    mix=(
        (Kind.INFANTRY, 20),
        (Kind.MECHANIZED_INFANTRY, 12),
        (Kind.ARMOR, 20),
        (Kind.MARINE, 10),
        (Kind.CAVALRY, 8),
        (Kind.ARMORED_CAVALRY, 6),
        (Kind.FIELD_ARTILLERY, 6),
        (Kind.ANTI_TANK, 5),
        (Kind.ANTI_AIRCRAFT, 3),
        (Kind.ENGINEER, 4),
        (Kind.AIR_CAVALRY, 2),
        (Kind.AIRBORNE, 2),
        (Kind.TACTICAL_BOMBER, 2),
        (Kind.FIGHTER, 2),
    ),
    least_odds=1,
    least_odds_when_weaker=1,
    own_losses=25,
    cover=MP // 8,
    outnumbered=0,
    outgunned=0,
    lead=12 * MP,
    stand_off=3,
    detached=20,
    flak=100,
    second_thoughts=0,
)
"""A keen beginner: fond of tanks, quick to attack, careless of cover, and slow to see that cities win the game."""

HARD = Weights(
    mix=(
        (Kind.AIR_CAVALRY, 40),
        (Kind.AIR_ASSAULT, 15),
        (Kind.CAVALRY, 25),
        (Kind.FIELD_ARTILLERY, 10),
        (Kind.ARMORED_CAVALRY, 5),
        (Kind.MARINE, 5),
    ),
    whim=20,
    least_odds=1,
    least_odds_when_weaker=1,
    own_losses=90,
    outnumbered=0,
    cover=MP // 4,
    outgunned=30,
)
