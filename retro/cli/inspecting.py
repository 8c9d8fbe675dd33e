"""`retro inspect`: what a file, folder, archive or disk holds."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from formats import amsdos, container
from formats.disks import mount
from formats.disks.extract import extract as extract_volume
from formats.disks.volume import Volume
from formats.errors import BadFile, within
from formats.files import Folder, os_errors, read_file
from formats.identify import BY_NAME, UNKNOWN, Format, Identified, identify, read_as
from formats.pictures import raw
from formats.text import printable
from retro import catalogue
from retro.cli import reading
from retro.cli.common import BAD_INPUT, FINE, warn
from retro.cli.describing import Description, describe
from retro.rules.options import BadUsage

_FOLDER = Format("folder", "folder")
_AMSDOS_HEADER = 128


class _Entry(NamedTuple):
    """A file on a disk. `use` is "game", "view" or "unknown"."""

    name: str
    size: int
    use: str
    format: str
    remark: str


def inspect(
    file: Path,
    as_: str | None,
    offset: int | None,
    width: int | None,
    as_json: bool,
    png: Path | None,
    extract: Path | None,
    script: bool,
    actions: bool,
) -> int:
    name = str(file)
    if as_ not in raw.VIEWS and (offset is not None or width is not None):
        raise BadUsage(f"--offset and --width go with a raw view: --as {', '.join(raw.VIEWS)}")
    if script and actions:
        raise BadUsage("give --script or --actions, not both")
    part: reading.Part = "script" if script else "actions" if actions else "summary"
    if (script or actions) and (png or extract):
        raise BadUsage(f"--{part} goes with neither --png nor --extract")
    data = None
    if as_ in (None, "recording") and _is_recording(file):
        found, description = Identified(BY_NAME["recording"]), Description()
    elif file.is_dir():
        folder = Folder(file)
        with within(file):
            found, description = Identified(_FOLDER), _listing(folder.walk(), folder.read)
    else:
        found = _identify(data := _read(file), name, as_ and as_.lower(), offset, width)
        volume = found.content
        description = _volume(volume) if isinstance(volume, Volume) else describe(found, name)
    is_recording = found.format is BY_NAME["recording"]
    if (script or actions) and not is_recording:
        raise BadUsage(f"--{part} goes with a recording, and {name} is: {found.format.title}")
    if png and not description.picture:
        raise BadFile(name, "", f"there is no picture in it for --png ({found.format.title}); --as picks a raw view")
    if extract and not isinstance(found.content, Volume):
        raise BadFile(name, "", f"only an archive or a disk has files to extract, and this is: {found.format.title}")
    if is_recording:
        return reading.show(file, data, part, as_json)
    if png and description.picture:
        from retro.recording.images import save_png

        if file.exists() and png.exists() and png.samefile(file):
            raise BadFile(name, "", "--png would write over it; give another name")
        save_png(png, *description.picture)
        description.lines.append(f"Wrote {png}")
    status = FINE
    if extract and isinstance(found.content, Volume):
        status = _extract(found.content, file, extract, description)
    if as_json:
        print(json.dumps({"format": found.format.name} | description.facts))
        return status
    print(printable(f"{name}: {found.format.title}"))
    opened = found.format.parse is not UNKNOWN.parse or found.format is _FOLDER or description.picture
    unread = not opened or (isinstance(found.content, amsdos.File) and not description.picture)
    for line in description.lines + (_raw_views() if unread and found.format.name != "stx" else []):
        print(f"  {printable(line)}")
    return status


def summary(file: Path) -> str:
    """What a file is, in a few words."""
    try:
        return _FOLDER.title if file.is_dir() else identify(_read(file), str(file)).format.title
    except BadFile as error:
        return error.cause


def _is_recording(file: Path) -> bool:
    """By its first bytes, since one may be too long to read whole."""
    with os_errors(str(file), "read"):
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            return container.kind_of(opened.read(16)) == container.RECORDING


def _read(file: Path) -> bytes:
    inside = None if file.exists() else mount.enter(file)
    return inside.read() if inside else read_file(file, limit=mount.MAX_ARCHIVE_BYTES)


def _identify(data: bytes, name: str, as_: str | None, offset: int | None, width: int | None) -> Identified:
    if as_ is None:
        return identify(data, name)
    if as_ in raw.VIEWS:
        offset = (_AMSDOS_HEADER if amsdos.recognise(data) else 0) if offset is None else offset
        title = f"raw view from offset {offset}: {raw.VIEWS[as_].description}"
        return Identified(Format(as_, title), raw.view(data, name, as_, offset, width))
    if as_ not in BY_NAME:
        raise BadUsage(
            f"there is no format {as_!r}; there are {', '.join(BY_NAME)}, and the views {', '.join(raw.VIEWS)}"
        )
    return read_as(BY_NAME[as_], data, name)


def _raw_views() -> list[str]:
    offer = "To look at its bytes as a picture: --as VIEW [--offset BYTES] [--width PIXELS] --png OUT.png"
    views = [f"  {name:<9}{view.description}" for name, view in raw.VIEWS.items()]
    return [offer, *views, "Images that a BGI program saved have no signature: try --as bgi."]


def _volume(volume: Volume) -> Description:
    members = {member.name: member for member in volume.members}
    listing = _listing(volume.members, lambda name: volume.read_member(members[name]))
    return listing | Description({"notes": volume.notes}, volume.notes)


def _listing(files: Iterable[tuple[str, int]], read: Callable[[str], bytes]) -> Description:
    files = list(files)
    scenarios = {name.upper().removesuffix(".SCN") for name, _ in files if name.upper().endswith(".SCN")}
    entries = [_entry(name, size, read, name.upper().removesuffix(".TOML") in scenarios) for name, size in files]
    facts: dict[str, Any] = {
        "files": [{"name": entry.name, "size": entry.size} for entry in entries],
        "kinds": {entry.name: {"use": entry.use, "format": entry.format, "remark": entry.remark} for entry in entries},
    }
    column = min(40, max((len(entry.name) for entry in entries), default=0))
    lines = [] if entries else ["It holds no files."]
    for use, heading in (("game", "Used by a game"), ("view", "Can be viewed"), ("unknown", "Not understood")):
        if group := [entry for entry in entries if entry.use == use]:
            lines += [f"{heading}:", *(f"  {e.name:<{column}} {e.size:>11,}  {e.remark}".rstrip() for e in group)]
    return Description(facts, lines)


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


def _extract(volume: Volume, archive: Path, folder: Path, description: Description) -> int:
    results = extract_volume(volume, folder)
    for member, path, problem in results:
        if problem:
            warn(f"not extracted from {archive}: {problem}")
        elif path and path.relative_to(folder).as_posix() != member.name:
            description.lines.append(f"{member.name} is extracted as {path.relative_to(folder).as_posix()}")
    done = sum(result.path is not None for result in results)
    description.facts["extracted"] = done
    description.lines.append(f"Extracted {done} of {len(results)} files to {folder}")
    return FINE if done == len(results) else BAD_INPUT
