"""Opens any archive or disk image as a drive, and follows paths that lead into one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from formats.disks import cd, dsk, fat12, msa, tar, unsupported, zip
from formats.disks.volume import Volume
from formats.errors import BadFile, within
from formats.files import is_file, locate, read_file, read_part

MAX_ARCHIVE_BYTES = 512 * 2**20


class Kind(NamedTuple):
    """A format of archive or disk. `recognise` is sure of a file; `resembles` is enough for one with the suffix."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    recognise: Callable[[bytes], bool]
    parse: Callable[[bytes, str], Volume]
    resembles: Callable[[bytes], bool] = lambda data: False


ISO = Kind("iso", "CD image (ISO 9660)", (".iso",), cd.is_iso, cd.parse)
RAW_CD = Kind("bin", "CD image (ISO 9660) in raw sectors", (), cd.is_raw, cd.parse)
# ZIP is last, since it is known by its end, and a floppy may well end in one.
KINDS = (
    Kind("msa", "Atari ST disk, packed (MSA)", (".msa",), msa.recognise, msa.parse, msa.resembles),
    Kind("dsk", "Amstrad CPC disk", (".dsk",), dsk.recognise, dsk.parse, dsk.resembles),
    Kind("tar.gz", "tar archive", (".tar.gz", ".tgz", ".tar"), tar.recognise, tar.parse, tar.resembles),
    ISO,
    RAW_CD,
    Kind("img", "PC floppy disk (FAT12)", (".img", ".ima", ".st"), fat12.recognise, fat12.parse, fat12.resembles),
    Kind("zip", "ZIP archive", (".zip",), zip.recognise, zip.parse, zip.resembles),
)


def has_disk_suffix(name: str) -> bool:
    """Tell whether a file is named as an archive or a disk image is."""
    return any(name.lower().endswith(kind.suffixes) for kind in KINDS)


def mount(data: bytes, name: str) -> Volume | None:
    """Open an archive or disk image. Return None if it is neither; a format that is not read raises `BadFile`."""
    _refuse_unsupported(data, name)
    by_name = (kind for kind in KINDS if name.lower().endswith(kind.suffixes) and kind.resembles(data))
    kind = next((kind for kind in KINDS if kind.recognise(data)), None) or next(by_name, None)
    return kind.parse(data, name) if kind else None


def mount_file(path: Path) -> Volume | None:
    """Open a file of the host as `mount` does. A CD image stays where it lies, and any other is read whole."""
    if disc := cd.open_image(path):
        return disc
    _refuse_unsupported(read_part(path, 0, unsupported.HEAD_BYTES), str(path))
    return mount(read_file(path, limit=MAX_ARCHIVE_BYTES), str(path))


def _refuse_unsupported(data: bytes, name: str) -> None:
    if format_ := unsupported.recognise(data):
        raise BadFile(name, "", format_.title)


class ArchivePath(NamedTuple):
    """A file in an archive. `archive` is the path that names the archive, which may lie in another."""

    archive: Path
    volume: Volume
    name: str

    def read(self) -> bytes:
        """Return the file's bytes. An error gives its whole path."""
        with within(self.archive):
            return self.volume.read(self.name)

    def folder(self) -> Volume | None:
        """Give the folder that the name stands for, unless it stands for a file or for nothing."""
        with within(self.archive):
            return None if self.volume.has_file(self.name) else self.volume.folder(self.name)


def enter(path: Path) -> ArchivePath | None:
    """Follow a path such as GAMES.ZIP/WAR/A.SCN. Return None if it passes through no archive."""
    path = locate(path)
    archive = next(filter(is_file, path.parents), None)
    volume = mount_file(archive) if archive else None
    if archive is None or volume is None:
        return None
    parts, taken = path.relative_to(archive).parts, 0
    for end in range(1, len(parts)):
        name = "/".join(parts[taken:end])
        if not volume.has_file(name):
            continue
        data = ArchivePath(archive, volume, name).read()
        archive, taken = archive / name, end
        volume = mount(data, str(archive))
        if volume is None:
            raise BadFile(str(archive), "", "it is not an archive or a disk, so no file lies inside it")
    return ArchivePath(archive, volume, "/".join(parts[taken:]))


def read_path(path: Path) -> bytes:
    """Read a file that a user named, which may lie in an archive or a disk image."""
    inside = enter(path)
    return inside.read() if inside else read_file(locate(path))
