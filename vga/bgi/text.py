"""Text in the 8 x 8 font and in stroked ones: its size, its place, and drawing it."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from vga import stroked
from vga.bgi.constants import BOTTOM_TEXT, CENTER_TEXT, LEFT_TEXT, RIGHT_TEXT
from vga.bgi.lines import Figure
from vga.bgi.page import Page
from vga.font import FONT_8X8, render
from vga.labels import Label
from vga.rect import Rect
from vga.stroked import Scale, StrokedFont
from vga.stroked_font import stand_in

BORLANDS_FONTS = "TRIP", "LITT", "SANS", "GOTH", "SCRI", "SIMP", "TSCR", "LCOM", "EURO", "BOLD"
"""The names inside the files of fonts 1 to 10."""


@dataclass(frozen=True, eq=False)
class Typeface:
    """A stroked font that is compared by identity, so that what is drawn in it can be cached."""

    font: StrokedFont


@cache
def our_typeface(number: int) -> Typeface:
    """Return what stands in for one of Borland's fonts."""
    return Typeface(stand_in(number))


class BitmapStyle(NamedTuple):
    """The 8 x 8 font, so many times enlarged."""

    scale: int
    vertical: bool

    def size(self, text: str) -> tuple[int, int]:
        """Return a text's length and height."""
        return 8 * self.scale * len(text), 8 * self.scale

    def draw(self, page: Page, box: Rect, text: str, colour: int) -> Label | None:
        """Draw the characters that lie wholly inside the clipping rectangle, and return those."""
        cell, shown = 8 * self.scale, box.within(page.clip)
        if self.vertical:
            before, past, thickness = box.bottom - shown.bottom, box.bottom + 1 - shown.top, shown.width
        else:
            before, past, thickness = shown.left - box.left, shown.right + 1 - box.left, shown.height
        first, last = -(-before // cell), past // cell
        if thickness < cell or first >= last:
            return None
        text = text[first:last]
        ink = render(FONT_8X8, text, self.scale, self.scale)
        if self.vertical:
            ink, area = np.rot90(ink), Rect.sized(box.left, box.bottom + 1 - last * cell, cell, len(text) * cell)
        else:
            area = Rect.sized(box.left + first * cell, box.top, len(text) * cell, cell)
        np.copyto(page.pixels[area.slices], np.uint8(colour), where=ink)
        return Label(text, area)


class StrokedStyle(NamedTuple):
    """A stroked font at a scale."""

    typeface: Typeface
    scale: Scale
    vertical: bool

    def size(self, text: str) -> tuple[int, int]:
        """Return a text's length and height."""
        return stroked.text_size(self.typeface.font, text, self.scale)

    def draw(self, page: Page, box: Rect, text: str, colour: int) -> Label | None:
        """Draw a text with its baseline along the foot of its box, and return it with the rectangle of its ink."""
        if not (figure := _figure(self, text)):
            return None
        x, y = box.right + 1 if self.vertical else box.left, box.bottom + 1
        page.figure(figure, x, y, colour)
        area = figure.box.moved(x, y).within(page.clip)
        return None if area.empty else Label(text, area)


Style = BitmapStyle | StrokedStyle


@lru_cache(maxsize=256)
def _figure(style: StrokedStyle, text: str) -> Figure | None:
    segments = stroked.segments(style.typeface.font, text, style.scale, (0, 0), style.vertical)
    return Figure(np.array(segments).reshape(-1, 4)) if segments else None


def placed(style: Style, text: str, x: int, y: int, horiz: int, vert: int) -> Rect:
    """Return the box of a text that is justified on a point. Vertical text lies left of it, unless it is centred."""
    width, height = style.size(text)
    if style.vertical:
        width, height = height, width
        horiz = RIGHT_TEXT if horiz == LEFT_TEXT else horiz
    left = {CENTER_TEXT: x - width // 2 + 1, RIGHT_TEXT: x - width}.get(horiz, x)
    top = {CENTER_TEXT: y - height // 2, BOTTOM_TEXT: y - height}.get(vert, y)
    return Rect.sized(left, top, width, height)


def joined(earlier: Label, later: Label | None, words: str) -> Label:
    """Return a string with the `words` that were written after it. `later` is what showed of those."""
    if later is None:
        return earlier if words.strip() else Label(earlier.text + words, earlier.rect)
    lefts, tops, rights, bottoms = zip(earlier.rect, later.rect, strict=True)
    return Label(earlier.text + later.text, Rect(min(lefts), min(tops), max(rights), max(bottoms)))
