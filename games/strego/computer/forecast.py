"""Looking ahead: how many rounds it would still take to become Prince, after buying this or that now.

The forecast plays the rest of the race on paper, at today's prices and in peace. It takes the first few rounds one
by one, so that it knows the cost of saving up. After those it lets gold flow evenly: whole rounds would make it chase
remainders that the market is about to wipe out.
"""

from msgspec import Struct

from games.strego.computer.ground import FAR, gap
from games.strego.computer.survey import CITY_DISTRICTS, DISTRICTS_TO_BUY, Survey
from games.strego.computer.works import Works
from games.strego.rules import economy, placement
from games.strego.rules.figures import FACILITIES, PRINCE, Good
from games.strego.rules.state import MAX_UNPLACED, PAR

ROUND = 1_000_000
"""Time is reckoned in millionths of a round."""
CITY = len(FACILITIES)
Basket = tuple[int, ...]
"""How many of each facility it buys, and then how many cities."""
EMPTY: Basket = (0,) * (CITY + 1)
_LONGEST = 150
"""The most purchases in one forecast."""


class Venture(Struct, frozen=True):
    """A kind of facility, or a city."""

    price: int
    """Of the next one."""
    rise: int
    """In price, with each that is bought."""
    income: int
    wages: int
    room: int
    """The most that it can buy in this turn."""

    def cost(self, number: int) -> int:
        return number * self.price + self.rise * number * (number - 1) // 2


class Forecast:
    def __init__(self, survey: Survey, city: Works | None, stock: list[int]) -> None:
        """`stock` is what it has in hand towards the city."""
        view, self.survey = survey.view, survey
        self.titles = [view.figures.title(rank) for rank in range(PRINCE + 1)]
        self.accounts = economy.accounts(view, survey.seat, with_unplaced=True)
        self.ventures = [*map(self._facility, FACILITIES), self._city(city)]
        goods = [good for good, _ in city.jobs] if city else []
        lacking = sum(max(0, goods.count(good) - stock[good]) * economy.price(view, good) for good in sorted({*goods}))
        self.head_start = self.ventures[CITY].price - lacking if city else 0
        """The worth of what stands of the next city, or is in hand for it."""
        self.goal = max(title.funds for title in self.titles)
        spans = zip(self.titles, self.titles[1:], strict=False)
        taxed = sum(title.royal_tax * max(0, higher.funds - title.funds) for title, higher in spans)
        self.kept_while_saving = 100 - min(99, taxed // max(1, self.goal))
        self.work = 0
        """The purchases that it has played through so far."""

    def _rise(self, good: Good) -> int:
        ware = self.survey.figures.of(good)
        return ware.price * self.survey.view.market[good] * ware.surcharge // (PAR * 100)

    def _facility(self, good: Good) -> Venture:
        view, ware = self.survey.view, self.survey.figures.of(good)
        room = min(MAX_UNPLACED, int(placement.sites(view, good).sum())) - view.mover.unplaced[good]
        return Venture(economy.price(view, good), self._rise(good), ware.income, ware.wages, max(0, room))

    def _city(self, city: Works | None) -> Venture:
        survey, view = self.survey, self.survey.view
        parts = ((Good.DISTRICT, DISTRICTS_TO_BUY), (Good.CHURCH, 1), (Good.MAIN, 1))
        price = sum(number * economy.price(view, good) for good, number in parts)
        rise = sum(number * self._rise(good) for good, number in parts)
        money, rate = view.figures.money, view.mover.tax_rate
        taxes = CITY_DISTRICTS * rate * max(0, money.barren_rate - rate) // money.tax_divisor
        guarded = city is not None and gap(city.main, survey.dangers) <= survey.weights.watch
        return Venture(price, rise, taxes, survey.recruit.wages * guarded, int(city is not None))

    @property
    def city_is_due(self) -> bool:
        """On paper, gold buys any number of cities at once. On the map it founds one a round, and titles wait."""
        survey = self.survey
        needed = survey.cities_short + PRINCE - survey.view.mover.title
        return bool(self.ventures[CITY].room and survey.cities_short) and survey.horizon <= needed

    def cost(self, basket: Basket) -> int:
        return sum(map(Venture.cost, self.ventures, basket)) - self.head_start * basket[CITY]

    def rounds(self, basket: Basket) -> int | None:
        """Until it is Prince. None if it cannot pay, or not without a debt that outlasts the next accounts."""
        survey, player = self.survey, self.survey.view.mover
        funds, title = player.funds - self.cost(basket), player.title
        gross = self.accounts.gross + sum(n * venture.income for n, venture in zip(basket, self.ventures, strict=True))
        wages = self.accounts.wages + sum(n * venture.wages for n, venture in zip(basket, self.ventures, strict=True))
        debt = max(0, -funds)
        net = self._net(gross, wages, title) - debt * survey.figures.money.interest // 100
        if basket != EMPTY and debt > max(0, min(self.titles[title].debt_limit, net)):
            return None
        funds += net
        if self._rises(title, len(survey.cities) + basket[CITY], funds):
            title += 1
        return ROUND + self._race(basket, funds, gross, wages, title)

    def _net(self, gross: int, wages: int, title: int) -> int:
        return gross * (100 - self.titles[title].royal_tax) // 100 - wages

    def _rises(self, title: int, cities: int, funds: int) -> bool:
        """To a title short of Prince, which only brings a higher royal tax."""
        return title + 1 < PRINCE and cities >= self.titles[title + 1].cities and funds >= self.titles[title + 1].funds

    def _race(self, basket: Basket, funds: int, gross: int, wages: int, title: int) -> int:
        """It invests for as long as anything pays for itself before the end, and then saves."""
        ventures, kept, city = self.ventures, self.kept_while_saving, self.ventures[CITY]
        prices = [venture.price + n * venture.rise for n, venture in zip(basket, ventures, strict=True)]
        gains = [venture.income * kept // 100 - venture.wages for venture in ventures]
        kinds = [kind for kind, venture in enumerate(ventures) if venture.room and gains[kind] > 0]
        cities, time = len(self.survey.cities) + basket[CITY], 0
        short = self.survey.cities_short - basket[CITY] if city.room else 0
        head_start = 0 if basket[CITY] else self.head_start
        stepwise, interest = self.survey.weights.stepwise * ROUND, self.survey.figures.money.interest
        for _ in range(_LONGEST):
            self.work += 1
            if (net := self._net(gross, wages, title)) <= 0:
                return FAR - net
            owed = short * prices[CITY] + city.rise * short * (short - 1) // 2 - head_start if short > 0 else 0
            lacking, late_net = self.goal + owed - funds, gross * kept // 100 - wages
            choice, least = CITY if short > 0 else None, FAR
            for kind in kinds:
                price, gain = prices[kind] - head_start if kind == CITY else prices[kind], gains[kind]
                # Of two ventures, the one to buy first has the lesser sum of its payback and the wait for its price.
                delay = price * (net + gain) // gain
                if delay < least and (price * (late_net + gain) < lacking * gain or (kind == CITY and short > 0)):
                    choice, least = kind, delay
            if choice is None:
                break
            price = prices[choice] - head_start if choice == CITY else prices[choice]
            while time < stepwise and price - funds > self._credit(title, net, gains[choice]):
                time, funds = time + ROUND, funds + net + min(0, funds) * interest // 100
                if self._rises(title, cities, funds):
                    title += 1
                    net = max(1, self._net(gross, wages, title))
            funds -= price
            if choice == CITY:
                head_start, cities, short = 0, cities + 1, short - 1
            if funds < 0 and time >= stepwise:
                time, funds = time - ROUND * funds // net, 0
                title += self._rises(title, cities, net)
            venture = ventures[choice]
            prices[choice] += venture.rise
            gross, wages = gross + venture.income, wages + venture.wages
        return time + self._saving(funds, gross, wages, title)

    def _credit(self, title: int, net: int, gain: int) -> int:
        """The debt that is worth a round's earlier gain."""
        interest = self.survey.figures.money.interest
        return min(self.titles[title].debt_limit, net, 100 * gain // max(1, interest))

    def _saving(self, funds: int, gross: int, wages: int, title: int) -> int:
        """Titles come one a round at the most, and each takes its share of the gross."""
        time = 0
        for rank in range(title, PRINCE):
            if (net := self._net(gross, wages, rank)) <= 0:
                return FAR - net
            wanted = max(net, self.titles[rank + 1].funds - funds)
            time, funds = time + ROUND * wanted // net, funds + wanted
        return time
