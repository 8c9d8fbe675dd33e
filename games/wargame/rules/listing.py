"""The list of legal actions. It is cached zone by zone, since an action changes little of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import compress, count
from operator import iadd, is_not

from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.legality import free_slots, keeps_slot, routes
from games.wargame.rules.state import CLAIMING_PHASES, FOR_SALE, NEUTRAL, STATS
from games.wargame.rules.view import SeenZone, View

_MAX_COST = max(STATS[kind].cost for kind in FOR_SALE)


class ActionCache:
    """Lists the legal actions of any view, and fastest of one that differs little from the last."""

    def __init__(self) -> None:
        self._context: tuple[int, str, int] | None = None
        """The seat, phase and number of zones that the lists were made for."""
        self._zones: tuple[SeenZone, ...] = ()
        self._buys: list[Action] = []
        self._buys_credits: int | None = None
        """The credits that `_buys` was made for, or None if it is stale."""

    def by_verb(self, view: View) -> Mapping[str, Sequence[Action]]:
        """Return the legal actions, grouped by verb.

        Of swaps it lists only those of neighbouring slots, which are enough to reach any order.
        """
        if view.phase in CLAIMING_PHASES:
            return {"claim": [Claim(n) for n, zone in enumerate(view.zones) if zone.owner == NEUTRAL]}
        changed = list(compress(count(), map(is_not, self._zones, view.zones)))
        context = view.seat, view.phase, len(view.zones)
        if context == self._context and all(_same_owner_and_neighbours(self._zones[n], view.zones[n]) for n in changed):
            self._update(view, changed)
        else:
            self._rebuild(view)
        self._context = context
        self._zones = view.zones
        swaps = _flat(self._swaps)
        if view.phase == "movement":
            return {"move": _flat(self._moves), "defend": self._defends[:], "swap": swaps, "done": [Done()]}
        credits = min(view.credits, _MAX_COST)
        if credits != self._buys_credits:
            self._buys_credits = credits
            self._buys = _flat([_buys(n, credits) for n in self._own if n not in self._full])
        return {"buy": self._buys[:], "swap": swaps, "done": [Done()]}

    def _rebuild(self, view: View) -> None:
        zones = range(len(view.zones))
        self._own = [n for n in zones if view.zones[n].owner == view.seat]
        self._buys_credits = None
        self._defends = [Defend(n) for n in self._own]
        self._full = {n for n in zones if free_slots(view, n) <= 0}
        self._moves: list[Sequence[Action]] = [()] * len(zones)
        self._swaps: list[Sequence[Action]] = [()] * len(zones)
        self._list_zones(view, [n for n in zones if view.zones[n].units])

    def _update(self, view: View, changed: list[int]) -> None:
        """List again the zones that changed, and the neighbours of any that became full or ceased to be."""
        # An air unit that leaves a foreign zone, or enters one, changes the count of slots at its home.
        homes = [
            unit.origin
            for n in changed
            if view.zones[n].owner != view.seat
            for unit in self._zones[n].units + view.zones[n].units
            if unit.kind == "A" and unit.origin is not None
        ]
        for n in changed + homes:
            is_full = free_slots(view, n) <= 0
            was_full = n in self._full
            if is_full != was_full:
                self._full ^= {n}
                self._buys_credits = None
                changed = [*changed, *view.zones[n].neighbours]
        self._list_zones(view, changed)

    def _list_zones(self, view: View, zones: Iterable[int]) -> None:
        full = self._full
        for n in zones:
            units = view.zones[n].units
            self._swaps[n] = _swaps(n, len(units))
            if view.phase == "movement":
                self._moves[n] = [
                    Move(n, slot, to)
                    for slot, unit in enumerate(units, 1)
                    for to in routes(view, n, unit)
                    if to not in full or keeps_slot(view, n, unit)
                ]


def _same_owner_and_neighbours(one: SeenZone, other: SeenZone) -> bool:
    return one.owner == other.owner and one.neighbours == other.neighbours


def _flat(parts: list[Sequence[Action]]) -> list[Action]:
    return reduce(iadd, filter(None, parts), [])


@lru_cache(maxsize=4096)
def _swaps(zone: int, units: int) -> tuple[Swap, ...]:
    return tuple([Swap(zone, slot, slot + 1) for slot in range(1, units)])


@lru_cache(maxsize=4096)
def _buys(zone: int, credits: int) -> tuple[Buy, ...]:
    return tuple([Buy(kind, zone) for kind in FOR_SALE if STATS[kind].cost <= credits])
