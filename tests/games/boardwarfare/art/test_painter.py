"""Tests of how the map, its units and the small maps are drawn."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, FLAG, FORT, MONUMENT, ROAD, RUBBLE, Terrain
from games.boardwarfare.art import theme
from games.boardwarfare.art.geometry import MAP_HEIGHT, MAP_WIDTH, centre
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS
from games.boardwarfare.rules.state import Art, Morale, Unit, Weather
from games.boardwarfare.rules.stats import Kind
from tests.games.boardwarfare.art.support import (
    HERE,
    hex_pixels,
    layer,
    our_painter,
    plain_view,
    session,
    share,
    valley_view,
)

TERRAINS = [terrain for terrain in Terrain if terrain != Terrain.ROAD]
NORTH_SOUTH = ROAD | 0b010010
RIVER = dict.fromkeys((HERE - 60, HERE, HERE + 60), Terrain.WATER)


def marker(kind=Kind.INFANTRY, team=1, strength=4, morale=Morale.STEADY):
    return our_painter().marker(Unit(team, kind, HERE, strength, morale), valley_view())


def all_differ(pictures):
    return len({picture.tobytes() for picture in pictures}) == len(pictures)


@pytest.mark.rule("BW-2", "BW-166")
def test_any_two_terrains_differ_in_many_pixels():
    hexes = [hex_pixels(plain_view({HERE: terrain})) for terrain in TERRAINS]
    assert min((one != other).mean() for one, other in combinations(hexes, 2)) > 0.15


@pytest.mark.rule("BW-62", "BW-166")
@pytest.mark.parametrize("terrain", TERRAINS)
def test_each_mask_shows_on_every_terrain_and_leaves_most_of_it(terrain):
    view = plain_view({HERE: terrain})
    masked = [hex_pixels(replace(view, weather=weather, seen=layer({HERE: 0}, 1))) for weather in Weather]
    assert all(0.03 < (picture != hex_pixels(view)).mean() < 0.3 for picture in masked)
    assert all_differ(masked)
    assert (hex_pixels(replace(view, weather=Weather.FOG)) == hex_pixels(view)).all()


@pytest.mark.rule("BW-13", "BW-126")
def test_a_river_is_narrow_between_its_neighbours_and_a_lake_fills_most_of_a_hex():
    north_west, _, north_east, south_west, _, south_east = BY_SIDE[HERE]
    banks = {north_west: Terrain.DESERT, south_west: Terrain.DESERT, north_east: Terrain.ROCK, south_east: Terrain.ROCK}
    river = hex_pixels(plain_view(RIVER | banks), grid=False)
    assert 0.2 < share(river, theme.LIGHT_BLUE) < 0.4
    assert share(river, theme.SAND) == share(river, theme.GREY) > 0.25
    lake = hex_pixels(plain_view(dict.fromkeys((HERE, *NEIGHBOURS[HERE][:4]), Terrain.WATER)), grid=False)
    assert 0.7 < share(lake, theme.LIGHT_BLUE) < 0.95


@pytest.mark.rule("BW-11", "BW-12")
def test_a_road_reaches_the_sides_that_it_names_and_is_a_bridge_on_water():
    for side, other in enumerate(BY_SIDE[HERE]):
        picture = our_painter().scene(plain_view(roads={HERE: ROAD | 1 << side}), 0, 0, 400, 400)
        (x, y), ends = centre(HERE), {hex_: centre(hex_) for hex_ in BY_SIDE[HERE]}
        paved = [
            hex_ for hex_, (a, b) in ends.items() if picture[(3 * y + 2 * b) // 5, (3 * x + 2 * a) // 5] == theme.SAND
        ]
        assert paved == [other]
    assert share(hex_pixels(plain_view(RIVER, {HERE: ROAD | 0b100001})), theme.LIGHT_GREY) > 0.05


@pytest.mark.rule("BW-11", "BW-14", "BW-15")
def test_each_work_shows_and_the_option_hides_only_flags_and_monuments():
    road = {HERE: NORTH_SOUTH}
    views = {work: plain_view(roads=road, works={HERE: work}) for work in (0, AIRFIELD, FORT, RUBBLE, FLAG, MONUMENT)}
    assert all_differ([hex_pixels(view) for view in (*views.values(), plain_view(roads=road, mines={HERE: 1}))])
    hidden = [work for work, view in views.items() if (hex_pixels(view, monuments=False) == hex_pixels(views[0])).all()]
    assert hidden == [0, FLAG, MONUMENT]
    burning = [share(hex_pixels(view), theme.RED) > 0 for view in (views[MONUMENT], plain_view(works={HERE: MONUMENT}))]
    assert burning == [True, False]


@pytest.mark.rule("BW-126")
def test_a_city_shows_its_owner_even_under_a_marker():
    for owner, enemy in ((1, 2), (2, 1)):
        view = plain_view({HERE: Terrain.CITY}, cities=layer({HERE: owner}), units=(Unit(enemy, Kind.ARMOR, HERE, 6),))
        assert share(hex_pixels(view), theme.TEAM_COLOURS[owner]) > 0.1
    assert share(hex_pixels(plain_view({HERE: Terrain.CITY})), theme.BLUE, theme.RED) == 0


@pytest.mark.rule("BW-1", "BW-125")
def test_every_type_team_and_morale_has_its_own_marker():
    assert all_differ([marker(kind, team, 4, morale) for kind in Kind for team in (1, 2) for morale in Morale])


@pytest.mark.rule("BW-125")
def test_the_bar_is_full_at_ten_and_air_movement_is_marked_at_lower_left():
    assert [(marker(strength=n)[1] == theme.YELLOW).sum() for n in (1, 4, 10, 12)] == [2, 8, 20, 20]
    marked = {kind for kind in Kind if theme.BLACK in marker(kind)[15:21, 1:5]}
    assert marked == {Kind.AIR_ASSAULT, Kind.AIRBORNE, Kind.RANGER, Kind.AIR_CAVALRY}


@pytest.mark.rule("BW-55")
def test_with_partial_sight_only_the_master_map_shows_a_hidden_enemy():
    painter, empty = our_painter(), plain_view(seen=layer())
    view = replace(empty, units=(Unit(2, Kind.ARMOR, HERE, 6),))
    assert (hex_pixels(view) == hex_pixels(empty)).all()
    assert (painter.whole_map(view) == painter.whole_map(empty)).all()
    assert (painter.master_map(view)[30:33, 30:33] == theme.RED).sum() == 8
    assert theme.RED in painter.whole_map(replace(view, seen=layer(rest=1)))


@pytest.mark.rule("BW-126", "BW-129")
def test_the_small_maps():
    view = plain_view({0: Terrain.SNOW, 60: Terrain.CITY, HERE: Terrain.CITY})
    master = our_painter().master_map(view)
    assert master.shape == (120, 180)
    assert [master[1, 1], master[4, 1], master[31, 31]] == [theme.WHITE, theme.LIGHT_GREY, theme.GREY]
    assert our_painter().whole_map(view).shape == (405, 603)


@pytest.mark.rule("BW-11")
def test_a_label_in_a_corner_stays_whole():
    def ink(hex_):
        view = plain_view(art=Art("", ((hex_, "Land's End"),)))
        return (our_painter().scene(view, 0, 0, MAP_WIDTH, MAP_HEIGHT) == theme.WHITE).sum()

    assert ink(0) == ink(2399) == ink(HERE) > 0


def test_a_scene_does_not_depend_on_what_was_drawn_before():
    whole = Painter(session()).scene(valley_view(), 0, 0, MAP_WIDTH, MAP_HEIGHT)
    whole, used = np.pad(whole, 100), our_painter()
    for left, top in ((-100, -100), (301, 203), (24, 28), (MAP_WIDTH - 350, MAP_HEIGHT - 320)):
        used.whole_map(valley_view())
        used.scene(replace(valley_view(), weather=Weather.RAIN), left, top, 450, 420, grid=False)[:] = 0
        if left < 0:
            used.scene(plain_view(RIVER), left, top, 450, 420)
        assert (used.scene(valley_view(), left, top, 450, 420) == whole[top + 100 :, left + 100 :][:420, :450]).all()
