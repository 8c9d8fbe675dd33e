"""Sets of squares as bitboards: one bit of an integer for each square, so that a search steps from all at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules.state import Square, Unit

Area = int

# Column 0 is never on the map, which keeps a step east or west from wrapping round.
_ROW = MAP_SIDE + 1


def only(square: Square) -> Area:
    """Return the area that holds just one square."""
    return 1 << square[1] * _ROW + square[0]


def held_by(units: Iterable[Unit]) -> Area:
    """Return the area of the squares that some units stand on."""
    area = 0
    for unit in units:
        area |= 1 << unit.y * _ROW + unit.x
    return area


def squares(area: Area) -> Iterator[Square]:
    """Yield the squares of an area, from the bottom right to the top left."""
    while area:
        last = area.bit_length() - 1
        area ^= 1 << last
        yield last % _ROW, last // _ROW


def beside(area: Area) -> Area:
    """Return the squares that are one step from any in the area. Some may be off the map."""
    return area << 1 | area >> 1 | area << _ROW | area >> _ROW


def widened(area: Area) -> Area:
    """Return the area with every square that touches it, at a corner too."""
    area = (area | area << 1 | area >> 1) & WHOLE_MAP
    return (area | area << _ROW | area >> _ROW) & WHOLE_MAP


@lru_cache(maxsize=8192)
def around(x: int, y: int, distance: int) -> Area:
    """Return the squares within a distance of x, y, as range is measured."""
    left, right = max(1, x - distance), min(MAP_SIDE, x + distance)
    row = (1 << right + 1) - (1 << left)
    return sum(row << line * _ROW for line in range(max(1, y - distance), min(MAP_SIDE, y + distance) + 1))


WHOLE_MAP = around(1, 1, MAP_SIDE)
