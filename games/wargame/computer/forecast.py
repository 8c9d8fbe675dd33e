"""The hard level's planners, which simulate each possible attack of this turn and the next."""

from collections.abc import Sequence
from typing import NamedTuple

from games.wargame.computer import trials
from games.wargame.computer.assessment import Assessment
from games.wargame.computer.movement import MovePlanner, PlannedMove
from games.wargame.computer.recruitment import PurchasePlanner
from games.wargame.rules.actions import Buy
from games.wargame.rules.state import STATS, ZONE_SLOTS, Kind, Unit
from retro.rules.players import Breathe


class Forecast:
    """Works out what attacks would gain, in hundredths of a credit, by simulating them."""

    def __init__(self, assessment: Assessment, breathe: Breathe) -> None:
        self.assessment = assessment
        self.weights = assessment.weights
        self.breathe = breathe
        shares = self.weights.thin_front, self.weights.spent_on_front, self.weights.thick_front
        self._garrisons = {
            target: [trials.force(assessment.garrison(target, share)) for share in shares]
            for target in assessment.targets
        }
        self._gains: dict[tuple[int, trials.Force], int] = {}

    @property
    def over_budget(self) -> bool:
        """Whether it has simulated as many attacks as one phase allows."""
        return len(self._gains) >= self.weights.max_forecasts

    def gain(self, attackers: Sequence[Unit], target: int) -> int:
        """Return an attack's mean gain against a weak, a likely and a strong garrison."""
        if not attackers:
            return 0
        force = trials.force(attackers)
        if (target, force) not in self._gains:
            self.breathe()
            assessment, weights = self.assessment, self.weights
            value = assessment.worth(target) * weights.zone_value
            own_losses = weights.own_losses if assessment.turns_left or assessment.by_forces else 0
            outcomes = [trials.outcome(force, garrison) for garrison in self._garrisons[target]]
            total = sum([each.won * value + each.destroyed * 100 - each.lost * own_losses for each in outcomes])
            self._gains[target, force] = total // (100 * len(outcomes))
        return self._gains[target, force]


class _Reinforcement(NamedTuple):
    """Units that could join the attack on one target."""

    gain: int
    """For each unit that moves."""
    moves: list[PlannedMove]


class ForecastMovePlanner(MovePlanner):
    """Plans a movement phase, choosing its attacks by forecast."""

    def __init__(self, assessment: Assessment, breathe: Breathe) -> None:
        super().__init__(assessment)
        self.forecast = Forecast(assessment, breathe)

    def plan_attacks(self) -> None:
        """Keep sending the reinforcement that gains most for each unit, anywhere on the front. Then flee lost battles.

        If the budget runs out first, the rest is planned by rule of thumb.
        """
        options: dict[int, _Reinforcement] = {}
        while not self.forecast.over_budget:
            for target in self.assessment.targets:
                if target not in options and not self.forecast.over_budget:
                    options[target] = self._best_reinforcement(target)
            best = max(options.values(), key=lambda option: option.gain, default=None)
            if best is None or best.gain <= 0:
                self._flee_lost_battles()
                return
            self._send(best.moves)
            for move in best.moves:
                for zone in self._neighbours(move.zone):
                    options.pop(zone, None)
        super().plan_attacks()

    def _flee_lost_battles(self) -> None:
        for target in self.assessment.targets:
            if self.forecast.gain(self.present[target], target) < 0:
                self.flee(target)

    def _best_reinforcement(self, target: int) -> _Reinforcement:
        attackers = self._attackers_for(target)
        gain_now = max(0, self.forecast.gain(self.present[target], target))
        best = _Reinforcement(0, [])
        for count in range(1, len(attackers) + 1):
            added = self.forecast.gain(self._units_after(target, attackers[:count]), target) - gain_now
            gain = added // count - self.weights.min_move_gain
            if gain > best.gain:
                best = _Reinforcement(gain, attackers[:count])
        return best


class _FutureAttack(NamedTuple):
    """An attack that could be made on one target next turn."""

    gain: int
    """For each credit spent."""
    existing: Sequence[tuple[int, Unit]] = ()
    """The units that are there already, each with its zone."""
    buys: Sequence[Buy] = ()

    @property
    def cost(self) -> int:
        return sum(STATS[buy.kind].cost for buy in self.buys)


class ForecastPurchasePlanner(PurchasePlanner):
    """Plans a recruitment phase, choosing by forecast which attacks to buy for."""

    def __init__(self, assessment: Assessment, breathe: Breathe) -> None:
        super().__init__(assessment)
        self.forecast = Forecast(assessment, breathe)

    def buy_for_attacks(self) -> None:
        """Plan next turn's attacks, and buy for those that gain the most for their price.

        If the budget runs out first, the rest is planned by rule of thumb.
        """
        open_targets = list(self.assessment.targets)
        options: dict[int, _FutureAttack] = {}
        while open_targets and self.credits and not self.forecast.over_budget:
            for target in open_targets:
                if target not in options or options[target].cost > self.credits:
                    options[target] = _FutureAttack(0) if self.forecast.over_budget else self._best_attack(target)
            target = max(open_targets, key=lambda n: options[n].gain)
            attack = options[target]
            if attack.gain <= 0:
                break
            open_targets.remove(target)
            for base, unit in attack.existing:
                self.spare[base].remove(unit)
            for buy in attack.buys:
                if self._buy(buy.kind, buy.zone):
                    self.spare[buy.zone].pop()
            for base in [base for base, _ in attack.existing] + [buy.zone for buy in attack.buys]:
                for zone in self.assessment.view.zones[base].neighbours:
                    options.pop(zone, None)
        if self.forecast.over_budget:
            self.assessment.targets = open_targets
            super().buy_for_attacks()

    def _best_attack(self, target: int) -> _FutureAttack:
        """Try each number of new units of each type, with the rest of the slots filled from the spare units."""
        view, weights = self.assessment.view, self.weights
        bases = [n for n in self.assessment.bases(target) if n in self.spare]
        bases.sort(key=lambda n: self.room[n], reverse=True)
        available = [(n, unit) for n in bases for unit in self.spare[n]]
        available.sort(key=lambda found: -STATS[found[1].kind].attack)
        slots = [n for n in bases for _ in range(self.room[n])]
        attacking = view.zones[target].units
        room = ZONE_SLOTS - len(attacking)
        best = _FutureAttack(0)
        kinds: tuple[Kind, ...] = ("G",) if self.only_ground else ("G", "T", "A")
        for kind in kinds:
            cost = STATS[kind].cost
            recruit = Unit.fresh(view.seat, kind)
            # Buying nothing need be tried only once.
            fewest = 0 if kind == kinds[0] else 1
            for count in range(fewest, min(len(slots), room, self.credits // cost) + 1):
                existing = available[: room - count]
                force = [*attacking, *(unit for _, unit in existing), *[recruit] * count]
                price = 100 * cost * count + weights.used_unit_cost * len(existing) + 100
                gain = 100 * self.forecast.gain(force, target) // price - weights.min_yield
                if gain > best.gain:
                    best = _FutureAttack(gain, existing, [Buy(kind, n) for n in slots[:count]])
        return best
