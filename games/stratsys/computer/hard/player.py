"""The hard computer player."""

from games.stratsys.computer.analysis import Analysis, Order, TurnMemory
from games.stratsys.computer.hard.grids import Distances
from games.stratsys.computer.hard.orders import OrderSearch
from games.stratsys.computer.hard.outlook import Outlook
from games.stratsys.computer.hard.weights import HardWeights
from games.stratsys.computer.player import Computer
from games.stratsys.computer.weights import PER_CENT
from games.stratsys.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe


class Hard(Computer):
    """The hard computer player. It falls back on the normal one in a stalemate, and in a very long turn."""

    def __init__(self, dice: Dice, weights: HardWeights = HardWeights()) -> None:  # noqa: B008 - it is immutable
        super().__init__(dice)
        self._hard_weights = weights
        self._outlook: Outlook | None = None
        self._orders = self._quiet = self._unit_count = 0

    def _begin_scenario(self, view: View) -> None:
        super()._begin_scenario(view)
        self._distances = Distances(self._pathfinder)
        self._quiet = 0

    def _begin_turn(self, view: View) -> TurnMemory:
        self._outlook, self._orders = None, 0
        if len(view.units) == self._unit_count:
            self._quiet += 1
        return super()._begin_turn(view)

    def _best_order(self, view: View, breathe: Breathe) -> Order | None:
        weights = self._hard_weights
        if len(view.units) != self._unit_count:
            self._outlook, self._unit_count = None, len(view.units)
            self._quiet = self._quiet * weights.quiet_kept // PER_CENT
        self._orders += 1
        # An outnumbered team does not force a decision.
        is_stalemate = self._quiet > weights.stalemate and 2 * len(view.team(view.to_move)) >= len(view.units)
        if is_stalemate or self._orders > weights.orders:
            return super()._best_order(view, breathe)
        # Unlike the normal level's, its units may go back the way that they came.
        self._turn.visited.clear()
        analysis = Analysis(view, self._pathfinder, self._ratings, self.weights, self._turn, self.dice)
        breathe()
        self._outlook = self._outlook or Outlook(analysis, self._distances, weights, self._quiet)
        return OrderSearch(analysis, self._outlook, self._distances, weights).best(breathe)
