"""Finds the zones of a picture, their neighbours, and the mistakes in its drawing (WG-50)."""

from typing import NamedTuple

import numpy as np

from formats.picture import Bytes
from formats.wargame import BORDER, MAX_ZONES, SEA, Zone
from games.wargame.editor import areas
from games.wargame.editor.areas import Labels, Mask, Point
from games.wargame.editor.drawing import Colour, Drawing
from games.wargame.editor.lettering import find_lettering
from games.wargame.editor.sea import MIN_ZONE_PIXELS, find_sea

_MIN_TRACED_ZONE_PIXELS = 120
"""Tracing leaves smaller pockets where lines meet at a slant, or letters touch a line."""
_MAX_BORDER_WIDTH = 20
_MAX_GAP = 10
_MIN_SHARED_BORDER = 5
"""Zones that share less of a border than this only touch at a corner."""
_MIN_BORDER_BESIDE_GAP = 12


class ProblemKind(NamedTuple):
    """A kind of mistake in a picture, with advice on how to mend it."""

    name: str
    advice: str


GAP = ProblemKind("gap in a border", "close it with the pen, or both sides are one area")
LEAK = ProblemKind("gap in a coast", "land leaks into the sea; close it with the pen")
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
    openings: Mask | None = None
    """The pixels that would close its gaps."""


class TooManyZones(Exception):
    """Raised when a picture has more zones than a map holds."""

    def __init__(self, count: int, smallest: Point) -> None:
        self.count = count
        self.smallest = smallest


def find_zones(drawing: Drawing, sea_colour: Colour | None) -> Zoning:
    """Divide a drawing into zones, sea and borders. Raise `TooManyZones` if no map could hold them."""
    black = drawing.black
    sea, bare = find_sea(drawing, sea_colour)
    lettering = find_lettering(black, drawing.rgb)
    leaks = ~black & ~sea & areas.dilate(sea)
    patches = areas.label(~black & ~sea & ~leaks & ~lettering.words)
    depth = areas.depths(patches != 0)
    size = areas.sizes(patches)
    smallest = _MIN_TRACED_ZONE_PIXELS if drawing.is_traced else MIN_ZONE_PIXELS
    kept = (size >= smallest) & (areas.sizes(patches, depth > 1) > 0)
    zones = (np.cumsum(kept, dtype=np.int32) * kept)[patches]
    points = _inner_points(zones, depth)
    if len(points) > MAX_ZONES:
        raise TooManyZones(len(points), points[int(size[kept].argmin())])
    margin = np.ones_like(sea)
    margin[drawing.frame.slices] = False
    sea |= margin & ~areas.dilate(zones != 0, corners=True)
    found = {GAP: find_gaps((zones != 0) | sea | lettering.words)}
    # In a traced drawing these would come of the tracing, and not of a slip.
    if not drawing.is_traced:
        specks = (patches != 0) & (zones == 0)
        found |= {LEAK: leaks, BARE: bare, SPECK: specks & ~areas.dilate(areas.dilate(lettering.words))}
    return Zoning(
        tuple(Zone(*point, near) for point, near in zip(points, _neighbours(zones, sea), strict=True)),
        np.where(zones != 0, zones - 1, np.where(sea, SEA, BORDER)).astype(np.uint8),
        tuple(Problem(kind, *point) for kind, mask in found.items() for point in areas.cluster_centres(mask)),
        found[GAP] | leaks,
    )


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


def find_gaps(open_: Mask) -> Mask:
    """Return the pixels across each gap in the borders of the open areas.

    A gap is a narrow passage between two wide areas that otherwise have a border between them. An isthmus has none.
    """
    cores = areas.label(areas.depths(open_, _MAX_GAP // 2 + 1) > _MAX_GAP // 2)
    rooms = areas.grow(cores, open_, 2 * _MAX_GAP)
    fronts = areas.contacts(areas.grow(rooms, ~open_, _MAX_BORDER_WIDTH // 2))
    gaps = np.zeros_like(open_)
    for pair, way in areas.contacts(rooms).items():
        if len(fronts[pair]) - len(way) >= _MIN_BORDER_BESIDE_GAP:
            gaps[way[:, 0], way[:, 1]] = True
    return gaps
