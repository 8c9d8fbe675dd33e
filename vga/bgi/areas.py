"""Which pixels BGI's filled polygons and ellipses cover."""

from collections.abc import Sequence

import numpy as np

from vga.bgi import curves
from vga.font import Mask
from vga.rect import Rect
from vga.shapes import Point


def polygon(corners: Sequence[Point], area: Rect) -> Mask:
    """Return the pixels of `area` that lie between pairs of a polygon's edges, the crossings included.

    An edge is crossed from its upper end to the row above its lower one, at an x that is cut towards the upper end.
    """
    following = [*corners[1:], corners[0]]
    edges = [
        (*one, *other) if one[1] < other[1] else (*other, *one)
        for one, other in zip(corners, following, strict=True)
        if one[1] != other[1]
    ]
    x1, y1, x2, y2 = np.array(edges, np.int64).reshape(-1, 4).T
    tops = np.maximum(y1, area.top)
    counts = np.maximum(np.minimum(y2, area.bottom + 1) - tops, 0)
    edge = np.arange(counts.size).repeat(counts)
    rows = np.arange(edge.size) + (tops + counts - counts.cumsum())[edge]
    dx = (x2 - x1)[edge]
    columns = x1[edge] + np.sign(dx) * (np.abs(dx) * (rows - y1[edge]) // (y2 - y1)[edge])
    # A row is stored with a spare pixel at each end, for the crossings that lie outside the area.
    step = area.width + 2
    places = (rows - area.top) * step + (columns - (area.left - 1)).clip(0, step - 1)
    places.sort()
    lengths = np.diff(places, prepend=0, append=area.height * step)
    inside: Mask = (np.arange(lengths.size) % 2).astype(bool).repeat(lengths)
    inside[places] = True
    return inside.reshape(area.height, step)[:, 1:-1]


def ellipse(x: int, y: int, across: int, down: int, area: Rect) -> Mask:
    """Return the pixels of `area` that lie between the mirrored pixels of an ellipse. It must be within its rows."""
    xs, ys = curves.quarter(across, down)
    # y never rises along the quarter, so the last pixel of each row is its outermost.
    outermost = (-ys).searchsorted(-np.abs(np.arange(area.top - y, area.bottom + 1 - y)), "right") - 1
    inside: Mask = np.abs(np.arange(area.left - x, area.right + 1 - x)) <= xs[outermost, None]
    return inside
