"""Where the hexes lie, in pixels of the whole map, at both sizes (BW-10, BW-165)."""

import numpy as np

from formats.boardwarfare import COLUMNS, HEXES, ROWS
from games.boardwarfare.rules.hexes import hex_at


class Geometry:
    """The sizes of a hex, a marker and the maps on one screen."""

    def __init__(self, hex_width: int, hex_height: int, marker_size: int, cell: int, whole_cell: int) -> None:
        self.hex_width, self.hex_height = hex_width, hex_height
        self.step = hex_width * 3 // 4
        """The pixels from one column of hexes to the next."""
        self.marker_size = marker_size
        self.map_width = (COLUMNS - 1) * self.step + hex_width
        self.map_height = ROWS * hex_height + hex_height // 2
        self.cell = cell
        """The pixels from hex to hex on the master map."""
        self.whole_cell = whole_cell
        """The pixels from hex to hex on the shrunken whole map."""
        y, x = np.indices((hex_height, hex_width))
        away, half = abs(2 * y + 1 - hex_height), hex_height // 2
        # A tie is rounded down near the middle row and up far from it, so that the neighbour's edge fits.
        inset = (away * (hex_width - self.step) + half - (away < half)) // hex_height
        self.shape = np.minimum(x, hex_width - 1 - x) >= inset
        """The pixels of its box that belong to a hex. Hexes neither overlap nor leave a gap."""
        rows, columns = np.divmod(np.arange(HEXES), COLUMNS)
        self.centres = np.column_stack(
            [columns * self.step + hex_width // 2, rows * hex_height + (1 + columns % 2) * hex_height // 2]
        )
        self._centres: list[tuple[int, int]] = list(zip(*self.centres.T.tolist(), strict=True))

    def corner(self, hex_: int) -> tuple[int, int]:
        """Return the upper left corner of the box around a hex."""
        x, y = self._centres[hex_]
        return x - self.hex_width // 2, y - self.hex_height // 2

    def centre(self, hex_: int) -> tuple[int, int]:
        """Return the pixel at the centre of a hex."""
        return self._centres[hex_]

    def hex_under(self, x: int, y: int) -> int | None:
        """Return the hex that a pixel belongs to, or None if it is off the map."""
        for column in (x // self.step, x // self.step - 1):
            row, down = divmod(y - column % 2 * self.hex_height // 2, self.hex_height)
            across = x - column * self.step
            if across < self.hex_width and self.shape[down, across]:
                return hex_at(column, row)
        return None


SYMBOL_SIZE = 20
SMALL = Geometry(32, 28, marker_size=SYMBOL_SIZE + 2, cell=3, whole_cell=10)
"""For 640 x 480 in 16 colours."""
LARGE = Geometry(40, 36, marker_size=28, cell=4, whole_cell=16)
"""For 1024 x 768 in 256 colours. Larger hexes would show hardly more of the map than the small screen does."""

# The sizes that the BMP files are drawn for.
HEX_WIDTH, HEX_HEIGHT, STEP, SHAPE = SMALL.hex_width, SMALL.hex_height, SMALL.step, SMALL.shape
MAP_WIDTH, MAP_HEIGHT = SMALL.map_width, SMALL.map_height
corner, centre, hex_under = SMALL.corner, SMALL.centre, SMALL.hex_under
