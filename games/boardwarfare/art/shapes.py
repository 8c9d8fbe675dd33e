"""The shapes that roads, rivers and lakes take within a hex. Sides are bits, as in a map's roads."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.boardwarfare.art.blit import Mask
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH, SHAPE, STEP
from games.boardwarfare.rules.hexes import SIDES

_FINE = 16
"""Lengths here are in sixteenths of a pixel."""
_Y, _X = np.indices(SHAPE.shape)
_PIXELS = np.stack([2 * _X + 1 - HEX_WIDTH, 2 * _Y + 1 - HEX_HEIGHT], axis=-1) * _FINE // 2
_NEIGHBOURS = np.array([(q * STEP, r * HEX_HEIGHT + q * HEX_HEIGHT // 2) for q, r in SIDES]) * _FINE
_CORNERS = ((0, 1), (1, 2), (2, 5), (5, 4), (4, 3), (3, 0))
_STEPS = 16
_ALONG = np.arange(_STEPS + 1)[:, None]
_RIVER, _SHORE = 68, 316
"""Half a river's width, and how far land reaches from its own hex's centre. They meet where a river enters a lake."""

_Lengths = NDArray[np.int64]


def _squares(points: _Lengths) -> _Lengths:
    """Return the squared distance from each point to each pixel."""
    across, down = (_PIXELS[..., axis] - points[:, axis, None, None] for axis in (0, 1))
    return np.asarray(across * across + down * down)


_TO_NEIGHBOURS = _squares(_NEIGHBOURS)


def _listed(sides: int) -> list[int]:
    return [side for side in range(len(SIDES)) if sides >> side & 1]


@cache
def _to_course(sides: int) -> _Lengths:
    """Return each pixel's squared distance from a road or river. Two sides make a bend, and any other number spokes."""
    ends = _NEIGHBOURS[_listed(sides)] // 2
    if len(ends) == 2:
        points = (ends[0] * _ALONG**2 + ends[1] * (_STEPS - _ALONG) ** 2) // _STEPS**2
    else:
        points = np.vstack([[0, 0], *(end * _ALONG // _STEPS for end in ends)])
    return np.asarray(_squares(points).min(axis=0))


def road(sides: int, width: int) -> Mask:
    """Return the pixels of a road that leads to some sides."""
    return _to_course(sides) <= (width * _FINE // 2) ** 2


@cache
def water(sides: int, lake: bool, margin: int = 0) -> Mask:
    """Return the pixels of a river or lake, widened by `margin`. `sides` are those with water beyond them."""
    if lake:
        shores = _TO_NEIGHBOURS[_listed(~sides)]
        return np.asarray((shores > (_SHORE - margin * _FINE) ** 2).all(axis=0))
    wet = _to_course(sides) <= ((_RIVER if sides else 2 * _RIVER) + margin * _FINE) ** 2
    for one, other in _CORNERS:
        if sides >> one & sides >> other & 1:
            # Three waters meet at this corner, and leave no island there.
            wet |= _squares((_NEIGHBOURS[[one]] + _NEIGHBOURS[[other]]) // 3)[0] <= (12 * _FINE + margin * _FINE) ** 2
    return wet


@cache
def nearest_side(sides: int) -> _Lengths:
    """Return for each pixel the nearest of some sides."""
    listed = _listed(sides)
    return np.asarray(np.array(listed)[_TO_NEIGHBOURS[listed].argmin(axis=0)])
