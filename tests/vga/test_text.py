"""Text mode, the BIOS's characters in every mode, and the fonts. More BIOS calls are in dosbox/cases.py."""

import numpy as np
import pytest

from tests.vga.cards import CRTC, GRAPHICS, SEQUENCER, card, lit, put
from vga import FONT_8X8, FONT_8X16, Canvas, Rect
from vga.font import CP437, encode


def cell(adapter, column, row, frame=8):
    """Return a cell's pixels. In frame 8 the cursor is off and blinking characters are on."""
    return adapter.scanout(frame)[row * 16 :, column * 9 :][:16, :9]


def poke(adapter, column, row, code, attribute):
    adapter.write(row * 160 + column * 2, code)
    adapter.write(row * 160 + column * 2 + 1, attribute)


def teletype(adapter, text, colour=0):
    for code in text.encode():
        adapter.int10(0x0E00 | code, colour)


def strings(adapter):
    return [(label.text, label.rect.left // 9, label.rect.top // 16) for label in Canvas(adapter).labels()]


@pytest.mark.rule("HW-1", "HW-17")
def test_a_cell_at_b800_is_a_character_and_its_colours():
    adapter = card(0x03)
    poke(adapter, 79, 24, ord("R"), 0x1E)
    assert (cell(adapter, 79, 24)[:, :8] == np.where(FONT_8X16.glyphs[ord("R")], 14, 1)).all()
    assert len(lit(adapter.scanout(8))) == 9 * 16
    assert (adapter.plane(0)[3998], adapter.plane(1)[3998]) == (ord("R"), 0x1E)


@pytest.mark.rule("HW-1")
def test_the_ninth_column_repeats_the_eighth_only_from_c0_to_df():
    adapter = card(0x03)
    adapter.int10(0x1100, 0x1000, 256, 0, b"\x01" * 4096)
    for code in range(256):
        poke(adapter, code % 80, code // 80, code, 0x07)
    picture = adapter.scanout(8)
    assert [code for code in range(256) if picture[code // 80 * 16, code % 80 * 9 + 8]] == list(range(0xC0, 0xE0))


@pytest.mark.rule("HW-17")
def test_bit_7_blinks_or_else_brightens_the_background():
    adapter = card(0x03)
    poke(adapter, 5, 5, 0xDB, 0x9E)
    assert [cell(adapter, 5, 5, frame)[0, 0] for frame in (0, 15, 16, 31, 32)] == [14, 14, 1, 1, 14]
    poke(adapter, 6, 5, 0x20, 0x9E)
    adapter.int10(0x1003, 0)
    assert (cell(adapter, 5, 5, 16)[0, 0], cell(adapter, 6, 5, 16)[0, 0]) == (14, 9)


@pytest.mark.rule("HW-17")
def test_the_cursor_blinks_in_its_cells_colour():
    adapter = card(0x03)
    poke(adapter, 2, 1, 0x20, 0x0C)
    adapter.int10(0x0200, dx=0x0102)
    underline = {(x, y) for x in range(18, 27) for y in (29, 30)}
    assert [lit(adapter.scanout(frame)) for frame in (0, 7, 8, 15, 16)] == [underline] * 2 + [set()] * 2 + [underline]
    assert adapter.scanout(0)[29, 18] == 12
    adapter.int10(0x0100, cx=0x0007)
    assert len(lit(adapter.scanout(0))) == 9 * 16


@pytest.mark.rule("HW-17")
@pytest.mark.parametrize(
    "hide",
    [
        lambda adapter: adapter.int10(0x0100, cx=0x2000),
        lambda adapter: adapter.int10(0x0200, dx=0x1900),
        lambda adapter: put(adapter, CRTC, 0x0A, 0x2D),
        lambda adapter: put(adapter, CRTC, 0x0B, 3),
    ],
)
def test_ways_to_hide_the_cursor(hide):
    adapter = card(0x03)
    assert adapter.scanout(0).any()
    hide(adapter)
    assert not adapter.scanout(0).any()


@pytest.mark.rule("HW-17")
def test_the_font_is_in_plane_2_and_a_mode_set_restores_it():
    adapter = card(0x03)
    poke(adapter, 0, 0, 1, 7)
    for setting in ((SEQUENCER, 2, 4), (SEQUENCER, 4, 6), (GRAPHICS, 5, 0)):
        put(adapter, *setting)
    for line in range(16):
        adapter.write(32 + line, 0x40 * (line == 3))
    assert lit(adapter.scanout(8)) == {(1, 3)}
    adapter.set_mode(0x03, keep_memory=True)
    assert ((cell(adapter, 0, 0)[:, :8] == 7) == FONT_8X16.glyphs[1]).all()


@pytest.mark.rule("HW-15")
def test_teletype_wraps_rings_and_scrolls_with_the_colour_under_the_cursor():
    adapter, rings = card(0x03), []
    adapter.bios.bell = lambda: rings.append(1)
    adapter.int10(0x0600, 0x1E00, 0x1800, 0x184F)
    teletype(adapter, "top\r\n\a" + " " * 78 + "wrax\bp\t")
    assert strings(adapter) == [("top", 0, 0), ("wr", 78, 1), ("ap○", 0, 2)]
    assert rings == [1]
    teletype(adapter, "\n" * 23)
    assert strings(adapter) == [("wr", 78, 0), ("ap○", 0, 1)]
    assert (adapter.int10(0x0300).dx, adapter.read(3999)) == (0x1803, 0x1E)


@pytest.mark.rule("HW-15")
def test_scrolling_a_window_further_than_its_height_only_clears_it():
    adapter = card(0x03)
    teletype(adapter, "a\r\nb\r\nc\r\nd")
    adapter.int10(0x0609, 0x0700, 0x0100, 0x02FF)
    assert strings(adapter) == [("a", 0, 0), ("d", 0, 3)]


@pytest.mark.rule("HW-15")
@pytest.mark.parametrize(("mode", "font"), [(0x0D, FONT_8X8), (0x12, FONT_8X16), (0x13, FONT_8X8), (0x101, FONT_8X16)])
def test_teletype_draws_in_graphics_and_the_bios_reads_it_back(mode, font):
    adapter = card(mode)
    teletype(adapter, "\n Q\b", 9)
    assert lit(adapter.scanout()) == {(x + 8, y + font.height) for x, y in lit(font.glyphs[ord("Q")])}
    assert (adapter.scanout().max(), adapter.int10(0x0800).al) == (9, ord("Q"))


def test_the_strings_of_a_text_screen_part_at_gaps_and_box_lines():
    adapter = card(0x03)
    adapter.bios.consoles[0].print(2, 3, "║New game│Quit  Ärger", 7)
    assert strings(adapter) == [("New game", 3, 3), ("Quit", 12, 3), ("Ärger", 18, 3)]
    assert Canvas(adapter).labels()[1].rect == Rect(108, 48, 143, 63)
    with pytest.raises(RuntimeError, match="no drawing in text mode"):
        Canvas(adapter).clear()


@pytest.mark.rule("HW-18")
@pytest.mark.parametrize("font", [FONT_8X8, FONT_8X16])
def test_a_font_has_a_shape_of_its_own_for_all_of_code_page_437(font):
    assert font.glyphs.shape == (256, font.height, 8)
    assert [code for code in range(256) if not font.glyphs[code].any()] == [0, 32, 255]
    assert len({glyph.tobytes() for glyph in font.glyphs}) == 254


@pytest.mark.rule("HW-18")
def test_text_goes_into_code_page_437():
    assert encode(CP437[1:]) == bytes(range(1, 256))
    assert encode("é╬☺ Łá\N{RIGHT SINGLE QUOTATION MARK}È") == b"\x82\xce\x01 ?\xa0'E"
