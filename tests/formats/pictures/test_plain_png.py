"""Our own PNG reader, against Pillow."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from formats.errors import BadFile
from formats.pictures import modern, plain_png
from tests.formats.pictures.test_png import RGB, made

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
KINDS = [(kind, depth) for kind in (0, 3) for depth in (1, 2, 4, 8)]
KINDS += [(0, 16), *((kind, depth) for kind in (2, 4, 6) for depth in (8, 16))]
ADAM7 = np.array(list("16462646 77777777 56565656 77777777 36463646 77777777 56565656 77777777 ")).reshape(8, 9)[:, :8]


def file_of(*chunks):
    whole = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (*chunks, b"IEND"))
    return plain_png.MAGIC + b"".join(whole)


def noise(kind, depth, width, height, is_interlaced, *extra):
    """Return a PNG of random bytes under random filters. The first pixel is 0."""
    random = np.random.default_rng(depth)
    passes = np.tile(ADAM7, (3, 3))[:height, :width] if is_interlaced else np.full((height, width), "1")
    counts = [count for number in "1234567" for count in (passes == number).sum(axis=1).tolist() if count]
    lines = [bytes([random.integers(5)]) + random.bytes(-(-n * CHANNELS[kind] * depth // 8)) for n in counts]
    lines[0] = bytes(len(lines[0]))
    header = b"IHDR" + struct.pack(">IIBB2x?", width, height, depth, kind, is_interlaced)
    palette = [b"PLTE" + random.bytes(3 << depth)] if kind == 3 else []
    packed = zlib.compress(b"".join(lines))
    return file_of(header, *palette, *extra, b"IDAT" + packed[:5], b"IDAT" + packed[5:])


def assert_as_pillow(data):
    assert np.array_equal(plain_png.parse(data, "A.PNG").upright(), modern.true_colour(data, "A.PNG", "PNG"))


@pytest.mark.parametrize(("kind", "depth"), KINDS)
def test_every_kind_depth_and_filter_reads_as_with_pillow(kind, depth):
    for width, height, is_interlaced in (13, 21, False), (1, 3, False), (19, 10, True), (2, 1, True):
        assert_as_pillow(noise(kind, depth, width, height, is_interlaced))
    for transparent in {0: [b"\0\0", b"\0\1"], 2: [bytes(6), b"\1\0" * 3], 3: [b"\0\x70"]}.get(kind, []):
        assert_as_pillow(noise(kind, depth, 9, 9, False, b"tRNS" + transparent))


def test_every_level_at_every_transparency_is_as_with_pillow():
    assert_as_pillow(made(Image.fromarray(np.dstack(np.indices((256, 256), np.uint8)))))


@pytest.mark.parametrize("orientation", range(10))
def test_it_is_turned_upright_as_with_pillow(orientation):
    exif, xmp = Image.Exif(), PngInfo()
    exif[0x100], exif[0x112] = 11, orientation
    xmp.add_itxt("XML:com.adobe.xmp", f"<tiff:Orientation>{orientation}</tiff:Orientation>")
    assert_as_pillow(made(Image.fromarray(RGB), exif=exif))
    assert_as_pillow(made(Image.fromarray(RGB), pnginfo=xmp))


def test_pillow_reads_what_is_built():
    assert np.array_equal(Image.open(io.BytesIO(plain_png.build(RGB))), RGB)


def test_damage_and_great_size_are_bad_files():
    data = plain_png.build(RGB)
    cut = [data[:at] for at in range(0, len(data), 7)]
    flipped = [data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(8, len(data), 7)]
    short, wide = (file_of(b"IHDR" + struct.pack(">IIBB3x", n, 9, 8, 2), data[37:-16]) for n in (12, 20_000))
    for damaged in (*cut, *flipped, short):
        with pytest.raises(BadFile, match=r"A\.PNG: this PNG picture is damaged"):
            plain_png.parse(damaged, "A.PNG")
    with pytest.raises(BadFile, match="20000 x 9 needs the desktop"):
        plain_png.parse(wide, "A.PNG")
