"""PNG pictures, through Pillow where there is one."""

import numpy as np

from formats.binary import bad
from formats.errors import BadFile
from formats.libraries import has_pillow
from formats.picture import Bytes, Picture
from formats.pictures import modern, plain_png
from formats.pictures.pixels import full_palette

MAGIC = plain_png.MAGIC
_MAX_TRUE_PIXELS = 2**22
"""Finding the palette of a true-colour picture takes some 40 bytes a pixel."""
_LEVELS = 6
_STEP = 255 // (_LEVELS - 1)
_KEPT = 256 - _LEVELS**3


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with PNG's signature."""
    return data.startswith(MAGIC)


def parse(data: bytes, name: str) -> Picture:
    """Read a picture, and reduce it to 256 colours if it has more."""
    if not recognise(data):
        raise bad(name, 0, "this is not a PNG picture")
    if not has_pillow():
        plain = plain_png.parse(data, name)
        if plain.indexed:
            return Picture(*plain.indexed)
        _check_true_size(plain.rgb.shape[1], plain.rgb.shape[0], name)
        return indexed(plain.rgb)
    with modern.opened(data, name, "PNG") as image:
        if image.mode == "P" and not image.has_transparency_data:
            return Picture(np.array(image), full_palette(np.array(image.getpalette() or [], np.uint8), 8))
        _check_true_size(image.width, image.height, name)
        rgb = modern.on_white(image)
    return indexed(rgb)


def _check_true_size(width: int, height: int, name: str) -> None:
    if width * height > _MAX_TRUE_PIXELS:
        limit = f"the limit of {_MAX_TRUE_PIXELS:,} pixels in true colour"
        raise BadFile(name, "its header", f"{width} x {height} is more than {limit}")


def indexed(rgb: Bytes) -> Picture:
    """Return a true-colour picture with a palette. Of more than 256 colours, the 40 commonest stay exact."""
    packed = rgb.reshape(-1, 3) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    found, pixels, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = found[:, None] >> np.array([16, 8, 0]) & 255
    if len(found) > 256:
        common = np.argsort(-counts, kind="stable")[:_KEPT]
        indexes = _KEPT + (colours + _STEP // 2) // _STEP @ (_LEVELS**2, _LEVELS, 1)
        indexes[common] = np.arange(_KEPT)
        pixels = indexes[pixels]
        colours = np.concatenate([colours[common], np.indices((_LEVELS,) * 3).reshape(3, -1).T * _STEP])
    return Picture(pixels.astype(np.uint8).reshape(rgb.shape[:2]), full_palette(colours.astype(np.uint8), 8))
