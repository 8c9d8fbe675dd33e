"""Everything that the player does with keys, mouse and pads, queued as the machine's input."""

from collections import deque
from collections.abc import Callable

import pygame

from mouse import LEFT, RIGHT, Stick
from retro.host.key_mapper import KeyMapper
from retro.host.pads import Pads
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel

Locate = Callable[[tuple[int, int]], tuple[tuple[int, int], bool]]
_BUTTONS = {pygame.BUTTON_LEFT: LEFT, pygame.BUTTON_RIGHT: RIGHT}
_MAX_NOTCHES = 20


class InputQueue:
    def __init__(self, locate: Locate) -> None:
        self._locate = locate
        self._typist = KeyMapper()
        self._pads = Pads()
        self._queue: deque[Input] = deque()
        self._buttons: dict[int, int] = {}
        self._wheel = [0.0, 0.0]
        self._resting: tuple[int, int] | None = None

    def take(self, event: pygame.event.Event, text: str = "") -> None:
        """`text` is what a key typed."""
        queue = self._queue
        if event.type == pygame.KEYDOWN:
            self._resting = None
            queue += self._typist.down(event, text)
        elif event.type == pygame.KEYUP:
            queue += self._typist.up(event)
        elif event.type == pygame.TEXTINPUT:
            queue += self._typist.text(event.text)
        elif event.type == pygame.MOUSEMOTION:
            pygame.mouse.set_visible(not self._point(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS:
            if self._point(event.pos):
                button = RIGHT if self._typist.holds_ctrl else _BUTTONS[event.button]
                self._buttons[event.button] = button
                queue.append(MouseButton(button, True))
        elif event.type == pygame.MOUSEBUTTONUP and event.button in self._buttons:
            self._point(event.pos)
            queue.append(MouseButton(self._buttons.pop(event.button), False))
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll(getattr(event, "precise_x", event.x), -getattr(event, "precise_y", event.y))
        else:
            for push in self._pads.take(event):
                # A stick on its way sends many places a frame, of which only the last matters.
                if queue and _as_switches(queue[-1]) == _as_switches(push):
                    queue.pop()
                queue.append(push)

    def release_all(self) -> None:
        """For when the window loses the focus, and so will not hear of keys and buttons going up."""
        self._queue += [*self._typist.release_all(), *self._pads.release_all()]
        self._queue += [MouseButton(button, False) for button in self._buttons.values()]
        self._buttons.clear()

    def forget(self) -> None:
        """Drop what was done while no game was listening."""
        self.release_all()
        self._queue.clear()

    def point_again(self) -> None:
        """A new program or mode centres its cursor, but the next click lands where the mouse is.

        Whoever has pressed a key since he moved the mouse is left alone, lest it choose something for him.
        """
        if self._resting and not self.pointing:
            self._point(self._resting)

    def close(self) -> None:
        self._pads.close()

    @property
    def pointing(self) -> tuple[int, int] | None:
        """Where the mouse will be once all that is queued has been delivered, if it has moved."""
        return next(((each.x, each.y) for each in reversed(self._queue) if isinstance(each, PointAt)), None)

    def next_frame(self) -> list[Input]:
        """One frame's input. Nothing goes down and up in the same one, so a program that polls sees every press."""
        inputs: list[Input] = []
        changed: set[tuple[str, int]] = set()
        while self._queue and (switch := _switch(self._queue[0])) not in changed:
            inputs.append(self._queue.popleft())
            if switch:
                changed.add(switch)
        return inputs

    def _point(self, position: tuple[int, int]) -> bool:
        pixel, inside = self._locate(position)
        self._resting = position if inside else None
        if self._queue and isinstance(self._queue[-1], PointAt):
            self._queue.pop()
        self._queue.append(PointAt(*pixel))
        return inside

    def _scroll(self, right: float, down: float) -> None:
        # Two fingers on a touchpad send fractions of a notch.
        totals = self._wheel[0] + right, self._wheel[1] + down
        self._wheel = [total - int(total) for total in totals]
        across, along = (max(-_MAX_NOTCHES, min(_MAX_NOTCHES, int(total))) for total in totals)
        if across or along:
            self._queue.append(TurnWheel(across, along))


def _as_switches(event: Input) -> object:
    return isinstance(event, MoveStick) and (event.stick, Stick(event.x, event.y).direction, event.buttons)


def _switch(event: Input) -> tuple[str, int] | None:
    """What an input presses or lets go of."""
    match event:
        case KeyDown() | KeyUp():
            return "key", event.code
        case MouseButton():
            return "button", event.button
        case MoveStick():
            return "stick", event.stick
    return None
