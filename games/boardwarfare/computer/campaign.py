"""The hard level's phases 1 and 5: each hex is judged by the enemy's reply, and the turn is planned as a whole.

Helicopters fly in both phases. So they join battles in the first, and go to the cities or to safety in the second.
"""

from collections import Counter

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.errands import City
from games.boardwarfare.computer.fire import Judge
from games.boardwarfare.computer.front import around
from games.boardwarfare.computer.march import Plan, landings, walks_of
from games.boardwarfare.computer.pincers import Option, Pincers
from games.boardwarfare.computer.race import Offer, Race
from games.boardwarfare.computer.reply import Reply
from games.boardwarfare.rules import combat, movement
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.figures import HELICOPTERS, Kind
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from retro.rules.players import Breathe

_MAX_FLIERS = 12
"""That are considered for one battle."""
_FARE = 30
"""Against a flight where a walker would do, or where the unit could stay."""


def _hovers(view: View, unit: Unit) -> bool:
    return unit.kind in HELICOPTERS and movement.can_fly(view, unit)


class Campaign(Plan):
    def _errands(self, view: View, waiting: list[int], breathe: Breathe) -> dict[int, City]:
        self.reply = Reply(view, self.weights)
        self.race = Race(view, self.reply, self.weights)
        cities = {hex_: city for city in self.race.cities for hex_ in city}
        troops = [unit for unit in self.front.troops if unit.hex in waiting]
        held = {unit.hex for unit in view.army(view.seat)}.difference(waiting)
        taken = view.by_hex()
        vacant = [hex_ for hex_ in cities if hex_ not in taken]
        offers: dict[City, list[Offer]] = {city: [] for city in self.race.cities}
        for unit in troops:
            breathe()
            if unit.kind == Kind.FIELD_ARTILLERY and len(troops) > 1:
                continue
            places = [hex_ for hex_ in walks_of(view, unit) if hex_ == unit.hex or hex_ not in taken]
            flights = landings(view, unit, vacant) if movement.can_fly(view, unit) else []
            least = min(self.reply.harm(unit, hex_) for hex_ in (*places, *flights))
            for hex_ in {*places, *flights}.intersection(cities):
                fare = _FARE * ((hex_ != unit.hex) + (hex_ not in places))
                offers[cities[hex_]].append((self.reply.harm(unit, hex_) - least + fare, unit.hex, hex_))
        self.garrisons = self.race.garrisons({city: sorted(offers[city]) for city in offers}, held, breathe)
        """The hex of a city in which each of these ends the turn."""
        sent = {unit: cities[hex_] for unit, hex_ in self.garrisons.items()}
        return sent | self._reliefs(view, sent)

    def _reliefs(self, view: View, sent: dict[int, City]) -> dict[int, City]:
        """Those who cannot fly set out for the cities where they will free one who can."""
        walkers = [u for u in self.front.troops if u.kind not in HELICOPTERS and u.kind != Kind.FIELD_ARTILLERY]
        manned = Counter(sent[unit.hex] for unit in walkers if unit.hex in sent)
        safe = [city for city in self.race.cities if self.front.edge[city[0]] >= -self.weights.daring]
        wanted = {city: len(city) - manned[city] for city in safe}
        free = [unit for unit in walkers if unit.hex not in sent]
        reliefs: dict[int, City] = {}
        for _, hex_, city in sorted((distance(u.hex, city[0]), u.hex, city) for u in free for city in wanted):
            if wanted[city] > 0 and hex_ not in reliefs:
                reliefs[hex_] = city
                wanted[city] -= 1
        return reliefs

    def _plan_attacks(self, view: View, waiting: list[int], breathe: Breathe) -> None:
        judge, taken = Judge(view, self.weights), set(view.by_hex())
        options: dict[Unit, list[Option]] = {enemy: [] for enemy in self.front.enemies}
        errands, fliers = self.errands, dict.fromkeys(self.front.enemies, 0)
        # A helicopter will be back in time for its errand.
        self.errands = {u.hex: errands[u.hex] for u in self.front.troops if u.hex in errands and not _hovers(view, u)}
        for unit in sorted(self.front.troops, key=lambda unit: -unit.strength):
            if combat.why_no_attack(unit) or unit.kind == Kind.ENGINEER:
                continue
            breathe()
            hovers, now = _hovers(view, unit), self.reply.harm(unit, unit.hex)
            for enemy, posts in self._firing_posts(view, unit, unit.hex in waiting, taken):
                fliers[enemy] += hovers
                if not hovers or fliers[enemy] <= _MAX_FLIERS:
                    costs = [0 if hovers else max(0, self.reply.harm(unit, post) - now) for post in posts]
                    shots = [judge.shot(unit, post, enemy) for post in posts]
                    options[enemy].append(sorted(zip(costs, shots, strict=True), key=lambda o: (o[1].exposed, o[0])))
        self.errands = errands
        self.posts = Pincers(view, judge, self.race, self.weights).plan(options, breathe)

    def _comfort(self, view: View, unit: Unit, hex_: int) -> int:
        return super()._comfort(view, unit, hex_) - self.reply.harm(unit, hex_) // self.weights.caution

    def move(self, view: View, unit: Unit) -> Move | Fly | None:
        if unit.hex not in self.posts:
            if view.phase == "movement" and _hovers(view, unit):
                return None
            if unit.hex in self.garrisons:
                self.posts[unit.hex] = self.garrisons[unit.hex]
            elif _hovers(view, unit) and self.race.cities:
                self.posts[unit.hex] = self._haven(view, unit)
        return super().move(view, unit)

    def _haven(self, view: View, unit: Unit) -> int:
        """Where a helicopter with nothing to hold waits: out of harm's way, and in a city if it can recover there."""
        barred = {*view.by_hex(), *self.garrisons.values()}
        near = (hex_ for city in self.race.cities for hex_ in around(city[0], 2))
        places = [hex_ for hex_ in landings(view, unit, near) if hex_ not in barred and not view.ground.mines[hex_]]
        hurt = unit.strength < view.type_of(unit).defence

        def fault(hex_: int) -> tuple[int, int]:
            rest = 100 * self.weights.strength_worth * (hurt and view.terrain[hex_] == Terrain.CITY)
            return self.reply.harm(unit, hex_) - rest + _FARE * (hex_ != unit.hex), self.front.gap[hex_]

        return min([unit.hex, *places], key=fault)
