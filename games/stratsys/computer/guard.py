"""Finds orders that save a leader without a shot: it evades, or other units block the way to it."""

from collections.abc import Iterator

from games.stratsys.computer.analysis import Analysis, Order
from games.stratsys.computer.areas import Area, around, held_by, only, squares
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.pathfinding import steps_to
from games.stratsys.rules.actions import Move
from games.stratsys.rules.state import LEADER_RANGE, Square, Unit


class Guard:
    """Proposes orders that lessen the risk to our leaders."""

    def __init__(self, analysis: Analysis, danger: Danger) -> None:
        self.analysis = analysis
        self.danger = danger

    def orders(self) -> Iterator[Order]:
        """Yield evasions and blocks for each leader that the enemy could attack."""
        if not self.danger.risk:
            return
        for leader in self.analysis.guarded:
            if self.danger.raids(leader, leader.square, 0):
                yield from self._evasions(leader)
                yield from self._blocks(leader)
                yield from self._surroundings(leader)

    def _evasions(self, leader: Unit) -> Iterator[Order]:
        """Yield moves of the leader to safer squares, nearest first, until one is quite safe."""
        analysis, danger = self.analysis, self.danger
        rings = analysis.reach(leader)

        def distance_to_raiders(square: Square) -> int:
            return min(abs(unit.x - square[0]) + abs(unit.y - square[1]) for unit in danger.raiders)

        tries_per_ring = max(1, analysis.weights.refuges // len(rings))
        for ring in rings[1:]:
            for square in sorted(squares(ring), key=distance_to_raiders, reverse=True)[:tries_per_ring]:
                risk = danger.risk_after({leader.square: square})
                if risk < danger.risk:
                    yield analysis.move(leader, square, danger.risk - risk)
                if not risk:
                    return

    def _blocks(self, leader: Unit) -> Iterator[Order]:
        """Yield moves of one unit into the raider's way, which is enough in a narrow passage."""
        for square in self._way_in(leader, {})[-self.analysis.weights.blocks :]:
            if found := self._blocker(square, {}, self.analysis.mp):
                mp, unit, moves = found
                gain = self.danger.risk - self.danger.risk_after({unit.square: square})
                if gain > 0:
                    yield Order(tuple(moves), mp, gain)

    def _surroundings(self, leader: Unit) -> Iterator[Order]:
        """Yield orders that put more and more units next to the leader.

        Each order includes the moves of those before it, since only the last unit may close the gap.
        """
        moved: dict[Square, Square] = {}
        actions: list[Move] = []
        spent = 0
        while way := self._way_in(leader, moved):
            found = self._blocker(way[-1], moved, self.analysis.mp - spent, leader)
            if not found:
                break
            mp, unit, moves = found
            moved[unit.square] = way[-1]
            actions += moves
            spent += mp
            yield Order(tuple(actions), spent, self.danger.risk - self.danger.risk_after(moved))

    def _way_in(self, leader: Unit, moved: dict[Square, Square]) -> list[Square]:
        """Return the route of the most dangerous raider."""
        blockers = self.danger.blockers_after(moved)
        raids = self.danger.raids(leader, leader.square, blockers)
        if not raids:
            return []
        approach, _, raider = max(raids, key=lambda raid: raid[1])
        rings = self.danger.approaches(leader.square, blockers, approach)
        return list(self.analysis.pathfinder.route(rings, raider.square, blockers)) if approach else []

    def _blocker(
        self, square: Square, moved: dict[Square, Square], mp: int, surrounded: Unit | None = None
    ) -> tuple[int, Unit, list[Move]] | None:
        """Return the cost, unit and moves of the cheapest way to occupy a square, or None if there is none."""
        analysis = self.analysis
        taken = self.danger.blockers_after(moved) | analysis.their_area
        free: Area = analysis.our_area & ~held_by(analysis.guarded) & ~sum(map(only, moved))
        if surrounded:
            free &= ~around(surrounded.x, surrounded.y, LEADER_RANGE)
        best = None
        for unit in analysis.nearest(square, free, analysis.weights.squares):
            rings = analysis.rings(unit, mp, taken) if moved else analysis.reach(unit)
            if steps := steps_to(rings, only(square)):
                cost = steps * analysis.our_types[unit.type].step_mp
                if best is None or cost < best[0]:
                    best = cost, unit, analysis.pathfinder.moves(rings, square)
        return best
