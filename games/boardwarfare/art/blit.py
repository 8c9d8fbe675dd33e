"""Operations on small pictures: copying one onto another, recolouring and trimming."""

import numpy as np
from numpy.typing import NDArray

from retro.ui.sprites import CLEAR
from vga import Pixels

Mask = NDArray[np.bool_]


def lay(picture: Pixels, sprite: Pixels, left: int = 0, top: int = 0) -> None:
    """Copy a sprite onto a picture, but for its clear pixels and what passes the picture's edge."""
    sprite = sprite[max(0, -top) :, max(0, -left) :]
    area = picture[max(0, top) :, max(0, left) :][: sprite.shape[0], : sprite.shape[1]]
    sprite = sprite[: area.shape[0], : area.shape[1]]
    np.copyto(area, sprite, where=sprite != CLEAR)


def paste(picture: Pixels, tile: Pixels, left: int, top: int) -> None:
    """Copy a tile with no clear pixels onto a picture. It is quicker than `lay`."""
    (height, width), (tall, wide) = picture.shape, tile.shape
    if 0 <= left <= width - wide and 0 <= top <= height - tall:
        picture[top : top + tall, left : left + wide] = tile
    elif -wide < left < width and -tall < top < height:
        lay(picture, tile, left, top)


def paste_all(picture: Pixels, tile: Pixels, lefts: NDArray[np.int_], tops: NDArray[np.int_]) -> None:
    """Copy a tile onto a picture at many positions, which must not overlap."""
    (height, width), (tall, wide) = picture.shape, tile.shape
    whole = (lefts >= 0) & (lefts <= width - wide) & (tops >= 0) & (tops <= height - tall)
    offsets = (np.arange(tall)[:, None] * width + np.arange(wide)).ravel()
    picture.put((tops * width + lefts)[whole, None] + offsets, tile)
    cut = ~whole & (lefts > -wide) & (lefts < width) & (tops > -tall) & (tops < height)
    for left, top in zip(lefts[cut].tolist(), tops[cut].tolist(), strict=True):
        lay(picture, tile, left, top)


def swaps(changes: dict[int, int]) -> Pixels:
    """Return a table that changes some colours of whatever picture indexes it."""
    table = np.arange(256, dtype=np.uint8)
    table[list(changes)] = list(changes.values())
    return table


def inner(shape: Mask) -> Mask:
    """Return a shape without its outermost pixels."""
    around = np.pad(shape, 1)
    return np.asarray(shape & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
