"""Our own stroked font, at the sizes of Borland's. Its source is `fonts/stroked.txt`."""

import math
import unicodedata
from fractions import Fraction
from functools import cache
from importlib import resources
from typing import NamedTuple

from formats.chr import Glyph, Stroke, StrokedFont
from vga.font import CP437

_STEPS_PER_PIXEL = 240
_LINES_PER_CURVE = 4
_ACCENT_RISE = 5 * _STEPS_PER_PIXEL
"""How much higher an accent stands over a capital than over a small letter."""
_CEDILLA = "\N{COMBINING CEDILLA}"


class _Style(NamedTuple):
    """How our drawing is fitted to one of Borland's fonts."""

    cap_height: int
    descender: int
    scale: Fraction = Fraction(1)
    is_bold: bool = False


_TRIPLEX = _Style(24, -7, is_bold=True)
_SMALL = _Style(7, -2, Fraction(1, 3))
_PLAIN = _Style(25, -7)
_BOLD = _Style(25, -7, is_bold=True)
_STYLES = dict(enumerate((_TRIPLEX, _SMALL, _PLAIN, _BOLD, _PLAIN, _PLAIN, _TRIPLEX, _BOLD, _PLAIN, _BOLD), 1))
"""By BGI's font number. The heights of 1 to 4 add up to the measured `textheight`; the others are our choice."""


@cache
def stand_in(number: int) -> StrokedFont:
    """Return our font in place of one of BGI's, from 1 (Triplex) to 10 (Bold)."""
    if number not in _STYLES:
        raise ValueError(f"there is no stroked font {number}; they go from 1 to {len(_STYLES)}")
    style, drawn = _STYLES[number], _drawn()
    found = {code: _glyph(drawn, CP437[code]) for code in range(ord(" "), len(CP437))}
    glyphs = {code: _scaled(glyph, style.scale) for code, glyph in found.items() if glyph}
    return StrokedFont("OURS", style.cap_height, 0, style.descender, glyphs, _STEPS_PER_PIXEL, style.is_bold)


def _scaled(glyph: Glyph, scale: Fraction) -> Glyph:
    strokes = tuple(tuple((int(x * scale), int(y * scale)) for x, y in stroke) for stroke in glyph.strokes)
    return Glyph(math.ceil(glyph.width * scale), strokes)


def _glyph(drawn: dict[str, Glyph], character: str) -> Glyph | None:
    """Return a character's glyph as it was drawn, or made of a letter and an accent, or else None."""
    if character in drawn:
        return drawn[character]
    parts = unicodedata.normalize("NFD", character)
    if len(parts) != 2 or not all(part in drawn for part in parts):
        return None
    letter, accent = parts[0], parts[1]
    base = drawn["\N{LATIN SMALL LETTER DOTLESS I}" if letter == "i" else letter]
    xs = [x for stroke in base.strokes for x, _ in stroke]
    middle = (min(xs) + max(xs)) // 2
    rise = _ACCENT_RISE if letter.isupper() and accent != _CEDILLA else 0
    marks = tuple(tuple((x + middle, y + rise) for x, y in stroke) for stroke in drawn[accent].strokes)
    return Glyph(base.width, base.strokes + marks)


@cache
def _drawn() -> dict[str, Glyph]:
    """Read the source, whose first lines explain it."""
    source = (resources.files("vga") / "fonts" / "stroked.txt").read_text("utf-8")
    glyphs = {}
    for line in source.splitlines():
        if line.strip() and not line.startswith(";"):
            name, width, *words = line.split()
            character = chr(int(name[2:], 16)) if name.startswith("U+") else name
            strokes = " ".join(words).split("|") if words else []
            glyphs[character] = Glyph(int(width), tuple(_stroke(each.split()) for each in strokes))
    return glyphs


def _stroke(words: list[str]) -> Stroke:
    """Return the points of a stroke of the source, with short lines in place of its curves."""
    given = [_point(word) for word in words]
    points = []
    for index, word in enumerate(words):
        if not word.startswith("("):
            points.append(given[index])
            continue
        corner, end = given[index], given[index + 1]
        if words[index + 1].startswith("("):
            end = (corner[0] + end[0]) // 2, (corner[1] + end[1]) // 2
        points += _curve(points[-1], corner, end)
    return tuple(point for index, point in enumerate(points) if index == 0 or point != points[index - 1])


def _point(word: str) -> tuple[int, int]:
    x, y = (int(Fraction(number) * _STEPS_PER_PIXEL) for number in word.strip("()").split(","))
    return x, y


def _curve(start: tuple[int, int], corner: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """Return the points of a quadratic Bézier curve, without its start."""
    points = []
    for done in range(1, _LINES_PER_CURVE + 1):
        left = _LINES_PER_CURVE - done
        x, y = (left**2 * a + 2 * left * done * b + done**2 * c for a, b, c in zip(start, corner, end, strict=True))
        points.append((x // _LINES_PER_CURVE**2, y // _LINES_PER_CURVE**2))
    return points
