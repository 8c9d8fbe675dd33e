"""The order of play: how each phase begins and ends, and the actions in it (BW-26, BW-30, BW-35, BW-46).

`apply` is where every action enters the rules, and `legal_by_verb` lists them. Every refusal is judged on the view of
the team to move.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from games.boardwarfare.rules import combat, engineers, ground, missions, movement, purchase, score, sight, weather
from games.boardwarfare.rules.actions import (
    Action,
    Buy,
    Cancel,
    Done,
    Fly,
    Land,
    Move,
    PlayOn,
    Resign,
    Return,
    Target,
    Work,
)
from games.boardwarfare.rules.events import Blockaded, CityChanged, Event, PhaseBegan, Resigned, TurnEnded
from games.boardwarfare.rules.state import MOVING_PHASES, TEAMS, Morale, Phase, State, Unit, View, enemy_of
from games.boardwarfare.rules.stats import Kind
from retro.rules.game import IllegalAction

BLUE, RED = TEAMS


def end_phase(state: State) -> list[Event]:
    """End the phase, carry out its orders, begin the next one, and return the events."""
    team = state.to_move
    match state.phase:
        case "purchase":
            purchase.deploy(state, team)
            if state.round > 1:
                return _begin_movement(state, team)
            return _begin(state, RED, "purchase") if team == BLUE else _begin_movement(state, BLUE)
        case "movement":
            return _begin(state, team, "air")
        case "air":
            events = missions.resolve(state)
            return events + ([] if check_wipeout(state) else _begin(state, team, "targeting"))
        case "targeting":
            events = combat.resolve(state)
            return events + ([] if check_wipeout(state) else _begin_advance(state, team))
        case "advance":
            _change_army(state, team, _rallied)
            score.recover(state, enemy_of(team))
            return _begin_turn(state, RED) if team == BLUE else _end_round(state)
    return _decide(state)


def play_on(state: State) -> list[Event]:
    """Lift the limit of turns, and begin the next turn."""
    state.settings = replace(state.settings, turns=0)
    return _next_round(state)


def check_wipeout(state: State) -> bool:
    """End the game if a team has no units left, and return whether it is over."""
    left = {unit.team for unit in state.units}
    if len(left) < len(TEAMS):
        state.phase = "over"
        state.winners = tuple(left)
    return state.phase == "over"


def _change_army(state: State, team: int, change: Callable[[Unit], Unit]) -> None:
    state.units = tuple([change(unit) if unit.team == team else unit for unit in state.units])


def _begin(state: State, team: int, phase: Phase) -> list[Event]:
    state.to_move, state.phase = team, phase
    return [Event(PhaseBegan(team, phase))]


def _begin_turn(state: State, team: int) -> list[Event]:
    """Begin a team's turn, with a purchase if reinforcements are due and can come in."""
    if state.round % purchase.REINFORCEMENT_TURNS:
        return _begin_movement(state, team)
    if purchase.entry_hex(state, team) is None:
        blockades = [Event(Blockaded(hex_), (team,)) for hex_ in purchase.entries(state, team)[:1]]
        return blockades + _begin_movement(state, team)
    state.side(team).points += purchase.points_for(state, team, state.settings.reinforcements[team - 1])
    return _begin(state, team, "purchase")


def _begin_movement(state: State, team: int) -> list[Event]:
    def ready(unit: Unit) -> Unit:
        unit = replace(unit, rallying=bool(unit.morale), stopped=False, jump_ready=ground.is_base(state, unit.hex))
        return replace(unit, mp=weather.allowance(state, unit))

    _change_army(state, team, ready)
    sight.refresh(state)
    return [] if check_wipeout(state) else _begin(state, team, "movement")


def _begin_advance(state: State, team: int) -> list[Event]:
    def ready(unit: Unit) -> Unit:
        just_fled = bool(unit.morale) and not unit.rallying
        return replace(
            unit, mp=min(unit.mp + unit.advance, weather.allowance(state, unit)), advance=0, stopped=just_fled
        )

    _change_army(state, team, ready)
    sight.refresh(state)
    return _begin(state, team, "advance")


def _rallied(unit: Unit) -> Unit:
    """Return a unit as it is when its team's turn ends."""
    return replace(unit, morale=Morale.STEADY if unit.rallying else unit.morale, rallying=False, mp=0, jump_ready=False)


def _end_round(state: State) -> list[Event]:
    before = state.cities
    score.end_turn(state)
    changed = [city[0] for city in score.cities(state.terrain) if state.cities[city[0]] != before[city[0]]]
    events = [Event(CityChanged(hex_, before[hex_], state.cities[hex_])) for hex_ in changed]
    events.append(Event(TurnEnded(state.round)))
    if state.round != state.settings.turns:
        return events + _next_round(state)
    return events + (_begin(state, state.settings.asked, "verdict") if state.settings.asked else _decide(state))


def _next_round(state: State) -> list[Event]:
    state.round += 1
    weather.draw(state)
    return _begin_turn(state, BLUE)


def _decide(state: State) -> list[Event]:
    """End the game, with the higher score winning."""
    state.phase = "over"
    state.winners = score.leaders(tuple([side.score for side in state.sides]))
    return []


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
        moves, flights = movement.single_steps(view)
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
        case _, Resign():
            state.winners = (enemy_of(team),)
            events = [Event(Resigned(team))]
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
