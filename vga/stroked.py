"""Text in a stroked font: its size, and the lines that draw it."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np

from formats.chr import Glyph, StrokedFont
from vga import shapes
from vga.font import Mask, encode
from vga.rect import Rect
from vga.shapes import Point

__all__ = ["SCALES", "Glyph", "Scale", "Segment", "StrokedFont", "render", "segments", "text_size"]

Scale = tuple[Fraction, Fraction]
"""The factors along the line of text and across it."""
Segment = tuple[Point, Point]

_FACTORS = ("3/5", "2/3", "3/4", "1", "4/3", "5/3", "2", "5/2", "3", "4")
SCALES: dict[int, Scale] = {size: (Fraction(factor), Fraction(factor)) for size, factor in enumerate(_FACTORS, 1)}
"""The scales of BGI's sizes 1 to 10."""


def text_size(font: StrokedFont, text: str, scale: Scale) -> tuple[int, int]:
    """Return what BGI's `textwidth` and `textheight` give. They are the same for vertical text."""
    width = sum(glyph.width for glyph in _glyphs(font, text))
    return int(width * scale[0]), int((font.cap_height - font.descender) * scale[1])


def segments(font: StrokedFont, text: str, scale: Scale, origin: Point, vertical: bool = False) -> list[Segment]:
    """Return the lines of a text, in screen coordinates. Vertical text reads upward.

    `origin` is the start of the baseline. Free Pascal's BGI puts it on the text's bottom edge, with descenders below.
    """
    along, across = scale
    # Bold text is thin below size 3, where wider stems would touch.
    shifts = range(1 + int(along + Fraction(1, 4)) if font.is_bold else 1)
    found: list[Segment] = []
    width = 0
    for glyph in _glyphs(font, text):
        start = int(width * along)
        for stroke, shift in product(glyph.strokes, shifts):
            points = [(start + shift + _scaled(font, x, along), _scaled(font, y, across)) for x, y in stroke]
            if vertical:
                found += pairwise((origin[0] - up, origin[1] - on) for on, up in points)
            else:
                found += pairwise((origin[0] + on, origin[1] - up) for on, up in points)
        width += glyph.width
    return found


def render(lines: list[Segment]) -> tuple[Rect, Mask]:
    """Return the smallest rectangle round some lines, of which there must be one, and their pixels in it."""
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    box = Rect(min(xs), min(ys), max(xs), max(ys))
    ink = np.zeros((box.height, box.width), bool)
    for start, end in set(lines):
        columns, rows, _ = shapes.line(start, end, box)
        ink[rows - box.top, columns - box.left] = True
    return box, ink


def _glyphs(font: StrokedFont, text: str) -> list[Glyph]:
    """Return the glyphs of a text, leaving out the characters that the font lacks."""
    return [font.glyphs[code] for code in encode(text) if code in font.glyphs]


def _scaled(font: StrokedFont, steps: int, factor: Fraction) -> int:
    """Return a coordinate in pixels: cut towards zero, but rounded in a finer font, to keep its curves even."""
    top, bottom = steps * factor.numerator, font.steps_per_pixel * factor.denominator
    if font.steps_per_pixel > 1:
        return (2 * top + bottom) // (2 * bottom)
    return top // bottom if top >= 0 else -(-top // bottom)
