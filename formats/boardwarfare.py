"""Our map for Board Warfare, .bwm (BW-10, BW-11). The layout of the original's files of that name is not known."""

import zlib
from enum import IntEnum
from typing import NamedTuple

from construct import (
    Byte,
    Bytes,
    ConstructError,
    Int16ul,
    PascalString,
    PrefixedArray,
    Struct,
)

from formats.binary import MAP_HEADER_BYTES, bad, map_body, with_map_header

VERSION = 1
MAGIC = b"BWMAP\x1a"
COLUMNS, ROWS = 60, 40
HEXES = COLUMNS * ROWS
MAX_LABELS, LABEL_LENGTH = 30, 39
SLOTS = 8

ROAD = 0x40
"""In `Map.roads`, where bits 0 to 5 are sections towards NW, N, NE, SW, S and SE."""
AIRFIELD, FORT, RUBBLE, FLAG, MONUMENT = (1 << bit for bit in range(5))
BLUE_START, RED_START, BLUE_ENTRY, RED_ENTRY, MINES = (1 << bit for bit in range(5))

_LAYERS = {"terrain": 12, "roads": 0x7F, "works": 0x1F, "marks": 0x1F}
_Body = Struct(
    *(layer / Bytes(HEXES) for layer in _LAYERS),
    "title" / PascalString(Byte, "utf8"),
    "labels" / PrefixedArray(Byte, Struct("hex" / Int16ul, "text" / PascalString(Byte, "utf8"))),
)
_TEXTS = MAP_HEADER_BYTES + len(_LAYERS) * HEXES
_SIGNATURE = MAGIC + VERSION.to_bytes(2, "little")
_SECTOR = 512


class Terrain(IntEnum):
    """The kinds of terrain. ROAD is no hex's terrain; it stands for a road's stats."""

    CLEAR = 0
    DESERT = 1
    SWAMP = 2
    WATER = 3
    LIGHT_WOODS = 4
    WOODS = 5
    JUNGLE = 6
    HILLS = 7
    MOUNTAIN = 8
    ROCK = 9
    SNOW = 10
    BEACH = 11
    CITY = 12
    ROAD = 13


class Map(NamedTuple):
    """A map's layers, title and labels. Each layer has a byte a hex, row by row."""

    terrain: bytes
    roads: bytes = bytes(HEXES)
    works: bytes = bytes(HEXES)
    """AIRFIELD to MONUMENT."""
    marks: bytes = bytes(HEXES)
    """BLUE_START to MINES. An entry is a reinforcement hex."""
    title: str = ""
    labels: tuple[tuple[int, str], ...] = ()


def slot_file(slot: int) -> str:
    """Return the name of a save slot's file. Slots count from 1 (BW-160)."""
    if not 1 <= slot <= SLOTS:
        raise ValueError(f"the slots are 1 to {SLOTS}, not {slot}")
    return f"savegame.{slot:02}"


def recognise(data: bytes) -> bool:
    """Tell whether it is one of our maps, whole or damaged."""
    if data.startswith(MAGIC) or (data and MAGIC.startswith(data)):
        return True
    alike = sum(byte == wanted for byte, wanted in zip(data, _SIGNATURE, strict=False))
    return alike >= len(_SIGNATURE) - 2 or _has_our_shape(data)


def _has_our_shape(data: bytes) -> bool:
    """Tell whether a file is one of our maps with its first sector ruined.

    The layers after that sector must be in range, and the last label must end the file.
    """
    if len(data) < _TEXTS or not any(data[_SECTOR:]):
        checksum = zlib.crc32(data[MAP_HEADER_BYTES:]).to_bytes(4, "little")
        return len(data) > _TEXTS and data[:MAP_HEADER_BYTES].endswith(checksum)
    try:
        body = _Body.parse(bytes(_SECTOR - MAP_HEADER_BYTES) + data[_SECTOR:])
    except (ConstructError, UnicodeDecodeError):
        return False
    return MAP_HEADER_BYTES + len(_Body.build(body)) == len(data) and all(
        max(body[n]) <= most for n, most in _LAYERS.items()
    )


def build(map_: Map) -> bytes:
    """Return a map's file."""
    body = _Body.build(map_._asdict() | {"labels": [{"hex": hex_, "text": text} for hex_, text in map_.labels]})
    return with_map_header(MAGIC, VERSION, body)


def parse(data: bytes, name: str) -> Map:
    """Read a map, and check that every hex and label is possible."""
    if data and not recognise(data):
        raise bad(name, 0, "this is not one of our maps; if it is the original game's, its layout is not known")
    for at, (byte, wanted) in enumerate(zip(data, MAGIC, strict=False)):
        if byte != wanted:
            raise bad(name, at, "this map is damaged: it is one of ours, but its signature is wrong")
    try:
        body = _Body.parse(map_body(data, name, VERSION, _TEXTS, f"the map's {COLUMNS} x {ROWS} hexes"))
    except (ConstructError, UnicodeDecodeError):
        raise bad(name, _TEXTS, "this map is damaged: its title or a label ends too soon, or is no text") from None
    for n, (layer, highest) in enumerate(_LAYERS.items()):
        if (worst := max(body[layer])) > highest:
            at = body[layer].index(worst)
            raise bad(name, MAP_HEADER_BYTES + n * HEXES + at, f"hex {_coordinates(at)} cannot have {layer} {worst}")
    roads = bytes(sections | ROAD if sections else 0 for sections in body.roads)
    labels = tuple((label.hex, label.text) for label in body.labels)
    map_ = Map(body.terrain, roads, body.works, body.marks, body.title, labels)
    _check_labels(map_, name)
    return map_


def _check_labels(map_: Map, name: str) -> None:
    offset = _TEXTS + len(map_.title.encode()) + 2
    for n, (hex_, text) in enumerate(map_.labels, 1):
        faults = (
            (hex_ >= HEXES, f"is off the map, whose last hex is {_coordinates(HEXES - 1)}"),
            (len(text) > LABEL_LENGTH, f"has {len(text)} characters, and may have {LABEL_LENGTH}"),
            (n > MAX_LABELS, f"is one too many: a map may have {MAX_LABELS}"),
        )
        if fault := next((words for holds, words in faults if holds), ""):
            raise bad(name, offset, f"label {n}, {text[:LABEL_LENGTH]!r} at hex {_coordinates(hex_)}, {fault}")
        offset += 3 + len(text.encode())


def _coordinates(hex_: int) -> str:
    return f"{hex_ % COLUMNS},{hex_ // COLUMNS}"
