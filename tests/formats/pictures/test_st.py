import numpy as np
import pytest
from hypothesis import given, strategies

from formats.picture import Picture
from formats.pictures import degas, neo
from tests.formats.pictures.support import assert_same, assert_survives, noise, patched, refused

PALETTE = bytes.fromhex("0000 0777 f700 0124").ljust(32, b"\0")
SCREEN = bytes.fromhex("8000 4000 2000 1001 8000").ljust(32000, b"\0")
NEO = bytes(4) + PALETTE + bytes(92) + SCREEN
PI1 = bytes(2) + PALETTE + SCREEN
# One byte copied, a skip, 39 zeros, then a run of 128 that crosses planes and the row's end.
PC1 = b"\x80\0" + PALETTE + bytes.fromhex("0080 80 da00 81ff") + b"\x81\0" * 248 + b"\xa9\0"


@pytest.mark.rule("FM-1", "FM-2", "FM-3", "FM-4")
@pytest.mark.parametrize(("module", "data"), [(neo, NEO), (degas, PI1), (degas, PI1 + b"tail" * 7)], ids=range(3))
def test_planes_and_colours(module, data):
    picture = module.parse(data, "X")
    assert picture.pixels[0, :18].tolist() == [1, 2, 4, 8, *[0] * 11, 8, 1, 0]
    assert picture.palette[:4].tolist() == [[0, 0, 0], [255, 255, 255], [255, 0, 0], [36, 73, 146]]
    assert (neo.recognise(data), degas.recognise(data)) == (module is neo, module is degas)


@pytest.mark.rule("FM-2")
def test_the_ste_bit_is_the_lowest():
    assert neo.parse(patched(NEO, 4, b"\x08\x7f"), "X").palette[0].tolist() == [17, 238, 255]


@pytest.mark.rule("FM-5")
def test_packed_rows_hold_whole_planes():
    pixels = degas.parse(PC1, "X").pixels
    assert pixels[0].tolist() == [15] + [14] * 319
    assert pixels[1].tolist() == [1] * 64 + [0] * 256
    assert degas.recognise(PC1)


def test_only_the_last_row_may_be_short():
    for module, data, cut in ((neo, NEO, 160), (degas, PI1, 160), (degas, PC1, 2)):
        assert_same(module.parse(data[:-cut], "X"), module.parse(data, "X"))
        with refused(len(data) - cut - 2, "198 of 200 rows"):
            module.parse(data[: -cut - 2], "X")


@pytest.mark.parametrize(("resolution", "cause"), [(1, "medium resolution"), (2, "high resolution"), (3, "not a")])
def test_other_resolutions_are_named(resolution, cause):
    for module, data, at in ((neo, NEO, 2), (degas, PI1, 0), (degas, PC1, 0)):
        other = patched(data, at + 1, bytes([resolution]))
        assert module.recognise(other) == (resolution < 3)
        with refused(at, cause):
            module.parse(other, "X")


def test_endless_skips_are_not_followed():
    data = PC1[:34] + b"\x80" * 200_000
    with refused(128000, "far too long"):
        degas.parse(data, "X")


@pytest.mark.rule("FM-2", "FM-3")
@given(strategies.integers(0, 999), strategies.booleans())
def test_neo_round_trip(seed, ste):
    pixels, colours = noise(320, 200, 16, seed)
    levels = range(0, 256, 17) if ste else [0, 36, 73, 109, 146, 182, 219, 255]
    picture = Picture(pixels, np.array(levels, np.uint8)[colours % len(levels)])
    data = neo.build(picture)
    assert len(data) == 32128
    assert neo.recognise(data)
    assert_same(neo.parse(data, "X"), picture)


@pytest.mark.parametrize("shape", [(320, 199, 16), (320, 200, 17)])
def test_neo_holds_only_a_low_resolution_screen(shape):
    with pytest.raises(ValueError, match="320 x 200 in up to 16"):
        neo.build(noise(*shape))


@pytest.mark.parametrize(("module", "data"), [(neo, NEO), (degas, PI1), (degas, PC1)], ids=["neo", "pi1", "pc1"])
def test_mutations(module, data):
    assert_survives(module.parse, data, module.recognise)
