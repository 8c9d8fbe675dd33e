"""A headless machine under a program's control: what `retro.boot` returns, and what scripts run on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from mouse import LEFT, RIGHT, Stick
from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.machine.keyboard import Leds
from retro.machine.pc import PC
from retro.rules.options import BadUsage
from retro.runtime import gestures
from retro.runtime.catalogue import PathLike
from retro.runtime.live import LiveRun, Pace
from retro.runtime.runner import Runner
from retro.runtime.signals import on_ctrl_c
from vga import Pixels


class NotOnScreen(AssertionError):
    """The screen does not show what was expected, or what was to be clicked."""


class Driver:
    """A headless PC that is given input by method calls. Each runs the machine until the game waits again.

    Without `settle` the machine stays at its first frame, so that a script can give input during the opening. `pace`
    lets a window keep time. When the program has quit, `next_run` may return another to go on with; else input does
    nothing from then on.
    """

    def __init__(
        self,
        live: LiveRun,
        *,
        settle: bool = True,
        pace: Pace | None = None,
        next_run: Callable[[], LiveRun | None] | None = None,
    ) -> None:
        self._live = live
        self._pace = pace
        self._next_run = next_run
        self._stick = Stick()
        self._runs_on = True
        self._is_interrupted = False
        self._gathered: list[Input] | None = None
        if settle:
            self._run(0)

    def __repr__(self) -> str:
        state = "running" if self.running else "ended"
        return f"<{self._live.runner.port.name} machine at frame {self.frames}, {state}>"

    def _repr_png_(self) -> bytes:
        """Return the screen as a PNG, which a notebook shows."""
        from retro.runtime.images import png_bytes  # Pillow is slow to import.

        return png_bytes(self._pc.adapter.picture(), self._pc.adapter.palette())

    @property
    def _pc(self) -> PC:
        return self._live.pc

    def key(self, name: str) -> None:
        """Press and release a key such as "Enter", "a" or "Ctrl+S"."""
        downs = gestures.chord(name)
        self._do(*downs, *(KeyUp(down.code) for down in reversed(downs)))

    def type(self, text: str) -> None:
        """Type a text, letting the game take each character before the next."""
        if not all(isinstance(character, str) and len(character) == 1 for character in text):
            raise BadUsage(f"type takes a text, not {text!r}")
        for character in text:
            if self._gathered is None:
                self._settle()
            code = keys.code_of_character(character)
            self._do(KeyDown(code, character), KeyUp(code))

    def point(self, x: int | str, y: int | None = None) -> None:
        """Move the mouse to a pixel, or to a string on the screen."""
        self._do(self._place(x, y))

    def click(self, x: int | str, y: int | None = None) -> None:
        """Click the left button at a pixel, or on a string on the screen."""
        self._click(self._place(x, y), LEFT)

    def rclick(self, x: int | str, y: int | None = None) -> None:
        """Click the right button at a pixel, or on a string on the screen."""
        self._click(self._place(x, y), RIGHT)

    def scroll(self, direction: str) -> None:
        """Turn the wheel by one notch: up, down, left or right."""
        self._do(TurnWheel(*gestures.direction(direction)))

    def wheel(self, right: int, down: int) -> None:
        """Turn the wheel by so many notches at once."""
        if max(right, down, ~right, ~down) > 0x7FFF:
            raise BadUsage(f"the wheel cannot turn by {right},{down} notches at once")
        self._do(TurnWheel(right, down))

    def joy(self, what: str) -> None:
        """Push the stick left, right, up or down, or press fire or fire2, for one frame or until the next poll."""
        self._advance(1, [self._push(what, True)], settle=self._pc.polling)
        self._do(self._push(what, False))

    def stick(self, which: str, x: int, y: int, buttons: int = 0) -> None:
        """Put stick "A" or "B" at a place from -100 to 100, with buttons 0 to 3 down, and leave it there."""
        if which.upper() not in ("A", "B") or buttons not in range(4) or max(x, y, ~x, ~y) > 0x7FFF:
            raise BadUsage(f"expected stick A or B, x, y and buttons from 0 to 3, found {which} {x} {y} {buttons}")
        if which.upper() == "A":
            self._stick = Stick(x, y, buttons)
        self._do(MoveStick("AB".index(which.upper()), x, y, buttons))

    def hold(self, what: str) -> None:
        """Keep down a key, "click", "rclick", or "joy left" and the like."""
        self._do(*self._held(what, True))

    def release(self, what: str) -> None:
        """Let go of what `hold` keeps down."""
        self._do(*self._held(what, False))

    def wait(self, frames: int) -> None:
        """Let so many frames pass."""
        if frames < 0:
            raise BadUsage(f"wait takes a number of frames from 0 up, not {frames}")
        self._run(frames)

    def expect(self, text: str, present: bool = True) -> None:
        """Raise `NotOnScreen` unless the screen shows the text, or with `present` False, unless it does not."""
        if (text in " ".join(self.text())) != present:
            problem = f'"{text}" is not on the screen' if present else f'"{text}" is on the screen'
            raise NotOnScreen(f"{problem}, which shows: {' | '.join(self.text())}")

    def shot(self, path: PathLike) -> None:
        """Write the screen as a PNG, and put a snapshot in the recording."""
        from retro.runtime.images import save_png

        save_png(Path(path), self._pc.adapter.picture(), self._pc.adapter.palette())
        self._live.shot()
        self._live.seal()

    def text(self) -> list[str]:
        """List the strings on the screen, in the order that they were drawn."""
        return [label.text for label in self._pc.labels()]

    def frame(self) -> Pixels:
        """Return the screen as colour indexes, height x width, without the mouse cursor."""
        return self._pc.adapter.picture().copy()

    def rgb(self) -> Pixels:
        """Return the screen as red, green and blue from 0 to 255, without the mouse cursor."""
        return self._pc.adapter.palette()[self._pc.adapter.picture()]

    @property
    def leds(self) -> Leds:
        """The keyboard's lights."""
        return self._pc.keyboard.leds

    @property
    def frames(self) -> int:
        """How many frames have passed since the start."""
        return self._pc.frame

    @property
    def running(self) -> bool:
        """Whether the program has not yet quit."""
        return self._pc.running

    @contextmanager
    def pacing(self, pace: Pace) -> Iterator[None]:
        """Meanwhile call `pace` before each frame that runs, to count or to copy the pictures."""
        usual, self._pace = self._pace, pace
        try:
            yield
        finally:
            self._pace = usual

    @contextmanager
    def timed(self, after: int | None, runs_on: bool) -> Iterator[None]:
        """Have a script's steps within give their input `after` so many frames, or with None once the game waits."""
        self._runs_on = runs_on
        try:
            if after is None:
                self._settle()
                yield
            else:
                self._advance(max(0, after - 1), settle=False)
                self._gathered = []
                yield
                self._run(min(1, after), self._gathered)
        finally:
            self._runs_on, self._gathered = True, None

    def _click(self, place: PointAt, button: int) -> None:
        if self._pc.polling and self._gathered is None:
            # It may read only how the buttons stand, so it would miss a click within one frame.
            self._advance(1, [place, MouseButton(button, True)], settle=True)
            self._do(MouseButton(button, False))
        else:
            self._do(place, MouseButton(button, True), MouseButton(button, False))

    def _do(self, *inputs: Input) -> None:
        if self._gathered is None:
            self._run(1, inputs)
        else:
            self._gathered += inputs

    def _run(self, frames: int, inputs: Sequence[Input] = ()) -> None:
        self._advance(frames, inputs, settle=self._runs_on)
        while not self.running and self._next_run and (live := self._next_run()):
            self._live, self._stick, self._runs_on, self._gathered = live, Stick(), True, None
            self._advance(0, settle=True)

    def _settle(self) -> None:
        """Run on until a step can begin. Usually one can, and the recording's end need not be written again."""
        if not (self._pc.waiting or self._pc.polling):
            self._advance(0, settle=True)

    def _advance(self, frames: int, inputs: Sequence[Input] = (), *, settle: bool) -> None:
        """Let frames pass, and complete the recording. Ctrl+C takes effect between two frames."""
        with on_ctrl_c(self._interrupt):
            try:
                self._live.advance(frames, inputs, self._before_frame)
                if settle:
                    self._live.settle(self._before_frame)
            finally:
                self._live.seal()
        self._raise_if_interrupted()

    def _before_frame(self, runner: Runner, frame: int) -> None:
        self._raise_if_interrupted()
        if self._pace:
            self._pace(runner, frame)

    def _interrupt(self) -> None:
        self._is_interrupted = True

    def _raise_if_interrupted(self) -> None:
        if self._is_interrupted:
            self._is_interrupted = False
            raise KeyboardInterrupt

    def _place(self, x: int | str, y: int | None) -> PointAt:
        if isinstance(x, str):
            return self._find(x)
        screen = self._pc.screen.rect
        # A person's pointer may be beside the screen, as just after a change of mode.
        if y is None or not (screen.holds(x, y) or self._gathered is not None):
            raise BadUsage(f"{x},{y} is not on the screen, which is {screen.width} x {screen.height}")
        return PointAt(int(x), int(y))

    def _find(self, text: str) -> PointAt:
        """Find a text on the screen. A string that is just that text wins over one that holds it, then the latest."""
        labels = [label for label in self._pc.labels() if text in label.text]
        if not labels:
            raise NotOnScreen(f'there is no "{text}" to point at; the screen shows: {" | ".join(self.text())}')
        label = max(reversed(labels), key=lambda label: label.text.strip() == text)
        middle = 2 * label.text.index(text) + len(text)
        return PointAt(label.rect.left + label.rect.width * middle // (2 * len(label.text)), label.rect.centre[1])

    def _push(self, what: str, down: bool) -> MoveStick:
        self._stick = gestures.pushed(self._stick, what, down)
        return MoveStick(0, *self._stick)

    def _held(self, what: str, down: bool) -> Sequence[Input]:
        match gestures.holdable(what):
            case int(button):
                return [MouseButton(button, down)]
            case str(push):
                return [self._push(push, down)]
            case downs:
                return downs if down else [KeyUp(key.code) for key in reversed(downs)]


def boot(
    game: str,
    file: PathLike | None = None,
    *,
    seed: int | None = None,
    players: str | Sequence[str] | None = None,
    options: Mapping[str, object] | None = None,
    record: PathLike | None = None,
) -> Driver:
    """Start a game on a headless machine. A recording is complete after every step, so nothing needs closing."""
    live = LiveRun.launch(game, file, seed, players, options)
    if record is not None:
        live.record_to(Path(record).absolute())
    return Driver(live)
