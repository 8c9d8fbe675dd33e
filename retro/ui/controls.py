"""Keys, clicks and pushes in the order they came, from the BIOS's buffer, the mouse driver and the game port."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from mouse import LEFT, RIGHT, MouseEvent, driver
from retro.machine.keyboard import Key
from retro.machine.pc import PC
from retro.machine.scheduler import Wait
from retro.machine.stick_mouse import Places
from retro.ui.guard import Guard
from retro.ui.stick import FIRE, WAYS, Push, StickReader

_MAX_AHEAD = 32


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
        self._guard = Guard(pc)
        pc.keyboard.admits = self._admits
        self.guards_popups = False
        """Whether pop-ups call `guard` as they open and close."""
        self.ask_key: Callable[[], Awaitable[Key | None]] | None = None
        """Shows the on-screen keyboard, if the program has one."""
        self._wants_keyboard = False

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

    @property
    def uses_pad(self) -> bool:
        """Whether the latest input came from a pad that works the mouse."""
        return self._pc.stick_mouse is not None and self._pc.stick_mouse.in_use

    @contextmanager
    def offering(self, places: Places, start: tuple[int, int] | None = None) -> Iterator[None]:
        """Meanwhile have a pad's taps jump between these places, and not between all strings on the screen.

        If the pad is in use, the pointer goes to the pixel `start`, and afterwards back to where it was.
        """
        stick_mouse = self._pc.stick_mouse
        if stick_mouse is None:
            yield
            return
        usual, stick_mouse.places, was_at = stick_mouse.places, places, self._pc.mouse.pixel
        if start:
            self.lead_pointer(*start)
        try:
            yield
        finally:
            stick_mouse.places = usual
            if start:
                self.lead_pointer(*was_at)

    def lead_pointer(self, x: int, y: int) -> None:
        """Put the pointer on a pixel if a pad is in use, to spare its user the way. A mouse's pointer stays."""
        if self.uses_pad:
            self._pc.mouse.point_at(x, y)
            self._guard.follow(x, y)

    def call_keyboard(self) -> None:
        """Have the on-screen keyboard open when the program next waits for a control."""
        self._wants_keyboard = True

    def guard(self) -> None:
        """Keep input that was meant for the last screen from answering this one. Call it as a screen opens.

        It drops what was typed ahead and a held key's repeats. It also drops more of the latest click, Enter, Space or
        Esc until those pause for a third of a second; any other input counts at once. Meanwhile the program is not
        waiting, so a script's next step comes afterwards.
        """
        self.flush()
        self._pc.keyboard.stop_repeats()
        if self._stick:
            self._stick.stop_repeats()
        self._guard.start()

    def poll(self) -> Control | None:
        """Return the next control, or None if there is none yet. A script then takes its next step."""
        control = self.take()
        if control is None and self._guard.end is None:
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
            await self._wait(None)
        return control

    async def within(self, frames: int) -> Control | None:
        """Wait for the next control, or return None after so many frames, for a screen that blinks meanwhile."""
        end = self._pc.frame + frames
        while (control := self.take()) is None and self._pc.frame < end:
            await self._wait(end)
        return control

    async def until(self, is_over: Callable[[], bool]) -> Control | None:
        """Wait for the next control, or return None once `is_over()`, which is asked whenever the PC is woken."""
        while not is_over():
            if (control := self.take()) is not None:
                return control
            await self._wait(None)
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
        end, refused = self._pc.frame + frames, self._guard.refused
        while not any(map(hurry, self._ahead())) and self._guard.refused == refused:
            if self._pc.frame >= end:
                return False
            await self._pc.halt(end - self._pc.frame, idle=False)
        return True

    def flush(self) -> None:
        """Forget what was typed or clicked ahead."""
        self._sense()
        self._queue.clear()
        self._pc.keyboard.buffer.clear()
        self._wants_keyboard = False

    async def _wait(self, end: int | None) -> None:
        """Wait for input until a frame, or for a key of the on-screen keyboard if that has been called."""
        if self._wants_keyboard and self.ask_key:
            self._wants_keyboard = False
            if key := await self.ask_key():
                self._queue.append(key)
        else:
            await self._halt(end)

    def _halt(self, end: int | None) -> Wait:
        guarded = self._guard.end
        for due in (self._stick.due if self._stick else None, guarded):
            if due is not None and (end is None or due < end):
                end = due
        return self._pc.halt(None if end is None else end - self._pc.frame, idle=guarded is None)

    def _admits(self, control: Control) -> bool:
        if isinstance(control, Click):
            return self._guard.admits((control.x, control.y))
        return self._guard.admits(control.name if isinstance(control, Key | Push) and is_hurry(control) else None)

    def _ahead(self) -> tuple[Control, ...]:
        self._sense()
        return (*self._queue, *self._pc.keyboard.buffer)

    def _sense(self) -> None:
        for push in self._stick.changes() if self._stick else ():
            self._add(push)

    def _add(self, control: Control) -> None:
        if self._admits(control) and len(self._queue) < _MAX_AHEAD:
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
