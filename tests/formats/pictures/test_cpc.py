import pytest
from hypothesis import given, strategies

from formats import amsdos
from formats.pictures import cpc
from tests.formats.pictures.support import assert_survives, noise, patched, refused


@pytest.mark.rule("SG-111")
def test_the_pens_of_a_byte():
    assert cpc.unpack(b"\x4c\x53\x4c", 0, 2).tolist() == [[2, 3, 8, 13], [2, 3, 0, 0]]
    assert cpc.unpack(b"\x53", 1, 1).tolist() == [[0, 1, 2, 3]]


@pytest.mark.rule("SG-111")
@given(strategies.binary(min_size=1), strategies.sampled_from([0, 1]))
def test_round_trip(data, mode):
    assert cpc.pack(cpc.unpack(data, mode, len(data)), mode) == data


@pytest.mark.parametrize(("width", "mode", "cause"), [(3, 0, "multiple of 2"), (40, 1, "0 to 3"), (8, 2, "0 or 1")])
def test_what_cannot_be_packed(width, mode, cause):
    with pytest.raises(ValueError, match=cause):
        cpc.pack(noise(width, 9, 16).pixels, mode)


@pytest.mark.rule("SG-112")
def test_colours():
    assert len(cpc.COLOURS) == 27
    assert cpc.COLOURS[[1, 6, 15, 18]].tolist() == [[0, 0, 128], [255, 0, 0], [255, 128, 0], [0, 255, 0]]


@pytest.mark.rule("SG-110")
@pytest.mark.parametrize(("y", "offset"), [(0, 0), (1, 2048), (8, 80), (199, 16256)])
def test_line_order(y, offset):
    picture = cpc.screen(patched(bytes(16383), offset + 1, b"\x80"), 1, "X")
    assert picture.pixels.shape == (200, 320)
    assert picture.pixels[y, 4] == picture.pixels.sum() == 1
    assert picture.palette.tolist() == [[0, 0, 128], [255, 255, 0], [0, 255, 255], [255, 0, 0]]


@pytest.mark.rule("SG-121")
def test_what_is_a_screen():
    file = amsdos.File(0, "TITLE.BIN", amsdos.BINARY, 0xC000, 0, bytes(16384))
    assert cpc.is_screen(file)
    assert cpc.is_screen(file._replace(load=0x170, name="TITLE.SCR"))
    for change in ({"load": 0x170}, {"kind": amsdos.BASIC}, {"data": bytes(21730)}, {"data": bytes(9000)}):
        assert not cpc.is_screen(file._replace(**change))


def test_damaged_screens():
    with refused(9000, "Amstrad screen"):
        cpc.screen(bytes(9000), 0, "X")
    assert_survives(lambda data, name: cpc.screen(data, 0, name), bytes(16384))
