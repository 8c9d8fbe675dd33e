"""From memory to the monitor: modes, colours, start address and the beam."""

from itertools import groupby

import pytest

from tests.vga.cards import CRTC, SEQUENCER, card, lit, put, put_attribute
from vga import Canvas

BLACK, BLUE, BROWN, WHITE = [0, 0, 0], [0, 0, 170], [170, 85, 0], [255, 255, 255]


def colour(adapter, n):
    return adapter.palette()[n].tolist()


@pytest.mark.rule("HW-1", "HW-5", "HW-10")
@pytest.mark.parametrize(
    ("mode", "shape", "colours", "rate"),
    [
        (0x03, (400, 720), 16, 70),
        (0x0D, (200, 320), 16, 70),
        (0x12, (480, 640), 16, 60),
        (0x13, (200, 320), 256, 70),
        (0x101, (480, 640), 256, 60),
    ],
)
def test_modes(mode, shape, colours, rate):
    adapter = card(mode)
    assert (adapter.scanout().shape, len(adapter.palette()), adapter.mode.rate) == (shape, colours, rate)
    assert [colour(adapter, n) for n in (0, 1, 6, 15)] == [BLACK, BLUE, BROWN, WHITE]


@pytest.mark.rule("HW-5", "HW-10")
def test_a_colour_changes_in_the_dac_register_that_it_points_at():
    adapter = card(0x12)
    adapter.set_colour(6, (1, 16, 47))
    assert (adapter.dac[20], colour(adapter, 6)) == ((1, 16, 47), [4, 65, 190])
    adapter.reset_colours()
    assert colour(adapter, 6) == BROWN


@pytest.mark.rule("HW-5", "HW-10")
def test_several_colours_change_at_once():
    adapter = card(0x12)
    adapter.set_colours([(n, 16, 47) for n in range(7)])
    assert (adapter.dac[1], adapter.dac[20], colour(adapter, 15)) == ((1, 16, 47), (6, 16, 47), WHITE)


@pytest.mark.rule("HW-8")
def test_a_colour_changes_only_with_its_third_level():
    adapter = card(0x13)
    for port, value in ((0x3C8, 1), (0x3C9, 63), (0x3C9, 63)):
        adapter.out(port, value)
    assert colour(adapter, 1) == BLUE
    adapter.out(0x3C9, 63)
    assert colour(adapter, 1) == WHITE


@pytest.mark.rule("HW-12")
def test_the_pixel_mask_narrows_the_dac_register_and_not_memory():
    adapter = card(0x13)
    adapter.write(0, 0xF6)
    adapter.out(0x3C6, 0x0F)
    assert (adapter.scanout()[0, 0], colour(adapter, 0xF6)) == (0xF6, BROWN)
    adapter.int10(0x1018, 0)
    assert not adapter.palette().any()
    assert adapter.int10(0x1019, 0xFF).bl == 0


@pytest.mark.rule("HW-12")
def test_the_attribute_controller_points_hides_planes_and_pages_the_dac():
    adapter = card(0x12)
    put_attribute(adapter, 2, 63)
    assert colour(adapter, 2) == WHITE
    put_attribute(adapter, 0x12, 0b0001)
    assert [colour(adapter, n) for n in (2, 15)] == [BLACK, BLUE]
    put_attribute(adapter, 0x12, 0b1111)
    adapter.dac[0x94], adapter.dac[0xB4] = (63, 0, 0), (0, 63, 0)
    put_attribute(adapter, 0x14, 0b1011)
    assert colour(adapter, 6) == [255, 0, 0]
    put_attribute(adapter, 0x10, 0x81)
    assert colour(adapter, 6) == [0, 255, 0]


@pytest.mark.rule("HW-12")
def test_the_screen_is_black_until_it_is_given_back():
    adapter = card(0x12)
    adapter.out(0x3C0, 0)
    assert not adapter.palette().any()
    adapter.int10(0x1000, 0x0101)
    assert colour(adapter, 15) == WHITE
    put(adapter, SEQUENCER, 1, 0x21)
    assert not adapter.palette().any()


@pytest.mark.rule("HW-12")
def test_the_bios_hands_tables_back():
    adapter = card(0x0D)
    assert adapter.int10(0x1009).data == bytes([*range(8), *range(16, 24), 0])
    assert adapter.int10(0x1017, 6, 2).data == bytes([42, 21, 0, 42, 42, 42])


@pytest.mark.rule("HW-10")
def test_page_flipping():
    adapter = card(0x0D)
    screen = Canvas(adapter)
    screen.draw_on_page(1)
    screen.put_pixel(3, 4, 5)
    assert not adapter.scanout().any()
    put(adapter, CRTC, 0x0C, 0x20)
    assert lit(adapter.scanout()) == {(3, 4)}
    screen.show_page(0)
    assert not adapter.scanout().any()
    with pytest.raises(ValueError, match="mode 0Dh has no page 8; its last is 7"):
        screen.draw_on_page(8)


@pytest.mark.rule("HW-10")
def test_scrolling_by_start_address_panning_and_row_offset():
    adapter = card(0x0D)
    adapter.write(122, 0x80)
    assert lit(adapter.scanout()) == {(16, 3)}
    put(adapter, CRTC, 0x0D, 41)
    assert lit(adapter.scanout()) == {(8, 2)}
    put_attribute(adapter, 0x13, 3)
    assert lit(adapter.scanout()) == {(5, 2)}
    put(adapter, CRTC, 0x13, 40)
    assert lit(adapter.scanout()) == {(5, 1)}
    adapter.start_address = 0x10000 - 80
    assert lit(adapter.scanout()) == set(), "offset 122 is now to the right of the picture"
    adapter.write(0, 0x10)
    assert lit(adapter.scanout()) == {(0, 1)}, "the address wraps at 64 KB"


@pytest.mark.parametrize(("start", "place"), [(0, (0, 0)), (0x10000 - 40, (0, 1))], ids=["straight", "wrapping"])
def test_the_picture_follows_memory_and_registers_between_two_looks(start, place):
    adapter = card(0x0D)
    adapter.picture()
    adapter.start_address = start
    assert lit(adapter.picture()) == set()
    adapter.write(0, 0x80)
    assert lit(adapter.picture()) == {place}


@pytest.mark.rule("HW-1", "HW-10", "HW-31")
@pytest.mark.parametrize(("mode", "lines", "drawn"), [(0x13, 449, 400), (0x12, 525, 480)])
def test_polling_sees_one_retrace_a_frame_and_every_line(mode, lines, drawn):
    adapter = card(mode)
    reads = [adapter.inp(0x3DA) for _ in range(lines * 32 + 1)]
    retrace = [(bit, len(list(run))) for bit, run in groupby(read & 8 for read in reads)]
    assert retrace == [(8, 64), (0, (lines - 2) * 32), (8, 1)]
    assert sum(not bit for bit, _ in groupby(read & 1 for read in reads)) == drawn
