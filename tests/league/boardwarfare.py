"""Simple strategies for Board Warfare. In most, each unit goes for its goal and fires at the weakest enemy in range."""

import random
from collections import Counter

from formats.boardwarfare import Terrain
from games.boardwarfare.rules import movement, weather
from games.boardwarfare.rules.actions import Buy, Done, Fly, Move, Target
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance
from games.boardwarfare.rules.score import cities
from games.boardwarfare.rules.state import Morale
from games.boardwarfare.rules.stats import Kind
from retro.rules.game import IllegalAction


class Rush:
    """Buys Armor, and drives at the nearest enemy."""

    kinds = (Kind.ARMOR,)
    alarm = 1000
    """A unit goes for an enemy within this distance, and else for a city."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.phase = None

    def act(self, view, actions):
        self.view, self.legal = view, actions
        if self.phase != (view.round, view.phase):
            self.phase = view.round, view.phase
            phases = {"purchase": self.buy, "movement": self.move, "advance": self.move}
            self.actions = phases.get(view.phase, self.fire)()
        return next(self.actions, Done())

    def buy(self):
        while buys := [Buy(kind) for kind in self.kinds if Buy(kind) in self.legal]:
            yield self.random.choice(buys)

    def fire(self):
        strengths = {enemy.hex: enemy.strength for enemy in self.enemies()}
        shots = [action for action in self.legal if isinstance(action, Target) and action.at in strengths]
        # A unit's last shot in this order is the one that stays.
        yield from {shot.unit: shot for shot in sorted(shots, key=lambda shot: -strengths[shot.at])}.values()

    def enemies(self):
        return [unit for unit in self.view.units if unit.team != self.view.seat]

    def cities(self, unit):
        """Return the city hexes that a unit may head for."""
        return [hex_ for hex_ in self.city_hexes if self.view.cities[hex_] != self.view.seat]

    def goals(self, unit):
        close = [enemy.hex for enemy in self.enemies() if distance(enemy.hex, unit.hex) <= self.alarm]
        return close or self.cities(unit)

    def move(self):
        self.city_hexes = [hex_ for hex_, terrain in enumerate(self.view.terrain) if terrain == Terrain.CITY]
        for first in self.view.army(self.view.seat):
            unit = self.view.unit_at(first.hex)
            if unit and unit.team == self.view.seat and (goals := self.goals(unit)):
                goal = min(goals, key=lambda hex_: distance(hex_, unit.hex))
                if distance(goal, unit.hex) > (1 if self.view.unit_at(goal) else 0):
                    yield from self.approach(unit, goal)

    def approach(self, unit, goal):
        if movement.can_fly(self.view, unit) and movement.landing(self.view, unit, goal) is not None:
            yield Fly(unit.hex, goal)
            return
        try:
            movement.planned_steps(self.view, unit, (goal,))
        except IllegalAction:
            return
        yield Move(unit.hex, (goal,))


class Swarm(Rush):
    """Buys Infantry, takes cities, and turns on what comes near."""

    kinds = (Kind.INFANTRY,)
    alarm = 5


class Helicopters(Rush):
    """Buys Air Cavalry, and flies at the nearest enemy."""

    kinds = (Kind.AIR_CAVALRY,)


class Raid(Rush):
    """Buys fast troops, and takes cities without seeking a fight."""

    kinds = (Kind.AIR_CAVALRY, Kind.ARMORED_CAVALRY)
    alarm = 0


class Turtle(Rush):
    """Buys Infantry and guns, and stays in the nearest cities."""

    kinds = (Kind.INFANTRY, Kind.FIELD_ARTILLERY, Kind.ANTI_AIRCRAFT)
    alarm = 0

    def cities(self, unit):
        taken = self.view.by_hex()
        return [hex_ for hex_ in self.city_hexes if hex_ == unit.hex or hex_ not in taken]


class Ambush(Turtle):
    """Waits in the nearest cities with Armor and guns, and attacks what comes within eight hexes."""

    kinds = (Kind.ARMOR, Kind.FIELD_ARTILLERY)
    alarm = 8


def attack(view, unit, enemy):
    """Return a unit's attack on an enemy from where it stands."""
    figures, apart = view.type_of(unit), distance(unit.hex, enemy.hex)
    if apart > figures.range or unit.morale == Morale.ROUTED:
        return 0
    share = 1 if unit.kind == Kind.FIELD_ARTILLERY else (figures.range - apart + 1) / figures.range
    return share * unit.strength * figures.attack / figures.defence


def defence(view, unit):
    """Return a unit's defence, leaving out any fortification."""
    terrain = view.terrain[unit.hex]
    on_road = view.ground.roads[unit.hex] and terrain != Terrain.CITY
    return unit.strength * view.figures.defence[-1 if on_road else terrain] / 4


class Airlift(Rush):
    """Buys Air Assault, flies to the cities that are least guarded, and attacks only at 3:1 or from out of range."""

    kinds = (Kind.AIR_ASSAULT,)

    def fire(self):
        view = self.view
        if view.round == 1:
            return
        free = [unit for unit in view.army(view.seat) if view.phase == "targeting" or unit.kind == Kind.FIELD_ARTILLERY]

        def odds(units, enemy):
            return sum(attack(view, unit, enemy) for unit in units) / defence(view, enemy)

        for enemy in sorted(self.enemies(), key=lambda enemy: -odds(free, enemy)):
            able = [unit for unit in free if attack(view, unit, enemy)]
            if odds(able, enemy) < 3:
                able = [unit for unit in able if distance(unit.hex, enemy.hex) > view.type_of(enemy).range]
            for count, unit in enumerate(able):
                if odds(able[:count], enemy) < 7:
                    free.remove(unit)
                    yield Target(unit.hex, enemy.hex)

    def move(self):
        yield from self.take_cities(self.view.army(self.view.seat))

    def take_cities(self, units):
        on_the_way = Counter()
        for unit in units:
            view = self.view
            reach = weather.air_range(view, unit) if movement.can_fly(view, unit) else 3
            friends = {other.hex for other in view.army(view.seat)} - {unit.hex}
            enemies = self.enemies()
            choices = []
            for city in cities(view.terrain):
                guards = len(friends.intersection(city)) + on_the_way[city]
                danger = sum(enemy.strength for enemy in enemies if distance(enemy.hex, city[0]) <= 5)
                gain = len(city) * (10 if view.cities[city[0]] != view.seat or danger else 5)
                for hex_ in city:
                    if hex_ == unit.hex or not view.unit_at(hex_):
                        too_far = max(0, distance(unit.hex, hex_) - reach)
                        worth = gain / (1 + 3 * guards) / (1 + too_far / 2) / (1 + danger / 30)
                        choices.append((worth + (hex_ == unit.hex), hex_, city))
            if choices:
                _, goal, city = max(choices)
                on_the_way[city] += distance(unit.hex, goal) > reach
                if goal != unit.hex:
                    yield from self.approach(unit, goal)


class Pounce(Airlift):
    """Buys Air Assault, lands round single enemies at 4:1 or better, and flies off to the cities after the battle."""

    def move(self):
        view = self.view
        free = [unit for unit in view.army(view.seat) if movement.can_fly(view, unit)]
        if view.phase == "advance" or view.round == 1 or not free:
            yield from super().move()
            return

        def worth(enemy):
            in_city = view.terrain[enemy.hex] == Terrain.CITY
            return (view.type_of(enemy).attack + 4 * in_city) / defence(view, enemy)

        for enemy in sorted(self.enemies(), key=worth, reverse=True):
            landings, total = {}, 0
            for hex_ in NEIGHBOURS[enemy.hex]:
                near = (unit for unit in free if unit not in landings.values() and self.can_land(unit, hex_))
                if total < 7 * defence(view, enemy) and (unit := next(near, None)):
                    landings[hex_] = unit
                    total += unit.strength
            if total >= 4 * defence(view, enemy):
                for hex_, unit in landings.items():
                    free.remove(unit)
                    yield from self.approach(unit, hex_)

    def can_land(self, unit, hex_):
        in_reach = distance(unit.hex, hex_) <= weather.air_range(self.view, unit)
        return in_reach and not self.view.unit_at(hex_) and movement.landing(self.view, unit, hex_) == hex_


class Battery(Airlift):
    """Flies a few units to the cities, and brings up guns in one body, behind a screen, to fire from long range."""

    kinds = (Kind.AIR_ASSAULT, Kind.FIELD_ARTILLERY, Kind.FIELD_ARTILLERY, Kind.ANTI_AIRCRAFT, Kind.CAVALRY)

    def move(self):
        view = self.view
        army = view.army(view.seat)
        yield from self.take_cities([unit for unit in army if unit.kind == Kind.AIR_ASSAULT])
        walkers = [unit for unit in army if unit.kind != Kind.AIR_ASSAULT]
        if view.phase == "advance" or not walkers:
            return
        guns = [unit.hex for unit in walkers if unit.kind == Kind.FIELD_ARTILLERY] or [walkers[0].hex]
        centre = min(guns, key=lambda gun: sum(distance(gun, other) for other in guns))
        goals = [city[0] for city in cities(view.terrain) if view.cities[city[0]] != view.seat]
        goals += [enemy.hex for enemy in self.enemies()]
        goal = min(goals, key=lambda hex_: distance(centre, hex_), default=centre)
        for unit in sorted(walkers, key=lambda unit: distance(unit.hex, goal)):
            nearest = min((distance(unit.hex, enemy.hex) for enemy in self.enemies()), default=99)
            if unit.kind == Kind.FIELD_ARTILLERY:
                goes_on = nearest > 6
            else:
                goes_on = nearest > 3 and distance(unit.hex, goal) > distance(centre, goal) - 3
            if goes_on:
                yield from self.approach(unit, goal)


STRATEGIES = {
    kind.__name__.lower(): kind for kind in (Rush, Swarm, Helicopters, Raid, Turtle, Ambush, Airlift, Pounce, Battery)
}
