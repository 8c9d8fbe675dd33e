"""Choosing ground: a home, the next city, and where each facility goes."""

import numpy as np

from games.strego.computer.ground import Scores, best, distances, gap, tiles_in
from games.strego.computer.survey import FACILITY_KINDS, RING_TILES, Survey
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


def city_sites(survey: Survey) -> Mask:
    """Where a main building could stand once its rings were built. Its own units can be moved out of the way."""
    view = survey.view
    clear = placement.sites(view, Good.DISTRICT) | (
        near([unit.tile for unit in survey.units], 0)
        & where(view.terrain, *placement.BUILDING_LAND)
        & ~near(survey.rival_cities, CITY_GROUNDS)
    )
    roomy: Mask = count_in_rings(clear) == RING_TILES + 1
    return roomy & ~near(placement.main_buildings(view), CITY_SPACING - 1)


def find_home(survey: Survey, dice: Dice) -> int:
    """Amid what it has; or, at the start, where there is room for cities and rivals are far."""
    view, weights = survey.view, survey.weights
    own = survey.cities or tiles_in(survey.holdings([survey.seat], FACILITY_KINDS + _RINGS) & survey.mainland)
    if own:
        return min(own, key=lambda tile: sum(board.distance(tile, other) for other in own))
    room = city_sites(survey) & survey.mainland
    taken = tiles_in(survey.holdings(survey.rivals, [*FACILITY_KINDS, Thing.MAIN]) & survey.mainland)

    def merit(tile: int) -> int:
        space = int((room & near([tile], weights.elbow_room)).sum()) // weights.elbow_room
        peace = min(gap(tile, taken), weights.home_rival)
        return space + 2 * peace + dice.below(weights.home_whim + 1)

    room_apart = room & ~near(view.tiles_of(Thing.KEEP), weights.home_castle)
    grid = [tile for tile in tiles_in(room_apart) if not any(n % _HOME_STRIDE for n in board.xy(tile))]
    return max(grid or tiles_in(room)[:1] or [view.palace], key=merit)


def next_city(survey: Survey, home: int, last: int | None) -> int | None:
    """Work that is done counts for so much that a half-built city is taken up again.

    Levelled ground has no owner. It takes for its own what lies at the site that it chose `last`, or, with no memory
    of one, what lies near home. Much of it elsewhere is a rival's site.
    """
    view, weights, seat = survey.view, survey.weights, survey.seat
    levelled = where(view.built, code(Thing.LEVELLED))
    ours = near([home], weights.raid_reach) if last is None else near([last], CITY_RADIUS)
    done = 2 * _count(survey.holdings([seat], _RINGS)) + _count(levelled & ours)
    theirs = _count(survey.holdings(survey.rivals, _RINGS) | (levelled & ~ours)) > RING_TILES * 2 // 3
    crowded = near(tiles_in(theirs), weights.elbow_room)
    scores = (
        weights.site_work_done * done
        - distances(home)
        - weights.site_facility_lost * _count(survey.holdings([seat], FACILITY_KINDS))
        - weights.site_crowded * crowded
        - weights.site_by_castle * near(view.tiles_of(Thing.KEEP), weights.home_castle)
        - weights.site_overseas * ~survey.mainland
    )
    return best(scores, city_sites(survey))


def facility_site(survey: Survey, good: Good, home: int, reserved: Mask) -> int | None:
    """Close to home and to its other facilities, or on an island if no site there is out of the rivals' reach."""
    allowed = placement.sites(survey.view, good)
    scores = (_count(survey.holdings([survey.seat], FACILITY_KINDS)) > 0) * CITY_RADIUS - distances(home)
    estates = tiles_in(survey.holdings(survey.rivals, FACILITY_KINDS) & survey.mainland)
    safe = ~(survey.mainland & near(survey.dangers + estates, survey.weights.exposed))
    close = near([home], survey.weights.raid_reach) | ~survey.mainland
    for wish in (~reserved & safe & close, ~reserved):
        if (tile := best(scores, allowed & wish)) is not None:
            return tile
    return best(scores, allowed)
