"""Pictures as today's paint programs and cameras save them, read by Pillow. Without it, only PNG is read."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from formats.errors import BadFile
from formats.libraries import NEEDS_DESKTOP, has_pillow
from formats.picture import Bytes, check_size
from formats.pictures import plain_png

if TYPE_CHECKING:
    from PIL.Image import Image

_MAGICS = {"PNG": (plain_png.MAGIC,), "JPEG": (b"\xff\xd8\xff",), "GIF": (b"GIF87a", b"GIF89a")}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error)


def kind_of(data: bytes) -> str | None:
    """Return PNG, JPEG or GIF, if the bytes start with that format's signature."""
    return next((kind for kind, magic in _MAGICS.items() if data.startswith(magic)), None)


def true_colour(data: bytes, name: str, kind: str) -> Bytes:
    """Return a picture as red, green and blue, turned upright as its EXIF data says."""
    if not has_pillow():
        if kind != "PNG":
            raise BadFile(name, "", f"this {kind} picture {NEEDS_DESKTOP}; a PNG would do here")
        return plain_png.parse(data, name).upright()
    from PIL import ImageOps

    with opened(data, name, kind) as image:
        ImageOps.exif_transpose(image, in_place=True)
        return on_white(image)


@contextmanager
def opened(data: bytes, name: str, kind: str) -> Iterator["Image"]:
    """Open a picture with Pillow, whose name for the format is `kind`. Damage found meanwhile raises `BadFile`."""
    from PIL import Image  # It is slow to import, and most games never need it.

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[kind]) as image:
            check_size(image.width, image.height, name, "its header")
            yield image
    except Image.DecompressionBombError:
        raise BadFile(name, "its header", "this picture is too large to be read") from None
    except _DAMAGE:
        raise BadFile(name, "", f"this {kind} picture is damaged or cut short: it cannot be unpacked") from None


def on_white(image: "Image") -> Bytes:
    """Return a picture as red, green and blue. What is transparent lies on white."""
    from PIL import Image

    # Pillow would clip 16 bits of grey, not scale them.
    eight = Image.fromarray((np.array(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
    return np.array(Image.alpha_composite(Image.new("RGBA", image.size, "white"), eight.convert("RGBA")))[..., :3]
