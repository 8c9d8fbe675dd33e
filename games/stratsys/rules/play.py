"""Moving, attacking, turns and victory (SS-1 to SS-14)."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules.actions import (
    DIRECTIONS,
    Action,
    Attack,
    Event,
    Fired,
    Move,
    Moved,
    Skip,
    TurnBegan,
)
from games.stratsys.rules.state import (
    ATTACK_MP,
    ATTACKS_A_TURN,
    BASE_MP,
    COMMANDER,
    COMMANDER_MP,
    DIE,
    IMPASSABLE,
    LEADER,
    LEADER_RANGE,
    ROUGH,
    ROUGH_FACTOR,
    SLOWEST_STEP,
    TEAMS,
    Position,
    Square,
    State,
    Unit,
    enemy_of,
    on_map,
)
from retro.rules.game import IllegalAction


def allowance(position: Position, team: int) -> int:
    """The MP that a turn gives."""
    return BASE_MP + COMMANDER_MP * len(position.ranked(team, COMMANDER))


def step_cost(position: Position, unit: Unit, leaving: Square) -> int:
    cost = SLOWEST_STEP - position.figures_of(unit).speed
    return cost * ROUGH_FACTOR if position.ground_at(*leaving) == ROUGH else cost


def distance(one: Unit, other: Unit) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def in_range(position: Position, unit: Unit, target: Unit) -> bool:
    apart = distance(unit, target)
    if apart > position.figures_of(unit).range:
        return False
    return apart <= LEADER_RANGE or position.figures_of(target).rank != LEADER


def chance(position: Position, unit: Unit, target: Unit) -> int:
    """The chance to hit, in twentieths."""
    return max(0, min(DIE, position.figures_of(unit).attack - position.figures_of(target).defence))


def winners(position: Position) -> tuple[int, ...] | None:
    led = tuple(team for team in TEAMS if position.ranked(team, LEADER))
    return None if led == TEAMS else led


def reach(position: Position, unit: Unit, mp: int) -> dict[Square, int]:
    """The squares that a unit can move to with `mp`, its own included, and what each costs."""
    ground, ways = position.ground, _ways(position.ground)
    steps = {
        kind: step_cost(position, unit, _SQUARES[ground.index(kind)]) for kind in range(IMPASSABLE) if kind in ground
    }
    # A step costs by the square that it leaves, so the first to reach a square is the cheapest way to it.
    shut = bytearray(len(ground))
    for other in position.units:
        shut[(other.y - 1) * MAP_SIDE + other.x - 1] = True
    start = (unit.y - 1) * MAP_SIDE + unit.x - 1
    costs = {unit.square: 0}
    leaving: dict[int, list[int]] = defaultdict(list)
    leaving[step_cost(position, unit, unit.square)].append(start)
    while leaving and (spent := min(leaving)) <= mp:
        for n in leaving.pop(spent):
            for to in ways[n]:
                if not shut[to]:
                    shut[to], costs[_SQUARES[to]] = True, spent
                    leaving[spent + steps[ground[to]]].append(to)
    return costs


_SQUARES = [(n % MAP_SIDE + 1, n // MAP_SIDE + 1) for n in range(MAP_SIDE**2)]
_FIRST = MAP_SIDE + 1
_DEAREST_STEP = (SLOWEST_STEP - 1) * ROUGH_FACTOR


@lru_cache(maxsize=2)
def _ways(ground: bytes) -> list[list[int]]:
    """For each square, row by row, those beside it that can be entered."""
    passable = {square: n for n, square in enumerate(_SQUARES) if ground[n] != IMPASSABLE}
    return [
        [passable[to] for dx, dy in DIRECTIONS.values() if (to := (x + dx, y + dy)) in passable] for x, y in _SQUARES
    ]


@lru_cache(maxsize=2)
def _exits(ground: bytes) -> list[list[tuple[int, Move]]]:
    """For each square, row by row, the squares that can be entered from it, each with its move."""
    names = {dx + dy * MAP_SIDE: name for name, (dx, dy) in DIRECTIONS.items()}
    return [[(to, Move(*_SQUARES[n], names[to - n])) for to in ways] for n, ways in enumerate(_ways(ground))]


def moves(position: Position, first_only: bool = False) -> list[Move]:
    """`first_only` stops at the first unit that can move."""
    ground, team, mp = position.ground, position.to_move, position.mp
    exits, figures = _exits(ground), position.figures[team - 1]
    places = [unit.y * MAP_SIDE + unit.x - _FIRST for unit in position.units]
    taken, found = set(places), []
    for unit, n in zip(position.units, places, strict=True):
        if unit.team == team and (
            mp >= _DEAREST_STEP
            or mp >= (SLOWEST_STEP - figures[unit.type - 1].speed) * (ROUGH_FACTOR if ground[n] == ROUGH else 1)
        ):
            for to, move in exits[n]:
                if to not in taken:
                    found.append(move)
            if first_only and found:
                break
    return found


def targets(position: Position, unit: Unit) -> list[Unit]:
    return [other for other in position.units if other.team != unit.team and in_range(position, unit, other)]


def attacks(position: Position) -> list[Attack]:
    if position.mp < ATTACK_MP:
        return []
    team, figures, found = position.to_move, position.figures[position.to_move - 1], []
    enemies = [unit for unit in position.units if unit.team != team]
    columns = [enemy.x for enemy in enemies]
    westmost, eastmost = (min(columns), max(columns)) if enemies else (0, 0)
    for unit in position.units:
        if unit.team == team and unit.attacks < ATTACKS_A_TURN:
            far = figures[unit.type - 1].range
            west, east = unit.x - far, unit.x + far
            # Most pairs are far apart, and are ruled out without a call.
            if east >= westmost and west <= eastmost:
                for enemy in enemies:
                    if west <= enemy.x <= east and -far <= enemy.y - unit.y <= far and in_range(position, unit, enemy):
                        found.append(Attack(unit.x, unit.y, enemy.x, enemy.y))
    return found


def why_no_attack(position: Position, unit: Unit) -> str:
    """The reason that a unit cannot attack anything now, or nothing."""
    if unit.attacks >= ATTACKS_A_TURN:
        return f"A unit may attack only {ATTACKS_A_TURN} times a turn."
    if position.mp < ATTACK_MP:
        return f"An attack costs {ATTACK_MP} MP, and you have {position.mp}."
    return ""


def apply(state: State, action: Action) -> list[Event]:
    match action:
        case Move(direction=direction) if direction in DIRECTIONS:
            event: Event = _move(state, action)
        case Attack():
            event = _attack(state, action)
        case Skip():
            return [_next_turn(state)]
        case _:
            raise IllegalAction(f"{action!r} is not an action of StratSys.")
    if state.winners is not None or moves(state, first_only=True) or attacks(state):
        return [event]
    return [event, _next_turn(state)]


def _own_unit(state: State, x: int, y: int) -> Unit:
    unit = state.unit_at(x, y)
    if unit is None:
        raise IllegalAction(f"There is no unit at {x},{y}.")
    if unit.team != state.to_move:
        raise IllegalAction(f"The unit at {x},{y} is not yours.")
    return unit


def _move(state: State, move: Move) -> Moved:
    unit = _own_unit(state, move.x, move.y)
    x, y = move.to
    if not on_map(x, y):
        raise IllegalAction("A unit cannot leave the map.")
    if state.ground_at(x, y) == IMPASSABLE:
        raise IllegalAction("That square is impassable.")
    if state.unit_at(x, y):
        raise IllegalAction("Another unit is in the way.")
    cost = step_cost(state, unit, unit.square)
    if cost > state.mp:
        step = "A step off a rough square" if state.ground_at(*unit.square) == ROUGH else "A step"
        raise IllegalAction(f"{step} costs this unit {cost} MP, and you have {state.mp}.")
    state.mp -= cost
    moved = Unit(unit.team, unit.type, x, y, unit.attacks)
    state.units = tuple([moved if other is unit else other for other in state.units])
    return Moved(unit, (x, y))


def _attack(state: State, attack: Attack) -> Fired:
    unit = _own_unit(state, attack.x, attack.y)
    target = state.unit_at(attack.target_x, attack.target_y)
    if target is None or target.team == unit.team:
        raise IllegalAction(f"There is no enemy at {attack.target_x},{attack.target_y}.")
    if reason := why_no_attack(state, unit):
        raise IllegalAction(reason)
    apart, most = distance(unit, target), state.figures_of(unit).range
    if apart > most:
        raise IllegalAction(f"Out of range: the target is {apart} away, and this unit's range is {most}.")
    if not in_range(state, unit, target):
        raise IllegalAction("A leader can be attacked only from a square next to it.")
    odds = chance(state, unit, target)
    hit = state.dice.roll(DIE) <= odds
    state.mp -= ATTACK_MP
    fired = replace(unit, attacks=unit.attacks + 1)
    state.units = tuple(fired if u is unit else u for u in state.units if not (hit and u is target))
    state.winners = winners(state)
    return Fired(unit, target, odds, hit)


def _next_turn(state: State) -> TurnBegan:
    state.units = tuple(replace(unit, attacks=0) if unit.attacks else unit for unit in state.units)
    state.to_move = enemy_of(state.to_move)
    if state.to_move == TEAMS[0]:
        state.round += 1
    state.mp = allowance(state, state.to_move)
    return TurnBegan(state.to_move, state.mp)
