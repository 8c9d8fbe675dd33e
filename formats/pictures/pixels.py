"""Turns rows of bytes into colour indexes and back. The left pixel is always in the high bits."""

import numpy as np

from formats.binary import cut_short
from formats.picture import Bytes, Picture

BLACK_AND_WHITE: Bytes = np.array([[0, 0, 0], [255, 255, 255]], np.uint8)
GREYS: Bytes = np.arange(256, dtype=np.uint8).repeat(3).reshape(256, 3)


def units(amount: int, unit: int) -> int:
    """Return how many whole units it takes to hold an amount."""
    return -(-amount // unit)


def padded(data: bytes | Bytes, size: int) -> Bytes:
    """Return exactly `size` bytes: cut, or filled up with zeros."""
    array = np.frombuffer(data, np.uint8) if isinstance(data, bytes) else data
    return array[:size] if len(array) >= size else np.concatenate([array, np.zeros(size - len(array), np.uint8)])


def rows(body: Bytes, height: int, row_bytes: int, name: str, end: int) -> Bytes:
    """Split `body` into rows, of which the last may be short or missing. `end` is the offset at which it ends."""
    if len(body) < max(1, (height - 1) * row_bytes):
        raise cut_short(name, end, f"the picture: it has {len(body) // row_bytes} of {height} rows")
    return padded(body, height * row_bytes).reshape(height, row_bytes)


def after(data: bytes, offset: int) -> Bytes:
    """Return the bytes from an offset on as an array, without a copy."""
    return np.frombuffer(data, np.uint8)[offset:]


def unpack(packed: Bytes, bits: int) -> Bytes:
    """Split the bytes of the last axis into pixels of 1, 2, 4 or 8 bits, in a new array."""
    if bits == 1:
        return np.unpackbits(packed, axis=-1)
    if bits == 8:
        return packed.copy()
    # Each byte is spread over a wider number, whose bytes are then the pixels: far quicker than a table.
    if bits == 4:
        wide = packed.astype("<u2", order="C")
        wide = (wide >> 4 | wide << 8) & 0x0F0F
    else:
        wide = packed.astype("<u4", order="C")
        wide = (wide >> 6 | wide << 4 | wide << 14 | wide << 24) & 0x03030303
    return np.asarray(wide.view(np.uint8))


def pack(pixels: Bytes, bits: int, row_bytes: int) -> Bytes:
    """Pack pixels into rows of `row_bytes` bytes, filled up with zeros."""
    each = 8 // bits
    wide = np.pad(pixels, ((0, 0), (0, row_bytes * each - pixels.shape[1])))
    packed = np.zeros((len(pixels), row_bytes), np.uint8)
    for position in range(each):
        packed |= wide[:, position::each] << (8 - bits * (position + 1))
    return packed


def join_planes(planes: Bytes, bits: int = 1) -> Bytes:
    """Return the pixels of bytes shaped height x plane x row. Plane 0 has the index's low bits."""
    pixels = unpack(planes[:, -1], bits)
    for plane in reversed(range(planes.shape[1] - 1)):
        pixels *= np.uint8(1 << bits)
        pixels |= unpack(planes[:, plane], bits)
    return pixels


def split_planes(pixels: Bytes, row_bytes: int) -> Bytes:
    """Return sixteen-colour pixels as bytes shaped height x plane x row."""
    return np.stack([pack(np.asarray(pixels >> plane & 1, np.uint8), 1, row_bytes) for plane in range(4)], axis=1)


def full_palette(colours: Bytes, bits: int) -> Bytes:
    """Return a palette with a row for every index of that depth. Missing colours are black."""
    return padded(colours.reshape(-1), 3 << bits).reshape(-1, 3).copy()


def writable(picture: Picture) -> tuple[Bytes, Bytes, int]:
    """Check a picture, and return its pixels, its colours and the depth (1, 4 or 8) that they need.

    Raises `ValueError` if the pixels and the palette disagree.
    """
    pixels, colours = picture
    if pixels.ndim != 2 or not pixels.size or pixels.dtype.kind not in "uib":
        raise ValueError("pixels must be whole numbers in at least one row and one column")
    if colours.ndim != 2 or colours.shape[1] != 3 or not 1 <= len(colours) <= 256:
        raise ValueError("a palette must be 1 to 256 rows of red, green and blue")
    if colours.min() < 0 or colours.max() > 255:
        raise ValueError("a palette's levels must be from 0 to 255")
    if pixels.min() < 0 or pixels.max() >= len(colours):
        raise ValueError(f"a pixel's index is outside the palette of {len(colours)} colours")
    bits = next(bits for bits in (1, 4, 8) if len(colours) <= 1 << bits)
    return pixels.astype(np.uint8), colours.astype(np.uint8), bits
