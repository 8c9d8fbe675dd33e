"""Estimates what the enemy could do in its next turn, to our leaders and to any other unit."""

from collections.abc import Iterable

from games.stratsys.computer.analysis import Analysis
from games.stratsys.computer.areas import Area, around, held_by, only
from games.stratsys.computer.pathfinding import Rings
from games.stratsys.computer.weights import PER_CENT
from games.stratsys.rules.state import (
    ATTACK_MP,
    ATTACKS_A_TURN,
    COMMANDER,
    COMMANDER_MP,
    DIE,
    LEADER_RANGE,
    Square,
    Unit,
)

CERTAIN = 10_000
"""Odds are whole numbers out of this."""

Raid = tuple[int, int, Unit]
"""A possible enemy attack: the MP that the unit needs to get in range, its chance to hit, and the unit."""


def odds_of_hit(chance: int, shots: int) -> int:
    """Return the odds that at least one of some shots hits, given each one's chance in twentieths."""
    misses: int = CERTAIN * (DIE - chance) ** shots // DIE**shots
    return CERTAIN - misses


def odds_of_raids(raids: list[Raid], mp: int) -> int:
    """Return the odds of a hit if the enemy spends `mp` on the raids that give the most for their cost."""
    misses = CERTAIN
    best_alone = 0
    left = mp
    for approach, chance, _ in sorted(raids, key=lambda raid: (raid[0] + ATTACK_MP) * CERTAIN // raid[1]):
        if approach + ATTACK_MP <= left:
            shots = min(ATTACKS_A_TURN, (left - approach) // ATTACK_MP)
            left -= approach + shots * ATTACK_MP
            misses = misses * (CERTAIN - odds_of_hit(chance, shots)) // CERTAIN
        elif approach + ATTACK_MP <= mp:
            shots = min(ATTACKS_A_TURN, (mp - approach) // ATTACK_MP)
            best_alone = max(best_alone, odds_of_hit(chance, shots))
    return max(CERTAIN - misses, best_alone)


class Danger:
    """The threats to our units in one position, as expected losses in points."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._exposures: dict[tuple[Square, Square], int] = {}
        self._raids: dict[tuple[int, Square, Area, int], list[Raid]] = {}
        self._hitters = {
            leader.type: held_by(u for u in analysis.theirs if analysis.their_types[u.type].chance[leader.type])
            for leader in analysis.guarded
        }
        leader_types = {leader.type for leader in analysis.their_leaders}
        deadly = [kind for kind, ours in analysis.our_types.items() if any(ours.chance[q] for q in leader_types)]
        hunters = [unit for unit in analysis.ours if unit.type in deadly]
        self.only_leaders_can_win = bool(hunters) and all(unit in analysis.guarded for unit in hunters)
        """True if only our leaders can win the game, so that they must run risks."""
        self._leaders_caution = analysis.turn.patience if self.only_leaders_can_win else PER_CENT
        self.risk = self.risk_after({})
        self.raiders = [raid[2] for leader in analysis.guarded for raid in self.raids(leader, leader.square, 0)]
        """The enemies that could attack a leader next turn, if none of our units were in the way."""

    def approaches(self, square: Square, blockers: Area, mp: int) -> Rings:
        """Return the rings from which the enemy can get next to a leader on a square.

        `blockers` is our units in the way. The enemy's own units can make way, so they are no walls.
        """
        step_mp = min(rating.step_mp for rating in self.analysis.their_types.values())
        return self.analysis.pathfinder.inward(around(*square, LEADER_RANGE), blockers | only(square), mp // step_mp)

    def raids(self, leader: Unit, square: Square, blockers: Area, turns: int = 1) -> list[Raid]:
        """List the enemies that could attack a leader on a square within some turns, nearest first."""
        analysis = self.analysis
        key = leader.type, square, blockers, turns
        if key not in self._raids:
            analysis.turn.work += 1
            mp = analysis.their_mp * turns - ATTACK_MP
            rings = self.approaches(square, blockers, mp)
            # An enemy that was placed on impassable ground can fire from there.
            rings[:1] = [around(*square, LEADER_RANGE)]
            raids = self._raids[key] = []
            hitters = self._hitters[leader.type]
            for steps, ring in enumerate(rings):
                if found := ring & hitters:
                    hitters ^= found
                    for unit in analysis.units_in(found):
                        rating = analysis.their_types[unit.type]
                        if steps * rating.step_mp <= mp:
                            raids.append((steps * rating.step_mp, rating.chance[leader.type], unit))
                    if len(raids) >= analysis.weights.enemies:
                        break
        return self._raids[key]

    def blockers_after(self, moved: dict[Square, Square]) -> Area:
        """Return the squares that our units would hold after some have moved from one square to another."""
        return self.analysis.our_area & ~sum(map(only, moved)) | sum(map(only, moved.values()))

    def risk_after(self, moved: dict[Square, Square], destroyed: Unit | None = None) -> int:
        """Return the risk to our leaders if some of our units had moved, and one enemy were destroyed."""
        analysis, trust = self.analysis, self.analysis.weights.trust_in_blockers
        mp = analysis.their_mp
        if destroyed and analysis.position.figures_of(destroyed).rank == COMMANDER:
            mp -= COMMANDER_MP
        risk = 0
        for leader in analysis.guarded:
            square = moved.get(leader.square, leader.square)
            if unblocked_odds := odds_of_raids(_without(destroyed, self.raids(leader, square, 0)), mp):
                raids = self.raids(leader, square, self.blockers_after(moved))
                odds = odds_of_raids(_without(destroyed, raids), mp) * trust + unblocked_odds * (PER_CENT - trust)
                risk += analysis.leader_worth(analysis.guarded) * odds // (CERTAIN * PER_CENT)
        return risk * self._leaders_caution // PER_CENT

    def exposure(self, unit: Unit, square: Square) -> int:
        """Return the expected loss of a unit on a square. Units in the way are ignored."""
        analysis = self.analysis
        key = unit.square, square
        if key not in self._exposures:
            analysis.turn.work += 1
            x, y = square
            raids = []
            for enemy in analysis.nearest(square, analysis.their_area, analysis.weights.enemies):
                rating = analysis.their_types[enemy.type]
                if chance := rating.chance[unit.type]:
                    reach = rating.range[unit.type]
                    steps = max(0, abs(enemy.x - x) - reach) + max(0, abs(enemy.y - y) - reach)
                    if steps * rating.step_mp <= analysis.their_mp:
                        raids.append((steps * rating.step_mp, chance, enemy))
            odds = odds_of_raids(raids, analysis.their_mp * analysis.weights.return_fire // PER_CENT)
            loss = analysis.our_types[unit.type].worth * odds * analysis.weights.caution * analysis.turn.patience
            self._exposures[key] = loss // (CERTAIN * PER_CENT * PER_CENT)
        return self._exposures[key]

    def added_exposure(self, unit: Unit, square: Square) -> int:
        """Return how much a unit's expected loss grows if it moves to a square."""
        if square == unit.square or not self.analysis.turn.patience:
            return 0
        return self.exposure(unit, square) - self.exposure(unit, unit.square)


def _without(destroyed: Unit | None, raids: Iterable[Raid]) -> list[Raid]:
    return [raid for raid in raids if raid[2] is not destroyed]
