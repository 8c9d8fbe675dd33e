"""The plan for one turn: what to build, and where to recruit. Shopping and placing both follow it."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from games.strego.computer import conquest, pathfinding, sites
from games.strego.computer.assessment import Assessment
from games.strego.computer.pathfinding import FAR, distance_to_nearest, nearest, neighbours
from games.strego.rules import board, placement
from games.strego.rules.board import CITY_GROUNDS, CITY_RADIUS, MUSTER_RADIUS, Thing
from games.strego.rules.figures import TROOPS, Good
from games.strego.rules.state import View

Job = tuple[Good, int]
"""One placement: the good and the tile."""


class CityProject(Struct, frozen=True):
    """The placements that would make the city around the tile `main` whole."""

    main: int
    jobs: list[Job]


def city_project(view: View, main: int) -> CityProject:
    """Return the work on a city, whether it is new, half built or damaged.

    All the levelling comes first, from the middle outwards; then districts, church and main building.
    """
    seat = view.to_move
    tiles = sorted(board.around(main, CITY_RADIUS), key=lambda tile: board.distance(tile, main))
    things = {tile: view.thing_at(tile) for tile in tiles}
    standing = ((Thing.DISTRICT, seat), (Thing.CHURCH, seat))
    wanted = {tile: Good.DISTRICT for tile in tiles[1:] if things[tile] not in standing}
    if (Thing.CHURCH, seat) not in [things[tile] for tile in tiles[1:]]:
        wanted[next(iter(wanted), tiles[1])] = Good.CHURCH
    if things[main] != (Thing.MAIN, seat):
        wanted = {main: Good.MAIN} | wanted
    wanted = {tile: good for tile, good in wanted.items() if things[tile][1] in (seat, board.NOBODY)}
    levelling = [(Good.DISTRICT, tile) for tile in wanted if things[tile][0] != Thing.LEVELLED]
    building = sorted(((good, tile) for tile, good in wanted.items()), key=lambda job: job[0])
    return CityProject(main, levelling + building)


class Plan:
    """The next city, the repairs, the recruits and the road to the castle that a seat wants in this turn.

    A request for a recruit is a pair: the city to muster at, and the tile that he should face.
    """

    def __init__(self, assessment: Assessment, home: int, last_site: int | None) -> None:
        view = assessment.view
        self.assessment = assessment
        self.home = home
        site = sites.next_city(assessment, home, last_site)
        self.city = None if site is None else city_project(view, site)
        occupied = {unit.tile for unit in view.units}
        self.repairs = [
            job for main in assessment.cities for job in city_project(view, main).jobs if job[1] not in occupied
        ]
        self.route = self._route_to_castle() if assessment.besieging and assessment.cities else []
        conquests = self._conquests() if assessment.weights.conquests else []
        self.ways = self.route + [tile for route in conquests for tile in route[1:]]
        """The tiles that its troops are to march over, to the castle and to rivals' cities."""
        requests = list(self._defenders())
        self.urgent = len(conquests) + len(requests)
        """How many of the first recruits are worth going into debt for."""
        requests += [
            (main, nearest(main, assessment.dangers))
            for main in assessment.watched
            if main not in assessment.guards.values()
        ]
        requests += self._attackers()
        requests += self._besiegers() if self.route else self._raiders()
        del requests[assessment.weights.recruits - len(conquests) :]
        self.recruits = len(conquests) + len(requests)
        waiting = sum(view.mover.unplaced[kind] for kind in TROOPS) - self.recruits
        if assessment.cities:
            requests += [(assessment.cities[0], assessment.cities[0])] * waiting
        self.muster_tiles = [route[0] for route in conquests]
        """The tile on which to place each recruit, the most needed first."""
        for main, facing in requests:
            if (muster_tile := self._muster_tile(main, facing)) is not None:
                self.muster_tiles.append(muster_tile)
        self.roads = self._roads() if self.ways else []

    def levelling(self, muster_tile: int) -> list[Job]:
        """Return the job of levelling a tile, or no job if it is levelled already."""
        return [] if self.assessment.view.thing_at(muster_tile)[0] == Thing.LEVELLED else [(Good.DISTRICT, muster_tile)]

    def _defenders(self) -> Iterator[tuple[int, int]]:
        """Yield a request for each recruit that it takes to outmatch the intruders at a city."""
        assessment = self.assessment
        for main in assessment.cities:
            threats = [tile for tile in assessment.intruders if nearest(tile, assessment.cities) == main]
            if threats:
                present = [
                    u.strength for u in assessment.units if board.distance(u.tile, main) <= assessment.weights.alarm
                ]
                short = sum(assessment.intruders[tile] for tile in threats) - sum(present)
                needed = min(short // assessment.recruit.strength + 1, assessment.weights.recruits)
                yield from [(main, nearest(main, threats))] * needed

    def _conquests(self) -> list[list[int]]:
        """Return the routes of the recruits who are to take a city in this turn, as many as the funds allow."""
        assessment = self.assessment
        reserved = placement.near([self.city.main] if self.city else [], CITY_RADIUS)
        # Twice a recruit's price leaves enough for his road.
        affordable = max(0, assessment.view.mover.funds // (2 * assessment.recruit.price))
        return list(islice(conquest.routes(assessment, reserved), min(affordable, assessment.weights.conquests)))

    def _route_to_castle(self) -> list[int]:
        """Return the tiles of the cheapest road to the castle from the rings of any of the seat's cities."""
        assessment = self.assessment
        costs = assessment.siege_costs(paving=True)
        rings = {tile for main in assessment.cities for tile in board.around(main, CITY_RADIUS)}
        found = pathfinding.search(costs, assessment.castle_approaches, rings)
        if found.goal is None:
            return []
        path = found.path_to(found.goal)
        return path[::-1] if path else [found.goal]

    def _roads(self) -> list[Job]:
        view = self.assessment.view
        allowed = placement.sites(view, Good.ROAD)
        tiles = dict.fromkeys(self.ways)
        return [(Good.ROAD, t) for t in tiles if allowed.flat[t] and view.thing_at(t)[0] == Thing.NOTHING]

    def _besiegers(self) -> list[tuple[int, int]]:
        """Return a request for each recruit that it still takes to bring the castle down."""
        assessment = self.assessment
        wear = assessment.figures.fighting.wear

        def damage(strength: int) -> int:
            blows = -(-strength // wear) if wear else assessment.view.castle
            return blows * strength - wear * blows * (blows - 1) // 2

        left = assessment.view.castle - sum(map(damage, assessment.spare + assessment.fellow_besiegers))
        needed = min(-(-left // damage(assessment.recruit.strength)), assessment.weights.recruits)
        return [(nearest(self.route[0], assessment.cities), self.route[:MUSTER_RADIUS][-1])] * needed

    def _attackers(self) -> list[tuple[int, int]]:
        """Return a request for each recruit that it takes to conquer the weakest city in reach, if that pays."""
        assessment, weights = self.assessment, self.assessment.weights
        wanted = [
            (-(-assessment.shortfall(main) // assessment.recruit.strength), main)
            for main in assessment.rival_cities
            if distance_to_nearest(main, assessment.cities) <= weights.assault_reach and main not in assessment.assaults
        ]
        if not wanted:
            return []
        needed, main = min(wanted)
        pays = 100 * needed * assessment.recruit.price <= weights.assault_price * assessment.worth(main)
        return [(nearest(main, assessment.cities), main)] * needed if pays else []

    def _raiders(self) -> list[tuple[int, int]]:
        """Return a request for one raider, if the loot within a short march is worth his price.

        A seat that has no room for a city accepts a march of any length.
        """
        assessment, weights = self.assessment, self.assessment.weights
        if not assessment.cities or any(2 * strength > assessment.recruit.strength for strength in assessment.spare):
            return []
        landless = self.city is None and assessment.cities_short > 0
        reach = placement.near(assessment.cities, FAR if landless else weights.raid_reach) & assessment.mainland
        loot = [tile for tile in assessment.prizes if reach.flat[tile]]
        if 100 * sum(map(assessment.worth, loot)) < weights.raid_profit * assessment.recruit.price:
            return []
        goals = {tile for prize in loot for tile in neighbours()[prize]}
        limit = FAR if landless else weights.raid_turns * assessment.recruit.mp
        goal = pathfinding.search(assessment.costs, assessment.cities, goals, limit).goal
        return [] if goal is None else [(nearest(goal, assessment.cities), goal)]

    def _muster_tile(self, main: int, facing: int) -> int | None:
        """Return a tile for a recruit, or None. One at the city's side is best: a unit there can get in and out."""
        view = self.assessment.view
        allowed = placement.sites(view, Good.DISTRICT)
        free = [
            tile
            for tile in board.around(main, MUSTER_RADIUS)
            if allowed.flat[tile]
            and view.thing_at(tile)[0] in (Thing.NOTHING, Thing.LEVELLED, Thing.RUIN)
            and board.distance(tile, main) >= CITY_GROUNDS
            and tile not in self.muster_tiles
            and tile not in self.ways
        ]

        def drawback(tile: int) -> tuple[bool, int]:
            apart = distance_to_nearest(main, neighbours()[tile]) > CITY_RADIUS
            return apart, board.distance(tile, facing) + MUSTER_RADIUS * len(self.levelling(tile))

        return min(free, key=drawback, default=None)
