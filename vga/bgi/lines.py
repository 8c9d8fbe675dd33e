"""Which pixels BGI's lines cover, and how it cuts them to a viewport."""

from functools import lru_cache

import numpy as np

from vga.rect import Rect
from vga.shapes import Numbers

Line = tuple[int, int, int, int]
"""The x and y of one end, and those of the other."""

SOLID = 0xFFFF
_MAX_CUTS = 16
"""Since cutting truncates, an end can go to and fro between two edges for ever."""


class Figure:
    """Many short, thin lines that are drawn together: a thick curve, or stroked text. There must be one at least."""

    def __init__(self, lines: Numbers) -> None:
        self.lines = lines
        """A row for each, as in `Line`."""
        xs, ys = lines[:, ::2], lines[:, 1::2]
        self.box = Rect(xs.min(), ys.min(), xs.max(), ys.max())


def _cut(dividend: int, divisor: int) -> int:
    """Divide as the processor did, towards zero."""
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def clipped(x1: int, y1: int, x2: int, y2: int, area: Rect) -> Line | None:
    """Return the line that BGI draws in place of one that leaves an area, or None.

    An end is moved to one edge after another, left and right first, always by the whole line's slope.
    """
    left, top, right, bottom = area
    dx, dy = x2 - x1, y2 - y1
    ends = [(x1, y1), (x2, y2)]
    for _ in range(_MAX_CUTS):
        first, second = ((x < left) | (x > right) << 1 | (y < top) << 2 | (y > bottom) << 3 for x, y in ends)
        if not first | second:
            return (*ends[0], *ends[1])
        if first & second:
            return None
        outside = 0 if first else 1
        x, y = ends[outside]
        if not left <= x <= right:
            edge = left if x < left else right
            ends[outside] = edge, y + _cut((edge - x) * dy, dx)
        else:
            edge = top if y < top else bottom
            ends[outside] = x + _cut((edge - y) * dx, dy), edge
    return None


def thickened(x1: int, y1: int, x2: int, y2: int) -> list[Line]:
    """Return the three lines of a thick one."""
    if abs(x2 - x1) >= abs(y2 - y1):
        return [(x1, y1 + by, x2, y2 + by) for by in (0, -1, 1)]
    return [(x1 + by, y1, x2 + by, y2) for by in (0, -1, 1)]


@lru_cache(maxsize=1024)
def pixels(dx: int, dy: int, pattern: int, highest_bit_first: bool) -> tuple[Numbers, Numbers]:
    """Return the y and x of a line's pixels, from the top left corner of its rectangle. They must not be changed.

    A tie goes away from the start, and the pattern begins there.
    """
    length = max(abs(dx), abs(dy))
    steps = np.arange(length + 1)
    if pattern != SOLID:
        bits = 15 - steps % 16 if highest_bit_first else steps % 16
        steps = np.flatnonzero(pattern >> bits & 1)

    def along(distance: int) -> Numbers:
        gone = steps if abs(distance) == length else (steps * (2 * abs(distance)) + length) // (2 * length)
        return gone if distance >= 0 else -distance - gone

    return along(dy), along(dx)


def pixels_of_many(lines: Numbers, from_left: bool) -> tuple[Numbers, Numbers]:
    """Return the y and x of the pixels of solid lines, each drawn from its left end or else from its upper one."""
    x1, y1, x2, y2 = lines.T
    backwards = x2 < x1 if from_left else y2 < y1
    x1, y1, x2, y2 = np.where(backwards, (x2, y2, x1, y1), lines.T)
    lengths = np.maximum(np.abs(x2 - x1), np.abs(y2 - y1))
    line = np.arange(lengths.size).repeat(lengths + 1)
    steps = np.arange(line.size) - ((lengths + 1).cumsum() - lengths - 1)[line]
    length = np.maximum(lengths, 1)[line]

    def along(start: Numbers, end: Numbers) -> Numbers:
        distance = (end - start)[line]
        places: Numbers = start[line] + np.sign(distance) * ((2 * steps * np.abs(distance) + length) // (2 * length))
        return places

    return along(y1, y2), along(x1, x2)
