"""Borland's stroked fonts. The files here are put together byte by byte from the layout in docs/formats.md."""

import random
import struct

import pytest

from formats.chr import Glyph, parse, recognise
from formats.errors import BadFile, CutShort
from formats.identify import identify
from tests.formats.disks.make import patch
from tests.retro.cli.archives import zipped

pytestmark = pytest.mark.rule("FM-53", "FM-54", "FM-55")

TEXT = b"\b\bBGI Stroked Font V1.1\r\n\0"
PREFIX_AT = len(TEXT) + 3
END = b"\0\0"
# A move to 0,0; lines to 8,21 and 16,0; a move to 3,-7; a line to -2,-7.
ROOF = bytes.fromhex("8000 8895 9080 8379 fef9") + END
# A move to 0,0, and lines to 0,21, 10,21, 10,0 and back.
BOX = bytes.fromhex("8000 8095 8a95 8a80 8080") + END


def font_file(characters=((19, ROOF), (14, BOX)), first=65, text=TEXT, header_at=128, gap=b""):
    """Return a font of (width, steps) characters, with capitals up to 24 and descenders down to -7."""
    count = len(characters)
    offsets = [sum(len(steps) for _, steps in characters[:index]) for index in range(count)]
    body = struct.pack("<cHxBHxbbb5x", b"+", count, first, 16 + 3 * count + len(gap), 24, 0, -7)
    body += struct.pack(f"<{count}H", *offsets) + bytes(width for width, _ in characters) + gap
    body += b"".join(steps for _, steps in characters)
    prefix = b"PK" + text + b"\x1a" + struct.pack("<H4sH4B", header_at, b"TEST", len(body), 1, 0, 1, 0)
    return prefix.ljust(header_at, b"\0") + body


FILE = font_file()
BOXES = font_file([(14, END), *[(14, BOX)] * 94], first=32)
"""Printable ASCII, with a box for each character but the space."""


@pytest.mark.parametrize(
    "data",
    [
        FILE,
        font_file(text=b""),
        font_file(text=b"Made by somebody else"),
        font_file(text=b"x" * 253, header_at=384),
        font_file(header_at=PREFIX_AT + 12),
        font_file(gap=b"\xff" * 5),
        font_file([(19, ROOF[:4] + b"\5\x85" + ROOF[4:]), (14, BOX[2:])]),
        patch(FILE, PREFIX_AT + 6, b"\0\0"),
        patch(FILE, PREFIX_AT + 6, b"\xff\xff"),
        patch(FILE, 139, b"TEST"),
        FILE + b"\x1a" * 77,
    ],
    ids=range(11),
)
def test_every_variant_of_the_layout_gives_the_same_font(data):
    found = identify(data, "NONAME")
    assert (found.format.name, found.content[:4]) == ("chr", ("TEST", 24, 0, -7))
    assert found.content.glyphs == {
        65: Glyph(19, (((0, 0), (8, 21), (16, 0)), ((3, -7), (-2, -7)))),
        66: Glyph(14, (((0, 0), (0, 21), (10, 21), (10, 0), (0, 0)),)),
    }


@pytest.mark.parametrize(
    ("data", "offset", "cause"),
    [
        (patch(FILE, 0, b"Q"), 0, 'begins with "PK"'),
        (b"PK" + TEXT + bytes(300), 256, "description has not ended"),
        (patch(FILE, PREFIX_AT, b"\4\0"), PREFIX_AT, "said to be at offset 4"),
        (patch(FILE, 128, b"-"), 128, "the byte 2Dh"),
        (patch(FILE, 129, b"\0\0"), 129, "cannot have 0 characters"),
        (patch(FILE, 132, b"\xff"), 129, "cannot have 2 characters from code 255"),
        (patch(FILE, 133, b"\2\0"), 133, "before the tables' end"),
        (patch(FILE, 136, b"\xf0"), 136, "top, -16, is not above"),
        (patch(FILE, 146, b"\0\1"), 146, "character 66 is said to be at offset 406"),
        (font_file([(9, b"\x81\x81" * 2000)]), 147, "character 65 has not ended"),
    ],
    ids=range(10),
)
def test_damage_gets_the_file_the_offset_and_the_cause(data, offset, cause):
    with pytest.raises(BadFile, match=rf"^A\.CHR, offset {offset}: .*{cause}"):
        identify(data, "A.CHR")


def test_a_file_that_is_cut_anywhere_is_said_to_end_there():
    for size in range(len(FILE)):
        with pytest.raises(CutShort, match=f"offset {size}: the file ends"):
            parse(FILE[:size], "A.CHR")


def test_random_damage_gives_a_font_or_an_offset():
    dice, places = random.Random(1), []
    for _ in range(500):
        try:
            parse(patch(FILE, dice.randrange(len(FILE)), dice.randbytes(2)), "A.CHR")
        except BadFile as error:
            places.append(error.place)
    assert {place.split()[0] for place in places} == {"offset"}


def test_other_files_are_no_fonts_whatever_their_name():
    assert identify(zipped({"TRIP.CHR": FILE}), "A.CHR").format.name == "zip"
    assert not recognise(b"PK\b\bBGI Device Driver (EGAVGA)\x1a\xa0\0".ljust(400, b"\0"))
    assert identify(bytes(range(256)) * 32, "TILES.CHR").format.name == "unknown"
