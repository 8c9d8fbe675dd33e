"""Arrays of whole numbers to shape pictures with: noise, blur and distances."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.int32]
Point = tuple[int, int]
_SQUARES = np.arange(isqrt(2**31), dtype=np.int32) ** 2


def grid(height: int, width: int) -> tuple[Field, Field]:
    """Return the rows as a column and the columns as a row, which broadcast to a picture."""
    return np.arange(height, dtype=np.int32)[:, None], np.arange(width, dtype=np.int32)[None]


def scatter(seed: int, y: Field, x: Field) -> Field:
    """Return a number from -128 to 127 for each place, unrelated to its neighbours'."""
    mixed = (y * 7919 + x + seed * 104729).astype(np.uint32)
    for factor in (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35):
        mixed = (mixed ^ mixed >> np.uint32(15)) * np.uint32(factor)
    return (mixed >> np.uint32(24)).astype(np.int32) - 128


def rolls(seed: int, count: int, each: int) -> list[list[int]]:
    """Return `count` lists of `each` numbers from 0 to 255."""
    return [list(row) for row in (scatter(seed, *grid(count, each)) + 128).tolist()]


def noise(seed: int, y: Field, x: Field, size: int, period: Point = (1024, 1024)) -> Field:
    """Return smooth noise within 2048 of zero, for a `grid`. It repeats after `period`, if `size` divides that."""

    def cells(at: Field, length: int) -> tuple[Field, Field, Field]:
        cell, part = np.divmod(at.ravel(), size)
        return cell % length, (cell + 1) % length, 256 * part * part * (3 * size - 2 * part) // size**3

    rows, columns = period[0] // size, period[1] // size
    knots = scatter(seed, *grid(rows, columns))
    (upper, lower, down), (left, right, across) = cells(y, rows), cells(x, columns)
    lines = knots[:, left] * (256 - across) + knots[:, right] * across
    return np.asarray(lines[upper] * (256 - down[:, None]) + lines[lower] * down[:, None], np.int32) >> 12


def blurred(field: Field) -> Field:
    """Return the mean of each 8 x 8 pixels, which is 7 smaller each way."""
    for by in (1, 2, 4):
        field = field[by:] + field[:-by]
        field = field[:, by:] + field[:, :-by]
    return field >> 6


def root(squares: Field) -> Field:
    """Return square roots, rounded down."""
    return _SQUARES.searchsorted(squares, "right").astype(np.int32) - 1


def to_path(y: Field, x: Field, points: Sequence[Point]) -> Field:
    """Return each place's squared distance from the lines through some points, which are x and y."""
    squares = []
    for (x1, y1), (x2, y2) in pairwise(points):
        dx, dy = x2 - x1, y2 - y1
        length = max(dx * dx + dy * dy, 1)
        along = np.clip((x - x1) * dx + (y - y1) * dy, 0, length)
        squares.append((x - x1 - along * dx // length) ** 2 + (y - y1 - along * dy // length) ** 2)
    return np.asarray(np.minimum.reduce(squares))
