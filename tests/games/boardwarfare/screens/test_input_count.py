"""A plain player leads 50 units through the screens for ten turns against `computer:easy`, and his inputs are counted.

He knows only Blue's view. A click on the small map to reach a hex counts as an input too.
"""

import pytest

import retro
from games.boardwarfare.rules import hexes, score
from games.boardwarfare.rules.hexes import distance, xy
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import forecast, routes
from tests.games.boardwarfare.screens.driving import GameDriver

TURNS = 10
ARMY = {Kind.ARMOR: 16, Kind.MECHANIZED_INFANTRY: 14, Kind.FIELD_ARTILLERY: 10, Kind.CAVALRY: 10}
PARTIES = 4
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
    """Sends a few units to cities and the rest at the nearest enemy, and attacks where that pays."""

    def __init__(self, driver):
        self.driver, self.pc = driver, driver.pc
        self.inputs = [0] * TURNS
        self.claimed = set()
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

    def cities_to_take(self):
        view = self.view
        return [city[0] for city in score.cities(view.terrain) if view.cities[city[0]] != 1]

    def objective(self):
        """Return the hex of the enemy nearest to the army's middle, or else of the nearest city that is not his."""
        army = [unit.hex for unit in self.view.army(1)]
        middle = min(army, key=lambda hex_: hexes.distances(hex_)[army].sum())
        aims = [enemy.hex for enemy in forecast.visible_enemies(self.view)]
        aims = aims or [city for city in self.cities_to_take() if city not in self.claimed and city not in army]
        return min(aims, key=lambda hex_: distance(hex_, middle), default=None)


class WithAids(Player):
    def move(self):
        self.pc.key("Esc")
        for _ in range(PARTIES):
            overlays, army = self.driver.display.overlays, self.view.army(1)
            free = [unit.hex for unit in army if unit.kind == Kind.CAVALRY and unit.hex in overlays.ready]
            cities = [
                city for city in self.cities_to_take() if city not in self.claimed and not self.view.unit_at(city)
            ]
            if free and cities:
                unit, city = min(((u, c) for u in free for c in cities), key=lambda pair: distance(*pair))
                self.claimed.add(city)
                self.click(unit, city)
        if (objective := self.objective()) is not None:
            self.pc.key("Esc")
            self.pc.key("a")
            self.click(objective)
        self.end()

    def strike(self):
        self.pc.key("a")
        self.end()

    def attack(self):
        self.pc.key("a")
        self.pc.key("n")


class UnitByUnit(Player):
    """The same plan without the aids."""

    def __init__(self, driver):
        super().__init__(driver)
        self.errands = {}

    def move(self):
        objective, errands, self.errands = self.objective(), self.errands, {}
        for _ in range(PARTIES):
            free = [unit.hex for unit in self.view.army(1) if unit.kind == Kind.CAVALRY and unit.hex not in errands]
            cities = [city for city in self.cities_to_take() if city not in self.claimed]
            if free and cities:
                unit, city = min(((u, c) for u in free for c in cities), key=lambda pair: distance(*pair))
                self.claimed.add(city)
                errands[unit] = city
        for unit in sorted(self.view.army(1), key=lambda unit: distance(unit.hex, objective or 0)):
            view, goal = self.view, errands.get(unit.hex, objective)
            costs = {} if goal is None else routes.costs_to(view, unit, goal)
            ends = [hex_ for hex_ in routes.walks_to(view, unit) if costs.get(hex_, 1e9) < costs.get(unit.hex, 0)]
            if ends:
                end = min(ends, key=costs.get)
                self.click(unit.hex, end)
                if unit.hex in errands and end != goal:
                    self.errands[end] = goal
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
@pytest.mark.rule("BW-40")
def test_ten_turns_with_fifty_units_take_at_most_fifty_inputs_each(tmp_path):
    player = played(WithAids, tmp_path, 1)
    blue, red = player.view.tallies
    assert max(player.inputs) <= 50
    assert blue.score >= red.score
    assert blue.strength >= red.strength


@pytest.mark.long
@pytest.mark.rule("BW-40")
def test_without_the_aids_they_take_twice_that(tmp_path):
    assert sum(played(UnitByUnit, tmp_path, 1, controls="original").inputs) > 100 * TURNS
