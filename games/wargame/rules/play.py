"""Applying actions: the phases of a turn, money, and the end (WG-6 to WG-9, WG-30 to WG-33)."""

from msgspec.structs import replace

from games.wargame.options import BY_ZONES
from games.wargame.rules import combat, deal, legality
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Resign, Swap
from games.wargame.rules.events import ChangedHands, Eliminated, Event, Ordered, Raised, Resigned, RoundEnded, TurnBegan
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL, STATS, ZONE_INCOME, Player, State, Unit
from games.wargame.rules.view import View
from retro.rules.game import IllegalAction


def apply(state: State, view: View, action: Action) -> list[Event]:
    """Apply an action and return its events, or raise `IllegalAction`. `view` is that of the seat to move."""
    seat = state.to_move
    if not isinstance(action, Action):
        raise IllegalAction(f"{action!r} is not an action of WAR GAME.")
    if reason := legality.why_illegal(view, action):
        raise IllegalAction(reason)
    state.between_turns = False
    match action:
        case Done():
            return _end_movement(state) if state.phase == "movement" else _end_turn(state)
        case Claim():
            return _claim(state, action.zone)
        case Resign():
            return _resign(state)
        case Move():
            _move(state, action)
        case Swap():
            _swap(state, action)
        case Defend():
            state.zones[action.zone] = replace(state.zones[action.zone], defend=not state.zones[action.zone].defend)
        case Buy():
            state.player(seat).credits -= STATS[action.kind].cost
            _add(state, action.zone, Unit.fresh(seat, action.kind))
    return [Ordered(seat, action)]


def begin_round(state: State) -> TurnBegan:
    """Shuffle the order of play (WG-6), and begin the first player's go."""
    state.order_of_play = [seat for seat, player in enumerate(state.players, 1) if not player.out]
    state.dice.shuffle(state.order_of_play)
    state.order = list(state.order_of_play)
    state.phase = "movement"
    for n, zone in enumerate(state.zones):
        if any(unit.fought for unit in zone.units):
            state.zones[n] = replace(zone, units=tuple([replace(unit, fought=False) for unit in zone.units]))
    return TurnBegan(state.to_move)


def _add(state: State, zone: int, unit: Unit) -> None:
    state.zones[zone] = replace(state.zones[zone], units=(*state.zones[zone].units, unit))


def _unit_index(state: State, zone: int, slot: int) -> int:
    """Return the index, among everybody's units in a zone, of the unit in a slot of the seat to move."""
    seat = state.to_move
    return [n for n, unit in enumerate(state.zones[zone].units) if unit.owner == seat][slot - 1]


def _move(state: State, move: Move) -> None:
    zone = state.zones[move.zone]
    index = _unit_index(state, move.zone, move.slot)
    unit = zone.units[index]
    state.zones[move.zone] = replace(zone, units=zone.units[:index] + zone.units[index + 1 :])
    _add(state, move.to, replace(unit, origin=move.zone if unit.origin is None else None))


def _swap(state: State, swap: Swap) -> None:
    one, other = (_unit_index(state, swap.zone, slot) for slot in (swap.slot, swap.other))
    units = list(state.zones[swap.zone].units)
    units[one], units[other] = units[other], units[one]
    state.zones[swap.zone] = replace(state.zones[swap.zone], units=tuple(units))


def _claim(state: State, zone: int) -> list[Event]:
    seat = state.order.pop(0)
    deal.give(state, zone, seat)
    return [ChangedHands(zone, NEUTRAL, seat), *_next_claim(state)]


def _next_claim(state: State) -> list[Event]:
    """Pass on to the next seat in the Zone Distributor, or begin the first round."""
    if state.order:
        state.phase = "capital" if state.player(state.to_move).capital is None else "claim"
        return []
    deal.garrison_neutrals(state)
    return [begin_round(state)]


def _resign(state: State) -> list[Event]:
    """Take the seat to move off the map, turn its zones neutral, and pass on."""
    seat = state.to_move
    resigned = Resigned(seat, tuple([n for n, zone in enumerate(state.zones) if zone.owner == seat]))
    for n, zone in enumerate(state.zones):
        others = tuple([unit for unit in zone.units if unit.owner != seat])
        if zone.owner == seat:
            state.zones[n] = replace(zone, owner=NEUTRAL, units=(Unit.fresh(NEUTRAL, "N"), *others), defend=False)
        elif others != zone.units:
            state.zones[n] = replace(zone, units=others)
    state.players[seat - 1] = Player(out=True)
    if _end_if_one_is_left(state):
        return [resigned]
    if state.phase in CLAIMING_PHASES:
        state.order = [other for other in state.order if other != seat]
        return [resigned, *_next_claim(state)]
    return [resigned, *_end_turn(state)]


def _end_if_one_is_left(state: State) -> bool:
    """End the game unless two players are still in it, and return whether it has ended."""
    left = tuple([n for n, player in enumerate(state.players, 1) if not player.out])
    if len(left) < 2:
        state.phase = "over"
        state.winners = left
    return len(left) < 2


def _end_movement(state: State) -> list[Event]:
    """Play out combat, recovery and income, which need no decision."""
    seat = state.to_move
    player = state.player(seat)
    events = combat.resolve(state, seat)
    combat.recover(state, seat)
    for n, other in enumerate(state.players, 1):
        if not other.out and not any(zone.owner == n or zone.units_of(n) for zone in state.zones):
            other.out = True
            other.credits = 0
            events.append(Eliminated(n))
    if _end_if_one_is_left(state):
        return events
    if player.out:
        return events + _end_turn(state)
    holds_capital = player.capital is not None and state.zones[player.capital].owner == seat
    income = ZONE_INCOME * sum(zone.owner == seat for zone in state.zones) if holds_capital else 0
    player.credits += income
    state.phase = "recruitment"
    return [*events, Raised(seat, income)]


def _end_turn(state: State) -> list[Event]:
    """Pass on to the next player, the next round, or the end of the game."""
    if waiting := [seat for seat in state.order[1:] if not state.player(seat).out]:
        state.order = waiting
        state.phase = "movement"
        return [TurnBegan(state.to_move)]
    ended = RoundEnded(state.turns - state.round)
    if ended.turns_left > 0:
        state.round += 1
        state.between_turns = True
        return [ended, begin_round(state)]
    scores = {s.seat: s.zones if state.victory == BY_ZONES else s.forces for s in state.standings()}
    best = tuple([seat for seat, score in scores.items() if score == max(scores.values())])
    state.phase = "over"
    state.winners = best if len(best) == 1 else ()
    return [ended]
