"""Which actions are legal in each phase, and applying them. Every refusal is judged on the mover's view."""

from collections.abc import Mapping, Sequence

from games.boardwarfare.rules import combat, engineers, missions, movement, purchase, sight, steps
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
from games.boardwarfare.rules.state import MOVING_PHASES, State, Unit, View
from games.boardwarfare.rules.turn import check_wipeout, end_phase, play_on
from retro.rules.game import IllegalAction


def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
    """Return the legal actions of the team to move, grouped by verb.

    Moves and flights are listed to neighbouring hexes only. The rule sheet names every form that is accepted and
    unlisted.
    """
    army = view.army(view.to_move)
    done = [Done()]
    if view.phase == "purchase":
        buys = [Buy(kind) for kind in purchase.for_sale(view) if not purchase.why_not_buy(view, kind)]
        returns = [Return(kind) for kind in sorted(set(view.basket))]
        return {"buy": buys, "return": returns, "done": done if view.basket or view.round > 1 else []}
    if view.phase in MOVING_PHASES:
        works = [Work(u.hex, job) for u in army if u.kind == Kind.ENGINEER for job in engineers.jobs(view, u)]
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
    """Apply an action of the team to move and return the events, or raise `IllegalAction` and change nothing."""
    team = state.to_move
    side = state.side(team)
    view = sight.view(state, team)
    events: list[Event] = []
    match state.phase, action:
        case _, Done():
            if state.phase == "purchase" and state.round == 1 and not side.basket:
                raise IllegalAction("Buy at least one unit.")
            events = end_phase(state)
        case "purchase", Buy(kind):
            _refuse(purchase.why_not_buy(view, kind))
            side.points -= state.figures.cost(team, kind)
            side.basket = tuple(sorted((*side.basket, kind)))
        case "purchase", Return(kind):
            if kind not in side.basket:
                raise IllegalAction("You have bought none of those.")
            side.points += state.figures.cost(team, kind)
            at = side.basket.index(kind)
            side.basket = side.basket[:at] + side.basket[at + 1 :]
        case "movement" | "advance", Move(hex_, route):
            events = movement.walk(state, view, _own_unit(view, hex_, *route), route)
            check_wipeout(state)
        case "movement" | "advance", Fly(hex_, to):
            events = movement.fly(state, view, _own_unit(view, hex_, to), to)
            check_wipeout(state)
        case "movement" | "advance", Work(hex_, job):
            unit = _own_unit(view, hex_)
            _refuse(engineers.why_not(view, unit, job))
            events = engineers.work(state, unit, job)
        case "air", Target(hex_, at):
            unit = _own_unit(view, hex_, at)
            _refuse(missions.why_no_target(view, unit, at))
            state.change(unit, target=at)
        case "air", Land(hex_, at):
            unit = _own_unit(view, hex_, at)
            _refuse(missions.why_no_landing(view, unit, at))
            state.change(unit, destination=at)
        case "targeting", Target(hex_, at):
            unit = _own_unit(view, hex_, at)
            _refuse(why_no_attack(view, unit, at))
            state.change(unit, target=at)
        case "air" | "targeting", Cancel(hex_):
            state.change(_own_unit(view, hex_), target=None, destination=None)
        case "verdict", PlayOn():
            events = play_on(state)
        case _:
            raise IllegalAction(f"That is not done in the {state.phase} phase.")
    return events


def why_no_attack(view: View, unit: Unit, at: int) -> str:
    """Return why a unit may not attack a hex in phase 3, or "" if it may."""
    if view.round == 1:
        return missions.NO_ATTACK_YET
    if reason := combat.why_no_attack(unit):
        return reason
    in_range = any(enemy.hex == at for enemy in combat.targets(view, unit))
    return "" if in_range else "There is no enemy in range there."


def _refuse(reason: str) -> None:
    """Raise `IllegalAction` if there is a reason to."""
    if reason:
        raise IllegalAction(reason)


def _own_unit(view: View, hex_: int, *goals: int) -> Unit:
    """Return the mover's unit in a hex. Raise `IllegalAction` if there is none, or if a goal is off the map."""
    if any(not 0 <= goal < len(view.terrain) for goal in goals):
        raise IllegalAction("That is not on the map.")
    unit = view.unit_at(hex_)
    if unit is None or unit.team != view.to_move:
        raise IllegalAction("You have no unit there.")
    return unit
