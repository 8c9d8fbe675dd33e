"""The hard level's forecast of the rounds until it is Prince, and its search for the purchases that make them fewest.

The forecast simulates the rest of the game at today's prices and without war. It takes the first few rounds one by
one, so that it knows the cost of saving up. After those it treats income as continuous: whole rounds would make it
optimise remainders that the market is about to change.
"""

from msgspec import Struct

from games.strego.computer.assessment import CITY_DISTRICTS, DISTRICTS_TO_BUY, Assessment
from games.strego.computer.pathfinding import FAR, distance_to_nearest
from games.strego.computer.plan import CityProject
from games.strego.rules import economy, placement
from games.strego.rules.figures import FACILITIES, PRINCE, Good
from games.strego.rules.state import MAX_UNPLACED, PAR
from retro.rules.players import Breathe

ROUND = 1_000_000
"""Time is reckoned in millionths of a round."""
CITY = len(FACILITIES)
Basket = tuple[int, ...]
"""A set of purchases: how many of each facility, and at index `CITY` how many cities."""
EMPTY: Basket = (0,) * (CITY + 1)
_ONE_CITY: Basket = (*EMPTY[:CITY], 1)
_MAX_PURCHASES = 150
"""The most purchases in one forecast."""


class Investment(Struct, frozen=True):
    """Something that brings an income: a kind of facility, or a city."""

    price: int
    """The price of the next one."""
    rise: int
    """How much the price rises with each that is bought."""
    income: int
    wages: int
    room: int
    """The most that it can buy in this turn."""

    def cost(self, number: int) -> int:
        """Return the price of the next so many together."""
        return number * self.price + self.rise * number * (number - 1) // 2


class Forecast:
    """Estimates how long the seat to move would take to become Prince after buying a basket."""

    def __init__(self, assessment: Assessment, city: CityProject | None, stock: list[int]) -> None:
        """Prepare for one turn. `city` is the next to be built, and `stock` the goods in hand towards it."""
        self.assessment = assessment
        view = assessment.view
        self.titles = [view.figures.title(rank) for rank in range(PRINCE + 1)]
        self.accounts = economy.accounts(view, assessment.seat, with_unplaced=True)
        self.investments = [*map(self._facility, FACILITIES), self._city(city)]
        goods = [good for good, _ in city.jobs] if city else []
        lacking = sum(max(0, goods.count(good) - stock[good]) * economy.price(view, good) for good in sorted({*goods}))
        self.head_start = self.investments[CITY].price - lacking if city else 0
        """The worth of what stands of the next city, or is in hand for it."""
        self.goal = max(title.funds for title in self.titles)
        spans = zip(self.titles, self.titles[1:], strict=False)
        taxed = sum(title.royal_tax * max(0, higher.funds - title.funds) for title, higher in spans)
        self.kept_while_saving = 100 - min(99, taxed // max(1, self.goal))
        self.work = 0
        """How many purchases have been simulated so far."""

    def _rise(self, good: Good) -> int:
        stats = self.assessment.figures.of(good)
        return stats.price * self.assessment.view.market[good] * stats.surcharge // (PAR * 100)

    def _facility(self, good: Good) -> Investment:
        view, stats = self.assessment.view, self.assessment.figures.of(good)
        room = min(MAX_UNPLACED, int(placement.sites(view, good).sum())) - view.mover.unplaced[good]
        return Investment(economy.price(view, good), self._rise(good), stats.income, stats.wages, max(0, room))

    def _city(self, city: CityProject | None) -> Investment:
        assessment, view = self.assessment, self.assessment.view
        parts = ((Good.DISTRICT, DISTRICTS_TO_BUY), (Good.CHURCH, 1), (Good.MAIN, 1))
        price = sum(number * economy.price(view, good) for good, number in parts)
        rise = sum(number * self._rise(good) for good, number in parts)
        money, rate = view.figures.money, view.mover.tax_rate
        taxes = CITY_DISTRICTS * rate * max(0, money.barren_rate - rate) // money.tax_divisor
        guarded = city is not None and distance_to_nearest(city.main, assessment.dangers) <= assessment.weights.watch
        wages = assessment.recruit.wages if guarded else 0
        return Investment(price, rise, taxes, wages, room=0 if city is None else 1)

    @property
    def city_is_due(self) -> bool:
        """Whether a city must be founded now, so as not to delay the titles.

        The simulation buys any number of cities at once, but the player founds only one a round.
        """
        assessment = self.assessment
        needed = assessment.cities_short + PRINCE - assessment.view.mover.title + assessment.weights.city_lead
        return bool(self.investments[CITY].room and assessment.cities_short) and assessment.horizon <= needed

    def cost(self, basket: Basket) -> int:
        """Return what a basket costs, less what is already built or in hand of its city."""
        return sum(map(Investment.cost, self.investments, basket)) - self.head_start * basket[CITY]

    def rounds(self, basket: Basket) -> int | None:
        """Return the time until the seat is Prince if it buys a basket now, in units of `ROUND`.

        Return None if it cannot pay, or only with a debt that outlasts the next accounts.
        """
        assessment, player = self.assessment, self.assessment.view.mover
        funds, title = player.funds - self.cost(basket), player.title
        gross = self.accounts.gross + sum(n * option.income for n, option in zip(basket, self.investments, strict=True))
        wages = self.accounts.wages + sum(n * option.wages for n, option in zip(basket, self.investments, strict=True))
        debt = max(0, -funds)
        net = self._net(gross, wages, title) - debt * assessment.figures.money.interest // 100
        if basket != EMPTY and debt > max(0, min(self.titles[title].debt_limit, net)):
            return None
        funds += net
        if self._is_promoted(title, len(assessment.cities) + basket[CITY], funds):
            title += 1
        return ROUND + self._simulate(basket, funds, gross, wages, title)

    def _net(self, gross: int, wages: int, title: int) -> int:
        return gross * (100 - self.titles[title].royal_tax) // 100 - wages

    def _is_promoted(self, title: int, cities: int, funds: int) -> bool:
        """Return whether the seat gets its next title. Prince is left out: the others only raise the royal tax."""
        return title + 1 < PRINCE and cities >= self.titles[title + 1].cities and funds >= self.titles[title + 1].funds

    def _simulate(self, basket: Basket, funds: int, gross: int, wages: int, title: int) -> int:
        """Return the time to Prince, if the seat invests while anything pays for itself in time and then saves."""
        investments, kept, city = self.investments, self.kept_while_saving, self.investments[CITY]
        prices = [option.price + n * option.rise for n, option in zip(basket, investments, strict=True)]
        gains = [option.income * kept // 100 - option.wages for option in investments]
        kinds = [kind for kind, option in enumerate(investments) if option.room and gains[kind] > 0]
        cities = len(self.assessment.cities) + basket[CITY]
        time = 0
        short = self.assessment.cities_short - basket[CITY] if city.room else 0
        head_start = 0 if basket[CITY] else self.head_start
        stepwise = self.assessment.weights.stepwise * ROUND
        interest = self.assessment.figures.money.interest
        for _ in range(_MAX_PURCHASES):
            self.work += 1
            net = self._net(gross, wages, title)
            if net <= 0:
                return FAR - net
            owed = short * prices[CITY] + city.rise * short * (short - 1) // 2 - head_start if short > 0 else 0
            lacking = self.goal + owed - funds
            late_net = gross * kept // 100 - wages
            choice = CITY if short > 0 else None
            least = FAR
            for kind in kinds:
                price = prices[kind] - head_start if kind == CITY else prices[kind]
                gain = gains[kind]
                # Of two investments, the one to buy first has the lesser sum of its payback and the wait for its price.
                delay = price * (net + gain) // gain
                if delay < least and (price * (late_net + gain) < lacking * gain or (kind == CITY and short > 0)):
                    choice, least = kind, delay
            if choice is None:
                break
            price = prices[choice] - head_start if choice == CITY else prices[choice]
            while time < stepwise and price - funds > self._credit(title, net, gains[choice]):
                time += ROUND
                funds += net + min(0, funds) * interest // 100
                if self._is_promoted(title, cities, funds):
                    title += 1
                    net = max(1, self._net(gross, wages, title))
            funds -= price
            if choice == CITY:
                head_start = 0
                cities += 1
                short -= 1
            if funds < 0 and time >= stepwise:
                time -= ROUND * funds // net
                funds = 0
                if self._is_promoted(title, cities, net):
                    title += 1
            option = investments[choice]
            prices[choice] += option.rise
            gross += option.income
            wages += option.wages
        return time + self._time_to_save(funds, gross, wages, title)

    def _credit(self, title: int, net: int, gain: int) -> int:
        """Return the largest debt that is worth having a gain one round earlier."""
        interest = self.assessment.figures.money.interest
        return min(self.titles[title].debt_limit, net, 100 * gain // max(1, interest))

    def _time_to_save(self, funds: int, gross: int, wages: int, title: int) -> int:
        """Return the time to save up for Prince. Titles come one a round at most, and each raises the royal tax."""
        time = 0
        for rank in range(title, PRINCE):
            net = self._net(gross, wages, rank)
            if net <= 0:
                return FAR - net
            wanted = max(net, self.titles[rank + 1].funds - funds)
            time += ROUND * wanted // net
            funds += wanted
        return time


def best_basket(forecast: Forecast, breathe: Breathe) -> tuple[Basket, bool]:
    """Return the basket with the shortest forecast, and whether the search ended within its budget.

    This is a beam search that adds one investment at a time.
    """
    weights = forecast.assessment.weights
    start = _ONE_CITY if forecast.city_is_due and forecast.rounds(_ONE_CITY) is not None else EMPTY
    beam = [(forecast.rounds(start) or 0, start)]
    best = beam[0]
    while beam and sum(beam[0][1]) < sum(best[1]) + weights.persistence:
        if forecast.work >= weights.forecast_budget:
            return best[1], False
        breathe()
        larger = dict.fromkeys(
            (*basket[:kind], basket[kind] + 1, *basket[kind + 1 :])
            for _, basket in beam
            for kind, option in enumerate(forecast.investments)
            if basket[kind] < option.room
        )
        timed = [(forecast.rounds(basket), basket) for basket in larger]
        beam = sorted((rounds, basket) for rounds, basket in timed if rounds is not None)[: weights.beam]
        best = min([best, *beam], key=lambda entry: entry[0])
    return best[1], True
