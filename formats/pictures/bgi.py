"""Sixteen-colour images as Borland's GetImage stored them (FM-16). They have no signature and no palette."""

import numpy as np
from construct import Int16ul, Struct

from formats.binary import FILLER, bad, cut_short, read
from formats.errors import BadFile
from formats.picture import PC_COLOURS, Picture, check_size
from formats.pictures.pixels import after, join_planes, units

MAX_IMAGES = 10_000
Header = Struct("right" / Int16ul, "bottom" / Int16ul)
_HEADER_BYTES: int = Header.sizeof()
_SPARE_BYTES = 2


def parse(data: bytes, name: str) -> Picture:
    """Read the first image of a file."""
    return _image(data, 0, name)[0]


def parse_all(data: bytes, name: str) -> list[Picture]:
    """Read the first image and those that follow it, up to padding or anything else that is no whole image."""
    first, at = _image(data, 0, name)
    images = [first]
    end = len(data.rstrip(FILLER))
    while at < end:
        try:
            image, following = _image(data, at, name)
        except BadFile:
            break
        if len(images) == MAX_IMAGES:
            raise bad(name, at, f"it holds more than the limit of {MAX_IMAGES:,} images")
        images.append(image)
        at = following
    return images


def _image(data: bytes, at: int, name: str) -> tuple[Picture, int]:
    """Read an image, and return it with the offset of the next."""
    header = read(Header, data, name, "the BGI image's size", at)
    width, height = header.right + 1, header.bottom + 1
    check_size(width, height, name, f"offset {at}")
    start = at + _HEADER_BYTES
    size = height * 4 * units(width, 8)
    # Nothing but its length shows that this is an image at all, so no row may be short.
    if start + size > len(data):
        raise cut_short(name, len(data), f"a BGI image of {width} x {height}, which takes {size:,} bytes")
    planes = after(data, start)[:size].reshape(height, 4, -1)
    pixels = np.ascontiguousarray(join_planes(planes[:, ::-1])[:, :width])
    return Picture(pixels, PC_COLOURS.copy()), start + size + _SPARE_BYTES
