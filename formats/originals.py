"""Recognises the original games' packages and files by the checksums, sizes and names that catalogues give."""

import posixpath
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from formats.errors import BadFile

Evidence = Literal["checksum", "names and sizes", "names"]

# One file of the right name and size may be chance.
MIN_MATCHING_FILES = 3


class Release(NamedTuple):
    """What is known of one release of a game."""

    title: str
    game: str
    advice: str
    checked_file: str
    """The one file whose checksum is known."""
    checked_size: int
    crc: int
    sizes: Mapping[str, int] = {}
    companions: tuple[str, ...] = ()
    """Files beside the checked one, of which only the names are known."""
    is_playable: bool = False
    """Whether our game reads its scenarios or maps."""


class Original(NamedTuple):
    """A release that was found. `path` is its folder or file on the drive, and empty for the whole."""

    release: Release
    path: str
    evidence: Evidence
    reason: str

    @property
    def title(self) -> str:
        """The release's name as it is shown to the user."""
        return f"{self.release.title}, the original"

    def __str__(self) -> str:
        where = f"{self.path}: " if self.path else ""
        return f"{where}{self.title}, {self.reason}. {self.release.advice}"


_STRATSYS_ADVICE = "Its scenarios are played by giving the whole package to retro play stratsys; its programs need DOS"
# Borland's EGAVGA.BGI and TRIP.CHR are in the package too, and in a thousand others.
_STRATSYS_SIZES = {
    "CIVWAR1.SCN": 511,
    "CYBER1.SCN": 403,
    "MED1.SCN": 592,
    "OCEAN1.SCN": 408,
    "CYBER.MAP": 4896,
    **dict.fromkeys(("CYBER1.MAP", "LAND1.MAP", "LAND2.MAP", "OCEAN1.MAP", "MAPTEMP.DAT"), 4808),
    "WATER1.DAT": 3093,
    "MED1.DAT": 3095,
    "LAND2.DAT": 3097,
    "LAND1.DAT": 3101,
    "CIVWAR1.DAT": 3103,
    "SHIPS1.DAT": 3126,
    "CHRTEMP.DAT": 3132,
    "ROBOTS1.DAT": 3158,
    "CYBER1.DAT": 3202,
    "ROBOTS1.UNT": 144,
    "MED1.UNT": 150,
    "SHIPS1.UNT": 150,
    "CIVWAR1.UNT": 151,
    "STRATEGY.EXE": 58208,
    "STRATEGY.DOC": 30060,
    "STREDIT.EXE": 25216,
    "STREDIT.DOC": 2006,
}
# A later release stands before an earlier one, whose files it may have kept.
RELEASES = (
    Release("StratSys 2.1", "stratsys", _STRATSYS_ADVICE, "WEIRD.BAT", 20, 0x4CA758CB, is_playable=True),
    Release(
        "StratSys 2.0",
        "stratsys",
        _STRATSYS_ADVICE,
        "STREDIT.EXE",
        25216,
        0x5A3E3662,
        _STRATSYS_SIZES,
        is_playable=True,
    ),
    Release(
        "Board Warfare 1.4",
        "boardwarfare",
        "Its program needs DOS, and the layout of its maps and saves is not known; "
        "retro inspect --guess looks for a map's, and retro play boardwarfare plays our maps",
        "BW14.EXE",
        234487,
        0xB048C501,
        {"BW14.EXE": 234487},
        ("MAPFILE.DAT", "UNITFILE.DAT", "MAPUNITS.DAT", "ATTFILE.DAT"),
    ),
    Release(
        "Strego (1992)",
        "strego",
        "Its program needs an Amstrad CPC, and the layout of its FELD.BIN is not known; "
        "retro inspect --guess looks for it, and retro play strego plays our map",
        ".DSK",
        204544,
        0xDA4B383A,
    ),
)
SIZES = {size for release in RELEASES for size in (release.checked_size, *release.sizes.values())}
"""A file of any other size is not recognised by itself."""
TELLING_NAMES = (*(release.checked_file for release in RELEASES), "STRATEGY.EXE", ".SCN")
"""An archive that lists no name with one of these in it holds no original."""


def of_file(data: bytes, name: str) -> Original | None:
    """Recognise a single file by its checksum under any name, or else by its name and size."""
    short = posixpath.basename(name.replace("\\", "/")).upper()
    for release in RELEASES:
        is_checked_size = len(data) == release.checked_size
        if is_checked_size and zlib.crc32(data) == release.crc:
            return Original(release, "", "checksum", f"by the checksum of {_called(release)}")
        if release.sizes.get(short) == len(data) and not is_checked_size:
            return Original(release, "", "names and sizes", f"by the name and size of {short} only, not by a checksum")
    return None


def on_drive(files: Iterable[tuple[str, int]], read: Callable[[str], bytes]) -> list[Original]:
    """Recognise the packages among a drive's files, folder by folder. Only files of a known size are read."""
    folders: dict[str, dict[str, int]] = {}
    for name, size in files:
        folders.setdefault(posixpath.dirname(name), {})[name] = size
    found: dict[tuple[str, str], Original] = {}
    for folder, sizes in folders.items():
        for release in RELEASES:
            if original := _in_folder(release, folder, sizes, read):
                found.setdefault((folder, release.game), original)
    return list(found.values())


def _is_disk(release: Release) -> bool:
    return release.checked_file.startswith(".")


def _called(release: Release) -> str:
    return "its disk" if _is_disk(release) else f"its {release.checked_file}"


def _in_folder(release: Release, folder: str, files: dict[str, int], read: Callable[[str], bytes]) -> Original | None:
    for name, size in files.items():
        if size == release.checked_size and _crc(name, read) == release.crc:
            path = name if _is_disk(release) else folder
            return Original(release, path, "checksum", f"by the checksum of {_called(release)}")
    sizes = {posixpath.basename(name).upper(): size for name, size in files.items()}
    matching = [name for name, size in release.sizes.items() if sizes.get(name) == size]
    companions = [name for name in release.companions if name in sizes]
    if release.checked_file in sizes:
        doubt = f"its {release.checked_file} does not have the known checksum"
    else:
        doubt = "no checksum confirms it"
    if len(matching) >= MIN_MATCHING_FILES or (matching and companions):
        reason = f"by the names and sizes of {len(matching)} of its files only; {doubt}"
        return Original(release, folder, "names and sizes", reason)
    if release.checked_file in sizes and 1 + len(companions) >= MIN_MATCHING_FILES:
        return Original(release, folder, "names", f"by the names of {1 + len(companions)} of its files only; {doubt}")
    return None


def _crc(name: str, read: Callable[[str], bytes]) -> int | None:
    try:
        return zlib.crc32(read(name))
    except BadFile:
        return None
