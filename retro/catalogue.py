"""Finds the installed games, and the file that a user means."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from formats import container
from formats.errors import BadFile, MissingFile
from formats.files import Folder, match_name, os_errors, read_file, require_file
from retro import home
from retro.rules import saves
from retro.rules.game import AnyGame, Setup
from retro.rules.options import UNATTENDED_ROUNDS, BadUsage, parse_options
from retro.toolkit.port import Port

PathLike = str | os.PathLike[str]
_KINDS = {".SAV": container.SAVE, ".REC": container.RECORDING}


class Found(NamedTuple):
    path: Path
    bundled: bool
    kind: bytes | None = None
    """SAVE or RECORDING; None for a scenario or map."""


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {entry.name: entry for entry in metadata.entry_points(group="retro.games")}


def names() -> list[str]:
    return sorted(_entry_points())


def port(name: str) -> Port:
    if name.lower() not in _entry_points():
        raise BadUsage(f"there is no game {name!r} installed; there is {', '.join(names())}")
    found: Port = _entry_points()[name.lower()].load()
    return found


def port_of_file(name: str, file: str) -> Port:
    """The game that a save or a recording names."""
    try:
        return port(name)
    except BadUsage as error:
        raise BadFile(file, "", str(error)) from None


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed % 2**64


def find(port: Port, file: PathLike | None) -> Found:
    """A file of the user's, else a bundled one, else one of his saves. Letter case and the suffix may be left out."""
    if file is None:
        return Found(port.data / port.default_file, True)
    typed, suffix = os.fspath(file), Path(port.default_file).suffix
    path = Path(typed) if os.path.lexists(typed) else Path(typed.replace("\\", "/"))
    places = [(path.parent, suffix)]
    if path.name == typed:
        places += [(port.data, suffix), (home.of_game(port.name), ".SAV")]
    for folder, ending in places:
        with os_errors(typed, "read"):
            listing = Folder(folder).listing()
            name = match_name(path.name, listing) or match_name(path.name + ending, listing)
        if name:
            found = (folder / name).resolve() if (folder / name).is_symlink() else folder / name
            return Found(found, folder is port.data, kind_of(found))
    if os.path.lexists(path):
        require_file(path, typed)
    ours = ", ".join(sorted(bundled.stem for bundled in port.data.glob(f"*{suffix}")))
    raise MissingFile(typed, "", f"there is no such file; {port.name} comes with {ours}")


def kind_of(path: Path) -> bytes | None:
    with os_errors(str(path), "read"), path.open("rb") as file:
        return container.kind_of(file.read(16)) or _KINDS.get(path.suffix.upper())


@contextmanager
def naming_files_in(folder: Path) -> Iterator[None]:
    """A game knows its files by DOS names alone. This gives their errors the path that the user knows."""
    try:
        yield
    except BadFile as error:
        raise type(error)(str(folder / error.file.replace("\\", "/")), error.place, error.cause) from None


def new_game(
    game: str,
    file: PathLike | None = None,
    *,
    seed: int | None = None,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
) -> AnyGame:
    """A game's rules alone, with no machine."""
    chosen = port(game)
    seats = chosen.rules.seat_counts[0] if seats is None else seats
    chosen.check_seats(seats)
    values = parse_options(chosen.options, options or {})
    found = find(chosen, file)
    if found.kind:
        return chosen.rules.restore(read_save(found.path), str(found.path))
    setup = Setup(found.path.name, found.bundled, choose_seed(seed), seats, {"max_rounds": UNATTENDED_ROUNDS} | values)
    with naming_files_in(found.path.parent):
        return chosen.rules.new(setup, Folder(found.path.parent))


def read_save(path: Path) -> saves.Save:
    return saves.unpack(read_file(path), str(path))


def load_game(path: PathLike) -> AnyGame:
    """The game in a save."""
    save, name = read_save(Path(path)), os.fspath(path)
    return port_of_file(save.game, name).rules.restore(save, name)
