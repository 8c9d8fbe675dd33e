"""Distances as grids: arrays with a number for each square, indexed by y and then x."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.computer.areas import WHOLE_MAP, around
from games.stratsys.computer.pathfinding import Pathfinder, Rings
from games.stratsys.rules.state import Square

Grid = NDArray[np.int64]
Steps = NDArray[np.uint8]
Box = tuple[slice, slice]

SHAPE = (MAP_SIDE + 1, MAP_SIDE + 1)
"""Row 0 and column 0 are off the map, as in an `Area`."""
UNREACHED = 255
"""The steps to a square that cannot be reached, or only by as many."""
_BITS = 8
_BIT_VALUES = (1 << np.arange(_BITS, dtype=np.uint8))[:, None]
_BITS_OF = [[bit for bit in range(_BITS) if (UNREACHED - steps) >> bit & 1] for steps in range(UNREACHED)]
_AREA_BYTES = (WHOLE_MAP.bit_length() + 7) // 8


def steps_grid(rings: Rings) -> Steps:
    """Return for each square the number of the ring that holds it."""
    # An area is gathered for each bit of the result, so that only eight have to be unpacked.
    planes = [0] * _BITS
    for ring, bits in zip(rings, _BITS_OF, strict=False):
        for bit in bits:
            planes[bit] |= ring
    packed = np.frombuffer(b"".join(plane.to_bytes(_AREA_BYTES, "little") for plane in planes), np.uint8)
    unpacked = np.unpackbits(packed.reshape(_BITS, -1), axis=1, count=SHAPE[0] * SHAPE[1], bitorder="little")
    steps: Steps = UNREACHED - (unpacked * _BIT_VALUES).sum(axis=0, dtype=np.uint8).reshape(SHAPE)
    return steps


def box_around(square: Square, distance: int) -> Box:
    """Return the index of the squares within a distance of one, as range is measured."""
    x, y = square
    return slice(max(1, y - distance), y + distance + 1), slice(max(1, x - distance), x + distance + 1)


def best_square(scores: Grid, box: Box = (slice(0, None), slice(0, None))) -> tuple[int, Square]:
    """Return the highest of the scores of the squares in a box, and its square."""
    row, column = divmod(int(scores.argmax()), scores.shape[1])
    return int(scores[row, column]), (box[1].start + column, box[0].start + row)


class Distances:
    """The steps between the squares of one map, if no unit is in the way. The grids are shared, and only to be read."""

    def __init__(self, pathfinder: Pathfinder) -> None:
        self._pathfinder = pathfinder
        self.outward = lru_cache(maxsize=1024)(self._outward)
        self.inward = lru_cache(maxsize=1024)(self._inward)

    def _outward(self, start: Square, reach: int) -> Steps:
        """Return for each square the steps from `start` to somewhere within `reach` of it."""
        if not reach:
            return steps_grid(self._pathfinder.outward(start, 0, UNREACHED))
        steps = self.outward(start, 0)
        for _ in range(2 * min(reach, MAP_SIDE)):
            nearer = steps.copy()
            np.minimum(nearer[1:], steps[:-1], out=nearer[1:])
            np.minimum(nearer[:-1], steps[1:], out=nearer[:-1])
            steps = nearer.T
        return np.ascontiguousarray(steps)

    def _inward(self, target: Square, reach: int) -> Steps:
        """Return for each square the steps from there to somewhere within `reach` of a target."""
        return steps_grid(self._pathfinder.inward(around(*target, reach), 0, UNREACHED))
