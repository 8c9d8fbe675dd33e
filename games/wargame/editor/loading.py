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
from formats.pictures import bmp, modern
from formats.wargame import HEIGHT, MAX_ZONES, WIDTH, Map, Zone
from games.wargame.editor import importing
from games.wargame.editor.areas import Point
from games.wargame.editor.draft import Draft, at_points, checked_zoning
from games.wargame.editor.drawing import Colour, Drawing
from games.wargame.editor.options import LANES, NONE, SEA, TITLE
from games.wargame.editor.reading import read_drawing
from games.wargame.editor.sea import guess_sea
from games.wargame.editor.zoning import TooManyZones, Zoning, find_zones
from games.wargame.rules.state import SEATS
from retro.rules.options import BadUsage, Option, Value
from retro.ui.importing.foreign import foreign_file
from retro.ui.importing.grid import GridImport
from retro.ui.words import counted

_POINT = r"([0-9]{1,9}),([0-9]{1,9})"
_TAKES = (
    f"the Map Maker takes four pictures of {WIDTH // 2} x {HEIGHT // 2} (top left, top right, bottom left, "
    "bottom right), one of any size, or a .WGM map; a picture may be PNG, JPEG, GIF, BMP, PCX, NEO or PI1"
)


def foreign_data(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> bytes | None:
    """Return the bytes of a file whose layout has to be guessed, if that is what was given."""
    if len(names) == 1 and modern.kind_of(files.read(names[0])):
        return None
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
        drawing = read_drawing(given)
        sea = _named_sea(file, drawing, str(options[SEA.name])) if SEA.name in options else guess_sea(drawing)
        draft = Draft(file, common_stem(names).title(), checked_zoning(file, drawing, sea), drawing=drawing, sea=sea)
        if drawing.is_traced:
            draft = draft.with_islands_joined()
    return _with_options(draft, options)


def imported_draft(grid: GridImport, options: Mapping[str, Value]) -> Draft:
    """Return the draft of a picture whose layout was guessed. Raises `BadFile` if it has too few or too many zones."""
    drawing = Drawing(importing.to_picture(grid))
    sea = importing.SEA_COLOUR
    try:
        found = find_zones(drawing, sea)
    except TooManyZones as many:
        cause = f"it has {many.count} zones, and a map holds {MAX_ZONES}; make more of its values land"
        raise BadFile(grid.name, "", cause) from None
    if len(found.zones) < SEATS[0]:
        cause = f"it has {counted(len(found.zones), 'zone')}, and a map needs {SEATS[0]}"
        raise BadFile(grid.name, "", f"{cause}; make some value a border, or its own zone")
    return _with_options(Draft(grid.name, grid.title, found, drawing=drawing, sea=sea), options)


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


def _named_sea(file: str, drawing: Drawing, text: str) -> Colour | None:
    """Return the colour that the option `sea` names."""
    if text.lower() == NONE:
        return None
    ((x, y),) = _points(SEA, _POINT, text.replace(" ", ""))
    if drawing.black[y, x]:
        raise BadFile(file, at_points((x, y)), f"option {SEA.name} names a black pixel, and black is for borders")
    return drawing.colour_at(x, y)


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
        a, b, c, d = (_quarter(_content(files.read(name), name), name) for name in names)
        return np.vstack([np.hstack([a, b]), np.hstack([c, d])])
    return _content(files.read(names[0]), names[0])


def _content(data: bytes, name: str) -> Map | Bytes:
    """Return the map in a file, or its picture as red, green and blue."""
    if name.upper().endswith(".MAP"):
        return wargame.parse(data, name)
    if kind := modern.kind_of(data):
        return modern.true_colour(data, name, kind)
    try:
        content = identify.identify(data, name).content
    except BadFile as error:
        # Our own readers keep to the palettes of the period, but today's paint programs do not.
        if "true-colour" not in error.cause:
            raise
        return modern.true_colour(data, name, "BMP" if bmp.recognise(data) else "PCX")
    if isinstance(content, Map):
        return content
    if not isinstance(content, Picture):
        raise BadFile(name, "", f"it is not a picture: {_TAKES}")
    return content.palette[content.pixels]


def _quarter(content: Map | Bytes, name: str) -> Bytes:
    if isinstance(content, Map):
        raise BadFile(name, "", f"it is not a picture: {_TAKES}")
    height, width = content.shape[:2]
    if (width, height) != (WIDTH // 2, HEIGHT // 2):
        raise BadFile(name, "", f"it is {width} x {height}, not {WIDTH // 2} x {HEIGHT // 2}: {_TAKES}")
    return content
