"""A scenario's name in the stroked font that came with the original, if that lies beside the scenario (SS-50)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from formats.chr import StrokedFont, parse
from formats.errors import MissingFile
from formats.files import Files
from vga import Rect, stroked
from vga.font import Mask, encode

_FILE = "TRIP.CHR"


class Line(NamedTuple):
    """A line of text, with the place and the pixels of its ink."""

    text: str
    rect: Rect
    ink: Mask


def font_beside(files: Files, scenario: str) -> StrokedFont | None:
    """Return the font in a scenario's folder, or None if there is none. Raise `BadFile` if it is damaged."""
    folder, slash, _ = scenario.rpartition("/")
    name = folder + slash + _FILE
    try:
        return parse(files.read(name), name)
    except MissingFile:
        return None


def fitted(font: StrokedFont, title: str, room: Rect) -> list[Line]:
    """Return a title in the middle of `room`, in one or two lines, at the largest of BGI's sizes that fits.

    There are no lines if no size fits, or if the font lacks one of the title's characters.
    """
    words = title.split()
    if not words or not all(code in font.glyphs and font.glyphs[code].strokes for code in encode("".join(words))):
        return []
    for scale in reversed(stroked.SCALES.values()):
        for texts in _line_breaks(font, words):
            sizes = [stroked.text_size(font, text, scale) for text in texts]
            if max(width for width, _ in sizes) <= room.width and sum(height for _, height in sizes) <= room.height:
                lines = _centred(font, texts, scale, room)
                # A font's strokes may reach beyond the sizes that it declares.
                if all(line.rect.within(room) == line.rect for line in lines):
                    return lines
    return []


def _line_breaks(font: StrokedFont, words: list[str]) -> Iterator[list[str]]:
    """Yield the words as one line, and then as the two lines that are most alike in width."""
    yield [" ".join(words)]
    pairs = [[" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words))]
    if pairs:
        yield min(pairs, key=lambda pair: max(stroked.text_size(font, text, stroked.SCALES[4]) for text in pair))


def _centred(font: StrokedFont, texts: list[str], scale: stroked.Scale, room: Rect) -> list[Line]:
    """Return lines one below the other, with their ink in the middle of `room`."""
    _, height = stroked.text_size(font, "", scale)
    drawn = [stroked.render(stroked.segments(font, text, scale, (0, n * height))) for n, text in enumerate(texts)]
    if scale[0] > 1:
        drawn = [_thickened(box, ink) for box, ink in drawn]
    top, bottom = drawn[0][0].top, drawn[-1][0].bottom
    down = room.centred(1, bottom - top + 1).top - top
    return [
        Line(text, box.moved(room.centred(box.width, 1).left - box.left, down), ink)
        for text, (box, ink) in zip(texts, drawn, strict=True)
    ]


def _thickened(box: Rect, ink: Mask) -> tuple[Rect, Mask]:
    """Make lines two pixels thick. A stem is several strokes side by side, which move apart when they are enlarged."""
    wide = np.pad(ink, ((0, 0), (0, 1))) | np.pad(ink, ((0, 0), (1, 0)))
    thick = np.pad(wide, ((0, 1), (0, 0))) | np.pad(wide, ((1, 0), (0, 0)))
    return Rect(box.left, box.top, box.right + 1, box.bottom + 1), thick
