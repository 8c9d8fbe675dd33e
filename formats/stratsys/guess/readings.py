"""Puts the guesses at a scenario's files together into whole readings, the likeliest first."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from formats.errors import BadFile
from formats.files import Files
from formats.stratsys import grid, stream
from formats.stratsys.guess import origin, pictures, unit_types
from formats.stratsys.guess.cost import (
    BIT,
    Scored,
    Values,
    blanks_cost,
    by_cost,
    seams_cost,
    sideways_cost,
    starts_cost,
    unused_cost,
)
from formats.stratsys.guess.pictures import Numbers
from formats.stratsys.layout import (
    FIGURES,
    MAX_ICON_SIDE,
    MIN_ICON_SIDE,
    IconLayout,
    Layout,
    MapLayout,
    Order,
    StatsLayout,
    for_count,
    updated,
)
from formats.stratsys.scenario import ICON_CODES, MAP_SIDE, STATS_CODES, UNIT_TYPES, Code, Scenario

MAX_READINGS = 12
_SHORTLIST = 16
_MAP_SHORTLIST = 3
_ORDERS: tuple[Order, ...] = ("rows", "columns")
_TOO_FEW_ICONS = 500 * BIT


class Foreign(NamedTuple):
    """The files of a scenario that need a layout, by kind."""

    maps: list[str]
    icons: list[str]
    figures: list[str]


def foreign_files(scenario: Scenario, files: Files, known: Layout, everything: bool = False) -> Foreign:
    """Find the files that are not in our format and that `known` has no layout for, or with `everything` all."""
    maps, icons, units = scenario.files(Code.MAP), scenario.files(*ICON_CODES), scenario.files(*STATS_CODES)
    if everything:
        return Foreign(maps, icons, units)

    def search(among_foreign: bool) -> Foreign:
        found = Foreign([], [], [])
        for names, layouts, chosen in zip((maps, icons, units), known.file_layouts, found, strict=True):
            for name in names:
                # Binary data is in no layout, and loading says so.
                with suppress(BadFile):
                    data = files.read(name)
                    if names is units:
                        is_foreign = origin.is_foreign_stats(data, name, among_foreign)
                    else:
                        is_foreign = origin.is_foreign_grid(data, name, among_foreign)
                    if among_foreign and names is maps and origin.has_whole_rows(data, name):
                        is_foreign = True
                    if is_foreign and not stream.layout_of(data, name, layouts):
                        chosen.append(name)
        return found

    is_among_foreign = any(known.file_layouts) or any(search(among_foreign=False))
    return search(among_foreign=True) if is_among_foreign else Foreign([], [], [])


def rank(scenario: Scenario, files: Files, known: Layout, foreign: Foreign) -> list[Layout]:
    """Rank the ways to read the `foreign` files, each as `known` with layouts for them added.

    Raises `BadFile` for a file that has no reading at all.
    """
    search = _Search(scenario, files, known, foreign)
    ranked = sorted(search.pictures(), key=by_cost)
    distinct = list(dict.fromkeys(scored.value for scored in ranked))[:MAX_READINGS]
    return [search.with_stats(search.with_unit_icons(layout)) for layout in distinct]


def doubt(scenario: Scenario, files: Files, layout: Layout) -> BadFile | None:
    """Name an icon file whose best reading is only noise, if there is one."""
    for name in scenario.files(*ICON_CODES):
        source = stream.parse(files.read(name), name)
        icons = for_count(layout.icon_files, len(source.numbers))
        if icons and not are_pictures(source.numbers, icons):
            return BadFile(name, "", f"it holds {icons.numbers:,} numbers, and no layout makes pictures of them")
    return None


def are_pictures(numbers: Numbers, layout: IconLayout) -> bool:
    """Tell whether a layout gives pictures and not noise, or else is the one that the file's header states."""
    is_stated = numbers[: layout.skip][:2] in ((layout.width, layout.height), (layout.pitch, layout.pitch))
    return is_stated or pictures.is_regular(numbers, replace(layout, order="rows").positions(), layout.width)


def of_icons_alone(numbers: Numbers) -> IconLayout | None:
    """Find the likeliest layout of an icon file that no scenario names."""
    ranked = []
    for price, stored in pictures.rank_icons((numbers,))[:_SHORTLIST]:
        for extra, layout in _orientations(stored):
            icons = _icons(numbers, layout)
            ranked.append(Scored(price + extra + blanks_cost(icons) + sideways_cost(icons), layout))
    return min(ranked, key=by_cost).value if ranked else None


def of_map_alone(numbers: Numbers) -> MapLayout | None:
    """Find the likeliest layout of a map that no scenario names. Nothing tells its rows from its columns."""
    ranked = [based for scored in pictures.rank_maps(numbers)[:1] for based in _bases(numbers, scored)]
    return min(ranked, key=by_cost).value if ranked else None


class _Search:
    """The search for the likeliest layouts of one scenario's files."""

    def __init__(self, scenario: Scenario, files: Files, known: Layout, foreign: Foreign) -> None:
        self._scenario, self._files, self._known, self._foreign = scenario, files, known, foreign
        self._map, self._ground = scenario.last_file(Code.MAP), scenario.last_file(Code.BACKGROUND)
        # Files of one length were written by one program, so they share a layout and add to its evidence.
        self._groups: dict[int, list[str]] = {}
        for name in sorted(dict.fromkeys(foreign.icons), key=lambda name: name != self._ground):
            self._groups.setdefault(len(self._numbers(name)), []).append(name)
        self._maps = {name: self._rank_map(name) for name in foreign.maps}
        self._stats: dict[tuple[str, tuple[int, ...]], list[Scored[unit_types.Reading]]] = {}

    def pictures(self) -> Iterator[Scored[Layout]]:
        """Yield the best way to go on from each likely layout of the first group of icon files."""
        groups = list(self._groups.values())
        if not groups:
            yield from self._with_map(Scored(0, self._known))
            return
        for price, stored in self._rank_group(groups[0]):
            ways: list[Scored[Layout]] = []
            for extra, first in _orientations(stored):
                chosen = [Scored(price + extra + self._icons_cost(groups[0], first), first)]
                chosen += [self._best_beside(group, first) for group in groups[1:]]
                icon_files = updated(self._known.icon_files, [each.value for each in chosen])
                layout = replace(self._known, icon_files=icon_files)
                ways += self._with_map(Scored(sum(each.cost for each in chosen), layout))
            yield min(ways, key=by_cost)

    def with_unit_icons(self, layout: Layout) -> Layout:
        """Give the types the first six icons that are drawn, if blank ones come first."""
        name = self._scenario.icon_file(1)
        if name not in self._foreign.icons or layout.unit_icons != Layout().unit_icons:
            return layout
        drawn = np.flatnonzero(self._pictures(name, layout).any((1, 2))).tolist()
        return replace(layout, unit_icons=tuple(drawn[:UNIT_TYPES])) if len(drawn) >= UNIT_TYPES else layout

    def with_stats(self, layout: Layout) -> Layout:
        """Add the layouts of the unit stats. Their order is one for all files, so the first file decides it."""
        old_format = [name for name in self._scenario.files(Code.OLD_UNITS) if name in self._foreign.icons]
        is_decided = layout.figures != FIGURES
        for name in (*self._foreign.figures, *old_format):
            source = stream.parse(self._files.read(name), name)
            icons = for_count(layout.icon_files, len(source.numbers)) if name in old_format else None
            key = name, tuple(icons.positions() if icons else ())
            if key not in self._stats:
                units = [unit for unit in self._scenario.units if self._scenario.stats_file(unit.team) == name]
                self._stats[key] = unit_types.rank(source, units, key[1])
            ranked = [each for _, each in self._stats[key] if not is_decided or each.meanings == layout.figures]
            if ranked:
                found, meanings = ranked[0]
            elif len(source.numbers) == UNIT_TYPES * len(FIGURES):
                # Loading then names the line of the stat that is out of range.
                found, meanings = StatsLayout(len(source.numbers)), layout.figures
            elif icons:
                continue
            else:
                raise self._no_layout(name, "five figures for each of six unit types")
            layout = replace(layout, figures=meanings, figure_files=updated(layout.figure_files, [found]))
            is_decided = True
        return layout

    def _rank_group(self, names: list[str]) -> list[Scored[IconLayout]]:
        ranked = pictures.rank_icons(tuple(map(self._numbers, names)))
        if not ranked:
            alone = next((name for name in names if not pictures.rank_icons((self._numbers(name),))), names[0])
            raise self._no_layout(alone, f"icons of {MIN_ICON_SIDE} to {MAX_ICON_SIDE} pixels in 16 colours")
        if self._ground in names and self._map in self._maps:
            needed = min(int(self._squares(each.value).max()) for each in self._maps[self._map]) + 1
            ranked = sorted(ranked, key=lambda each: each.cost + (_TOO_FEW_ICONS if each.value.count < needed else 0))
        return ranked[:_SHORTLIST]

    def _rank_map(self, name: str) -> list[Scored[MapLayout]]:
        numbers = self._numbers(name)
        ranked = pictures.rank_maps(numbers)[:_MAP_SHORTLIST]
        if not ranked:
            raise self._no_layout(name, f"a map of {MAP_SIDE} x {MAP_SIDE} squares")
        return [based for scored in ranked for based in _bases(numbers, scored)]

    def _best_beside(self, names: list[str], first: IconLayout) -> Scored[IconLayout]:
        """Find the layout for a further group of icon files, which is probably much like the first one's."""
        ways = []
        for price, stored in self._rank_group(names):
            for extra, layout in _orientations(stored):
                if layout.size != first.size:
                    extra += 40 * BIT
                if layout.order != first.order:
                    extra += 8 * BIT
                if (layout.skip, layout.between) != (first.skip, first.between):
                    extra += 8 * BIT
                ways.append(Scored(price + extra + self._icons_cost(names, layout), layout))
        return min(ways, key=by_cost)

    def _icons_cost(self, names: list[str], layout: IconLayout) -> int:
        cost = 0
        for name in names:
            icons = _icons(self._numbers(name), layout)
            cost += blanks_cost(icons) + (0 if name == self._ground else sideways_cost(icons))
        return cost

    def _with_map(self, scored: Scored[Layout]) -> Iterator[Scored[Layout]]:
        """Yield a reading of the icons with each likely layout of the map."""
        cost, layout = scored
        if not self._ground or not self._map:
            yield scored
            return
        ground = self._pictures(self._ground, layout)
        stored = for_count(layout.icon_files, len(self._numbers(self._ground)))
        others = [ranked[0].value for name, ranked in self._maps.items() if name != self._map]
        if self._map not in self._maps:
            squares = grid.parse_map(self._files.read(self._map), self._map, layout)
            cost += _fit_cost(np.frombuffer(squares, np.uint8).reshape(MAP_SIDE, MAP_SIDE), ground)
            yield Scored(cost, replace(layout, map_files=updated(layout.map_files, others)))
            return
        for (price, unturned), order in product(self._maps[self._map], _ORDERS):
            map_ = replace(unturned, order=order)
            grid_ = self._squares(map_)
            price += _fit_cost(grid_, ground) + starts_cost(grid_, self._scenario.units)
            # One editor wrote both kinds of file.
            if stored is not None and stored.order != order:
                price += 12 * BIT
            yield Scored(cost + price, replace(layout, map_files=updated(layout.map_files, [*others, map_])))

    def _numbers(self, name: str) -> Numbers:
        return stream.parse(self._files.read(name), name).numbers

    def _squares(self, layout: MapLayout) -> Values:
        return _picked(self._numbers(self._map), layout).reshape(MAP_SIDE, MAP_SIDE)

    def _pictures(self, name: str, layout: Layout) -> Values:
        stored = for_count(layout.icon_files, len(self._numbers(name)))
        if stored and name in self._foreign.icons:
            return _icons(self._numbers(name), stored)
        is_old = name in self._scenario.files(Code.OLD_UNITS)
        width, height, pixels = grid.parse_icons(self._files.read(name), name, layout, is_old)
        return np.frombuffer(b"".join(pixels), np.uint8).reshape(-1, height, width)

    def _no_layout(self, name: str, wanted: str) -> BadFile:
        return BadFile(name, "", f"it holds {len(self._numbers(name)):,} numbers, which fit no layout of {wanted}")


def _fit_cost(squares: Values, ground: Values) -> int:
    if squares.max() >= len(ground):
        return _TOO_FEW_ICONS
    return seams_cost(squares, ground) + unused_cost(squares, ground)


def _orientations(layout: IconLayout) -> Iterator[Scored[IconLayout]]:
    """Yield a layout by rows and by columns, and a sheet's with its icons counted either way."""
    for order in _ORDERS:
        yield Scored(0, replace(layout, order=order))
        if 1 < layout.across < layout.count:
            yield Scored(8 * BIT, replace(layout, order=order, numbered="down"))


def _bases(numbers: Numbers, scored: Scored[MapLayout]) -> Iterator[Scored[MapLayout]]:
    """Yield a map's layout counting from 0, and from 1 if it can. Few maps leave the first icon unused."""
    if _picked(numbers, scored.value).min() == 0:
        yield scored
    else:
        yield Scored(scored.cost, replace(scored.value, base=1))
        yield Scored(scored.cost + 8 * BIT, scored.value)


@lru_cache(maxsize=64)
def _picked(numbers: Numbers, layout: MapLayout | IconLayout) -> Values:
    picked: Values = (np.array(numbers)[layout.positions()] - layout.base).astype(np.uint8)
    return picked


def _icons(numbers: Numbers, layout: IconLayout) -> Values:
    width, height = layout.size
    return _picked(numbers, layout).reshape(-1, height, width)
