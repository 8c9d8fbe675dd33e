"""The 256 colours: the sixteen of the small screen, and then a ramp from dark to light for each material."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from vga import Pixels

SHADES = 14
_ANCHORS = (
    ((7, 15, 12), (30, 38, 18), (51, 54, 30)),
    ((7, 16, 14), (28, 40, 21), (50, 56, 34)),
    ((11, 14, 12), (37, 38, 19), (58, 55, 33)),
    ((13, 18, 20), (38, 43, 37), (57, 59, 54)),
    ((22, 15, 13), (50, 41, 26), (63, 60, 46)),
    ((6, 11, 10), (22, 30, 19), (42, 47, 28)),
    ((4, 10, 24), (11, 29, 43), (36, 53, 54)),
    ((2, 9, 7), (14, 30, 11), (39, 51, 20)),
    ((1, 6, 7), (7, 22, 15), (27, 42, 24)),
    ((11, 7, 5), (40, 25, 8), (60, 49, 17)),
    ((10, 8, 9), (34, 27, 20), (56, 49, 37)),
    ((5, 6, 9), (32, 30, 30), (58, 56, 51)),
    ((19, 23, 35), (45, 49, 57), (63, 63, 63)),
    ((2, 4, 15), (11, 23, 52), (44, 53, 63)),
    ((13, 1, 2), (48, 9, 8), (63, 46, 39)),
    ((20, 26, 29), (35, 42, 45), (50, 55, 57)),
    ((23, 22, 15), (42, 37, 24), (57, 51, 37)),
)
"""Each ramp's darkest, middle and lightest levels. Shadows are cool, and lights are warm."""
_FIRSTS = range(16, 16 + SHADES * len(_ANCHORS), SHADES)
GRASS, MEADOW, STRAW, FROST, SAND, MARSH, WATER, LEAF, FIR, AUTUMN, EARTH, STONE, SNOW, BLUE, RED, HAZE, DUST = _FIRSTS
SHADOW = 254
"""In a sprite, a pixel that darkens what lies under it."""
TEAM_RAMPS = {1: BLUE, 2: RED}


def _ramp(dark: ArrayLike, middle: ArrayLike, light: ArrayLike) -> list[tuple[int, int, int]]:
    low, mid, high = np.array([dark, middle, light], np.int32)
    steps = [low + (mid - low) * n // 7 for n in range(7)] + [mid + (high - mid) * n // 6 for n in range(7)]
    return [(int(red), int(green), int(blue)) for red, green, blue in steps]


RAMP_LEVELS = tuple(levels for anchors in _ANCHORS for levels in _ramp(*anchors))
_LEVELS = np.array(RAMP_LEVELS, np.int32)


def shade(ramp: ArrayLike, light: ArrayLike) -> Pixels:
    """Return the colours of a ramp. Light beyond its ends gives the end."""
    return np.asarray(np.clip(light, 0, SHADES - 1) + ramp).astype(np.uint8)


@cache
def lighter(steps: int) -> Pixels:
    """Return a table that moves each colour along its ramp. The first sixteen stay."""
    table = np.arange(256, dtype=np.uint8)
    for ramp in _FIRSTS:
        table[ramp : ramp + SHADES] = shade(ramp, np.arange(SHADES, dtype=np.int32) + steps)
    return table


@cache
def tinted(tint: tuple[int, int, int], percent: int) -> Pixels:
    """Return a table that gives for each ramp's colour the nearest to its mixture with a tint."""
    mixed = _LEVELS + (np.array(tint, np.int32) - _LEVELS) * percent // 100
    errors = ((mixed[:, None] - _LEVELS) ** 2).sum(axis=2, dtype=np.int32)
    # Land and water must not turn into snow's violet shadows or a team's colours.
    barred = slice(SNOW - GRASS, RED + SHADES - GRASS)
    errors[: barred.start, barred] = errors.max()
    table = np.arange(256, dtype=np.uint8)
    table[GRASS:SHADOW] = GRASS + errors.argmin(axis=1)
    return table
