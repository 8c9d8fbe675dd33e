"""A map's picture, at full size and zoomed out, ready to be coloured."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from formats import wargame
from formats.wargame import BORDER, HEIGHT, SEA, WIDTH
from games.wargame import look
from games.wargame.screens.paints import TILE, Paint
from retro.rules.maps import beside
from vga import Canvas, LineStyle, Pixels, Rect
from vga.font import Mask
from vga.shapes import Point

ZOOM = 3
"""How many times smaller the whole map is drawn."""

_SHORE = 4
_MAX_COAST_POINTS = 200


class MapImage(NamedTuple):
    """The map at one scale."""

    zones: Pixels
    surf: Mask
    """The pixels of sea that are drawn lighter."""
    anchors: list[Point]
    """A point well inside each zone."""
    lanes: list[tuple[Point, Point]]

    def draw(self, screen: Canvas, part: Rect, paints: Sequence[Paint]) -> None:
        """Draw a part of the map at the viewport's corner, each zone in its paint."""
        table = np.zeros((256, TILE, TILE), np.uint8)
        table[: len(paints)] = [paint.tile() for paint in paints]
        table[SEA] = look.SEA
        table[BORDER] = look.BLACK
        ys, xs = np.ogrid[part.slices]
        within_tile = ys % TILE * TILE + xs % TILE
        screen.put_image(0, 0, table.take(self.zones[part.slices].astype(np.intp) * TILE**2 + within_tile))
        screen.stencil(0, 0, self.surf[part.slices], look.WAVE)
        for lane in self.lanes:
            start, end = ((x - part.left, y - part.top) for x, y in lane)
            screen.line(start, end, look.WHITE, LineStyle.DOTTED)
            for x, y in (start, end):
                screen.bar(Rect(x - 1, y - 1, x + 1, y + 1), look.WHITE)

    def zone_at(self, x: int, y: int) -> int | None:
        """Return the zone at a pixel, or None on sea, on a border or off the map."""
        height, width = self.zones.shape
        return int(self.zones[y, x]) if 0 <= x < width and 0 <= y < height and self.zones[y, x] < SEA else None


class MapImages(NamedTuple):
    """A map at both scales: at full size, and small enough to show whole."""

    full: MapImage
    whole: MapImage


@lru_cache(maxsize=2)
def map_images(art: bytes) -> MapImages:
    """Return the images of the map in a .WGM file."""
    map_ = wargame.parse(art, "the map")
    zones = np.frombuffer(map_.pixels, np.uint8).reshape(HEIGHT, WIDTH)
    anchors = [(zone.x, zone.y) for zone in map_.zones]
    shore = np.where(_dilate(zones == SEA, _SHORE), zones, SEA)
    pairs = [(n, other) for n, zone in enumerate(map_.zones) for other in zone.lanes if n < other]
    lanes = [_shortest_crossing(*(_coast_points(shore, n, anchors[n]) for n in pair)) for pair in pairs]
    small = _zoomed_out(zones)
    small_lanes = [(_zoomed_point(start), _zoomed_point(end)) for start, end in lanes]
    return MapImages(
        MapImage(zones, _surf(zones, 3) | _waves(zones), anchors, lanes),
        MapImage(small, _surf(small, 1), [_zoomed_point(anchor) for anchor in anchors], small_lanes),
    )


def _zoomed_point(point: Point) -> Point:
    return point[0] // ZOOM, point[1] // ZOOM


def _dilate(mask: Mask, pixels: int) -> Mask:
    for _ in range(pixels):
        mask = mask | beside(mask)
    return mask


def _surf(zones: Pixels, width: int) -> Mask:
    ys, xs = np.ogrid[: zones.shape[0], : zones.shape[1]]
    close = _dilate(zones != SEA, width)
    surf: Mask = (zones == SEA) & (close | (_dilate(close, width) & (xs % 2 == ys % 2)))
    return surf


def _waves(zones: Pixels) -> Mask:
    ys, xs = np.ogrid[: zones.shape[0], : zones.shape[1]]
    along = (xs + ys // 14 * 23) % 40
    waves: Mask = (zones == SEA) & (along < 8) & (ys % 14 == along // 2 % 2)
    return waves


def _coast_points(shore: Pixels, zone: int, anchor: Point) -> list[Point]:
    """Return a sample of a zone's pixels near the sea, or its anchor if it has no coast."""
    ys, xs = np.divmod(np.flatnonzero(shore == zone), shore.shape[1])
    every = len(xs) // _MAX_COAST_POINTS + 1
    return list(zip(xs[::every].tolist(), ys[::every].tolist(), strict=True)) or [anchor]


def _shortest_crossing(one: list[Point], other: list[Point]) -> tuple[Point, Point]:
    """Return the nearest pair of points, one from each list."""
    (xs, ys), (far_xs, far_ys) = np.array(one, np.int32).T, np.array(other, np.int32).T
    apart = (xs[:, None] - far_xs) ** 2 + (ys[:, None] - far_ys) ** 2
    start, end = divmod(int(apart.argmin()), len(other))
    return one[start], other[end]


def _zoomed_out(zones: Pixels) -> Pixels:
    """Return the zones at the small scale. Sampling would break the borders, so they are left out and drawn anew."""
    height, width = HEIGHT // ZOOM, WIDTH // ZOOM
    samples = [zones[y : height * ZOOM : ZOOM, x : width * ZOOM : ZOOM] for y in range(ZOOM) for x in range(ZOOM)]
    small: Pixels = np.minimum.reduce(samples)
    padded = np.pad(small, ((0, 1), (0, 1)), "edge")
    small[(small != padded[1:, :-1]) | (small != padded[:-1, 1:])] = BORDER
    return small
