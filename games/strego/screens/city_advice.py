"""Which city a player means to build where his cursor is, and what it lacks. It is advice: the rules decide."""

from typing import NamedTuple

import numpy as np

from formats.strego import WIDTH
from games.strego.rules import board, placement
from games.strego.rules.board import CITY_RADIUS, CITY_SPACING, MUSTER_RADIUS, Thing, code
from games.strego.rules.figures import Good
from games.strego.rules.placement import Mask, count_in_rings, near, where
from games.strego.rules.state import View
from retro.ui.words import counted

_SQUARE = (2 * CITY_RADIUS + 1) ** 2


class Plan(NamedTuple):
    centre: int
    certain: bool
    """What has been built allows of no other centre."""
    districts: int
    """Still needed, with those for levelling."""
    gaps: tuple[int, ...]
    """The tiles of its rings that are not built on yet."""
    has_church: bool
    founded: bool

    def __str__(self) -> str:
        lacks = [counted(self.districts, "district")] * (self.districts > 0)
        lacks += ["church"] * (not self.has_church) + ["main building"] * (not self.founded)
        if not lacks:
            return "This city is whole."
        text = "City lacks " + ", ".join(lacks)
        return text.removesuffix(" building") if len(lacks) == 3 else text

    def keeps_free(self, tile: int) -> bool:
        """For the main building or the church."""
        return self.certain and (tile == self.centre or (self.gaps == (tile,) and not self.has_church))


class Plans:
    """For the seat to move."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._parts = code(Thing.DISTRICT, view.to_move), code(Thing.CHURCH, view.to_move)
        spaced = ~near(placement.main_buildings(view), CITY_SPACING - 1)
        self._room = spaced & (count_in_rings(placement.sites(view, Good.DISTRICT)) == _SQUARE)
        self._work = count_in_rings(where(view.built, code(Thing.LEVELLED), *self._parts))
        self._found: dict[int, Plan | None] = {}

    def at(self, tile: int) -> Plan | None:
        """His city there, or else the square over that tile in which most has been done. None if there is no room."""
        if tile not in self._found:
            self._found[tile] = self._find(tile)
        return self._found[tile]

    def _find(self, tile: int) -> Plan | None:
        for main in sorted(self._view.cities(self._view.to_move), key=lambda main: board.distance(main, tile)):
            if board.distance(main, tile) <= MUSTER_RADIUS:
                return self._plan(main, True)
        work = {n: self._work.flat[n] for n in board.around(tile, CITY_RADIUS) if self._room.flat[n]}
        if not work:
            return None
        most = max(work.values())
        best = [centre for centre, done in work.items() if done == most]
        centre = min(best, key=lambda centre: _apart(centre, tile))
        rivals = [n for n in board.around(centre, 1) if self._room.flat[n] and self._work.flat[n] >= most]
        return self._plan(centre, rivals == [centre])

    def centres(self) -> Mask:
        """Of the cities that are furthest on, or of all that there is room for."""
        work = self._work * self._room
        best: Mask = self._room & (work == work.max())
        return best

    def _plan(self, centre: int, certain: bool) -> Plan:
        built, levelled = self._view.built, code(Thing.LEVELLED)
        rings = [tile for tile in board.around(centre, CITY_RADIUS) if tile != centre]
        gaps = tuple(tile for tile in rings if built[tile] not in self._parts)
        has_church = any(built[tile] == self._parts[1] for tile in rings)
        founded = self._view.thing_at(centre)[0] == Thing.MAIN
        districts = len(gaps) + sum(built[tile] != levelled for tile in (*gaps, *[centre] * (not founded)))
        if not has_church:
            # It takes a gap; with none left, a district must be levelled for it.
            districts += -1 if gaps else 1
        return Plan(centre, certain, districts, gaps, has_church, founded)


def nearest(sites: Mask, tile: int) -> int | None:
    tiles = np.flatnonzero(sites)
    x, y = board.xy(tile)
    return int(tiles[np.argmin((tiles % WIDTH - x) ** 2 + (tiles // WIDTH - y) ** 2)]) if len(tiles) else None


def _apart(one: int, other: int) -> int:
    return sum((a - b) ** 2 for a, b in zip(board.xy(one), board.xy(other), strict=True))
