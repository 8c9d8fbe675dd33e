"""What a hex costs and gives, and changes to the map (BW-12 to BW-15, BW-41)."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, RUBBLE, Terrain
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import TEAMS, Position, State, with_byte
from games.boardwarfare.rules.stats import MP, UnitType

BARRED = 0
_BROKEN_ROAD = len(Terrain)
_MAX_RIVER_NEIGHBOURS = 3


def effective_terrain(position: Position, hex_: int) -> Terrain:
    """Return the terrain whose stats count in a hex: a road replaces what is under it, except in a city."""
    terrain = Terrain(position.terrain[hex_])
    return Terrain.ROAD if position.ground.roads[hex_] and terrain != Terrain.CITY else terrain


def is_lake(terrain: bytes, hex_: int) -> bool:
    """Return whether a hex is lake rather than river or land (BW-13)."""
    water = sum(terrain[other] == Terrain.WATER for other in NEIGHBOURS[hex_])
    return terrain[hex_] == Terrain.WATER and water > _MAX_RIVER_NEIGHBOURS


def is_base(position: Position, hex_: int) -> bool:
    """Return whether a hex is a city or has an airfield."""
    return position.terrain[hex_] == Terrain.CITY or bool(position.ground.works[hex_] & AIRFIELD)


def entry_costs(position: Position, unit_type: UnitType) -> list[int]:
    """Return a type's cost of entering every hex, in fortieths of an MP, or BARRED. Do not change the list."""
    return costs_over(position.terrain, position.ground.roads, position.ground.works, unit_type.entry, unit_type.move)


def costs_over(terrain: bytes, roads: bytes, works: bytes, entry: tuple[int, ...], move: int) -> list[int]:
    """Return the same as `entry_costs`, from a map's layers and a type's stats."""
    return _costs(cost_classes(terrain, roads, works), entry, move)


@lru_cache(maxsize=16)
def cost_classes(terrain: bytes, roads: bytes, works: bytes) -> bytes:
    """Return for every hex the index of its cost in `class_costs`. Most works leave this as it is."""
    kinds = np.frombuffer(terrain, np.uint8).copy()
    rubble = np.frombuffer(works, np.uint8) & RUBBLE > 0
    city = kinds == int(Terrain.CITY)
    road = (np.frombuffer(roads, np.uint8) > 0) & ~city
    kinds[road] = Terrain.ROAD
    kinds[road & rubble] = _BROKEN_ROAD
    kinds[city & rubble] = Terrain.ROCK
    return kinds.tobytes()


def class_costs(entry: tuple[int, ...], move: int) -> list[int]:
    """Return a type's cost, or BARRED, for each terrain and last for a road with rubble."""
    return [cost if cost <= move * MP else BARRED for cost in (*entry, 2 * entry[Terrain.ROAD])]


@lru_cache(maxsize=128)
def _costs(kinds: bytes, entry: tuple[int, ...], move: int) -> list[int]:
    costs: list[int] = np.array(class_costs(entry, move)).take(np.frombuffer(kinds, np.uint8)).tolist()
    return costs


def set_works(state: State, hex_: int, add: int = 0, remove: int = 0) -> None:
    """Add and remove works in a hex, given as the bits of a map's file."""
    works = state.ground.works
    changed = works[hex_] & ~remove | add
    if changed != works[hex_]:
        _alter(state, works=with_byte(works, hex_, changed))


def set_road(state: State, hex_: int, sections: int) -> None:
    """Set the road sections of a hex. With none the road is gone, and so is its rubble."""
    _alter(state, roads=with_byte(state.ground.roads, hex_, sections))
    if not sections and state.terrain[hex_] != Terrain.CITY:
        set_works(state, hex_, remove=RUBBLE)


def set_mines(state: State, hex_: int, charges: int, told: tuple[int, ...]) -> None:
    """Set how many more units a hex's mines will hit, and let the teams in `told` know whether it is mined."""
    state.ground = replace(state.ground, mines=with_byte(state.ground.mines, hex_, charges))
    for side in (state.side(team) for team in TEAMS if team in told):
        side.known = replace(side.known, mines=with_byte(side.known.mines, hex_, bool(charges)))


def _alter(state: State, **layers: bytes) -> None:
    """Replace layers of the map, and let each team learn of the changes in its sight."""
    state.ground = replace(state.ground, **layers)
    for team in TEAMS:
        sight.learn_ground(state, team)
