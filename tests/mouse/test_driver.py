"""INT 33h with a hand on the mouse. The vectors cover what needs none."""

import numpy as np
import pytest

from mouse import LEFT, RIGHT, Mouse
from mouse.driver import EVERY_EVENT, WHEEL, Cursor
from tests.vga.cards import card, lit
from vga import Canvas

DOT = bytes([0xFF] * 32 + [0, 0x80] + [0] * 30)
"""A cursor that inverts its top left pixel."""


def adapter_and_mouse(mode=0x12):
    adapter = card(mode)
    return adapter, Mouse(adapter)


def status(mouse):
    r = mouse.int33(3)
    return r.bx, r.cx, r.dx


def mickeys(mouse):
    r = mouse.int33(0x0B)
    return r.cx, r.dx


def button_count(mouse, function, button):
    r = mouse.int33(function, button)
    return r.ax, r.bx, r.cx, r.dx


@pytest.mark.rule("HW-20", "HW-23")
def test_a_reset_forgets_all_but_the_buttons_that_are_down():
    _, mouse = adapter_and_mouse()
    events = []
    mouse.int33(0x0F, cx=1, dx=1)
    mouse.roll(5, 5)
    mouse.press(LEFT, True)
    mouse.int33(0x0C, cx=0x1F, data=events.append)
    r = mouse.int33(0)
    assert (r.ax, r.bx, mickeys(mouse), button_count(mouse, 5, LEFT)[:2]) == (0xFFFF, 2, (0, 0), (1, 0))
    mouse.roll(8, 16)
    assert (status(mouse), events) == ((1, 328, 248), [])


@pytest.mark.rule("HW-23")
def test_presses_and_releases_are_counted_with_the_place_of_the_last():
    _, mouse = adapter_and_mouse()
    for x, button, down in [(10, LEFT, 1), (20, LEFT, 0), (30, LEFT, 1), (35, LEFT, 1), (40, RIGHT, 1), (50, RIGHT, 0)]:
        mouse.point_at(x, x + 1)
        mouse.press(button, bool(down))
    assert [button_count(mouse, *call) for call in ((5, LEFT), (6, LEFT), (5, RIGHT), (6, RIGHT), (5, LEFT))] == [
        (1, 2, 30, 31),
        (1, 1, 20, 21),
        (1, 1, 40, 41),
        (1, 1, 50, 51),
        (1, 0, 30, 31),
    ]


@pytest.mark.rule("HW-20", "HW-23")
def test_mickeys_are_signed_cleared_on_reading_and_go_on_at_the_edge():
    _, mouse = adapter_and_mouse()
    mouse.int33(7, cx=300, dx=330)
    mouse.int33(8, cx=235, dx=400)
    mouse.roll(50, -20)
    assert (status(mouse), mickeys(mouse), mickeys(mouse)) == ((0, 330, 235), (50, 0x10000 - 20), (0, 0))
    mouse.roll(-1, 2)
    assert status(mouse) == (0, 329, 236)


@pytest.mark.rule("HW-23", "HW-26")
def test_ratio_and_sensitivity_scale_motion_and_small_moves_add_up():
    _, mouse = adapter_and_mouse()
    mouse.int33(0x0F, cx=32, dx=4)
    mouse.int33(0x0F, cx=0, dx=0)
    for _ in range(8):
        mouse.roll(1, 1)
    assert status(mouse) == (0, 322, 256)
    mouse.int33(0x1A, 100, 25, 7)
    mouse.roll(8, 8)
    r = mouse.int33(0x1B)
    assert (status(mouse), mickeys(mouse), (r.bx, r.cx, r.dx)) == ((0, 326, 264), (16, 16), (100, 25, 7))


@pytest.mark.rule("HW-26")
def test_pointing_counts_the_hands_motion_wherever_the_cursor_is():
    _, mouse = adapter_and_mouse()
    mouse.int33(7, cx=0, dx=330)
    mouse.point_at(400, 250)
    mouse.point_at(401, 250)
    assert (status(mouse), mickeys(mouse)) == ((0, 330, 250), (81, 20))
    mouse.int33(4, cx=0, dx=0)
    mouse.point_at(403, 251)
    assert mickeys(mouse) == (2, 2)


@pytest.mark.rule("HW-20", "HW-23", "HW-26")
@pytest.mark.parametrize(
    ("mode", "pixel", "position", "shown"),
    [
        (0x03, (719, 399), (632, 192), (711, 384)),
        (0x03, (17, 16), (8, 8), (9, 16)),
        (0x0D, (319, 199), (638, 199), (319, 199)),
        (0x13, (7, -5), (14, 0), (7, 0)),
        (0x101, (700, 479), (639, 479), (639, 479)),
    ],
)
def test_pixels_and_the_virtual_screen(mode, pixel, position, shown):
    _, mouse = adapter_and_mouse(mode)
    mouse.point_at(*pixel)
    assert (status(mouse)[1:], mouse.pixel) == (position, shown)


@pytest.mark.rule("HW-23")
@pytest.mark.parametrize("mask", [1, 2, 4, 8, 16, 0b01010, 0x1F, EVERY_EVENT])
def test_the_handler_hears_only_what_its_mask_names(mask):
    _, mouse = adapter_and_mouse(0x0D)
    events = []
    mouse.int33(0x0C, cx=mask, data=events.append)
    mouse.roll(4, 2)
    for button, down in ((LEFT, True), (RIGHT, True), (LEFT, False), (RIGHT, False)):
        mouse.press(button, down)
    mouse.turn_wheel(0, -1)
    mouse.int33(4, cx=0, dx=0)
    happened = [(1, 0), (2, 1), (8, 3), (4, 2), (16, 0), (WHEEL, 0)]
    assert events == [
        (cause, buttons, 324, 101, (4, 2), (162, 101), (0, -(cause == WHEEL)))
        for cause, buttons in happened
        if cause & mask
    ]


@pytest.mark.rule("HW-21", "HW-22", "HW-24")
@pytest.mark.parametrize("mode", [0x0D, 0x12, 0x13, 0x101])
def test_the_cursor_follows_the_hand_and_never_touches_memory(mode):
    adapter, mouse = adapter_and_mouse(mode)
    Canvas(adapter).clear(5)
    mouse.int33(9, 3, 0xFFFE, data=DOT)
    mouse.int33(1)
    mouse.point_at(100, 50)
    assert lit(adapter.scanout() != 5) == {(97, 52)}
    assert adapter.scanout()[52, 97] == 10
    mouse.int33(9, data=bytes(64))
    assert len(lit(adapter.scanout() != 5)) == 16 * 16
    assert (adapter.picture() == 5).all()
    mouse.int33(2)
    assert (adapter.scanout() == 5).all()


@pytest.mark.rule("HW-24")
def test_the_arrow_points_at_its_pixel_and_a_grid_makes_a_cursor():
    adapter, mouse = adapter_and_mouse()
    Canvas(adapter).clear(5)
    mouse.show()
    assert min(lit(adapter.scanout() != 5)) == (320, 240)
    mouse.cursor = Cursor.from_grid("#.o", 1, 0)
    assert adapter.scanout()[240, 318:323].tolist() == [5, 0, 5, 15, 5]


@pytest.mark.rule("HW-25")
def test_a_mode_set_hides_the_cursor():
    adapter, mouse = adapter_and_mouse()
    mouse.show()
    adapter.set_mode(0x0D)
    assert (adapter.scanout().any(), mouse.position) == (False, (320, 199))


@pytest.mark.rule("HW-27")
def test_the_text_cursor_masks_a_cell_or_takes_over_the_blinking_one():
    adapter, mouse = adapter_and_mouse(0x03)
    adapter.bios.consoles[0].print(2, 1, " ", 0x1E)
    mouse.point_at(20, 20)
    mouse.int33(1)
    assert (adapter.scanout(8)[16:32, 18:27] == 6).all()
    mouse.int33(0x0A, 0, 0x0000, 0x04DB)
    assert (adapter.scanout(8)[16:32, 18:27] == 4).all()
    mouse.int33(0x0A, 1, 2, 3)
    assert lit(adapter.scanout(0) > 1) == {(x, y) for x in range(18, 27) for y in (18, 19)}
    assert adapter.scanout(8).max() == 1
    assert adapter.read(165) == 0x1E


@pytest.mark.rule("HW-27")
@pytest.mark.parametrize(("mode", "clear", "touching"), [(0x12, 84, 85), (0x0D, 34, 35), (0x03, 107, 108)])
def test_a_cursor_that_touches_the_excluded_area_stays_hidden_until_shown(mode, clear, touching):
    adapter, mouse = adapter_and_mouse(mode)
    mouse.point_at(clear, 50)
    mouse.int33(1)
    mouse.int33(0x10, cx=200, dx=0, si=100, di=150)
    seen = []
    for x in (clear, touching, clear):
        mouse.point_at(x, 50)
        seen.append(adapter.scanout(8).any())
    mouse.int33(1)
    mouse.point_at(touching, 50)
    assert [*seen, adapter.scanout(8).any()] == [True, False, False, True]


@pytest.mark.filterwarnings("error")
def test_numpy_integers_will_do():
    adapter, mouse = adapter_and_mouse(0x0D)
    n = np.uint8
    mouse.int33(n(9), n(3), n(0), data=np.frombuffer(DOT, n))
    mouse.int33(n(0x10), si=n(1), di=n(1))
    mouse.place(n(200), n(100))
    mouse.point_at(n(200), n(150))
    mouse.roll(n(200), np.int8(-100))
    mouse.press(n(1), np.True_)
    mouse.show()
    assert (status(mouse), lit(adapter.scanout())) == ((2, 600, 100), {(297, 100)})
