"""A map that is being made. Each change gives a new draft, so undoing is going back to the old one."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from formats import wargame
from formats.errors import BadFile
from formats.wargame import MAX_ZONES, Map, Zone
from games.wargame.editor import areas
from games.wargame.editor.areas import Mask, Point
from games.wargame.editor.drawing import Colour, Drawing
from games.wargame.editor.options import SEA
from games.wargame.editor.zoning import CUT_OFF, Problem, TooManyZones, Zoning, find_zones
from games.wargame.rules.state import SEATS
from retro.rules.maps import steps_from
from retro.ui.words import counted

_COAST_STEP = 6

Lane = tuple[int, int]
"""A sea lane's two zones, the lower number first."""


@dataclass(frozen=True, eq=False)
class Draft:
    """A map in the Map Maker: its zones, lanes and title. A change that cannot be made raises `BadFile`."""

    file: str
    """The name that error messages use."""
    title: str
    zoning: Zoning
    lanes: frozenset[Lane] = frozenset()
    drawing: Drawing | None = None
    """What it was made from, or None if it was opened as a finished map."""
    sea: Colour | None = None

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        """The zones, with the lanes added to their neighbours."""
        zones = []
        for n, zone in enumerate(self.zoning.zones):
            lanes = tuple(sorted(end for lane in self.lanes if n in lane for end in lane if end != n))
            zones.append(zone._replace(neighbours=tuple(sorted(zone.neighbours + lanes)), lanes=lanes))
        return tuple(zones)

    @cached_property
    def cut_off_groups(self) -> list[list[int]]:
        """The groups of zones that cannot be reached from the largest."""
        neighbours = [zone.neighbours for zone in self.zones]
        groups = []
        left = set(range(len(self.zones)))
        while left:
            groups.append(sorted(steps_from(neighbours, [min(left)])))
            left.difference_update(groups[-1])
        main = max(groups, key=len, default=None)
        return [group for group in groups if group is not main]

    @property
    def cut_off(self) -> list[Problem]:
        """One problem for each group of zones that is cut off."""
        return [Problem(CUT_OFF, *self.zones[group[0]][:2]) for group in self.cut_off_groups]

    @property
    def problems(self) -> list[Problem]:
        """All its problems, first those that prevent saving."""
        return [*self.cut_off, *self.zoning.problems]

    @property
    def summary(self) -> str:
        """The numbers of zones and lanes, in words."""
        return f"{counted(len(self.zones), 'zone')}, {counted(len(self.lanes), 'lane')}"

    def zone_at(self, x: int, y: int) -> int | None:
        """Return the zone at a pixel of the map, or None on sea or a border."""
        number = int(self.zoning.pixels[y, x])
        return number if number < MAX_ZONES else None

    def with_lane_switched(self, one: int, other: int) -> "Draft":
        """Return a draft with a lane between two zones added, or removed if it is there."""
        if one == other or other in self.zoning.zones[one].neighbours:
            cause = "a lane joins two zones, not one" if one == other else "these zones share a border already"
            raise BadFile(self.file, at_points(self.zones[one][:2], self.zones[other][:2]), cause)
        return replace(self, lanes=self.lanes ^ {(min(one, other), max(one, other))})

    def with_islands_joined(self) -> "Draft":
        """Return a draft in which lanes join the zones that were cut off, each where the coasts are nearest."""
        coarse = self.zoning.pixels[::_COAST_STEP, ::_COAST_STEP]
        coast = (coarse < MAX_ZONES) & areas.dilate(coarse >= MAX_ZONES)
        # The zones' own points stand in for any that is too narrow to be sampled.
        points = np.vstack([np.argwhere(coast) * _COAST_STEP, [(zone.y, zone.x) for zone in self.zones]])
        owners = self.zoning.pixels[points[:, 0], points[:, 1]]
        draft = self
        while draft.cut_off_groups:
            on_island = np.isin(owners, draft.cut_off_groups[0])
            here, there = points[on_island], points[~on_island]
            apart = (here[:, None, 0] - there[:, 0]) ** 2 + (here[:, None, 1] - there[:, 1]) ** 2
            one, other = divmod(int(apart.argmin()), len(there))
            draft = draft.with_lane_switched(int(owners[on_island][one]), int(owners[~on_island][other]))
        return draft

    def with_sea(self, colour: Colour | None) -> "Draft":
        """Return a draft in which another colour, or none, is sea."""
        assert self.drawing is not None
        return self._rezoned(self.drawing, colour)

    def with_border(self, mask: Mask) -> "Draft":
        """Return a draft with a mask's pixels drawn as a border."""
        assert self.drawing is not None
        return self._rezoned(self.drawing.with_black(mask), self.sea)

    def _rezoned(self, drawing: Drawing, sea: Colour | None) -> "Draft":
        """Return a draft whose zones are found anew. Lanes stay where they still join two zones."""
        new = replace(self, zoning=checked_zoning(self.file, drawing, sea), drawing=drawing, sea=sea, lanes=frozenset())
        lanes = set()
        for lane in self.lanes:
            one, other = (new._successor(self, end) for end in lane)
            if one is not None and other is not None and other not in (one, *new.zones[one].neighbours):
                lanes.add((min(one, other), max(one, other)))
        return replace(new, lanes=frozenset(lanes))

    def _successor(self, old: "Draft", zone: int) -> int | None:
        """Return the zone that has most of an earlier draft's zone, or None if it is all sea or border now."""
        shares = np.bincount(self.zoning.pixels[old.zoning.pixels == zone])[:MAX_ZONES]
        return int(shares.argmax()) if shares.any() else None

    def build(self) -> bytes:
        """Return the bytes of the .WGM file."""
        return wargame.build(Map(self.title, self.zones, self.zoning.pixels.tobytes()))


def checked_zoning(file: str, drawing: Drawing, sea: Colour | None) -> Zoning:
    """Divide a picture into zones. Raise `BadFile`, with advice, if they are too few or too many for a map."""
    try:
        found = find_zones(drawing, sea)
    except TooManyZones as many:
        cause = f"it has {many.count} zones, of which this is the smallest, and a map holds {MAX_ZONES}"
        raise BadFile(file, at_points(many.smallest), f"{cause}; rub out some borders") from None
    if len(found.zones) < SEATS[0]:
        cause = f"it has {counted(len(found.zones), 'zone')}, and a map needs {SEATS[0]}"
        cause += "; enclose each in black or another dark line"
        if sea:
            cause += f", or if land was taken for sea, name another (--option {SEA.name}={SEA.usage})"
        if found.problems:
            kind, x, y = found.problems[0]
            cause += f"; see the {kind.name} at {x},{y}"
        raise BadFile(file, at_points(*(zone[:2] for zone in found.zones)), cause)
    return found


def at_points(*points: Point) -> str:
    """Return pixels as the place in an error message, as in "at 3,4 and 5,6"."""
    if not points:
        return ""
    return "at " + " and ".join(f"{x},{y}" for x, y in points)
