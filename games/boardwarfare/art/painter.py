"""Draws the map from a view, and from nothing else."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, FLAG, HEXES, MONUMENT, ROWS
from games.boardwarfare.art import assets, markers, master_map, pictures, theme
from games.boardwarfare.art.blit import lay, paste
from games.boardwarfare.art.geometry import (
    HEX_HEIGHT,
    HEX_WIDTH,
    MAP_HEIGHT,
    MAP_WIDTH,
    MARKER_HEIGHT,
    MARKER_WIDTH,
    SHAPE,
    SMALL,
    STEP,
    Geometry,
    centre,
    corner,
)
from games.boardwarfare.art.tiles import Lines, Tiles, land_at
from games.boardwarfare.rules.state import TEAM_NAMES, Morale, Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.sdk.session import Session
from retro.ui.sprites import CLEAR
from vga import FONT_8X8, Pixels, Rect
from vga.font import render

WHOLE_WIDTH, WHOLE_HEIGHT = MAP_WIDTH * 5 // 12, MAP_HEIGHT * 5 // 14
"""Ten pixels from hex to hex, so that all hexes of one terrain shrink alike."""
_HEX_NUMBERS = np.arange(HEXES).reshape(ROWS, COLUMNS)
_STALE = 255
_CHIP = 10


class Painter:
    """Draws the map, its units and the small maps. It keeps the whole map, and redraws only hexes that change.

    `geometry` is `SMALL` for 16 colours, or `LARGE` for 256. `levels` is the palette that its pictures need.
    """

    def __init__(self, session: Session, geometry: Geometry = SMALL) -> None:
        """Load the pictures, or raise `BadFile` if one of the user's cannot be read."""
        self.geometry = geometry
        self.levels = theme.LEVELS
        library = assets.Library(session)
        self.replaced = library.note
        self._pictures = pictures.load(library)
        self._tiles = Tiles(self._pictures)
        self._marker = lru_cache(maxsize=1024)(self._new_marker)
        self._map = np.zeros((MAP_HEIGHT, MAP_WIDTH), np.uint8)
        self._terrain = b""
        self._drawn = np.full((HEXES, 6), _STALE, np.uint8)
        """What each hex of `_map` shows, as `Tiles.tile` takes it."""
        self._bare: tuple[object, Pixels] | None = None
        """The last scene without its units, and what it was drawn from."""

    def scene(
        self,
        view: View,
        left: int,
        top: int,
        width: int,
        height: int,
        *,
        grid: bool = True,
        monuments: bool = True,
    ) -> Pixels:
        """Return a rectangle of the map with its units. It is black beyond the map's edges."""
        land = view.terrain, view.ground, view.cities, view.seen, view.weather, view.art
        window = Rect.sized(left, top, width, height)
        key = land, window, grid, monuments
        if self._bare is None or self._bare[0] != key:
            self._bare = key, self._without_units(view, window, Lines.GRID if grid else Lines.PLAIN, monuments)
        picture = self._bare[1].copy()
        for unit in _in_sight(view):
            x, y = centre(unit.hex)
            x, y = x - MARKER_WIDTH // 2 - left, y - MARKER_HEIGHT // 2 - top
            if -MARKER_WIDTH < x < width and -MARKER_HEIGHT < y < height:
                paste(picture, self.marker(unit, view), x, y)
        return picture

    def marker(self, unit: Unit, view: View) -> Pixels:
        """Return a unit's marker. It is shared, so it is read-only."""
        flies = view.type_of(unit).air > 0 and unit.kind not in AIRCRAFT
        return self._marker(unit.team, unit.kind, unit.strength, unit.morale, flies)

    def master_map(self, view: View) -> Pixels:
        """Return the small map of the side panel."""
        return master_map.draw(view)

    def whole_map(self, view: View) -> Pixels:
        """Return the whole map, shrunk to fit the screen.

        It has no masks, which at this size would hide the terrain.
        """
        self._refresh(view, _HEX_NUMBERS.ravel(), Lines.BOLD_ROADS, monuments=False)
        rows, columns = (2 * np.arange(WHOLE_HEIGHT) + 1) * 14 // 10, (2 * np.arange(WHOLE_WIDTH) + 1) * 12 // 10
        picture = self._map[np.ix_(rows, columns)]
        for hex_, text in view.art.labels:
            label = _label(text)
            lay(picture, label, *_within(label, *_shrunk(hex_), WHOLE_WIDTH, WHOLE_HEIGHT))
        for unit in _in_sight(view):
            chip = np.full((_CHIP, _CHIP), theme.BLACK, np.uint8)
            chip[1:-1, 1:-1] = theme.WHITE
            chip[2:-2, 2:-2] = theme.TEAM_COLOURS[unit.team]
            x, y = _shrunk(unit.hex)
            lay(picture, chip, x - _CHIP // 2, y - _CHIP // 2)
        return picture

    def _without_units(self, view: View, window: Rect, lines: Lines, monuments: bool) -> Pixels:
        left, top, width, height = window.left, window.top, window.width, window.height
        rows = slice(max(0, top // HEX_HEIGHT - 1), max(0, (top + height) // HEX_HEIGHT + 1))
        columns = slice(max(0, left // STEP - 1), max(0, (left + width) // STEP + 1))
        self._refresh(view, _HEX_NUMBERS[rows, columns].ravel(), lines, monuments)
        picture = np.zeros((height, width), np.uint8)
        part = self._map[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        picture[max(0, -top) :, max(0, -left) :][: part.shape[0], : part.shape[1]] = part
        for label, x, y in _positioned_labels(view.art.labels):
            if -label.shape[1] < x - left < width and -label.shape[0] < y - top < height:
                lay(picture, label, x - left, y - top)
        return picture

    def _new_marker(self, team: int, kind: Kind, strength: int, morale: Morale, flies: bool) -> Pixels:
        symbol = self._pictures[TEAM_NAMES[team].lower(), Kind(kind).word]
        return markers.marker(symbol, team, strength, morale, flies)

    def _refresh(self, view: View, hexes: NDArray[np.int_], lines: Lines, monuments: bool) -> None:
        """Redraw those of some hexes that have changed."""
        if view.terrain != self._terrain:
            self._terrain = view.terrain
            self._drawn[:] = _STALE
        layers = view.ground.roads, view.ground.works, view.ground.mines, view.cities, view.seen
        roads, works, mines, owners, seen = (np.frombuffer(layer, np.uint8)[hexes] for layer in layers)
        if not monuments:
            works &= 0xFF ^ (FLAG | MONUMENT)
        unseen_mask = 0 if lines == Lines.BOLD_ROADS else 1 + view.weather
        mask = np.where(seen, 0, unseen_mask)
        wanted = np.column_stack([roads, works, mines > 0, owners, mask, np.full(len(hexes), lines)])
        changed = (wanted != self._drawn[hexes]).any(axis=1)
        for hex_, details in zip(hexes[changed].tolist(), wanted[changed].tolist(), strict=True):
            x, y = corner(hex_)
            tile = self._tiles.tile(land_at(view.terrain, hex_), *details)
            np.copyto(self._map[y : y + HEX_HEIGHT, x : x + HEX_WIDTH], tile, where=SHAPE)
        self._drawn[hexes] = wanted


@lru_cache(maxsize=2)
def _positioned_labels(labels: tuple[tuple[int, str], ...]) -> list[tuple[Pixels, int, int]]:
    return [(_label(text), *_within(_label(text), *centre(hex_), MAP_WIDTH, MAP_HEIGHT)) for hex_, text in labels]


def _in_sight(view: View) -> list[Unit]:
    """Return the units to draw. With partial sight a view holds hidden ones, for the master map alone (BW-55)."""
    return [unit for unit in view.units if unit.team == view.seat or view.seen[unit.hex]]


def _shrunk(hex_: int) -> tuple[int, int]:
    x, y = centre(hex_)
    return x * 5 // 12, y * 5 // 14


def _within(label: Pixels, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """Return the left and top that centre a label on a point, as far as the map's edges allow."""
    tall, wide = label.shape
    return max(0, min(x - wide // 2, width - wide)), max(0, min(y - tall // 2, height - tall))


@lru_cache(maxsize=128)
def _label(text: str) -> Pixels:
    ink = np.pad(render(FONT_8X8, text, 1, 1), 1)
    halo = np.logical_or.reduce([np.roll(ink, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)])
    return np.select([ink, halo], [theme.WHITE, theme.BLACK], CLEAR).astype(np.uint8)
