"""Makes the first draft from what the Map Maker is given: four pictures, one picture or a map, and the options."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from formats import identify, wargame
from formats.errors import BadFile
from formats.files import Files
from formats.picture import Bytes, Picture
from formats.pictures import bmp, png
from formats.wargame import HEIGHT, MAX_ZONES, WIDTH, Map, Zone
from games.wargame.editor import importing
from games.wargame.editor.areas import Point
from games.wargame.editor.draft import Draft, at_points, checked_zoning
from games.wargame.editor.options import LANES, NONE, SEA, TITLE
from games.wargame.editor.zoning import Colour, TooManyZones, Zoning, colour_at, find_zones, guess_sea, is_black
from games.wargame.rules.state import SEATS
from retro.rules.options import BadUsage, Option, Value
from retro.ui.importing.foreign import foreign_file
from retro.ui.importing.grid import GridImport
from retro.ui.words import counted

_POINT = r"([0-9]{1,9}),([0-9]{1,9})"
_TAKES = (
    f"the Map Maker takes four pictures of {WIDTH // 2} x {HEIGHT // 2} (top left, top right, bottom left, "
    f"bottom right), one of {WIDTH} x {HEIGHT}, or a .WGM map; a picture may be NEO, PI1, PNG, PCX or BMP"
)


def foreign_data(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> bytes | None:
    """Return the bytes of a file whose layout has to be guessed, if that is what was given."""
    data = foreign_file(files, names)
    if data and SEA.name in options:
        raise BadUsage(
            f"option {SEA.name} needs a picture of a known format; the sea of {names[0]} is set on the screen"
        )
    return data


def open_draft(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> Draft:
    """Return the draft of the named pictures or map, with the options applied."""
    given = _read(files, names)
    file = " + ".join(names)
    if isinstance(given, Map):
        if SEA.name in options:
            raise BadUsage(f"option {SEA.name} needs a picture, and {file} is a finished map")
        draft = _draft_of_map(file, given)
    else:
        sea = _named_sea(file, given, str(options[SEA.name])) if SEA.name in options else guess_sea(given)
        draft = Draft(file, common_stem(names).title(), checked_zoning(file, given, sea), picture=given, sea=sea)
    return _with_options(draft, options)


def imported_draft(grid: GridImport, options: Mapping[str, Value]) -> Draft:
    """Return the draft of a picture whose layout was guessed. Raises `BadFile` if it has too few or too many zones."""
    picture = importing.to_picture(grid)
    sea = importing.SEA_COLOUR
    try:
        found = find_zones(picture, sea)
    except TooManyZones as many:
        cause = f"it has {many.count} zones, and a map holds {MAX_ZONES}; make more of its values land"
        raise BadFile(grid.name, "", cause) from None
    if len(found.zones) < SEATS[0]:
        cause = f"it has {counted(len(found.zones), 'zone')}, and a map needs {SEATS[0]}"
        raise BadFile(grid.name, "", f"{cause}; make some value a border, or its own zone")
    return _with_options(Draft(grid.name, grid.title, found, picture=picture, sea=sea), options)


def _with_options(draft: Draft, options: Mapping[str, Value]) -> Draft:
    if LANES.name in options:
        draft = _with_lanes(replace(draft, lanes=frozenset()), str(options[LANES.name]))
    return replace(draft, title=str(options.get(TITLE.name) or draft.title))


def common_stem(names: Sequence[str]) -> str:
    """Return the name that the files have in common: MAIN for MAIN_A.NEO to MAIN_D.NEO."""
    stems = [PurePosixPath(name).stem.upper() for name in names]
    shared = stems[0]
    while not all(name.startswith(shared) for name in stems):
        shared = shared[:-1]
    return shared.strip("_- ") or "MAP"


def _draft_of_map(file: str, map_: Map) -> Draft:
    zones = tuple(Zone(x, y, tuple(sorted(set(near) - set(lanes)))) for x, y, near, lanes in map_.zones)
    lanes = frozenset((n, other) for n, zone in enumerate(map_.zones) for other in zone.lanes if n < other)
    return Draft(file, map_.title, Zoning(zones, np.frombuffer(map_.pixels, np.uint8).reshape(HEIGHT, WIDTH)), lanes)


def _named_sea(file: str, picture: Bytes, text: str) -> Colour | None:
    """Return the colour that the option `sea` names."""
    if text.lower() == NONE:
        return None
    ((x, y),) = _points(SEA, _POINT, text.replace(" ", ""))
    if is_black(picture)[y, x]:
        raise BadFile(file, at_points((x, y)), f"option {SEA.name} names a black pixel, and black is for borders")
    return colour_at(picture, x, y)


def _with_lanes(draft: Draft, text: str) -> Draft:
    """Return the draft with the lanes that the option `lanes` names."""
    if text.lower() == NONE:
        return draft
    for lane in re.findall(r"[^\s+;]+", re.sub(r" *([,-]) *", r"\1", text)):
        ends = []
        for point in _points(LANES, f"{_POINT}-{_POINT}", lane):
            zone = draft.zone_at(*point)
            if zone is None:
                raise BadFile(
                    draft.file, at_points(point), f"lane {lane} must end inside a zone, not on sea or a border"
                )
            ends.append(zone)
        if (min(ends), max(ends)) not in draft.lanes:
            draft = draft.with_lane_switched(*ends)
    return draft


def _points(option: Option, pattern: str, text: str) -> list[Point]:
    """Return the pixels in an option's text, or raise `BadUsage`."""
    found = re.fullmatch(pattern, text)
    numbers = [int(digits) for digits in found.groups()] if found else []
    if not numbers or max(numbers[::2]) >= WIDTH or max(numbers[1::2]) >= HEIGHT:
        limits = f"with X below {WIDTH} and Y below {HEIGHT}"
        raise BadUsage(f"option {option.name} must be {option.usage} {limits}, not {text!r}")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _read(files: Files, names: Sequence[str]) -> Map | Bytes:
    """Return the map, or the whole picture as red, green and blue."""
    if len(names) not in (1, 4):
        raise BadUsage(f"{len(names)} files were named, but {_TAKES}" if names else f"name a file: {_TAKES}")
    if len(names) == 4:
        a, b, c, d = (_rgb(_content(files.read(name), name), name, WIDTH // 2, HEIGHT // 2) for name in names)
        return np.vstack([np.hstack([a, b]), np.hstack([c, d])])
    content = _content(files.read(names[0]), names[0])
    return content if isinstance(content, Map) else _rgb(content, names[0], WIDTH, HEIGHT)


def _content(data: bytes, name: str) -> object:
    if name.upper().endswith(".MAP"):
        return wargame.parse(data, name)
    try:
        return identify.identify(data, name).content
    except BadFile as error:
        # Our own readers keep to the palettes of the period, but today's paint programs do not.
        if "true-colour" not in error.cause:
            raise
        return png.through_pillow(data, name, "BMP" if bmp.recognise(data) else "PCX")


def _rgb(content: object, name: str, width: int, height: int) -> Bytes:
    if not isinstance(content, Picture):
        raise BadFile(name, "", f"it is not a picture: {_TAKES}")
    if (content.width, content.height) != (width, height):
        raise BadFile(name, "", f"it is {content.width} x {content.height}, not {width} x {height}: {_TAKES}")
    return content.palette[content.pixels]
