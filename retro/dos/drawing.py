"""QBasic's drawing statements, by their own names."""

import math
from typing import Literal

from retro.dos import circles, images
from retro.dos.arguments import checked
from retro.dos.library import Library
from vga import Canvas, Rect
from vga.shapes import Point
from vga.styles import Put

_ACTIONS = {"PSET": Put.COPY, "PRESET": Put.NOT, "AND": Put.AND, "OR": Put.OR, "XOR": Put.XOR}
_LOWEST, _HIGHEST = -0x8000, 0x7FFF
_WIDEST_ANGLE = 6.2832
"""A whole turn, as programs rounded it."""
_SET_REGISTER = 0x1000
_EGA_MODE = 0x10
_DAC_MODES = 0x11, 0x12, 0x13


def _place(statement: str, x: float, y: float) -> Point:
    return checked(f"{statement}'s x", x, _LOWEST, _HIGHEST), checked(f"{statement}'s y", y, _LOWEST, _HIGHEST)


def _between(one: Point, other: Point) -> Rect:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return Rect(left, top, right, bottom)


class Drawing(Library):
    """The part of `Basic` that draws. Pixels count from 0, and a colour that is left out is that of COLOR."""

    def pset(self, x: float, y: float, colour: float | None = None) -> None:
        """Set a pixel."""
        self._canvas("PSET").put_pixel(*_place("PSET", x, y), self._colour("PSET", colour))

    def point(self, x: float, y: float) -> int:
        """Return a pixel's colour, or -1 off the screen."""
        canvas, place = self._canvas("POINT"), _place("POINT", x, y)
        return canvas.get_pixel(*place) if canvas.rect.holds(*place) else -1

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        colour: float | None = None,
        box: Literal["", "B", "BF"] = "",
        style: int = 0xFFFF,
    ) -> None:
        """Draw a line, a box or a filled box. The 16 bits of `style` say which pixels of a line are drawn."""
        canvas, ink = self._canvas("LINE"), self._colour("LINE", colour)
        start, end = _place("LINE", x1, y1), _place("LINE", x2, y2)
        if box == "":
            canvas.line(start, end, ink, style & 0xFFFF)
        elif box == "B":
            canvas.rectangle(_between(start, end), ink, style & 0xFFFF)
        elif box == "BF":
            canvas.bar(_between(start, end), ink)
        else:
            raise ValueError(f'LINE\'s box must be "B" or "BF", not {box!r}')

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        colour: float | None = None,
        start: float = 0,
        end: float = math.tau,
        aspect: float | None = None,
    ) -> None:
        """Draw an ellipse or an arc, by default round on a 4:3 screen. A negative angle's end joins the centre."""
        canvas, ink = self._canvas("CIRCLE"), self._colour("CIRCLE", colour)
        x, y = _place("CIRCLE", x, y)
        for angle in start, end:
            if not abs(angle) <= _WIDEST_ANGLE:
                raise ValueError(f"CIRCLE's angles are radians from -2 pi to 2 pi, not {angle}")
        width, height = canvas.rect.width, canvas.rect.height
        if aspect is None:
            aspect = 4 * height / (3 * width)
        across, down = circles.radii(checked("CIRCLE's radius", radius, 0, _HIGHEST), aspect)
        xs, ys = circles.arc(abs(start), abs(end), across, down)
        xs, ys = xs + x, ys + y
        shown = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        canvas.pixels[ys[shown], xs[shown]] = ink
        for angle in start, end:
            if angle < 0:
                dx, dy = circles.point(-angle, across, down)
                canvas.line((x, y), (x + dx, y + dy), ink)

    def paint(self, x: float, y: float, colour: float | None = None, border: float | None = None) -> None:
        """Fill outwards from a pixel up to the colour `border`, by default the fill's own."""
        canvas, ink = self._canvas("PAINT"), self._colour("PAINT", colour)
        canvas.flood_fill(*_place("PAINT", x, y), ink if border is None else self._colour("PAINT", border), ink)

    def get(self, x1: float, y1: float, x2: float, y2: float) -> bytes:
        """Return a rectangle's pixels as the bytes of GET's array."""
        canvas, area = self._canvas("GET"), _between(_place("GET", x1, y1), _place("GET", x2, y2))
        self._check_on_screen("GET", area)
        return images.pack(canvas.get_image(area), self._pc.adapter.mode.colours)

    def put(
        self, x: float, y: float, image: bytes, action: Literal["PSET", "PRESET", "AND", "OR", "XOR"] = "XOR"
    ) -> None:
        """Draw what `get` returned, with its top left corner at a pixel."""
        canvas, place = self._canvas("PUT"), _place("PUT", x, y)
        if action not in _ACTIONS:
            raise ValueError(f"PUT's action must be one of {', '.join(_ACTIONS)}, not {action!r}")
        pixels = images.unpack(image, self._pc.adapter.mode.colours)
        self._check_on_screen("PUT", Rect.sized(*place, pixels.shape[1], pixels.shape[0]))
        canvas.put_image(*place, pixels, _ACTIONS[action])

    def palette(self, attribute: float, colour: float) -> None:
        """Choose the colour that an attribute shows."""
        adapter = self._pc.adapter
        mode = adapter.mode
        index = checked("PALETTE's attribute", attribute, 0, 15 if mode.text else mode.colours - 1)
        if mode.number in _DAC_MODES:
            red, green, blue = checked("PALETTE's colour", colour, 0, 0x3F3F3F).to_bytes(3, "little")
            if max(red, green) > 63:
                raise ValueError(f"PALETTE's levels must be from 0 to 63, not {red}, {green} and {blue}")
            adapter.set_colour(index, (red, green, blue))
        else:
            self._set_register("PALETTE's colour", index, colour)

    def _set_register(self, subject: str, index: int, colour: float) -> None:
        """Give an attribute one of the EGA's 64 colours, or with 200 lines one of 16."""
        mode = self._pc.adapter.mode
        if mode.text or mode.number == _EGA_MODE:
            register = checked(subject, colour, 0, 63)
        else:
            # With 200 lines, the bit for a bright colour is bit 4.
            number = checked(subject, colour, 0, 15)
            register = number & 7 | (number & 8) << 1
        self.int10(_SET_REGISTER, register << 8 | index)

    def _canvas(self, statement: str) -> Canvas:
        if self._console.is_text:
            raise ValueError(f"{statement} needs a graphics mode; call screen first")
        return self._pc.screen

    def _colour(self, statement: str, colour: float | None) -> int:
        """Return the colour to draw in. One that is too high for the mode is its highest."""
        number = self._console.attribute if colour is None else checked(f"{statement}'s colour", colour, 0, 255)
        return min(number, self._pc.adapter.mode.colours - 1)

    def _check_on_screen(self, statement: str, area: Rect) -> None:
        screen = self._pc.screen.rect
        if area.within(screen) != area:
            raise ValueError(
                f"{statement}'s image from {area.left},{area.top} to {area.right},{area.bottom} "
                f"leaves the screen of {screen.width} x {screen.height}"
            )
