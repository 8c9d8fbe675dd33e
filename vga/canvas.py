"""Drawing in the manner of Borland's BGI, straight into video memory.

Colours and styles are arguments, where BGI kept them as settings. Everything is clipped to the viewport.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import TypeVarTuple

import numpy as np

from vga import display, labels, shapes
from vga.adapter import Adapter
from vga.font import FONT_8X16, Font, Mask, render
from vga.labels import Label
from vga.memory import Pixels
from vga.rect import Rect
from vga.shapes import Point
from vga.styles import Fill, LineStyle, Pattern, Put, tiled

Arguments = TypeVarTuple("Arguments")
Slices = tuple[slice, slice]

_MAX_STAMPS = 512
_SOLID, _COPY = Fill.SOLID, Put.COPY
"""Looking a member up in its enum takes as long as filling a small rectangle."""
_COMBINE: dict[Put, np.ufunc] = {Put.XOR: np.bitwise_xor, Put.OR: np.bitwise_or, Put.AND: np.bitwise_and}


class _Viewport:
    """The context manager of `Canvas.viewport`. `contextmanager` would cost more than most of what is drawn inside."""

    def __init__(self, canvas: "Canvas", rect: Rect) -> None:
        self._canvas, self._rect = canvas, rect

    def __enter__(self) -> None:
        canvas, rect = self._canvas, self._rect
        self._before = canvas._clip, canvas._x, canvas._y
        canvas._clip = canvas._on_screen(rect)
        canvas._x += rect.left
        canvas._y += rect.top

    def __exit__(self, *error: object) -> None:
        self._canvas._clip, self._canvas._x, self._canvas._y = self._before


class Canvas:
    """Draws images, shapes and text on a page of video memory, and keeps track of the strings on the screen."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._labels = labels.drawn_on(adapter)
        adapter.on_mode_set.append(self._reset)
        adapter.on_resize.append(self._resize)
        self._reset()

    def _reset(self) -> None:
        mode = self._adapter.mode
        self._colours = mode.colours - 1
        self._stamps: dict[Hashable, tuple[Pixels, list[tuple[Label, bytes]], Slices]] = {}
        self._stamped_labels: list[tuple[Label, bytes]] | None = None
        self.draw_on_page(0)
        self._take_whole_page()

    def _resize(self) -> None:
        """Follow a change of the registers. The viewport stays, unless the page has another size."""
        self.draw_on_page(self._page % self._adapter.mode.pages)
        if self._page_rect() != self.rect:
            self._take_whole_page()

    def _page_rect(self) -> Rect:
        mode = self._adapter.mode
        return Rect.sized(0, 0, mode.width, mode.height if self._pixels is None else len(self._pixels))

    def _take_whole_page(self) -> None:
        self.rect = self._page_rect()
        self._clip, self._x, self._y = self.rect, 0, 0

    def draw_on_page(self, page: int) -> None:
        """Choose the page that is drawn on."""
        mode = self._adapter.mode
        if not 0 <= page < mode.pages:
            raise ValueError(f"mode {mode.number:02X}h has no page {page}; its last is {mode.pages - 1}")
        self._page = int(page)
        self._pixels = None if mode.text else display.page(self._adapter, self._page)

    def show_page(self, page: int) -> None:
        """Choose the page that is on the screen."""
        self._adapter.bios.show_page(page)

    @property
    def pixels(self) -> Pixels:
        """The page being drawn on, as rows."""
        if self._pixels is None:
            raise RuntimeError("there is no drawing in text mode; set a graphics mode first")
        return self._pixels

    def viewport(self, rect: Rect) -> AbstractContextManager[None]:
        """Clip to a rectangle, and count from its corner."""
        return _Viewport(self, rect)

    # Pixels and images.

    def clear(self, colour: int = 0) -> None:
        """Fill the viewport with a colour."""
        self._fill(self._clip, None, colour)

    def put_pixel(self, x: int, y: int, colour: int) -> None:
        """Set one pixel, unless it lies outside the viewport."""
        self.bar(Rect(x, y, x, y), colour)

    def get_pixel(self, x: int, y: int) -> int:
        """Return a pixel's colour, or 0 outside the viewport."""
        return int(self.get_image(Rect(x, y, x, y))[0, 0])

    def bar(self, rect: Rect, colour: int, pattern: Pattern = Fill.SOLID, background: int | None = 0) -> None:
        """Fill a rectangle. A pattern's gaps get `background`, or stay as they are if that is None."""
        if pattern is _SOLID:
            self._block(*rect, int(colour) & self._colours)
        else:
            self._fill(self._on_screen(rect), None, colour, pattern, background)

    def get_image(self, rect: Rect) -> Pixels:
        """Return a copy of a rectangle's pixels. What lies outside the viewport is 0."""
        image = np.zeros((max(0, rect.height), max(0, rect.width)), np.uint8)
        if parts := self._overlap(rect.left, rect.top, image.shape):
            image[parts[1]] = self.pixels[parts[0]]
        return image

    def put_image(self, x: int, y: int, image: Pixels, how: Put = Put.COPY) -> None:
        """Draw an image with its top left corner at a point, combined with the screen as `how` says."""
        if not (parts := self._overlap(x, y, image.shape)):
            return
        screen, image = self.pixels[parts[0]], image[parts[1]]
        if how == _COPY:
            np.bitwise_and(image, np.uint8(self._colours), out=screen, casting="unsafe")
            return
        image = self._in_range(image)
        if how == Put.NOT:
            np.bitwise_xor(image, self._colours, out=screen)
        else:
            _COMBINE[how](screen, image, out=screen)

    def sprite(self, x: int, y: int, image: Pixels, see_through: int = 0) -> None:
        """Draw an image with one colour left out, which BGI programs did by an AND and then an OR."""
        if parts := self._overlap(x, y, image.shape):
            image = image[parts[1]]
            np.copyto(self.pixels[parts[0]], self._in_range(image), where=image != see_through)

    def put_masked(self, x: int, y: int, image: Pixels, mask: Mask) -> None:
        """Draw the pixels of an image where a mask is true. Unlike `sprite`, it can draw every colour."""
        if parts := self._overlap(x, y, image.shape):
            on_screen, shown = parts
            image = image[shown]
            if self._colours < 0xFF:
                image = self._in_range(image)
            np.copyto(self.pixels[on_screen], image, where=mask[shown])

    def stencil(self, x: int, y: int, ink: Mask, colour: int) -> None:
        """Draw one colour wherever `ink` is true."""
        if parts := self._overlap(x, y, ink.shape):
            np.copyto(self.pixels[parts[0]], np.uint8(int(colour) & self._colours), where=ink[parts[1]])

    def _in_range(self, image: Pixels) -> Pixels:
        """Return an image with only as many bits a pixel as the mode has."""
        return image.astype(np.uint8, copy=False) & np.uint8(self._colours)

    def _on_screen(self, rect: Rect) -> Rect:
        return (rect.moved(self._x, self._y) if self._x or self._y else rect).within(self._clip)

    def _overlap(self, x: int, y: int, shape: tuple[int, ...]) -> tuple[Slices, Slices] | None:
        """Return where an image shows on the screen and which part of it that is, or None if none shows."""
        x, y = int(x) + self._x, int(y) + self._y
        west, north, east, south = self._clip
        right, bottom = x + shape[1], y + shape[0]
        # Calls of min and max would be slower.
        left = x if x > west else west
        top = y if y > north else north
        if right > east:
            right = east + 1
        if bottom > south:
            bottom = south + 1
        if left >= right or top >= bottom:
            return None
        return (slice(top, bottom), slice(left, right)), (slice(top - y, bottom - y), slice(left - x, right - x))

    def _block(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        """Fill a rectangle with one colour. Most drawing ends here, so it makes no `Rect` and calls nothing."""
        x, y = self._x, self._y
        west, north, east, south = self._clip
        left, top, right, bottom = left + x, top + y, right + x, bottom + y
        left = left if left > west else west
        top = top if top > north else north
        right = right if right < east else east
        bottom = bottom if bottom < south else south
        if left <= right and top <= bottom:
            self.pixels[top : bottom + 1, left : right + 1] = colour

    def _fill(
        self,
        area: Rect,
        inside: Mask | None,
        colour: int,
        pattern: Pattern = Fill.SOLID,
        background: int | None = None,
    ) -> None:
        if area.empty:
            return
        if pattern != _SOLID:
            if background is not None:
                self._fill(area, inside, background)
            ink = tiled(pattern, self.rect.height, self.rect.width)[area.slices]
            inside = ink if inside is None else inside & ink
        if inside is None:
            self.pixels[area.slices] = int(colour) & self._colours
        else:
            np.copyto(self.pixels[area.slices], np.uint8(int(colour) & self._colours), where=inside)

    # Lines and shapes.

    def rectangle(self, rect: Rect, colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        """Draw a rectangle's outline."""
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
        """Draw a line, with both its ends. A thick one is three pixels wide."""
        self._stroke((start, end), colour, style, thick, xor)

    def polygon(self, corners: Sequence[Point], colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        """Draw a closed outline through the corners."""
        self.polyline([*corners, *corners[:1]], colour, style, thick)

    def polyline(self, points: Sequence[Point], colour: int, style: int = LineStyle.SOLID, thick: bool = False) -> None:
        """Draw lines from each point to the next."""
        if len(points):
            self._stroke(points, colour, style, thick)

    def _stroke(self, points: Sequence[Point], colour: int, style: int, thick: bool, xor: bool = False) -> None:
        xs, ys = [int(x) + self._x for x, _ in points], [int(y) + self._y for _, y in points]
        area = Rect(min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1).within(self._clip)
        if not area.empty:
            # Counted from the area's corner, so that a shape is worked out once wherever it is drawn.
            shape = tuple((x - area.left, y - area.top) for x, y in zip(xs, ys, strict=True))
            pixels = self.pixels[area.slices]
            at = shapes.stroke(shape, int(style), thick, area.width, area.height)
            pixels[at] = (pixels[at] if xor else 0) ^ int(colour) & self._colours

    def fill_polygon(
        self,
        corners: Sequence[Point],
        colour: int,
        pattern: Pattern = Fill.SOLID,
        background: int | None = 0,
        outline: int | None = None,
    ) -> None:
        """Fill a polygon. As in BGI it gets an outline too, which is of the fill's colour unless another is given."""
        corners = [(int(x), int(y)) for x, y in corners]
        if not corners:
            return
        xs, ys = zip(*corners, strict=True)
        area = self._on_screen(Rect(min(xs), min(ys), max(xs), max(ys)))
        if not area.empty:
            inside = shapes.polygon(corners, area.moved(-self._x, -self._y))
            self._fill(area, inside, colour, pattern, background)
        self.polygon(corners, colour if outline is None else outline)

    def circle(self, x: int, y: int, radius: int, colour: int, thick: bool = False) -> None:
        """Draw a circle's outline round a centre."""
        self.ellipse(x, y, radius, radius, colour, thick)

    def ellipse(self, x: int, y: int, across: int, down: int, colour: int, thick: bool = False) -> None:
        """Draw an ellipse's outline round a centre. `across` and `down` are its radii."""
        x, y, across, down = int(x), int(y), int(across), int(down)
        area = self._on_screen(Rect(x - across, y - down, x + across, y + down).inset(-1 if thick else 0))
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
        """Fill an ellipse round a centre. `across` and `down` are its radii."""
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

    # Text, and all that must keep track of the strings on the screen.

    def labels(self) -> list[Label]:
        """Return the strings on the screen, with their rectangles."""
        if self._adapter.mode.text:
            return list(labels.in_cells(self._adapter))
        return self._labels.shown(self._adapter.picture())

    @contextmanager
    def kept(self, rect: Rect) -> Iterator[None]:
        """Restore a rectangle's pixels and strings when the block ends."""
        image, earlier = self.get_image(rect), self._labels.copy()
        try:
            yield
        finally:
            self.put_image(rect.left, rect.top, image)
            self._labels.restore(earlier, self._on_screen(rect))

    def stamp(self, rect: Rect, draw: Callable[["Canvas", *Arguments], object], *arguments: *Arguments) -> None:
        """Call `draw(self, *arguments)`, or copy what that gave lately, which is far quicker.

        It must cover the rectangle, stay inside it, and depend only on its arguments, which must be hashable.
        """
        key = rect, draw, arguments, self._clip, self._x, self._y
        if stamp := self._stamps.pop(key, None):
            self.pixels[stamp[2]] = stamp[0]
        else:
            area = self._on_screen(rect)
            if area.empty:
                return
            outer = self._stamped_labels
            self._stamped_labels = []
            try:
                draw(self, *arguments)
                stamp = self.pixels[area.slices].copy(), self._stamped_labels, area.slices
            finally:
                self._stamped_labels = outer
        if self._stamped_labels is not None:
            self._stamped_labels += stamp[1]
        elif stamp[1]:
            self._labels.add(stamp[1], self._page)
        self._stamps[key] = stamp
        if len(self._stamps) > _MAX_STAMPS:
            del self._stamps[next(iter(self._stamps))]

    def text(
        self,
        x: int,
        y: int,
        text: str,
        colour: int,
        font: Font = FONT_8X16,
        scale: int | tuple[int, int] = 1,
        *,
        shadow: int | None = None,
        accent: tuple[int, int] | None = None,
    ) -> Rect:
        """Write a line, remember it for `labels`, and return its rectangle.

        `accent` gives the index of one character and its own colour.
        """
        if scale == 1 and shadow is None and accent is None and text.strip():
            rect = Rect.sized(x, y, len(text) * font.width, font.height)
            shown = rect.moved(self._x, self._y) if self._x or self._y else rect
            left, top, right, bottom = shown
            west, north, east, south = self._clip
            if west <= left and north <= top and right <= east and bottom <= south:
                ground = self.pixels[top : bottom + 1, left : right + 1]
                ground[:], pixels = _text_on_ground(ground.tobytes(), text, font, int(colour) & self._colours)
                self._remember(Label(text, shown), pixels)
                return rect
        across, down = map(int, scale if isinstance(scale, tuple) else (scale, scale))
        ink = render(font, text, 1, 1)
        rect = Rect.sized(x, y, ink.shape[1] * across, ink.shape[0] * down)
        if shadow is not None:
            drop = (min(across, down) + 1) // 2
            self._stretch(rect.moved(drop, drop), ink, shadow)
        self._stretch(rect, ink, colour)
        if accent is not None:
            at = int(accent[0]) * font.width
            letter = ink[:, at : at + font.width]
            self._stretch(
                Rect.sized(rect.left + at * across, y, letter.shape[1] * across, rect.height), letter, accent[1]
            )
        self.label(text, rect)
        return rect

    def label(self, text: str, rect: Rect) -> None:
        """Remember for `labels` that a rectangle, as it is now, shows a string."""
        shown = self._on_screen(rect)
        if text.strip() and not shown.empty:
            self._remember(Label(text, shown), self.pixels[shown.slices].tobytes())

    def _remember(self, label: Label, pixels: bytes) -> None:
        if self._stamped_labels is None:
            self._labels.add([(label, pixels)], self._page)
        else:
            self._stamped_labels.append((label, pixels))

    def _stretch(self, rect: Rect, ink: Mask, colour: int) -> None:
        """Stencil `ink` at a whole multiple of its size. Only the part that shows is enlarged."""
        if ink.shape == (rect.height, rect.width):
            self.stencil(rect.left, rect.top, ink, colour)
        elif parts := self._overlap(rect.left, rect.top, (rect.height, rect.width)):
            for axis, (part, size) in enumerate(zip(parts[1], (rect.height, rect.width), strict=True)):
                if size > ink.shape[axis]:
                    ink = ink.take(np.arange(part.start, part.stop) // (size // ink.shape[axis]), axis)
                else:
                    ink = ink[:, part] if axis else ink[part]
            np.copyto(self.pixels[parts[0]], np.uint8(int(colour) & self._colours), where=ink)


@lru_cache(maxsize=1024)
def _text_on_ground(ground: bytes, text: str, font: Font, colour: int) -> tuple[Pixels, bytes]:
    """Draw text on a ground of just its size, and return that as read-only rows and as their bytes.

    Screens write the same words on the same ground again and again, so it is cached.
    """
    ink = render(font, text, 1, 1)
    data = np.where(ink, np.uint8(colour), np.frombuffer(ground, np.uint8).reshape(ink.shape)).tobytes()
    return np.frombuffer(data, np.uint8).reshape(ink.shape), data
