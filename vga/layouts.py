"""How the four planes are stored, so that a mode's picture is one run of an array with a byte a pixel."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.intp]

PLANE_BYTES = 0x10000
ODD_ROWS = 0x2000
"""The offset at which the CGA's modes keep their odd rows."""


class Layout:
    """A way to store the planes. The four bytes at one offset become a group of pixels, which has a slot in memory.

    `place` says where a bit of a plane's byte goes: to which pixel of the group, and to which bit of that. The
    offsets that `shown` returns get the first slots, in that order.
    """

    def __init__(
        self,
        group: int,
        place: Callable[[int, int], tuple[int, int]],
        shown: Callable[[], Offsets] | None = None,
        offsets: int = PLANE_BYTES,
    ) -> None:
        self.group = group
        """The number of pixels at one offset."""
        self.size = offsets * group
        """The number of pixels in all of memory."""
        self._place, self._shown = place, shown

    @cached_property
    def spread(self) -> list[list[int]]:
        """By plane and byte, the group that has only those bits, as a number with the leftmost pixel lowest."""
        tables = []
        for plane in range(4):
            table = [0]
            for pixel, bit in (self._place(plane, n) for n in range(8)):
                table += [group | 1 << 8 * pixel + bit for group in table]
            tables.append(table)
        return tables

    @cached_property
    def gather(self) -> list[dict[int, int]]:
        """The reverse of `spread`."""
        return [{group: byte for byte, group in enumerate(table)} for table in self.spread]

    @cached_property
    def slots(self) -> Offsets | None:
        """Each offset's slot, or None if offsets are stored in their own order."""
        if self._shown is None:
            return None
        shown = self._shown().ravel()
        rest = np.ones(PLANE_BYTES, bool)
        rest[shown] = False
        slots = np.empty(PLANE_BYTES, np.intp)
        slots[np.concatenate([shown, np.flatnonzero(rest)])] = np.arange(PLANE_BYTES)
        return slots


def _a_bit_a_plane(plane: int, bit: int) -> tuple[int, int]:
    return 7 - bit, plane


def _a_byte_a_plane(plane: int, bit: int) -> tuple[int, int]:
    return plane, bit


def _two_bits_a_plane(plane: int, bit: int) -> tuple[int, int]:
    """Even planes hold the left four pixels and odd planes the right four. Planes 2 and 3 give their high bits."""
    return plane % 2 * 4 + 3 - bit // 2, plane // 2 * 2 + bit % 2


def _cga_rows(step: int) -> Offsets:
    rows = np.arange(200)[:, None]
    return rows % 2 * ODD_ROWS + rows // 2 * 80 + np.arange(0, 80, step)


PLANAR = Layout(8, _a_bit_a_plane)
BYTES = Layout(4, _a_byte_a_plane)
"""Text, and 256 colours unchained."""
DOUBLEWORD = Layout(4, _a_byte_a_plane, lambda: np.arange(PLANE_BYTES).reshape(-1, 4).T)
"""Mode 13h, which shows only every fourth offset."""
BANKED = Layout(4, _a_byte_a_plane, offsets=4 * PLANE_BYTES)
"""The VESA modes, whose addresses run straight through a megabyte."""
CGA_TWO_COLOURS = Layout(8, _a_bit_a_plane, lambda: _cga_rows(1))
CGA_FOUR_COLOURS = Layout(8, _two_bits_a_plane, lambda: _cga_rows(2))
