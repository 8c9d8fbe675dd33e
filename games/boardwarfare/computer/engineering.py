"""The choice of an Engineer's job in the hex where it stands (BW-113)."""

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.influence import Influence
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import engineers, ground, missions
from games.boardwarfare.rules.actions import Job, Work
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, MP, Kind

_SLOW = 2 * MP


def should_stop_at(view: View, hex_: int, influence: Influence, weights: Weights) -> bool:
    """Return whether an Engineer should stop in a hex: at a river, or at mines that hinder only our side."""
    river = ground.effective_terrain(view, hex_) == Terrain.WATER and not ground.is_lake(view.terrain, hex_)
    return river or (bool(view.ground.mines[hex_]) and influence.gap[hex_] > weights.mining)


def job(view: View, unit: Unit, influence: Influence, weights: Weights, arrived: bool) -> Work | None:
    """Return the job that an Engineer should do now, or None.

    Before it has moved it only clears the way, since other work takes the MP that are left over.
    """
    hex_ = unit.hex
    gap = influence.gap[hex_]
    wanted: list[tuple[Job, bool]] = [("bridge", True), ("defuse", gap > weights.mining)]
    if arrived and view.terrain[hex_] != Terrain.CITY:
        road = bool(view.ground.roads[hex_])
        approach = road or any(view.cities[other] == unit.team for other in NEIGHBOURS[hex_])
        slow = view.figures.of(unit.team, Kind.FIELD_ARTILLERY).entry[view.terrain[hex_]] >= _SLOW
        wanted += [
            ("mine", gap <= weights.mining and approach and view.terrain[hex_] != Terrain.WATER),
            ("airfield", gap >= weights.safe_base and _airfield_needed(view, hex_, influence, weights)),
            ("fortify", gap <= weights.near and not road),
            ("road", gap > weights.near and slow),
        ]
    return next((Work(hex_, job) for job, due in wanted if due and not engineers.why_not(view, unit, job)), None)


def _airfield_needed(view: View, hex_: int, influence: Influence, weights: Weights) -> bool:
    behind = any(
        unit.kind in AIRCRAFT and influence.gap[unit.hex] >= influence.gap[hex_] + weights.safe_base
        for unit in view.army(view.seat)
    )
    return behind and all(2 * distance(hex_, base) > weights.safe_base for base in missions.bases(view))
