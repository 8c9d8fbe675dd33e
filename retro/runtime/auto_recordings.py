"""The automatic recordings: which run was the last, and keeping them within their size."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from formats.errors import BadFile
from formats.files import read_file, write_file
from retro.runtime import home, locks

MAX_BYTES = 200 * 2**20
_AUTOMATIC = re.compile(r".+-\d{8}-\d{6}-[0-9a-f]{4}\.rec")
_ELSEWHERE = "elsewhere.json"


class RecordedRun(NamedTuple):
    """A past run: its recording, or no `path` if it was private and lies among the game's own autosaves."""

    time: int
    path: Path | None
    game: str = ""


class _Elsewhere(msgspec.Struct):
    version: Literal[1]
    game: str
    path: bytes | None


def is_automatic(path: Path) -> bool:
    """Tell whether a recording was made automatically, and so may be deleted to make room."""
    return path.parent == home.recordings() and bool(_AUTOMATIC.fullmatch(path.name))


def fresh_path(game: str) -> Path:
    """Return a path for a new recording. The oldest go to make room, but never the last, nor one under way."""
    files = []
    for path in _recordings():
        with suppress(OSError):
            if is_automatic(path):
                status = path.stat()
                files.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for n, (_, size, path) in enumerate(sorted(files, reverse=True)):
        if (total := total + size) > MAX_BYTES and n:
            locks.delete_unused(path)
    return home.fresh_path(home.recordings(), game, ".rec")


def note_elsewhere(game: str, path: Path | None) -> None:
    """Note for `retro resume` that the latest run is not among the automatic recordings. It may fail silently."""
    with suppress(BadFile):
        note = _Elsewhere(1, game, bytes(path.absolute()) if path else None)
        write_file(home.recordings() / _ELSEWHERE, msgspec.json.encode(note))


def latest_first() -> list[RecordedRun]:
    """List the past runs, the latest first."""
    runs = []
    for path in _recordings():
        with suppress(OSError):
            runs.append(RecordedRun(path.stat().st_mtime_ns, path))
    with suppress(BadFile, OSError, ValueError, msgspec.DecodeError):
        file = home.recordings() / _ELSEWHERE
        note = msgspec.json.decode(read_file(file), type=_Elsewhere)
        named = Path(os.fsdecode(note.path)) if note.path else None
        runs.insert(0, RecordedRun((named or file).stat().st_mtime_ns, named, note.game))
    return sorted(runs, key=lambda run: -run.time)


def _recordings() -> Iterator[Path]:
    with suppress(OSError):
        yield from home.recordings().glob("*.rec")
