"""Simple strategies for WAR GAME, each a bot that sees only its own view."""

import random
from collections import Counter

import retro
from games.wargame.port import PORT
from games.wargame.rules import legality
from games.wargame.rules.actions import Buy, Defend, Done, Move
from games.wargame.rules.state import NEUTRAL, STATS, ZONE_SLOTS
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


class Blitz(Swarm):
    """Takes the cheapest zones on the way to an enemy's capital, each with just enough shots from all sides.

    It keeps a full garrison in any capital of which an enemy is within two steps.
    """

    pull = 10
    """How many shots more it will spend for a zone that is one step nearer to an enemy's capital."""

    def __init__(self, seed):
        super().__init__(seed)
        self.without_station = set()

    def goals(self):
        return [n for n in self.view.capitals if n is not None and n not in self.own()]

    def garrisons(self):
        capitals = [n for n in self.own() if n in self.view.capitals]
        return [n for n in capitals if any(map(self.hostile, (n, *self.view.zones[n].neighbours)))]

    def shots_needed(self, zone):
        return 10 if zone in self.without_station else 16

    def targets(self):
        """Return the zones that it can attack, the best first."""
        self.without_station |= {n for n, zone in enumerate(self.view.zones) if zone.owner in (NEUTRAL, self.view.seat)}
        own, to_goal = self.own(), self.steps_to(self.goals())

        def cost(zone):
            relieved = sum(self.foreign(n) == [zone] for n in self.view.zones[zone].neighbours if n in own)
            new_border = len(self.foreign(zone)) - 2 * relieved
            return self.shots_needed(zone) + new_border + self.pull * to_goal(zone)

        zones = sorted({target for n in own for target in self.foreign(n)})
        return sorted(zones, key=lambda n: (n not in self.view.capitals, cost(n)))

    def moves(self):
        kept = self.garrisons() if self.view.round < self.view.turns else []
        sources = [n for n in self.own() if n not in kept and sum(self.view.zones[n].totals) == self.size(n)]
        targets, attacked = self.targets(), set()
        for target in targets:
            if attack := self.attack(target, sources):
                attacked.add(target)
                yield from attack
        to_front = self.steps_to(targets)
        for zone in sources:
            if attacked.issuperset(self.foreign(zone)):
                nearer = [n for n in self.view.zones[zone].neighbours if to_front(n) < to_front(zone)]
                for slot in self.free_slots(zone):
                    if nearer and self.legal(move := Move(zone, slot, min(nearer, key=self.size))):
                        yield move

    def size(self, zone):
        return len(self.view.zones[zone].units)

    def attack(self, target, sources):
        """Return the moves of an attack, or none if it would be too weak. A capital gets all that fits."""
        zones, is_capital = self.view.zones, target in self.view.capitals
        near = sorted((n for n in zones[target].neighbours if n in sources), key=lambda n: len(self.foreign(n)))
        ready = [(Move(n, slot, target), zones[n].units[slot - 1].kind) for n in near for slot in self.free_slots(n)]
        planes = [pair for pair in ready if pair[1] == "A" and is_capital][:6]
        ground = [pair for pair in ready if pair[1] != "A"]
        if is_capital:
            ground.sort(key=lambda pair: -STATS[pair[1]].attack)
        moves, shots = [], sum(STATS[unit.kind].attack for unit in zones[target].units)
        for move, kind in (planes + ground)[: ZONE_SLOTS - self.size(target)]:
            if is_capital or shots < self.shots_needed(target):
                moves.append(move)
                shots += STATS[kind].attack
        return sorted(moves, key=lambda move: -move.slot) if shots >= self.shots_needed(target) else []

    def purchases(self):
        for kind, zone in self.stacks():
            while self.legal(Buy(kind, zone)):
                yield Buy(kind, zone)

    def stacks(self):
        """Yield the zones to fill and the type for each, the most urgent first."""
        yield from (("G", n) for n in self.garrisons())
        own = self.own()
        for target in self.targets():
            if bases := [n for n in self.view.zones[target].neighbours if n in own]:
                base = max(bases, key=lambda n: (len(self.free_slots(n)), len(self.foreign(n))))
                own.remove(base)
                yield self.kind_against(target), base
        yield from (("G", n) for n in own if self.foreign(n))

    def kind_against(self, target):
        return "G"


class Spearhead(Blitz):
    """Breaks through a player's stations with stacks of tanks, and leaves the neutrals to cheap G."""

    def kind_against(self, target):
        return "G" if self.view.zones[target].owner == NEUTRAL else "T"


class Airstrike(Blitz):
    """Grows for three turns, and then gathers air units beside an enemy's capital, to outgun a full garrison."""

    pull = 3

    def stacks(self):
        yield from (("G", n) for n in self.garrisons())
        bases = [n for n in self.own() if set(self.foreign(n)) & set(self.goals())]
        if bases and self.view.round > 3:
            yield "A", min(bases, key=lambda n: sum(-1 if u.kind == "A" else 1 for u in self.view.zones[n].units))
        yield from super().stacks()


class Settler(Blitz):
    """Takes the land that no player's station guards, fills its border, and storms stations in the last five turns."""

    pull = 0

    def targets(self):
        zones = super().targets()
        is_late = self.view.round > self.view.turns - 5
        return [n for n in zones if is_late or n in self.without_station]

    def stacks(self):
        yield from (("G", n) for n in self.garrisons())
        own = self.own()
        for target in self.targets()[:2]:
            yield "G", max((n for n in self.view.zones[target].neighbours if n in own), key=self.size)
        yield from (("G", n) for n in sorted(filter(self.hostile, own), key=self.size))
        yield from super().stacks()


class Counterattack(Blitz):
    """Fills and defends every invaded zone, and first attacks the zones that an enemy has just taken from anyone."""

    pull = 3

    def __init__(self, seed):
        super().__init__(seed)
        self.owners, self.taken_in = {}, {}

    def invaded(self):
        return [n for n in self.own() if sum(self.view.zones[n].totals) > self.size(n)]

    def targets(self):
        for n, zone in enumerate(self.view.zones):
            if self.owners.get(n, zone.owner) != zone.owner:
                self.taken_in[n] = self.view.round
                self.without_station.add(n)
            self.owners[n] = zone.owner
        recent = {n for n, turn in self.taken_in.items() if turn >= self.view.round - 1}
        return sorted(super().targets(), key=lambda n: (n not in self.view.capitals, n not in recent))

    def moves(self):
        yield from (Defend(n) for n in self.invaded() if self.size(n) and not self.view.zones[n].defend)
        yield from super().moves()

    def stacks(self):
        yield from (("G", n) for n in self.invaded())
        yield from super().stacks()


class Waves(Blitz):
    """Saves its credits for two turns, and in the third spends them all on G, to attack everywhere at once."""

    pull = 3

    def stacks(self):
        if self.view.round % 3 == 1 or self.view.round >= self.view.turns - 2:
            return super().stacks()
        return (("G", n) for n in self.garrisons())


STRATEGIES = {
    "swarm": Swarm,
    "tanks": Tanks,
    "rush": Rush,
    "turtle": Turtle,
    "ambush": Ambush,
    "raid": Raid,
    "pincer": Pincer,
    "blitz": Blitz,
    "spearhead": Spearhead,
    "airstrike": Airstrike,
    "settler": Settler,
    "counter": Counterattack,
    "waves": Waves,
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
