"""The generator of random maps (BW-155).

It makes the relief, then rivers, cities, vegetation and roads, and last the two teams' start areas.
"""

from formats.boardwarfare import Map
from games.boardwarfare.mapgen import land, playable, rivers, start_areas
from games.boardwarfare.mapgen.cities import build_roads, place_cities
from retro.rules.dice import Dice


def generate(seed: int) -> Map:
    """Return the random map for a seed. It is playable, and fair within `start_areas.MAX_UNEVEN`."""
    dice = Dice.seeded(seed, "country")
    landscape = dice.choice(land.LANDSCAPES)
    # Any step may fail, and then the map is begun again.
    while True:
        terrain, heights = land.relief(dice, landscape)
        if not rivers.add_rivers(dice, terrain, heights):
            continue
        cities = place_cities(dice, terrain)
        land.cover(dice, landscape, terrain, heights)
        if not cities:
            continue
        roads = build_roads(dice, terrain, cities)
        if not roads:
            continue
        map_ = start_areas.add(dice, Map(bytes(terrain), roads, title=f"Random {landscape.name}"), cities)
        if map_ and not playable.why_not(map_):
            return map_
