"""The tile set, and the pictures of the map that are made from it."""

from types import SimpleNamespace

import numpy as np
import pytest

from formats import amsdos
from formats.errors import BadFile
from formats.files import Folder
from formats.strego import Terrain
from games.strego import palette, tileset
from games.strego.rules.board import Thing, tile_at
from games.strego.rules.figures import LOOKS, Good
from games.strego.rules.setup import DATA, MAP_FILE, first_state
from games.strego.rules.state import Unit
from games.strego.tiles import Tiles
from retro.rules.game import Setup
from retro.ui.sprites import CLEAR
from tests.support import bare_pc

FILE = (DATA / tileset.FILE).read_bytes()
PICTURES = tileset.parse(FILE, tileset.FILE)


@pytest.fixture(scope="module")
def tiles():
    return Tiles(SimpleNamespace(pc=bare_pc(DATA), launch=SimpleNamespace(options={})))


@pytest.fixture
def state():
    return first_state(Setup(MAP_FILE, True, 1, 4, {}), Folder(DATA))


@pytest.mark.rule("SG-17")
def test_the_file_holds_the_48_different_pictures_of_its_source():
    source = tileset.from_grids((DATA / tileset.SOURCE).read_text())
    assert tileset.build(source) == FILE, "run python -m games.strego.tileset"
    assert np.array_equal(PICTURES, source)
    assert (source.shape, len(np.unique(source, axis=0))) == ((48, 16, 8), 48)


def test_a_file_of_another_length_is_refused():
    with pytest.raises(BadFile, match="6,144 bytes, not 64"):
        tileset.parse(amsdos.build(amsdos.parse(FILE, "")._replace(data=bytes(64))), "TILES.BIN")


@pytest.mark.rule("SG-17")
@pytest.mark.parametrize("first", [tileset.WALL, tileset.ROAD])
def test_walls_and_roads_meet_their_neighbours_on_the_sides_that_their_shapes_name(first):
    def side(picture, name):
        return {"n": picture[0], "s": picture[-1], "w": picture[:, 0], "e": picture[:, -1]}[name] != CLEAR

    for shape, sides in enumerate(["we", "ns", "se", "sw", "ne", "nw"]):
        for name in "nsew":
            straight = side(PICTURES[first + 1 if name in "ns" else first], name)
            assert side(PICTURES[first + shape], name)[straight].all() == (name in sides), (shape, name)


@pytest.mark.rule("SG-18")
@pytest.mark.parametrize("good", [good for good in Good if good != Good.ROAD])
def test_owned_things_show_their_owners_colour(tiles, good):
    for version in range(LOOKS.get(good, 1)):
        pictures = {seat: tiles.picture(good, seat, version) for seat in palette.SEAT_PENS}
        differing = pictures[1] != pictures[2]
        assert differing.sum() >= 24
        assert all((pictures[seat][differing] == pen).all() for seat, pen in palette.SEAT_PENS.items())


@pytest.mark.rule("SG-13")
def test_the_palace_has_four_colours_and_is_red_on_the_overview(tiles, state):
    assert set(palette.SEAT_PENS.values()) <= set(tiles.scene(state, 66, 38, 1, 1).flat)
    overview = tiles.overview(state, True)
    assert overview.shape == (160, 240)
    assert (overview[72:82, 128:138] == palette.ROOF).all()


@pytest.mark.rule("SG-94")
def test_the_overview_shows_possessions_and_flashes_troops(tiles, state):
    state.build(tile_at(70, 40), Thing.MILL, 2)
    state.units = (Unit(3, Good.KNIGHT, tile_at(71, 40), 60, 50),)
    for lit, troop in ((True, palette.CYAN), (False, palette.BLACK)):
        assert (tiles.overview(state, lit)[80:82, 140:144] == [palette.MAGENTA] * 2 + [troop] * 2).all()


@pytest.mark.rule("SG-16", "SG-91")
def test_a_scene_has_ground_thing_and_unit_in_wide_pixels(tiles, state):
    state.build(tile_at(70, 38), Thing.WALL, 2, 7)
    state.units = (Unit(3, Good.KNIGHT, tile_at(71, 38), 60, 50), Unit(1, Good.SOLDIER, tile_at(69, 38), 20, 30))
    scene = tiles.scene(state, 70, 38, 3, 1)
    parts = [tiles.picture(Good.WALL, 2, 7), tiles.picture(Good.KNIGHT, 3), tiles.terrain(Terrain.GRASS)]
    assert np.array_equal(scene, np.hstack(parts))
    assert np.array_equal(scene[:, ::2], scene[:, 1::2])


def test_a_scene_follows_the_terrain_and_may_pass_the_edge(tiles, state):
    for terrain in Terrain:
        state.terrain = bytes([terrain]) * len(state.terrain)
        assert np.array_equal(tiles.scene(state, 119, 79, 2, 2), np.tile(tiles.terrain(terrain), (2, 2)))
