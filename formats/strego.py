"""Our map for Strego, .SGM, as an AMSDOS file. What the original's feld.bin holds is not known (SG-122)."""

from enum import IntEnum
from typing import NamedTuple

from construct import Byte, Bytes, Const, Struct

from formats import amsdos
from formats.binary import bad, read

VERSION = 1
MAGIC = b"STREGO\x1a"
WIDTH, HEIGHT = 120, 80
CAPITAL_RADIUS, CASTLE_RADIUS = 2, 1
_LOAD_ADDRESS = 0x4000

_Layout = Struct(
    Const(MAGIC), "version" / Byte, "palace" / Byte[2], "castle" / Byte[2], "terrain" / Bytes(WIDTH * HEIGHT)
)
_PALACE_AT = amsdos.HEADER_BYTES + len(MAGIC) + 1


class Terrain(IntEnum):
    """The kinds of tile, by their numbers in the file."""

    SEA = 0
    RIVER = 1
    GRASS = 2
    WOOD = 3
    MOUNTAIN = 4
    DESERT = 5


class Map(NamedTuple):
    """A map's terrain, with the x and y of the palace and of the castle's keep."""

    terrain: bytes
    """Row by row from the north-west."""
    palace: tuple[int, int]
    castle: tuple[int, int]


def recognise(data: bytes) -> bool:
    """Tell whether our signature follows the AMSDOS header."""
    return data.startswith(MAGIC, amsdos.HEADER_BYTES)


def build(map_: Map) -> bytes:
    """Return a map's file, with its AMSDOS header."""
    body = _Layout.build({"version": VERSION, **map_._asdict()})
    return amsdos.build(amsdos.File(0, "MAP.SGM", amsdos.BINARY, _LOAD_ADDRESS, 0, body))


def parse(data: bytes, name: str) -> Map:
    """Read a map, and check that the capital and the castle fit on it."""
    if not recognise(data):
        cause = "this is not one of our Strego maps"
        if name.lower().endswith("feld.bin"):
            cause += "; the layout of the original's feld.bin is not known"
        raise bad(name, 0, cause)
    amsdos.parse(data, name)
    if (version := data[_PALACE_AT - 1 : _PALACE_AT]) and version[0] != VERSION:
        raise bad(name, _PALACE_AT - 1, f"its format is version {version[0]}, and this release reads {VERSION}")
    fields = read(_Layout, data, name, "the map", amsdos.HEADER_BYTES)
    map_ = Map(fields.terrain, (fields.palace[0], fields.palace[1]), (fields.castle[0], fields.castle[1]))
    if (worst := max(map_.terrain)) > Terrain.DESERT:
        raise bad(name, _PALACE_AT + 4 + map_.terrain.index(worst), f"there is no terrain {worst}")
    for what, (x, y), radius in (("capital", map_.palace, CAPITAL_RADIUS), ("castle", map_.castle, CASTLE_RADIUS)):
        if not (radius <= x < WIDTH - radius and radius <= y < HEIGHT - radius):
            raise bad(name, _PALACE_AT, f"the {what} at {x},{y} does not fit on the map")
    if max(abs(a - b) for a, b in zip(map_.palace, map_.castle, strict=True)) <= CAPITAL_RADIUS + CASTLE_RADIUS:
        raise bad(name, _PALACE_AT, "the capital and the castle overlap")
    return map_
