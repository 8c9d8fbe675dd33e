"""Works out the purchases and placements for a whole city, wall or road (SG-130). It only reads the seat's view."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import asdict

from formats.strego import WIDTH, Terrain
from games.strego.computer.pathfinding import CLOSED
from games.strego.computer.placing import CROSSING, SHAPES
from games.strego.rules import board, economy, placement
from games.strego.rules.actions import Buy, Place
from games.strego.rules.board import CITY_PARTS, CITY_RADIUS, Thing, code
from games.strego.rules.figures import Good
from games.strego.rules.placement import Mask, where
from games.strego.rules.state import State, View, plus
from games.strego.screens.city_advice import CitySite
from games.strego.screens.marching import route
from retro.rules.dice import Dice
from retro.rules.game import IllegalAction

_OLD_ROAD, _NEW_ROAD, _OWN_CITY = 1, 2, 5
"""What a tile counts in the search for a road's course."""


class Piece(NamedTuple):
    """One placement of a plan."""

    good: Good
    tile: int
    look: int = 1

    @property
    def action(self) -> Place:
        """The action that places it."""
        return Place(*board.xy(self.tile), self.look)


class Quote(NamedTuple):
    """What a plan takes: the purchases, their price, and the reason why it cannot be done, or ""."""

    buys: list[Buy]
    price: int
    refusal: str


def with_pieces(view: View, pieces: Iterable[Piece]) -> State:
    """Return a scratch state in which planned pieces stand already. One that cannot be placed is left out."""
    state = _scratch(view)
    for piece in pieces:
        if state.mover.unplaced[piece.good] and not placement.why_not_here(state, piece.good, *board.xy(piece.tile)):
            placement.place(state, piece.good, piece.action)
    return state


def quote(view: View, pieces: Sequence[Piece]) -> Quote:
    """Return what must be bought for a plan, beyond the goods in hand."""
    state, seat = _scratch(view), view.to_move
    in_hand = Counter({good: view.mover.unplaced[good] - view.skipped[good] for good in Good})
    lacking = list((Counter(piece.good for piece in pieces) - in_hand).elements())
    refusal = "" if pieces else "There is nothing to build here."
    if lacking and view.phase != "status":
        refusal = "Too little is in hand, and the shops are closed."
    for good in lacking:
        refusal = refusal or economy.why_not_buy(state, good)
        funds = state.mover.funds - economy.price(state, good)
        state.change_player(seat, funds=funds, unplaced=plus(state.mover.unplaced, good, 1))
    return Quote([Buy(good) for good in lacking], view.mover.funds - state.mover.funds, refusal)


def why_not_place(view: View, pieces: Sequence[Piece]) -> str:
    """Return the reason why the rules would refuse one of a plan's placements, or ""."""
    state = _scratch(view)
    try:
        for piece in sorted(pieces, key=lambda piece: piece.good):
            placement.place(state, piece.good, piece.action)
    except IllegalAction as refusal:
        return str(refusal)
    return ""


def city(view: View, site: CitySite) -> list[Piece]:
    """Return what a city lacks. Its inner ring, its outer ring and its corners each get one version of district."""
    centre, north = site.centre, site.centre - WIDTH
    wanted = dict.fromkeys(site.gaps, Good.DISTRICT)
    if not site.has_church:
        wanted[north if north in site.gaps or not site.gaps else site.gaps[0]] = Good.CHURCH
    if not site.founded:
        wanted[centre] = Good.MAIN
    built = [Piece(good, tile, _version(centre, tile) if good == Good.DISTRICT else 1) for tile, good in wanted.items()]
    return _levelling(view, wanted) + built


def wall(view: View, start: int, end: int) -> list[Piece]:
    """Return a straight wall between two tiles of one row or column, or else a ring with them as its corners.

    It leaves a gap where a building stands or the ground cannot be levelled.
    """
    (left, right), (top, bottom) = map(sorted, zip(board.xy(start), board.xy(end), strict=True))
    square = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    course = [y * WIDTH + x for x, y in square if x in (left, right) or y in (top, bottom)]
    free = placement.sites(view, Good.DISTRICT) & ~own_buildings(view)
    tiles = [tile for tile in course if free.flat[tile]]
    return _levelling(view, tiles) + _shaped(Good.WALL, tiles, course)


def road(view: View, start: int, end: int) -> list[Piece]:
    """Return the shortest road between two tiles, which uses the roads that there are. It is empty if there is none."""
    free, costs = placement.sites(view, Good.ROAD), np.full(board.TILES, CLOSED)
    costs[free.ravel()] = _NEW_ROAD
    costs[where(view.built, code(Thing.ROAD)).ravel()] = _OLD_ROAD
    streets = (code(thing, view.to_move) for thing in CITY_PARTS - {Thing.WALL})
    costs[where(view.built, *streets).ravel()] = _OWN_CITY
    path = [] if view.terrain[end] == Terrain.SEA else route(view, costs.tolist(), start, end)
    course = [start, *path] if path or start == end else []
    # Levelled ground is left as it is, since troops muster there.
    tiles = [tile for tile in course if free.flat[tile] and view.thing_at(tile)[0] != Thing.LEVELLED]
    return _shaped(Good.ROAD, tiles, course)


def own_buildings(view: View) -> Mask:
    """Return the mask of all that the seat to move has built."""
    return where(view.built, *(code(thing, view.to_move) for thing in Thing))


def _scratch(view: View) -> State:
    # Buying and placing draw no dice, so any will do.
    fields: dict[str, Any] = asdict(view) | {"dice": Dice(0)}
    return State(**fields)


def _version(centre: int, tile: int) -> int:
    across, down = (abs(a - b) for a, b in zip(board.xy(centre), board.xy(tile), strict=True))
    if max(across, down) < CITY_RADIUS:
        return 3
    return 1 if across == down else 2


def _levelling(view: View, tiles: Iterable[int]) -> list[Piece]:
    return [Piece(Good.DISTRICT, tile) for tile in tiles if view.thing_at(tile)[0] != Thing.LEVELLED]


def _shaped(good: Good, tiles: Iterable[int], course: Iterable[int]) -> list[Piece]:
    joined = set(course)
    sides = {tile: tuple(side for side, other in board.beside(tile) if other in joined) for tile in tiles}
    return [Piece(good, tile, SHAPES.get(its_sides, CROSSING)) for tile, its_sides in sides.items()]
