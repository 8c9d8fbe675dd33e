"""The automatic recordings: which run was the last, renaming and deleting, and keeping them within their size."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from formats.errors import BadFile
from formats.files import os_errors, read_file, retry, write_file
from formats.names import is_device_name, is_mac_metadata, name_key
from retro.runtime import home, locks

MAX_BYTES = 200 * 2**20
_AUTOMATIC = re.compile(r"(?P<game>.+)-\d{8}-\d{6}-[0-9a-f]{4}\.rec")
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
    folder = home.recordings()
    files = [(status.st_mtime_ns, status.st_size, name) for name, status in _statuses() if _AUTOMATIC.fullmatch(name)]
    total = 0
    for n, (_, size, name) in enumerate(sorted(files, reverse=True)):
        if (total := total + size) > MAX_BYTES and n:
            locks.delete_unused(folder / name)
    return home.fresh_path(home.recordings(), game, ".rec")


def note_elsewhere(game: str, path: Path | None) -> None:
    """Note for `retro resume` that the latest run is not among the automatic recordings. It may fail silently."""
    with suppress(BadFile):
        note = _Elsewhere(1, game, bytes(path.absolute()) if path else None)
        write_file(home.recordings() / _ELSEWHERE, msgspec.json.encode(note))


def rename(path: Path, stem: str) -> Path:
    """Give a recording another name in its folder, and return its path. Raise `BadFile` rather than replace a file."""
    target = path.with_name(f"{stem}.rec")
    _refuse_if_under_way(path)
    if is_device_name(target.name):
        raise BadFile(target.name, "", "Windows keeps this name for a device; choose another")
    with os_errors(str(path), "renamed"), locks.folder_lock(home.folder()):
        others = {name_key(other.name) for other in path.parent.iterdir() if other.name != path.name}
        if name_key(target.name) in others:
            raise BadFile(target.name, "", "there is a file of this name already; choose another")
        noted = _elsewhere()
        retry(lambda: path.rename(target))
    if noted and noted.path == path:
        note_elsewhere(noted.game, target)
    return target


def delete(path: Path) -> None:
    """Delete a recording, or raise `BadFile`."""
    _refuse_if_under_way(path)
    with os_errors(str(path), "deleted"):
        retry(path.unlink)


def _refuse_if_under_way(path: Path) -> None:
    if locks.is_in_use(path):
        raise BadFile(path.name, "", "another window is still recording it")


def latest_first(game: str | None = None) -> list[RecordedRun]:
    """List the past runs, the latest first. With a `game`, those that are named after another are left out."""
    folder = home.recordings()
    runs = [RecordedRun(status.st_mtime_ns, folder / name) for name, status in _statuses(game)]
    if noted := _elsewhere():
        runs.insert(0, noted)
    return sorted(runs, key=lambda run: -run.time)


def _elsewhere() -> RecordedRun | None:
    with suppress(BadFile, OSError, ValueError, msgspec.DecodeError):
        file = home.recordings() / _ELSEWHERE
        note = msgspec.json.decode(read_file(file), type=_Elsewhere)
        named = Path(os.fsdecode(note.path)) if note.path else None
        return RecordedRun((named or file).stat().st_mtime_ns, named, note.game)
    return None


def has_more_than(count: int) -> bool:
    """Tell whether there are more than so many recordings. Only names are read."""
    return any(islice(_entries(None), count, None))


def _entries(game: str | None) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(home.recordings()) as entries:
        for entry in entries:
            automatic = _AUTOMATIC.fullmatch(entry.name)
            if automatic and game and automatic["game"] != game:
                continue
            if entry.name.lower().endswith(".rec") and not is_mac_metadata(entry.name):
                yield entry


def _statuses(game: str | None = None) -> Iterator[tuple[str, os.stat_result]]:
    for entry in _entries(game):
        with suppress(OSError):
            yield entry.name, entry.stat()
