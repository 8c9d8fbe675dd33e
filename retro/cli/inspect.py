"""`retro inspect`: says what a file, folder, archive or disk holds, or guesses at the layout of a file."""

import json
from pathlib import Path

from formats import amsdos
from formats.disks import unsupported
from formats.disks.extract import extract as extract_volume
from formats.disks.volume import Volume
from formats.errors import BadFile
from formats.files import locate, status_of
from formats.identify import BY_NAME, IMPORT_ADVICE, UNKNOWN, Identified
from formats.outputs import check_folder
from formats.picture import Picture
from formats.pictures import raw
from formats.text import printable
from retro.cli.common import BAD_INPUT, FAILED, FINE, warn
from retro.inspection import paths, recordings
from retro.rules.options import BadUsage
from retro.sdk.inspection import Description

_NO_RAW_VIEW = {paths.FOLDER.name, "cue", *(format_.name for format_ in unsupported.FORMATS)}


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
    """Print what a path names, and write its picture or its files if that is asked for. Return the exit status."""
    file = locate(file)
    name = str(file)
    if as_ not in raw.VIEWS and (offset is not None or width is not None):
        raise BadUsage(f"--offset and --width go with a raw view: --as {', '.join(raw.VIEWS)}")
    part = _part_of_recording(script, actions)
    if part != "summary" and (png or extract):
        raise BadUsage(f"--{part} goes with neither --png nor --extract")
    if as_ in (None, "recording") and paths.is_recording(file):
        opened = paths.Opened(file, Identified(BY_NAME["recording"]))
        description = Description()
    else:
        opened = paths.open_path(file, as_.lower() if as_ else as_, offset, width)
        description = paths.description_of(opened)
    found = opened.found
    is_recording = found.format is BY_NAME["recording"]
    if part != "summary" and not is_recording:
        raise BadUsage(f"--{part} goes with a recording, and {name} is: {found.format.title}")
    if png and not description.picture:
        raise BadFile(name, "", f"there is no picture in it for --png ({found.format.title}); --as picks a raw view")
    if extract and not isinstance(found.content, Volume):
        raise BadFile(name, "", f"only an archive or a disk has files to extract, and this is: {found.format.title}")
    if is_recording:
        is_whole = recordings.print_recording(file, part, as_json)
        return FINE if is_whole else FAILED
    if png and description.picture:
        _write_png(png, description.picture, file)
        description.lines.append(f"Wrote {png}")
    status = FINE
    if extract and isinstance(found.content, Volume):
        status = _extract(found.content, file, extract, description)
    if as_json:
        print(json.dumps({"format": found.format.name} | description.facts))
        return status
    print(printable(f"{name}: {found.format.title}"))
    if _is_unread(found) and not description.picture:
        description.lines += _raw_views()
    for line in description.lines:
        print(f"  {printable(line)}")
    return status


def guess(file: Path, as_json: bool, png: Path | None, **other_flags: object) -> int:
    """Print a file's likeliest layouts, and draw the best few if `png` is given. Return the exit status."""
    # Imported late, since only this flag needs the whole of `formats.guess`.
    from retro.inspection.guesses import Guesses

    for flag, value in other_flags.items():
        if value is not None and value is not False:
            raise BadUsage(f"--guess goes with --json and --png, and not with --{flag.rstrip('_')}")
    file = locate(file)
    guesses = Guesses(file)
    if png:
        _write_png(png, guesses.picture(), file)
    if as_json:
        print(json.dumps(guesses.facts()))
    elif guesses.ranked:
        print(printable(f"{file}: {guesses.size:,} bytes. These layouts are guesses, best first."))
        print(*guesses.table(), sep="\n")
        print(printable(f"  Wrote {png}") if png else "  To see them, add --png OUT.png.")
        print(f"  {IMPORT_ADVICE}")
    else:
        print(printable(f"{file}: no guess: {guesses.why_none}."))
    return FINE


def _part_of_recording(script: bool, actions: bool) -> recordings.Part:
    if script and actions:
        raise BadUsage("give --script or --actions, not both")
    if script:
        return "script"
    return "actions" if actions else "summary"


def _write_png(png: Path, picture: Picture, source: Path) -> None:
    # Imported late, since Pillow is slow to load.
    from retro.runtime.images import save_png

    if status_of(source) and status_of(png, "written") and png.samefile(source):
        raise BadFile(str(source), "", "--png would write over it; give another name")
    save_png(png, *picture)


def _is_unread(found: Identified) -> bool:
    """Tell whether a file has bytes that no reader made sense of, so that a raw view may help."""
    if found.format.name in _NO_RAW_VIEW:
        return False
    return found.format.parse is UNKNOWN.parse or isinstance(found.content, amsdos.File)


def _raw_views() -> list[str]:
    search = "To search it for a map or for tiles: --guess [--png OUT.png]"
    offer = "To look at its bytes as a picture: --as VIEW [--offset BYTES] [--width PIXELS] --png OUT.png"
    views = [f"  {name:<9}{view.description}" for name, view in raw.VIEWS.items()]
    return [search, offer, *views, "Images that a BGI program saved have no signature: try --as bgi."]


def _extract(volume: Volume, archive: Path, folder: Path, description: Description) -> int:
    """Unpack a volume, add what was done to its description, and return the exit status."""
    check_folder(folder)  # One message for a folder that is forbidden, and not one for each file.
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
