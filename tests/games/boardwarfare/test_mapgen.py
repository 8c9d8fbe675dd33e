"""Tests of the generator of random maps."""

from functools import cache
from itertools import combinations

import pytest

import retro
from formats import boardwarfare
from formats.boardwarfare import BLUE_ENTRY, BLUE_START, HEXES, RED_ENTRY, RED_START, Terrain
from games.boardwarfare import mapgen
from games.boardwarfare.mapgen import grids, land, playable
from games.boardwarfare.mapgen.cities import build_roads, spanning_tree
from games.boardwarfare.mapgen.land import LANDSCAPES
from games.boardwarfare.mapgen.rivers import add_rivers
from games.boardwarfare.rules import ground
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance, hex_at, xy
from games.boardwarfare.rules.stats import Kind
from retro.rules.dice import Dice

pytestmark = pytest.mark.rule("BW-155")

generate = cache(mapgen.generate)


def groups(hexes, beside=NEIGHBOURS):
    """Return some hexes divided into connected groups."""
    left, found = set(hexes), []
    while left:
        group = [min(left)]
        found.append(group)
        left.remove(group[0])
        for here in group:
            fresh = [there for there in beside[here] if there in left]
            group += fresh
            left.difference_update(fresh)
    return found


def marked(map_, mark):
    return [hex_ for hex_ in range(HEXES) if map_.marks[hex_] & mark]


def check(map_):
    """Assert all that BW-155 says of a random map."""
    assert playable.why_not(map_) == ""
    assert boardwarfare.parse(boardwarfare.build(map_), "RANDOM.BWM") == map_
    assert map_.labels == ()
    assert map_.terrain.count(Terrain.CLEAR) == 1200
    assert len(set(map_.terrain)) >= 7

    cities = groups(grids.hexes_of(map_.terrain, Terrain.CITY))
    assert 8 <= len(cities) <= 12
    assert all(len(city) <= 4 for city in cities)
    assert len(groups(h for h in range(HEXES) if map_.terrain[h] != Terrain.WATER)) == 1

    road = [h for h in range(HEXES) if map_.roads[h]]
    joins = {h: [BY_SIDE[h][side] for side in range(6) if map_.roads[h] >> side & 1] for h in road}
    assert all(here in joins[there] for here in road for there in joins[here])
    assert len(groups(road, joins)) == 1
    assert all(set(city) & set(road) for city in cities)
    assert all(map_.terrain[h] == Terrain.CITY for h in road if len(joins[h]) == 1)
    assert not any(ground.is_lake(map_.terrain, h) for h in road)

    blue, red = marked(map_, BLUE_START), marked(map_, RED_START)
    assert len(blue) == len(red) == 110
    assert min(distance(one, other) for one in blue for other in red) >= 25
    assert len(marked(map_, BLUE_ENTRY)) == len(marked(map_, RED_ENTRY)) == 3
    for kind in (Kind.INFANTRY, Kind.ARMOR):
        to_cities = [(len(city), grids.path_costs(playable.entry_costs(map_, kind), city)[0]) for city in cities]
        ours, theirs = (sum(size * march[h] for size, march in to_cities for h in area) for area in (blue, red))
        assert 100 * max(ours, theirs) < 109 * min(ours, theirs)


@pytest.mark.parametrize("seed", [0, 1, 2**64 - 1])
def test_a_few_maps(seed):
    check(generate(seed))


@pytest.mark.long
def test_two_hundred_maps_are_playable_and_all_differ():
    maps = [generate(seed) for seed in range(200)]
    for map_ in maps:
        check(map_)
    assert len({map_.terrain for map_ in maps}) == 200
    assert len({map_.title for map_ in maps}) == 7
    assert {kind for map_ in maps for kind in map_.terrain} == set(range(13))
    assert any(map_.roads[h] for map_ in maps for h in grids.hexes_of(map_.terrain, Terrain.WATER))


def test_a_seed_gives_one_map():
    assert mapgen.generate(0) == generate(0) != generate(1)


@pytest.mark.parametrize("landscape", LANDSCAPES, ids=lambda landscape: landscape.name)
def test_two_to_four_rivers_run_from_hills_to_water_or_the_edge(landscape):
    dice, rivers = Dice.seeded(1, "test"), []
    while not rivers:
        terrain, heights = land.relief(dice, landscape)
        before = bytes(terrain)
        rivers = add_rivers(dice, terrain, heights)
    assert 2 <= len(rivers) <= 4
    water = set(grids.hexes_of(before, Terrain.WATER))
    for river in rivers:
        assert before[river[0]] == Terrain.HILLS
        assert heights[river[0]] == heights[river].max()
        assert len(groups(river)) == 1
        x, y = xy(river[-1])
        assert x in (0, 59) or y in (0, 39) or water & set(NEIGHBOURS[river[-1]])
        water |= set(river)
    assert water == set(grids.hexes_of(terrain, Terrain.WATER))


def test_no_spanning_tree_is_shorter():
    dice = Dice.seeded(1, "test")
    for _ in range(5):
        sites = [dice.below(HEXES) for _ in range(5)]

        def spans(edges, sites=sites):
            beside = {p: [q for q in sites if (p, q) in edges or (q, p) in edges] for p in sites}
            return len(groups(sites, beside)) == 1

        def length(edges):
            return sum(distance(*edge) for edge in edges)

        tree = spanning_tree(sites)
        assert spans(tree)
        assert length(tree) == min(map(length, filter(spans, combinations(combinations(sites, 2), 4))))


def test_a_road_bridges_a_river_but_not_a_lake():
    cities = [[hex_at(20, 20)], [hex_at(40, 20)]]
    river = bytearray(Terrain.WATER if h % 60 == 30 else Terrain.CLEAR for h in range(HEXES))
    assert sum(map(bool, build_roads(Dice(1), river, cities)[30::60])) == 1
    lake = bytearray(Terrain.WATER if 28 <= h % 60 <= 32 else Terrain.CLEAR for h in range(HEXES))
    assert build_roads(Dice(1), lake, cities) == b""


@pytest.mark.rule("BW-24")
def test_the_armies_of_a_real_game_stand_in_their_start_areas(tmp_path):
    map_ = generate(0)
    path = tmp_path / "RANDOM.BWM"
    path.write_bytes(boardwarfare.build(map_))
    game = retro.new_game("boardwarfare", path, seed=1)
    for line in ["buy armor"] * 10 + ["done"] + ["buy infantry"] * 10 + ["done"]:
        game.apply(line)
    assert [map_.marks[unit.hex] & 3 for unit in game.state.units] == [BLUE_START] * 10 + [RED_START] * 10
