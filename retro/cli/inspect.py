"""`retro inspect`: what a file, folder, archive or disk holds."""

import json
from contextlib import suppress
from pathlib import Path

from formats import amsdos, container, originals
from formats.disks import cd, mount, unsupported
from formats.disks.extract import extract as extract_volume
from formats.disks.sectors import PLAIN
from formats.disks.volume import Volume
from formats.errors import BadFile, within
from formats.files import Folder, os_errors, read_file, read_part
from formats.identify import BY_NAME, UNKNOWN, Format, Identified, identify, identify_unsupported, read_as
from formats.pictures import raw
from formats.text import printable
from retro.cli import listing, reading
from retro.cli.common import BAD_INPUT, FINE, warn
from retro.cli.describing import Description, describe
from retro.rules.options import BadUsage
from retro.runtime import catalogue

_FOLDER = Format("folder", "folder")
_AMSDOS_HEADER = 128
_CD_FORMATS = (mount.ISO.name, mount.RAW_CD.name)
_NO_RAW_VIEW = {"cue", *(format_.name for format_ in unsupported.FORMATS)}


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
    else:
        found, data = _open(file, as_ and as_.lower(), offset, width)
        description = _describe(found, data, file)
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
        from retro.runtime.images import save_png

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
    if unread and found.format.name not in _NO_RAW_VIEW:
        description.lines += _raw_views()
    for line in description.lines:
        print(f"  {printable(line)}")
    return status


def summary(file: Path) -> str:
    """Say in a few words what a file is, and which original if it is one."""
    try:
        found, data = _open(file)
        original = originals.of_file(data, str(file)) if data else None
        if not original and isinstance(found.content, Folder | Volume):
            original = next(iter(listing.originals_on(found.content)), None)
    except BadFile as error:
        return error.cause
    return str(original) if original else found.format.title


def _open(
    file: Path, as_: str | None = None, offset: int | None = None, width: int | None = None
) -> tuple[Identified, bytes | None]:
    """Find what a path names. Give its bytes too, unless it is a folder, a CD or a format that is not read."""
    name = str(file)
    if file.is_dir():
        return Identified(_FOLDER, Folder(file)), None
    with os_errors(name, "read"):
        is_file = file.is_file()
    if is_file and as_ in (None, *_CD_FORMATS) and (disc := cd.open_image(file)):
        kind = mount.ISO if disc.track.format == PLAIN else mount.RAW_CD
        return Identified(BY_NAME[kind.name], disc), None
    if is_file and not as_ and (named := identify_unsupported(read_part(file, 0, unsupported.HEAD_BYTES))):
        return named, None
    inside = None if file.exists() else mount.enter(file)
    if inside and (folder := inside.folder()):
        return Identified(_FOLDER, folder), None
    data = inside.read() if inside else _read(file)
    original = None if as_ else originals.of_file(data, name)
    try:
        found = _identify(data, name, as_, offset, width)
    except BadFile:
        # A file with an original's checksum is not damaged, whatever our readers make of it.
        if not original or original.evidence != "checksum":
            raise
        found = Identified(UNKNOWN)
    if original and found.format is UNKNOWN:
        found = Identified(Format("original", f"a file of {original.title}"))
    return found, data


def _describe(found: Identified, data: bytes | None, file: Path) -> Description:
    if isinstance(found.content, Folder | Volume):
        with within(file):
            drive = found.content
            description = listing.of_folder(drive) if isinstance(drive, Folder) else listing.of_volume(drive)
    else:
        description = describe(_in_context(found, file), str(file))
    original = originals.of_file(data, str(file)) if data else None
    return description | listing.of_originals([original]) if original else description


def _in_context(found: Identified, file: Path) -> Identified:
    """Let a file's game read it again, with what the files beside it tell."""
    game = found.format.game
    port = catalogue.port(game) if game in catalogue.names() else None
    if port is None or port.reread is None:
        return found
    inside = None if file.exists() else mount.enter(file)
    drive, name = (inside.volume, inside.name) if inside else (Folder(file.parent), file.name)
    with suppress(BadFile):
        beside = drive.listing(name.rpartition("/")[0])
        return Identified(found.format, port.reread(drive, catalogue.home_files(port), name, beside) or found.content)
    return found


def _is_recording(file: Path) -> bool:
    """By its first bytes, since one may be too long to read whole."""
    with os_errors(str(file), "read"):
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            return container.kind_of(opened.read(16)) == container.RECORDING


def _read(file: Path) -> bytes:
    """Read a file whole. It may lie in an archive or on a disk."""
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
    guess = "To search it for a map or for tiles: --guess [--png OUT.png]"
    offer = "To look at its bytes as a picture: --as VIEW [--offset BYTES] [--width PIXELS] --png OUT.png"
    views = [f"  {name:<9}{view.description}" for name, view in raw.VIEWS.items()]
    return [guess, offer, *views, "Images that a BGI program saved have no signature: try --as bgi."]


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
