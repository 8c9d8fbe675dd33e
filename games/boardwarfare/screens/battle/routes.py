"""Routes to a hex that may be many turns away, worked out from a seat's view (BW-174)."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

import numpy as np

from games.boardwarfare.rules import ground, hexes, movement, sight, weather
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind


def walks_to(view: View, unit: Unit) -> list[int]:
    """Return the free hexes that a unit can reach on the ground in this phase."""
    units = view.by_hex()
    return [] if unit.kind in AIRCRAFT else [hex_ for hex_ in movement.reach(view, unit) if hex_ not in units]


def flies_to(view: View, unit: Unit) -> list[int]:
    """Return the free hexes in a unit's air range that it can enter."""
    costs, units = ground.entry_costs(view, view.type_of(unit)), view.by_hex()
    in_range = (hexes.distances(unit.hex) <= weather.air_range(view, unit)).nonzero()[0].tolist()
    return [hex_ for hex_ in in_range if costs[hex_] and hex_ not in units]


def can_stand_on(view: View, unit: Unit, hex_: int) -> bool:
    """Return whether a hex is free, and of a terrain that a unit may enter."""
    return bool(ground.entry_costs(view, view.type_of(unit))[hex_]) and view.unit_at(hex_) is None


def costs_to(view: View, unit: Unit, goal: int) -> dict[int, int]:
    """Return the cost of walking to a goal from each hex that has a way there. It avoids known mines, not units."""
    return _costs_to(tuple(ground.entry_costs(view, view.type_of(unit))), _mines(view, unit), goal)


def _mines(view: View, unit: Unit) -> bytes:
    return bytes(len(view.ground.mines)) if unit.kind == Kind.ENGINEER else view.ground.mines


@lru_cache(maxsize=32)
def _costs_to(entry: tuple[int, ...], mines: bytes, goal: int) -> dict[int, int]:
    found = {goal: 0}
    waiting = [(0, goal)]
    while waiting:
        cost, here = heappop(waiting)
        # A unit may stand on a mined or barred hex, but no way leads through one.
        if cost > found[here] or (here != goal and (mines[here] or not entry[here])):
            continue
        total = cost + max(1, entry[here])
        for before in NEIGHBOURS[here]:
            if before not in found or total < found[before]:
                found[before] = total
                heappush(waiting, (total, before))
    return found


def far_path(view: View, unit: Unit, goal: int) -> list[int]:
    """Return the hexes of the cheapest way to a goal, without the unit's own, or an empty list if there is none."""
    costs, entry, mines = costs_to(view, unit, goal), ground.entry_costs(view, view.type_of(unit)), _mines(view, unit)
    path: list[int] = []
    here = unit.hex
    while here in costs and here != goal:
        open_ = [hex_ for hex_ in NEIGHBOURS[here] if hex_ == goal or (entry[hex_] and not mines[hex_])]
        here = min(open_, key=lambda hex_: (costs[hex_] + entry[hex_], hexes.distance(hex_, goal)))
        path.append(here)
    return path


def path_cost(view: View, unit: Unit, path: Sequence[int]) -> int:
    """Return the MP that a path takes, in fortieths, with the cost of passing friends."""
    entry, units = ground.entry_costs(view, view.type_of(unit)), view.by_hex()
    return sum(entry[hex_] for hex_ in path) + view.figures.passing * sum(hex_ in units for hex_ in path[:-1])


def next_walk(view: View, unit: Unit, goal: int) -> Move | None:
    """Return the move that takes a unit towards a goal, or None if it can get no nearer in this phase.

    The move ends where it would bring new hexes into sight, so that the unit can halt if an enemy is there.
    """
    costs, tree = costs_to(view, unit, goal), movement.reach(view, unit)
    units, mines = view.by_hex(), _mines(view, unit)
    if unit.hex not in costs:
        return None
    nearer = [hex_ for hex_ in tree if hex_ not in units and hex_ in costs and costs[hex_] < costs[unit.hex]]
    for end in sorted(nearer, key=lambda hex_: (costs[hex_], hexes.distance(hex_, goal), tree[hex_][0])):
        path = [end]
        while (before := tree[path[0]][1]) != unit.hex:
            path.insert(0, before)
        if not any(mines[hex_] for hex_ in path if hex_ != goal):
            return Move(unit.hex, tuple(_until_new_sight(view, path, costs, costs[unit.hex])))
    return None


def _until_new_sight(view: View, path: list[int], costs: dict[int, int], cost_at_start: int) -> list[int]:
    """Cut a path at the first free hex that is nearer to the goal and from which more can be seen."""
    unseen, units = ~np.frombuffer(view.seen, bool), view.by_hex()
    for count, hex_ in enumerate(path, 1):
        is_stop = hex_ not in units and costs.get(hex_, cost_at_start) < cost_at_start
        if is_stop and (sight.seen_from(view, hex_) & unseen).any():
            return path[:count]
    return path


def next_flight(view: View, unit: Unit, goal: int) -> Fly | None:
    """Return the flight that takes a unit nearest to a goal, or None if none gets it nearer."""
    apart = hexes.distances(goal)
    landings = [hex_ for hex_ in flies_to(view, unit) if hex_ == goal or not view.ground.mines[hex_]]
    best = min(landings, key=lambda hex_: (apart[hex_], hexes.distance(unit.hex, hex_)), default=unit.hex)
    return Fly(unit.hex, best) if apart[best] < apart[unit.hex] else None
