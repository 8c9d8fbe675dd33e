"""The Microsoft mouse driver, INT 33h (HW-20 to HW-27).

Its positions are on a virtual screen that is 640 wide in the VGA's modes. `pixel`, `point_at` and `MouseEvent.pixel`
are in the mode's own pixels. Left out: the light pen and double-speed motion.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vga import Adapter, Rect, Registers
from vga.display import Pointer, TextCursor, TextPointer
from vga.font import Mask

LEFT, RIGHT = 0, 1
MOVED, LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP = (1 << bit for bit in range(5))
WHEEL = 0x80
"""Ours: the Microsoft mouse had no wheel."""
EVERY_EVENT = 0xFF
_CELL = 8
"""A text cell's side on the virtual screen."""
_WIDEST_DOUBLED = 400
"""A picture up to so wide counts double on the virtual screen."""
_CURSOR_SIDE = 16
_NORMAL_SENSITIVITY = 50


class Cursor(NamedTuple):
    """A graphics cursor: the masks that are ANDed and XORed with the screen, and its hot spot (HW-22, HW-24)."""

    keep: Mask
    flip: Mask
    hot_x: int
    hot_y: int

    @classmethod
    def from_masks(cls, masks: bytes, hot_x: int, hot_y: int) -> "Cursor":
        """Make a cursor of sixteen words of screen mask and then sixteen of cursor mask, low byte first."""
        words = np.frombuffer(masks[: _CURSOR_SIDE * 4].ljust(_CURSOR_SIDE * 4, b"\0"), np.uint8).reshape(
            2, _CURSOR_SIDE, 2
        )
        keep, flip = np.unpackbits(words[..., ::-1], axis=2).astype(bool)
        return cls(keep, flip, int(hot_x), int(hot_y))

    @classmethod
    def from_grid(cls, grid: str, hot_x: int, hot_y: int) -> "Cursor":
        """Make a cursor of up to 16 rows of `#` for black, `o` for white and `.` for see-through."""
        rows = [*grid.split(), *[""] * _CURSOR_SIDE][:_CURSOR_SIDE]
        cells = np.array([list(row.ljust(_CURSOR_SIDE, ".")) for row in rows])
        return cls(cells == ".", cells == "o", int(hot_x), int(hot_y))


ARROW = Cursor.from_grid(
    """
    ##........
    #o#.......
    #oo#......
    #ooo#.....
    #oooo#....
    #ooooo#...
    #oooooo#..
    #ooooooo#.
    #oooo#####
    #oo#oo#...
    #o#.#oo#..
    ##..#oo#..
    .....##...
    """,
    0,
    0,
)


class MouseEvent(NamedTuple):
    """What the driver passes to an event handler."""

    cause: int
    buttons: int
    x: int
    y: int
    mickeys: tuple[int, int]
    pixel: tuple[int, int]
    wheel: tuple[int, int]


Handler = Callable[[MouseEvent], None]


@dataclass
class _ButtonCount:
    """How often a button went down, or up, and where it last did."""

    count: int = 0
    x: int = 0
    y: int = 0


@dataclass
class _Axis:
    """The cursor's position, range and motion along one axis."""

    position: int
    ratio: int
    """Mickeys for 8 pixels."""
    size: int = 0
    """The virtual screen's length."""
    step: int = 1
    """The length on the virtual screen of a pixel, or in text mode of a cell."""
    step_pixels: int = 1
    """The same in pixels."""
    low: int = 0
    high: int = 0
    mickeys: int = 0
    spare: int = 0
    """Motion too small to have moved the cursor yet."""
    host_position: int | None = None
    """Where the host last pointed. Ranges and function 4 move only the cursor, so mickeys count from here."""

    @property
    def steps(self) -> int:
        """The position in pixels, or in text mode in cells."""
        return self.position // self.step

    def fit(self, steps: int, step: int, step_pixels: int) -> None:
        """Take a screen of so many steps. A range that was the whole screen stays the whole screen."""
        was_whole = (self.low, self.high) == (0, self.size - 1)
        self.size, self.step, self.step_pixels = steps * step, step, step_pixels
        if was_whole:
            self.limit(0, self.size - 1)

    def place(self, position: int) -> None:
        self.position = max(self.low, min(self.high, int(position)))

    def limit(self, one: int, other: int) -> None:
        self.low, self.high = sorted((one, other))
        self.place(self.position)

    def roll(self, mickeys: int, sensitivity: int) -> None:
        self.mickeys += mickeys
        steps, self.spare = divmod(self.spare + mickeys * 8 * sensitivity, self.ratio * _NORMAL_SENSITIVITY)
        self.place(self.position + steps)

    def jump(self, pixel: int) -> None:
        position = int(pixel) * self.step // self.step_pixels
        before = self.position if self.host_position is None else self.host_position
        self.host_position = position
        self.mickeys += position * self.ratio // 8 - before * self.ratio // 8
        self.place(position)


def _signed(word: int) -> int:
    return (int(word) + 0x8000 & 0xFFFF) - 0x8000


class Mouse:
    """A two-button mouse with its driver, which shows its cursor on an adapter."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self.buttons = 0
        self.sensitivity = (_NORMAL_SENSITIVITY,) * 3
        """Across, down, and the double-speed threshold. A reset leaves these alone."""
        self.on_poll: Callable[[], None] = lambda: None
        """Called when the program asks where the mouse is, or how its buttons stand."""
        adapter.pointer = self._pointer
        adapter.on_mode_set.append(self._start_mode)
        adapter.on_resize.append(self._fit_to_picture)
        self.reset()

    def reset(self) -> None:
        """Centre and hide the cursor, and restore its shape, ranges and handler (function 0)."""
        self._across, self._down = _Axis(0, 8), _Axis(0, 16)
        self._start_mode()
        for axis in (self._across, self._down):
            axis.place(axis.size // 2)
        self._button_counts = {(button, down): _ButtonCount() for button in (LEFT, RIGHT) for down in (True, False)}
        self.set_handler(0, None)

    def _fit_to_picture(self) -> None:
        mode = self._adapter.mode
        wide = 2 if mode.width <= _WIDEST_DOUBLED else 1
        if mode.text:
            self._across.fit(mode.columns, _CELL * wide, mode.cell_width)
            self._down.fit(mode.rows, _CELL, mode.cell_height)
        else:
            self._across.fit(mode.width, wide, 1)
            self._down.fit(mode.height, 1, 1)

    def _start_mode(self) -> None:
        """Hide the cursor, and restore its shape and the ranges, as a mode set does. The position stays."""
        self._fit_to_picture()
        for axis in (self._across, self._down):
            axis.limit(0, axis.size - 1)
        self.cursor = ARROW
        self._text_masks = 0x77FF, 0x7700
        self._text_lines: tuple[int, int] | None = None
        self._down.host_position = None
        self._hidden = 1
        self._exclusion: Rect | None = None
        self._excluded = False

    # By plain names.

    @property
    def position(self) -> tuple[int, int]:
        """The cursor's x and y on the virtual screen, as function 3 reports them."""
        return self._across.steps * self._across.step, self._down.steps * self._down.step

    @property
    def pixel(self) -> tuple[int, int]:
        """The cursor's x and y in the mode's own pixels."""
        return self._across.steps * self._across.step_pixels, self._down.steps * self._down.step_pixels

    def show(self) -> None:
        """Undo one `hide`, and forget function 10h's rectangle (function 1)."""
        self._hidden = max(0, self._hidden - 1)
        self._exclusion, self._excluded = None, False

    def hide(self) -> None:
        """Hide the cursor (function 2). It takes as many calls of `show` to bring it back."""
        self._hidden += 1

    def place(self, x: int, y: int) -> None:
        """Put the cursor at a position on the virtual screen (function 4)."""
        self._across.place(x)
        self._down.place(y)
        self._check_exclusion()

    def set_handler(self, causes: int, handler: Handler | None) -> None:
        """Have `handler` called for the events whose bits are set in `causes` (function 0Ch)."""
        self._causes, self._handler = int(causes), handler

    # Input from the host.

    def point_at(self, x: int, y: int) -> None:
        """Move to a pixel, counting the mickeys that it would take."""
        before = self._across.position, self._down.position
        self._across.jump(x)
        self._down.jump(y)
        self._check_exclusion()
        if before != (self._across.position, self._down.position):
            self._report(MOVED)

    def roll(self, across: int, down: int) -> None:
        """Move by so many mickeys."""
        self._across.roll(int(across), self.sensitivity[0])
        self._down.roll(int(down), self.sensitivity[1])
        self._check_exclusion()
        if across or down:
            self._report(MOVED)

    def press(self, button: int, down: bool) -> None:
        """Press or release a button."""
        button, down = int(button), bool(down)
        if bool(self.buttons >> button & 1) != down:
            self.buttons ^= 1 << button
            counter = self._button_counts[button, down]
            counter.count += 1
            counter.x, counter.y = self.position
            self._report((LEFT_DOWN if down else LEFT_UP) << 2 * button)

    def turn_wheel(self, right: int, down: int) -> None:
        """Turn the wheel by so many steps, which only the handler learns of."""
        self._report(WHEEL, (int(right), int(down)))

    def int33(
        self,
        ax: int = 0,
        bx: int = 0,
        cx: int = 0,
        dx: int = 0,
        data: bytes | Handler | None = None,
        *,
        si: int = 0,
        di: int = 0,
    ) -> Registers:
        """Call the driver. `data` stands for ES:DX: the masks of function 9, or the handler of function 0Ch."""
        r = Registers(ax, bx, cx, dx)
        b, c, d = _signed(r.bx), _signed(r.cx), _signed(r.dx)
        if r.ax in (0x03, 0x05, 0x06, 0x0B):
            self.on_poll()
        match r.ax:
            case 0x00:
                self.reset()
                r.ax, r.bx = 0xFFFF, 2
            case 0x01:
                self.show()
            case 0x02:
                self.hide()
            case 0x03:
                r.bx = self.buttons
                r.cx, r.dx = self.position
            case 0x04:
                self.place(c, d)
            case 0x05 | 0x06:
                counter = self._button_counts.get((r.bx, r.ax == 0x05), _ButtonCount())
                r.ax, r.bx, r.cx, r.dx = self.buttons, counter.count, counter.x, counter.y
                counter.count = 0
            case 0x07:
                self._across.limit(c, d)
            case 0x08:
                self._down.limit(c, d)
            case 0x09 if data is not None and not callable(data):
                self.cursor = Cursor.from_masks(bytes(data), b, c)
            case 0x0A if r.bx == 0:
                self._text_masks, self._text_lines = (r.cx, r.dx), None
            case 0x0A:
                self._text_masks, self._text_lines = (0xFFFF, 0), (r.cx, r.dx)
            case 0x0B:
                r.cx, r.dx = self._across.mickeys, self._down.mickeys
                self._across.mickeys = self._down.mickeys = 0
            case 0x0C:
                self.set_handler(r.cx, data if callable(data) else None)
            case 0x0F if c > 0 and d > 0:
                self._across.ratio, self._down.ratio = c, d
            case 0x10:
                left, right = sorted((c, _signed(si)))
                top, bottom = sorted((d, _signed(di)))
                self._exclusion = Rect(left, top, right, bottom)
                self._check_exclusion()
            case 0x1A:
                self.sensitivity = min(r.bx, 100), min(r.cx, 100), min(r.dx, 100)
            case 0x1B:
                r.bx, r.cx, r.dx = self.sensitivity
        return r

    def _report(self, cause: int, wheel: tuple[int, int] = (0, 0)) -> None:
        if self._handler and cause & self._causes:
            mickeys = self._across.mickeys, self._down.mickeys
            self._handler(MouseEvent(cause, self.buttons, *self.position, mickeys, self.pixel, wheel))

    def _check_exclusion(self) -> None:
        """Hide the cursor if it touches function 10h's rectangle. Only function 1 then brings it back."""
        if self._exclusion is None:
            return
        x, y = self.position
        wide = self._across.step
        if self._adapter.mode.text:
            covers = Rect.sized(x, y, wide, _CELL)
        else:
            covers = Rect.sized(x - self.cursor.hot_x * wide, y - self.cursor.hot_y, _CURSOR_SIDE * wide, _CURSOR_SIDE)
        if not covers.within(self._exclusion).empty:
            self._excluded = True

    def _pointer(self) -> Pointer | TextPointer | None:
        if self._hidden or self._excluded:
            return None
        if self._adapter.mode.text:
            column, row = self._across.steps, self._down.steps
            cursor = TextCursor(column, row, *self._text_lines) if self._text_lines else None
            return TextPointer(column, row, *self._text_masks, cursor)
        x, y = self.pixel
        keep, flip, hot_x, hot_y = self.cursor
        return Pointer(x - hot_x, y - hot_y, keep, flip, min(15, self._adapter.mode.colours - 1))
