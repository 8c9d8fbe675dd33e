"""The three levels. They differ in play alone: the armies' sizes go by the skill (BW-21)."""

from collections.abc import Iterator
from dataclasses import replace

from games.boardwarfare.computer import Computer, shopping
from games.boardwarfare.computer.campaign import Campaign
from games.boardwarfare.computer.weights import EASY, HARD, MIX, Weights
from games.boardwarfare.rules.actions import Action
from games.boardwarfare.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe

__all__ = ["Computer", "Easy", "Hard"]


class Easy(Computer):
    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)

    def _new_plan(self, view: View) -> Iterator[Action]:
        # Like most beginners, it has not found out what phase 5 is good for.
        return iter(()) if view.phase == "advance" else super()._new_plan(view)


class Hard(Computer):
    planner = Campaign

    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)

    def choose(self, view: View, breathe: Breathe) -> Action:
        if view.phase == "purchase" and not shopping.helicopters_pay(view):
            return shopping.next_purchase(view, replace(self.weights, mix=MIX), self.dice)
        return super().choose(view, breathe)
