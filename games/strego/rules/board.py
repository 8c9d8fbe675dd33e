"""Tiles, and what is built on them (SG-16). A tile is an index into a flat array: y x WIDTH + x."""

from enum import IntEnum
from functools import cache

from formats.strego import HEIGHT, WIDTH

TILES = WIDTH * HEIGHT
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
NOBODY = 0
_OWNERS = 5

CITY_RADIUS = 2
"""A city is its main building and two rings of tiles around it."""
CITY_GROUNDS = 3
"""Others build nothing so near a main building, and what is so near it changes hands with it."""
MUSTER_RADIUS = 4
"""Troops are placed within this distance of one of their owner's main buildings."""
CITY_SPACING = 7
"""The least distance between two main buildings."""


class Thing(IntEnum):
    """What can be built on a tile. From MILL to ROAD, the value is the good's number plus one."""

    NOTHING = 0
    MILL = 1
    FISHERY = 2
    SAWMILL = 3
    PLANTATION = 4
    MINE = 5
    CROP = 6
    FIELD = 7
    DISTRICT = 8
    CHURCH = 9
    MAIN = 10
    WALL = 11
    ROAD = 12
    LEVELLED = 13
    RUIN = 14
    PALACE = 15
    CAPITAL = 16
    KEEP = 17
    CASTLE = 18


FACILITY_THINGS = frozenset(Thing(n) for n in range(Thing.MILL, Thing.DISTRICT))
CITY_PARTS = frozenset((Thing.DISTRICT, Thing.CHURCH, Thing.WALL))
CODES = len(Thing) * _OWNERS
_MEANINGS = [(Thing(code // _OWNERS), code % _OWNERS) for code in range(CODES)]


def code(thing: int, owner: int = NOBODY) -> int:
    """Return a thing and its owner as one byte, so that counting and finding are single calls on the array."""
    return thing * _OWNERS + owner


def decode(code: int) -> tuple[Thing, int]:
    """Return the thing and the owner that a byte made by `code` stands for."""
    return _MEANINGS[code]


def tile_at(x: int, y: int) -> int | None:
    """Return the tile at x,y, or None if that is off the map."""
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


def xy(tile: int) -> tuple[int, int]:
    """Return a tile's column and row."""
    return tile % WIDTH, tile // WIDTH


def distance(one: int, other: int) -> int:
    """Return the larger of the x and y differences between two tiles."""
    return max(abs(one % WIDTH - other % WIDTH), abs(one // WIDTH - other // WIDTH))


@cache
def beside(tile: int) -> tuple[tuple[str, int], ...]:
    """Return (direction, tile) for each tile that shares a side with this one: north, east, south, west."""
    x, y = xy(tile)
    others = ((direction, tile_at(x + dx, y + dy)) for direction, (dx, dy) in DIRECTIONS.items())
    return tuple([(direction, other) for direction, other in others if other is not None])


def around(tile: int, radius: int) -> list[int]:
    """Return the tiles within a distance of this one, itself included, row by row."""
    x, y = xy(tile)
    columns = range(max(0, x - radius), min(WIDTH, x + radius + 1))
    return [
        row * WIDTH + column for row in range(max(0, y - radius), min(HEIGHT, y + radius + 1)) for column in columns
    ]
