"""The picture that every reader gives, with the limit on its size and the PC's standard colours."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formats.errors import BadFile

Bytes = NDArray[np.uint8]

MAX_PIXELS = 2**26


class Picture(NamedTuple):
    """A picture as colour indexes and a palette."""

    pixels: Bytes
    """Colour indexes, height x width, from the top."""
    palette: Bytes
    """Red, green and blue from 0 to 255, with a row for every index that the format's depth allows."""

    @property
    def width(self) -> int:
        """The number of pixels in a row."""
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self.pixels.shape[0])


def check_size(width: int, height: int, name: str, place: str) -> None:
    """Raise `BadFile` if a picture is empty or too large. Readers call it before they take memory for one."""
    if width < 1 or height < 1:
        raise BadFile(name, place, f"a picture cannot be {width} x {height}")
    if width * height > MAX_PIXELS:
        raise BadFile(name, place, f"{width} x {height} is more than the limit of {MAX_PIXELS:,} pixels")


PC_COLOURS: Bytes = np.array(
    [[170 * (n >> bit & 1) + 85 * (n >> 3) for bit in (2, 1, 0)] if n != 6 else [170, 85, 0] for n in range(16)],
    np.uint8,
)
"""The PC's standard sixteen, for files that bring no palette."""
