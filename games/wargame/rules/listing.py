"""The list of legal actions. It is kept zone by zone, since an order changes little of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import compress, count
from operator import iadd, is_not

from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.orders import free_slots, keeps_slot, ways
from games.wargame.rules.state import FIGURES, FOR_SALE, NEUTRAL
from games.wargame.rules.view import SeenZone, View


class Listing:
    """It answers for any view, and fastest for one that follows the last."""

    def __init__(self) -> None:
        self._occasion: tuple[int, str, int] | None = None
        self._zones: tuple[SeenZone, ...] = ()
        self._buys: list[Action] = []
        self._purse: int | None = None
        """The credits that `_buys` was made for, unless it is stale."""

    def by_verb(self, view: View) -> Mapping[str, Sequence[Action]]:
        """Of swaps it lists those of neighbouring buttons, which are enough to reach any order."""
        if view.phase in ("capital", "claim"):
            return {"claim": [Claim(n) for n, zone in enumerate(view.zones) if zone.owner == NEUTRAL]}
        changed = list(compress(count(), map(is_not, self._zones, view.zones)))
        occasion = view.seat, view.phase, len(view.zones)
        if occasion == self._occasion and all(_alike(self._zones[n], view.zones[n]) for n in changed):
            self._update(view, changed)
        else:
            self._begin(view)
        self._occasion, self._zones = occasion, view.zones
        swaps = _flat(self._swaps)
        if view.phase == "movement":
            return {"move": _flat(self._moves), "defend": self._defends[:], "swap": swaps, "done": [Done()]}
        if (purse := min(view.credits, _DEAREST)) != self._purse:
            self._purse, self._buys = purse, _flat([_buys(n, purse) for n in self._own if n not in self._full])
        return {"buy": self._buys[:], "swap": swaps, "done": [Done()]}

    def _begin(self, view: View) -> None:
        zones = range(len(view.zones))
        self._own = [n for n in zones if view.zones[n].owner == view.seat]
        self._purse = None
        self._defends = [Defend(n) for n in self._own]
        self._full = {n for n in zones if free_slots(view, n) <= 0}
        self._moves: list[Sequence[Action]] = [()] * len(zones)
        self._swaps: list[Sequence[Action]] = [()] * len(zones)
        self._list(view, [n for n in zones if view.zones[n].units])

    def _update(self, view: View, changed: list[int]) -> None:
        # An air unit that leaves a foreign zone, or enters one, changes the count of slots at its home.
        homes = [
            unit.origin
            for n in changed
            if view.zones[n].owner != view.seat
            for unit in self._zones[n].units + view.zones[n].units
            if unit.kind == "A" and unit.origin is not None
        ]
        for n in changed + homes:
            if (free_slots(view, n) <= 0) != (n in self._full):
                self._full ^= {n}
                self._purse = None
                changed = [*changed, *view.zones[n].neighbours]
        self._list(view, changed)

    def _list(self, view: View, zones: Iterable[int]) -> None:
        full = self._full
        for n in zones:
            units = view.zones[n].units
            self._swaps[n] = _swaps(n, len(units))
            if view.phase == "movement":
                self._moves[n] = [
                    Move(n, slot, to)
                    for slot, unit in enumerate(units, 1)
                    for to in ways(view, n, unit)
                    if to not in full or keeps_slot(view, n, unit)
                ]


_DEAREST = max(FIGURES[kind].cost for kind in FOR_SALE)


def _alike(one: SeenZone, other: SeenZone) -> bool:
    return one.owner == other.owner and one.neighbours == other.neighbours


def _flat(parts: list[Sequence[Action]]) -> list[Action]:
    return reduce(iadd, filter(None, parts), [])


@lru_cache(maxsize=4096)
def _swaps(zone: int, units: int) -> tuple[Swap, ...]:
    return tuple([Swap(zone, slot, slot + 1) for slot in range(1, units)])


@lru_cache(maxsize=4096)
def _buys(zone: int, credits: int) -> tuple[Buy, ...]:
    return tuple([Buy(kind, zone) for kind in FOR_SALE if FIGURES[kind].cost <= credits])
