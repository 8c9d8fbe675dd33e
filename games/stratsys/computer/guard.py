"""Orders that save a leader without a shot: it evades, or other units block the way to it."""

from collections.abc import Iterator

from games.stratsys.computer.areas import Area, around, held_by, only, squares
from games.stratsys.computer.chart import steps_to
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.survey import Order, Survey
from games.stratsys.rules.actions import Move
from games.stratsys.rules.state import LEADER_RANGE, Square, Unit


class Guard:
    def __init__(self, survey: Survey, danger: Danger) -> None:
        self.survey = survey
        self.danger = danger

    def orders(self) -> Iterator[Order]:
        if not self.danger.risk:
            return
        for leader in self.survey.guarded:
            if self.danger.raids(leader, leader.square, 0):
                yield from self._evasions(leader)
                yield from self._blocks(leader)
                yield from self._screens(leader)

    def _evasions(self, leader: Unit) -> Iterator[Order]:
        survey, danger = self.survey, self.danger
        rings = survey.reach(leader)

        def lead(square: Square) -> int:
            return min(abs(unit.x - square[0]) + abs(unit.y - square[1]) for unit in danger.raiders)

        each = max(1, survey.weights.refuges // len(rings))
        for ring in rings[1:]:
            for square in sorted(squares(ring), key=lead, reverse=True)[:each]:
                risk = danger.risk_after({leader.square: square})
                if risk < danger.risk:
                    yield survey.move(leader, square, danger.risk - risk)
                if not risk:
                    return

    def _blocks(self, leader: Unit) -> Iterator[Order]:
        """One unit anywhere in the raider's way, which is enough in a strait."""
        for square in self._way_in(leader, {})[-self.survey.weights.blocks :]:
            if found := self._blocker(square, {}, self.survey.mp):
                mp, unit, moves = found
                if (gain := self.danger.risk - self.danger.risk_after({unit.square: square})) > 0:
                    yield Order(tuple(moves), mp, gain)

    def _screens(self, leader: Unit) -> Iterator[Order]:
        """One unit after another next to the leader. They are one order, as only the last may close it in."""
        moved: dict[Square, Square] = {}
        actions: list[Move] = []
        spent = 0
        while (way := self._way_in(leader, moved)) and (
            found := self._blocker(way[-1], moved, self.survey.mp - spent, leader)
        ):
            mp, unit, moves = found
            moved[unit.square] = way[-1]
            actions += moves
            spent += mp
            yield Order(tuple(actions), spent, self.danger.risk - self.danger.risk_after(moved))

    def _way_in(self, leader: Unit, moved: dict[Square, Square]) -> list[Square]:
        """The route of the most dangerous raider."""
        screen = self.danger.screen_after(moved)
        raids = self.danger.raids(leader, leader.square, screen)
        if not raids:
            return []
        approach, _, raider = max(raids, key=lambda raid: raid[1])
        rings = self.danger.approaches(leader.square, screen, approach)
        return list(self.survey.chart.route(rings, raider.square, screen)) if approach else []

    def _blocker(
        self, square: Square, moved: dict[Square, Square], mp: int, screened: Unit | None = None
    ) -> tuple[int, Unit, list[Move]] | None:
        """The unit that gets to a square for the fewest MP, with those and its moves."""
        survey = self.survey
        taken = self.danger.screen_after(moved) | survey.their_area
        free: Area = survey.our_area & ~held_by(survey.guarded) & ~sum(map(only, moved))
        if screened:
            free &= ~around(screened.x, screened.y, LEADER_RANGE)
        best = None
        for unit in survey.nearest(square, free, survey.weights.squares):
            rings = survey.rings(unit, mp, taken) if moved else survey.reach(unit)
            if steps := steps_to(rings, only(square)):
                cost = steps * survey.our_types[unit.type].pace
                if best is None or cost < best[0]:
                    best = cost, unit, survey.chart.moves(rings, square)
        return best
