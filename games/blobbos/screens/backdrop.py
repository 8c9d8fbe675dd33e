"""Paints the landscape. It has dice of its own, so it is the same in every run."""

from functools import cache

import numpy as np

from games.blobbos.creature import GROUND
from games.blobbos.screens import colours
from games.blobbos.screens.colours import CLOUD, GOLD, GRASS, HILLS, LEAVES, PEAKS, SKY, TRUNK, WHITE
from games.blobbos.screens.sprites import Grid, dither
from retro.rules.dice import Dice
from vga import Pixels

WIDTH, HEIGHT = 640, 440
_HORIZON = GROUND - 14


def _wave(x: Grid, length: int, height: int) -> Grid:
    """Return a wave of parabolas, from -`height` to `height`, whose crests and troughs are each `length` long."""
    along = x % length
    wave: Grid = along * (length - along) * 4 * height // length**2 * (1 - x // length % 2 * 2)
    return wave


def _shaded(ramp: range, sixteenths: Grid, x: Grid, y: Grid) -> Grid:
    """Return the colours of a ramp, dithered, for brightnesses given in sixteenths of a step."""
    shades: Grid = np.clip((sixteenths + dither(x, y)) // 16, 0, len(ramp) - 1)
    return ramp.start + shades


def _ball(picture: Pixels, centre_x: int, centre_y: int, radius: int, ramp: range, floor: int = HEIGHT) -> None:
    """Paint a ball that is lit from the upper left and cut off at the `floor`."""
    y, x = np.mgrid[
        max(0, centre_y - radius) : min(floor, centre_y + radius + 1), max(0, centre_x - radius) : centre_x + radius + 1
    ]
    inside = ((x - centre_x) ** 2 + (y - centre_y) ** 2 < radius**2) & (x < WIDTH)
    light = (radius * 3 - (x - centre_x) - (y - centre_y) * 2) * 16 * (len(ramp) - 1) // (radius * 5)
    picture[y[inside], x[inside]] = _shaded(ramp, light, x, y)[inside]


def _tree(picture: Pixels, x: int, foot: int, size: int) -> None:
    half = size // 6 + 1
    picture[foot - 2 * size : foot, x - half : x + half] = TRUNK[0]
    picture[foot - 2 * size : foot, x - half : x] = TRUNK[1]
    for right, up in ((0, 26), (-7, 20), (7, 20), (-3, 16), (4, 15)):
        _ball(picture, x + right * size // 10, foot - up * size // 10, size * 2 // 3, LEAVES)


@cache
def landscape() -> Pixels:
    """Return the picture behind the blobbos: sky, hills, trees and grass."""
    dice = Dice.seeded(0, "landscape")
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    picture = _shaded(SKY, y * 16 * len(SKY) // 170, x, y).astype(np.uint8)
    sun = (x - 92) ** 2 + (y - 52) ** 2
    picture[sun < 700 + dither(x, y) * 60] = colours.PAPER
    picture[sun < 520] = GOLD
    for centre_x, floor, size in ((215, 62, 17), (390, 92, 12), (500, 50, 20), (20, 112, 10)):
        for right, up, radius in ((13, 9, 12), (26, 5, 10), (-2, 2, 9), (38, 1, 7), (15, 0, 10)):
            _ball(
                picture, centre_x + right * size // 10, floor - up * size // 10, radius * size // 10, CLOUD, floor + 3
            )
    for ramp, ridge, fade in (
        (PEAKS, 100 + abs((x + 40) % 230 - 115) // 3 + abs(x % 74 - 37) // 4 + _wave(x, 300, 8), 1),
        (HILLS[::-1], 160 + _wave(x + 60, 170, 13) + _wave(x, 67, 3), 2),
    ):
        shades = np.array(ramp)[_shaded(range(len(ramp)), (y - ridge) * fade, x, y)]
        np.copyto(picture, shades.astype(np.uint8), where=y >= ridge)
    for centre_x, foot, size in ((180, 174, 8), (202, 178, 10), (352, 172, 7), (452, 176, 9)):
        _tree(picture, centre_x, foot, size)
    lawn = 150 - (y - _HORIZON) * 90 // (HEIGHT - _HORIZON) + _wave(y * 3 + _wave(x + y * 2, 210, 34), 80, 7)
    np.copyto(picture, _shaded(GRASS, lawn, x, y).astype(np.uint8), where=y >= _HORIZON + _wave(x, 130, 3))
    _tree(picture, 590, _HORIZON + 8, 38)
    _tree(picture, 44, _HORIZON + 6, 24)
    for centre_x, radius in ((272, 11), (290, 15), (308, 10), (530, 12), (84, 10)):
        _ball(picture, centre_x, _HORIZON - 2, radius, LEAVES, _HORIZON + 5)
    for n in range(330):
        _plant(picture, 6 + dice.below(WIDTH - 12), GROUND + dice.below(HEIGHT - GROUND - 2), n)
    return picture


def _plant(picture: Pixels, x: int, y: int, n: int) -> None:
    """Paint the nth tuft of grass. Every fifth has a flower, and the nearer ones are larger."""
    size = 2 + (y - GROUND) // 70
    dark = max(GRASS[0], int(picture[y + 1, x]) - 3)
    for up in range(size + 1):
        picture[y - up, [x - 1 - up // 2, x, x + 1 + up // 2]] = dark
    if n % 5 == 0:
        top, petal = y - size - 4, size // 2 + 1
        picture[top:y, x] = dark
        colour = (WHITE, colours.PINK, colours.LILAC)[n % 3]
        picture[top - petal : top + petal + 2, x : x + 2] = picture[top : top + 2, x - petal : x + petal + 2] = colour
        picture[top : top + 2, x : x + 2] = GOLD
