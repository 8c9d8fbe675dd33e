"""What a game has on the disk: its scenarios, the user's saves, and its recordings."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from formats import container
from formats.errors import BadFile
from formats.files import Folder, read_file
from retro.recording.file import Recording
from retro.runtime import auto_recordings, catalogue, home
from retro.sdk.port import Port


class Item(NamedTuple):
    name: str
    remark: str
    path: Path


def scenarios(port: Port) -> list[Item]:
    """Ours, then the user's."""
    items = []
    ending = (port.file_pattern or port.suffix).upper()
    for path in _files(port.data) + _files(home.of_game(port.name)) if ending else ():
        if path.name.upper().endswith(ending):
            title = ""
            with suppress(BadFile):
                title = port.title_of(read_file(path), path.name) if port.title_of else ""
            items.append(Item(path.stem.upper(), title + " (yours)" * (not path.is_relative_to(port.data)), path))
    return items


def saves(port: Port) -> list[Item]:
    """The latest first."""
    found = []
    for path in _files(home.of_game(port.name)):
        with suppress(BadFile, OSError):
            if (kind := catalogue.kind_of(path)) in (container.SAVE, container.MAIL):
                time = path.stat().st_mtime
                found.append((time, Item(path.name, "by mail, " * (kind == container.MAIL) + _when(time), path)))
    return [item for _, item in sorted(found, reverse=True)]


def recordings(port: Port) -> list[Item]:
    """The latest first."""
    items = []
    for kept in auto_recordings.latest_first():
        with suppress(BadFile):
            if kept.path and (launch := Recording(kept.path).header.launch).game == port.name:
                what = "editor" if launch.editing is not None else "resumed" if launch.save else Path(launch.file).stem
                named = "" if auto_recordings.is_automatic(kept.path) else f", kept as {kept.path.stem}"
                items.append(Item(_when(kept.time / 1e9), what + named, kept.path))
    return items


def _files(folder: Path) -> list[Path]:
    try:
        return [folder / name for name, _ in Folder(folder).walk()]
    except BadFile:
        return []


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
