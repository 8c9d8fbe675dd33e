"""Simple strategies for Board Warfare. In most, each unit goes for its goal and fires at the weakest enemy in range."""

import random
from collections import Counter
from contextlib import suppress

import numpy as np

from formats.boardwarfare import BLUE_ENTRY, HEXES, RED_ENTRY, Terrain
from games.boardwarfare.rules import combat, engineers, ground, movement, purchase, sight, weather
from games.boardwarfare.rules.actions import Buy, Done, Fly, Move, Target, Work
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance, distances
from games.boardwarfare.rules.score import cities
from games.boardwarfare.rules.state import Morale
from games.boardwarfare.rules.stats import MP, Kind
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


def destinations(view, unit):
    """Return for each hex where a unit can end this phase, clear of mines, the hex to which it walks first."""
    costs, zones = ground.entry_costs(view, view.type_of(unit)), movement.enemy_zones(view, unit)
    blocked = {*view.by_hex(), *np.flatnonzero(np.frombuffer(view.ground.mines, np.uint8)).tolist()}
    walks = [hex_ for hex_ in movement.reach(view, unit) if hex_ not in blocked]
    found = {hex_: hex_ for hex_ in walks}
    if movement.can_fly(view, unit):
        # Air Assault flies far enough without a walk. Short walks come last, so that they replace long ones.
        starts = [hex_ for hex_ in walks if hex_ not in zones and unit.kind == Kind.AIR_CAVALRY]
        for start in [*reversed(starts), unit.hex]:
            in_range = np.flatnonzero(distances(start) <= weather.air_range(view, unit))
            found |= dict.fromkeys(in_range.tolist(), start)
    return {hex_: start for hex_, start in found.items() if costs[hex_] and hex_ not in blocked} | {unit.hex: unit.hex}


def encirclement(view, enemy, reachable):
    """Return a hex beside an enemy for each attacker, or nothing unless the attack is likely to destroy it.

    `reachable` has the destinations of each unit that may join in.
    """
    posts, odds = {}, 0
    sides, exits = set(NEIGHBOURS[enemy.hex]), set(combat.retreat_hexes(view, enemy))
    while sides and odds < (7 if exits else 5):
        side = max(sides, key=lambda hex_: len(exits & {hex_, *NEIGHBOURS[hex_]}))
        sides.remove(side)
        if able := [unit for unit in reachable if unit not in posts and side in reachable[unit]]:
            unit = max(able, key=lambda unit: (unit.strength, -distance(unit.hex, side)))
            posts[unit] = side
            odds += unit.strength / combat.defence(view, enemy)
            exits -= {side, *NEIGHBOURS[side]}
    return posts if odds >= (5 if exits else 3) else {}


def danger(view, enemies):
    """Return for each hex the strength of the enemies that could soon attack it, over its defence factor."""
    total = np.zeros(HEXES)
    for enemy in enemies:
        total += float(combat.full_attack(view, enemy)) * np.clip((11 - distances(enemy.hex)) / 5, 0, 1)
    return total / defence_factors(view)


def defence_factors(view):
    """Return the defence factor of each hex's terrain or road."""
    return np.take(view.figures.defence, list(ground.cost_classes(view.terrain, view.ground.roads, bytes(HEXES)))) / 4


def city_worth(view, unit, friends, pull):
    """Return for each hex what a unit gains there by taking, holding or nearing a city that no friend is in."""
    worth, nearness = np.zeros(HEXES), np.full(HEXES, -99)
    for city in cities(view.terrain):
        if set(city).isdisjoint(friends):
            owned = view.cities[city[0]] == view.seat
            # A weakened unit regains strength in a city.
            worth[list(city)] = len(city) * (3 if owned else 12) + 2 * (view.type_of(unit).defence - unit.strength)
            if not owned:
                nearness = np.maximum(nearness, 4 * len(city) - distances(city[0]))
    return worth + pull * nearness


class Pincer(Airlift):
    """Buys Air Cavalry, walks and flies to opposite sides of an enemy so that it cannot retreat, and then withdraws."""

    kinds = (Kind.AIR_CAVALRY,)
    first_buys = (Kind.AIR_ASSAULT,) * 2
    caution, cohesion, pull = 0.3, 0.5, 0.3
    """How much a unit avoids danger, stays near the army's centre, and heads for cities."""

    def __init__(self, seed):
        super().__init__(seed)
        self.last_seen, self.attacks = {}, []

    def buy(self):
        if self.view.round == 1:
            yield from map(Buy, self.first_buys)
        yield from super().buy()

    def fire(self):
        yield from (target for target in self.attacks if target in self.legal)

    def move(self):
        view, free = self.view, self.view.army(self.view.seat)
        self.remember()
        if view.phase == "movement" and view.round > 1:
            yield from self.surround(free)
        for unit in sorted(free, key=lambda unit: (view.terrain[unit.hex] != Terrain.CITY, unit.strength)):
            if view.phase == "advance" or movement.can_fly(self.view, unit):
                starts = destinations(self.view, unit)
                goal = max(starts, key=self.worth(unit).item)
                yield from self.travel(unit, starts[goal], goal)

    def remember(self):
        view = self.view
        recent = {enemy: turn for enemy, turn in self.last_seen.items() if turn >= view.round - 1}
        self.last_seen = {enemy: turn for enemy, turn in recent.items() if not view.seen[enemy.hex]}
        self.last_seen |= dict.fromkeys(self.enemies(), view.round)

    def surround(self, free):
        view, self.attacks = self.view, []
        reachable = {unit: destinations(view, unit) for unit in free if unit.morale != Morale.ROUTED}
        for enemy in sorted(self.enemies(), key=lambda e: combat.defence(view, e) / view.figures.cost(e.team, e.kind)):
            for unit, side in encirclement(self.view, enemy, reachable).items():
                free.remove(unit)
                self.attacks.append(Target(side, enemy.hex))
                yield from self.travel(unit, reachable.pop(unit)[side], side)

    def travel(self, unit, start, goal):
        if start != unit.hex:
            with suppress(IllegalAction):
                movement.planned_steps(self.view, unit, (start,))
                yield Move(unit.hex, (start,))
        if goal != start and (moved := self.view.unit_at(start)) and moved.team == unit.team:
            yield from self.approach(moved, goal)

    def worth(self, unit):
        """Return how good each hex is for a unit that does not attack."""
        view = self.view
        friends = [other.hex for other in view.army(view.seat) if other.hex != unit.hex] or [unit.hex]
        centre = min(friends, key=lambda hex_: distances(hex_)[friends].sum())
        safety = defence_factors(view) - self.caution * np.clip(danger(view, self.last_seen) - 6, 0, 40)
        return safety + city_worth(view, unit, friends, self.pull) - self.cohesion * distances(centre).clip(3)


class Blockade(Pincer):
    """Buys Air Assault, fights as `Pincer` does, and lands on the enemy's reinforcement hex so that no units come."""

    kinds = (Kind.AIR_ASSAULT,)
    first_buys = ()
    caution, cohesion, pull = 1, 0, 0.15

    def worth(self, unit):
        view, worth = self.view, super().worth(unit)
        # Blue buys before Red moves, so Red must be there a turn sooner.
        turns_left = -(view.round + (view.seat == 2)) % 4
        # It goes a turn early, in case the weather then stops all flights.
        if turns_left <= 1 and view.round <= 28:
            mark = RED_ENTRY if view.seat == 1 else BLUE_ENTRY
            worth[np.frombuffer(view.marks, np.uint8) & mark > 0] += 60
        return worth


class Sappers(Airlift):
    """Buys Engineers, who walk to the cities, fortify and mine them, and lay mines wherever an enemy is near."""

    kinds = (Kind.ENGINEER,)
    first_buys = (Kind.AIR_ASSAULT,) * 3
    alarm = 8
    """An Engineer outside a city lays mines if an enemy is within this distance."""

    def buy(self):
        if self.view.round == 1:
            yield from map(Buy, self.first_buys)
        yield from super().buy()

    def move(self):
        if self.view.phase == "movement":
            for unit in self.view.army(self.view.seat):
                for job in self.jobs(unit):
                    if job in engineers.jobs(self.view, self.view.unit_at(unit.hex)):
                        yield Work(unit.hex, job)
        # Routes for so many units take long, so those that cannot move are left out.
        army = self.view.army(self.view.seat)
        yield from self.take_cities([unit for unit in army if unit.mp or movement.can_fly(self.view, unit)])

    def jobs(self, unit):
        if self.view.terrain[unit.hex] == Terrain.CITY:
            return ["fortify", "mine"]
        return ["mine"] if any(distance(unit.hex, enemy.hex) <= self.alarm for enemy in self.enemies()) else []


class Scouts(Pincer):
    """Buys Air Cavalry, scouts before it attacks, and ends each turn in terrain that hides it."""

    caution, cohesion = 0.1, 0.7
    scouts = 3
    """How many units look for enemies before the attacks are chosen."""
    cover, greed = 6, 1.5
    """How much a unit wants terrain that blocks sight, and cities."""

    def move(self):
        view = self.view
        self.remember()
        free = sorted((unit for unit in view.army(view.seat) if unit.kind != Kind.ENGINEER), key=lambda u: u.strength)
        if view.phase == "movement" and view.round > 1:
            fliers = [unit for unit in free if movement.can_fly(view, unit)]
            for unit in fliers[: min(self.scouts, len(fliers) // 4)]:
                free.remove(unit)
                yield from self.scout(unit)
            yield from self.surround(free)
            self.remember()
        for unit in free:
            if view.phase == "advance" or movement.can_fly(view, unit):
                starts = destinations(self.view, unit)
                goal = max(starts, key=self.worth(unit).item)
                yield from self.travel(unit, starts[goal], goal)

    def scout(self, unit):
        view, starts = self.view, destinations(self.view, unit)
        friends_near = sum(distances(friend.hex) <= 10 for friend in view.army(view.seat))
        interest = friends_near * (np.frombuffer(view.seen, np.uint8) == 0)
        posts = self.random.choices(list(starts), k=30)
        post = max(posts, key=lambda hex_: interest[sight.seen_from(view, hex_)].sum())
        yield from self.travel(unit, starts[post], post)

    def worth(self, unit):
        view, factors = self.view, defence_factors(self.view)
        friends = [other.hex for other in view.army(view.seat) if other.hex != unit.hex] or [unit.hex]
        # Air Cavalry that starts on a road can attack 14 hexes away.
        threat = sum(enemy.strength * np.clip((14 - distances(enemy.hex)) / 5, 0, 1) for enemy in self.last_seen)
        worth = factors - self.caution * np.clip(threat / factors - 6, 0, 40)
        worth += self.cover * np.take(view.figures.blocks, list(view.terrain))
        worth += self.greed * city_worth(view, unit, friends, self.pull)
        if (view.round + (view.seat == 2)) % 4 == 0:
            # The enemy buys next, unless a unit stands on his reinforcement hex.
            worth[purchase.entries(view, 3 - view.seat)] += 120
        if unit.kind != Kind.AIR_ASSAULT:
            centre = min(friends, key=lambda hex_: distances(hex_)[friends].sum())
            worth -= self.cohesion * distances(centre).clip(3)
        return worth


class Minefield(Scouts):
    """Mines all the land round the nearer cities, and raids with Air Assault from gaps between the mines."""

    kinds = (Kind.AIR_ASSAULT,)
    first_buys = (Kind.ENGINEER,) * 53
    caution, cohesion, pull, cover, greed, scouts = 1.5, 0, 0.025, 1, 2, 0
    share, depth = 0.5, 6
    """The share of the city hexes to hold, and how far from them the mines reach."""
    shelter = 4
    """How much a raider wants each mined hex beside it."""

    def move(self):
        view = self.view
        if view.phase == "movement":
            sappers = [unit for unit in view.army(view.seat) if unit.kind == Kind.ENGINEER]
            if view.round == 1:
                self.assign(sappers)
            posts, self.posts = self.posts, {}
            for unit in sappers:
                nearest = min(self.held, key=lambda city: distance(city[0], unit.hex))
                yield from self.lay_mines(unit, posts.get(unit.hex, nearest))
        yield from super().move()

    def assign(self, sappers):
        """Choose the cities to hold, and a city for each Engineer."""
        self.home, self.held, self.posts = sappers[len(sappers) // 2].hex, [], {}
        for city in sorted(cities(self.view.terrain), key=lambda city: distance(self.home, city[0]) - 2 * len(city)):
            if sum(map(len, self.held)) < self.share * self.view.terrain.count(Terrain.CITY):
                self.held.append(city)
        wanted = [city for city in self.held for _ in range(len(city) + 2)] * len(sappers)
        for city in sorted(wanted[: len(sappers)], key=lambda city: -distance(self.home, city[0])):
            free = (unit.hex for unit in sappers if unit.hex not in self.posts)
            self.posts[min(free, key=lambda hex_: distance(hex_, city[0]))] = city

    def lay_mines(self, unit, city):
        apart = np.min([distances(hex_) for hex_ in city], axis=0)
        for _ in range(4):
            for job in ["fortify", "mine"] if unit.hex in city else ["mine"]:
                if apart[unit.hex] <= self.depth and job in engineers.jobs(self.view, self.view.unit_at(unit.hex)):
                    yield Work(unit.hex, job)
            view, unit = self.view, self.view.unit_at(unit.hex)
            if unit.hex in city or not unit.mp or unit.stopped:
                break
            worth = {
                hex_: 8 * (not view.ground.mines[hex_]) + 6 * (hex_ in city) - 3 * apart[hex_] - cost / MP
                for hex_, (cost, _) in movement.reach(view, unit).items()
                if view.unit_at(hex_) in (None, unit)
            }
            yield from self.approach(unit, city[0] if apart[unit.hex] > self.depth else max(worth, key=worth.get))
            unit = next((moved for moved in self.view.army(unit.team) if not view.unit_at(moved.hex)), unit)
        self.posts[unit.hex] = city

    def worth(self, unit):
        view = self.view
        worth = super().worth(unit)
        for hex_ in np.flatnonzero(np.frombuffer(view.ground.mines, np.uint8)):
            worth[list(NEIGHBOURS[hex_])] += self.shelter
        return worth


class Garrison(Minefield):
    """Fills every hex of the forward cities with helicopters, which stay there while Engineers mine the approaches."""

    kinds = (Kind.AIR_CAVALRY,)
    first_buys = (Kind.ENGINEER,) * 60 + (Kind.AIR_ASSAULT,) * 8
    share, depth = 0.55, 4
    fronts = 3
    """How many of the held cities, the farthest from home, are filled."""

    def buy(self):
        yield from super().buy()
        self.kinds = (Kind.AIR_ASSAULT,)

    def surround(self, free):
        guards = [unit for unit in free if unit.hex in self.forward_hexes()]
        raiders = [unit for unit in free if unit not in guards]
        yield from super().surround(raiders)
        free[:] = guards + raiders

    def fire(self):
        yield from Airlift.fire(self)
        yield from super().fire()

    def forward_hexes(self):
        forward = sorted(self.held, key=lambda city: -distance(self.home, city[0]))[: self.fronts]
        return [hex_ for city in forward for hex_ in city]

    def worth(self, unit):
        vacant = [hex_ for hex_ in self.forward_hexes() if self.view.unit_at(hex_) in (None, unit)]
        vacant = [hex_ for hex_ in vacant if hex_ == unit.hex or not self.view.ground.mines[hex_]]
        return -np.min([distances(hex_) for hex_ in vacant], axis=0) if vacant else super().worth(unit)


_KINDS = [Rush, Swarm, Helicopters, Raid, Turtle, Ambush, Airlift, Pounce, Battery]
_KINDS += [Pincer, Blockade, Sappers, Scouts, Minefield, Garrison]
STRATEGIES = {kind.__name__.lower(): kind for kind in _KINDS}
