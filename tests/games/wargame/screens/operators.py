"""Scripted people who give the computer's orders through the screens, and count their inputs."""

from collections import Counter
from itertools import groupby

import numpy as np

from games.wargame.port import PORT
from games.wargame.rules import legality
from games.wargame.rules.actions import Buy, Defend, Done, Move
from games.wargame.rules.state import ZONE_SLOTS
from games.wargame.screens import aids, layout
from games.wargame.screens.display import Display
from games.wargame.screens.map_image import map_images
from tests.games.wargame.screens.harness import Harness


def _purpose(order):
    """Return what orders have in common if they do the same thing to one unit after another."""
    return (order.zone, order.to) if isinstance(order, Move) else order


def _in_slot_order(group):
    if not isinstance(group[0], Move):
        return group
    slots = list(range(1, ZONE_SLOTS + 1))
    leaving = sorted(slots.pop(move.slot - 1) for move in group)
    return [Move(group[0].zone, slot - gone, group[0].to) for gone, slot in enumerate(leaving)]


class Operator:
    """Plays Red as the computer would, against the computer. It sees what the display shows."""

    def __init__(self, monkeypatch, pc, device=None):
        draw = Display.draw

        def noting_draw(display, *args, **kwargs):
            self.display = display
            draw(display, *args, **kwargs)

        monkeypatch.setattr(Display, "draw", noting_draw)
        self.pc, self.device = pc, device or pc
        self.inputs = Counter()

    def play(self):
        """Play to the end, and check after each phase that the screens gave just the computer's orders."""
        self.harness = Harness(self.pc)
        game = self.harness.game
        self.adviser = PORT.player("computer", game.setup.seed, 1)
        while not game.result:
            if game.to_move != 1:
                self.done()
                continue
            planned, orders = game.copy(), self.plan(game.copy())
            for order in orders:
                planned.apply(order)
            while orders:
                del orders[: self.give(orders)]
            assert game.state_hash() == planned.state_hash()
            self.done()
        return self.inputs

    def plan(self, game):
        """Return the computer's orders for a phase. Units that go the same way together go in their buttons' order."""
        orders = []
        while not isinstance(order := self.adviser.choose(game.view(1), lambda: None), Done):
            orders.append(order)
            game.apply(order)
        return [order for _, group in groupby(orders, _purpose) for order in _in_slot_order(list(group))]

    def click(self, pixel, purpose, right=False):
        self.inputs[purpose] += 1
        (self.device.rclick if right else self.device.click)(*pixel)

    def done(self):
        self.click(layout.DONE.centre, "done")

    def is_next_to_go(self, move):
        """Tell whether a move's unit is the one that a right click sends."""
        view = self.display.view
        units = view.zones[move.zone].units
        can_go = [move.to in legality.destinations(view, move.zone, unit) for unit in units]
        return can_go.index(True) + 1 == move.slot


class ScrollingOperator(Operator):
    """Has the manual's controls and the right click, which is all that the game had before it had aids."""

    def give(self, orders):
        """Give one or more of the orders, from the first on, and return how many."""
        order = orders[0]
        self.select(order.zone)
        if isinstance(order, Buy):
            self.click(layout.TYPES[order.kind].centre, "order")
        elif isinstance(order, Defend):
            self.click(layout.DEFEND.centre, "order")
        elif isinstance(order, Move) and self.is_next_to_go(order) and self.in_sight(order.to):
            self.click(self.pixel(order.to), "order", right=True)
        else:
            self.click(layout.TROOPS[order.slot - 1].centre, "order")
            self.click(self.display.map_view.markers[order.to].moved(*layout.MAIN[:2]).centre, "order")
        return 1

    def select(self, zone):
        """Click a zone, after clicking towards it until its middle shows."""
        view = self.display.view
        while self.display.zone != zone:
            if zone in view.capitals and view.holds_capital(seat := view.capitals.index(zone) + 1):
                self.click(layout.CAPITALS[seat - 1].centre, "select")
            else:
                self.click(self.pixel(zone), "select" if self.in_sight(zone) else "scroll")

    def in_sight(self, zone):
        return self.display.map_view.part.holds(*map_images(self.display.view.art).full.anchors[zone])

    def pixel(self, zone):
        """Return the pixel of the main display that is nearest to a zone's middle."""
        part = self.display.map_view.part
        anchor = map_images(self.display.view.art).full.anchors[zone]
        x, y = np.clip(anchor, part[:2], part[2:]).tolist()
        return x - part.left + layout.MAIN.left, y - part.top + layout.MAIN.top


class AidedOperator(Operator):
    """Plays on the whole map, where it drags units and buys with the right button. A drag is one input."""

    def give(self, orders):
        """Give one or more of the orders, from the first on, and return how many."""
        order, display = orders[0], self.display
        if not display.map_view.is_whole:
            self.click(layout.MAP.centre, "select")
        if isinstance(order, Move):
            return self.move(orders)
        if isinstance(order, Defend):
            self.select(order.zone)
            self.click(layout.DEFEND.centre, "order")
            return 1
        filling = aids.purchases(display.view, order.zone, order.kind)
        fills = len(filling) > 1 and orders[: len(filling)] == filling
        if order.kind == display.last_bought and not (fills and display.zone == order.zone):
            self.click(self.harness.overview_pixel_of(order.zone), "order", right=True)
            return 1
        self.select(order.zone)
        self.click(layout.TYPES[order.kind].centre, "order", right=fills)
        return len(filling) if fills else 1

    def move(self, orders):
        move, view = orders[0], self.display.view
        target = self.harness.overview_pixel_of(move.to)
        everybody = aids.moves(view, move.zone, aids.movable_slots(view, move.zone), move.to)
        self.inputs["order"] += 1
        if orders[: len(everybody)] == everybody:
            self.harness.drag(self.harness.overview_pixel_of(move.zone), target)
            return len(everybody)
        if move == everybody[0]:
            self.harness.drag(self.harness.overview_pixel_of(move.zone), target, "rclick")
            return 1
        self.select(move.zone)
        self.harness.drag(layout.TROOPS[move.slot - 1].centre, target)
        return 1

    def select(self, zone):
        if self.display.zone != zone:
            self.click(self.harness.overview_pixel_of(zone), "select")


class OneButtonOperator(AidedOperator):
    """Plays on the whole map with plain left clicks."""

    def give(self, orders):
        order = orders[0]
        if not self.display.map_view.is_whole:
            self.click(layout.MAP.centre, "select")
        self.select(order.zone)
        if isinstance(order, Move):
            self.click(layout.TROOPS[order.slot - 1].centre, "order")
            self.click(self.harness.overview_pixel_of(order.to), "order")
        else:
            self.click((layout.TYPES[order.kind] if isinstance(order, Buy) else layout.DEFEND).centre, "order")
        return 1


class KeyOperator(Operator):
    """Plays with the keyboard."""

    def give(self, orders):
        order = orders[0]
        for key in self.arrows_to(order.zone):
            self.pc.key(key)
        if isinstance(order, Move):
            self.pc.key(str(order.slot))
            for _ in range(sorted(self.display.destinations).index(order.to) + 1):
                self.pc.key("Tab")
            self.pc.key("Space")
        else:
            self.pc.key(order.kind if isinstance(order, Buy) else "F")
        return 1

    def done(self):
        self.pc.key("Enter")

    def arrows_to(self, goal):
        view, routes = self.display.view, {self.display.zone: []}
        for zone in (reached := [self.display.zone]):
            for key, way in {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}.items():
                to = aids.zone_towards(view, zone, way, range(len(view.zones)))
                if to is not None and to not in routes:
                    routes[to] = [*routes[zone], key]
                    reached.append(to)
        return routes[goal]
