"""The hard level's plans. It fights each possible attack out beforehand, this turn's and the next's."""

from collections.abc import Sequence

from games.wargame.computer import trials
from games.wargame.computer.movement import March, Staff
from games.wargame.computer.recruitment import Office
from games.wargame.computer.survey import Survey
from games.wargame.rules.state import FIGURES, ZONE_SLOTS, Kind, Unit
from retro.rules.players import Breathe

_Armament = tuple[int, list[tuple[int, Unit]], list[tuple[int, Kind]]]
"""An attack's gain for each credit, the units at hand that would go, and those to be bought, each with its zone."""


class Forecast:
    """What attacks would bring, in hundredths of a credit."""

    def __init__(self, survey: Survey, breathe: Breathe) -> None:
        self.survey, self.weights, self.breathe = survey, survey.weights, breathe
        shares = self.weights.thin_front, self.weights.spent_on_front, self.weights.thick_front
        self._guesses = {n: [trials.force(survey.garrison(n, share)) for share in shares] for n in survey.targets}
        self._gains: dict[tuple[int, trials.Force], int] = {}

    @property
    def spent(self) -> bool:
        return len(self._gains) >= self.weights.forecasts

    def gain(self, attackers: Sequence[Unit], target: int) -> int:
        """The mean over a thin, a usual and a thick garrison."""
        if not attackers:
            return 0
        key = target, trials.force(attackers)
        if key not in self._gains:
            self.breathe()
            survey, weights = self.survey, self.weights
            prize = survey.worth(target) * weights.prize
            thrift = weights.thrift if survey.turns_left or survey.by_forces else 0
            outcomes = [trials.outcome(key[1], guess) for guess in self._guesses[target]]
            total = sum([each.won * prize + each.destroyed * 100 - each.lost * thrift for each in outcomes])
            self._gains[key] = total // (100 * len(outcomes))
        return self._gains[key]


class GeneralStaff(Staff):
    def __init__(self, survey: Survey, breathe: Breathe) -> None:
        super().__init__(survey)
        self.forecast = Forecast(survey, breathe)

    def offensive(self) -> None:
        """Again and again, the reinforcement that adds most for each unit, anywhere on the front."""
        offers: dict[int, tuple[int, list[March]]] = {}
        while not self.forecast.spent:
            for target in self.survey.targets:
                if target not in offers and not self.forecast.spent:
                    offers[target] = self._offer(target)
            gain, marches = max(offers.values(), key=lambda offer: offer[0], default=(0, []))
            if gain <= 0:
                break
            self._send(marches)
            for march in marches:
                for zone in self._neighbours(march.zone):
                    offers.pop(zone, None)
        else:
            super().offensive()
            return
        for target in self.survey.targets:
            if self.forecast.gain(self.present[target], target) < 0:
                self.flee(target)

    def _offer(self, target: int) -> tuple[int, list[March]]:
        strikers, forecast = self._strikers(target), self.forecast
        now = max(0, forecast.gain(self.present[target], target))
        best: tuple[int, list[March]] = 0, []
        for count in range(1, len(strikers) + 1):
            gain = (forecast.gain(self._with(target, strikers[:count]), target) - now) // count
            if gain - self.weights.post > best[0]:
                best = gain - self.weights.post, strikers[:count]
        return best


class WarOffice(Office):
    def __init__(self, survey: Survey, breathe: Breathe) -> None:
        super().__init__(survey)
        self.forecast = Forecast(survey, breathe)

    def armament(self) -> None:
        """Plans next turn's offensive, and buys for the attacks that bring the most for their price."""
        open_targets = list(self.survey.targets)
        offers: dict[int, _Armament] = {}
        while open_targets and self.credits and not self.forecast.spent:
            for target in open_targets:
                stale = target not in offers or sum(FIGURES[kind].cost for _, kind in offers[target][2]) > self.credits
                if stale:
                    offers[target] = (0, [], []) if self.forecast.spent else self._offer(target)
            target = max(open_targets, key=lambda n: offers[n][0])
            gain, standing, orders = offers[target]
            if gain <= 0:
                break
            open_targets.remove(target)
            for base, unit in standing:
                self.spare[base].remove(unit)
            for base, kind in orders:
                if self._buy(kind, base):
                    self.spare[base].pop()
            for base, _ in (*standing, *orders):
                for zone in self.survey.view.zones[base].neighbours:
                    offers.pop(zone, None)
        if self.forecast.spent:
            self.survey.targets = open_targets
            super().armament()

    def _offer(self, target: int) -> _Armament:
        survey, weights = self.survey, self.weights
        bases = sorted((n for n in survey.bases(target) if n in self.spare), key=lambda n: self.room[n], reverse=True)
        there = list(survey.view.zones[target].units)
        at_hand = sorted(((n, u) for n in bases for u in self.spare[n]), key=lambda at: -FIGURES[at[1].kind].attack)
        slots = [n for n in bases for _ in range(self.room[n])]
        best: _Armament = 0, [], []
        room = ZONE_SLOTS - len(there)
        kinds: tuple[Kind, ...] = ("G",) if self.thrifty else ("G", "T", "A")
        for kind in kinds:
            cost, recruit = FIGURES[kind].cost, Unit.fresh(survey.view.seat, kind)
            for count in range(kind != kinds[0], min(len(slots), room, self.credits // cost) + 1):
                standing = at_hand[: room - count]
                gain = self.forecast.gain([*there, *(u for _, u in standing), *[recruit] * count], target)
                gain = 100 * gain // (100 * cost * count + weights.upkeep * len(standing) + 100) - weights.least_yield
                if gain > best[0]:
                    best = gain, standing, [(n, kind) for n in slots[:count]]
        return best
