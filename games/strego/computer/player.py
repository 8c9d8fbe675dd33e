"""The player: one plan a turn, and one run of actions a phase."""

from collections.abc import Iterator

from games.strego.computer import sites
from games.strego.computer.investing import Investor
from games.strego.computer.marching import Marshal
from games.strego.computer.placing import placements
from games.strego.computer.plan import Plan
from games.strego.computer.shopping import Shopper
from games.strego.computer.survey import Survey
from games.strego.computer.weights import Weights
from games.strego.rules.actions import Action, Done
from games.strego.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe, do_nothing


class Computer:
    """Each run of actions reads the newest view before it offers one, so a stale plan is poor but never illegal."""

    _view: View
    _plan: Plan

    def __init__(self, dice: Dice, weights: Weights | None = None) -> None:
        self.dice, self.weights = dice, weights or Weights()
        self._breathe: Breathe = do_nothing
        self._homes: dict[int, int] = {}
        self._sites: dict[int, int] = {}
        self._turn: tuple[int, int] | None = None
        self._phase = ""
        self._actions: Iterator[Action] = iter(())

    def choose(self, view: View, breathe: Breathe) -> Action:
        self._view, self._breathe = view, breathe
        if self._turn != (view.round, view.to_move):
            self._turn, self._phase = (view.round, view.to_move), ""
            self._plan = self._make_plan()
        if self._phase != view.phase:
            self._phase, self._actions = view.phase, self._run()
        return next(self._actions, Done())

    def _make_plan(self) -> Plan:
        self._breathe()
        survey = Survey(self._view, self.weights)
        if survey.seat not in self._homes:
            self._homes[survey.seat] = sites.find_home(survey, self.dice)
        plan = Plan(survey, self._homes[survey.seat], self._sites.get(survey.seat))
        if plan.city:
            self._sites[survey.seat] = plan.city.main
        return plan

    def _run(self) -> Iterator[Action]:
        def now() -> View:
            return self._view

        if self._view.phase == "status":
            shopper = Investor if self.weights.foresight else Shopper
            return shopper(now, self._plan, lambda: self._breathe()).actions()
        if self._view.phase == "placement":
            return placements(now, self._plan, self.dice)
        return Marshal(now, self._plan, lambda: self._breathe()).actions()
