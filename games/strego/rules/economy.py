"""The market, the shops and the accounts (SG-30 to SG-46)."""

from games.strego.rules import board
from games.strego.rules.board import CITY_RADIUS, Thing
from games.strego.rules.figures import FACILITIES, TROOPS, Good
from games.strego.rules.state import MAX_UNPLACED, PAR, Accounts, State, View, plus
from retro.rules.game import IllegalAction


def price(view: View, good: Good) -> int:
    """For the seat to move."""
    ware = view.figures.of(good)
    held = view.placed(view.to_move, good) + view.mover.unplaced[good] if ware.surcharge else 0
    return max(1, ware.price * view.market[good] * (100 + ware.surcharge * held) // (PAR * 100))


def debt_limit(view: View, seat: int) -> int:
    return view.figures.title(view.players[seat - 1].title).debt_limit


def why_not_buy(view: View, good: Good) -> str:
    seat, player = view.to_move, view.mover
    if good in TROOPS:
        most = view.figures.fighting.most_troops
        if not view.cities(seat):
            return "Troops need a city."
        if sum(view.placed(seat, kind) + player.unplaced[kind] for kind in TROOPS) >= most:
            return f"You may have at most {most} troops."
    elif player.unplaced[good] >= MAX_UNPLACED:
        return f"At most {MAX_UNPLACED} can wait to be placed."
    if player.funds - price(view, good) < -(limit := debt_limit(view, seat)):
        return f"Your debt limit is {limit:,}."
    return ""


def buy(state: State, good: Good) -> None:
    if reason := why_not_buy(state, good):
        raise IllegalAction(reason)
    paid, player = price(state, good), state.mover
    state.purchases += ((good, paid),)
    state.change_player(state.to_move, funds=player.funds - paid, unplaced=plus(player.unplaced, good, 1))


def take_back(state: State, good: Good) -> int:
    """The price that was refunded."""
    places = [n for n, (bought, _) in enumerate(state.purchases) if bought == good]
    if not places:
        raise IllegalAction("Only this turn's purchases go back.")
    paid, player = state.purchases[places[-1]][1], state.mover
    state.purchases = state.purchases[: places[-1]] + state.purchases[places[-1] + 1 :]
    state.change_player(state.to_move, funds=player.funds + paid, unplaced=plus(player.unplaced, good, -1))
    return paid


def city_tax(view: View, main: int, rate: int) -> int:
    money, owner = view.figures.money, view.thing_at(main)[1]
    rings = [view.built[tile] for tile in board.around(main, CITY_RADIUS)]
    divisor = money.tax_divisor * (1 if board.code(Thing.CHURCH, owner) in rings else 2)
    return rings.count(board.code(Thing.DISTRICT, owner)) * rate * max(0, money.barren_rate - rate) // divisor


def accounts(view: View, seat: int, *, with_unplaced: bool = False) -> Accounts:
    """As they would be if his turn opened now, or once he has placed his facilities and troops."""
    figures, player = view.figures, view.players[seat - 1]
    numbers = tuple(
        view.placed(seat, good) + player.unplaced[good] * with_unplaced if good in FACILITIES + TROOPS else 0
        for good in Good
    )
    taxes = sum(city_tax(view, main, player.tax_rate) for main in view.cities(seat))
    gross = taxes + sum(numbers[good] * figures.of(good).income for good in FACILITIES)
    wages = sum(numbers[good] * figures.of(good).wages for good in Good)
    royal_tax = gross * figures.title(player.title).royal_tax // 100
    return Accounts(numbers, taxes, gross, wages, royal_tax, max(0, -player.funds) * figures.money.interest // 100)


def faces_ruin(view: View) -> bool:
    """Whether the next accounts would put the seat to move out, for the shop's warning."""
    return view.mover.funds + accounts(view, view.to_move, with_unplaced=True).net < -debt_limit(view, view.to_move)


def move_market(state: State) -> None:
    market = state.figures.market
    moved = [index + state.dice.below(2 * market.swing + 1) - market.swing for index in state.market]
    state.market = tuple([max(market.lowest, min(market.highest, index)) for index in moved])
