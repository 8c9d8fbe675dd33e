"""What a recording holds: a header, then a record for each frame in which anything happened.

These are stored, so a change to a field's position or type, or to a tag, needs a new format version
(docs/recordings.md). `Header` is stored by the names of its fields, and the others as arrays.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from retro.machine.inputs import Input
from retro.rules.game import Setup
from retro.rules.saves import MAX_STATE_BYTES, Save
from retro.sdk.game_info import Launch

MAX_FRAME = 2**40
HASH_MASK = 2**32 - 1

DriveName = Literal["given", "home"]
DiskOp = Literal["read", "listing", "write"]
_PictureSide = Annotated[int, Meta(ge=1, le=2048)]


class Header(Struct, frozen=True, omit_defaults=True):
    """The first chunk of a recording: which release made it, and how the run was started."""

    release: str
    state_version: int
    launch: Launch
    actions_only: bool = False
    """Whether its game was played with no machine, so that it holds no input, picture or sound."""


class DiskError(Struct, frozen=True, array_like=True):
    """A `BadFile` that a disk operation raised, as plain data. It was a `MissingFile` if `missing`."""

    file: str
    place: str
    cause: str
    missing: bool


class DiskResult(Struct, frozen=True, array_like=True):
    """One operation on the user's files, and its result: the data read, the names listed, or an error."""

    drive: DriveName
    op: DiskOp
    name: str
    data: bytes = b""
    names: list[str] = []
    error: DiskError | None = None


class GameStarted(Struct, frozen=True, array_like=True, tag=1):
    """The start of a new game, or with no `setup` of a loaded one."""

    setup: Setup | None
    state_hash: str
    save: Save


class ActionTaken(Struct, frozen=True, array_like=True, tag=2):
    """One action, as its line of text, with the hash of the state after it."""

    seat: int
    line: str
    state_hash: str
    by_person: bool


class Snapshot(Struct, frozen=True, array_like=True, tag=3):
    """The state as a turn begins, or at a script's `shot`."""

    why: Literal["turn", "shot"]
    round: int
    save: Save


class ActionUndone(Struct, frozen=True, array_like=True, tag=4):
    """The taking back of the latest action that still stood, with the hash of the state that then holds."""

    seat: int
    state_hash: str


Transition = GameStarted | ActionTaken | ActionUndone
"""A log entry that changes the game's state."""

LogEntry = GameStarted | ActionTaken | ActionUndone | Snapshot


class Output(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Hashes of the picture with its palette, of the frame's sound commands and of an offered state, and the lights.

    A hash of 0 stands for none. Hashes have 32 bits, since a real-time game has some in every frame.
    """

    picture: int
    sound: int
    leds: int
    state: int = 0

    def __post_init__(self) -> None:
        # Version 1 stored all 64 bits.
        force_setattr(self, "picture", self.picture & HASH_MASK)
        force_setattr(self, "sound", self.sound & HASH_MASK)


class Picture(Struct, frozen=True, array_like=True):
    """The screen: a colour index for each pixel, and three bytes for each colour."""

    width: _PictureSide
    height: _PictureSide
    pixels: bytes
    palette: Annotated[bytes, Meta(max_length=768)]

    def __post_init__(self) -> None:
        if len(self.pixels) != self.width * self.height:
            raise ValueError("a picture's pixels do not fit its size")


class FrameRecord(Struct, array_like=True, omit_defaults=True):
    """All that went into the machine and came out of it in one frame.

    `output` is there if it changed, and `picture` with each snapshot. The last record is the end mark, with `end` set.
    A program without turns has a `picture` now and then, and at the end.
    """

    frame: Annotated[int, Meta(ge=0, le=MAX_FRAME)]
    inputs: list[Input] = []
    output: Output | None = None
    log: list[LogEntry] = []
    disk: list[DiskResult] = []
    picture: Picture | None = None
    end: bool = False
    crash: str = ""
    """The name of the exception that the game raised in this frame."""
    state: Annotated[bytes, Meta(max_length=MAX_STATE_BYTES)] | None = None
    """With a picture, the state that the program offers, as MessagePack."""

    @property
    def is_sampled(self) -> bool:
        """Whether it has one of the pictures that a program without turns stores now and then, and at its end."""
        return self.picture is not None and not self.log and (self.output is not None or self.end)

    @property
    def is_shot(self) -> bool:
        """Whether it is a script's `shot`, which has a record of its own."""
        only_shots = all(isinstance(entry, Snapshot) and entry.why == "shot" for entry in self.log)
        return self.picture is not None and only_shots and not self.is_sampled


def transitions_in(log: list[LogEntry]) -> list[Transition]:
    """Return a log's starts of games, actions and undos, without its snapshots."""
    return [entry for entry in log if not isinstance(entry, Snapshot)]
