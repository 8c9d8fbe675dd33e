"""The changes that the editor can make to a map (BW-151 to BW-154). Each returns a new map."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from formats.boardwarfare import AIRFIELD, COLUMNS, FLAG, FORT, HEXES, MINES, MONUMENT, ROAD, RUBBLE, Map, Terrain
from games.boardwarfare.rules.hexes import BY_SIDE, distances, line, xy

BLANK = Map(bytes(HEXES), title="My map")
_BATTLE_TRACES = RUBBLE | FLAG | MONUMENT


class Feature(NamedTuple):
    """Something that a hex either has or lacks: a bit in one of the map's layers."""

    layer: str
    bit: int
    replaces: int = 0
    """The other team's bit, which this one takes the place of."""

    def is_at(self, map_: Map, hex_: int) -> bool:
        """Return whether a hex has the feature."""
        return bool(getattr(map_, self.layer)[hex_] & self.bit)


def rectangle(one: int, other: int) -> list[int]:
    """Return the hexes between two opposite corners, row by row."""
    (x1, y1), (x2, y2) = xy(one), xy(other)
    left, right = sorted((x1, x2))
    top, bottom = sorted((y1, y2))
    return [y * COLUMNS + x for y in range(top, bottom + 1) for x in range(left, right + 1)]


def around(hex_: int, radius: int) -> list[int]:
    """Return a hex and all within a distance of it."""
    return list((distances(hex_) <= radius).nonzero()[0].tolist())


def with_terrain(map_: Map, hexes: Sequence[int], kind: Terrain) -> Map:
    """Return the map with another terrain on these hexes, which also clears what a battle left there."""
    terrain, works = bytearray(map_.terrain), bytearray(map_.works)
    for hex_ in hexes:
        terrain[hex_] = kind
        works[hex_] &= ~_BATTLE_TRACES
    return _without_illegal_works(map_._replace(terrain=bytes(terrain), works=bytes(works)), hexes)


def with_section(map_: Map, hex_: int, side: int) -> Map:
    """Return the map with a road from the middle of a hex to one of its sides."""
    roads = bytearray(map_.roads)
    roads[hex_] |= ROAD | 1 << side
    return map_._replace(roads=bytes(roads))


def with_road(map_: Map, start: int, end: int) -> Map:
    """Return the map with a straight road between two hexes."""
    for here, there in pairwise([start, *line(start, end)]):
        side = BY_SIDE[here].index(there)
        map_ = with_section(with_section(map_, here, side), there, 5 - side)
    return map_


def without_roads(map_: Map, hexes: Sequence[int]) -> Map:
    """Return the map with no roads on these hexes. Rubble goes with the road, as in play (BW-14)."""
    roads, works = bytearray(map_.roads), bytearray(map_.works)
    for hex_ in hexes:
        roads[hex_] = 0
        if map_.terrain[hex_] != Terrain.CITY:
            works[hex_] &= ~RUBBLE
    return _without_illegal_works(map_._replace(roads=bytes(roads), works=bytes(works)), hexes)


def with_feature(map_: Map, hexes: Sequence[int], feature: Feature, on: bool | None = None) -> Map:
    """Return the map with a feature switched on or off on these hexes. If `on` is None, each hex is toggled."""
    layer = bytearray(getattr(map_, feature.layer))
    for hex_ in hexes:
        add = not layer[hex_] & feature.bit if on is None else on
        if add:
            layer[hex_] = layer[hex_] & ~feature.replaces | feature.bit
        else:
            layer[hex_] &= ~feature.bit
    changed = map_._replace(works=bytes(layer)) if feature.layer == "works" else map_._replace(marks=bytes(layer))
    return _without_illegal_works(changed, hexes)


def with_label(map_: Map, hex_: int, text: str) -> Map:
    """Return the map with a label on a hex. One that replaces another keeps its position in the list."""
    return map_._replace(labels=tuple((dict(map_.labels) | {hex_: text}).items()))


def without_labels(map_: Map, hexes: Sequence[int]) -> Map:
    """Return the map with no labels on these hexes."""
    return map_._replace(labels=tuple(label for label in map_.labels if label[0] not in hexes))


def _without_illegal_works(map_: Map, hexes: Sequence[int]) -> Map:
    """Return the map without those works on these hexes that no Engineer could make there (BW-102)."""
    works, marks = bytearray(map_.works), bytearray(map_.marks)
    for hex_ in hexes:
        if map_.terrain[hex_] == Terrain.MOUNTAIN:
            works[hex_] &= ~AIRFIELD
        elif map_.terrain[hex_] == Terrain.WATER:
            works[hex_] &= ~(AIRFIELD | FORT)
            if not map_.roads[hex_]:
                marks[hex_] &= ~MINES
    return map_._replace(works=bytes(works), marks=bytes(marks))
