"""The Amstrad CPC's screen, pixels and colours (SG-110 to SG-112)."""

import numpy as np

from formats import amsdos
from formats.binary import cut_short
from formats.picture import Bytes, Picture
from formats.pictures.pixels import padded, units

SCREEN_BYTES, BANK_BYTES, ROW_BYTES, HEIGHT = 16384, 2048, 80, 200
_SHOWN_BYTES = SCREEN_BYTES - 48
_SCREEN_ADDRESSES = (0xC000, 0x4000)

COLOURS: Bytes = np.array([0, 128, 255], np.uint8)[[[n // 3 % 3, n // 9, n % 3] for n in range(27)]]
DEFAULT_PENS = (1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 16)
"""The firmware's colours after a reset. The last two pens flash, and have their first colour here."""

# For each pixel of a byte, the bits that hold its pen, lowest first.
_BITS = {0: ((7, 3, 5, 1), (6, 2, 4, 0)), 1: ((7, 3), (6, 2), (5, 1), (4, 0))}
_PENS = {
    mode: np.array(
        [[sum((byte >> bit & 1) << n for n, bit in enumerate(bits)) for bits in layout] for byte in range(256)],
        np.uint8,
    )
    for mode, layout in _BITS.items()
}


def palette(mode: int) -> Bytes:
    """Return the default colours of a mode's pens."""
    return COLOURS[list(DEFAULT_PENS[: 1 << len(_layout(mode)[0])])]


def unpack(data: bytes, mode: int, row_bytes: int) -> Bytes:
    """Return the pens of rows that follow one another. A short last row is filled with pen 0."""
    each = len(_layout(mode))
    if row_bytes < 1:
        raise ValueError(f"a row cannot be {row_bytes} bytes long")
    height = units(len(data), row_bytes)
    return _PENS[mode].take(padded(data, height * row_bytes), axis=0).reshape(height, row_bytes * each)


def pack(pixels: Bytes, mode: int) -> bytes:
    """Return rows of pens as the bytes of mode 0 or 1."""
    layout = _layout(mode)
    if pixels.ndim != 2 or pixels.shape[1] % len(layout):
        raise ValueError(f"mode {mode} needs rows whose width is a multiple of {len(layout)}")
    if pixels.size and not 0 <= pixels.min() <= pixels.max() < len(palette(mode)):
        raise ValueError(f"mode {mode} has pens 0 to {len(palette(mode)) - 1}")
    pens = pixels.astype(np.uint8).reshape(-1, len(layout))
    packed = np.zeros(len(pens), np.uint8)
    for position, bits in enumerate(layout):
        for n, bit in enumerate(bits):
            packed |= (pens[:, position] >> n & 1) << bit
    return packed.tobytes()


def in_line_order(data: bytes, row_bytes: int = ROW_BYTES) -> bytes:
    """Return the lines of each 16 KB from the top, without the bytes that are not shown."""
    banks = padded(data, SCREEN_BYTES * units(len(data), SCREEN_BYTES)).reshape(-1, 8, BANK_BYTES)
    shown = banks[:, :, : BANK_BYTES - BANK_BYTES % row_bytes]
    return shown.reshape(len(banks), 8, -1, row_bytes).transpose(0, 2, 1, 3).tobytes()


def is_screen(file: amsdos.File) -> bool:
    """Tell whether a file is a screen, by its length and its address or name. Nothing in a file tells its mode."""
    fits = file.load in _SCREEN_ADDRESSES or file.name.upper().endswith(".SCR")
    return fits and file.kind == amsdos.BINARY and _SHOWN_BYTES <= len(file.data) <= SCREEN_BYTES


def screen(data: bytes, mode: int, name: str) -> Picture:
    """Read a screen's bytes, without an AMSDOS header, as a picture in the firmware's default colours."""
    if len(data) < _SHOWN_BYTES - ROW_BYTES:
        raise cut_short(name, len(data), f"an Amstrad screen, which takes {SCREEN_BYTES:,} bytes")
    return Picture(unpack(in_line_order(data[:SCREEN_BYTES]), mode, ROW_BYTES), palette(mode))


def _layout(mode: int) -> tuple[tuple[int, ...], ...]:
    if mode not in _BITS:
        raise ValueError(f"the mode must be 0 or 1, not {mode}")
    return _BITS[mode]
