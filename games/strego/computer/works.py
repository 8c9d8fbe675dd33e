"""The building work on one city, whether it is new, half built or damaged."""

from msgspec import Struct

from games.strego.rules import board
from games.strego.rules.board import CITY_RADIUS, Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import View

Job = tuple[Good, int]
"""One placement: the good and the tile."""


class Works(Struct, frozen=True):
    main: int
    jobs: list[Job]


def city_works(view: View, main: int) -> Works:
    """All the levelling first, from the middle outwards; then districts, church and main building."""
    seat = view.to_move
    tiles = sorted(board.around(main, CITY_RADIUS), key=lambda tile: board.distance(tile, main))
    things = {tile: view.thing_at(tile) for tile in tiles}
    standing = ((Thing.DISTRICT, seat), (Thing.CHURCH, seat))
    wanted = {tile: Good.DISTRICT for tile in tiles[1:] if things[tile] not in standing}
    if (Thing.CHURCH, seat) not in [things[tile] for tile in tiles[1:]]:
        wanted[next(iter(wanted), tiles[1])] = Good.CHURCH
    if things[main] != (Thing.MAIN, seat):
        wanted = {main: Good.MAIN} | wanted
    wanted = {tile: good for tile, good in wanted.items() if things[tile][1] in (seat, board.NOBODY)}
    levelling = [(Good.DISTRICT, tile) for tile in wanted if things[tile][0] != Thing.LEVELLED]
    return Works(main, levelling + sorted(((good, tile) for tile, good in wanted.items()), key=lambda job: job[0]))


_ROAD_SHAPES = {
    ("east", "west"): 1,
    ("east",): 1,
    ("west",): 1,
    ("north", "south"): 2,
    ("north",): 2,
    ("south",): 2,
    ("east", "south"): 3,
    ("south", "west"): 4,
    ("north", "east"): 5,
    ("north", "west"): 6,
}
_CROSSING = 7


def road_shape(view: View, tile: int, route: list[int]) -> int:
    """The one that joins up with the roads beside it, laid or planned (SG-17)."""
    joins = (way for way, other in board.beside(tile) if other in route or view.thing_at(other)[0] == Thing.ROAD)
    return _ROAD_SHAPES.get(tuple(joins), _CROSSING)
