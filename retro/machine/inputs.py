"""Everything that a player can do to the machine. Recordings store these, so their tags and fields are fixed."""

from typing import Annotated

from msgspec import Meta, Struct

_Small = Annotated[int, Meta(ge=-0x8000, le=0x7FFF)]
_Code = Annotated[int, Meta(ge=1, le=0x17F)]
_Index = Annotated[int, Meta(ge=0, le=1)]


class KeyDown(Struct, frozen=True, array_like=True, tag=1):
    code: _Code
    typed: Annotated[str, Meta(max_length=1)] | None = None
    """The character by the user's layout. With None, the machine's own US layout decides."""


class KeyUp(Struct, frozen=True, array_like=True, tag=2):
    code: _Code


class PointAt(Struct, frozen=True, array_like=True, tag=3):
    x: _Small
    y: _Small


class MouseButton(Struct, frozen=True, array_like=True, tag=4):
    button: _Index
    down: bool


class TurnWheel(Struct, frozen=True, array_like=True, tag=5):
    right: _Small
    down: _Small


class MoveStick(Struct, frozen=True, array_like=True, tag=6):
    """The whole state of stick A or B, which plugs it in."""

    stick: _Index
    x: _Small
    y: _Small
    buttons: Annotated[int, Meta(ge=0, le=3)]


Input = KeyDown | KeyUp | PointAt | MouseButton | TurnWheel | MoveStick
