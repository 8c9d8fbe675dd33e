"""What is drawn over the map to guide the player: the selection, dots, rings, lines and tags (BW-125)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from games.boardwarfare.art import theme
from games.boardwarfare.art.blit import paste, paste_all
from games.boardwarfare.art.geometry import Geometry
from games.boardwarfare.rules.state import Unit
from vga import Pixels


@dataclass
class Overlays:
    """Everything that is laid over the map at the moment, and the units and odds that the side panel shows."""

    selected: Unit | None = None
    target: Unit | None = None
    odds: str = ""
    losses: Sequence[str] = ()
    """The mean losses at those odds, as short lines."""
    ready: Sequence[int] = ()
    """The hexes of the units that can still act, which get a yellow spot."""
    dots: dict[int, int] = field(default_factory=dict)
    """The colour of each hex that has a dot."""
    rings: dict[int, int] = field(default_factory=dict)
    """The colour of each hex that is outlined."""
    lines: list[tuple[int, int, int]] = field(default_factory=list)
    """Each line's first hex, last hex and colour."""
    tags: dict[int, str] = field(default_factory=dict)
    """The text above each hex that has one."""
    marks: dict[int, str] = field(default_factory=dict)
    """The sign on each unit that has a standing order."""
    path: Sequence[int] = ()
    """The hexes of the way that a move would take, from the unit's own."""
    moving: Sequence[Unit] = ()
    """The units that are drawn above the others: aircraft in flight, and a unit on its way."""
    explosion: int | None = None


def with_dots(
    scene: Pixels, geometry: Geometry, left: int, top: int, dots: Mapping[int, int], ready: Sequence[int]
) -> Pixels:
    """Return a copy of a scene with the dots and yellow spots on it. Its corner is pixel `left`, `top` of the map."""
    picture = scene.copy()
    side = geometry.hex_width // 5
    for colour in set(dots.values()):
        xs, ys = geometry.centres[[hex_ for hex_, dot in dots.items() if dot == colour]].T
        paste_all(picture, _square(side, colour), xs - (left + side // 2), ys - (top + side // 2))
    half = geometry.marker_size // 2
    for x, y in map(geometry.centre, ready):
        paste(picture, _square(side + 1, theme.YELLOW), x - left + half - 3, y - top + half - 5)
    return picture


@cache
def _square(side: int, colour: int) -> Pixels:
    """Return a square with a black border."""
    return np.pad(np.full((side - 2, side - 2), colour, np.uint8), 1, constant_values=theme.BLACK)
