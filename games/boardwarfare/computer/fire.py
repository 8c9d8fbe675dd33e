"""What a battle is worth, and who attacks whom (BW-112)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, losses
from games.boardwarfare.rules.actions import Target
from games.boardwarfare.rules.figures import AIRCRAFT, VEHICLES
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View, enemy_of
from retro.rules.players import Breathe

_PARTS = 2520
"""Of a point: every range up to 10 divides it, and whole numbers are far quicker than fractions."""


class Shot(NamedTuple):
    """They sort with the safe ones first, and then the strongest."""

    exposed: bool
    weakness: int
    """Minus its attack."""
    post: int
    """The hex that it is fired from."""
    unit: Unit


def point_worth(view: View, unit: Unit, weights: Weights) -> int:
    """Of one point of its strength, in hundredths."""
    return 100 * view.figures.cost(unit.team, unit.kind) // view.type_of(unit).defence + 100 * weights.strength_worth


def row_for(attack: int, against: int) -> int:
    """Of the table."""
    steps = attack // against - 1 if attack >= against else 1 + against // -max(1, attack)
    return max(combat.WORST, min(combat.BEST, combat.EVEN + steps))


class Judge:
    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        weaker = view.tallies[view.seat - 1].strength < view.tallies[enemy_of(view.seat) - 1].strength
        self.least_row = combat.EVEN - 1 + (weights.least_odds_when_weaker if weaker else weights.least_odds)
        self._worth = {unit.hex: point_worth(view, unit, weights) for unit in view.units}
        self._attacks: dict[object, int] = {}
        self._prizes: dict[tuple[int, int], int] = {}
        self._defences: dict[int, int] = {}

    def shot(self, unit: Unit, post: int, target: Unit) -> Shot:
        apart = distance(post, target.hex)
        key = unit.kind, unit.strength, apart, target.kind in VEHICLES
        if key not in self._attacks:
            self._attacks[key] = int(combat.attack(self.view, replace(unit, hex=post), target) * _PARTS)
        return Shot(apart <= self.view.type_of(target).range, -self._attacks[key], post, unit)

    def defence(self, target: Unit) -> int:
        if target.hex not in self._defences:
            exact = 1 if target.kind in AIRCRAFT else combat.defence(self.view, target)
            self._defences[target.hex] = int(exact * _PARTS)
        return self._defences[target.hex]

    def prize(self, target: Unit, row: int) -> int:
        """What the target stands to lose, summed over the die."""
        if (target.hex, row) not in self._prizes:
            view, weights, total = self.view, self.weights, 0
            trapped = row >= combat.EVEN - 1 and not combat.retreat_hexes(view, target)
            push = weights.push_from_city if view.terrain[target.hex] == Terrain.CITY else weights.push
            for _, per_cent, _, advance in view.figures.odds[row]:
                loss = target.strength if trapped and advance < 0 else losses.share(target.strength, per_cent)
                dead = loss >= target.strength
                total += loss * self._worth[target.hex] + 100 * (weights.kill * dead + push * (dead or advance < 0))
            self._prizes[target.hex, row] = total
        return self._prizes[target.hex, row]

    def best_battle(self, target: Unit, shots: Sequence[Shot]) -> tuple[int, Sequence[Shot]]:
        """The gain from the best number of the first shots, and those."""
        against, attack, at_stake, best, count = self.defence(target), 0, 0, 0, 0
        for n, shot in enumerate(shots, 1):
            attack -= shot.weakness
            at_stake += shot.exposed * shot.unit.strength * self._worth[shot.unit.hex]
            row = row_for(attack, against)
            if at_stake and row < self.least_row:
                continue
            risk = at_stake * sum(cell[0] for cell in self.view.figures.odds[row]) * self.weights.own_losses // 100**2
            if (gain := self.prize(target, row) - risk) > best:
                best, count = gain, n
            if row == combat.BEST:
                break
        return best, shots[:count]


def attacks(view: View, weights: Weights, breathe: Breathe) -> Iterator[Target]:
    """The best battle first, then the best for those who are left."""
    judge = Judge(view, weights)
    able = [unit for unit in view.army(view.seat) if view.round > 1 and not combat.why_no_attack(unit)]
    shots: dict[Unit, list[Shot]] = {}
    for unit in able:
        for target in combat.targets(view, unit):
            shots.setdefault(target, []).append(judge.shot(unit, unit.hex, target))
    open_ = {target: sorted(group) for target, group in shots.items()}
    battles = {target: judge.best_battle(target, group) for target, group in open_.items()}
    busy: set[int] = set()
    while battles:
        breathe()
        target = max(battles, key=lambda enemy: battles[enemy][0])
        for shot in battles.pop(target)[1]:
            busy.add(shot.post)
            yield Target(shot.post, target.hex)
        for other in battles:
            if len(left := [shot for shot in open_[other] if shot.post not in busy]) < len(open_[other]):
                open_[other], battles[other] = left, judge.best_battle(other, left)
    # Out of the target's range a unit fires at any odds, for it has nothing to lose.
    for target in sorted(shots, key=judge.defence):
        for shot in shots[target]:
            if not shot.exposed and shot.post not in busy:
                busy.add(shot.post)
                yield Target(shot.post, target.hex)
