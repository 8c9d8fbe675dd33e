"""The hard level's planner for phases 1 and 5, which judges each hex by the enemy's reply.

It plans the turn as a whole. Helicopters fly in both phases, so they join battles in the first, and go to the cities or
to safety in the second. Those of short range could join no battle from the rear, so they advance with the army.
"""

from collections import Counter

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.battles import BattleEvaluator
from games.boardwarfare.computer.hard.encirclement import Encirclement, Option
from games.boardwarfare.computer.hard.garrisons import GarrisonPlanner, Offer
from games.boardwarfare.computer.hard.threats import ThreatMap
from games.boardwarfare.computer.influence import around
from games.boardwarfare.computer.objectives import City
from games.boardwarfare.computer.planner import Plan, landings, reachable_paths
from games.boardwarfare.rules import combat, movement, weather
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import HELICOPTERS, Kind
from retro.rules.players import Breathe

_MAX_FLIERS = 12
"""The most helicopters that are considered for one battle."""
_SHORT_RANGE = 10
"""The air range, in hexes, up to which a helicopter advances with the army."""
_MOVE_PENALTY = 30
"""The penalty for moving a unit that could stay, and again for flying one where a walker would do."""


def _is_flying_helicopter(view: View, unit: Unit) -> bool:
    """Return whether a unit is a helicopter that can fly now."""
    return unit.kind in HELICOPTERS and movement.can_fly(view, unit)


def _has_short_range(view: View, unit: Unit) -> bool:
    """Return whether a helicopter flies too short a way to join battles from the rear."""
    return weather.air_range(view, unit) <= _SHORT_RANGE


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
            flights = landings(view, unit, vacant) if movement.can_fly(view, unit) else []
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
        return sent | self._reliefs(view, sent)

    def _reliefs(self, view: View, sent: dict[int, City]) -> dict[int, City]:
        """Send units that cannot fly to the cities where they will free one that can."""
        walkers = [u for u in self.influence.troops if u.kind not in HELICOPTERS and u.kind != Kind.FIELD_ARTILLERY]
        manned = Counter(sent[unit.hex] for unit in walkers if unit.hex in sent)
        safe = [
            city
            for city in self.garrison_planner.cities
            if self.influence.advantage[city[0]] >= -self.weights.max_disadvantage
        ]
        wanted = {city: len(city) - manned[city] for city in safe}
        free = [unit for unit in walkers if unit.hex not in sent]
        reliefs: dict[int, City] = {}
        for _, hex_, city in sorted((distance(u.hex, city[0]), u.hex, city) for u in free for city in wanted):
            if wanted[city] > 0 and hex_ not in reliefs:
                reliefs[hex_] = city
                wanted[city] -= 1
        return reliefs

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
                    costs = [
                        0 if helicopter else max(0, self.threats.expected_loss(unit, post) - now) for post in posts
                    ]
                    shots = [evaluator.shot(unit, post, enemy) for post in posts]
                    options[enemy].append(sorted(zip(costs, shots, strict=True), key=lambda o: (o[1].exposed, o[0])))
        self.assignments = assignments
        self.posts = Encirclement(view, evaluator, self.garrison_planner, self.weights).plan(options, breathe)

    def _safety(self, view: View, unit: Unit, hex_: int) -> int:
        return super()._safety(view, unit, hex_) - self.threats.expected_loss(unit, hex_) // self.weights.caution

    def _landing_sites(self, view: View, unit: Unit) -> list[int]:
        """Add every landing near the unit, so that it can fly ahead of the vanguard or round an obstacle."""
        sites = landings(view, unit, around(unit.hex, _SHORT_RANGE))
        return super()._landing_sites(view, unit) + [hex_ for hex_ in sites if view.terrain[hex_] != Terrain.WATER]

    def move(self, view: View, unit: Unit) -> Move | Fly | None:
        """Return a unit's move, or None if it stays.

        A helicopter with no battle waits for phase 5, unless it has a short range and no city.
        """
        if unit.hex not in self.posts:
            advances = _has_short_range(view, unit) and unit.hex not in self.garrisons
            waits = _is_flying_helicopter(view, unit) and not advances
            if waits and view.phase == "movement":
                return None
            if unit.hex in self.garrisons:
                self.posts[unit.hex] = self.garrisons[unit.hex]
            elif waits and self.garrison_planner.cities:
                self.posts[unit.hex] = self._waiting_hex(view, unit)
        return super().move(view, unit)

    def _waiting_hex(self, view: View, unit: Unit) -> int:
        """Return where a helicopter with no city to hold waits: out of reach, and in a city if it can recover there."""
        barred = {*view.by_hex(), *self.garrisons.values()}
        near = (hex_ for city in self.garrison_planner.cities for hex_ in around(city[0], 2))
        candidates = [hex_ for hex_ in landings(view, unit, near) if hex_ not in barred and not view.ground.mines[hex_]]
        hurt = unit.strength < view.type_of(unit).defence

        def penalty(hex_: int) -> tuple[int, int]:
            cost = self.threats.expected_loss(unit, hex_)
            if hurt and view.terrain[hex_] == Terrain.CITY:
                cost -= 100 * self.weights.strength_worth
            if hex_ != unit.hex:
                cost += _MOVE_PENALTY
            return cost, self.influence.gap[hex_]

        return min([unit.hex, *candidates], key=penalty)
