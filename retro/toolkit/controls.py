"""Keys and clicks in the order they came, taken from the BIOS's buffer and the mouse driver's handler."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from mouse import LEFT, RIGHT, MouseEvent, driver
from retro.machine.keyboard import Key
from retro.machine.pc import PC

_MOST_AHEAD = 32


class Click(NamedTuple):
    x: int
    y: int
    button: int = LEFT


class Hover(NamedTuple):
    x: int
    y: int


class Scroll(NamedTuple):
    right: int
    down: int


Control = Key | Click | Hover | Scroll


def is_key(control: Control | None, *names: str) -> bool:
    return isinstance(control, Key) and control.name in names


def is_back(control: Control | None) -> bool:
    """Esc, or the right button."""
    return is_key(control, "Esc") or (isinstance(control, Click) and control.button == RIGHT)


def is_hurry(control: Control | None) -> bool:
    return isinstance(control, Click) or is_key(control, "Enter", "Space", "Esc")


class Controls:
    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._queue: deque[Control] = deque()
        self._moved = False

    def start_mouse(self) -> None:
        """Reset the driver and show its cursor, as a program does after setting a mode."""
        mouse = self._pc.mouse
        mouse.reset()
        mouse.set_handler(driver.EVERY_EVENT, self._on_mouse)
        mouse.show()

    def poll(self) -> Control | None:
        if self._queue:
            return self._queue.popleft()
        if key := self._pc.keyboard.read_key():
            return key
        moved, self._moved = self._moved, False
        return Hover(*self._pc.mouse.pixel) if moved else None

    async def next(self) -> Control:
        while (control := self.poll()) is None:
            await self._pc.halt()
        return control

    async def pause(self, frames: int, hurry: Callable[[Control], bool] = is_hurry) -> bool:
        """Let frames pass, unless input hurries them: then return True at once, leaving that input to be read."""
        end = self._pc.frame + frames
        while not any(map(hurry, (*self._queue, *self._pc.keyboard.buffer))):
            if self._pc.frame >= end:
                return False
            await self._pc.halt(end - self._pc.frame, idle=False)
        return True

    def flush(self) -> None:
        """Forget what was typed or clicked ahead."""
        self._queue.clear()
        self._pc.keyboard.buffer.clear()

    def _on_mouse(self, event: MouseEvent) -> None:
        if event.cause == driver.MOVED:
            self._moved = True
        elif event.cause in (driver.LEFT_DOWN, driver.RIGHT_DOWN, driver.WHEEL) and len(self._queue) < _MOST_AHEAD:
            # Keys that were typed before the click must be read before it.
            while key := self._pc.keyboard.read_key():
                self._queue.append(key)
            button = LEFT if event.cause == driver.LEFT_DOWN else RIGHT
            self._queue.append(Scroll(*event.wheel) if event.cause == driver.WHEEL else Click(*event.pixel, button))
