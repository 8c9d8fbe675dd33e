"""The picture-tube look: a VGA's scan lines, and edges that are a little darker.

Shares of light are worked out as light adds up, and turned into a screen's levels last. Otherwise the rows that lie
between a line and a gap would come out too dark, and show as bands.
"""

from bisect import bisect_left

import numpy as np
import pygame
from numpy.typing import NDArray

from retro.host.geometry import Size
from vga import Pixels, Rect

_GAMMA = 2.2
_MAX_DOUBLE_SCANNED = 300
"""Each row of a mode with at most so many is drawn as two scan lines."""
_DEPTH = 0.3
"""How far the light of a line, and of a gap, is from their mean, as a share of it."""
_EDGE_SHADE = 0.12
"""The share of light that is lost at the picture's very edge."""
_FINE_BEAT = 0.2
"""From so many cycles a pixel on, the beat of the lines with the window's rows is too fine to show as bands."""


def scan_lines(rows: int) -> int:
    """Return the number of lines that a VGA draws for a mode of so many rows."""
    return 2 * rows if rows <= _MAX_DOUBLE_SCANNED else rows


def line_depth(rows: int, height: int) -> float:
    """Return how strong the scan lines are in a picture `height` pixels high.

    A line and its gap need two pixels. With just over two they would beat with the window's rows, so they fade there.
    """
    lines = scan_lines(rows)
    if height == 2 * lines:
        return _DEPTH
    beat = 1 - 2 * lines / height
    return _DEPTH * min(1, max(0, beat / _FINE_BEAT))


class Tube:
    """Gives the look to the pictures of one mode on a canvas.

    To stay cheap, it shades the edges before a picture is enlarged, and then only the rows that lose light.
    """

    def __init__(self, canvas: pygame.Surface, mode: Size) -> None:
        self._canvas = canvas
        columns, rows = mode
        light = _line_light(rows, canvas.get_height())
        self._lifted = _lifted_levels(float(light.mean()))
        self._edges = _mask(_levels(np.outer(_edge_light(rows), _edge_light(columns))), canvas)
        levels = _levels(light).tolist()
        masks = {level: _mask(np.full((1, canvas.get_width()), level, np.uint32), canvas) for level in set(levels)}
        self._dimmed_rows = [y for y, level in enumerate(levels) if level < 255]
        row = pygame.Rect(0, 0, canvas.get_width(), 1)
        self._blits = [(masks[levels[y]], (0, y), row, pygame.BLEND_RGB_MULT) for y in self._dimmed_rows]

    def brightened(self, palette: Pixels) -> Pixels:
        """Return the colours to draw with, which make up for the light that the gaps take."""
        return self._lifted[palette]

    def shade_edges(self, image: pygame.Surface, part: Rect) -> None:
        """Shade an image of a part of the picture, at the mode's own size."""
        image.blit(self._edges, (-part.left, -part.top), None, pygame.BLEND_RGB_MULT)

    def draw_lines(self, part: pygame.Rect) -> None:
        """Put scan lines on a part of the canvas that has just been drawn."""
        first, end = bisect_left(self._dimmed_rows, part.top), bisect_left(self._dimmed_rows, part.bottom)
        self._canvas.set_clip(part)
        self._canvas.blits(self._blits[first:end], False)
        self._canvas.set_clip(None)


def _mask(levels: NDArray[np.uint32], canvas: pygame.Surface) -> pygame.Surface:
    """Return a grey picture in the canvas's format, which pygame multiplies fastest."""
    mask = pygame.Surface(levels.shape[::-1], 0, canvas)
    pygame.surfarray.pixels2d(mask).T[:] = levels * np.uint32(0x01010101)
    return mask


def _line_light(rows: int, height: int) -> NDArray[np.float64]:
    """Return the share of light in each row of pixels. It is a pure wave, since any overtone would make a moiré."""
    depth = line_depth(rows, height)
    # A line's last row of pixels is its gap.
    wave = np.cos(2 * np.pi * np.arange(1, height + 1) * scan_lines(rows) / height)
    return (1 - depth * wave) / (1 + depth)


def _edge_light(length: int) -> NDArray[np.float64]:
    return 1 - _EDGE_SHADE * np.linspace(-1, 1, length) ** 4


def _levels(light: NDArray[np.float64]) -> NDArray[np.uint32]:
    return (255 * light ** (1 / _GAMMA)).round().astype(np.uint32)


def _lifted_levels(mean_light: float) -> Pixels:
    """Return a brighter level for each of the 256. The gain tails off towards white, so that light tones stay apart."""
    levels = np.arange(256)
    gain = mean_light ** (-1 / _GAMMA) - 1
    lifted: Pixels = (levels * (1 + gain * (1 - (levels / 255) ** 4))).round().astype(np.uint8)
    return lifted
