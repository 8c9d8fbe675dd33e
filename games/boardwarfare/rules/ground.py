"""What a hex costs and gives, and changes to the map (BW-12 to BW-15, BW-41)."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, RUBBLE, Terrain
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.figures import MP, UnitType
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import TEAMS, Position, State, with_byte

BARRED = 0
_BROKEN_ROAD = len(Terrain)
_MAX_RIVER_NEIGHBOURS = 3


def footing(position: Position, hex_: int) -> Terrain:
    """The terrain whose figures count there."""
    terrain = Terrain(position.terrain[hex_])
    return Terrain.ROAD if position.ground.roads[hex_] and terrain != Terrain.CITY else terrain


def is_lake(terrain: bytes, hex_: int) -> bool:
    water = sum(terrain[other] == Terrain.WATER for other in NEIGHBOURS[hex_])
    return terrain[hex_] == Terrain.WATER and water > _MAX_RIVER_NEIGHBOURS


def is_base(position: Position, hex_: int) -> bool:
    return position.terrain[hex_] == Terrain.CITY or bool(position.ground.works[hex_] & AIRFIELD)


def entry_costs(position: Position, unit_type: UnitType) -> list[int]:
    """For every hex, in fortieths, or BARRED. The list is shared."""
    return costs_over(position.terrain, position.ground.roads, position.ground.works, unit_type.entry, unit_type.move)


def costs_over(terrain: bytes, roads: bytes, works: bytes, entry: tuple[int, ...], move: int) -> list[int]:
    return _costs(going(terrain, roads, works), entry, move)


@lru_cache(maxsize=16)
def going(terrain: bytes, roads: bytes, works: bytes) -> bytes:
    """For every hex, which of the `prices` counts. Most works leave this as it is."""
    kinds = np.frombuffer(terrain, np.uint8).copy()
    rubble, city = np.frombuffer(works, np.uint8) & RUBBLE > 0, kinds == int(Terrain.CITY)
    road = (np.frombuffer(roads, np.uint8) > 0) & ~city
    kinds[road], kinds[road & rubble], kinds[city & rubble] = Terrain.ROAD, _BROKEN_ROAD, Terrain.ROCK
    return kinds.tobytes()


def prices(entry: tuple[int, ...], move: int) -> list[int]:
    """For each terrain, and last for a road with rubble."""
    return [cost if cost <= move * MP else BARRED for cost in (*entry, 2 * entry[Terrain.ROAD])]


@lru_cache(maxsize=128)
def _costs(kinds: bytes, entry: tuple[int, ...], move: int) -> list[int]:
    costs: list[int] = np.array(prices(entry, move)).take(np.frombuffer(kinds, np.uint8)).tolist()
    return costs


def set_works(state: State, hex_: int, add: int = 0, remove: int = 0) -> None:
    works = state.ground.works
    if (changed := works[hex_] & ~remove | add) != works[hex_]:
        _alter(state, works=with_byte(works, hex_, changed))


def set_road(state: State, hex_: int, sections: int) -> None:
    """Rubble goes with the road."""
    _alter(state, roads=with_byte(state.ground.roads, hex_, sections))
    if not sections and state.terrain[hex_] != Terrain.CITY:
        set_works(state, hex_, remove=RUBBLE)


def set_mines(state: State, hex_: int, charges: int, told: tuple[int, ...]) -> None:
    state.ground = replace(state.ground, mines=with_byte(state.ground.mines, hex_, charges))
    for side in (state.side(team) for team in TEAMS if team in told):
        side.known = replace(side.known, mines=with_byte(side.known.mines, hex_, bool(charges)))


def _alter(state: State, **layers: bytes) -> None:
    state.ground = replace(state.ground, **layers)
    for team in TEAMS:
        sight.survey(state, team)
