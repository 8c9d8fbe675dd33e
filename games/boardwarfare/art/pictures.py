"""Fits the BMP files' pictures to our sizes and colours (BW-162)."""

from functools import lru_cache

import numpy as np

from formats.picture import Picture
from games.boardwarfare.art import assets, theme
from games.boardwarfare.art.geometry import SYMBOL_SIZE, Geometry
from retro.ui.sprites import CLEAR
from vga import Pixels

Pictures = dict[assets.Entry, Pixels]
_CHANNEL_WEIGHTS = (3, 4, 2)
"""How much a difference in red, green and blue counts."""


def fit_all(files: dict[assets.Entry, Picture], geometry: Geometry, colours: Pixels) -> Pictures:
    """Return pictures fitted to a screen's sizes and colours."""
    pictures = {}
    for (section, name), picture in files.items():
        size = (SYMBOL_SIZE, SYMBOL_SIZE) if section in ("blue", "red") else (geometry.hex_width, geometry.hex_height)
        pictures[section, name] = fitted(picture, *size, colours)
    return pictures


def fitted(picture: Picture, width: int, height: int, colours: Pixels = theme.PALETTE) -> Pixels:
    """Return a picture scaled to a size, in the game's colours."""
    pixels = picture.pixels[np.ix_(_middles(picture.height, height), _middles(picture.width, width))]
    return _nearest(picture.palette.tobytes(), colours.tobytes()).take(pixels)


@lru_cache(maxsize=4)
def _nearest(theirs: bytes, ours: bytes) -> Pixels:
    """Return the game's nearest colour for each of a palette's. Most pictures share one palette."""
    palette, colours = (np.frombuffer(one, np.uint8).reshape(-1, 3).astype(np.int32) for one in (theirs, ours))
    nearest = ((palette[:, None] - colours) ** 2 * _CHANNEL_WEIGHTS).sum(axis=2).argmin(axis=1).astype(np.uint8)
    # Only a pure green counts, or the woods would vanish from a picture that needs no clear colour.
    red, green, blue = palette.T
    greens = 4 * np.maximum(red, blue) < green
    if greens.any():
        nearest[greens & (green == green[greens].min())] = CLEAR
    return np.asarray(nearest)


def _middles(length: int, count: int) -> list[int]:
    """Return the middle of each of `count` equal parts of a length."""
    return [(2 * n + 1) * length // (2 * count) for n in range(count)]
