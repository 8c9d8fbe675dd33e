"""The status phase: the tax rate, then defence and repairs, then whatever pays for itself soonest."""

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache

from games.strego.computer.assessment import CITY_DISTRICTS, Assessment
from games.strego.computer.forecast import CITY, Forecast, best_basket
from games.strego.computer.plan import CityProject, Job, Plan
from games.strego.rules import economy, placement
from games.strego.rules.actions import Action, Buy, Tax
from games.strego.rules.figures import FACILITIES, TROOPS, Good, Money
from games.strego.rules.state import MAX_TAX_RATE, View
from retro.rules.players import Breathe

_Buying = Generator[Action, None, bool]
"""A generator of purchases, which returns whether it got all that it wanted."""
_PAYBACK_SCALE = 1000
"""Payback is reckoned in thousandths of a round."""


@lru_cache(maxsize=4)
def best_rate(money: Money) -> int:
    """Return the tax rate at which a city pays most."""
    return max(range(MAX_TAX_RATE + 1), key=lambda rate: rate * (money.barren_rate - rate))


class Shopper:
    """Chooses the actions of one status phase, and invests by payback time. `current_view` returns the newest view."""

    def __init__(self, current_view: Callable[[], View], plan: Plan, breathe: Breathe) -> None:
        self.current_view = current_view
        self.plan = plan
        self.breathe = breathe
        self.weights = plan.assessment.weights
        self.stock = list(current_view().mover.unplaced)
        """How many of each good are in hand and not yet assigned to a job."""

    def actions(self) -> Iterator[Action]:
        """Yield the tax rate and the purchases, the most urgent first."""
        plan = self.plan
        rate = best_rate(self.current_view().figures.money) * self.weights.tax_share // 100
        if self.current_view().mover.tax_rate != rate:
            yield Tax(rate)
        muster_tiles = plan.muster_tiles[: plan.recruits]
        for muster_tile in muster_tiles[: plan.urgent]:
            yield from self._recruit(muster_tile, on_credit=True)
        yield from self.supply(plan.repairs)
        for muster_tile in muster_tiles[plan.urgent :]:
            yield from self._recruit(muster_tile)
        for muster_tile in plan.muster_tiles[plan.recruits :]:
            yield from self.supply(plan.levelling(muster_tile))
        yield from self.supply(plan.roads)
        yield from self.invest()

    def supply(self, jobs: list[Job], floor: int = 0) -> _Buying:
        """Buy the goods for some jobs, unless they are in stock. Stop before the funds fall below `floor`."""
        for good, _ in jobs:
            view = self.current_view()
            if self.stock[good]:
                self.stock[good] -= 1
            elif view.mover.funds - economy.price(view, good) < floor or economy.why_not_buy(view, good):
                return False
            else:
                yield Buy(good)
        return True

    def _recruit(self, muster_tile: int, *, on_credit: bool = False) -> Iterator[Action]:
        """Buy a unit and the levelling of its tile, if its wages are safe: no unit can be disbanded.

        `on_credit` allows a debt that the next accounts will clear.
        """
        view, assessment = self.current_view(), self.plan.assessment
        jobs = [*self.plan.levelling(muster_tile), (assessment.troop, muster_tile)]
        accounts = economy.accounts(view, view.to_move, with_unplaced=True)
        wages = assessment.recruit.wages + sum(accounts.numbers[kind] * view.figures.of(kind).wages for kind in TROOPS)
        left = accounts.net - assessment.recruit.wages
        floor = -(left // 2) if on_credit else 0
        cost = sum(economy.price(view, good) for good, _ in jobs if not self.stock[good])
        bearable = left > 0 and 100 * wages <= self.weights.army_wages * accounts.gross
        if self.stock[assessment.troop] or (bearable and view.mover.funds - cost >= floor):
            yield from self.supply(jobs, floor)

    def invest(self) -> Iterator[Action]:
        """Spend what is left on facilities and the next city."""
        return self.invest_by_payback(self.plan.city)

    def invest_by_payback(self, city: CityProject | None) -> Iterator[Action]:
        """Buy whatever pays for itself soonest, until the money runs out or nothing pays in time."""
        start = self.current_view()
        savings = max(0, start.mover.accounts.net) * self.weights.savings // 100
        assessment = Assessment(start, self.weights)
        max_payback = _PAYBACK_SCALE * min(max(assessment.horizon, self.weights.min_horizon), self.weights.max_horizon)
        kept = 100 - start.figures.title(start.mover.title).royal_tax
        gains = {
            good: start.figures.of(good).income * kept // 100 - start.figures.of(good).wages for good in FACILITIES
        }
        room = {good: int(placement.sites(start, good).sum()) for good in FACILITIES if gains[good] > 0}
        city_payback = self._city_payback(city.jobs, kept) if city else 0
        if city and assessment.cities_short:
            city_payback = min(city_payback, max_payback)
        while True:
            view = self.current_view()
            prices = {good: economy.price(view, good) for good in room if view.mover.unplaced[good] < room[good]}
            offers = sorted((_PAYBACK_SCALE * price // gains[good], good) for good, price in prices.items())
            offers = [offer for offer in offers if offer[0] < max_payback]
            if city and city_payback <= (offers[0][0] if offers else max_payback):
                if not (yield from self.supply(city.jobs, savings)):
                    return
                city = None
                continue
            choices = (
                good
                for payback, good in offers
                if payback * self.weights.second_best <= offers[0][0] * 100
                and prices[good] <= view.mover.funds - savings
                and not economy.why_not_buy(view, good)
            )
            if (good := next(choices, None)) is None:
                return
            yield Buy(good)

    def _city_payback(self, jobs: list[Job], kept: int) -> int:
        """Return the payback time of what a city still lacks. So one that is begun gets ever more attractive."""
        view = self.current_view()
        money, goods = view.figures.money, [good for good, _ in jobs]
        rate = best_rate(money)
        gain = CITY_DISTRICTS * rate * (money.barren_rate - rate) * kept // (100 * money.tax_divisor)
        parts = (Good.DISTRICT, Good.CHURCH, Good.MAIN)
        cost = sum(max(0, goods.count(good) - self.stock[good]) * economy.price(view, good) for good in parts)
        assessment = self.plan.assessment
        if not assessment.cities_short:
            # One more than a Prince needs must pay for its guard too.
            cost += assessment.recruit.price
            gain -= assessment.recruit.wages
        return _PAYBACK_SCALE * cost // max(1, gain)


class Investor(Shopper):
    """The hard level's shopper, which invests by a forecast of the rest of the game."""

    def invest(self) -> Iterator[Action]:
        """Buy the basket after which the forecast makes the seat Prince soonest."""
        city = self.plan.city
        basket, complete = best_basket(
            Forecast(Assessment(self.current_view(), self.weights), city, self.stock), self.breathe
        )
        if city and basket[CITY]:
            yield from self.supply(city.jobs, -economy.debt_limit(self.current_view(), self.current_view().to_move))
        for good in FACILITIES:
            for _ in range(basket[good]):
                if not economy.why_not_buy(self.current_view(), good):
                    yield Buy(good)
        if not complete:
            # There is more gold than the search had the budget for, so the rest is spent by payback time.
            yield from self.invest_by_payback(None if basket[CITY] else city)
