"""The result of verifying or updating a recording. It is plain data, since it comes back from a worker process."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from formats.files import os_errors, write_file

Kind = Literal[
    "", "picture only", "sound or lights", "picture, and sound or lights", "screens", "rules", "state", "crash", "cut"
]
"""The kinds of failure, as docs/recordings.md explains them, and "" for none."""

PICTURES = ("frame", "expected", "actual", "difference")
MAX_STATE_CHANGES = 40
_MAX_TRACEBACK_FRAMES = 8


class StateChange(NamedTuple):
    """A value in a game's state that is not as recorded, by its path in the state."""

    path: str
    expected: str | None
    """None for a field that is new."""
    actual: str | None
    """None for one that is gone."""

    def __str__(self) -> str:
        if self.expected is None:
            return f"{self.path}: new, is {self.actual}"
        if self.actual is None:
            return f"{self.path}: gone, was {self.expected}"
        return f"{self.path}: {self.expected} -> {self.actual}"


def state_lines(changes: Sequence[StateChange]) -> list[str]:
    """Return an indented line for each change, up to the limit."""
    more = ["  and more"] if len(changes) > MAX_STATE_CHANGES else []
    return [f"  {change}" for change in changes[:MAX_STATE_CHANGES]] + more


@dataclass(frozen=True)
class Verdict:
    """Whether a recording still goes the same way, and the evidence if it does not."""

    ok: bool
    message: str
    kind: Kind = ""
    frame: int | None = None
    """The first frame that differs."""
    notes: Sequence[str] = ()
    state_changes: Sequence[StateChange] = ()
    """One more than `MAX_STATE_CHANGES` if there are more."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """PNG files, by the names in `PICTURES`."""
    changed: bool = False
    """Whether the file was updated."""

    @property
    def details(self) -> list[str]:
        """The lines to go under the message."""
        return [*self.notes, *state_lines(self.state_changes)]

    def write_pictures(self, folder: Path) -> list[Path]:
        """Write its pictures in place of those of an earlier verdict, and return their paths. Raise `BadFile`."""
        if not self.pictures:
            return []
        for name, data in self.pictures.items():
            write_file(folder / f"{name}.png", data)
        for name in PICTURES:
            if name not in self.pictures:
                stale = folder / f"{name}.png"
                with os_errors(str(stale), "written"):
                    stale.unlink(missing_ok=True)
        return [folder / f"{name}.png" for name in self.pictures]


def crash_verdict(error: Exception, where: str, frame: int | None) -> Verdict:
    """Return the verdict on a game that raised an exception, with the end of its traceback."""
    trace = "".join(traceback.format_exception(error, limit=-_MAX_TRACEBACK_FRAMES)).splitlines()
    return Verdict(False, f"crash: {where}: {type(error).__name__}: {error}", "crash", frame, trace)
