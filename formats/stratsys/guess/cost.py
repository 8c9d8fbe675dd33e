"""Scores a layout by how briefly it describes the file, and by how sensible a scenario it gives.

The right layout lets each pixel's neighbours predict it. What holds in any sensible scenario then tells rows from
columns, and which icon a map's number means.

Costs are whole numbers of `1 / BIT` bits, so that every machine ranks the layouts alike.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from formats.stratsys.scenario import Placement

T = TypeVar("T")
Ints = NDArray[np.int64]
Values = NDArray[np.uint8]

BIT = 100
_OUTCOMES = 5
"""A pixel is like one of the four neighbours that come before it, or is of another colour."""
_CONTEXTS = 32
_COLOUR_SPREAD = 3
"""Roughly how many colours one picture is expected to have."""
_START_SPREAD = 3
"""How strongly the ground under the units is expected to follow the map's own mix."""


class Scored(NamedTuple, Generic[T]):
    """A candidate and its cost. The lower the cost, the likelier it is."""

    cost: int
    value: T


def by_cost(scored: Scored[T]) -> int:
    """Return the key that sorts candidates, the likeliest first."""
    return scored.cost


def bits(odds: float) -> int:
    """Return the cost of something that happens once in `odds` times."""
    return round(BIT * math.log2(odds))


def pictures_cost(pictures: Values) -> Ints:
    """Return the cost of each of several candidates. The axes are candidate, picture, y and x.

    Ground fills its square, while a unit stands in a field of colour 0. Whichever is cheaper counts.
    """
    return np.minimum(_pictures_cost(pictures, framed=False), _pictures_cost(pictures, framed=True))


def _pictures_cost(pictures: Values, framed: bool) -> Ints:
    candidates, count, height, width = pictures.shape
    around = np.zeros((candidates, count, height + 1, width + 2), np.uint8)
    around[:, :, 1:, 1:-1] = pictures
    if not framed:
        # At an edge, a neighbour that exists stands in for one that does not. The corner has none.
        around[:, :, 0, 2:-1] = pictures[:, :, 0, :-1]
        around[:, :, 2:, 0] = pictures[:, :, :-1, 0]
        around[:, :, 1:, -1] = pictures[:, :, :, -1]
        around[:, :, 0, :2] = around[:, :, 1, 0] = 255
    left, up, up_left = around[:, :, 1:, :-2], around[:, :, :-1, 1:-1], around[:, :, :-1, :-2]
    # Without it, a layout that shears a slanting coast upright would seem better than the true one.
    up_right = around[:, :, :-1, 2:].copy()
    if not framed:
        up_right[:, :, 0] = up[:, :, 0]
    outcome, is_new = np.zeros(pictures.shape, np.uint8), np.ones(pictures.shape, bool)
    for neighbour in (left, up, up_right, up_left):
        is_new &= pictures != neighbour
        outcome += is_new
    edges = np.zeros((height, width), np.uint8)
    context = (left == up) + np.uint8(2) * (left == up_left) + np.uint8(4) * (up == up_right)
    if framed:
        edges[[0, -1]] = edges[:, [0, -1]] = 8
        context += edges + np.uint8(16) * (left == 0)
    else:
        edges[0] = edges[:, 0] = 8
        edges[0, 0] = 16
        context = np.where(edges, edges, context)
    counts = _histograms(context * np.uint8(_OUTCOMES) + outcome, _CONTEXTS * _OUTCOMES)
    prediction = counts_cost(counts.reshape(candidates, _CONTEXTS, _OUTCOMES), 0.3).sum(1)
    values = int(pictures.max()) + 1
    new_colours = np.where(is_new, pictures, np.uint8(values)).reshape(candidates * count, -1)
    colours = _histograms(new_colours, values + 1)[:, :values].reshape(candidates, count, values)
    # Either each picture has colours of its own, or all share them.
    apart = counts_cost(colours, _COLOUR_SPREAD / max(values, 2)).sum(1)
    total: Ints = prediction + np.minimum(apart, counts_cost(colours.sum(1), 0.5))
    return total


def others_cost(others: Values, period: int) -> Ints:
    """Return the cost of each row of numbers that are no pixels. They may repeat each `period`, as records do."""
    candidates, length = others.shape
    cost = np.full(candidates, bits(16) * length, np.int64)
    for lag in {1, max(period, 1)}:
        if lag < length:
            changes = (others[:, lag:] != others[:, :-lag]).sum(1, dtype=np.int64)
            repeats = counts_cost(np.stack([changes, length - lag - changes], 1), 0.5)
            cost = np.minimum(cost, repeats + bits(16) * (changes + lag))
    return cost


def counts_cost(counts: Ints, weight: float) -> Ints:
    """Return the cost of symbols that occur so often (the last axis), when their odds are learnt along the way.

    Each symbol starts with the same `weight`.
    """
    totals = counts.sum(-1)
    size = 1 << int(totals.max()).bit_length()
    cost: Ints = _rising(weight * counts.shape[-1], size)[totals] - _rising(weight, size)[counts].sum(-1)
    return cost


@lru_cache(maxsize=256)
def _rising(start: float, size: int) -> Ints:
    """Tabulate the logarithm of start x (start + 1) x ..., for 0 to `size` factors."""
    costs = [round(BIT * (math.lgamma(start + n) - math.lgamma(start)) / math.log(2)) for n in range(size + 1)]
    return np.array(costs, np.int64)


def _histograms(rows: Values, bins: int) -> Ints:
    """Count the values in each row."""
    offsets = np.arange(len(rows)).reshape(-1, 1) * bins
    counts = np.bincount((rows.reshape(len(rows), -1) + offsets).ravel(), minlength=len(rows) * bins)
    return counts.reshape(-1, bins).astype(np.int64, copy=False)


def blanks_cost(icons: Values) -> int:
    """Price blank icons that stand before drawn ones, since people fill a set from its start."""
    drawn = icons.max((1, 2)) > 0
    return 8 * BIT * int((drawn[2:] & ~drawn[1:-1]).sum())


def sideways_cost(icons: Values) -> int:
    """Price icons that seem to lie on their sides.

    Upright, a figure's left and right are more alike than its top and bottom, and its strokes tend to be level.
    """
    shapes = icons != icons[:, :1, :1]
    lopsided = int((shapes != shapes[:, :, ::-1]).sum()) - int((shapes != shapes[:, ::-1]).sum())
    upright_strokes = int((icons[:, :, 1:] != icons[:, :, :-1]).sum()) - int((icons[:, 1:] != icons[:, :-1]).sum())
    area = max(1, int(shapes.sum()))
    return sum(max(-4 * BIT, min(4 * BIT, 20 * BIT * sign // area)) for sign in (lopsided, upright_strokes))


def seams_cost(squares: Values, icons: Values) -> int:
    """Price the edges that do not match where two ground icons meet, as they do along a road or a coast."""
    cost = 0
    for grid, pictures in ((squares, icons), (squares.T, icons.transpose(0, 2, 1))):
        count, side = len(pictures), pictures.shape[1]
        pairs = np.bincount((grid[:, :-1].astype(np.int64) * count + grid[:, 1:]).ravel(), minlength=count**2)
        unlike = (pictures[:, None, :, -1] != pictures[None, :, :, 0]).sum(2).ravel()
        # A pair that is common says little more than one that is rare.
        for pair in np.flatnonzero(pairs):
            cost += bits(1 + int(pairs[pair])) * int(unlike[pair]) // side
    return cost // 2


def unused_cost(squares: Values, icons: Values) -> int:
    """Price a map's using blank icons while drawn ones lie unused."""
    used = np.bincount(squares.ravel(), minlength=len(icons)) > 0
    drawn = icons.any((1, 2))
    return 6 * BIT * min(int((used & ~drawn).sum()), int((drawn & ~used).sum()))


def starts_cost(squares: Values, units: Sequence[Placement]) -> int:
    """Price the ground under the units. They start on a few kinds of it; on a wrong map they stand on any."""
    shares = np.bincount(squares.ravel())
    seen: Counter[int] = Counter()
    cost = 0
    for n, unit in enumerate(units):
        icon = int(squares[unit.y - 1, unit.x - 1])
        share = int(shares[icon]) / squares.size
        cost += bits((n + _START_SPREAD) / (seen[icon] + _START_SPREAD * share))
        seen[icon] += 1
    return cost
