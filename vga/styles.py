"""BGI's line styles, fill patterns and ways to put an image, under its numbers (HW-11, HW-19)."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from vga.font import Mask


class Put(IntEnum):
    """The ways in which `put_image` combines an image with the screen."""

    COPY = 0
    XOR = 1
    OR = 2
    AND = 3
    NOT = 4


class LineStyle(IntEnum):
    """A line's pattern: sixteen bits that repeat along it, the highest first. Any other 16-bit number will do too."""

    SOLID = 0xFFFF
    DOTTED = 0xCCCC
    CENTRE = 0xFC78
    DASHED = 0xF8F8


class Fill(IntEnum):
    """BGI's twelve fill patterns."""

    EMPTY = 0
    SOLID = 1
    LINE = 2
    LIGHT_SLASH = 3
    SLASH = 4
    BACKSLASH = 5
    LIGHT_BACKSLASH = 6
    HATCH = 7
    CROSS_HATCH = 8
    INTERLEAVE = 9
    WIDE_DOT = 10
    CLOSE_DOT = 11


Pattern = Fill | bytes
"""One of the twelve, or eight bytes of one's own."""

_BITS = {
    Fill.EMPTY: "00 00 00 00 00 00 00 00",
    Fill.SOLID: "FF FF FF FF FF FF FF FF",
    Fill.LINE: "FF FF 00 00 FF FF 00 00",
    Fill.LIGHT_SLASH: "01 02 04 08 10 20 40 80",
    Fill.SLASH: "83 07 0E 1C 38 70 E0 C1",
    Fill.BACKSLASH: "C1 E0 70 38 1C 0E 07 83",
    Fill.LIGHT_BACKSLASH: "80 40 20 10 08 04 02 01",
    Fill.HATCH: "FF 88 88 88 FF 88 88 88",
    Fill.CROSS_HATCH: "81 42 24 18 18 24 42 81",
    Fill.INTERLEAVE: "AA 55 AA 55 AA 55 AA 55",
    Fill.WIDE_DOT: "80 00 00 00 08 00 00 00",
    Fill.CLOSE_DOT: "88 00 22 00 88 00 22 00",
}


@lru_cache(maxsize=32)
def tiled(pattern: Pattern, height: int, width: int) -> Mask:
    """Return a pattern repeated over a whole screen, so that any part of it is aligned to the screen."""
    rows = pattern if isinstance(pattern, bytes) else bytes.fromhex(_BITS[pattern])
    tile = np.unpackbits(np.frombuffer(rows, np.uint8)).reshape(8, 8).astype(bool)
    return np.tile(tile, (height // 8 + 1, width // 8 + 1))[:height, :width]
