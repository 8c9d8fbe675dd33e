"""Which actions are legal in each phase, and applying them. Every refusal is judged on the mover's view."""

from collections.abc import Mapping, Sequence

from games.boardwarfare.rules import combat, engineers, missions, movement, purchase, sight, steps, turn
from games.boardwarfare.rules.actions import (
    Action,
    Buy,
    Cancel,
    Done,
    Fly,
    Land,
    Move,
    PlayOn,
    Return,
    Target,
    Work,
)
from games.boardwarfare.rules.events import Event
from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.rules.state import State, Unit, View
from retro.rules.game import IllegalAction

MOVING = ("movement", "advance")
_ENGINEER = Kind.ENGINEER


def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
    """Moves and flights are listed to neighbouring hexes only."""
    army, done = view.army(view.to_move), [Done()]
    if view.phase == "purchase":
        buys = [Buy(kind) for kind in purchase.for_sale(view) if not purchase.why_not_buy(view, kind)]
        returns = [Return(kind) for kind in sorted(set(view.basket))]
        return {"buy": buys, "return": returns, "done": done if view.basket or view.round > 1 else []}
    if view.phase in MOVING:
        works = [Work(u.hex, job) for u in army if u.kind == _ENGINEER for job in engineers.jobs(view, u)]
        moves, flights = steps.single(view)
        return {"move": moves, "fly": flights, "work": works, "done": done}
    cancels = [Cancel(unit.hex) for unit in army if unit.target is not None or unit.destination is not None]
    if view.phase == "air":
        return {
            "target": missions.targets(view),
            "land": missions.landings(view),
            "cancel": cancels,
            "done": done,
        }
    if view.phase == "targeting":
        able = [unit for unit in army if view.round > 1 and not combat.why_no_attack(unit)]
        attacks = [Target(unit.hex, enemy.hex) for unit in able for enemy in combat.targets(view, unit)]
        return {"target": attacks, "cancel": cancels, "done": done}
    return {"continue": [PlayOn()], "done": done}


def apply(state: State, action: Action) -> list[Event]:
    team, side = state.to_move, state.side(state.to_move)
    view = sight.view(state, team)
    match state.phase, action:
        case _, Done():
            _refuse("Buy at least one unit." * (state.phase == "purchase" and state.round == 1 and not side.basket))
            return turn.end_phase(state)
        case "purchase", Buy(kind):
            _refuse(purchase.why_not_buy(view, kind))
            side.points -= state.figures.cost(team, kind)
            side.basket = tuple(sorted((*side.basket, kind)))
        case "purchase", Return(kind):
            _refuse("You have bought none of those." * (kind not in side.basket))
            side.points += state.figures.cost(team, kind)
            at = side.basket.index(kind)
            side.basket = side.basket[:at] + side.basket[at + 1 :]
        case "movement" | "advance", Move(hex_, route):
            return _checking_for_a_wipeout(state, movement.walk(state, view, _own(view, hex_, *route), route))
        case "movement" | "advance", Fly(hex_, to):
            return _checking_for_a_wipeout(state, movement.fly(state, view, _own(view, hex_, to), to))
        case "movement" | "advance", Work(hex_, job):
            _refuse(engineers.why_not(view, unit := _own(view, hex_), job))
            return engineers.work(state, unit, job)
        case "air", Target(hex_, at):
            _refuse(missions.why_no_target(view, unit := _own(view, hex_, at), at))
            state.change(unit, target=at)
        case "air", Land(hex_, at):
            _refuse(missions.why_no_landing(view, unit := _own(view, hex_, at), at))
            state.change(unit, destination=at)
        case "targeting", Target(hex_, at):
            _refuse(why_no_attack(view, unit := _own(view, hex_, at), at))
            state.change(unit, target=at)
        case "air" | "targeting", Cancel(hex_):
            state.change(_own(view, hex_), target=None, destination=None)
        case "verdict", PlayOn():
            return turn.play_on(state)
        case _:
            raise IllegalAction(f"That is not done in the {state.phase} phase.")
    return []


def why_no_attack(view: View, unit: Unit, at: int) -> str:
    if view.round == 1:
        return missions.NO_ATTACK_YET
    in_range = any(enemy.hex == at for enemy in combat.targets(view, unit))
    return combat.why_no_attack(unit) or ("" if in_range else "There is no enemy in range there.")


def _refuse(reason: str) -> None:
    if reason:
        raise IllegalAction(reason)


def _own(view: View, hex_: int, *places: int) -> Unit:
    _refuse("That is not on the map." * any(not 0 <= place < len(view.terrain) for place in places))
    unit = view.unit_at(hex_)
    if unit is None or unit.team != view.to_move:
        raise IllegalAction("You have no unit there.")
    return unit


def _checking_for_a_wipeout(state: State, events: list[Event]) -> list[Event]:
    turn.check_wipeout(state)
    return events
