"""The search for rivals' cities that a recruit can conquer in the turn of his muster, on a road laid for him."""

from collections.abc import Iterator

import numpy as np

from games.strego.computer import pathfinding
from games.strego.computer.assessment import Assessment
from games.strego.computer.pathfinding import distance_to_nearest, neighbours, tiles_in
from games.strego.rules import placement
from games.strego.rules.board import CITY_RADIUS, MUSTER_RADIUS, Thing, code
from games.strego.rules.figures import Good
from games.strego.rules.placement import Mask, near, where


def routes(assessment: Assessment, reserved: Mask) -> Iterator[list[int]]:
    """Yield the tiles from a muster tile to a rival's main building, for each city that a recruit can reach at once.

    Cities that a unit on the map can reach are left to that unit. Nothing is to be placed on `reserved` tiles.
    """
    view, recruit = assessment.view, assessment.recruit
    if not assessment.cities or not assessment.rival_cities:
        return
    bare = where(view.built, code(Thing.NOTHING))
    paveable = placement.sites(view, Good.ROAD) & bare & ~reserved
    paved_costs = np.where(paveable.ravel(), view.figures.moving.road, assessment.costs).tolist()
    open_ground = (bare | where(view.built, code(Thing.LEVELLED))) & placement.sites(view, Good.DISTRICT) & ~reserved
    in_range = near(assessment.cities, MUSTER_RADIUS) & ~near(assessment.cities, CITY_RADIUS)
    muster_tiles = set(tiles_in(open_ground & in_range))
    # Breaking through the rings wears a unit down before it meets anyone in the city.
    wear = CITY_RADIUS * view.figures.fighting.wear
    avoided = {enemy.tile for enemy in assessment.enemies}
    avoided.update(*[neighbours()[e.tile] for e in assessment.enemies if e.strength >= recruit.strength - wear])
    units = {unit.tile for unit in assessment.units}
    able = {unit.tile for unit in assessment.units if unit.strength > wear}
    for main in sorted(assessment.rival_cities, key=lambda main: distance_to_nearest(main, assessment.cities)):
        unit = pathfinding.search(assessment.costs, [main], able, recruit.mp, avoided | (units - able)).goal
        if unit is not None:
            able.remove(unit)
            continue
        found = pathfinding.search(paved_costs, [main], muster_tiles, recruit.mp, avoided | units)
        if found.goal is not None:
            route = found.path_to(found.goal)[::-1]
            muster_tiles -= set(route)
            avoided.add(found.goal)
            yield route
