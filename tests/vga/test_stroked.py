"""Text in stroked fonts, and our own font."""

import json
import unicodedata
from fractions import Fraction

import pytest

from vga.font import CP437
from vga.stroked import SCALES, Glyph, StrokedFont, render, segments, text_size
from vga.stroked_font import stand_in

pytestmark = pytest.mark.rule("FM-56")

FONT = StrokedFont("TEST", 24, 0, -7, {ord("A"): Glyph(19, (((0, -7), (8, 21), (16, 0)),))})
ASCII = "".join(map(chr, range(33, 127)))
ACCENTED = [each for each in CP437 if each.isalpha() and len(unicodedata.normalize("NFD", each)) == 2]


def test_a_width_is_summed_and_then_scaled_without_the_characters_that_the_font_lacks():
    assert text_size(FONT, "AbAA", SCALES[1]) == (34, 18)
    assert text_size(FONT, "A", (Fraction(1, 2), Fraction(3))) == (9, 93)


def test_segments_across_and_upward():
    scale = Fraction(1, 2), Fraction(3, 5)
    across = segments(FONT, "AA", scale, (100, 50))
    assert across[:3] == [((100, 54), (104, 38)), ((104, 38), (108, 50)), ((109, 54), (113, 38))]
    upward = segments(FONT, "AA", scale, (100, 50), vertical=True)
    assert upward[:3] == [((104, 50), (88, 46)), ((88, 46), (100, 42)), ((104, 41), (88, 37))]


def test_our_font_has_the_measured_heights_and_widths_near_the_measured_ones(shared):
    vectors = json.loads((shared / "vectors" / "bgi" / "bgi.json").read_text())
    ops = [op for case in vectors if case["call"] == "text_metrics_stroked" for op in case["ops"]]
    assert len(ops) == 90
    for style, width, height in zip(ops[::3], ops[1::3], ops[2::3], strict=True):
        (number, _, size), (text,) = style[1], width[1]
        ours = text_size(stand_in(number), text, SCALES[size])
        assert ours[1] == height[2]
        assert ours[0] == pytest.approx(width[2], rel=0.25)


def test_our_font_has_a_shape_of_its_own_for_each_character_within_its_width_and_height():
    font, seen = stand_in(3), set()
    for character in (*ASCII, *ACCENTED):
        box, ink = render(segments(font, character, SCALES[4], (0, 0)))
        width, height = text_size(font, character, SCALES[4])
        assert -2 <= box.left <= box.right <= width, character
        assert -height <= box.top <= box.bottom <= -font.descender, character
        seen.add((box, ink.tobytes()))
    assert len(seen) == len(ASCII) + len(ACCENTED) == 94 + 31


@pytest.mark.parametrize(("size", "stem"), [(2, 1), (3, 2), (6, 2), (10, 5)])
def test_a_bold_stem_is_solid(size, stem):
    _, ink = render(segments(stand_in(1), "|", SCALES[size], (0, 0)))
    assert (ink.shape[1], ink.all()) == (stem, True)


def test_a_font_that_bgi_lacks_is_named():
    with pytest.raises(ValueError, match="no stroked font 11"):
        stand_in(11)
