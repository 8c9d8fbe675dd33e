"""The Microsoft mouse driver, INT 33h (HW-20 to HW-27).

Its positions are on a virtual screen that is 640 wide in every mode. `pixel`, `point_at` and `MouseEvent.pixel`
are in the mode's own pixels. Left out: the light pen and double-speed motion.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mouse.cursor import ARROW, SIDE, Cursor
from vga import Adapter, Rect, Registers
from vga.display import Pointer, TextCursor, TextPointer

LEFT, RIGHT = 0, 1
MOVED, LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP = (1 << bit for bit in range(5))
WHEEL = 0x80
"""Ours: the Microsoft mouse had no wheel."""
EVERY_EVENT = 0xFF
_VIRTUAL_WIDTH = 640
_CELL = 8
_NORMAL_SENSITIVITY = 50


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
class _Tally:
    """How often a button went down, or up, and where it last did."""

    count: int = 0
    x: int = 0
    y: int = 0


@dataclass
class _Axis:
    position: int
    ratio: int
    """Mickeys for 8 pixels."""
    low: int = 0
    high: int = 0
    mickeys: int = 0
    spare: int = 0
    """Motion too small to have moved the cursor yet."""
    hand: int | None = None
    """Where the host last pointed. Ranges and function 4 move only the cursor, so mickeys count from here."""

    def place(self, position: int) -> None:
        self.position = max(self.low, min(self.high, int(position)))

    def limit(self, one: int, other: int) -> None:
        self.low, self.high = sorted((one, other))
        self.place(self.position)

    def roll(self, mickeys: int, sensitivity: int) -> None:
        self.mickeys += mickeys
        steps, self.spare = divmod(self.spare + mickeys * 8 * sensitivity, self.ratio * _NORMAL_SENSITIVITY)
        self.place(self.position + steps)

    def jump(self, position: int) -> None:
        before, self.hand = self.position if self.hand is None else self.hand, position
        self.mickeys += position * self.ratio // 8 - before * self.ratio // 8
        self.place(position)


def _signed(word: int) -> int:
    return (int(word) + 0x8000 & 0xFFFF) - 0x8000


class Mouse:
    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self.buttons = 0
        self.sensitivity = (_NORMAL_SENSITIVITY,) * 3
        """Across, down, and the double-speed threshold. A reset leaves these alone."""
        adapter.pointer = self._pointer
        adapter.on_mode_set.append(self._fit_to_mode)
        self.reset()

    def reset(self) -> None:
        self._across, self._down = _Axis(_VIRTUAL_WIDTH // 2, 8), _Axis(0, 16)
        self._fit_to_mode()
        self._down.place(self._virtual_height // 2)
        self._tallies = {(button, down): _Tally() for button in (LEFT, RIGHT) for down in (True, False)}
        self.cursor = ARROW
        self._text_masks = 0x77FF, 0x7700
        self._text_lines: tuple[int, int] | None = None
        self.set_handler(0, None)

    def _fit_to_mode(self) -> None:
        """A mode set hides the cursor and restores the ranges, but leaves the position."""
        mode = self._adapter.mode
        self._virtual_height = mode.rows * _CELL if mode.text else mode.height
        self._across.limit(0, _VIRTUAL_WIDTH - 1)
        self._down.limit(0, self._virtual_height - 1)
        self._down.hand = None
        self._hidden = 1
        self._keep_out: Rect | None = None
        self._kept_out = False

    # By plain names.

    @property
    def position(self) -> tuple[int, int]:
        mode, x, y = self._adapter.mode, self._across.position, self._down.position
        if mode.text:
            return x - x % _CELL, y - y % _CELL
        return x - x % (_VIRTUAL_WIDTH // mode.width), y

    @property
    def pixel(self) -> tuple[int, int]:
        mode, (x, y) = self._adapter.mode, self.position
        return x * mode.width // _VIRTUAL_WIDTH, y * mode.height // self._virtual_height

    def show(self) -> None:
        self._hidden = max(0, self._hidden - 1)
        self._keep_out, self._kept_out = None, False

    def hide(self) -> None:
        self._hidden += 1

    def place(self, x: int, y: int) -> None:
        self._across.place(x)
        self._down.place(y)
        self._mind_keep_out()

    def set_handler(self, causes: int, handler: Handler | None) -> None:
        self._causes, self._handler = int(causes), handler

    # What the hand does.

    def point_at(self, x: int, y: int) -> None:
        """Move to a pixel, counting the mickeys that it would take."""
        mode = self._adapter.mode
        before = self._across.position, self._down.position
        self._across.jump(int(x) * _VIRTUAL_WIDTH // mode.width)
        self._down.jump(int(y) * self._virtual_height // mode.height)
        self._mind_keep_out()
        if before != (self._across.position, self._down.position):
            self._report(MOVED)

    def roll(self, across: int, down: int) -> None:
        """Move by so many mickeys."""
        self._across.roll(int(across), self.sensitivity[0])
        self._down.roll(int(down), self.sensitivity[1])
        self._mind_keep_out()
        if across or down:
            self._report(MOVED)

    def press(self, button: int, down: bool) -> None:
        button, down = int(button), bool(down)
        if bool(self.buttons >> button & 1) != down:
            self.buttons ^= 1 << button
            tally = self._tallies[button, down]
            tally.count += 1
            tally.x, tally.y = self.position
            self._report((LEFT_DOWN if down else LEFT_UP) << 2 * button)

    def turn_wheel(self, right: int, down: int) -> None:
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
        """`data` stands for ES:DX: the masks of function 9, or the handler of function 0Ch."""
        r = Registers(ax, bx, cx, dx)
        b, c, d = _signed(r.bx), _signed(r.cx), _signed(r.dx)
        match r.ax:
            case 0x00:
                self.reset()
                r.ax, r.bx = 0xFFFF, 2
            case 0x01:
                self.show()
            case 0x02:
                self.hide()
            case 0x03:
                r.bx, (r.cx, r.dx) = self.buttons, self.position
            case 0x04:
                self.place(c, d)
            case 0x05 | 0x06:
                tally = self._tallies.get((r.bx, r.ax == 0x05), _Tally())
                r.ax, r.bx, r.cx, r.dx = self.buttons, tally.count, tally.x, tally.y
                tally.count = 0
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
                (left, right), (top, bottom) = sorted((c, _signed(si))), sorted((d, _signed(di)))
                self._keep_out = Rect(left, top, right, bottom)
                self._mind_keep_out()
            case 0x1A:
                self.sensitivity = min(r.bx, 100), min(r.cx, 100), min(r.dx, 100)
            case 0x1B:
                r.bx, r.cx, r.dx = self.sensitivity
        return r

    def _report(self, cause: int, wheel: tuple[int, int] = (0, 0)) -> None:
        if self._handler and cause & self._causes:
            mickeys = self._across.mickeys, self._down.mickeys
            self._handler(MouseEvent(cause, self.buttons, *self.position, mickeys, self.pixel, wheel))

    def _mind_keep_out(self) -> None:
        """Once the cursor has touched function 10h's rectangle, only function 1 brings it back."""
        if self._keep_out is None:
            return
        mode, (x, y) = self._adapter.mode, self.position
        if mode.text:
            covers = Rect.sized(x, y, _CELL, _CELL)
        else:
            wide = _VIRTUAL_WIDTH // mode.width
            covers = Rect.sized(x - self.cursor.hot_x * wide, y - self.cursor.hot_y, SIDE * wide, SIDE)
        self._kept_out |= not covers.within(self._keep_out).empty

    def _pointer(self) -> Pointer | TextPointer | None:
        if self._hidden or self._kept_out:
            return None
        if self._adapter.mode.text:
            column, row = (axis // _CELL for axis in self.position)
            cursor = TextCursor(column, row, *self._text_lines) if self._text_lines else None
            return TextPointer(column, row, *self._text_masks, cursor)
        (x, y), (keep, flip, hot_x, hot_y) = self.pixel, self.cursor
        return Pointer(x - hot_x, y - hot_y, keep, flip)
