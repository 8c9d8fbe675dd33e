"""Movement on the ground and through the air (BW-40 to BW-50, BW-59, BW-103, BW-108).

First come moves and flights, then zones of control and the search for paths, then the list of legal single steps. A
refusal is judged on the team's view. What the team could not know only ends the move early.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import HEXES, RUBBLE, Terrain
from games.boardwarfare.rules import ground, hexes, losses, sight, weather
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.events import Event, moved
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.memo import remember_last
from games.boardwarfare.rules.state import Morale, Position, State, Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, HELICOPTERS, PARACHUTISTS, Kind, UnitType
from retro.rules.game import IllegalAction
from retro.rules.lazy import Lazy

CROSSES_MINES = "That path crosses mines. Go round them, or make the mined hex the destination."


def can_fly(position: Position, unit: Unit) -> bool:
    """Return whether a ground unit may use air movement now (BW-47, BW-48)."""
    able = unit.kind in HELICOPTERS or (unit.kind in PARACHUTISTS and unit.jump_ready)
    return able and not unit.stopped and weather.air_range(position, unit) > 0


def _next_leg(position: Position, unit: Unit, steps: Sequence[int]) -> tuple[int, int]:
    """Return how many steps lead past any friends to the next free hex, and their cost.

    It is 0 steps if the unit cannot get there.
    """
    costs = ground.entry_costs(position, position.type_of(unit))
    total = 0
    for count, there in enumerate(steps, 1):
        other = position.unit_at(there) if there != unit.hex else None
        total += costs[there] + (position.figures.passing if other else 0)
        if not costs[there] or total > unit.mp:
            break
        if other is None:
            return count, total
        if other.team != unit.team or there in enemy_zones(position, unit):
            break
    return 0, 0


def _crosses_mines(view: View, unit: Unit, leg: Sequence[int]) -> bool:
    """Return whether known mines lie before the end of a leg. Those beyond the unit's MP do not count yet (BW-108)."""
    costs = ground.entry_costs(view, view.type_of(unit))
    spent = 0
    for there in leg[:-1]:
        spent += costs[there]
        if spent <= unit.mp and view.ground.mines[there]:
            return True
    return False


def planned_steps(view: View, unit: Unit, route: Sequence[int]) -> list[int]:
    """Return the steps that a unit sets out on, or raise `IllegalAction` if it cannot take even one."""
    if unit.kind in AIRCRAFT:
        raise IllegalAction("Aircraft fly only in phase 2.")
    if unit.stopped:
        raise IllegalAction("This unit cannot move again in this phase.")
    steps: list[int] = []
    for goal in route:
        start = steps[-1] if steps else unit.hex
        leg = [goal] if len(route) > 1 and goal in hexes.NEIGHBOURS[start] else cheapest_path(view, unit, start, goal)
        if not leg:
            raise IllegalAction("It is there already." if goal == start else "This unit has no way there.")
        if unit.kind != Kind.ENGINEER and _crosses_mines(view, unit, leg):
            raise IllegalAction(CROSSES_MINES)
        steps += leg
    count, _ = _next_leg(view, unit, steps)
    if not count:
        raise IllegalAction(_why_no_step(view, unit, steps))
    return steps


def _why_no_step(view: View, unit: Unit, steps: Sequence[int]) -> str:
    """Return why a unit cannot reach the first free hex of a path."""
    for count, there in enumerate(steps):
        other = view.unit_at(there)
        if other is None:
            return "It has too few MP to get past your own units." if count else "It has too few MP for that."
        if other.team != unit.team:
            return "The way is blocked."
        if there != steps[-1] and there in enemy_zones(view, unit):
            return "It cannot pass your own unit in an enemy's zone of control."
    return "One of your own units is there." if steps else "It is there already."


def walk(state: State, view: View, unit: Unit, route: Sequence[int]) -> list[Event]:
    """Walk a unit along a route as far as it gets, and return the events."""
    steps = planned_steps(view, unit, route)
    events: list[Event] = []
    # Enemies stay put meanwhile, and those that stop it are seen by then.
    stops = enemy_zones(state, unit)
    while not unit.stopped:
        count, cost = _next_leg(state, unit, steps)
        if not count:
            break
        passed, steps = steps[:count], steps[count:]
        here = unit.hex
        unit = state.change(unit, hex=passed[-1], mp=unit.mp - cost, stopped=passed[-1] in stops, jump_ready=False)
        sight.uncover(state, unit.team, passed)
        for there in passed:
            events += moved(state, unit, here, there, "walk")
            here = there
            if unit.kind == Kind.ENGINEER and (state.ground.roads[there] or state.terrain[there] == Terrain.CITY):
                ground.set_works(state, there, remove=RUBBLE)
        for there in passed:
            survivor = losses.enter_mines(state, unit, there, events)
            if survivor is None:
                return events
            unit = survivor
    return events


def landing(position: Position, unit: Unit, to: int) -> int | None:
    """Return the last legal hex of a straight flight towards `to`, or None if there is none (BW-49)."""
    costs = ground.entry_costs(position, position.type_of(unit))
    units = position.by_hex()
    route = hexes.line(unit.hex, to)[: weather.air_range(position, unit)]
    return next((hex_ for hex_ in reversed(route) if costs[hex_] and hex_ not in units), None)


def fly(state: State, view: View, unit: Unit, to: int) -> list[Event]:
    """Fly a ground unit towards a hex, and return the events. Hidden enemies may leave it nowhere to land."""
    if not can_fly(view, unit):
        raise IllegalAction("This unit cannot fly now.")
    if landing(view, unit, to) is None:
        raise IllegalAction("There is nowhere to land on that line.")
    end = landing(state, unit, to)
    flier = state.change(unit, hex=unit.hex if end is None else end, stopped=True, jump_ready=False)
    if end is None:
        return []
    sight.uncover(state, unit.team, [end])
    events = moved(state, flier, unit.hex, end, "fly")
    losses.enter_mines(state, flier, end, events)
    return events


Tree = dict[int, tuple[int, int]]
"""For each hex that was reached: the cost, and the hex before it."""
_ROUTED = Morale.ROUTED


def enemy_zones(position: Position, unit: Unit) -> frozenset[int]:
    """Return the hexes in which an enemy's zone of control stops a unit (BW-44)."""
    if position.settings.zoc == "off":
        return frozenset()
    slips = position.settings.zoc == "loose" and position.type_of(unit).loose
    team = unit.team
    guards = [u for u in position.units if u.team != team and u.morale != _ROUTED and u.kind not in AIRCRAFT]
    return _neighbours_of(tuple([guard.hex for guard in guards if not slips or position.type_of(guard).loose]))


@lru_cache(maxsize=16)
def _neighbours_of(guards: tuple[int, ...]) -> frozenset[int]:
    return frozenset([hex_ for guard in guards for hex_ in NEIGHBOURS[guard]])


def _search(
    position: Position,
    unit: Unit,
    start: int,
    limit: int | None,
    goal: int | None,
    stops: frozenset[int],
    units: Mapping[int, Unit],
) -> Tree:
    """Run Dijkstra's search from `start`, up to a cost of `limit` or until `goal`. No path leads on from `stops`."""
    costs = ground.entry_costs(position, position.type_of(unit))
    passing = position.figures.passing
    tree: Tree = {start: (0, start)}
    waiting = [(0, start)]
    while waiting:
        spent, here = heappop(waiting)
        if here == goal:
            break
        if spent > tree[here][0] or (here in stops and here != start):
            continue
        for there in NEIGHBOURS[here]:
            if not costs[there]:
                continue
            total = spent + costs[there]
            if (other := units.get(there)) and there != unit.hex:
                if other.team != unit.team and there != goal:
                    continue
                total += passing
            if (limit is None or total <= limit) and (there not in tree or total < tree[there][0]):
                tree[there] = total, here
                heappush(waiting, (total, there))
    return tree


def reach(position: Position, unit: Unit) -> Tree:
    """Return the hexes that a unit can get to in this phase. It cannot stop on the friends among them."""
    mp = 0 if unit.stopped else unit.mp
    return _search(position, unit, unit.hex, mp, None, enemy_zones(position, unit), position.by_hex())


def cheapest_path(position: Position, unit: Unit, start: int, goal: int) -> list[int]:
    """Return the cheapest path to a hex, without `start`, or an empty list if there is none.

    It goes round zones of control if that gets the unit there in this phase.
    """
    if goal in NEIGHBOURS[start] and ground.entry_costs(position, position.type_of(unit))[goal]:
        # A hex costs the same from every side, so no way round is cheaper.
        return [goal]
    units = position.by_hex()
    tree = _search(position, unit, start, unit.mp, goal, enemy_zones(position, unit), units)
    if goal not in tree:
        tree = _search(position, unit, start, None, goal, frozenset(), units)
    steps: list[int] = []
    while goal in tree and goal != start:
        steps.append(goal)
        goal = tree[goal][1]
    return steps[::-1]


_SIDES = len(hexes.SIDES)
# Beyond the map's edge stands the hex itself, which its own unit blocks.
_BESIDE = np.array([[hex_ if other is None else other for other in sides] for hex_, sides in enumerate(hexes.BY_SIDE)])
_NEVER = 2**30


@remember_last
def _cost_table(types: tuple[UnitType, ...]) -> NDArray[np.int64]:
    """Return a table of entry costs, by type of unit and cost class."""
    return np.array([[cost or _NEVER for cost in ground.class_costs(each.entry, each.move)] for each in types])


def single_steps(view: View) -> tuple[Sequence[Move], Sequence[Fly]]:
    """Return every legal move and every legal flight to a neighbouring hex.

    They are found for the whole army at once, and each action is made only if asked for.
    """
    team = view.to_move
    army = [unit for unit in view.units if unit.team == team and not unit.stopped and unit.kind not in AIRCRAFT]
    walkers = [unit for unit in army if unit.mp]
    fliers = [u for u in army if (u.jump_ready or u.kind in HELICOPTERS) and can_fly(view, u)]
    units = walkers + fliers
    if not units:
        return [], []
    starts = [unit.hex for unit in units]
    kinds = np.frombuffer(bytes([unit.kind for unit in units]), np.uint8)
    budgets = np.array([unit.mp for unit in walkers] + [_NEVER - 1] * len(fliers))
    taken = np.zeros(HEXES, bool)
    taken.put([unit.hex for unit in view.units], True)
    beside = _BESIDE.take(starts, axis=0)
    classes = np.frombuffer(ground.cost_classes(view.terrain, view.ground.roads, view.ground.works), np.uint8)
    costs = _cost_table(view.figures.types[team - 1])[kinds[:, None], classes.take(beside)]
    open_ = ((costs <= budgets[:, None]) & ~taken.take(beside)).ravel().nonzero()[0]
    on_foot = int(open_.searchsorted(_SIDES * len(walkers)))

    def ends(n: int) -> tuple[int, int]:
        unit, side = divmod(int(open_[n]), _SIDES)
        return starts[unit], int(beside[unit, side])

    def move(n: int) -> Move:
        here, there = ends(n)
        return Move(here, (there,))

    return Lazy(on_foot, move), Lazy(len(open_) - on_foot, lambda n: Fly(*ends(on_foot + n)))
