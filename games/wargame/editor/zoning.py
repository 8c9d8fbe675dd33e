"""Finds the zones of a picture, their neighbours, and the mistakes in its drawing (WG-50)."""

from typing import NamedTuple

import numpy as np

from formats.picture import Bytes
from formats.wargame import BORDER, MAX_ZONES, SEA, Zone
from games.wargame.editor import areas
from games.wargame.editor.areas import Labels, Mask, Point

Colour = tuple[int, int, int]

MIN_ZONE_PIXELS = 50
"""Anything smaller is a speck."""
_BLACK_BELOW = 32
"""A pixel is black if each channel is below this, of 255. The ST's darkest grey is 36."""
_SAME_COLOUR = 18
"""Channels this close count as equal, since the ST's and the STE's palettes give one level up to 17 apart."""
_MAX_BORDER_WIDTH = 20
_MAX_GAP = 10
_MIN_SHARED_BORDER = 5
"""Zones that share less of a border than this only touch at a corner."""
_MIN_BORDER_BESIDE_GAP = 12
_MIN_ISLAND_PIXELS = 400
"""Anything smaller that lies in the sea with no border is an ornament."""


class ProblemKind(NamedTuple):
    """A kind of mistake in a picture, with advice on how to mend it."""

    name: str
    advice: str


GAP = ProblemKind("gap in a border", "close it with black, or both sides are one area")
LEAK = ProblemKind("gap in a coast", "land leaks into the sea; close it with black")
BARE = ProblemKind("land with no border", "it counts as sea until black encloses it")
SPECK = ProblemKind("speck of a zone", "it counts as border; paint it black, or enlarge it")
CUT_OFF = ProblemKind("zone cut off", "it cannot be reached; give it a sea lane")


class Problem(NamedTuple):
    """One mistake in a picture, and the pixel at which it is."""

    kind: ProblemKind
    x: int
    y: int


class Zoning(NamedTuple):
    """A picture divided into zones. `pixels` holds each pixel's zone, or SEA or BORDER."""

    zones: tuple[Zone, ...]
    """They have no lanes yet."""
    pixels: Bytes
    problems: tuple[Problem, ...] = ()


class TooManyZones(Exception):
    """Raised when a picture has more zones than a map holds."""

    def __init__(self, count: int, smallest: Point) -> None:
        self.count = count
        self.smallest = smallest


def is_black(rgb: Bytes) -> Mask:
    """Return the mask of a picture's black pixels, which are its borders."""
    return np.asarray((rgb[..., 0] | rgb[..., 1] | rgb[..., 2]) < _BLACK_BELOW)


def colour_at(rgb: Bytes, x: int, y: int) -> Colour:
    """Return the colour of one pixel."""
    red, green, blue = rgb[y, x].tolist()
    return red, green, blue


def guess_sea(rgb: Bytes) -> Colour | None:
    """Return the commonest blue at the picture's edge or just inside a black frame, or None if there is no blue."""
    lit = ~is_black(rgb)
    rim = []
    for turns in range(4):
        inward = np.rot90(lit, turns).argmax(axis=1)
        rim.append(np.rot90(rgb, turns)[np.arange(len(inward)), inward])
    colours, counts = np.unique(np.concatenate(rim), axis=0, return_counts=True)
    red, green, blue = colours.astype(int).T
    counts *= (blue >= red + _BLACK_BELOW) & (blue >= green)
    return colour_at(colours[None], int(counts.argmax()), 0) if counts.any() else None


def find_zones(rgb: Bytes, sea_colour: Colour | None) -> Zoning:
    """Divide a picture into zones, sea and borders. Raise `TooManyZones` if no map could hold them."""
    black = is_black(rgb)
    sea, bare = _sea(rgb, black, sea_colour)
    leaks = ~black & ~sea & areas.dilate(sea)
    patches = areas.label(~black & ~sea & ~leaks)
    depth = areas.depths(patches != 0)
    size = areas.sizes(patches)
    kept = (size >= MIN_ZONE_PIXELS) & (areas.sizes(patches, depth > 1) > 0)
    zones = (np.cumsum(kept, dtype=np.int32) * kept)[patches]
    points = _inner_points(zones, depth)
    if len(points) > MAX_ZONES:
        raise TooManyZones(len(points), points[int(size[kept].argmin())])
    found = {
        GAP: _gaps(zones, sea),
        LEAK: areas.cluster_centres(leaks),
        BARE: areas.cluster_centres(bare),
        SPECK: areas.cluster_centres((patches != 0) & (zones == 0)),
    }
    return Zoning(
        tuple(Zone(*point, near) for point, near in zip(points, _neighbours(zones, sea), strict=True)),
        np.where(zones != 0, zones - 1, np.where(sea, SEA, BORDER)).astype(np.uint8),
        tuple(Problem(kind, *point) for kind, centres in found.items() for point in centres),
    )


def _sea(rgb: Bytes, black: Mask, colour: Colour | None) -> tuple[Mask, Mask]:
    """Return the masks of the sea with whatever is drawn on it, and of the parts large enough to be meant as land."""
    if colour is None:
        return np.zeros_like(black), np.zeros_like(black)
    blue = ~black
    for channel, level in enumerate(colour):
        blue &= abs(rgb[..., channel].astype(np.int16) - level) <= _SAME_COLOUR
    enclosed, pools = areas.label(~black), areas.label(blue)
    # A dithered sea is a third of its area at least; a few dots of its colour on land are not.
    mostly = 3 * areas.sizes(enclosed, blue) >= areas.sizes(enclosed)
    water = blue & (mostly[enclosed] | (areas.sizes(pools) >= MIN_ZONE_PIXELS)[pools])
    rest = areas.label(~black & ~water)
    size, shore = areas.sizes(rest), areas.sizes(rest, areas.dilate(water))
    border = areas.sizes(rest, areas.dilate(black))
    afloat = (shore > 0) & ((size < MIN_ZONE_PIXELS) | (border < shore))
    afloat[0] = False
    return water | afloat[rest], (afloat & (size >= _MIN_ISLAND_PIXELS))[rest]


def _inner_points(zones: Labels, depth: Bytes) -> list[Point]:
    """Return, for each zone, a pixel that is as far inside it as possible."""
    deepest = np.zeros(zones.max() + 1, np.uint8)
    np.maximum.at(deepest, zones.ravel(), depth.ravel())
    return list(areas.centres(zones, (zones != 0) & (depth == deepest[zones])))


def _neighbours(zones: Labels, sea: Mask) -> list[tuple[int, ...]]:
    """Return each zone's neighbours.

    Zones and sea are grown over the borders from both sides. Zones that then touch along some length are neighbours.
    """
    count = int(zones.max())
    grown = areas.grow(np.where(sea, np.int32(count + 1), zones), ~sea, _MAX_BORDER_WIDTH // 2)
    half_width = areas.depths((zones == 0) & ~sea, _MAX_BORDER_WIDTH // 2)
    near: list[list[int]] = [[] for _ in range(count)]
    for (one, other), front in areas.contacts(grown).items():
        # Where borders cross at a slant, opposite corners meet for a stretch that grows with their width.
        corner = 3 * max(0, int(half_width[front[:, 0], front[:, 1]].min()) - 1)
        if other <= count and np.ptp(front, axis=0).max() + 1 >= _MIN_SHARED_BORDER + corner:
            near[one - 1].append(other - 1)
            near[other - 1].append(one - 1)
    return [tuple(sorted(others)) for others in near]


def _gaps(zones: Labels, sea: Mask) -> list[Point]:
    """Return a pixel in each gap of a border.

    A gap is a narrow passage between two wide areas that otherwise have a border between them. An isthmus has none.
    """
    open_ = (zones != 0) | sea
    cores = areas.label(areas.depths(open_, _MAX_GAP // 2 + 1) > _MAX_GAP // 2)
    rooms = areas.grow(cores, open_, 2 * _MAX_GAP)
    fronts = areas.contacts(areas.grow(rooms, ~open_, _MAX_BORDER_WIDTH // 2))
    gaps = np.zeros_like(sea)
    for pair, way in areas.contacts(rooms).items():
        if len(fronts[pair]) - len(way) >= _MIN_BORDER_BESIDE_GAP:
            gaps[way[:, 0], way[:, 1]] = True
    return areas.cluster_centres(gaps)
