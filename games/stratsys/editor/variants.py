"""The screen that shows a scenario's files in each layout that they might have (SS-44, SS-45)."""

import string
from contextlib import suppress
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from formats import text
from formats.errors import BadFile
from formats.stratsys import grid
from formats.stratsys.layout import FIGURES, Layout
from formats.stratsys.numbers import leading_numbers
from formats.stratsys.scenario import UNIT_TYPES, Code
from games.stratsys.editor import foreign
from games.stratsys.editor.draft import Draft
from games.stratsys.editor.page import pictures
from games.stratsys.screens.look import BLACK, CYAN, GREY, RED, WHITE, YELLOW, backdrop, set_palette, well
from retro.toolkit import widgets
from retro.toolkit.controls import Click, Hover, is_back, is_key, way
from retro.toolkit.popups import Popups
from retro.toolkit.session import Session
from retro.toolkit.sprites import enlarged
from retro.toolkit.widgets import Style
from vga import FONT_8X8, Canvas, Rect

_WAYS = (
    Layout(),
    Layout(order="columns"),
    Layout(icons="sequence"),
    Layout(order="columns", icons="sequence"),
)
_FIELD = Rect.sized(8, 28, 624, 414)
_ROWS = (
    [Rect.sized(12 + 155 * n, 32, 151, 214) for n in range(len(_WAYS))],
    [Rect.sized(116 + 32 * n, 252, 30, 36) for n in range(grid.ICON_COUNT)],
    [Rect.sized(116 + 32 * n, 292, 30, 26) for n in range(UNIT_TYPES)],
    [Rect.sized(116 + 80 * n, 322, 76, 72) for n in range(len(FIGURES))],
)
_HINTS = (
    "Pick the one whose pictures make sense.",
    "Click an icon to make it open (O), rough (R) or impassable (X).",
    "Click a type to give it the next icon.",
    "Click a column to swap its meaning with the next one's.",
)
_HELP = (
    "The manual does not say how map, icon and unit files are laid out, so we guess. Here you can correct the guess."
    "\n\nClick, or use the cursor keys and Space. From the top:\n"
    + "\n".join(_HINTS)
    + "\n\nSkip passes over numbers at the start of each map and icon file. "
    "Keep writes a TOML file; the scenario's own files are not changed."
)


def next_ground(layout: Layout, icon: int) -> Layout:
    """Open becomes rough, rough impassable, and impassable open."""
    rough, impassable = ([n for n in icons if n != icon] for icons in (layout.rough, layout.impassable))
    if icon not in layout.impassable:
        (impassable if icon in layout.rough else rough).append(icon)
    return replace(layout, rough=tuple(sorted(rough)), impassable=tuple(sorted(impassable)))


def ground_mark(layout: Layout, icon: int) -> str:
    return "X" if icon in layout.impassable else "R" if icon in layout.rough else "O"


async def correct(session: Session) -> None:
    """From the title screen."""
    popups = Popups(session, Style())
    try:
        if draft := await choose(session, foreign.open_draft(session.pc.disk, session.file)):
            session.own = draft.as_read(session.file)
            await popups.tell("Layout kept", foreign.remember(session.pc.disk, session.file, draft.toml))
    except BadFile as error:
        await popups.tell("Not kept", f"{error}.", columns=60)


async def choose(session: Session, draft: Draft) -> Draft | None:
    """The draft in the layout that the user keeps, in which it loads. None if he cancels."""
    popups, layout, row = Popups(session, Style()), _likeliest(draft), 0
    at = [_way_of(layout), 0, 0, 0]
    choices = [("Keep", "K"), ("Skip numbers", "S"), ("Help", "H"), ("Cancel", "C")]
    buttons = widgets.button_row(Rect.sized(8, 448, 624, 26), choices, Style())
    while True:
        trial, fault = draft.laid_out(layout), ""
        try:
            set_palette(session.pc, trial.load().art, False)
        except BadFile as error:
            fault = str(error).partition(". Named in")[0]
        _draw(session.pc.screen, draft, layout, _ROWS[row][at[row]], fault, _HINTS[row])
        widgets.draw_buttons(session.pc.screen, buttons, Style())
        while isinstance(control := await session.controls.next(), Hover):
            pass
        key = button.key if (button := widgets.chosen(buttons, control)) else ""
        if key == "C" or is_back(control):
            return None
        if key == "K" or is_key(control, "Enter"):
            if not fault:
                return trial
            await popups.tell("It does not fit", f"{fault}.", columns=60)
        elif key == "H" or is_key(control, "F1"):
            await popups.tell("File layouts", _HELP, columns=66)
        elif key == "S":
            if typed := await popups.ask_text("Skip", "Numbers to pass over:", str(layout.skip), 5, string.digits):
                layout = replace(layout, skip=int(typed))
        elif isinstance(control, Click):
            for n, cells in enumerate(_ROWS):
                for place, cell in enumerate(cells):
                    if cell.holds(control.x, control.y):
                        row, at[n], layout = n, place, _changed(layout, n, place)
        else:
            right, down = way(control)
            row = (row + down) % len(_ROWS)
            at[row] = (at[row] + right) % len(_ROWS[row])
            if is_key(control, "Space") or row == 0:
                layout = _changed(layout, row, at[row])


def _likeliest(draft: Draft) -> Layout:
    """The present layout if it loads; else one that does, by the map's length and the column that can be speed."""
    layout = draft.layout
    trials = [layout]
    with suppress(BadFile):
        name = draft.last(Code.MAP)
        spare = grid.count_numbers(draft.read(name), name) - grid.SIDE**2
        layout = replace(layout, skip=spare) if 0 <= spare < 100_000 else layout
    orders = [order for order in permutations(FIGURES) if order[:2] == FIGURES[:2]]
    orders += [("speed", "attack", "defence", "range", "rank"), ("rank", "speed", "attack", "defence", "range")]
    trials += [layout, *(replace(layout, figures=order) for order in orders)]
    for trial in trials:
        with suppress(BadFile):
            draft.laid_out(trial).load()
            return trial
    return layout


def _way_of(layout: Layout) -> int:
    return _WAYS.index(Layout(order=layout.order, icons=layout.icons))


def _changed(layout: Layout, row: int, place: int) -> Layout:
    if row == 0:
        return replace(layout, order=_WAYS[place].order, icons=_WAYS[place].icons)
    if row == 1:
        return next_ground(layout, place)
    if row == 2:
        icons = list(layout.unit_icons)
        icons[place] = (icons[place] + 1) % grid.ICON_COUNT
        return replace(layout, unit_icons=tuple(icons))
    order, other = list(layout.figures), (place + 1) % len(FIGURES)
    order[place], order[other] = order[other], order[place]
    return replace(layout, figures=tuple(order))


def _draw(screen: Canvas, draft: Draft, layout: Layout, cursor: Rect, fault: str, hint: str) -> None:
    backdrop(screen)
    screen.text(8, 6, widgets.fit(f"How are the files of {draft.script} laid out?", 62), BLACK)
    widgets.right_text(screen, _FIELD.right, 6, f"Skipping {layout.skip}", BLACK)
    well(screen, _FIELD)
    for n, cell in enumerate(_ROWS[0]):
        _draw_way(screen, cell, draft, _changed(layout, 0, n), n == _way_of(layout))
    for cells, label in zip(_ROWS[1:], ("Ground", "Unit icons", "Figures"), strict=True):
        screen.text(16, cells[0].top + 4, label, WHITE)
    with suppress(BadFile):
        tiles = pictures(draft.icons(draft.last(Code.BACKGROUND), layout))
        for n, cell in enumerate(_ROWS[1]):
            screen.put_image(cell.left + 5, cell.top + 3, enlarged(tiles[n], 2))
            screen.text(cell.left + 11, cell.top + 26, ground_mark(layout, n), CYAN, FONT_8X8)
    with suppress(BadFile):
        units = pictures(draft.icons(draft.icon_file(1), layout))
        for icon, cell in zip(layout.unit_icons, _ROWS[2], strict=True):
            screen.put_image(cell.left + 5, cell.top + 3, enlarged(units[icon], 2))
    for meaning, cell in zip(layout.figures, _ROWS[3], strict=True):
        widgets.right_text(screen, cell.right - 6, cell.top + 4, meaning, CYAN, FONT_8X8)
    with suppress(BadFile):
        name = draft.figure_file(1)
        for n, line in enumerate(text.lines(draft.read(name), name)[-UNIT_TYPES:]):
            numbers, rest = leading_numbers(line.text, len(FIGURES))
            top = _ROWS[3][0].top + 15 + 9 * n
            screen.text(520, top, widgets.fit(rest, 13), GREY, FONT_8X8)
            for number, cell in zip(numbers, _ROWS[3], strict=False):
                widgets.right_text(screen, cell.right - 6, top, str(number), WHITE, FONT_8X8)
    screen.rectangle(cursor, WHITE)
    for n, words in enumerate(widgets.wrap(fault or hint, 76)[:2]):
        screen.text(16, 404 + 16 * n, words, RED if fault else YELLOW)


def _draw_way(screen: Canvas, cell: Rect, draft: Draft, layout: Layout, picked: bool) -> None:
    if picked:
        screen.rectangle(cell.inset(1), YELLOW)
    label = f"{layout.order.capitalize()}, {layout.icons}"
    widgets.centre_text(screen, cell._replace(bottom=cell.top + 18), label, YELLOW if picked else GREY, FONT_8X8)
    try:
        name = draft.last(Code.MAP)
        squares = np.frombuffer(grid.parse_map(draft.read(name), name, layout), np.uint8).reshape(grid.SIDE, -1)
        tiles = pictures(draft.icons(draft.last(Code.BACKGROUND), layout))
        units = pictures(draft.icons(draft.icon_file(1), layout))
    except BadFile:
        widgets.centre_text(screen, cell, "does not fit", RED)
        return
    small = tiles[:, 2::3, 2::3][squares].transpose(0, 2, 1, 3).reshape(3 * grid.SIDE, -1)
    screen.put_image(cell.left + 15, cell.top + 18, small)
    for n, picture in enumerate((*units[list(layout.unit_icons)], *tiles[:6], *tiles[10:])):
        screen.put_image(cell.left + 10 + n % 6 * 22, cell.top + 143 + n // 6 * 22, enlarged(picture, 2))
