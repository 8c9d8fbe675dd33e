"""The DAC's 256 colours: 46 for the world, 10 for the inspector's portrait, and 200 shared out among the blobbos."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from formats.blobbos import Traits
from retro.ui.widgets import Style
from vga.dac import Dac

INK, PAPER, FACE, SHADE, RED, PLUM, PINK, GOLD, LILAC = range(9)
TRUNK, LEAVES, WHITE = range(9, 11), range(11, 15), 15
SKY, CLOUD, PEAKS, HILLS, GRASS = range(16, 26), range(26, 29), range(29, 32), range(32, 36), range(36, 46)
PORTRAIT, FIRST_SHARED = 46, 56
STYLE = Style(text=INK, background=PAPER, border=PLUM, face=FACE, light=WHITE, shade=SHADE, ink=INK, accent=RED)

TONES, TRUE_TONE = 5, 2
CLEAR = 255
"""A see-through pixel of a drawing. In a drawing, numbers below `SKIN` are the world's own colours."""
SKIN, STIPPLE = 64, 80
"""The numbers in a drawing that stand for a blobbo's own colours.

From `SKIN` come the body's tones, dark to light, and then the pattern's. From `STIPPLE` come the body's and the
pattern's colour for every other pixel of the darkest tone.
"""

_RAMPS = (
    (TRUNK, 0x5A3A2A, 0x8C6040),
    (LEAVES, 0x1E6444, 0x74C458),
    (SKY, 0x4C9CEC, 0xDCF0F4),
    (CLOUD, 0xC4DCF8, 0xF8FCFF),
    (PEAKS, 0x8CA4D8, 0xB8CCEC),
    (HILLS, 0x4CA078, 0x8CCC94),
    (GRASS, 0x30803C, 0xACE070),
)
_PLAIN = (0x241830, 0xFFF6E0, 0xF4DCAC, 0xB89868, 0xD02C48, 0x6C449C, 0xFF98B4, 0xFFDC48, 0xB898F0)
_BY_NEED = (TRUE_TONE, 1, 3, 0, 4)
"""The tones in the order that they get a register."""


def load_world(dac: Dac) -> None:
    """Load the colours of the landscape and the windows."""
    for register, colour in enumerate(_PLAIN):
        _load(dac, register, _rgb(colour))
    dac[WHITE] = 63, 63, 63
    for ramp, first, last in _RAMPS:
        for n, register in enumerate(ramp):
            _load(dac, register, _rgb(first) + (_rgb(last) - _rgb(first)) * n // (len(ramp) - 1))


def share_out(dac: Dac, everybody: Sequence[Traits]) -> list[bytes]:
    """Load every blobbo's two colours, in as many tones as there is room for, and return each one's table."""
    tones = min(TONES, (256 - FIRST_SHARED) // (2 * max(1, len(everybody))))
    return [load_blobbo(dac, traits, FIRST_SHARED + 2 * tones * n, tones) for n, traits in enumerate(everybody)]


def load_blobbo(dac: Dac, traits: Traits, first: int, tones: int = TONES) -> bytes:
    """Load a blobbo's colours from register `first` on, and return a table from a drawing's numbers to registers."""
    table = bytearray(range(256))
    loaded = _BY_NEED[:tones]
    for layer, colour in enumerate((traits.body, traits.pattern_colour)):
        start = first + layer * tones
        for n, tone in enumerate(loaded):
            _load(dac, start + n, [_toned(level, tone) for level in colour])
        for tone in range(TONES):
            _, nearest = min((abs(other - tone), n) for n, other in enumerate(loaded))
            table[SKIN + layer * TONES + tone] = start + nearest
        table[STIPPLE + layer] = table[SKIN + layer * TONES] if tones > 1 else INK
    return bytes(table)


def _load(dac: Dac, register: int, colour: Iterable[int]) -> None:
    """Set a register from levels of 0 to 255."""
    red, green, blue = (int(level) >> 2 for level in colour)
    dac[register] = red, green, blue


def _toned(level: int, tone: int) -> int:
    return (level * 9 // 16, level * 25 // 32, level, level + (255 - level) // 4, level + (255 - level) // 2)[tone]


def _rgb(colour: int) -> NDArray[np.int64]:
    return np.array([colour >> 16, colour >> 8 & 255, colour & 255], np.int64)
