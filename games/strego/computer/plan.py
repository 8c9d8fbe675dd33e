"""What it would like to build and muster this turn. Shopping and placing both follow the plan."""

from collections.abc import Iterator

from games.strego.computer import ground, sites
from games.strego.computer.ground import FAR, gap, nearest, neighbours
from games.strego.computer.survey import Survey
from games.strego.computer.works import Job, city_works
from games.strego.rules import board, placement
from games.strego.rules.board import CITY_GROUNDS, CITY_RADIUS, MUSTER_RADIUS, Thing
from games.strego.rules.figures import TROOPS, Good


class Plan:
    def __init__(self, survey: Survey, home: int, last_site: int | None) -> None:
        view = survey.view
        self.survey, self.home = survey, home
        site = sites.next_city(survey, home, last_site)
        self.city = None if site is None else city_works(view, site)
        occupied = {unit.tile for unit in view.units}
        self.repairs = [job for main in survey.cities for job in city_works(view, main).jobs if job[1] not in occupied]
        self.route = self._route_to_castle() if survey.besieging and survey.cities else []
        calls = list(self._defenders())
        self.urgent = len(calls)
        """How many of the first recruits are worth going into debt for."""
        calls += [
            (main, nearest(main, survey.dangers)) for main in survey.watched if main not in survey.guards.values()
        ]
        calls += self._besiegers() if self.route else self._raiders()
        del calls[survey.weights.recruits :]
        self.recruits = len(calls)
        waiting = sum(view.mover.unplaced[kind] for kind in TROOPS) - len(calls)
        calls += [(main, main) for main in survey.cities[:1] * waiting]
        self.yards: list[int] = []
        """A mustering place for each recruit, the most needed first."""
        for main, facing in calls:
            self.yards += self._yard(main, facing)
        self.roads = self._roads() if self.route else []

    def levelling(self, yard: int) -> list[Job]:
        return [] if self.survey.view.thing_at(yard)[0] == Thing.LEVELLED else [(Good.DISTRICT, yard)]

    def _defenders(self) -> Iterator[tuple[int, int]]:
        """A city and the tile to face, for each recruit that it takes to outmatch the intruders there."""
        survey = self.survey
        for main in survey.cities:
            threats = [tile for tile in survey.intruders if nearest(tile, survey.cities) == main]
            if threats:
                present = [u.strength for u in survey.units if board.distance(u.tile, main) <= survey.weights.alarm]
                short = sum(survey.intruders[tile] for tile in threats) - sum(present)
                needed = min(short // survey.recruit.strength + 1, survey.weights.recruits)
                yield from [(main, nearest(main, threats))] * needed

    def _route_to_castle(self) -> list[int]:
        """From the rings of the city that is best placed for it."""
        survey = self.survey
        costs = survey.siege_costs(paving=True)
        rings = {tile for main in survey.cities for tile in board.around(main, CITY_RADIUS)}
        ways = ground.search(costs, survey.castle_gates, rings)
        return [] if ways.goal is None else ways.path_to(ways.goal)[::-1] or [ways.goal]

    def _roads(self) -> list[Job]:
        view = self.survey.view
        allowed = placement.sites(view, Good.ROAD)
        return [(Good.ROAD, t) for t in self.route if allowed.flat[t] and view.thing_at(t)[0] == Thing.NOTHING]

    def _besiegers(self) -> list[tuple[int, int]]:
        survey = self.survey
        wear = survey.figures.fighting.wear

        def damage(strength: int) -> int:
            blows = -(-strength // wear) if wear else survey.view.castle
            return blows * strength - wear * blows * (blows - 1) // 2

        left = survey.view.castle - sum(map(damage, survey.spare + survey.fellow_besiegers))
        needed = min(-(-left // damage(survey.recruit.strength)), survey.weights.recruits)
        return [(nearest(self.route[0], survey.cities), self.route[:MUSTER_RADIUS][-1])] * needed

    def _raiders(self) -> list[tuple[int, int]]:
        """One, if the loot within a short march is worth him. With no room for a city, any march will do."""
        survey, weights = self.survey, self.survey.weights
        if not survey.cities or any(2 * strength > survey.recruit.strength for strength in survey.spare):
            return []
        landless = self.city is None and survey.cities_short > 0
        reach = placement.near(survey.cities, FAR if landless else weights.raid_reach) & survey.mainland
        loot = [tile for tile in survey.prizes if reach.flat[tile]]
        if 100 * sum(map(survey.worth, loot)) < weights.raid_profit * survey.recruit.price:
            return []
        goals = {tile for prize in loot for tile in neighbours()[prize]}
        limit = FAR if landless else weights.raid_turns * survey.recruit.mp
        goal = ground.search(survey.costs, survey.cities, goals, limit).goal
        return [] if goal is None else [(nearest(goal, survey.cities), goal)]

    def _yard(self, main: int, facing: int) -> list[int]:
        """Against the city's side if it can be, since from there a unit is sure to get in and out."""
        view = self.survey.view
        allowed = placement.sites(view, Good.DISTRICT)
        free = [
            tile
            for tile in board.around(main, MUSTER_RADIUS)
            if allowed.flat[tile]
            and view.thing_at(tile)[0] in (Thing.NOTHING, Thing.LEVELLED, Thing.RUIN)
            and board.distance(tile, main) >= CITY_GROUNDS
            and tile not in self.yards
            and tile not in self.route
        ]

        def drawback(tile: int) -> tuple[bool, int]:
            apart = gap(main, neighbours()[tile]) > CITY_RADIUS
            return apart, board.distance(tile, facing) + MUSTER_RADIUS * len(self.levelling(tile))

        return sorted(free, key=drawback)[:1]
