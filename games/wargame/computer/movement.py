"""The plan for a movement phase: relieve, attack, flee, march."""

from typing import NamedTuple

from games.wargame.computer.odds import attack_odds, defence_odds, good_trade, strength
from games.wargame.computer.survey import Survey, steps_from
from games.wargame.rules import orders
from games.wargame.rules.actions import Defend
from games.wargame.rules.state import FIGURES, NEUTRAL, Unit


class March(NamedTuple):
    """A move that names its unit, since slots shift as others leave."""

    zone: int
    unit: Unit
    to: int


class Staff:
    """Keeps count of who stands where as the plan grows. It moves no unit twice."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.view, self.weights = survey, survey.view, survey.weights
        view = survey.view
        self.steps: list[March | Defend] = []
        self.present = [list(zone.units) for zone in view.zones]
        self.room = [orders.free_slots(view, n) for n in range(len(view.zones))]
        self.idle = {
            n: [unit for unit in view.zones[n].units if orders.only_way(view, n, unit) is None] for n in survey.own
        }
        self._hold_back()

    def plan(self) -> list[March | Defend]:
        attacked = [zone for zone in self.survey.own if self.view.zones[zone].under_attack]
        for zone in sorted(attacked, key=lambda zone: zone != self.survey.capital):
            self.relieve(zone)
        self.offensive()
        self.march()
        return self.steps

    def offensive(self) -> None:
        for step in (self.attack, self.besiege_or_flee, self.make_sure):
            for target in self.survey.targets[: self.weights.fronts]:
                step(target)

    def _hold_back(self) -> None:
        survey = self.survey
        for zone, idle in self.idle.items():
            ground = sorted((unit for unit in idle if unit.kind != "A"), key=lambda unit: unit.kind)
            if zone == survey.capital and survey.to_enemy[zone] <= self.weights.capital_alarm:
                guard = strength([unit for unit in self.present[zone] if unit not in idle])
                for unit in ground:
                    if guard < self.weights.capital_strength:
                        guard += unit.strength
                        idle.remove(unit)
            # With an income it buys a picket afterwards. Without, an empty zone is lost to the first who walks in.
            elif zone in survey.borders and ground and self._capital_lost_beyond(zone):
                idle.remove(ground[0])
            if survey.turns_left:
                idle[:] = [unit for unit in idle if unit.kind != "A" or unit.strength > self.weights.grounded_at]

    def _capital_lost_beyond(self, zone: int) -> bool:
        """Whether its capital is lost, and too far from this zone to call for every unit."""
        return not self.view.holds_capital(self.view.seat) and self.survey.capital not in self._neighbours(zone)

    def _neighbours(self, zone: int) -> tuple[int, ...]:
        return self.view.zones[zone].neighbours

    def _send(self, marches: list[March]) -> None:
        for march in marches:
            zone, unit, to = march
            if zone in self.idle:
                self.idle[zone].remove(unit)
            self.present[zone].remove(unit)
            self.present[to].append(unit)
            self.room[to] -= 1
            self.room[zone] += unit.kind != "A" or to in self.idle
            self.steps.append(march)

    def _at_hand(self, to: int) -> list[March]:
        return [March(zone, unit, to) for zone in self.survey.bases(to) for unit in self.idle[zone]]

    def _strikers(self, target: int) -> list[March]:
        """As many as fit, the hardest hitters first, and of those the ones from the safest zones."""

        def rank(march: March) -> tuple[int, ...]:
            return -FIGURES[march.unit.kind].attack, -march.unit.strength, -self.survey.to_enemy[march.zone]

        return sorted(self._at_hand(target), key=rank)[: max(0, self.room[target])]

    def _with(self, zone: int, marches: list[March]) -> list[Unit]:
        return self.present[zone] + [march.unit for march in marches]

    def relieve(self, zone: int) -> None:
        """Defend mode gives the intruders a battle too, so it pays only if it ends them before more can come."""
        intruders = self.survey.intruders(zone)
        helpers = [march for march in self._at_hand(zone) if FIGURES[march.unit.kind].defence]
        helpers = sorted(helpers, key=lambda march: -FIGURES[march.unit.kind].defence)[: max(0, self.room[zone])]
        for count in range(len(helpers) + 1):
            defenders = self._with(zone, helpers[:count])
            wins = defence_odds(intruders, defenders) >= self.weights.odds_to_defend
            if wins and attack_odds(intruders, defenders) < 100:
                self._send(helpers[:count])
                if not self.view.zones[zone].defend:
                    self.steps.append(Defend(zone))
                return
        if zone == self.survey.capital:
            self._send(helpers)

    def attack(self, target: int) -> None:
        """With the fewest units that should take it, or not at all."""
        strikers = self._strikers(target)
        for count in range(len(strikers) + 1):
            if self.survey.enough(self._with(target, strikers[:count]), target):
                self._send(strikers[:count])
                return

    def besiege_or_flee(self, target: int) -> None:
        survey = self.survey
        if survey.enough(self.present[target], target):
            return
        strikers = self._strikers(target)
        force = self._with(target, strikers)
        # A neutral station is whole again by the next turn, so wearing it down gains nothing.
        lasting = survey.owners[target] != NEUTRAL and survey.turns_left > 0
        begun = bool(self.present[target]) or target == survey.capital
        if (
            lasting
            and (begun or len(force) >= self.weights.siege_units)
            and good_trade(force, survey.garrisons[target])
        ):
            self._send(strikers)
        else:
            self.flee(target)

    def flee(self, target: int) -> None:
        for unit in list(self.present[target]):
            home = orders.only_way(self.view, target, unit)
            if unit.origin is None and home is not None and home != target and self.room[home] > 0:
                self._send([March(target, unit, home)])

    def make_sure(self, target: int) -> None:
        if self.survey.owners[target] == NEUTRAL or not self.survey.enough(self.present[target], target):
            return
        for march in self._strikers(target):
            sure = attack_odds(self.present[target], self.survey.garrisons[target]) >= self.weights.odds_to_spare
            if not sure and (march.unit.kind != "G" or self.survey.to_enemy[march.zone] > 1):
                self._send([march])

    def march(self) -> None:
        """Whoever has no foreign zone beside him takes a step towards one, if he can still get there in time."""
        survey = self.survey
        to_front = steps_from(self.view, survey.targets)
        for zone in sorted(survey.own, key=to_front.__getitem__):
            if not 1 < to_front[zone] <= survey.turns_left + 2:
                continue
            onward = [n for n in self._neighbours(zone) if to_front[n] < to_front[zone]]
            for unit in list(self.idle[zone]):
                if ways := [n for n in onward if self.room[n] > 0 and not self.view.zones[n].under_attack]:
                    to = min(ways, key=lambda n: (survey.to_enemy[n], -self.room[n]))
                    self._send([March(zone, unit, to)])
