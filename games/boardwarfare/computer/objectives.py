"""The army's objectives, and which units are sent to take or hold a city (BW-110, BW-115)."""

from math import ceil

from games.boardwarfare.computer.influence import Influence, centre
from games.boardwarfare.computer.routes import Goals
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import movement, score, weather
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import Kind

City = tuple[int, ...]
_TURNS_OF_A_SEARCH = 6


def assign_cities(view: View, influence: Influence, weights: Weights) -> dict[int, City]:
    """Return the city for each unit that is sent to one, keyed by the unit's hex."""
    enemies = {enemy.hex for enemy in influence.enemies}
    wanted: dict[City, int] = {}
    for city in score.cities(view.terrain):
        room = sum(weights.besiegers if hex_ in enemies else 1 for hex_ in city)
        # One enemy inside makes a city nobody's, so under threat every hex of it is filled.
        threatened = min(influence.gap[hex_] for hex_ in city) <= weights.near
        # A city under a strong enemy is left to the army: single units would be lost one by one.
        if influence.advantage[city[0]] < -weights.max_disadvantage:
            continue
        if threatened:
            wanted[city] = room
        elif view.cities[city[0]] != view.seat:
            wanted[city] = 1

    def delay(unit: Unit, city: City) -> int:
        """Return how long a unit takes to get to a city, in tenths of a turn for each hex that it scores."""
        if unit.hex in city:
            return 0
        flies = movement.can_fly(view, unit)
        pace = max(1, weather.air_range(view, unit) if flies else view.type_of(unit).move)
        return (10 + 10 * distance(unit.hex, city[0]) // pace) * 12 // (len(city) + 2)

    able = [
        unit for unit in influence.troops if unit.kind not in (Kind.FIELD_ARTILLERY, Kind.ENGINEER)
    ] or influence.troops
    offers = sorted((delay(unit, city), unit.hex, city) for city in wanted for unit in able)
    most = ceil(len(influence.troops) * weights.detached / 100)
    sent: dict[int, City] = {}
    for _, hex_, city in offers:
        if wanted[city] and hex_ not in sent and len(sent) < most:
            sent[hex_] = city
            wanted[city] -= 1
    return sent


def army_goals(view: View, influence: Influence, weights: Weights) -> Goals:
    """Return the hexes that the army heads for. Those near its centre come first, which keeps it together."""
    middle = centre(influence.troops)
    cities = score.cities(view.terrain)
    second = weights.straggler + weights.city_second if influence.enemies else 0
    # A raider in the rear must not draw the whole army back.
    masses = {enemy.hex: influence.mass[enemy.hex] for enemy in influence.enemies}
    most = max(masses.values(), default=1)
    goals = [(weights.straggler * (most - mass) // most, hex_) for hex_, mass in masses.items()]
    goals += [(second, city[0]) for city in cities if view.cities[city[0]] != view.seat]
    if not goals:
        # All is ours and nobody is in sight: search one place after another.
        candidates = (
            [city[0] for city in cities] or [hex_ for hex_, seen in enumerate(view.seen) if not seen] or [middle]
        )
        goals = [(0, candidates[view.round // _TURNS_OF_A_SEARCH % len(candidates)])]
    return tuple((handicap + weights.focus * distance(middle, hex_), hex_) for handicap, hex_ in goals)
