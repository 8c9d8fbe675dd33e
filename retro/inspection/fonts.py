"""What `retro inspect` says and shows of a stroked font."""

from itertools import pairwise

import numpy as np

from formats.chr import StrokedFont
from formats.picture import PC_COLOURS, Picture
from retro.sdk.inspection import Description
from vga import stroked

_COLUMNS = 16
_MARGIN = 3
_GRID, _INK = 1, 15


def of_font(font: StrokedFont) -> Description:
    """Describe a font by its name, its characters and its heights."""
    first, last = min(font.glyphs), max(font.glyphs)
    facts = {
        "name": font.name,
        "first": first,
        "widths": [glyph.width for glyph in font.glyphs.values()],
        "cap_height": font.cap_height,
        "baseline": font.baseline,
        "descender": font.descender,
    }
    lines = [
        f"{font.name or 'Without a name'}: characters {first} to {last}",
        f"At size 4, text is {font.cap_height - font.descender} pixels high, of which descenders take "
        f"{font.baseline - font.descender}",
    ]
    return Description(facts, lines, _sheet(font))


def _sheet(font: StrokedFont) -> Picture:
    """Draw the characters at size 4, in a grid with a row for every sixteen codes."""
    points = [point for glyph in font.glyphs.values() for stroke in glyph.strokes for point in stroke]
    xs, ys = zip((0, 0), *points, strict=True)
    left, baseline = 1 + _MARGIN - min(xs), 1 + _MARGIN + max(ys)
    width, height = left + max(xs) + 1 + _MARGIN, baseline - min(ys) + 1 + _MARGIN
    first_row, last_row = min(font.glyphs) // _COLUMNS, max(font.glyphs) // _COLUMNS
    pixels = np.zeros(((last_row - first_row + 1) * height + 1, _COLUMNS * width + 1), np.uint8)
    pixels[::height] = pixels[:, ::width] = _GRID
    for code, glyph in font.glyphs.items():
        if glyph.strokes:
            box, ink = stroked.render([line for each in glyph.strokes for line in pairwise((x, -y) for x, y in each)])
            row, column = divmod(code, _COLUMNS)
            pixels[box.moved(column * width + left, (row - first_row) * height + baseline).slices][ink] = _INK
    return Picture(pixels, PC_COLOURS)
