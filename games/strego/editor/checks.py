"""The checks of whether a map is fit for play (SG-12)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, WIDTH, Map, Terrain
from games.strego.rules import board
from games.strego.rules.board import CITY_RADIUS, CITY_SPACING
from games.strego.rules.placement import BUILDING_LAND, Mask, count_in_rings, near, shore, where
from vga.shapes import flood

MIN_ISLANDS, MIN_MOUNTAINS, MIN_FISHERY_SITES, MIN_WOODS, MIN_CITIES = 3, 200, 200, 400, 40

Point = tuple[int, int]


class Condition(NamedTuple):
    """One check of a map, with what it counted and what to do if it fails."""

    name: str
    found: int
    limit: int
    """The least that there must be, or 0 if there must be none."""
    advice: str
    tile: Point | None = None
    """The tile where it fails, if there is one to point at."""

    @property
    def met(self) -> bool:
        """Whether the map passes this check."""
        return self.found >= self.limit if self.limit else not self.found

    @property
    def fault(self) -> str:
        """A line that says how the map fails this check, and what to do about it."""
        at = " at {},{}".format(*self.tile) if self.tile else ""
        needed = f"{self.limit} or more" if self.limit > 1 else str(self.limit)
        return f"{self.name}{at}: {self.found}, and must be {needed}. {self.advice}"


def check_map(map_: Map) -> list[Condition]:
    """Return the result of every check on a map."""
    palace, keep = (y * WIDTH + x for x, y in (map_.palace, map_.castle))
    capital, castle = near([palace], CAPITAL_RADIUS), near([keep], CASTLE_RADIUS)
    bare = ~(capital | castle)
    ashore = ~where(map_.terrain, Terrain.SEA)
    dry = ~where(map_.terrain, Terrain.SEA, Terrain.RIVER)
    edge = ashore.copy()
    edge[1:-1, 1:-1] = False
    continent = region(ashore | capital, palace)
    walked = region(dry | ~bare, palace)
    joined = bool(walked.flat[keep])
    stop = None if joined else min(_tiles(walked), key=lambda tile: _steps(tile, keep))
    mountains, woods = (where(map_.terrain, terrain) & bare for terrain in (Terrain.MOUNTAIN, Terrain.WOOD))
    fisheries = where(map_.terrain, Terrain.GRASS, Terrain.WOOD) & shore(map_.terrain) & bare
    islands = sum(bool((part & dry).any()) for part in _regions(ashore & ~continent))
    cities = city_sites(where(map_.terrain, *BUILDING_LAND) & continent & bare, [palace, keep])
    on_edge = [board.xy(tile) for tile in _tiles(edge)]
    return [
        Condition("Land on the edge", len(on_edge), 0, "The edge must be all sea.", on_edge[0] if on_edge else None),
        Condition(
            "Way to the castle",
            int(joined),
            1,
            "It stops here: lay land across.",
            None if stop is None else board.xy(stop),
        ),
        Condition("Islands", islands, MIN_ISLANDS, "Paint land in the sea."),
        Condition("Mountains", int(mountains.sum()), MIN_MOUNTAINS, "Paint more."),
        Condition("Fishery sites", int(fisheries.sum()), MIN_FISHERY_SITES, "Put grass or wood by water."),
        Condition("Woods", int(woods.sum()), MIN_WOODS, "Paint more."),
        Condition("Room for cities", len(cities), MIN_CITIES, "Clear more land."),
    ]


def faults(map_: Map) -> list[Condition]:
    """Return the checks that a map fails."""
    return [condition for condition in check_map(map_) if not condition.met]


def city_sites(level: Mask, taken: list[int]) -> list[int]:
    """Return sites for main buildings that could all stand at once, taken in reading order.

    A cleverer packing may hold a few more.
    """
    free = (count_in_rings(level) == (2 * CITY_RADIUS + 1) ** 2) & ~near(taken, CITY_SPACING - 1)
    sites: list[int] = []
    while free.any():
        sites.append(int(free.argmax()))
        free &= ~near(sites[-1:], CITY_SPACING - 1)
    return sites


def region(within: Mask, start: int) -> Mask:
    """Return the mask of the tiles that can be reached from `start` without leaving `within`."""
    return flood(within, *board.xy(start))


def _regions(mask: Mask) -> Iterator[Mask]:
    while mask.any():
        part = region(mask, int(mask.argmax()))
        yield part
        mask = mask & ~part


def _tiles(mask: Mask) -> list[int]:
    return [int(tile) for tile in np.flatnonzero(mask)]


def _steps(one: int, other: int) -> int:
    return sum(abs(a - b) for a, b in zip(board.xy(one), board.xy(other), strict=True))
