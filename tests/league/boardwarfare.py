"""Simple strategies for Board Warfare. Each unit goes for its goal, and fires at the weakest enemy in range."""

import random

from formats.boardwarfare import Terrain
from games.boardwarfare.rules import movement
from games.boardwarfare.rules.actions import Buy, Done, Fly, Move, Target
from games.boardwarfare.rules.hexes import distance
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


STRATEGIES = {kind.__name__.lower(): kind for kind in (Rush, Swarm, Helicopters, Raid, Turtle, Ambush)}
