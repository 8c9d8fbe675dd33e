"""Which pixels BGI's ellipses and arcs cover. They count from the centre, with y downward as on the screen."""

import math
from functools import lru_cache

import numpy as np

from vga.bgi.lines import Figure
from vga.shapes import Numbers, Point

_ONE = 1 << 15
_SINES = [round(math.sin(math.radians(degrees)) * _ONE) for degrees in range(360)]
"""Whole numbers, so that a sine of one half is just that on every host."""
_QUADRANT = 1 << 17
"""More than any two pixels of one quadrant differ by in `_order`."""


def point(angle: int, across: int, down: int) -> Point:
    """Return the end of an arc at an angle in degrees, which runs anticlockwise from three o'clock."""
    return across * _SINES[(angle + 90) % 360] // _ONE, -(down * _SINES[angle % 360] // _ONE)


def sweep(start: int, end: int) -> int:
    """Return the degrees from one angle anticlockwise to another. A whole turn or more is 360."""
    return 360 if end - start >= 360 else (end - start) % 360


@lru_cache(maxsize=128)
def thick_arc(start: int, end: int, across: int, down: int) -> Figure:
    """Return the thick lines between an arc's points at every degree, even those of no length."""
    angles = start + np.arange(sweep(start, end) + 1)
    sines = np.array(_SINES, np.int64)
    points = np.stack((across * sines[(angles + 90) % 360] // _ONE, -(down * sines[angles % 360] // _ONE)), axis=1)
    middles = np.hstack((points[:-1], points[1:]) if len(points) > 1 else (points, points))
    dx, dy = np.abs(middles[:, 2:] - middles[:, :2]).T
    beside = np.where((dx >= dy)[:, None], (0, 1, 0, 1), (1, 0, 1, 0))
    return Figure(np.vstack((middles, middles - beside, middles + beside)))


def reach(across: int) -> int:
    """Return how far to the side an ellipse can lie at most. Its rounded weight can make it a little too wide."""
    return across + across // 100 + 1


def _quarter(across: int, down: int) -> tuple[Numbers, Numbers]:
    """Return the x and y of a quarter of an ellipse, from x = 0 to y = 0."""
    whole = 100 * max(across, down) ** 2
    x_weight, y_weight = whole // across**2, whole // down**2
    x, y = 0, down
    # How far outside the curve the pixel lies, and what a step along each axis changes that by.
    error, x_step, y_step = y_weight * down**2 - whole, x_weight, y_weight * (2 * down - 1)
    xs, ys = [], []
    while x_weight * x < y_weight * y:
        xs.append(x)
        ys.append(y)
        x, error, x_step = x + 1, error + x_step, x_step + 2 * x_weight
        if 2 * error >= y_step:
            y, error, y_step = y - 1, error - y_step, y_step - 2 * y_weight
    while y >= 0:
        xs.append(x)
        ys.append(y)
        y, error, y_step = y - 1, error - y_step, y_step - 2 * y_weight
        if 2 * error + x_step <= 0:
            x, error, x_step = x + 1, error + x_step, x_step + 2 * x_weight
    return np.array(xs), np.array(ys)


@lru_cache(maxsize=128)
def ellipse(across: int, down: int) -> tuple[Numbers, Numbers]:
    """Return the x and y of an ellipse's pixels. Those on its axes come twice. They must not be changed."""
    xs, ys = _quarter(across, down)
    return np.concatenate((xs, -xs, -xs, xs)), np.concatenate((-ys, -ys, ys, ys))


@lru_cache(maxsize=128)
def half_widths(across: int, down: int) -> Numbers:
    """Return how far each row of an ellipse reaches from the middle, from the top down. It must not be changed."""
    xs, ys = ellipse(across, down)
    widths = np.zeros(2 * down + 1, np.int64)
    np.maximum.at(widths, ys + down, xs)
    return widths


def arc(start: int, end: int, across: int, down: int) -> tuple[Numbers, Numbers]:
    """Return the x and y of a thin arc's pixels, in order from its start."""
    xs, ys = ellipse(across, down)
    first, last = _order(*np.array([point(start, across, down), point(end, across, down)]).T)
    turn = 4 * _QUADRANT
    places = (_order(xs, ys) - first) % turn
    length = (last - first) % turn
    if length == 0 and sweep(start, end) > 180:
        length = turn
    chosen = np.flatnonzero(places <= length)
    chosen = chosen[places[chosen].argsort(kind="stable")]
    return xs[chosen], ys[chosen]


def _order(xs: Numbers, ys: Numbers) -> Numbers:
    """Return what BGI has in place of an angle: the quadrant, and then how much further out y is than x."""
    quadrants = np.where(ys <= 0, np.where(xs >= 0, 0, 1), np.where(xs < 0, 2, 3))
    within = np.abs(ys) - np.abs(xs)
    places: Numbers = quadrants * _QUADRANT + np.where(quadrants % 2, -within, within)
    return places
