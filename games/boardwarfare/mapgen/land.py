"""The kinds of landscape, their relief of mountains, sea and lakes, and what covers the land between."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.mapgen.grids import FROM_EDGES, INLAND, STEP, Grid, X, Y, distance_to, hexes_of, noise, ranked
from games.boardwarfare.rules import hexes
from retro.rules.dice import Dice

_PER_CENT = HEXES // 100
_CLOCKWISE = (0, 1, 2, 5, 4, 3)
"""The sides of a hex, in clockwise order."""


class Landscape(NamedTuple):
    """The recipe for one kind of random map. Amounts of terrain are in per cent of the map."""

    name: str
    ranges: int
    """How many ranges of mountains."""
    mountains: int
    hills: int
    sea: int = 0
    lakes: int = 1
    """How many lakes."""
    swamp: int = 2
    waste: int = 0
    waste_of: Terrain = Terrain.DESERT
    peaks: Terrain = Terrain.MOUNTAIN
    thicket: Terrain = Terrain.WOODS
    """The terrain in the heart of a wood. Woods take what is left, until half the map is clear."""


LANDSCAPES = (
    Landscape("lowlands", ranges=3, mountains=2, hills=10, swamp=4),
    Landscape("highlands", ranges=5, mountains=9, hills=18, swamp=0, peaks=Terrain.ROCK),
    Landscape("coast", ranges=3, mountains=4, hills=10, sea=14, lakes=0),
    Landscape("lake country", ranges=3, mountains=3, hills=10, lakes=5, swamp=3),
    Landscape("steppe", ranges=3, mountains=4, hills=9, lakes=0, swamp=0, waste=26, peaks=Terrain.ROCK),
    Landscape("tropics", ranges=2, mountains=3, hills=7, sea=10, lakes=0, swamp=5, thicket=Terrain.JUNGLE),
    Landscape("north", ranges=3, mountains=5, hills=8, lakes=2, swamp=0, waste=15, waste_of=Terrain.SNOW),
)


def relief(dice: Dice, landscape: Landscape) -> tuple[bytearray, Grid]:
    """Return new terrain with hills and standing water, and every hex's height."""
    terrain = bytearray(HEXES)
    # North or south, since the armies need the west and the east.
    slope = 18 * dice.choice(FROM_EDGES[1::2]) + dice.below(5) * dice.choice(FROM_EDGES[::2])
    shore = noise(dice, 9, 5, 3) * 3 // 2 - slope
    _paint(terrain, ranked(shore, range(HEXES))[: landscape.sea * _PER_CENT], Terrain.WATER)
    crests: list[int] = []
    for _ in range(landscape.ranges):
        crests += _crest(dice, _remote_hex(dice, crests + hexes_of(terrain, Terrain.WATER), 6))
    for _ in range(landscape.lakes):
        _add_lake(dice, terrain, _remote_hex(dice, crests + hexes_of(terrain, Terrain.WATER), 6))
    from_water = distance_to(hexes_of(terrain, Terrain.WATER))
    heights = 5 * (6 - distance_to(crests)).clip(0) ** 2 + noise(dice, 6, 3, 2, 2) + 30 * from_water.clip(0, 4)
    high = ranked(heights, hexes_of(terrain, Terrain.CLEAR))
    mountains = landscape.mountains * _PER_CENT
    _paint(terrain, high[: mountains + landscape.hills * _PER_CENT], Terrain.HILLS)
    _paint(terrain, high[:mountains], Terrain.MOUNTAIN)
    _paint(terrain, high[: mountains // 5], landscape.peaks)
    if landscape.sea:
        sandy = (from_water == 1) & (noise(dice, 6) > 90)
        _paint(terrain, [h for h in hexes_of(terrain, Terrain.CLEAR) if sandy[h]], Terrain.BEACH)
    return terrain, heights


def cover(dice: Dice, landscape: Landscape, terrain: bytearray, heights: Grid) -> None:
    """Add swamp on low wet ground, waste and woods, until half the map is clear. Land near cities is spared."""
    from_water = distance_to(hexes_of(terrain, Terrain.WATER))
    near_cities = (4 - distance_to(hexes_of(terrain, Terrain.CITY))).clip(0) * 25

    def best(preference: Grid, most: int) -> list[int]:
        clear = hexes_of(terrain, Terrain.CLEAR)
        return ranked(preference - near_cities, clear)[: max(0, min(most, len(clear) - HEXES // 2))]

    wet = noise(dice, 8, 3) - 22 * from_water - heights // 4
    _paint(terrain, best(wet, landscape.swamp * _PER_CENT), Terrain.SWAMP)
    if landscape.waste_of == Terrain.SNOW:
        waste = noise(dice, 8, 3) + heights // 4 - 8 * FROM_EDGES[1]
    else:
        waste = noise(dice, 12, 5, 3) + 25 * from_water.clip(0, 5) - 3 * dice.choice(FROM_EDGES)
    _paint(terrain, best(waste, landscape.waste * _PER_CENT), landscape.waste_of)
    dry = (3 - distance_to(hexes_of(terrain, Terrain.DESERT))).clip(0) * 40
    woods = best(noise(dice, 4, 3, 2) + heights // 16 - dry, HEXES)
    _paint(terrain, woods, Terrain.LIGHT_WOODS)
    _paint(terrain, woods[: len(woods) // 2], landscape.thicket)


def _paint(terrain: bytearray, chosen: list[int], kind: Terrain) -> None:
    for hex_ in chosen:
        terrain[hex_] = kind


def _remote_hex(dice: Dice, others: list[int], margin: int) -> int:
    """Pick a hex that is at least `margin` from the edge, and well away from others."""
    inland = np.flatnonzero(margin <= INLAND).tolist()
    return ranked(distance_to(others), [dice.choice(inland) for _ in range(4)])[0]


def _crest(dice: Dice, middle: int) -> list[int]:
    """Return a line of hexes that wanders both ways from one."""
    crest = [middle]
    heading = dice.below(6)
    for way in (heading, heading + 3):
        here = middle
        lean = dice.choice((-1, 1))
        for _ in range(7 + dice.below(8)):
            there = hexes.BY_SIDE[here][_CLOCKWISE[(way + dice.choice((0, 0, lean, lean, -lean))) % 6]]
            if there is None:
                break
            crest.append(there)
            here = there
    return crest


def _add_lake(dice: Dice, terrain: bytearray, middle: int) -> None:
    wide, tall = 2 + dice.below(3), 2 + dice.below(3)
    squares = ((X - X[middle]) * wide) ** 2 + ((Y - Y[middle]) * tall) ** 2
    depth = noise(dice, 3) - np.array([isqrt(square) for square in squares.tolist()]) * 20 // STEP
    _paint(terrain, ranked(depth, range(HEXES))[: 16 + dice.below(30)], Terrain.WATER)
