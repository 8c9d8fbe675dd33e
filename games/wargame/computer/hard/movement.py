"""The hard level's plan for a movement phase."""

from typing import NamedTuple

from games.wargame.computer.assessment import steps_from
from games.wargame.computer.hard.targets import Targets
from games.wargame.computer.movement import MovePlan, PlannedMove
from games.wargame.rules.actions import Defend
from games.wargame.rules.state import NEUTRAL, STATS, Unit
from retro.rules.players import Breathe

_POINTS_A_SHOT = 40
"""What makes up for one shot less, when it chooses which units go first."""


class _Reinforcement(NamedTuple):
    """Units that could join the battle at one target."""

    gain: int
    """For each unit that moves."""
    moves: list[PlannedMove]


class HardMovePlanner(MovePlan):
    """Shares the units out over the whole front, by what each adds to a battle."""

    def __init__(self, targets: Targets, breathe: Breathe) -> None:
        super().__init__(targets.assessment)
        self.targets = targets
        self.breathe = breathe

    def plan(self) -> list[PlannedMove | Defend]:
        """Return the phase's moves and switches of defend mode, in order."""
        self._reinforce()
        for target in self.targets.zones:
            zone, shots = self.view.zones[target], self._shots_at(target)
            if zone.owner == self.view.seat:
                if (
                    not zone.defend
                    and 1000 * shots >= self.targets.weights.defend_odds * self.targets.resistance[target]
                ):
                    self.steps.append(Defend(target))
            elif zone.owner == NEUTRAL and shots < STATS["N"].strength:
                self.flee(target)
        self._advance()
        return self.steps

    def _reinforce(self) -> None:
        """Keep sending the units that gain the most each, anywhere on the front."""
        options: dict[int, _Reinforcement] = {}
        while self.targets.zones:
            self.breathe()
            for target in self.targets.zones:
                if target not in options:
                    options[target] = self._best_reinforcement(target)
            best = max((options[target] for target in self.targets.zones), key=lambda option: option.gain)
            if not best.moves:
                return
            self._send(best.moves)
            for move in best.moves:
                for zone in self._neighbours(move.zone):
                    options.pop(zone, None)

    def _shots(self, unit: Unit, target: int) -> int:
        stats = STATS[unit.kind]
        return stats.defence if self.assessment.owners[target] == self.view.seat else stats.attack

    def _shots_at(self, target: int) -> int:
        return sum([self._shots(unit, target) for unit in self.present[target]])

    def _best_reinforcement(self, target: int) -> _Reinforcement:
        offers = self._offers(target)
        shots = self._shots_at(target)
        to_beat = self.targets.gain(target, shots)
        best = _Reinforcement(0, [])
        for count, (move, cost) in enumerate(offers, 1):
            shots += self._shots(move.unit, target)
            if self.assessment.turns_left or self.assessment.by_forces:
                to_beat += cost
            gain = (self.targets.gain(target, shots) - to_beat) // count
            if gain > best.gain:
                best = _Reinforcement(gain, [move for move, _ in offers[:count]])
        return best

    def _offers(self, target: int) -> list[tuple[PlannedMove, int]]:
        """Return as many moves to a target as fit, the best first, each with what it costs to take that unit away."""
        targets, weights = self.targets, self.targets.weights
        is_enemy = self.assessment.owners[target] not in (NEUTRAL, self.view.seat)
        offers = []
        for zone in self.assessment.bases(target):
            has_other_enemies = targets.enemy_neighbours[zone] > (1 if is_enemy else 0)
            left = len(self.present[zone])
            for unit in sorted(self.idle[zone], key=lambda unit: -STATS[unit.kind].attack):
                if not self._shots(unit, target):
                    continue
                cost = weights.unit_cost
                # An air unit is home again before the enemy moves.
                if unit.kind != "A":
                    left -= 1
                    if has_other_enemies:
                        cost += weights.border_cost + (0 if left else weights.last_unit_cost)
                    if zone == self.assessment.capital and targets.to_capital <= 1:
                        cost += weights.capital_cost
                offers.append((PlannedMove(zone, unit, target), cost))
        offers.sort(key=lambda offer: offer[1] - _POINTS_A_SHOT * self._shots(offer[0].unit, target))
        return offers[: max(0, self.room[target])]

    def _advance(self) -> None:
        """Move each unit that has no foreign zone beside it a step towards one, except a threatened capital's."""
        assessment = self.assessment
        to_front = steps_from(self.view, assessment.targets)
        for zone in sorted(assessment.own, key=to_front.__getitem__):
            if to_front[zone] <= 1 or (zone == assessment.capital and self.targets.to_capital <= 2):
                continue
            onward = [n for n in self._neighbours(zone) if to_front[n] < to_front[zone]]
            for unit in list(self.idle[zone]):
                if open_zones := [n for n in onward if self.room[n] > 0 and not self.view.zones[n].under_attack]:
                    to = max(open_zones, key=lambda n: (n in assessment.borders, self.room[n]))
                    self._send([PlannedMove(zone, unit, to)])
