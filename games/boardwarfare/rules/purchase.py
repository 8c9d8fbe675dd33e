"""Buying units, and putting them on the map (BW-21 to BW-27)."""

from collections.abc import Sequence

from formats.boardwarfare import AIRFIELD, BLUE_ENTRY, BLUE_START, HEXES, RED_ENTRY, RED_START, Terrain
from games.boardwarfare.rules import ground, hexes
from games.boardwarfare.rules.figures import AIRCRAFT, GROUND, Kind
from games.boardwarfare.rules.state import Position, State, Unit, View, enemy_of

MAX_AT_THE_START = 110
REINFORCEMENT_TURNS = 4
LEAST_APART = 25
# By skill: a person's N and the computer's at the start, each one's when both are alike, and reinforcements.
SKILLS = {
    "rookie": ((30, 20), 20, (8, 4)),
    "average": ((40, 40), 30, (7, 6)),
    "good": ((45, 55), 40, (6, 8)),
    "expert": ((50, 75), 55, (5, 10)),
    "supreme": ((55, 110), 70, (4, 12)),
}
_EVERY_KIND = tuple(Kind)


def for_sale(position: Position) -> list[Kind]:
    return list(_EVERY_KIND if position.settings.aircraft else GROUND)


def points_for(position: Position, team: int, units: int) -> int:
    kinds = for_sale(position)
    return units * sum(position.figures.cost(team, kind) for kind in kinds) // len(kinds)


def why_not_buy(view: View, kind: Kind) -> str:
    if kind not in for_sale(view):
        return "This game is without aircraft."
    if (cost := view.figures.cost(view.to_move, kind)) > view.points:
        return f"That costs {cost}, and you have {view.points}."
    full = view.round == 1 and len(view.basket) >= MAX_AT_THE_START
    return f"An army starts with at most {MAX_AT_THE_START} units." if full else ""


def entry_hex(state: State, team: int) -> int | None:
    """Where reinforcements come in, if any can."""
    army, enemies = state.army(team), {unit.hex for unit in state.army(enemy_of(team))}
    marked = _marked(state, BLUE_ENTRY if team == 1 else RED_ENTRY)
    entries = [hex_ for hex_ in marked if hex_ not in enemies] if marked else _owned(state, team)
    if not entries or not army:
        return None
    x, y = (sum(hexes.xy(unit.hex)[axis] for unit in army) // len(army) for axis in (0, 1))
    return min(entries, key=lambda hex_: hexes.distance(hex_, hexes.hex_at(x, y) or 0))


def deploy(state: State, team: int) -> None:
    """What a team has bought goes on the map."""
    side = state.side(team)
    kinds, side.basket = list(side.basket), ()
    if state.round > 1:
        entry = entry_hex(state, team)
        spots = [] if entry is None else [entry]
    else:
        spots = _marked(state, BLUE_START if team == 1 else RED_START) or [_random_spot(state, team)]
        state.dice.shuffle(spots)
    state.dice.shuffle(kinds)
    for kind in kinds:
        unit = Unit(team, kind, 0, state.figures.of(team, kind).defence)
        if (hex_ := room_near(state, unit, spots)) is None:
            side.points += state.figures.cost(team, kind)
            continue
        state.units += (Unit(team, kind, hex_, unit.strength),)
        if kind in AIRCRAFT:
            ground.set_works(state, hex_, add=AIRFIELD)


def room_near(state: State, unit: Unit, spots: Sequence[int]) -> int | None:
    """The first free spot, else the nearest free hex on which such a unit can stand."""
    taken, costs = state.by_hex(), ground.entry_costs(state, state.type_of(unit))
    queue, met = list(spots), set(spots)
    for n, hex_ in enumerate(queue):
        if unit.kind in AIRCRAFT:
            fits = state.terrain[hex_] not in (Terrain.WATER, Terrain.MOUNTAIN)
        else:
            fits = n < len(spots) or (bool(costs[hex_]) and ground.footing(state, hex_) != Terrain.WATER)
        if fits and hex_ not in taken:
            return hex_
        fresh = [other for other in hexes.NEIGHBOURS[hex_] if other not in met]
        met.update(fresh)
        queue += fresh
    return None


def _marked(state: State, mark: int) -> list[int]:
    return [hex_ for hex_, marks in enumerate(state.marks) if marks & mark]


def _owned(state: State, team: int) -> list[int]:
    return [hex_ for hex_, owner in enumerate(state.cities) if owner == team]


def _random_spot(state: State, team: int) -> int:
    """On land, and far enough from the other team, or as far as can be."""
    land = [hex_ for hex_ in range(HEXES) if state.terrain[hex_] != Terrain.WATER] or list(range(HEXES))
    others = [unit.hex for unit in state.army(enemy_of(team))] or _marked(state, RED_START if team == 1 else BLUE_START)
    if not others:
        return state.dice.choice(land)
    apart = hexes.distances(others[0])
    for other in others[1:]:
        apart = apart.clip(None, hexes.distances(other))
    least = min(LEAST_APART, int(apart[land].max()))
    return state.dice.choice([hex_ for hex_ in land if apart[hex_] >= least])
