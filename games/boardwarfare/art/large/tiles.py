"""The picture of one large hex: its part of the landscape, with its roads, works, owner and weather."""

from functools import cache

import numpy as np

from formats.boardwarfare import ROAD, Terrain
from games.boardwarfare.art import assets, palette, theme
from games.boardwarfare.art.blit import inner, lay
from games.boardwarfare.art.geometry import LARGE
from games.boardwarfare.art.large import sprites
from games.boardwarfare.art.large.fields import Field, grid, scatter, to_path
from games.boardwarfare.art.large.landscape import Landscape, variant
from games.boardwarfare.art.palette import EARTH, SAND, SHADOW, STONE, shade
from games.boardwarfare.art.pictures import Pictures
from games.boardwarfare.art.tiles import Lines, objects_on
from games.boardwarfare.rules.hexes import SIDES
from games.boardwarfare.rules.state import View, Weather
from games.boardwarfare.rules.weather import season
from retro.ui.sprites import CLEAR, resized
from vga import Pixels

_SHAPE = LARGE.shape
_Y, _X = grid(*_SHAPE.shape)
_AROUND = np.pad(_SHAPE, 1)
_GRID_LINE = _SHAPE & ~_AROUND[:-2, 1:-1] | _SHAPE & ~inner(_SHAPE) & (len(_SHAPE) // 2 > _Y)
"""A hex draws three of its sides, and its neighbours the rest."""
_RIM = ~inner(inner(_SHAPE))
_VEILS = {Weather.FOG: ((47, 51, 53), 45), Weather.SNOW: ((40, 44, 53), 45), Weather.DUST_STORM: ((41, 29, 19), 66)}
"""The tint and its percentage for a hex out of sight. In other weather such a hex is darker."""


class LargeTiles:
    """Puts the pictures of large hexes together. `own` are the user's pictures, which take the place of ours."""

    def __init__(self, small: Pictures, own: Pictures) -> None:
        self._small, self._own = small, own
        self._land: tuple[bytes, str] | None = None
        self._weather = Weather.FAIR

    def turn_to(self, view: View) -> bool:
        """Draw this view's land from now on. Return whether hexes that were drawn before are out of date."""
        land = view.terrain, season(view) if view.settings.climate in ("temperate", "cold") else "summer"
        changed = (land, view.weather) != (self._land, self._weather)
        if land != self._land:
            self._landscape = Landscape(*land)
        if view.units:
            # A battle pays for the whole map at once, so that scrolling never waits. A preview needs only a part.
            self._landscape.paint_all()
        self._land, self._terrain, self._weather = land, view.terrain, view.weather
        return changed

    def draw(self, hex_: int, roads: int, works: int, mines: int, owner: int, mask: int, lines: int) -> Pixels:
        """Draw one hex. `mask` is 0 in sight, and else 1 more than the weather."""
        terrain = self._terrain[hex_]
        picture = self._landscape.box(hex_)
        own = self._own.get(("terrain", assets.SECTIONS["terrain"][terrain]))
        if own is not None:
            lay(picture, own)
        if lines == Lines.GRID:
            picture[_GRID_LINE] = palette.lighter(-1 if terrain == Terrain.WATER else -2)[picture[_GRID_LINE]]
        if roads:
            sprites.stamp(picture, _road(roads & ~ROAD, terrain == Terrain.WATER))
        if terrain == Terrain.CITY:
            if owner:
                np.copyto(picture, _rim(owner), where=_RIM)
            if own is None:
                sprites.stamp(picture, sprites.city(variant(hex_), owner))
        if works or mines:
            for name in objects_on(terrain, roads, works, mines):
                sprites.stamp(picture, self._object(name))
        if mask:
            picture = self._veiled(picture, Weather(mask - 1))
        if self._weather >= Weather.RAIN and lines != Lines.BOLD_ROADS:
            lay(picture, _falling(self._weather, variant(hex_), thick=bool(mask)))
        return picture

    def _object(self, name: str) -> Pixels:
        for picture in (self._own.get(("objects", name)), sprites.work(name)):
            if picture is not None:
                return picture
        return resized(self._small["objects", name], LARGE.hex_width, LARGE.hex_height)

    def _veiled(self, picture: Pixels, weather: Weather) -> Pixels:
        own = self._own.get(("masks", assets.SECTIONS["masks"][weather]))
        if own is not None:
            return np.where(own == CLEAR, picture, own)
        if weather in _VEILS:
            return palette.tinted(*_VEILS[weather]).take(picture)
        return palette.lighter(-3 if weather == Weather.FAIR else -4).take(picture)


@cache
def _rim(owner: int) -> Pixels:
    """Return the colours of an owned city's edge. Red's is broken by white, as its markers' is white."""
    dashes = ((_X + 2) // 4 % 2 == 0) & (_Y >= 0) & (owner == 2)
    return np.where(dashes, theme.WHITE, theme.TEAM_COLOURS[owner]).astype(np.uint8)


def _to_road(sides: int) -> Field:
    """Return squared distances from a road, in eighths of a pixel. Two sides make a bend, and others spokes."""
    y, x = 8 * _Y + 4 - 4 * LARGE.hex_height, 8 * _X + 4 - 4 * LARGE.hex_width
    ends = [
        (4 * q * LARGE.step, (4 * r + 2 * q) * LARGE.hex_height) for n, (q, r) in enumerate(SIDES) if sides >> n & 1
    ]
    if len(ends) != 2:
        return to_path(y, x, [(0, 0), (0, 0), *(point for end in ends for point in (end, (0, 0)))])
    (x1, y1), (x2, y2) = ends
    bend = [((x1 * n * n + x2 * (6 - n) ** 2) // 36, (y1 * n * n + y2 * (6 - n) ** 2) // 36) for n in range(7)]
    return to_path(y, x, bend)


@cache
def _road(sides: int, bridge: bool) -> Pixels:
    squares = _to_road(sides)
    picture = np.full(_SHAPE.shape, CLEAR, np.uint8)
    picture[squares <= 27**2] = SHADOW
    picture[squares <= 21**2] = EARTH + 4
    np.copyto(picture, shade(SAND, 11 - squares // 90 + scatter(sides, _Y, _X) // 128), where=squares <= 15**2)
    if bridge:
        span = (2 * _X + 1 - LARGE.hex_width) ** 2 + (2 * _Y + 1 - LARGE.hex_height) ** 2 < 28**2
        for reach, colour in ((46, SHADOW), (36, STONE + 2), (28, STONE + 13), (19, STONE + 8)):
            picture[span & (squares <= reach**2)] = colour
    return picture


@cache
def _falling(weather: Weather, seed: int, thick: bool) -> Pixels:
    """Return the rain, snow or dust in front of a hex."""
    colour, trail = {
        Weather.RAIN: (palette.HAZE + 9, ((0, 0), (1, 0), (2, -1), (3, -1), (4, -2))),
        Weather.SNOW: (theme.WHITE, ((0, 0), (0, 1), (1, 0), (1, 1))),
        Weather.DUST_STORM: (SAND + 10, ((0, 0), (0, 1), (0, 2), (0, 3), (0, 5))),
    }[weather]
    starts = scatter(seed, _Y, _X) > (125 if thick else 126)
    picture = np.full(_SHAPE.shape, CLEAR, np.uint8)
    for offset in trail:
        picture[np.roll(starts, offset, (0, 1))] = colour
    return picture
