"""The computer player, which makes one plan a turn and one sequence of actions a phase."""

from collections.abc import Iterator

from games.strego.computer import sites
from games.strego.computer.assessment import Assessment
from games.strego.computer.moving import TroopMover
from games.strego.computer.placing import placements
from games.strego.computer.plan import Plan
from games.strego.computer.shopping import Investor, Shopper
from games.strego.computer.weights import Weights
from games.strego.rules.actions import Action, Done
from games.strego.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe, do_nothing


class Computer:
    """A computer player, whose level is set by its weights.

    Each action is chosen from the newest view, so a stale plan plays poorly but never illegally.
    """

    _view: View
    _plan: Plan

    def __init__(self, dice: Dice, weights: Weights | None = None) -> None:
        self.dice = dice
        self.weights = weights or Weights()
        self._breathe: Breathe = do_nothing
        self._homes: dict[int, int] = {}
        self._sites: dict[int, int] = {}
        self._turn: tuple[int, int] | None = None
        self._phase = ""
        self._actions: Iterator[Action] = iter(())

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action of the seat to move."""
        self._view = view
        self._breathe = breathe
        if self._turn != (view.round, view.to_move):
            self._turn = view.round, view.to_move
            self._phase = ""
            self._plan = self._make_plan()
        if self._phase != view.phase:
            self._phase = view.phase
            self._actions = self._phase_actions()
        return next(self._actions, Done())

    def _make_plan(self) -> Plan:
        self._breathe()
        assessment = Assessment(self._view, self.weights)
        if assessment.seat not in self._homes:
            self._homes[assessment.seat] = sites.find_home(assessment, self.dice)
        plan = Plan(assessment, self._homes[assessment.seat], self._sites.get(assessment.seat))
        if plan.city:
            self._sites[assessment.seat] = plan.city.main
        return plan

    def _phase_actions(self) -> Iterator[Action]:
        def current_view() -> View:
            return self._view

        if self._view.phase == "status":
            shopper = Investor if self.weights.forecast_budget else Shopper
            return shopper(current_view, self._plan, lambda: self._breathe()).actions()
        if self._view.phase == "placement":
            return placements(current_view, self._plan, self.dice)
        return TroopMover(current_view, self._plan, lambda: self._breathe()).actions()
