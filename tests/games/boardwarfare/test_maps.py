"""Tests of the bundled maps."""

import pytest

from formats import boardwarfare
from formats.boardwarfare import BLUE_ENTRY, BLUE_START, RED_ENTRY, RED_START, Terrain
from games.boardwarfare.rules import score
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance
from games.boardwarfare.rules.stats import DATA

MAPS = {path.stem: boardwarfare.parse(path.read_bytes(), path.name) for path in sorted(DATA.glob("*.BWM"))}
every_map = pytest.mark.parametrize("map_", MAPS.values(), ids=MAPS)


def marked(map_, mark):
    return [hex_ for hex_, marks in enumerate(map_.marks) if marks & mark]


def test_there_are_six_and_together_they_use_every_terrain():
    assert list(MAPS) == ["ARDENNES", "COAST", "DESERT", "LAKES", "SICILY", "VALLEY"]
    assert {kind for map_ in MAPS.values() for kind in map_.terrain} == set(Terrain) - {Terrain.ROAD}


@every_map
def test_a_tank_can_drive_from_either_start_to_every_city(map_):
    reached = marked(map_, BLUE_START)[:1]
    met = set(reached)
    for hex_ in reached:
        fresh = [n for n in NEIGHBOURS[hex_] if map_.roads[n] or map_.terrain[n] not in (Terrain.WATER, Terrain.SWAMP)]
        reached += [n for n in fresh if n not in met]
        met.update(fresh)
    cities = [hex_ for city in score.cities(map_.terrain) for hex_ in city]
    assert met >= {*cities, *marked(map_, BLUE_START | RED_START | BLUE_ENTRY | RED_ENTRY)}


@every_map
def test_the_armies_start_out_of_each_others_sight(map_):
    assert min(distance(a, b) for a in marked(map_, BLUE_START) for b in marked(map_, RED_START)) > 15


@every_map
def test_every_road_section_meets_one(map_):
    sections = [(hex_, side) for hex_, bits in enumerate(map_.roads) for side in range(6) if bits >> side & 1]
    assert sections
    assert all(map_.roads[BY_SIDE[hex_][side]] >> 5 - side & 1 for hex_, side in sections)
