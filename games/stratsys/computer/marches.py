"""Finds orders for the MP that fighting leaves: a task force closes on the enemy's leader, and keeps together."""

from msgspec import Struct

from games.stratsys.computer.analysis import Analysis, Order
from games.stratsys.computer.areas import Area, held_by, only
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.pathfinding import Rings, steps_to
from games.stratsys.rules.state import Square, Unit


class _Course(Struct, frozen=True):
    """One unit's way to its goal: the search from the goal, and the steps that are left."""

    unit: Unit
    rings: Rings
    walls: Area
    steps: int
    hunts_leader: bool


class Marches:
    """Chooses which unit advances next, and how far."""

    def __init__(self, analysis: Analysis, danger: Danger) -> None:
        self.analysis = analysis
        self.danger = danger
        living_types = {unit.type for unit in analysis.ours}
        self.targets = {
            kind: [target for target in analysis.theirs if rating.chance[target.type]]
            for kind, rating in analysis.our_types.items()
            if kind in living_types
        }
        home = [] if danger.only_leaders_can_win else analysis.guarded
        self.marchers = [unit for unit in analysis.ours if self.targets[unit.type] and unit not in home]
        self.staying = analysis.our_area & ~held_by(self.marchers)

    def order(self) -> Order | None:
        """Return the next march, or None if no unit has one worth making."""
        analysis = self.analysis
        size = self._force_size()
        courses = sorted(self._courses(self.marchers, self.staying), key=self._priority)
        for first in range(0, len(courses), size):
            # The hindmost moves first, so that the force arrives together.
            for course in sorted(courses[first : first + size], key=lambda course: -course.steps):
                if not analysis.turn.halted & only(course.unit.square):
                    if order := self._march(course):
                        return order
                    analysis.turn.halted |= only(course.unit.square)
        return self._make_way(courses)

    def _force_size(self) -> int:
        # A beaten enemy is not worth waiting for stragglers.
        return min(self.analysis.weights.task_force, (len(self.analysis.theirs) + 1) // 2)

    def _goals(self, kind: int) -> list[tuple[list[Unit], bool]]:
        """List the groups of enemies that a type marches on, the preferred first, and whether each is the leaders."""
        targets = self.targets[kind]
        return [([unit for unit in targets if unit in self.analysis.their_leaders], True), (targets, False)]

    def _priority(self, course: _Course) -> int:
        """Return a sort key that puts first the units that bring the most to the front for their MP."""
        rating = self.analysis.our_types[course.unit.type]
        return course.steps * rating.step_mp * self.analysis.weights.victory // rating.worth

    def _courses(self, units: list[Unit], staying: Area) -> list[_Course]:
        """Return each unit's way to the first of its goals that it can reach."""
        analysis = self.analysis
        leaders = held_by(analysis.their_leaders)
        courses = []
        for kind, targets in self.targets.items():
            left = held_by(unit for unit in units if unit.type == kind)
            walls = staying | leaders | analysis.their_area & ~held_by(targets)
            for wanted, hunts_leader in self._goals(kind):
                if not left:
                    break
                goal = 0
                for target in wanted:
                    goal |= analysis.firing_area(kind, target)
                key = goal, walls
                if key not in analysis.turn.courses:
                    analysis.turn.courses[key] = analysis.pathfinder.inward(*key)
                rings = analysis.turn.courses[key]
                for steps, ring in enumerate(rings):
                    if found := ring & left:
                        left ^= found
                        courses += [_Course(u, rings, walls, steps, hunts_leader) for u in analysis.units_in(found)]
        return courses

    def _march(self, course: _Course) -> Order | None:
        """Return the best advance along a course, or None if every one costs more than it gains."""
        analysis, danger, weights = self.analysis, self.danger, self.analysis.weights
        unit = course.unit
        step_mp = analysis.our_types[unit.type].step_mp
        reach = analysis.reach(unit)
        # With MP to spare for everyone, short hops would only be tedious.
        hop = max(weights.march, analysis.mp // (step_mp * weights.task_force))
        best_gain = 0
        best: Square | None = None
        for nearer in range(1, min(course.steps, len(reach)) + 1):
            if nearer > hop and best:
                break
            ring = course.rings[course.steps - nearer]
            steps = steps_to(reach, ring)
            if steps is None:
                continue
            for square in analysis.sample(reach[steps] & ring):
                gain = nearer * weights.step - danger.added_exposure(unit, square)
                if gain > best_gain:
                    gain += danger.risk - danger.risk_after({unit.square: square})
                    if gain > best_gain:
                        best_gain, best = gain, square
        return analysis.move(unit, best, best_gain) if best else None

    def _make_way(self, courses: list[_Course]) -> Order | None:
        """Move an idle unit off the only route of one that could attack a leader, if there is such a unit."""
        analysis, danger = self.analysis, self.danger
        if any(course.hunts_leader for course in courses):
            return None
        under_way = held_by(course.unit for course in courses if course.steps)
        shut_in = [course for course in self._courses(self.marchers, 0) if course.hunts_leader]
        for course in sorted(shut_in, key=self._priority)[: analysis.weights.task_force]:
            route = list(analysis.pathfinder.route(course.rings, course.unit.square, course.walls))
            in_the_way = sum(map(only, route))
            for unit in analysis.units_in(in_the_way & analysis.our_area & ~under_way):
                reach = analysis.reach(unit)
                steps = steps_to(reach, ~in_the_way)
                if steps is None:
                    # The channel is longer than this turn's MP, so it goes on ahead.
                    ahead = [at for at in route[route.index(unit.square) + 1 :] if steps_to(reach, only(at))]
                    aside = ahead[-1:]
                else:
                    aside = analysis.sample(reach[steps] & ~in_the_way)
                for square in aside:
                    if not analysis.turn.patience or danger.risk_after({unit.square: square}) <= danger.risk:
                        return analysis.move(unit, square, analysis.weights.step)
        return None
