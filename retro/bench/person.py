"""Plays a script at a person's pace: with thought, a mouse that travels, and keys that stay down a while."""

from collections.abc import Sequence
from random import Random

from mouse import LEFT, RIGHT
from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, PointAt
from retro.runtime import gestures
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun

# The least and the most, in milliseconds.
THOUGHT = 500, 3500
AGAIN = 100, 250
"""In place of thought, before the same key or push once more, and between the letters of a word."""
TRAVEL = 200, 600
PRESS = 60, 120
"""Too short for a key or the stick to repeat."""


class Person(Driver):
    """A driver that takes a person's time over each step, and watches each animation to its end.

    Call `LiveRun.seal` when it has finished.
    """

    def __init__(self, live: LiveRun, seed: int = 0) -> None:
        self._random = Random(seed)
        self._last: object = None
        self._holding: set[str] = set()
        super().__init__(live)

    def key(self, name: str) -> None:
        """Think, and then press a key for a moment."""
        self._think(("key", name))
        downs = gestures.chord(name)
        self._press(downs, [KeyUp(down.code) for down in reversed(downs)])

    def type(self, text: str) -> None:
        """Think once, and then type each character."""
        word = object()
        for character in text:
            self._think(word)
            code = keys.code_of_character(character)
            self._press([KeyDown(code, character)], [KeyUp(code)])

    def point(self, x: int | str, y: int | None = None) -> None:
        """Think, and then move the mouse there in a straight line."""
        self._think()
        goal = self._place(x, y)
        left, top = self._pc.mouse.pixel
        frames = self._frames(TRAVEL)
        if (goal.x, goal.y) != (left, top):
            for n in range(1, frames):
                on_the_way = PointAt(left + (goal.x - left) * n // frames, top + (goal.y - top) * n // frames)
                self._live.advance(1, [on_the_way])
        self._do(goal)

    def click(self, x: int | str, y: int | None = None) -> None:
        """Point, and then press the left button for a moment."""
        self.point(x, y)
        self._press([MouseButton(LEFT, True)], [MouseButton(LEFT, False)])

    def rclick(self, x: int | str, y: int | None = None) -> None:
        """Point, and then press the right button for a moment."""
        self.point(x, y)
        self._press([MouseButton(RIGHT, True)], [MouseButton(RIGHT, False)])

    def scroll(self, direction: str) -> None:
        """Think, and then turn the wheel."""
        self._think(("scroll", direction))
        super().scroll(direction)

    def joy(self, what: str) -> None:
        """Think, and then push the stick for a moment."""
        self._think(("joy", what))
        self._press([self._push(what, True)], [self._push(what, False)])

    def hold(self, what: str) -> None:
        """Think, and then hold something down."""
        self._think()
        self._holding.add(what)
        super().hold(what)

    def release(self, what: str) -> None:
        """Let go at once."""
        self._holding.discard(what)
        super().release(what)

    def _think(self, gesture: object = None) -> None:
        """Let time pass before a gesture, but not while something is held, since a game counts how long that lasts."""
        if not self._holding:
            self._run(self._frames(AGAIN if gesture and gesture == self._last else THOUGHT))
        self._last = gesture

    def _press(self, down: Sequence[Input], up: Sequence[Input]) -> None:
        self._live.advance(1, down)
        self._run(self._frames(PRESS), up)

    def _frames(self, milliseconds: tuple[int, int]) -> int:
        return self._random.randint(*milliseconds) * self._pc.rate // 1000

    def _run(self, frames: int, inputs: Sequence[Input] = ()) -> None:
        # Unsealed, so that the file has the chunks that play in a window gives it.
        self._live.advance(frames, inputs)
        self._live.settle()
