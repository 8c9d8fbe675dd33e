"""The three levels of the computer player. They differ in play alone: the skill sets the armies' sizes (BW-21)."""

from collections.abc import Iterator
from dataclasses import replace

from games.boardwarfare.computer import Computer, purchases
from games.boardwarfare.computer.hard.planner import HardPlan
from games.boardwarfare.computer.weights import EASY, HARD, MIX, Weights
from games.boardwarfare.rules.actions import Action
from games.boardwarfare.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe

__all__ = ["Computer", "Easy", "Hard"]


class Easy(Computer):
    """The easy level, which has a beginner's weights and does not move in phase 5."""

    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)

    def _new_plan(self, view: View) -> Iterator[Action]:
        # Like most beginners, it has not found out what phase 5 is good for.
        return iter(()) if view.phase == "advance" else super()._new_plan(view)


class Hard(Computer):
    """The hard level, which looks ahead to the enemy's reply and relies on helicopters."""

    plan_type = HardPlan

    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action. Where helicopters would be of little use, it buys the default level's army."""
        if view.phase == "purchase" and not purchases.helicopters_pay(view):
            return purchases.next_purchase(view, replace(self.weights, mix=MIX), self.dice)
        return super().choose(view, breathe)
