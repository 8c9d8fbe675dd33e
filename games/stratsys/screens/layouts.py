"""The screen on which a person checks and corrects how a scenario's files are read (SS-44, SS-49)."""

from enum import Enum, IntEnum
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from formats.errors import BadFile
from formats.stratsys import layout, stream
from formats.stratsys.layout import FIGURES, AnyLayout, Layout, MapLayout
from formats.stratsys.scenario import Code
from games.stratsys import foreign, grounds
from games.stratsys.draft import Draft
from games.stratsys.rules.scenario import bare_cause
from games.stratsys.rules.state import State
from games.stratsys.screens import layout_view as view
from games.stratsys.screens.look import set_palette
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_back, is_key, way
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from vga import Rect


class Row(IntEnum):
    """The parts of the screen that the cursor goes through."""

    GROUND = 0
    UNITS = 1
    STATS = 2
    READINGS = 3


class _Command(Enum):
    """A button of the screen. Its value is its label and its key."""

    KEEP = "Keep", "K"
    TURN = "Turn", "T"
    TURN_MAP = "Turn map", "M"
    BASE = "From 0/1", "F"
    MORE = "More", "O"
    HELP = "Help", "H"
    CANCEL = "Cancel", "C"


_HINTS = {
    Row.GROUND: "Do the map and the pictures look right? Then press Enter. Click a ground icon to make it open, "
    "rough or impassable.",
    Row.UNITS: "Click a unit's picture to give that type the next icon.",
    Row.STATS: "Click a column's heading to swap its meaning with the next one's.",
    Row.READINGS: "Pick the reading whose pictures make sense. The likeliest comes first.",
}
_HELP = """\
The manual does not say how map, icon and unit files are laid out, so we worked it out from the files. Nor does it say \
which ground is rough or impassable: a ? marks our guess, made from colours and starting squares.

Click, or use the cursor keys and Space.

Turn         rows become columns, if the units lie on their sides
Turn map     the map alone, if coasts and roads do not join up
From 0/1     the map counts icons from 0 or from 1
More         further readings, if the pictures are scrambled

Keep holds for all scenarios of this package, and changes none of their files. Looks wrong? on the title screen \
leads back here."""


async def confirm(session: Session, draft: Draft, guess: foreign.Guess, file: str) -> Draft | None:
    """Show a guess at a newly opened scenario's layout, and keep what the person confirms.

    Returns the scenario in that layout, or None if the person cancels.
    """
    confirmed = await _Screen(session, draft, guess).run()
    if confirmed:
        await keep(session, file, confirmed)
    return confirmed


async def review(session: Session, draft: Draft) -> Draft | None:
    """Show how a scenario that loads is read, and return it as corrected, or None if the person cancels."""
    return await _Screen(session, draft, foreign.Guess((draft.layout, *foreign.alternatives(draft)))).run()


async def correct(session: Session, file: str) -> Draft | None:
    """Let the person correct how a scenario is read, and keep that. Return it as corrected, or None if it was not."""
    disk = session.pc.disk
    try:
        draft = foreign.open_draft(disk.given, disk.home, file)
        guess = foreign.guess(draft)
    except BadFile as error:
        await Popups(session, Style()).tell("It cannot be read", f"{error}.", columns=60)
        return None
    if guess:
        return await confirm(session, draft, guess, file)
    corrected = await review(session, draft)
    if corrected:
        await keep(session, file, corrected)
    return corrected


async def keep(session: Session, file: str, draft: Draft) -> str:
    """Keep a scenario's layout, and return where. If that fails, the person is told and the result is empty."""
    try:
        return foreign.keep(session.pc.disk, file, draft.layout)
    except BadFile as error:
        words = f"{error}.\n\nIt holds for now, and you will be asked again next time."
        await Popups(session, Style()).tell("The layout was not kept", words, columns=60)
        return ""


class _Trial(NamedTuple):
    """A reading with the game that it gives, or with why it gives none."""

    draft: Draft
    state: State | None
    fault: str


class _Screen:
    """The layout screen, with the reading that it shows and its cursor."""

    def __init__(self, session: Session, draft: Draft, guess: foreign.Guess) -> None:
        self._session, self._draft = session, draft
        self._popups = Popups(session, Style())
        self._buttons = widgets.button_row(view.COMMANDS, [command.value for command in _Command], Style(), width=82)
        self._commands = dict(zip(self._buttons, _Command, strict=True))
        # Readings that give the same pictures and map are one choice.
        distinct: dict[object, Layout] = {}
        for reading in guess.readings:
            distinct.setdefault(view.identity(draft.with_layout(reading)), reading)
        self._readings = list(distinct.values())
        self._previews = [view.preview(draft.with_layout(reading)) for reading in self._readings]
        self._warning = _message(guess.fault) if guess.fault else ""
        self._chosen = self._first_shown = 0
        self._row = Row.GROUND
        self._at = dict.fromkeys(Row, 0)
        """The cursor's index in each row."""
        self._has_cursor = False
        self._decided = foreign.decided_kinds(draft.with_layout(self._readings[0]))
        self._trial = self._tried(self._readings[0])

    @property
    def _layout(self) -> Layout:
        return self._trial.draft.layout

    async def run(self) -> Draft | None:
        """Take input until the person keeps a reading, and return the scenario in it. Return None on Cancel."""
        while True:
            self._draw()
            while isinstance(control := await self._session.controls.next(), Hover):
                pass
            button = widgets.chosen(self._buttons, control)
            command = self._commands[button] if button else None
            if command is _Command.CANCEL or is_back(control):
                return None
            if command is _Command.KEEP or is_key(control, "Enter"):
                if self._trial.state:
                    return self._trial.draft
                await self._popups.tell("It does not fit", f"{self._trial.fault}.", columns=60)
            elif command is _Command.HELP or is_key(control, "F1"):
                await self._popups.tell("How the files are read", _HELP, columns=68)
            else:
                self._warning = ""
                self._handle(command, control)

    def _handle(self, command: _Command | None, control: Control) -> None:
        if command is _Command.TURN:
            self._show(_turned(self._layout))
        elif command in (_Command.TURN_MAP, _Command.BASE):
            self._change_map(command)
        elif command is _Command.MORE:
            self._turn_page(1)
        elif isinstance(control, Scroll):
            self._turn_page(control.down)
        elif isinstance(control, Click):
            self._click(control)
        elif is_key(control, "Space") or any(way(control)):
            self._use_cursor(control)

    def _click(self, click: Click) -> None:
        for row in Row:
            for index, cell in self._cells(row).items():
                if cell.holds(click.x, click.y):
                    self._row = row
                    self._at[row] = index
                    self._has_cursor = True
                    self._choose()
                    return

    def _use_cursor(self, control: Control) -> None:
        """Handle Space or a cursor key. The first one only makes the cursor appear."""
        if not self._has_cursor:
            self._has_cursor = True
            return
        right, down = way(control)
        self._move(right, down)
        if is_key(control, "Space") or (self._row is Row.READINGS and right):
            self._choose()

    def _move(self, right: int, down: int) -> None:
        self._row = row = Row((self._row + down) % len(Row))
        count = len(self._readings) if row is Row.READINGS else len(self._cells(row))
        self._at[row] = (self._at[row] + right) % max(1, count)
        if row is Row.READINGS:
            self._first_shown = self._at[row] - self._at[row] % len(view.READINGS)

    def _turn_page(self, pages: int) -> None:
        size = len(view.READINGS)
        page_count = ceil(len(self._readings) / size)
        self._first_shown = (self._first_shown // size + pages) % page_count * size
        self._at[Row.READINGS] = self._first_shown

    def _choose(self) -> None:
        """Act on what the cursor is at."""
        now, index = self._layout, self._at[self._row]
        if index not in self._cells(self._row):
            return
        if self._row is Row.GROUND:
            now = grounds.with_next_kind(now, index)
            self._decided[index] = grounds.kind_of(now, index)
            self._trial = self._tried(now)
        elif self._row is Row.UNITS:
            icons = list(now.unit_icons)
            count = self._trial.draft.icon_count(self._draft.scenario.icon_file(1))
            icons[index] = (icons[index] + 1) % max(1, count)
            self._trial = self._tried(replace(now, unit_icons=tuple(icons)))
        elif self._row is Row.STATS:
            order = list(now.figures)
            other = (index + 1) % len(FIGURES)
            order[index], order[other] = order[other], order[index]
            self._trial = self._tried(replace(now, figures=tuple(order)))
        else:
            self._chosen = index
            self._show(self._readings[index])

    def _change_map(self, command: _Command | None) -> None:
        """Turn the map, or switch between counting its icons from 0 and from 1."""
        now = self._layout
        name = self._draft.scenario.last_file(Code.MAP)
        numbers = stream.parse(self._draft.read(name), name).numbers
        map_: MapLayout = layout.for_count(now.map_files, len(numbers)) or now.own_map
        if map_.numbers != len(numbers):
            return
        if command is _Command.TURN_MAP:
            map_ = _turned_file(map_)
        elif map_.base:
            map_ = replace(map_, base=0)
        elif all(numbers[at] for at in map_.positions()):
            map_ = replace(map_, base=1)
        else:
            self._warning = f"{name} has squares of icon 0, so it cannot count from 1"
            return
        self._show(replace(now, map_files=layout.updated(now.map_files, [map_])))

    def _show(self, reading: Layout) -> None:
        """Take a reading that moves the ground under the units, so that our guess at it must be made anew."""
        self._trial = self._tried(foreign.with_grounds(self._draft, reading, self._decided))

    def _tried(self, reading: Layout) -> _Trial:
        draft = self._draft.with_layout(reading)
        try:
            return _Trial(draft, draft.load(), "")
        except BadFile as error:
            return _Trial(draft, None, _message(error))

    def _cells(self, row: Row) -> dict[int, Rect]:
        """Return the rectangles of what can be chosen in a row, by index."""
        if row is Row.READINGS:
            return dict(zip(range(self._first_shown, len(self._readings)), view.READINGS, strict=False))
        if row is Row.GROUND:
            count = self._trial.draft.icon_count(self._draft.background)
            return dict(enumerate(view.ground_cells(count)))
        return dict(enumerate(view.UNITS if row is Row.UNITS else view.STAT_COLUMNS))

    def _draw(self) -> None:
        pc = self._session.pc
        draft, state, fault = self._trial
        if state:
            set_palette(pc, state.art, False)
        index = self._at[self._row]
        highlighted = index if self._has_cursor and self._row is Row.GROUND else None
        view.draw(pc.screen, draft, state, highlighted)
        for number, cell in self._cells(Row.READINGS).items():
            view.draw_reading(pc.screen, cell, self._previews[number], number, number == self._chosen)
        cursor = self._cells(self._row).get(index) if self._has_cursor else None
        problem = fault or self._warning
        view.draw_footer(pc.screen, cursor, f"{problem}." if problem else _HINTS[self._row], bool(problem))
        widgets.draw_buttons(pc.screen, self._buttons, Style())


def _turned(settings: Layout) -> Layout:
    """Return the settings with rows for columns in the map and in all icons."""
    return replace(
        settings,
        order=layout.turned(settings.order) if not settings.icon_files else settings.order,
        map_files=tuple(map(_turned_file, settings.map_files)),
        icon_files=tuple(map(_turned_file, settings.icon_files)),
    )


def _turned_file(stored: AnyLayout) -> AnyLayout:
    return replace(stored, order=layout.turned(stored.order))


def _message(error: BadFile) -> str:
    return str(BadFile(error.file, error.place, bare_cause(error)))
