"""A page of video memory, on which BGI's shapes are drawn. Coordinates are the screen's."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vga import shapes
from vga.bgi import areas, curves, lines
from vga.bgi.lines import Figure
from vga.font import Mask
from vga.memory import Pixels
from vga.rect import Rect
from vga.shapes import Numbers, Point
from vga.styles import tiled

SOLID_PATTERN = b"\xff" * 8


class Pen(NamedTuple):
    """How lines are drawn."""

    colour: int
    pattern: int = lines.SOLID
    thick: bool = False
    xor: bool = False


class Brush(NamedTuple):
    """How areas are filled. The gaps in the pattern's eight rows get colour 0."""

    colour: int
    pattern: bytes = SOLID_PATTERN


class Page:
    """The pixels that are drawn on, and the rectangle that drawing is clipped to."""

    def __init__(self, pixels: Pixels, cga_driver: bool) -> None:
        self.pixels = pixels
        self.rect = self.clip = Rect.sized(0, 0, pixels.shape[1], pixels.shape[0])
        self._cga_driver = cga_driver

    # Lines and curves.

    def line(self, x1: int, y1: int, x2: int, y2: int, pen: Pen) -> None:
        """Draw a line, with both its ends."""
        if pen.thick:
            for line in lines.thickened(x1, y1, x2, y2):
                self._thin_line(*line, pen)
        else:
            self._thin_line(x1, y1, x2, y2, pen)

    def polyline(self, points: Sequence[Point], pen: Pen) -> None:
        """Draw a line from each point to the next."""
        for one, other in pairwise(points):
            self.line(*one, *other, pen)

    def rectangle(self, x1: int, y1: int, x2: int, y2: int, pen: Pen) -> None:
        """Draw four lines round a rectangle."""
        self.polyline([(x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1)], pen)

    def _thin_line(self, x1: int, y1: int, x2: int, y2: int, pen: Pen) -> None:
        left, top, right, bottom = self.clip
        if not (left <= x1 <= right and left <= x2 <= right and top <= y1 <= bottom and top <= y2 <= bottom):
            if not (shown := lines.clipped(x1, y1, x2, y2, self.clip)):
                return
            x1, y1, x2, y2 = shown
        # The CGA's driver draws from the left end, and the VGA's from the upper one.
        if x2 < x1 if self._cga_driver else y2 < y1:
            x1, y1, x2, y2 = x2, y2, x1, y1
        box = self.pixels[min(y1, y2) : max(y1, y2) + 1, min(x1, x2) : max(x1, x2) + 1]
        straight = pen.pattern == lines.SOLID and (x1 == x2 or y1 == y2)
        at = ... if straight else lines.pixels(x2 - x1, y2 - y1, pen.pattern, self._cga_driver)
        if pen.xor:
            box[at] ^= pen.colour
        else:
            box[at] = pen.colour

    def arc(self, x: int, y: int, start: int, end: int, across: int, down: int, pen: Pen) -> None:
        """Draw part of an ellipse, or all of it. Curves ignore the pen's pattern and XOR."""
        if pen.thick:
            self.figure(curves.thick_arc(start, end, across, down), x, y, pen.colour)
        else:
            whole = curves.sweep(start, end) == 360
            xs, ys = curves.ellipse(across, down) if whole else curves.arc(start, end, across, down)
            self._plot(xs + x, ys + y, pen.colour)

    def figure(self, figure: Figure, x: int, y: int, colour: int) -> None:
        """Draw a figure with its origin at a point."""
        box = figure.box.moved(x, y)
        if box.within(self.clip) == box:
            self.pixels[box.slices][_figure_pixels(figure, self._cga_driver)] = colour
            return
        moved = figure.lines + np.array([x, y, x, y])
        before, past = moved < self.clip[:2] * 2, moved > self.clip[2:] * 2
        inside = ~(before | past).any(axis=1)
        beyond_an_edge = (before[:, :2] & before[:, 2:] | past[:, :2] & past[:, 2:]).any(axis=1)
        self.pixels[lines.pixels_of_many(moved[inside], self._cga_driver)] = colour
        for x1, y1, x2, y2 in moved[~inside & ~beyond_an_edge].tolist():
            self._thin_line(x1, y1, x2, y2, Pen(colour))

    def _plot(self, xs: Numbers, ys: Numbers, colour: int) -> None:
        left, top, right, bottom = self.clip
        shown = (xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom)
        self.pixels[ys[shown], xs[shown]] = colour

    # Areas.

    def bar(self, left: int, top: int, right: int, bottom: int, brush: Brush) -> None:
        """Fill a rectangle. It is called often, so it makes no `Rect`."""
        west, north, east, south = self.clip
        left = left if left > west else west
        top = top if top > north else north
        right = right if right < east else east
        bottom = bottom if bottom < south else south
        if left <= right and top <= bottom:
            at = slice(top, bottom + 1), slice(left, right + 1)
            self.pixels[at] = brush.colour if brush.pattern == SOLID_PATTERN else self._painted(brush, at)

    def fill_polygon(self, corners: Sequence[Point], brush: Brush) -> None:
        """Fill a polygon, without its outline."""
        xs, ys = zip(*corners, strict=True)
        area = Rect(min(xs), min(ys), max(xs), max(ys)).within(self.clip)
        if not area.empty:
            self._fill(area, areas.polygon(corners, area), brush)

    def fill_ellipse(self, x: int, y: int, across: int, down: int, brush: Brush) -> None:
        """Fill an ellipse, without its outline."""
        area = Rect(x - across, y - down, x + across, y + down).within(self.clip)
        if not area.empty:
            self._fill(area, areas.ellipse(x, y, across, down, area), brush)

    def fill_slice(self, x: int, y: int, start: int, end: int, across: int, down: int, brush: Brush) -> None:
        """Fill the polygon of an ellipse's centre and an arc's pixels."""
        xs, ys = curves.arc(start, end, across, down)
        rim = list(zip((xs + x).tolist(), (ys + y).tolist(), strict=True))
        self.fill_polygon(rim if rim and curves.sweep(start, end) == 360 else [(x, y), *rim], brush)

    def flood(self, x: int, y: int, border: int, brush: Brush) -> None:
        """Fill outwards from a pixel up to the colour `border`.

        BGI takes a run of pixels that already looks like the pattern as filled, and goes no further there, unless
        that row of the pattern is blank.
        """
        clip = self.clip
        if not clip.holds(x, y):
            return
        pixels, unfilled = self.pixels[clip.slices], None
        if brush.pattern != SOLID_PATTERN:
            blank_rows = np.frombuffer(brush.pattern, np.uint8)[np.arange(clip.top, clip.bottom + 1) % 8] == 0
            unfilled = pixels != self._painted(brush, clip.slices)
            unfilled[blank_rows] = True
        self._fill(clip, shapes.flood(pixels != border, x - clip.left, y - clip.top, unfilled), brush)

    def _fill(self, area: Rect, inside: Mask, brush: Brush) -> None:
        paint = np.uint8(brush.colour) if brush.pattern == SOLID_PATTERN else self._painted(brush, area.slices)
        np.copyto(self.pixels[area.slices], paint, where=inside)

    def _painted(self, brush: Brush, at: tuple[slice, slice]) -> Pixels:
        """Return a part of the screen as a brush would leave it."""
        height, width = self.pixels.shape
        ink = tiled(brush.pattern, -(-height // 8) * 8, width)[at]
        return ink.view(np.uint8) * np.uint8(brush.colour)


@lru_cache(maxsize=256)
def _figure_pixels(figure: Figure, cga_driver: bool) -> tuple[Numbers, Numbers]:
    """Return the y and x of a figure's pixels, from the corner of its box."""
    ys, xs = lines.pixels_of_many(figure.lines, cga_driver)
    return ys - figure.box.top, xs - figure.box.left
