"""The window as a whole: it keeps the machine's time, shows it, and obeys the few keys that are the host's own."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

import pygame

from formats.errors import BadFile
from retro.host import status_bar
from retro.host.audio import Audio
from retro.host.display import Display
from retro.host.input_queue import InputQueue
from retro.host.key_mapper import unshifted
from retro.host.settings import SettingsFile
from retro.machine.pc import PC
from retro.machine.speaker import Sample
from retro.runtime import home
from retro.runtime.live import LiveRun
from retro.runtime.runner import Runner
from vga.display import BLINK_FRAMES, Pointer

HELP = (
    "Alt+Enter  full screen",
    "Alt+W      whole-number scaling",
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
_NOTE_SECONDS = 6
_SOUND_SLICE = 0.004
_MAX_LAG = 0.08
_DOZE_AFTER, _DOZE = 1.0, 0.05
_MODIFIERS = (pygame.K_LALT, pygame.K_RALT)


class Closed(BaseException):
    """The user closed the window. Like KeyboardInterrupt, it is no fault of whatever was running."""


class Window:
    def __init__(self, title: str, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._file = SettingsFile(warn)
        self.settings = self._file.settings
        self.monitor = Display(title, self.settings)
        self.audio = Audio()
        self.hands = InputQueue(self.monitor.locate)
        self.paused = self.fast = self.helping = False
        self._closing = self._playing = False
        self._dropped: Path | None = None
        self._run: Runner | None = None
        self._shown: object = None
        self._blinking = 0, False
        self._note, self._note_ends = "", 0.0
        self._frame_ends = self._listened = self._stirred = time.monotonic()
        self._keys: dict[str, Callable[[], None]] = {
            "\r": lambda: self.toggle("full_screen"),
            "w": lambda: self.toggle("whole_numbers"),
            "s": self._screenshot,
            "m": lambda: self.toggle("muted"),
            "f": lambda: setattr(self, "fast", not self.fast),
            "p": lambda: setattr(self, "paused", not self.paused),
            "h": lambda: setattr(self, "helping", True),
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.store()
        self.audio.close()
        self.hands.close()
        pygame.quit()

    def play(self, live: LiveRun) -> Path | None:
        """Give the machine the player's input until the program quits, or a file is dropped. Raises `Closed`."""
        pygame.display.set_caption(live.run.port.title)
        self._dropped, self._playing, mode = None, True, None
        while live.pc.running and not self._dropped:
            try:
                self.pace(live.run, live.pc.frame + 1)
            except Closed:
                # What was pressed just before closing still counts.
                while inputs := self.hands.next_frame():
                    live.advance(1, inputs)
                raise
            if live.pc.frame >= 0 and mode != (mode := live.pc.adapter.mode):
                self.hands.point_again()
            live.advance(1, self.hands.next_frame(), breathe=self._breathe)
        return self._dropped

    def pace(self, run: Runner, frame: int) -> None:
        """Show the machine as it is until it is time for `frame`. Raises `Closed`."""
        self._run, pc = run, run.pc
        if run.record.inputs:
            self._stirred = time.monotonic()
        for command in pc.speaker.commands:
            if isinstance(command, Sample) and not self.settings.muted:
                self.audio.play(command)
        for shown in range(pc.frame, frame) if pc.frame >= 0 else ():
            # A player's own time is never hurried: every key that he pressed would repeat.
            fast = self.fast and not (self._playing and pc.waiting)
            self.audio.frame(0 if self.settings.muted or fast else pc.speaker.divisor, pc.rate)
            if not fast or shown % _FAST == 0:
                self._tick(run, shown)
            while self.paused or self.helping:
                self.audio.frame(0, pc.rate)
                self._tick(run, shown)

    def listen(self, run: Runner, first: Callable[[pygame.event.Event], bool]) -> None:
        """For whoever shows `run` himself. `first` sees each event, and says if it took it. Raises `Closed`."""
        self._run = run
        self._take_events(first)
        if self._closing:
            raise Closed

    def note(self, text: str) -> None:
        """Show a few words on the strip for a while."""
        self._note, self._note_ends = text, time.monotonic() + _NOTE_SECONDS

    def warn(self, message: str, brief: str = "") -> None:
        """In full on the console, and on the strip in `brief` or by its first sentence."""
        self._warn(message)
        self.note(brief or message.partition(". ")[0])

    def _tick(self, run: Runner, frame: int) -> None:
        self._present(run, frame)
        now = time.monotonic()
        # After a long thought the lost time is dropped, not made up for in a rush.
        self._frame_ends = max(self._frame_ends, now - _MAX_LAG) + 1 / run.pc.rate
        dozing = not self.audio.sounding and run.pc.waiting and now - self._stirred > _DOZE_AFTER
        napping = dozing and self._frame_ends > now
        if napping:
            # Waking up is most of what a waiting window costs, so it sleeps for several frames and then runs them.
            due, most = run.pc.due, round(_DOZE * run.pc.rate)
            frames = most if due is None else max(1, min(most, due - frame))
            time.sleep(self._frame_ends - now + (frames - 1) / run.pc.rate)
        while (left := self._frame_ends - time.monotonic()) > 0:
            time.sleep(min(left, _SOUND_SLICE) if self.audio.sounding else left)
            self.audio.pump()
        if napping or not dozing or time.monotonic() - self._listened >= _DOZE:
            self._take_events()
        if self._closing:
            raise Closed

    def _present(self, run: Runner, frame: int) -> None:
        adapter, leds = run.pc.adapter, run.pc.keyboard.leds
        pointer, note = adapter.pointer(), self.status()
        blink = frame // BLINK_FRAMES if adapter.mode.text and self._blinks(run) else 0
        state = run.output.picture, leds, pointer and (*pointer[:2], id(pointer.flip)), blink, note, self.helping
        if state != self._shown or self.monitor.stale:
            self._shown = state
            pixels, palette = adapter.scanout(frame), adapter.palette()
            if self.helping:
                status_bar.overlay(pixels, palette, HELP)
            self.monitor.show(pixels, palette, status_bar.strip(leds, note))

    def _blinks(self, run: Runner) -> bool:
        """Whether a text screen has a cursor or characters that do. Most have none, and need no drawing anew."""
        if self._blinking[0] != run.output.picture:
            on, off = (run.pc.adapter.scanout(phase * BLINK_FRAMES) for phase in (0, 3))
            self._blinking = run.output.picture, bool((on != off).any())
        return self._blinking[1]

    def status(self) -> str:
        if self._note and time.monotonic() < self._note_ends:
            return self._note
        states = (("Paused (Alt+P)", self.paused), ("Fast (Alt+F)", self.fast), ("Muted (Alt+M)", self.settings.muted))
        return "  ".join(name for name, holds in states if holds)

    def _breathe(self) -> None:
        if time.monotonic() - self._listened > _SOUND_SLICE:
            self.audio.pump()
            self._take_events()
            if self._run and self._listened >= self._frame_ends:
                self._frame_ends = self._listened + 1 / self._run.pc.rate
                self._present_thinking(self._run.pc)

    def _present_thinking(self, pc: PC) -> None:
        """Thought takes no frames, so the driver has yet to hear of the mouse: the cursor is drawn ahead of it."""
        pointer, pixels = pc.adapter.pointer(), pc.adapter.picture().copy()
        if isinstance(pointer, Pointer):
            (x, y), (known_x, known_y) = self.hands.pointing or pc.mouse.pixel, pc.mouse.pixel
            pointer._replace(x=pointer.x + x - known_x, y=pointer.y + y - known_y).draw(pixels)
        self._shown = None
        self.monitor.show(pixels, pc.adapter.palette(), status_bar.strip(pc.keyboard.leds, self.status()))

    def _take_events(self, first: Callable[[pygame.event.Event], bool] | None = None) -> None:
        events, self._listened = pygame.event.get(), time.monotonic()
        while events:
            event, self._stirred = events.pop(0), self._listened
            if first and first(event):
                continue
            if event.type == pygame.QUIT:
                self._closing = True
            elif event.type == pygame.KEYDOWN:
                typed = events and events[0].type == pygame.TEXTINPUT
                self._key(event, events.pop(0).text if typed else getattr(event, "unicode", ""))
            elif event.type == pygame.DROPFILE:
                self._dropped = self._dropped or Path(event.file)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self.hands.release_all()
            elif event.type in (pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE):
                self.monitor.resized()
            elif event.type == pygame.WINDOWEXPOSED:
                self.monitor.rearrange()
            elif event.type == pygame.MOUSEBUTTONDOWN and (self.helping or self.paused):
                self.helping = False
            elif event.type != pygame.TEXTINPUT or not (self.paused or pygame.key.get_mods() & pygame.KMOD_ALT):
                self.hands.take(event)

    def _key(self, event: pygame.event.Event, text: str) -> None:
        modifiers = getattr(event, "mod", 0)
        cap = "\r" if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) else unshifted(event)
        # The right Alt is AltGr on many layouts, and counts only where it made no character of its own.
        alt = modifiers & pygame.KMOD_LALT or (modifiers & pygame.KMOD_RALT and text.lower() in ("", cap))
        if modifiers & pygame.KMOD_GUI:
            self._closing |= cap == "q"
        elif self.helping:
            self.helping = event.key in _MODIFIERS
        elif alt and not modifiers & pygame.KMOD_CTRL and cap in self._keys:
            self._keys[cap]()
        elif not self.paused:
            self.hands.take(event, text)

    def toggle(self, name: str) -> None:
        """One of the settings' switches."""
        self._file.toggle(name)
        if name == "full_screen":
            self.monitor.open()
        elif name == "whole_numbers":
            self.monitor.rearrange()
            self.note(f"Whole-number scaling is {'on' if self.settings.whole_numbers else 'off'}.")
        else:
            self.audio.stop_sample()

    def _screenshot(self) -> None:
        from retro.runtime.images import save_png

        assert self._run is not None
        adapter = self._run.pc.adapter
        path = home.fresh_path(home.screenshots(), self._run.port.name, ".png")
        try:
            save_png(path, adapter.picture(), adapter.palette())
        except BadFile as error:
            self.warn(f"No screenshot was made. {error}")
        else:
            self._warn(f"Screenshot: {path}")
            self.note(f"Saved {path.name}")
