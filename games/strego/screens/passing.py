"""The order "Pass until", which ends a person's turns for him until something calls for him (SG-133)."""

from games.strego.rules import economy, placement
from games.strego.rules.figures import PRINCE, TITLES, Good
from games.strego.rules.state import MAX_GOLD, View
from games.strego.screens import plans
from games.strego.screens.display import Display

_THREAT_DISTANCE = 10
"""As far as a knight rides over grass in a turn."""
_SUMS = (2_000, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000)
_SUMS_OFFERED = 4
_CITY_GOODS = {Good.DISTRICT: 48, Good.CHURCH: 1, Good.MAIN: 1}


class Passing:
    """An order to pass until the funds reach a sum. None stands for the price of a city, which changes."""

    def __init__(self, view: View, gold: int | None) -> None:
        self._gold = gold
        self._start = view
        self._threats = _threats(view)

    def reason_to_stop(self, view: View) -> str:
        """Return why the passing ends at the start of this turn, or "" if it goes on."""
        threats, known = _threats(view), self._threats
        self._threats = threats
        if view.mover.title != self._start.mover.title:
            return "You have a new title."
        if threats > known:
            return "A rival's troops are near."
        if self._start.castle and not view.castle:
            return "The castle has fallen."
        if self._gold is None and view.mover.funds >= _city_price(view):
            return "You have the gold for a city."
        if self._gold is not None and view.mover.funds >= self._gold:
            return f"You have {self._gold:,} gold."
        return "Your gold is not growing." if economy.accounts(view, view.to_move).net <= 0 else ""


async def ask(display: Display) -> Passing | None:
    """Ask how long to pass. Return None if the player thinks better of it, or if passing would ruin him."""
    view = display.view
    if economy.faces_ruin(view):
        display.refuse("The next accounts would ruin you.")
        return None
    rank = min(PRINCE, view.mover.title + 1)
    wanted = view.figures.title(rank).funds
    choices: dict[str, int | None] = {"Gold for a city": None} if view.mover.funds < _city_price(view) else {}
    if view.mover.funds < wanted:
        choices[f"{TITLES[rank]}'s {wanted:,} gold"] = wanted
    else:
        choices["A title or a threat"] = MAX_GOLD
    sums = [gold for gold in _SUMS if gold > view.mover.funds and gold != wanted]
    choices |= {f"{gold:,} gold": gold for gold in sums[:_SUMS_OFFERED]}
    display.panel("Pass until", "It also stops at a title, at a threat,", "and at any key, click or fire.")
    index = await display.popups.pick("Pass until", list(choices))
    return None if index is None else Passing(view, list(choices.values())[index])


def _city_price(view: View) -> int:
    return sum(economy.price(view, good) * number for good, number in _CITY_GOODS.items())


def _threats(view: View) -> int:
    """Return how many of the rivals' units are near something that the seat to move has built."""
    own = plans.own_buildings(view)
    rivals = (unit for unit in view.units if unit.owner != view.to_move)
    return sum(bool((placement.near([unit.tile], _THREAT_DISTANCE) & own).any()) for unit in rivals)
