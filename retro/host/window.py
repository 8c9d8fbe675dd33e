"""The window as a whole: it keeps the machine's time, shows it, and handles the few keys that are the host's own."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

import pygame

from formats.errors import BadFile
from retro.host import status_bar, tube
from retro.host.audio import Audio
from retro.host.display import WINDOW_EVENTS, Display
from retro.host.events import UNREADABLE_DROP, EventReader, switch_off_input_methods
from retro.host.input_mapper import InputMapper
from retro.host.key_mapper import unshifted
from retro.host.settings import SettingsFile
from retro.machine.input_queue import InputQueue
from retro.machine.pc import PC
from retro.machine.speaker import Sample
from retro.runtime import home
from retro.runtime.live import LiveRun
from retro.runtime.runner import Runner
from vga.display import BLINK_FRAMES, Pointer

HELP = (
    "Alt+Enter  full screen",
    "Alt+W      whole-number scaling",
    "Alt+C      picture-tube look",
    "Alt+S      screenshot",
    "Alt+M      mute",
    "Alt+F      fast-forward",
    "Alt+P      pause",
    "Alt+H      this list",
    "Ctrl+click right click",
    "",
    "Any key goes back to the game.",
)
_FAST = 8
"""How many times as fast fast-forward is."""
_NOTE_SECONDS, _LETTERS_A_SECOND = 6, 4
"""How long a note stays at least, and the pace of reading that a long one allows for."""
_SOUND_SLICE = 0.004
_MAX_LAG = 0.08
_IDLE_AFTER, _IDLE_SLEEP = 1.0, 0.05
"""The seconds without input after which a waiting window is idle, and those that it then sleeps at a time."""
_ALT_KEYS = (pygame.K_LALT, pygame.K_RALT)


class Closed(BaseException):
    """Raised when the user has closed the window. Like KeyboardInterrupt, it is no fault of what was running."""


class Window:
    """Connects a running machine to the desktop: its picture, its sound, its input and its pace.

    Every key press and click enters here, and goes through `input_mapper` into `input_queue`.
    """

    def __init__(self, title: str, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._file = SettingsFile(warn)
        self.settings = self._file.settings
        switch_off_input_methods()
        self.display = Display(title, self.settings)
        self._events = EventReader()
        self.audio = Audio()
        self.input_queue = InputQueue()
        self.input_mapper = InputMapper(self.input_queue, self.display.locate)
        self.paused = self.fast = self.showing_help = False
        self._closing = self._playing = False
        self._dropped: Path | None = None
        self._runner: Runner | None = None
        self._shown: object = None
        self._blinking = 0, False
        self._note = ""
        self._note_ends = 0.0
        self._frame_ends = self._last_poll = self._last_input = time.monotonic()
        self._shortcuts: dict[str, Callable[[], None]] = {
            "\r": lambda: self.toggle("full_screen"),
            "w": lambda: self.toggle("whole_numbers"),
            "c": lambda: self.toggle("picture_tube"),
            "s": self._screenshot,
            "m": lambda: self.toggle("muted"),
            "f": self._toggle_fast,
            "p": self._toggle_pause,
            "h": self._show_help,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.store()
        self.audio.close()
        self.input_mapper.close()
        self.display.close()
        pygame.quit()

    def play(self, live: LiveRun) -> Path | None:
        """Give the machine the player's input until the program quits, or a file is dropped. Raises `Closed`."""
        pygame.display.set_caption(live.runner.port.title)
        self._dropped = None
        self._playing = True
        mode = None
        while live.pc.running and not self._dropped:
            try:
                self.pace(live.runner, live.pc.frame + 1)
            except Closed:
                # What was pressed just before closing still counts.
                while inputs := self.input_queue.next_frame():
                    live.advance(1, inputs)
                raise
            if live.pc.frame >= 0 and live.pc.adapter.mode != mode:
                mode = live.pc.adapter.mode
                self.input_mapper.point_again()
            live.advance(1, self.input_queue.next_frame(), breathe=self._breathe)
        return self._dropped

    def pace(self, runner: Runner, frame: int) -> None:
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
                self._tick(runner, shown)
            while self.paused or self.showing_help:
                self.audio.frame(0, pc.rate)
                self._tick(runner, shown)

    def poll_events(self, runner: Runner, first: Callable[[pygame.event.Event], bool]) -> None:
        """Handle the waiting events, for a caller who shows `runner` himself. Raises `Closed`.

        `first` sees each event, and returns whether it took it.
        """
        self._runner = runner
        self._handle_events(first)
        if self._closing:
            raise Closed

    def request_close(self) -> None:
        """Act as if the user had closed the window."""
        self._closing = True

    def note(self, text: str) -> None:
        """Show a few words on the status bar for a while."""
        self._note = text
        self._note_ends = time.monotonic() + max(_NOTE_SECONDS, len(text) / _LETTERS_A_SECOND)

    def warn(self, message: str, brief: str = "") -> None:
        """Give a message in full on the console, and on the status bar in `brief` or by its first sentence."""
        self._warn(message)
        self.note(brief or message.partition(". ")[0])

    def _tick(self, runner: Runner, frame: int) -> None:
        """Show a frame, sleep until its time is over, and handle events. Raises `Closed`."""
        self._present(runner, frame)
        now = time.monotonic()
        # After a long thought the lost time is dropped, not made up for in a rush.
        self._frame_ends = max(self._frame_ends, now - _MAX_LAG) + 1 / runner.pc.rate
        is_idle = not self.audio.sounding and runner.pc.waiting and now - self._last_input > _IDLE_AFTER
        sleeps_long = is_idle and self._frame_ends > now
        if sleeps_long:
            # Waking up is most of what a waiting window costs, so it sleeps for several frames and then runs them.
            frames = round(_IDLE_SLEEP * runner.pc.rate)
            if (due := runner.pc.due) is not None:
                frames = max(1, min(frames, due - frame))
            time.sleep(self._frame_ends - now + (frames - 1) / runner.pc.rate)
        while (left := self._frame_ends - time.monotonic()) > 0:
            time.sleep(min(left, _SOUND_SLICE) if self.audio.sounding else left)
            self.audio.pump()
        if sleeps_long or not is_idle or time.monotonic() - self._last_poll >= _IDLE_SLEEP:
            self._handle_events()
        if self._closing:
            raise Closed

    def _present(self, runner: Runner, frame: int) -> None:
        """Draw the machine's screen and the status bar, if either has changed."""
        adapter, leds = runner.pc.adapter, runner.pc.keyboard.leds
        pointer, note = adapter.pointer(), self.status()
        blink = frame // BLINK_FRAMES if adapter.mode.text and self._blinks(runner) else 0
        cursor = (*pointer[:2], id(pointer.flip)) if pointer else None
        state = runner.output.picture, leds, cursor, blink, note, self.showing_help
        if state != self._shown or self.display.stale:
            self._shown = state
            pixels, palette = adapter.scanout(frame), adapter.palette()
            if self.showing_help:
                status_bar.overlay(pixels, palette, HELP)
            self.display.show(pixels, palette, status_bar.draw(leds, note))

    def _blinks(self, runner: Runner) -> bool:
        """Tell whether a text screen has a cursor or characters that blink. Most have none, and need no redrawing."""
        if self._blinking[0] != runner.output.picture:
            on, off = (runner.pc.adapter.scanout(phase * BLINK_FRAMES) for phase in (0, 3))
            self._blinking = runner.output.picture, bool((on != off).any())
        return self._blinking[1]

    def status(self) -> str:
        """Return the status bar's note, or else which of the window's modes are on."""
        if self._note and time.monotonic() < self._note_ends:
            return self._note
        states = (("Paused (Alt+P)", self.paused), ("Fast (Alt+F)", self.fast), ("Muted (Alt+M)", self.settings.muted))
        return "  ".join(name for name, holds in states if holds)

    def _breathe(self) -> None:
        """Keep sound, events and the mouse cursor going while the computer thinks."""
        if time.monotonic() - self._last_poll > _SOUND_SLICE:
            self.audio.pump()
            self._handle_events()
            if self._runner and self._last_poll >= self._frame_ends:
                self._frame_ends = self._last_poll + 1 / self._runner.pc.rate
                self._present_thinking(self._runner.pc)

    def _present_thinking(self, pc: PC) -> None:
        """Draw the cursor where the host's mouse is. Thought takes no frames, so the machine has yet to hear of it."""
        pointer, pixels = pc.adapter.pointer(), pc.adapter.picture().copy()
        if isinstance(pointer, Pointer):
            known_x, known_y = pc.mouse.pixel
            x, y = self.input_queue.pointing or (known_x, known_y)
            pointer._replace(x=pointer.x + x - known_x, y=pointer.y + y - known_y).draw(pixels)
        self._shown = None
        self.display.show(pixels, pc.adapter.palette(), status_bar.draw(pc.keyboard.leds, self.status()))

    def _handle_events(self, first: Callable[[pygame.event.Event], bool] | None = None) -> None:
        self._last_poll = time.monotonic()
        in_password = first is None and self._runner is not None and self._runner.pc.keyboard.takes_password
        for event in self._events.read(any_script=in_password):
            self._last_input = self._last_poll
            if first and first(event):
                continue
            if event.type == pygame.QUIT:
                self._closing = True
            elif event.type == pygame.KEYDOWN:
                self._handle_key(event)
            elif event.type == pygame.DROPFILE:
                self._dropped = self._dropped or Path(event.file)
            elif event.type == UNREADABLE_DROP:
                advice = "not UTF-8. Rename it."
                self.warn(f"{event.name}: the name is {advice}", f"That file's name is {advice}")
            elif event.type == pygame.WINDOWFOCUSLOST:
                self.input_mapper.release_all()
            elif event.type in WINDOW_EVENTS:
                self.display.handle(event)
            elif event.type == pygame.MOUSEBUTTONDOWN and (self.showing_help or self.paused):
                self.showing_help = False
            elif event.type != pygame.TEXTINPUT or not (self.paused or pygame.key.get_mods() & pygame.KMOD_ALT):
                self.input_mapper.handle(event)

    def _handle_key(self, event: pygame.event.Event) -> None:
        modifiers, text = event.mod, event.unicode
        cap = "\r" if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) else unshifted(event)
        # The right Alt is AltGr on many layouts, and counts only where it made no character of its own.
        alt = modifiers & pygame.KMOD_LALT or (modifiers & pygame.KMOD_RALT and text.lower() in ("", cap))
        if modifiers & pygame.KMOD_GUI:
            if cap == "q":
                self._closing = True
        elif self.showing_help:
            self.showing_help = event.key in _ALT_KEYS
        elif alt and not modifiers & pygame.KMOD_CTRL and cap in self._shortcuts:
            self._shortcuts[cap]()
        elif not self.paused:
            self.input_mapper.handle(event)

    def toggle(self, name: str) -> None:
        """Switch a setting on or off, and apply it."""
        self._file.toggle(name)
        if name == "full_screen":
            self.display.apply_full_screen()
        elif name == "whole_numbers":
            self.display.rearrange()
            self.note(f"Whole-number scaling is {'on' if self.settings.whole_numbers else 'off'}.")
        elif name == "picture_tube":
            self.display.rearrange()
            self.note(self._tube_note())
        else:
            self.audio.stop_sample()

    def _tube_note(self) -> str:
        if not self.settings.picture_tube:
            return "The picture-tube look is off."
        picture, _, (_, rows) = self.display.layout
        if not tube.line_depth(rows, picture.height):
            return "Picture tube on. Scan lines need a larger window."
        return "The picture-tube look is on."

    def _toggle_fast(self) -> None:
        self.fast = not self.fast

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _show_help(self) -> None:
        self.showing_help = True

    def _screenshot(self) -> None:
        # Imported late, since Pillow is slow to load.
        from retro.runtime.images import save_png

        assert self._runner is not None
        adapter = self._runner.pc.adapter
        path = home.fresh_path(home.screenshots(), self._runner.port.name, ".png")
        try:
            save_png(path, adapter.picture(), adapter.palette())
        except BadFile as error:
            self.warn(f"No screenshot was made. {error}")
        else:
            self._warn(f"Screenshot: {path}")
            self.note(f"Saved {path.name}")
