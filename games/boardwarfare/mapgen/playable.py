"""The check that a battle can be fought on a map, by the rules of placement and movement (BW-24 to BW-26, BW-41)."""

from collections import Counter
from collections.abc import Collection

from formats.boardwarfare import BLUE_ENTRY, BLUE_START, HEXES, RED_ENTRY, RED_START, Map, Terrain
from games.boardwarfare.rules.ground import costs_over
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.purchase import MAX_STARTING_UNITS, SKILLS
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS
from games.boardwarfare.rules.stats import CLIMATES, Kind, bundled
from retro.rules.maps import steps_from

_KINDS_CHECKED = (Kind.INFANTRY, Kind.ARMOR, Kind.CAVALRY, Kind.FIELD_ARTILLERY)
"""One type for each column of the terrain table."""
_MAX_REINFORCEMENTS = max(max(s.person.reinforcements, s.computer.reinforcements) for s in SKILLS.values())
_STARTS, _ENTRIES = (BLUE_START, RED_START), (BLUE_ENTRY, RED_ENTRY)


def why_not(map_: Map) -> str:
    """Return why a map is not playable, or "" if it is.

    The largest armies must have room, and be able to get to each other and to every city without Engineers.
    """
    for kind in _KINDS_CHECKED:
        if reason := _why_not(map_, kind):
            return reason
    return ""


def entry_costs(map_: Map, kind: Kind) -> list[int]:
    """Return a type's cost of entering every hex of a map, with the default stats. Do not change the list."""
    unit_type = bundled(CLIMATES[0]).of(TEAMS[0], kind)
    return costs_over(map_.terrain, map_.roads, map_.works, unit_type.entry, unit_type.move)


def _why_not(map_: Map, kind: Kind) -> str:
    costs = entry_costs(map_, kind)
    room = {h for h in range(HEXES) if costs[h] and (map_.terrain[h] != Terrain.WATER or map_.roads[h])}
    marked = {mark: [h for h, marks in enumerate(map_.marks) if marks & mark] for mark in (*_STARTS, *_ENTRIES)}
    fit = len(room.union(*(marked[mark] for mark in _STARTS)))
    need = len(TEAMS) * MAX_STARTING_UNITS
    if fit < need:
        return f"{kind.title} has room on only {fit} hexes, and two armies may need {need}."

    arrivals: list[tuple[str, int]] = []
    free = set(room)
    for name, start, entry in zip((TEAM_NAMES[team] for team in TEAMS), _STARTS, _ENTRIES, strict=True):
        spill = _around(marked[start], free, MAX_STARTING_UNITS)
        free -= {*marked[start], *spill}
        arrivals += [(f"{name}'s start hex", h) for h in marked[start]]
        arrivals += [(f"{name}'s reinforcement hex", h) for h in marked[entry]]
        later = [h for spot in marked[entry] for h in _around([spot], room, _MAX_REINFORCEMENTS)]
        arrivals += [(f"{name}'s possible landing", h) for h in later]
        arrivals += [(f"{name}'s possible start", h) for h in (spill if marked[start] else sorted(room))]
    cities = [h for h in range(HEXES) if map_.terrain[h] == Terrain.CITY]

    regions = _regions(costs)
    counts = Counter(regions[h] for h in (*(h for _, h in arrivals), *cities) if regions[h])
    main = max(counts, key=counts.__getitem__, default=-1)
    for h in cities:
        if regions[h] != main:
            return "{} cannot reach the city at {},{}.".format(kind.title, *xy(h))
    for what, h in arrivals:
        # A unit may leave a hex that it could not enter.
        if all(regions[near] != main for near in (h, *NEIGHBOURS[h])):
            return "{} is cut off at {} {},{}.".format(kind.title, what, *xy(h))
    return ""


def _around(spots: list[int], room: Collection[int], units: int) -> list[int]:
    """Return where units may be put when the spots are full: ring by ring, and across any obstacle."""
    found: list[int] = []
    ring = spots
    met = set(spots)
    while ring and len(spots) + len(found) < units:
        ring = sorted({other for h in ring for other in NEIGHBOURS[h]} - met)
        met.update(ring)
        found += [h for h in ring if h in room]
    return found


def _regions(costs: list[int]) -> list[int]:
    """Return a number for every hex, shared by those between which a unit can go. Barred hexes have 0."""
    regions = [0] * HEXES
    for first in range(HEXES):
        if costs[first] and not regions[first]:
            for hex_ in steps_from(NEIGHBOURS, [first], costs.__getitem__):
                regions[hex_] = first + 1
    return regions
