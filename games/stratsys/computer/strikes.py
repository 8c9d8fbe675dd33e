"""Finds orders to attack: go to the nearest square in range, and fire."""

from collections.abc import Iterator

from games.stratsys.computer.analysis import Analysis, Order
from games.stratsys.computer.areas import Area, around, held_by, only, widened
from games.stratsys.computer.danger import CERTAIN, Danger, odds_of_hit
from games.stratsys.computer.pathfinding import steps_to
from games.stratsys.rules.actions import Action, Attack
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, LEADER, LEADER_RANGE, Square, Unit

_MENACE_TURNS = 2


class Strikes:
    """Proposes attacks, each with its expected gain."""

    def __init__(self, analysis: Analysis, danger: Danger) -> None:
        self.analysis = analysis
        self.danger = danger
        self.target_leaders = analysis.their_leaders[: analysis.weights.max_guarded]
        self.urgent = self.target_leaders + danger.raiders[: analysis.weights.targets]
        self.menaces = {
            unit.square: chance
            for leader in analysis.guarded
            for _, chance, unit in danger.raids(leader, leader.square, 0, _MENACE_TURNS)
        }
        self._hittable: dict[int, Area] = {}

    def orders(self) -> list[Order]:
        """List the attacks of the most promising units, as many as the budget of work allows."""
        analysis, weights = self.analysis, self.analysis.weights
        orders: list[Order] = []
        wanted = weights.hurried_attackers if analysis.hurried else weights.attackers
        for unit in self._attackers():
            found = [order for target in self._targets(unit) if (order := self._strike(unit, target))]
            if not any(order.gain > 0 for order in found):
                analysis.turn.idle |= only(unit.square)
                continue
            orders += found
            wanted -= 1
            if not wanted:
                break
        return orders

    def _attackers(self) -> Iterator[Unit]:
        """Yield our units that can still attack: those nearest to a leader, then to a raider, then to the front."""
        analysis = self.analysis
        left = held_by(unit for unit in analysis.ours if unit.attacks < ATTACKS_A_TURN)
        for leader in self.target_leaders:
            if hunter := self._hunter(leader, left):
                left ^= only(hunter.square)
                yield hunter
        if analysis.hurried:
            left &= ~analysis.turn.idle
        for raider in self.danger.raiders[:1]:
            for unit in analysis.nearest(raider.square, left, analysis.weights.targets):
                left ^= only(unit.square)
                yield unit
        front = analysis.their_area
        while left:
            front = widened(front)
            yield from analysis.units_in(front & left)
            left &= ~front

    def _hunter(self, leader: Unit, among: Area) -> Unit | None:
        """Return the unit with the best odds against a leader this turn, or None if none has any."""
        analysis = self.analysis
        goal = around(leader.x, leader.y, LEADER_RANGE)
        rings = analysis.pathfinder.inward(goal, analysis.taken, min(analysis.mp, analysis.weights.horizon))
        best, hunter = 0, None
        for steps, ring in enumerate([goal, *rings[1:]]):
            if not ring & among:
                continue
            for unit in analysis.units_in(ring & among):
                odds = odds_of_hit(analysis.our_types[unit.type].chance[leader.type], self._shots(unit, steps))
                if odds > best:
                    best, hunter = odds, unit
        return hunter

    def _targets(self, unit: Unit) -> list[Unit]:
        """List the enemies that a unit should consider: the urgent ones, and the nearest that it can hit."""
        analysis, chance = self.analysis, self.analysis.our_types[unit.type].chance
        if unit.type not in self._hittable:
            self._hittable[unit.type] = held_by(target for target in analysis.theirs if chance[target.type])
        urgent = [target for target in self.urgent if chance[target.type]]
        count = analysis.weights.hurried_targets if analysis.hurried else analysis.weights.targets
        return urgent + analysis.nearest(unit.square, self._hittable[unit.type] & ~held_by(urgent), count)

    def _shots(self, unit: Unit, steps: int) -> int:
        """Return how many shots a unit can fire after walking so many steps."""
        left = self.analysis.mp - steps * self.analysis.our_types[unit.type].step_mp
        return max(0, min(ATTACKS_A_TURN - unit.attacks, left // ATTACK_MP))

    def _strike(self, unit: Unit, target: Unit) -> Order | None:
        """Return the order for a unit to attack a target, or None if it cannot this turn."""
        analysis, rating = self.analysis, self.analysis.our_types[unit.type]
        area = analysis.firing_area(unit.type, target)
        rings = [only(unit.square)] if area & only(unit.square) else analysis.reach(unit)
        steps = steps_to(rings, area)
        if steps is None:
            return None
        shots = self._shots(unit, steps)
        if not shots:
            return None
        odds = odds_of_hit(rating.chance[target.type], shots)
        gain, square = max((self._gain(unit, at, target, odds), at) for at in analysis.sample(rings[steps] & area))
        actions: tuple[Action, ...] = (*analysis.pathfinder.moves(rings, square), Attack(*square, *target.square))
        return Order(actions, steps * rating.step_mp + shots * ATTACK_MP, gain)

    def _gain(self, unit: Unit, square: Square, target: Unit, odds: int) -> int:
        """Return the expected points of an attack from a square, with the change in our own risk."""
        analysis, danger = self.analysis, self.danger
        moved = {unit.square: square}
        missed = danger.risk_after(moved)
        wins = analysis.their_leaders == [target]
        hit = 0 if wins else danger.risk_after(moved, target)
        outcome = odds * (self._worth(target) - hit) - (CERTAIN - odds) * missed
        return outcome // CERTAIN + danger.risk - danger.added_exposure(unit, square)

    def _worth(self, target: Unit) -> int:
        """Return the points for destroying a target."""
        analysis, weights = self.analysis, self.analysis.weights
        worth = analysis.their_types[target.type].worth + weights.menace * self.menaces.get(target.square, 0)
        if analysis.position.figures_of(target).rank == LEADER:
            return worth + analysis.leader_worth(analysis.their_leaders)
        if any(around(leader.x, leader.y, LEADER_RANGE) & only(target.square) for leader in self.target_leaders):
            return worth + weights.escort
        return worth
