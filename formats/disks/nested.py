"""Looks into the ZIP archives on a drive, of which a shareware CD has thousands, without reading them all."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from formats.disks import zip
from formats.disks.volume import CD_LIMITS, Entry, Member, Volume
from formats.errors import BadFile
from formats.names import name_key

MAX_OPENED_BYTES = 64 * 2**20


def with_zips_opened(volume: Volume, words: Iterable[str], folder: str = "") -> Volume:
    """Give the drive with some of its ZIPs as folders: those in `folder` that list a name containing one of `words`.

    Only the directory of any other ZIP is read. One that is damaged, or comes after the limit, stays a file.
    """
    patterns = [word.upper().encode() for word in words]
    entries: list[Entry] = []
    opened_bytes = 0
    for member in volume.members:
        inner, name = None, name_key(member.name)
        if name.endswith(".ZIP") and name.startswith(name_key(folder)) and opened_bytes < MAX_OPENED_BYTES:
            inner = _open_if_listed(volume, member, patterns)
        if inner:
            opened_bytes += member.size
            entries += _entries(volume, member, inner)
        else:
            entries.append(volume.entry(member))
    return Volume(volume.name, entries, limits=CD_LIMITS) if opened_bytes else volume


def _open_if_listed(volume: Volume, archive: Member, patterns: list[bytes]) -> Volume | None:
    try:
        directory = zip.raw_directory(partial(volume.read_part, archive), archive.size).upper()
        return _open(volume, archive) if any(pattern in directory for pattern in patterns) else None
    except BadFile:
        return None


@lru_cache(maxsize=1)
def _open(volume: Volume, archive: Member) -> Volume:
    """Read a ZIP. Only the last stays in memory."""
    return zip.parse(volume.read_member(archive), archive.name)


def _entries(volume: Volume, archive: Member, inner: Volume) -> Iterator[Entry]:
    for member in inner.members:
        unpack = partial(_unpack, volume, archive, member)
        yield Entry(f"{archive.name}/{member.name}", member.size, inner.entry(member).offset, unpack)


def _unpack(volume: Volume, archive: Member, member: Member) -> bytes:
    return _open(volume, archive).entry(member).unpack()
