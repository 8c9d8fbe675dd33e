"""The numbers by which the computer judges, for each level. Those without a rule's number are ours."""

from dataclasses import dataclass

from games.boardwarfare.rules.stats import MP, Kind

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
    """The weights of one level. The defaults are those of `computer`."""

    mix: Mix = MIX
    """Each type's share of the army, by number."""
    mix_spread: int = 40
    """Per cent by which a share may be off at each purchase."""

    # A battle is judged in points of purchase.
    min_odds: int = 2
    min_odds_when_weaker: int = 3
    """The lowest odds, as so many to 1, at which a unit within the target's range attacks (BW-112)."""
    strength_worth: int = 2
    """The worth of a point of strength, beside its share of the unit's cost."""
    own_losses: int = 50
    """The per cent at which our own losses count."""
    kill: int = 6
    """The bonus for destroying a unit."""
    push: int = 2
    push_from_city: int = 15
    """The bonus for driving a unit from its hex, in the open and in a city."""

    # A hex is judged in the fortieths of an MP that it is worth going out of one's way for.
    cover: int = MP // 2
    """The bonus for each quarter of the defence factor, near enemies."""
    outnumbered: int = MP // 8
    """The penalty for each point by which the attack that can reach a hex exceeds the friends around it."""
    outgunned: int = 60
    """Per cent of the enemy's strength below which an army that leads on points keeps out of reach."""
    evasion: int = 3 * MP
    """The bonus for each hex that such an army's unit is from the enemy, up to `out_of_reach`."""
    contact: int = 2 * MP
    """The penalty for standing next to an enemy without attacking."""
    gun_exposure: int = 3 * MP
    """The penalty for each hex that Field Artillery is nearer to an enemy than `stand_off`."""
    in_range: int = 3 * MP
    """The bonus for a hex from which to fire at a distance."""
    in_city: int = 12 * MP
    """The bonus for being in the city that a unit was sent to."""
    mine_detour: int = 10 * MP
    """The longest detour that is taken round known mines (BW-111)."""
    lead: int = 4 * MP
    """How far a unit may be ahead of the army's first third."""
    focus: int = MP // 2
    """The penalty of a goal, for each hex that it is from the army's centre."""
    straggler: int = 30 * MP
    """The penalty of a lone enemy as the army's goal; less, the more company he has."""
    city_second: int = 4 * MP
    """The penalty of a city as the army's goal, while enemies are in sight (BW-110)."""

    # In hexes.
    stand_off: int = 5
    """How far from enemies Field Artillery likes to stay."""
    charge: int = 3
    """How far an enemy is expected to move before it attacks."""
    company: int = 3
    """Friends within this count as help."""
    near: int = 7
    """An enemy within this calls for cover, garrisons and fortifications."""
    out_of_reach: int = 16
    """How far from enemies an army that evades them feels safe."""
    mining: int = 4
    """Mines are laid with an enemy within this, and defused without."""
    safe_base: int = 9
    """Aircraft like to be this far from enemies, and airfields from each other."""

    detached: int = 50
    """Per cent of the army that may be sent to cities."""
    max_disadvantage: int = 12
    """By how much the enemy's attack near a city may exceed ours, for units to be sent there."""
    besiegers: int = 2
    """How many units are sent for each enemy in a city."""
    flak: int = 50
    """Per cent of a target's worth that is left for each enemy who can fire at the route."""
    max_replans: int = 3
    """How often a phase is planned anew because more enemies came into sight."""

    # Only the hard level looks at the enemy's reply. Its prices are in hundredths of a point of purchase.
    attention: int = 60
    """Per cent of the harm that the enemy could do to one unit which is expected: he cannot do it to all."""
    near_fliers: int = 80
    far_fliers: int = 25
    """Per cent of a helicopter's attack that counts where it must fly to. One of long range has more else to do."""
    encirclement: int = 80
    """Per cent chance that a unit which enough enemies can reach is left no retreat."""
    caution: int = 5
    """The expected harm that is worth a fortieth of an MP."""
    unit_fee: int = 100
    """The penalty for each unit in a battle, since it could be in another."""
    horizon: int = 6
    """For how many turns a city is expected to stay as the enemy's reply leaves it."""
    score_worth: int = 400
    """The worth of a point of score in the last turn. Before that it is divided by the turns that are left."""
    entry_guard: int = 20
    blockade: int = 100
    """Per cent of a purchase that it is worth to stand where our own reinforcements come in, and the enemy's."""
    intrusion: int = 60
    """Per cent chance that an enemy who can reach a free hex of a city goes there."""


DEFAULT = Weights()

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
    min_odds=1,
    min_odds_when_weaker=1,
    own_losses=25,
    cover=MP // 8,
    outnumbered=0,
    outgunned=0,
    lead=12 * MP,
    stand_off=3,
    detached=20,
    flak=100,
    max_replans=0,
)
"""A keen beginner: fond of tanks, quick to attack, careless of cover, and slow to see that cities win the game."""

HARD = Weights(
    mix=(
        (Kind.AIR_CAVALRY, 80),
        (Kind.AIR_ASSAULT, 25),
        (Kind.CAVALRY, 16),
        (Kind.FIELD_ARTILLERY, 12),
    ),
    mix_spread=20,
    min_odds=1,
    min_odds_when_weaker=1,
    own_losses=90,
    outnumbered=0,
    cover=MP // 4,
    outgunned=30,
    detached=70,
)
