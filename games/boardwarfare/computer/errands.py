"""Where the army is bound, and who is sent to take or hold a city (BW-110, BW-115)."""

from games.boardwarfare.computer.front import Front, centre
from games.boardwarfare.computer.routes import Goals
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import movement, score, weather
from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View

City = tuple[int, ...]
_TURNS_OF_A_SEARCH = 6


def errands(view: View, front: Front, weights: Weights) -> dict[int, City]:
    """The city for each unit that is sent to one, by its hex."""
    enemies = {enemy.hex for enemy in front.enemies}
    wanted: dict[City, int] = {}
    for city in score.cities(view.terrain):
        room = sum(weights.besiegers if hex_ in enemies else 1 for hex_ in city)
        # One enemy inside makes a city nobody's, so under threat every hex of it is filled.
        threatened = min(front.gap[hex_] for hex_ in city) <= weights.near
        # A city under a strong enemy is left to the army: single units would be lost one by one.
        if front.edge[city[0]] >= -weights.daring:
            wanted[city] = room if threatened else int(view.cities[city[0]] != view.seat)

    def delay(unit: Unit, city: City) -> int:
        """In tenths of a turn, for each hex that the city scores."""
        if unit.hex in city:
            return 0
        flies = movement.can_fly(view, unit)
        pace = max(1, weather.air_range(view, unit) if flies else view.type_of(unit).move)
        return (10 + 10 * distance(unit.hex, city[0]) // pace) * 12 // (len(city) + 2)

    able = [unit for unit in front.troops if unit.kind not in (Kind.FIELD_ARTILLERY, Kind.ENGINEER)] or front.troops
    offers = sorted((delay(unit, city), unit.hex, city) for city in wanted if wanted[city] for unit in able)
    most = -(-len(front.troops) * weights.detached // 100)
    sent: dict[int, City] = {}
    for _, hex_, city in offers:
        if wanted[city] and hex_ not in sent and len(sent) < most:
            sent[hex_] = city
            wanted[city] -= 1
    return sent


def objectives(view: View, front: Front, weights: Weights) -> Goals:
    """Those near the army's centre come first, which keeps it from splitting up."""
    middle, cities = centre(front.troops), score.cities(view.terrain)
    second = weights.straggler + weights.city_second if front.enemies else 0
    # A raider in the rear must not draw the whole army back.
    masses = {enemy.hex: front.mass[enemy.hex] for enemy in front.enemies}
    most = max(masses.values(), default=1)
    goals = [(weights.straggler * (most - mass) // most, hex_) for hex_, mass in masses.items()]
    goals += [(second, city[0]) for city in cities if view.cities[city[0]] != view.seat]
    if not goals:
        # All is ours and nobody is in sight: search one place after another.
        places = [city[0] for city in cities] or [hex_ for hex_, seen in enumerate(view.seen) if not seen] or [middle]
        goals = [(0, places[view.round // _TURNS_OF_A_SEARCH % len(places)])]
    return tuple((handicap + weights.focus * distance(middle, hex_), hex_) for handicap, hex_ in goals)
