"""The kinds of country that a random map can be. Amounts are in hundredths of the map."""

from typing import NamedTuple

from formats.boardwarfare import Terrain


class Character(NamedTuple):
    name: str
    ranges: int
    mountains: int
    hills: int
    sea: int = 0
    lakes: int = 1
    """How many."""
    swamp: int = 2
    waste: int = 0
    waste_of: Terrain = Terrain.DESERT
    peaks: Terrain = Terrain.MOUNTAIN
    thicket: Terrain = Terrain.WOODS
    """The heart of a wood. Woods take what is left, until half the map is clear."""


CHARACTERS = (
    Character("lowlands", ranges=3, mountains=2, hills=10, swamp=4),
    Character("highlands", ranges=5, mountains=9, hills=18, swamp=0, peaks=Terrain.ROCK),
    Character("coast", ranges=3, mountains=4, hills=10, sea=14, lakes=0),
    Character("lake country", ranges=3, mountains=3, hills=10, lakes=5, swamp=3),
    Character("steppe", ranges=3, mountains=4, hills=9, lakes=0, swamp=0, waste=26, peaks=Terrain.ROCK),
    Character("tropics", ranges=2, mountains=3, hills=7, sea=10, lakes=0, swamp=5, thicket=Terrain.JUNGLE),
    Character("north", ranges=3, mountains=5, hills=8, lakes=2, swamp=0, waste=15, waste_of=Terrain.SNOW),
)
