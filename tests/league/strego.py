"""Simple strategies for Strego. Each can go on to be Prince; they differ in where they build and when they fight."""

import heapq
import random

from games.strego.computer import pathfinding
from games.strego.computer.pathfinding import best, distance_to_nearest, distances, neighbours, tiles_in
from games.strego.computer.plan import city_project
from games.strego.rules import board, economy, placement, troops
from games.strego.rules.actions import Buy, Done, Place, Skip, Step, Tax
from games.strego.rules.board import FACILITY_THINGS, TILES, Thing, code
from games.strego.rules.figures import FACILITIES, PRINCE, TROOPS, Good
from games.strego.rules.placement import count_in_rings, near, where

SIEGE_ARMY = 18
SIEGE_INCOME = 20_000
"""With this net income a strategy starts on the castle."""


class Greedy:
    """Buys what pays soonest, founds a Prince's cities late, and has no troops but those for the castle."""

    first_city = 18
    """The round from which it saves for a city."""
    more_cities = 18
    """The round from which it founds the others."""
    forward = False
    """Whether it founds its cities beside what it wants to take."""
    islands = False
    """Whether its facilities go on the islands."""
    troop = Good.KNIGHT
    prey = (*sorted(FACILITY_THINGS), Thing.MAIN)
    """What its troops go for."""

    def __init__(self, seed):
        self.home = random.Random(seed).randrange(TILES)
        self.phase = None

    def army(self):
        """Return how many units it wants, apart from those for the castle."""
        return 0

    def act(self, view, actions):
        self.view, self.seat = view, view.to_move
        if self.phase != (view.round, view.phase):
            self.phase = view.round, view.phase
            self.actions = {"status": self.shop, "placement": self.place, "movement": self.move}[view.phase]()
        return next(self.actions, Done())

    def units(self):
        return [unit for unit in self.view.units if unit.owner == self.seat]

    def mainland(self):
        return pathfinding.mainland(self.view.terrain, self.view.palace)

    def targets(self):
        rivals = [seat for seat in range(1, len(self.view.players) + 1) if seat != self.seat]
        return where(self.view.built, *[code(thing, seat) for thing in self.prey for seat in rivals])

    def besieging(self):
        return self.view.castle and self.view.mover.accounts.net > SIEGE_INCOME

    def recruits(self):
        view = self.view
        wanted = self.army() + (SIEGE_ARMY if self.besieging() else 0)
        bearable = view.mover.accounts.gross // (3 * view.figures.of(self.troop).wages)
        return min(wanted, bearable) - len(self.units()) - view.mover.unplaced[self.troop]

    def wants_city(self):
        return len(self.view.cities(self.seat)) < self.view.figures.title(PRINCE).cities

    def room(self):
        clear = count_in_rings(placement.sites(self.view, Good.DISTRICT)) == 25
        return clear & ~near(placement.main_buildings(self.view), 6)

    def muster_at(self):
        return self.view.cities(self.seat) + [tile for good, tile in self.founded if good == Good.MAIN]

    def city_site(self):
        view, room, targets = self.view, self.room(), self.targets()
        if self.forward and targets.any():
            loot = sum(distances(tile).clip(max=25) for tile in tiles_in(targets))
            return best(-loot - distances(view.palace) // 20, room)
        return best(-distances(view.tiles_of(Thing.KEEP)[0] if view.castle else self.home), room & self.mainland())

    def buy(self, goods):
        """Buy all of these goods or none, and return whether it could pay."""
        if sum(economy.price(self.view, good) for good in goods) > self.view.mover.funds:
            return False
        for good in goods:
            if not economy.why_not_buy(self.view, good):
                yield Buy(good)
        return True

    def shop(self):
        view, self.jobs, self.founded = self.view, [], []
        if view.mover.tax_rate != 25:
            yield Tax(25)
        cities, income = view.cities(self.seat), view.mover.accounts.gross
        for _ in range(self.recruits() if cities else 0):
            yield from self.buy([Good.DISTRICT, self.troop])
        due = view.round >= (self.more_cities if cities else self.first_city)
        if due and self.wants_city() and (site := self.city_site()) is not None:
            jobs = city_project(view, site).jobs
            if (yield from self.buy([good for good, _ in jobs])):
                self.jobs, self.founded = list(jobs), jobs
            elif income > 2000:
                return
        yield from self.invest()

    def invest(self):
        def payback(good):
            stats = self.view.figures.of(good)
            return economy.price(self.view, good) / (stats.income * 0.8 - stats.wages)

        goal, net = self.view.figures.title(PRINCE).funds, max(1, self.view.mover.accounts.net)
        while True:
            paying = [good for good in FACILITIES if payback(good) < (goal - self.view.mover.funds) / net]
            paying = [good for good in paying if payback(good) < 1.2 * min(map(payback, FACILITIES))]
            paying = [good for good in paying if economy.price(self.view, good) <= self.view.mover.funds]
            if not paying or economy.why_not_buy(self.view, good := min(paying, key=payback)):
                return
            yield Buy(good)

    def place(self):
        while held := placement.in_hand(self.view):
            tile = self.site(held[0])
            yield Skip(all=True) if tile is None else Place(*board.xy(tile))

    def site(self, good):
        view = self.view
        allowed = placement.sites(view, good)
        if good in FACILITIES:
            reserved = near([tile for _, tile in self.jobs], 0) | near(view.cities(self.seat), 4)
            return best(-distances(self.home) - 500 * reserved - 200 * (self.mainland() == self.islands), allowed)
        for job in self.jobs:
            if job[0] == good and allowed.flat[job[1]]:
                self.jobs.remove(job)
                return job[1]
        if good != Good.DISTRICT and good not in TROOPS:
            return None
        mains = self.muster_at()
        allowed &= near(mains, 4)
        if good == Good.DISTRICT:
            allowed &= where(view.built, code(Thing.NOTHING)) & ~near(mains, 2)
        goals = view.tiles_of(Thing.KEEP) if self.besieging() else tiles_in(self.targets())
        goal = min(goals, key=lambda tile: distance_to_nearest(tile, mains), default=self.home)
        return best(-distances(goal), allowed)

    def move(self):
        costs = pathfinding.marching_costs(self.view, self.view.figures.of(self.troop))
        hunters, self.ways = self.army(), {}
        for n, unit in enumerate(reversed(self.units())):
            before = None
            while unit and unit != before:
                targets = self.view.tiles_of(Thing.CASTLE) if n >= hunters and self.besieging() else self.quarry()
                before, unit = unit, (yield from self.march(unit, targets, costs))

    def quarry(self):
        return tiles_in(self.targets() & self.mainland() if self.on_mainland() else self.targets())

    def on_mainland(self):
        return all(self.mainland().flat[unit.tile] for unit in self.units())

    def march(self, unit, targets, costs):
        """Yield the steps to the nearest target and a push at it, and return the unit, or None if it died."""
        path = [tile for tile in neighbours()[unit.tile] if tile in targets][:1]
        if targets and not path and unit.mp:
            goals = {tile for target in targets for tile in neighbours()[target]}
            found = pathfinding.search(costs, [unit.tile], goals, unit.mp, {other.tile for other in self.units()})
            if found.goal is None:
                if (key := tuple(targets)) not in self.ways:
                    self.ways[key] = pathfinding.search(costs, goals).cost
                found.goal = min(found.cost, key=lambda tile: self.ways[key].get(tile, pathfinding.FAR))
            path = found.path_to(found.goal)
        for tile in path:
            cost = troops.cost(self.view, self.seat, tile, self.view.unit_at(tile))
            if cost is None or cost > unit.mp:
                break
            mine = {other.tile for other in self.units()} - {unit.tile}
            yield Step(*board.xy(unit.tile), next(way for way, other in board.beside(unit.tile) if other == tile))
            unit = next((other for other in self.units() if other.tile not in mine), None)
            if unit is None or unit.tile != tile:
                break
        return unit


class Raider(Greedy):
    """Buys facilities for six rounds, founds one city beside the rival's, and keeps three knights looting."""

    first_city = 7
    forward = islands = True

    def army(self):
        return 3


class Rush(Raider):
    """Saves for a city beside the rival from round 3, and keeps eight knights looting."""

    first_city = 3

    def army(self):
        return 8


class Swarm(Raider):
    """Raids with a soldier for every round played."""

    troop = Good.SOLDIER

    def army(self):
        return self.view.round

    def shop(self):
        self.troop = Good.KNIGHT if self.besieging() else Good.SOLDIER
        return super().shop()


class Conqueror(Raider):
    """Founds its cities beside the rival's, and sends ever more knights to take those."""

    first_city = more_cities = 15
    prey = (Thing.MAIN,)

    def army(self):
        return self.view.round // 3 if self.targets().any() else 0


class Ambush(Conqueror):
    """Keeps the peace until the rival has five cities, and then attacks them with twenty knights."""

    first_city = more_cities = 20

    def army(self):
        return 20 if self.targets().sum() >= 5 or self.units() else 0


class Stalker(Conqueror):
    """Founds a city beside one of the rival's in every round, and musters four new knights there."""

    first_city = more_cities = 20

    def army(self):
        return 4 if self.targets().any() else 0

    def recruits(self):
        return max(self.army(), super().recruits())

    def wants_city(self):
        return self.targets().any() or super().wants_city()

    def city_site(self):
        mains = self.view.cities(self.seat)
        prey = max(tiles_in(self.targets()), key=lambda tile: distance_to_nearest(tile, mains), default=None)
        return super().city_site() if prey is None else best(-distances(prey), self.room())

    def muster_at(self):
        return [tile for good, tile in self.founded if good == Good.MAIN] or super().muster_at()


class Turtle(Greedy):
    """Keeps its facilities on the islands, and two knights for each city that attack only what comes near."""

    islands = True

    def army(self):
        return 2 * len(self.view.cities(self.seat))

    def quarry(self):
        close = near(self.view.cities(self.seat), 8)
        enemies = [unit.tile for unit in self.view.units if unit.owner != self.seat and close.flat[unit.tile]]
        return enemies + tiles_in(self.targets() & close)


class Hermit(Greedy):
    """Fills the islands, founds its cities as late as it can in a far corner, and paves its way to the castle."""

    islands = True
    first_city = 27
    siege_round = 33
    horizon = 38
    """The round by which a facility must have paid for itself."""
    corner = board.tile_at(20, 55)

    def shop(self):
        self.jobs = []
        if self.view.mover.tax_rate != 25:
            yield Tax(25)
        if (goal := self.city_goal()) is not None:
            site = best(-distances(goal), self.room() & self.mainland())
            if site is None or not (yield from self.order(city_project(self.view, site).jobs)):
                return
        yield from self.raid()
        if self.besieging():
            strength = sum(unit.strength for unit in self.units())
            yield from self.muster(min(6, self.view.castle // 390 + 2 - strength // 60), self.castle(), reach=99)
        yield from self.invest()

    def city_goal(self):
        """Return the tile beside which it founds a city in this round, or None."""
        view = self.view
        if view.round < self.first_city or not self.wants_city():
            return None
        outpost = view.castle and (view.round == self.siege_round or len(view.cities(self.seat)) == 7)
        return view.tiles_of(Thing.KEEP)[0] if outpost else self.corner

    def besieging(self):
        return self.view.castle and self.view.round >= self.siege_round

    def castle(self):
        return set(self.view.tiles_of(Thing.CASTLE) if self.besieging() else ())

    def quarry(self):
        return set()

    def raid(self):
        return ()

    def order(self, jobs):
        paid = yield from self.buy([good for good, _ in jobs])
        if paid:
            self.jobs += jobs
        return paid

    def invest(self):
        def payback(good):
            stats = self.view.figures.of(good)
            return economy.price(self.view, good) / (stats.income * 0.8 - stats.wages)

        while payback(good := min(FACILITIES, key=payback)) <= self.horizon - self.view.round:
            if not (yield from self.buy([good])):
                return

    def muster(self, knights, goals, reach):
        """Order knights, each with a road that takes it to one of the goals for less than `reach` move points."""
        view = self.view
        mains = view.cities(self.seat) + [tile for good, tile in self.jobs if good == Good.MAIN]
        spots = set(tiles_in(placement.sites(view, Good.DISTRICT) & near(mains, 4) & ~near(mains, 2)))
        bare = set(tiles_in(placement.sites(view, Good.ROAD) & ~near(mains, 2)))
        for _ in range(knights if view.cities(self.seat) else 0):
            taken = {tile for _, tile in self.jobs}
            if not (way := self.way(spots - taken, goals, reach, bare)):
                return
            start, *road, goal = way
            jobs = [] if view.built[start] == code(Thing.LEVELLED) else [(Good.DISTRICT, start)]
            jobs += [(Good.KNIGHT, start), *[(Good.ROAD, tile) for tile in road if tile in bare and tile not in taken]]
            if not (yield from self.order(jobs)):
                return
            if view.thing_at(goal)[0] != Thing.CASTLE:
                goals = goals - set(board.around(goal, 2))

    def way(self, starts, goals, reach, paved=()):
        """Return the cheapest tiles from a start to a goal, both included, or []. It may lead through districts."""
        view, came_from = self.view, {}
        occupied = {unit.tile for unit in view.units}
        guarded = {tile for unit in view.units if unit.owner != self.seat for tile in neighbours()[unit.tile]}
        queue = [(0, tile, None) for tile in sorted(starts) if goals]
        while queue:
            spent, tile, before = heapq.heappop(queue)
            if tile in came_from:
                continue
            came_from[tile] = before
            for other in neighbours()[tile]:
                if other in goals:
                    way = [other, tile]
                    while came_from[way[-1]] is not None:
                        way.append(came_from[way[-1]])
                    return way[::-1]
                if other in came_from or other in occupied:
                    continue
                cost = 1 if other in paved else troops.ground_cost(view, self.seat, other)
                if cost is None and view.thing_at(other)[0] in (Thing.DISTRICT, Thing.CHURCH):
                    cost = view.figures.moving.push + view.figures.moving.grass
                if cost and (total := spent + cost + 30 * (other in guarded)) < reach:
                    heapq.heappush(queue, (total, other, tile))
        return []

    def site(self, good):
        if good in FACILITIES or any(job[0] == good for job in self.jobs):
            return super().site(good)
        return None

    def muster_at(self):
        return self.view.cities(self.seat)

    def move(self):
        for unit in self.units():
            tile, way = unit.tile, []
            while (unit := self.view.unit_at(tile)) and unit.owner == self.seat:
                if not way:
                    way = self.way([tile], self.quarry() | self.castle(), reach=110)[1:]
                    way = way[:-1] or way
                cost = way and troops.cost(self.view, self.seat, way[0], self.view.unit_at(way[0]))
                if not cost or cost > unit.mp:
                    break
                pushes = self.view.unit_at(way[0]) or troops.is_foreign(self.view, self.seat, way[0])
                yield Step(*board.xy(tile), next(name for name, other in board.beside(tile) if other == way[0]))
                if not pushes:
                    tile = way.pop(0)
                elif len(way) == 1:
                    way = []


class Highwayman(Hermit):
    """From round 12, lays roads to the rival's facilities and cities, and sends new knights down them at once."""

    first_raid, knights, reach = 12, 3, 45
    first_city, siege_round = 26, 31
    prey = (Thing.MILL, Thing.FISHERY, Thing.SAWMILL, Thing.PLANTATION, Thing.MINE, Thing.MAIN)

    def quarry(self):
        return set(tiles_in(self.targets() & self.mainland()) if self.view.round >= self.first_raid else ())

    def city_goal(self):
        view, loot = self.view, sorted(self.quarry())
        if loot and not view.cities(self.seat):
            return max(loot, key=lambda tile: sum(board.distance(tile, other) < 12 for other in loot))
        if view.round < self.first_city or not self.wants_city():
            return None
        return view.tiles_of(Thing.KEEP)[0] if view.castle else self.corner

    def raid(self):
        return self.muster(self.knights, self.quarry(), self.reach)


class Usurper(Highwayman):
    """Keeps the peace until round 30, then founds cities by the rival's and takes his by road, many in a turn."""

    first_raid, knights = 30, 12
    prey = (Thing.MAIN,)

    def city_goal(self):
        goal, cities = super().city_goal(), sorted(self.quarry())
        return cities[self.view.round % len(cities)] if cities and goal is not None else goal


class Mason(Hermit):
    """Races to be Prince, and rings each new city with a wall, so that none can be taken in one turn."""

    first_city, siege_round = 26, 32

    def order(self, jobs):
        rings = [
            tile for good, main in jobs if good == Good.MAIN for tile in tiles_in(near([main], 3) & ~near([main], 2))
        ]
        free = placement.sites(self.view, Good.DISTRICT)
        walls = [(good, tile) for tile in rings if free.flat[tile] for good in (Good.DISTRICT, Good.WALL)]
        return super().order([*jobs, *walls])

    def room(self):
        return super().room() & (count_in_rings(near(placement.main_buildings(self.view), 5)) == 0)


class Freeloader(Hermit):
    """Leaves the castle to the rival, and puts that gold into cities, ten in all, so that it can afford to lose two.

    It starts on the castle only when nothing else keeps it from being Prince.
    """

    first_city = 25

    def wants_city(self):
        return len(self.view.cities(self.seat)) < self.view.figures.title(PRINCE).cities + 2

    def besieging(self):
        is_rich = self.view.mover.funds >= self.view.figures.title(PRINCE).funds
        return self.view.castle and (is_rich or self.units())


class Avenger(Highwayman):
    """Keeps the peace until it is robbed, and then founds a city by the loot and sends knights by road to take more."""

    knights = 5

    def __init__(self, seed):
        super().__init__(seed)
        self.owned, self.lost = set(), set()

    def shop(self):
        self.lost |= self.owned & set(tiles_in(self.targets()))
        self.owned = set(tiles_in(where(self.view.built, *[code(thing, self.seat) for thing in self.prey])))
        return super().shop()

    def quarry(self):
        return set(tiles_in(self.targets() & self.mainland())) if self.lost else set()

    def city_goal(self):
        mains, stolen = self.view.cities(self.seat), sorted(self.lost & self.quarry())
        far = [tile for tile in stolen if not mains or distance_to_nearest(tile, mains) > 20]
        return far[0] if far and self.wants_city() else super().city_goal()


KINDS = (Raider, Rush, Swarm, Conqueror, Ambush, Stalker, Turtle, Greedy, Hermit, Highwayman, Usurper)
KINDS += (Mason, Freeloader, Avenger)
STRATEGIES = {kind.__name__.lower(): kind for kind in KINDS}
