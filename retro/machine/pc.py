"""The PC: the devices wired together, and the frame clock."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from mouse import GamePort, Mouse, Stick, joystick
from mouse.joystick import TRAVEL
from retro.machine import keyboard, speaker
from retro.machine.disk import Disk
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.machine.keyboard import Keyboard
from retro.machine.keys import NAMES
from retro.machine.polls import Polls
from retro.machine.scheduler import Program, Scheduler, Task, Wait
from retro.machine.speaker import Speaker
from retro.machine.stick_mouse import StickMouse
from vga import Adapter, Canvas
from vga.labels import Label

_STICK_KEYS = ("Left", "Right", "Up", "Down", "Enter")


class PC:
    """The simulated computer. A game uses its devices and awaits its frames; a runner gives it input and time."""

    def __init__(self, disk: Disk) -> None:
        self.adapter = Adapter()
        self.screen = Canvas(self.adapter)
        self.label_sources: list[Callable[[], Iterable[Label]]] = [self.screen.labels]
        """All that know of strings on the screen."""
        self.mouse = Mouse(self.adapter)
        self.game_port = GamePort()
        self.stick_mouse: StickMouse | None = None
        self.speaker = Speaker()
        self.keyboard = Keyboard(self.speaker.beep)
        self.adapter.bios.bell = self.speaker.beep
        self.polls = Polls()
        self.keyboard.on_poll = self.mouse.on_poll = self.game_port.on_poll = self.polls.note
        self.disk = disk
        self.frame = -1
        self._is_woken = False
        self._keys_are_stick = False
        self._stick_keys: set[int] = set()
        self._scheduler = Scheduler()
        self._main: Task | None = None
        self._wait_at_input: Wait | None = None
        """What the program was awaiting when the latest input came."""

    # For the game.

    @property
    def rate(self) -> int:
        """The frames in a second."""
        return self.adapter.mode.rate

    def sleep(self, frames: int) -> Wait:
        """Return what a game awaits to let so many frames pass, and at least one."""
        return Wait(self.frame + max(1, int(frames)), polled=self.polls.take())

    def halt(self, frames: int | None = None, *, idle: bool = True) -> Wait:
        """Return what a game awaits for any input, or at most so many frames.

        An animation that input merely hurries is not `idle`, so a script does not take it for waiting.
        """
        until = None if frames is None else self.frame + max(1, int(frames))
        return Wait(until, input=True, idle=idle, polled=self.polls.take())

    @contextmanager
    def background(self, program: Program) -> Iterator[None]:
        """Run a second coroutine meanwhile, as a timer interrupt would."""
        task = self._scheduler.start(program, self.frame)
        try:
            yield
        finally:
            task.cancel()

    def set_mode(self, mode: int, colours: Iterable[Sequence[int]]) -> None:
        """Set a video mode, with a game's own colours from 0 up: red, green and blue, each from 0 to 63."""
        self.adapter.set_mode(mode)
        for colour, (red, green, blue) in enumerate(colours):
            self.adapter.set_colour(colour, (red, green, blue))

    def use_keys_as_stick(self) -> None:
        """Plug in stick A, and let the cursor keys and Enter move it in place of typing."""
        self._keys_are_stick = True
        self.game_port.sticks[0] = self.game_port.sticks[0] or Stick()

    def use_stick_as_mouse(self) -> StickMouse:
        """Let either stick work the mouse from now on. A tap jumps between the strings on the screen."""
        if self.stick_mouse is None:
            self.stick_mouse = StickMouse(self.adapter, self.mouse, lambda: [label.rect for label in self.labels()])
        return self.stick_mouse

    def out(self, port: int, value: int) -> None:
        """Write a byte to an I/O port."""
        if port == joystick.PORT:
            self.game_port.out(value)
        elif port == keyboard.DATA_PORT:
            self.keyboard.out(value)
        elif port in (speaker.CHANNEL_PORT, speaker.CONTROL_PORT, speaker.GATE_PORT):
            self.speaker.out(port, value)
        else:
            self.adapter.out(port, value)

    def inp(self, port: int) -> int:
        """Read a byte from an I/O port. It takes a microsecond, for the beam and the stick's timers alike (HW-31)."""
        video = self.adapter.inp(port)
        if port == joystick.PORT:
            return self.game_port.inp()
        self.game_port.tick()
        if port in (keyboard.DATA_PORT, keyboard.STATUS_PORT):
            return self.keyboard.inp(port)
        return self.speaker.inp() if port == speaker.GATE_PORT else video

    # For whoever runs the machine.

    def start(self, program: Program) -> None:
        """Load a program, which begins in the next frame."""
        self._main = self._scheduler.start(program, self.frame + 1)

    def wake(self) -> None:
        """Let a program that waits for input go on in the next frame, as an interrupt from a modem would."""
        self._is_woken = True

    def stop(self) -> None:
        """End the program and whatever runs beside it."""
        self._scheduler.stop()

    def labels(self) -> list[Label]:
        """Return the strings on the screen, with their rectangles."""
        return [label for source in self.label_sources for label in source()]

    @property
    def running(self) -> bool:
        """Whether the program has not yet ended."""
        return bool(self._main and self._main.wait)

    @property
    def waiting(self) -> bool:
        """Whether the program needs input to go on."""
        return bool(self._main and self._main.wait and self._main.wait.idle)

    @property
    def polling(self) -> bool:
        """Whether the program sleeps after looking for input in vain, and none has come since."""
        wait = self._main.wait if self._main else None
        return wait is not None and wait.polled and not wait.idle and wait is not self._wait_at_input

    @property
    def due(self) -> int | None:
        """The next frame in which anything happens without input."""
        if not self.running:
            return None
        if self._is_woken:
            return self.frame + 1
        due = self._scheduler.due
        for other in (self.keyboard.due, self.speaker.due, self.stick_mouse.due if self.stick_mouse else None):
            if other is not None and (due is None or other < due):
                due = other
        return due

    def run_frame(self, frame: int, inputs: Sequence[Input] = ()) -> bool:
        """Jump to a frame no later than `due`, and run the program after each input. Return True if it ran at all."""
        self.frame = frame = int(frame)
        self.adapter.beam.start_frame(frame)
        self.game_port.end_frame()
        self.speaker.start_frame(frame)
        repeats = self.keyboard.due is not None and self.keyboard.due <= frame
        if repeats:
            self.keyboard.repeat(self.rate)
        is_woken, self._is_woken = self._is_woken, False
        ran = self._scheduler.run(frame, repeats or is_woken)
        for event in self._with_stick_mouse(self.stick_mouse, inputs) if self.stick_mouse else inputs:
            self._deliver(event)
            self._wait_at_input = self._main.wait if self._main else None
            ran |= self._scheduler.run(frame, True)
        return ran

    def _with_stick_mouse(self, stick_mouse: StickMouse, inputs: Sequence[Input]) -> Iterator[Input | None]:
        """Yield a frame's input with what the sticks make the mouse do. None only wakes the program."""
        if stick_mouse.due is not None and stick_mouse.due <= self.frame:
            yield stick_mouse.advance(self.frame)
        for event in inputs:
            if isinstance(event, MoveStick):
                yield event
                yield from stick_mouse.change(self.game_port.sticks, self.frame)
            else:
                stick_mouse.in_use = False
                yield event

    def _deliver(self, event: Input | None) -> None:
        match event:
            case PointAt():
                self.mouse.point_at(event.x, event.y)
            case MouseButton():
                self.mouse.press(event.button, event.down)
            case TurnWheel():
                self.mouse.turn_wheel(event.right, event.down)
            case KeyDown() | KeyUp() if self._keys_are_stick and NAMES.get(event.code) in _STICK_KEYS:
                # A key that went down before the stick was plugged in would otherwise repeat for ever.
                self.keyboard.release(event.code)
                if isinstance(event, KeyDown):
                    self._stick_keys.add(event.code)
                else:
                    self._stick_keys.discard(event.code)
                held = {NAMES[code] for code in self._stick_keys}
                left, right, up, down, fire = (name in held for name in _STICK_KEYS)
                self.game_port.sticks[0] = Stick((right - left) * TRAVEL, (down - up) * TRAVEL, int(fire))
            case KeyDown():
                self.keyboard.press(event, self.frame, self.rate)
            case KeyUp():
                self.keyboard.release(event.code)
            case MoveStick():
                self.game_port.sticks[event.stick] = Stick(event.x, event.y, event.buttons)
