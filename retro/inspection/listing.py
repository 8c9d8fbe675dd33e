"""What `retro inspect` says of the files in a folder, an archive or a disk, and of the originals among them."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from formats import originals
from formats.disks import nested
from formats.disks.volume import Volume
from formats.errors import BadFile
from formats.files import Folder
from formats.identify import BY_NAME, UNKNOWN, identify, read_as
from retro.cli.describing import Description
from retro.runtime import catalogue

# How much of a CD is read to say what each file is.
MAX_EXAMINED_FILES = 500
MAX_EXAMINED_BYTES = 16 * 2**20
MAX_SHOWN_SCENARIOS = 20

_HEADINGS = {"game": "Used by a game", "view": "Can be viewed", "unknown": "Not understood"}
_UNEXAMINED = "unexamined"


class _Entry(NamedTuple):
    """A file on a disk. `use` is "game", "view", "unknown" or "unexamined"."""

    name: str
    size: int
    use: str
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
    endings = map(catalogue.ending, catalogue.ports_with_files()) if volume.is_cd else ()
    return nested.with_zips_opened(volume, [*originals.TELLING_NAMES, *endings])


def _scenarios(volume: Volume) -> dict[str, list[str]]:
    """Give, by game, the files on a CD that it plays."""
    found = {port.name: catalogue.own_files(port, volume) for port in catalogue.ports_with_files()}
    return {game: names for game, names in found.items() if names}


def _playable(plays: dict[str, list[str]]) -> Description:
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
    files = list(files)
    scenarios = {name.upper().removesuffix(".SCN") for name, _ in files if name.upper().endswith(".SCN")}
    entries = [
        _entry(name, size, read, name.upper().removesuffix(".TOML") in scenarios)
        if name in examined
        else _Entry(name, size, _UNEXAMINED, UNKNOWN.name, "")
        for name, size in files
    ]
    facts: dict[str, Any] = {
        "files": [{"name": entry.name, "size": entry.size} for entry in entries],
        "kinds": {entry.name: {"use": entry.use, "format": entry.format, "remark": entry.remark} for entry in entries},
    }
    groups = {heading: [entry for entry in entries if entry.use == use] for use, heading in _HEADINGS.items()}
    unexamined = _by_folder([entry for entry in entries if entry.use == _UNEXAMINED])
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
    rows = [_Entry(f"{name}/", sizes[name], _UNEXAMINED, "", f"files: {count:,}") for name, count in counts.items()]
    return rows + [entry for entry in entries if "/" not in entry.name]


def _entry(name: str, size: int, read: Callable[[str], bytes], beside_scenario: bool) -> _Entry:
    try:
        data = read(name)
        layout = beside_scenario and name.upper().endswith(".TOML")
        format_, content = read_as(BY_NAME["layout"], data, name) if layout else identify(data, name)
    except BadFile as error:
        return _Entry(name, size, "unknown", UNKNOWN.name, f"{error.place}: {error.cause}".removeprefix(": "))
    if format_.parse is UNKNOWN.parse or content is None:
        return _Entry(name, size, "unknown", format_.name, "" if format_ is UNKNOWN else format_.title)
    use = "game" if format_.game in (*catalogue.names(), "retro") else "view"
    return _Entry(name, size, use, format_.name, format_.title)
