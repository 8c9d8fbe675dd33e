"""The window on the desktop: it draws with pygame, and reads its events."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pygame

from formats.errors import BadFile
from retro.host import replay_events, tube
from retro.host.audio import Audio
from retro.host.display import WINDOW_EVENTS, Display
from retro.host.events import UNREADABLE_DROP, EventReader, switch_off_input_methods
from retro.host.input_mapper import InputMapper
from retro.host.key_mapper import unshifted
from retro.runtime import home
from retro.runtime.runner import Runner
from retro.window import status_bar
from retro.window.base import SOUND_SLICE, BaseWindow, ReplayInput
from retro.window.panel import HEIGHT as PANEL_HEIGHT
from vga import Pixels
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
_ALT_KEYS = (pygame.K_LALT, pygame.K_RALT)


class Window(BaseWindow):
    """Connects a running machine to the desktop.

    Every key press and click enters here, and goes through `input_mapper` into `input_queue`.
    """

    audio: Audio

    def __init__(self, title: str, warn: Callable[[str], None]) -> None:
        super().__init__(warn)
        switch_off_input_methods()
        self.display = Display(title, self.settings)
        self._events = EventReader()
        self.audio = Audio()
        self.input_mapper = InputMapper(self.input_queue, self.display.locate)
        self._shown: object = None
        self._shown_pixels: Pixels | None = None
        self._blinking = 0, False
        self._shortcuts |= {"s": self._screenshot, "h": self._show_help}

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        self.audio.close()
        self.input_mapper.close()
        self.display.close()
        pygame.quit()

    async def sleep_until(self, moment: float) -> None:
        """Block until a moment, and keep the sound card supplied."""
        while (left := moment - time.monotonic()) > 0:
            time.sleep(min(left, SOUND_SLICE) if self.audio.sounding else left)
            self.audio.pump()

    def show_replay(self, runner: Runner, pixels: Pixels, palette: Pixels, panel: Pixels, note: str, hint: str) -> None:
        """Draw a replay's picture, its panel and the status bar, if any has changed."""
        below = np.vstack([panel, status_bar.draw(runner.pc.keyboard.leds, note, hint)])
        if pixels is not self._shown_pixels or below.tobytes() != self._shown or self.display.stale:
            self._shown_pixels, self._shown = pixels, below.tobytes()
            self.display.show(pixels, palette, below)

    def set_replaying(self, is_replaying: bool) -> None:
        """Make room for the viewer's panel, or take that back and drop the input that came meanwhile."""
        self.display.make_room(status_bar.HEIGHT + (PANEL_HEIGHT if is_replaying else 0))
        if not is_replaying:
            self.input_mapper.discard_all()

    def _set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def _point_again(self) -> None:
        self.input_mapper.point_again()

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

    def _present_thinking(self, runner: Runner) -> None:
        """Draw the cursor where the host's mouse is. Thought takes no frames, so the machine has yet to hear of it."""
        pc = runner.pc
        pointer, pixels = pc.adapter.pointer(), pc.adapter.picture().copy()
        if isinstance(pointer, Pointer):
            known_x, known_y = pc.mouse.pixel
            x, y = self.input_queue.pointing or (known_x, known_y)
            pointer._replace(x=pointer.x + x - known_x, y=pointer.y + y - known_y).draw(pixels)
        self._shown = None
        self.display.show(pixels, pc.adapter.palette(), status_bar.draw(pc.keyboard.leds, self.status()))

    def _read_events(self, replay: ReplayInput | None) -> bool:
        # While the computer thinks, this is all that runs.
        self.audio.pump()
        in_password = replay is None and self._runner is not None and self._runner.pc.keyboard.takes_password
        has_any = False
        for event in self._events.read(any_script=in_password):
            has_any = True
            if replay and replay_events.handle(event, replay, self.display):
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
        return has_any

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

    def _apply(self, setting: str) -> None:
        if setting == "full_screen":
            self.display.apply_full_screen()
            return
        self.display.rearrange()
        picture, _, (_, rows) = self.display.layout
        if setting == "picture_tube" and self.settings.picture_tube and not tube.line_depth(rows, picture.height):
            self.note("Picture tube on. Scan lines need a larger window.")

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
