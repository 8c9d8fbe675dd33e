"""Orders for the MP that fighting leaves: a task force closes on the enemy's leader, and keeps together."""

from msgspec import Struct

from games.stratsys.computer.areas import Area, held_by, only
from games.stratsys.computer.chart import Rings, steps_to
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.survey import Order, Survey
from games.stratsys.rules.state import Square, Unit


class _Course(Struct, frozen=True):
    unit: Unit
    rings: Rings
    walls: Area
    steps: int
    hunts_leader: bool


class Marches:
    def __init__(self, survey: Survey, danger: Danger) -> None:
        self.survey = survey
        self.danger = danger
        afloat = {unit.type for unit in survey.ours}
        self.prey = {
            kind: [target for target in survey.theirs if rating.chance[target.type]]
            for kind, rating in survey.our_types.items()
            if kind in afloat
        }
        home = [] if danger.last_hope else survey.guarded
        self.marchers = [unit for unit in survey.ours if self.prey[unit.type] and unit not in home]
        self.staying = survey.our_area & ~held_by(self.marchers)

    def order(self) -> Order | None:
        survey = self.survey
        # A beaten enemy is not worth waiting for stragglers.
        size = min(survey.weights.task_force, (len(survey.theirs) + 1) // 2)
        courses = sorted(self._courses(self.marchers, self.staying), key=self._call_up)
        for first in range(0, len(courses), size):
            # The hindmost moves first, so that the force arrives together.
            for course in sorted(courses[first : first + size], key=lambda course: -course.steps):
                if not survey.turn.halted & only(course.unit.square):
                    if order := self._march(course):
                        return order
                    survey.turn.halted |= only(course.unit.square)
        return self._make_way(courses)

    def _call_up(self, course: _Course) -> int:
        """The task force is made of those that bring the most to the front for their MP."""
        rating = self.survey.our_types[course.unit.type]
        return course.steps * rating.pace * self.survey.weights.victory // rating.worth

    def _courses(self, units: list[Unit], staying: Area) -> list[_Course]:
        """Each unit's way to a leader that it can hit, or failing that to any enemy that it can."""
        survey = self.survey
        leaders = held_by(survey.their_leaders)
        courses = []
        for kind, prey in self.prey.items():
            left = held_by(unit for unit in units if unit.type == kind)
            walls = staying | leaders | survey.their_area & ~held_by(prey)
            for hunts_leader in (True, False):
                if not left:
                    break
                goal = 0
                for target in survey.units_in(leaders & held_by(prey)) if hunts_leader else prey:
                    goal |= survey.firing_area(kind, target)
                key = goal, walls
                if key not in survey.turn.courses:
                    survey.turn.courses[key] = survey.chart.inward(*key)
                rings = survey.turn.courses[key]
                for steps, ring in enumerate(rings):
                    if found := ring & left:
                        left ^= found
                        courses += [_Course(u, rings, walls, steps, hunts_leader) for u in survey.units_in(found)]
        return courses

    def _march(self, course: _Course) -> Order | None:
        survey, danger, weights, unit = self.survey, self.danger, self.survey.weights, course.unit
        pace = survey.our_types[unit.type].pace
        reach = survey.reach(unit)
        # With MP to spare for everyone, short hops would only be tedious.
        hop = max(weights.march, survey.mp // (pace * weights.task_force))
        best: tuple[int, Square] | None = None
        for nearer in range(1, min(course.steps, len(reach)) + 1):
            if nearer > hop and best:
                break
            ring = course.rings[course.steps - nearer]
            if (steps := steps_to(reach, ring)) is None:
                continue
            for square in survey.sample(reach[steps] & ring):
                gain = nearer * weights.step - danger.added_exposure(unit, square)
                if gain > (best[0] if best else 0):
                    gain += danger.risk - danger.risk_after({unit.square: square})
                    if gain > (best[0] if best else 0):
                        best = gain, square
        return survey.move(unit, best[1], best[0]) if best else None

    def _make_way(self, courses: list[_Course]) -> Order | None:
        """Move a unit that has nowhere to go off the only route of one that could attack a leader."""
        survey, danger = self.survey, self.danger
        if any(course.hunts_leader for course in courses):
            return None
        under_way = held_by(course.unit for course in courses if course.steps)
        shut_in = [course for course in self._courses(self.marchers, 0) if course.hunts_leader]
        for course in sorted(shut_in, key=self._call_up)[: survey.weights.task_force]:
            route = list(survey.chart.route(course.rings, course.unit.square, course.walls))
            in_the_way = sum(map(only, route))
            for unit in survey.units_in(in_the_way & survey.our_area & ~under_way):
                reach = survey.reach(unit)
                steps = steps_to(reach, ~in_the_way)
                if steps is None:
                    # The channel is longer than this turn's MP, so it goes on ahead.
                    ahead = [at for at in route[route.index(unit.square) + 1 :] if steps_to(reach, only(at))]
                    aside = ahead[-1:]
                else:
                    aside = survey.sample(reach[steps] & ~in_the_way)
                for square in aside:
                    if not survey.turn.patience or danger.risk_after({unit.square: square}) <= danger.risk:
                        return survey.move(unit, square, survey.weights.step)
        return None
