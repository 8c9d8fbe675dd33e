"""NAMES.TOML, and the search for the file that stands for each picture and sound (BW-162)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from formats import toml
from formats.boardwarfare import Terrain
from formats.errors import BadFile
from formats.names import match_name
from games.boardwarfare.rules.stats import Kind
from retro.machine.disk import Drive
from retro.sdk.session import Session
from retro.ui.words import counted

FILE = "NAMES.TOML"
VERSION = 1
PICTURES, SOUNDS = "bmps", "snd"
SECTIONS = {
    "terrain": tuple(terrain.name.lower() for terrain in Terrain if terrain != Terrain.ROAD),
    "objects": ("airfield", "fortification", "mines", "rubble", "flag", "monument", "wreck"),
    "masks": ("fair", "overcast", "fog", "rain", "snowfall", "dust_storm"),
    "blue": tuple(kind.word for kind in Kind),
    "red": tuple(kind.word for kind in Kind),
    "sounds": ("infantry", "armor", "artillery", "bomb", "aircraft", "flak", "mine", "destroyed", "move", "refusal"),
}
Entry = tuple[str, str]
"""A picture or a sound, as a section of NAMES.TOML and a name in it."""
_T = TypeVar("_T")


class _Location(NamedTuple):
    """Where a file is: the index of a drive, and a path on it."""

    drive: int
    path: str


def folder_of(section: str) -> str:
    """Return the folder that holds a section's files."""
    return SOUNDS if section == "sounds" else PICTURES


def parse(data: bytes) -> dict[Entry, str]:
    """Return the file's name for each entry that a NAMES.TOML sets, or raise `BadFile`."""
    table = toml.table(data, FILE)
    version = table.pop("version", VERSION)
    if version != VERSION or type(version) is not int:
        raise BadFile(FILE, "version", f"this release reads version {VERSION}, not {version!r}")
    entries = {}
    for section, files in table.items():
        if section not in SECTIONS or not isinstance(files, dict):
            raise BadFile(FILE, section, f"each name must stand under one of the headings [{'], ['.join(SECTIONS)}]")
        for name, file in files.items():
            if name not in SECTIONS[section]:
                known = ", ".join(SECTIONS[section])
                raise BadFile(FILE, f"{section}.{name}", f"there is no such name; [{section}] has {known}")
            if not isinstance(file, str):
                raise BadFile(FILE, f"{section}.{name}", "it must be a file's name in quotation marks")
            entries[section, name] = file
    return entries


class Library:
    """Finds each picture's and sound's file: beside the user's map, else in the home folder, else among ours.

    Every answer about a user's files goes into the recording, so folders are listed and no file is read twice.
    """

    def __init__(self, session: Session) -> None:
        disk = session.pc.disk
        self._home = disk.home
        own = [disk.home] if session.launch.bundled else [disk.given, disk.home]
        table = parse(disk.bundled.read(FILE))
        origins = dict.fromkeys(table, disk.bundled)
        for drive in reversed(own):
            if match_name(FILE, drive.listing()):
                with self._reading(drive):
                    entries = parse(drive.read(FILE))
                table |= entries
                origins |= dict.fromkeys(entries, drive)
        self._drives = [*own, disk.bundled]
        listings = {folder: [drive.listing(folder) for drive in self._drives] for folder in (PICTURES, SOUNDS)}
        self._locations: dict[Entry, _Location] = {}
        for entry, file in table.items():
            with self._reading(origins[entry]):
                self._locations[entry] = _locate(entry, file, listings[folder_of(entry[0])])
        self.replaced = {entry for entry, location in self._locations.items() if location.drive < len(own)}
        """The entries for which the user has a file of his own."""
        self._used = len({location for location in self._locations.values() if location.drive < len(own)})
        theirs = (file for by_drive in listings.values() for listing in by_drive[:-1] for file in listing)
        self._any_there = any(file.upper().endswith((".BMP", ".WAV")) for file in theirs)

    @property
    def note(self) -> str:
        """The message for a user who has pictures or sounds of his own, or "" if he has none."""
        if self._used:
            return f"Using {counted(self._used, 'picture or sound file')} of your own."
        return f"None of your pictures or sounds is named in {FILE}." if self._any_there else ""

    def read(self, folder: str, reader: Callable[[bytes, str], _T]) -> dict[Entry, _T]:
        """Return every entry of one folder as `reader` parses it, reading each file once."""
        locations = {entry: location for entry, location in self._locations.items() if folder_of(entry[0]) == folder}
        files = {}
        for location in dict.fromkeys(locations.values()):
            drive = self._drives[location.drive]
            with self._reading(drive):
                files[location] = reader(drive.read(location.path), location.path)
        return {entry: files[location] for entry, location in locations.items()}

    @contextmanager
    def _reading(self, drive: Drive) -> Iterator[None]:
        """Make an error say so if its file is in the home folder, since one name can stand on three drives."""
        try:
            yield
        except BadFile as error:
            if drive is not self._home:
                raise
            raise BadFile(error.file, error.place, f"{error.cause} (your copy, in the game's home folder)") from None


def _locate(entry: Entry, file: str, listings: list[list[str]]) -> _Location:
    folder = folder_of(entry[0])
    for drive, listing in enumerate(listings):
        if match := match_name(file, listing):
            return _Location(drive, f"{folder}/{match}")
    raise BadFile(FILE, ".".join(entry), f'there is no file "{file}" in the folder {folder}')
