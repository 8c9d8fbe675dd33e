"""The geometry of the map (BW-10): flat-topped hexes, odd columns half a hex lower. A hex is y x COLUMNS + x."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, HEXES, ROWS

Axial = tuple[int, int]
SIDES: tuple[Axial, ...] = ((-1, 0), (0, -1), (1, -1), (-1, 1), (0, 1), (1, 0))
"""The step across each side: NW, N, NE, SW, S, SE. Side n faces side 5 - n."""

_Q = np.arange(HEXES) % COLUMNS
_R = np.arange(HEXES) // COLUMNS - _Q // 2
AXIAL: list[Axial] = list(zip(_Q.tolist(), _R.tolist(), strict=True))


def hex_at(x: int, y: int) -> int | None:
    """Return the hex in a column and row, or None if that is off the map."""
    return y * COLUMNS + x if 0 <= x < COLUMNS and 0 <= y < ROWS else None


def xy(hex_: int) -> tuple[int, int]:
    """Return a hex's column and row."""
    return hex_ % COLUMNS, hex_ // COLUMNS


def shifted(hex_: int, by: Axial) -> int | None:
    """Return the hex at an axial offset from another, or None if that is off the map."""
    q, r = AXIAL[hex_][0] + by[0], AXIAL[hex_][1] + by[1]
    return hex_at(q, r + q // 2)


def _all_shifted(by: Axial) -> list[int | None]:
    """Return `shifted` for every hex. It uses arrays, since each start of `retro` waits for it."""
    x = _Q + by[0]
    y = _R + by[1] + x // 2
    inside = (x >= 0) & (x < COLUMNS) & (y >= 0) & (y < ROWS)
    return [None if hex_ < 0 else hex_ for hex_ in np.where(inside, y * COLUMNS + x, -1).tolist()]


BY_SIDE: list[tuple[int | None, ...]] = list(zip(*map(_all_shifted, SIDES), strict=True))
NEIGHBOURS = [tuple([other for other in sides if other is not None]) for sides in BY_SIDE]


def length(q: int, r: int) -> int:
    """Return the length of an axial offset, in steps."""
    return (abs(q) + abs(r) + abs(q + r)) // 2


def distance(one: int, other: int) -> int:
    """Return the number of steps between two hexes."""
    (q1, r1), (q2, r2) = AXIAL[one], AXIAL[other]
    return length(q2 - q1, r2 - r1)


@lru_cache(maxsize=256)
def distances(hex_: int) -> NDArray[np.int64]:
    """Return the number of steps from a hex to every hex. The array is read-only."""
    q, r = _Q - AXIAL[hex_][0], _R - AXIAL[hex_][1]
    apart = np.asarray((np.abs(q) + np.abs(r) + np.abs(q + r)) // 2, np.int64)
    apart.flags.writeable = False
    return apart


def rays(ends: Sequence[Axial], lean: int) -> NDArray[np.int32]:
    """Return the steps from the origin to each end, as [q or r, step, end], padded with the origin.

    A line along an edge takes one side or the other as `lean` is 1 or -1.
    """
    q, r = np.array(ends, np.int32).T
    cube = np.array([q, r, -q - r])[:, None]
    steps = np.abs(cube).max(axis=0)
    scale = 16 * np.maximum(steps, 1)
    n = np.arange(1, steps.max() + 1, dtype=np.int32)[:, None]
    exact = 16 * cube * n + lean * np.array([1, 2, -3], np.int32)[:, None, None]
    near = (2 * exact + scale) // (2 * scale)
    # The three must add up to 0, so the one that was rounded farthest gives way.
    q, r, s = near
    q_error, r_error, s_error = np.abs(near * scale - exact)
    by_q = (q_error >= r_error) & (q_error >= s_error)
    by_r = ~by_q & (r_error >= s_error)
    return np.asarray((near[:2] - np.array([by_q, by_r]) * (q + r + s)) * (n <= steps))


@cache
def ray(q: int, r: int, lean: int) -> tuple[Axial, ...]:
    """Return the steps from the origin to one end, as in `rays`."""
    return tuple(zip(*rays([(q, r)], lean)[..., 0].tolist(), strict=True))


def line(start: int, end: int) -> list[int]:
    """Return the hexes on a straight line, without `start`. At the map's edge it takes the side that is on the map."""
    q, r = AXIAL[end][0] - AXIAL[start][0], AXIAL[end][1] - AXIAL[start][1]
    steps = []
    for one_side, other_side in zip(ray(q, r, 1), ray(q, r, -1), strict=True):
        hex_ = shifted(start, one_side)
        if hex_ is None:
            hex_ = shifted(start, other_side)
        if hex_ is not None:
            steps.append(hex_)
    return steps
