"""Where the hexes lie, in pixels of the whole map (BW-10)."""

from functools import cache

import numpy as np

from formats.boardwarfare import COLUMNS, ROWS
from games.boardwarfare.rules.hexes import hex_at, xy

HEX_WIDTH, HEX_HEIGHT = 32, 28
STEP = 24
"""The pixels from one column of hexes to the next."""
SYMBOL_SIZE = 20
MARKER_WIDTH = MARKER_HEIGHT = SYMBOL_SIZE + 2
MAP_WIDTH = (COLUMNS - 1) * STEP + HEX_WIDTH
MAP_HEIGHT = ROWS * HEX_HEIGHT + HEX_HEIGHT // 2

_Y, _X = np.indices((HEX_HEIGHT, HEX_WIDTH))
_INSET = (abs(2 * _Y + 1 - HEX_HEIGHT) * (HEX_WIDTH - STEP) + HEX_HEIGHT // 2) // HEX_HEIGHT
SHAPE = np.minimum(_X, HEX_WIDTH - 1 - _X) >= _INSET
"""The pixels of its box that belong to a hex. Hexes neither overlap nor leave a gap."""


@cache
def corner(hex_: int) -> tuple[int, int]:
    """Return the upper left corner of the box around a hex."""
    column, row = xy(hex_)
    return column * STEP, row * HEX_HEIGHT + column % 2 * HEX_HEIGHT // 2


@cache
def centre(hex_: int) -> tuple[int, int]:
    """Return the pixel at the centre of a hex."""
    left, top = corner(hex_)
    return left + HEX_WIDTH // 2, top + HEX_HEIGHT // 2


def hex_under(x: int, y: int) -> int | None:
    """Return the hex that a pixel belongs to, or None if it is off the map."""
    for column in (x // STEP, x // STEP - 1):
        row, down = divmod(y - column % 2 * HEX_HEIGHT // 2, HEX_HEIGHT)
        across = x - column * STEP
        if across < HEX_WIDTH and SHAPE[down, across]:
            return hex_at(column, row)
    return None
