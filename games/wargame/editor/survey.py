"""Finds the zones of a picture, their neighbours, and the slips of whoever drew it (WG-50)."""

from typing import NamedTuple

import numpy as np

from formats.picture import Bytes
from formats.wargame import BORDER, MAX_ZONES, SEA, Zone
from games.wargame.editor import areas
from games.wargame.editor.areas import Mask, Numbers, Point

Colour = tuple[int, int, int]

LEAST_ZONE = 50
"""In pixels. Anything smaller is a speck."""
_BLACK_BELOW = 32
"""Of 255. The ST's darkest grey is 36."""
_SAME_COLOUR = 18
"""The ST's and the STE's palettes give one level up to 17 apart."""
_THICKEST_BORDER = 20
_WIDEST_GAP = 10
_LEAST_FRONT = 5
"""Zones that share less of a border than this only touch at a corner."""
_LEAST_LOOSE_BORDER = 12
_LEAST_ISLAND = 400
"""Anything smaller that lies in the sea with no border is an ornament."""


class Kind(NamedTuple):
    name: str
    advice: str


GAP = Kind("gap in a border", "close it with black, or both sides are one area")
LEAK = Kind("gap in a coast", "land leaks into the sea; close it with black")
BARE = Kind("land with no border", "it counts as sea until black encloses it")
SPECK = Kind("speck of a zone", "it counts as border; paint it black, or enlarge it")
CUT_OFF = Kind("zone cut off", "it cannot be reached; give it a sea lane")


class Problem(NamedTuple):
    kind: Kind
    x: int
    y: int


class Survey(NamedTuple):
    zones: tuple[Zone, ...]
    """Without lanes."""
    pixels: Bytes
    problems: tuple[Problem, ...] = ()


class TooManyZones(Exception):
    def __init__(self, count: int, smallest: Point) -> None:
        self.count = count
        self.smallest = smallest


def is_black(rgb: Bytes) -> Mask:
    return np.asarray((rgb[..., 0] | rgb[..., 1] | rgb[..., 2]) < _BLACK_BELOW)


def colour_at(rgb: Bytes, x: int, y: int) -> Colour:
    red, green, blue = rgb[y, x].tolist()
    return red, green, blue


def guess_sea(rgb: Bytes) -> Colour | None:
    """The commonest blue at the picture's edge, or just inside a black frame."""
    lit, rim = ~is_black(rgb), []
    for turns in range(4):
        inward = np.rot90(lit, turns).argmax(axis=1)
        rim.append(np.rot90(rgb, turns)[np.arange(len(inward)), inward])
    colours, counts = np.unique(np.concatenate(rim), axis=0, return_counts=True)
    red, green, blue = colours.astype(int).T
    counts *= (blue >= red + _BLACK_BELOW) & (blue >= green)
    return colour_at(colours[None], int(counts.argmax()), 0) if counts.any() else None


def survey(rgb: Bytes, sea_colour: Colour | None) -> Survey:
    black = is_black(rgb)
    sea, bare = _sea(rgb, black, sea_colour)
    leaks = ~black & ~sea & areas.widen(sea)
    patches = areas.number(~black & ~sea & ~leaks)
    depth = areas.depths(patches != 0)
    size = areas.sizes(patches)
    kept = (size >= LEAST_ZONE) & (areas.sizes(patches, depth > 1) > 0)
    zones = (np.cumsum(kept, dtype=np.int32) * kept)[patches]
    points = _inner_points(zones, depth)
    if len(points) > MAX_ZONES:
        raise TooManyZones(len(points), points[int(size[kept].argmin())])
    found = {
        GAP: _gaps(zones, sea),
        LEAK: areas.spots(leaks),
        BARE: areas.spots(bare),
        SPECK: areas.spots((patches != 0) & (zones == 0)),
    }
    return Survey(
        tuple(Zone(*point, near) for point, near in zip(points, _neighbours(zones, sea), strict=True)),
        np.where(zones != 0, zones - 1, np.where(sea, SEA, BORDER)).astype(np.uint8),
        tuple(Problem(kind, *point) for kind, places in found.items() for point in places),
    )


def _sea(rgb: Bytes, black: Mask, colour: Colour | None) -> tuple[Mask, Mask]:
    """The sea with whatever is drawn on it, and of that, what is large enough to be meant as land."""
    if colour is None:
        return np.zeros_like(black), np.zeros_like(black)
    blue = ~black
    for channel, level in enumerate(colour):
        blue &= abs(rgb[..., channel].astype(np.int16) - level) <= _SAME_COLOUR
    enclosed, pools = areas.number(~black), areas.number(blue)
    # A dithered sea is a third of its area at least; a few dots of its colour on land are not.
    mostly = 3 * areas.sizes(enclosed, blue) >= areas.sizes(enclosed)
    water = blue & (mostly[enclosed] | (areas.sizes(pools) >= LEAST_ZONE)[pools])
    rest = areas.number(~black & ~water)
    size, shore = areas.sizes(rest), areas.sizes(rest, areas.widen(water))
    border = areas.sizes(rest, areas.widen(black))
    afloat = (shore > 0) & ((size < LEAST_ZONE) | (border < shore))
    afloat[0] = False
    return water | afloat[rest], (afloat & (size >= _LEAST_ISLAND))[rest]


def _inner_points(zones: Numbers, depth: Bytes) -> list[Point]:
    deepest = np.zeros(zones.max() + 1, np.uint8)
    np.maximum.at(deepest, zones.ravel(), depth.ravel())
    return list(areas.middles(zones, (zones != 0) & (depth == deepest[zones])))


def _neighbours(zones: Numbers, sea: Mask) -> list[tuple[int, ...]]:
    """Zones and sea take over the borders from both sides. Zones that then meet along some length are neighbours."""
    count = int(zones.max())
    grown = areas.grow(np.where(sea, np.int32(count + 1), zones), ~sea, _THICKEST_BORDER // 2)
    half_width = areas.depths((zones == 0) & ~sea, _THICKEST_BORDER // 2)
    near: list[list[int]] = [[] for _ in range(count)]
    for (one, other), front in areas.meetings(grown).items():
        # Where borders cross at a slant, opposite corners meet for a stretch that grows with their width.
        corner = 3 * max(0, int(half_width[front[:, 0], front[:, 1]].min()) - 1)
        if other <= count and np.ptp(front, axis=0).max() + 1 >= _LEAST_FRONT + corner:
            near[one - 1].append(other - 1)
            near[other - 1].append(one - 1)
    return [tuple(sorted(others)) for others in near]


def _gaps(zones: Numbers, sea: Mask) -> list[Point]:
    """A gap is a narrow way between two rooms that otherwise have a border between them. An isthmus has none."""
    open_ = (zones != 0) | sea
    cores = areas.number(areas.depths(open_, _WIDEST_GAP // 2 + 1) > _WIDEST_GAP // 2)
    rooms = areas.grow(cores, open_, 2 * _WIDEST_GAP)
    fronts = areas.meetings(areas.grow(rooms, ~open_, _THICKEST_BORDER // 2))
    gaps = np.zeros_like(sea)
    for pair, way in areas.meetings(rooms).items():
        if len(fronts[pair]) - len(way) >= _LEAST_LOOSE_BORDER:
            gaps[way[:, 0], way[:, 1]] = True
    return areas.spots(gaps)
