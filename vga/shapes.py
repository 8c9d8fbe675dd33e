"""Works out which pixels a shape covers, in whole numbers and on whole arrays."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from vga.font import Mask
from vga.rect import Rect

Numbers = NDArray[np.int64]
Point = tuple[int, int]


def line(start: Point, end: Point, area: Rect) -> tuple[Numbers, Numbers, Numbers]:
    """Return the x, y and distance from `start` of a line's pixels, which are the same whichever end comes first.

    Only the stretch that is level with `area` is worked out, so a line may be of any length.
    """
    (x1, y1), (x2, y2) = sorted((start, end))
    length = max(x2 - x1, abs(y2 - y1))
    if length == x2 - x1:
        first, last = area.left - x1, area.right - x1
    else:
        first, last = (area.top - y1, area.bottom - y1) if y1 < y2 else (y1 - area.bottom, y1 - area.top)
    first = min(max(first, 0), length)
    steps = np.arange(max(0, min(last, length) - first + 1), dtype=np.int64)

    def along(a: int, b: int) -> Numbers:
        whole, part = divmod(2 * (b - a) * first + length, 2 * length or 1)
        return a + whole + (part + 2 * (b - a) * steps) // (2 * length or 1)

    return along(x1, x2), along(y1, y2), first + steps if start <= end else length - first - steps


@lru_cache(maxsize=512)
def stroke(points: tuple[Point, ...], style: int, thick: bool, width: int, height: int) -> tuple[Numbers, Numbers]:
    """Return the y and x of the pixels that lines from point to point cover in an area of that size.

    The arrays are cached, and must not be changed.
    """
    area, parts = Rect.sized(0, 0, width, height), []
    for start, end in pairwise(points):
        xs, ys, steps = line(start, end, area)
        drawn = (style >> 15 - steps % 16 & 1).astype(bool)
        xs, ys = xs[drawn], ys[drawn]
        if thick:
            steep = abs(end[1] - start[1]) > abs(end[0] - start[0])
            beside = np.array([[-1], [0], [1]])
            if steep:
                xs, ys = (xs + beside).ravel(), np.tile(ys, 3)
            else:
                xs, ys = np.tile(xs, 3), (ys + beside).ravel()
        parts.append((xs, ys))
    xs, ys = map(np.concatenate, zip(*parts, strict=True))
    inside = (xs >= area.left) & (xs <= area.right) & (ys >= area.top) & (ys <= area.bottom)
    return ys[inside], xs[inside]


def ellipse(x: int, y: int, across: int, down: int, area: Rect) -> Mask:
    """Return the pixels of `area` whose centres lie in an ellipse that reaches half a pixel past its radii."""
    wide, high = 2 * across + 1, 2 * down + 1
    # Python's own integers, a row at a time, since the squares of large radii overflow an array's.
    room = (high * high - 4 * (row - y) ** 2 for row in range(area.top, area.bottom + 1))
    halves = np.array([isqrt(wide * wide * left) // (2 * high) if left > 0 else -1 for left in room], np.int64)
    inside: Mask = np.abs(np.arange(area.left - x, area.right + 1 - x)) <= halves[:, None]
    return inside


def rim(solid: Mask) -> Mask:
    """Return the outermost pixels of a shape that was worked out with a margin of one pixel, less that margin."""
    inner = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    return solid[1:-1, 1:-1] & ~inner


def polygon(corners: Sequence[Point], area: Rect) -> Mask:
    """Return the pixels of `area` inside a polygon, by the even-odd rule. Its outline is drawn apart."""
    crossings = np.zeros((area.height, area.width + 1), np.uint8)
    for one, other in zip(corners, [*corners[1:], corners[0]], strict=True):
        (x1, y1), (x2, y2) = (one, other) if one[1] < other[1] else (other, one)
        rows = np.arange(max(y1, area.top), min(y2, area.bottom + 1), dtype=np.int64)
        if rows.size:
            columns = x1 - (x1 - x2) * (rows - y1) // (y2 - y1)
            crossings[rows - area.top, (columns - area.left).clip(0, area.width)] ^= 1
    return np.bitwise_xor.accumulate(crossings, axis=1)[:, :-1].astype(bool)


def flood(open_: Mask, x: int, y: int, needed: Mask | None = None) -> Mask:
    """Return the open pixels that are joined to (x, y) through sides. It walks from run to run, never by pixels.

    With `needed`, it enters only the runs that hold one of those pixels, and the one that it starts in.
    """
    height, width = open_.shape
    step = width + 1
    flat = np.zeros((height, step), np.int8)
    flat[:, :width] = open_
    edges = np.diff(flat.ravel(), prepend=np.int8(0))
    starts, ends = np.flatnonzero(edges == 1), np.flatnonzero(edges == -1)
    if needed is not None and starts.size:
        flat[:, :width] &= needed
        flat[y, x] = open_[y, x]
        entered = np.maximum.reduceat(flat.ravel(), starts).astype(bool)
        starts, ends = starts[entered], ends[entered]
    neighbours = [
        (ends.searchsorted(starts + shift, "right").tolist(), starts.searchsorted(ends + shift).tolist())
        for shift in (-step, step)
    ]
    waiting = [int(starts.searchsorted(y * step + x, "right")) - 1] if open_[y, x] else []
    reached = set(waiting)
    while waiting:
        run = waiting.pop()
        for first, past in neighbours:
            new = [other for other in range(first[run], past[run]) if other not in reached]
            reached.update(new)
            waiting += new
    boundaries = np.zeros(flat.size, bool)
    boundaries[starts[sorted(reached)]] = boundaries[ends[sorted(reached)]] = True
    return np.logical_xor.accumulate(boundaries).reshape(height, step)[:, :width]
