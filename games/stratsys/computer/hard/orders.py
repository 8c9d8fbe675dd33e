"""Finds the hard level's next order: the move or attack that gains the most points for its MP."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from games.stratsys.computer.analysis import Analysis, Order
from games.stratsys.computer.areas import only
from games.stratsys.computer.danger import CERTAIN, odds_of_hit
from games.stratsys.computer.hard.grids import Distances, Grid, Steps, best_square, box_around, steps_grid
from games.stratsys.computer.hard.outlook import ONE_LOSS, Outlook, engaged, risk_of
from games.stratsys.computer.hard.weights import HardWeights
from games.stratsys.computer.weights import PER_CENT
from games.stratsys.rules import play
from games.stratsys.rules.actions import Attack
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, LEADER, LEADER_RANGE, Square, Unit
from retro.rules.players import Breathe

_TENTHS = 10
_IMPOSSIBLE = -(2**40)


class _Choice(NamedTuple):
    """A unit's walk to a square, and perhaps its attack from there."""

    score: int
    """The points that it gains for 100 MP."""
    unit: Unit
    square: Square
    target: Unit | None = None


class OrderSearch:
    """Compares the orders that can be given in one position."""

    def __init__(self, analysis: Analysis, outlook: Outlook, distances: Distances, weights: HardWeights) -> None:
        self._analysis, self._outlook, self._distances, self._weights = analysis, outlook, distances, weights
        self._units = engaged(analysis, analysis.our_leaders, analysis.our_area, analysis.their_area, weights)
        self._loss = self._losses()
        """By type, the points that a risk of `ONE_LOSS` costs."""
        self._value = {
            kind: pull - outlook.risk[kind] * self._loss[kind] // ONE_LOSS for kind, pull in outlook.pull.items()
        }
        """By type, the points that it is worth to stand on each square."""
        self._walks: dict[Unit, Grid] = {}
        self._target_worths: dict[Unit, int] = {}

    def best(self, breathe: Breathe) -> Order | None:
        """Return the best order, or None if none gains anything."""
        attacks = []
        for unit in self._units:
            breathe()
            attacks += self._best_attack(unit)
        attacks.sort(key=lambda choice: -choice.score)
        choices = [self._with_withdrawal(attack) for attack in attacks[: self._weights.withdrawals]]
        best = max(choices, key=lambda choice: choice.score, default=None)
        best = self._best_move(max(0, best.score) if best else 0) or best
        if best is None or best.score <= 0:
            return None
        order = self._analysis.move(best.unit, best.square, best.score)
        if best.target is None:
            return order
        return Order((*order.actions, Attack(*best.square, *best.target.square)), order.mp + ATTACK_MP, best.score)

    def _risk(self, unit: Unit) -> int:
        return int(self._outlook.risk[unit.type][unit.y, unit.x])

    def _losses(self) -> dict[int, int]:
        under_fire = sum(self._risk(unit) for unit in self._units if self._analysis.rank(unit) != LEADER)
        caution = self._outlook.caution * PER_CENT // (PER_CENT + self._weights.crowding * under_fire // ONE_LOSS)
        worth = self._outlook.our_worth
        return {
            unit.type: worth[unit.type] * (PER_CENT if self._analysis.rank(unit) == LEADER else caution) // PER_CENT
            for unit in self._analysis.ours
        }

    def _mp_for(self, unit: Unit, steps: Steps) -> Grid:
        return steps.astype(np.int64) * self._analysis.our_types[unit.type].step_mp

    def _walk(self, unit: Unit) -> Grid:
        """Return the MP that a unit needs to get to each square, past the other units."""
        if unit not in self._walks:
            self._walks[unit] = self._mp_for(unit, steps_grid(self._analysis.reach(unit)))
        return self._walks[unit]

    def _gains_on_moving(self, unit: Unit) -> Grid:
        value = self._value[unit.type]
        gains: Grid = value - value[unit.y, unit.x]
        return gains

    # Moves.

    def _best_move(self, to_beat: int) -> _Choice | None:
        """Return the best move, if it scores more than `to_beat`."""
        # With nobody in the way a move scores no less, so only a few units need the search for their real ways.
        bounds = [self._move(u, self._mp_for(u, self._distances.outward(u.square, 0))) for u in self._units]
        best = None
        for bound in sorted(bounds, key=lambda choice: -choice.score):
            if bound.score <= to_beat:
                break
            if (move := self._move(bound.unit, self._walk(bound.unit))).score > to_beat:
                best, to_beat = move, move.score
        return best

    def _move(self, unit: Unit, walk: Grid) -> _Choice:
        weights = self._weights
        gains = self._gains_on_moving(unit) * (walk <= self._max_walk(unit))
        score, square = best_square(gains * (weights.move * _TENTHS) // (walk * _TENTHS + weights.move_overhead))
        return _Choice(score, unit, square)

    def _max_walk(self, unit: Unit) -> int:
        analysis = self._analysis
        return min(analysis.mp, analysis.weights.horizon * analysis.our_types[unit.type].step_mp)

    # Attacks.

    def _best_attack(self, unit: Unit) -> list[_Choice]:
        """List a unit's best attack, if it has any."""
        if unit.attacks == ATTACKS_A_TURN:
            return []
        analysis, rating = self._analysis, self._analysis.our_types[unit.type]
        steps = (analysis.mp - ATTACK_MP) // rating.step_mp
        attacks = [
            self._attack(unit, enemy)
            for enemy in self._outlook.enemies
            if rating.chance[enemy.type]
            and self._distances.inward(enemy.square, rating.range[enemy.type])[unit.y, unit.x] <= steps
        ]
        best = max(attacks, key=lambda choice: choice.score, default=None)
        return [best] if best and best.score > _IMPOSSIBLE else []

    def _attack(self, unit: Unit, enemy: Unit) -> _Choice:
        """Return an attack from the best square. The unit stays there, or goes back the way that it came."""
        analysis, outlook = self._analysis, self._outlook
        box = box_around(enemy.square, analysis.our_types[unit.type].range[enemy.type])
        walk = self._walk(unit)[box]
        shots, odds = self._shots(unit, enemy, walk)
        mp = walk + shots * ATTACK_MP
        gain = odds * self._target_worth(enemy) // CERTAIN
        # The target's own threat to the firing square ends with it.
        threat, risk = outlook.threat[unit.type][box], outlook.risk[unit.type][box]
        relief = risk - risk_of(threat - outlook.threat_of(enemy, unit.type, box)) - self._risk_from(enemy, unit)
        place = self._gains_on_moving(unit)[box] + relief * odds * self._loss[unit.type] // (CERTAIN * ONE_LOSS)
        scores = self._attack_scores(gain, place, mp, 0)
        can_return = (walk > 0) & (mp + walk <= analysis.mp)
        scores = np.where(can_return, np.maximum(scores, self._attack_scores(gain, 0, mp, walk)), scores)
        is_possible = (shots > 0) & (walk <= self._max_walk(unit))
        score, square = best_square(np.where(is_possible, scores, _IMPOSSIBLE), box)
        return _Choice(score, unit, square, enemy)

    def _with_withdrawal(self, attack: _Choice) -> _Choice:
        """Return an attack with the score that it has if the unit then walks on to the best square that it can."""
        analysis, unit, (x, y) = self._analysis, attack.unit, attack.square
        assert attack.target is not None
        walk = self._walk(unit)[y, x]
        shots, odds = self._shots(unit, attack.target, walk)
        mp = int(walk + shots * ATTACK_MP)
        steps = (analysis.mp - mp) // analysis.our_types[unit.type].step_mp
        rings = analysis.pathfinder.outward(attack.square, analysis.taken ^ only(unit.square), steps)
        away = self._mp_for(unit, steps_grid(rings))
        gain = odds * self._target_worth(attack.target) // CERTAIN
        scores = self._attack_scores(gain, self._gains_on_moving(unit), mp, away)
        return attack._replace(score=max(attack.score, int(scores[away <= analysis.mp - mp].max())))

    def _shots(self, unit: Unit, enemy: Unit, walk: Grid) -> tuple[Grid, Grid]:
        """Return the shots that the MP allow after a walk, and their odds of a hit."""
        chance = self._analysis.our_types[unit.type].chance[enemy.type]
        shots = np.maximum(0, np.minimum((self._analysis.mp - walk) // ATTACK_MP, ATTACKS_A_TURN - unit.attacks))
        return shots, np.array([odds_of_hit(chance, count) for count in range(ATTACKS_A_TURN + 1)], np.int64)[shots]

    def _attack_scores(self, gain: Grid, place: Grid | int, mp: Grid | int, away: Grid | int) -> Grid:
        """Score attacks by their gain, that of the unit's last square, their MP, and the MP for getting away."""
        weights = self._weights
        points = gain * PER_CENT + place * weights.firing_square
        cost = mp * PER_CENT + away * weights.withdrawal + weights.attack_overhead * PER_CENT // _TENTHS
        return np.asarray(points * PER_CENT // cost, np.int64)

    def _target_worth(self, enemy: Unit) -> int:
        """Return the points for destroying an enemy: its own worth, the risk that it causes, and what it shields."""
        if enemy not in self._target_worths:
            worth, weights = self._outlook.their_worth, self._weights
            menace = sum(self._risk_from(enemy, unit) * self._loss[unit.type] for unit in self._units) // ONE_LOSS
            leaders = [] if self._analysis.rank(enemy) == LEADER else self._analysis.their_leaders
            shielded = max((worth[it.type] for it in leaders if play.distance(it, enemy) <= LEADER_RANGE), default=0)
            added = menace * weights.menace + shielded * weights.escort
            self._target_worths[enemy] = worth[enemy.type] + added // PER_CENT
        return self._target_worths[enemy]

    def _risk_from(self, enemy: Unit, unit: Unit) -> int:
        """Return by how much a unit's risk would fall without one enemy."""
        risk, at = self._risk(unit), (unit.y, unit.x)
        if not risk:
            return 0
        others = self._outlook.threat[unit.type][at] - self._outlook.threat_of(enemy, unit.type, at)
        return max(0, risk - isqrt(int(others)))
