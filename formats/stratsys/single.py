"""Reads one map, icon or unit file by itself, in our own format or by a guess, for `retro inspect`."""

from typing import NamedTuple

from formats.errors import BadFile
from formats.stratsys import figures, grid, stream
from formats.stratsys.guess import origin, pictures, readings, unit_types
from formats.stratsys.icons import Icons
from formats.stratsys.layout import FileLayout, Layout


class MapFile(NamedTuple):
    """A map file's content: each square's icon, row by row. `layout` is None for a file in our own format."""

    squares: bytes
    layout: FileLayout | None


class IconFile(NamedTuple):
    """Icons, with unit types if the file is from before 2.0. `layout` is None for a file in our own format."""

    icons: Icons
    types: tuple[figures.UnitType, ...]
    layout: FileLayout | None


class StatsFile(NamedTuple):
    """Unit types. `layout` is None for a file in our own format."""

    types: tuple[figures.UnitType, ...]
    layout: FileLayout | None


def read_map(data: bytes, name: str, settings: Layout) -> MapFile:
    """Read a map as the settings say."""
    return MapFile(grid.parse_map(data, name, settings), stream.layout_of(data, name, settings.map_files))


def read_icons(data: bytes, name: str, settings: Layout, with_figures: bool = False) -> IconFile:
    """Read an icon file as the settings say."""
    icons = grid.parse_icons(data, name, settings, with_figures)
    types = grid.parse_old_stats(data, name, settings) if with_figures else ()
    return IconFile(icons, types, stream.layout_of(data, name, settings.icon_files))


def read_stats(data: bytes, name: str, settings: Layout) -> StatsFile:
    """Read a unit file as the settings say."""
    return StatsFile(figures.parse(data, name, settings), stream.layout_of(data, name, settings.figure_files))


def parse_map(data: bytes, name: str) -> MapFile:
    """Read a map, guessing its layout if it is not ours."""
    return read_map(data, name, _map_settings(data, name) or Layout())


def parse_icons(data: bytes, name: str) -> IconFile:
    """Read an icon file, guessing its layout if it is not ours."""
    try:
        return read_icons(data, name, _icon_settings(data, name) or Layout())
    except BadFile as error:
        try:
            return read_icons(data, name, Layout(), with_figures=True)
        except BadFile:
            raise error from None


def parse_stats(data: bytes, name: str) -> StatsFile:
    """Read a unit file, guessing its layout if it is not ours."""
    return read_stats(data, name, _stats_settings(data, name) or Layout())


def foreign_kind(data: bytes, name: str) -> str:
    """Return "map", "dat" or "unt" for a file in another layout than ours that reads well as one, and else ""."""
    suffix = name.upper().rpartition(".")[2]
    if suffix not in ("MAP", "DAT", "UNT"):
        return ""
    try:
        stream.parse(data, name)
    except BadFile:
        return ""
    if suffix == "UNT":
        return "unt" if _stats_settings(data, name) else ""
    # The original package's MAPTEMP.DAT has a map's size.
    if suffix == "MAP" or name.upper().endswith("MAPTEMP.DAT"):
        return "map" if _map_settings(data, name) else ""
    return "dat" if _icon_settings(data, name) else ""


def _map_settings(data: bytes, name: str) -> Layout | None:
    numbers = stream.parse(data, name).numbers
    # With no other file to go by, a map counts as ours only if it has our rows of 40.
    is_foreign = origin.is_foreign_grid(data, name, among_foreign=True)
    found = readings.of_map_alone(numbers) if is_foreign else None
    return Layout(map_files=(found,)) if found and pictures.is_regular(numbers, found.positions(), grid.SIDE) else None


def _icon_settings(data: bytes, name: str) -> Layout | None:
    numbers = stream.parse(data, name).numbers
    found = readings.of_icons_alone(numbers) if origin.is_foreign_grid(data, name, among_foreign=False) else None
    return Layout(icon_files=(found,)) if found and readings.are_pictures(numbers, found) else None


def _stats_settings(data: bytes, name: str) -> Layout | None:
    is_foreign = origin.is_foreign_stats(data, name, among_foreign=False)
    ranked = unit_types.rank(stream.parse(data, name)) if is_foreign else []
    return Layout(figures=ranked[0].value.meanings, figure_files=(ranked[0].value.layout,)) if ranked else None
