"""Our map for Board Warfare, .bwm (BW-10, BW-11). The layout of the original's files of that name is not known."""

import zlib
from enum import IntEnum
from typing import NamedTuple

from construct import (
    Byte,
    Bytes,
    Const,
    ConstructError,
    GreedyBytes,
    Int16ul,
    Int32ul,
    PascalString,
    PrefixedArray,
    Struct,
)

from formats.binary import bad

VERSION = 1
MAGIC = b"BWMAP\x1a"
COLUMNS, ROWS = 60, 40
HEXES = COLUMNS * ROWS
MOST_LABELS, LABEL_LENGTH = 30, 39
SLOTS = 8

ROAD = 0x40
"""In `Map.roads`, where bits 0 to 5 are sections towards NW, N, NE, SW, S and SE."""
AIRFIELD, FORT, RUBBLE, FLAG, MONUMENT = (1 << bit for bit in range(5))
BLUE_START, RED_START, BLUE_ENTRY, RED_ENTRY, MINES = (1 << bit for bit in range(5))

_Head = Struct(Const(MAGIC), "version" / Int16ul, "crc" / Int32ul, "body" / GreedyBytes)
_LAYERS = {"terrain": 12, "roads": 0x7F, "works": 0x1F, "marks": 0x1F}
_Body = Struct(
    *(layer / Bytes(HEXES) for layer in _LAYERS),
    "title" / PascalString(Byte, "utf8"),
    "labels" / PrefixedArray(Byte, Struct("hex" / Int16ul, "text" / PascalString(Byte, "utf8"))),
)
_BODY = 12


class Terrain(IntEnum):
    """ROAD is no hex's terrain; it stands for a road's figures."""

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
    """Each layer has a byte a hex, row by row."""

    terrain: bytes
    roads: bytes = bytes(HEXES)
    works: bytes = bytes(HEXES)
    """AIRFIELD to MONUMENT."""
    marks: bytes = bytes(HEXES)
    """BLUE_START to MINES. An entry is a reinforcement hex."""
    title: str = ""
    labels: tuple[tuple[int, str], ...] = ()


def slot_file(slot: int) -> str:
    """The name of a save slot's file; slots count from 1 (BW-160)."""
    if not 1 <= slot <= SLOTS:
        raise ValueError(f"the slots are 1 to {SLOTS}, not {slot}")
    return f"savegame.{slot:02}"


def recognise(data: bytes) -> bool:
    return data.startswith(MAGIC)


def build(map_: Map) -> bytes:
    body = _Body.build(map_._asdict() | {"labels": [{"hex": hex_, "text": text} for hex_, text in map_.labels]})
    return bytes(_Head.build({"version": VERSION, "crc": zlib.crc32(body), "body": body}))


def parse(data: bytes, name: str) -> Map:
    if not recognise(data):
        raise bad(name, 0, "this is not one of our maps; if it is the original game's, its layout is not known")
    try:
        head = _Head.parse(data)
        if head.version != VERSION:
            raise bad(name, len(MAGIC), f"its format is version {head.version}, and this release reads {VERSION}")
        if zlib.crc32(head.body) != head.crc:
            raise bad(name, len(MAGIC) + 2, "this map is damaged: its checksum is wrong")
        body = _Body.parse(head.body)
    except (ConstructError, UnicodeDecodeError):
        raise bad(name, min(_BODY, len(data)), "this map is damaged: it ends too soon, or a label is no text") from None
    for n, (layer, highest) in enumerate(_LAYERS.items()):
        if (worst := max(body[layer])) > highest:
            at = body[layer].index(worst)
            raise bad(name, _BODY + n * HEXES + at, f"hex {at % COLUMNS},{at // COLUMNS} cannot have {layer} {worst}")
    labels = tuple((label.hex, label.text) for label in body.labels)
    if len(labels) > MOST_LABELS or any(hex_ >= HEXES or len(text) > LABEL_LENGTH for hex_, text in labels):
        cause = f"there may be {MOST_LABELS} labels on the map, of up to {LABEL_LENGTH} characters"
        raise bad(name, _BODY + len(_LAYERS) * HEXES, cause)
    roads = bytes(sections and sections | ROAD for sections in body.roads)
    return Map(body.terrain, roads, body.works, body.marks, body.title, labels)
