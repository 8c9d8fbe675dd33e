"""Areas of a picture: numbering them, growing them, and finding where they meet. No loop here runs over pixels."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]
"""For each pixel the number of its area, from 1, or 0."""
Point = tuple[int, int]

_Shift = tuple[tuple[slice, slice], tuple[slice, slice]]
ACROSS: _Shift = np.s_[:, :-1], np.s_[:, 1:]
DOWN: _Shift = np.s_[:-1, :], np.s_[1:, :]
"""The indexes of every pixel, and of the next one in that direction."""
_SIDES = ACROSS, DOWN, ACROSS[::-1], DOWN[::-1]


def number(mask: Mask) -> Numbers:
    """In reading order. Pixels join through their sides only, so that a thin diagonal line parts them."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask
    joined = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][joined], runs[1:][joined]
    first = np.arange(runs.max() + 1, dtype=np.int32)
    while (apart := upper != lower).any():
        upper, lower = upper[apart], lower[apart]
        np.minimum.at(first, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(further := first[first], first):
            first = further
        upper, lower = first[upper], first[lower]
    places = np.cumsum(first == np.arange(len(first)), dtype=np.int32) - 1
    return np.asarray(places[first][runs])


def sizes(areas: Numbers, within: Mask | None = None) -> NDArray[np.intp]:
    """The pixels of each area, by its number."""
    return np.bincount(areas.ravel() if within is None else areas[within], minlength=int(areas.max()) + 1)


def widen(mask: Mask, corners: bool = False) -> Mask:
    wider = mask.copy()
    for here, there in (ACROSS, ACROSS[::-1]):
        wider[here] |= mask[there]
    source = wider.copy() if corners else mask
    for here, there in (DOWN, DOWN[::-1]):
        wider[here] |= source[there]
    return wider


def depths(mask: Mask, most: int = 255) -> NDArray[np.uint8]:
    """About how far each pixel is from the outside, or from the picture's edge. The outermost ones have 1."""
    outside = np.pad(~mask, 1, constant_values=True)
    depth = np.zeros(outside.shape, np.uint8)
    for step in range(most):
        if outside.all():
            break
        depth += ~outside
        # Squares and diamonds by turns make an octagon, which is near enough to a circle.
        outside = widen(outside, corners=step % 2 == 0)
    return depth[1:-1, 1:-1]


def grow(areas: Numbers, into: Mask, steps: int) -> Numbers:
    """Each pixel of `into` that is within so many steps goes to the nearest area."""
    areas, free = areas.copy(), into & (areas == 0)
    for _ in range(steps):
        taken, before = areas != 0, areas.copy()
        for here, there in _SIDES:
            reached = free[here] & taken[there]
            areas[here] += before[there] * reached
            free[here] &= ~reached
    return areas


def meetings(areas: Numbers) -> dict[tuple[int, int], Numbers]:
    """For each pair of areas that touch, lower number first, the pixels at which they do, as rows of y and x."""
    found = []
    for here, there in (ACROSS, DOWN):
        one, other = areas[here], areas[there]
        meet = (one != other) & (one != 0) & (other != 0)
        one, other = one[meet], other[meet]
        found.append(np.column_stack([np.minimum(one, other), np.maximum(one, other), np.argwhere(meet)]))
    rows = np.concatenate(found).astype(np.int32)
    rows = rows[np.lexsort(rows.T[::-1])]
    groups = np.split(rows, np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1)
    return {(int(group[0, 0]), int(group[0, 1])): group[:, 2:] for group in groups if len(group)}


def middles(areas: Numbers, among: Mask) -> Iterator[Point]:
    """For each area in turn, that one of its pixels in `among` which is nearest to their middle."""
    ys, xs = np.nonzero(among)
    owners = areas[ys, xs]
    counts = np.bincount(owners)[owners]
    off = sum((along - np.bincount(owners, along).astype(int)[owners] // counts) ** 2 for along in (xs, ys))
    order = np.lexsort((np.asarray(off), owners))
    nearest = order[np.flatnonzero(np.diff(owners[order], prepend=0))]
    return zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True)


def spots(mask: Mask) -> list[Point]:
    """One pixel of each cluster."""
    return list(middles(number(widen(widen(mask, True), True)), mask)) if mask.any() else []
