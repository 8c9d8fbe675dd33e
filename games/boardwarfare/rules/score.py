"""Cities, recovery, the score and victory (BW-32 to BW-35)."""

from functools import lru_cache

from formats.boardwarfare import Terrain
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import TEAMS, State

CITY_POINTS = 10
BONUS_SHARE = 4
RECOVERY = 1


@lru_cache(maxsize=8)
def cities(terrain: bytes) -> tuple[tuple[int, ...], ...]:
    """Each city's hexes."""
    left, found = [hex_ for hex_, kind in enumerate(terrain) if kind == Terrain.CITY], []
    met: set[int] = set()
    for first in left:
        if first not in met:
            city = [first]
            met.add(first)
            for hex_ in city:
                fresh = [other for other in NEIGHBOURS[hex_] if terrain[other] == Terrain.CITY and other not in met]
                met.update(fresh)
                city += fresh
            found.append(tuple(city))
    return tuple(found)


def recover(state: State, team: int) -> None:
    enemies = {unit.hex for unit in state.units if unit.team != team}
    for unit in state.army(team):
        resting = (
            state.terrain[unit.hex] == Terrain.CITY and not unit.morale and enemies.isdisjoint(NEIGHBOURS[unit.hex])
        )
        if resting and unit.strength < state.type_of(unit).defence:
            state.change(unit, strength=unit.strength + RECOVERY)


def end_turn(state: State) -> None:
    units, owners = state.by_hex(), bytearray(state.cities)
    for city in cities(state.terrain):
        if present := {units[hex_].team for hex_ in city if hex_ in units}:
            for hex_ in city:
                owners[hex_] = min(present) if len(present) == 1 else 0
    state.cities = bytes(owners)
    blue, red = (sum(unit.strength for unit in state.army(team)) for team in TEAMS)
    for team, lead in zip(TEAMS, (blue - red, red - blue), strict=True):
        state.side(team).score += CITY_POINTS * owners.count(team) - (-max(0, lead) // BONUS_SHARE)
    state.history += ((state.sides[0].score, state.sides[1].score, blue, red),)


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    """Who wins on points; nobody if they are level."""
    return () if scores[0] == scores[1] else (TEAMS[scores[1] > scores[0]],)
