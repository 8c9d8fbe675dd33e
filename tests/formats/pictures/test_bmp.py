import struct
from pathlib import Path

import pytest
from hypothesis import given

from formats.pictures import bmp
from tests.formats.pictures.support import assert_same, assert_survives, noise, patched, pictures, refused

pytestmark = pytest.mark.rule("FM-14")
ROWS = "01000000 00010000"


def made(body, width=2, height=2, bits=8, packing=0, size=40, colours=2, gap=0):
    info = struct.pack("<IiiHHI12xI", size, width, height, 1, bits, packing, colours).ljust(size, b"\0")[:size]
    palette = bytes([1, 2, 3, 0, 4, 5, 6, 0]) + b"\xee" * gap
    return struct.pack("<2s8xI", b"BM", 14 + size + len(palette)) + info + palette + bytes.fromhex(body)


def rows(data):
    return bmp.parse(data, "X").pixels.tolist()


def assert_usual(data):
    picture = bmp.parse(data, "X")
    assert bmp.recognise(data)
    assert picture.pixels.tolist() == [[0, 1], [1, 0]]
    assert picture.palette.tolist() == [[3, 2, 1], [6, 5, 4]] + [[0, 0, 0]] * 254


@pytest.mark.parametrize("size", [16, 24, 40, 52, 56, 64, 108, 124])
def test_every_header(size):
    assert_usual(made(ROWS, size=size))


@pytest.mark.parametrize("offset", [0, 54, 58, 64, 1078, 2**32 - 1])
def test_a_wrong_data_offset(offset):
    assert_usual(patched(made(ROWS), 10, struct.pack("<I", offset)))


def test_gaps_short_palettes_padding_and_a_short_last_row():
    for data in (made(ROWS, gap=2), made(ROWS, gap=40), made(ROWS, colours=0), made(ROWS) + bytes(58), made(ROWS)[:-2]):
        assert_usual(data)


def test_top_row_first_and_two_bits():
    assert rows(made("60000000 c0000000", height=-2, bits=2)) == [[1, 2], [3, 0]]


def test_runs_literals_moves_and_overruns():
    body = "0003 010203 00 0909 0109 0000  0002 0201 0107 0001"
    assert rows(made(body, 4, 4, packing=1)) == [[0, 0, 0, 0], [0, 0, 7, 0], [0, 0, 0, 0], [1, 2, 3, 9]]
    assert rows(made("0312 0005 345670 00 018f", 9, 1, 4, 2)) == [[1, 2, 1, 3, 4, 5, 6, 7, 8]]


@pytest.mark.parametrize(
    ("data", "offset", "cause"),
    [
        (made(ROWS, bits=24), 28, "true-colour"),
        (made(ROWS, bits=32, packing=3), 28, "true-colour"),
        (made(ROWS, bits=0, packing=5), 30, "PNG"),
        (made(ROWS, bits=5), 28, "no depth"),
        (made(ROWS, packing=2), 30, "no packing"),
        (made(ROWS, size=41), 14, "41 bytes"),
        (made(ROWS, width=-2), 18, "cannot be"),
        (made("0001", 2**20, -(2**31), packing=1), 18, "limit"),
        (made(ROWS, 8000, 8000), 70, "0 of 8000 rows"),
        (made("0201 0000", 2, 9, packing=1), 66, "1 of 9 rows"),
        (made(ROWS)[:57], 57, "palette"),
        (made(ROWS)[:30], 30, "header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, offset, cause):
    with refused(offset, cause):
        bmp.parse(data, "X")


@given(pictures)
def test_round_trip(picture):
    data = bmp.build(picture)
    assert data[28] == {1: 1, 2: 1, 3: 4, 16: 4, 17: 8, 256: 8}[len(picture.palette)]
    assert_same(bmp.parse(data, "X"), picture)


def test_mutations():
    packed = [made("0003 010203 00 0909 0000 0002 0201" * 4, 8, 8, bits, packing) for bits, packing in ((8, 1), (4, 2))]
    for data in [*packed, *(bmp.build(noise(37, 11, colours)) for colours in (2, 16, 256))]:
        assert_survives(bmp.parse, data, bmp.recognise)


@pytest.mark.rule("FM-14")
@pytest.mark.parametrize("header_bytes", [64, 40, 16])
def test_palette_entries_of_three_bytes_under_a_later_header(header_bytes):
    data = (Path(__file__).with_name("files") / "OS2_PAL3.BMP").read_bytes()
    places = (14 + header_bytes + 768).to_bytes(4, "little") + header_bytes.to_bytes(4, "little")
    picture = bmp.parse(data[:10] + places + data[18 : 14 + header_bytes] + data[78:], "X")
    assert picture.palette[picture.pixels[0]].tobytes() == bytes.fromhex("00FF00 01FE00 807F00 FF0000")
