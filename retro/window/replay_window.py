"""The viewer in the window: its keys, its mouse and its time."""

import time
from collections.abc import Callable
from contextlib import suppress

from formats.errors import BadFile
from retro.machine.speaker import Sample
from retro.replay.playback import Playback
from retro.replay.viewer import SKIP_SECONDS, CannotPlayOn, Viewer
from retro.runtime.live import LiveRun
from retro.window import panel, status_bar
from retro.window.base import MAX_LAG, BaseWindow, Closed
from retro.window.panel import Command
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
    "Space": Command.PAUSE,
    "Left": Command.SKIP_BACK,
    "Right": Command.SKIP_FORWARD,
    "PageUp": Command.TURN_BACK,
    "PageDown": Command.TURN_FORWARD,
    "Home": Command.START,
    "End": Command.END,
    "Up": Command.FASTER,
    "Down": Command.SLOWER,
    "Enter": Command.PLAY_ON,
    "Esc": Command.CANCEL,
    "F1": Command.HELP,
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
_WORK_SECONDS, _SEEK_SECONDS = 0.012, 0.04
_NOWHERE = -1, -1


async def watch(window: BaseWindow, playback: Playback) -> LiveRun | None:
    """Show a recording, and return the game that the user plays on from it, if he does.

    A window that the user has closed raises `Closed` at its next use.
    """
    with suppress(Closed, KeyboardInterrupt):
        return await ReplayWindow(window, Viewer(playback)).show()
    return None


class ReplayWindow:
    """Shows a `Viewer` in the window, with its panel, and turns keys and clicks into its commands."""

    def __init__(self, window: BaseWindow, viewer: Viewer) -> None:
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
        window.set_replaying(True)

    async def show(self) -> LiveRun | None:
        """Run until the user leaves, or plays on and so gives a game to return. Raises `Closed`."""
        while self.live is None and not self.leaving:
            await self.frame()
        self.window.audio.stop_sample()
        self.window.set_replaying(False)
        self.window.note("Playing on from here, in a new recording." if self.live else "")
        return self.live

    async def frame(self) -> None:
        """Draw, take input, let the viewer work, and wait for the next frame's time. Raises `Closed`."""
        viewer, playback = self.viewer, self.viewer.playback
        self._present()
        self.window.poll_events(playback.replayer.runner, self)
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
        now = time.monotonic()
        self._frame_ends = now if viewer.seeking else max(self._frame_ends, now - MAX_LAG) + 1 / viewer.rate
        await self.window.sleep_until(self._frame_ends)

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
        runner, adapter = replayer.runner, replayer.runner.pc.adapter
        scanned = runner, replayer.clock if adapter.mode.text else runner.pc.frame
        # What a seek passes through would only flicker.
        if self._picture is None or (scanned != self._scanned and not viewer.seeking):
            self._picture = adapter.scanout(max(0, replayer.clock)), adapter.palette()
            self._scanned = scanned
        pixels, palette = self._picture
        if self.showing_help:
            pixels = pixels.copy()
            status_bar.overlay(pixels, palette, HELP)
        self.window.show_replay(runner, pixels, palette, self.panel.draw(self._pointer), *self.status())

    def _sound(self, audible: bool, is_new_frame: bool) -> None:
        audio, pc = self.window.audio, self.viewer.playback.replayer.runner.pc
        if not audible:
            audio.stop_sample()
        elif is_new_frame:
            for command in pc.speaker.commands:
                if isinstance(command, Sample):
                    audio.play(command)
        audio.frame(pc.speaker.divisor if audible else 0, pc.rate)

    # As the window's `ReplayInput`.

    def press_key(self, name: str, typed: str, shift: bool) -> None:
        """Take a key by its name, or by the character that it typed."""
        if self.showing_help:
            self.showing_help = False
            return
        command = _TYPED.get(typed.lower()) or _KEYS.get(name)
        self.run(_WITH_SHIFT[command] if shift and command in _WITH_SHIFT else command)

    def press_alt(self, letter: str) -> bool:
        """Take a key with Alt, and return whether it is the viewer's."""
        self.run(_WITH_ALT.get(letter))
        return letter in _WITH_ALT

    def release_keys(self) -> None:
        """Stop a held key's repeats."""
        self._held = None

    def point(self, place: tuple[int, int] | None) -> None:
        """Follow the pointer, which may be dragging the knob."""
        before, self._pointer = self._pointer, place or _NOWHERE
        if place and self._dragging and place[0] != before[0]:
            self.viewer.go_to(self.panel.frame_at(place[0]))

    def press_button(self, is_on_picture: bool) -> None:
        """Take a press of the left button, where the pointer is."""
        if self.showing_help:
            self.showing_help = False
        elif panel.BAR.holds(*self._pointer):
            self._dragging = True
            self.viewer.go_to(self.panel.frame_at(self._pointer[0]))
        else:
            self.run(Command.PAUSE if is_on_picture else panel.button_at(*self._pointer))

    def release_button(self) -> None:
        """End a drag, or a button's repeats."""
        self._dragging = False
        self._held = None

    def refuse_file(self) -> None:
        """Answer a file that was dropped."""
        self.window.note("Files cannot be opened during a replay.")

    def run(self, command: Command | None) -> None:
        """Carry out a command. A step repeats while its key or button is held."""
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
