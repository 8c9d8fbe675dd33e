"""Our map for WAR GAME, .WGM. The layout of the original's .MAP is not known."""

import zlib
from typing import NamedTuple

from construct import (
    Byte,
    ConstructError,
    GreedyBytes,
    Int16ul,
    Int32ul,
    PascalString,
    Prefixed,
    PrefixedArray,
    Struct,
)

from formats.binary import map_body, with_map_header
from formats.errors import BadFile

VERSION = 1
MAGIC = b"WGMAP\x1a"
WIDTH, HEIGHT = 640, 400
MAX_ZONES = 254
SEA, BORDER = 254, 255
"""In `Map.pixels`, where any other number is a zone's."""

_Zone = Struct(
    "x" / Int16ul, "y" / Int16ul, "neighbours" / PrefixedArray(Byte, Byte), "lanes" / PrefixedArray(Byte, Byte)
)
_Body = Struct(
    "title" / PascalString(Byte, "utf8"),
    "zones" / PrefixedArray(Byte, _Zone),
    "pixels" / Prefixed(Int32ul, GreedyBytes),
)
_BODY = "offset 12"


class Zone(NamedTuple):
    """One territory of a map, with the numbers of its neighbours."""

    x: int
    y: int
    """A pixel well inside it."""
    neighbours: tuple[int, ...]
    lanes: tuple[int, ...] = ()
    """Those of its neighbours that lie across a sea lane."""


class Map(NamedTuple):
    """A map's zones, and its picture with a byte a pixel, row by row."""

    title: str
    zones: tuple[Zone, ...]
    pixels: bytes


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with our signature."""
    return data.startswith(MAGIC)


def build(map_: Map) -> bytes:
    """Return a map's file. The title is cut to 60 characters."""
    zones = [zone._asdict() for zone in map_.zones]
    body = _Body.build({"title": map_.title[:60], "zones": zones, "pixels": zlib.compress(map_.pixels)})
    return with_map_header(MAGIC, VERSION, body)


def parse(data: bytes, name: str) -> Map:
    """Read a map, and check that its zones agree with its picture and with each other."""
    if not recognise(data):
        advice = "retro edit wargame makes one of a picture"
        if name.upper().endswith(".MAP"):
            advice = f"if it is the original game's, its layout is not known; {advice}"
        raise BadFile(name, "offset 0", f"this is not one of our maps: {advice}")
    try:
        body = _Body.parse(map_body(data, name, VERSION))
        pixels = zlib.decompressobj().decompress(body.pixels, WIDTH * HEIGHT + 1)
    except (ConstructError, UnicodeDecodeError, zlib.error):
        raise BadFile(name, f"offset {min(12, len(data))}", "this map is damaged: it cannot be unpacked") from None
    zones = tuple(Zone(zone.x, zone.y, tuple(zone.neighbours), tuple(zone.lanes)) for zone in body.zones)
    if fault := _fault(zones, pixels):
        raise BadFile(name, _BODY, f"this map is damaged: {fault}")
    return Map(body.title, zones, pixels)


def _fault(zones: tuple[Zone, ...], pixels: bytes) -> str:
    if len(pixels) != WIDTH * HEIGHT or pixels.translate(None, bytes([*range(len(zones)), SEA, BORDER])):
        return f"its picture is not {WIDTH} x {HEIGHT} pixels of its {len(zones)} zones"
    for number, (x, y, neighbours, lanes) in enumerate(zones):
        if number >= MAX_ZONES or x >= WIDTH or y >= HEIGHT or pixels[y * WIDTH + x] != number:
            return f"{x},{y} is not in zone {number}"
        mutual = {other for other in neighbours if other < len(zones) and number in zones[other].neighbours}
        if len(mutual - {number}) != len(neighbours) or not mutual.issuperset(lanes):
            return f"zone {number} and its neighbours do not name each other"
    return ""
