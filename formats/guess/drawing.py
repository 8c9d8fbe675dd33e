"""Turns the cells of a guessed layout into pixels to look at."""

import math

import numpy as np

from formats.guess.layout import Cells
from formats.picture import PC_COLOURS, Bytes
from formats.pictures.pixels import units

FIRST_COLOUR = 16
"""The palette begins with the PC's standard colours, for text and frames."""
MAX_COLOURS = 64
"""For grids of few values. One with more is drawn in as many greys."""
_FIRST_GREY = FIRST_COLOUR + MAX_COLOURS
BACKGROUND = 0


def _distinct_colours() -> Bytes:
    """Return the colours of a 4 x 4 x 4 cube, each as far as can be from those before it."""
    cube = 40 + 70 * np.indices((4, 4, 4)).reshape(3, -1).T
    order = [1]
    while len(order) < MAX_COLOURS:
        distances = ((cube[:, None] - cube[order]) ** 2 * (3, 4, 2)).sum(axis=2).min(axis=1)
        order.append(int(distances.argmax()))
    return np.asarray(cube[order], np.uint8)


PALETTE: Bytes = np.concatenate(
    [PC_COLOURS, _distinct_colours(), (np.arange(MAX_COLOURS) * 3 + 50).repeat(3).reshape(-1, 3).astype(np.uint8)]
)


def by_frequency(cells: Cells) -> list[int]:
    """Return the values that occur, commonest first."""
    counts = np.bincount(cells.ravel())
    present = np.flatnonzero(counts)
    return [int(value) for value in present[np.argsort(-counts[present], kind="stable")]]


def colour_table(cells: Cells) -> Bytes:
    """Return a colour of `PALETTE` for every possible value. The file's own palette, if it has one, is not known."""
    values, table = by_frequency(cells), np.zeros(2**16, np.uint8)
    if len(values) <= MAX_COLOURS:
        table[values] = FIRST_COLOUR + np.arange(len(values))
    else:
        table[sorted(values)] = _FIRST_GREY + np.arange(len(values)) * MAX_COLOURS // len(values)
    return table


def sheet(parts: Cells, width: int, height: int) -> Bytes:
    """Return a picture of at most that size with the first of the parts, or with a long grid cut into strips."""
    pixels = colour_table(parts)[parts]
    _, rows, columns = pixels.shape
    if len(pixels) == 1 and rows > 4 * columns:
        pixels = _cut(pixels[0], min(height, max(2 * columns, math.isqrt(rows * columns))))
    elif len(pixels) == 1 and columns > 8 * rows:
        pixels = _cut(pixels[0].T, min(width, max(rows, math.isqrt(2 * rows * columns)))).transpose(0, 2, 1)
    if len(pixels) > 1:
        pixels = np.pad(pixels, ((0, 0), (0, 1), (0, 1)), constant_values=BACKGROUND)
    count, rows, columns = pixels.shape
    scale = max(1, min(width // columns, height // rows))
    while scale > 1 and (width // (scale * columns)) * (height // (scale * rows)) < count:
        scale -= 1
    across = max(1, min(count, width // (scale * columns)))
    down = max(1, min(units(count, across), height // (scale * rows)))
    shown = np.full((down * across, rows, columns), BACKGROUND, np.uint8)
    shown[:count] = pixels[: down * across]
    joined = shown.reshape(down, across, rows, columns).transpose(0, 2, 1, 3).reshape(down * rows, across * columns)
    return joined[:height, :width].repeat(scale, 0).repeat(scale, 1)


def _cut(grid: Bytes, rows: int) -> Bytes:
    filled = np.pad(grid, ((0, -len(grid) % rows), (0, 0)), constant_values=BACKGROUND)
    return filled.reshape(-1, rows, grid.shape[1])
