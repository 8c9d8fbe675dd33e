"""The viewer's controls as a picture. They lie under the game's, so they never cover it."""

from typing import NamedTuple

import numpy as np

from retro.host.geometry import NATURAL_WIDTH
from retro.host.status_bar import BRIGHT, CASE, DIM, FACE, FAINT, HOVER, NOTE, PLAYED, write
from retro.replay.viewer import SPEEDS, Viewer
from vga import FONT_8X8, Pixels, Rect

HEIGHT = 40
BAR = Rect(0, 0, NATURAL_WIDTH - 1, 18)
TRACK = Rect(8, 9, 631, 12)
_SNAP = 3


class Button(NamedTuple):
    rect: Rect
    face: str
    tip: str


def _button(left: int, width: int, face: str, tip: str) -> Button:
    return Button(Rect.sized(left, 21, width, 17), face, tip)


BUTTONS = {
    "turn back": _button(8, 26, "|<<", "Turn back (Page Up)"),
    "frame back": _button(36, 22, "<|", "Frame back (comma)"),
    "pause": _button(60, 34, ">", "Pause or play (Space)"),
    "frame forward": _button(96, 22, "|>", "Frame forward (full stop)"),
    "turn forward": _button(120, 26, ">>|", "Turn forward (Page Down)"),
    "slower": _button(154, 17, "-", "Slower (Down)"),
    "faster": _button(209, 17, "+", "Faster (Up)"),
    "play on": _button(467, 144, "Play on from here", "Take over the game as it stands (Enter)"),
    "help": _button(615, 17, "?", "List the keys (H)"),
}
_ARROW = abs(np.arange(9) - 4)[:, None] + np.arange(5) <= 4
_SHAPES = {">": _ARROW, "<": _ARROW[:, ::-1], "|": np.ones((9, 2), bool), " ": np.zeros((9, 1), bool)}


def clock(frame: int, rate: int) -> str:
    minutes, seconds = divmod(max(0, frame) // rate, 60)
    if minutes >= 600:
        return "10h+"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def button_at(x: int, y: int) -> str:
    return next((name for name, button in BUTTONS.items() if button.rect.holds(x, y)), "")


class Panel:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._index = viewer, viewer.index
        self._marks: dict[int, tuple[int, bool]] = {}
        """By column: the turn's frame, and whether a round begins there."""
        round_ = None
        for turn in self._index.turns:
            x = self.x_of(turn.start.frame)
            if turn.round != round_ or x not in self._marks:
                self._marks[x] = turn.start.frame, turn.round != round_
            round_ = turn.round

    def x_of(self, frame: int) -> int:
        return TRACK.left + max(0, frame) * (TRACK.width - 1) // max(1, self._index.last_frame)

    def frame_at(self, x: int) -> int:
        """A turn's mark draws the pointer to it."""
        near = [mark for mark in range(x - _SNAP, x + _SNAP + 1) if mark in self._marks]
        if near and TRACK.left < x < TRACK.right:
            return self._marks[min(near, key=lambda mark: abs(mark - x))][0]
        return max(0, min(TRACK.width - 1, x - TRACK.left)) * self._index.last_frame // (TRACK.width - 1)

    def tip(self, x: int, y: int) -> str:
        if BAR.holds(x, y):
            place = self._index.at_frame(self.frame_at(x))
            round_ = self._index.round_at(place)
            return f"Go to {clock(place.frame, self._viewer.rate)}" + f", round {round_}" * (round_ is not None)
        name = button_at(x, y)
        return BUTTONS[name].tip if name and self._offered(name) else ""

    def draw(self, pointer: tuple[int, int]) -> Pixels:
        viewer, place = self._viewer, self._viewer.position
        pixels = np.full((HEIGHT, NATURAL_WIDTH), CASE, np.uint8)
        self._draw_bar(pixels, pointer)
        for name, button in BUTTONS.items():
            if self._offered(name):
                self._draw_button(pixels, name, button.rect.holds(*pointer))
        _centred(pixels, Rect(171, 21, 208, 37), f"{viewer.speed}x", BRIGHT if viewer.speed == 1 else NOTE)
        time = f"{clock(place.frame, viewer.rate)}/{clock(self._index.last_frame, viewer.rate)}"
        write(pixels, 238, 26, time, BRIGHT, FONT_8X8)
        if (round_ := self._index.round_at(place)) is not None:
            words = f"Round {round_}"[:11]
            write(pixels, 456 - 8 * len(words), 26, words, BRIGHT, FONT_8X8)
        return pixels

    def _offered(self, name: str) -> bool:
        return bool(self._index.turns) or name not in ("turn back", "turn forward", "play on")

    def _draw_bar(self, pixels: Pixels, pointer: tuple[int, int]) -> None:
        pixels[TRACK.slices] = FACE
        # During a seek the knob is at the goal, and the colour shows how far it has got.
        pixels[TRACK._replace(right=self.x_of(self._viewer.playback.position.frame)).slices] = PLAYED
        for x, (_, new_round) in self._marks.items():
            pixels[TRACK.top - (6 if new_round else 3) : TRACK.top, x] = BRIGHT if new_round else DIM
        if BAR.holds(*pointer):
            pixels[3:17, self.x_of(self.frame_at(pointer[0]))] = NOTE
        knob = Rect.sized(self.x_of(self._viewer.position.frame) - 3, TRACK.top - 4, 7, 12)
        pixels[knob.slices] = CASE
        pixels[knob.inset(1).slices] = NOTE if self._viewer.seeking else BRIGHT

    def _draw_button(self, pixels: Pixels, name: str, hovered: bool) -> None:
        viewer, (rect, face, _) = self._viewer, BUTTONS[name]
        idle = {
            "play on": bool(viewer.why_not_play_on),
            "slower": viewer.speed == SPEEDS[0],
            "faster": viewer.speed == SPEEDS[-1],
        }.get(name, False)
        pixels[rect.slices] = HOVER if hovered and not idle else FACE
        pixels[[rect.top, rect.top, rect.bottom, rect.bottom], [rect.left, rect.right] * 2] = CASE
        if name == "pause" and (viewer.playing or (viewer.seeking and not viewer.paused)):
            face = "| |"
        if face[0] in _SHAPES:
            ink = np.hstack([_SHAPES[shape] for shape in " ".join(face)])
            ink = ink.repeat(2, axis=1) if face == ">" else ink
            pixels[rect.centred(ink.shape[1], ink.shape[0]).slices][ink] = BRIGHT
        else:
            _centred(pixels, rect, face, FAINT if idle else BRIGHT)


def _centred(pixels: Pixels, rect: Rect, text: str, colour: int) -> None:
    write(pixels, rect.left + (rect.width + 1 - 8 * len(text)) // 2, rect.top + 5, text, colour, FONT_8X8)
