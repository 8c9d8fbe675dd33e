"""Where things lie on the two screens (BW-123, BW-165). The map editor uses the areas of a game in play."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.boardwarfare.art import geometry
from games.boardwarfare.art.geometry import Geometry
from games.boardwarfare.options import SCREEN
from retro.rules.options import Value
from vga import FONT_8X8, FONT_8X16, Font, Rect

EDGE = 6
"""The width of the map's border, in which a pointer or a click scrolls it."""


@dataclass(frozen=True, eq=False)
class Layout:
    """One size of screen: its hexes, its lettering and the areas of a game in play."""

    screen: Rect
    geometry: Geometry
    font: Font
    """The font of the panel's details, of the status line and of captions."""
    message: Rect
    map: Rect
    buttons: Rect
    """Room for two rows of buttons."""
    status: Rect
    report: Rect
    """The corner of the map that a few lines of report may cover."""
    tallies: Rect
    income: Rect
    """Room for the cities and the points a turn."""
    selected: Rect
    target: Rect
    odds: Rect
    graph: Rect
    master: Rect
    """The master map: a small picture of the whole map."""

    @property
    def is_large(self) -> bool:
        """Whether this is the screen of 1024 x 768."""
        return self is SVGA

    @property
    def line(self) -> int:
        """The pixels from one line in `font` to the next."""
        return max(10, self.font.height)

    def scale(self, length: int) -> int:
        """Return a length or a position on a page of 640 x 480, grown to this screen."""
        return length * self.screen.width // VGA.screen.width

    def place(self, rect: Rect) -> Rect:
        """Return a rectangle on a page of 640 x 480, grown to this screen."""
        left, top = self.scale(rect.left), self.scale(rect.top)
        return Rect(left, top, self.scale(rect.right + 1) - 1, self.scale(rect.bottom + 1) - 1)


VGA = Layout(
    screen=Rect.sized(0, 0, 640, 480),
    geometry=geometry.SMALL,
    font=FONT_8X8,
    message=Rect.sized(0, 0, 640, 34),
    map=Rect.sized(2, 37, 450, 394),
    buttons=Rect.sized(0, 432, 454, 38),
    status=Rect.sized(0, 470, 640, 10),
    report=Rect.sized(10, 359, 434, 64),
    tallies=Rect.sized(457, 37, 180, 44),
    income=Rect.sized(457, 81, 180, 12),
    selected=Rect.sized(457, 96, 180, 72),
    target=Rect.sized(457, 171, 180, 72),
    odds=Rect.sized(457, 246, 180, 42),
    graph=Rect.sized(457, 291, 180, 54),
    master=Rect.sized(457, 348, 180, 120),
)
SVGA = Layout(
    screen=Rect.sized(0, 0, 1024, 768),
    geometry=geometry.LARGE,
    font=FONT_8X16,
    message=Rect.sized(0, 0, 1024, 36),
    map=Rect.sized(2, 39, 770, 656),
    buttons=Rect.sized(0, 697, 774, 50),
    status=Rect.sized(0, 748, 1024, 20),
    report=Rect.sized(10, 607, 560, 80),
    tallies=Rect.sized(779, 39, 240, 64),
    income=Rect.sized(779, 103, 240, 22),
    selected=Rect.sized(779, 132, 240, 114),
    target=Rect.sized(779, 253, 240, 114),
    odds=Rect.sized(779, 374, 240, 74),
    graph=Rect.sized(779, 455, 240, 120),
    master=Rect.sized(779, 582, 240, 160),
)


def chosen(options: Mapping[str, Value]) -> Layout:
    """Return the layout that the options of a launch ask for."""
    return SVGA if options.get(SCREEN.name) == "svga" else VGA
