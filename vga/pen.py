"""BGI's lines, outlines and filled shapes. `shapes` works out their pixels."""

from collections.abc import Iterable, Sequence

from vga import shapes
from vga.page import Page
from vga.rect import Rect
from vga.shapes import Point
from vga.styles import Fill, LineStyle, Pattern


def _points(points: Iterable[Point]) -> list[Point]:
    return [(int(x), int(y)) for x, y in points]


class Pen(Page):
    def rectangle(self, rect: Rect, colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        left, top, right, bottom = rect
        if style == LineStyle.SOLID and not thick:
            colour = int(colour) & self._colours
            self._block(left, top, right, top, colour)
            self._block(left, bottom, right, bottom, colour)
            self._block(left, top, left, bottom, colour)
            self._block(right, top, right, bottom, colour)
        else:
            self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour, style, thick)

    def line(
        self,
        start: Point,
        end: Point,
        colour: int,
        style: int = LineStyle.SOLID,
        thick: bool = False,
        xor: bool = False,
    ) -> None:
        """A thick line is three pixels wide."""
        self._stroke((start, end), colour, style, thick, xor)

    def polygon(self, corners: Sequence[Point], colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        self.polyline([*corners, *corners[:1]], colour, style, thick)

    def polyline(self, points: Sequence[Point], colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        if len(points):
            self._stroke(points, colour, style, thick)

    def _stroke(self, points: Sequence[Point], colour: int, style: int, thick: bool, xor: bool = False) -> None:
        xs, ys = [int(x) + self._x for x, _ in points], [int(y) + self._y for _, y in points]
        area = Rect(min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1).within(self._clip)
        if not area.empty:
            # Counted from the area's corner, so that a shape is worked out once wherever it is drawn.
            shape = tuple((x - area.left, y - area.top) for x, y in zip(xs, ys, strict=True))
            pixels, at = self.pixels[area.slices], shapes.stroke(shape, int(style), thick, area.width, area.height)
            pixels[at] = (pixels[at] if xor else 0) ^ int(colour) & self._colours

    def fill_polygon(
        self,
        corners: Sequence[Point],
        colour: int,
        pattern: Pattern = Fill.SOLID,
        background: int | None = 0,
        outline: int | None = None,
    ) -> None:
        """As in BGI it gets an outline too, which is of the fill's colour unless another is given."""
        if not (corners := _points(corners)):
            return
        xs, ys = zip(*corners, strict=True)
        area = self._on_screen(Rect(min(xs), min(ys), max(xs), max(ys)))
        if not area.empty:
            inside = shapes.polygon(corners, area.moved(-self._x, -self._y))
            self._fill(area, inside, colour, pattern, background)
        self.polygon(corners, colour if outline is None else outline)

    def circle(self, x: int, y: int, radius: int, colour: int, thick: bool = False) -> None:
        self.ellipse(x, y, radius, radius, colour, thick)

    def ellipse(self, x: int, y: int, across: int, down: int, colour: int, thick: bool = False) -> None:
        x, y, across, down = int(x), int(y), int(across), int(down)
        area = self._on_screen(Rect(x - across, y - down, x + across, y + down).inset(-int(thick)))
        if area.empty:
            return
        x, y = x + self._x, y + self._y
        if thick:
            ring = shapes.ellipse(x, y, across + 1, down + 1, area)
            if min(across, down) >= 2:
                ring &= ~shapes.ellipse(x, y, across - 2, down - 2, area)
        else:
            ring = shapes.rim(shapes.ellipse(x, y, across, down, area.inset(-1)))
        self._fill(area, ring, colour)

    def fill_ellipse(
        self,
        x: int,
        y: int,
        across: int,
        down: int,
        colour: int,
        pattern: Pattern = Fill.SOLID,
        background: int | None = 0,
    ) -> None:
        x, y, across, down = int(x), int(y), int(across), int(down)
        area = self._on_screen(Rect(x - across, y - down, x + across, y + down))
        if not area.empty:
            inside = shapes.ellipse(x + self._x, y + self._y, across, down, area)
            self._fill(area, inside, colour, pattern, background)

    def flood_fill(
        self,
        x: int,
        y: int,
        border: int,
        colour: int,
        pattern: Pattern = Fill.SOLID,
        background: int | None = 0,
    ) -> None:
        """Fill outwards from a pixel up to the colour `border`."""
        clip = self._clip
        x, y = int(x) + self._x, int(y) + self._y
        if clip.holds(x, y):
            inside = shapes.flood(self.pixels[clip.slices] != border, x - clip.left, y - clip.top)
            self._fill(clip, inside, colour, pattern, background)
