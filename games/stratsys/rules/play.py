"""Moving, attacking, turns and victory (SS-1 to SS-14, SS-18)."""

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
    Resign,
    Resigned,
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

_SQUARES = [(n % MAP_SIDE + 1, n // MAP_SIDE + 1) for n in range(MAP_SIDE**2)]
"""Every square, row by row. The searches below name a square by its index here and in `Position.ground`."""
_INDEX_OFFSET = MAP_SIDE + 1
"""What to subtract from `y * MAP_SIDE + x` to get an index, since x and y count from 1."""
_MAX_STEP_COST = (SLOWEST_STEP - 1) * ROUGH_FACTOR


def allowance(position: Position, team: int) -> int:
    """Return the MP that a team gets at the start of its turn (SS-4)."""
    return BASE_MP + COMMANDER_MP * len(position.ranked(team, COMMANDER))


def step_cost(position: Position, unit: Unit, leaving: Square) -> int:
    """Return the MP that a unit pays for one step off a square (SS-5)."""
    cost = SLOWEST_STEP - position.figures_of(unit).speed
    return cost * ROUGH_FACTOR if position.ground_at(*leaving) == ROUGH else cost


def distance(one: Unit, other: Unit) -> int:
    """Return the distance between two units, as range is measured (SS-10)."""
    return max(abs(one.x - other.x), abs(one.y - other.y))


def in_range(position: Position, unit: Unit, target: Unit) -> bool:
    """Tell whether a unit is near enough to attack a target (SS-9)."""
    apart = distance(unit, target)
    if apart > position.figures_of(unit).range:
        return False
    return apart <= LEADER_RANGE or position.figures_of(target).rank != LEADER


def chance(position: Position, unit: Unit, target: Unit) -> int:
    """Return a unit's chance to hit a target, in twentieths (SS-11)."""
    return max(0, min(DIE, position.figures_of(unit).attack - position.figures_of(target).defence))


def winners(position: Position) -> tuple[int, ...] | None:
    """Return the teams that have won, which are none in a draw, or None while both have a leader (SS-1)."""
    with_leader = tuple(team for team in TEAMS if position.ranked(team, LEADER))
    return None if with_leader == TEAMS else with_leader


def reach(position: Position, unit: Unit, mp: int) -> dict[Square, int]:
    """Return the cost of each square that a unit can move to with `mp`, its own square included."""
    ground, neighbours = position.ground, _neighbours(position.ground)
    step_costs = {
        kind: step_cost(position, unit, _SQUARES[ground.index(kind)]) for kind in range(IMPASSABLE) if kind in ground
    }
    closed = bytearray(len(ground))
    for other in position.units:
        closed[other.y * MAP_SIDE + other.x - _INDEX_OFFSET] = True
    costs = {unit.square: 0}
    # A step costs by the square that it leaves, so the first way found to a square is the cheapest.
    by_cost_of_leaving: dict[int, list[int]] = defaultdict(list)
    by_cost_of_leaving[step_cost(position, unit, unit.square)].append(unit.y * MAP_SIDE + unit.x - _INDEX_OFFSET)
    while by_cost_of_leaving:
        spent = min(by_cost_of_leaving)
        if spent > mp:
            break
        for index in by_cost_of_leaving.pop(spent):
            for to in neighbours[index]:
                if not closed[to]:
                    closed[to] = True
                    costs[_SQUARES[to]] = spent
                    by_cost_of_leaving[spent + step_costs[ground[to]]].append(to)
    return costs


@lru_cache(maxsize=2)
def _neighbours(ground: bytes) -> list[list[int]]:
    """Return, for each square's index, the indexes of the passable squares beside it."""
    passable = {square: index for index, square in enumerate(_SQUARES) if ground[index] != IMPASSABLE}
    beside = ([(x + dx, y + dy) for dx, dy in DIRECTIONS.values()] for x, y in _SQUARES)
    return [[passable[square] for square in squares if square in passable] for squares in beside]


@lru_cache(maxsize=2)
def _exits(ground: bytes) -> list[list[tuple[int, Move]]]:
    """Return, for each square's index, the passable squares beside it, each with the move that leads there."""
    directions = {dx + dy * MAP_SIDE: name for name, (dx, dy) in DIRECTIONS.items()}
    return [
        [(to, Move(*_SQUARES[index], directions[to - index])) for to in neighbours]
        for index, neighbours in enumerate(_neighbours(ground))
    ]


def moves(position: Position, first_only: bool = False) -> list[Move]:
    """List the legal moves of the team to move. With `first_only`, stop after the first unit that has any."""
    ground, team, mp = position.ground, position.to_move, position.mp
    exits, stats = _exits(ground), position.figures[team - 1]
    indexes = [unit.y * MAP_SIDE + unit.x - _INDEX_OFFSET for unit in position.units]
    occupied = set(indexes)
    found = []
    for unit, index in zip(position.units, indexes, strict=True):
        if unit.team != team:
            continue
        if mp < _MAX_STEP_COST:
            # This is `step_cost` without its calls, as it runs for every unit after every action.
            cost = SLOWEST_STEP - stats[unit.type - 1].speed
            if ground[index] == ROUGH:
                cost *= ROUGH_FACTOR
            if cost > mp:
                continue
        for to, move in exits[index]:
            if to not in occupied:
                found.append(move)
        if first_only and found:
            break
    return found


def targets(position: Position, unit: Unit) -> list[Unit]:
    """Return the enemies within a unit's range."""
    return [other for other in position.units if other.team != unit.team and in_range(position, unit, other)]


def attacks(position: Position) -> list[Attack]:
    """List the legal attacks of the team to move."""
    if position.mp < ATTACK_MP:
        return []
    team = position.to_move
    enemies = [unit for unit in position.units if unit.team != team]
    if not enemies:
        return []
    stats = position.figures[team - 1]
    columns = [enemy.x for enemy in enemies]
    westmost, eastmost = min(columns), max(columns)
    found = []
    for unit in position.units:
        if unit.team == team and unit.attacks < ATTACKS_A_TURN:
            far = stats[unit.type - 1].range
            west, east = unit.x - far, unit.x + far
            # Most pairs are far apart, and are ruled out without a call.
            if east >= westmost and west <= eastmost:
                for enemy in enemies:
                    if west <= enemy.x <= east and -far <= enemy.y - unit.y <= far and in_range(position, unit, enemy):
                        found.append(Attack(unit.x, unit.y, enemy.x, enemy.y))
    return found


def why_no_attack(position: Position, unit: Unit) -> str:
    """Return the reason that a unit cannot attack anything now, or an empty string if it can."""
    if unit.attacks >= ATTACKS_A_TURN:
        return f"A unit may attack only {ATTACKS_A_TURN} times a turn."
    if position.mp < ATTACK_MP:
        return f"An attack costs {ATTACK_MP} MP, and you have {position.mp}."
    return ""


def apply(state: State, action: Action) -> list[Event]:
    """Carry out an action on the state and return its events.

    The turn ends by itself when the MP left can pay for nothing (SS-14). Raises `IllegalAction`, and then changes
    nothing.
    """
    match action:
        case Move(direction=direction) if direction in DIRECTIONS:
            event: Event = _move(state, action)
        case Attack():
            event = _attack(state, action)
        case Skip():
            return [_next_turn(state)]
        case Resign():
            state.winners = (enemy_of(state.to_move),)
            return [Resigned(state.to_move)]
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
    apart, unit_range = distance(unit, target), state.figures_of(unit).range
    if apart > unit_range:
        raise IllegalAction(f"Out of range: the target is {apart} away, and this unit's range is {unit_range}.")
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
