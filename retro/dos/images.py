"""The arrays of GET and PUT: a row's bits, the height, and then rows that each begin on a new byte."""

import struct

import numpy as np

from vga.memory import Pixels

_HEADER = struct.Struct("<HH")


def _layout(colours: int) -> tuple[int, int]:
    """Return the planes that follow one another in a row, from plane 0, and a pixel's bits in each."""
    return (4, 1) if colours == 16 else (1, (colours - 1).bit_length())


def _shifts(planes: int, bits: int) -> Pixels:
    """Return which bit of a colour is stored, by plane, column and place within the pixel."""
    return (np.arange(planes)[:, None, None] + np.arange(bits)[::-1]).astype(np.uint8)


def pack(image: Pixels, colours: int) -> bytes:
    """Return an image as GET stores it in a mode of so many colours."""
    planes, bits = _layout(colours)
    height, width = image.shape
    rows = (image[:, None, :, None] >> _shifts(planes, bits) & 1).reshape(height, planes, -1)
    return _HEADER.pack(width * bits, height) + np.packbits(rows, axis=-1).tobytes()


def unpack(data: bytes, colours: int) -> Pixels:
    """Return the image at the start of an array's bytes."""
    if not isinstance(data, bytes | bytearray):
        raise TypeError(f"PUT's image must be bytes, not {type(data).__name__}; struct.pack makes them from numbers")
    if len(data) < _HEADER.size:
        raise ValueError(f"PUT's image begins with {_HEADER.size} bytes of size, but this has {len(data)}")
    planes, bits = _layout(colours)
    row_bits, height = _HEADER.unpack_from(data)
    width, row_bytes = row_bits // bits, (row_bits + 7) // 8
    needed = _HEADER.size + height * planes * row_bytes
    if len(data) < needed:
        raise ValueError(
            f"PUT's image of {width} x {height} in {colours} colours takes {needed:,} bytes, but has {len(data):,}"
        )
    rows = np.frombuffer(data[_HEADER.size : needed], np.uint8).reshape(height, planes, row_bytes)
    stored = np.unpackbits(rows, axis=-1)[:, :, : width * bits].reshape(height, planes, width, bits)
    image: Pixels = np.bitwise_or.reduce(stored << _shifts(planes, bits), axis=(1, 3))
    return image
