"""Finds the installed games, and the file that a user means."""

import dataclasses
import os
import secrets
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from formats import container, originals
from formats.disks import mount, nested
from formats.disks.volume import Names, Volume
from formats.errors import BadFile, MissingFile, Notice, within
from formats.files import Files, Folder, MemoryDrive, is_folder, locate, os_errors, read_file, require_file
from formats.names import in_folder, is_mac_metadata, match_name, name_key
from retro.entry import clashes
from retro.recording.file import Recording
from retro.rules import saves
from retro.rules.game import AnyGame, Setup
from retro.rules.options import UNATTENDED_ROUNDS, BadUsage, parse_options, whole_seed
from retro.rules.players import HUMAN, StandalonePlayer
from retro.runtime import home
from retro.runtime.bot_source import read_bots, with_bots
from retro.sdk.port import Port, Prepared

PathLike = str | os.PathLike[str]
_MAX_LISTED = 20
_KINDS = {".SAV": container.SAVE, ".REC": container.RECORDING}


class FileLocation(NamedTuple):
    """Where a file that a user named was found: the drive that it lies on, and its name there."""

    place: Path
    """The folder or archive."""
    drive: Folder | Volume | MemoryDrive
    names: tuple[str, ...]
    """The file in it, or the several that the user has yet to choose from."""
    bundled: bool = False
    kind: bytes | None = None
    """SAVE or RECORDING; None for a scenario or map."""

    @property
    def name(self) -> str:
        """The file's name on its drive. Raises `BadFile` if there are several to choose from."""
        if len(self.names) > 1:
            listed = ", ".join(self.names[:_MAX_LISTED])
            if len(self.names) > _MAX_LISTED:
                listed += ", ..."
            raise BadFile(str(self.place), "", f"it holds {listed}; name one, as in {self.place / self.names[0]}")
        return self.names[0]

    @property
    def path(self) -> Path:
        """The file's path as a user would type it."""
        return self.place / self.names[0]


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {entry.name.lower(): entry for entry in metadata.entry_points(group="retro.games")}


def names() -> list[str]:
    """List the names of the installed games."""
    return sorted(_entry_points())


def port(name: str) -> Port:
    """Load an installed game by name. Raise `BadUsage` if there is none, or if it cannot be loaded."""
    if name.lower() not in _entry_points():
        raise BadUsage(f"there is no game {name!r} installed; there is {', '.join(names())}")
    entry = _entry_points()[name.lower()]
    if entry.value.startswith("games.") and entry.module not in sys.modules:
        clashes.check(["games"])
    failure = f"the game {entry.name} is installed, but cannot be loaded from {entry.value}"
    try:
        found = entry.load()
    except (Exception, SystemExit) as error:
        # Somebody else's package may be broken in any way, but first we rule out that ours is.
        clashes.check(clashes.FOR_MACHINE)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise BadUsage(f"{failure}: {cause}") from error
    if not isinstance(found, Port):
        raise BadUsage(f"{failure}: that is no Port, but of type {type(found).__name__}")
    return found if found.name else dataclasses.replace(found, program_name=entry.name.lower())


def ports() -> list[Port]:
    """Load the installed games, and pass over any that cannot be loaded."""
    loaded = []
    for name in names():
        with suppress(BadUsage):
            loaded.append(port(name))
    return loaded


def ports_with_files() -> list[Port]:
    """Give the installed games that play scenarios or maps."""
    return [found for found in ports() if found.default_file]


def ending(port: Port) -> str:
    """Give how the names of a game's scenarios or maps end."""
    return port.file_pattern or port.suffix


def port_of_file(name: str, file: str) -> Port:
    """Load the game that a save or a recording names. Raise `BadFile` if it is not installed."""
    try:
        return port(name)
    except BadUsage as error:
        raise BadFile(file, "", str(error)) from None


def port_of(recording: Recording) -> Port:
    """Load a recording's game, and check its header against it. Its players need not be installed."""
    launch = recording.header.launch
    found = port_of_file(launch.game, recording.name)
    try:
        if launch.editing is None:
            found.check_seats(len(launch.players))
            parse_options(found.options, launch.options)
        elif found.editor:
            parse_options(found.editor.options, launch.options)
        else:
            raise BadUsage(f"{found.name} has no editor")
    except BadUsage as error:
        raise BadFile(recording.name, "header", str(error)) from None
    return found


def choose_seed(seed: int | None) -> int:
    """Return the seed that was asked for, or else 64 random bits."""
    return secrets.randbits(64) if seed is None else whole_seed(seed)


def find(port: Port, file: PathLike | None) -> FileLocation:
    """Find a file of the user's, else a bundled one, else one that he saved. Case and suffix may be left out.

    An archive, a disk image or a folder stands for the scenarios or maps in it.
    """
    if file is None:
        return FileLocation(port.data, Folder(port.data), (port.default_file,), bundled=True)
    typed, suffix = os.fspath(file), port.suffix
    path = Path(typed) if os.path.lexists(typed) else Path(typed.replace("\\", "/"))
    is_bare_name = path.name == typed
    path = locate(path)
    places = [(path.parent, suffix)]
    if is_bare_name:
        own = home.of_game(port.name)
        places.append((port.data, suffix))
        if home.is_within_reach(own):
            places += [(own, suffix), (own, ".SAV")]
    for folder, ending in places:
        if folder is port.data and is_folder(path):
            # The user's folder comes before a bundled file of its name.
            break
        with os_errors(typed, "read"):
            listing = Folder(folder).listing()
        name = None if is_folder(path) else match_name(path.name, listing)
        name = name or match_name(path.name + ending, listing)
        if name:
            found = (folder / name).resolve() if (folder / name).is_symlink() else folder / name
            kind = kind_of(found)
            if not kind and folder is not port.data:
                if require_file(found, typed) in originals.SIZES:
                    _refuse_original(read_file(found), str(found))
                if volume := mount.mount_file(found):
                    return _search(port, found, volume)
                _refuse_false_archive(str(found))
            return FileLocation(found.parent, Folder(found.parent), (found.name,), folder is port.data, kind)
    if is_folder(path):
        return _search(port, path, Folder(path))
    if inside := mount.enter(path):
        return _search(port, inside.archive, inside.volume, inside.name)
    if os.path.lexists(path):
        require_file(path, typed)
        if is_mac_metadata(path.name):
            raise BadFile(typed, "", "it holds only what a Mac notes about another file")
    ours = ", ".join(sorted(Path(name).stem for name in Folder(port.data).listing() if name.endswith(suffix)))
    cause = f"there is no such file; {port.name} comes with {ours}" if ours else "there is no such file"
    raise MissingFile(typed, "", cause)


def _search(port: Port, place: Path, drive: Folder | Volume, wanted: str = "", depth: int = 2) -> FileLocation:
    """Find a game's files on a drive. `wanted` narrows them to one file, a folder, or a disk within.

    A drive that has none, and one disk, is taken for that disk's wrapping, up to `depth` times. The ZIPs of a CD are
    searched too, and those of an archive that has none of the game's files outside them.
    """
    with within(place):
        every = [name for name, _ in _files(drive)]
    if wanted and (exact := match_name(wanted, every) or match_name(wanted + port.suffix, every)):
        with within(place):
            data = drive.read(exact)
            if kind := _kind_by(data, exact):
                return FileLocation(place, drive, (exact,), kind=kind)
            _refuse_original(data, exact)
            if not (inner := mount.mount(data, exact)):
                _refuse_false_archive(exact)
                return FileLocation(place, drive, (exact,))
        return _search(port, place / exact, inner, depth=depth)
    folder = f"{wanted}/" if wanted else ""
    inside = in_folder(folder, every)
    if wanted and not inside:
        raise MissingFile(str(place / wanted), "", "there is no such file in the archive")
    disks = list(filter(mount.has_disk_suffix, inside))
    loose = _named_for(port, inside)
    is_cd = isinstance(drive, Volume) and drive.is_cd
    if not is_cd and not loose and len(disks) == 1 and depth and not _originals(drive, folder):
        return _search(port, place, drive, disks[0], depth - 1)
    searched = drive
    if isinstance(drive, Volume) and (is_cd or not loose):
        with within(place):
            searched = nested.with_zips_opened(drive, [ending(port)], folder)
    has_strangers = isinstance(searched, Volume) and searched.is_cd
    names = own_files(port, searched, folder) if has_strangers or _is_unplayable(port, drive, folder) else loose
    if names:
        return FileLocation(place, searched, tuple(names))
    if is_cd and len(disks) == 1 and depth and not disks[0].upper().endswith(".ZIP"):
        return _search(port, place, drive, disks[0], depth - 1)
    if isinstance(drive, Volume) and len(inside) == 1 and (kind := _kind_inside(drive, inside[0])):
        return FileLocation(place, drive, (inside[0],), kind=kind)
    raise MissingFile(str(place / wanted), "", _why_none(port, place, drive, folder, disks))


def _kind_inside(volume: Volume, name: str) -> bytes | None:
    """Return the container kind of an archive's file by its first bytes, and None if it has none or is unreadable."""
    with suppress(BadFile):
        return container.kind_of(volume.read(name))
    return None


def _files(drive: Folder | Volume) -> Sequence[tuple[str, int]]:
    return drive.walk() if isinstance(drive, Folder) else drive.members


def _named_for(port: Port, names: Iterable[str]) -> list[str]:
    return [name for name in names if name.upper().endswith(ending(port).upper())]


def own_files(port: Port, drive: Folder | Volume, folder: str = "") -> list[str]:
    """Give a drive's scenarios or maps for a game, without the files of other programs that have the same suffix."""
    from formats.identify import is_strangers

    names = []
    for name in _named_for(port, in_folder(folder, (name for name, _ in _files(drive)))):
        try:
            if not is_strangers(drive.read(name), name, port.name):
                names.append(name)
        except BadFile:
            # It may be the one that the user wants, and then he should learn why it cannot be read.
            names.append(name)
    return names


def _originals(drive: Folder | Volume, folder: str) -> list[originals.Original]:
    sizes = dict(_files(drive))
    return originals.on_drive(((name, sizes[name]) for name in in_folder(folder, sizes)), drive.read)


def _is_unplayable(port: Port, drive: Folder | Volume, folder: str) -> bool:
    """Tell whether a drive holds a game's original whose own maps cannot be read, and so should not be offered."""
    releases = [original.release for original in _originals(drive, folder)]
    return any(release.game == port.name and not release.is_playable for release in releases)


def _why_none(port: Port, place: Path, drive: Folder | Volume, folder: str, disks: list[str]) -> str:
    """Say that a drive has nothing for a game, and what it has instead."""
    cause = f"there is no {ending(port)} file for {port.name} in it"
    searched = drive if isinstance(drive, Folder) else nested.with_zips_opened(drive, originals.TELLING_NAMES, folder)
    if found := sorted(_originals(searched, folder), key=lambda original: original.release.game != port.name):
        return f"{cause}. It holds {found[0]}"
    cause += "; retro inspect lists what it holds"
    return f"{cause}, and a disk in it opens as {place / disks[0]}" if disks else cause


def _refuse_original(data: bytes, name: str) -> None:
    """Raise `BadFile` for an original's program, manual or disk, saying what can be done with it."""
    original = originals.of_file(data, name)
    if original and (original.evidence == "checksum" or name.upper().endswith((".EXE", ".DOC"))):
        raise BadFile(name, "", f"it cannot be played: it is of {original}")


def _refuse_false_archive(name: str) -> None:
    if mount.has_disk_suffix(name):
        raise BadFile(name, "", "in spite of its name it is no archive or disk image that is known here")


def gather(port: Port, files: Sequence[str]) -> FileLocation:
    """Find an editor's files, each as a scenario is found. An editor that takes a whole drive gets that."""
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
    names = Names(name_key)
    for file in files:
        found = _find_for_editor(port, file)
        with within(found.place):
            contents[names.claim(PurePosixPath(found.name).name)] = found.drive.read(found.name)
    return FileLocation(Path(), MemoryDrive(contents), tuple(contents))


def _find_for_editor(port: Port, file: str) -> FileLocation:
    try:
        return find(port, file)
    except BadFile:
        if port.editor and port.editor.original_file:
            with suppress(BadFile):
                return find(port, Path(file, port.editor.original_file))
        raise


def kind_of(path: Path) -> bytes | None:
    """Return the container kind of a file of ours, by its first bytes or its suffix, and None for any other."""
    with os_errors(str(path), "read"), path.open("rb") as file:
        return _kind_by(file.read(16), path.name)


def _kind_by(start: bytes, name: str) -> bytes | None:
    return container.kind_of(start) or _KINDS.get(PurePosixPath(name).suffix.upper())


def new_game(
    game: str,
    file: PathLike | None = None,
    *,
    seed: int | None = None,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
    players: str | Sequence[str] | None = None,
) -> AnyGame:
    """Make a game by its rules alone, with no machine. `players` matters where they ask who the computer is."""
    made, notice = new_game_with_notice(game, file, seed, seats, options, players)
    if notice:
        warnings.warn(notice, Notice, stacklevel=2)
    return made


def new_game_with_notice(
    game: str,
    file: PathLike | None,
    seed: int | None,
    seats: int | None,
    options: Mapping[str, object] | None,
    players: str | Sequence[str] | None,
) -> tuple[AnyGame, str]:
    """Make a game as `new_game` does, and return it with what the user should be told of its scenario, if anything."""
    chosen = port(game)
    seated = () if players is None else chosen.parse_players(players, bots=True)
    seats = len(seated) or (chosen.rules.seat_counts[0] if seats is None else seats)
    chosen.check_seats(seats)
    values = parse_options(chosen.options, options or {})
    found = find(chosen, file)
    if found.kind:
        return chosen.rules.restore(read_save(found.path), str(found.path)), ""
    values = {"max_rounds": UNATTENDED_ROUNDS} | values
    own, notice = prepare(chosen, found)
    setup = Setup(found.name, found.bundled, choose_seed(seed), seats, values, seated, own)
    with within(found.place):
        return chosen.rules.new(setup, found.drive), notice


def prepare(port: Port, found: FileLocation) -> Prepared:
    """Get a user's scenario ready for play with nobody to ask. The notice names the file."""
    if found.bundled or port.prepare is None:
        return Prepared({})
    name = found.name
    with within(found.place):
        own, notice = port.prepare(found.drive, home_files(port), name)
    return Prepared(own, f"{found.path}: {notice}" if notice else "")


def home_files(port: Port) -> Files:
    """Return a game's files in the user's folder, which are none if that is out of reach."""
    folder = home.of_game(port.name)
    return Folder(folder) if home.is_within_reach(folder) else MemoryDrive({})


def player(game: str, name: str = "computer", *, seed: int | None = None) -> StandalonePlayer:
    """Return one of a game's computer players, whose `choose(view)` gives an action. It serves one seat of one game."""
    chosen = port(game)
    label = chosen.parse_player(name, bots=True)
    if label == HUMAN:
        raise BadUsage(f"a person cannot be asked for here; {chosen.name} has {', '.join(chosen.player_names[1:])}")
    chosen = with_bots(chosen, read_bots([label]))
    return StandalonePlayer(chosen.name, label, chosen.player(label, choose_seed(seed), seat=1))


def game_from_view(game: str, view: object, *, seed: int | None = None) -> AnyGame:
    """Make a game that fits all that a seat knows. The seed decides its dice, and whatever the view hides."""
    return port(game).rules.from_view(view, choose_seed(seed))


def read_save(path: Path) -> saves.Save:
    """Read a save file, which may lie in an archive or a disk image."""
    return saves.unpack(mount.read_path(path), str(path))


def load_game(path: PathLike) -> AnyGame:
    """Return the game in a save file."""
    save, name = read_save(Path(path)), os.fspath(path)
    return port_of_file(save.game, name).rules.restore(save, name)
