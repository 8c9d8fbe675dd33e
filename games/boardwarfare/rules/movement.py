"""Movement on the ground and through the air (BW-40 to BW-50, BW-59, BW-103, BW-108).

First come moves and flights, then zones of control and the search for paths, then the list of legal single steps. A
refusal is judged on the team's view. What the team could not know only ends the move early.
"""

from collections.abc import Sequence

from formats.boardwarfare import RUBBLE, Terrain
from games.boardwarfare.rules import ground, hexes, losses, sight, weather
from games.boardwarfare.rules.events import Event, moved
from games.boardwarfare.rules.figures import AIRCRAFT, HELICOPTERS, PARACHUTISTS, Kind
from games.boardwarfare.rules.paths import cheapest_path, controlled
from games.boardwarfare.rules.state import Position, State, Unit, View
from retro.rules.game import IllegalAction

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
        if other.team != unit.team or there in controlled(position, unit):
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
        blocked = steps and view.unit_at(steps[0])
        raise IllegalAction("The way is blocked." if blocked else "It has too few MP for that.")
    return steps


def walk(state: State, view: View, unit: Unit, route: Sequence[int]) -> list[Event]:
    """Walk a unit along a route as far as it gets, and return the events."""
    steps = planned_steps(view, unit, route)
    events: list[Event] = []
    # Enemies stay put meanwhile, and those that stop it are seen by then.
    stops = controlled(state, unit)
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
