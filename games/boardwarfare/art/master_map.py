"""The master map, at a few pixels a hex (BW-55, BW-126)."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, ROWS, Terrain
from games.boardwarfare.art import palette, theme
from games.boardwarfare.art.blit import Mask
from games.boardwarfare.art.geometry import SMALL, Geometry
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.state import View
from vga import Pixels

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
_LARGE_COLOURS = np.array(
    [
        (palette.GRASS + 8, palette.GRASS + 8),
        (palette.SAND + 8, palette.SAND + 8),
        (palette.MARSH + 7, palette.MARSH + 9),
        (palette.WATER + 10, palette.WATER + 10),
        (palette.LEAF + 9, palette.LEAF + 10),
        (palette.LEAF + 5, palette.LEAF + 6),
        (palette.FIR + 5, palette.FIR + 6),
        (palette.STRAW + 7, palette.STRAW + 8),
        (palette.EARTH + 6, palette.EARTH + 7),
        (palette.STONE + 6, palette.STONE + 8),
        (theme.WHITE, theme.WHITE),
        (palette.SAND + 11, palette.SAND + 11),
        (theme.GREY, theme.GREY),
    ],
    np.uint8,
)


def draw(view: View, geometry: Geometry = SMALL) -> Pixels:
    """Return the master map, with every unit in the view. Red's have a white middle."""
    cell = geometry.cell
    picture = _ground(view.terrain, view.cities, view.ground.roads, geometry).copy()
    for unit in view.units:
        column, row = xy(unit.hex)
        top, left = row * cell + column % 2 * (cell // 2), column * cell
        picture[top : top + cell, left : left + cell] = theme.TEAM_COLOURS[unit.team]
        if unit.team == 2:
            picture[top + 1 : top + cell - 1, left + 1 : left + cell - 1] = theme.WHITE
    return picture


@cache
def _pixels(cell: int) -> tuple[NDArray[np.int_], NDArray[np.int_], Mask]:
    """Return for each pixel its hex, which of two colours it takes, and whether it is the hex's middle."""
    y, x = np.indices((ROWS * cell, COLUMNS * cell))
    down = np.maximum(y - x // cell % 2 * (cell // 2), 0)
    return down // cell * COLUMNS + x // cell, (x + y) % 2, (x % cell == 1) & (down % cell == 1)


@lru_cache(maxsize=4)
def _ground(terrain: bytes, cities: bytes, roads: bytes, geometry: Geometry) -> Pixels:
    hexes, chequer, middle = _pixels(geometry.cell)
    kinds = np.frombuffer(terrain, np.uint8)
    colours = (_COLOURS if geometry is SMALL else _LARGE_COLOURS)[kinds]
    for hex_ in np.flatnonzero(kinds == Terrain.CITY).tolist():
        in_snow = any(terrain[other] == Terrain.SNOW for other in NEIGHBOURS[hex_])
        colours[hex_] = theme.DARK_TEAM_COLOURS.get(cities[hex_], theme.LIGHT_GREY if in_snow else theme.GREY)
    picture: Pixels = colours[hexes, chequer]
    picture[middle & ((np.frombuffer(roads, np.uint8) > 0) & (kinds != Terrain.CITY))[hexes]] = theme.DARK_GREY
    return picture
