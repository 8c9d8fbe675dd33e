"""The hard level's ratings for a turn: each unit's worth, and each square's risk and pull for each type of ours."""

import numpy as np

from games.stratsys.computer.analysis import Analysis, Rating
from games.stratsys.computer.areas import Area, held_by, widened
from games.stratsys.computer.danger import CERTAIN, odds_of_hit
from games.stratsys.computer.hard.grids import SHAPE, UNREACHED, Distances, Grid, Steps
from games.stratsys.computer.hard.weights import HardWeights
from games.stratsys.computer.weights import PER_CENT
from games.stratsys.rules import play
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, COMMANDER, DIE, LEADER, Unit

ONE_LOSS = 256
"""The risk of a unit that is sure to be lost. A risk may be twice as high, where many enemies can come."""
_ROOTS = np.repeat(np.arange(2 * ONE_LOSS + 1, dtype=np.int16), 2 * np.arange(2 * ONE_LOSS + 1) + 1)
_EACH_DISTANCE = np.arange(UNREACHED + 1, dtype=np.int64)
_MAX_USEFUL_RANGE = 10
_MAX_STEPS_BEHIND = 40
_DETOUR_POINTS = 100_000


def risk_of(threat: Grid) -> Grid:
    """Return the risk that threats add up to. They add as squares, since the enemies must share their MP."""
    return _ROOTS.take(threat, mode="clip").astype(np.int64)


class Outlook:
    """The ratings that hold until the turn ends or an enemy falls. `quiet` counts the rounds of a stand-off."""

    def __init__(self, analysis: Analysis, distances: Distances, weights: HardWeights, quiet: int) -> None:
        self._analysis, self._distances, self._weights = analysis, distances, weights
        self._quiet = max(0, quiet - weights.grace)
        self.enemies = engaged(analysis, analysis.their_leaders, analysis.their_area, analysis.our_area, weights)
        our_types = {unit.type: unit for unit in analysis.ours}
        their_types = {unit.type: unit for unit in analysis.theirs}
        self.our_worth = {kind: self._worth(unit) for kind, unit in our_types.items()}
        self.their_worth = {kind: self._worth(unit) for kind, unit in their_types.items()}
        self._threat_by_steps = {
            (ours, theirs): self._threats(analysis.their_types[theirs], unit)
            for ours, unit in our_types.items()
            for theirs in their_types
        }
        self.threat = {kind: self._total_threat(kind) for kind in our_types}
        """By type, the threats of all enemies together."""
        self.risk = {kind: risk_of(threat) for kind, threat in self.threat.items()}
        self.pull = {kind: self._pull(unit) for kind, unit in our_types.items()}
        """By type, the points that each square is worth for the attacks that it leads to."""
        self.caution = self._caution()
        """How much of a unit's likely loss counts, in per cent."""

    def threat_of(self, enemy: Unit, kind: int, index: tuple[slice, slice] | tuple[int, int]) -> Grid:
        """Return the threat of one enemy to a unit of our type `kind`, on a square or in a box."""
        return self._threat_by_steps[kind, enemy.type].take(self._steps_to_fire(enemy, kind)[index])

    def _steps_to_fire(self, enemy: Unit, kind: int) -> Steps:
        return self._distances.outward(enemy.square, self._analysis.their_types[enemy.type].range[kind])

    def _worth(self, unit: Unit) -> int:
        analysis, weights = self._analysis, self._weights
        if unit.team == analysis.position.to_move:
            commander, last, shared = weights.our_commander, weights.our_last_leader, weights.our_leaders
            leaders = analysis.our_leaders
        else:
            commander, last, shared = weights.their_commander, weights.their_last_leader, weights.their_leaders
            leaders = analysis.their_leaders
        worth = self._fighting_worth(unit)
        if self._analysis.rank(unit) == COMMANDER:
            worth += commander // play.allowance(analysis.position, unit.team)
        elif self._analysis.rank(unit) == LEADER:
            worth += last if len(leaders) == 1 else shared // len(leaders)
        return worth

    def _fighting_worth(self, unit: Unit) -> int:
        analysis, weights = self._analysis, self._weights
        if unit.team == analysis.position.to_move:
            rating, targets, leaders = analysis.our_types[unit.type], analysis.theirs, analysis.their_leaders
        else:
            rating, targets, leaders = analysis.their_types[unit.type], analysis.ours, analysis.our_leaders
        reach = min(max(rating.range.values()), _MAX_USEFUL_RANGE)
        chances = sum(rating.chance[target.type] for target in targets)
        firepower = (weights.firepower + weights.range * reach) * chances // (len(targets) * DIE)
        deadliness = weights.deadliness * max(rating.chance[leader.type] for leader in leaders)
        return weights.base_worth + firepower + deadliness // (rating.step_mp * DIE)

    def _caution(self) -> int:
        caution = self._weights.caution
        for _ in range(self._quiet):
            caution = caution * (PER_CENT - self._weights.impatience) // PER_CENT
        return caution

    def _threats(self, enemy: Rating, unit: Unit) -> Grid:
        """Return an enemy's threat to a unit for each number of steps that it must take to fire."""
        mp = self._analysis.their_mp
        walk = _EACH_DISTANCE * enemy.step_mp
        odds = np.array([odds_of_hit(enemy.chance[unit.type], shots) for shots in range(ATTACKS_A_TURN + 1)], np.int64)
        likely = odds.take((mp - walk) // ATTACK_MP, mode="clip")
        if self._analysis.rank(unit) != LEADER:
            # The more of its turn the walk takes, the less likely it is to come. For a leader it always comes.
            likely = likely * (mp - walk) // mp
        likely[UNREACHED] = 0
        threats: Grid = (likely * ONE_LOSS // CERTAIN) ** 2
        return threats

    def _total_threat(self, kind: int) -> Grid:
        total = np.zeros(SHAPE, np.int64)
        for enemy in self.enemies:
            total += self._threat_by_steps[kind, enemy.type].take(self._steps_to_fire(enemy, kind))
        return total

    def _pull(self, unit: Unit) -> Grid:
        analysis, weights, rank = self._analysis, self._weights, self._analysis.rank(unit)
        rating = analysis.our_types[unit.type]
        prospect, steps_left = np.zeros(SHAPE, np.int64), np.full(SHAPE, UNREACHED, np.int64)
        for kind, worth in self.their_worth.items():
            targets = [enemy for enemy in self.enemies if enemy.type == kind]
            if not (targets and rating.chance[kind]):
                continue
            gain = worth * odds_of_hit(rating.chance[kind], ATTACKS_A_TURN) // CERTAIN
            if self._analysis.rank(targets[0]) == LEADER:
                gain = gain * weights.leader_as_target // PER_CENT
            steps = np.minimum.reduce([self._distances.inward(each.square, rating.range[kind]) for each in targets])
            walk = _EACH_DISTANCE * rating.step_mp * PER_CENT
            by_steps = gain - gain * walk // (weights.prospect_reach * analysis.our_next_mp)
            np.maximum(prospect, by_steps.take(steps), out=prospect)
            np.minimum(steps_left, steps.astype(np.int64) - gain * weights.detour // _DETOUR_POINTS, out=steps_left)
        behind = steps_left.clip(0, _MAX_STEPS_BEHIND)
        extra = behind * (2 * steps_left - behind) * weights.step_behind // _MAX_STEPS_BEHIND
        step = weights.step * (PER_CENT + weights.urge * self._quiet)
        step = step * {LEADER: weights.leader_step, COMMANDER: weights.commander_step}.get(rank, PER_CENT)
        share = weights.prospect * (weights.leader_prospect if rank == LEADER else PER_CENT)
        pull: Grid = prospect * share // PER_CENT**2 - (steps_left * PER_CENT + extra) * step // PER_CENT**3
        return pull


def engaged(analysis: Analysis, leaders: list[Unit], team: Area, others: Area, weights: HardWeights) -> list[Unit]:
    """Return the units of a team that the hard level minds: a few leaders, and then those nearest to the others."""
    if team.bit_count() <= weights.engaged:
        return analysis.units_in(team)
    found = leaders[: analysis.weights.max_guarded]
    team &= ~held_by(found)
    while len(found) < weights.engaged:
        others = widened(others)
        found += analysis.units_in(others & team)
        team &= ~others
    return found[: weights.engaged]
