"""Plays a whole game through the screens by one fixed plan, with the aids or without, and counts the inputs.

The rival is a person who only ends his turns, which is not counted. A key, a push, and fire, tapped or held, count one.
"""

import re

from formats.strego import WIDTH
from games.strego.rules import board, economy, placement
from games.strego.rules.figures import FACILITIES, PRINCE, Good
from games.strego.screens.city_advice import CityAdvisor, nearest
from games.strego.screens.marching import Marches
from games.strego.screens.shop import FARM, FORTIFY, Row
from tests.games.strego.screens.support import GameDriver

_FARM, _TAXES, _FORTIFY, _CONTINUE = 2, 3, 4, 5
_KNIGHTS, _PAYBACK_ROUNDS = 18, 20
_SWEEP = ("right " * 4 + "down " + "left " * 4 + "down ") * 2 + "right " * 4
_SWEEP_BACK = ("left " * 4 + "up " + "right " * 4 + "up ") * 2 + "left " * 4
_PUSHES = {"north": "up", "east": "right", "south": "down", "west": "left"}


class Player(GameDriver):
    """Seat 1. It buys facilities while they pay, then eight cities, then knights for the castle, and then saves."""

    def __init__(self, pc, aids):
        super().__init__(pc)
        self.aids, self.inputs, self._bar = aids, 0, 0

    def joy(self, pushes, *expected):
        self.inputs += len(pushes.split())
        super().joy(pushes, *expected)

    def key(self, name):
        self.inputs += 1
        self.pc.key(name)

    def move_firing(self, pushes):
        self.inputs += 1
        super().move_firing(pushes)

    def shows(self, text):
        return any(text in line for line in self.pc.text())

    def play(self):
        while self.state.winners is None:
            assert self.state.round < 200
            if self.shows("Get info") and self.state.to_move == 1:
                self._status()
            elif self.shows("Get info"):
                GameDriver.joy(self, "up fire")
            elif self.shows(": Placement"):
                self._place()
            elif self.shows(": Movement"):
                self._move()
            elif self.shows("Player 2:"):
                self.pc.joy("fire")
            else:
                self.joy("fire")

    def _choose(self, item):
        self._steer_bar(self._bar, item, 6)
        self._bar = item
        self.joy("fire")

    def _steer_bar(self, start, end, rows):
        down = (end - start) % rows
        self.joy("down " * down if down <= rows // 2 else "up " * (rows - down))

    def _buy(self, item, rows, wanted):
        self._choose(item)
        at = 0
        for row, number in wanted:
            self._steer_bar(at, rows.index(row), len(rows))
            at = rows.index(row)
            self.joy("right " * number)
        self.joy("fire")

    def _basket(self, funds):
        """Return the facilities that the funds buy, the quickest to pay first."""
        game = self.runner.game.copy()
        game.state.change_player(1, funds=funds)
        while True:
            state = game.state
            payback = {g: economy.price(state, g) / (state.figures.of(g).income * 0.6) for g in FACILITIES}
            goods = [
                g for g in FACILITIES if payback[g] < _PAYBACK_ROUNDS and economy.price(state, g) <= state.mover.funds
            ]
            if not goods:
                return [(Row(g), state.mover.unplaced[g]) for g in FACILITIES if state.mover.unplaced[g]]
            game.apply(f"buy {min(goods, key=payback.get).word}")

    def _goal(self):
        """Return what comes next, and the gold to wait for."""
        state = self.state
        if not state.cities(1) and sum(number for _, number in self._basket(10**6)) > 5:
            return "facilities", 5_000 if economy.accounts(state, 1).net < 2_500 else 10_000
        if len(state.cities(1)) < state.figures.title(PRINCE).cities:
            parts = ((Good.DISTRICT, 48), (Good.CHURCH, 1), (Good.MAIN, 1))
            return "city", sum(economy.price(state, good) * number for good, number in parts)
        return ("knights", 50_000) if state.castle and not state.units else ("title", 10**9)

    def _status(self):
        self._bar = 0
        goal, gold = self._goal()
        if self.state.mover.funds < gold:
            if self.aids:
                self._pass(goal, gold)
                return
        elif goal == "facilities":
            self._buy(_FARM, FARM, self._basket(self.state.mover.funds))
        elif goal == "knights":
            self._buy(_FORTIFY, FORTIFY, [(Row(Good.DISTRICT), _KNIGHTS), (Row(Good.KNIGHT), _KNIGHTS)])
        else:
            if not self.state.cities(1):
                self._choose(_TAXES)
                self.joy("right " * 3 + "fire" if self.aids else "up " * 15 + "fire")
            self.build_city()
            return
        self._choose(_CONTINUE)

    def _pass(self, goal, gold):
        self.key("z")
        offer = re.compile(r"Gold for a city|A title or a threat|(\w+'s )?[\d,]+ gold")
        offers = list(filter(offer.fullmatch, self.pc.text()))
        wanted = {"city": "a city", "title": "'s |A title"}.get(goal, rf"\b(?<!,){gold:,} ")
        at = next((n for n, line in enumerate(offers) if re.search(wanted, line)), len(offers) - 1)
        self.joy("down " * at + "fire")

    def build_city(self):
        """Buy and build a city, from the status menu on."""
        if self.aids:
            self.key("b")
            self.joy("fire")
            self._choose(_CONTINUE)
            return
        self._buy(_FORTIFY, FORTIFY, [(Row(Good.DISTRICT, 12), 4), (Row(Good.CHURCH), 1), (Row(Good.MAIN), 1)])
        self._choose(_CONTINUE)
        self.key("n")
        # Held fire spares facilities, so the square must be clear of them.
        clear = placement.count_in_rings(placement.where(self.state.built, 0)) == 25
        self.go(nearest(CityAdvisor(self.state).centres() & clear, self.cursor) - 2 * WIDTH - 2)
        self.move_firing(_SWEEP)
        self.move_firing(_SWEEP_BACK)
        for _ in (Good.CHURCH, Good.MAIN):
            self.key("n")
            self.joy("fire")

    def _place(self):
        good, _ = placement.in_hand(self.state)
        if good == Good.DISTRICT:
            self._level_for_knights()
        elif self.aids:
            self.key("a")
        else:
            self.key("n")
            self.joy("fire")

    def _level_for_knights(self):
        state = self.state
        free = placement.sites(state, Good.DISTRICT) & placement.where(state.built, 0)
        free &= placement.near(state.cities(1), board.MUSTER_RADIUS)
        (x, y), tiles = board.xy(self.cursor), free.ravel().nonzero()[0].tolist()
        self.go(min(tiles, key=lambda tile: abs(board.xy(tile)[0] - x) + abs(board.xy(tile)[1] - y)))
        self.joy("fire")

    def _move(self):
        if (
            self.aids
            and self.state.castle
            and all(unit.mp == self.state.figures.of(unit.kind).mp for unit in self.state.units)
        ):
            self.key("a")
            self.key("k")
            self.joy("fire")
        elif not self.aids:
            self._steer_all()
        if self.shows("Black Knight is dead"):
            self.joy("fire")
        self.key("e")

    def _steer_all(self):
        """Steer each knight by hand along the path that go-to would take, in the order in which N offers them."""
        keep = self.state.tiles_of(board.Thing.KEEP)
        left = {unit.tile for unit in self.state.units}
        while left and self.state.castle:
            self.key("n")
            if self.cursor not in left:
                continue
            left.remove(self.cursor)
            marches, picked = Marches(), False
            marches.send([self.cursor], keep[0])
            while self.state.castle and (step := marches.next_step(self.state)):
                self.joy(("" if picked else "fire ") + _PUSHES[step.direction])
                picked = True


def start(game, folder, aids):
    """Return a player at a game's first screen."""
    return Player(GameDriver.resume(game, folder, controls="modern" if aids else "original").pc, aids)
