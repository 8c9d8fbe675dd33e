"""The dots and pips on the map."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from formats.boardwarfare import HEXES
from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import centre
from games.boardwarfare.art.layers import paste, paste_all
from vga import Pixels

_CENTRES = np.array([centre(hex_) for hex_ in range(HEXES)])


def spotted(scene: Pixels, left: int, top: int, dots: Mapping[int, int], pips: Sequence[int]) -> Pixels:
    """A copy of the window whose corner is that pixel of the map."""
    picture = scene.copy()
    for colour in set(dots.values()):
        xs, ys = _CENTRES[[hex_ for hex_, its in dots.items() if its == colour]].T
        paste_all(picture, _square(6, colour), xs - (left + 3), ys - (top + 3))
    for x, y in map(centre, pips):
        paste(picture, _square(7, look.YELLOW), x - left + 8, y - top + 6)
    return picture


@cache
def _square(side: int, colour: int) -> Pixels:
    return np.pad(np.full((side - 2, side - 2), colour, np.uint8), 1, constant_values=look.BLACK)
