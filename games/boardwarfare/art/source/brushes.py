"""Tools for painting in true colour with whole numbers, and for reducing the result to 256 colours."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formats.picture import Picture
from retro.rules.dice import Dice

Numbers = NDArray[np.int64]
Point = tuple[int, int]
FULL = 256
"""The share of a colour that covers another."""
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


def mix(under: ArrayLike, over: ArrayLike, share: ArrayLike) -> Numbers:
    """Blend two colours or pictures. A `share` of 0 gives `under`, and one of FULL gives `over`."""
    under = np.asarray(under)
    return np.asarray(under + (np.asarray(over) - under) * np.clip(share, 0, FULL)[..., None] // FULL)


def ramp(at: Numbers, stops: dict[int, tuple[int, int, int]]) -> Numbers:
    """Return a gradient's colours at some positions. They pass evenly from one stop to the next."""
    spans = [mix(stops[a], stops[b], np.arange(b - a) * FULL // (b - a)) for a, b in pairwise(stops)]
    return np.vstack(spans).take(at - min(stops), axis=0, mode="clip")


def noise(name: str, x: Numbers, y: Numbers, *sizes: int) -> Numbers:
    """Return value noise from 0 to 255, seeded by `name`, with a layer for each size of cell."""
    dice = Dice.seeded(0, name)
    knots = np.array([dice.below(256) for _ in range(64 * 64)]).reshape(64, 64)
    total = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.int64)
    for size in sizes:
        i, right = np.divmod(x, size)
        j, down = np.divmod(y, size)
        upper, lower = (
            knots[n % 64, i % 64] * (size - right) + knots[n % 64, (i + 1) % 64] * right for n in (j, j + 1)
        )
        total += (upper * (size - down) + lower * down) // size
    return total // sum(sizes)


def fill(canvas: Numbers, outlines: Sequence[Sequence[Point]], colour: ArrayLike, share: int = FULL) -> None:
    """Fill a polygon. An outline within another is a hole."""
    corners = np.vstack([np.array(outline) for outline in outlines])
    left, top = corners.min(axis=0).clip(0)
    right, bottom = (corners.max(axis=0) + 1).clip(0)
    area = canvas[top:bottom, left:right]
    y, x = np.ogrid[top : top + area.shape[0], left : left + area.shape[1]]
    inside = np.zeros(area.shape[:2], bool)
    for outline in outlines:
        for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]]):
            if y1 != y2:
                inside ^= ((y1 <= y) != (y2 <= y)) & (x < x1 + (y - y1) * (x2 - x1) // (y2 - y1))
    area[:] = mix(area, colour, inside * share)


def box(left: int, top: int, right: int, bottom: int) -> list[Point]:
    """Return the corners of a rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def blur(values: Numbers, reach: int) -> Numbers:
    """Return an array after a box blur of radius `reach`, which wraps at the edges."""
    for axis in (0, 1):
        values = np.sum([np.roll(values, by, axis) for by in range(-reach, reach + 1)], axis=0) // (2 * reach + 1)
    return values


def halved(canvas: Numbers) -> Numbers:
    """Return a picture at half its size, each pixel the mean of four."""
    return (canvas[::2, ::2] + canvas[1::2, ::2] + canvas[::2, 1::2] + canvas[1::2, 1::2]) // 4


def in_256_colours(canvas: Numbers) -> Picture:
    """Reduce a picture to 256 colours.

    It is dithered to the DAC's levels; then the group of colours with the most error is split until there are enough.
    """
    dither = np.tile(_DITHER, (canvas.shape[0] // 4, canvas.shape[1] // 4))[..., None]
    levels = ((canvas + dither // 2 - 2) // 4).clip(0, 63)
    codes, indexes, counts = np.unique(levels.reshape(-1, 3) @ (4096, 64, 1), return_inverse=True, return_counts=True)
    colours = codes[:, None] >> np.array([12, 6, 0]) & 63

    def group(members: Numbers) -> tuple[int, int, Numbers, Numbers]:
        mean = (2 * counts[members] @ colours[members] // counts[members].sum() + 1) // 2
        errors = counts[members] @ (colours[members] - mean) ** 2
        return int(errors.sum()), int(errors.argmax()), mean, members

    groups = [group(np.arange(len(codes)))]
    while len(groups) < 255:
        groups.sort(key=lambda one: one[0])
        _, gun, mean, members = groups.pop()
        values = colours[members, gun]
        low = values <= min(mean[gun], values.max() - 1)
        groups += [group(members[low]), group(members[~low])]
    # Colour 0 is black, as it is also the screen's border.
    palette = np.array([(0, 0, 0), *(mean for _, _, mean, _ in groups)])
    nearest = ((colours[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    return Picture(nearest[indexes].reshape(canvas.shape[:2]).astype(np.uint8), (palette * 255 // 63).astype(np.uint8))
