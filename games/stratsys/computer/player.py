"""Picks one order at a time, carries it out, and looks again."""

from msgspec.structs import replace

from games.stratsys.computer.areas import only
from games.stratsys.computer.chart import Chart
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.guard import Guard
from games.stratsys.computer.marches import Marches
from games.stratsys.computer.ratings import rate
from games.stratsys.computer.strikes import Strikes
from games.stratsys.computer.survey import Order, Survey, Turn
from games.stratsys.computer.weights import EASY, NORMAL, PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Move, Skip
from games.stratsys.rules.state import ATTACK_MP, View
from retro.rules.dice import Dice
from retro.rules.players import Breathe


class Computer:
    def __init__(self, dice: Dice, weights: Weights = NORMAL) -> None:
        self.dice = dice
        self.weights = weights
        self._last: View | None = None
        self._expected: View | None = None
        self._plan: list[Action] = []
        self._quiet_since = 0

    def choose(self, view: View, breathe: Breathe) -> Action:
        if view.winners is not None:
            return Skip()
        self._catch_up(view)
        if not self._plan:
            order = self._best_order(view, breathe)
            self._plan = list(order.actions) if order else [Skip()]
        action = self._plan.pop(0)
        self._expected = None
        if isinstance(action, Move):
            self._expected = _after(view, action)
            start = action.x, action.y
            self._turn.wakes[action.to] = self._turn.wakes.pop(start, 0) | only(start)
        return action

    def _catch_up(self, view: View) -> None:
        """Forget whatever this view has made stale. It may be of another turn, or of another game."""
        last, self._last = self._last, view
        if last is None or (last.ground, last.figures) != (view.ground, view.figures):
            self._chart = Chart(view)
            self._ratings = rate(view, self._chart, self.weights)
            last = None
        if last is None or len(last.units) != len(view.units) or last.round > view.round:
            self._quiet_since = view.round
        if last is None or (last.round, last.to_move) != (view.round, view.to_move) or last.mp <= view.mp:
            lull = view.round - self._quiet_since
            self._turn = Turn(patience=max(0, PER_CENT - lull * self.weights.impatience))
        if view != self._expected:
            self._plan = []

    def _best_order(self, view: View, breathe: Breathe) -> Order | None:
        survey = Survey(view, self._chart, self._ratings, self.weights, self._turn, self.dice)
        return self._decide(survey, Danger(survey), breathe)

    def _decide(self, survey: Survey, danger: Danger, breathe: Breathe) -> Order | None:
        breathe()
        orders = Strikes(survey, danger).orders() if survey.mp >= ATTACK_MP else []
        if not survey.hurried or danger.risk > self._turn.accepted_risk:
            breathe()
            guards = [order for order in Guard(survey, danger).orders() if self._profit(order) > 0]
            self._turn.accepted_risk = 0 if guards else danger.risk
            orders += guards
        orders = [self._with_whim(order) for order in orders if order.gain > 0]
        if good := [order for order in orders if self._profit(order) > 0]:
            main = max(good, key=self._profit)
            if survey.hurried:
                return main
            # The best bargain goes first, as it may make the main order needless, but never at its expense.
            return max((o for o in good if o is main or o.mp + main.mp <= survey.mp), key=_bargain)
        breathe()
        return Marches(survey, danger).order() or max(orders, key=_bargain, default=None)

    def _with_whim(self, order: Order) -> Order:
        whim = self.dice.below(self.weights.whim + 1)
        return replace(order, gain=order.gain * (PER_CENT + whim) // PER_CENT)

    def _profit(self, order: Order) -> int:
        return order.gain - order.mp * self.weights.mp


class Easy(Computer):
    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)


def _bargain(order: Order) -> int:
    return order.gain * PER_CENT // order.mp


def _after(view: View, move: Move) -> View:
    """The view that follows a move, if the turn goes on."""
    mover = view.unit_at(move.x, move.y)
    assert mover is not None
    x, y = move.to
    units = tuple(replace(unit, x=x, y=y) if unit is mover else unit for unit in view.units)
    return replace(view, units=units, mp=view.mp - play.step_cost(view, mover, mover.square))
