"""Distances on the map, and the cheapest paths across it."""

from collections.abc import Collection, Container, Iterable
from functools import cache, lru_cache
from heapq import heappop, heappush

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego.rules import board, troops
from games.strego.rules.board import CITY_PARTS, CITY_RADIUS, TILES, Thing
from games.strego.rules.figures import Good, GoodStats
from games.strego.rules.placement import BUILDING_LAND, Mask, count_in_rings, where
from games.strego.rules.state import View

Scores = NDArray[np.int64]
"""A number for each tile, HEIGHT x WIDTH."""
Costs = list[int]
"""The cost of entering each tile, or `CLOSED`."""
CLOSED = 0
FAR = 10**15
"""A distance, cost or time larger than any real one."""
_NEW_ROAD, _NEW_BRIDGE = 2, 4
"""The costs of tiles that have yet to be paved, as multiples of an existing road's."""


@cache
def neighbours() -> list[list[int]]:
    """Return, for each tile, the tiles that share a side with it."""
    return [[other for _, other in board.beside(tile)] for tile in range(TILES)]


class SearchResult(Struct):
    """What a search found: the cost of reaching each tile, the tile before it, and the goal if it met one."""

    cost: dict[int, int]
    before: dict[int, int]
    goal: int | None = None

    def path_to(self, tile: int) -> list[int]:
        """Return the cheapest path to a tile, without the tile that it starts from."""
        path = []
        while tile in self.before:
            path.append(tile)
            tile = self.before[tile]
        return path[::-1]


def search(
    costs: Costs, starts: Iterable[int], goals: Container[int] = (), limit: int = FAR, avoided: Collection[int] = ()
) -> SearchResult:
    """Run Dijkstra's search from the starts, as far as the nearest goal or the cost limit."""
    beside = neighbours()
    queue = sorted(starts)  # An entry is cost x TILES + tile, which compares faster than a tuple.
    cost = dict.fromkeys(queue, 0)
    before: dict[int, int] = {}
    while queue:
        spent, tile = divmod(heappop(queue), TILES)
        if tile in goals:
            return SearchResult(cost, before, tile)
        for other in beside[tile]:
            # A tile costs the same from every side, so the first way to it is the cheapest.
            if other in cost:
                continue
            step = costs[other]
            if step != CLOSED and spent + step <= limit and other not in avoided:
                cost[other] = spent + step
                before[other] = tile
                heappush(queue, (spent + step) * TILES + other)
    return SearchResult(cost, before)


def marching_costs(view: View, troop: GoodStats, *, trespass: int = 1, paving: bool = False) -> Costs:
    """Return what each tile costs a troop of the seat to move.

    A rival's city is open at the cost of the blows, multiplied by `trespass`. With `paving`, bare land and rivers cost
    what they would with a new road on them.
    """
    moving, seat = view.figures.moving, view.to_move

    def cost(tile: int) -> int:
        thing, owner = view.thing_at(tile)
        if paving and thing == Thing.NOTHING and view.terrain[tile] not in (Terrain.SEA, Terrain.MOUNTAIN):
            return moving.road * (_NEW_BRIDGE if view.terrain[tile] == Terrain.RIVER else _NEW_ROAD)
        if (mp := troops.ground_cost(view, seat, tile)) is not None:
            return mp if mp <= troop.mp else CLOSED
        if thing in CITY_PARTS and (owner != seat or paving):
            blows = 1 + view.figures.of(Good.WALL).strength * 3 // (2 * troop.strength) if thing == Thing.WALL else 1
            return moving.push * blows * trespass + moving.grass
        return CLOSED

    # A tile's cost depends only on its terrain and what is built there, so one example of each kind is costed.
    kinds = np.frombuffer(view.built, np.uint8).astype(np.intp) * len(Terrain) + np.frombuffer(view.terrain, np.uint8)
    example = np.full(board.CODES * len(Terrain), -1)
    example[kinds] = np.arange(TILES)
    table = np.zeros_like(example)
    table[example >= 0] = [cost(tile) for tile in example[example >= 0].tolist()]
    costs: Costs = table[kinds].tolist()
    return costs


@lru_cache(maxsize=4)
def mainland(terrain: bytes, palace: int) -> Mask:
    """Return the mask of all the land that roads and bridges could join to the palace."""
    mask = np.zeros(TILES, bool)
    costs = [CLOSED if kind == Terrain.SEA else 1 for kind in terrain]
    mask[list(search(costs, [palace]).cost)] = True
    return mask.reshape(HEIGHT, WIDTH)


@lru_cache(maxsize=4)
def small_islands(terrain: bytes) -> Mask:
    """Return the mask of the islands that have no room for a city, so that no troops can ever come there."""
    roomy = count_in_rings(where(terrain, *BUILDING_LAND)) == (2 * CITY_RADIUS + 1) ** 2
    costs = [CLOSED if kind == Terrain.SEA else 1 for kind in terrain]
    mask = np.array(costs, bool)
    mask[list(search(costs, tiles_in(roomy)).cost)] = False
    return mask.reshape(HEIGHT, WIDTH)


@lru_cache(maxsize=32)
def distances(tile: int) -> Scores:
    """Return every tile's distance from this one. Equal distances lie on an octagon, for rounder settlements."""
    x, y = board.xy(tile)
    across, down = np.abs(np.arange(WIDTH, dtype=np.int64) - x), np.abs(np.arange(HEIGHT, dtype=np.int64) - y)[:, None]
    octagon: Scores = np.maximum(across, down) + np.minimum(across, down) // 2
    return octagon


def tiles_in(mask: Mask) -> list[int]:
    """Return the tiles of a mask, in reading order."""
    tiles: list[int] = np.flatnonzero(mask).tolist()
    return tiles


def best(scores: Scores, allowed: Mask) -> int | None:
    """Return the allowed tile with the highest score, or None if none is allowed."""
    return int(np.where(allowed, scores, -FAR).argmax()) if allowed.any() else None


def distance_to_nearest(tile: int, others: Iterable[int]) -> int:
    """Return the distance from a tile to the nearest of the others, or `FAR` if there are none."""
    return min((board.distance(tile, other) for other in others), default=FAR)


def nearest(tile: int, others: Iterable[int]) -> int:
    """Return the one of the other tiles that is nearest to this one."""
    return min(others, key=lambda other: board.distance(tile, other))
