"""The computer's assessment of a position: its holdings, threats, targets and time to victory."""

from functools import cached_property

from games.strego.computer import pathfinding
from games.strego.computer.pathfinding import CLOSED, FAR, Costs, distance_to_nearest
from games.strego.computer.weights import Weights
from games.strego.rules import board, economy
from games.strego.rules.board import CITY_RADIUS, FACILITY_THINGS, Thing, code
from games.strego.rules.figures import PRINCE, TROOPS, Good, GoodStats
from games.strego.rules.placement import Mask, near, where
from games.strego.rules.state import View

RING_TILES = (2 * CITY_RADIUS + 1) ** 2 - 1
CITY_DISTRICTS = RING_TILES - 1
"""The districts of a whole city, which has one church."""
DISTRICTS_TO_BUY = RING_TILES + 1 + CITY_DISTRICTS
"""The districts that a new city takes, with those used up in levelling."""
FACILITY_KINDS = sorted(FACILITY_THINGS)


class Assessment:
    """Facts about one view, for the seat to move. Each is worked out when it is first wanted."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view = view
        self.weights = weights
        self.seat = view.to_move
        self.figures = view.figures
        self.rivals = [seat for seat in range(1, len(view.players) + 1) if seat != self.seat]
        self.cities = view.cities(self.seat)
        self.units = [unit for unit in view.units if unit.owner == self.seat]
        self.enemies = [unit for unit in view.units if unit.owner != self.seat]

    def holdings(self, seats: list[int], things: list[Thing]) -> Mask:
        """Return the mask of the tiles where any of these seats has any of these things."""
        return where(self.view.built, *[code(thing, seat) for seat in seats for thing in things])

    @cached_property
    def rival_cities(self) -> list[int]:
        """The tiles of the other seats' main buildings."""
        return [main for seat in self.rivals for main in self.view.cities(seat)]

    @cached_property
    def dangers(self) -> list[int]:
        """The tiles where enemy troops are, or around which they could be mustered."""
        return self.rival_cities + [enemy.tile for enemy in self.enemies]

    @cached_property
    def mainland(self) -> Mask:
        """The mask of the land that is joined to the capital."""
        return pathfinding.mainland(self.view.terrain, self.view.palace)

    @cached_property
    def troop(self) -> Good:
        """The kind of troop to recruit: the strongest that has the MP to strike a blow."""
        of = self.figures.of
        return max(TROOPS, key=lambda kind: (of(kind).mp >= self.figures.moving.push, of(kind).strength))

    @property
    def recruit(self) -> GoodStats:
        """The stats of a new unit of that kind."""
        return self.figures.of(self.troop)

    @cached_property
    def costs(self) -> Costs:
        """What it costs such a unit to enter each tile."""
        return pathfinding.marching_costs(self.view, self.recruit)

    def siege_costs(self, *, paving: bool = False) -> Costs:
        """Return the tiles' costs on the way to the castle.

        Tiles near a rival's city cost more: no road can be laid there, and its guards attack.
        """
        costs = pathfinding.marching_costs(self.view, self.recruit, trespass=self.weights.trespass, paving=paving)
        for tile in pathfinding.tiles_in(near(self.rival_cities, self.weights.siege_alarm)):
            costs[tile] = CLOSED if self.costs[tile] == CLOSED else costs[tile] + self.costs[tile]
        return costs

    @cached_property
    def castle_approaches(self) -> list[int]:
        """The tiles from which the castle can be struck."""
        walls = self.view.tiles_of(Thing.CASTLE)
        return sorted({tile for wall in walls for tile in pathfinding.neighbours()[wall] if self.costs[tile]})

    @cached_property
    def cities_short(self) -> int:
        """How many more cities the seat needs for all the titles. It needs one at least, to recruit troops."""
        return max(0, max(1, *(self.figures.title(rank).cities for rank in range(PRINCE + 1))) - len(self.cities))

    @cached_property
    def losing_money(self) -> bool:
        """Whether the seat's net income is negative."""
        return economy.accounts(self.view, self.seat).net < 0

    @cached_property
    def horizon(self) -> int:
        """The rounds until it could afford to be Prince, if it bought nothing but the cities for that."""
        view, of = self.view, self.figures.of
        city = DISTRICTS_TO_BUY * of(Good.DISTRICT).price + of(Good.CHURCH).price + economy.price(view, Good.MAIN)
        funds = max(self.figures.title(rank).funds for rank in range(PRINCE + 1))
        accounts = economy.accounts(view, self.seat, with_unplaced=True)
        net = accounts.gross * (100 - self.figures.title(PRINCE - 1).royal_tax) // 100 - accounts.wages
        lacking = max(0, funds + self.cities_short * city - view.mover.funds)
        if net > 0:
            return lacking // net
        return FAR if lacking else 0

    @cached_property
    def intruders(self) -> dict[int, int]:
        """The strength of the enemy units in the field near its cities, by tile."""
        alarm = self.weights.siege_alarm if self.besieging else self.weights.alarm
        return {
            enemy.tile: enemy.strength
            for enemy in self.enemies
            if distance_to_nearest(enemy.tile, self.cities) <= alarm
            and distance_to_nearest(enemy.tile, self.view.cities(enemy.owner)) > CITY_RADIUS
        }

    @cached_property
    def watched(self) -> list[int]:
        """The seat's cities that need a guard, the most exposed first."""
        gaps = sorted((distance_to_nearest(main, self.dangers), main) for main in self.cities)
        return [main for distance, main in gaps if distance <= self.weights.watch]

    @cached_property
    def guards(self) -> dict[int, int]:
        """The city that each guard protects, by the guard's tile."""
        pairs = sorted(
            (board.distance(unit.tile, main), unit.tile, main) for unit in self.units for main in self.watched
        )
        guards: dict[int, int] = {}
        for distance, tile, main in pairs:
            if distance <= self.weights.alarm and tile not in guards and main not in guards.values():
                guards[tile] = main
        return guards

    @cached_property
    def spare(self) -> list[int]:
        """The strengths of the units that are not guards."""
        return [unit.strength for unit in self.units if unit.tile not in self.guards]

    @cached_property
    def besieging(self) -> bool:
        """Whether it is time to attack the castle. An army on its way does not turn back for a small setback."""
        lead = self.weights.siege_lead * (2 if len(self.spare) >= self.weights.recruits else 1)
        return self.view.castle > 0 and self.horizon <= lead

    @cached_property
    def fellow_besiegers(self) -> list[int]:
        """The strengths of the rivals' units that it trusts to strike the castle, whose fall counts for all."""
        if 2 * self.horizon < self.weights.siege_lead:
            return []
        keeps = self.view.tiles_of(Thing.KEEP)
        afield = [
            enemy
            for enemy in self.enemies
            if distance_to_nearest(enemy.tile, self.view.cities(enemy.owner)) > CITY_RADIUS
        ]
        return [enemy.strength for enemy in afield if distance_to_nearest(enemy.tile, keeps) < self.weights.siege_trust]

    @cached_property
    def prizes(self) -> list[int]:
        """The rivals' facilities and main buildings that no unit protects."""
        theirs = self.holdings(self.rivals, [*FACILITY_KINDS, Thing.MAIN])
        return pathfinding.tiles_in(theirs & ~near([enemy.tile for enemy in self.enemies], self.weights.cover))

    def shortfall(self, main: int) -> int:
        """Return the strength that the seat's spare units near a rival's city lack to take it from its guards."""
        guards = sum(e.strength for e in self.enemies if board.distance(e.tile, main) <= self.weights.cover)
        close = [u for u in self.units if board.distance(u.tile, main) <= self.weights.assault_reach]
        # Killing a knight costs the strength of a knight and a quarter, and breaking through the rings costs more.
        needed = guards * 5 // 4 + self.recruit.strength // 2
        return needed - sum(unit.strength for unit in close if unit.tile not in self.guards)

    @cached_property
    def assaults(self) -> list[int]:
        """The rivals' cities that the seat's spare units are strong enough to take."""
        return [main for main in self.rival_cities if self.weights.assault_reach and self.shortfall(main) <= 0]

    def worth(self, prize: int) -> int:
        """Return what it would cost to build the facility or the city on a tile, at base prices."""
        thing, of = self.view.thing_at(prize)[0], self.figures.of
        rings = DISTRICTS_TO_BUY * of(Good.DISTRICT).price + of(Good.CHURCH).price if thing == Thing.MAIN else 0
        return of(Good(thing - 1)).price + rings
