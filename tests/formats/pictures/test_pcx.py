import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from formats.picture import PC_COLOURS, Picture
from formats.pictures import bmp, pcx
from tests.formats.pictures.support import assert_same, assert_survives, noise, patched, pictures, refused

COLOURS = bytes(range(1, 193)) * 4


def made(body, width, height, bits=8, planes=1, row_bytes=None, packing=1, palette=COLOURS[:48]):
    start = struct.pack("<4B4H4x48sx", 10, 5, packing, bits, 1, 1, width, height, palette)
    return start + struct.pack("<BH60x", planes, row_bytes or width) + bytes.fromhex(body)


def rows(data):
    return pcx.parse(data, "X").pixels.tolist()


@pytest.mark.rule("FM-10", "FM-11")
@pytest.mark.parametrize(
    ("bits", "planes", "body", "row"),
    [
        (1, 1, "a0", [1, 0, 1]),
        (1, 2, "a0 60", [1, 2, 3]),
        (1, 3, "80 40 20", [1, 2, 4]),
        (1, 4, "80 40 20 a0", [9, 2, 12]),
        (2, 1, "6c", [1, 2, 3]),
        (4, 1, "1f 30", [1, 15, 3]),
        (8, 0, "01 02 03", [1, 2, 3]),
    ],
)
@pytest.mark.parametrize("packing", [0, 1])
def test_every_depth(bits, planes, body, row, packing):
    data = made(body, 3, 1, bits, planes, -(-3 * bits // 8), packing)
    assert pcx.recognise(data)
    assert rows(data) == [row]
    assert len(pcx.parse(data, "X").palette) == 1 << bits * (planes or 1)


@pytest.mark.rule("FM-11")
def test_runs_may_be_empty_hold_high_values_and_cross_rows_and_the_end():
    assert rows(made("c1c1 c0ff c3c3 05 ff07", 3, 2)) == [[0xC1, 0xC3, 0xC3], [0xC3, 5, 7]]
    assert rows(made("c2 05", 2, 1, packing=0)) == [[0xC2, 5]]


@pytest.mark.rule("FM-12")
@pytest.mark.parametrize(
    ("before", "after"),
    [(b"\x0c", b""), (b"", b""), (b"\x0a", b""), (b"\x0c", b"\x1a" * 12), (b"\0\0\x0c", b""), (b"", bytes(9))],
)
def test_the_palette_is_found(before, after):
    picture = pcx.parse(made("01 02 03 0c", 2, 2) + before + COLOURS + after, "X")
    assert picture.pixels.tolist() == [[1, 2], [3, 12]]
    assert picture.palette.tobytes() == COLOURS


def test_a_short_last_row_does_not_eat_the_palette():
    picture = pcx.parse(made("01 02 03 04", 3, 2) + b"\x0c" + COLOURS, "X")
    assert picture.pixels.tolist() == [[1, 2, 3], [4, 0, 0]]
    assert picture.palette.tobytes() == COLOURS


def test_missing_rows_are_not_made_up_from_the_palette():
    with refused(131, "1 of 9 rows"):
        pcx.parse(made("01 02 03", 3, 9) + b"\x0c" + COLOURS, "X")


@pytest.mark.parametrize("padding", [b"", bytes(5)])
def test_a_pixel_is_not_taken_for_the_palette_marker(padding):
    body = bytes([1] * (31 + len(padding)) + [12]).ljust(800, b"\2")
    picture = pcx.parse(made(body.hex(), 40, 20) + padding, "X")
    assert picture.pixels.tobytes() == body
    assert picture.palette[2].tolist() == [2, 2, 2]


def test_a_size_that_is_one_too_large():
    assert rows(made("01 02", 3, 1, row_bytes=2)) == [[1, 2]]


@pytest.mark.rule("FM-13")
def test_palettes_that_are_missing_or_useless():
    def colours(*layout, **more):
        return pcx.parse(made("00 00 00 00", 1, 1, *layout, **more), "X").palette.tolist()

    assert colours(1, 1) == [[0, 0, 0], [255, 255, 255]]
    assert colours(1, 4, palette=b"") == PC_COLOURS.tolist()
    assert colours(2, 1, palette=b"\x10\0\0\xe0") == PC_COLOURS[[1, 11, 13, 15]].tolist()
    assert colours(2, 1)[3] == [10, 11, 12]
    assert colours(8, 1)[77] == [77, 77, 77]


@pytest.mark.parametrize(
    ("data", "offset", "cause"),
    [
        (made("00", 1, 1, 8, 3), 3, "true-colour"),
        (made("00", 1, 1, 3), 3, "no depth"),
        (made("00", 1, 1, packing=2), 2, "packing"),
        (made("00", 0, 1), 4, "cannot be 0 x 1"),
        (made("ff00", 30000, 30000), 4, "limit"),
        (made("ff00", 1, 30000, row_bytes=60000), 66, "limit"),
        (made("ff00", 8000, 8000), 130, "0 of 8000 rows"),
        (made("00", 9, 1, row_bytes=2), 66, "cannot hold"),
        (made("00 0c 01 02", 1, 1), 132, "palette"),
        (made("", 1, 1), 128, "0 of 1 rows"),
        (patched(made("00", 1, 1), 0, b"G"), 0, "not a PCX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, offset, cause):
    with refused(offset, cause):
        pcx.parse(data, "X")


@given(pictures)
def test_round_trip(picture):
    assert_same(pcx.parse(pcx.build(picture), "X"), picture)


def test_black_and_white_takes_one_plane_and_runs_stay_in_their_row():
    data = pcx.build(Picture(np.ones((2, 512), np.uint8), PC_COLOURS[[0, 15]]))
    assert (data[3], data[65], data[128:].hex()) == (1, 1, "ffffc1ff" * 2)


@pytest.mark.parametrize("module", [pcx, bmp])
def test_what_cannot_be_written(module):
    pixels, colours = noise(9, 9, 16)
    for picture, cause in (
        (Picture(pixels + 16, colours), "outside the palette"),
        (Picture(pixels[:0], colours), "at least one row"),
        (Picture(pixels, colours.repeat(17, axis=0)), "1 to 256"),
    ):
        with pytest.raises(ValueError, match=cause):
            module.build(picture)


@pytest.mark.parametrize("colours", [16, 256])
def test_mutations(colours):
    assert_survives(pcx.parse, pcx.build(noise(37, 11, colours)), pcx.recognise)


@pytest.mark.rule("FM-17")
@pytest.mark.parametrize(
    ("name", "colours"),
    [("CGA4_WARM.PCX", "0000AA 55FF55 FF5555 FFFF55"), ("CGA4_COOL.PCX", "00AAAA 00AAAA AA00AA AAAAAA")],
)
def test_a_cga_palette_that_is_stored_as_a_colour(name, colours):
    picture = pcx.parse((Path(__file__).with_name("files") / name).read_bytes(), name)
    assert picture.palette[picture.pixels[0, :4]].tobytes() == bytes.fromhex(colours)


@pytest.mark.rule("FM-17")
@pytest.mark.parametrize(
    ("flags", "three"),
    [(0x00, [3, 4, 7]), (0x60, [11, 12, 15]), (0x80, [2, 4, 6]), (0xA0, [10, 12, 14]), (0xC0, [3, 5, 7])],
)
def test_a_cga_palette_that_is_stored_as_bits(flags, three):
    picture = pcx.parse(made("00", 1, 1, 2, palette=bytes([0x10, 0, 0, flags])), "X")
    assert picture.palette.tolist() == PC_COLOURS[[1, *three]].tolist()
