"""The hard level's plan for a recruitment phase."""

from games.wargame.computer.hard.targets import Targets
from games.wargame.computer.odds import strength
from games.wargame.computer.recruitment import PurchasePlan
from games.wargame.rules.actions import Buy
from games.wargame.rules.state import NEUTRAL, STATS, Kind, Unit
from retro.rules.players import Breathe

_MOST_SHOTS = 24
"""A full zone of tanks has so many. It plans for no larger attack."""
_MOST_WEALTH = 600


class HardPurchasePlanner(PurchasePlan):
    """Buys one unit at a time, for the zone where it adds most to the defence and to next turn's attacks."""

    def __init__(self, targets: Targets, breathe: Breathe) -> None:
        super().__init__(targets.assessment)
        self.targets = targets
        self.breathe = breathe
        self.view = view = targets.view
        self.foreign = {n: [m for m in view.zones[n].neighbours if m not in self.present] for n in self.present}
        """For each own zone, the targets beside it."""
        self.shots = {target: _attack(view.zones[target].units) for target in self.assessment.targets}
        """For each target, the shots that could be brought against it next turn."""
        for zone, units in self.spare.items():
            for target in self.foreign[zone]:
                self.shots[target] += _attack(tuple(units))
        self.shot_gains = {target: self._shot_gain(target) for target in self.shots}

    def plan(self) -> list[Buy]:
        """Return the phase's purchases, the most urgent first."""
        if self.assessment.by_forces and not self.assessment.turns_left:
            return []
        self._fortify_capital()
        front = [n for n in self.present if self.foreign[n] or n not in self.spare or self._capital_within(n, 2)]
        while self.credits and (zones := [n for n in front if self.room[n] > 0]):
            self.breathe()
            zone = max(zones, key=self._need)
            kind = self._best_kind(zone, sum([self.room[n] for n in zones]))
            self._buy(kind, zone)
            if zone in self.spare:
                for target in self.foreign[zone]:
                    self.shots[target] += STATS[kind].attack
                    self.shot_gains[target] = self._shot_gain(target)
        return self.buys

    def _fortify_capital(self) -> None:
        """Buy stations for a threatened capital, since a zone full of G falls to tanks or air units."""
        capital, weights = self.assessment.capital, self.targets.weights
        if capital not in self.present or not self.targets.guards_capital or not self._capital_within(capital, 2):
            return
        wanted = weights.stations_beside if self._capital_within(capital, 1) else weights.stations_near
        while strength([unit for unit in self.present[capital] if unit.kind == "D"]) < wanted:
            if not self._buy("D", capital):
                return

    def _capital_within(self, zone: int, steps: int) -> bool:
        """Return whether a zone is its capital, and has an enemy in it or within so many steps."""
        return zone == self.assessment.capital and (self.targets.to_capital <= steps or zone not in self.spare)

    def _shot_gain(self, target: int) -> int:
        """Return the points that each of a few more shots would add to an attack."""
        targets = self.targets
        more, shots = max(1, targets.weights.lookahead // 10), min(self.shots[target], _MOST_SHOTS)
        added = targets.chance(target, shots + more) - targets.chance(target, shots)
        return max(0, added * targets.worth[target] // (100 * more))

    def _need(self, zone: int) -> int:
        """Return the points for one more unit in a zone."""
        targets, weights, units = self.targets, self.targets.weights, self.present[zone]
        need = weights.buy_near_goal * targets.nearness(zone) - weights.crowding * len(units)
        if targets.enemy_neighbours[zone]:
            need += weights.border + weights.border_length * targets.enemy_neighbours[zone]
            need += {0: weights.first_unit, 1: weights.second_unit, 2: weights.third_unit}.get(len(units), 0)
            threats = [targets.resistance[n] for n in self.foreign[zone] if targets.owners[n] != NEUTRAL]
            need += weights.threat * max(threats) // 100
        if targets.neutral_neighbours[zone]:
            need += weights.neutral_border
        if any(unit.kind == "D" for unit in units):
            need += weights.has_station
        if zone in self.spare:
            gains = [self.shot_gains[n] for n in self.foreign[zone]]
            need += (weights.best_attack * max(gains, default=0) + weights.all_attacks * sum(gains)) // 100
        else:
            need += weights.under_attack
        if self._capital_within(zone, 2):
            alarm = weights.capital_beside if self._capital_within(zone, 1) else weights.capital_near
            need += max(0, alarm - weights.capital_filled * strength(units))
        return need

    def _best_kind(self, zone: int, slots: int) -> Kind:
        """Return what to buy. G gives the most for its price, so the others pay only when slots are scarce."""
        if self.only_ground:
            return "G"
        weights = self.targets.weights
        wealth = min(_MOST_WEALTH, 100 * self.credits // slots)
        resistance = max([self.targets.resistance[n] for n in self.foreign[zone]], default=0)
        points: dict[Kind, int] = {
            "G": 0,
            "T": weights.tank + weights.tank_wealth * wealth // 20 + weights.tank_resistance * resistance // 50,
            "A": weights.air + weights.air_wealth * wealth // 20 + weights.air_resistance * resistance // 50,
            "D": weights.station + weights.station_wealth * wealth // 20,
        }
        return max([kind for kind in points if STATS[kind].cost <= self.credits], key=points.__getitem__)


def _attack(units: tuple[Unit, ...]) -> int:
    return sum([STATS[unit.kind].attack for unit in units])
