import math
import struct

import numpy as np
import pytest

from retro.dos import Basic
from tests.retro.dos.support import start


def in_mode(mode):
    basic, pc, _ = start(Basic)
    basic.screen(mode)
    return basic, pc


def drawn(pc):
    """The smallest rectangle that holds all ink, as rows of hexadecimal digits with dots for 0."""
    ys, xs = np.nonzero(pc.screen.pixels)
    rows = pc.screen.pixels[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    return ["".join(f"{pixel:x}" if pixel else "." for pixel in row) for row in rows]


def test_pixels_are_rounded_and_take_the_colour_of_color():
    basic, _ = in_mode(9)
    basic.pset(0, 0)
    basic.color(3)
    basic.pset(1.6, 2.5)
    basic.pset(5, 5, 200)
    basic.pset(-1, 0)
    places = (0, 0), (2, 2), (1, 2), (5, 5), (-1, 0), (639, 0), (0, 350)
    assert [basic.point(*place) for place in places] == [15, 3, 0, 15, -1, 0, -1]


def test_lines_boxes_and_paint():
    basic, pc = in_mode(13)
    basic.line(4, 3, 0, 0, 1, "B")
    basic.pset(1, 1, 2)
    basic.paint(3, 2, 3, 1)
    basic.line(7, 0, 6, 1, 4, "BF")
    basic.line(0, 4, 7, 4, 5, style=-0x3334)  # &HCCCC
    assert drawn(pc) == ["11111.44", "13331.44", "13331...", "11111...", "55..55.."]
    basic.paint(2, 2, 1)
    assert drawn(pc)[:3] == ["11111.44", "11111.44", "11111..."]


@pytest.mark.parametrize(
    ("more", "rows"),
    [
        ({}, ["..111..", ".1...1.", "1.....1", "1.....1", "1.....1", ".1...1.", "..111.."]),
        ({"end": math.pi / 2}, ["11..", "..1.", "...1", "...1"]),
        ({"start": 3 * math.pi / 2, "end": 0}, ["...1", "...1", "..1.", "11.."]),
        ({"start": -math.pi / 2, "end": -math.pi}, ["..11", ".1.1", "1..1", "1111"]),
        ({"aspect": 0}, ["1111111"]),
        ({"aspect": 1 / 3}, [".11111.", "1.....1", ".11111."]),
        ({"aspect": -2 / 3}, [".11111.", "1.....1", ".11111."]),
        ({"aspect": 3}, [".1.", "1.1", "1.1", "1.1", "1.1", "1.1", ".1."]),
    ],
)
def test_circles_and_arcs(more, rows):
    basic, pc = in_mode(12)
    basic.circle(10, 10, 3, 1, **more)
    assert drawn(pc) == rows


@pytest.mark.parametrize(("mode", "down"), [(1, 40), (2, 20), (7, 40), (8, 20), (9, 35), (11, 48), (12, 48), (13, 40)])
def test_a_circle_looks_round_and_holds_paint(mode, down):
    basic, pc = in_mode(mode)
    basic.circle(100, 100, 48)
    basic.paint(100, 100)
    rows = drawn(pc)
    assert (len(rows[0]), len(rows)) == (97, 2 * down + 1)
    assert "." not in rows[down]


def test_a_circle_is_cut_at_the_screens_edge():
    basic, pc = in_mode(12)
    basic.circle(0, 0, 3, 1)
    assert drawn(pc) == ["...1", "...1", "..1.", "11.."]


@pytest.mark.parametrize(
    ("mode", "bits", "row"), [(1, 6, "6c"), (2, 3, "e0"), (9, 3, "a0 60 00 00"), (13, 24, "01 02 03")]
)
def test_an_image_has_the_bytes_of_basics_array(mode, bits, row):
    basic, _ = in_mode(mode)
    for x in range(3):
        basic.line(x, 0, x, 1, x + 1)
    image = basic.get(2, 1, 0, 0)
    assert image == struct.pack("<2h", bits, 2) + 2 * bytes.fromhex(row)
    basic.put(21, 5, image + b"spare")
    assert basic.get(21, 5, 23, 6) == image


def test_the_actions_of_put():
    basic, _ = in_mode(9)
    basic.pset(0, 0, 6)
    basic.line(0, 1, 4, 1, 12)
    for x, action in enumerate(["PSET", "PRESET", "AND", "OR"]):
        basic.put(x, 1, basic.get(0, 0, 0, 0), action)
    basic.put(4, 1, basic.get(0, 0, 0, 0))
    assert [basic.point(x, 1) for x in range(5)] == [6, 9, 4, 14, 10]


@pytest.mark.parametrize(
    ("mode", "colour", "rgb"),
    [
        (1, 12, (255, 85, 85)),
        (7, 12, (255, 85, 85)),
        (9, 46, (255, 170, 85)),
        (11, 63, (255, 0, 0)),
        (12, 63 * 256, (0, 255, 0)),
        (13, 63 * 65536, (0, 0, 255)),
    ],
)
def test_palette(mode, colour, rgb):
    basic, _, machine = start(Basic)
    basic.screen(mode)
    basic.pset(0, 0, 1)
    basic.palette(1, colour)
    assert tuple(machine.rgb()[0, 0]) == rgb


@pytest.mark.parametrize(
    ("mode", "call", "arguments", "message"),
    [
        (0, "pset", (0, 0), "PSET needs a graphics mode"),
        (9, "pset", (0, math.nan), "PSET's y must be from"),
        (9, "line", (0, 0, 1, 1, 1, "F"), "LINE's box"),
        (9, "circle", (0, 0, -1), "CIRCLE's radius"),
        (9, "circle", (0, 0, 5, 1, 0, 90), "radians"),
        (9, "get", (0, 0, 640, 1), "leaves the screen of 640 x 350"),
        (13, "put", (-1, 0, b"\x08\0\1\0\7"), "from -1,0 to -1,0 leaves"),
        (13, "put", (0, 0, b"\x08\0\2\0\7"), "takes 6 bytes, but has 5"),
        (13, "put", (0, 0, b""), "4 bytes of size"),
        (13, "put", (0, 0, [8, 1, 7]), "struct.pack"),
        (13, "put", (0, 0, b"", "NOT"), "PUT's action"),
        (9, "palette", (1, 64), "from 0 to 63"),
        (13, "palette", (1, 64), "levels"),
    ],
)
def test_a_bad_argument_is_named(mode, call, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(in_mode(mode)[0], call)(*arguments)
