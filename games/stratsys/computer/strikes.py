"""Orders to attack: go to the nearest square in range, and fire."""

from collections.abc import Iterator

from games.stratsys.computer.areas import Area, around, held_by, only, widened
from games.stratsys.computer.chart import steps_to
from games.stratsys.computer.danger import CERTAIN, Danger, odds_of_hit
from games.stratsys.computer.survey import Order, Survey
from games.stratsys.rules.actions import Action, Attack
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, LEADER, LEADER_RANGE, Square, Unit

_MENACE_TURNS = 2


class Strikes:
    def __init__(self, survey: Survey, danger: Danger) -> None:
        self.survey = survey
        self.danger = danger
        self.quarry = survey.their_leaders[: survey.weights.most_guarded]
        self.urgent = self.quarry + danger.raiders[: survey.weights.targets]
        self.menaces = {
            unit.square: chance
            for leader in survey.guarded
            for _, chance, unit in danger.raids(leader, leader.square, 0, _MENACE_TURNS)
        }
        self._prey: dict[int, Area] = {}

    def orders(self) -> list[Order]:
        survey, weights = self.survey, self.survey.weights
        orders: list[Order] = []
        wanted = weights.hurried_attackers if survey.hurried else weights.attackers
        for unit in self._attackers():
            found = [order for target in self._targets(unit) if (order := self._strike(unit, target))]
            if not any(order.gain > 0 for order in found):
                survey.turn.idle |= only(unit.square)
                continue
            orders += found
            wanted -= 1
            if not wanted:
                break
        return orders

    def _attackers(self) -> Iterator[Unit]:
        """Those nearest to a leader come first, then those nearest to a raider, then the front line."""
        survey = self.survey
        left = held_by(unit for unit in survey.ours if unit.attacks < ATTACKS_A_TURN)
        for leader in self.quarry:
            if hunter := self._hunter(leader, left):
                left ^= only(hunter.square)
                yield hunter
        if survey.hurried:
            left &= ~survey.turn.idle
        for raider in self.danger.raiders[:1]:
            for unit in survey.nearest(raider.square, left, survey.weights.targets):
                left ^= only(unit.square)
                yield unit
        front = survey.their_area
        while left:
            front = widened(front)
            yield from survey.units_in(front & left)
            left &= ~front

    def _hunter(self, leader: Unit, among: Area) -> Unit | None:
        """The unit with the best odds against a leader this turn."""
        survey = self.survey
        goal = around(leader.x, leader.y, LEADER_RANGE)
        rings = survey.chart.inward(goal, survey.taken, min(survey.mp, survey.weights.horizon))
        best, hunter = 0, None
        for steps, ring in enumerate([goal, *rings[1:]]):
            for unit in survey.units_in(ring & among) if ring & among else ():
                odds = odds_of_hit(survey.our_types[unit.type].chance[leader.type], self._shots(unit, steps))
                if odds > best:
                    best, hunter = odds, unit
        return hunter

    def _targets(self, unit: Unit) -> list[Unit]:
        survey, chance = self.survey, self.survey.our_types[unit.type].chance
        if unit.type not in self._prey:
            self._prey[unit.type] = held_by(target for target in survey.theirs if chance[target.type])
        urgent = [target for target in self.urgent if chance[target.type]]
        count = survey.weights.hurried_targets if survey.hurried else survey.weights.targets
        return urgent + survey.nearest(unit.square, self._prey[unit.type] & ~held_by(urgent), count)

    def _shots(self, unit: Unit, steps: int) -> int:
        left = self.survey.mp - steps * self.survey.our_types[unit.type].pace
        return max(0, min(ATTACKS_A_TURN - unit.attacks, left // ATTACK_MP))

    def _strike(self, unit: Unit, target: Unit) -> Order | None:
        survey, rating = self.survey, self.survey.our_types[unit.type]
        area = survey.firing_area(unit.type, target)
        rings = [only(unit.square)] if area & only(unit.square) else survey.reach(unit)
        steps = steps_to(rings, area)
        if steps is None or not (shots := self._shots(unit, steps)):
            return None
        odds = odds_of_hit(rating.chance[target.type], shots)
        gain, square = max((self._gain(unit, at, target, odds), at) for at in survey.sample(rings[steps] & area))
        actions: tuple[Action, ...] = (*survey.chart.moves(rings, square), Attack(*square, *target.square))
        return Order(actions, steps * rating.pace + shots * ATTACK_MP, gain)

    def _gain(self, unit: Unit, square: Square, target: Unit, odds: int) -> int:
        survey, danger = self.survey, self.danger
        moved = {unit.square: square}
        missed = danger.risk_after(moved)
        wins = survey.their_leaders == [target]
        hit = 0 if wins else danger.risk_after(moved, target)
        outcome = odds * (self._worth(target) - hit) - (CERTAIN - odds) * missed
        return outcome // CERTAIN + danger.risk - danger.added_exposure(unit, square)

    def _worth(self, target: Unit) -> int:
        survey, weights = self.survey, self.survey.weights
        worth = survey.their_types[target.type].worth + weights.menace * self.menaces.get(target.square, 0)
        if survey.position.figures_of(target).rank == LEADER:
            return worth + survey.stake(survey.their_leaders)
        if any(around(leader.x, leader.y, LEADER_RANGE) & only(target.square) for leader in self.quarry):
            return worth + weights.escort
        return worth
