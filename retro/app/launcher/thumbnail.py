"""Scales a true-colour picture and reduces it to a few of the DAC's colours."""

import numpy as np
from numpy.typing import NDArray

from vga import Pixels


def thumbnail(picture: Pixels, width: int, height: int, colours: int) -> tuple[Pixels, Pixels]:
    """Return a picture scaled to fit a size, as colour indexes and the DAC's levels for each."""
    rows, columns, _ = picture.shape
    scale = min(width / columns, height / rows)
    wide = _resized(picture.swapaxes(0, 1), max(1, int(columns * scale))).swapaxes(0, 1)
    return _reduced(_resized(wide, max(1, int(rows * scale))) // np.uint8(4), colours)


def _resized(picture: Pixels, height: int) -> Pixels:
    """Return a picture of another height, each of whose rows is the mean of the rows that it covers."""
    # Enlarged by whole pixels first, a small map keeps its edges sharp.
    tall = picture.repeat(height // len(picture) + 1, axis=0)
    edges = np.arange(height + 1) * len(tall) // height
    sums = np.add.reduceat(tall, edges[:-1], dtype=np.int32)
    means: Pixels = (sums // np.diff(edges)[:, None, None]).astype(np.uint8)
    return means


def _reduced(levels: Pixels, most: int) -> tuple[Pixels, Pixels]:
    """Return colour indexes and a palette, to which the colour that is missed most is added until it is full."""
    packed = levels.reshape(-1, 3) @ np.array([1 << 12, 1 << 6, 1], np.int32)
    found, pixels, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = found >> np.array([[12], [6], [0]], np.int32) & 63
    errors: NDArray[np.int64] = np.full(len(found), 3 * 64**2, np.int64)
    nearest = np.zeros(len(found), np.uint8)
    chosen = []
    for index in range(min(most, len(found))):
        chosen.append(colours[:, np.argmax(errors * counts)])
        distances = ((colours - chosen[-1][:, None]) ** 2).sum(axis=0)
        nearest[distances < errors] = index
        errors = np.minimum(errors, distances)
    return nearest[pixels].reshape(levels.shape[:2]), np.array(chosen, np.uint8)
