"""Cities, and the roads that join them along a minimum spanning tree."""

from itertools import pairwise

import numpy as np

from formats.boardwarfare import HEXES, ROAD, Terrain
from games.boardwarfare.country.fields import FAR, INLAND, away, journeys, noise, ranked, way_back, where
from games.boardwarfare.rules.ground import is_lake
from games.boardwarfare.rules.hexes import BY_SIDE, NEIGHBOURS, distance
from retro.rules.dice import Dice

City = list[int]
"""Its hexes, the middle first."""
CITIES = range(8, 13)
_SIZES = (1, 2, 2, 3, 3, 4)
_LEAST_APART = 8
_SITES = (Terrain.CLEAR, Terrain.BEACH)
_BUILDING = {
    Terrain.WATER: 70,
    Terrain.SWAMP: 50,
    Terrain.MOUNTAIN: 60,
    Terrain.ROCK: 80,
    Terrain.HILLS: 24,
    Terrain.WOODS: 18,
    Terrain.JUNGLE: 24,
    Terrain.LIGHT_WOODS: 12,
}
"""What it takes to lay a road; elsewhere it is _OPEN."""
_OPEN, _BUILT = 8, 4


def found(dice: Dice, terrain: bytearray) -> list[City]:
    """They are spread out, and like water. Empty if there is no room."""
    cities: list[City] = []
    waterside = away(where(terrain, Terrain.WATER)) == 1
    for _ in range(dice.choice(CITIES)):
        apart = away(city[0] for city in cities)
        sites = [h for h in where(terrain, *_SITES) if INLAND[h] > 2 and apart[h] >= _LEAST_APART]
        if not sites:
            return []
        liking = apart.clip(0, 15) + 4 * waterside + INLAND.clip(0, 7)
        middle = ranked(liking, [dice.choice(sites) for _ in range(12)])[0]
        suburbs = [h for h in NEIGHBOURS[middle] if terrain[h] in _SITES]
        dice.shuffle(suburbs)
        suburbs = ranked(-away(suburbs[:1]), suburbs)
        cities.append([middle, *suburbs][: dice.choice(_SIZES)])
        for hex_ in cities[-1]:
            terrain[hex_] = Terrain.CITY
    return cities


def spanning_tree(places: list[int]) -> list[tuple[int, int]]:
    """Prim's, by steps between hexes."""
    joined, left, tree = places[:1], places[1:], []
    while left:
        _, one, other = min((distance(one, other), one, other) for one in joined for other in left)
        tree.append((one, other))
        joined.append(other)
        left.remove(other)
    return tree


def roads(dice: Dice, terrain: bytearray, cities: list[City]) -> bytes:
    """The map's layer. Roads share a stretch where they can, and bridge rivers but not lakes. Empty if one cannot."""
    layer, ground = bytearray(HEXES), bytes(terrain)
    costs = (np.array([_BUILDING.get(Terrain(kind), _OPEN) for kind in ground]) + noise(dice, 2) // 16).tolist()
    for hex_ in where(ground, Terrain.WATER):
        costs[hex_] *= not is_lake(ground, hex_)
    for start, goal in spanning_tree([city[0] for city in cities]):
        spent, before = journeys(costs, [start], goal)
        if spent[goal] == FAR:
            return b""
        for here, there in pairwise(way_back(before, goal)):
            side = BY_SIDE[here].index(there)
            layer[here] |= ROAD | 1 << side
            layer[there] |= ROAD | 1 << 5 - side
            costs[here] = costs[there] = _BUILT
    return bytes(layer)
