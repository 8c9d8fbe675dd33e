"""What a game has on the disk: its scenarios, and the user's saves."""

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
from retro.runtime import catalogue, home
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
    return [item for _, item in sorted(_saves_with_times(port), reverse=True)]


def has_saves(port: Port) -> bool:
    """Tell whether the user has a saved game."""
    return any(_saves_with_times(port))


def _saves_with_times(port: Port) -> Iterator[tuple[float, Item]]:
    for path in _files(home.of_game(port.name)):
        with suppress(BadFile, OSError):
            kind, time = catalogue.kind_of(path), path.stat().st_mtime
            if kind == container.SAVE:
                yield time, Item(tidy(path.name), _when(time), path)
            elif kind and _is_private_save(port, path):
                yield time, Item(tidy(path.name), f"{port.private_play.manner}, {_when(time)}", path)


def _is_private_save(port: Port, path: Path) -> bool:
    """Tell whether one of our container files is of a kind that the game lists as its own, for private play."""
    start = read_part(path, 0, _SIGNATURE_BYTES)
    return any(listed.format.recognise(start) for listed in port.formats())


def _files(folder: Path) -> list[Path]:
    try:
        return [folder / name for name, _ in Folder(folder).walk()]
    except BadFile:
        return []


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
