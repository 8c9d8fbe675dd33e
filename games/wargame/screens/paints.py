"""How zones are filled. Each player has a pattern as well as a colour, so that hue is never the only cue."""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.wargame import look
from vga import Canvas, Pixels, Rect

TILE = 8
Pattern = tuple[int, ...]
"""Eight rows of eight bits."""

PLAIN: Pattern = (0,) * TILE
CHESSBOARD: Pattern = (0x55, 0xAA) * 4
_DOTS: Pattern = (0, 0x40, 0, 0, 0, 0x04, 0, 0)
_DASHES: Pattern = (0, 0xE0, 0, 0, 0, 0x0E, 0, 0)
_SLASHES: Pattern = (0x10, 0x20, 0x40, 0, 0, 0, 0, 0)
_BARS: Pattern = (0x40, 0x40, 0x40, 0, 0x04, 0x04, 0x04, 0)
_CROSSES: Pattern = (0, 0, 0, 0x08, 0x1C, 0x08, 0, 0)


class Paint(NamedTuple):
    """A colour, with a pattern in a second one."""

    colour: int
    ink: int
    pattern: Pattern

    @classmethod
    def plain(cls, colour: int) -> "Paint":
        """Return a colour with no pattern."""
        return cls(colour, colour, PLAIN)

    def tile(self) -> Pixels:
        """Return the square that is repeated."""
        return _tile(self)

    def fill(self, screen: Canvas, rect: Rect) -> None:
        """Fill a rectangle."""
        ys, xs = np.ogrid[: rect.height, : rect.width]
        screen.put_image(rect.left, rect.top, self.tile()[ys % TILE, xs % TILE])


@cache
def _tile(paint: Paint) -> Pixels:
    bits = np.unpackbits(np.array(paint.pattern, np.uint8)).reshape(TILE, TILE)
    return np.where(bits, paint.ink, paint.colour).astype(np.uint8)


SELECTED = Paint(look.PURPLE, look.VIOLET, _CROSSES)
"""To a colour-blind eye, plain purple would be sea."""
_SEAT_PAINTS = {
    1: Paint(look.RED, look.LIGHT_GREY, _DOTS),
    2: Paint(look.BLUE, look.SEA, _DASHES),
    3: Paint(look.GREEN, look.DARK_GREY, _SLASHES),
    4: Paint(look.YELLOW, look.GREY, _BARS),
}


def paint_of(seat: int) -> Paint:
    """Return the paint of a seat's zones. Neutral ones are plain."""
    return _SEAT_PAINTS.get(seat, Paint.plain(look.LAND))
