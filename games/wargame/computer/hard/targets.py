"""The zones that the hard level can fight for: how strong each may be, and what winning there is worth."""

from collections import Counter

from games.wargame.computer.assessment import Assessment
from games.wargame.computer.hard.weights import HardWeights
from games.wargame.computer.odds import strength
from games.wargame.rules.state import NEUTRAL, STATS

_GOAL_RANGE = 4
"""A zone counts as near the goal if it is fewer steps away."""


class Targets:
    """The foreign zones in reach and the own ones under attack, each with its resistance and its worth."""

    def __init__(self, assessment: Assessment, weights: HardWeights) -> None:
        self.assessment = assessment
        self.weights = weights
        self.view = view = assessment.view
        self.owners = owners = assessment.owners
        around = [[owners[n] for n in zone.neighbours] for zone in view.zones]
        self.own_neighbours = [each.count(view.seat) for each in around]
        self.neutral_neighbours = [each.count(NEUTRAL) for each in around]
        self.enemy_neighbours = [len(each) - each.count(view.seat) - each.count(NEUTRAL) for each in around]
        self._border_lengths = Counter(
            owner for owner, each in zip(owners, around, strict=True) if set(each) - {owner, NEUTRAL}
        )
        self.to_capital = len(owners) if assessment.capital is None else assessment.to_enemy[assessment.capital]
        """The steps from the nearest enemy zone to the own capital."""
        self.guards_capital = self._guards_capital()
        self.zones = [n for n, zone in enumerate(view.zones) if zone.under_attack or n in assessment.garrisons]
        self.resistance = {n: max(10, self._resistance(n)) for n in self.zones}
        """The tenths of a shot that should give an even chance."""
        self.worth = {n: self._worth(n) for n in self.zones}

    def nearness(self, zone: int) -> int:
        """Return how near a zone is to an enemy's capital, or to its own if that is lost. Far away it is 0."""
        return max(0, _GOAL_RANGE - self.assessment.to_goal[zone])

    def chance(self, target: int, shots: int) -> int:
        """Return the chance in per cent that so many shots win at a target."""
        weights, resistance = self.weights, self.resistance[target]
        doubt = weights.doubt + resistance * weights.doubt_share // 100
        if self.owners[target] == NEUTRAL:
            doubt = weights.doubt_neutral
        return min(100, max(0, 50 + 50 * (10 * shots - resistance) // max(1, doubt)))

    def gain(self, target: int, shots: int) -> int:
        """Return the points that a battle with so many shots should bring."""
        if not shots:
            return 0
        chance = self.chance(target, shots)
        loss = self.weights.failure * min(shots, STATS["N"].defence)
        # A neutral station heals at once, so only a player's units are worth wounding.
        damage = 0 if self.owners[target] == NEUTRAL else self.weights.shot * shots
        return (chance * self.worth[target] - (100 - chance) * loss) // 100 + damage

    def _guards_capital(self) -> bool:
        """Return whether guarding the capital is worth its cost, which in a close race against G alone it is not.

        It is once it has met tanks or air units, or leads so far that losing the capital is the chief danger.
        """
        view = self.view
        if any(unit.kind in ("T", "A") for sighting in view.sightings.values() for unit in sighting.units):
            return True
        rival = max([self.owners.count(seat) for seat in range(1, view.seats + 1) if seat != view.seat])
        return 100 * len(self.assessment.own) >= self.weights.guard_lead * rival

    def _resistance(self, zone: int) -> int:
        view, weights, owner = self.view, self.weights, self.owners[zone]
        if owner == view.seat:
            return weights.guess_intruder * len(self.assessment.intruders(zone))
        if owner == NEUTRAL:
            return weights.guess_neutral
        guess = weights.guess_first_round
        if view.round > 1:
            income = self.owners.count(owner) if view.holds_capital(owner) else 0
            guess = weights.guess_base + weights.guess_contact * self.own_neighbours[zone]
            guess += weights.guess_income * income // (10 * max(1, self._border_lengths[owner]))
        if zone == view.capitals[owner - 1]:
            guess += weights.guess_capital
        sighting = view.sightings.get(zone)
        if sighting is None or any(unit.kind == "D" for unit in sighting.units):
            guess += weights.guess_station
        if sighting and view.round - sighting.round <= 1:
            seen = [unit for unit in sighting.units if unit.owner == owner]
            if seen:
                guess += weights.guess_seen * strength(seen) // 10 - weights.guess_seen_relief
        return guess

    def _worth(self, zone: int) -> int:
        view, weights, owner = self.view, self.weights, self.owners[zone]
        worth = weights.own_capital if zone == self.assessment.capital else 0
        if owner == view.seat:
            return worth + weights.relief
        worth += weights.zone + weights.near_goal * self.nearness(zone)
        worth += weights.own_neighbour * self.own_neighbours[zone]
        worth += weights.enemy_neighbour * self.enemy_neighbours[zone]
        if owner != NEUTRAL:
            worth += weights.from_player
            if self.assessment.capital in view.zones[zone].neighbours:
                worth += weights.beside_own_capital + (weights.clear_capital if self.guards_capital else 0)
            if zone == view.capitals[owner - 1]:
                worth += weights.enemy_capital
        return worth
