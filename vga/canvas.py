"""Drawing in the manner of Borland's BGI, straight into video memory.

Colours and styles are arguments, where BGI kept them as settings. Everything is clipped to the viewport.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

import numpy as np

from vga import display, labels, lettering
from vga.font import FONT_8X16, Font, Mask, render
from vga.labels import Label, Labels
from vga.memory import Pixels
from vga.page import Slices
from vga.pen import Pen
from vga.rect import Rect

Arguments = TypeVarTuple("Arguments")

_MAX_STAMPS = 512


class Canvas(Pen):
    """To images and shapes it adds text, and all that must keep track of the strings on the screen."""

    def _reset(self) -> None:
        super()._reset()
        self._labels = Labels()
        self._stamps: dict[Hashable, tuple[Pixels, list[tuple[Label, bytes]], Slices]] = {}
        self._stamped_labels: list[tuple[Label, bytes]] | None = None

    def labels(self) -> list[Label]:
        """The strings on the screen, with their rectangles."""
        if self._adapter.mode.text:
            return list(labels.in_cells(display.shown_cells(self._adapter)))
        return self._labels.shown(self._adapter.picture())

    @contextmanager
    def kept(self, rect: Rect) -> Iterator[None]:
        """Put back afterwards what is in a rectangle now."""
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
        elif (area := self._on_screen(rect)).empty:
            return
        else:
            outer, self._stamped_labels = self._stamped_labels, []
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
        """Write a line and remember it. `accent` gives the place of one character and its own colour."""
        if scale == 1 and shadow is None and accent is None and text.strip():
            rect = Rect.sized(x, y, len(text) * font.width, font.height)
            left, top, right, bottom = shown = rect.moved(self._x, self._y) if self._x or self._y else rect
            west, north, east, south = self._clip
            if west <= left and north <= top and right <= east and bottom <= south:
                ground = self.pixels[top : bottom + 1, left : right + 1]
                ground[:], pixels = lettering.written(ground.tobytes(), text, font, int(colour) & self._colours)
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
        shown = self._on_screen(rect)
        if text.strip() and not shown.empty:
            self._remember(Label(text, shown), self.pixels[shown.slices].tobytes())
        return rect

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
