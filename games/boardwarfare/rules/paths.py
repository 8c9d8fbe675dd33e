"""Zones of control and cheapest paths (BW-40 to BW-45). Given a view, they are what a team expects."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from games.boardwarfare.rules import ground
from games.boardwarfare.rules.figures import AIRCRAFT
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import Morale, Position, Unit

Tree = dict[int, tuple[int, int]]
"""For each hex that was reached: the cost, and the hex before it."""
_ROUTED = Morale.ROUTED


def controlled(position: Position, unit: Unit) -> frozenset[int]:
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
    return _search(position, unit, unit.hex, mp, None, controlled(position, unit), position.by_hex())


def cheapest_path(position: Position, unit: Unit, start: int, goal: int) -> list[int]:
    """Return the cheapest path to a hex, without `start`, or an empty list if there is none.

    It goes round zones of control if that gets the unit there in this phase.
    """
    if goal in NEIGHBOURS[start] and ground.entry_costs(position, position.type_of(unit))[goal]:
        # A hex costs the same from every side, so no way round is cheaper.
        return [goal]
    units = position.by_hex()
    tree = _search(position, unit, start, unit.mp, goal, controlled(position, unit), units)
    if goal not in tree:
        tree = _search(position, unit, start, None, goal, frozenset(), units)
    steps: list[int] = []
    while goal in tree and goal != start:
        steps.append(goal)
        goal = tree[goal][1]
    return steps[::-1]
