"""The market, the shops and the accounts (SG-30 to SG-46)."""

from games.strego.rules import board
from games.strego.rules.board import CITY_RADIUS, Thing
from games.strego.rules.figures import FACILITIES, TROOPS, Good
from games.strego.rules.state import MAX_UNPLACED, NO_GOODS, PAR, Accounts, State, View, plus
from retro.rules.game import IllegalAction


def price(view: View, good: Good) -> int:
    """Return what the seat to move pays for its next one of a good (SG-32)."""
    stats = view.figures.of(good)
    held = view.placed(view.to_move, good) + view.mover.unplaced[good] if stats.surcharge else 0
    return max(1, stats.price * view.market[good] * (100 + stats.surcharge * held) // (PAR * 100))


def debt_limit(view: View, seat: int) -> int:
    """Return the most that a seat may owe, which depends on its title."""
    return view.figures.title(view.players[seat - 1].title).debt_limit


def why_not_buy(view: View, good: Good) -> str:
    """Return the reason why the seat to move cannot buy a good, or "" if it can."""
    seat, player = view.to_move, view.mover
    if good in TROOPS:
        most = view.figures.fighting.most_troops
        if not view.cities(seat):
            return "Troops need a city."
        if sum(view.placed(seat, kind) + player.unplaced[kind] for kind in TROOPS) >= most:
            return f"You may have at most {most} troops."
    elif player.unplaced[good] >= MAX_UNPLACED:
        return f"At most {MAX_UNPLACED} can wait to be placed."
    limit = debt_limit(view, seat)
    if player.funds - price(view, good) < -limit:
        return f"Your debt limit is {limit:,}."
    return ""


def buy(state: State, good: Good) -> None:
    """Buy one of a good for the seat to move, or raise `IllegalAction`."""
    if reason := why_not_buy(state, good):
        raise IllegalAction(reason)
    paid, player = price(state, good), state.mover
    state.purchases += ((good, paid),)
    state.change_player(state.to_move, funds=player.funds - paid, unplaced=plus(player.unplaced, good, 1))


def take_back(state: State, good: Good) -> int:
    """Undo this turn's last purchase of a good, and return the price that was refunded."""
    indexes = [n for n, (bought, _) in enumerate(state.purchases) if bought == good]
    if not indexes:
        raise IllegalAction("Only this turn's purchases go back.")
    last, player = indexes[-1], state.mover
    _, paid = state.purchases[last]
    state.purchases = state.purchases[:last] + state.purchases[last + 1 :]
    state.change_player(state.to_move, funds=player.funds + paid, unplaced=plus(player.unplaced, good, -1))
    return paid


def city_tax(view: View, main: int, rate: int) -> int:
    """Return what the city around a main building pays in a round at a tax rate (SG-46)."""
    money, owner = view.figures.money, view.thing_at(main)[1]
    rings = [view.built[tile] for tile in board.around(main, CITY_RADIUS)]
    divisor = money.tax_divisor * (1 if board.code(Thing.CHURCH, owner) in rings else 2)
    return rings.count(board.code(Thing.DISTRICT, owner)) * rate * max(0, money.barren_rate - rate) // divisor


def accounts(view: View, seat: int, *, with_unplaced: bool = False) -> Accounts:
    """Return a seat's accounts as they would be if its turn opened now.

    `with_unplaced` also counts the facilities and troops that it has yet to place.
    """
    figures, player = view.figures, view.players[seat - 1]
    unplaced = player.unplaced if with_unplaced else NO_GOODS
    numbers = tuple(view.placed(seat, good) + unplaced[good] if good in FACILITIES + TROOPS else 0 for good in Good)
    taxes = sum(city_tax(view, main, player.tax_rate) for main in view.cities(seat))
    gross = taxes + sum(numbers[good] * figures.of(good).income for good in FACILITIES)
    wages = sum(numbers[good] * figures.of(good).wages for good in Good)
    royal_tax = gross * figures.title(player.title).royal_tax // 100
    return Accounts(numbers, taxes, gross, wages, royal_tax, max(0, -player.funds) * figures.money.interest // 100)


def faces_ruin(view: View) -> bool:
    """Return whether the next accounts would put the seat to move out of the game."""
    return view.mover.funds + accounts(view, view.to_move, with_unplaced=True).net < -debt_limit(view, view.to_move)


def move_market(state: State) -> None:
    """Change each good's market index by a random step, within its limits (SG-31)."""
    market = state.figures.market
    moved = [index + state.dice.below(2 * market.swing + 1) - market.swing for index in state.market]
    state.market = tuple([max(market.lowest, min(market.highest, index)) for index in moved])
