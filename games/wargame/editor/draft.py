"""A map in the making. Each change gives a new draft, so undoing is keeping the old one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from formats import wargame
from formats.errors import BadFile
from formats.files import Files
from formats.picture import Bytes
from formats.wargame import HEIGHT, MAX_ZONES, WIDTH, Map, Zone
from games.wargame.editor import importing, source
from games.wargame.editor.areas import Point
from games.wargame.editor.options import LANES, NONE, SEA, TITLE
from games.wargame.editor.survey import (
    CUT_OFF,
    Colour,
    Problem,
    Survey,
    TooManyZones,
    colour_at,
    guess_sea,
    is_black,
    survey,
)
from games.wargame.rules.state import SEATS
from retro.rules.maps import steps_from
from retro.rules.options import BadUsage, Option, Value
from retro.ui.importing.grid import GridImport
from retro.ui.words import counted

Lane = tuple[int, int]
"""Two zones, the lower number first."""

_POINT = r"([0-9]{1,9}),([0-9]{1,9})"


@dataclass(frozen=True, eq=False)
class Draft:
    """A change that cannot be made raises `BadFile`."""

    file: str
    """What messages call it."""
    title: str
    survey: Survey
    lanes: frozenset[Lane] = frozenset()
    picture: Bytes | None = None
    """A finished map has none."""
    sea: Colour | None = None

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        zones = []
        for n, zone in enumerate(self.survey.zones):
            lanes = tuple(sorted(sum(lane) - n for lane in self.lanes if n in lane))
            zones.append(zone._replace(neighbours=tuple(sorted(zone.neighbours + lanes)), lanes=lanes))
        return tuple(zones)

    @cached_property
    def apart(self) -> list[list[int]]:
        """The groups of zones that cannot be reached from the largest."""
        neighbours, groups, left = [zone.neighbours for zone in self.zones], [], set(range(len(self.zones)))
        while left:
            groups.append(sorted(steps_from(neighbours, [min(left)])))
            left.difference_update(groups[-1])
        main = max(groups, key=len, default=None)
        return [group for group in groups if group is not main]

    @property
    def cut_off(self) -> list[Problem]:
        return [Problem(CUT_OFF, *self.zones[group[0]][:2]) for group in self.apart]

    @property
    def problems(self) -> list[Problem]:
        return [*self.cut_off, *self.survey.problems]

    @property
    def summary(self) -> str:
        return f"{counted(len(self.zones), 'zone')}, {counted(len(self.lanes), 'lane')}"

    def zone_at(self, x: int, y: int) -> int | None:
        number = int(self.survey.pixels[y, x])
        return number if number < MAX_ZONES else None

    def with_lane_switched(self, one: int, other: int) -> "Draft":
        if one == other or other in self.survey.zones[one].neighbours:
            cause = "a lane joins two zones, not one" if one == other else "these zones share a border already"
            raise BadFile(self.file, _at(self.zones[one][:2], self.zones[other][:2]), cause)
        return replace(self, lanes=self.lanes ^ {(min(one, other), max(one, other))})

    def with_sea(self, colour: Colour | None) -> "Draft":
        """Lanes stay where they still join two zones."""
        assert self.picture is not None
        new = replace(self, survey=_survey(self.file, self.picture, colour), sea=colour, lanes=frozenset())
        lanes = set()
        for lane in self.lanes:
            one, other = (new.zone_at(*self.zones[end][:2]) for end in lane)
            if one is not None and other is not None and other not in (one, *new.zones[one].neighbours):
                lanes.add((min(one, other), max(one, other)))
        return replace(new, lanes=frozenset(lanes))

    def build(self) -> bytes:
        return wargame.build(Map(self.title, self.zones, self.survey.pixels.tobytes()))


def open_draft(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> Draft:
    given, file = source.read(files, names), " + ".join(names)
    if isinstance(given, Map):
        if SEA.name in options:
            raise BadUsage(f"option {SEA.name} needs a picture, and {file} is a finished map")
        draft = _of_map(file, given)
    else:
        sea = _named_sea(file, given, str(options[SEA.name])) if SEA.name in options else guess_sea(given)
        draft = Draft(file, stem(names).title(), _survey(file, given, sea), picture=given, sea=sea)
    return _with_options(draft, options)


def imported_draft(grid: GridImport, options: Mapping[str, Value]) -> Draft:
    """Return the draft of a picture whose layout was guessed. Raises `BadFile` if it has too few or too many zones."""
    picture, sea = importing.to_picture(grid), importing.SEA_COLOUR
    try:
        found = survey(picture, sea)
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


def stem(names: Sequence[str]) -> str:
    """The name that the files have in common: MAIN for MAIN_A.NEO to MAIN_D.NEO."""
    stems = [PurePosixPath(name).stem.upper() for name in names]
    shared = stems[0]
    while not all(name.startswith(shared) for name in stems):
        shared = shared[:-1]
    return shared.strip("_- ") or "MAP"


def _of_map(file: str, map_: Map) -> Draft:
    zones = tuple(Zone(x, y, tuple(sorted(set(near) - set(lanes)))) for x, y, near, lanes in map_.zones)
    lanes = frozenset((n, other) for n, zone in enumerate(map_.zones) for other in zone.lanes if n < other)
    return Draft(file, map_.title, Survey(zones, np.frombuffer(map_.pixels, np.uint8).reshape(HEIGHT, WIDTH)), lanes)


def _survey(file: str, picture: Bytes, sea: Colour | None) -> Survey:
    try:
        found = survey(picture, sea)
    except TooManyZones as many:
        cause = f"it has {many.count} zones, of which this is the smallest, and a map holds {MAX_ZONES}"
        raise BadFile(file, _at(many.smallest), f"{cause}; rub out some borders") from None
    if len(found.zones) < SEATS[0]:
        cause = f"it has {counted(len(found.zones), 'zone')}, and a map needs {SEATS[0]}; enclose each in black"
        if sea:
            cause += f", or if land was taken for sea, name another (--option {SEA.name}={SEA.usage})"
        slips = "".join(f"; see the {kind.name} at {x},{y}" for kind, x, y in found.problems[:1])
        raise BadFile(file, _at(*(zone[:2] for zone in found.zones)), cause + slips)
    return found


def _named_sea(file: str, picture: Bytes, text: str) -> Colour | None:
    if text.lower() == NONE:
        return None
    ((x, y),) = _points(SEA, _POINT, text.replace(" ", ""))
    if is_black(picture)[y, x]:
        raise BadFile(file, _at((x, y)), f"option {SEA.name} names a black pixel, and black is for borders")
    return colour_at(picture, x, y)


def _with_lanes(draft: Draft, text: str) -> Draft:
    for lane in re.findall(r"[^\s+;]+", re.sub(r" *([,-]) *", r"\1", text)) if text.lower() != NONE else ():
        ends = []
        for point in _points(LANES, f"{_POINT}-{_POINT}", lane):
            if (zone := draft.zone_at(*point)) is None:
                raise BadFile(draft.file, _at(point), f"lane {lane} must end inside a zone, not on sea or a border")
            ends.append(zone)
        if (min(ends), max(ends)) not in draft.lanes:
            draft = draft.with_lane_switched(*ends)
    return draft


def _points(option: Option, pattern: str, text: str) -> list[Point]:
    numbers = [int(digits) for digits in found.groups()] if (found := re.fullmatch(pattern, text)) else []
    if not numbers or max(numbers[::2]) >= WIDTH or max(numbers[1::2]) >= HEIGHT:
        limits = f"with X below {WIDTH} and Y below {HEIGHT}"
        raise BadUsage(f"option {option.name} must be {option.usage} {limits}, not {text!r}")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _at(*points: Point) -> str:
    return "at " * bool(points) + " and ".join(f"{x},{y}" for x, y in points)
