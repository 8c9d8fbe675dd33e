"""The picture hexes and markers of the 256-colour screen, and what both screens do for legibility."""

import zlib
from functools import cache
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from formats.boardwarfare import FORT, HEXES, Terrain
from formats.files import Folder
from formats.picture import Picture
from formats.pictures import bmp
from games.boardwarfare.art import palette, theme
from games.boardwarfare.art.geometry import LARGE, SMALL
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import Art, Morale, Unit, Weather
from games.boardwarfare.rules.stats import Kind
from retro.ui.sprites import CLEAR
from tests.colour_vision import CLEARLY_APART, from_dac, least_distance
from tests.games.boardwarfare.art.support import HERE, layer, plain_view, session, share

both_sizes = pytest.mark.parametrize("geometry", [SMALL, LARGE], ids=["vga", "svga"])


@cache
def painter(geometry=LARGE):
    return Painter(session(), geometry)


def pixels(view, geometry=LARGE, by=None):
    size = geometry.hex_width, geometry.hex_height
    return (by or painter(geometry)).scene(view, *geometry.corner(HERE), *size)[geometry.shape]


def count_different(pictures):
    return len({picture.tobytes() for picture in pictures})


def is_water(picture):
    return (picture >= palette.WATER) & (picture < palette.WATER + palette.SHADES)


@both_sizes
def test_hexes_neither_overlap_nor_leave_a_gap(geometry):
    cover = np.zeros((geometry.map_height, geometry.map_width), np.uint8)
    for left, top in map(geometry.corner, range(HEXES)):
        cover[top : top + geometry.hex_height, left : left + geometry.hex_width] += geometry.shape
    assert (cover[40:-40, 40:-40] == 1).all()


@pytest.mark.rule("BW-126", "BW-165")
def test_a_river_runs_unbroken_across_the_edge_of_a_block():
    river = [row * 60 + 12 for row in range(2, 9)]
    view = plain_view(dict.fromkeys(river, Terrain.WATER))
    (x, top), (_, bottom) = LARGE.centre(river[0]), LARGE.centre(river[-1])
    widths = is_water(painter().scene(view, x - 30, top, 60, bottom - top)).sum(axis=1)
    assert widths.min() >= 6
    assert widths.max() <= LARGE.hex_width // 2
    assert abs(np.diff(widths)).max() <= 3


@pytest.mark.long
@pytest.mark.rule("BW-165")
def test_terrains_seasons_and_masks_all_differ():
    assert count_different(pixels(plain_view({HERE: kind})) for kind in range(Terrain.ROAD)) == 13
    assert count_different(pixels(plain_view(round=round_)) for round_ in (1, 8, 15, 22)) == 4
    masked = [pixels(plain_view(seen=layer(), weather=weather)) for weather in Weather]
    assert count_different([*masked, pixels(plain_view(weather=Weather.FAIR))]) == 7


@pytest.mark.long
def test_the_picture_is_the_same_on_every_machine_whatever_was_drawn_before():
    terrain = {hex_: hex_ // 180 % 4 * 3 + hex_ % 60 // 4 % 4 for hex_ in range(HEXES)}
    view = plain_view(terrain, roads={HERE: 0x45}, works={HERE: FORT}, round=1, weather=Weather.RAIN)
    fresh = Painter(session(), LARGE).scene(view, 100, 100, 600, 500)
    painter().whole_map(replace(view, round=22))
    assert (painter().scene(view, 100, 100, 600, 500) == fresh).all()
    # No source gives this figure. It is to be renewed when the art is changed on purpose.
    assert zlib.crc32(fresh.tobytes()) == 3601301741


@pytest.mark.long
@pytest.mark.rule("BW-1", "BW-125")
@both_sizes
def test_a_marker_shows_its_type_in_every_state(geometry):
    view = plain_view()
    units = [Unit(team, kind, HERE, 6, morale) for team, kind, morale in product((1, 2), Kind, Morale)]
    assert count_different(painter(geometry).marker(unit, view) for unit in units) == len(units)
    steady, routed = (
        painter(geometry).marker(Unit(1, Kind.ARMOR, HERE, 6, morale), view) for morale in (0, Morale.ROUTED)
    )
    assert np.isin(routed[steady == theme.WHITE], (theme.WHITE, theme.LIGHT_GREY)).mean() > 0.75


@both_sizes
@pytest.mark.parametrize("morale", [Morale.STEADY, Morale.ROUTED])
def test_the_teams_differ_in_safe_colours_and_in_their_edge(geometry, morale):
    levels = np.array(theme.levels(session(colours="safe", screen="svga")))
    blue, red = (painter(geometry).marker(Unit(team, Kind.ARMOR, HERE, 6, morale), plain_view()) for team in (1, 2))
    faces = [np.bincount(one[(one != CLEAR) & ~np.isin(one, (0, 3, 14, 15))]).argmax() for one in (blue, red)]
    assert least_distance(from_dac(levels[faces])) >= CLEARLY_APART
    assert theme.WHITE in red[10, :2]
    assert theme.WHITE not in blue[10, :2]


@both_sizes
def test_a_fort_has_none_of_the_cursors_white(geometry):
    fort, bare = (pixels(plain_view(works={HERE: works}, weather=Weather.FAIR), geometry) for works in (FORT, 0))
    assert (fort != bare).mean() > 0.3
    assert share(fort, theme.WHITE) == 0


@both_sizes
def test_a_name_and_the_markers_around_it_all_stay_whole(geometry):
    def drawn(labels, units):
        x, y = geometry.centre(HERE)
        view = plain_view(art=Art("", labels), units=units, weather=Weather.FAIR)
        return (painter(geometry).scene(view, x - 150, y - 150, 300, 300) == theme.WHITE).sum()

    name = ((HERE, "Ashford"),)
    units = tuple(Unit(1, Kind.ARMOR, hex_, 6) for hex_ in (HERE, *NEIGHBOURS[HERE]))
    assert drawn(name, units) == drawn(name, ()) + drawn((), units)


@pytest.mark.rule("BW-162")
def test_a_users_pictures_show_on_the_large_screen(tmp_path):
    yellow = bmp.build(Picture(np.zeros((4, 4), np.uint8), theme.PALETTE[[theme.YELLOW] * 2]))
    for name in ("CLEAR", "ARMOR"):
        Folder(tmp_path).write(f"bmps/{name}.BMP", yellow)
    own, view = Painter(session(home=Folder(tmp_path)), LARGE), plain_view(weather=Weather.FAIR)
    assert share(pixels(view, by=own), theme.YELLOW) == 1
    assert share(own.marker(Unit(1, Kind.ARMOR, HERE, 1), view), theme.YELLOW) > 0.3
