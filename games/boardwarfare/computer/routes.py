"""Distance maps: how many MP every hex is from some goals, for each type of unit (BW-111)."""

from heapq import heappop, heappush

from formats.boardwarfare import HEXES
from games.boardwarfare.rules import ground
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import View
from games.boardwarfare.rules.stats import MP, Kind

Goals = tuple[tuple[int, int], ...]
"""A handicap and a hex for each goal. The handicap is added to every distance from it."""
NO_WAY = 200 * MP
"""The cost of a barred hex. It is finite so that a unit which is cut off still goes to the nearest shore."""
_UNKNOWN = HEXES * NO_WAY * 2
_MAX_DISTANCE_MAPS = 200


class DistanceMap:
    """The cost from every hex to the nearest goal. Its search spreads from the goals only as far as it is asked."""

    def __init__(self, costs: list[int], goals: Goals) -> None:
        self._costs = costs
        self._best = [_UNKNOWN] * HEXES
        self._waiting = sorted(goals)
        for handicap, hex_ in reversed(self._waiting):
            self._best[hex_] = handicap
            # An enemy can be fought where one cannot go.
            costs[hex_] = min(costs[hex_], 2 * MP)

    def __getitem__(self, hex_: int) -> int:
        best, waiting, costs = self._best, self._waiting, self._costs
        while waiting and waiting[0][0] < best[hex_]:
            spent, here = heappop(waiting)
            if spent == best[here]:
                spent += costs[here]
                for there in NEIGHBOURS[here]:
                    if spent < best[there]:
                        best[there] = spent
                        heappush(waiting, (spent, there))
        return best[hex_]


class Routes:
    """A cache of distance maps, kept until a road or a mine changes.

    Rubble changes too often, and matters too little, to count.
    """

    def __init__(self, mine_detour: int) -> None:
        self._mine_detour = mine_detour
        self._map: object = None
        self._costs: dict[object, list[int]] = {}
        self._distance_maps: dict[object, DistanceMap] = {}

    def drop_stale(self, view: View) -> None:
        """Empty the cache if the known map has changed, or if it has grown too large."""
        known = view.terrain, view.ground.roads, view.ground.mines
        if known != self._map or len(self._distance_maps) > _MAX_DISTANCE_MAPS:
            self._map = known
            self._costs.clear()
            self._distance_maps.clear()

    def distance_map(self, view: View, kind: Kind, goals: Goals) -> DistanceMap:
        """Return the distance map for a type of unit and some goals."""
        unit_type = view.figures.of(view.seat, kind)
        detour = 0 if kind == Kind.ENGINEER else self._mine_detour
        mobility = unit_type.entry, unit_type.move, detour
        if mobility not in self._costs:
            pairs = zip(ground.entry_costs(view, unit_type), view.ground.mines, strict=True)
            self._costs[mobility] = [(cost or NO_WAY) + (detour if mined else 0) for cost, mined in pairs]
        if (mobility, goals) not in self._distance_maps:
            self._distance_maps[mobility, goals] = DistanceMap(self._costs[mobility].copy(), goals)
        return self._distance_maps[mobility, goals]
