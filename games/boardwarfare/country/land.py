"""Ranges, the sea and lakes, and what covers the land between them."""

from math import isqrt

import numpy as np

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.country.characters import Character
from games.boardwarfare.country.fields import FROM_EDGES, INLAND, STEP, Field, X, Y, away, noise, ranked, where
from games.boardwarfare.rules import hexes
from retro.rules.dice import Dice

_PER_CENT = HEXES // 100
_ROUND = (0, 1, 2, 5, 4, 3)
"""The sides, clockwise."""


def relief(dice: Dice, character: Character) -> tuple[bytearray, Field]:
    """Terrain with hills and standing water, and every hex's height."""
    terrain = bytearray(HEXES)
    # North or south, since the armies need the west and the east.
    slope = 18 * dice.choice(FROM_EDGES[1::2]) + dice.below(5) * dice.choice(FROM_EDGES[::2])
    shore = noise(dice, 9, 5, 3) * 3 // 2 - slope
    _paint(terrain, ranked(shore, range(HEXES))[: character.sea * _PER_CENT], Terrain.WATER)
    crests: list[int] = []
    for _ in range(character.ranges):
        crests += _crest(dice, _lonely(dice, crests + where(terrain, Terrain.WATER), 6))
    for _ in range(character.lakes):
        _lake(dice, terrain, _lonely(dice, crests + where(terrain, Terrain.WATER), 6))
    from_water = away(where(terrain, Terrain.WATER))
    heights = 5 * (6 - away(crests)).clip(0) ** 2 + noise(dice, 6, 3, 2, 2) + 30 * from_water.clip(0, 4)
    high = ranked(heights, where(terrain, Terrain.CLEAR))
    mountains = character.mountains * _PER_CENT
    _paint(terrain, high[: mountains + character.hills * _PER_CENT], Terrain.HILLS)
    _paint(terrain, high[:mountains], Terrain.MOUNTAIN)
    _paint(terrain, high[: mountains // 5], character.peaks)
    if character.sea:
        sandy = (from_water == 1) & (noise(dice, 6) > 90)
        _paint(terrain, [h for h in where(terrain, Terrain.CLEAR) if sandy[h]], Terrain.BEACH)
    return terrain, heights


def cover(dice: Dice, character: Character, terrain: bytearray, heights: Field) -> None:
    """Swamp on low wet ground, waste and woods, until half the map is clear. Cities keep their fields."""
    from_water = away(where(terrain, Terrain.WATER))
    fields = (4 - away(where(terrain, Terrain.CITY))).clip(0) * 25

    def best(liking: Field, most: int) -> list[int]:
        clear = where(terrain, Terrain.CLEAR)
        return ranked(liking - fields, clear)[: max(0, min(most, len(clear) - HEXES // 2))]

    wet = noise(dice, 8, 3) - 22 * from_water - heights // 4
    _paint(terrain, best(wet, character.swamp * _PER_CENT), Terrain.SWAMP)
    if character.waste_of == Terrain.SNOW:
        waste = noise(dice, 8, 3) + heights // 4 - 8 * FROM_EDGES[1]
    else:
        waste = noise(dice, 12, 5, 3) + 25 * from_water.clip(0, 5) - 3 * dice.choice(FROM_EDGES)
    _paint(terrain, best(waste, character.waste * _PER_CENT), character.waste_of)
    dry = (3 - away(where(terrain, Terrain.DESERT))).clip(0) * 40
    woods = best(noise(dice, 4, 3, 2) + heights // 16 - dry, HEXES)
    _paint(terrain, woods, Terrain.LIGHT_WOODS)
    _paint(terrain, woods[: len(woods) // 2], character.thicket)


def _paint(terrain: bytearray, places: list[int], kind: Terrain) -> None:
    for hex_ in places:
        terrain[hex_] = kind


def _lonely(dice: Dice, others: list[int], margin: int) -> int:
    """A hex off the edge, and well away from others."""
    inland = np.flatnonzero(margin <= INLAND).tolist()
    return ranked(away(others), [dice.choice(inland) for _ in range(4)])[0]


def _crest(dice: Dice, middle: int) -> list[int]:
    """A line that wanders both ways from a hex."""
    crest, heading = [middle], dice.below(6)
    for way in (heading, heading + 3):
        here, lean = middle, dice.choice((-1, 1))
        for _ in range(7 + dice.below(8)):
            there = hexes.BY_SIDE[here][_ROUND[(way + dice.choice((0, 0, lean, lean, -lean))) % 6]]
            if there is None:
                break
            crest.append(here := there)
    return crest


def _lake(dice: Dice, terrain: bytearray, middle: int) -> None:
    wide, tall = 2 + dice.below(3), 2 + dice.below(3)
    squares = ((X - X[middle]) * wide) ** 2 + ((Y - Y[middle]) * tall) ** 2
    depth = noise(dice, 3) - np.array([isqrt(square) for square in squares.tolist()]) * 20 // STEP
    _paint(terrain, ranked(depth, range(HEXES))[: 16 + dice.below(30)], Terrain.WATER)
