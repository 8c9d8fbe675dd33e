"""Where the armies start: the pair of places from which the cities are most nearly as easy to get to."""

import numpy as np

from formats.boardwarfare import BLUE_ENTRY, BLUE_START, COLUMNS, HEXES, RED_ENTRY, RED_START, Map, Terrain
from games.boardwarfare.country.fields import COLUMN, FAR, INLAND, away, journeys, where
from games.boardwarfare.country.towns import City
from games.boardwarfare.rules.figures import MP, Kind
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.playable import entry_costs
from games.boardwarfare.rules.purchase import MAX_AT_THE_START, MIN_ARMY_DISTANCE
from retro.rules.dice import Dice

MAX_UNEVEN = 8
"""In hundredths, between the armies' mean marches to the cities."""
_MAX_LEAD = 8
"""In MP, summed over the city hexes."""
_GOINGS = (Kind.INFANTRY, Kind.ARMOR)
_NO_CAMP = (Terrain.WATER, Terrain.SWAMP, Terrain.MOUNTAIN, Terrain.ROCK, Terrain.JUNGLE, Terrain.CITY)
_TRIED, _ENTRIES, _DEPTH = 24, 3, 11


def pitch(dice: Dice, map_: Map, cities: list[City]) -> Map | None:
    """The map with Blue in the west and Red in the east, if it has an even pair of camps."""
    costs = [entry_costs(map_, kind) for kind in _GOINGS]
    marches = np.array([[journeys(going, city)[0] for city in cities] for going in costs])
    sizes = np.array([len(city) for city in cities])
    fit = (marches < FAR).all(axis=(0, 1)) & ~np.isin(np.frombuffer(map_.terrain, np.uint8), _NO_CAMP)
    middles = [h for h in where(map_.terrain, Terrain.CLEAR, Terrain.DESERT) if fit[h] and INLAND[h] > 1]
    sides = [h for h in middles if COLUMN[h] < _DEPTH], [h for h in middles if COLUMN[h] >= COLUMNS - _DEPTH]
    if not all(sides):
        return None
    # Without bridges, so that no camp straddles a river.
    across = entry_costs(map_._replace(roads=bytes(HEXES)), Kind.ARMOR)
    blues, reds = ([_camp(across, fit.tolist(), dice.choice(side)) for _ in range(_TRIED)] for side in sides)
    blues, reds = ([camp for camp in side if len(camp) == MAX_AT_THE_START] for side in (blues, reds))
    means = {camp[0]: marches[:, :, camp].sum(axis=2) // len(camp) for camp in blues + reds}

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
    apart = ((blue, red) for _, blue, red in sorted(pairs) if away(blue)[red].min() >= MIN_ARMY_DISTANCE)
    return next((_marked(map_, blue, red) for blue, red in apart), None)


def _marked(map_: Map, blue: list[int], red: list[int]) -> Map:
    marks = bytearray(HEXES)
    for camp, start, entry in ((blue, BLUE_START, BLUE_ENTRY), (red, RED_START, RED_ENTRY)):
        for n, hex_ in enumerate(camp):
            marks[hex_] = start | entry * (n < _ENTRIES)
    return map_._replace(marks=bytes(marks))


def _camp(costs: list[int], fit: list[bool], middle: int) -> list[int]:
    """Room for the largest army, on one side of any river, from the middle outwards."""
    queue, met = [middle], {middle}
    for here in queue:
        fresh = [there for there in NEIGHBOURS[here] if costs[there] and there not in met]
        met.update(fresh)
        queue += fresh
        if len(queue) > 3 * MAX_AT_THE_START // 2:
            break
    return [hex_ for hex_ in queue if fit[hex_]][:MAX_AT_THE_START]
