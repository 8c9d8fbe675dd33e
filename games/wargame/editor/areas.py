"""Connected areas of a picture: labelling them, growing them and finding where they touch, all without pixel loops."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]
"""For each pixel the number of its area, from 1, or 0."""
Point = tuple[int, int]

_Shift = tuple[tuple[slice, slice], tuple[slice, slice]]
ACROSS: _Shift = np.s_[:, :-1], np.s_[:, 1:]
DOWN: _Shift = np.s_[:-1, :], np.s_[1:, :]
"""The indexes of every pixel, and of the next one in that direction."""
_SIDES = ACROSS, DOWN, ACROSS[::-1], DOWN[::-1]


def label(mask: Mask) -> Labels:
    """Label a mask's connected areas, in reading order.

    Pixels join through their sides only, so that a thin diagonal line parts them.
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask
    joined = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][joined], runs[1:][joined]
    first = np.arange(runs.max() + 1, dtype=np.int32)
    # Union-find over the runs of each row: `first` leads from a run to the first run of its area.
    while (upper != lower).any():
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
        np.minimum.at(first, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(first[first], first):
            first = first[first]
        upper, lower = first[upper], first[lower]
    labels = np.cumsum(first == np.arange(len(first)), dtype=np.int32) - 1
    return np.asarray(labels[first][runs])


def sizes(areas: Labels, within: Mask | None = None) -> NDArray[np.intp]:
    """Return how many pixels each area has, or has `within` a mask, indexed by its label."""
    return np.bincount(areas.ravel() if within is None else areas[within], minlength=int(areas.max()) + 1)


def dilate(mask: Mask, corners: bool = False) -> Mask:
    """Return a mask widened by one pixel to each side, and with `corners` diagonally too."""
    wider = mask.copy()
    for here, there in (ACROSS, ACROSS[::-1]):
        wider[here] |= mask[there]
    source = wider.copy() if corners else mask
    for here, there in (DOWN, DOWN[::-1]):
        wider[here] |= source[there]
    return wider


def depths(mask: Mask, limit: int = 255) -> NDArray[np.uint8]:
    """Return roughly how far each pixel is from the outside or the picture's edge. The outermost ones have 1."""
    outside = np.pad(~mask, 1, constant_values=True)
    depth = np.zeros(outside.shape, np.uint8)
    for step in range(limit):
        if outside.all():
            break
        depth += ~outside
        # Squares and diamonds by turns make an octagon, which is near enough to a circle.
        outside = dilate(outside, corners=step % 2 == 0)
    return depth[1:-1, 1:-1]


def grow(areas: Labels, into: Mask, steps: int) -> Labels:
    """Return the areas grown into a mask: each pixel of it that is within so many steps goes to the nearest area."""
    areas = areas.copy()
    free = into & (areas == 0)
    for _ in range(steps):
        taken = areas != 0
        before = areas.copy()
        for here, there in _SIDES:
            reached = free[here] & taken[there]
            areas[here] += before[there] * reached
            free[here] &= ~reached
    return areas


def contacts(areas: Labels) -> dict[tuple[int, int], Labels]:
    """Return the pixels at which each pair of areas touch, as rows of y and x. A pair has its lower label first."""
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


def centres(areas: Labels, among: Mask) -> Iterator[Point]:
    """Return, for each area in turn, that one of its pixels in `among` which is nearest to their mean."""
    ys, xs = np.nonzero(among)
    owners = areas[ys, xs]
    counts = np.bincount(owners)[owners]
    off = sum((along - np.bincount(owners, along).astype(int)[owners] // counts) ** 2 for along in (xs, ys))
    order = np.lexsort((np.asarray(off), owners))
    nearest = order[np.flatnonzero(np.diff(owners[order], prepend=0))]
    return zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True)


def boxes(areas: Labels) -> list[list[int]]:
    """Return the left, top, right and bottom of each area in turn."""
    ys, xs = np.nonzero(areas)
    owners = areas[ys, xs] - 1
    found = np.zeros((4, int(areas.max())), np.intp)
    found[:2] = max(areas.shape)
    for axis, along in enumerate((xs, ys)):
        np.minimum.at(found[axis], owners, along)
        np.maximum.at(found[axis + 2], owners, along)
    return list(found.T.tolist())


def clusters(mask: Mask) -> Labels:
    """Label the clusters of a mask's pixels, each with its surroundings."""
    return label(dilate(dilate(mask, corners=True), corners=True))


def cluster_centres(mask: Mask) -> list[Point]:
    """Return one central pixel for each cluster of a mask's pixels."""
    return list(centres(clusters(mask), mask)) if mask.any() else []
