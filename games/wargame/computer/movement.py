"""The plan for a movement phase: relieve, attack, flee, advance."""

from typing import NamedTuple

from games.wargame.computer.assessment import Assessment, steps_from
from games.wargame.computer.odds import attack_odds, defence_odds, good_trade, strength
from games.wargame.rules import legality
from games.wargame.rules.actions import Defend
from games.wargame.rules.state import NEUTRAL, STATS, Unit


class PlannedMove(NamedTuple):
    """A move that names its unit, since slots shift as others leave."""

    zone: int
    unit: Unit
    to: int


class MovePlan:
    """A movement phase's plan as it grows. It tracks who will stand where, and moves no unit twice."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        self.view = view = assessment.view
        self.weights = assessment.weights
        self.steps: list[PlannedMove | Defend] = []
        self.present = [list(zone.units) for zone in view.zones]
        """The own units in each zone, once the steps so far are taken."""
        self.room = [legality.free_slots(view, n) for n in range(len(view.zones))]
        self.idle = {
            n: [unit for unit in view.zones[n].units if legality.only_destination(view, n, unit) is None]
            for n in assessment.own
        }
        """The units in each own zone that are still free to move."""

    def _neighbours(self, zone: int) -> tuple[int, ...]:
        return self.view.zones[zone].neighbours

    def _send(self, moves: list[PlannedMove]) -> None:
        """Add moves to the plan."""
        for move in moves:
            zone, unit, to = move
            if zone in self.idle:
                self.idle[zone].remove(unit)
            self.present[zone].remove(unit)
            self.present[to].append(unit)
            self.room[to] -= 1
            keeps_slot = unit.kind == "A" and to not in self.idle
            if not keeps_slot:
                self.room[zone] += 1
            self.steps.append(move)

    def flee(self, target: int) -> None:
        """Send the units that are attacking a target back, where there is room."""
        for unit in list(self.present[target]):
            home = legality.only_destination(self.view, target, unit)
            if unit.origin is None and home is not None and home != target and self.room[home] > 0:
                self._send([PlannedMove(target, unit, home)])


class MovePlanner(MovePlan):
    """Plans one movement phase by rule of thumb."""

    def __init__(self, assessment: Assessment) -> None:
        super().__init__(assessment)
        self._hold_back()

    def plan(self) -> list[PlannedMove | Defend]:
        """Return the phase's moves and switches of defend mode, in order."""
        attacked = [zone for zone in self.assessment.own if self.view.zones[zone].under_attack]
        for zone in sorted(attacked, key=lambda zone: zone != self.assessment.capital):
            self.relieve(zone)
        self.plan_attacks()
        self.advance()
        return self.steps

    def plan_attacks(self) -> None:
        """Plan the attacks that should win, then sieges and retreats, and then share out the spare units."""
        for step in (self.attack, self.besiege_or_flee, self.add_spare_attackers):
            for target in self.assessment.targets[: self.weights.max_targets]:
                step(target)

    def _hold_back(self) -> None:
        """Take the guards and the wounded air units off the idle lists."""
        assessment = self.assessment
        for zone, idle in self.idle.items():
            ground = sorted((unit for unit in idle if unit.kind != "A"), key=lambda unit: unit.kind)
            if zone == assessment.capital and assessment.to_enemy[zone] <= self.weights.capital_alarm:
                guard = strength([unit for unit in self.present[zone] if unit not in idle])
                for unit in ground:
                    if guard < self.weights.capital_strength:
                        guard += unit.strength
                        idle.remove(unit)
            # With an income it buys a picket afterwards. Without, an empty zone is lost to the first who walks in.
            elif zone in assessment.borders and ground and self._capital_lost_beyond(zone):
                idle.remove(ground[0])
            if assessment.turns_left:
                idle[:] = [unit for unit in idle if unit.kind != "A" or unit.strength > self.weights.grounded_at]

    def _capital_lost_beyond(self, zone: int) -> bool:
        """Return whether its capital is lost, and too far from this zone to call for every unit."""
        return not self.view.holds_capital(self.view.seat) and self.assessment.capital not in self._neighbours(zone)

    def _available(self, to: int) -> list[PlannedMove]:
        """Return a move to a zone for each idle unit next to it."""
        return [PlannedMove(zone, unit, to) for zone in self.assessment.bases(to) for unit in self.idle[zone]]

    def _attackers_for(self, target: int) -> list[PlannedMove]:
        """Return as many moves to a target as fit: the hardest hitters first, and of those the ones from safe zones."""

        def rank(move: PlannedMove) -> tuple[int, ...]:
            return -STATS[move.unit.kind].attack, -move.unit.strength, -self.assessment.to_enemy[move.zone]

        return sorted(self._available(target), key=rank)[: max(0, self.room[target])]

    def _units_after(self, zone: int, moves: list[PlannedMove]) -> list[Unit]:
        """Return the own units that a zone would hold after these moves to it."""
        return self.present[zone] + [move.unit for move in moves]

    def relieve(self, zone: int) -> None:
        """Reinforce a zone under attack and switch on its defend mode, if that should destroy the intruders.

        Defend mode gives them a battle too, so it pays only then. The capital is reinforced whatever the odds.
        """
        intruders = self.assessment.intruders(zone)
        helpers = [move for move in self._available(zone) if STATS[move.unit.kind].defence]
        helpers = sorted(helpers, key=lambda move: -STATS[move.unit.kind].defence)[: max(0, self.room[zone])]
        for count in range(len(helpers) + 1):
            defenders = self._units_after(zone, helpers[:count])
            wins = defence_odds(intruders, defenders) >= self.weights.odds_to_defend
            if wins and attack_odds(intruders, defenders) < 100:
                self._send(helpers[:count])
                if not self.view.zones[zone].defend:
                    self.steps.append(Defend(zone))
                return
        if zone == self.assessment.capital:
            self._send(helpers)

    def attack(self, target: int) -> None:
        """Attack a target with the fewest units that should take it, or not at all."""
        attackers = self._attackers_for(target)
        for count in range(len(attackers) + 1):
            if self.assessment.can_take(self._units_after(target, attackers[:count]), target):
                self._send(attackers[:count])
                return

    def besiege_or_flee(self, target: int) -> None:
        """Wear down a target that cannot be taken at once, if the losses favour that, or else leave it."""
        assessment = self.assessment
        if assessment.can_take(self.present[target], target):
            return
        attackers = self._attackers_for(target)
        force = self._units_after(target, attackers)
        # A neutral station is whole again by the next turn, so wearing it down gains nothing.
        lasting = assessment.owners[target] != NEUTRAL and assessment.turns_left > 0
        begun = bool(self.present[target]) or target == assessment.capital
        if (
            lasting
            and (begun or len(force) >= self.weights.siege_units)
            and good_trade(force, assessment.garrisons[target])
        ):
            self._send(attackers)
        else:
            self.flee(target)

    def add_spare_attackers(self, target: int) -> None:
        """Add idle units to an attack on a player, since his garrison is only a guess."""
        if self.assessment.owners[target] == NEUTRAL or not self.assessment.can_take(self.present[target], target):
            return
        for move in self._attackers_for(target):
            sure = attack_odds(self.present[target], self.assessment.garrisons[target]) >= self.weights.odds_to_spare
            if not sure and (move.unit.kind != "G" or self.assessment.to_enemy[move.zone] > 1):
                self._send([move])

    def advance(self) -> None:
        """Move each unit that has no foreign zone beside it a step towards one, if it can still get there in time."""
        assessment = self.assessment
        to_front = steps_from(self.view, assessment.targets)
        for zone in sorted(assessment.own, key=to_front.__getitem__):
            if not 1 < to_front[zone] <= assessment.turns_left + 2:
                continue
            onward = [n for n in self._neighbours(zone) if to_front[n] < to_front[zone]]
            for unit in list(self.idle[zone]):
                if open_zones := [n for n in onward if self.room[n] > 0 and not self.view.zones[n].under_attack]:
                    to = min(open_zones, key=lambda n: (assessment.to_enemy[n], -self.room[n]))
                    self._send([PlannedMove(zone, unit, to)])
