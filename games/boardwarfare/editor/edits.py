"""Changes to a map, and going back over them (BW-151 to BW-154). Each change gives a new map."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from formats.boardwarfare import AIRFIELD, COLUMNS, FLAG, FORT, HEXES, MINES, MONUMENT, ROAD, RUBBLE, Map, Terrain
from games.boardwarfare.rules.hexes import BY_SIDE, distances, line, xy

BLANK = Map(bytes(HEXES), title="My map")
_SCARS = RUBBLE | FLAG | MONUMENT


class Feature(NamedTuple):
    """Something that a hex has or has not."""

    layer: str
    bit: int
    rival: int = 0
    """The other team's mark, which it takes the place of."""

    def is_at(self, map_: Map, hex_: int) -> bool:
        return bool(getattr(map_, self.layer)[hex_] & self.bit)


def rectangle(one: int, other: int) -> list[int]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(xy(one), xy(other), strict=True))
    return [y * COLUMNS + x for y in range(top, bottom + 1) for x in range(left, right + 1)]


def around(hex_: int, radius: int) -> list[int]:
    return list((distances(hex_) <= radius).nonzero()[0].tolist())


def painted(map_: Map, hexes: Sequence[int], kind: Terrain) -> Map:
    """New ground also clears what a battle left there."""
    terrain, works = bytearray(map_.terrain), bytearray(map_.works)
    for hex_ in hexes:
        terrain[hex_] = kind
        works[hex_] &= ~_SCARS
    return _lawful(map_._replace(terrain=bytes(terrain), works=bytes(works)), hexes)


def with_section(map_: Map, hex_: int, side: int) -> Map:
    roads = bytearray(map_.roads)
    roads[hex_] |= ROAD | 1 << side
    return map_._replace(roads=bytes(roads))


def with_road(map_: Map, start: int, end: int) -> Map:
    for here, there in pairwise([start, *line(start, end)]):
        side = BY_SIDE[here].index(there)
        map_ = with_section(with_section(map_, here, side), there, 5 - side)
    return map_


def without_roads(map_: Map, hexes: Sequence[int]) -> Map:
    """Rubble goes with the road, as in play (BW-14)."""
    roads, works = bytearray(map_.roads), bytearray(map_.works)
    for hex_ in hexes:
        roads[hex_] = 0
        if map_.terrain[hex_] != Terrain.CITY:
            works[hex_] &= ~RUBBLE
    return _lawful(map_._replace(roads=bytes(roads), works=bytes(works)), hexes)


def switched(map_: Map, hexes: Sequence[int], feature: Feature, on: bool | None = None) -> Map:
    """Unless `on` says which, each hex changes to its opposite."""
    layer = bytearray(getattr(map_, feature.layer))
    for hex_ in hexes:
        if not layer[hex_] & feature.bit if on is None else on:
            layer[hex_] = layer[hex_] & ~feature.rival | feature.bit
        else:
            layer[hex_] &= ~feature.bit
    changed = map_._replace(works=bytes(layer)) if feature.layer == "works" else map_._replace(marks=bytes(layer))
    return _lawful(changed, hexes)


def labelled(map_: Map, hex_: int, text: str) -> Map:
    """A label keeps its place among the others."""
    return map_._replace(labels=tuple((dict(map_.labels) | {hex_: text}).items()))


def without_labels(map_: Map, hexes: Sequence[int]) -> Map:
    return map_._replace(labels=tuple(label for label in map_.labels if label[0] not in hexes))


def _lawful(map_: Map, hexes: Sequence[int]) -> Map:
    """Without the works that no Engineer could make there (BW-102)."""
    works, marks = bytearray(map_.works), bytearray(map_.marks)
    for hex_ in hexes:
        if map_.terrain[hex_] == Terrain.MOUNTAIN:
            works[hex_] &= ~AIRFIELD
        elif map_.terrain[hex_] == Terrain.WATER:
            works[hex_] &= ~(AIRFIELD | FORT)
            if not map_.roads[hex_]:
                marks[hex_] &= ~MINES
    return map_._replace(works=bytes(works), marks=bytes(marks))
