"""The picture of one hex (BW-11 to BW-15, BW-126, BW-166)."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from formats.boardwarfare import AIRFIELD, COLUMNS, FLAG, FORT, HEXES, MONUMENT, ROAD, RUBBLE, Terrain
from games.boardwarfare.art import assets, shapes, theme
from games.boardwarfare.art.blit import inner, lay, swaps
from games.boardwarfare.art.geometry import SHAPE
from games.boardwarfare.art.pictures import Pictures
from games.boardwarfare.rules.ground import is_lake
from games.boardwarfare.rules.hexes import BY_SIDE, distances
from games.boardwarfare.rules.state import View
from retro.ui.sprites import CLEAR
from vga import Pixels

_Y, _X = np.indices(SHAPE.shape)
_AROUND = np.pad(SHAPE, 1)
_UPPER_EDGE = SHAPE & ~_AROUND[:-2, 1:-1]
_EDGE = _UPPER_EDGE | SHAPE & ~(_AROUND[1:-1, :-2] & _AROUND[1:-1, 2:]) & (len(SHAPE) // 2 > _Y)
"""A hex draws three of its sides, and its neighbours the rest."""
_RIM = ~inner(inner(SHAPE))
_CHEQUER = (_X + _Y) % 2
_GRID_LINE = _EDGE & np.where(_Y, _Y % 2 == 0, _X % 2 == 0)
_DARKER = swaps(
    {
        theme.LIGHT_GREEN: theme.GREEN,
        theme.GREEN: theme.DARK_GREEN,
        theme.DARK_GREEN: theme.BLACK,
        theme.SAND: theme.BROWN,
        theme.YELLOW: theme.BROWN,
        theme.BROWN: theme.DARK_GREY,
        theme.LIGHT_BLUE: theme.BLUE,
        theme.WHITE: theme.GREY,
        theme.LIGHT_GREY: theme.GREY,
        theme.GREY: theme.DARK_GREY,
    }
)
_OWNED = {
    team: swaps({theme.GREY: colour, theme.DARK_GREY: theme.DARK_TEAM_COLOURS[team]})
    for team, colour in theme.TEAM_COLOURS.items()
}
_EVERY_SIDE = 0b111111
_FLAT = (Terrain.CLEAR, Terrain.DESERT, Terrain.SWAMP, Terrain.SNOW, Terrain.BEACH, Terrain.JUNGLE)
"""These have no lit side, so some hexes can show them mirrored."""


class Lines(IntEnum):
    """How the grid and the roads are drawn."""

    PLAIN = 0
    GRID = 1
    BOLD_ROADS = 2
    """For a map that is to be shrunk."""


class Land(NamedTuple):
    """The part of a hex's picture that the terrain alone decides."""

    terrain: int
    mirrored: bool = False
    lake: bool = False
    banks: tuple[int, ...] = ()
    """The terrain beyond each side, if this is water."""
    soil: int = Terrain.CLEAR
    """What shows through the clear parts of its picture."""

    @property
    def wet(self) -> int:
        """The sides with water beyond them, as bits."""
        return sum(1 << side for side, kind in enumerate(self.banks) if kind == Terrain.WATER)


@lru_cache(maxsize=4 * HEXES)
def land_at(terrain: bytes, hex_: int) -> Land:
    """Return how a hex's terrain is drawn, given its neighbours."""
    if terrain[hex_] == Terrain.HILLS:
        return Land(Terrain.HILLS, soil=soil(terrain, hex_))
    if terrain[hex_] != Terrain.WATER:
        row, column = divmod(hex_, COLUMNS)
        return Land(terrain[hex_], terrain[hex_] in _FLAT and (row * row + 3 * column + row * column) % 5 < 2)
    beyond = [None if other is None else terrain[other] for other in BY_SIDE[hex_]]
    # Water runs on past the map's edge: a sea on every side, and a river straight ahead.
    sea = beyond.count(Terrain.WATER) > 1
    ashore = next((kind for kind in beyond if kind not in (None, Terrain.WATER)), Terrain.CLEAR)
    banks = []
    for side, kind in enumerate(beyond):
        if kind is not None:
            banks.append(kind)
        elif sea or beyond[5 - side] == Terrain.WATER:
            banks.append(Terrain.WATER)
        else:
            banks.append(ashore)
    return Land(Terrain.WATER, lake=is_lake(terrain, hex_), banks=tuple(banks))


def soil(terrain: bytes, hex_: int) -> int:
    """Return the terrain of the nearest open country, so that hills in a desert are not green."""
    if Terrain.DESERT not in terrain:
        return Terrain.CLEAR
    kinds = np.frombuffer(terrain, np.uint8)
    open_ = (kinds == Terrain.CLEAR) | (kinds == Terrain.DESERT)
    return int(kinds[open_][distances(hex_)[open_].argmin()])


def objects_on(terrain: int, roads: int, works: int, mines: int) -> list[str]:
    """Return the names of the objects that a hex shows, from the lowest up."""
    on_road = bool(roads) and terrain != Terrain.CITY
    objects = {
        "airfield": works & AIRFIELD,
        "fortification": works & FORT,
        "rubble": works & RUBBLE and (on_road or terrain == Terrain.CITY),
        "mines": mines,
        "flag": works & FLAG,
        "wreck" if on_road else "monument": works & MONUMENT,
    }
    return [name for name, there in objects.items() if there]


class Tiles:
    """Puts the pictures of hexes together."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._terrains = []
        for name in assets.SECTIONS["terrain"]:
            picture = np.full(SHAPE.shape, theme.LIGHT_GREEN, np.uint8)
            lay(picture, pictures["terrain", name])
            self._terrains.append(picture)
        rims = [SHAPE & _RIM & (square == _CHEQUER) for square in (0, 1)]
        commonest = [[np.bincount(picture[rim]).argmax() for rim in rims] for picture in self._terrains]
        self._grounds = np.array(commonest, np.uint8)
        """Each terrain without what stands on it, as two colours that alternate."""
        self._cached_tile = lru_cache(maxsize=8192)(self._tile)
        self._terrain = b""

    def turn_to(self, view: View) -> bool:
        """Draw this view's land from now on. Return whether hexes that were drawn before are out of date."""
        changed = view.terrain != self._terrain
        self._terrain = view.terrain
        return changed

    def draw(self, hex_: int, roads: int, works: int, mines: int, owner: int, mask: int, lines: int) -> Pixels:
        """Return one hex. `mask` is 0 in sight, and else 1 more than the weather."""
        return self._cached_tile(land_at(self._terrain, hex_), roads, works, mines, owner, mask, lines)

    def _tile(self, land: Land, roads: int, works: int, mines: int, owner: int, mask: int, lines: int) -> Pixels:
        picture = self._water(land) if land.banks else self._terrains[land.terrain].copy()
        if land.soil != Terrain.CLEAR:
            picture = self._grounds[land.soil, _CHEQUER]
            lay(picture, self._pictures["terrain", Terrain(land.terrain).name.lower()])
        if land.mirrored:
            picture = picture[:, ::-1]
        if owner and land.terrain == Terrain.CITY:
            picture = _OWNED[owner][picture]
            picture[_RIM] = theme.TEAM_COLOURS[owner]
            if owner == 2:
                picture[_RIM & (_X % 4 == 0)] = theme.WHITE
        elif lines == Lines.GRID:
            picture[_GRID_LINE] = _DARKER[picture[_GRID_LINE]]
        on_road = bool(roads) and land.terrain != Terrain.CITY
        if on_road:
            self._road(picture, roads & ~ROAD, land, bold=lines == Lines.BOLD_ROADS)
        for name in objects_on(land.terrain, roads, works, mines):
            lay(picture, self._pictures["objects", name])
        if mask:
            veil = self._pictures["masks", assets.SECTIONS["masks"][mask - 1]]
            # White on snow, or yellow on a beach, would not show.
            picture = np.where(veil == CLEAR, picture, np.where(veil == picture, _DARKER[veil], veil))
        return picture

    def _water(self, land: Land) -> Pixels:
        picture = self._terrains[Terrain.WATER].copy()
        if dry := land.wet ^ _EVERY_SIDE:
            bank = self._grounds[np.array(land.banks)[shapes.nearest_side(dry)], _CHEQUER]
            bank[shapes.water(land.wet, land.lake, 1)] = theme.BLUE
            np.copyto(picture, bank, where=~shapes.water(land.wet, land.lake))
        return picture

    @staticmethod
    def _road(picture: Pixels, sides: int, land: Land, bold: bool) -> None:
        picture[shapes.road(sides, 5)] = theme.BROWN if bold else theme.DARK_GREY
        if not bold:
            picture[shapes.road(sides, 3)] = theme.SAND
        if land.banks:
            span = shapes.water(land.wet, land.lake, 3)
            picture[span & shapes.road(sides, 8)] = theme.BLACK
            picture[span & shapes.road(sides, 5)] = theme.LIGHT_GREY
