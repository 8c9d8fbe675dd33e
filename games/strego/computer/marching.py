"""The movement phase. Each unit in turn picks an errand, and picks again whenever it has done one."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property

from games.strego.computer import ground
from games.strego.computer.ground import FAR, gap, nearest, neighbours
from games.strego.computer.plan import Plan
from games.strego.computer.survey import Survey
from games.strego.rules import board, troops
from games.strego.rules.actions import Action, Step
from games.strego.rules.board import CITY_RADIUS, Thing
from games.strego.rules.state import Unit, View

Path = list[int]
"""Tiles to steer into, one after the other. The last may be something to push."""


class Marshal:
    def __init__(self, now: Callable[[], View], plan: Plan, breathe: Callable[[], None]) -> None:
        self.now, self.plan, self.breathe, self.weights = now, plan, breathe, plan.survey.weights
        self.survey = self.opening = Survey(now(), self.weights)

    def actions(self) -> Iterator[Action]:
        """Those nearest the castle go first, to clear the road for the rest."""
        keeps, guards = self.now().tiles_of(Thing.KEEP), self.opening.guards
        for first in sorted(self.opening.units, key=lambda unit: gap(unit.tile, keeps)):
            self.breathe()
            unit = self._unit_at(first.tile)
            while unit and unit.mp:
                before = unit
                unit = yield from self._follow(unit, self._errand(unit, guards.get(first.tile)))
                if unit == before:
                    break

    def _unit_at(self, tile: int) -> Unit | None:
        unit = self.now().unit_at(tile)
        return unit if unit and unit.owner == self.now().to_move else None

    def _follow(self, start: Unit, path: Path) -> Generator[Action, None, Unit | None]:
        """Returns the unit as it is afterwards. What stands in the way is struck until it falls."""
        unit: Unit | None = start
        for tile in path:
            while unit and unit.tile != tile:
                view, here = self.now(), unit.tile
                occupant = view.unit_at(tile)
                cost = troops.cost(view, unit.owner, tile, occupant)
                if cost is None or cost > unit.mp:
                    return unit
                yield Step(*board.xy(here), next(way for way, other in board.beside(here) if other == tile))
                unit = self._unit_at(tile) or self._unit_at(here)
                if occupant or view.thing_at(tile)[0] == Thing.MAIN or self.now().castle < view.castle:
                    return unit
        return unit

    def _errand(self, unit: Unit, charge: int | None) -> Path:
        view, seen = self.now(), self.survey
        if view.built is not seen.view.built or [u for u in view.units if u.owner != unit.owner] != seen.enemies:
            self.survey = Survey(view, self.weights)
        survey = self.survey
        # A city that was lost under its guard's feet is his again for one push.
        lost = [main for main in survey.rival_cities if board.distance(main, unit.tile) <= CITY_RADIUS]
        if path := self._reach(unit, lost, unit.mp) or self._attack(unit):
            return path
        if survey.losing_money:
            return self._earn_or_die(unit)
        if charge is None and self.opening.besieging and view.castle and unit.tile in self._to_castle:
            return self._besiege(unit)
        reach = self.weights.cover if charge is not None else self.weights.raid_reach + self.weights.cover
        march = unit.mp if charge is not None else self.weights.raid_turns * view.figures.of(unit.kind).mp
        if charge is None and self.plan.city is None and survey.cities_short:
            reach = march = FAR
        prizes = [tile for tile in survey.prizes if board.distance(tile, unit.tile) <= reach]
        cities = [tile for tile in prizes if tile in survey.rival_cities]
        return self._reach(unit, cities, march) or self._reach(unit, prizes, march) or self._go_home(unit, charge)

    def _earn_or_die(self, unit: Unit) -> Path:
        """Wages will ruin it and nobody can be disbanded, so the unit goes for loot, a fight or the castle."""
        survey = self.survey
        path = self._reach(unit, survey.prizes, FAR) or self._reach(unit, [e.tile for e in survey.enemies], FAR)
        return path or (self._besiege(unit) if survey.view.castle else [])

    def _shunned(self, unit: Unit, quarry: Iterable[int] = ()) -> set[int]:
        """Where units stand, and where it would meet one that it cannot beat."""
        stronger = [e.tile for e in self.survey.enemies if e.strength >= unit.strength and e.tile not in quarry]
        return {other.tile for other in self.now().units}.union(*[neighbours()[tile] for tile in stronger])

    def _reach(self, unit: Unit, targets: list[int], limit: int) -> Path:
        """The way to make contact with the nearest of them."""
        if not targets:
            return []
        view = self.now()
        for tile in neighbours()[unit.tile]:
            if tile in targets and troops.cost(view, unit.owner, tile, view.unit_at(tile)):
                return [tile]
        goals = {tile for target in targets for tile in neighbours()[target]} - {unit.tile}
        return self._way(unit, goals, limit, self._shunned(unit, targets))

    def _way(self, unit: Unit, goals: set[int], limit: int, shunned: set[int]) -> Path:
        ways = ground.search(self.survey.costs, [unit.tile], goals, limit, shunned)
        return [] if ways.goal is None else ways.path_to(ways.goal)

    def _attack(self, unit: Unit) -> Path:
        """On an intruder that it beats, or else one that it weakens enough for a comrade to beat."""
        intruders = self.survey.intruders
        close = [tile for tile in intruders if board.distance(tile, unit.tile) <= self.weights.alarm]
        if path := self._reach(unit, [tile for tile in close if intruders[tile] < unit.strength], unit.mp):
            return path
        comrades = [u for u in self.now().units if u.owner == unit.owner and u != unit and u.mp]
        for tile in close:
            left = intruders[tile] - unit.strength // 2
            able = (u for u in comrades if u.strength > left and board.distance(u.tile, tile) <= self.weights.alarm)
            if (path := self._reach(unit, [tile], unit.mp)) and any(self._reach(u, [tile], u.mp) for u in able):
                return path
        return []

    @cached_property
    def _to_castle(self) -> dict[int, int]:
        return ground.search(self.survey.siege_costs(), self.survey.castle_gates).cost

    def _besiege(self, unit: Unit) -> Path:
        view, left = self.now(), self._to_castle
        if walls := [tile for tile in neighbours()[unit.tile] if view.thing_at(tile)[0] == Thing.CASTLE]:
            return walls[:1]
        # Even a fight that it wins leaves less strength for the castle.
        shunned = self._shunned(unit).union(*[neighbours()[enemy.tile] for enemy in self.survey.enemies])
        ways = ground.search(self.survey.costs, [unit.tile], self.survey.castle_gates, unit.mp, shunned)
        if ways.goal is not None:
            return ways.path_to(ways.goal)
        return ways.path_to(min(ways.cost, key=lambda tile: (left.get(tile, FAR), ways.cost[tile])))

    def _go_home(self, unit: Unit, charge: int | None) -> Path:
        """A guard stands next to the main building, and the others wait in the rings, out of the way of repairs."""
        cities = self.survey.cities
        if not cities:
            return []
        main = charge if charge is not None and charge in cities else nearest(unit.tile, cities)
        posts = set(neighbours()[main] if charge is not None else board.around(main, CITY_RADIUS))
        posts = {tile for tile in posts if self.now().thing_at(tile)[0] != Thing.LEVELLED} or posts
        return [] if unit.tile in posts else self._way(unit, posts, FAR, self._shunned(unit))
