"""The computer players. Each plans a whole phase at once, and hands the plan out an action at a time."""

from collections.abc import Sequence

from games.wargame.computer.assessment import Assessment, enemy_capitals, steps_from
from games.wargame.computer.hard.movement import HardMovePlanner
from games.wargame.computer.hard.recruitment import HardPurchasePlanner
from games.wargame.computer.hard.targets import Targets
from games.wargame.computer.hard.weights import HardWeights
from games.wargame.computer.movement import MovePlanner, PlannedMove
from games.wargame.computer.recruitment import PurchasePlanner
from games.wargame.computer.weights import EASY, NORMAL, Weights
from games.wargame.rules import legality
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL
from games.wargame.rules.view import View
from retro.rules.dice import Dice
from retro.rules.players import Breathe

_Step = PlannedMove | Defend | Buy


class Computer:
    """The normal level, which judges battles by a rule of thumb."""

    def __init__(self, dice: Dice, weights: Weights = NORMAL) -> None:
        self.dice = dice
        self.weights = weights
        self._steps: list[_Step] = []
        self._planned_for: object = None

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action of the plan. A new plan is made first if the old one does not fit the view."""
        if view.phase in CLAIMING_PHASES:
            return self._claim(view)
        situation = view.seat, view.round, view.phase, [zone.owner for zone in view.zones]
        action = self._next_action(view) if situation == self._planned_for else None
        if action is None:
            breathe()
            self._steps = list(self._plan(Assessment(view, self.weights), breathe))
            action = self._next_action(view) or Done()
        self._planned_for = None if isinstance(action, Done) else situation
        return action

    def _plan(self, assessment: Assessment, breathe: Breathe) -> Sequence[_Step]:
        if assessment.view.phase == "movement":
            return MovePlanner(assessment).plan()
        return PurchasePlanner(assessment).plan()

    def _next_action(self, view: View) -> Action | None:
        """Take the next action off the plan. Return None if the position is not the one that it was made for."""
        if not self._steps:
            return Done()
        step = self._steps.pop(0)
        seen = view.zones[step.zone]
        action: Action
        if isinstance(step, PlannedMove):
            if step.unit not in seen.units:
                return None
            action = Move(step.zone, seen.units.index(step.unit) + 1, step.to)
        elif isinstance(step, Defend) and seen.defend:
            return None
        else:
            action = step
        return None if legality.why_illegal(view, action) else action

    def _claim(self, view: View) -> Claim:
        """Pick a zone in the Zone Distributor: first a sheltered capital far from the others, then zones around it."""
        weights = self.weights
        capital = view.capitals[view.seat - 1]
        steps = steps_from(view, enemy_capitals(view) if capital is None else [capital])

        def worth(zone: int) -> int:
            owners = [view.zones[n].owner for n in view.zones[zone].neighbours]
            if capital is None:
                return weights.claim_far_from_capitals * steps[zone] - weights.claim_exposure * len(owners)
            return weights.claim_joined * owners.count(view.seat) - weights.claim_near_capital * steps[zone]

        free = [n for n, zone in enumerate(view.zones) if zone.owner == NEUTRAL]
        self.dice.shuffle(free)
        return Claim(max(free, key=worth))


class Easy(Computer):
    """The easy level, which plans as the normal one does but with worse weights."""

    def __init__(self, dice: Dice, weights: Weights = EASY) -> None:
        super().__init__(dice, weights)


class Hard(Computer):
    """The hard level, which scores every attack and purchase by tuned weights."""

    def _plan(self, assessment: Assessment, breathe: Breathe) -> Sequence[_Step]:
        targets = Targets(assessment, HardWeights())
        if assessment.view.phase == "movement":
            return HardMovePlanner(targets, breathe).plan()
        return HardPurchasePlanner(targets, breathe).plan()
