"""Video memory: the fast planar code against a plain model, and the 256-colour layouts."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vga.cards import CRTC, GRAPHICS, SEQUENCER, card, lit, put
from vga import Canvas


class BitByBit:
    """HW-3 and HW-4, one bit of one plane at a time. It shares nothing with the adapter."""

    def __init__(self):
        self.bits = defaultdict(int)
        self.latches = defaultdict(int)
        self.graphics = [0, 0, 0, 0, 0, 0, 5, 15, 255]
        self.map_mask = 15

    def flag(self, register, n):
        return self.graphics[register] >> n & 1

    def read(self, offset):
        value = 0
        for bit in range(8):
            for plane in range(4):
                self.latches[plane, bit] = self.bits[offset, plane, bit]
            if self.flag(5, 3):
                on = all(self.latches[p, bit] == self.flag(2, p) for p in range(4) if self.flag(7, p))
            else:
                on = self.latches[self.graphics[4] % 4, bit]
            value += on << bit
        return value

    def write(self, offset, value):
        for plane in range(4):
            for bit in range(8):
                if self.map_mask >> plane & 1:
                    self.bits[offset, plane, bit] = self.written(value, plane, bit)

    def written(self, value, plane, bit):
        mode, latch, open_ = self.graphics[5] % 4, self.latches[plane, bit], self.flag(8, bit)
        rotated = value >> (bit + self.graphics[3] % 8) % 8 & 1
        if mode == 0:
            data = self.flag(0, plane) if self.flag(1, plane) else rotated
        elif mode == 1:
            return latch
        elif mode == 2:
            data = value >> plane & 1
        else:
            data, open_ = self.flag(0, plane), open_ and rotated
        if not open_:
            return latch
        return [data, data and latch, data or latch, int(data != latch)][self.graphics[3] // 8 % 4]

    def byte(self, offset, plane):
        return sum(self.bits[offset, plane, bit] << bit for bit in range(8))

    def pixel(self, offset, x):
        return sum(self.bits[offset, plane, 7 - x] << plane for plane in range(4))


OFFSETS = (0, 1, 39, 0xFFFF)


def unchained():
    adapter = card(0x13)
    for setting in ((SEQUENCER, 4, 6), (CRTC, 0x14, 0), (CRTC, 0x17, 0xE3)):
        put(adapter, *setting)
    return adapter


@pytest.mark.rule("HW-2", "HW-3", "HW-4")
@pytest.mark.parametrize("mode", [0x0D, 0x12, "unchained"])
@given(steps=st.lists(st.binary(min_size=13, max_size=13), min_size=10, max_size=30))
def test_the_fast_code_agrees_with_a_bit_by_bit_model(mode, steps):
    """Each step sets every register, so rare combinations of them come up."""
    adapter, model = unchained() if mode == "unchained" else card(mode), BitByBit()
    for *settings, map_mask, source, target, value, shape in steps:
        for index, setting in zip((0, 1, 2, 3, 4, 5, 7, 8), settings, strict=True):
            model.graphics[index] = setting & 0x0B if index == 5 else setting
            put(adapter, GRAPHICS, index, model.graphics[index])
        model.map_mask = map_mask
        put(adapter, SEQUENCER, 2, map_mask)
        if shape % 4:
            assert adapter.read(OFFSETS[source % 4]) == model.read(OFFSETS[source % 4])
        adapter.write(OFFSETS[target % 4], value)
        model.write(OFFSETS[target % 4], value)
    for n in range(4):
        expected = bytearray(0x10000)
        for offset in OFFSETS:
            expected[offset] = model.byte(offset, n)
        assert adapter.plane(n) == expected
    if mode != "unchained":
        row = adapter.scanout()[0].tolist()
        assert row[:320] == [model.pixel(x // 8, x % 8) for x in range(320)]


@pytest.mark.rule("HW-2", "HW-3")
def test_drawing_and_the_planes_are_one_memory():
    adapter = card(0x12)
    Canvas(adapter).put_pixel(9, 2, 0b1010)
    assert [adapter.plane(n)[161] for n in range(4)] == [0, 0x40, 0, 0x40]
    put(adapter, GRAPHICS, 5, 8)
    put(adapter, GRAPHICS, 2, 0b1010)
    assert adapter.read(161) == 0x40


@pytest.mark.rule("HW-2", "HW-14")
def test_in_13h_a_byte_is_a_pixel_and_the_low_bits_pick_its_plane():
    adapter = card(0x13)
    adapter.write(199 * 320 + 318, 200)
    assert lit(adapter.scanout()) == {(318, 199)}
    assert adapter.scanout()[199, 318] == adapter.read(63998) == adapter.plane(2)[63996] == 200


@pytest.mark.rule("HW-10", "HW-14")
def test_unchained_256_colours_write_four_pixels_at_once_and_have_four_pages():
    adapter = unchained()
    put(adapter, SEQUENCER, 2, 0b1101)
    adapter.write(3 * 16000 + 81, 77)
    assert not adapter.scanout().any()
    adapter.start_address = 3 * 16000
    assert lit(adapter.scanout()) == {(4, 1), (6, 1), (7, 1)}
    adapter.read(3 * 16000 + 81)
    put(adapter, GRAPHICS, 5, 0x41)
    adapter.write(3 * 16000, 0)
    assert adapter.scanout()[0, :5].tolist() == [77, 0, 77, 77, 0]


@pytest.mark.rule("HW-14")
def test_unchaining_scatters_the_picture_and_chaining_gathers_it():
    adapter = card(0x13)
    adapter.write(5, 9)
    put(adapter, CRTC, 0x14, 0)
    assert lit(adapter.scanout()) == {(17, 0)}
    put(adapter, CRTC, 0x14, 0x40)
    assert lit(adapter.scanout()) == {(5, 0)}


@pytest.mark.rule("HW-16")
def test_vesa_101h_shows_its_memory_a_bank_at_a_time():
    adapter = card(0x03)
    assert adapter.int10(0x4F02, 0x101).ax == 0x004F
    assert (adapter.int10(0x4F03).bx, adapter.int10(0x0F00).al) == (0x101, 0x69)
    for bank in range(5):
        assert adapter.int10(0x4F05, dx=bank).ax == 0x004F
        adapter.write(1, 100 + bank)
    assert lit(adapter.scanout()) == {(1, 0), (257, 102), (513, 204), (129, 307), (385, 409)}
    assert (adapter.read(1), adapter.int10(0x4F05, 0x100).dx) == (104, 4)
    assert adapter.int10(0x0D00, cx=513, dx=204).al == 102
    adapter.set_mode(0x101)
    assert adapter.int10(0x4F05, 0x100).dx == 0


@pytest.mark.rule("HW-16")
def test_vesa_refuses_a_mode_or_a_bank_that_is_not_there():
    adapter = card(0x101)
    assert adapter.int10(0x4F02, 0x107).ax == adapter.int10(0x4F05, dx=16).ax == 0x014F
    assert adapter.int10(0x4F01, cx=0x107).ax == 0x014F
    assert card(0x13).int10(0x4F05, dx=1).ax == 0x014F
    assert adapter.int10(0x4F07).al != 0x4F


@pytest.mark.rule("HW-15")
@pytest.mark.parametrize(("first", "second"), [(0x12, 0x13), (0x13, 0x0D), (0x13, 0x101)])
def test_a_mode_set_can_keep_the_planes(first, second):
    adapter = card(first)
    for offset, value in enumerate(np.random.default_rng(1).bytes(300)):
        put(adapter, SEQUENCER, 2, offset % 15 + 1)
        adapter.write(offset * 217, value)
    before = [adapter.plane(n) for n in range(4)]
    adapter.set_mode(second, keep_memory=True)
    assert [adapter.plane(n) for n in range(4)] == before
    assert all(map(any, before))


def test_a_mode_that_is_not_there():
    adapter = card(0x12)
    adapter.int10(0x0009)
    assert adapter.mode.number == 0x12
    with pytest.raises(ValueError, match=r"no mode 07h; there are 00h, 01h, .*, 13h, 101h, 103h, 105h"):
        adapter.set_mode(7)
