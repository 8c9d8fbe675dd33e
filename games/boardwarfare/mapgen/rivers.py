"""Rivers, which rise in high ground and take the valleys to a lake, the sea, another river or the edge."""

import numpy as np

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.mapgen.grids import (
    FROM_EDGES,
    INLAND,
    Grid,
    distance_to,
    hexes_of,
    noise,
    path_back,
    path_costs,
)
from games.boardwarfare.rules.hexes import NEIGHBOURS
from retro.rules.dice import Dice

RIVERS = range(2, 5)
_LENGTHS = range(11, 36)
_SOURCE_INLAND = 5
"""The least distance of a source from the edge, so that there is always a way round a river's head."""


def add_rivers(dice: Dice, terrain: bytearray, heights: Grid) -> list[list[int]]:
    """Add rivers to the terrain, and return each as its hexes from source to mouth.

    The list is empty if the land has no room for enough of them.
    """
    if _divided(terrain):
        return []
    rivers: list[list[int]] = []
    # Cubed, so that a river goes a long way round rather than over a rise.
    costs = 40 + (heights - heights.min()) ** 3 // 60000 + 6 * (7 - INLAND).clip(0) ** 2
    # Hard and soft ground make it wind.
    costs = 1 + costs * noise(dice, 2, 1) ** 4 // 128**4
    for _ in range(dice.choice(RIVERS)):
        water = hexes_of(terrain, Terrain.WATER)
        from_water = distance_to(water)
        mouths = np.flatnonzero(from_water == 1).tolist()
        if not water or dice.below(3) == 0:
            mouths += np.flatnonzero((dice.choice(FROM_EDGES) == 0) & (from_water > 3)).tolist()
        _, before = path_costs((costs * (from_water > 1)).tolist(), mouths)
        sources = [h for h in hexes_of(terrain, Terrain.HILLS) if INLAND[h] >= _SOURCE_INLAND and from_water[h] > 6]
        paths = (path_back(before, source) for source in sources)
        courses = [course for course in paths if _is_river(course, terrain, heights)]
        if courses:
            courses.sort(key=len, reverse=True)
            rivers.append(dice.choice(courses[: 1 + len(courses) // 4]))
            for hex_ in rivers[-1]:
                terrain[hex_] = Terrain.WATER
    return rivers if len(rivers) in RIVERS and not _divided(terrain) else []


def _is_river(course: list[int], terrain: bytearray, heights: Grid) -> bool:
    """Return whether a course is long enough, never above its source, and not along the edge."""
    if len(course) not in _LENGTHS or heights[course].argmax() or not INLAND[course[:-1]].all():
        return False
    return all(terrain[h] != Terrain.HILLS for h in course[6:])


def _divided(terrain: bytearray) -> bool:
    """Return whether water cuts the dry land into pieces."""
    dry = [kind != Terrain.WATER for kind in terrain]
    reached = [dry.index(True)]
    dry[reached[0]] = False
    for here in reached:
        for there in NEIGHBOURS[here]:
            if dry[there]:
                dry[there] = False
                reached.append(there)
    return len(reached) + terrain.count(Terrain.WATER) < HEXES
