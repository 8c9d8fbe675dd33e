"""The lie of the land, and the cheapest ways across it."""

from collections.abc import Collection, Container, Iterable
from functools import cache, lru_cache
from heapq import heappop, heappush

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego.rules import board, troops
from games.strego.rules.board import CITY_PARTS, TILES, Thing
from games.strego.rules.figures import Good, Ware
from games.strego.rules.placement import Mask
from games.strego.rules.state import View

Scores = NDArray[np.int64]
"""HEIGHT x WIDTH."""
Costs = list[int]
"""To enter each tile."""
CLOSED = 0
FAR = 10**15
_NEW_ROAD, _NEW_BRIDGE = 2, 4
"""As multiples of a road that is there already."""


@cache
def neighbours() -> list[list[int]]:
    return [[other for _, other in board.beside(tile)] for tile in range(TILES)]


class Ways(Struct):
    """What a search found: the cost of reaching each tile, the tile before it, and the goal if it met one."""

    cost: dict[int, int]
    before: dict[int, int]
    goal: int | None = None

    def path_to(self, tile: int) -> list[int]:
        """Without the tile that it starts from."""
        path = []
        while tile in self.before:
            path.append(tile)
            tile = self.before[tile]
        return path[::-1]


def search(
    costs: Costs, starts: Iterable[int], goals: Container[int] = (), limit: int = FAR, shunned: Collection[int] = ()
) -> Ways:
    """Dijkstra's, as far as the nearest goal or the limit."""
    beside, queue = neighbours(), sorted(starts)
    cost, before = dict.fromkeys(queue, 0), dict[int, int]()
    while queue:
        spent, tile = divmod(heappop(queue), TILES)
        if tile in goals:
            return Ways(cost, before, tile)
        for other in beside[tile]:
            # A tile costs the same from every side, so the first way to it is the cheapest.
            if other not in cost and (step := costs[other]) and spent + step <= limit and other not in shunned:
                cost[other], before[other] = spent + step, tile
                heappush(queue, (spent + step) * TILES + other)
    return Ways(cost, before)


def marching_costs(view: View, troop: Ware, *, trespass: int = 1, paving: bool = False) -> Costs:
    """For the seat to move. A rival's city is open at the cost of the blows; with `paving`, so are rivers."""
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

    kinds = np.frombuffer(view.built, np.uint8).astype(np.intp) * len(Terrain) + np.frombuffer(view.terrain, np.uint8)
    example = np.full(board.CODES * len(Terrain), -1)
    example[kinds] = np.arange(TILES)
    table = np.zeros_like(example)
    table[example >= 0] = [cost(tile) for tile in example[example >= 0].tolist()]
    costs: Costs = table[kinds].tolist()
    return costs


@lru_cache(maxsize=4)
def mainland(terrain: bytes, palace: int) -> Mask:
    """All that roads and bridges could join to the palace."""
    mask = np.zeros(TILES, bool)
    mask[list(search([int(kind != Terrain.SEA) for kind in terrain], [palace]).cost)] = True
    return mask.reshape(HEIGHT, WIDTH)


@lru_cache(maxsize=32)
def distances(tile: int) -> Scores:
    """From that tile, reckoned so that what is equally far lies on an octagon, which makes for rounder estates."""
    x, y = board.xy(tile)
    across, down = np.abs(np.arange(WIDTH, dtype=np.int64) - x), np.abs(np.arange(HEIGHT, dtype=np.int64) - y)[:, None]
    octagon: Scores = np.maximum(across, down) + np.minimum(across, down) // 2
    return octagon


def tiles_in(mask: Mask) -> list[int]:
    tiles: list[int] = np.flatnonzero(mask).tolist()
    return tiles


def best(scores: Scores, allowed: Mask) -> int | None:
    return int(np.where(allowed, scores, -FAR).argmax()) if allowed.any() else None


def gap(tile: int, others: Iterable[int]) -> int:
    """The distance to the nearest of them."""
    return min((board.distance(tile, other) for other in others), default=FAR)


def nearest(tile: int, others: Iterable[int]) -> int:
    return min(others, key=lambda other: board.distance(tile, other))
