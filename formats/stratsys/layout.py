"""How a scenario's map, icon and unit files are laid out, and the NAME.TOML that says so (SS-44).

A layout applies to every file of its kind that holds its count of numbers. Other files are in our own format.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from formats import text, toml
from formats.errors import BadFile
from formats.stratsys.scenario import MAP_SIDE, UNIT_TYPES

FIGURES = ("attack", "defence", "speed", "range", "rank")
COLOURS = 16
MIN_ICON_SIDE, MAX_ICON_SIDE = 8, 16
MAX_ICONS = 64
OWN_ICON_SIDE, OWN_ICON_COUNT = 10, 16

Order = Literal["rows", "columns"]
_Icon = Annotated[int, Meta(ge=0, lt=MAX_ICONS)]
_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Side = Annotated[int, Meta(ge=MIN_ICON_SIDE, le=MAX_ICON_SIDE)]
_Icons = Annotated[int, Meta(ge=1, le=MAX_ICONS)]
_Base = Literal[0, 1]


def turned(order: Order) -> Order:
    """Return the other order."""
    return "columns" if order == "rows" else "rows"


class FileLayout(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the layouts of all three kinds of file have."""

    numbers: _Count
    """How many the file holds."""
    skip: _Count = 0
    """How many of them come before the first square, pixel or stat."""
    between: _Count = 0
    """How many others follow each row of a map, each row of icons, or each type's stats."""
    order: Order = "rows"

    def positions(self) -> list[int]:
        """List the positions in the file of the numbers that count, in reading order."""
        raise NotImplementedError


class MapLayout(FileLayout, frozen=True):
    """Where a map file has its 40 x 40 squares."""

    base: _Base = 0
    """The number that stands for the first icon."""

    def position(self, x: int, y: int) -> int:
        """Return the position in the file of a square. All three count from 0."""
        if self.order == "columns":
            x, y = y, x
        return self.skip + y * (MAP_SIDE + self.between) + x

    def positions(self) -> list[int]:
        """List the positions in the file of the squares, row by row."""
        offsets = [self.position(x, 0) - self.skip for x in range(MAP_SIDE)]
        starts = [self.position(0, y) for y in range(MAP_SIDE)]
        return [start + offset for start in starts for offset in offsets]


class IconLayout(FileLayout, frozen=True):
    """Where an icon file has its pixels.

    The fields describe the file as it is stored, so in the order "columns" `width` is an icon's height on screen.
    Icons that come one after another are a sheet with one icon across.
    """

    count: _Icons = OWN_ICON_COUNT
    width: _Side = OWN_ICON_SIDE
    height: _Side = OWN_ICON_SIDE
    across: _Icons = 1
    line: _Count = 0
    """The pixels between two icons side by side."""
    margin: _Count = 0
    """The pixels between the last icon's end in one row of the sheet and the first icon's start in the next."""
    numbered: Literal["across", "down"] = "across"
    """Which way the icons of a sheet are counted, as it appears on screen."""
    base: _Base = 0
    """The number that stands for black."""

    def __post_init__(self) -> None:
        if self.count % self.across:
            raise ValueError("count must be a multiple of across")

    @property
    def size(self) -> tuple[int, int]:
        """An icon's width and height on screen."""
        return (self.width, self.height) if self.order == "rows" else (self.height, self.width)

    @property
    def pitch(self) -> int:
        """The numbers in one row of the sheet."""
        return self.across * (self.width + self.line) - self.line + self.margin

    def position(self, icon: int, x: int, y: int) -> int:
        """Return the position in the file of an icon's pixel. All count from 0."""
        if self.order == "columns":
            x, y = y, x
        if (self.order == "rows") == (self.numbered == "across"):
            row, column = divmod(icon, self.across)
        else:
            column, row = divmod(icon, self.count // self.across)
        corner = self.skip + row * (self.height * self.pitch + self.between) + column * (self.width + self.line)
        return corner + y * self.pitch + x

    def positions(self) -> list[int]:
        """List the positions in the file of the pixels, icon by icon and row by row."""
        width, height = self.size
        offsets = [self.position(0, x, y) - self.skip for y in range(height) for x in range(width)]
        corners = [self.position(icon, 0, 0) for icon in range(self.count)]
        return [corner + offset for corner in corners for offset in offsets]


class StatsLayout(FileLayout, frozen=True):
    """Where a file has the five stats of its six unit types. In the order "columns" all six attacks come first."""

    def position(self, kind: int, column: int) -> int:
        """Return the position in the file of a type's stat. All three count from 0."""
        if self.order == "columns":
            return self.skip + column * (UNIT_TYPES + self.between) + kind
        return self.skip + kind * (len(FIGURES) + self.between) + column

    def positions(self) -> list[int]:
        """List the positions in the file of the stats, type by type."""
        return [self.position(kind, column) for kind in range(UNIT_TYPES) for column in range(len(FIGURES))]


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings of a NAME.TOML. `order`, `icons` and `skip` are about files in our own format."""

    version: Literal[1, 2] = 1
    order: Order = "rows"
    icons: Literal["grid", "sequence"] = "grid"
    skip: _Count = 0
    rough: tuple[_Icon, ...] = (8, 9, 10, 11)
    impassable: tuple[_Icon, ...] = (12, 13, 14, 15)
    unit_icons: Annotated[tuple[_Icon, ...], Meta(min_length=6, max_length=6)] = (0, 1, 2, 3, 4, 5)
    figures: tuple[str, ...] = FIGURES
    guessed: tuple[_Icon, ...] = ()
    """The background icons whose kind of ground is our guess, and not a person's choice."""
    map_files: tuple[MapLayout, ...] = ()
    icon_files: tuple[IconLayout, ...] = ()
    figure_files: tuple[StatsLayout, ...] = ()

    @property
    def file_layouts(self) -> tuple[tuple[FileLayout, ...], ...]:
        """The layouts of map files, of icon files and of unit files."""
        return self.map_files, self.icon_files, self.figure_files

    @property
    def own_map(self) -> MapLayout:
        """The layout of a map in our own format."""
        return MapLayout(self.skip + MAP_SIDE**2, self.skip, order=self.order)

    @property
    def own_icons(self) -> IconLayout:
        """The layout of an icon file in our own format."""
        across = MAP_SIDE // OWN_ICON_SIDE if self.icons == "grid" else 1
        return IconLayout(self.skip + MAP_SIDE**2, self.skip, order=self.order, across=across)


AnyLayout = TypeVar("AnyLayout", bound=FileLayout)
FILE_KEYS = ("map_files", "icon_files", "figure_files")
VERSION_2_KEYS = ("guessed", *FILE_KEYS)
_ICON_KEYS = ("rough", "impassable", "unit_icons", "guessed")
_EXPECTED = {
    "version": "1 or 2, the versions that this release reads",
    "order": '"rows" or "columns"',
    "icons": '"grid" or "sequence"',
    "skip": "a whole number from 0 to 100000",
    "rough": "a list of icons from 0 to {last}",
    "impassable": "a list of icons from 0 to {last} that are not also rough",
    "unit_icons": "a list of six icons from 0 to {last}",
    "figures": f"a list of the names {', '.join(FIGURES)}, each once",
    "guessed": "a list of icons from 0 to {last}",
} | dict.fromkeys(FILE_KEYS, "a list of layouts")


def file_of(scenario: str) -> str:
    """Return the name of the settings file that goes with a scenario."""
    return (scenario.rpartition(".")[0] or scenario) + ".TOML"


def for_count(layouts: tuple[AnyLayout, ...], numbers: int) -> AnyLayout | None:
    """Return the layout for files of so many numbers, if there is one."""
    return next((each for each in layouts if each.numbers == numbers), None)


def updated(layouts: tuple[AnyLayout, ...], new: Iterable[AnyLayout]) -> tuple[AnyLayout, ...]:
    """Return `layouts` with the `new` ones added, each in place of any for the same count of numbers."""
    return tuple({each.numbers: each for each in (*layouts, *new)}.values())


def parse(data: bytes, name: str) -> Layout:
    """Read a settings file. An empty one gives the defaults."""
    table = toml.table(data, name)
    last_icon = (MAX_ICONS if table.get("icon_files") else OWN_ICON_COUNT) - 1
    if fault := next(_faults(table, last_icon), None):
        key, detail = fault
        line = next((line for line in text.lines(data, name) if line.text.lstrip("\"'[").startswith(key)), None)
        if key in _EXPECTED:
            cause = f"{key} must be {_EXPECTED[key].format(last=last_icon)}{detail}"
        else:
            cause = f"there is no setting {text.quoted(key)}; there are {', '.join(_EXPECTED)}"
        raise BadFile(name, line.place if line else "", cause)
    layout = msgspec.convert(table, Layout)
    # A list that was given takes its icons out of the other one's default.
    if "rough" in table:
        impassable = tuple(icon for icon in layout.impassable if icon not in layout.rough)
        return msgspec.structs.replace(layout, impassable=impassable)
    rough = tuple(icon for icon in layout.rough if icon not in layout.impassable)
    return msgspec.structs.replace(layout, rough=rough)


def _faults(table: dict[str, Any], last_icon: int) -> Iterator[tuple[str, str]]:
    """Yield each key whose value is wrong, with what there is to add to the usual message."""
    for key, value in table.items():
        try:
            setting = getattr(msgspec.convert({key: value}, Layout), key)
        except msgspec.ValidationError as error:
            yield key, f" ({error})" if key in FILE_KEYS else ""
            continue
        if key in _ICON_KEYS and max(setting, default=0) > last_icon:
            yield key, ""
        if key == "figures" and sorted(setting) != sorted(FIGURES):
            yield key, ""
        if key in FILE_KEYS:
            for each in setting:
                needed = max(each.positions()) + 1
                if needed > each.numbers:
                    yield key, f" that fit their files, and the one for {each.numbers:,} numbers needs {needed:,}"
    if set(table.get("rough", ())) & set(table.get("impassable", ())):
        yield "impassable", ""
