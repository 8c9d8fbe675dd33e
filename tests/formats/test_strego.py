import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import retro
from formats import amsdos, strego
from formats.errors import BadFile
from formats.strego import Map
from tests.support import ROOT

SAMPLE = ROOT / "tests" / "samples" / "strego-1.SGM"
MAP = Map(bytes(range(6)) * 1600, (66, 38), (90, 22))
DATA = strego.build(MAP)


def changed(offset, *values):
    return DATA[:offset] + bytes(values) + DATA[offset + len(values) :]


@given(st.integers(0, 99), st.tuples(st.integers(2, 50), st.integers(2, 77)), st.integers(54, 118), st.integers(1, 78))
def test_a_round_trip(seed, palace, x, y):
    map_ = Map(bytes(random.Random(seed).choices(range(6), k=9600)), palace, (x, y))
    assert strego.parse(strego.build(map_), "A.SGM") == map_


@pytest.mark.rule("SG-11", "SG-114")
def test_the_layout_and_padding():
    assert amsdos.parse(DATA, "A.SGM").data == b"STREGO\x1a\x01" + bytes([66, 38, 90, 22]) + MAP.terrain
    assert strego.parse(DATA + b"\x1a" * 116, "A.SGM") == MAP


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not one of our Strego maps"),
        (DATA[:-1], "ends before"),
        (changed(1, 0), "checksum"),
        (changed(135, 2), "offset 135.*version 2"),
        (changed(136, 1), "capital at 1,38 does not fit"),
        (changed(139, 79), "castle at 90,79 does not fit"),
        (changed(138, 69, 41), "overlap"),
        (changed(500, 6), "offset 500.*no terrain 6"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, message):
    with pytest.raises(BadFile, match=rf"A\.SGM.*{message}"):
        strego.parse(data, "A.SGM")


@pytest.mark.rule("SG-123")
def test_the_originals_file_is_not_claimed():
    with pytest.raises(BadFile, match="is not known"):
        strego.parse(bytes(21730), "FELD.BIN")


def test_a_damaged_file_is_refused_or_is_a_map():
    dice, refused = random.Random(1), 0
    for _ in range(400):
        data = changed(dice.randrange(dice.choice([140, len(DATA)])), dice.randrange(256))
        try:
            map_ = strego.parse(data[: dice.choice([None, None, dice.randrange(200)])], "A.SGM")
        except BadFile:
            refused += 1
        else:
            assert strego.build(map_)[128:] == data[128:]
    assert 0 < refused < 400


def test_the_sample_of_version_1_opens():
    view = retro.new_game("strego", SAMPLE).view(1)
    assert (view.palace, [view.terrain.count(n) for n in range(6)]) == (4626, [3606, 126, 3907, 852, 556, 553])
