"""The status phase: the tax rate, then defence and repairs, then whatever pays for itself soonest."""

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache

from games.strego.computer.plan import Plan
from games.strego.computer.survey import CITY_DISTRICTS, Survey
from games.strego.computer.works import Job, Works
from games.strego.rules import economy, placement
from games.strego.rules.actions import Action, Buy, Tax
from games.strego.rules.figures import FACILITIES, TROOPS, Good, Money
from games.strego.rules.state import HIGHEST_TAX_RATE, View
from retro.rules.players import Breathe

_Buying = Generator[Action, None, bool]
"""Returns whether it got all that it wanted."""
_FINE = 1000
"""Payback is reckoned in thousandths of a round."""


@lru_cache(maxsize=4)
def best_rate(money: Money) -> int:
    return max(range(HIGHEST_TAX_RATE + 1), key=lambda rate: rate * (money.barren_rate - rate))


class Shopper:
    def __init__(self, now: Callable[[], View], plan: Plan, breathe: Breathe) -> None:
        self.now, self.plan, self.breathe, self.weights = now, plan, breathe, plan.survey.weights
        self.stock = list(now().mover.unplaced)
        """What it has in hand and has found no use for yet."""

    def actions(self) -> Iterator[Action]:
        plan, rate = self.plan, best_rate(self.now().figures.money) * self.weights.tax_nerve // 100
        if self.now().mover.tax_rate != rate:
            yield Tax(rate)
        yards = plan.yards[: plan.recruits]
        for yard in yards[: plan.urgent]:
            yield from self._recruit(yard, on_credit=True)
        yield from self.supply(plan.repairs)
        for yard in yards[plan.urgent :]:
            yield from self._recruit(yard)
        for yard in plan.yards[plan.recruits :]:
            yield from self.supply(plan.levelling(yard))
        yield from self.supply(plan.roads)
        yield from self.invest()

    def supply(self, jobs: list[Job], floor: int = 0) -> _Buying:
        for good, _ in jobs:
            view = self.now()
            if self.stock[good]:
                self.stock[good] -= 1
            elif view.mover.funds - economy.price(view, good) < floor or economy.why_not_buy(view, good):
                return False
            else:
                yield Buy(good)
        return True

    def _recruit(self, yard: int, *, on_credit: bool = False) -> Iterator[Action]:
        """No unit can be disbanded, so its wages must be safe. A debt is one that the next accounts will clear."""
        view, survey = self.now(), self.plan.survey
        jobs = [*self.plan.levelling(yard), (survey.troop, yard)]
        accounts = economy.accounts(view, view.to_move, with_unplaced=True)
        wages = survey.recruit.wages + sum(accounts.numbers[kind] * view.figures.of(kind).wages for kind in TROOPS)
        left = accounts.net - survey.recruit.wages
        floor = -(left // 2) if on_credit else 0
        cost = sum(economy.price(view, good) for good, _ in jobs if not self.stock[good])
        bearable = left > 0 and 100 * wages <= self.weights.army_wages * accounts.gross
        if self.stock[survey.troop] or (bearable and view.mover.funds - cost >= floor):
            yield from self.supply(jobs, floor)

    def invest(self) -> Iterator[Action]:
        return self.invest_by_payback(self.plan.city)

    def invest_by_payback(self, city: Works | None) -> Iterator[Action]:
        start = self.now()
        nest_egg = max(0, start.mover.accounts.net) * self.weights.nest_egg // 100
        survey = Survey(start, self.weights)
        patience = _FINE * min(max(survey.horizon, self.weights.least_horizon), self.weights.most_horizon)
        kept = 100 - start.figures.title(start.mover.title).royal_tax
        gains = {
            good: start.figures.of(good).income * kept // 100 - start.figures.of(good).wages for good in FACILITIES
        }
        room = {good: int(placement.sites(start, good).sum()) for good in FACILITIES if gains[good] > 0}
        city_payback = self._city_payback(city.jobs, kept) if city else 0
        if city and survey.cities_short:
            city_payback = min(city_payback, patience)
        while True:
            view = self.now()
            prices = {good: economy.price(view, good) for good in room if view.mover.unplaced[good] < room[good]}
            offers = sorted((_FINE * price // gains[good], good) for good, price in prices.items())
            offers = [offer for offer in offers if offer[0] < patience]
            if city and city_payback <= (offers[0][0] if offers else patience):
                if not (yield from self.supply(city.jobs, nest_egg)):
                    return
                city = None
                continue
            choices = (
                good
                for payback, good in offers
                if payback * self.weights.second_best <= offers[0][0] * 100
                and prices[good] <= view.mover.funds - nest_egg
                and not economy.why_not_buy(view, good)
            )
            if (good := next(choices, None)) is None:
                return
            yield Buy(good)

    def _city_payback(self, jobs: list[Job], kept: int) -> int:
        """On what is still to pay, so a city that is begun gets ever more attractive."""
        view = self.now()
        money, goods = view.figures.money, [good for good, _ in jobs]
        rate = best_rate(money)
        gain = CITY_DISTRICTS * rate * (money.barren_rate - rate) * kept // (100 * money.tax_divisor)
        parts = (Good.DISTRICT, Good.CHURCH, Good.MAIN)
        cost = sum(max(0, goods.count(good) - self.stock[good]) * economy.price(view, good) for good in parts)
        if not (survey := self.plan.survey).cities_short:
            # One more than a Prince needs must pay for its guard too.
            cost, gain = cost + survey.recruit.price, gain - survey.recruit.wages
        return _FINE * cost // max(1, gain)
