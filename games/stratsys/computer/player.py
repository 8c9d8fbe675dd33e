"""The easy and normal computer players. They pick one order at a time, carry it out, and look again."""

from msgspec.structs import replace

from games.stratsys.computer.analysis import Analysis, Order, TurnMemory, rate
from games.stratsys.computer.areas import only
from games.stratsys.computer.danger import Danger
from games.stratsys.computer.guard import Guard
from games.stratsys.computer.marches import Marches
from games.stratsys.computer.pathfinding import Pathfinder
from games.stratsys.computer.strikes import Strikes
from games.stratsys.computer.weights import EASY, NORMAL, PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Move, Skip
from games.stratsys.rules.state import ATTACK_MP, View
from retro.rules.dice import Dice
from retro.rules.players import Breathe


class Computer:
    """The normal computer player. It weighs attacks, defences and marches, without looking ahead."""

    def __init__(self, dice: Dice, weights: Weights = NORMAL) -> None:
        self.dice = dice
        self.weights = weights
        self._last: View | None = None
        self._expected: View | None = None
        self._plan: list[Action] = []
        self._quiet_since = 0

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action of the current order, first choosing a new order if need be."""
        if view.winners is not None:
            return Skip()
        self._refresh(view)
        if not self._plan:
            order = self._best_order(view, breathe)
            self._plan = list(order.actions) if order else [Skip()]
        action = self._plan.pop(0)
        self._expected = None
        if isinstance(action, Move):
            self._expected = _after(view, action)
            start = action.x, action.y
            self._turn.visited[action.to] = self._turn.visited.pop(start, 0) | only(start)
        return action

    def _refresh(self, view: View) -> None:
        """Forget whatever this view has made stale. It may be of another turn, or of another game."""
        last, self._last = self._last, view
        if last is None or (last.ground, last.figures) != (view.ground, view.figures):
            self._begin_scenario(view)
            last = None
        if last is None or len(last.units) != len(view.units) or last.round > view.round:
            self._quiet_since = view.round
        if last is None or (last.round, last.to_move) != (view.round, view.to_move) or last.mp <= view.mp:
            self._turn = self._begin_turn(view)
        if view != self._expected:
            self._plan = []

    def _begin_scenario(self, view: View) -> None:
        self._pathfinder = Pathfinder(view)
        self._ratings = rate(view, self._pathfinder, self.weights)

    def _begin_turn(self, view: View) -> TurnMemory:
        quiet_rounds = view.round - self._quiet_since
        return TurnMemory(patience=max(0, PER_CENT - quiet_rounds * self.weights.impatience))

    def _best_order(self, view: View, breathe: Breathe) -> Order | None:
        analysis = Analysis(view, self._pathfinder, self._ratings, self.weights, self._turn, self.dice)
        return self._decide(analysis, Danger(analysis), breathe)

    def _decide(self, analysis: Analysis, danger: Danger, breathe: Breathe) -> Order | None:
        """Return the best attack or defence, or else a march, or None to end the turn."""
        breathe()
        orders = Strikes(analysis, danger).orders() if analysis.mp >= ATTACK_MP else []
        if not analysis.hurried or danger.risk > self._turn.accepted_risk:
            breathe()
            guards = [order for order in Guard(analysis, danger).orders() if self._profit(order) > 0]
            self._turn.accepted_risk = 0 if guards else danger.risk
            orders += guards
        orders = [self._with_noise(order) for order in orders if order.gain > 0]
        if good := [order for order in orders if self._profit(order) > 0]:
            main = max(good, key=self._profit)
            if analysis.hurried:
                return main
            # The best gain per MP goes first, as it may make the main order needless, but never at its expense.
            return max((o for o in good if o is main or o.mp + main.mp <= analysis.mp), key=_gain_per_mp)
        breathe()
        return Marches(analysis, danger).order() or max(orders, key=_gain_per_mp, default=None)

    def _with_noise(self, order: Order) -> Order:
        """Return an order with its gain raised by a random part, so that games differ."""
        noise = self.dice.below(self.weights.noise + 1)
        return replace(order, gain=order.gain * (PER_CENT + noise) // PER_CENT)

    def _profit(self, order: Order) -> int:
        """Return an order's gain less the worth of its MP."""
        return order.gain - order.mp * self.weights.mp


class Easy(Computer):
    """The easy computer player: the normal one, with weights that make it overlook things."""

    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)


def _gain_per_mp(order: Order) -> int:
    return order.gain * PER_CENT // order.mp


def _after(view: View, move: Move) -> View:
    """Return the view that follows a move, if the turn goes on."""
    mover = view.unit_at(move.x, move.y)
    assert mover is not None
    x, y = move.to
    units = tuple(replace(unit, x=x, y=y) if unit is mover else unit for unit in view.units)
    return replace(view, units=units, mp=view.mp - play.step_cost(view, mover, mover.square))
