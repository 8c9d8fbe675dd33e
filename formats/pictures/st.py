"""The Atari ST's screen and palette (FM-1, FM-2), which NEOchrome and DEGAS both store."""

import numpy as np

from formats.binary import FILLER, bad
from formats.picture import Bytes
from formats.pictures.pixels import after, join_planes, rows, split_planes

WIDTH, HEIGHT, ROW_BYTES = 320, 200, 160
SCREEN_BYTES = HEIGHT * ROW_BYTES
RESOLUTIONS = ("low", "medium", "high")
_OTHER_SCREENS = {1: "640 x 200, 4 colours", 2: "640 x 400, 2 colours"}

# A nibble's level from 0 to 255. The STE's extra bit is the nibble's highest and the level's lowest.
_ST_LEVELS = np.array([round(255 * n / 7) for n in range(8)], np.uint8)
_STE_LEVELS = np.array([17 * (n % 8 * 2 + n // 8) for n in range(16)], np.uint8)
_SHIFTS = np.array([8, 4, 0])


def require_low(resolution: int, program: str, name: str, offset: int) -> None:
    """Raise `BadFile` unless a picture is in low resolution."""
    if resolution in _OTHER_SCREENS:
        what = f"a {program} picture in the ST's {RESOLUTIONS[resolution]} resolution ({_OTHER_SCREENS[resolution]})"
        raise bad(name, offset, f"this is {what}; only low resolution can be read")
    if resolution:
        raise bad(name, offset, f"this is not a {program} picture: the ST has no resolution {resolution}")


def colours(palette: bytes) -> Bytes:
    """Decode a palette. One that never sets the STE's bit is the ST's, whose level 7 is full brightness."""
    nibbles = np.frombuffer(palette, ">u2")[:, None] >> _SHIFTS & 15
    return np.asarray((_STE_LEVELS if nibbles.max() > 7 else _ST_LEVELS)[nibbles])


def palette_bytes(wanted: Bytes) -> bytes:
    """Encode colours as the ST's palette, or as the STE's if that comes nearer."""
    exact = wanted.astype(int)
    choices = [
        (abs(exact[..., None] - levels).argmin(axis=-1) << _SHIFTS).sum(axis=1).astype(">u2").tobytes()
        for levels in (_ST_LEVELS, _STE_LEVELS)
    ]
    return bytes(min(choices, key=lambda palette: int(abs(colours(palette) - exact).sum())))


def unpack(lines: Bytes) -> Bytes:
    """Return the pixels of rows of interleaved plane words."""
    words = lines.view(np.uint16).reshape(len(lines), -1, 4)
    return join_planes(words.transpose(0, 2, 1).copy().view(np.uint8))


def screen(data: bytes, offset: int, name: str) -> Bytes:
    """Read the pixels of a screen that starts at an offset."""
    return unpack(rows(after(data, offset), HEIGHT, ROW_BYTES, name, len(data)))


def screen_bytes(pixels: Bytes) -> bytes:
    """Return a screen's pixels as interleaved plane words."""
    return split_planes(pixels, ROW_BYTES // 4).reshape(HEIGHT, 4, -1, 2).transpose(0, 2, 1, 3).tobytes()


def likely(data: bytes, palette_at: int, sizes: range) -> bool:
    """Tell whether a file has the size and the palette of a picture, since neither format has a signature.

    A padded file needs a palette without junk.
    """
    words = np.frombuffer(data[palette_at : palette_at + 32].ljust(32, b"\0"), ">u2")
    if len(set((words & 0xFFF).tolist())) < 2:
        return False
    in_blocks = len(data) % 128 == 0 and sizes.start < len(data) <= 32768
    return len(data) in sizes or (in_blocks and int(words.max()) <= 0xFFF)


def is_neochrome(data: bytes) -> bool:
    """Tell a NEO from a PI1, which has a NEO's size if it is padded to a block, and may start with four zeros too."""
    if len(data) < 128 + SCREEN_BYTES or data[:3] != bytes(3) or data[3] >= len(RESOLUTIONS):
        return False
    if data[44:45] == b"." or data[58:62] == b"\x01\x40\x00\xc8":
        return True
    tail = set(data[66 + SCREEN_BYTES :])
    padding = len(tail) == 1 and tail <= set(FILLER)
    return not (padding and (tail != {0} or any(data[62:128])))
