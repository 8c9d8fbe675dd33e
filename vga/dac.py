"""The DAC: 256 colours of three 6-bit levels, its ports, and what a mode set puts in it (HW-6 to HW-8)."""

from enum import Enum, auto
from functools import cache

import numpy as np

from vga.memory import Pixels

Levels = tuple[int, int, int]

_GREYS = (0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63)
_WHEELS = (
    (0, 16, 31, 47, 63),
    (31, 39, 47, 55, 63),
    (45, 49, 54, 58, 63),
    (0, 7, 14, 21, 28),
    (14, 17, 21, 24, 28),
    (20, 22, 24, 26, 28),
    (0, 4, 8, 12, 16),
    (8, 10, 12, 14, 16),
    (11, 12, 13, 15, 16),
)
# One channel's level round a wheel of 24 hues. Green follows red by a third of the wheel, and blue follows green.
_HUE = (0, 1, 2, 3, *[4] * 9, 3, 2, 1, *[0] * 8)
_EGA_OF_STANDARD = (0, 1, 2, 3, 4, 5, 20, 7, *range(56, 64))


class Colours(Enum):
    """What a mode set loads: the CGA's 16 colours, the EGA's 64, or the VGA's 256."""

    CGA = auto()
    EGA = auto()
    VGA = auto()


def _ega(index: int) -> Levels:
    red, green, blue = (42 * (index >> bit & 1) + 21 * (index >> bit + 3 & 1) for bit in (2, 1, 0))
    return red, green, blue


@cache
def _defaults(kind: Colours) -> Pixels:
    standard = [_ega(index) for index in _EGA_OF_STANDARD]
    if kind is Colours.EGA:
        colours = [_ega(index) for index in range(64)]
    elif kind is Colours.CGA:
        colours = [standard[index & 7 | index >> 1 & 8] for index in range(64)]
    else:
        colours = standard + [(grey, grey, grey) for grey in _GREYS]
        colours += [
            (wheel[_HUE[hue]], wheel[_HUE[hue - 8]], wheel[_HUE[hue - 16]]) for wheel in _WHEELS for hue in range(24)
        ]
        colours += [(0, 0, 0)] * 8
    return np.array(colours, np.uint8)


class Dac:
    """The 256 colour registers, reached by index or as the ports reach them."""

    def __init__(self) -> None:
        self.levels: Pixels = np.zeros((256, 3), np.uint8)
        self.pixel_mask = 0xFF
        self.write_index = 0
        self.reading = False
        self._read_index = 0
        self._channel = 0
        self._pending = [0, 0, 0]

    def reset(self, kind: Colours) -> None:
        """Load a mode's default colours. The CGA's and the EGA's fill only the first 64 registers."""
        defaults = _defaults(kind)
        self.levels[: len(defaults)] = defaults
        self.pixel_mask = 0xFF
        self.start_writing(len(defaults))

    def __getitem__(self, register: int) -> Levels:
        red, green, blue = self.levels[int(register) & 0xFF].tolist()
        return red, green, blue

    def __setitem__(self, register: int, levels: Levels) -> None:
        self.levels[int(register) & 0xFF] = [level & 0x3F for level in levels]

    def start_writing(self, register: int) -> None:
        """Choose the register that `write` fills next, as port 3C8h does."""
        self.write_index = register & 0xFF
        self._channel = 0
        self.reading = False

    def start_reading(self, register: int) -> None:
        """Choose the register that `read` gives next, as port 3C7h does."""
        self._read_index = register & 0xFF
        self._channel = 0
        self.reading = True
        self.write_index = register + 1 & 0xFF

    def write(self, level: int) -> None:
        """Take the next level, as port 3C9h does. A colour changes only when its third level arrives."""
        self._pending[self._channel] = level
        self._channel = (self._channel + 1) % 3
        if not self._channel:
            red, green, blue = self._pending
            self[self.write_index] = red, green, blue
            self.write_index = self.write_index + 1 & 0xFF

    def read(self) -> int:
        """Return the next level, as port 3C9h does."""
        level = self[self._read_index][self._channel]
        self._channel = (self._channel + 1) % 3
        if not self._channel:
            self._read_index = self._read_index + 1 & 0xFF
        return level
