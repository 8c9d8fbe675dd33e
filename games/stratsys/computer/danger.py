"""What the enemy could do in its next turn, to our leaders and to any other unit."""

from collections.abc import Iterable

from games.stratsys.computer.areas import Area, around, held_by, only
from games.stratsys.computer.chart import Rings
from games.stratsys.computer.survey import Survey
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

Raid = tuple[int, int, Unit]
"""The MP that a unit needs to get in range, its chance to hit, and the unit."""


def odds_of_hit(chance: int, shots: int) -> int:
    misses: int = CERTAIN * (DIE - chance) ** shots // DIE**shots
    return CERTAIN - misses


def odds_of_raids(raids: list[Raid], mp: int) -> int:
    """The odds of a hit when `mp` goes to the raids that give the most for it."""
    misses, best_alone, left = CERTAIN, 0, mp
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
    """Its answers are likely losses, in points."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._exposures: dict[tuple[Square, Square], int] = {}
        self._raids: dict[tuple[int, Square, Area, int], list[Raid]] = {}
        self._hitters = {
            leader.type: held_by(u for u in survey.theirs if survey.their_types[u.type].chance[leader.type])
            for leader in survey.guarded
        }
        quarry = {leader.type for leader in survey.their_leaders}
        deadly = [kind for kind, ours in survey.our_types.items() if any(ours.chance[q] for q in quarry)]
        hunters = [unit for unit in survey.ours if unit.type in deadly]
        self.last_hope = bool(hunters) and all(unit in survey.guarded for unit in hunters)
        """Only our leaders can win the game, so they must run risks."""
        self.risk = self.risk_after({})
        self.raiders = [raid[2] for leader in survey.guarded for raid in self.raids(leader, leader.square, 0)]
        """The enemies that could attack a leader next turn, if none of our units were in the way."""

    def approaches(self, square: Square, screen: Area, mp: int) -> Rings:
        """From where the enemy can get next to a leader. Its own units can make way, so they are no walls."""
        pace = min(rating.pace for rating in self.survey.their_types.values())
        return self.survey.chart.inward(around(*square, LEADER_RANGE), screen | only(square), mp // pace)

    def raids(self, leader: Unit, square: Square, screen: Area, turns: int = 1) -> list[Raid]:
        """The enemies that might get to a leader on that square, nearest first."""
        survey, key = self.survey, (leader.type, square, screen, turns)
        if key not in self._raids:
            survey.turn.work += 1
            mp = survey.their_mp * turns - ATTACK_MP
            rings = self.approaches(square, screen, mp)
            # An enemy that was placed on impassable ground can fire from there.
            rings[:1] = [around(*square, LEADER_RANGE)]
            raids = self._raids[key] = []
            hitters = self._hitters[leader.type]
            for steps, ring in enumerate(rings):
                if found := ring & hitters:
                    hitters ^= found
                    for unit in survey.units_in(found):
                        rating = survey.their_types[unit.type]
                        if steps * rating.pace <= mp:
                            raids.append((steps * rating.pace, rating.chance[leader.type], unit))
                    if len(raids) >= survey.weights.foes:
                        break
        return self._raids[key]

    def screen_after(self, moved: dict[Square, Square]) -> Area:
        return self.survey.our_area & ~sum(map(only, moved)) | sum(map(only, moved.values()))

    def risk_after(self, moved: dict[Square, Square], sunk: Unit | None = None) -> int:
        """The risk to our leaders, were some of our units on other squares and an enemy gone."""
        survey, trust = self.survey, self.survey.weights.trust_in_screen
        mp = survey.their_mp
        if sunk and survey.position.figures_of(sunk).rank == COMMANDER:
            mp -= COMMANDER_MP
        risk = 0
        for leader in survey.guarded:
            square = moved.get(leader.square, leader.square)
            if bare := odds_of_raids(_without(sunk, self.raids(leader, square, 0)), mp):
                raids = self.raids(leader, square, self.screen_after(moved))
                odds = odds_of_raids(_without(sunk, raids), mp) * trust + bare * (PER_CENT - trust)
                risk += survey.stake(survey.guarded) * odds // (CERTAIN * PER_CENT)
        return risk * survey.turn.patience // PER_CENT if self.last_hope else risk

    def exposure(self, unit: Unit, square: Square) -> int:
        """The likely loss of a unit on a square. Ground is ignored: this is asked too often to search."""
        survey, key = self.survey, (unit.square, square)
        if key not in self._exposures:
            survey.turn.work += 1
            x, y = square
            raids = []
            for foe in survey.nearest(square, survey.their_area, survey.weights.foes):
                rating = survey.their_types[foe.type]
                if chance := rating.chance[unit.type]:
                    reach = rating.range[unit.type]
                    steps = max(0, abs(foe.x - x) - reach) + max(0, abs(foe.y - y) - reach)
                    raids.append((steps * rating.pace, chance, foe))
            odds = odds_of_raids(raids, survey.their_mp * survey.weights.return_fire // PER_CENT)
            loss = survey.our_types[unit.type].worth * odds * survey.weights.caution * survey.turn.patience
            self._exposures[key] = loss // (CERTAIN * PER_CENT * PER_CENT)
        return self._exposures[key]

    def added_exposure(self, unit: Unit, square: Square) -> int:
        if square == unit.square or not self.survey.turn.patience:
            return 0
        return self.exposure(unit, square) - self.exposure(unit, unit.square)


def _without(sunk: Unit | None, raids: Iterable[Raid]) -> list[Raid]:
    return [raid for raid in raids if raid[2] is not sunk]
