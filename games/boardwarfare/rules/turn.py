"""The order of play: how each phase begins and ends, and the actions in it (BW-26, BW-30, BW-35, BW-46).

`apply` is where every action enters the rules, and `legal_by_verb` lists them. Every refusal is judged on the view of
the team to move.
"""

from collections.abc import Callable

from msgspec.structs import replace

from games.boardwarfare.rules import combat, ground, missions, purchase, score, sight, weather
from games.boardwarfare.rules.events import Event, PhaseBegan, TurnEnded
from games.boardwarfare.rules.state import TEAMS, Morale, Phase, State, Unit, enemy_of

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
    if state.round % purchase.REINFORCEMENT_TURNS or purchase.entry_hex(state, team) is None:
        return _begin_movement(state, team)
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
    score.end_turn(state)
    events = [Event(TurnEnded(state.round))]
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
