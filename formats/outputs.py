"""Writes to a path that a user named, without replacing a file of another kind."""

import os
import re
import stat
from pathlib import Path
from typing import NamedTuple

from formats import container
from formats.errors import BadFile
from formats.files import is_folder, read_part, status_of, write_file

_HEAD_BYTES = 1024


class OutputKind(NamedTuple):
    """A kind of file that we write: what a message calls it, and a pattern for its first bytes."""

    title: str
    start: bytes


PNG = OutputKind("a PNG picture", rb"\x89PNG")
GIF = OutputKind("a GIF picture", rb"GIF8[79]a")
JUNIT = OutputKind("a JUnit report", rb"(<\?xml[^>]*>\s*)?<testsuite")
SAVE = OutputKind("a saved game", re.escape(container.MAGIC + container.SAVE))
RECORDING = OutputKind("a recording", re.escape(container.MAGIC + container.RECORDING))


def would_replace(path: Path) -> bool:
    """Tell whether writing to a path would replace a file that holds anything.

    Raise `BadFile` if its folder is forbidden or its name is too long, so that this is known before any work is done.
    """
    if status := status_of(path, "written"):
        return stat.S_ISREG(status.st_mode) and status.st_size > 0
    _check_new(path)
    return False


def check_folder(folder: Path) -> None:
    """Raise `BadFile` if a folder for outputs is forbidden, or is missing and cannot be made."""
    if status_of(folder, "written"):
        _check_access(folder, folder)
    else:
        _check_new(folder)


def _check_new(path: Path) -> None:
    folder = next((parent for parent in path.parents if is_folder(parent, "written")), Path())
    for part in path.parts[len(folder.parts) :]:
        # The system judges a name's length only in a folder that exists.
        status_of(folder / part, "written")
    _check_access(folder, path)


def _check_access(folder: Path, output: Path) -> None:
    if is_folder(folder) and not os.access(folder, os.W_OK | os.X_OK):
        raise BadFile(str(output), "", "it cannot be written: Permission denied")


def other_kind(path: Path, title: str) -> BadFile:
    """Return the error for a file that is in the way of an output, and is not what `title` names."""
    return BadFile(str(path), "", f"this file exists and is not {title}, so it is left alone")


def check_output(path: Path, kind: OutputKind) -> None:
    """Raise `BadFile` if a file of another kind is at the path. A command calls it before it does its work."""
    if would_replace(path) and not re.match(kind.start, read_part(path, 0, _HEAD_BYTES)):
        raise other_kind(path, kind.title)


def write_output(path: Path, data: bytes, kind: OutputKind) -> None:
    """Write a file whole. Raise `BadFile` if that fails, or if a file of another kind is there."""
    check_output(path, kind)
    write_file(path, data)
