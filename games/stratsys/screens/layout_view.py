"""Draws a scenario's files as one layout reads them: the map, the ground icons, and the unit types."""

from contextlib import suppress
from typing import NamedTuple

from formats.errors import BadFile
from formats.stratsys import figures, grid, stream
from formats.stratsys.icons import Icons
from formats.stratsys.layout import FIGURES, MAX_ICONS, IconLayout, StatsLayout
from formats.stratsys.scenario import MAP_SIDE, UNIT_TYPES, Code
from games.stratsys import grounds
from games.stratsys.draft import Draft
from games.stratsys.rules.state import State
from games.stratsys.screens.look import (
    BLACK,
    CYAN,
    DARK_GREY,
    GREY,
    RED,
    WHITE,
    YELLOW,
    Look,
    at_scale,
    backdrop,
    pictures,
    well,
)
from retro.ui import widgets
from retro.ui.sprites import resized
from vga import FONT_8X8, Canvas, Rect

_SQUARE = 8
_MAP = Rect.sized(8, 26, MAP_SIDE * _SQUARE, MAP_SIDE * _SQUARE)
_PANEL = Rect(335, _MAP.top, 631, _MAP.bottom)
_GROUNDS = Rect.sized(_PANEL.left + 4, _PANEL.top + 30, 288, 126)
_TABLE_TOP = _GROUNDS.bottom + 5
_STRIP = Rect(8, 352, 631, 445)
UNITS = [Rect.sized(_PANEL.left + 4, _TABLE_TOP + 14 + 24 * n, 24, 24) for n in range(UNIT_TYPES)]
STAT_COLUMNS = [Rect.sized(_PANEL.right - 161 + 32 * n, _TABLE_TOP, 32, 158) for n in range(len(FIGURES))]
READINGS = [Rect.sized(_STRIP.left + 156 * n, _STRIP.top + 1, 156, 59) for n in range(4)]
COMMANDS = Rect.sized(8, 450, 624, 26)
_HEADINGS = dict(zip(FIGURES, ("Att", "Def", "Spd", "Rng", "Rnk"), strict=True))
_PREVIEWED = 6
_GROUND_GRIDS = ((12, 6, 54), (24, 8, 42), (MAX_ICONS, 16, 30))
"""For up to so many icons: how many stand in a row, and the row's height."""


class Preview(NamedTuple):
    """A small summary of one reading: a few words, and a row each of its ground and unit icons."""

    words: str
    rows: list[Icons]


def preview(draft: Draft) -> Preview:
    """Make the preview of the reading that a draft has."""
    names = draft.background, draft.scenario.icon_file(1)
    try:
        rows = [draft.icons(name) for name in names]
    except BadFile:
        return Preview("does not fit", [])
    return Preview(f"{len(rows[0].pixels)} of {rows[0].width}x{rows[0].height}", rows)


def identity(draft: Draft) -> object:
    """Return a value that is equal for readings which give the same map and icons."""
    name = draft.scenario.last_file(Code.MAP)
    try:
        return grid.parse_map(draft.read(name), name, draft.layout), tuple(preview(draft).rows)
    except BadFile:
        return draft.layout


def ground_cells(count: int) -> list[Rect]:
    """Return a rectangle for each ground icon and its letter. They are smaller if there are many."""
    across, height = next((across, height) for max_icons, across, height in _GROUND_GRIDS if count <= max_icons)
    width = _GROUNDS.width // across
    return [
        Rect.sized(_GROUNDS.left + n % across * width, _GROUNDS.top + n // across * height, width, height)
        for n in range(count)
    ]


def draw(screen: Canvas, draft: Draft, state: State | None, highlighted: int | None) -> None:
    """Draw all but the readings and the footer. The squares that have the `highlighted` ground icon get a dot."""
    backdrop(screen)
    screen.text(8, 6, widgets.fit(f"Is {draft.script} read rightly?", 40), BLACK)
    for area in (_MAP, _PANEL, _STRIP):
        well(screen, area)
    if state:
        _draw_map(screen, state, highlighted)
    else:
        widgets.centre_text(screen, _MAP, "This reading gives no game.", RED)
    with suppress(BadFile):
        widgets.right_text(screen, _PANEL.right, 10, _described(draft), BLACK, FONT_8X8)
        _draw_grounds(screen, draft)
    with suppress(BadFile):
        _draw_unit_icons(screen, draft)
    _draw_stats(screen, draft)


def draw_reading(screen: Canvas, cell: Rect, shown: Preview, number: int, is_chosen: bool) -> None:
    """Draw one of the readings to choose from."""
    screen.rectangle(cell.inset(1), YELLOW if is_chosen else DARK_GREY)
    screen.text(cell.left + 10, cell.top + 4, f"{number + 1}: {shown.words}", YELLOW if is_chosen else GREY, FONT_8X8)
    for row, icons in enumerate(shown.rows):
        for n, icon in enumerate(pictures(icons.pixels[:_PREVIEWED], (icons.width, icons.height))):
            screen.put_image(cell.left + 10 + 23 * n, cell.top + 14 + 21 * row, at_scale(icon, 2))


def draw_footer(screen: Canvas, cursor: Rect | None, words: str, is_fault: bool) -> None:
    """Draw the cursor, and a hint or a fault."""
    if cursor:
        screen.rectangle(cursor, WHITE)
    lines = widgets.wrap(words, 76)
    for n, line in enumerate([lines[0], widgets.fit(" ".join(lines[1:]), 76)]):
        screen.text(_STRIP.left + 8, READINGS[0].bottom + 1 + 16 * n, line, RED if is_fault else YELLOW)


def _described(draft: Draft) -> str:
    name = draft.background
    stored: IconLayout = stream.layout_of(draft.read(name), name, draft.layout.icon_files) or draft.layout.own_icons
    width, height = stored.size
    return f"{stored.count} icons of {width}x{height}, by {stored.order}"


def _draw_map(screen: Canvas, state: State, highlighted: int | None) -> None:
    screen.put_image(_MAP.left, _MAP.top, Look(state.art).picture(_SQUARE, state.units))
    for at, icon in enumerate(state.art.map):
        if icon == highlighted:
            dot = Rect.sized(_MAP.left + at % MAP_SIDE * _SQUARE + 3, _MAP.top + at // MAP_SIDE * _SQUARE + 3, 2, 2)
            screen.bar(dot.moved(1, 1), BLACK)
            screen.bar(dot, WHITE)


def _draw_grounds(screen: Canvas, draft: Draft) -> None:
    icons, settings = draft.icons(draft.background), draft.layout
    screen.text(_GROUNDS.left + 2, _PANEL.top + 2, "Ground", WHITE)
    if settings.guessed:
        widgets.right_text(screen, _GROUNDS.right - 2, _PANEL.top + 2, "? marks our guess", YELLOW)
    screen.text(_GROUNDS.left + 2, _PANEL.top + 19, "O open   R rough   X impassable", GREY, FONT_8X8)
    tiles = pictures(icons.pixels, (icons.width, icons.height))
    for n, (tile, cell) in enumerate(zip(tiles, ground_cells(len(tiles)), strict=True)):
        side = min(cell.width - 2, cell.height - 12, 40)
        box = Rect.sized(cell.left + (cell.width - side) // 2, cell.top + 2, side, side)
        screen.put_image(box.left, box.top, resized(tile, side, side))
        if not tile.any():
            screen.rectangle(box, DARK_GREY)
        label = cell._replace(top=box.bottom + 1)
        colour = YELLOW if n in settings.guessed else CYAN
        widgets.centre_text(screen, label, grounds.kind_letter(settings, n), colour, FONT_8X8)


def _draw_unit_icons(screen: Canvas, draft: Draft) -> None:
    icons = draft.icons(draft.scenario.icon_file(1))
    units = pictures(icons.pixels, (icons.width, icons.height))
    for icon, cell in zip(draft.layout.unit_icons, UNITS, strict=True):
        screen.put_image(cell.left + 2, cell.top + 2, at_scale(units[icon % len(units)], 2))


def _draw_stats(screen: Canvas, draft: Draft) -> None:
    """Draw the stats in the file's own order, under the meanings that they are given."""
    screen.line((_GROUNDS.left, _TABLE_TOP - 2), (_GROUNDS.right, _TABLE_TOP - 2), DARK_GREY)
    screen.text(_GROUNDS.left + 2, _TABLE_TOP + 3, "Unit types", WHITE, FONT_8X8)
    for meaning, cell in zip(draft.layout.figures, STAT_COLUMNS, strict=True):
        widgets.right_text(screen, cell.right - 3, cell.top + 3, _HEADINGS[meaning], CYAN, FONT_8X8)
    for (name, numbers), row in zip(_stored_types(draft), UNITS, strict=False):
        screen.text(row.right + 4, row.top + 4, widgets.fit(name, 13), GREY)
        for number, cell in zip(numbers, STAT_COLUMNS, strict=True):
            widgets.right_text(screen, cell.right - 3, row.top + 4, widgets.fit(str(number), 4), WHITE)


def _stored_types(draft: Draft) -> list[tuple[str, list[int]]]:
    """List team 1's types with their numbers, even while the meanings put one out of its range."""
    name = draft.scenario.stats_file(1)
    try:
        source = stream.parse(draft.read(name), name)
    except BadFile:
        return []
    # In our own format the figures are the file's last thirty numbers.
    total = len(source.numbers)
    count = UNIT_TYPES * len(FIGURES)
    stored = stream.layout_of(draft.read(name), name, draft.layout.figure_files)
    if stored is None and total < count:
        return []
    stored = stored or StatsLayout(total, total - count)
    numbers = [source.numbers[at] for at in stored.positions()]
    return [
        (title.text if title else f"Type {kind + 1}", numbers[kind * len(FIGURES) :][: len(FIGURES)])
        for kind, title in enumerate(figures.names(source, stored))
    ]
