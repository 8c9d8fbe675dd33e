"""A plain player leads 50 units through the screens for ten turns against `computer:easy`, and his inputs are counted.

He knows only Blue's view. A click on the small map to reach a hex counts as an input too.
"""

import pytest

import retro
from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.rules import hexes, movement, score
from games.boardwarfare.rules.hexes import distance, xy
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import forecast, routes
from tests.games.boardwarfare.screens.driving import GameDriver

TURNS = 10
ARMY = {Kind.AIR_CAVALRY: 12, Kind.FIELD_ARTILLERY: 8, Kind.ANTI_TANK: 30}
RUNNER = Kind.AIR_CAVALRY
MIDDLE = hexes.hex_at(26, 18)
CLOSE = 4
ERRANDS = 5
"""How many units he sends off singly in a turn to take cities."""


def fifty_units(seed):
    """Return a game on the default map in which Blue has 50 units, and Red is to buy with as many points."""
    game = retro.new_game("boardwarfare", seed=seed, players="human,computer:easy")
    blue, red = game.state.sides
    blue.points = red.points = sum(game.state.figures.cost(1, kind) * count for kind, count in ARMY.items())
    for kind, count in ARMY.items():
        for _ in range(count):
            game.apply(f"buy {kind.word}")
    game.apply("done")
    return game


class Player:
    """Sends a few units to cities, holds the middle with the rest, and attacks where that pays."""

    def __init__(self, driver):
        self.driver, self.pc = driver, driver.pc
        self.inputs = [0] * TURNS
        self.turn = 1
        for name in ("key", "click"):
            setattr(self.pc, name, self.counted(getattr(self.pc, name)))

    def counted(self, give):
        def count(*args):
            self.inputs[self.turn - 1] += 1
            give(*args)

        return count

    @property
    def view(self):
        return self.driver.game.view(1)

    def shows(self, text):
        return any(text in line for line in self.pc.text())

    def click(self, *hexes_):
        self.driver.click(*map(xy, hexes_))

    def play(self):
        while (view := self.view).round <= TURNS and not view.winners:
            assert sum(self.inputs) < 5000, self.pc.text()
            self.turn = view.round
            if self.shows("Press a key."):
                self.pc.key("Space")
            elif view.phase == "purchase":
                self.pc.click("Suggest an army")
                self.pc.click("Done")
            else:
                {"movement": self.move, "air": self.strike, "targeting": self.attack, "advance": self.end}[view.phase]()

    def end(self):
        self.pc.key("x")

    def errands(self):
        """Return a city for each of a few runners: those that are neither his nor well guarded."""
        view = self.view
        runners = [unit.hex for unit in view.army(1) if unit.kind == RUNNER]
        cities = [city for city in score.cities(view.terrain) if view.cities[city[0]] != 1]
        enemies = [enemy.hex for enemy in forecast.visible_enemies(view)]
        cities = [city for city in cities if sum(distance(city[0], enemy) <= CLOSE for enemy in enemies) <= 1]
        errands = {}
        for _, runner, city in sorted((distance(r, city[0]), r, city) for r in runners for city in cities):
            if runner not in errands and city in cities and len(errands) < ERRANDS:
                cities.remove(city)
                free = [hex_ for hex_ in city if not view.unit_at(hex_)]
                if free and not any(unit.hex in city for unit in view.army(1)):
                    errands[runner] = free[0]
        return errands

    def objective(self):
        """Return where the army is to go: at the nearest enemy if one is close, or else to the middle of the map."""
        view = self.view
        army = [unit.hex for unit in view.army(1)]
        middle = min(army, key=lambda hex_: hexes.distances(hex_)[army].sum())
        close = [enemy.hex for enemy in forecast.visible_enemies(view) if distance(enemy.hex, middle) <= CLOSE]
        free = [hex_ for hex_ in range(HEXES) if hex_ not in army and view.terrain[hex_] != Terrain.WATER]
        if close:
            return min(close, key=lambda hex_: distance(hex_, middle))
        return min(free, key=lambda hex_: distance(hex_, MIDDLE))


class WithAids(Player):
    def move(self):
        for runner, city in self.errands().items():
            self.pc.key("Esc")
            self.click(runner, city)
        self.pc.key("Esc")
        self.pc.key("a")
        if self.shows("click where to go"):
            self.click(self.objective())
        self.end()

    def end(self):
        """End the phase, leaving any units that an enemy halts on the way."""
        phase = self.view.round, self.view.phase
        while (self.view.round, self.view.phase) == phase and not self.shows("Press a key."):
            self.pc.key("x")

    def strike(self):
        self.pc.key("a")
        self.end()

    def attack(self):
        self.pc.key("a")
        self.pc.key("n")


class UnitByUnit(Player):
    """The same plan without the aids."""

    def move(self):
        objective, errands = self.objective(), self.errands()
        for unit in sorted(self.view.army(1), key=lambda unit: distance(unit.hex, objective)):
            view, goal = self.view, errands.get(unit.hex, objective)
            costs = routes.costs_to(view, unit, goal)
            ends = [hex_ for hex_ in routes.walks_to(view, unit) if costs.get(hex_, 1e9) < costs.get(unit.hex, 0)]
            if movement.can_fly(view, unit):
                if flight := routes.next_flight(view, unit, goal):
                    self.click(unit.hex, flight.to)
            elif ends:
                self.click(unit.hex, min(ends, key=costs.get))
        self.end()

    def strike(self):
        for order in forecast.plan_strikes(self.view):
            self.click(order.unit, order.at)
        self.end()

    def attack(self):
        plan = {order.unit: order.at for order in forecast.plan_attacks(self.view)}
        while plan:
            offered = self.driver.display.overlays.selected.hex
            if offered in plan:
                self.click(plan.pop(offered))
            else:
                self.pc.key("x")
        if self.shows("Click a ringed enemy"):
            self.pc.key("e")
        self.pc.key("n")


def played(player_type, folder, seed, **options):
    game = fifty_units(seed)
    assert len(game.state.army(1)) == 50
    player = player_type(GameDriver.at(game, folder, "human,computer:easy", speed="instant", **options))
    player.play()
    print(player_type.__name__, player.inputs, sum(player.inputs) / TURNS, player.view.tallies)
    return player


@pytest.mark.long
@pytest.mark.rule("BW-174")
def test_ten_turns_with_fifty_units_take_at_most_fifty_inputs_each(tmp_path):
    player = played(WithAids, tmp_path, 1)
    blue, red = player.view.tallies
    assert max(player.inputs) <= 50
    assert blue.score >= red.score
    assert blue.strength >= 0.9 * red.strength


@pytest.mark.long
@pytest.mark.rule("BW-174")
def test_without_the_aids_they_take_more(tmp_path):
    assert sum(played(UnitByUnit, tmp_path, 1, controls="original").inputs) > 50 * TURNS
