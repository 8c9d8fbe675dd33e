"""The cities of a random map, and the roads that join them along a minimum spanning tree."""

from itertools import pairwise

import numpy as np

from formats.boardwarfare import HEXES, ROAD, Terrain
from games.boardwarfare.mapgen.grids import FAR, INLAND, distance_to, hexes_of, noise, path_back, path_costs, ranked
from games.boardwarfare.rules.ground import is_lake
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance
from retro.rules.dice import Dice

City = list[int]
"""A city's hexes, the middle first."""
CITIES = range(8, 13)
_SIZES = (1, 2, 2, 3, 3, 4)
_MIN_DISTANCE = 8
_SITES = (Terrain.CLEAR, Terrain.BEACH)
_ROAD_COSTS = {
    Terrain.WATER: 70,
    Terrain.SWAMP: 50,
    Terrain.MOUNTAIN: 60,
    Terrain.ROCK: 80,
    Terrain.HILLS: 24,
    Terrain.WOODS: 18,
    Terrain.JUNGLE: 24,
    Terrain.LIGHT_WOODS: 12,
}
"""The cost of laying a road. It is _OPEN on other terrain, and _BUILT where there is a road already."""
_OPEN, _BUILT = 8, 4


def place_cities(dice: Dice, terrain: bytearray) -> list[City]:
    """Add cities to the terrain and return them, or an empty list if there is no room.

    They are spread out, and tend to lie by water.
    """
    cities: list[City] = []
    waterside = distance_to(hexes_of(terrain, Terrain.WATER)) == 1
    for _ in range(dice.choice(CITIES)):
        apart = distance_to(city[0] for city in cities)
        sites = [h for h in hexes_of(terrain, *_SITES) if INLAND[h] > 2 and apart[h] >= _MIN_DISTANCE]
        if not sites:
            return []
        preference = apart.clip(0, 15) + 4 * waterside + INLAND.clip(0, 7)
        middle = ranked(preference, [dice.choice(sites) for _ in range(12)])[0]
        suburbs = [h for h in NEIGHBOURS[middle] if terrain[h] in _SITES]
        dice.shuffle(suburbs)
        suburbs = ranked(-distance_to(suburbs[:1]), suburbs)
        cities.append([middle, *suburbs][: dice.choice(_SIZES)])
        for hex_ in cities[-1]:
            terrain[hex_] = Terrain.CITY
    return cities


def spanning_tree(sites: list[int]) -> list[tuple[int, int]]:
    """Return the edges of a minimum spanning tree of some hexes, by Prim's algorithm on their distances."""
    joined, left, tree = sites[:1], sites[1:], []
    while left:
        _, one, other = min((distance(one, other), one, other) for one in joined for other in left)
        tree.append((one, other))
        joined.append(other)
        left.remove(other)
    return tree


def build_roads(dice: Dice, terrain: bytearray, cities: list[City]) -> bytes:
    """Return a layer of roads that joins the cities, or no bytes if they cannot be joined.

    Roads share a stretch where they can, and bridge rivers but not lakes.
    """
    layer = bytearray(HEXES)
    ground = bytes(terrain)
    costs = (np.array([_ROAD_COSTS.get(Terrain(kind), _OPEN) for kind in ground]) + noise(dice, 2) // 16).tolist()
    for hex_ in hexes_of(ground, Terrain.WATER):
        if is_lake(ground, hex_):
            costs[hex_] = 0
    for start, goal in spanning_tree([city[0] for city in cities]):
        spent, before = path_costs(costs, [start], goal)
        if spent[goal] == FAR:
            return b""
        for here, there in pairwise(path_back(before, goal)):
            side = BY_SIDE[here].index(there)
            layer[here] |= ROAD | 1 << side
            layer[there] |= ROAD | 1 << 5 - side
            costs[here] = costs[there] = _BUILT
    return bytes(layer)
