"""The hard level's planner for phases 1 and 5, which judges each hex by the enemy's reply.

It plans the turn as a whole. Helicopters fly in both phases, so they join battles in the first, and go to the cities or
to safety in the second. Those of short range could join no battle from the rear, so they advance with the army.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.battles import BattleEvaluator
from games.boardwarfare.computer.hard.encirclement import Encirclement, Option
from games.boardwarfare.computer.hard.garrisons import GarrisonPlanner, Offer
from games.boardwarfare.computer.hard.threats import SHORT_RANGE, ThreatMap
from games.boardwarfare.computer.influence import around, nearest
from games.boardwarfare.computer.objectives import City
from games.boardwarfare.computer.planner import Paths, Plan, reachable_paths
from games.boardwarfare.rules import combat, ground, movement, weather
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import HELICOPTERS, Kind
from retro.rules.players import Breathe

_MAX_FLIERS = 12
"""The most helicopters that are considered for one battle."""
_MOVE_PENALTY = 30
"""The penalty for moving a unit that could stay, and again for flying one where a walker would do."""


def _is_flying_helicopter(view: View, unit: Unit) -> bool:
    """Return whether a unit is a helicopter that can fly now."""
    return unit.kind in HELICOPTERS and movement.can_fly(view, unit)


def _has_short_range(view: View, unit: Unit) -> bool:
    """Return whether a helicopter flies too short a way to join battles from the rear."""
    return weather.air_range(view, unit) <= SHORT_RANGE


def _take_off_hexes(view: View, unit: Unit, walks: Paths) -> list[int]:
    """Return the hexes from which a unit can fly in this phase, the nearest first. Only short flights need a walk."""
    # In turn 1 it would take far cities before anyone can fight for them (BW-110).
    if view.round == 1 or not (_is_flying_helicopter(view, unit) and _has_short_range(view, unit)):
        return [unit.hex]
    barred = {*view.by_hex(), *movement.enemy_zones(view, unit)}
    return [unit.hex, *(hex_ for hex_ in walks if hex_ not in barred and not view.ground.mines[hex_])]


def _nearest_first(units: list[int], room: dict[City, int], most: int) -> dict[int, City]:
    """Return a city for each of at most so many units, by their hexes. The shortest ways are taken first."""
    room = dict(room)
    sent: dict[int, City] = {}
    for _, hex_, city in sorted((distance(hex_, city[0]), hex_, city) for hex_ in units for city in room):
        if room[city] > 0 and hex_ not in sent and len(sent) < most:
            sent[hex_] = city
            room[city] -= 1
    return sent


class HardPlan(Plan):
    """A plan that garrisons cities by their worth, surrounds defenders, and keeps out of the enemy's reach."""

    def _assign_cities(self, view: View, waiting: list[int], breathe: Breathe) -> dict[int, City]:
        """Choose the garrisons, and return the city for each unit that is sent to one."""
        self.threats = ThreatMap(view, self.weights)
        self.garrison_planner = GarrisonPlanner(view, self.threats, self.weights)
        cities = {hex_: city for city in self.garrison_planner.cities for hex_ in city}
        troops = [unit for unit in self.influence.troops if unit.hex in waiting]
        held = {unit.hex for unit in view.army(view.seat)}.difference(waiting)
        taken = view.by_hex()
        vacant = [hex_ for hex_ in cities if hex_ not in taken]
        offers: dict[City, list[Offer]] = {city: [] for city in self.garrison_planner.cities}
        for unit in troops:
            breathe()
            if unit.kind == Kind.FIELD_ARTILLERY and len(troops) > 1:
                continue
            candidates = [hex_ for hex_ in reachable_paths(view, unit) if hex_ == unit.hex or hex_ not in taken]
            flights = self._landings(view, unit, vacant) if movement.can_fly(view, unit) else []
            least = min(self.threats.expected_loss(unit, hex_) for hex_ in (*candidates, *flights))
            for hex_ in {*candidates, *flights}.intersection(cities):
                cost = self.threats.expected_loss(unit, hex_) - least
                if hex_ != unit.hex:
                    cost += _MOVE_PENALTY
                if hex_ not in candidates:
                    cost += _MOVE_PENALTY
                offers[cities[hex_]].append(Offer(cost, unit.hex, hex_))
        self.garrisons = self.garrison_planner.garrisons({city: sorted(offers[city]) for city in offers}, held, breathe)
        """For each unit of a garrison, by its hex: the hex of a city in which it ends the turn."""
        sent = {unit: cities[hex_] for unit, hex_ in self.garrisons.items()}
        return sent | self._marches(view, sent)

    def _marches(self, view: View, sent: dict[int, City]) -> dict[int, City]:
        """Send spare units to the cities that are more than a move away, unless a strong enemy is near those.

        A unit that cannot fly also goes where it will free one that can.
        """
        troops = [unit for unit in self.influence.troops if unit.kind != Kind.FIELD_ARTILLERY]
        walkers = [unit.hex for unit in troops if unit.kind not in HELICOPTERS]
        spare = [unit.hex for unit in troops if unit.kind in HELICOPTERS and unit.hex not in sent]
        safe = [
            city
            for city in self.garrison_planner.cities
            if self.influence.advantage[city[0]] >= -self.weights.max_disadvantage
        ]
        manned = Counter(sent[hex_] for hex_ in walkers if hex_ in sent)
        free = [hex_ for hex_ in walkers if hex_ not in sent]
        reliefs = _nearest_first(free, {city: len(city) - manned[city] for city in safe}, len(free))
        manned = Counter(sent.values())
        room = {city: len(city) - manned[city] for city in safe if view.terrain[city[0]] == Terrain.CITY}
        return reliefs | _nearest_first(spare, room, len(spare) * self.weights.detached // 100)

    def _plan_attacks(self, view: View, waiting: list[int], breathe: Breathe) -> None:
        evaluator = BattleEvaluator(view, self.weights)
        taken = set(view.by_hex())
        options: dict[Unit, list[Option]] = {enemy: [] for enemy in self.influence.enemies}
        fliers = dict.fromkeys(self.influence.enemies, 0)
        assignments = self.assignments
        # A helicopter will be back in time for its city.
        self.assignments = {
            u.hex: assignments[u.hex]
            for u in self.influence.troops
            if u.hex in assignments and not _is_flying_helicopter(view, u)
        }
        for unit in sorted(self.influence.troops, key=lambda unit: -unit.strength):
            if combat.why_no_attack(unit) or unit.kind == Kind.ENGINEER:
                continue
            breathe()
            helicopter = _is_flying_helicopter(view, unit)
            now = self.threats.expected_loss(unit, unit.hex)
            for enemy, posts in self._firing_posts(view, unit, unit.hex in waiting, taken):
                if helicopter:
                    fliers[enemy] += 1
                if not helicopter or fliers[enemy] <= _MAX_FLIERS:
                    if helicopter:
                        costs = [self.threats.mine_loss(unit, post) for post in posts]
                    else:
                        costs = [max(0, self.threats.expected_loss(unit, post) - now) for post in posts]
                    shots = [evaluator.shot(unit, post, enemy) for post in posts]
                    options[enemy].append(sorted(zip(costs, shots, strict=True), key=lambda o: (o[1].exposed, o[0])))
        self.assignments = assignments
        self.posts = Encirclement(view, evaluator, self.garrison_planner, self.weights).plan(options, breathe)

    def _safety(self, view: View, unit: Unit, hex_: int) -> int:
        return super()._safety(view, unit, hex_) - self.threats.expected_loss(unit, hex_) // self.weights.caution

    def _landings(self, view: View, unit: Unit, candidates: Iterable[int]) -> list[int]:
        """Add the hexes that a helicopter reaches by walking first."""
        starts = _take_off_hexes(view, unit, reachable_paths(view, unit))
        apart, costs = nearest(starts), ground.entry_costs(view, view.type_of(unit))
        reach = weather.air_range(view, unit)
        return [hex_ for hex_ in candidates if costs[hex_] and apart[hex_] <= reach]

    def _landing_sites(self, view: View, unit: Unit) -> list[int]:
        """Add every landing near the unit, so that it can fly ahead of the vanguard or round an obstacle."""
        sites = self._landings(view, unit, around(unit.hex, SHORT_RANGE))
        return super()._landing_sites(view, unit) + [hex_ for hex_ in sites if view.terrain[hex_] != Terrain.WATER]

    def travel(self, latest_view: Callable[[], View], unit: Unit) -> Iterator[Move | Fly]:
        """Yield a unit's walk, its flight, or both.

        A helicopter with no battle waits for phase 5, unless it has a short range and no city.
        """
        view = latest_view()
        if unit.hex not in self.posts:
            advances = _has_short_range(view, unit) and unit.hex not in self.garrisons
            waits = _is_flying_helicopter(view, unit) and not advances
            if waits and view.phase == "movement":
                return
            if unit.hex in self.garrisons:
                self.posts[unit.hex] = self.garrisons[unit.hex]
            elif waits and self.garrison_planner.cities:
                self.posts[unit.hex] = self._waiting_hex(view, unit)
        if self.posts.get(unit.hex) == unit.hex:
            return
        walks = reachable_paths(view, unit)
        to = self._choose_hex(view, unit, walks)
        if to not in walks:
            reach = weather.air_range(view, unit)
            start = next((h for h in _take_off_hexes(view, unit, walks) if distance(h, to) <= reach), unit.hex)
            if walk := self._action(view, unit, start, walks):
                yield walk
                view = latest_view()
                walked = view.unit_at(start)
                if not (walked and walked.team == unit.team and movement.can_fly(view, walked)):
                    return
                unit, walks = walked, {}
        if action := self._action(view, unit, to, walks):
            yield action

    def _waiting_hex(self, view: View, unit: Unit) -> int:
        """Return where a helicopter with no city to hold waits: out of reach, and in a city if it can recover there."""
        barred = {*view.by_hex(), *self.garrisons.values()}
        near = (hex_ for city in self.garrison_planner.cities for hex_ in around(city[0], 2))
        candidates = [h for h in self._landings(view, unit, near) if h not in barred and not view.ground.mines[h]]
        hurt = unit.strength < view.type_of(unit).defence

        def penalty(hex_: int) -> tuple[int, int]:
            cost = self.threats.expected_loss(unit, hex_)
            if hurt and view.terrain[hex_] == Terrain.CITY:
                cost -= 100 * self.weights.strength_worth
            if hex_ != unit.hex:
                cost += _MOVE_PENALTY
            return cost, self.influence.gap[hex_]

        return min([unit.hex, *candidates], key=penalty)
