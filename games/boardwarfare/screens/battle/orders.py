"""One seat's standing orders: go to a hex, sleep, and skip this turn (BW-174).

They are an aid. They know only the seat's views, and give only ordinary moves.
"""

from math import isqrt
from typing import NamedTuple

from games.boardwarfare.rules import movement, weather
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance
from games.boardwarfare.rules.state import MOVING_PHASES, Unit, View
from games.boardwarfare.screens.battle import routes
from games.boardwarfare.screens.battle.forecast import visible_enemies

NEAR = 3
"""How near an enemy must appear to wake a unit, or to halt one that was sent off with enemies about."""
_FAR = max(weather.SIGHT.values())


class GoTo(NamedTuple):
    """An order to go to a hex."""

    goal: int
    by_air: bool
    spread: int
    """How far from the goal the unit may end, if others of its group are in the way."""
    watch: int
    """How near an enemy must appear to halt it."""


class Orders:
    """What one seat has told its units to do, by their hexes. Call `update` with each view in which it is to act."""

    def __init__(self) -> None:
        self.going: dict[int, GoTo] = {}
        self.asleep: set[int] = set()
        self.skipped: set[int] = set()
        """The units that are left alone for this turn."""
        self.moved: set[int] = set()
        """The units that have acted in this phase."""
        self.halted: list[int] = []
        """The units whose orders an enemy has ended, until the screen has told of them."""
        self.unmoved = 0
        """How many units had no orders and had not moved when phase 1 was ended, until the screen has told of it."""
        self._marching: list[int] = []
        """The units that are to carry out their orders now, in turn."""
        self._view: View | None = None
        self._acting: int | None = None
        """The hex of the unit that was given the last action."""

    def has_orders(self, hex_: int) -> bool:
        """Return whether a unit is on its way, asleep or skipped."""
        return hex_ in self.going or hex_ in self.asleep or hex_ in self.skipped

    def cancel(self, hex_: int) -> None:
        """Take back whatever a unit was told."""
        self.going.pop(hex_, None)
        self.asleep.discard(hex_)
        self.skipped.discard(hex_)

    def send(self, view: View, units: list[Unit], goal: int, by_air: bool) -> int:
        """Order units to a hex, and have them set out. Return how many have a way there."""
        enemies = visible_enemies(view)
        # A disc of this radius has about twice as many hexes as there are units.
        spread = isqrt(len(units)) if len(units) > 1 else 0
        sent = []
        for unit in units:
            flies = by_air and movement.can_fly(view, unit)
            if flies or unit.hex in routes.costs_to(view, unit, goal):
                in_contact = any(distance(unit.hex, enemy.hex) <= _FAR for enemy in enemies)
                self.cancel(unit.hex)
                self.going[unit.hex] = GoTo(goal, flies, spread, NEAR if in_contact else _FAR)
                sent.append(unit.hex)
        self.march(sent)
        return len(sent)

    def march(self, hexes: list[int]) -> None:
        """Have these units carry out their orders now. Those in front go first, to make room."""
        self._marching = sorted(hexes, key=lambda hex_: (distance(hex_, self.going[hex_].goal), hex_))

    def next_move(self, view: View) -> Move | Fly | None:
        """Return the next move of the march that is under way, or None once it is over."""
        units = view.by_hex()
        while self._marching:
            hex_ = self._marching[0]
            if order := self.going.get(hex_):
                unit = units[hex_]
                flies = order.by_air and movement.can_fly(view, unit)
                if move := (routes.next_flight if flies else routes.next_walk)(view, unit, order.goal):
                    self._acting = hex_
                    return move
                if self._is_over(view, unit, order):
                    del self.going[hex_]
            del self._marching[0]
        return None

    def note_action(self, hex_: int) -> None:
        """Note that the player gives a unit an action of his own, which replaces its orders."""
        self.cancel(hex_)
        self._acting = hex_

    def update(self, view: View) -> None:
        """Follow the unit that has just moved, and end the orders that no longer hold."""
        before, self._view = self._view, view
        acting, self._acting = self._acting, None
        if before is None:
            return
        was, now = ({unit.hex: unit for unit in each.army(view.seat)} for each in (before, view))
        if view.round != before.round:
            self.skipped.clear()
        if (view.round, view.phase) != (before.round, before.phase):
            self.moved.clear()
            self._marching.clear()
        elif acting is not None and now.get(acting) != was[acting]:
            end = min(now.keys() - was.keys(), default=acting)
            self._follow(acting, end)
            was[end] = was[acting]
        elif acting is not None:
            # The move came to nothing, and would again.
            self._marching = self._marching[1:]
        elif view.phase in MOVING_PHASES:
            # A unit whose move was undone has lost its orders too.
            for hex_ in was:
                if now.get(hex_) != was[hex_]:
                    self.cancel(hex_)
                    self.moved.discard(hex_)
        for hex_ in [*self.going, *self.asleep, *self.skipped]:
            unit, earlier = now.get(hex_), was.get(hex_)
            if not unit or not earlier or unit.kind != earlier.kind or unit.morale > earlier.morale:
                self.cancel(hex_)
        self.halted = [hex_ for hex_ in self.halted if hex_ in now]
        self._halt_at_new_enemies(before, view)

    def _follow(self, start: int, end: int) -> None:
        self.moved.discard(start)
        self.moved.add(end)
        self._marching = [end if hex_ == start else hex_ for hex_ in self._marching]
        if (order := self.going.pop(start, None)) and end != order.goal:
            self.going[end] = order

    def _halt_at_new_enemies(self, before: View, view: View) -> None:
        known = {(enemy.hex, enemy.kind) for enemy in visible_enemies(before)}
        new = [enemy.hex for enemy in visible_enemies(view) if (enemy.hex, enemy.kind) not in known]
        watches = dict.fromkeys(sorted(self.asleep), NEAR) | {hex_: order.watch for hex_, order in self.going.items()}
        for hex_, watch in watches.items():
            if any(distance(hex_, enemy) <= watch for enemy in new):
                self.cancel(hex_)
                self.moved.discard(hex_)
                self.halted.append(hex_)

    def _is_over(self, view: View, unit: Unit, order: GoTo) -> bool:
        """Return whether a unit that can get no nearer now has no reason to try again."""
        units, apart = view.by_hex(), distance(unit.hex, order.goal)
        beside = [units[hex_] for hex_ in NEIGHBOURS[unit.hex] if hex_ in units]
        at_taken_goal = apart == 1 and order.goal in units
        if apart <= order.spread or at_taken_goal or any(other.team != unit.team for other in beside):
            return True
        # With all its MP and no friend to wait for, it is stuck.
        return unit.mp == weather.allowance(view, unit) and not unit.stopped and not beside
