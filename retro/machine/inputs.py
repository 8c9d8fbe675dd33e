"""Everything that a player can do to the machine. Recordings store these, so their tags and fields are fixed."""

from typing import Annotated

from msgspec import Meta, Struct

_Small = Annotated[int, Meta(ge=-0x8000, le=0x7FFF)]
_Code = Annotated[int, Meta(ge=1, le=0x17F)]
_Index = Annotated[int, Meta(ge=0, le=1)]


class KeyDown(Struct, frozen=True, array_like=True, tag=1):
    """The press of a key, by its scan code."""

    code: _Code
    typed: Annotated[str, Meta(max_length=1)] | None = None
    """The character by the user's layout. With None, the machine's own US layout decides."""


class KeyUp(Struct, frozen=True, array_like=True, tag=2):
    """The release of a key, by its scan code."""

    code: _Code


class PointAt(Struct, frozen=True, array_like=True, tag=3):
    """A move of the mouse to a pixel of the screen."""

    x: _Small
    y: _Small


class MouseButton(Struct, frozen=True, array_like=True, tag=4):
    """The press or release of the left (0) or right (1) mouse button."""

    button: _Index
    down: bool


class TurnWheel(Struct, frozen=True, array_like=True, tag=5):
    """A turn of the mouse wheel, in steps to the right and down."""

    right: _Small
    down: _Small


class MoveStick(Struct, frozen=True, array_like=True, tag=6):
    """The whole state of stick A or B, which plugs it in."""

    stick: _Index
    x: _Small
    y: _Small
    buttons: Annotated[int, Meta(ge=0, le=3)]


Input = KeyDown | KeyUp | PointAt | MouseButton | TurnWheel | MoveStick
