"""The map that ships."""

import numpy as np
import pytest

import retro
from formats.strego import Terrain
from games.strego.editor.checks import faults, region
from games.strego.editor.tools import open_map
from games.strego.rules import board
from games.strego.rules.board import NOBODY, Thing
from games.strego.rules.placement import where
from tests.games.strego.editor.maps import grid

MAP = open_map(None, ())
SKETCH = """
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~.w~~~~~..ww.r.~~~~~~~~~~~w.~~
~^.~~~...www.r..ww....~~~~.^~~
~~~~~..^^ww..r...^^:::..~~~~~~
~~~~...^^^...r..^^::::::..~~~~
~~~ww...^^^rrr...:::::K::..~~~
~~~www...........::::::::..~~~
~~..ww.......ww...::::::^^.~~~
~~.........wwww....::::^^..~~~
~~rrrrr^^...ww..C.......w...~~
~~.....^^^.............www..~~
~~~..ww.^.........^^^rrrrrrr~~
~~~.wwww....r^^...^^........~~
~~~~.ww.....r^.......ww....~~~
~~~~........r...ww..wwww...~~~
~~~~~..^^...r..www...ww..~~~~~
~~~~~~..w...r.........~~~~~~~~
~.w~~~~~~...r..~~...~~~~~.w.~~
~^.~~~~~~~~~~~~~~~~~~~~~~^..~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""


@pytest.mark.rule("SG-10", "SG-12")
def test_it_has_all_six_terrains_and_is_fit_for_play():
    assert set(MAP.terrain) == set(Terrain)
    assert faults(MAP) == []


@pytest.mark.rule("SG-11")
def test_it_follows_the_sketch():
    letters = np.array([list(row) for row in SKETCH.split()])
    blocks = grid(MAP).reshape(20, 4, 30, 4).swapaxes(1, 2)
    for letter, terrain in zip("~.w^:", (0, 2, 3, 4, 5), strict=True):
        assert (blocks[letters == letter] == terrain).mean() > 0.7, letter
    assert (blocks[letters == "r"] == Terrain.RIVER).any(axis=(1, 2)).mean() > 0.9


@pytest.mark.rule("SG-11")
def test_rivers_are_one_tile_wide_and_reach_the_sea():
    river = where(MAP.terrain, Terrain.RIVER)
    assert not (river[1:, 1:] & river[1:, :-1] & river[:-1, 1:] & river[:-1, :-1]).any()
    assert region(where(MAP.terrain, Terrain.RIVER, Terrain.SEA), 0)[river].all()


@pytest.mark.rule("SG-13", "SG-14", "SG-15", "SG-16")
def test_the_capital_stands_on_grass_south_west_of_the_castle_in_the_desert():
    view = retro.new_game("strego").view(1)
    for (x, y), radius, heart, rest, terrain in (
        ((66, 38), 2, Thing.PALACE, Thing.CAPITAL, Terrain.GRASS),
        ((90, 22), 1, Thing.KEEP, Thing.CASTLE, Terrain.DESERT),
    ):
        middle = board.tile_at(x, y)
        for tile in board.around(middle, radius):
            assert (view.terrain[tile], *view.thing_at(tile)) == (terrain, heart if tile == middle else rest, NOBODY)
    assert board.TILES - view.built.count(board.code(Thing.NOTHING)) == 25 + 9
