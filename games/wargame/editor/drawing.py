"""The picture that a map is made from, at the map's size, with its borders in black."""

from typing import NamedTuple

import numpy as np

from formats.picture import Bytes
from formats.wargame import HEIGHT, WIDTH
from games.wargame.editor import areas
from games.wargame.editor.areas import Mask, Point
from vga import Rect

Colour = tuple[int, int, int]

BLACK_BELOW = 32
"""A pixel is black if each channel is below this, of 255. The ST's darkest grey is 36."""


class Drawing(NamedTuple):
    """A picture at the map's size, whose black pixels are its borders."""

    rgb: Bytes
    frame: Rect = Rect.sized(0, 0, WIDTH, HEIGHT)
    """The part that the user's picture fills. The rest is black here, and sea in the map."""
    traced_size: tuple[int, int] | None = None
    """The width and height of the painting that it was traced from, if it is not the user's own pixels."""

    @property
    def is_traced(self) -> bool:
        """Whether it was redrawn from a painting."""
        return self.traced_size is not None

    @property
    def black(self) -> Mask:
        """The mask of its borders."""
        return is_black(self.rgb)

    def colour_at(self, x: int, y: int) -> Colour:
        """Return the colour of one pixel."""
        red, green, blue = self.rgb[y, x].tolist()
        return red, green, blue

    def in_painting(self, x: int, y: int) -> Point:
        """Return where a pixel of the map is in the user's picture."""
        width, height = self.traced_size or (WIDTH, HEIGHT)
        return (x - self.frame.left) * width // self.frame.width, (y - self.frame.top) * height // self.frame.height

    def with_black(self, mask: Mask) -> "Drawing":
        """Return the drawing with a mask, widened by a pixel, painted black."""
        return self._replace(rgb=self.rgb * ~areas.dilate(mask)[..., None])


def is_black(rgb: Bytes) -> Mask:
    """Return the mask of a picture's black pixels."""
    return np.asarray((rgb[..., 0] | rgb[..., 1] | rgb[..., 2]) < BLACK_BELOW)
