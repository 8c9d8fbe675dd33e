"""Simple strategies for WAR GAME, each a bot that sees only its own view."""

import random
from collections import Counter

import retro
from games.wargame.port import PORT
from games.wargame.rules import legality
from games.wargame.rules.actions import Buy, Done, Move
from games.wargame.rules.state import NEUTRAL, STATS
from retro.rules.maps import steps_from
from retro.rules.match import Match


class Swarm:
    """Buys two G in each front zone, attacks a neighbour with every stack, and adds a D to a threatened capital.

    The other strategies each change a part of this one.
    """

    kind = "G"
    batch = 2
    """How many units it buys in one zone before it goes on to the next."""
    smallest_attack = 1

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.plan = None

    def act(self, view, actions):
        if view.phase not in ("movement", "recruitment"):
            return self.random.choice(actions)
        self.view = view
        if self.plan is None:
            self.plan = self.moves() if view.phase == "movement" else self.purchases()
        action = next(self.plan, None)
        if action is None:
            self.plan = None
        return action or Done()

    def own(self):
        return [n for n, zone in enumerate(self.view.zones) if zone.owner == self.view.seat]

    def foreign(self, zone):
        """Return the neighbours that are not its own."""
        return [n for n in self.view.zones[zone].neighbours if self.view.zones[n].owner != self.view.seat]

    def hostile(self, zone):
        """Return the neighbours that are another player's."""
        return [n for n in self.foreign(zone) if self.view.zones[n].owner != NEUTRAL]

    def steps_to(self, zones):
        steps = steps_from([zone.neighbours for zone in self.view.zones], zones)
        return Counter(steps).__getitem__

    def legal(self, action):
        return not legality.why_illegal(self.view, action)

    def free_slots(self, zone):
        """Return the slots of the units that have yet to move, the last first."""
        units = enumerate(self.view.zones[zone].units, 1)
        return [slot for slot, unit in units if unit.kind != "D" and unit.origin is None][::-1]

    def moves(self):
        for zone in self.own():
            slots = self.free_slots(zone)
            if slots and (to := self.destination(zone, len(slots))) is not None:
                yield from filter(self.legal, [Move(zone, slot, to) for slot in slots])

    def destination(self, zone, size):
        """Return where a stack goes, or None if it stays."""
        if not self.foreign(zone):
            to_front = self.steps_to([n for n in self.own() if self.foreign(n)])
            return min(self.view.zones[zone].neighbours, key=to_front)
        targets = self.hostile(zone) or (self.foreign(zone) if size >= 5 else [])
        return self.target(targets) if targets and size >= self.smallest_attack else None

    def target(self, targets):
        return self.random.choice(targets)

    def purchases(self):
        capital = self.view.capitals[self.view.seat - 1]
        if self.hostile(capital) and self.legal(Buy("D", capital)) and self.stations(capital) < 2:
            yield Buy("D", capital)
        zones = self.recruiting_zones()
        while self.view.credits >= STATS[self.kind].cost and any(self.legal(Buy(self.kind, n)) for n in zones):
            yield from filter(self.legal, [Buy(self.kind, n) for n in zones for _ in range(self.batch)])

    def stations(self, zone):
        return sum(unit.kind == "D" for unit in self.view.zones[zone].units)

    def recruiting_zones(self):
        """Return the front zones, those that face a player first."""
        front = [n for n in self.own() if self.foreign(n)]
        self.random.shuffle(front)
        return sorted(front, key=lambda n: not self.hostile(n))


class Tanks(Swarm):
    """Buys only tanks."""

    kind = "T"


class Rush(Swarm):
    """Buys full stacks as near to an enemy's capital as it can, and marches everything there."""

    batch = 8

    def to_goal(self):
        capitals = [n for n in self.view.capitals if n is not None and n not in self.own()]
        return self.steps_to(capitals)

    def destination(self, zone, size):
        return min(self.view.zones[zone].neighbours, key=self.to_goal())

    def recruiting_zones(self):
        return sorted(self.own(), key=self.to_goal())


class Turtle(Swarm):
    """Spreads G evenly along its border, and attacks only with full stacks."""

    batch = 1
    smallest_attack = 7

    def recruiting_zones(self):
        front = super().recruiting_zones()
        return sorted([n for n in front if self.hostile(n)] or front, key=lambda n: len(self.view.zones[n].units))


class Ambush(Swarm):
    """Hides stacks of five in a few front zones, and attacks only with those."""

    batch = 5
    smallest_attack = 4


class Raid(Swarm):
    """Sends stacks of three at the zones with the most enemy land behind them."""

    batch = 3
    smallest_attack = 2

    def target(self, targets):
        return max(targets, key=lambda n: len(self.hostile(n)))


class Pincer(Swarm):
    """Buys only where it faces a player, and attacks the zones that it surrounds most, from all sides at once."""

    batch = 1
    smallest_attack = 2

    def target(self, targets):
        return max(targets, key=lambda n: (len(self.view.zones[n].neighbours) - len(self.foreign(n)), n))

    def recruiting_zones(self):
        front = super().recruiting_zones()
        return [n for n in front if self.hostile(n)] or front


STRATEGIES = {
    "swarm": Swarm,
    "tanks": Tanks,
    "rush": Rush,
    "turtle": Turtle,
    "ambush": Ambush,
    "raid": Raid,
    "pincer": Pincer,
}


def wins_by_place(seats, games, seed=1000):
    """Return how often each place in the first turn's order wins among hard players, on both maps by turns."""
    wins = [0] * seats
    for number in range(seed, seed + games):
        game = retro.new_game("wargame", ("MAINLAND", "ISLES")[number % 2], seed=number, seats=seats)
        order = list(game.state.order_of_play)
        players = [PORT.player("computer:hard", number, seat) for seat in range(1, seats + 1)]
        for winner in Match(game, players).play_out().winners:
            wins[order.index(winner)] += 1
    return wins
