import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import boardwarfare
from formats.boardwarfare import HEXES, ROAD, Map, Terrain
from formats.errors import BadFile
from formats.identify import identify
from tests.support import ROOT

LABELS = st.lists(st.tuples(st.integers(0, HEXES - 1), st.text(max_size=39)), max_size=30).map(tuple)
PLAIN = boardwarfare.build(Map(bytes(HEXES), title="Plain", labels=((7, "Here"),)))


def labelled(*labels):
    return boardwarfare.build(Map(bytes(HEXES), labels=labels))


def with_checksum(data):
    return data[:8] + zlib.crc32(data[12:]).to_bytes(4, "little") + data[12:]


@given(st.randoms(use_true_random=True), st.text(max_size=40), LABELS)
def test_round_trip(dice, title, labels):
    layers = (range(13), [0, *range(ROAD, 2 * ROAD)], range(32), range(32))
    map_ = Map(*(bytes(dice.choices(values, k=HEXES)) for values in layers), title, labels)
    assert boardwarfare.parse(boardwarfare.build(map_), "A.BWM") == map_


def test_a_map_of_version_1_opens():
    map_ = boardwarfare.parse((ROOT / "tests" / "samples" / "boardwarfare-1.BWM").read_bytes(), "A.BWM")
    assert (map_.title, map_.terrain[19 * 60 + 6], map_.labels[0][1]) == ("River Valley", Terrain.CITY, "Ashford")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(9000), "offset 0: this is not one of our maps; if it is the original game's"),
        (PLAIN[:6] + b"\2" + PLAIN[7:], "offset 6: its format is version 2"),
        (PLAIN[:-1], "offset 8: this map is damaged"),
        (with_checksum(PLAIN[:73] + b"\x0d" + PLAIN[74:]), "offset 73: hex 1,1 cannot have terrain 13"),
        (labelled((HEXES, "Off")), "offset 9614: label 1, 'Off' at hex 0,40, is off"),
        (labelled((1, "Ab"), (61, "x" * 40)), "offset 9619: label 2, 'x+' at hex 1,1, has 40 characters"),
        (labelled(*((n, "A") for n in range(31))), "offset 9734: label 31, 'A' at hex 30,0, is one too many"),
        (with_checksum(PLAIN[:5000]), "offset 5000: the file ends before the end of the map's 60 x 40 hexes"),
        (b"", "offset 0: the file ends before"),
    ],
    ids=["foreign", "newer", "cut", "terrain", "label", "long", "many", "small", "empty"],
)
def test_what_is_wrong_is_named(data, message):
    with pytest.raises(BadFile, match=message):
        boardwarfare.parse(data, "A.BWM")


def test_mutations_raise_nothing_else():
    dice, refused = random.Random(1), 0
    for _ in range(300):
        at = dice.choice([dice.randrange(20), dice.randrange(len(PLAIN)), len(PLAIN) - dice.randrange(1, 16)])
        data = PLAIN[:at] + dice.randbytes(dice.randrange(3)) + PLAIN[at + dice.choice([1, 1, 9999]) :]
        try:
            boardwarfare.parse(with_checksum(data), "A.BWM")
        except BadFile:
            refused += 1
    assert 0 < refused < 300


@pytest.mark.parametrize("ours", [PLAIN, labelled(), (ROOT / "tests/samples/boardwarfare-1.BWM").read_bytes()], ids=len)
def test_one_of_ours_with_a_bad_start_is_not_taken_for_the_originals(ours):
    cases = [(ours[:n], f"offset {n}: the file ends before") for n in range(1, 12)]
    cases += [(ours[:n] + b"?" + ours[n + 1 : 99], f"offset {n}: this map is damaged") for n in range(6)]
    cases += [(fill * n + ours[n:], "offset 0: this map is damaged") for fill in (b"\0", b"\xe5") for n in (1, 8)]
    if ours != labelled():
        cases += [(b"\xe5" * n + ours[n:], "offset 0: this map is damaged") for n in (16, 512)]
    for data, message in cases:
        for reader in (boardwarfare.parse, identify):
            with pytest.raises(BadFile, match=message):
                reader(data, "A.BWM")


@pytest.mark.parametrize("size", [4, 2400, 9614, 9630, 40000])
def test_any_other_is_unknown(size):
    dice = random.Random(size)
    for data in (bytes(size), dice.randbytes(size), bytes(dice.choices(range(13), k=size)), b"Bridge " * size):
        assert identify(data, "A.BWM").format.name == "unknown"
        with pytest.raises(BadFile, match="the original game's"):
            boardwarfare.parse(data, "A.BWM")
