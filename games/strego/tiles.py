"""The map as pictures: a part of it in tiles (SG-99), and all of it as the overview (SG-94)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego import ground, palette, tileset
from games.strego.rules import board
from games.strego.rules.board import NOBODY, Thing
from games.strego.rules.figures import TROOPS, Good
from games.strego.rules.state import Unit
from retro.sdk.session import Session
from retro.ui.sprites import CLEAR
from vga import Pixels

TILE = 16
"""Screen pixels, each way."""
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
    """What is drawn of a game's view. The editor has no more than this."""

    @property
    def terrain(self) -> bytes: ...
    @property
    def built(self) -> bytes: ...
    @property
    def looks(self) -> bytes: ...
    @property
    def units(self) -> Sequence[Unit]: ...


class Tiles:
    def __init__(self, session: Session) -> None:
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
        meanings = map(board.decode, range(board.CODES))
        self._built_dots = np.array(
            [palette.SEAT_PENS.get(owner, _UNOWNED_DOTS.get(thing, CLEAR)) for thing, owner in meanings], np.uint8
        )
        self._goods: dict[tuple[Good, int, int], Pixels] = {}
        self._bare_overview = lru_cache(maxsize=1)(self._lay_overview)
        self._laid_for = bytes(board.TILES)
        self._grounds, self._ground_at = ground.lay(self._laid_for, self._pictures)

    def scene(self, view: Land, left: int, top: int, columns: int, rows: int) -> Pixels:
        """So many tiles from the tile at left, top. Past the map's edge its outermost tiles go on."""
        if view.terrain != self._laid_for:
            self._laid_for = view.terrain
            self._grounds, self._ground_at = ground.lay(view.terrain, self._pictures)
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
                cells[row, column] = _over(cells[row, column], self._troops[unit.kind, unit.owner])
        return _widened(cells.swapaxes(1, 2).reshape(rows * tileset.HEIGHT, columns * tileset.WIDTH))

    def overview(self, view: Land, troops_lit: bool) -> Pixels:
        """Troops are black unless they are lit."""
        dots = self._bare_overview(view.terrain, view.built).copy()
        for unit in view.units:
            row, column = divmod(unit.tile, WIDTH)
            dots[row, :, column] = palette.SEAT_PENS[unit.owner] if troops_lit else palette.BLACK
        return _widened(dots.reshape(HEIGHT * OVERVIEW_TILE, WIDTH))

    def _lay_overview(self, terrain: bytes, built: bytes) -> Pixels:
        grounds, things = (np.frombuffer(layer, np.uint8).reshape(HEIGHT, WIDTH) for layer in (terrain, built))
        dots = np.empty((HEIGHT, OVERVIEW_TILE, WIDTH), np.uint8)
        for odd, colours in enumerate(self._terrain_dots):
            dots[..., odd::2] = colours.take(grounds[:, odd::2], axis=0).swapaxes(1, 2)
        return _over(dots, self._built_dots.take(things)[:, None])

    def picture(self, good: Good, seat: int, palette: int = 0) -> Pixels:
        """A good on its usual ground, for a shop or the panel. `look` counts from 0. It is shared."""
        if (key := (good, seat, palette)) not in self._goods:
            sprite = self._troops[good, seat] if good in TROOPS else self._things[board.code(good + 1, seat), palette]
            self._goods[key] = _widened(_over(self._pictures[Terrain.GRASS], sprite))
        return self._goods[key]

    def terrain(self, terrain: Terrain) -> Pixels:
        return _widened(_over(self._pictures[Terrain.GRASS], self._pictures[terrain]))

    def _coloured(self, picture: int, owner: int) -> Pixels:
        return np.where(self._pictures[picture] == tileset.OWNER, _OWNER_PENS[owner], self._pictures[picture])

    def _thing(self, code: int, version: int) -> Pixels:
        thing, owner = board.decode(code)
        if thing == Thing.NOTHING:
            return np.full((tileset.HEIGHT, tileset.WIDTH), CLEAR, np.uint8)
        sprite: Pixels = self._coloured(_FIRST_PICTURES[thing] + version % _VERSIONS.get(thing, 1), owner)
        return _over(self._pictures[tileset.LEVELLED], sprite) if thing in _ON_LEVELLED else sprite


def _over(under: Pixels, sprite: Pixels) -> Pixels:
    # Several times as quick as `np.where`. CLEAR has all bits set, and so has a negated 1.
    clear: Pixels = -(sprite == CLEAR).view(np.uint8)
    return sprite & (under | ~clear)


def _widened(pixels: Pixels) -> Pixels:
    return (pixels.astype(np.uint16, order="C") * np.uint16(0x0101)).view(np.uint8)
