"""How far every hex is from some goals, for each kind of going (BW-111)."""

from heapq import heappop, heappush

from formats.boardwarfare import HEXES
from games.boardwarfare.rules import ground
from games.boardwarfare.rules.figures import MP, Kind
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import View

Goals = tuple[tuple[int, int], ...]
"""A handicap and a hex for each."""
NO_WAY = 200 * MP
"""The cost of a barred hex. It is finite so that a unit which is cut off still goes to the nearest shore."""
_UNKNOWN = HEXES * NO_WAY * 2
_MAX_FIELDS = 200


class Field:
    """A search outward from the goals, which goes only as far as it is asked."""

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
    """Keeps fields until a road or a mine changes. Rubble changes too often, and matters too little, to count."""

    def __init__(self, mine_detour: int) -> None:
        self._mine_detour = mine_detour
        self._map: object = None
        self._costs: dict[object, list[int]] = {}
        self._fields: dict[object, Field] = {}

    def survey(self, view: View) -> None:
        known = view.terrain, view.ground.roads, view.ground.mines
        if known != self._map or len(self._fields) > _MAX_FIELDS:
            self._map, self._costs, self._fields = known, {}, {}

    def field(self, view: View, kind: Kind, goals: Goals) -> Field:
        figures = view.figures.of(view.seat, kind)
        detour = 0 if kind == Kind.ENGINEER else self._mine_detour
        going = figures.entry, figures.move, detour
        if going not in self._costs:
            pairs = zip(ground.entry_costs(view, figures), view.ground.mines, strict=True)
            self._costs[going] = [(cost or NO_WAY) + detour * mined for cost, mined in pairs]
        if (going, goals) not in self._fields:
            self._fields[going, goals] = Field(self._costs[going].copy(), goals)
        return self._fields[going, goals]
