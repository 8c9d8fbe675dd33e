"""PNG pictures, through Pillow."""

import io
import struct
import warnings
import zlib

import numpy as np

from formats.binary import bad
from formats.errors import BadFile
from formats.picture import Bytes, Picture, check_size
from formats.pictures.pixels import full_palette

MAGIC = b"\x89PNG\r\n\x1a\n"
_MAX_TRUE_PIXELS = 2**22
"""Finding the palette of a true-colour picture takes some 40 bytes a pixel."""
_LEVELS = 6
_STEP = 255 // (_LEVELS - 1)
_KEPT = 256 - _LEVELS**3
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error)


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with PNG's signature."""
    return data.startswith(MAGIC)


def parse(data: bytes, name: str) -> Picture:
    """Read a picture, and reduce it to 256 colours if it has more."""
    if not recognise(data):
        raise bad(name, 0, "this is not a PNG picture")
    return through_pillow(data, name, "PNG")


def through_pillow(data: bytes, name: str, kind: str) -> Picture:
    """Read a picture with Pillow, whose name for the format is `kind`.

    What is transparent lies on white. Of more than 256 colours, the 40 commonest stay exact.
    """
    from PIL import Image  # It is slow to import, and most games never need it.

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[kind]) as image:
            check_size(image.width, image.height, name, "its header")
            if image.mode == "P" and not image.has_transparency_data:
                return Picture(np.array(image), full_palette(np.array(image.getpalette() or [], np.uint8), 8))
            if image.width * image.height > _MAX_TRUE_PIXELS:
                limit = f"the limit of {_MAX_TRUE_PIXELS:,} pixels in true colour"
                raise BadFile(name, "its header", f"{image.width} x {image.height} is more than {limit}")
            # Pillow would clip 16 bits of grey, not scale them.
            eight = Image.fromarray((np.array(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
            flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), eight.convert("RGBA"))
    except Image.DecompressionBombError:
        raise BadFile(name, "its header", "this picture is too large to be read") from None
    except _DAMAGE:
        raise BadFile(name, "", f"this {kind} picture is damaged or cut short: it cannot be unpacked") from None
    return _indexed(np.array(flat)[..., :3])


def _indexed(rgb: Bytes) -> Picture:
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
