"""Works out which city a player means to build at his cursor, and what it lacks. This is advice: the rules decide."""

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


class CitySite(NamedTuple):
    """A city that is planned, begun or founded, and what it lacks. Its `str` says that for the panel."""

    centre: int
    certain: bool
    """Whether what has been built fits no other centre."""
    districts: int
    """The districts still needed, with those for levelling."""
    gaps: tuple[int, ...]
    """The tiles of its rings that are not built on yet."""
    has_church: bool
    founded: bool

    def __str__(self) -> str:
        lacks = []
        if self.districts > 0:
            lacks.append(counted(self.districts, "district"))
        if not self.has_church:
            lacks.append("church")
        if not self.founded:
            # The line has no room for all three in full.
            lacks.append("main" if len(lacks) == 2 else "main building")
        return "City lacks " + ", ".join(lacks) if lacks else "This city is whole."

    def keeps_free(self, tile: int) -> bool:
        """Return whether a tile must stay free for the main building or the church."""
        return self.certain and (tile == self.centre or (self.gaps == (tile,) and not self.has_church))


class CityAdvisor:
    """Finds the cities that the seat to move has built or could build, in one view."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._parts = code(Thing.DISTRICT, view.to_move), code(Thing.CHURCH, view.to_move)
        spaced = ~near(placement.main_buildings(view), CITY_SPACING - 1)
        self._room = spaced & (count_in_rings(placement.sites(view, Good.DISTRICT)) == _SQUARE)
        self._work = count_in_rings(where(view.built, code(Thing.LEVELLED), *self._parts))
        self._found: dict[int, CitySite | None] = {}

    def at(self, tile: int) -> CitySite | None:
        """Return the player's city at a tile, or else the square over it in which most has been done.

        Return None if there is no room for a city.
        """
        if tile not in self._found:
            self._found[tile] = self._find(tile)
        return self._found[tile]

    def _find(self, tile: int) -> CitySite | None:
        for main in sorted(self._view.cities(self._view.to_move), key=lambda main: board.distance(main, tile)):
            if board.distance(main, tile) <= MUSTER_RADIUS:
                return self._site(main, True)
        work = {n: self._work.flat[n] for n in board.around(tile, CITY_RADIUS) if self._room.flat[n]}
        if not work:
            return None
        most = max(work.values())
        best = [centre for centre, done in work.items() if done == most]
        centre = min(best, key=lambda centre: _squared_distance(centre, tile))
        equally_good = [n for n in board.around(centre, 1) if self._room.flat[n] and self._work.flat[n] >= most]
        return self._site(centre, equally_good == [centre])

    def centres(self) -> Mask:
        """Return the centres of the cities that are furthest on or, with none begun, of all that there is room for."""
        work = self._work * self._room
        best: Mask = self._room & (work == work.max())
        return best

    def _site(self, centre: int, certain: bool) -> CitySite:
        built, levelled = self._view.built, code(Thing.LEVELLED)
        rings = [tile for tile in board.around(centre, CITY_RADIUS) if tile != centre]
        gaps = tuple(tile for tile in rings if built[tile] not in self._parts)
        has_church = any(built[tile] == self._parts[1] for tile in rings)
        founded = self._view.thing_at(centre)[0] == Thing.MAIN
        unbuilt = gaps if founded else (*gaps, centre)
        districts = len(gaps) + sum(built[tile] != levelled for tile in unbuilt)
        if not has_church:
            # The church takes a gap; with none left, a district must be levelled for it.
            districts += -1 if gaps else 1
        return CitySite(centre, certain, districts, gaps, has_church, founded)


def nearest(sites: Mask, tile: int) -> int | None:
    """Return the site nearest to a tile in a straight line, or None if there is none."""
    tiles = np.flatnonzero(sites)
    x, y = board.xy(tile)
    return int(tiles[np.argmin((tiles % WIDTH - x) ** 2 + (tiles // WIDTH - y) ** 2)]) if len(tiles) else None


def _squared_distance(one: int, other: int) -> int:
    return sum((a - b) ** 2 for a, b in zip(board.xy(one), board.xy(other), strict=True))
