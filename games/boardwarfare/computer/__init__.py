"""Board Warfare's computer player (BW-110 to BW-115).

It plans a phase at a time, from its own view: `purchases.py` buys, `planner.py` moves, `air_strikes.py` gives the
orders of phase 2, and `battles.py` picks the targets of phase 3. `hard/` has what the hard level adds.
"""

from collections.abc import Iterator

from games.boardwarfare.computer import air_strikes, battles, planner, purchases
from games.boardwarfare.computer.routes import Routes
from games.boardwarfare.computer.weights import DEFAULT, Weights
from games.boardwarfare.rules.actions import Action, Done, Fly, Move, Target
from games.boardwarfare.rules.state import MOVING_PHASES, View
from retro.rules.dice import Dice
from retro.rules.players import Breathe, do_nothing


class Computer:
    """The default level of the computer player, and the base of the other two."""

    plan_type = planner.Plan

    def __init__(self, dice: Dice, weights: Weights = DEFAULT) -> None:
        self.dice, self.weights = dice, weights
        self._routes = Routes(weights.mine_detour)
        self._breathe: Breathe = do_nothing
        self._plan: Iterator[Action] = iter(())
        self._view: View
        self._last: Action = Done()

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action of this phase's plan, making a new plan first if need be."""
        if view.phase == "purchase":
            return purchases.next_purchase(view, self.weights, self.dice)
        goes_on = not isinstance(self._last, Done) and _follows(self._view, self._last, view)
        self._view = view
        self._breathe = breathe
        if not goes_on:
            self._plan = self._new_plan(view)
        self._last = next(self._plan, Done())
        return self._last

    def _new_plan(self, view: View) -> Iterator[Action]:
        """Return the actions of a whole phase, each worked out as it is asked for."""
        # A plan outlives one call, so it asks for the latest view and the latest way to breathe.
        if view.phase in MOVING_PHASES:
            return planner.orders(
                lambda: self._view, self.plan_type, self._routes, self.weights, lambda: self._breathe()
            )
        if view.phase == "air":
            return air_strikes.orders(lambda: self._view, self.weights)
        if view.phase == "targeting":
            return battles.attacks(view, self.weights, lambda: self._breathe())
        return iter(())


def _follows(before: View, action: Action, after: View) -> bool:
    """Return whether nothing but that action can have happened between two views. A restored game needs a new plan."""
    if (before.round, before.seat, before.phase) != (after.round, after.seat, after.phase):
        return False
    if (before.terrain, before.weather, before.figures) != (after.terrain, after.weather, after.figures):
        return False
    now = after.by_hex()
    actor = getattr(action, "unit", None)
    if isinstance(action, Target) and (action.unit not in now or now[action.unit].target != action.at):
        return False
    others_stand = all(now.get(unit.hex) == unit for unit in before.units if unit.hex != actor)
    return others_stand and (isinstance(action, Move | Fly) or len(before.units) == len(after.units))
