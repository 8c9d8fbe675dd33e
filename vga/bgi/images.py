"""The buffers of `getimage` and `putimage`: the width and height less one, and then rows of packed pixels."""

import struct

import numpy as np

from vga.memory import Pixels

_HEADER = struct.Struct("<HH")
_SPARE_BYTES = 2
_PLANES = np.array([[3], [2], [1], [0]], np.uint8)
"""In 16 colours a row is these planes one after another. With fewer colours a pixel's bits lie side by side."""


def size(width: int, height: int, bits: int) -> int:
    """Return the bytes that BGI asks for, which are a few more than it writes."""
    return _HEADER.size + height * bits * -(-width // 8) + _SPARE_BYTES


def pack(image: Pixels, bits: int) -> bytes:
    """Return an image as a buffer, with so many bits a pixel."""
    height, width = image.shape
    if bits == 4:
        rows = image[:, None, :] >> _PLANES & 1
    else:
        rows = (image[:, :, None] >> _PLANES[-bits:, 0] & 1).reshape(height, -1)
    return _HEADER.pack(width - 1, height - 1) + np.packbits(rows, axis=-1).tobytes()


def unpack(buffer: bytes, bits: int) -> Pixels:
    """Return the image at the start of a buffer."""
    if len(buffer) < _HEADER.size:
        raise ValueError(f"an image's buffer begins with {_HEADER.size} bytes of size, but this has {len(buffer)}")
    width, height = (last + 1 for last in _HEADER.unpack_from(buffer))
    row_bytes = 4 * -(-width // 8) if bits == 4 else -(-width * bits // 8)
    needed = _HEADER.size + height * row_bytes
    if len(buffer) < needed:
        raise ValueError(
            f"an image of {width} x {height} in {1 << bits} colours takes {needed:,} bytes, "
            f"but its buffer has {len(buffer):,}"
        )
    rows = np.unpackbits(np.frombuffer(buffer[_HEADER.size : needed], np.uint8)).reshape(height, -1)
    if bits == 4:
        planes = rows.reshape(height, 4, -1)[:, :, :width]
    else:
        planes = rows[:, : width * bits].reshape(height, width, bits).transpose(0, 2, 1)
    image: Pixels = np.bitwise_or.reduce(planes << _PLANES[-bits:], axis=1)
    return image
