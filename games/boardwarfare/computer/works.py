"""What an Engineer does where it stands (BW-113)."""

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.front import Front
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import engineers, ground, missions
from games.boardwarfare.rules.actions import Job, Work
from games.boardwarfare.rules.figures import AIRCRAFT, MP, Kind
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance
from games.boardwarfare.rules.state import Unit, View

_SLOW = 2 * MP


def calls_for_a_halt(view: View, hex_: int, front: Front, weights: Weights) -> bool:
    """A river to bridge, or mines that hinder only our own side."""
    river = ground.footing(view, hex_) == Terrain.WATER and not ground.is_lake(view.terrain, hex_)
    return river or (bool(view.ground.mines[hex_]) and front.gap[hex_] > weights.mining)


def job(view: View, unit: Unit, front: Front, weights: Weights, arrived: bool) -> Work | None:
    """Before it has moved, only what clears the way: other work takes the MP that are left over."""
    hex_, gap = unit.hex, front.gap[unit.hex]
    wanted: list[tuple[Job, bool]] = [("bridge", True), ("defuse", gap > weights.mining)]
    if arrived and view.terrain[hex_] != Terrain.CITY:
        road = bool(view.ground.roads[hex_])
        approach = road or any(view.cities[other] == unit.team for other in NEIGHBOURS[hex_])
        slow = view.figures.of(unit.team, Kind.FIELD_ARTILLERY).entry[view.terrain[hex_]] >= _SLOW
        wanted += [
            ("mine", gap <= weights.mining and approach and view.terrain[hex_] != Terrain.WATER),
            ("airfield", gap >= weights.safe_base and _airfield_needed(view, hex_, front, weights)),
            ("fortify", gap <= weights.near and not road),
            ("road", gap > weights.near and slow),
        ]
    return next((Work(hex_, job) for job, due in wanted if due and not engineers.why_not(view, unit, job)), None)


def _airfield_needed(view: View, hex_: int, front: Front, weights: Weights) -> bool:
    behind = any(
        unit.kind in AIRCRAFT and front.gap[unit.hex] >= front.gap[hex_] + weights.safe_base
        for unit in view.army(view.seat)
    )
    return behind and all(2 * distance(hex_, base) > weights.safe_base for base in missions.bases(view))
