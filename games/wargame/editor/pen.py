"""The Map Maker's pen, which adds borders to a drawing."""

import numpy as np

from games.wargame.editor import areas
from games.wargame.editor.areas import Mask, Point
from games.wargame.editor.zoning import GAP, LEAK, Zoning

_SNAP = 8
"""An end of a line is joined to a border this near, since a pixel of the whole map's view is 2.5 of the map."""
_GAP_REACH = 10


def gap_at(zoning: Zoning, point: Point) -> Mask | None:
    """Return the mask that closes the gap whose ring holds a pixel, or None if there is none."""
    gaps = [(_distance_squared(point, (x, y)), x, y) for kind, x, y in zoning.problems if kind in (GAP, LEAK)]
    if zoning.openings is None or not gaps or min(gaps)[0] > _GAP_REACH**2:
        return None
    _, x, y = min(gaps)
    clusters = areas.clusters(zoning.openings)
    return np.asarray(zoning.openings & (clusters == clusters[y, x]))


def line(black: Mask, start: Point, end: Point) -> Mask:
    """Return the mask of a straight line, with each end led on to a border or an edge of the map that is near."""
    mask = np.zeros_like(black)
    targets = black.copy()
    targets[[0, -1]] = targets[:, [0, -1]] = True
    for (x0, y0), (x1, y1) in ((_snapped(targets, start), start), (start, end), (end, _snapped(targets, end))):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        along = np.arange(steps + 1)
        mask[y0 + (y1 - y0) * along // steps, x0 + (x1 - x0) * along // steps] = True
    return mask


def _snapped(targets: Mask, point: Point) -> Point:
    left, top = max(0, point[0] - _SNAP), max(0, point[1] - _SNAP)
    around = targets[top : point[1] + _SNAP + 1, left : point[0] + _SNAP + 1]
    near = [(left + x, top + y) for y, x in np.argwhere(around).tolist()]
    return min(near, key=lambda other: _distance_squared(point, other), default=point)


def _distance_squared(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
