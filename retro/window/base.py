"""The window apart from its devices: it keeps the machine's time, and has the keys and notes that are its own.

What takes time is a coroutine, since a browser's worker must not block. The desktop runs those with `finish`.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from retro.machine.input_queue import InputQueue
from retro.machine.speaker import Sample
from retro.runtime.live import LiveRun
from retro.runtime.runner import Runner
from retro.window.panel import Command
from retro.window.settings import SettingsFile
from vga import Pixels

T = TypeVar("T")

MAX_LAG = 0.08
"""After a long thought, time that was lost beyond so many seconds is dropped, not made up for in a rush."""
SOUND_SLICE = 0.004
_FAST = 8
"""How many times as fast fast-forward is."""
_NOTE_SECONDS, _LETTERS_A_SECOND = 6, 4
"""How long a note stays at least, and the pace of reading that a long one allows for."""
_IDLE_AFTER, _IDLE_SLEEP = 1.0, 0.05
"""The seconds without input after which a waiting window is idle, and those that it then sleeps at a time."""


class Closed(BaseException):
    """Raised when the user has closed the window. Like KeyboardInterrupt, it is no fault of what was running."""


def finish(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine of a window whose `sleep` blocks, so that it needs no event loop."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("this window needs an event loop")


class Sound(Protocol):
    """A window's sound."""

    @property
    def sounding(self) -> bool:
        """Whether a tone is under way."""

    def frame(self, divisor: int, rate: int) -> None:
        """Add one frame of the speaker's tone. A divisor of 0 is silence, and `rate` is the frames a second."""

    def play(self, sample: Sample) -> None:
        """Start a sample, in place of any that is playing."""

    def stop_sample(self) -> None:
        """Stop any sample that is playing."""


class ReplayInput(Protocol):
    """What takes the user's input while a recording is shown. Places are in the pixels of its panel."""

    def press_key(self, name: str, typed: str, shift: bool) -> None:
        """Take a key by its name, such as "PageUp", or by the character that it typed."""

    def press_alt(self, letter: str) -> bool:
        """Take a key with Alt, and return whether it is the viewer's."""

    def release_keys(self) -> None:
        """Stop a held key's repeats."""

    def point(self, place: tuple[int, int] | None) -> None:
        """Follow the pointer, which may have left the window."""

    def press_button(self, is_on_picture: bool) -> None:
        """Take a press of the left button."""

    def release_button(self) -> None:
        """Take its release."""

    def run(self, command: Command | None) -> None:
        """Carry out a command."""

    def refuse_file(self) -> None:
        """Answer a file that was dropped."""


class BaseWindow(ABC):
    """Connects a running machine to a user: its picture, its sound, its input and its pace.

    A subclass has the devices. It puts the machine's input into `input_queue`, unless the window is `paused`.
    """

    audio: Sound
    closes_without_warning = False
    """Whether there is no time to end a recording on closing, so that it must be complete after every frame."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._file = SettingsFile(warn)
        self.settings = self._file.settings
        self.input_queue = InputQueue()
        self.paused = self.fast = self.showing_help = False
        self._closing = self._playing = False
        self._dropped: Path | None = None
        self._runner: Runner | None = None
        self._note = ""
        self._note_ends = 0.0
        self._frame_ends = self._last_poll = self._last_input = time.monotonic()
        self._shortcuts: dict[str, Callable[[], None]] = {
            "\r": lambda: self.toggle("full_screen"),
            "w": lambda: self.toggle("whole_numbers"),
            "c": lambda: self.toggle("picture_tube"),
            "m": lambda: self.toggle("muted"),
            "f": self._toggle_fast,
            "p": self._toggle_pause,
        }
        """What each key does with Alt."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.store()

    # What a subclass supplies.

    @abstractmethod
    async def sleep_until(self, moment: float) -> None:
        """Let time pass until a moment of `time.monotonic`, and keep the sound going."""

    @abstractmethod
    def show_replay(self, runner: Runner, pixels: Pixels, palette: Pixels, panel: Pixels, note: str, hint: str) -> None:
        """Show a replay's picture over its panel, with a note or else a hint. `pixels` is not changed afterwards."""

    @abstractmethod
    def set_replaying(self, is_replaying: bool) -> None:
        """Make room for the viewer's panel, or take that back and drop the input that came meanwhile."""

    @abstractmethod
    def _set_title(self, title: str) -> None:
        """Name the window."""

    @abstractmethod
    def _present(self, runner: Runner, frame: int) -> None:
        """Show the machine's screen and `status`, if either has changed."""

    @abstractmethod
    def _present_thinking(self, runner: Runner) -> None:
        """Show the machine in the middle of a frame in which the computer thinks."""

    @abstractmethod
    def _read_events(self, replay: ReplayInput | None) -> bool:
        """Handle the events that wait, and return whether there were any. A `replay` gets those that are its own."""

    @abstractmethod
    def _point_again(self) -> None:
        """Move the machine's cursor back to the mouse, after a new program or video mode has centred it."""

    @abstractmethod
    def _apply(self, setting: str) -> None:
        """Follow a setting of the picture that has been switched."""

    # Running a machine.

    async def play(self, live: LiveRun) -> Path | None:
        """Give the machine the player's input until the program quits, or a file is dropped. Raises `Closed`."""
        self._set_title(live.runner.port.title)
        self._dropped = None
        self._playing = True
        mode = None
        while live.pc.running and not self._dropped:
            if self.closes_without_warning and live.writer and live.writer.lacks_end:
                live.seal()
            try:
                await self.pace(live.runner, live.pc.frame + 1)
            except Closed:
                # What was pressed just before closing still counts.
                while inputs := self.input_queue.next_frame():
                    live.advance(1, inputs)
                raise
            if live.pc.frame >= 0 and live.pc.adapter.mode != mode:
                mode = live.pc.adapter.mode
                self._point_again()
            live.advance(1, self.input_queue.next_frame(), breathe=self._breathe)
        return self._dropped

    async def pace(self, runner: Runner, frame: int) -> None:
        """Show the machine as it is until it is time for `frame`. Raises `Closed`."""
        self._runner = runner
        pc = runner.pc
        if runner.record.inputs:
            self._last_input = time.monotonic()
        for command in pc.speaker.commands:
            if isinstance(command, Sample) and not self.settings.muted:
                self.audio.play(command)
        if pc.frame < 0:
            return
        for shown in range(pc.frame, frame):
            # A player's own time is never hurried: every key that he pressed would repeat.
            fast = self.fast and not (self._playing and pc.waiting)
            self.audio.frame(0 if self.settings.muted or fast else pc.speaker.divisor, pc.rate)
            if not fast or shown % _FAST == 0:
                await self._tick(runner, shown)
            while self.paused or self.showing_help:
                self.audio.frame(0, pc.rate)
                await self._tick(runner, shown)

    def poll_events(self, runner: Runner, replay: ReplayInput) -> None:
        """Handle the waiting events while the viewer shows `runner`. Raises `Closed`."""
        self._runner = runner
        self._handle_events(replay)
        if self._closing:
            raise Closed

    def request_close(self) -> None:
        """Act as if the user had closed the window."""
        self._closing = True

    async def _tick(self, runner: Runner, frame: int) -> None:
        """Show a frame, sleep until its time is over, and handle events. Raises `Closed`."""
        self._present(runner, frame)
        now = time.monotonic()
        self._frame_ends = max(self._frame_ends, now - MAX_LAG) + 1 / runner.pc.rate
        is_idle = not self.audio.sounding and runner.pc.waiting and now - self._last_input > _IDLE_AFTER
        sleeps_long = is_idle and self._frame_ends > now
        frames = 1
        if sleeps_long:
            # Waking up is most of what a waiting window costs, so it sleeps for several frames and then runs them.
            frames = round(_IDLE_SLEEP * runner.pc.rate)
            if (due := runner.pc.due) is not None:
                frames = max(1, min(frames, due - frame))
        await self.sleep_until(self._frame_ends + (frames - 1) / runner.pc.rate)
        if sleeps_long or not is_idle or time.monotonic() - self._last_poll >= _IDLE_SLEEP:
            self._handle_events()
        if self._closing:
            raise Closed

    def _breathe(self) -> None:
        """Keep events and the picture going while the computer thinks."""
        if time.monotonic() - self._last_poll > SOUND_SLICE:
            self._handle_events()
            if self._runner and self._last_poll >= self._frame_ends:
                self._frame_ends = self._last_poll + 1 / self._runner.pc.rate
                self._present_thinking(self._runner)

    def _handle_events(self, replay: ReplayInput | None = None) -> None:
        self._last_poll = time.monotonic()
        if self._read_events(replay):
            self._last_input = self._last_poll

    # Notes and settings.

    def note(self, text: str) -> None:
        """Show a few words on the status bar for a while."""
        self._note = text
        self._note_ends = time.monotonic() + max(_NOTE_SECONDS, len(text) / _LETTERS_A_SECOND)

    def warn(self, message: str, brief: str = "") -> None:
        """Give a message in full on the console, and on the status bar in `brief` or by its first sentence."""
        self._warn(message)
        self.note(brief or message.partition(". ")[0])

    def status(self) -> str:
        """Return the status bar's note, or else which of the window's modes are on."""
        if self._note and time.monotonic() < self._note_ends:
            return self._note
        states = (("Paused (Alt+P)", self.paused), ("Fast (Alt+F)", self.fast), ("Muted (Alt+M)", self.settings.muted))
        return "  ".join(name for name, holds in states if holds)

    def toggle(self, name: str) -> None:
        """Switch a setting on or off, and apply it."""
        self._file.toggle(name)
        state = "on" if getattr(self.settings, name) else "off"
        if name == "whole_numbers":
            self.note(f"Whole-number scaling is {state}.")
        elif name == "picture_tube":
            self.note(f"The picture-tube look is {state}.")
        if name == "muted":
            self.audio.stop_sample()
        else:
            self._apply(name)

    def _toggle_fast(self) -> None:
        self.fast = not self.fast

    def _toggle_pause(self) -> None:
        self.paused = not self.paused
