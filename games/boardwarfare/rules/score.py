"""Cities, recovery, the score and victory (BW-32 to BW-35)."""

from functools import lru_cache
from math import ceil

from formats.boardwarfare import Terrain
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import TEAMS, State

CITY_POINTS = 10
BONUS_SHARE = 4
RECOVERY = 1


@lru_cache(maxsize=8)
def cities(terrain: bytes) -> tuple[tuple[int, ...], ...]:
    """Return each city as its hexes. City hexes that touch are one city (BW-13)."""
    left = [hex_ for hex_, kind in enumerate(terrain) if kind == Terrain.CITY]
    found = []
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
    """Give strength back to a team's units that rest in cities (BW-32)."""
    enemies = {unit.hex for unit in state.units if unit.team != team}
    for unit in state.army(team):
        resting = (
            state.terrain[unit.hex] == Terrain.CITY and not unit.morale and enemies.isdisjoint(NEIGHBOURS[unit.hex])
        )
        if resting and unit.strength < state.type_of(unit).defence:
            state.change(unit, strength=unit.strength + RECOVERY)


def turn_points(city_hexes: int, lead: int) -> int:
    """Return a turn's points for so many city hexes and such a lead in strength."""
    return CITY_POINTS * city_hexes + ceil(max(0, lead) / BONUS_SHARE)


def end_turn(state: State) -> None:
    """Settle who owns each city, add the turn's points, and note the totals in the history."""
    units = state.by_hex()
    owners = bytearray(state.cities)
    for city in cities(state.terrain):
        if present := {units[hex_].team for hex_ in city if hex_ in units}:
            for hex_ in city:
                owners[hex_] = min(present) if len(present) == 1 else 0
    state.cities = bytes(owners)
    blue, red = (sum(unit.strength for unit in state.army(team)) for team in TEAMS)
    for team, lead in zip(TEAMS, (blue - red, red - blue), strict=True):
        state.side(team).score += turn_points(owners.count(team), lead)
    state.history += ((state.sides[0].score, state.sides[1].score, blue, red),)


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    """Return the team that wins on points, or no team if the scores are level."""
    blue, red = scores[0], scores[1]
    if blue == red:
        return ()
    return (TEAMS[0],) if blue > red else (TEAMS[1],)
