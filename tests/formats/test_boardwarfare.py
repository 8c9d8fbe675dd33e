import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import boardwarfare
from formats.boardwarfare import HEXES, ROAD, Map, Terrain
from formats.errors import BadFile
from tests.support import ROOT

LABELS = st.lists(st.tuples(st.integers(0, HEXES - 1), st.text(max_size=39)), max_size=30).map(tuple)
PLAIN = boardwarfare.build(Map(bytes(HEXES), title="Plain", labels=((7, "Here"),)))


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
        (boardwarfare.build(Map(bytes(HEXES), labels=((HEXES, "Off"),))), "labels on the map"),
    ],
    ids=["foreign", "newer", "cut", "terrain", "label"],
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
