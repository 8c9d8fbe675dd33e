"""Writes to a path that a user named, without replacing a file of another kind."""

import re
from pathlib import Path
from typing import NamedTuple

from formats import container
from formats.errors import BadFile
from formats.files import os_errors, read_part, write_file

_HEAD_BYTES = 1024


class OutputKind(NamedTuple):
    """A kind of file that we write: what a message calls it, and a pattern for its first bytes."""

    title: str
    start: bytes


PNG = OutputKind("a PNG picture", rb"\x89PNG")
GIF = OutputKind("a GIF picture", rb"GIF8[79]a")
JUNIT = OutputKind("a JUnit report", rb"(<\?xml[^>]*>\s*)?<testsuite")
SAVE = OutputKind("a saved game", re.escape(container.MAGIC + container.SAVE))


def would_replace(path: Path) -> bool:
    """Tell whether writing to a path would replace a file that holds anything."""
    with os_errors(str(path), "written"):
        return path.is_file() and path.stat().st_size > 0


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
