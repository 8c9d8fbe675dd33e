"""The master map, at three pixels a hex (BW-55, BW-126)."""

from functools import cache, lru_cache

import numpy as np

from formats.boardwarfare import COLUMNS, ROWS, Terrain
from games.boardwarfare.art import theme
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.state import View
from vga import Pixels

CELL = 3
_COLOURS = np.array(
    [
        (theme.LIGHT_GREEN, theme.LIGHT_GREEN),
        (theme.SAND, theme.SAND),
        (theme.GREEN, theme.LIGHT_BLUE),
        (theme.LIGHT_BLUE, theme.LIGHT_BLUE),
        (theme.LIGHT_GREEN, theme.GREEN),
        (theme.GREEN, theme.GREEN),
        (theme.DARK_GREEN, theme.DARK_GREEN),
        (theme.SAND, theme.BROWN),
        (theme.BROWN, theme.BROWN),
        (theme.GREY, theme.BROWN),
        (theme.WHITE, theme.WHITE),
        (theme.YELLOW, theme.YELLOW),
        (theme.GREY, theme.GREY),
    ],
    np.uint8,
)
"""Two colours for each terrain, which alternate."""
_Y, _X = np.indices((ROWS * CELL, COLUMNS * CELL))
_DOWN = np.maximum(_Y - _X // CELL % 2, 0)
_HEX = _DOWN // CELL * COLUMNS + _X // CELL
_MIDDLE = (_X % CELL == 1) & (_DOWN % CELL == 1)


def draw(view: View) -> Pixels:
    """Return the master map, with every unit in the view."""
    picture = _ground(view.terrain, view.cities, view.ground.roads).copy()
    for unit in view.units:
        picture[_square(unit.hex)] = theme.TEAM_COLOURS[unit.team]
    return picture


@cache
def _square(hex_: int) -> tuple[slice, slice]:
    column, row = xy(hex_)
    top, left = row * CELL + column % 2, column * CELL
    return slice(top, top + CELL), slice(left, left + CELL)


@lru_cache(maxsize=4)
def _ground(terrain: bytes, cities: bytes, roads: bytes) -> Pixels:
    kinds = np.frombuffer(terrain, np.uint8)
    colours = _COLOURS[kinds]
    for hex_ in np.flatnonzero(kinds == Terrain.CITY).tolist():
        in_snow = any(terrain[other] == Terrain.SNOW for other in NEIGHBOURS[hex_])
        colours[hex_] = theme.DARK_TEAM_COLOURS.get(cities[hex_], theme.LIGHT_GREY if in_snow else theme.GREY)
    picture: Pixels = colours[_HEX, (_X + _Y) % 2]
    picture[_MIDDLE & ((np.frombuffer(roads, np.uint8) > 0) & (kinds != Terrain.CITY))[_HEX]] = theme.DARK_GREY
    return picture
