"""Applying actions: the phases of a turn, money, and the end (WG-6 to WG-9, WG-30 to WG-32)."""

from typing import NamedTuple

from msgspec.structs import replace

from games.wargame.options import BY_ZONES
from games.wargame.rules import combat, deal, orders
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.events import ChangedHands, Eliminated, Event, Ordered, Raised, RoundEnded, TurnBegan
from games.wargame.rules.state import FIGURES, NEUTRAL, ZONE_INCOME, State, Unit
from games.wargame.rules.view import View
from retro.rules.game import IllegalAction


class Standing(NamedTuple):
    seat: int
    zones: int
    forces: int
    """Units plus credits."""


def standings(state: State) -> list[Standing]:
    owners = [zone.owner for zone in state.zones]
    units = [unit.owner for zone in state.zones for unit in zone.units]
    return [Standing(n, owners.count(n), units.count(n) + p.credits) for n, p in enumerate(state.players, 1)]


def apply(state: State, view: View, action: Action) -> list[Event]:
    """`view` is that of the seat to move."""
    seat = state.to_move
    if not isinstance(action, Action):
        raise IllegalAction(f"{action!r} is not an action of WAR GAME.")
    if reason := orders.why_not(view, action):
        raise IllegalAction(reason)
    state.between_turns = False
    match action:
        case Done():
            return _end_movement(state) if state.phase == "movement" else _end_turn(state)
        case Claim():
            return _claim(state, action.zone)
        case Move():
            _move(state, action)
        case Swap():
            _swap(state, action)
        case Defend():
            state.zones[action.zone] = replace(state.zones[action.zone], defend=not state.zones[action.zone].defend)
        case Buy():
            state.player(seat).credits -= FIGURES[action.kind].cost
            _add(state, action.zone, Unit.fresh(seat, action.kind))
    return [Ordered(seat, action)]


def begin_round(state: State) -> TurnBegan:
    state.order_of_play = [seat for seat, player in enumerate(state.players, 1) if not player.out]
    state.dice.shuffle(state.order_of_play)
    state.order, state.phase = list(state.order_of_play), "movement"
    for n, zone in enumerate(state.zones):
        if any(unit.fought for unit in zone.units):
            state.zones[n] = replace(zone, units=tuple([replace(unit, fought=False) for unit in zone.units]))
    return TurnBegan(state.to_move)


def _add(state: State, zone: int, unit: Unit) -> None:
    state.zones[zone] = replace(state.zones[zone], units=(*state.zones[zone].units, unit))


def _place_of(state: State, zone: int, slot: int) -> int:
    """Where a slot's unit stands among everybody's in the zone."""
    seat = state.to_move
    return [n for n, unit in enumerate(state.zones[zone].units) if unit.owner == seat][slot - 1]


def _move(state: State, move: Move) -> None:
    zone, place = state.zones[move.zone], _place_of(state, move.zone, move.slot)
    unit = zone.units[place]
    state.zones[move.zone] = replace(zone, units=zone.units[:place] + zone.units[place + 1 :])
    _add(state, move.to, replace(unit, origin=move.zone if unit.origin is None else None))


def _swap(state: State, swap: Swap) -> None:
    one, other = (_place_of(state, swap.zone, slot) for slot in (swap.slot, swap.other))
    units = list(state.zones[swap.zone].units)
    units[one], units[other] = units[other], units[one]
    state.zones[swap.zone] = replace(state.zones[swap.zone], units=tuple(units))


def _claim(state: State, zone: int) -> list[Event]:
    seat = state.order.pop(0)
    deal.give(state, zone, seat)
    claimed = ChangedHands(zone, NEUTRAL, seat)
    if state.order:
        state.phase = "capital" if state.player(state.to_move).capital is None else "claim"
        return [claimed]
    deal.garrison_neutrals(state)
    return [claimed, begin_round(state)]


def _end_movement(state: State) -> list[Event]:
    seat, player = state.to_move, state.player(state.to_move)
    events = combat.resolve(state, seat)
    combat.recover(state, seat)
    for n, other in enumerate(state.players, 1):
        if not other.out and not any(zone.owner == n or zone.units_of(n) for zone in state.zones):
            other.out, other.credits = True, 0
            events.append(Eliminated(n))
    left = tuple([n for n, other in enumerate(state.players, 1) if not other.out])
    if len(left) < 2:
        state.phase, state.winners = "over", left
        return events
    if player.out:
        return events + _end_turn(state)
    held = player.capital is not None and state.zones[player.capital].owner == seat
    income = ZONE_INCOME * sum(zone.owner == seat for zone in state.zones) if held else 0
    player.credits += income
    state.phase = "recruitment"
    return [*events, Raised(seat, income)]


def _end_turn(state: State) -> list[Event]:
    if waiting := [seat for seat in state.order[1:] if not state.player(seat).out]:
        state.order, state.phase = waiting, "movement"
        return [TurnBegan(state.to_move)]
    ended = RoundEnded(state.turns - state.round)
    if ended.turns_left > 0:
        state.round += 1
        state.between_turns = True
        return [ended, begin_round(state)]
    scores = {s.seat: s.zones if state.victory == BY_ZONES else s.forces for s in standings(state)}
    best = tuple([seat for seat, score in scores.items() if score == max(scores.values())])
    state.phase, state.winners = "over", best if len(best) == 1 else ()
    return [ended]
