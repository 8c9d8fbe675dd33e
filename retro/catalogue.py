"""Finds the installed games, and the file that a user means."""

import os
import secrets
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from formats import container
from formats.disks import mount
from formats.disks.volume import Names, Volume
from formats.errors import BadFile, MissingFile, within
from formats.files import Folder, Handful, match_name, os_errors, read_file, require_file
from retro import home
from retro.rules import saves
from retro.rules.game import AnyGame, Setup
from retro.rules.options import UNATTENDED_ROUNDS, BadUsage, parse_options
from retro.toolkit.port import Port

PathLike = str | os.PathLike[str]
_KINDS = {".SAV": container.SAVE, ".REC": container.RECORDING}


class Found(NamedTuple):
    place: Path
    """The folder or archive."""
    drive: Folder | Volume | Handful
    names: tuple[str, ...]
    """The file in it, or the several that the user has yet to choose from."""
    bundled: bool = False
    kind: bytes | None = None
    """SAVE or RECORDING; None for a scenario or map."""

    @property
    def name(self) -> str:
        if len(self.names) > 1:
            listed = ", ".join(self.names[:20]) + ", ..." * (len(self.names) > 20)
            raise BadFile(str(self.place), "", f"it holds {listed}; name one, as in {self.place / self.names[0]}")
        return self.names[0]

    @property
    def path(self) -> Path:
        return self.place / self.names[0]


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
    """A file of the user's, else a bundled one, else one that he saved. Letter case and the suffix may be left out.

    An archive, a disk image or a folder stands for the scenarios or maps in it.
    """
    if file is None:
        return Found(port.data, Folder(port.data), (port.default_file,), bundled=True)
    typed, suffix = os.fspath(file), port.suffix
    path = Path(typed) if os.path.lexists(typed) else Path(typed.replace("\\", "/"))
    places = [(path.parent, suffix)]
    if path.name == typed:
        own = home.of_game(port.name)
        places += [(port.data, suffix), *[(own, suffix), (own, ".SAV")] * home.is_within_reach(own)]
    for folder, ending in places:
        with os_errors(typed, "read"):
            listing = Folder(folder).listing()
            name = match_name(path.name, listing) or match_name(path.name + ending, listing)
        if name:
            found = (folder / name).resolve() if (folder / name).is_symlink() else folder / name
            kind = kind_of(found)
            if not kind and (volume := mount.mount(read_file(found, limit=mount.MAX_ARCHIVE_BYTES), str(found))):
                return _search(port, found, volume)
            return Found(found.parent, Folder(found.parent), (found.name,), folder is port.data, kind)
    if path.is_dir():
        return _search(port, path, Folder(path))
    if inside := mount.enter(path):
        return _search(port, inside.archive, inside.volume, inside.name)
    if os.path.lexists(path):
        require_file(path, typed)
    ours = ", ".join(sorted(bundled.stem for bundled in port.data.glob(f"*{suffix}")))
    raise MissingFile(typed, "", "there is no such file" + f"; {port.name} comes with {ours}" * bool(ours))


def _search(port: Port, place: Path, drive: Folder | Volume, wanted: str = "", depth: int = 2) -> Found:
    """A game's files on a drive. `wanted` narrows them to one file, a folder, or a disk within.

    A drive that has none, and one disk, is taken for that disk's wrapping, up to `depth` times.
    """
    with within(place):
        every = [name for name, _ in drive.walk()] if isinstance(drive, Folder) else [m.name for m in drive.members]
    names = [name for name in every if name.upper().endswith((port.sought or port.suffix).upper())]
    if wanted:
        exact = match_name(wanted, every) or match_name(wanted + port.suffix, every)
        with within(place):
            inner = mount.mount(drive.read(exact), exact) if exact else None
        if exact and inner:
            return _search(port, place / exact, inner, depth=depth)
        names = [exact] if exact else [name for name in names if name.upper().startswith(wanted.upper() + "/")]
    if names:
        return Found(place, drive, tuple(names))
    disks = [name for name in every if any(name.lower().endswith(kind.suffixes) for kind in mount.KINDS)]
    if len(disks) == 1 and not wanted and depth:
        return _search(port, place, drive, disks[0], depth - 1)
    advice = f"retro inspect lists what it holds, and a disk in it opens as {place / disks[0]}" if disks else ""
    kind = port.sought or port.suffix
    cause = f"there is no {kind} file for {port.name} in it; {advice or 'retro inspect lists what it holds'}"
    raise MissingFile(str(place / wanted), "", "there is no such file in the archive" if wanted else cause)


def gather(port: Port, files: Sequence[str]) -> Found:
    """Files for an editor, each found as a scenario would be, under its own name; or one with its drive."""
    if files and port.editor and port.editor.whole_drive:
        if len(files) > 1:
            raise BadUsage(f"the editor of {port.name} opens one file at a time, not {len(files)}")
        found = find(port, files[0])
        if found.kind:
            raise BadFile(
                str(found.path), "", f"this is a saved or recorded game; the editor opens {port.suffix} files"
            )
        return found
    contents: dict[str, bytes] = {}
    names = Names(str.upper)
    for file in files:
        found = find(port, file)
        with within(found.place):
            contents[names.claim(PurePosixPath(found.name).name)] = found.drive.read(found.name)
    return Found(Path(), Handful(contents), tuple(contents))


def kind_of(path: Path) -> bytes | None:
    with os_errors(str(path), "read"), path.open("rb") as file:
        return container.kind_of(file.read(16)) or _KINDS.get(path.suffix.upper())


def new_game(
    game: str,
    file: PathLike | None = None,
    *,
    seed: int | None = None,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
    players: str | Sequence[str] | None = None,
) -> AnyGame:
    """A game's rules alone, with no machine. `players` matters where the rules ask who the computer is."""
    chosen = port(game)
    seated = () if players is None else chosen.parse_players(players)
    seats = len(seated) or (chosen.rules.seat_counts[0] if seats is None else seats)
    chosen.check_seats(seats)
    values = parse_options(chosen.options, options or {})
    found = find(chosen, file)
    if found.kind:
        return chosen.rules.restore(read_save(found.path), str(found.path))
    values = {"max_rounds": UNATTENDED_ROUNDS} | values
    setup = Setup(found.name, found.bundled, choose_seed(seed), seats, values, seated)
    with within(found.place):
        return chosen.rules.new(setup, found.drive)


def read_save(path: Path) -> saves.Save:
    return saves.unpack(read_file(path), str(path))


def load_game(path: PathLike) -> AnyGame:
    """The game in a save."""
    save, name = read_save(Path(path)), os.fspath(path)
    return port_of_file(save.game, name).rules.restore(save, name)
