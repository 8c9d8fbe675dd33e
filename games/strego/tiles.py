"""Draws the map: a part of it in tiles (SG-99), or all of it as the overview (SG-94)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego import palette, tileset
from games.strego.rules import board
from games.strego.rules.board import NOBODY, Thing
from games.strego.rules.figures import TROOPS, Good
from games.strego.rules.state import Unit
from retro.rules.options import has_safe_colours
from retro.sdk.session import Session
from retro.ui.sprites import CLEAR
from vga import Pixels

TILE = 16
"""A tile's width and height in screen pixels."""
OVERVIEW_TILE = 2

_LOOKS = 8
_OWNER_PENS = {NOBODY: palette.ROOF, **palette.SEAT_PENS}
_FIRST_PICTURES = {
    **{thing: tileset.FACILITY + thing - Thing.MILL for thing in board.FACILITY_THINGS},
    Thing.DISTRICT: tileset.DISTRICT,
    Thing.CHURCH: tileset.CHURCH,
    Thing.MAIN: tileset.MAIN,
    Thing.WALL: tileset.WALL,
    Thing.ROAD: tileset.ROAD,
    Thing.LEVELLED: tileset.LEVELLED,
    Thing.RUIN: tileset.RUIN,
    Thing.PALACE: tileset.PALACE,
    Thing.CAPITAL: tileset.DISTRICT,
    Thing.KEEP: tileset.KEEP,
    Thing.CASTLE: tileset.CASTLE,
}
# The capital's fourth look is the church, whose picture follows the districts'.
_VERSIONS = {Thing.DISTRICT: 3, Thing.CAPITAL: 4, Thing.WALL: 8, Thing.ROAD: 8, Thing.CASTLE: 8}
_ON_LEVELLED = board.CITY_PARTS | {Thing.MAIN, Thing.CAPITAL, Thing.PALACE}

# On the overview a tile is one wide pixel above another.
_TERRAIN_DOTS = {
    Terrain.SEA: (palette.SEA, palette.SEA),
    Terrain.RIVER: (palette.RIVER, palette.RIVER),
    Terrain.GRASS: (palette.GRASS, palette.GRASS),
    Terrain.WOOD: (palette.WOOD, palette.GRASS),
    Terrain.MOUNTAIN: (palette.MOUNTAIN, palette.BLACK),
    Terrain.DESERT: (palette.DESERT, palette.DESERT),
}
_UNOWNED_DOTS = {
    Thing.ROAD: palette.ROAD,
    Thing.LEVELLED: palette.LEVELLED,
    Thing.RUIN: palette.MOUNTAIN,
    Thing.PALACE: palette.ROOF,
    Thing.CAPITAL: palette.ROOF,
    Thing.KEEP: palette.ROOF,
    Thing.CASTLE: palette.BLACK,
}


class Land(Protocol):
    """The part of a game's view that is drawn. The editor has no more than this."""

    @property
    def terrain(self) -> bytes:
        """A `Terrain` for each tile."""

    @property
    def built(self) -> bytes:
        """A `board.code` for each tile."""

    @property
    def looks(self) -> bytes:
        """The version or shape of what is built on each tile."""

    @property
    def units(self) -> Sequence[Unit]:
        """The troops on the map."""


class Tiles:
    """Makes pictures of the map and of single goods from the tile set."""

    def __init__(self, session: Session) -> None:
        self.has_pips = has_safe_colours(session.launch.options)
        """Whether owned things show their seat's number in pips, beside its colour."""
        self._pictures = tileset.parse(session.pc.disk.bundled.read(tileset.FILE), tileset.FILE)
        self._things = np.array([[self._thing(code, n) for n in range(_LOOKS)] for code in range(board.CODES)])
        self._cover = np.full_like(self._pictures[: len(Terrain)], CLEAR)
        self._cover[[Terrain.WOOD, Terrain.MOUNTAIN]] = self._pictures[[Terrain.WOOD, Terrain.MOUNTAIN]]
        self._troops = {
            (kind, seat): self._coloured(tileset.TROOP + n, seat)
            for n, kind in enumerate(TROOPS)
            for seat in _OWNER_PENS
        }
        dots = np.array([_TERRAIN_DOTS[terrain] for terrain in Terrain], np.uint8)
        self._terrain_dots = dots, dots[:, ::-1]
        decoded = map(board.decode, range(board.CODES))
        self._built_dots = np.array(
            [palette.SEAT_PENS.get(owner, _UNOWNED_DOTS.get(thing, CLEAR)) for thing, owner in decoded], np.uint8
        )
        self._goods: dict[tuple[Good, int, int], Pixels] = {}
        self._bare_overview = lru_cache(maxsize=1)(self._render_overview)
        self._ground_terrain = bytes(board.TILES)
        self._grounds, self._ground_at = _render_ground(self._ground_terrain, self._pictures)

    def scene(self, view: Land, left: int, top: int, columns: int, rows: int) -> Pixels:
        """Return a picture of columns x rows tiles from left, top. Past the map's edge, its outermost tiles repeat."""
        if view.terrain != self._ground_terrain:
            self._ground_terrain = view.terrain
            self._grounds, self._ground_at = _render_ground(view.terrain, self._pictures)
        ys, xs = np.arange(top, top + rows).clip(0, HEIGHT - 1), np.arange(left, left + columns).clip(0, WIDTH - 1)
        shown = ys[:, None] * WIDTH + xs
        terrain, built, looks = (
            np.frombuffer(layer, np.uint8)[shown] for layer in (view.terrain, view.built, view.looks)
        )
        # Trees and peaks would muddle a building's outline.
        bare = (built == board.code(Thing.NOTHING)) | (built == board.code(Thing.ROAD))
        cells = _over(self._grounds[self._ground_at.take(shown)], self._cover[terrain * bare])
        cells = _over(cells, self._things[built, looks])
        for unit in view.units:
            row, column = unit.tile // WIDTH - top, unit.tile % WIDTH - left
            if 0 <= row < rows and 0 <= column < columns:
                # A unit would be lost against a building of its own colour.
                is_owned = board.decode(view.built[unit.tile])[1] != NOBODY
                under = np.full_like(cells[row, column], palette.CROPS) if is_owned else cells[row, column]
                cells[row, column] = _over(under, self._troops[unit.kind, unit.owner])
        return _widened(cells.swapaxes(1, 2).reshape(rows * tileset.HEIGHT, columns * tileset.WIDTH))

    def overview(self, view: Land, troops_lit: bool) -> Pixels:
        """Return a picture of the whole map. Troops have their owner's colour if they are lit, and else are black."""
        dots = self._bare_overview(view.terrain, view.built).copy()
        for unit in view.units:
            row, column = divmod(unit.tile, WIDTH)
            dots[row, :, column] = palette.SEAT_PENS[unit.owner] if troops_lit else palette.BLACK
        return _widened(dots.reshape(HEIGHT * OVERVIEW_TILE, WIDTH))

    def _render_overview(self, terrain: bytes, built: bytes) -> Pixels:
        grounds, things = (np.frombuffer(layer, np.uint8).reshape(HEIGHT, WIDTH) for layer in (terrain, built))
        dots = np.empty((HEIGHT, OVERVIEW_TILE, WIDTH), np.uint8)
        for odd, colours in enumerate(self._terrain_dots):
            dots[..., odd::2] = colours.take(grounds[:, odd::2], axis=0).swapaxes(1, 2)
        return _over(dots, self._built_dots.take(things)[:, None])

    def picture(self, good: Good, seat: int, look: int = 0) -> Pixels:
        """Return a picture of a good on its usual ground.

        `look` counts from 0. The result is cached: do not change it.
        """
        key = good, seat, look
        if key not in self._goods:
            sprite = self._troops[good, seat] if good in TROOPS else self._things[board.code(good + 1, seat), look]
            self._goods[key] = _widened(_over(self._pictures[Terrain.GRASS], sprite))
        return self._goods[key]

    def terrain(self, terrain: Terrain) -> Pixels:
        """Return a picture of one tile of a terrain."""
        return _widened(_over(self._pictures[Terrain.GRASS], self._pictures[terrain]))

    def _coloured(self, picture: int, owner: int) -> Pixels:
        sprite = np.where(self._pictures[picture] == tileset.OWNER, _OWNER_PENS[owner], self._pictures[picture])
        if self.has_pips and owner != NOBODY:
            strip = _pips(owner)
            sprite[-len(strip) :] = palette.BLACK
            sprite[-len(strip) :, : strip.shape[1]] = strip
        return sprite

    def _thing(self, code: int, version: int) -> Pixels:
        thing, owner = board.decode(code)
        if thing == Thing.NOTHING:
            return np.full((tileset.HEIGHT, tileset.WIDTH), CLEAR, np.uint8)
        sprite: Pixels = self._coloured(_FIRST_PICTURES[thing] + version % _VERSIONS.get(thing, 1), owner)
        return _over(self._pictures[tileset.LEVELLED], sprite) if thing in _ON_LEVELLED else sprite


def pips(seat: int) -> Pixels:
    """Return a picture of as many pips as a seat's number, on black."""
    return _widened(np.pad(_pips(seat), ((0, 0), (1, 0)), constant_values=palette.BLACK))


def _pips(seat: int) -> Pixels:
    strip = np.full((4, 2 * seat), palette.BLACK, np.uint8)
    strip[1:3, ::2] = palette.SEAT_PENS[seat]
    return strip


def _over(under: Pixels, sprite: Pixels) -> Pixels:
    """Return a sprite drawn over a picture."""
    # Several times as quick as `np.where`. CLEAR has all bits set, and so has a negated 1.
    clear: Pixels = -(sprite == CLEAR).view(np.uint8)
    return sprite & (under | ~clear)


def _widened(pixels: Pixels) -> Pixels:
    """Return a picture with every pixel doubled in width, as in the Amstrad's mode 0."""
    return (pixels.astype(np.uint16, order="C") * np.uint16(0x0101)).view(np.uint8)


# The ground under everything: coasts, river banks and the desert's edge are rounded off by each tile's neighbours.
_SOILS = (Terrain.SEA, Terrain.RIVER, Terrain.GRASS, Terrain.DESERT)
# Trees and peaks are drawn on grass.
_SOIL_OF = np.array([_SOILS.index(terrain if terrain in _SOILS else Terrain.GRASS) for terrain in Terrain])
_DIGIT_VALUES = len(_SOILS) ** np.arange(9).reshape(3, 3)
"""A 3 x 3 neighbourhood is coded as one number, with a digit for each tile's soil."""
_SHALLOWS, _BEACH, _BEHIND_BEACH, _BANK, _BEHIND_BANK, _HALF = 22, 42, 58, 44, 54, 50
"""The share of land around a pixel, in per cent, at which each zone begins."""
_SPECKLE = np.tile([[-7, 7], [-7, 7], [7, -7], [7, -7]], (tileset.HEIGHT // 4, tileset.WIDTH // 2))


def _pixel_weights(pixels: int) -> NDArray[np.int32]:
    """Return how near each pixel of a tile is to the middle of the tile before, its own, and the one after."""
    apart = abs(2 * np.arange(pixels) + 1 - pixels * np.array([[-1], [1], [3]]))
    return np.array(np.maximum(0, 2 * pixels - apart), np.int32)


_DOWN, _ACROSS = _pixel_weights(tileset.HEIGHT), _pixel_weights(tileset.WIDTH)


def _render_ground(terrain: bytes, pictures: Pixels) -> tuple[Pixels, NDArray[np.intp]]:
    """Return a picture for each different 3 x 3 neighbourhood on the map, and each tile's index into them."""
    soils = _SOIL_OF[np.frombuffer(terrain, np.uint8).reshape(HEIGHT, WIDTH)]
    windows = sliding_window_view(np.pad(soils, 1, "edge"), (3, 3))
    keys, which = np.unique(np.einsum("yxij,ij->yx", windows, _DIGIT_VALUES), return_inverse=True)
    kinds = keys[:, None, None] // _DIGIT_VALUES % len(_SOILS)
    sea, river, grass, desert = (
        _DOWN.T @ (kinds == soil) @ _ACROSS * 100 // (4 * tileset.HEIGHT * tileset.WIDTH) for soil in range(len(_SOILS))
    )
    land = grass + desert
    salt = sea > river
    layers = [
        (salt & (land + river + _SPECKLE // 2 < _SHALLOWS), pictures[Terrain.SEA]),
        (land < np.where(salt, _BEACH, _BANK), np.where(salt, palette.RIVER, pictures[Terrain.RIVER])),
        (salt & (land < _BEHIND_BEACH), np.array(palette.CROPS)),
        (land < _BEHIND_BANK, np.array(palette.ROAD)),
        (desert + _SPECKLE > land * _HALF // 100, pictures[Terrain.DESERT]),
    ]
    laid = np.select([where for where, _ in layers], [pens for _, pens in layers], pictures[Terrain.GRASS])
    return laid.astype(np.uint8), which.reshape(HEIGHT, WIDTH)
