"""The window in a browser's worker, whose devices are the page."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from mouse import LEFT
from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt
from retro.machine.speaker import NO_SAMPLE, Sample, Tone
from retro.runtime.runner import Runner
from retro.web.remote_page import Output, OutputReader, PageMessage, RemotePage
from retro.window import status_bar
from retro.window.base import BaseWindow, ReplayInput
from retro.window.panel import Command
from vga import Pixels

_SHIFTS = keys.CODES["Shift"], keys.CODES["RightShift"]
_REPLAY_KEYS = ("Esc", "Space", "Left", "Right", "Enter")


class PanelPointer(msgspec.Struct):
    """What the pointer does on the viewer's panel, in its own pixels."""

    x: int
    y: int
    event: Literal["move", "down", "up", "leave"]


class SiteMessage(PageMessage):
    """What the site's page sends: also a key with Alt, the pointer on the panel, or a file to open."""

    shortcut: str = ""
    panel: PanelPointer | None = None
    open: str = ""


class PageSound:
    """Passes the window's sound to the page, whose own clock plays it."""

    def __init__(self, page: RemotePage) -> None:
        self._page = page
        self._divisor = 0
        self._seconds = 0.0
        self._is_sampling = False

    @property
    def sounding(self) -> bool:
        """Whether a tone is under way."""
        return self._divisor != 0

    def frame(self, divisor: int, rate: int) -> None:
        """Add one frame of the speaker's tone."""
        if divisor != self._divisor:
            self._divisor = divisor
            self._page.play([Tone(divisor)], self._seconds)
        self._seconds += 1 / rate

    def play(self, sample: Sample) -> None:
        """Start a sample, in place of any that is playing."""
        self._is_sampling = sample is not NO_SAMPLE
        self._page.play([sample], self._seconds)

    def stop_sample(self) -> None:
        """Stop any sample that is playing."""
        if self._is_sampling:
            self.play(NO_SAMPLE)


class BrowserWindow(BaseWindow):
    """A window that `post`s updates to a page, and is given that page's messages by `receive`."""

    closes_without_warning = True

    def __init__(self, post: Callable[[bytes], None], warn: Callable[[str], None]) -> None:
        super().__init__(warn)
        self._post = post
        self._page = RemotePage(self.input_queue)
        self.audio = PageSound(self._page)
        self._messages: deque[SiteMessage] = deque()
        self._reader: tuple[Runner, OutputReader] | None = None
        self._title = ""
        self._resting_at: PointAt | None = None
        self._is_shifted = False
        self._stick_buttons = 0

    def receive(self, text: str) -> None:
        """Take a message of the page's, which is handled between two frames."""
        self._messages.append(msgspec.json.decode(text, type=SiteMessage))

    async def sleep_until(self, moment: float) -> None:
        """Let time pass. Even if none is left, the worker must get the chance to take messages."""
        await asyncio.sleep(max(0, moment - time.monotonic()))

    def warn(self, message: str, brief: str = "") -> None:
        """Show a message in full, since nobody reads a browser's console."""
        self._warn(message)
        self.note(message)

    # To the page.

    def show_replay(self, runner: Runner, pixels: Pixels, palette: Pixels, panel: Pixels, note: str, hint: str) -> None:
        """Show a replay's picture over its panel."""
        output = Output(pixels, palette, runner.pc.keyboard.leds.bits, text=self._read(runner).text)
        height, width = panel.shape
        colours = status_bar.PALETTE.tobytes().hex()
        drawn = {"width": width, "height": height, "palette": colours, "pixels": panel.tobytes()}
        self._send(output._replace(touch_keys=_REPLAY_KEYS), note or hint, drawn)

    def set_replaying(self, is_replaying: bool) -> None:
        """Let go of what is held, so that neither the viewer nor the next program gets the other's input."""
        self._page.release_all()
        self.input_queue.clear()

    def _set_title(self, title: str) -> None:
        self._title = title

    def _present(self, runner: Runner, frame: int) -> None:
        self._send(self._read(runner), self.status())

    def _present_thinking(self, runner: Runner) -> None:
        # The page draws the cursor itself. The frame has no hash yet, so the reader would not see what it has drawn.
        self._send(self._read(runner)._replace(pixels=runner.pc.adapter.picture().copy()), self.status())

    def _apply(self, setting: str) -> None:
        """Leave it to the page, which gets the settings with the next update."""

    def _read(self, runner: Runner) -> Output:
        if self._reader is None or self._reader[0] is not runner:
            self._reader = runner, OutputReader(runner)
        return self._reader[1].read()

    def _send(self, output: Output, note: str, panel: object = False) -> None:
        if not self._page.is_ready:
            return
        # Full screen is the page's own, since a browser allows it only in answer to the user's press.
        settings = {name: getattr(self.settings, name) for name in ("whole_numbers", "muted", "picture_tube")}
        settings |= {"paused": self.paused, "fast": self.fast}
        if update := self._page.update(output, settings=settings, note=note, title=self._title, panel=panel):
            self._post(update)

    # From the page.

    def _read_events(self, replay: ReplayInput | None) -> bool:
        has_acted = False
        while self._messages:
            message = self._messages.popleft()
            has_acted |= bool(message.inputs or message.shortcut or message.panel or message.open)
            if replay:
                self._handle_in_replay(message, replay)
            else:
                self._handle_in_play(message)
        return has_acted

    def _handle_in_play(self, message: SiteMessage) -> None:
        self._page.receive(message, _is_no_press if self.paused else None)
        for each in message.inputs:
            if isinstance(each, PointAt | KeyDown):
                self._resting_at = each if isinstance(each, PointAt) else None
        if message.shortcut in self._shortcuts:
            self._shortcuts[message.shortcut]()
        if message.open:
            self.paused = False
            self._dropped = self._dropped or Path(message.open)

    def _handle_in_replay(self, message: SiteMessage, replay: ReplayInput) -> None:
        self._page.receive(message, lambda each: False)
        for each in message.inputs:
            self._pass_input(each, replay)
        if message.shortcut in self._shortcuts and not replay.press_alt(message.shortcut):
            self._shortcuts[message.shortcut]()
        if pointer := message.panel:
            replay.point(None if pointer.event == "leave" else (pointer.x, pointer.y))
            if pointer.event == "down":
                replay.press_button(is_on_picture=False)
            elif pointer.event == "up":
                replay.release_button()
        if message.open:
            replay.refuse_file()

    def _pass_input(self, given: Input, replay: ReplayInput) -> None:
        match given:
            case KeyDown() | KeyUp() if given.code in _SHIFTS:
                self._is_shifted = isinstance(given, KeyDown)
            case KeyDown():
                replay.press_key(keys.NAMES.get(given.code, ""), given.typed or "", self._is_shifted)
            case KeyUp():
                replay.release_keys()
            case MouseButton(down=True) if given.button == LEFT:
                replay.point(None)
                replay.press_button(is_on_picture=True)
            case MouseButton(down=True):
                replay.run(Command.CANCEL)
            case MoveStick():
                pressed, self._stick_buttons = given.buttons & ~self._stick_buttons, given.buttons
                if pressed:
                    replay.run(Command.PAUSE if pressed & 1 else Command.CANCEL)

    def _point_again(self) -> None:
        if self._resting_at and not self.input_queue.pointing:
            self.input_queue.add([self._resting_at])


def _is_no_press(given: Input) -> bool:
    return not (isinstance(given, KeyDown) or (isinstance(given, MouseButton) and given.down))
