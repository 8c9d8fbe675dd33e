"""Arrays with a whole number for every hex: noise, distances and the costs of paths."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, HEXES, ROWS
from games.boardwarfare.rules import hexes
from retro.rules.dice import Dice

Grid = NDArray[np.int64]
FAR = 10**12
COLUMN, ROW = np.arange(HEXES) % COLUMNS, np.arange(HEXES) // COLUMNS
FROM_EDGES = (COLUMN, ROW, COLUMNS - 1 - COLUMN, ROWS - 1 - ROW)
"""Each hex's distance from the west, north, east and south edge."""
INLAND = np.minimum.reduce(FROM_EDGES)
"""Each hex's distance from the nearest edge."""
_AXES = np.array(hexes.AXIAL, np.int8).T.copy()
STEP = 16
X, Y = 14 * COLUMN, STEP * ROW + STEP // 2 * (COLUMN % 2)
"""Hexes' centres, a STEP apart."""


def noise(dice: Dice, *spans: int) -> Grid:
    """Return value noise from 0 to 255, with a layer for each span in hexes. Wider layers count for more."""
    total = np.zeros(HEXES, np.int64)
    for span in spans:
        size = span * STEP
        x, right = np.divmod(X + dice.below(size), size)
        y, down = np.divmod(Y + dice.below(size), size)
        shape = int(y.max()) + 2, int(x.max()) + 2
        knots = np.array([dice.below(256) for _ in range(shape[0] * shape[1])]).reshape(shape)
        upper, lower = (knots[row, x] * (size - right) + knots[row, x + 1] * right for row in (y, y + 1))
        total += span * (upper * (size - down) + lower * down) // size**2
    return total // sum(spans)


def distance_to(sites: Iterable[int]) -> Grid:
    """Return for every hex the number of steps to the nearest of some hexes."""
    listed = list(sites)
    q, r = (axis - axis[listed, None] for axis in _AXES)
    return np.asarray(np.maximum(np.maximum(abs(q), abs(r)), abs(q + r)).min(axis=0, initial=COLUMNS + ROWS), np.int64)


def ranked(values: Grid, among: Iterable[int]) -> list[int]:
    """Return some hexes sorted by their values, the highest first."""
    return sorted(among, key=(-values).tolist().__getitem__)


def hexes_of(terrain: bytes | bytearray, *kinds: int) -> list[int]:
    """Return the hexes that have one of some terrains."""
    return [hex_ for hex_, kind in enumerate(terrain) if kind in kinds]


def path_costs(costs: Sequence[int], starts: Iterable[int], goal: int | None = None) -> tuple[list[int], list[int]]:
    """Return for every hex the cost from the nearest start (or FAR), and the hex before it.

    A cost of 0 bars a hex. The search ends early at `goal`.
    """
    spent = [FAR] * HEXES
    before = list(range(HEXES))
    waiting = sorted(starts)  # A heap of cost x HEXES + hex.
    for start in waiting:
        spent[start] = 0
    while waiting:
        so_far, here = divmod(heappop(waiting), HEXES)
        if here == goal:
            break
        for there in hexes.NEIGHBOURS[here]:
            # A hex costs the same from every side, so the first way to it is the cheapest.
            if spent[there] == FAR and costs[there]:
                spent[there], before[there] = so_far + costs[there], here
                heappush(waiting, spent[there] * HEXES + there)
    return spent, before


def path_back(before: list[int], hex_: int) -> list[int]:
    """Return the path from a hex back to its start, with both ends."""
    way = [hex_]
    while before[way[-1]] != way[-1]:
        way.append(before[way[-1]])
    return way
