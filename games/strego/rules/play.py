"""Applying actions: the phases of a turn, titles, debt and the end (SG-3, SG-4, SG-80 to SG-85)."""

from msgspec.structs import replace

from games.strego.rules import economy, placement, troops
from games.strego.rules.actions import Action, Buy, Done, Place, Resign, Return, Skip, Step, Tax
from games.strego.rules.board import FACILITY_THINGS, Thing
from games.strego.rules.events import Event, Out, Promoted, TurnBegan
from games.strego.rules.figures import FACILITIES, PRINCE
from games.strego.rules.state import MAX_GOLD, MAX_TAX_RATE, NO_GOODS, State, View, plus
from retro.rules.game import IllegalAction


def apply(state: State, action: Action) -> list[Event]:
    """Apply an action of the seat to move and return its events, or raise `IllegalAction` and change nothing."""
    held = placement.in_hand(state) if state.phase == "placement" else None
    match state.phase, action:
        case _, Resign():
            return [_put_out(state, resigned=True), *_next_turn(state)]
        case "status", Buy(good):
            economy.buy(state, good)
        case "status", Return(good):
            economy.take_back(state, good)
        case "status", Tax(rate):
            if not 0 <= rate <= MAX_TAX_RATE:
                raise IllegalAction(f"The rate runs from 0 to {MAX_TAX_RATE}%.")
            state.change_player(state.to_move, tax_rate=rate)
        case "status", Done():
            state.phase = "placement"
            return _go_on_placing(state)
        case "placement", Place() as place if held:
            return [placement.place(state, held[0], place), *_go_on_placing(state)]
        case "placement", Skip(whole_kind) if held:
            if held[0] in FACILITIES:
                raise IllegalAction(f"A {held[0].title} cannot be skipped.")
            state.skipped = plus(state.skipped, held[0], held[1] if whole_kind else 1)
            return _go_on_placing(state)
        case "movement", Step() as step:
            return troops.step(state, step)
        case "movement", Done():
            return _next_turn(state)
        case _:
            raise IllegalAction(f"That is not done in the {state.phase} phase.")
    return []


def has_earned_title(view: View, seat: int) -> bool:
    """Return whether a seat meets the conditions of its next title."""
    player = view.players[seat - 1]
    if player.title == PRINCE:
        return False
    wanted = view.figures.title(player.title + 1)
    knight_in_the_way = player.title + 1 == PRINCE and view.castle > 0
    return len(view.cities(seat)) >= wanted.cities and player.funds >= wanted.funds and not knight_in_the_way


def _go_on_placing(state: State) -> list[Event]:
    """Move on to the next good in hand; with none left, to the movement phase or the next turn."""
    events = placement.refund_unplaceable(state)
    if placement.in_hand(state):
        return events
    state.phase = "movement"
    if not any(unit.owner == state.to_move for unit in state.units):
        events += _next_turn(state)
    return events


def _seats_left(state: State) -> tuple[int, ...]:
    return tuple([seat for seat, player in enumerate(state.players, 1) if not player.out])


def _next_turn(state: State) -> list[Event]:
    """End the turn. Open the next with its accounts, debt test and title test (SG-4), or end the game."""
    events: list[Event] = []
    state.purchases = ()
    state.skipped = NO_GOODS
    left = _seats_left(state)
    while len(left) > 1:
        if state.to_move >= left[-1]:
            state.round += 1
            economy.move_market(state)
        state.to_move = seat = next((n for n in left if n > state.to_move), left[0])
        accounts = economy.accounts(state, seat)
        state.change_player(seat, accounts=accounts, funds=min(MAX_GOLD, state.mover.funds + accounts.net))
        if state.mover.funds < -economy.debt_limit(state, seat):
            events.append(_put_out(state, resigned=False))
            left = _seats_left(state)
            continue
        if has_earned_title(state, seat):
            state.change_player(seat, title=state.mover.title + 1)
            events.append(Promoted(seat, state.mover.title))
            if state.mover.title == PRINCE:
                left = (seat,)
                break
        state.units = tuple([replace(u, mp=state.figures.of(u.kind).mp) if u.owner == seat else u for u in state.units])
        state.phase = "status"
        return [*events, TurnBegan(seat)]
    state.phase = "over"
    state.winners = left
    return events


def _put_out(state: State, resigned: bool) -> Out:
    """Take the seat to move out of the game, and clear its possessions from the map (SG-85)."""
    seat = state.to_move
    for thing in Thing:
        for tile in state.tiles_of(thing, seat):
            state.build(tile, Thing.NOTHING if thing in FACILITY_THINGS else Thing.LEVELLED)
    state.units = tuple([unit for unit in state.units if unit.owner != seat])
    state.change_player(seat, out=True, unplaced=NO_GOODS)
    return Out(seat, resigned)
