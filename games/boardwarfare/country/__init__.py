"""Random maps (BW-155): relief, water, cities, what grows between them, roads, and last the two camps."""

from formats.boardwarfare import Map
from games.boardwarfare.country import camps, land, towns, waters
from games.boardwarfare.country.characters import CHARACTERS
from games.boardwarfare.rules import playable
from retro.rules.dice import Dice


def generate(seed: int) -> Map:
    """The same seed gives the same map. It is playable, and even by `camps.MAX_UNEVEN`."""
    dice = Dice.seeded(seed, "country")
    character = dice.choice(CHARACTERS)
    while True:
        terrain, heights = land.relief(dice, character)
        if not waters.add_rivers(dice, terrain, heights):
            continue
        cities = towns.found(dice, terrain)
        land.cover(dice, character, terrain, heights)
        if not cities or not (roads := towns.roads(dice, terrain, cities)):
            continue
        map_ = camps.pitch(dice, Map(bytes(terrain), roads, title=f"Random {character.name}"), cities)
        if map_ and not playable.why_not(map_):
            return map_
