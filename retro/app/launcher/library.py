"""What a game has on the disk: its scenarios, the user's saves, and its recordings."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from formats import container
from formats.errors import BadFile
from formats.files import Folder, read_file, read_part
from formats.names import name_key
from formats.text import tidy
from retro.recording.file import Recording
from retro.runtime import auto_recordings, catalogue, home
from retro.sdk.game_info import Launch
from retro.sdk.port import Port

_SIGNATURE_BYTES = 16


class Item(NamedTuple):
    """A file as the launcher lists it."""

    name: str
    remark: str
    path: Path


def scenarios(port: Port) -> list[Item]:
    """List a game's scenarios or maps: the bundled ones, and then the user's."""
    ending = catalogue.ending(port).upper()
    if not ending:
        return []
    items = []
    for path in _files(port.data) + _files(home.of_game(port.name)):
        if path.name.upper().endswith(ending):
            title = ""
            with suppress(BadFile):
                title = port.title_of(read_file(path), path.name) if port.title_of else ""
            remark = title if path.is_relative_to(port.data) else f"{title} (yours)"
            items.append(Item(name_key(path.stem), remark, path))
    return items


def saves(port: Port) -> list[Item]:
    """List the user's saved games, the latest first."""
    found = []
    for path in _files(home.of_game(port.name)):
        with suppress(BadFile, OSError):
            kind, time = catalogue.kind_of(path), path.stat().st_mtime
            if kind == container.SAVE:
                found.append((time, Item(tidy(path.name), _when(time), path)))
            elif kind and _is_private_save(port, path):
                found.append((time, Item(tidy(path.name), f"{port.private_play.manner}, {_when(time)}", path)))
    return [item for _, item in sorted(found, reverse=True)]


def _is_private_save(port: Port, path: Path) -> bool:
    """Tell whether one of our container files is of a kind that the game lists as its own, for private play."""
    start = read_part(path, 0, _SIGNATURE_BYTES)
    return any(listed.format.recognise(start) for listed in port.formats())


def recordings(port: Port) -> Iterator[Item]:
    """Yield the recordings of a game that `retro resume` knows of, the latest first."""
    for kept in auto_recordings.latest_first(port.name):
        with suppress(BadFile):
            if kept.path and (launch := Recording(kept.path).header.launch).game == port.name:
                named = "" if auto_recordings.is_automatic(kept.path) else f", kept as {kept.path.stem}"
                yield Item(_when(kept.time / 1e9), tidy(_subject(launch) + named), kept.path)


def _subject(launch: Launch) -> str:
    """Say in a word what a run was of."""
    if launch.editing is not None:
        return "editor"
    return "resumed" if launch.save else Path(launch.file).stem


def _files(folder: Path) -> list[Path]:
    try:
        return [folder / name for name, _ in Folder(folder).walk()]
    except BadFile:
        return []


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
