"""Tiles, and what is built on them (SG-16). A tile is its place in a flat array: y x WIDTH + x."""

from enum import IntEnum
from functools import cache

from formats.strego import HEIGHT, WIDTH

TILES = WIDTH * HEIGHT
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
NOBODY = 0
_OWNERS = 5

CITY_RADIUS = 2
"""The two rings."""
CITY_GROUNDS = 3
"""Others build nothing so near a main building, and what is so near it changes hands with it."""
MUSTER_RADIUS = 4
CITY_SPACING = 7


class Thing(IntEnum):
    """From MILL to ROAD, a good's number plus one."""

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
    """A thing and its owner as one byte, so that counting and finding are single calls on the array."""
    return thing * _OWNERS + owner


def meaning(code: int) -> tuple[Thing, int]:
    return _MEANINGS[code]


def tile_at(x: int, y: int) -> int | None:
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


def xy(tile: int) -> tuple[int, int]:
    return tile % WIDTH, tile // WIDTH


def distance(one: int, other: int) -> int:
    return max(abs(one % WIDTH - other % WIDTH), abs(one // WIDTH - other // WIDTH))


@cache
def beside(tile: int) -> tuple[tuple[str, int], ...]:
    """The tiles that share a side with it: north, east, south, west."""
    x, y = xy(tile)
    others = ((direction, tile_at(x + dx, y + dy)) for direction, (dx, dy) in DIRECTIONS.items())
    return tuple([(direction, other) for direction, other in others if other is not None])


def around(tile: int, radius: int) -> list[int]:
    """All within that distance, itself included, row by row."""
    x, y = xy(tile)
    columns = range(max(0, x - radius), min(WIDTH, x + radius + 1))
    return [
        row * WIDTH + column for row in range(max(0, y - radius), min(HEIGHT, y + radius + 1)) for column in columns
    ]
