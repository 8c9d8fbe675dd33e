"""Puts indexed pixels on a surface at any size, sharply, and only where they changed.

Each pixel of the surface looks at two points across and two down, and shows their mean. So only pixels on a seam
between two of the picture's are mixed, and by half.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from retro.host.geometry import Size
from retro.host.tube import Tube
from retro.machine.changed_pixels import ChangeTracker
from vga import Pixels, Rect

Colours = NDArray[np.uint32]

_STRIP_ROWS = 64
"""A large picture is scaled in strips, which stay in the processor's cache."""


class Scaler:
    """Draws one picture after another on an area of a surface.

    With `tube_mode`, the pictures' size, they get the picture-tube look.
    """

    def __init__(self, surface: pygame.Surface, area: Rect, tube_mode: Size | None = None) -> None:
        self._surface = surface
        self._area = pygame.Rect(area.left, area.top, area.width, area.height)
        direct = surface.get_bytesize() == 4 and surface.get_rect().contains(self._area)
        self._canvas = surface.subsurface(self._area) if direct else pygame.Surface(self._area.size, 0, 32)
        self._changes = ChangeTracker()
        self._tube = Tube(self._canvas, tube_mode) if tube_mode else None

    @classmethod
    def off_screen(cls, width: int, height: int, tube_mode: Size | None = None) -> "Scaler":
        """Return a scaler for a surface that is in no window."""
        return cls(pygame.Surface((width, height), 0, 32), Rect.sized(0, 0, width, height), tube_mode)

    def show(self, pixels: Pixels, palette: Pixels) -> pygame.Rect | None:
        """Draw a picture, and return the part of the surface that changed, if any.

        `pixels` is kept, so it must not change afterwards.
        """
        part = self._changes.update(pixels, palette)
        if part is None:
            return None
        if self._tube:
            palette = self._tube.brightened(palette)
        source = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "P")
        source.set_palette(_triples(palette.tobytes()))
        whole = not (self._area.width % source.get_width() or self._area.height % source.get_height())
        drawn = self._repeat(source, part) if whole else self._sample(source, part)
        if self._tube:
            self._tube.draw_lines(drawn)
        if self._canvas.get_parent() is None:
            self._surface.blit(self._canvas, drawn.move(self._area.topleft), drawn)
        return drawn.move(self._area.topleft)

    def _in_colour(self, source: pygame.Surface, part: Rect) -> pygame.Surface:
        image = pygame.Surface((part.width, part.height), 0, self._canvas)
        image.blit(source, (-part.left, -part.top))
        if self._tube:
            self._tube.shade_edges(image, part)
        return image

    def _repeat(self, source: pygame.Surface, part: Rect) -> pygame.Rect:
        """Draw a part of the picture at a whole multiple of its size."""
        across, down = self._area.width // source.get_width(), self._area.height // source.get_height()
        target = pygame.Rect(part.left * across, part.top * down, part.width * across, part.height * down)
        pygame.transform.scale(self._in_colour(source, part), target.size, self._canvas.subsurface(target))
        return target

    def _sample(self, source: pygame.Surface, part: Rect) -> pygame.Rect:
        """Draw a part of the picture at any other size."""
        left, xs = _points(source.get_width(), self._area.width, part.left, part.right)
        top, ys = _points(source.get_height(), self._area.height, part.top, part.bottom)
        target = pygame.Rect(left, top, xs.shape[1], ys.shape[1])
        if target.width and target.height:
            seen = Rect(int(xs[0, 0]), int(ys[0, 0]), int(xs[1, -1]), int(ys[1, -1]))
            xs, ys = xs - seen.left, ys - seen.top
            colours = pygame.surfarray.pixels2d(self._in_colour(source, seen)).T
            out = pygame.surfarray.pixels2d(self._canvas.subsurface(target)).T
            for first in range(0, target.height, _STRIP_ROWS):
                strip = slice(first, first + _STRIP_ROWS)
                _sample_strip(colours, xs, ys[:, strip], out[strip])
        return target


def _sample_strip(colours: Colours, xs: NDArray[np.intp], ys: NDArray[np.intp], out: Colours) -> None:
    """Fill some rows with the mean of the colours at their points."""
    seen = colours[ys[0, 0] : ys[1, -1] + 1]
    upper, lower = ys - ys[0, 0]
    rows = _mean(seen.take(xs[0], axis=1, mode="clip"), seen.take(xs[1], axis=1, mode="clip"))
    out[:] = rows[upper]
    seams = np.flatnonzero(upper != lower)
    out[seams] = _mean(rows[upper[seams]], rows[lower[seams]])


@lru_cache(maxsize=4)
def _triples(colours: bytes) -> list[tuple[int, int, int]]:
    return list(zip(colours[::3], colours[1::3], colours[2::3], strict=True))


def _points(source: int, target: int, first: int, last: int) -> tuple[int, NDArray[np.intp]]:
    """Return, along one axis, the first target pixel that sees source pixels `first` to `last`, and what each sees."""
    points = (4 * np.arange(target) + np.array([[1], [3]])) * source // (4 * target)
    start, end = int(points[1].searchsorted(first)), int(points[0].searchsorted(last, "right"))
    return start, points[:, start:end]


def _mean(one: Colours, other: Colours) -> Colours:
    """Return the mean of each of the four bytes, with no carry between them. It overwrites `one`."""
    differing = one ^ other
    differing &= np.uint32(0xFEFEFEFE)
    differing >>= 1
    one &= other
    one += differing
    return one
