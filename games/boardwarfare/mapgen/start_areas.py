"""The teams' start areas, chosen so that both are about equally far from the cities."""

import numpy as np

from formats.boardwarfare import BLUE_ENTRY, BLUE_START, COLUMNS, HEXES, RED_ENTRY, RED_START, Map, Terrain
from games.boardwarfare.mapgen.cities import City
from games.boardwarfare.mapgen.grids import COLUMN, FAR, INLAND, distance_to, hexes_of, path_costs
from games.boardwarfare.mapgen.playable import entry_costs
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.purchase import MAX_STARTING_UNITS, MIN_ARMY_DISTANCE
from games.boardwarfare.rules.stats import MP, Kind
from retro.rules.dice import Dice

MAX_UNEVEN = 8
"""The two armies' mean costs to the cities must differ by less than this per cent."""
_MAX_LEAD = 8
"""The most MP by which one army may be nearer to the cities, summed over their hexes."""
_KINDS_CHECKED = (Kind.INFANTRY, Kind.ARMOR)
_NO_START = (Terrain.WATER, Terrain.SWAMP, Terrain.MOUNTAIN, Terrain.ROCK, Terrain.JUNGLE, Terrain.CITY)
_AREAS_TRIED = 24
_ENTRY_HEXES = 3
_COLUMNS_AT_EACH_SIDE = 11


def add(dice: Dice, map_: Map, cities: list[City]) -> Map | None:
    """Return the map with Blue's start in the west and Red's in the east, or None if it has no fair pair of areas."""
    costs = [entry_costs(map_, kind) for kind in _KINDS_CHECKED]
    to_cities = np.array([[path_costs(each, city)[0] for city in cities] for each in costs])
    sizes = np.array([len(city) for city in cities])
    fit = (to_cities < FAR).all(axis=(0, 1)) & ~np.isin(np.frombuffer(map_.terrain, np.uint8), _NO_START)
    middles = [h for h in hexes_of(map_.terrain, Terrain.CLEAR, Terrain.DESERT) if fit[h] and INLAND[h] > 1]
    west = [h for h in middles if COLUMN[h] < _COLUMNS_AT_EACH_SIDE]
    east = [h for h in middles if COLUMN[h] >= COLUMNS - _COLUMNS_AT_EACH_SIDE]
    sides = west, east
    if not all(sides):
        return None
    # Without bridges, so that no area straddles a river.
    across = entry_costs(map_._replace(roads=bytes(HEXES)), Kind.ARMOR)
    blues, reds = ([_area(across, fit.tolist(), dice.choice(side)) for _ in range(_AREAS_TRIED)] for side in sides)
    blues, reds = ([area for area in side if len(area) == MAX_STARTING_UNITS] for side in (blues, reds))
    means = {area[0]: to_cities[:, :, area].sum(axis=2) // len(area) for area in blues + reds}

    pairs = []
    for blue in blues:
        for red in reds:
            ours, theirs = means[blue[0]], means[red[0]]
            total = (ours + theirs) @ sizes
            uneven = int((200 * abs((ours - theirs) @ sizes) // total).max())
            # A city counts as a side's own once that side is a turn's march nearer.
            lead = int(abs((ours - theirs).clip(-4 * MP, 4 * MP) @ sizes).max()) // MP
            if uneven < MAX_UNEVEN and lead <= _MAX_LEAD:
                pairs.append((uneven + lead, blue, red))
    for _, blue, red in sorted(pairs):
        if distance_to(blue)[red].min() >= MIN_ARMY_DISTANCE:
            return _marked(map_, blue, red)
    return None


def _marked(map_: Map, blue: list[int], red: list[int]) -> Map:
    marks = bytearray(HEXES)
    for area, start, entry in ((blue, BLUE_START, BLUE_ENTRY), (red, RED_START, RED_ENTRY)):
        for n, hex_ in enumerate(area):
            marks[hex_] = start | entry if n < _ENTRY_HEXES else start
    return map_._replace(marks=bytes(marks))


def _area(costs: list[int], fit: list[bool], middle: int) -> list[int]:
    """Return hexes for the largest army, from a middle outwards and on one side of any river."""
    queue, met = [middle], {middle}
    for here in queue:
        fresh = [there for there in NEIGHBOURS[here] if costs[there] and there not in met]
        met.update(fresh)
        queue += fresh
        if len(queue) > 3 * MAX_STARTING_UNITS // 2:
            break
    return [hex_ for hex_ in queue if fit[hex_]][:MAX_STARTING_UNITS]
