"""The read-only drive that every disk image and archive becomes. Its files are unpacked when they are read."""

import contextlib
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from formats.errors import BadFile, MissingFile
from formats.files import MAX_FILE_BYTES, dos_parts
from formats.names import in_folder, is_mac_metadata, match_name, name_key

MAX_MEMBERS = 20_000
MAX_MEMBER_BYTES = MAX_FILE_BYTES
MAX_TOTAL_BYTES = 128 * 2**20
MAX_DEPTH = 32
MAX_NAME_LENGTH = 1024
# No DOS name holds these, and a terminal would obey some of them.
_UNUSABLE = re.compile(r"[:\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Limits(NamedTuple):
    """How many files a drive may hold, and how many bytes in all."""

    members: int
    total_bytes: int


CD_LIMITS = Limits(members=50_000, total_bytes=16 * 2**30)
_PIECE_BYTES = 2**20


class Member(NamedTuple):
    """A file of a volume, by the name and size with which it is listed."""

    name: str
    size: int


class Entry(NamedTuple):
    """A file as a reader found it. `unpack` gives at most `size` bytes, or raises `Damage`."""

    name: str
    size: int
    offset: int
    unpack: Callable[[], bytes]
    read_part: Callable[[int, int], bytes] | None = None
    """Gives so many bytes from a start, for a file that is not packed and is not in memory."""


class Damage(Exception):
    """A fault at an offset. `damage_in` adds the name of the archive or of the member that has it."""

    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(offset, cause)
        self.offset = offset
        self.cause = cause


@contextlib.contextmanager
def damage_in(name: str) -> Iterator[None]:
    """Turn any `Damage` that the block raises into a `BadFile` for the file of that name."""
    try:
        yield
    except Damage as damage:
        raise BadFile(name, f"offset {damage.offset}", damage.cause) from None


def refuse(offset: int, cause: str) -> bytes:
    """Raise `Damage`. It serves as the `unpack` of a member that is known beforehand to be unreadable."""
    raise Damage(offset, cause)


def check_count(count: int, offset: int, limits: Limits | None = None) -> None:
    """Raise `Damage` if a volume has too many files and folders."""
    limit = limits.members if limits else MAX_MEMBERS
    if count > limit:
        raise Damage(offset, f"it holds more than the limit of {limit:,} files and folders")


def check_total(size: int, offset: int, limits: Limits | None = None) -> None:
    """Raise `Damage` if a volume unpacks to too many bytes."""
    limit = limits.total_bytes if limits else MAX_TOTAL_BYTES
    if size > limit:
        raise Damage(offset, f"it unpacks to more than the limit of {limit // 2**20:,} MB")


def check_depth(folders: int, offset: int) -> None:
    """Raise `Damage` if folders are nested too deep."""
    if folders > MAX_DEPTH:
        raise Damage(offset, f"its folders are nested deeper than the limit of {MAX_DEPTH}")


def short_name(stem: bytes, suffix: bytes) -> str:
    """Return an 8.3 name from its two padded fields. A slash in one is no separator."""
    name = b".".join(filter(None, (stem.rstrip(b" \0") or b"_", suffix.rstrip(b" \0"))))
    return re.sub(r"[\\/]", "_", name.upper().decode("cp437"))


class Names:
    """Hands out names no two of which have the same `key`: A.TXT, A~2.TXT, A~3.TXT."""

    def __init__(self, key: Callable[[str], str] = str) -> None:
        self._key = key
        self._claims: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        """Return the wanted name, with a number added if it is taken."""
        stem, suffix = posixpath.splitext(wanted)
        name, key = wanted, self._key(wanted)
        while self._claims[self._key(name)]:
            self._claims[key] += 1
            name = f"{stem}~{self._claims[key]}{suffix}"
        self._claims[self._key(name)] = 1
        return name


class Volume:
    """The files of a disk or archive. `notes` tells of those that are listed under another name, or not at all."""

    def __init__(
        self, name: str, entries: Iterable[Entry], notes: Iterable[str] = (), limits: Limits | None = None
    ) -> None:
        self.name = name
        self.is_cd = limits == CD_LIMITS
        """Whether it is a CD or a part of one, and so too large to read through and full of strangers' files."""
        self._limits = limits
        self.notes = list(notes)
        self._entries: dict[str, Entry] = {}
        with damage_in(name):
            placed = [(_inside(entry.name), entry) for entry in _wanted(entries, limits)]
        names = Names()
        # A name that had to be changed must not displace one that was in order.
        for wanted, entry in sorted(placed, key=lambda pair: pair[0] != _plain(pair[1].name)):
            given = names.claim(wanted)
            self._entries[given] = entry
            if given != _plain(entry.name):
                why = "stands twice" if wanted == _plain(entry.name) else "leaves the folder or is no DOS name"
                self.notes.append(f"The name {entry.name!r} {why}; that file is listed as {given}.")
        self.members = sorted(Member(given, entry.size) for given, entry in self._entries.items())
        self._spellings: dict[str, list[str]] = {}
        for given in self._entries:
            self._spellings.setdefault(name_key(given), []).append(given)

    def read(self, name: str) -> bytes:
        """Return a file's bytes, whatever the letter case or Unicode form of its name."""
        path = "/".join(dos_parts(name))
        found = match_name(path, self._spellings.get(name_key(path), []))
        if found is not None:
            return self.read_member(Member(found, self._entries[found].size))
        if path and in_folder(path, self._entries):
            raise BadFile(name, "", "it is a folder, not a file")
        raise MissingFile(name, "", "there is no such file")

    def has_file(self, name: str) -> bool:
        """Tell whether a name means a file. It does not if a folder is spelt exactly so, and no file is."""
        if name in self._entries:
            return True
        return name_key(name) in self._spellings and not any(other.startswith(f"{name}/") for other in self._entries)

    def read_member(self, member: Member) -> bytes:
        """Unpack one of `members`."""
        entry = self._entries[member.name]
        with damage_in(member.name):
            if entry.size > MAX_MEMBER_BYTES:
                raise Damage(entry.offset, f"it is larger than the limit of {MAX_MEMBER_BYTES // 2**20} MB")
            return entry.unpack()

    def read_part(self, member: Member, start: int, size: int) -> bytes:
        """Read a part of a file, which must lie within it. On a CD the rest of the file is not read."""
        entry = self._entries[member.name]
        if entry.read_part is None:
            return self.read_member(member)[start : start + size]
        with damage_in(member.name):
            return entry.read_part(start, size)

    def pieces(self, member: Member) -> Iterable[bytes]:
        """Read a file piece by piece. On a CD it may be of any size."""
        if self._entries[member.name].read_part is None or member.size <= _PIECE_BYTES:
            return [self.read_member(member)]
        starts = range(0, member.size, _PIECE_BYTES)
        return (self.read_part(member, start, min(_PIECE_BYTES, member.size - start)) for start in starts)

    def entry(self, member: Member) -> Entry:
        """Give a file's entry under the name by which it is listed."""
        return self._entries[member.name]._replace(name=member.name)

    def folder(self, name: str) -> "Volume | None":
        """Give a folder as a drive of its own, or None if there is no such folder."""
        steps = dos_parts(name)
        inside = in_folder("/".join(steps), self._entries)
        entries = [self._entries[given]._replace(name=given.split("/", len(steps))[-1]) for given in inside]
        return Volume(f"{self.name}/{name}", entries, limits=self._limits) if entries else None

    def listing(self, folder: str = "") -> list[str]:
        """Return the sorted names of the files in a folder, or none if it is not there."""
        steps = dos_parts(folder)
        inside = in_folder("/".join(steps), self._entries)
        return sorted({posixpath.basename(given) for given in inside if given.count("/") == len(steps)})

    def write(self, name: str, data: bytes) -> None:
        """Raise `BadFile`, since a volume is read-only."""
        raise BadFile(name, "", f"it cannot be written: {self.name} is a disk image or an archive, and is only read")


def _wanted(entries: Iterable[Entry], limits: Limits | None) -> Iterator[Entry]:
    """Yield all but a Mac's own entries, as long as they stay within the limits."""
    total = 0
    for count, entry in enumerate(entries, 1):
        check_count(count, entry.offset, limits)
        if len(entry.name) > MAX_NAME_LENGTH:
            raise Damage(entry.offset, f"a name is longer than the limit of {MAX_NAME_LENGTH:,} characters")
        name = _plain(entry.name)
        if is_mac_metadata(name):
            continue
        check_depth(name.count("/"), entry.offset)
        # One that is too large by itself is never unpacked, and need not spoil the rest.
        if entry.size <= MAX_MEMBER_BYTES or entry.read_part:
            total += entry.size
        check_total(total, entry.offset, limits)
        yield entry


def _plain(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))


def _inside(name: str) -> str:
    """Return a name without its root, and with `__` for each step that would climb out."""
    parts = _UNUSABLE.sub("_", _plain(name)).lstrip("/").split("/")
    return "/".join({"..": "__", ".": "_", "": "_"}.get(part, part) for part in parts)
