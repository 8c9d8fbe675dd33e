"""The viewer in the window: its keys, its mouse and its time."""

import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pygame

from formats.errors import BadFile
from retro.host import panel, status_bar
from retro.host.events import UNREADABLE_DROP
from retro.host.geometry import STATUS_BAR_HEIGHT
from retro.host.key_mapper import unshifted
from retro.host.panel import Command
from retro.host.window import Closed, Window
from retro.machine.speaker import Sample
from retro.replay.playback import Playback
from retro.replay.viewer import SKIP_SECONDS, CannotPlayOn, Viewer
from retro.runtime.live import LiveRun
from vga import Pixels

HELP = (
    "Space       pause or play",
    f"Left Right  {SKIP_SECONDS} seconds, or an action",
    "PgUp PgDn   a turn (or Shift+arrow)",
    ", .         a frame",
    "Home End    start, end",
    "Up Down     faster, slower",
    "Enter       play on from here",
    "Esc         stop seeking, or leave",
    "Alt+Enter   full screen",
    "Alt+W       whole-number scaling",
    "Alt+C       picture-tube look",
    "Alt+S       screenshot",
    "Alt+M       mute",
    "",
    "Any key goes back to the replay.",
)
_KEYS = {
    pygame.K_SPACE: Command.PAUSE,
    pygame.K_LEFT: Command.SKIP_BACK,
    pygame.K_RIGHT: Command.SKIP_FORWARD,
    pygame.K_PAGEUP: Command.TURN_BACK,
    pygame.K_PAGEDOWN: Command.TURN_FORWARD,
    pygame.K_HOME: Command.START,
    pygame.K_END: Command.END,
    pygame.K_UP: Command.FASTER,
    pygame.K_DOWN: Command.SLOWER,
    pygame.K_RETURN: Command.PLAY_ON,
    pygame.K_KP_ENTER: Command.PLAY_ON,
    pygame.K_ESCAPE: Command.CANCEL,
    pygame.K_F1: Command.HELP,
}
_TYPED = {
    ",": Command.FRAME_BACK,
    ".": Command.FRAME_FORWARD,
    "+": Command.FASTER,
    "-": Command.SLOWER,
    "?": Command.HELP,
    "h": Command.HELP,
}
_WITH_ALT = {"p": Command.PAUSE, "f": Command.FASTER, "h": Command.HELP}
_WITH_SHIFT = {Command.SKIP_BACK: Command.TURN_BACK, Command.SKIP_FORWARD: Command.TURN_FORWARD}
_REPEATING = {
    *(Command.SKIP_BACK, Command.SKIP_FORWARD),
    *(Command.TURN_BACK, Command.TURN_FORWARD),
    *(Command.FRAME_BACK, Command.FRAME_FORWARD),
}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07
_WORK_SECONDS, _SEEK_SECONDS, _SOUND_SLICE, _MAX_LAG = 0.012, 0.04, 0.004, 0.08
_NOWHERE = -1, -1


def watch(window: Window, playback: Playback) -> LiveRun | None:
    """Show a recording, and return the game that the user plays on from it, if he does.

    A window that the user has closed raises `Closed` at its next use.
    """
    with suppress(Closed, KeyboardInterrupt):
        return ReplayWindow(window, Viewer(playback)).show()
    return None


class ReplayWindow:
    """Shows a `Viewer` in the window, with its panel, and turns keys and clicks into its commands."""

    def __init__(self, window: Window, viewer: Viewer) -> None:
        self.window = window
        self.viewer = viewer
        self.panel = panel.Panel(viewer)
        self.showing_help = False
        self.leaving = False
        self.live: LiveRun | None = None
        self._pointer = _NOWHERE
        self._dragging = False
        self._held: Command | None = None
        self._repeats_at = 0.0
        self._frame_ends = time.monotonic()
        self._picture: tuple[Pixels, Pixels] | None = None
        self._scanned: object = None
        self._shown: object = None
        self._commands: dict[Command, Callable[[], None]] = {
            Command.PAUSE: viewer.toggle_pause,
            Command.SKIP_BACK: lambda: viewer.skip(-1),
            Command.SKIP_FORWARD: lambda: viewer.skip(1),
            Command.TURN_BACK: lambda: viewer.turn(-1),
            Command.TURN_FORWARD: lambda: viewer.turn(1),
            Command.FRAME_BACK: lambda: viewer.step(-1),
            Command.FRAME_FORWARD: lambda: viewer.step(1),
            Command.START: lambda: viewer.go_to(0),
            Command.END: lambda: viewer.go_to(viewer.index.last_frame),
            Command.FASTER: lambda: viewer.change_speed(1),
            Command.SLOWER: lambda: viewer.change_speed(-1),
            Command.CANCEL: self._cancel,
            Command.PLAY_ON: self._play_on,
            Command.HELP: self._show_help,
        }
        window.display.make_room(panel.HEIGHT + STATUS_BAR_HEIGHT)

    def show(self) -> LiveRun | None:
        """Run until the user leaves, or plays on and so gives a game to return. Raises `Closed`."""
        while self.live is None and not self.leaving:
            self.frame()
        self.window.input_mapper.discard_all()
        self.window.audio.stop_sample()
        self.window.display.make_room(STATUS_BAR_HEIGHT)
        self.window.note("Playing on from here, in a new recording." if self.live else "")
        return self.live

    def frame(self) -> None:
        """Draw, take input, let the viewer work, and wait for the next frame's time. Raises `Closed`."""
        viewer, playback = self.viewer, self.viewer.playback
        self._present()
        self.window.poll_events(playback.replayer.runner, self._handle_event)
        now = time.monotonic()
        before = playback.replayer.runner.record
        if self._held and now >= self._repeats_at:
            self._repeats_at = now + _REPEAT_EVERY
            self._commands[self._held]()
        running = viewer.seeking or not (self.showing_help or self._dragging or self.live)
        audible = running and viewer.playing and viewer.speed == 1 and not viewer.seeking
        if running:
            ends = now + (_SEEK_SECONDS if viewer.seeking else _WORK_SECONDS)
            viewer.tick(lambda: time.monotonic() < ends)
        self._sound(audible and not self.window.settings.muted, playback.replayer.runner.record is not before)
        self._wait()

    def status(self) -> tuple[str, str]:
        """Return the status bar's note, and the hint that it shows when there is no note."""
        viewer, playback = self.viewer, self.viewer.playback
        if viewer.seeking:
            return "", "Seeking... Esc stops here."
        hint = f"Paused at frame {playback.position.frame}." if viewer.paused else "Replay. Esc leaves."
        if playback.by_actions:
            hint = "By actions, on today's screens."
            if viewer.paused:
                hint = f"Paused. {hint}"
        tip = self.panel.tip(*self._pointer)
        # An early end must not be missed, whatever the pointer rests on.
        ending = playback.ending if playback.error or not tip else ""
        return self.window.status() or ending, tip or f"{hint} H: keys"

    def _present(self) -> None:
        viewer, replayer = self.viewer, self.viewer.playback.replayer
        adapter, leds = replayer.runner.pc.adapter, replayer.runner.pc.keyboard.leds
        scanned = replayer.runner, replayer.clock if adapter.mode.text else replayer.runner.pc.frame
        # What a seek passes through would only flicker.
        if self._picture is None or (scanned != self._scanned and not viewer.seeking):
            self._picture = adapter.scanout(max(0, replayer.clock)), adapter.palette()
            self._scanned = scanned
        below = np.vstack([self.panel.draw(self._pointer), status_bar.draw(leds, *self.status())])
        shown = self._scanned, self.showing_help, below.tobytes()
        if shown != self._shown or self.window.display.stale:
            self._shown = shown
            pixels, palette = self._picture
            if self.showing_help:
                pixels = pixels.copy()
                status_bar.overlay(pixels, palette, HELP)
            self.window.display.show(pixels, palette, below)

    def _sound(self, audible: bool, is_new_frame: bool) -> None:
        audio, pc = self.window.audio, self.viewer.playback.replayer.runner.pc
        if not audible:
            audio.stop_sample()
        elif is_new_frame:
            for command in pc.speaker.commands:
                if isinstance(command, Sample):
                    audio.play(command)
        audio.frame(pc.speaker.divisor if audible else 0, pc.rate)

    def _wait(self) -> None:
        audio = self.window.audio
        now = time.monotonic()
        self._frame_ends = now if self.viewer.seeking else max(self._frame_ends, now - _MAX_LAG) + 1 / self.viewer.rate
        while (left := self._frame_ends - time.monotonic()) > 0:
            time.sleep(min(left, _SOUND_SLICE) if audio.sounding else left)
            audio.pump()

    def _handle_event(self, event: pygame.event.Event) -> bool:
        """Act on an event, and return whether it was the viewer's. Others are left to the window."""
        if event.type == pygame.KEYDOWN:
            return self._handle_key(event)
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._held = None
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._handle_mouse(event)
        elif event.type == pygame.JOYBUTTONDOWN:
            self._run(Command.CANCEL if event.button else Command.PAUSE)
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = _NOWHERE
        elif event.type in (pygame.DROPFILE, UNREADABLE_DROP):
            self.window.note("Files cannot be opened during a replay.")
        else:
            return False
        return True

    def _handle_key(self, event: pygame.event.Event) -> bool:
        modifiers, cap = event.mod, unshifted(event)
        if modifiers & pygame.KMOD_GUI:
            return False
        if modifiers & pygame.KMOD_ALT:
            self._run(_WITH_ALT.get(cap))
            return cap in _WITH_ALT
        if self.showing_help:
            self.showing_help = False
            return True
        command = _KEYS.get(event.key) or _TYPED.get(event.unicode.lower()) or _TYPED.get(cap)
        if command in _WITH_SHIFT and modifiers & pygame.KMOD_SHIFT:
            command = _WITH_SHIFT[command]
        self._run(command)
        return True

    def _handle_mouse(self, event: pygame.event.Event) -> None:
        before = self._pointer
        self._pointer = self.window.display.locate_on_status_bar(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if self._dragging and self._pointer[0] != before[0]:
                self.viewer.go_to(self.panel.frame_at(self._pointer[0]))
        elif event.button != pygame.BUTTON_LEFT:
            if (event.type, event.button) == (pygame.MOUSEBUTTONDOWN, pygame.BUTTON_RIGHT):
                self._run(Command.CANCEL)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
            self._held = None
        elif self.showing_help:
            self.showing_help = False
        elif panel.BAR.holds(*self._pointer):
            self._dragging = True
            self.viewer.go_to(self.panel.frame_at(self._pointer[0]))
        else:
            _, is_on_picture = self.window.display.locate(event.pos)
            self._run(Command.PAUSE if is_on_picture else panel.button_at(*self._pointer))

    def _run(self, command: Command | None) -> None:
        if command:
            self._held = command if command in _REPEATING else None
            self._repeats_at = time.monotonic() + _REPEAT_AFTER
            self._commands[command]()

    def _cancel(self) -> None:
        """Stop a seek where it has got to, or else leave."""
        if self.viewer.seeking:
            self.viewer.give_up()
        else:
            self.leaving = True

    def _show_help(self) -> None:
        self.showing_help = True

    def _play_on(self) -> None:
        try:
            self.live = self.viewer.play_on()
        except CannotPlayOn as reason:
            self.window.note(str(reason))
        except BadFile as error:
            self.window.warn(str(error), "It cannot be played on; the console says why.")
