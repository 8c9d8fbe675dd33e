"""A line of text laid over pixels. Screens write the same words on the same ground again and again."""

from functools import lru_cache

import numpy as np

from vga.font import Font, render
from vga.memory import Pixels


@lru_cache(maxsize=1024)
def written(ground: bytes, text: str, font: Font, colour: int) -> tuple[Pixels, bytes]:
    """The text on a ground of just its size, as read-only rows and as their bytes."""
    ink = render(font, text, 1, 1)
    data = np.where(ink, np.uint8(colour), np.frombuffer(ground, np.uint8).reshape(ink.shape)).tobytes()
    return np.frombuffer(data, np.uint8).reshape(ink.shape), data
