"""Rivers, which rise in high ground and take the valleys to a lake, the sea, another river or the edge."""

import numpy as np

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.country.fields import FROM_EDGES, INLAND, Field, away, journeys, noise, way_back, where
from games.boardwarfare.rules.hexes import NEIGHBOURS
from retro.rules.dice import Dice

RIVERS = range(2, 5)
_LENGTHS = range(11, 36)
_SOURCE_INLAND = 5
"""So there is always a way round a river's head."""


def add_rivers(dice: Dice, terrain: bytearray, heights: Field) -> list[list[int]]:
    """Each from its source to its mouth. Empty if the land has no place for enough of them."""
    if _divided(terrain):
        return []
    rivers: list[list[int]] = []
    # Cubed, so that a river goes a long way round rather than over a rise.
    costs = 40 + (heights - heights.min()) ** 3 // 60000 + 6 * (7 - INLAND).clip(0) ** 2
    # Hard and soft ground make it wind.
    costs = 1 + costs * noise(dice, 2, 1) ** 4 // 128**4
    for _ in range(dice.choice(RIVERS)):
        water = where(terrain, Terrain.WATER)
        from_water = away(water)
        mouths = np.flatnonzero(from_water == 1).tolist()
        if not water or dice.below(3) == 0:
            mouths += np.flatnonzero((dice.choice(FROM_EDGES) == 0) & (from_water > 3)).tolist()
        _, before = journeys((costs * (from_water > 1)).tolist(), mouths)
        sources = [h for h in where(terrain, Terrain.HILLS) if INLAND[h] >= _SOURCE_INLAND and from_water[h] > 6]
        courses = [course for h in sources if _is_river(course := way_back(before, h), terrain, heights)]
        if courses:
            courses.sort(key=len, reverse=True)
            rivers.append(dice.choice(courses[: 1 + len(courses) // 4]))
            for hex_ in rivers[-1]:
                terrain[hex_] = Terrain.WATER
    return rivers if len(rivers) in RIVERS and not _divided(terrain) else []


def _is_river(course: list[int], terrain: bytearray, heights: Field) -> bool:
    """Long enough, never above its source, and not along the edge."""
    if len(course) not in _LENGTHS or heights[course].argmax() or not INLAND[course[:-1]].all():
        return False
    return all(terrain[h] != Terrain.HILLS for h in course[6:])


def _divided(terrain: bytearray) -> bool:
    dry = [kind != Terrain.WATER for kind in terrain]
    reached = [dry.index(True)]
    dry[reached[0]] = False
    for here in reached:
        for there in NEIGHBOURS[here]:
            if dry[there]:
                dry[there] = False
                reached.append(there)
    return len(reached) + terrain.count(Terrain.WATER) < HEXES
