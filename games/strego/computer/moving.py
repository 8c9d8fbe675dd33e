"""The movement phase. Each unit in turn picks a task, and picks again whenever it has done one."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property

from games.strego.computer import pathfinding
from games.strego.computer.assessment import Assessment
from games.strego.computer.pathfinding import FAR, distance_to_nearest, nearest, neighbours
from games.strego.computer.plan import Plan
from games.strego.rules import board, troops
from games.strego.rules.actions import Action, Step
from games.strego.rules.board import CITY_RADIUS, Thing
from games.strego.rules.state import Unit, View

Path = list[int]
"""Tiles to steer into, one after the other. The last may be something to push."""


class TroopMover:
    """Chooses the steps of one movement phase. `current_view` returns the newest view."""

    def __init__(self, current_view: Callable[[], View], plan: Plan, breathe: Callable[[], None]) -> None:
        self.current_view = current_view
        self.plan = plan
        self.breathe = breathe
        self.weights = plan.assessment.weights
        self.assessment = self.opening = Assessment(current_view(), self.weights)

    def actions(self) -> Iterator[Action]:
        """Yield the steps of all units. Those nearest the castle go first, to clear the road for the rest."""
        keeps, guards = self.current_view().tiles_of(Thing.KEEP), self.opening.guards
        for first in sorted(self.opening.units, key=lambda unit: distance_to_nearest(unit.tile, keeps)):
            self.breathe()
            unit = self._unit_at(first.tile)
            while unit and unit.mp:
                before = unit
                unit = yield from self._follow(unit, self._next_task(unit, guards.get(first.tile)))
                if unit == before:
                    break

    def _unit_at(self, tile: int) -> Unit | None:
        unit = self.current_view().unit_at(tile)
        return unit if unit and unit.owner == self.current_view().to_move else None

    def _follow(self, start: Unit, path: Path) -> Generator[Action, None, Unit | None]:
        """Yield the steps along a path, and return the unit as it is then, or None if it died.

        A building in the way is struck until it falls.
        """
        unit: Unit | None = start
        for tile in path:
            while unit and unit.tile != tile:
                view, here = self.current_view(), unit.tile
                occupant = view.unit_at(tile)
                cost = troops.cost(view, unit.owner, tile, occupant)
                if cost is None or cost > unit.mp:
                    return unit
                yield Step(*board.xy(here), next(way for way, other in board.beside(here) if other == tile))
                unit = self._unit_at(tile) or self._unit_at(here)
                if occupant or view.thing_at(tile)[0] == Thing.MAIN or self.current_view().castle < view.castle:
                    return unit
        return unit

    def _next_task(self, unit: Unit, guarded_city: int | None) -> Path:
        """Return the path for a unit's next task. `guarded_city` is the city that it guards, if any."""
        view, seen = self.current_view(), self.assessment
        if view.built is not seen.view.built or [u for u in view.units if u.owner != unit.owner] != seen.enemies:
            self.assessment = Assessment(view, self.weights)
        assessment = self.assessment
        # A guard that still stands in a conquered city can take it back with one push.
        lost = [main for main in assessment.rival_cities if board.distance(main, unit.tile) <= CITY_RADIUS]
        if path := self._reach(unit, lost, unit.mp) or self._attack(unit):
            return path
        if self.weights.conquests and (path := self._conquer(unit)):
            return path
        if assessment.losing_money:
            return self._seek_loot_or_death(unit)
        if guarded_city is None and (path := self._assault(unit)):
            return path
        if guarded_city is None and self.opening.besieging and view.castle and unit.tile in self._to_castle:
            return self._besiege(unit)
        if guarded_city is not None:
            reach = self.weights.cover
            march = unit.mp
        elif self.plan.city is None and assessment.cities_short:
            reach = march = FAR
        else:
            reach = self.weights.raid_reach + self.weights.cover
            march = self.weights.raid_turns * view.figures.of(unit.kind).mp
        prizes = [tile for tile in assessment.prizes if board.distance(tile, unit.tile) <= reach]
        cities = [tile for tile in prizes if tile in assessment.rival_cities]
        return self._reach(unit, cities, march) or self._reach(unit, prizes, march) or self._go_home(unit, guarded_city)

    def _conquer(self, unit: Unit) -> Path:
        """Return a path to a rival's city that the unit can take in this turn, with strength left after the rings."""
        if unit.strength <= CITY_RADIUS * self.assessment.figures.fighting.wear:
            return []
        return self._reach(unit, self.assessment.rival_cities, unit.mp)

    def _seek_loot_or_death(self, unit: Unit) -> Path:
        """Return a path to loot, a fight or the castle, for when wages are ruining the seat.

        No unit can be disbanded, so it must earn its wages or die.
        """
        assessment = self.assessment
        path = self._reach(unit, assessment.prizes, FAR) or self._reach(unit, [e.tile for e in assessment.enemies], FAR)
        if not path and assessment.view.castle:
            return self._besiege(unit)
        return path

    def _tiles_to_avoid(self, unit: Unit, targets: Iterable[int] = ()) -> set[int]:
        """Return the tiles that hold a unit, or lie next to an enemy that this one cannot beat and is not after."""
        stronger = [e.tile for e in self.assessment.enemies if e.strength >= unit.strength and e.tile not in targets]
        return {other.tile for other in self.current_view().units}.union(*[neighbours()[tile] for tile in stronger])

    def _reach(self, unit: Unit, targets: list[int], limit: int) -> Path:
        """Return the path that makes contact with the nearest target within a cost limit, or an empty one."""
        if not targets:
            return []
        view = self.current_view()
        for tile in neighbours()[unit.tile]:
            if tile in targets and troops.cost(view, unit.owner, tile, view.unit_at(tile)):
                return [tile]
        goals = {tile for target in targets for tile in neighbours()[target]} - {unit.tile}
        return self._path(unit, goals, limit, self._tiles_to_avoid(unit, targets))

    def _path(self, unit: Unit, goals: set[int], limit: int, avoided: set[int]) -> Path:
        found = pathfinding.search(self.assessment.costs, [unit.tile], goals, limit, avoided)
        return [] if found.goal is None else found.path_to(found.goal)

    def _attack(self, unit: Unit) -> Path:
        """Return a path to an intruder that the unit beats, or weakens enough for another unit to beat."""
        intruders = self.assessment.intruders
        close = [tile for tile in intruders if board.distance(tile, unit.tile) <= self.weights.alarm]
        if path := self._reach(unit, [tile for tile in close if intruders[tile] < unit.strength], unit.mp):
            return path
        allies = [u for u in self.current_view().units if u.owner == unit.owner and u != unit and u.mp]
        for tile in close:
            left = intruders[tile] - unit.strength // 2
            able = (u for u in allies if u.strength > left and board.distance(u.tile, tile) <= self.weights.alarm)
            path = self._reach(unit, [tile], unit.mp)
            if path and any(self._reach(u, [tile], u.mp) for u in able):
                return path
        return []

    def _assault(self, unit: Unit) -> Path:
        """Return a path into a nearby city that the army is strong enough to take, through its guards if need be."""
        mains = [
            main
            for main in self.opening.assaults
            if main in self.assessment.rival_cities and board.distance(main, unit.tile) <= self.weights.assault_reach
        ]
        guards = [e.tile for e in self.assessment.enemies if distance_to_nearest(e.tile, mains) <= self.weights.cover]
        march = self.weights.raid_turns * self.assessment.recruit.mp
        return self._reach(unit, mains + guards, march)

    @cached_property
    def _to_castle(self) -> dict[int, int]:
        """The cost of the way from each tile to the castle."""
        return pathfinding.search(self.assessment.siege_costs(), self.assessment.castle_approaches).cost

    def _besiege(self, unit: Unit) -> Path:
        """Return a blow at the castle, or else the path that gets nearest to it in this turn."""
        view, left = self.current_view(), self._to_castle
        if walls := [tile for tile in neighbours()[unit.tile] if view.thing_at(tile)[0] == Thing.CASTLE]:
            return walls[:1]
        # Even a fight that it wins leaves less strength for the castle.
        avoided = self._tiles_to_avoid(unit).union(*[neighbours()[enemy.tile] for enemy in self.assessment.enemies])
        found = pathfinding.search(
            self.assessment.costs, [unit.tile], self.assessment.castle_approaches, unit.mp, avoided
        )
        if found.goal is not None:
            return found.path_to(found.goal)
        path = found.path_to(min(found.cost, key=lambda tile: (left.get(tile, FAR), found.cost[tile])))
        if not path and self.weights.assault_reach:
            # Troops that bar the way must be fought, or a few of them would hold off the siege for ever.
            here = left.get(unit.tile, FAR)
            ahead = [enemy.tile for enemy in self.assessment.enemies if left.get(enemy.tile, FAR) < here]
            return self._reach(unit, ahead, self.assessment.recruit.mp)
        return path

    def _go_home(self, unit: Unit, guarded_city: int | None) -> Path:
        """Return the path to a unit's post.

        A guard stands next to the main building. The others wait in the rings, out of the way of repairs.
        """
        cities = self.assessment.cities
        if not cities:
            return []
        main = guarded_city if guarded_city is not None and guarded_city in cities else nearest(unit.tile, cities)
        posts = set(neighbours()[main] if guarded_city is not None else board.around(main, CITY_RADIUS))
        posts = {tile for tile in posts if self.current_view().thing_at(tile)[0] != Thing.LEVELLED} or posts
        return [] if unit.tile in posts else self._path(unit, posts, FAR, self._tiles_to_avoid(unit))
