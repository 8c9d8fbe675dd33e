"""Small pictures: read from text grids, enlarged and outlined."""

from collections.abc import Mapping

import numpy as np

from formats.scaling import nearest
from retro.rules.maps import beside
from vga import Pixels

CLEAR = 255
"""The see-through colour of these sprites, since black is needed for outlines."""


def read_grids(source: str) -> dict[str, list[str]]:
    """Read named grids: paragraphs of a name and then rows of characters. A line that starts with ; is a comment."""
    text = "\n".join(line for line in source.splitlines() if not line.startswith(";"))
    return {name: rows for name, *rows in (paragraph.split() for paragraph in text.strip().split("\n\n"))}


def painted(rows: list[str], colours: Mapping[str, int]) -> Pixels:
    """Return a grid of characters as a picture, in which a dot is clear."""
    return np.array([[CLEAR if mark == "." else colours[mark] for mark in row] for row in rows], np.uint8)


def enlarged(picture: Pixels, times: int) -> Pixels:
    """Return a picture with each pixel so many times as wide and as high."""
    return picture.repeat(times, 1).repeat(times, 0)


def resized(pictures: Pixels, width: int, height: int) -> Pixels:
    """Return a picture, or a stack of them, at another size. Each pixel is taken from the nearest."""
    rows, columns = nearest(pictures.shape[-2], height), nearest(pictures.shape[-1], width)
    return pictures.take(rows, -2).take(columns, -1)


def outlined(sprite: Pixels, colour: int) -> Pixels:
    """Return a sprite with an outline, which makes it a pixel larger on each side."""
    grown = np.pad(sprite, 1, constant_values=CLEAR)
    solid = grown != CLEAR
    grown[beside(solid) & ~solid] = colour
    return grown
