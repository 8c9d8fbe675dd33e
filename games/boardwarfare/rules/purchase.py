"""Buying units, and putting them on the map (BW-21 to BW-27)."""

from collections.abc import Sequence
from typing import NamedTuple

from formats.boardwarfare import AIRFIELD, BLUE_ENTRY, BLUE_START, HEXES, RED_ENTRY, RED_START, Terrain
from games.boardwarfare.rules import ground, hexes
from games.boardwarfare.rules.state import Position, State, Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, GROUND, Kind

MAX_STARTING_UNITS = 110
REINFORCEMENT_TURNS = 4
MIN_ARMY_DISTANCE = 25
_EVERY_KIND = tuple(Kind)


class Allowance(NamedTuple):
    """How many units of mean cost a team can pay for: the N of BW-21."""

    start: int
    reinforcements: int


class Skill(NamedTuple):
    """The sizes of the armies at one level of the skill option."""

    person: Allowance
    computer: Allowance
    start_if_alike: int
    """Each team's N at the start, when two people or two computers play."""


SKILLS = {
    "rookie": Skill(person=Allowance(30, 8), computer=Allowance(20, 4), start_if_alike=20),
    "average": Skill(person=Allowance(40, 7), computer=Allowance(40, 6), start_if_alike=30),
    "good": Skill(person=Allowance(45, 6), computer=Allowance(55, 8), start_if_alike=40),
    "expert": Skill(person=Allowance(50, 5), computer=Allowance(75, 10), start_if_alike=55),
    "supreme": Skill(person=Allowance(55, 4), computer=Allowance(110, 12), start_if_alike=70),
}


def for_sale(position: Position) -> list[Kind]:
    """Return the types of unit that this game has."""
    return list(_EVERY_KIND if position.settings.aircraft else GROUND)


def points_for(position: Position, team: int, units: int) -> int:
    """Return the points that buy so many units of mean cost (BW-23)."""
    kinds = for_sale(position)
    return units * sum(position.figures.cost(team, kind) for kind in kinds) // len(kinds)


def why_not_buy(view: View, kind: Kind) -> str:
    """Return why the team to move may not buy a unit, or "" if it may."""
    if kind not in for_sale(view):
        return "This game is without aircraft."
    if (cost := view.figures.cost(view.to_move, kind)) > view.points:
        return f"That costs {cost}, and you have {view.points}."
    full = view.round == 1 and len(view.basket) >= MAX_STARTING_UNITS
    return f"An army starts with at most {MAX_STARTING_UNITS} units." if full else ""


def entries(position: State | View, team: int) -> list[int]:
    """Return the hexes that the map marks for a team's reinforcements."""
    return _marked(position, BLUE_ENTRY if team == 1 else RED_ENTRY)


def entry_hex(state: State, team: int) -> int | None:
    """Return the hex where a team's reinforcements come in, or None if none can (BW-26)."""
    army = state.army(team)
    enemies = {unit.hex for unit in state.army(enemy_of(team))}
    marked = entries(state, team)
    open_ = [hex_ for hex_ in marked if hex_ not in enemies] if marked else _owned(state, team)
    if not open_ or not army:
        return None
    x, y = (sum(hexes.xy(unit.hex)[axis] for unit in army) // len(army) for axis in (0, 1))
    return min(open_, key=lambda hex_: hexes.distance(hex_, hexes.hex_at(x, y) or 0))


def deploy(state: State, team: int) -> None:
    """Put the units that a team has bought on the map. The points for one that finds no room are given back."""
    side = state.side(team)
    kinds = list(side.basket)
    side.basket = ()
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
    """Return the first free spot, else the nearest free hex on which a unit can stand, else None."""
    taken = state.by_hex()
    costs = ground.entry_costs(state, state.type_of(unit))
    queue = list(spots)
    met = set(spots)
    for n, hex_ in enumerate(queue):
        if unit.kind in AIRCRAFT:
            fits = state.terrain[hex_] not in (Terrain.WATER, Terrain.MOUNTAIN)
        else:
            fits = n < len(spots) or (bool(costs[hex_]) and ground.effective_terrain(state, hex_) != Terrain.WATER)
        if fits and hex_ not in taken:
            return hex_
        fresh = [other for other in hexes.NEIGHBOURS[hex_] if other not in met]
        met.update(fresh)
        queue += fresh
    return None


def _marked(position: State | View, mark: int) -> list[int]:
    return [hex_ for hex_, marks in enumerate(position.marks) if marks & mark]


def _owned(state: State, team: int) -> list[int]:
    return [hex_ for hex_, owner in enumerate(state.cities) if owner == team]


def _random_spot(state: State, team: int) -> int:
    """Pick a hex on land that is far enough from the other team, or as far as can be."""
    land = [hex_ for hex_ in range(HEXES) if state.terrain[hex_] != Terrain.WATER] or list(range(HEXES))
    others = [unit.hex for unit in state.army(enemy_of(team))] or _marked(state, RED_START if team == 1 else BLUE_START)
    if not others:
        return state.dice.choice(land)
    apart = hexes.distances(others[0])
    for other in others[1:]:
        apart = apart.clip(None, hexes.distances(other))
    least = min(MIN_ARMY_DISTANCE, int(apart[land].max()))
    return state.dice.choice([hex_ for hex_ in land if apart[hex_] >= least])
