"""The queue between a host, whose input comes at any time, and the machine, which takes it a frame at a time."""

from collections import deque
from collections.abc import Iterable

from mouse import Stick
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel

MAX_NOTCHES = 20
"""How far the wheel turns in one input."""


class InputQueue:
    """Holds input until its frame. It drops moves that a later one makes needless, and never loses a press."""

    def __init__(self) -> None:
        self._inputs: deque[Input] = deque()
        self._wheel = [0.0, 0.0]

    def add(self, inputs: Iterable[Input]) -> None:
        """Queue some input. A mouse or a stick on its way sends many places a frame, of which the last is kept."""
        for each in inputs:
            if self._inputs and _replaces(each, self._inputs[-1]):
                self._inputs.pop()
            self._inputs.append(each)

    def turn_wheel(self, right: float, down: float) -> None:
        """Queue a turn of the wheel. The fractions of a notch that a touchpad sends add up."""
        totals = self._wheel[0] + right, self._wheel[1] + down
        self._wheel = [total - int(total) for total in totals]
        across, along = (max(-MAX_NOTCHES, min(MAX_NOTCHES, int(total))) for total in totals)
        if across or along:
            self._inputs.append(TurnWheel(across, along))

    def clear(self) -> None:
        """Drop all that is queued."""
        self._inputs.clear()

    @property
    def waiting(self) -> int:
        """How many inputs are queued."""
        return len(self._inputs)

    @property
    def pointing(self) -> tuple[int, int] | None:
        """Where the mouse will be once all that is queued has been delivered, if it has moved."""
        return next(((each.x, each.y) for each in reversed(self._inputs) if isinstance(each, PointAt)), None)

    def next_frame(self) -> list[Input]:
        """Take one frame's input. Nothing goes down and up in the same one, so a program that polls sees each press."""
        inputs: list[Input] = []
        changed: set[tuple[str, int]] = set()
        while self._inputs and (switch := _switch(self._inputs[0])) not in changed:
            inputs.append(self._inputs.popleft())
            if switch:
                changed.add(switch)
        return inputs


def _replaces(new: Input, last: Input) -> bool:
    """Tell whether an input makes the one before it needless, since it only moves the same thing further."""
    if isinstance(new, MoveStick) and isinstance(last, MoveStick):
        same_direction = Stick(new.x, new.y).direction == Stick(last.x, last.y).direction
        return new.stick == last.stick and new.buttons == last.buttons and same_direction
    return isinstance(new, PointAt) and isinstance(last, PointAt)


def _switch(event: Input) -> tuple[str, int] | None:
    """Return what an input presses or lets go of, if anything."""
    match event:
        case KeyDown() | KeyUp():
            return "key", event.code
        case MouseButton():
            return "button", event.button
        case MoveStick():
            return "stick", event.stick
    return None
