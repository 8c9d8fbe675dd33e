"""One frame's input in the words of a script. Whatever a recording holds, the steps are printable and one line each."""

from collections.abc import Sequence

from mouse import LEFT, Stick
from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.runtime import gestures
from retro.runtime.gestures import key_name

_NOTCHES = {way: name for name, way in gestures.DIRECTIONS.items()}


class Wording:
    """It is given every frame's input in turn, since what a step means depends on where the stick is."""

    def __init__(self) -> None:
        self._stick = Stick()

    def steps(self, inputs: Sequence[Input]) -> list[str]:
        match inputs:
            case [PointAt(x, y), MouseButton(button, True), MouseButton(same, False)] if button == same:
                return [f"{_click(button)} {x} {y}"]
            case [KeyDown(code, str(typed)), KeyUp(same)] if code == same and _typeable(code, typed):
                return ['type "' + typed.replace('"', '\\"') + '"']
        codes = [each.code for each in inputs if isinstance(each, KeyDown)]
        steps = [self._step(each) for each in inputs]
        chord = [*map(KeyDown, codes), *map(KeyUp, reversed(codes))]
        if list(inputs) == chord and len(set(codes)) == len(codes):
            return ["key " + "+".join(map(key_name, codes))]
        return steps

    def _step(self, event: Input) -> str:
        match event:
            case PointAt(x, y):
                return f"point {x} {y}"
            case MouseButton(button, down):
                return f"{_verb(down)} {_click(button)}"
            case TurnWheel(right, down):
                return f"scroll {_NOTCHES[right, down]}" if (right, down) in _NOTCHES else f"wheel {right} {down}"
            case KeyUp(code):
                return f"release {key_name(code)}"
            case KeyDown(code, typed):
                return f"hold {key_name(code)}{_typing(code, typed)}"
            case MoveStick():
                return self._push(event)

    def _push(self, event: MoveStick) -> str:
        now = Stick(event.x, event.y, event.buttons)
        if event.stick == 0:
            before, self._stick = self._stick, now
            for push in gestures.PUSHES:
                if now != before == gestures.pushed(before, push, True) and now == gestures.pushed(before, push, False):
                    return f"release joy {push}"
                if now != before and now == gestures.pushed(before, push, True):
                    return f"hold joy {push}"
        return f"stick {'AB'[event.stick]} {now.x} {now.y} {now.buttons}"


def _typing(code: int, typed: str | None) -> str:
    """Nothing for a key such as Enter, which is the same in every layout."""
    if typed is None or (typed in ("", " ") and code not in keys.CHARACTERS and code not in keys.KEYPAD):
        return ""
    return f' as "{typed}"' if typed.isprintable() else f" as U+{ord(typed):04X}"


def _typeable(code: int, typed: str) -> bool:
    # A backslash would be read together with a quote after it.
    return bool(typed) and typed.isprintable() and typed != "\\" and code == keys.code_of_character(typed)


def _click(button: int) -> str:
    return "click" if button == LEFT else "rclick"


def _verb(down: bool) -> str:
    return "hold" if down else "release"
