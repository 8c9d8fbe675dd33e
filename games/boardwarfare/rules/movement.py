"""Moving on the ground and through the air (BW-40 to BW-50, BW-59, BW-103, BW-108).

A refusal is judged on the team's view. What it could not know only ends the move early.
"""

from collections.abc import Sequence

from formats.boardwarfare import RUBBLE, Terrain
from games.boardwarfare.rules import ground, hexes, losses, paths, sight, weather
from games.boardwarfare.rules.events import Event, moved
from games.boardwarfare.rules.figures import AIRCRAFT, HELICOPTERS, PARACHUTISTS, Kind
from games.boardwarfare.rules.state import Position, State, Unit, View
from retro.rules.game import IllegalAction

CROSSES_MINES = "That path crosses mines. Go round them, or make the mined hex the destination."


def can_fly(position: Position, unit: Unit) -> bool:
    able = unit.kind in HELICOPTERS or (unit.kind in PARACHUTISTS and unit.jump_ready)
    return able and not unit.stopped and weather.air_range(position, unit) > 0


def _next_leg(position: Position, unit: Unit, steps: Sequence[int]) -> tuple[int, int]:
    """How many steps lead past any friends to the next free hex, and their cost; 0 steps if it cannot get there."""
    costs, total = ground.entry_costs(position, position.type_of(unit)), 0
    for count, there in enumerate(steps, 1):
        other = position.unit_at(there) if there != unit.hex else None
        total += costs[there] + (position.figures.passing if other else 0)
        if not costs[there] or total > unit.mp:
            break
        if other is None:
            return count, total
        if other.team != unit.team or there in paths.controlled(position, unit):
            break
    return 0, 0


def planned(view: View, unit: Unit, route: Sequence[int]) -> list[int]:
    """The steps that a unit sets out on. Raises `IllegalAction` if it cannot take even one."""
    if unit.kind in AIRCRAFT:
        raise IllegalAction("Aircraft fly only in phase 2.")
    if unit.stopped:
        raise IllegalAction("This unit cannot move again in this phase.")
    steps: list[int] = []
    for goal in route:
        start = steps[-1] if steps else unit.hex
        leg = [goal] if len(route) > 1 and goal in hexes.NEIGHBOURS[start] else paths.path(view, unit, start, goal)
        if not leg:
            raise IllegalAction("It is there already." if goal == start else "This unit has no way there.")
        # Mines beyond this turn's reach need not bother him yet.
        costs, spent = ground.entry_costs(view, view.type_of(unit)), 0
        if unit.kind != Kind.ENGINEER and any(
            (spent := spent + costs[there]) <= unit.mp and view.ground.mines[there] for there in leg[:-1]
        ):
            raise IllegalAction(CROSSES_MINES)
        steps += leg
    if not _next_leg(view, unit, steps)[0]:
        raise IllegalAction(
            "The way is blocked." if steps and view.unit_at(steps[0]) else "It has too few MP for that."
        )
    return steps


def walk(state: State, view: View, unit: Unit, route: Sequence[int]) -> list[Event]:
    steps, events = planned(view, unit, route), list[Event]()
    # Enemies stay put meanwhile, and those that stop it are seen by then.
    stops = paths.controlled(state, unit)
    walker: Unit | None = unit
    while walker and not walker.stopped and (leg := _next_leg(state, walker, steps))[0]:
        passed, steps, here = steps[: leg[0]], steps[leg[0] :], walker.hex
        walker = state.change(
            walker, hex=passed[-1], mp=walker.mp - leg[1], stopped=passed[-1] in stops, jump_ready=False
        )
        sight.uncover(state, unit.team, passed)
        for there in passed:
            if walker:
                events += moved(state, walker, here, here := there, "walk")
                if unit.kind == Kind.ENGINEER and (state.ground.roads[there] or state.terrain[there] == Terrain.CITY):
                    ground.set_works(state, there, remove=RUBBLE)
        for there in passed:
            walker = walker and losses.enter_mines(state, walker, there, events)
    return events


def landing(position: Position, unit: Unit, to: int) -> int | None:
    """The last legal hex of a straight flight."""
    costs, units = ground.entry_costs(position, position.type_of(unit)), position.by_hex()
    route = hexes.line(unit.hex, to)[: weather.air_range(position, unit)]
    return next((hex_ for hex_ in reversed(route) if costs[hex_] and hex_ not in units), None)


def fly(state: State, view: View, unit: Unit, to: int) -> list[Event]:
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
