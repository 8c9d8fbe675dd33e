"""Which pixels CIRCLE covers. They count from the centre, with y downward as on the screen."""

import math
from functools import lru_cache

import numpy as np

from vga.shapes import Numbers, Point


def radii(radius: int, aspect: float) -> tuple[int, int]:
    """Return the radii across and down. `radius` is the longer one."""
    if aspect < 0:
        aspect = 1 + aspect if aspect > -1 else 1
    return (round(radius / aspect), radius) if aspect > 1 else (radius, round(radius * aspect))


def point(angle: float, across: int, down: int) -> Point:
    """Return the end of an arc at an angle in radians, which runs anticlockwise from three o'clock."""
    return round(across * math.cos(angle)), -round(down * math.sin(angle))


def _heights(across: int, down: int) -> list[int]:
    """Return the nearest y to a quarter of an ellipse, for each x."""
    if across == 0:
        return [down]
    return [(math.isqrt(4 * down**2 * (across**2 - x**2)) + across) // (2 * across) for x in range(across + 1)]


@lru_cache(maxsize=128)
def arc(start: float, end: float, across: int, down: int) -> tuple[Numbers, Numbers]:
    """Return the x and y of the pixels from one angle anticlockwise to another. They must not be changed."""
    xs = np.array([*range(across + 1), *_heights(down, across)])
    ys = np.array([*_heights(across, down), *range(down + 1)])
    xs, ys = np.concatenate((xs, -xs, -xs, xs)), np.concatenate((-ys, -ys, ys, ys))
    angles = np.arctan2(-ys * max(across, 1), xs * max(down, 1))
    sweep = end - start if end >= start else end - start + math.tau
    # With half a pixel to spare, the last digit of an angle does not decide whether an end is drawn.
    spare = 0.5 / max(across, down, 1)
    chosen = (angles - start + spare) % math.tau <= sweep + 2 * spare
    return xs[chosen], ys[chosen]
