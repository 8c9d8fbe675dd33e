"""The dots and pips on the map. There may be hundreds, so they are laid all at once."""

from collections.abc import Mapping, Sequence

import numpy as np

from formats.boardwarfare import COLUMNS, ROWS
from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import centre
from vga import Pixels

_CENTRES = np.array([centre(hex_) for hex_ in range(COLUMNS * ROWS)])


def spotted(scene: Pixels, left: int, top: int, dots: Mapping[int, int], pips: Sequence[int]) -> Pixels:
    """A copy of the window whose corner is that pixel of the map."""
    picture = scene.copy()
    _lay(picture, _CENTRES[list(dots)] - (left + 3, top + 3), 6, list(dots.values()))
    _lay(picture, _CENTRES[list(pips)] - (left - 8, top - 6), 7, [look.YELLOW] * len(pips))
    return picture


def _lay(picture: Pixels, corners: np.ndarray, side: int, colours: Sequence[int]) -> None:
    """Squares with black rims."""
    height, width = picture.shape
    near = ((corners > -side) & (corners < (width, height))).all(axis=1)
    if near.any():
        squares = np.full((len(colours), side, side), look.BLACK, np.uint8)
        squares[:, 1:-1, 1:-1] = np.reshape(colours, (-1, 1, 1))
        xs, ys = corners[near].T[:, :, None, None] + np.indices((side, side))[::-1, None]
        inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        picture.put((ys * width + xs)[inside], squares[near][inside])
