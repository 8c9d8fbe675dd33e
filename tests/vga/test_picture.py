"""Every mode, and pictures that a program shapes by the registers: drawing, text and the mouse follow them."""

from random import Random

import numpy as np
import pytest

from mouse import Mouse
from mouse.driver import ARROW
from retro.recording.schema import Picture
from retro.runtime.runner import picture_hash
from tests.vga.cards import CRTC, GRAPHICS, SEQUENCER, card, lit, put, put_attribute, split_after, unchain
from vga import Adapter, Canvas, Rect
from vga.modes import MODES

GRAPHICS_MODES = {
    **dict.fromkeys((0x04, 0x05), (320, 200, 4)),
    0x06: (640, 200, 2),
    0x0D: (320, 200, 16),
    0x0E: (640, 200, 16),
    0x10: (640, 350, 16),
    0x11: (640, 480, 2),
    0x12: (640, 480, 16),
    0x13: (320, 200, 256),
    0x101: (640, 480, 256),
    0x103: (800, 600, 256),
    0x105: (1024, 768, 256),
}


def texts(screen):
    return [(label.text, tuple(label.rect)) for label in screen.labels()]


@pytest.mark.rule("HW-1", "HW-20", "HW-24", "HW-28")
@pytest.mark.parametrize("mode", GRAPHICS_MODES, ids=hex)
def test_drawing_and_the_mouse_reach_the_last_pixel(mode):
    width, height, colours = GRAPHICS_MODES[mode]
    adapter = Adapter()
    screen, mouse = Canvas(adapter), Mouse(adapter)
    adapter.set_mode(mode)
    corner = width - 1, height - 1
    screen.put_pixel(*corner, 255)
    assert (adapter.picture().shape, lit(adapter.picture())) == ((height, width), {corner})
    assert adapter.int10(0x0D00, 0, *corner).al == colours - 1
    mouse.point_at(5000, 5000)
    assert (mouse.pixel, mouse.position) == (corner, (638 if width == 320 else width - 1, height - 1))
    mouse.point_at(101, 51)
    mouse.show()
    assert adapter.scanout()[52, 102] == min(15, colours - 1), "the arrow's first white pixel"


@pytest.mark.parametrize("mode", GRAPHICS_MODES, ids=hex)
def test_the_bios_writes_in_the_last_cell(mode):
    adapter = card(mode)
    console = adapter.bios.consoles[0]
    columns, rows = adapter.int10(0x0F00).ah, adapter.int10(0x1130).dl + 1
    console.print(columns - 1, rows - 1, "█A", 1)
    high = adapter.int10(0x1130).cx
    assert lit(adapter.picture()) == {(columns * 8 - 1 - x, rows * high - 1 - y) for x in range(8) for y in range(high)}


@pytest.mark.rule("HW-11")
def test_a_pattern_fills_a_screen_whose_height_is_no_multiple_of_8():
    screen = Canvas(card(0x10))
    screen.bar(screen.rect, 1, bytes([0, 0, 0, 0, 0, 0x01, 0, 0]))
    assert lit(screen.pixels) == {(x, y) for x in range(7, 640, 8) for y in range(5, 350, 8)}


@pytest.mark.rule("HW-42")
def test_drawing_in_a_cga_mode_lands_in_its_two_banks():
    adapter = card(0x04)
    screen = Canvas(adapter)
    screen.put_pixel(5, 2, 2)
    screen.put_pixel(3, 3, 1)
    assert (adapter.read(81), adapter.read(0x2000 + 80)) == (0b00100000, 0b00000001)
    adapter.start_address = 40
    assert lit(adapter.picture()) == {(5, 0), (3, 1)}, "40 words are one row of each bank"


@pytest.mark.rule("HW-40")
@pytest.mark.parametrize(("height", "rate", "pages"), [(200, 70, 4), (240, 60, 3), (400, 70, 2)])
def test_drawing_and_the_mouse_follow_an_unchained_mode(height, rate, pages):
    adapter = card(0x13)
    screen, mouse = Canvas(adapter), Mouse(adapter)
    unchain(adapter, height)
    assert (screen.rect, adapter.mode.rate, adapter.mode.pages) == (Rect(0, 0, 319, height - 1), rate, pages)
    screen.draw_on_page(1)
    screen.put_pixel(319, height - 1, 77)
    assert adapter.plane(3)[2 * 80 * height - 1] == 77
    assert not adapter.picture().any()
    screen.show_page(1)
    assert lit(adapter.picture()) == {(319, height - 1)}
    mouse.point_at(319, 999)
    assert mouse.pixel == (319, height - 1)


@pytest.mark.rule("HW-28")
def test_a_range_that_the_program_set_outlasts_a_change_of_size():
    adapter = card(0x13)
    mouse = Mouse(adapter)
    mouse.int33(8, cx=10, dx=50)
    unchain(adapter, 240)
    mouse.point_at(0, 239)
    assert mouse.pixel == (0, 50)


def test_drawing_follows_the_row_offset():
    adapter = card(0x0D)
    screen = Canvas(adapter)
    put(adapter, CRTC, 0x13, 32)
    screen.put_pixel(8, 3, 1)
    assert (lit(adapter.picture()), adapter.plane(0)[3 * 64 + 1]) == ({(8, 3)}, 0x80)


@pytest.mark.rule("HW-25")
def test_a_mode_set_restores_the_arrow():
    adapter = card(0x12)
    mouse = Mouse(adapter)
    mouse.int33(9, data=bytes(64))
    adapter.set_mode(0x10)
    assert mouse.cursor is ARROW


@pytest.mark.rule("HW-43", "HW-20")
@pytest.mark.parametrize(
    ("calls", "size", "last_cell", "position"),
    [
        ([(0x0001,)], (360, 400), (351, 384, 359, 399), (624, 192)),
        ([(0x1112,)], (720, 400), (711, 392, 719, 399), (632, 392)),
        ([(0x1111,)], (720, 400), (711, 378, 719, 391), (632, 216)),
        ([(0x1201, 0x30), (0x0003,), (0x1112,)], (640, 350), (632, 336, 639, 343), (632, 336)),
    ],
    ids=["40x25", "80x50", "80x28", "80x43"],
)
def test_text_and_the_mouse_follow_the_cells(calls, size, last_cell, position):
    adapter = Adapter()
    screen, mouse = Canvas(adapter), Mouse(adapter)
    for call in calls:
        adapter.int10(*call)
    adapter.int10(0x0100, cx=0x2000)
    adapter.bios.consoles[0].print(adapter.mode.columns - 1, adapter.mode.rows - 1, "Z", 7)
    assert (adapter.picture().shape[::-1], texts(screen)) == (size, [("Z", last_cell)])
    mouse.point_at(*Rect(*last_cell).centre)
    mouse.show()
    assert (mouse.position, mouse.pixel) == (position, last_cell[:2])
    ys, xs = (adapter.scanout() != adapter.picture()).nonzero()
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == last_cell


@pytest.mark.rule("HW-41")
def test_text_scrolls_smoothly_above_a_split():
    adapter = Adapter()
    screen = Canvas(adapter)
    adapter.int10(0x0100, cx=0x2000)
    for row, text in ((0, "Score"), (2, "gone"), (3, "first"), (26, "last")):
        adapter.write_bytes(row * 160 + 4, b"".join(bytes((code, 7)) for code in text.encode()))
    adapter.start_address = 3 * 80
    unscrolled = adapter.picture()
    split_after(adapter, 367)
    put(adapter, CRTC, 0x08, 5)
    put_attribute(adapter, 0x13, 2)
    put_attribute(adapter, 0x10, 0x2C)
    assert texts(screen) == [("first", (15, 0, 59, 10)), ("last", (15, 363, 50, 367)), ("Score", (18, 368, 62, 383))]
    assert np.array_equal(adapter.picture()[:368, :717], unscrolled[5:373, 3:])


def test_the_same_pixels_in_another_shape_are_another_picture():
    tall, wide = card(0x0D), card(0x0E)
    put(tall, CRTC, 0x09, 0x40)
    assert tall.picture().tobytes() == wide.picture().tobytes()
    assert picture_hash(tall) != picture_hash(wide)


@pytest.mark.parametrize("mode", MODES, ids=hex)
def test_any_values_in_the_crt_controller_give_a_picture(mode):
    dice = Random(mode)
    adapter = card(mode)
    screen, mouse = Canvas(adapter), Mouse(adapter)
    mouse.show()
    for _ in range(12):
        for index in dice.sample(range(25), 6):
            put(adapter, CRTC, 0x11, 0)
            put(adapter, CRTC, index, dice.choice([0, 255, dice.randrange(256)]))
        put_attribute(adapter, 0x13, dice.randrange(16))
        mouse.point_at(dice.randrange(2000), dice.randrange(2000))
        adapter.int10(0x0500 | dice.randrange(8))
        adapter.int10(0x0200, dx=dice.randrange(0x10000))
        adapter.int10(0x0E41, 7)
        if not adapter.mode.text:
            screen.bar(screen.rect, 1, 3)
        screen.labels()
        Picture(adapter.mode.width, adapter.mode.height, adapter.scanout().tobytes(), b"")
        assert adapter.scanout().shape == adapter.picture().shape == (adapter.mode.height, adapter.mode.width)


@pytest.mark.rule("HW-4")
@pytest.mark.parametrize("mode", [0x03, 0x04, 0x06, 0x12, 0x13, 0x105], ids=hex)
def test_a_block_is_written_as_its_bytes_would_be(mode):
    dice = Random(mode)
    by_block, by_byte = card(mode), card(mode)
    for turn in range(40):
        offset, data = dice.choice([0, 0x1FF0, 0xFFF0]) + dice.randrange(9), dice.randbytes(dice.randrange(40))
        registers = [(GRAPHICS, dice.choice([0, 1, 3, 5, 8]), dice.randrange(256)), (SEQUENCER, 2, dice.randrange(16))]
        for adapter in (by_block, by_byte):
            adapter.int10(0x4F05, dx=turn % 16)
            adapter.read(offset)
            for register in registers if turn >= 10 else []:
                put(adapter, *register)
        by_block.write_bytes(offset, data)
        for at, value in enumerate(data, offset):
            by_byte.write(at, value)
        assert np.array_equal(by_block.memory.pixels, by_byte.memory.pixels)


def test_a_block_may_be_an_array_and_wraps_at_64_kb():
    adapter = card(0x13)
    image = np.arange(64000).reshape(320, 200).T % 251
    adapter.write_bytes(0, image)
    assert np.array_equal(adapter.picture(), image)
    adapter.write_bytes(1, bytes(0x10000) + b"\5")
    assert lit(adapter.picture()) == {(1, 0)}


def test_a_plane_keeps_its_size_in_every_mode():
    assert {len(card(mode).plane(3)) for mode in MODES} == {0x10000}


def test_the_bios_names_a_monochrome_mode_that_it_lacks():
    adapter = card(0x12)
    with pytest.warns(UserWarning, match="INT 10h: there is no mode 07h; there are 00h"):
        adapter.int10(0x0007)
    assert adapter.mode.number == 0x12


@pytest.mark.rule("HW-16")
def test_vesa_says_what_it_is():
    r = Adapter().int10(0x4F00)
    assert (r.ax, r.data[:6], r.data[18:20], len(r.data)) == (0x004F, b"VESA\2\1", b"\x10\0", 256)
