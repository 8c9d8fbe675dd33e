"""Board Warfare's computer player (BW-110 to BW-115). It plans a phase at a time, from its own view."""

from collections.abc import Iterator

from games.boardwarfare.computer import fire, march, raids, shopping
from games.boardwarfare.computer.routes import Routes
from games.boardwarfare.computer.weights import USUAL, Weights
from games.boardwarfare.rules.actions import Action, Done, Fly, Move, Target
from games.boardwarfare.rules.state import MOVING_PHASES, View
from retro.rules.dice import Dice
from retro.rules.players import Breathe, hold_breath


class Computer:
    planner = march.Plan

    def __init__(self, dice: Dice, weights: Weights = USUAL) -> None:
        self.dice, self.weights = dice, weights
        self._routes = Routes(weights.mine_detour)
        self._breathe: Breathe = hold_breath
        self._plan: Iterator[Action] = iter(())
        self._view: View
        self._last: Action = Done()

    def choose(self, view: View, breathe: Breathe) -> Action:
        if view.phase == "purchase":
            return shopping.next_purchase(view, self.weights, self.dice)
        goes_on = not isinstance(self._last, Done) and _follows(self._view, self._last, view)
        self._view, self._breathe = view, breathe
        if not goes_on:
            self._plan = self._new_plan(view)
        self._last = next(self._plan, Done())
        return self._last

    def _new_plan(self, view: View) -> Iterator[Action]:
        # A plan outlives one call, so it asks for the latest view and the latest way to breathe.
        if view.phase in MOVING_PHASES:
            return march.orders(lambda: self._view, self.planner, self._routes, self.weights, lambda: self._breathe())
        if view.phase == "air":
            return raids.orders(lambda: self._view, self.weights)
        if view.phase == "targeting":
            return fire.attacks(view, self.weights, lambda: self._breathe())
        return iter(())


def _follows(before: View, action: Action, after: View) -> bool:
    """Whether nothing but that action can have happened in between. A restored game needs a new plan."""
    if (before.round, before.seat, before.phase) != (after.round, after.seat, after.phase):
        return False
    if (before.terrain, before.weather, before.figures) != (after.terrain, after.weather, after.figures):
        return False
    now, actor = after.by_hex(), getattr(action, "unit", None)
    if isinstance(action, Target) and (action.unit not in now or now[action.unit].target != action.at):
        return False
    others_stand = all(now.get(unit.hex) == unit for unit in before.units if unit.hex != actor)
    return others_stand and (isinstance(action, Move | Fly) or len(before.units) == len(after.units))
