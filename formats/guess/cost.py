"""Measures how many bits it takes to write a grid down when each cell is foretold from its neighbours.

A cell repeats one of five neighbours or is new, and which of the neighbours are alike tells much of that. The odds
come from counts over all the other cells. The result is the same on every machine: floats are only added, multiplied
and divided, which IEEE 754 defines exactly, and logarithms are whole numbers from a table.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from formats.guess.layout import Cells

Shares = NDArray[np.float64]

BIT = 1024
"""Costs are whole numbers, of which so many make a bit."""

_STEPS = 2048
_LOGARITHMS = np.array([round(-BIT * math.log2((_STEPS + n + 0.5) / (2 * _STEPS))) for n in range(_STEPS)], np.int64)
_PRIOR_WEIGHT = 6
"""Counts begin as if so many cells had been seen already."""
_SOURCES, _PATTERNS = 6, 32
_NEW = 0


def cost(runs: Sequence[Cells], bits: int, width: int) -> int:
    """Return the cost of runs of cells in rows of `width`. The first two rows of each run are only neighbours."""
    kind = np.uint8 if bits <= 8 else np.uint16
    cell, left, above, above_right, above_left, two_above = (
        np.concatenate([run[2 * width - back : len(run) - back] for run in runs], dtype=kind, casting="unsafe")
        for back in (0, 1, width, width - 1, width + 1, 2 * width)
    )
    source, unmatched = np.zeros(len(cell), np.uint8), np.ones(len(cell), bool)
    for number, neighbour in enumerate((left, above, above_right, above_left, two_above), 1):
        matched = unmatched & (cell == neighbour)
        source += matched * np.uint8(number)
        unmatched &= ~matched
    pattern = np.zeros(len(cell), np.uint8)
    pairs = (left, above), (left, above_left), (above, above_left), (above, above_right), (above, two_above)
    for one, other in pairs:
        pattern += pattern + (one == other)

    counts = np.bincount(pattern * np.uint8(_SOURCES) + source, minlength=_PATTERNS * _SOURCES).reshape(_PATTERNS, -1)
    shares = _share(np.maximum(counts, 1), np.maximum(counts.sum(axis=1, keepdims=True), 1), 1 / _SOURCES)
    repeats = int((counts * _costs(shares))[:, _NEW + 1 :].sum())

    at = np.flatnonzero(unmatched)
    between = (left[at].astype(np.int64) + above[at].astype(np.int64)) // 2
    new = shares[pattern[at], _NEW] * _new_values(cell[at].astype(np.int64), between, bits)
    if bits >= 8:
        # Other data in the file, such as a header, must not decide: it costs little more than its own size.
        new = np.maximum(new, 1 / (4 << bits))
    return repeats + int(_costs(new).sum())


def _new_values(cell: NDArray[np.int64], between: NDArray[np.int64], bits: int) -> Shares:
    """Return how likely the value of each cell is that repeats no neighbour."""
    if bits > 8:
        return _frequency(cell, _frequency(cell & 255, 1 / 256) * _frequency(cell >> 8, 1 / 256))
    by_value = _frequency(cell, 1 / (1 << bits))
    if bits < 8:
        return by_value
    # In a shaded picture a new value lies near the mean of its neighbours.
    return (by_value + _frequency((cell - between) & 255, 1 / 256)) / 2


def _frequency(values: NDArray[np.int64], expected: Shares | float) -> Shares:
    return _share(np.bincount(values)[values], len(values), expected)


def _share(hits: NDArray[np.intp], trials: NDArray[np.intp] | int, expected: Shares | float) -> Shares:
    """Return the odds of an outcome from counts. They leave out the cell itself, which would foretell itself."""
    return (hits - 1.0 + _PRIOR_WEIGHT * expected) / (trials - 1.0 + _PRIOR_WEIGHT)


def _costs(shares: Shares) -> NDArray[np.int64]:
    mantissa, exponent = np.frexp(shares)
    return _LOGARITHMS[(mantissa * (2 * _STEPS)).astype(np.intp) - _STEPS] - BIT * exponent.astype(np.int64)
