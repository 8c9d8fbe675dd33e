"""The shapes of the graphics cursor (HW-22, HW-24)."""

from typing import NamedTuple

import numpy as np

from vga.font import Mask

SIDE = 16


class Cursor(NamedTuple):
    keep: Mask
    flip: Mask
    hot_x: int
    hot_y: int

    @classmethod
    def from_masks(cls, masks: bytes, hot_x: int, hot_y: int) -> "Cursor":
        """Sixteen words of screen mask, then sixteen of cursor mask, low byte first."""
        words = np.frombuffer(masks[: SIDE * 4].ljust(SIDE * 4, b"\0"), np.uint8).reshape(2, SIDE, 2)
        keep, flip = np.unpackbits(words[..., ::-1], axis=2).astype(bool)
        return cls(keep, flip, int(hot_x), int(hot_y))

    @classmethod
    def from_grid(cls, grid: str, hot_x: int, hot_y: int) -> "Cursor":
        """Up to 16 rows of `#` for black, `o` for white and `.` for see-through."""
        rows = [*grid.split(), *[""] * SIDE][:SIDE]
        cells = np.array([list(row.ljust(SIDE, ".")) for row in rows])
        return cls(cells == ".", cells == "o", int(hot_x), int(hot_y))


ARROW = Cursor.from_grid(
    """
    ##........
    #o#.......
    #oo#......
    #ooo#.....
    #oooo#....
    #ooooo#...
    #oooooo#..
    #ooooooo#.
    #oooo#####
    #oo#oo#...
    #o#.#oo#..
    ##..#oo#..
    .....##...
    """,
    0,
    0,
)
