import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import retro
from formats import wargame
from formats.errors import BadFile
from formats.wargame import BORDER, SEA, Map, Zone
from tests.support import ROOT

pytestmark = pytest.mark.rule("WG-50")
ROW = bytes([0] * 200 + [BORDER] + [1] * 199 + [SEA] * 40 + [2] * 200)
MAP = Map("Île", (Zone(9, 9, (1,)), Zone(300, 9, (0, 2), (2,)), Zone(639, 399, (1,), (1,))), ROW * 400)
DATA = wargame.build(MAP)


def test_a_round_trip():
    assert wargame.parse(DATA, "A.WGM") == MAP


def test_a_map_of_version_1_opens_whole():
    sample = ROOT / "tests" / "samples" / "wargame-1.WGM"
    map_ = wargame.parse(sample.read_bytes(), sample.name)
    assert map_.title == "Three zones"
    assert map_.zones == ((120, 170, (1,), ()), (280, 170, (0, 2), (2,)), (520, 180, (1,), (1,)))
    assert list(map_.pixels[200 * 640 + 39 :][:3]) == [SEA, BORDER, 0]
    assert len(retro.new_game("wargame", sample).to_dict()["zones"]) == 3


def test_any_changed_or_missing_byte_is_noticed():
    for at in range(len(DATA)):
        for damaged in (DATA[:at], DATA[:at] + bytes([DATA[at] ^ 1]) + DATA[at + 1 :]):
            with pytest.raises(BadFile, match=r"A\.WGM, offset \d+"):
                wargame.parse(damaged, "A.WGM")


@given(st.integers(12, 60), st.integers(0, 255))
def test_with_a_mended_checksum_a_map_is_refused_or_sound(at, byte):
    body = DATA[12:at] + bytes([byte]) + DATA[at + 1 :]
    try:
        map_ = wargame.parse(DATA[:8] + struct.pack("<I", zlib.crc32(body)) + body, "A.WGM")
    except BadFile:
        return
    assert [zone[2:] for zone in map_.zones] == [zone[2:] for zone in MAP.zones]
    assert [map_.pixels[zone.y * 640 + zone.x] for zone in map_.zones] == [0, 1, 2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pixels": ROW * 401}, "not 640 x 400"),
        ({"zones": MAP.zones[:2]}, "of its 2 zones"),
        ({"zones": (Zone(300, 9, (1,)), *MAP.zones[1:])}, "300,9 is not in zone 0"),
        ({"zones": (Zone(9, 9, (1, 2)), *MAP.zones[1:])}, "do not name each other"),
        ({"zones": (Zone(9, 9, (1,), (2,)), *MAP.zones[1:])}, "do not name each other"),
    ],
)
def test_a_map_that_contradicts_itself_is_refused(change, cause):
    with pytest.raises(BadFile, match=cause):
        wargame.parse(wargame.build(MAP._replace(**change)), "A.WGM")
