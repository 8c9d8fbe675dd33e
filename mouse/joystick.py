"""The game port, with two sticks of two axes and two buttons each (HW-30, HW-31)."""

from collections.abc import Callable
from typing import NamedTuple

from vga import Registers

PORT = 0x201
TRAVEL = 100
"""An axis runs from -TRAVEL (left, up) to TRAVEL."""
_FULL_OHMS = 100_000
_BIOS_MICROSECONDS = 4
"""What the BIOS counts as one, so that a full swing is some 280."""


class Stick(NamedTuple):
    """The state of one joystick: its two axes and its buttons."""

    x: int = 0
    y: int = 0
    buttons: int = 0
    """Bits 0 and 1."""

    @property
    def direction(self) -> tuple[int, int]:
        """The axes as -1, 0 or 1 each, as a digital stick would give them."""
        return _direction(self.x), _direction(self.y)


def _direction(axis: int) -> int:
    if axis >= TRAVEL // 2:
        return 1
    return -1 if axis <= -TRAVEL // 2 else 0


def _pulse(axis: int) -> int:
    """Return the microseconds until an axis's bit falls: 24.2 + 0.011 x ohms."""
    ohms = (max(-TRAVEL, min(TRAVEL, int(axis))) + TRAVEL) * _FULL_OHMS // (2 * TRAVEL)
    return (24_200 + 11 * ohms) // 1000


class GamePort:
    """Port 201h, with a timer for each axis of the two sticks."""

    def __init__(self) -> None:
        self.sticks: list[Stick | None] = [None, None]
        """A and B; None where none is plugged in."""
        self.on_poll: Callable[[], None] = lambda: None
        """Called when the program reads the sticks."""
        self._microseconds: int | None = None

    def out(self, value: int = 0) -> None:
        """Write to the port, which starts the four timers whatever the value."""
        self._microseconds = 0

    def inp(self) -> int:
        """Read the timers' and the buttons' bits. Each read takes a microsecond."""
        self.on_poll()
        elapsed = self._microseconds
        self.tick()
        timing = [pulse is None or (elapsed is not None and elapsed < pulse) for pulse in self._pulses()]
        return self._buttons() | sum(1 << bit for bit, running in enumerate(timing) if running)

    def tick(self) -> None:
        """Let a microsecond pass."""
        if self._microseconds is not None:
            self._microseconds += 1

    def end_frame(self) -> None:
        """Let the timers run out, since a frame is longer than any pulse."""
        self._microseconds = None

    def int15(self, ax: int = 0x8400, bx: int = 0, cx: int = 0, dx: int = 0) -> Registers:
        """Call the BIOS's function 84h: the buttons in AL for DX = 0, and the four axes in AX to DX for DX = 1."""
        self.on_poll()
        r = Registers(ax, bx, cx, dx)
        if r.ah == 0x84 and r.dx == 0:
            r.ax = self._buttons()
        elif r.ah == 0x84 and r.dx == 1:
            r.ax, r.bx, r.cx, r.dx = ((pulse or 0) // _BIOS_MICROSECONDS for pulse in self._pulses())
        else:
            r.ah = 0x86
        return r

    def _buttons(self) -> int:
        a, b = (int(stick.buttons) & 3 if stick else 0 for stick in self.sticks)
        return (a | b << 2) << 4 ^ 0xF0

    def _pulses(self) -> list[int | None]:
        return [_pulse(stick[axis]) if stick else None for stick in self.sticks for axis in (0, 1)]
