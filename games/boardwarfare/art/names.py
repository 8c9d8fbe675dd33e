"""NAMES.TOML, and the search for the file that stands for each picture and sound (BW-162)."""

from collections.abc import Iterator
from typing import NamedTuple

from formats import toml
from formats.boardwarfare import Terrain
from formats.errors import BadFile
from formats.files import match_name
from games.boardwarfare.rules.figures import Kind
from retro.toolkit.session import Session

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
"""A section and a name in it."""


class Found(NamedTuple):
    path: str
    data: bytes
    users: bool


def folder_of(section: str) -> str:
    return SOUNDS if section == "sounds" else PICTURES


def parse(data: bytes) -> dict[Entry, str]:
    """The entries that a table sets."""
    table = toml.table(data, FILE)
    if (version := table.pop("version", VERSION)) != VERSION or type(version) is not int:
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


def find(session: Session, folder: str) -> Iterator[tuple[Entry, Found]]:
    """The file for each entry of a folder: from beside the user's map, else from his home folder, else ours.

    Every answer about a user's files goes into the recording, so folders are listed and no file is read twice.
    """
    disk = session.pc.disk
    drives = [disk.home] if session.launch.bundled else [disk.given, disk.home]
    table = parse(disk.bundled.read(FILE))
    for drive in reversed(drives):
        if match_name(FILE, drive.listing()):
            table |= parse(drive.read(FILE))
    listings = [(drive, drive.listing(folder)) for drive in (*drives, disk.bundled)]
    found: dict[str, Found] = {}
    for (section, name), file in table.items():
        if folder_of(section) != folder:
            continue
        if file not in found:
            holders = ((drive, match) for drive, listing in listings if (match := match_name(file, listing)))
            if not (holder := next(holders, None)):
                raise BadFile(FILE, f"{section}.{name}", f"there is no file {file!r} in the folder {folder}")
            drive, path = holder[0], f"{folder}/{holder[1]}"
            found[file] = Found(path, drive.read(path), any(drive is own for own in drives))
        yield (section, name), found[file]
