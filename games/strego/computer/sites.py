"""The choice of sites: a home, the next city, and where each facility goes."""

from functools import reduce

import numpy as np

from formats.strego import HEIGHT, WIDTH
from games.strego.computer import pathfinding
from games.strego.computer.assessment import FACILITY_KINDS, RING_TILES, Assessment
from games.strego.computer.pathfinding import Scores, best, distance_to_nearest, distances, tiles_in
from games.strego.rules import board, placement
from games.strego.rules.board import CITY_GROUNDS, CITY_RADIUS, CITY_SPACING, Thing, code
from games.strego.rules.figures import Good
from games.strego.rules.placement import Mask, count_in_rings, near, where
from retro.rules.dice import Dice

_RINGS = [Thing.DISTRICT, Thing.CHURCH]
_HOME_STRIDE = 4
"""Homes are sought on a grid this wide."""


def _count(mask: Mask) -> Scores:
    return count_in_rings(mask).astype(np.int64)


def _clearance(tiles: list[int], most: int) -> Scores:
    """Return each tile's distance from the nearest of these, or `most` if that is less."""
    return reduce(np.minimum, map(distances, tiles), np.full((HEIGHT, WIDTH), most))


def city_sites(assessment: Assessment) -> Mask:
    """Return where a main building could stand once its rings were built.

    The seat's own units are no obstacle, since they can be moved.
    """
    view = assessment.view
    clear = placement.sites(view, Good.DISTRICT) | (
        near([unit.tile for unit in assessment.units], 0)
        & where(view.terrain, *placement.BUILDING_LAND)
        & ~near(assessment.rival_cities, CITY_GROUNDS)
    )
    roomy: Mask = count_in_rings(clear) == RING_TILES + 1
    return roomy & ~near(placement.main_buildings(view), CITY_SPACING - 1)


def find_home(assessment: Assessment, dice: Dice) -> int:
    """Return the tile to settle around.

    It lies amid the seat's possessions or, at the start, where there is room for cities and rivals are far.
    """
    view, weights = assessment.view, assessment.weights
    own = assessment.cities or tiles_in(
        assessment.holdings([assessment.seat], FACILITY_KINDS + _RINGS) & assessment.mainland
    )
    if own:
        return min(own, key=lambda tile: sum(board.distance(tile, other) for other in own))
    room = city_sites(assessment) & assessment.mainland
    taken = tiles_in(assessment.holdings(assessment.rivals, [*FACILITY_KINDS, Thing.MAIN]) & assessment.mainland)

    def score(tile: int) -> int:
        space = int((room & near([tile], weights.city_room)).sum()) // weights.city_room
        rival_distance = min(distance_to_nearest(tile, taken), weights.home_rival)
        return space + 2 * rival_distance + dice.below(weights.home_noise + 1)

    room_apart = room & ~near(view.tiles_of(Thing.KEEP), weights.home_castle)
    grid = [tile for tile in tiles_in(room_apart) if not any(n % _HOME_STRIDE for n in board.xy(tile))]
    return max(grid or tiles_in(room)[:1] or [view.palace], key=score)


def next_city(assessment: Assessment, home: int, last: int | None) -> int | None:
    """Return the tile for the next main building, or None if there is no room.

    Work already done scores so highly that a half-built city is taken up again. Levelled ground has no owner: it counts
    as the seat's own at the site chosen `last` or, if there is none, near home. Much of it elsewhere is taken for a
    rival's site.
    """
    view, weights, seat = assessment.view, assessment.weights, assessment.seat
    levelled = where(view.built, code(Thing.LEVELLED))
    ours = near([home], weights.raid_reach) if last is None else near([last], CITY_RADIUS)
    done = 2 * _count(assessment.holdings([seat], _RINGS)) + _count(levelled & ours)
    theirs = _count(assessment.holdings(assessment.rivals, _RINGS) | (levelled & ~ours)) > RING_TILES * 2 // 3
    crowded = near(tiles_in(theirs), weights.city_room)
    scores = (
        weights.site_work_done * done
        - distances(home)
        - weights.site_facility_lost * _count(assessment.holdings([seat], FACILITY_KINDS))
        - weights.site_crowded * crowded
        - weights.site_by_castle * near(view.tiles_of(Thing.KEEP), weights.home_castle)
        - weights.site_overseas * ~assessment.mainland
        + weights.site_clearance * _clearance(assessment.dangers, weights.clear)
        + weights.site_apart * _clearance(assessment.cities, weights.clear // 2)
    )
    return best(scores, city_sites(assessment))


def facility_site(assessment: Assessment, good: Good, home: int, reserved: Mask) -> int | None:
    """Return the tile for a facility, or None if there is no site.

    It is close to home and to the seat's other facilities, or on an island if rivals can reach all such sites.
    With the weight `offshore`, the islands come first.
    """
    allowed = placement.sites(assessment.view, good)
    scores = (_count(assessment.holdings([assessment.seat], FACILITY_KINDS)) > 0) * CITY_RADIUS - distances(home)
    rival_facilities = tiles_in(assessment.holdings(assessment.rivals, FACILITY_KINDS) & assessment.mainland)
    safe = ~(assessment.mainland & near(assessment.dangers + rival_facilities, assessment.weights.exposed))
    close = near([home], assessment.weights.raid_reach) | ~assessment.mainland
    choices = [~reserved & safe & close, ~reserved]
    if assessment.weights.offshore:
        choices[:0] = [pathfinding.small_islands(assessment.view.terrain), ~reserved & safe & ~assessment.mainland]
    for preferred in choices:
        if (tile := best(scores, allowed & preferred)) is not None:
            return tile
    return best(scores, allowed)
