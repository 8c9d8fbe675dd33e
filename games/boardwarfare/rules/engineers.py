"""An Engineer's works (BW-100 to BW-102, BW-105, BW-107)."""

from itertools import combinations

from formats.boardwarfare import AIRFIELD, FORT, ROAD, RUBBLE, Terrain
from games.boardwarfare.rules import ground, losses
from games.boardwarfare.rules.actions import Job
from games.boardwarfare.rules.events import Event, Worked, witnesses
from games.boardwarfare.rules.figures import MP, Kind
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance
from games.boardwarfare.rules.state import Position, State, Unit

WORK_MP = 2 * MP


def why_not(position: Position, unit: Unit, job: Job) -> str:
    if unit.kind != Kind.ENGINEER:
        return "Only Engineers do that."
    if not unit.mp:
        return "The Engineer has no MP left."
    hex_, (roads, works, mines) = unit.hex, (position.ground.roads, position.ground.works, position.ground.mines)
    terrain = position.terrain[hex_]
    water = terrain == Terrain.WATER
    ends = [other for other in NEIGHBOURS[hex_] if roads[other]]
    # Two that touch leave no gap, and would let a bridge zigzag over any lake.
    gap = any(distance(one, other) > 1 for one, other in combinations(ends, 2))
    reasons: dict[Job, list[tuple[object, str]]] = {
        "road": [(water, "Water needs a bridge."), (roads[hex_], "There is a road here.")],
        "bridge": [
            (not water, "There is no water here."),
            (roads[hex_], "There is a bridge here."),
            (ground.is_lake(position.terrain, hex_) and not gap, "No bridge on a lake, except to mend a gap."),
        ],
        "demolish": [(not roads[hex_], "There is no road or bridge here.")],
        "airfield": [
            (water or terrain == Terrain.MOUNTAIN, "No airfield on mountain or water."),
            (works[hex_] & AIRFIELD, "There is an airfield here."),
        ],
        "fortify": [(water, "No fortification on water."), (works[hex_] & FORT, "This hex is fortified.")],
        "mine": [(water and not roads[hex_], "No mines on water."), (mines[hex_], "This hex is mined.")],
        "defuse": [(not mines[hex_], "There are no mines here.")],
    }
    return next((reason for holds, reason in reasons.get(job, [(True, "There is no such work.")]) if holds), "")


def work(state: State, unit: Unit, job: Job) -> list[Event]:
    hex_, seen_by = unit.hex, witnesses(state, unit.hex, unit.team)
    state.change(unit, mp=max(0, unit.mp - WORK_MP))
    match job:
        case "road" | "bridge":
            _build_road(state, hex_)
        case "demolish":
            ground.set_road(state, hex_, 0)
        case "airfield" | "fortify":
            ground.set_works(state, hex_, add=AIRFIELD if job == "airfield" else FORT)
        case "mine" | "defuse":
            ground.set_mines(state, hex_, losses.MINE_CHARGES if job == "mine" else 0, seen_by)
    return [Event(Worked(hex_, job), seen_by)]


def _build_road(state: State, hex_: int) -> None:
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
