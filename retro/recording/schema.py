"""What a recording holds: a header, then a moment for each frame in which anything happened.

These are stored, so a change to a field or a tag needs a new format version (docs/recordings.md).
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from retro.machine.inputs import Input
from retro.rules.game import Setup
from retro.rules.saves import Save
from retro.sdk.game_info import Launch

DiskOp = Literal["read", "listing", "write"]
_Side = Annotated[int, Meta(ge=1, le=2048)]


class Header(Struct, frozen=True):
    release: str
    state_version: int
    launch: Launch


class DiskError(Struct, frozen=True, array_like=True):
    file: str
    place: str
    cause: str
    missing: bool


class DiskResult(Struct, frozen=True, array_like=True):
    """What the disk said about one of the user's files."""

    drive: Literal["given", "home"]
    op: DiskOp
    name: str
    data: bytes = b""
    names: list[str] = []
    refusal: DiskError | None = None


class GameStarted(Struct, frozen=True, array_like=True, tag=1):
    """A new game, or with no `setup` a loaded one."""

    setup: Setup | None
    state_hash: str
    save: Save


class ActionTaken(Struct, frozen=True, array_like=True, tag=2):
    seat: int
    line: str
    state_hash: str
    by_person: bool


class Snapshot(Struct, frozen=True, array_like=True, tag=3):
    """The state as a turn begins, or at a script's `shot`."""

    why: Literal["turn", "shot"]
    round: int
    save: Save


LogEntry = GameStarted | ActionTaken | Snapshot


class Output(Struct, frozen=True, array_like=True):
    """Hashes of the picture with its palette and of the frame's sound commands (0 for none), and the lights."""

    picture: int
    sound: int
    leds: int


class Picture(Struct, frozen=True, array_like=True):
    width: _Side
    height: _Side
    pixels: bytes
    palette: Annotated[bytes, Meta(max_length=768)]

    def __post_init__(self) -> None:
        if len(self.pixels) != self.width * self.height:
            raise ValueError("a picture's pixels do not fit its size")


class FrameRecord(Struct, array_like=True, omit_defaults=True):
    """`output` is there if it changed, and `picture` with each snapshot. The last moment has `end` set."""

    frame: Annotated[int, Meta(ge=0, le=2**40)]
    inputs: list[Input] = []
    output: Output | None = None
    log: list[LogEntry] = []
    disk: list[DiskResult] = []
    picture: Picture | None = None
    end: bool = False
    crash: str = ""
    """What the game raised in this frame."""
