"""The hard level's spending: of many baskets, the one after which the forecast makes it Prince soonest."""

from collections.abc import Iterator

from games.strego.computer.forecast import CITY, EMPTY, Basket, Forecast
from games.strego.computer.shopping import Shopper
from games.strego.computer.survey import Survey
from games.strego.rules import economy
from games.strego.rules.actions import Action, Buy
from games.strego.rules.figures import FACILITIES
from retro.rules.players import Breathe

_A_CITY = (*EMPTY[:CITY], 1)


def best_basket(forecast: Forecast, breathe: Breathe) -> tuple[Basket, bool]:
    """A beam search, which adds one venture at a time. Also tells whether it came to its end within the budget."""
    weights = forecast.survey.weights
    start = _A_CITY if forecast.city_is_due and forecast.rounds(_A_CITY) is not None else EMPTY
    beam = [(forecast.rounds(start) or 0, start)]
    best = beam[0]
    while beam and sum(beam[0][1]) < sum(best[1]) + weights.persistence:
        if forecast.work >= weights.foresight:
            return best[1], False
        breathe()
        larger = dict.fromkeys(
            (*basket[:kind], basket[kind] + 1, *basket[kind + 1 :])
            for _, basket in beam
            for kind, venture in enumerate(forecast.ventures)
            if basket[kind] < venture.room
        )
        beam = sorted((rounds, basket) for basket in larger if (rounds := forecast.rounds(basket)) is not None)
        del beam[weights.beam :]
        best = min([best, *beam], key=lambda entry: entry[0])
    return best[1], True


class Investor(Shopper):
    def invest(self) -> Iterator[Action]:
        city = self.plan.city
        basket, complete = best_basket(Forecast(Survey(self.now(), self.weights), city, self.stock), self.breathe)
        if city and basket[CITY]:
            yield from self.supply(city.jobs, -economy.debt_limit(self.now(), self.now().to_move))
        for good in FACILITIES:
            for _ in range(basket[good]):
                if not economy.why_not_buy(self.now(), good):
                    yield Buy(good)
        if not complete:
            # With more gold than it can think through, the rule of thumb spends the rest.
            yield from self.invest_by_payback(None if basket[CITY] else city)
