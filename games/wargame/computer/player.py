"""The computer plans a whole phase in one pass over the map, and hands the plan out an action at a time."""

from games.wargame.computer import claims
from games.wargame.computer.campaign import GeneralStaff, WarOffice
from games.wargame.computer.movement import March, Staff
from games.wargame.computer.recruitment import Office
from games.wargame.computer.survey import Survey
from games.wargame.computer.weights import EASY, HARD, USUAL, Weights
from games.wargame.rules import orders
from games.wargame.rules.actions import Action, Buy, Defend, Done, Move
from games.wargame.rules.view import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe

_Step = March | Defend | Buy


class Computer:
    def __init__(self, dice: Dice, weights: Weights = USUAL) -> None:
        self.dice, self.weights = dice, weights
        self._steps: list[_Step] = []
        self._made_for: object = None

    def choose(self, view: View, breathe: Breathe) -> Action:
        if view.phase in ("capital", "claim"):
            return claims.choose(view, self.weights, self.dice)
        occasion = view.seat, view.round, view.phase, [zone.owner for zone in view.zones]
        action = self._next(view) if occasion == self._made_for else None
        if action is None:
            breathe()
            self._steps = self._plan(Survey(view, self.weights), breathe)
            action = self._next(view) or Done()
        self._made_for = None if isinstance(action, Done) else occasion
        return action

    def _plan(self, survey: Survey, breathe: Breathe) -> list[_Step]:
        return [*(Staff if survey.view.phase == "movement" else Office)(survey).plan()]

    def _next(self, view: View) -> Action | None:
        """The plan's next action, or None if the position is not the one that it was made for."""
        if not self._steps:
            return Done()
        step = self._steps.pop(0)
        seen = view.zones[step.zone]
        action: Action
        if isinstance(step, March):
            if step.unit not in seen.units:
                return None
            action = Move(step.zone, seen.units.index(step.unit) + 1, step.to)
        elif isinstance(step, Defend) and seen.defend:
            return None
        else:
            action = step
        return None if orders.why_not(view, action) else action


class Easy(Computer):
    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)


class Hard(Computer):
    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)

    def _plan(self, survey: Survey, breathe: Breathe) -> list[_Step]:
        return [*(GeneralStaff if survey.view.phase == "movement" else WarOffice)(survey, breathe).plan()]
