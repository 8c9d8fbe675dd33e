"""Finds what a path names, on the host or inside an archive or a disk, and describes it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from formats import amsdos, container, originals
from formats.disks import cd, mount, unsupported
from formats.disks.sectors import PLAIN
from formats.disks.volume import Volume
from formats.errors import BadFile, within
from formats.files import Folder, is_file, is_folder, read_file, read_part
from formats.identify import BY_NAME, UNKNOWN, Format, Identified, identify, identify_unsupported, read_as
from formats.pictures import raw
from retro.inspection import listing
from retro.inspection.describe import added_formats, describe, port_format_of
from retro.rules.options import BadUsage
from retro.runtime import catalogue
from retro.sdk.inspection import Description

FOLDER = Format("folder", "folder")
_CD_FORMATS = (mount.ISO.name, mount.RAW_CD.name)


class Opened(NamedTuple):
    """What a path names. `data` is its bytes, unless it is a folder, a CD or a format that is not read."""

    path: Path
    found: Identified
    data: bytes | None = None


def open_path(path: Path, as_: str | None = None, offset: int | None = None, width: int | None = None) -> Opened:
    """Find what a path names, and read it. `as_` names a format, or a raw view that has an offset and a width."""
    name = str(path)
    if is_folder(path):
        return Opened(path, Identified(FOLDER, Folder(path)))
    if is_file(path) and as_ in (None, *_CD_FORMATS) and (disc := cd.open_image(path)):
        kind = mount.ISO if disc.track.format == PLAIN else mount.RAW_CD
        return Opened(path, Identified(BY_NAME[kind.name], disc))
    if is_file(path) and not as_ and (named := identify_unsupported(read_part(path, 0, unsupported.HEAD_BYTES))):
        return Opened(path, named)
    inside = mount.enter(path)
    if inside and (folder := inside.folder()):
        return Opened(path, Identified(FOLDER, folder))
    data = inside.read() if inside else read_file(path, limit=mount.MAX_ARCHIVE_BYTES)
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
    return Opened(path, found, data)


def description_of(opened: Opened) -> Description:
    """Describe a file's content or list a drive, and say which originals it is or holds."""
    path, found, data = opened
    if isinstance(found.content, Folder | Volume):
        drive = found.content
        with within(path):
            description = listing.of_folder(drive) if isinstance(drive, Folder) else listing.of_volume(drive)
    else:
        description = describe(_reread(found, path), str(path))
    original = originals.of_file(data, str(path)) if data else None
    return description | listing.of_originals([original]) if original else description


def summary(path: Path) -> str:
    """Say in a few words what a file is, and which original if it is one."""
    try:
        _, found, data = open_path(path)
        original = originals.of_file(data, str(path)) if data else None
        if not original and isinstance(found.content, Folder | Volume):
            original = next(iter(listing.originals_on(found.content)), None)
    except BadFile as error:
        return error.cause
    return str(original) if original else found.format.title


def is_recording(path: Path) -> bool:
    """Tell whether a file of the host is a recording. Only its start is read, since one may be very long."""
    return is_file(path) and container.kind_of(read_part(path, 0, 16)) == container.RECORDING


def _identify(data: bytes, name: str, as_: str | None, offset: int | None, width: int | None) -> Identified:
    if as_ is None:
        return identify(data, name, added_formats())
    if as_ in raw.VIEWS:
        if offset is None:
            offset = amsdos.HEADER_BYTES if amsdos.recognise(data) else 0
        title = f"raw view from offset {offset}: {raw.VIEWS[as_].description}"
        return Identified(Format(as_, title), raw.view(data, name, as_, offset, width))
    by_name = BY_NAME | {added.name: added for added in added_formats() if added.name not in BY_NAME}
    if as_ not in by_name:
        raise BadUsage(
            f"there is no format {as_!r}; there are {', '.join(by_name)}, and the views {', '.join(raw.VIEWS)}"
        )
    return read_as(by_name[as_], data, name)


def _reread(found: Identified, path: Path) -> Identified:
    """Let a file's game read it again, with what the files beside it tell."""
    listed = port_format_of(found)
    port = catalogue.port(listed.game) if listed else None
    if port is None or port.reread is None or found.read_by:
        return found
    inside = mount.enter(path)
    drive, name = (inside.volume, inside.name) if inside else (Folder(path.parent), path.name)
    with suppress(BadFile):
        beside = drive.listing(name.rpartition("/")[0])
        return Identified(found.format, port.reread(drive, catalogue.home_files(port), name, beside) or found.content)
    return found
