"""Any archive or disk image as a disk, and paths that lead into one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from formats.disks import dsk, fat12, msa, tar, zip
from formats.disks.volume import Volume
from formats.errors import BadFile, within
from formats.files import os_errors, read_file

MAX_ARCHIVE_BYTES = 512 * 2**20


class Kind(NamedTuple):
    name: str
    title: str
    suffixes: tuple[str, ...]
    recognise: Callable[[bytes], bool]
    parse: Callable[[bytes, str], Volume]


# ZIP is last, since it is known by its end, and a floppy may well end in one.
KINDS = (
    Kind("msa", "Atari ST disk, packed (MSA)", (".msa",), msa.recognise, msa.parse),
    Kind("dsk", "Amstrad CPC disk", (".dsk",), dsk.recognise, dsk.parse),
    Kind("tar.gz", "tar archive", (".tar.gz", ".tgz", ".tar"), tar.recognise, tar.parse),
    Kind("img", "PC floppy disk (FAT12)", (".img", ".ima", ".st"), fat12.recognise, fat12.parse),
    Kind("zip", "ZIP archive", (".zip",), zip.recognise, zip.parse),
)


def mount(data: bytes, name: str) -> Volume | None:
    """By its content, or else by its name. None if it is no disk."""
    by_name = (kind for kind in KINDS if name.lower().endswith(kind.suffixes))
    kind = next((kind for kind in KINDS if kind.recognise(data)), None) or next(by_name, None)
    return kind.parse(data, name) if kind else None


class Inside(NamedTuple):
    """A file in an archive. `archive` is the path that names the archive, which may lie in another."""

    archive: Path
    volume: Volume
    name: str

    def read(self) -> bytes:
        with within(self.archive):
            return self.volume.read(self.name)


def enter(path: Path) -> Inside | None:
    """What a path such as GAMES.ZIP/WAR/A.SCN leads to. None if it passes through no archive."""
    with os_errors(str(path), "read"):
        archive = next((parent for parent in path.parents if parent.is_file()), None)
    volume = mount(read_file(archive, limit=MAX_ARCHIVE_BYTES), str(archive)) if archive else None
    if archive is None or volume is None:
        return None
    parts, taken = path.relative_to(archive).parts, 0
    for end in range(1, len(parts)):
        name = "/".join(parts[taken:end])
        if not any(member.name.upper() == name.upper() for member in volume.members):
            continue
        data = Inside(archive, volume, name).read()
        archive, taken = archive / name, end
        if (volume := mount(data, str(archive))) is None:
            raise BadFile(str(archive), "", "it is not an archive or a disk, so no file lies inside it")
    return Inside(archive, volume, "/".join(parts[taken:]))
