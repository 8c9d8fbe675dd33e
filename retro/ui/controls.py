"""Keys, clicks and pushes in the order they came, from the BIOS's buffer, the mouse driver and the game port."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from mouse import LEFT, RIGHT, MouseEvent, driver
from retro.machine.keyboard import Key
from retro.machine.pc import PC
from retro.machine.scheduler import Wait
from retro.ui.stick import FIRE, WAYS, Push, StickReader

_MAX_AHEAD = 32
_POLL_FRAMES = 4


class Click(NamedTuple):
    """A press of a mouse button at a pixel."""

    x: int
    y: int
    button: int = LEFT


class Hover(NamedTuple):
    """A move of the mouse to a pixel."""

    x: int
    y: int


class Scroll(NamedTuple):
    """A turn of the wheel, in notches."""

    right: int
    down: int


Control = Key | Click | Hover | Scroll | Push


def is_key(control: Control | None, *names: str) -> bool:
    """Tell whether a control is one of those keys, or the push of the stick that stands for one."""
    return isinstance(control, Key | Push) and control.name in names


def way(control: Control | None) -> tuple[int, int]:
    """Return how far right and down a push or a cursor key points."""
    return WAYS.get(control.name, (0, 0)) if isinstance(control, Key | Push) else (0, 0)


def is_back(control: Control | None) -> bool:
    """Tell whether a control means going back: Esc, or the right button."""
    return is_key(control, "Esc") or (isinstance(control, Click) and control.button == RIGHT)


def is_hurry(control: Control | None) -> bool:
    """Tell whether a control hurries an animation: a click, Enter, Space or Esc."""
    return isinstance(control, Click) or is_key(control, "Enter", "Space", "Esc")


class Controls:
    """Reads a program's input in the order that it came."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._queue: deque[Control] = deque()
        self._moved = False
        self._stick: StickReader | None = None
        self.back_quits = False
        """While set, reading Esc or the right button raises `Quit`, whichever screen reads it."""

    def start_mouse(self) -> None:
        """Reset the driver and show its cursor, as a program does after setting a mode."""
        mouse = self._pc.mouse
        mouse.reset()
        mouse.set_handler(driver.EVERY_EVENT, self._on_mouse)
        mouse.show()

    @contextmanager
    def stick(self) -> Iterator[None]:
        """Read the joystick meanwhile, with the cursor keys and Enter standing in for it."""

        async def watch() -> None:
            # The port keeps nothing, so a push would be lost while the game sleeps.
            while True:
                self._sense()
                await self._pc.halt()

        self._pc.use_keys_as_stick()
        self._stick = StickReader(self._pc)
        try:
            with self._pc.background(watch()):
                yield
        finally:
            self._stick = None

    @property
    def has_stick(self) -> bool:
        """Whether the joystick is being read."""
        return self._stick is not None

    def poll(self) -> Control | None:
        """Return the next control, or None if there is none yet. A script then takes its next step."""
        control = self.take()
        if control is None:
            self._pc.polls.note()
        return control

    def take(self) -> Control | None:
        """Return the next control or None, as `poll` does, for code that needs none: a script lets it go on."""
        control = self._take()
        if self.back_quits and is_back(control):
            raise Quit
        return control

    def _take(self) -> Control | None:
        self._sense()
        if self._stick and not self._queue and not self._pc.keyboard.buffer:
            self._queue.extend(self._stick.repeats())
        if self._queue:
            return self._queue.popleft()
        if self._pc.keyboard.buffer:
            return self._pc.keyboard.buffer.popleft()
        moved, self._moved = self._moved, False
        return Hover(*self._pc.mouse.pixel) if moved else None

    async def next(self) -> Control:
        """Wait for the next control."""
        while (control := self.take()) is None:
            await self._halt(None)
        return control

    async def within(self, frames: int) -> Control | None:
        """Wait for the next control, or return None after so many frames, for a screen that blinks meanwhile."""
        end = self._pc.frame + frames
        while (control := self.take()) is None and self._pc.frame < end:
            await self._halt(end)
        return control

    async def until(self, is_over: Callable[[], bool]) -> Control | None:
        """Wait for the next control, or return None once `is_over()`, which is asked every few frames."""
        while not is_over():
            if (control := await self.within(_POLL_FRAMES)) is not None:
                return control
        return None

    async def fire_is_held(self, frames: int) -> bool:
        """After a push of fire, tell whether it stays down for so many frames with nothing else done."""
        end = self._pc.frame + frames
        while not self._ahead() and self._stick and self._stick.held == [FIRE]:
            if self._pc.frame >= end:
                return True
            await self._halt(end)
        return False

    @property
    def firing(self) -> bool:
        """Whether fire is down now."""
        return self._stick is not None and FIRE in self._stick.held

    async def pause(self, frames: int, hurry: Callable[[Control], bool] = is_hurry) -> bool:
        """Let frames pass, unless input hurries them: then return True at once, leaving that input to be read."""
        end = self._pc.frame + frames
        while not any(map(hurry, self._ahead())):
            if self._pc.frame >= end:
                return False
            await self._pc.halt(end - self._pc.frame, idle=False)
        return True

    def flush(self) -> None:
        """Forget what was typed or clicked ahead."""
        self._sense()
        self._queue.clear()
        self._pc.keyboard.buffer.clear()

    def _halt(self, end: int | None) -> Wait:
        if self._stick and (due := self._stick.due) is not None and (end is None or due < end):
            end = due
        return self._pc.halt(None if end is None else end - self._pc.frame)

    def _ahead(self) -> tuple[Control, ...]:
        self._sense()
        return (*self._queue, *self._pc.keyboard.buffer)

    def _sense(self) -> None:
        for push in self._stick.changes() if self._stick else ():
            self._add(push)

    def _add(self, control: Control) -> None:
        if len(self._queue) < _MAX_AHEAD:
            # Keys that were typed before it must be read before it.
            self._queue.extend(self._pc.keyboard.buffer)
            self._pc.keyboard.buffer.clear()
            self._queue.append(control)

    def _on_mouse(self, event: MouseEvent) -> None:
        if event.cause == driver.MOVED:
            self._moved = True
        elif event.cause in (driver.LEFT_DOWN, driver.RIGHT_DOWN, driver.WHEEL):
            button = LEFT if event.cause == driver.LEFT_DOWN else RIGHT
            self._add(Scroll(*event.wheel) if event.cause == driver.WHEEL else Click(*event.pixel, button))


class Terminal(Protocol):
    """A PC and its controls, which is all that a widget needs of a `Session`."""

    @property
    def pc(self) -> PC:
        """The machine."""

    @property
    def controls(self) -> Controls:
        """Its input."""


class Quit(Exception):
    """Raised by screens to end the program."""
