"""A map's picture, at full size and zoomed out, ready to be coloured."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from formats import wargame
from formats.wargame import BORDER, HEIGHT, SEA, WIDTH
from games.wargame import look
from retro.rules.maps import beside
from vga import Canvas, LineStyle, Pixels, Rect
from vga.font import Mask
from vga.shapes import Point

ZOOM = 3
Paint = tuple[int, int]
"""A zone's two colours, which alternate like a chessboard's."""

_SHORE = 4
_MAX_HARBOURS = 200


class Sheet(NamedTuple):
    """The map at one scale."""

    zones: Pixels
    surf: Mask
    anchors: list[Point]
    lanes: list[tuple[Point, Point]]

    def draw(self, screen: Canvas, part: Rect, paints: Sequence[Paint]) -> None:
        """A part of it, at the viewport's corner."""
        table = np.zeros((256, 2), np.uint8)
        table[: len(paints)], table[SEA], table[BORDER] = paints, look.SEA, look.BLACK
        zones = self.zones[part.slices]
        even, odd = (np.frombuffer(zones.tobytes().translate(pens.tobytes()), np.uint8) for pens in table.T)
        picture = even.reshape(zones.shape).copy()
        for row in (0, 1):
            squares = np.s_[row::2, (part.left + part.top + row + 1) % 2 :: 2]
            picture[squares] = odd.reshape(zones.shape)[squares]
        screen.put_image(0, 0, picture)
        screen.stencil(0, 0, self.surf[part.slices], look.WAVE)
        for lane in self.lanes:
            start, end = ((x - part.left, y - part.top) for x, y in lane)
            screen.line(start, end, look.WHITE, LineStyle.DOTTED)
            for x, y in (start, end):
                screen.bar(Rect(x - 1, y - 1, x + 1, y + 1), look.WHITE)

    def zone_at(self, x: int, y: int) -> int | None:
        height, width = self.zones.shape
        return int(self.zones[y, x]) if 0 <= x < width and 0 <= y < height and self.zones[y, x] < SEA else None


class Atlas(NamedTuple):
    near: Sheet
    whole: Sheet


@lru_cache(maxsize=2)
def atlas(art: bytes) -> Atlas:
    map_ = wargame.parse(art, "the map")
    zones = np.frombuffer(map_.pixels, np.uint8).reshape(HEIGHT, WIDTH)
    anchors = [(zone.x, zone.y) for zone in map_.zones]
    shore = np.where(_spread(zones == SEA, _SHORE), zones, SEA)
    pairs = [(n, other) for n, zone in enumerate(map_.zones) for other in zone.lanes if n < other]
    lanes = [_crossing(*(_harbours(shore, n, anchors[n]) for n in pair)) for pair in pairs]
    small = _zoomed_out(zones)
    small_lanes = [(_shrunk(start), _shrunk(end)) for start, end in lanes]
    return Atlas(
        Sheet(zones, _surf(zones, 3) | _waves(zones), anchors, lanes),
        Sheet(small, _surf(small, 1), [_shrunk(anchor) for anchor in anchors], small_lanes),
    )


def _shrunk(point: Point) -> Point:
    return point[0] // ZOOM, point[1] // ZOOM


def _spread(mask: Mask, pixels: int) -> Mask:
    for _ in range(pixels):
        mask = mask | beside(mask)
    return mask


def _surf(zones: Pixels, width: int) -> Mask:
    ys, xs = np.ogrid[: zones.shape[0], : zones.shape[1]]
    close = _spread(zones != SEA, width)
    surf: Mask = (zones == SEA) & (close | (_spread(close, width) & (xs % 2 == ys % 2)))
    return surf


def _waves(zones: Pixels) -> Mask:
    ys, xs = np.ogrid[: zones.shape[0], : zones.shape[1]]
    along = (xs + ys // 14 * 23) % 40
    waves: Mask = (zones == SEA) & (along < 8) & (ys % 14 == along // 2 % 2)
    return waves


def _harbours(shore: Pixels, zone: int, anchor: Point) -> list[Point]:
    ys, xs = np.divmod(np.flatnonzero(shore == zone), shore.shape[1])
    every = len(xs) // _MAX_HARBOURS + 1
    return list(zip(xs[::every].tolist(), ys[::every].tolist(), strict=True)) or [anchor]


def _crossing(one: list[Point], other: list[Point]) -> tuple[Point, Point]:
    """The shortest."""
    (xs, ys), (far_xs, far_ys) = np.array(one, np.int32).T, np.array(other, np.int32).T
    apart = (xs[:, None] - far_xs) ** 2 + (ys[:, None] - far_ys) ** 2
    start, end = divmod(int(apart.argmin()), len(other))
    return one[start], other[end]


def _zoomed_out(zones: Pixels) -> Pixels:
    """Sampling would break the borders, so they are left out and drawn anew."""
    height, width = HEIGHT // ZOOM, WIDTH // ZOOM
    samples = [zones[y : height * ZOOM : ZOOM, x : width * ZOOM : ZOOM] for y in range(ZOOM) for x in range(ZOOM)]
    small: Pixels = np.minimum.reduce(samples)
    padded = np.pad(small, ((0, 1), (0, 1)), "edge")
    small[(small != padded[1:, :-1]) | (small != padded[:-1, 1:])] = BORDER
    return small
