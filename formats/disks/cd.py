"""Opens CD images as drives: ISO, raw BIN, and the cue sheet that names one. A host's file is read where it lies."""

import re
from functools import lru_cache, partial
from pathlib import Path, PureWindowsPath

from formats import text
from formats.disks.iso import Disc
from formats.disks.sectors import PLAIN, Track, find_track
from formats.errors import BadFile, MissingFile
from formats.files import Folder, os_errors, read_file, read_part, require_file
from formats.names import match_name

MAX_CUE_BYTES = 2**16

_FILE = re.compile(r'FILE\s+"?(.+?)"?\s+(BINARY|MOTOROLA|WAVE|AIFF|MP3)\b', re.IGNORECASE)
_TRACK = re.compile(r"TRACK\s+\d+\s+(\S+)", re.IGNORECASE)
_TRACK_START = re.compile(r"INDEX\s+0?1\s+(\d{1,3}):(\d\d?):(\d\d?)", re.IGNORECASE)
_SECTORS_A_SECOND = 75


def is_iso(data: bytes) -> bool:
    """Tell whether these are the bytes of an image with plain sectors."""
    track = _track_in(data)
    return track is not None and track.format == PLAIN


def is_raw(data: bytes) -> bool:
    """Tell whether these are the bytes of an image with raw sectors."""
    track = _track_in(data)
    return track is not None and track.format != PLAIN


def is_cue(data: bytes) -> bool:
    """Tell whether these are the bytes of a cue sheet."""
    try:
        lines = text.lines(data, "") if len(data) <= MAX_CUE_BYTES else []
    except BadFile:
        return False
    return any(_FILE.match(line.text) for line in lines) and any(_TRACK.match(line.text) for line in lines)


def parse(data: bytes, name: str) -> Disc:
    """Open an image that is in memory already, as one that came out of an archive is."""
    if (track := _track_in(data)) is None:
        raise BadFile(name, "offset 32768", "this is no CD image: it has no ISO 9660 volume descriptor")
    return Disc(track, name)


def open_image(path: Path) -> Disc | None:
    """Open a file of the host that is a CD image or a cue sheet. Return None for any other file."""
    name, first_sector = str(path), 0
    if require_file(path, name) <= MAX_CUE_BYTES and is_cue(sheet := read_file(path)):
        image, first_sector = _data_track(sheet, path)
        if disc := _open(image, first_sector):
            return disc
        raise BadFile(str(image), "", f"{path.name} names it as a CD's data track, but it has no ISO 9660 files")
    return _open(path, first_sector)


def _track_in(data: bytes) -> Track | None:
    return find_track(lambda offset, size: data[offset : offset + size])


def _open(path: Path, first_sector: int) -> Disc | None:
    if find_track(partial(read_part, path), first_sector) is None:
        return None
    with os_errors(str(path), "read"):
        status = path.stat()
        return _read_disc(
            path.resolve(), str(path), first_sector, (status.st_size, status.st_ctime_ns, status.st_mtime_ns)
        )


@lru_cache(maxsize=1)
def _read_disc(path: Path, name: str, first_sector: int, version: tuple[int, ...]) -> Disc | None:
    """Read an image's directories once for all the games of a match. `version` tells a changed file from the old."""
    track = find_track(partial(read_part, path), first_sector)
    return Disc(track, name) if track else None


def _data_track(sheet: bytes, cue: Path) -> tuple[Path, int]:
    """Give the file that holds a cue sheet's first data track, and the sector at which the track begins in it."""
    file, place, is_data, first_sector = "", "", False, 0
    for line in text.lines(sheet, str(cue)):
        if is_data and (start := _TRACK_START.match(line.text)):
            minutes, seconds, sectors = map(int, start.groups())
            first_sector = (60 * minutes + seconds) * _SECTORS_A_SECOND + sectors
            break
        if not is_data and (named := _FILE.match(line.text)):
            file, place = named[1], line.place
        if not is_data and (track := _TRACK.match(line.text)):
            is_data = track[1].upper().startswith("MODE")
    if not is_data:
        raise BadFile(str(cue), "", "this cue sheet names no data track, so its CD holds no files")
    # A sheet often keeps the folder in which it was made, or the name that its image had before both were renamed.
    beside = Folder(cue.parent).listing()
    wanted = PureWindowsPath(file).name
    found = match_name(wanted, beside) or match_name(f"{cue.stem}.bin", beside)
    if found is None:
        raise MissingFile(str(cue), place, f"it names {wanted}, but there is no such file beside it")
    return cue.parent / found, first_sector
