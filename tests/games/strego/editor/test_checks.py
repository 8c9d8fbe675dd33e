"""The checks of whether a map is fit for play."""

import pytest

from formats import strego
from formats.strego import Terrain
from games.strego.editor.checks import check_map, faults
from tests.games.strego.editor.maps import map_of_boxes
from tests.support import cli

pytestmark = pytest.mark.rule("SG-12")
SEA, RIVER, GRASS, WOOD, MOUNTAIN, DESERT = Terrain
# Just enough islands, mountains and woods.
FIT = [
    (GRASS, 10, 10, 100, 60),
    (MOUNTAIN, 12, 12, 20, 10),
    (WOOD, 12, 30, 20, 20),
    *((GRASS, x, 2, 2, 2) for x in (10, 20, 30)),
]


def counts(map_):
    return {condition.name: condition.found for condition in check_map(map_)}


def test_a_map_with_just_enough_is_fit():
    assert faults(map_of_boxes(*FIT)) == []
    # The continent's rim is 2 x 100 + 2 x 58 tiles, and each island has 4.
    assert counts(map_of_boxes(*FIT))["Fishery sites"] == 316 + 12


@pytest.mark.parametrize(
    ("boxes", "fault"),
    [
        ([(GRASS, 50, 70, 2, 10)], ("Land on the edge", 2, (50, 79))),
        ([(RIVER, 0, 60, 12, 1)], ("Land on the edge", 1, (0, 60))),
        ([(RIVER, 80, 10, 1, 60)], ("Way to the castle", 0, (79, 22))),
        ([(RIVER, 80, 10, 1, 30), (RIVER, 81, 40, 1, 30)], ("Way to the castle", 0, (79, 22))),
        ([(GRASS, 10, 4, 1, 6)], ("Islands", 2, None)),
        ([(RIVER, 10, 2, 2, 2)], ("Islands", 2, None)),
        ([(GRASS, 12, 12, 1, 1)], ("Mountains", 199, None)),
        ([(GRASS, 12, 30, 1, 1), (WOOD, 66, 38, 1, 1)], ("Woods", 399, None)),
        ([(DESERT, 10, 10, 100, 1), (DESERT, 10, 69, 29, 1)], ("Fishery sites", 199, None)),
    ],
)
def test_each_condition_fails_alone(boxes, fault):
    assert [(c.name, c.found, c.tile) for c in faults(map_of_boxes(*FIT, *boxes))] == [fault]


def test_mountains_can_be_walked_over():
    assert faults(map_of_boxes(*FIT, (MOUNTAIN, 80, 10, 1, 60))) == []


@pytest.mark.rule("SG-56")
@pytest.mark.parametrize(("width", "cities"), [(68, 40), (67, 36)])
def test_room_for_cities(width, cities):
    # n cities in a row take 7n - 2 tiles, so 68 x 26 holds 10 x 4. The large island does not count.
    rock = [(MOUNTAIN, 10, 10, 100, 60), (GRASS, 12, 43, width, 26), (GRASS, 2, 72, 100, 6)]
    [room] = [c for c in check_map(map_of_boxes(*rock, palace=(66, 30))) if c.name == "Room for cities"]
    assert (room.found, room.met) == (cities, cities == 40)


@pytest.mark.parametrize(("palace", "cities"), [((59, 42), 1), ((58, 42), 0)])
def test_no_city_is_counted_near_the_palace(palace, cities):
    assert (
        counts(map_of_boxes((MOUNTAIN, 10, 10, 100, 60), (GRASS, 50, 40, 5, 5), palace=palace))["Room for cities"]
        == cities
    )


def test_output_writes_the_map_and_warns_of_each_fault(tmp_path):
    data = strego.build(map_of_boxes(*FIT, (GRASS, 50, 70, 2, 10), (GRASS, 12, 12, 1, 1)))
    (tmp_path / "IN.SGM").write_bytes(data)
    status, out, err = cli("edit", "strego", tmp_path / "IN.SGM", "--output", tmp_path / "OUT.SGM")
    assert (status, (tmp_path / "OUT.SGM").read_bytes()) == (0, data)
    assert "not fit for play" in out
    assert "IN.SGM: Land on the edge at 50,79: 2, and must be 0." in err
    assert "IN.SGM: Mountains: 199, and must be 200 or more." in err


def test_output_without_a_file_copies_our_map(tmp_path):
    status, out, err = cli("edit", "strego", "--output", tmp_path / "OUT.SGM")
    assert (status, err) == (0, "")
    assert "tiles, fit for play" in out
    assert strego.parse((tmp_path / "OUT.SGM").read_bytes(), "OUT.SGM").palace == (66, 38)
