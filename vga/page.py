"""The page of video memory that is drawn on: its viewport, and rectangles of pixels to and from it."""

from contextlib import AbstractContextManager

import numpy as np

from vga.adapter import Adapter
from vga.font import Mask
from vga.memory import Pixels
from vga.rect import Rect
from vga.styles import Fill, Pattern, Put, tiled

Slices = tuple[slice, slice]

_SOLID, _COPY = Fill.SOLID, Put.COPY
"""Looking a member up in its enum takes as long as filling a small rectangle."""


class _Viewport:
    """A class, since `contextmanager` would cost more than most of what is drawn inside."""

    def __init__(self, page: "Page", rect: Rect) -> None:
        self._page, self._rect = page, rect

    def __enter__(self) -> None:
        page, rect = self._page, self._rect
        self._before = page._clip, page._x, page._y
        page._clip, page._x, page._y = page._on_screen(rect), page._x + rect.left, page._y + rect.top

    def __exit__(self, *error: object) -> None:
        self._page._clip, self._page._x, self._page._y = self._before


class Page:
    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        adapter.on_mode_set.append(self._reset)
        self._reset()

    def _reset(self) -> None:
        mode = self._adapter.mode
        self.rect = Rect.sized(0, 0, mode.width, mode.height)
        self._clip, self._x, self._y = self.rect, 0, 0
        self._colours = mode.colours - 1
        self.draw_on_page(0)

    def draw_on_page(self, page: int) -> None:
        mode = self._adapter.mode
        if not 0 <= page < mode.pages:
            raise ValueError(f"mode {mode.number:02X}h has no page {page}; its last is {mode.pages - 1}")
        self._page = int(page)
        self._pixels = None if mode.text else self._adapter.bios.consoles[page].contents

    def show_page(self, page: int) -> None:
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

    def clear(self, colour: int = 0) -> None:
        self._fill(self._clip, None, colour)

    def put_pixel(self, x: int, y: int, colour: int) -> None:
        self.bar(Rect(x, y, x, y), colour)

    def get_pixel(self, x: int, y: int) -> int:
        return int(self.get_image(Rect(x, y, x, y))[0, 0])

    def bar(self, rect: Rect, colour: int, pattern: Pattern = Fill.SOLID, background: int | None = 0) -> None:
        """A filled rectangle. A pattern's gaps get `background`, or stay as they are if that is None."""
        if pattern is _SOLID:
            self._block(*rect, int(colour) & self._colours)
        else:
            self._fill(self._on_screen(rect), None, colour, pattern, background)

    def get_image(self, rect: Rect) -> Pixels:
        """A copy of a rectangle. What lies outside the viewport is 0."""
        image = np.zeros((max(0, rect.height), max(0, rect.width)), np.uint8)
        if parts := self._overlap(rect.left, rect.top, image.shape):
            image[parts[1]] = self.pixels[parts[0]]
        return image

    def put_image(self, x: int, y: int, image: Pixels, how: Put = Put.COPY) -> None:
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
            {Put.XOR: np.bitwise_xor, Put.OR: np.bitwise_or, Put.AND: np.bitwise_and}[how](screen, image, screen)

    def sprite(self, x: int, y: int, image: Pixels, see_through: int = 0) -> None:
        """An image with one colour left out, which BGI programs did by an AND and then an OR."""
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
        """One colour, wherever `ink` is true."""
        if parts := self._overlap(x, y, ink.shape):
            np.copyto(self.pixels[parts[0]], np.uint8(int(colour) & self._colours), where=ink[parts[1]])

    def _in_range(self, image: Pixels) -> Pixels:
        """Memory has only as many bits a pixel as the mode."""
        return image.astype(np.uint8, copy=False) & np.uint8(self._colours)

    def _on_screen(self, rect: Rect) -> Rect:
        return (rect.moved(self._x, self._y) if self._x or self._y else rect).within(self._clip)

    def _overlap(self, x: int, y: int, shape: tuple[int, ...]) -> tuple[Slices, Slices] | None:
        """Where an image shows on the screen, and which part of it that is."""
        x, y, (west, north, east, south) = int(x) + self._x, int(y) + self._y, self._clip
        right, bottom = x + shape[1], y + shape[0]
        left, right = x if x > west else west, right if right <= east else east + 1
        top, bottom = y if y > north else north, bottom if bottom <= south else south + 1
        if left >= right or top >= bottom:
            return None
        return (slice(top, bottom), slice(left, right)), (slice(top - y, bottom - y), slice(left - x, right - x))

    def _block(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        """Most drawing ends here, so it makes no `Rect` and calls nothing."""
        x, y, (west, north, east, south) = self._x, self._y, self._clip
        left, top, right, bottom = left + x, top + y, right + x, bottom + y
        left, right = left if left > west else west, right if right < east else east
        top, bottom = top if top > north else north, bottom if bottom < south else south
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
