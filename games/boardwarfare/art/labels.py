"""The names on a map, and the places where they stand clear of markers and cities."""

from functools import lru_cache

import numpy as np

from games.boardwarfare.art import theme
from games.boardwarfare.art.geometry import SMALL, Geometry
from retro.ui.sprites import CLEAR
from vga import FONT_8X8, FONT_8X14, Font, Pixels
from vga.font import render

Labels = tuple[tuple[int, str], ...]
_SHIFTS = np.array([(across, down) for across in (0, 1, -1) for down in (0, 1, -1, 2, -2, 3, -3, 4, -4)], np.int32)
"""Where a name may go, best first: in halves of its own width, and of a hex's height."""


@lru_cache(maxsize=128)
def lettered(text: str, font: Font = FONT_8X8) -> Pixels:
    """Return a name in white with a black outline."""
    ink = np.pad(render(font, text, 1, 1), 1)
    halo = np.logical_or.reduce([np.roll(ink, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)])
    return np.select([ink, halo], [theme.WHITE, theme.BLACK], CLEAR).astype(np.uint8)


@lru_cache(maxsize=256)
def _placed(geometry: Geometry, hex_: int, text: str, taken: tuple[int, ...]) -> tuple[Pixels, int, int]:
    label = lettered(text, FONT_8X8 if geometry is SMALL else FONT_8X14)
    size = np.array(label.shape[::-1], np.int32)
    middles = geometry.centres[hex_] + _SHIFTS * (size[0] // 2, geometry.hex_height // 2)
    corners = np.clip(middles - size // 2, 0, (geometry.map_width, geometry.map_height) - size)
    markers = geometry.centres[list(taken)] - geometry.marker_size // 2
    ends = np.minimum(corners[:, None] + size, markers + geometry.marker_size)
    covered = (ends - np.maximum(corners[:, None], markers)).clip(0).prod(axis=2).sum(axis=1)
    left, top = corners[covered.argmin()].tolist()
    return label, left, top


@lru_cache(maxsize=4)
def placed(geometry: Geometry, labels: Labels, taken: tuple[int, ...]) -> list[tuple[Pixels, int, int]]:
    """Return each name's picture, left and top: on its hex, or as near as the `taken` hexes allow."""
    centres = geometry.centres[list(taken)]
    hexes = np.array(taken, np.int32)
    result = []
    for hex_, text in labels:
        reach = 8 * len(text) + geometry.hex_width, 3 * geometry.hex_height
        near = hexes[(abs(centres - geometry.centres[hex_]) <= reach).all(axis=1)]
        result.append(_placed(geometry, hex_, text, tuple(near.tolist())))
    return result
