import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from formats.errors import BadFile
from formats.pictures import png

RGB = np.random.default_rng(1).integers(0, 256, (9, 11, 3), np.uint8)


def made(image, **settings):
    file = io.BytesIO()
    image.save(file, "PNG", **settings)
    return file.getvalue()


def rgb(data):
    picture = png.parse(data, "A.PNG")
    return picture.palette[picture.pixels]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L", "LA", "1"])
def test_colours_are_exact(mode):
    image = Image.fromarray(RGB).convert(mode)
    assert np.array_equal(rgb(made(image)), image.convert("RGB"))


def test_what_is_transparent_is_white_and_sixteen_bits_are_scaled():
    assert rgb(made(Image.new("RGBA", (1, 1)))).tolist() == [[[255] * 3]]
    assert rgb(made(Image.new("P", (1, 1)), transparency=0)).tolist() == [[[255] * 3]]
    assert rgb(made(Image.fromarray(np.array([[0x4000]], np.uint16)))).tolist() == [[[64] * 3]]


def test_of_many_colours_the_common_ones_are_exact_and_the_rest_near():
    many = np.random.default_rng(2).integers(0, 256, (40, 40, 3), np.uint8)
    many[0] = 7, 80, 190
    off = abs(rgb(made(Image.fromarray(many))).astype(int) - many)
    assert (off[0].max(), off.max()) == (0, 25)


@pytest.mark.parametrize("side", [3000, 10_000, 100_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = made(Image.fromarray(RGB))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(BadFile, match=r"A\.PNG, its header"):
        png.parse(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], "A.PNG")


@given(st.integers(0, 300), st.integers(1, 255))
def test_damage_is_a_bad_file(at, flip):
    data = made(Image.fromarray(RGB))
    for damaged in (data[:at], data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :]):
        with pytest.raises(BadFile, match=r"A\.PNG"):
            png.parse(damaged, "A.PNG")
