"""The evaluation of battles, and the choice of who attacks whom in phase 3 (BW-112)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, losses
from games.boardwarfare.rules.actions import Target
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, VEHICLES
from retro.rules.players import Breathe

_PARTS = 2520
"""The parts of a point. Every range up to 10 divides it, and whole numbers are far quicker than fractions."""


class Shot(NamedTuple):
    """One unit's possible attack from one hex. Shots sort with the safe ones first, and then the strongest."""

    exposed: bool
    """Whether the unit is within the target's range, and so can suffer losses."""
    minus_attack: int
    """Minus its attack."""
    post: int
    """The hex that it is fired from."""
    unit: Unit


def point_worth(view: View, unit: Unit, weights: Weights) -> int:
    """Return the worth of one point of a unit's strength, in hundredths of a point of purchase."""
    return 100 * view.figures.cost(unit.team, unit.kind) // view.type_of(unit).defence + 100 * weights.strength_worth


def row_for(attack: int, against: int) -> int:
    """Return the row of the table of results, as `combat.odds` does, but from whole numbers."""
    steps = attack // against - 1 if attack >= against else 1 + against // -max(1, attack)
    return max(combat.WORST, min(combat.BEST, combat.EVEN + steps))


def enemy_loss(view: View, target: Unit, row: int, trapped: bool, worth: int, kill: int, push: int) -> int:
    """Return the worth of what a defender stands to lose in a battle, summed over the die.

    `worth` is that of a point of its strength, `kill` that of its death, and `push` that of its leaving the hex.
    A `trapped` defender dies of any retreat.
    """
    total = 0
    for _, per_cent, _, advance in view.figures.odds[row]:
        retreats = advance < 0
        loss = target.strength if trapped and retreats else losses.share(target.strength, per_cent)
        total += loss * worth
        if loss >= target.strength:
            total += kill + push
        elif retreats:
            total += push
    return total


class BattleEvaluator:
    """Works out what battles would gain in one position, and caches its sums."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        weaker = view.tallies[view.seat - 1].strength < view.tallies[enemy_of(view.seat) - 1].strength
        self.min_row = combat.EVEN - 1 + (weights.min_odds_when_weaker if weaker else weights.min_odds)
        self._worth = {unit.hex: point_worth(view, unit, weights) for unit in view.units}
        self._attacks: dict[object, int] = {}
        self._enemy_losses: dict[tuple[int, int], int] = {}
        self._defences: dict[int, int] = {}

    def shot(self, unit: Unit, post: int, target: Unit) -> Shot:
        """Return the attack that a unit would make on a target from the hex `post`."""
        apart = distance(post, target.hex)
        key = unit.kind, unit.strength, apart, target.kind in VEHICLES
        if key not in self._attacks:
            self._attacks[key] = int(combat.attack(self.view, replace(unit, hex=post), target) * _PARTS)
        return Shot(apart <= self.view.type_of(target).range, -self._attacks[key], post, unit)

    def defence(self, target: Unit) -> int:
        """Return a target's defence, in the parts of a point that shots are counted in."""
        if target.hex not in self._defences:
            exact = 1 if target.kind in AIRCRAFT else combat.defence(self.view, target)
            self._defences[target.hex] = int(exact * _PARTS)
        return self._defences[target.hex]

    def _enemy_loss(self, target: Unit, row: int) -> int:
        if (target.hex, row) not in self._enemy_losses:
            view, weights = self.view, self.weights
            trapped = row >= combat.EVEN - 1 and not combat.retreat_hexes(view, target)
            push = weights.push_from_city if view.terrain[target.hex] == Terrain.CITY else weights.push
            self._enemy_losses[target.hex, row] = enemy_loss(
                view, target, row, trapped, self._worth[target.hex], 100 * weights.kill, 100 * push
            )
        return self._enemy_losses[target.hex, row]

    def best_battle(self, target: Unit, shots: Sequence[Shot]) -> tuple[int, Sequence[Shot]]:
        """Return the highest gain that any number of the first shots can make, and those shots."""
        against = self.defence(target)
        attack = at_stake = best = count = 0
        for n, shot in enumerate(shots, 1):
            attack -= shot.minus_attack
            if shot.exposed:
                at_stake += shot.unit.strength * self._worth[shot.unit.hex]
            row = row_for(attack, against)
            if at_stake and row < self.min_row:
                continue
            risk = at_stake * sum(cell[0] for cell in self.view.figures.odds[row]) * self.weights.own_losses // 100**2
            if (gain := self._enemy_loss(target, row) - risk) > best:
                best, count = gain, n
            if row == combat.BEST:
                break
        return best, shots[:count]


def attacks(view: View, weights: Weights, breathe: Breathe) -> Iterator[Target]:
    """Yield the targets of phase 3: the best battle first, then the best for the units that are left."""
    evaluator = BattleEvaluator(view, weights)
    able = [unit for unit in view.army(view.seat) if view.round > 1 and not combat.why_no_attack(unit)]
    shots: dict[Unit, list[Shot]] = {}
    for unit in able:
        for target in combat.targets(view, unit):
            shots.setdefault(target, []).append(evaluator.shot(unit, unit.hex, target))
    open_ = {target: sorted(group) for target, group in shots.items()}
    battles = {target: evaluator.best_battle(target, group) for target, group in open_.items()}
    busy: set[int] = set()
    while battles:
        breathe()
        target = max(battles, key=lambda enemy: battles[enemy][0])
        for shot in battles.pop(target)[1]:
            busy.add(shot.post)
            yield Target(shot.post, target.hex)
        for other in battles:
            left = [shot for shot in open_[other] if shot.post not in busy]
            if len(left) < len(open_[other]):
                open_[other] = left
                battles[other] = evaluator.best_battle(other, left)
    # Out of the target's range a unit fires at any odds, for it has nothing to lose.
    for target in sorted(shots, key=evaluator.defence):
        for shot in shots[target]:
            if not shot.exposed and shot.post not in busy:
                busy.add(shot.post)
                yield Target(shot.post, target.hex)
