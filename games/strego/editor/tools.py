"""Opening a map, and the editor's tools. Each tool returns a new map."""

from collections.abc import Sequence

import numpy as np

from formats import strego
from formats.errors import BadFile
from formats.files import Files, Folder
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, HEIGHT, WIDTH, Map, Terrain
from games.strego.editor.checks import Point, region
from games.strego.rules.placement import Mask, near, where
from games.strego.rules.setup import DATA, MAP_FILE


class Refused(Exception):
    """A change that is not allowed. Its message gives the user the reason."""


def open_map(files: Files, names: Sequence[str]) -> Map:
    """Read the map that is named, or our own if none is."""
    if len(names) > 1:
        raise BadFile(names[1], "", "the editor takes one map at a time")
    name = names[0] if names else MAP_FILE
    return strego.parse((files if names else Folder(DATA)).read(name), name)


def painted(map_: Map, start: Point, end: Point, size: int, terrain: Terrain) -> Map:
    """Return the map after a stroke of a round brush. The stroke never steps diagonally, so a river has no gap."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    ys, xs = np.ogrid[:HEIGHT, :WIDTH]
    mask = np.zeros((HEIGHT, WIDTH), bool)
    steps = abs(across) + abs(down)
    for step in range(steps + 1):
        sideways = (2 * step * abs(across) + steps) // max(1, 2 * steps)
        dx, dy = xs - x - sideways * np.sign(across), ys - y - (step - sideways) * np.sign(down)
        mask |= 4 * (dx * dx + dy * dy) <= size * size
    return _covered(map_, mask, terrain)


def filled(map_: Map, at: Point, terrain: Terrain) -> Map:
    """Return the map with the whole area of one terrain around a tile repainted."""
    tile = at[1] * WIDTH + at[0]
    return _covered(map_, region(where(map_.terrain, map_.terrain[tile]), tile), terrain)


def with_capital(map_: Map, at: Point) -> Map:
    """Return the map with the capital moved to a tile, or raise `Refused`."""
    return _checked(map_._replace(palace=at), "capital", at, CAPITAL_RADIUS)


def with_castle(map_: Map, at: Point) -> Map:
    """Return the map with the castle moved to a tile, or raise `Refused`."""
    return _checked(map_._replace(castle=at), "castle", at, CASTLE_RADIUS)


def _checked(map_: Map, what: str, at: Point, radius: int) -> Map:
    covered = _square(at, radius)
    if covered.sum() < (2 * radius + 1) ** 2:
        raise Refused(f"The {what} must be all on the map.")
    if (_square(map_.palace, CAPITAL_RADIUS) & _square(map_.castle, CASTLE_RADIUS)).any():
        raise Refused("Capital and castle cannot overlap.")
    if (covered & where(map_.terrain, Terrain.SEA, Terrain.RIVER)).any():
        raise Refused(f"The {what} needs dry land.")
    return map_


def _covered(map_: Map, mask: Mask, terrain: Terrain) -> Map:
    """Return the map with a terrain on the mask's tiles. Water is kept off the capital and the castle."""
    if terrain in (Terrain.SEA, Terrain.RIVER):
        mask = mask & ~_square(map_.palace, CAPITAL_RADIUS) & ~_square(map_.castle, CASTLE_RADIUS)
    tiles = np.frombuffer(map_.terrain, np.uint8).copy()
    tiles[mask.ravel()] = terrain
    return map_._replace(terrain=tiles.tobytes())


def _square(at: Point, radius: int) -> Mask:
    return near([at[1] * WIDTH + at[0]], radius)
