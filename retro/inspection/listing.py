"""What `retro inspect` says of the files in a folder, an archive or a disk, and of the originals among them."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from formats import originals
from formats.disks import nested
from formats.disks.volume import Volume
from formats.errors import BadFile, without_notices
from formats.files import Folder
from formats.identify import UNKNOWN, Format, identify, known_by_neighbours, read_as
from retro.inspection.describe import added_formats
from retro.runtime import catalogue
from retro.sdk.inspection import Description

# How much of a CD is read to say what each file is.
MAX_EXAMINED_FILES = 500
MAX_EXAMINED_BYTES = 16 * 2**20
MAX_SHOWN_SCENARIOS = 20

_HEADINGS = {"game": "Used by a game", "view": "Can be viewed", "unknown": "Not understood"}


class _Entry(NamedTuple):
    """A row of a listing: a file, what it is good for, and the name of its format."""

    name: str
    size: int
    use: Literal["game", "view", "unknown", "unexamined"]
    format: str
    remark: str


def of_folder(folder: Folder) -> Description:
    """List a folder of the host."""
    files = folder.walk()
    return _listing(files, folder.read, set(dict(files))) | of_originals(originals.on_drive(files, folder.read))


def of_volume(volume: Volume) -> Description:
    """List an archive or a disk. Of a large CD only some files are read."""
    members = {member.name: member for member in volume.members}
    opened = _with_zips_opened(volume)
    plays = _scenarios(opened) if volume.is_cd else {}
    examined = _worth_examining(volume, plays) if volume.is_cd else set(members)
    description = _listing(volume.members, lambda name: volume.read_member(members[name]), examined)
    description |= Description({"notes": volume.notes}, volume.notes)
    if volume.is_cd:
        description |= _playable(plays)
    return description | of_originals(originals.on_drive(opened.members, opened.read))


def originals_on(drive: Folder | Volume) -> list[originals.Original]:
    """Find the original packages on a drive."""
    if isinstance(drive, Folder):
        return originals.on_drive(drive.walk(), drive.read)
    opened = _with_zips_opened(drive)
    return originals.on_drive(opened.members, opened.read)


def of_originals(found: Sequence[originals.Original]) -> Description:
    """Say which originals were recognised, on what evidence, and what can be done with them."""
    facts = [
        {
            "title": original.title,
            "game": original.release.game,
            "path": original.path,
            "evidence": original.evidence,
            "reason": original.reason,
            "advice": original.release.advice,
        }
        for original in found
    ]
    return Description({"originals": facts} if found else {}, [f"{original}." for original in found])


def _with_zips_opened(volume: Volume) -> Volume:
    """Return a volume that also has the files of those ZIPs on it that may hold a game or an original."""
    endings = map(catalogue.ending, catalogue.ports_with_files()) if volume.is_cd else ()
    return nested.with_zips_opened(volume, [*originals.TELLING_NAMES, *endings])


def _scenarios(volume: Volume) -> dict[str, list[str]]:
    """Return, by game, the files on a CD that it plays."""
    found = {port.name: catalogue.own_files(port, volume) for port in catalogue.ports_with_files()}
    return {game: names for game, names in found.items() if names}


def _playable(plays: dict[str, list[str]]) -> Description:
    """Say which files each game plays."""
    lines = []
    for game, names in plays.items():
        lines += [f"For retro play {game}:", *(f"  {name}" for name in names[:MAX_SHOWN_SCENARIOS])]
        if len(names) > MAX_SHOWN_SCENARIOS:
            lines.append(f"  and {len(names) - MAX_SHOWN_SCENARIOS:,} more")
    return Description({"plays": plays}, lines)


def _worth_examining(volume: Volume, plays: dict[str, list[str]]) -> set[str]:
    """Choose a CD's files up to the limits: first those beside a game's, then the shallowest, then the smallest."""
    folders = {posixpath.dirname(name) for names in plays.values() for name in names}

    def rank(member: tuple[str, int]) -> tuple[bool, int, int]:
        name, size = member
        return name not in folders and posixpath.dirname(name) not in folders, name.count("/"), size

    chosen: set[str] = set()
    room = MAX_EXAMINED_BYTES
    for name, size in sorted(volume.members, key=rank):
        if size <= room and len(chosen) < MAX_EXAMINED_FILES:
            chosen.add(name)
            room -= size
    return chosen


def _listing(files: Iterable[tuple[str, int]], read: Callable[[str], bytes], examined: set[str]) -> Description:
    """List files by their use. Only those in `examined` are read."""
    files = list(files)
    known, added = known_by_neighbours(name for name, _ in files), added_formats()
    entries = []
    for name, size in files:
        if name in examined:
            entries.append(_examine(name, size, read, known.get(name), added))
        else:
            entries.append(_Entry(name, size, "unexamined", UNKNOWN.name, ""))
    facts: dict[str, Any] = {
        "files": [{"name": entry.name, "size": entry.size} for entry in entries],
        "kinds": {entry.name: {"use": entry.use, "format": entry.format, "remark": entry.remark} for entry in entries},
    }
    groups = {heading: [entry for entry in entries if entry.use == use] for use, heading in _HEADINGS.items()}
    unexamined = _by_folder([entry for entry in entries if entry.use == "unexamined"])
    groups["Not examined; name a folder or a file after the image to see more"] = unexamined
    column = min(40, max((len(entry.name) for entry in entries), default=0))
    lines = [] if entries else ["It holds no files."]
    for heading, group in groups.items():
        if group:
            lines += [f"{heading}:", *(f"  {e.name:<{column}} {e.size:>11,}  {e.remark}".rstrip() for e in group)]
    return Description(facts, lines)


def _by_folder(entries: list[_Entry]) -> list[_Entry]:
    """Put one row in the place of each folder's files, if they are too many to list."""
    if len(entries) <= MAX_EXAMINED_FILES:
        return entries
    counts: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for entry in entries:
        if folder := posixpath.dirname(entry.name):
            counts[folder] += 1
            sizes[folder] += entry.size
    rows = [_Entry(f"{name}/", sizes[name], "unexamined", "", f"files: {count:,}") for name, count in counts.items()]
    return rows + [entry for entry in entries if "/" not in entry.name]


def _examine(
    name: str, size: int, read: Callable[[str], bytes], known: Format | None, added: Sequence[Format]
) -> _Entry:
    """Read a file to say what it is. `known` is its format, if the files beside it tell that."""
    try:
        data = read(name)
        with without_notices():
            format_, content, _ = read_as(known, data, name) if known else identify(data, name, added)
    except BadFile as error:
        return _Entry(name, size, "unknown", UNKNOWN.name, f"{error.place}: {error.cause}".removeprefix(": "))
    if format_.parse is UNKNOWN.parse or content is None:
        return _Entry(name, size, "unknown", format_.name, "" if format_ is UNKNOWN else format_.title)
    is_for_a_game = format_ in added or format_.game in (*catalogue.names(), "retro")
    return _Entry(name, size, "game" if is_for_a_game else "view", format_.name, format_.title)
