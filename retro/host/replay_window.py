"""The viewer in the window: its keys, its mouse and its time."""

import time
from collections.abc import Callable

import numpy as np
import pygame

from formats.errors import BadFile
from retro.host import panel, status_bar
from retro.host.geometry import STRIP_HEIGHT
from retro.host.key_mapper import unshifted
from retro.host.window import Window
from retro.machine.speaker import Sample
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
    "Alt+S       screenshot",
    "Alt+M       mute",
    "",
    "Any key goes back to the replay.",
)
_KEYS = {
    pygame.K_SPACE: "pause",
    pygame.K_LEFT: "skip back",
    pygame.K_RIGHT: "skip forward",
    pygame.K_PAGEUP: "turn back",
    pygame.K_PAGEDOWN: "turn forward",
    pygame.K_HOME: "start",
    pygame.K_END: "end",
    pygame.K_UP: "faster",
    pygame.K_DOWN: "slower",
    pygame.K_RETURN: "play on",
    pygame.K_KP_ENTER: "play on",
    pygame.K_ESCAPE: "give up",
    pygame.K_F1: "help",
}
_TYPED = {",": "frame back", ".": "frame forward", "+": "faster", "-": "slower", "?": "help", "h": "help"}
_WITH_ALT = {"p": "pause", "f": "faster", "h": "help"}
_REPEATING = ("skip", "frame", "turn")
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07
_WORK_SECONDS, _SEEK_SECONDS, _SOUND_SLICE, _MAX_LAG = 0.012, 0.04, 0.004, 0.08
_NOWHERE = -1, -1


class ReplayWindow:
    def __init__(self, window: Window, viewer: Viewer) -> None:
        self.window, self.viewer, self.panel = window, viewer, panel.Panel(viewer)
        self.helping = self.leaving = False
        self.live: LiveRun | None = None
        self._pointer = _NOWHERE
        self._dragging = False
        self._held, self._repeats_at = "", 0.0
        self._frame_ends = time.monotonic()
        self._picture: tuple[Pixels, Pixels] | None = None
        self._scanned: object = None
        self._shown: object = None
        self._commands: dict[str, Callable[[], None]] = {
            "pause": viewer.toggle_pause,
            "skip back": lambda: viewer.skip(-1),
            "skip forward": lambda: viewer.skip(1),
            "turn back": lambda: viewer.turn(-1),
            "turn forward": lambda: viewer.turn(1),
            "frame back": lambda: viewer.step(-1),
            "frame forward": lambda: viewer.step(1),
            "start": lambda: viewer.go_to(0),
            "end": lambda: viewer.go_to(viewer.contents.last_frame),
            "faster": lambda: viewer.change_speed(1),
            "slower": lambda: viewer.change_speed(-1),
            "give up": lambda: viewer.give_up() if viewer.seeking else setattr(self, "leaving", True),
            "play on": self._play_on,
            "help": lambda: setattr(self, "helping", True),
        }
        window.monitor.make_room(panel.HEIGHT + STRIP_HEIGHT)

    def show(self) -> LiveRun | None:
        """Until the user plays on, or leaves. Raises `Closed`."""
        while self.live is None and not self.leaving:
            self.frame()
        self.window.hands.forget()
        self.window.audio.stop_sample()
        self.window.monitor.make_room(STRIP_HEIGHT)
        self.window.note("Playing on from here, in a new recording." if self.live else "")
        return self.live

    def frame(self) -> None:
        viewer, playback = self.viewer, self.viewer.playback
        self._present()
        self.window.listen(playback.reel.run, self._take)
        now, before = time.monotonic(), playback.reel.run.record
        if self._held and now >= self._repeats_at:
            self._repeats_at = now + _REPEAT_EVERY
            self._commands[self._held]()
        running = viewer.seeking or not (self.helping or self._dragging or self.live)
        audible = running and viewer.playing and viewer.speed == 1 and not viewer.seeking
        if running:
            ends = now + (_SEEK_SECONDS if viewer.seeking else _WORK_SECONDS)
            viewer.tick(lambda: time.monotonic() < ends)
        self._sound(audible and not self.window.settings.muted, playback.reel.run.record is not before)
        self._wait()

    def status(self) -> tuple[str, str]:
        """News, and what the strip says when there is none."""
        viewer, playback = self.viewer, self.viewer.playback
        if viewer.seeking:
            return "", "Seeking... Esc stops here."
        hint = f"Paused at frame {playback.place.frame}." if viewer.paused else "Replay. Esc leaves."
        if playback.by_actions:
            hint = "Paused. " * viewer.paused + "By actions, on today's screens."
        tip = self.panel.tip(*self._pointer)
        # An early end must not be missed, whatever the pointer rests on.
        ending = playback.ending if playback.trouble or not tip else ""
        return self.window.status() or ending, tip or f"{hint} H: keys"

    def _present(self) -> None:
        viewer, reel = self.viewer, self.viewer.playback.reel
        adapter, leds = reel.run.pc.adapter, reel.run.pc.keyboard.leds
        scanned = reel.run, reel.clock if adapter.mode.text else reel.run.pc.frame
        # What a seek passes through would only flicker.
        if self._picture is None or (scanned != self._scanned and not viewer.seeking):
            self._picture, self._scanned = (adapter.scanout(max(0, reel.clock)), adapter.palette()), scanned
        below = np.vstack([self.panel.draw(self._pointer), status_bar.strip(leds, *self.status())])
        shown = self._scanned, self.helping, below.tobytes()
        if shown != self._shown or self.window.monitor.stale:
            self._shown, (pixels, palette) = shown, self._picture
            if self.helping:
                status_bar.overlay(pixels := pixels.copy(), palette, HELP)
            self.window.monitor.show(pixels, palette, below)

    def _sound(self, audible: bool, fresh: bool) -> None:
        audio, pc = self.window.audio, self.viewer.playback.reel.run.pc
        if not audible:
            audio.stop_sample()
        for command in pc.speaker.commands if audible and fresh else ():
            if isinstance(command, Sample):
                audio.play(command)
        audio.frame(pc.speaker.divisor if audible else 0, pc.rate)

    def _wait(self) -> None:
        audio, now = self.window.audio, time.monotonic()
        self._frame_ends = now if self.viewer.seeking else max(self._frame_ends, now - _MAX_LAG) + 1 / self.viewer.rate
        while (left := self._frame_ends - time.monotonic()) > 0:
            time.sleep(min(left, _SOUND_SLICE) if audio.sounding else left)
            audio.pump()

    def _take(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._key(event)
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._held = ""
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._mouse(event)
        elif event.type == pygame.JOYBUTTONDOWN:
            self._do("give up" if event.button else "pause")
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = _NOWHERE
        elif event.type == pygame.DROPFILE:
            self.window.note("Files cannot be opened during a replay.")
        else:
            return False
        return True

    def _key(self, event: pygame.event.Event) -> bool:
        modifiers, cap = getattr(event, "mod", 0), unshifted(event)
        if modifiers & pygame.KMOD_GUI:
            return False
        if modifiers & pygame.KMOD_ALT:
            self._do(_WITH_ALT.get(cap, ""))
            return cap in _WITH_ALT
        if self.helping:
            self.helping = False
            return True
        name = _KEYS.get(event.key) or _TYPED.get(getattr(event, "unicode", "").lower()) or _TYPED.get(cap, "")
        self._do(name.replace("skip", "turn") if modifiers & pygame.KMOD_SHIFT else name)
        return True

    def _mouse(self, event: pygame.event.Event) -> None:
        before, self._pointer = self._pointer, self.window.monitor.locate_on_strip(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if self._dragging and self._pointer[0] != before[0]:
                self.viewer.go_to(self.panel.frame_at(self._pointer[0]))
        elif event.button != pygame.BUTTON_LEFT:
            if (event.type, event.button) == (pygame.MOUSEBUTTONDOWN, pygame.BUTTON_RIGHT):
                self._do("give up")
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging, self._held = False, ""
        elif self.helping:
            self.helping = False
        elif panel.BAR.holds(*self._pointer):
            self._dragging = True
            self.viewer.go_to(self.panel.frame_at(self._pointer[0]))
        else:
            self._do("pause" if self.window.monitor.locate(event.pos)[1] else panel.button_at(*self._pointer))

    def _do(self, name: str) -> None:
        if name:
            self._held = name if name.startswith(_REPEATING) else ""
            self._repeats_at = time.monotonic() + _REPEAT_AFTER
            self._commands[name]()

    def _play_on(self) -> None:
        try:
            self.live = self.viewer.play_on()
        except CannotPlayOn as reason:
            self.window.note(str(reason))
        except BadFile as error:
            self.window.warn(str(error), "It cannot be played on; the console says why.")
