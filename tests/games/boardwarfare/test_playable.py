"""Tests of the check that a battle can be fought on a map."""

import pytest

from formats import boardwarfare
from formats.boardwarfare import BLUE_ENTRY, BLUE_START, HEXES, RED_ENTRY, RED_START, ROAD, RUBBLE, Map, Terrain
from games.boardwarfare.mapgen.playable import why_not
from games.boardwarfare.rules.hexes import NEIGHBOURS, hex_at
from games.boardwarfare.rules.stats import DATA

pytestmark = pytest.mark.rule("BW-24", "BW-26", "BW-41")

ARMIES = {(5, 20): BLUE_START, (54, 20): RED_START}


def layer(values, rest=0):
    by_hex = {hex_at(*place): value for place, value in values.items()}
    return bytes(by_hex.get(hex_, rest) for hex_ in range(HEXES))


def drawn(terrain=(), marks=ARMIES, roads=(), works=(), rest=Terrain.CLEAR):
    return Map(layer(dict(terrain), rest), layer(dict(roads)), layer(dict(works)), layer(dict(marks)))


def wall(kind, x=30):
    return {(x, y): kind for y in range(40)}


def moat(x, y, kind=Terrain.WATER):
    return {(hex_ % 60, hex_ // 60): kind for hex_ in NEIGHBOURS[hex_at(x, y)]}


@pytest.mark.parametrize("name", ["VALLEY", "COAST", "DESERT", "ARDENNES", "SICILY", "LAKES"])
def test_our_maps_are_playable(name):
    assert why_not(boardwarfare.parse((DATA / f"{name}.BWM").read_bytes(), name)) == ""


def test_a_bare_map_is_playable():
    assert why_not(drawn(marks={})) == ""


@pytest.mark.parametrize(
    ("kind", "who"), [(Terrain.WATER, "Infantry"), (Terrain.SWAMP, "Armor")], ids=["river", "swamp"]
)
def test_a_barrier_between_the_armies_needs_a_road(kind, who):
    marks = ARMIES | {(0, 20): BLUE_ENTRY}
    assert why_not(drawn(wall(kind), marks)) == f"{who} is cut off at Red's start hex 54,20."
    assert why_not(drawn(wall(kind), marks, roads={(30, 7): ROAD})) == ""


def test_mountains_are_slow_but_no_barrier():
    assert why_not(drawn(wall(Terrain.MOUNTAIN))) == ""


def test_a_city_out_of_reach():
    city = {(30, 10): Terrain.CITY}
    assert why_not(drawn(city | moat(30, 10))) == "Infantry cannot reach the city at 30,10."
    assert why_not(drawn(city | moat(30, 10, Terrain.SWAMP))) == "Armor cannot reach the city at 30,10."
    assert why_not(drawn(city, works={(30, 10): RUBBLE})) == ""


def test_reinforcements_on_an_island():
    map_ = drawn(moat(40, 3), ARMIES | {(40, 3): RED_ENTRY})
    assert why_not(map_) == "Infantry is cut off at Red's reinforcement hex 40,3."


def test_a_large_army_spills_on_to_an_island_unless_it_has_start_hexes_enough():
    assert why_not(drawn(moat(8, 20))) == "Infantry is cut off at Blue's possible start 8,20."
    assert why_not(drawn(moat(8, 20), ARMIES | {(x, y): BLUE_START for x in range(11) for y in range(10)})) == ""


def test_without_start_hexes_an_army_may_start_on_any_island():
    assert why_not(drawn(moat(30, 10))) == ""
    assert why_not(drawn(moat(30, 10), marks={})) == "Infantry is cut off at Blue's possible start 30,10."


@pytest.mark.rule("BW-25")
def test_a_start_in_water_needs_a_bank():
    pond = {(5, 20): Terrain.WATER}
    assert why_not(drawn(pond)) == ""
    assert why_not(drawn(pond | moat(5, 20))) == "Infantry is cut off at Blue's start hex 5,20."


def test_two_armies_need_220_hexes():
    island = {(x, y): Terrain.CLEAR for x in range(20) for y in range(11)}
    assert why_not(drawn(island, {}, rest=Terrain.WATER)) == ""
    del island[0, 0]
    assert "only 219 hexes" in why_not(drawn(island, {}, rest=Terrain.WATER))
    assert "only 0 hexes" in why_not(drawn(marks={}, rest=Terrain.WATER))
