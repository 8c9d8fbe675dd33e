"""Draws the map from a view, and from nothing else."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, FLAG, HEXES, MONUMENT, ROWS, Terrain
from formats.pictures import bmp
from games.boardwarfare.art import assets, labels, markers, master_map, pictures, theme
from games.boardwarfare.art.blit import lay, paste
from games.boardwarfare.art.geometry import LARGE, SMALL, Geometry
from games.boardwarfare.art.large import counters
from games.boardwarfare.art.large.tiles import LargeTiles
from games.boardwarfare.art.tiles import Lines, Tiles
from games.boardwarfare.rules.state import TEAM_NAMES, Morale, Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.sdk.session import Session
from vga import Pixels, Rect

_HEX_NUMBERS = np.arange(HEXES).reshape(ROWS, COLUMNS)
_STALE = 255


class Painter:
    """Draws the map, its units and the small maps. It keeps the whole map, and redraws only hexes that change.

    `geometry` is `SMALL` for 16 colours, or `LARGE` for 256.
    """

    def __init__(self, session: Session, geometry: Geometry = SMALL) -> None:
        """Load the pictures, or raise `BadFile` if one of the user's cannot be read."""
        self.geometry = geometry
        library = assets.Library(session)
        self.replaced = library.note
        files = library.read(assets.PICTURES, bmp.parse)
        self._pictures = pictures.fit_all(files, SMALL, theme.PALETTE)
        self._tiles: Tiles | LargeTiles
        if geometry is LARGE:
            own = {entry: file for entry, file in files.items() if entry in library.replaced}
            self._own = pictures.fit_all(own, LARGE, theme.LARGE_PALETTE)
            self._tiles = LargeTiles(self._pictures, self._own)
        else:
            self._tiles = Tiles(self._pictures)
        self.marker_of = lru_cache(maxsize=1024)(self._new_marker)
        """Returns a marker from its team, type, strength, morale and whether it flies."""
        self._map = np.zeros((geometry.map_height, geometry.map_width), np.uint8)
        self._drawn = np.full((HEXES, 6), _STALE, np.uint8)
        """What each hex of `_map` shows, as `Tiles.draw` takes it."""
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
        land = view.terrain, view.ground, view.cities, view.seen, view.weather, view.round, view.settings
        window = Rect.sized(left, top, width, height)
        key = land, window, grid, monuments
        if self._bare is None or self._bare[0] != key:
            self._bare = key, self._without_units(view, window, Lines.GRID if grid else Lines.PLAIN, monuments)
        picture = self._bare[1].copy()
        geometry, units = self.geometry, _in_sight(view)
        size = geometry.marker_size
        put = paste if geometry is SMALL else lay
        for unit in units:
            x, y = geometry.centre(unit.hex)
            x, y = x - size // 2 - left, y - size // 2 - top
            if -size < x < width and -size < y < height:
                put(picture, self.marker(unit, view), x, y)
        taken = (*_cities(view.terrain), *[unit.hex for unit in units])
        for label, x, y in labels.placed(geometry, view.art.labels, taken):
            if -label.shape[1] < x - left < width and -label.shape[0] < y - top < height:
                lay(picture, label, x - left, y - top)
        return picture

    def paint_ahead(self, view: View, *, grid: bool, monuments: bool) -> None:
        """Paint the whole map now, so that a scene anywhere on it is quick."""
        self._refresh(view, _HEX_NUMBERS.ravel(), Lines.GRID if grid else Lines.PLAIN, monuments)

    def marker(self, unit: Unit, view: View) -> Pixels:
        """Return a unit's marker. It is shared, so it is read-only."""
        flies = view.type_of(unit).air > 0 and unit.kind not in AIRCRAFT
        return self.marker_of(unit.team, unit.kind, unit.strength, unit.morale, flies)

    def master_map(self, view: View) -> Pixels:
        """Return the small map of the side panel."""
        return master_map.draw(view, self.geometry)

    def whole_map(self, view: View) -> Pixels:
        """Return the whole map, shrunk to fit the screen.

        It has no masks, which at this size would hide the terrain.
        """
        self._refresh(view, _HEX_NUMBERS.ravel(), Lines.BOLD_ROADS, monuments=False)
        geometry, cell = self.geometry, self.geometry.whole_cell
        width, height = self._shrunk(geometry.map_width, geometry.map_height)
        rows = (2 * np.arange(height) + 1) * geometry.hex_height // (2 * cell)
        columns = (2 * np.arange(width) + 1) * geometry.step // (2 * cell)
        picture = self._map[np.ix_(rows, columns)]
        for unit in _in_sight(view):
            x, y = self._shrunk(*geometry.centre(unit.hex))
            lay(picture, markers.chip(unit.team, cell), x - cell // 2, y - cell // 2)
        for hex_, text in view.art.labels:
            label = labels.lettered(text)
            lay(picture, label, *_within(label, *self._shrunk(*geometry.centre(hex_)), width, height))
        return picture

    def _shrunk(self, x: int, y: int) -> tuple[int, int]:
        geometry = self.geometry
        return x * geometry.whole_cell // geometry.step, y * geometry.whole_cell // geometry.hex_height

    def _without_units(self, view: View, window: Rect, lines: Lines, monuments: bool) -> Pixels:
        left, top, width, height = window.left, window.top, window.width, window.height
        tall, step = self.geometry.hex_height, self.geometry.step
        rows = slice(max(0, top // tall - 1), max(0, (top + height) // tall + 1))
        columns = slice(max(0, left // step - 1), max(0, (left + width) // step + 1))
        self._refresh(view, _HEX_NUMBERS[rows, columns].ravel(), lines, monuments)
        picture = np.zeros((height, width), np.uint8)
        part = self._map[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        picture[max(0, -top) :, max(0, -left) :][: part.shape[0], : part.shape[1]] = part
        return picture

    def _new_marker(self, team: int, kind: Kind, strength: int, morale: Morale, flies: bool) -> Pixels:
        entry = TEAM_NAMES[team].lower(), Kind(kind).word
        if self.geometry is LARGE:
            return counters.counter(self._own.get(entry), kind, team, strength, morale, flies)
        return markers.marker(self._pictures[entry], team, strength, morale, flies)

    def _refresh(self, view: View, hexes: NDArray[np.int_], lines: Lines, monuments: bool) -> None:
        """Redraw those of some hexes that have changed."""
        geometry = self.geometry
        if self._tiles.turn_to(view):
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
            x, y = geometry.corner(hex_)
            box = self._map[y : y + geometry.hex_height, x : x + geometry.hex_width]
            np.copyto(box, self._tiles.draw(hex_, *details), where=geometry.shape)
        self._drawn[hexes] = wanted


@lru_cache(maxsize=2)
def _cities(terrain: bytes) -> list[int]:
    return [hex_ for hex_, kind in enumerate(terrain) if kind == Terrain.CITY]


def _in_sight(view: View) -> list[Unit]:
    """Return the units to draw. With partial sight a view holds hidden ones, for the master map alone (BW-55)."""
    return [unit for unit in view.units if unit.team == view.seat or view.seen[unit.hex]]


def _within(label: Pixels, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """Return the left and top that centre a label on a point, as far as the map's edges allow."""
    tall, wide = label.shape
    return max(0, min(x - wide // 2, width - wide)), max(0, min(y - tall // 2, height - tall))
