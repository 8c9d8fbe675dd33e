"""Redraws a painting of any size as the Map Maker needs it: at the map's size, with black lines and flat colours.

All arithmetic is on whole numbers, so that a recording gives the same map on every computer.
"""

import numpy as np
from numpy.typing import NDArray

from formats.picture import Bytes
from formats.wargame import HEIGHT, WIDTH
from games.wargame.editor import areas
from games.wargame.editor.areas import Mask
from games.wargame.editor.drawing import BLACK_BELOW
from games.wargame.editor.lettering import find_lettering
from games.wargame.editor.zoning import find_gaps
from vga import Rect

_LINE_REACH = 4
"""A line that is not black is found if it is at most twice as wide as this, in pixels of the map."""
_FAINTEST_LINE, _SURE_LINE = 20, 48
"""How much darker than both its sides a line must be, of 255: with no stronger line nearby, and in any case."""
_COLOUR_STEP = 40
"""A larger change within two pixels is the edge of a patch of paint, and a smaller one is shading or noise."""
_MIN_PATCH_PIXELS = 12
_FRINGE = 12
"""How far a patch's colour is spread over the blurred pixels around it."""


def frame_for(width: int, height: int) -> Rect:
    """Return the part of the map that a painting fills, as large as it can be in its own proportions."""
    across = max(1, min(WIDTH, width * HEIGHT // height))
    down = max(1, min(HEIGHT, height * WIDTH // width))
    return Rect.sized((WIDTH - across) // 2, (HEIGHT - down) // 2, across, down)


def trace(rgb: Bytes, frame: Rect) -> Bytes:
    """Return a painting redrawn without its lettering, in a frame of an otherwise black map."""
    rows = np.arange(frame.height) * rgb.shape[0] // frame.height
    columns = np.arange(frame.width) * rgb.shape[1] // frame.width
    lines, faint = _lines(rgb, rows, columns)
    colours = _averaged(rgb, rows, columns)
    marks = find_lettering(lines, colours).marks
    borders = lines & ~marks
    edges = _edges(colours)
    borders |= _false_gaps(borders, faint | edges)
    flat = _flattened(colours, borders, unknown=edges | areas.dilate(borders | marks, corners=True))
    traced = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    traced[frame.slices] = np.maximum(flat, BLACK_BELOW * (flat.max(axis=2, keepdims=True) < BLACK_BELOW))
    traced[frame.slices][borders] = 0
    return traced


def _lines(rgb: Bytes, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> tuple[Mask, Mask]:
    """Return the masks of the lines and of what may be lines, scaled so that pixels start at these rows and columns."""
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    # Black on deep blue shows in the strongest channel, and red on white in the brightness.
    strongest = np.maximum(np.maximum(red, green), blue)
    brightness = ((red * np.uint16(77) + green * np.uint16(150) + blue * np.uint16(29)) >> 8).astype(np.uint8)
    # Scaling keeps the darkest of the pixels that it merges, so that the thinnest line stays whole.
    strongest, brightness = (
        np.minimum.reduceat(np.minimum.reduceat(plane, rows), columns, axis=1) for plane in (strongest, brightness)
    )
    darkness = np.maximum(_darkness(strongest), _darkness(brightness))
    grain = int(np.sort(darkness, axis=None)[darkness.size // 2])
    # JPEG leaves faint echoes beside a strong line.
    least = np.clip(_highest_near(darkness) // 3, _FAINTEST_LINE, _SURE_LINE).astype(int) + 2 * grain
    return (darkness >= least) | (strongest < BLACK_BELOW), darkness >= _FAINTEST_LINE // 2 + 2 * grain


def _false_gaps(borders: Mask, traces: Mask) -> Mask:
    """Return the mask that closes those gaps in the borders across which the painting has traces of a line."""
    gaps = find_gaps(~borders)
    clusters = areas.clusters(gaps)
    is_real = areas.sizes(clusters, gaps & ~areas.dilate(traces)) > 0
    return areas.dilate(gaps & ~is_real[clusters])


def _darkness(plane: Bytes) -> Bytes:
    """Return how much darker each pixel is than what lies on both sides of it: a black top-hat filter."""
    closed = ~_highest_near(~_highest_near(plane))
    return closed - plane


def _highest_near(plane: Bytes) -> Bytes:
    """Return for each pixel the highest value in the square around it."""
    for _ in range(_LINE_REACH):
        for here, there in (areas.ACROSS, areas.ACROSS[::-1], areas.DOWN, areas.DOWN[::-1]):
            plane = plane.copy()
            plane[here] = np.maximum(plane[here], plane[there])
    return plane


def _averaged(rgb: Bytes, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Bytes:
    """Return a picture scaled so that its pixels start at these rows and columns, each the mean of those it merges."""
    heights = np.maximum(1, np.diff(rows, append=rgb.shape[0]))
    widths = np.maximum(1, np.diff(columns, append=rgb.shape[1]))
    strips = np.array([rgb[top : top + n].sum(axis=0, dtype=np.uint32) for top, n in zip(rows, heights, strict=True)])
    sums = np.add.reduceat(strips, columns, axis=1)
    return np.asarray(sums // np.outer(heights, widths)[..., None], np.uint8)


def _edges(colours: Bytes) -> Mask:
    """Return the mask of the pixels at which the colour changes sharply."""
    padded = np.pad(colours, ((1, 1), (1, 1), (0, 0)), "edge").astype(np.int16)
    change = np.maximum(abs(padded[2:, 1:-1] - padded[:-2, 1:-1]), abs(padded[1:-1, 2:] - padded[1:-1, :-2]))
    return np.asarray((change > _COLOUR_STEP).any(axis=2))


def _flattened(colours: Bytes, borders: Mask, unknown: Mask) -> Bytes:
    """Return the picture with each patch of paint in its mean colour, which also covers the `unknown` pixels by it."""
    patches = areas.label(~unknown)
    size = areas.sizes(patches)
    sums = np.zeros((3, len(size)), np.int64)
    for channel in range(3):
        np.add.at(sums[channel], patches.ravel(), colours[..., channel].ravel().astype(np.int64))
    means = (sums // np.maximum(1, size)).T.astype(np.uint8)
    patches = areas.grow(patches * (size >= _MIN_PATCH_PIXELS)[patches], ~borders, _FRINGE)
    return np.where(patches[..., None] != 0, means[patches], colours)
