"""The jobs of an Engineer: roads, bridges, airfields, fortifications and mines (BW-100 to BW-102, BW-105, BW-107)."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

from formats.boardwarfare import AIRFIELD, FORT, ROAD, RUBBLE, Terrain
from games.boardwarfare.rules import ground, losses
from games.boardwarfare.rules.actions import JOBS, Job
from games.boardwarfare.rules.events import Event, Worked, witnesses
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance
from games.boardwarfare.rules.state import Position, State, Unit
from games.boardwarfare.rules.stats import MP, Kind

WORK_MP = 2 * MP


def why_not(position: Position, unit: Unit, job: Job) -> str:
    """Return why a unit may not do a job where it stands, or "" if it may."""
    if unit.kind != Kind.ENGINEER:
        return "Only Engineers do that."
    if not unit.mp:
        return "The Engineer has no MP left."
    return _refusals(position, unit.hex).get(job, "There is no such work.")


def jobs(position: Position, unit: Unit) -> list[Job]:
    """Return the jobs that a unit may do where it stands."""
    if unit.kind != Kind.ENGINEER or not unit.mp:
        return []
    return [job for job, reason in _refusals(position, unit.hex).items() if not reason]


def _refusals(position: Position, hex_: int) -> Mapping[Job, str]:
    """Return for each job why it cannot be done in a hex, or "" if it can."""
    terrain, known = position.terrain[hex_], position.ground
    too_wide = False
    if terrain == Terrain.WATER and ground.is_lake(position.terrain, hex_):
        ends = [other for other in NEIGHBOURS[hex_] if known.roads[other]]
        # Two that touch leave no gap, and would let a bridge zigzag over any lake.
        too_wide = not any(distance(one, other) > 1 for one, other in combinations(ends, 2))
    return _refusals_on(terrain, too_wide, bool(known.roads[hex_]), known.works[hex_], bool(known.mines[hex_]))


@cache
def _refusals_on(terrain: int, too_wide: bool, road: bool, works: int, mines: bool) -> Mapping[Job, str]:
    water = terrain == Terrain.WATER
    reasons: dict[Job, list[tuple[object, str]]] = {
        "road": [(water, "Water needs a bridge."), (road, "There is a road here.")],
        "bridge": [
            (not water, "There is no water here."),
            (road, "There is a bridge here."),
            (too_wide, "No bridge on a lake, except to mend a gap."),
        ],
        "demolish": [(not road, "There is no road or bridge here.")],
        "airfield": [
            (water or terrain == Terrain.MOUNTAIN, "No airfield on mountain or water."),
            (works & AIRFIELD, "There is an airfield here."),
        ],
        "fortify": [(water, "No fortification on water."), (works & FORT, "This hex is fortified.")],
        "mine": [(water and not road, "No mines on water."), (mines, "This hex is mined.")],
        "defuse": [(not mines, "There are no mines here.")],
    }
    return {job: next((reason for holds, reason in reasons[job] if holds), "") for job in JOBS}


def work(state: State, unit: Unit, job: Job) -> list[Event]:
    """Do a job that `why_not` allows, and return the events."""
    hex_ = unit.hex
    seen_by = witnesses(state, hex_, unit.team)
    state.change(unit, mp=max(0, unit.mp - WORK_MP))
    match job:
        case "road" | "bridge":
            _build_road(state, hex_)
        case "demolish":
            ground.set_road(state, hex_, 0)
        case "airfield":
            ground.set_works(state, hex_, add=AIRFIELD)
        case "fortify":
            ground.set_works(state, hex_, add=FORT)
        case "mine":
            ground.set_mines(state, hex_, losses.MINE_CHARGES, seen_by)
        case "defuse":
            ground.set_mines(state, hex_, 0, seen_by)
    return [Event(Worked(hex_, job), seen_by)]


def _build_road(state: State, hex_: int) -> None:
    """Build a road that joins every neighbouring one. A bridge also joins two banks, opposite ones if it can."""
    sides = {side: other for side, other in enumerate(BY_SIDE[hex_]) if other is not None}
    joined = [side for side, other in sides.items() if state.ground.roads[other]]
    for side in joined:
        ground.set_road(state, sides[side], state.ground.roads[sides[side]] | 1 << 5 - side)
    if state.terrain[hex_] == Terrain.WATER:
        banks = [side for side, other in sides.items() if state.terrain[other] != Terrain.WATER]
        across = [side for side in [*joined, *banks] if 5 - side in banks][:1]
        joined += [*across, *(5 - side for side in across)] if across else banks[:2]
    ground.set_road(state, hex_, ROAD | sum(1 << side for side in set(joined)))
    ground.set_works(state, hex_, remove=RUBBLE)
