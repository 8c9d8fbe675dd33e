"""Draws the viewer's position bar and buttons. They lie under the game's picture, so they never cover it."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from retro.replay.viewer import SPEEDS, Viewer
from retro.window.status_bar import BRIGHT, CASE, DIM, FACE, FAINT, HOVER, NOTE, PLAYED, WIDTH, write
from vga import FONT_8X8, Pixels, Rect

HEIGHT = 40
BAR = Rect(0, 0, WIDTH - 1, 18)
TRACK = Rect(8, 9, 631, 12)
_SNAP = 3


class Command(Enum):
    """What the user can ask of the viewer, by a key or a button."""

    PAUSE = auto()
    SKIP_BACK = auto()
    SKIP_FORWARD = auto()
    TURN_BACK = auto()
    TURN_FORWARD = auto()
    FRAME_BACK = auto()
    FRAME_FORWARD = auto()
    START = auto()
    END = auto()
    FASTER = auto()
    SLOWER = auto()
    PLAY_ON = auto()
    CANCEL = auto()
    HELP = auto()


class Button(NamedTuple):
    """A button's area, its label or the characters of its symbol, and the tip that is shown under the pointer."""

    rect: Rect
    face: str
    tip: str


def _button(left: int, width: int, face: str, tip: str) -> Button:
    return Button(Rect.sized(left, 21, width, 17), face, tip)


BUTTONS = {
    Command.TURN_BACK: _button(8, 26, "|<<", "Turn back (Page Up)"),
    Command.FRAME_BACK: _button(36, 22, "<|", "Frame back (comma)"),
    Command.PAUSE: _button(60, 34, ">", "Pause or play (Space)"),
    Command.FRAME_FORWARD: _button(96, 22, "|>", "Frame forward (full stop)"),
    Command.TURN_FORWARD: _button(120, 26, ">>|", "Turn forward (Page Down)"),
    Command.SLOWER: _button(154, 17, "-", "Slower (Down)"),
    Command.FASTER: _button(209, 17, "+", "Faster (Up)"),
    Command.PLAY_ON: _button(448, 144, "Play on from here", "Take over the game as it stands (Enter)"),
    Command.HELP: _button(596, 17, "?", "List the keys (H)"),
    Command.CANCEL: _button(615, 17, "x", "Stop seeking, or leave (Esc)"),
}
_ARROW = abs(np.arange(9) - 4)[:, None] + np.arange(5) <= 4
_SHAPES = {">": _ARROW, "<": _ARROW[:, ::-1], "|": np.ones((9, 2), bool), " ": np.zeros((9, 1), bool)}


def clock(frame: int, rate: int) -> str:
    """Return the time of a frame, in minutes and seconds with any hours."""
    minutes, seconds = divmod(max(0, frame) // rate, 60)
    if minutes >= 600:
        return "10h+"
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def button_at(x: int, y: int) -> Command | None:
    """Return the command of the button at a pixel of the panel, if there is one."""
    return next((command for command, button in BUTTONS.items() if button.rect.holds(x, y)), None)


class Panel:
    """The viewer's controls as a picture, and what lies at each of its pixels."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._index = viewer.index
        self._ticks: dict[int, tuple[int, bool]] = {}
        """The ticks on the bar, by column: the turn's frame, and whether a round begins there."""
        round_ = None
        for turn in self._index.turns:
            x = self.x_of(turn.start.frame)
            if turn.round != round_ or x not in self._ticks:
                self._ticks[x] = turn.start.frame, turn.round != round_
            round_ = turn.round

    def x_of(self, frame: int) -> int:
        """Return the column of a frame on the bar."""
        return TRACK.left + max(0, frame) * (TRACK.width - 1) // max(1, self._index.last_frame)

    def frame_at(self, x: int) -> int:
        """Return the frame at a column of the bar, which is a turn's first if its tick is near."""
        near = [tick for tick in range(x - _SNAP, x + _SNAP + 1) if tick in self._ticks]
        if near and TRACK.left < x < TRACK.right:
            return self._ticks[min(near, key=lambda tick: abs(tick - x))][0]
        return max(0, min(TRACK.width - 1, x - TRACK.left)) * self._index.last_frame // (TRACK.width - 1)

    def tip(self, x: int, y: int) -> str:
        """Say what a click at a pixel would do."""
        if BAR.holds(x, y):
            position = self._index.at_frame(self.frame_at(x))
            round_ = self._index.round_at(position)
            tip = f"Go to {clock(position.frame, self._viewer.rate)}"
            return tip if round_ is None else f"{tip}, round {round_}"
        command = button_at(x, y)
        return BUTTONS[command].tip if command and self._is_offered(command) else ""

    def draw(self, pointer: tuple[int, int]) -> Pixels:
        """Return the panel's picture, with whatever is under the pointer highlighted."""
        viewer, position = self._viewer, self._viewer.position
        pixels = np.full((HEIGHT, WIDTH), CASE, np.uint8)
        self._draw_bar(pixels, pointer)
        for command, button in BUTTONS.items():
            if self._is_offered(command):
                self._draw_button(pixels, command, button.rect.holds(*pointer))
        _centred(pixels, Rect(171, 21, 208, 37), f"{viewer.speed}x", BRIGHT if viewer.speed == 1 else NOTE)
        time = f"{clock(position.frame, viewer.rate)}/{clock(self._index.last_frame, viewer.rate)}"
        write(pixels, 238, 26, time, BRIGHT, FONT_8X8)
        if (round_ := self._index.round_at(position)) is not None:
            words = f"Round {round_}"[:10]
            write(pixels, 442 - 8 * len(words), 26, words, BRIGHT, FONT_8X8)
        return pixels

    def _is_offered(self, command: Command) -> bool:
        return bool(self._index.turns) or command not in (Command.TURN_BACK, Command.TURN_FORWARD, Command.PLAY_ON)

    def _draw_bar(self, pixels: Pixels, pointer: tuple[int, int]) -> None:
        pixels[TRACK.slices] = FACE
        # During a seek the knob is at the goal, and the colour shows how far it has got.
        pixels[TRACK._replace(right=self.x_of(self._viewer.playback.position.frame)).slices] = PLAYED
        for x, (_, new_round) in self._ticks.items():
            pixels[TRACK.top - (6 if new_round else 3) : TRACK.top, x] = BRIGHT if new_round else DIM
        if BAR.holds(*pointer):
            pixels[3:17, self.x_of(self.frame_at(pointer[0]))] = NOTE
        knob = Rect.sized(self.x_of(self._viewer.position.frame) - 3, TRACK.top - 4, 7, 12)
        pixels[knob.slices] = CASE
        pixels[knob.inset(1).slices] = NOTE if self._viewer.seeking else BRIGHT

    def _draw_button(self, pixels: Pixels, command: Command, hovered: bool) -> None:
        viewer = self._viewer
        rect, face, _ = BUTTONS[command]
        disabled = {
            Command.PLAY_ON: bool(viewer.why_not_play_on),
            Command.SLOWER: viewer.speed == SPEEDS[0],
            Command.FASTER: viewer.speed == SPEEDS[-1],
        }.get(command, False)
        pixels[rect.slices] = HOVER if hovered and not disabled else FACE
        pixels[[rect.top, rect.top, rect.bottom, rect.bottom], [rect.left, rect.right] * 2] = CASE
        if command == Command.PAUSE and (viewer.playing or (viewer.seeking and not viewer.paused)):
            face = "| |"
        if face[0] in _SHAPES:
            ink = np.hstack([_SHAPES[shape] for shape in " ".join(face)])
            if face == ">":
                ink = ink.repeat(2, axis=1)
            pixels[rect.centred(ink.shape[1], ink.shape[0]).slices][ink] = BRIGHT
        else:
            _centred(pixels, rect, face, FAINT if disabled else BRIGHT)


def _centred(pixels: Pixels, rect: Rect, text: str, colour: int) -> None:
    write(pixels, rect.left + (rect.width + 1 - 8 * len(text)) // 2, rect.top + 5, text, colour, FONT_8X8)
