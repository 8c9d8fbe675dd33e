"""Draws the sprites of blobbos, shadows and hearts, in whole numbers. Across a body, u and v run from -256 to 256."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.blobbos.screens.colours import CLEAR, GOLD, GRASS, INK, PINK, RED, SKIN, STIPPLE, TONES, WHITE
from retro.rules.maps import beside
from vga import Pixels

Grid = NDArray[np.int64]
Mask = NDArray[np.bool_]

PATTERN_NAMES = ("Bib", "Spots", "Stripes", "Hoops", "Cap", "Checks", "Zigzag", "Rays")
_SQUARES = np.arange(257) ** 2
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


class Appearance(NamedTuple):
    """Everything but its colours that decides how a blobbo is drawn."""

    pattern: int
    size: int
    squash: int = 0
    facing: int = 0
    blinking: bool = False
    mouth: int = 0


class Sprite:
    """A picture and its mask. It is equal only to itself, so that scenes compare quickly."""

    def __init__(self, drawing: Pixels, table: bytes | None = None) -> None:
        self.mask: Mask = drawing != CLEAR
        self.pixels: Pixels = drawing if table is None else np.frombuffer(table, np.uint8).take(drawing)
        self.height, self.width = drawing.shape


def dither(x: Grid, y: Grid) -> Grid:
    """Return the thresholds, from 0 to 15, of an ordered dither at some pixels."""
    thresholds: Grid = _BAYER.take((y & 3) * 4 + (x & 3))
    return thresholds


@lru_cache(maxsize=4096)
def blobbo(appearance: Appearance, table: bytes) -> Sprite:
    """Return a blobbo's sprite, in the registers that a table from `colours.load_blobbo` gives."""
    return Sprite(_with_face(appearance), table)


@lru_cache(maxsize=64)
def shadow(across: int, ringed: bool) -> Sprite:
    """Return a shadow of radius `across`, with a gold ring round it if `ringed`."""
    y, x = np.mgrid[-8:9, -32:33]
    drawing = np.full(x.shape, CLEAR, np.uint8)
    if ringed:
        drawing[_oval(x, y, 32, 8) & ~_oval(x, y, 28, 6)] = GOLD
    drawing[_oval(x, y, across, across // 4) & ((x + y) % 2 == 0) | _oval(x, y, across - 4, across // 5)] = GRASS[1]
    return Sprite(drawing)


@lru_cache(maxsize=1)
def heart() -> Sprite:
    """Return the heart that shows over a pair."""
    y, x = np.mgrid[-7:10, -9:10]
    shape = _oval(abs(x) - 4, y + 2, 4, 4) | (y >= 0) & (abs(x) + y <= 8)
    drawing = np.where(shape, np.where(_oval(x + 4, y + 3, 2, 1), PINK, RED), CLEAR).astype(np.uint8)
    drawing[_rim(shape)] = WHITE
    return Sprite(drawing)


def _oval(x: Grid, y: Grid, across: int, down: int) -> Mask:
    wide, high = 2 * across + 1, 2 * down + 1
    # The products need 64 bits, and numpy's default integer has only 32 in a browser.
    x, y = np.asarray(x, np.int64), np.asarray(y, np.int64)
    return x * x * (4 * high * high) + y * y * (4 * wide * wide) <= (wide * high) ** 2


def _rim(shape: Mask) -> Mask:
    """Return the pixels just outside a shape."""
    return beside(shape) & ~shape


def _pattern(pattern: int, u: Grid, v: Grid) -> Mask:
    """Return which pixels have the pattern's colour (BL-2)."""
    masks = (
        lambda: _oval(u, v - 190, 175, 165),
        lambda: _oval((u + (v + 330) // 120 % 2 * 70) % 140 - 70, (v + 330) % 120 - 60, 38, 38),
        lambda: (u + 32) // 64 % 2 == 0,
        lambda: (v + u * u // 900 + 10) // 68 % 2 == 0,
        lambda: v < -70 - ((u + 50) % 100 - 50) ** 2 // 40,
        lambda: (u // 100 + v // 100) % 2 == 0,
        lambda: (v + abs(u % 110 - 55) + 55) // 75 % 3 == 0,
        lambda: (u * 9 // (abs(u) + abs(v - 60) + 1) + 10) // 3 % 2 == (v > 60),
    )
    mask: Mask = masks[pattern]()
    return mask


@lru_cache(maxsize=256)
def _body(pattern: int, size: int, squash: int) -> tuple[Pixels, Grid, Grid]:
    """Return the drawing of a body without a face, and the x and y of its pixels in the face's units."""
    across, height = (24 + 2 * squash) * size // 16, (42 - 4 * squash) * size // 16
    upper = height * 5 // 8
    y, x = np.mgrid[-upper - 1 : height - upper + 1, -across - 1 : across + 2]
    u = x * 512 // (2 * across + 1)
    v = np.where(y < 0, y * 512 // (2 * upper + 1), y * 256 // (height - upper))
    # The cube flattens its underside, like a drop that sits.
    depth = 256**2 - u * u - np.where(v < 0, v * v, v**3 // 256)
    inside = depth > 0
    z = np.searchsorted(_SQUARES, depth)  # The square root, in whole numbers.
    light = (z * 3 - u - v * 3 // 2) // 3 + (dither(x, y) - 8) * 2
    tone = np.searchsorted([40, 150, 280, 312], light)
    patterned = _pattern(pattern, u * 400 // (272 + z * 2 // 3), v * 400 // (272 + z * 2 // 3))
    drawing = np.where((tone == 0) & ((x + y) % 2 == 0), STIPPLE + patterned, SKIN + patterned * TONES + tone)
    drawing[_oval(u + 112 + (v + 172) // 2, v + 172, 30, 18)] = WHITE
    drawing[~inside] = CLEAR
    drawing[_rim(inside)] = INK
    # The face keeps its shape, and only rides up and down with the squash.
    return drawing.astype(np.uint8), x[:1] * 64 // size, y[:, :1] * 64 // size


@lru_cache(maxsize=2048)
def _with_face(appearance: Appearance) -> Pixels:
    body, x, y = _body(appearance.pattern, appearance.size, appearance.squash)
    drawing = body.copy()
    x = x - appearance.facing * 12
    eye_x, eye_y = x - np.where(x < 0, -30, 30), y + 20
    drawing[_oval(abs(x) - 58, y - 14, 10, 6)] = PINK
    if appearance.blinking:
        drawing[_oval(eye_x, eye_y, 20, 14) & ~_oval(eye_x, eye_y + 9, 24, 14)] = INK
    else:
        white = _oval(eye_x, eye_y, 20, 24)
        pupil_x = eye_x - appearance.facing * 6
        drawing[white] = WHITE
        drawing[_rim(white) | _oval(pupil_x, eye_y - 3, 11, 14)] = INK
        drawing[_oval(pupil_x + 4, eye_y + 4, 4, 4)] = WHITE
    if appearance.mouth:
        mouth = _oval(x, y - 28, 10 + 4 * appearance.mouth, 7 * appearance.mouth)
        drawing[mouth] = INK
        drawing[mouth & _oval(x, y - 42, 11, 9)] = PINK
    else:
        drawing[_oval(x, y - 18, 21, 14) & ~_oval(x, y - 10, 26, 14)] = INK
    return drawing
