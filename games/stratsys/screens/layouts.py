"""The screen on which a person checks and corrects how a scenario's files are read (SS-44, SS-49)."""

from enum import IntEnum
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
    FIGURES = 2
    READINGS = 3


_HINTS = {
    Row.GROUND: "Do the map and the pictures look right? Then press Enter. Click a ground icon to make it open, "
    "rough or impassable.",
    Row.UNITS: "Click a unit's picture to give that type the next icon.",
    Row.FIGURES: "Click a column's heading to swap its meaning with the next one's.",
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
_COMMANDS = (
    *(("Keep", "K"), ("Turn", "T"), ("Turn map", "M"), ("From 0/1", "F")),
    *(("More", "O"), ("Help", "H"), ("Cancel", "C")),
)


async def confirm(session: Session, draft: Draft, guess: foreign.Guess, file: str) -> Draft | None:
    """Show a guess at a scenario that has just been opened, and keep what the person confirms. None if he cancels."""
    confirmed = await _Screen(session, draft, guess).run()
    if confirmed:
        await keep(session, file, confirmed)
    return confirmed


async def review(session: Session, draft: Draft) -> Draft | None:
    """Show how a scenario that loads is read, and return it as the person wants it. None if he cancels."""
    return await _Screen(session, draft, foreign.Guess((draft.layout, *foreign.alternatives(draft)))).run()


async def correct(session: Session) -> None:
    """Let the person correct the scenario that the title screen shows."""
    disk, file = session.pc.disk, session.file
    try:
        draft = foreign.open_draft(disk.given, disk.home, file)
        guess = foreign.guess(draft)
    except BadFile as error:
        await Popups(session, Style()).tell("It cannot be read", f"{error}.", columns=60)
        return
    if corrected := await (_Screen(session, draft, guess).run() if guess else review(session, draft)):
        session.own = corrected.as_read(file)
        await keep(session, file, corrected)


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
    def __init__(self, session: Session, draft: Draft, guess: foreign.Guess) -> None:
        self._session, self._draft = session, draft
        self._popups = Popups(session, Style())
        self._buttons = widgets.button_row(view.COMMANDS, _COMMANDS, Style(), width=82)
        # Readings that give the same pictures and map are one choice.
        distinct: dict[object, Layout] = {}
        for reading in guess.readings:
            distinct.setdefault(view.identity(draft.laid_out(reading)), reading)
        self._readings = list(distinct.values())
        self._previews = [view.preview(draft.laid_out(reading)) for reading in self._readings]
        self._warning = _words(guess.fault) if guess.fault else ""
        self._chosen = self._first_shown = 0
        self._row, self._at = Row.GROUND, dict.fromkeys(Row, 0)
        self._has_cursor = False
        self._decided = foreign.decided_kinds(draft.laid_out(self._readings[0]))
        self._trial = self._tried(self._readings[0])

    @property
    def _layout(self) -> Layout:
        return self._trial.draft.layout

    async def run(self) -> Draft | None:
        while True:
            self._draw()
            while isinstance(control := await self._session.controls.next(), Hover):
                pass
            button = widgets.chosen(self._buttons, control)
            key = button.key if button else ""
            if key == "C" or is_back(control):
                return None
            if key == "K" or is_key(control, "Enter"):
                if self._trial.state:
                    return self._trial.draft
                await self._popups.tell("It does not fit", f"{self._trial.fault}.", columns=60)
            elif key == "H" or is_key(control, "F1"):
                await self._popups.tell("How the files are read", _HELP, columns=68)
            else:
                self._warning = ""
                self._handle(key, control)

    def _handle(self, key: str, control: Control) -> None:
        if key == "T":
            self._show(_turned(self._layout))
        elif key in ("M", "F"):
            self._change_map(key)
        elif key == "O" or isinstance(control, Scroll):
            self._turn_page(control.down if isinstance(control, Scroll) else 1)
        elif isinstance(control, Click):
            for row in Row:
                for place, cell in self._cells(row).items():
                    if cell.holds(control.x, control.y):
                        self._row, self._at[row], self._has_cursor = row, place, True
                        self._choose()
                        return
        elif is_key(control, "Space") or any(way(control)):
            if self._has_cursor:
                self._move(*way(control))
            if self._has_cursor and (is_key(control, "Space") or (self._row is Row.READINGS and way(control)[0])):
                self._choose()
            self._has_cursor = True

    def _move(self, right: int, down: int) -> None:
        self._row = row = Row((self._row + down) % len(Row))
        count = len(self._readings) if row is Row.READINGS else len(self._cells(row))
        self._at[row] = (self._at[row] + right) % max(1, count)
        if row is Row.READINGS:
            self._first_shown = self._at[row] - self._at[row] % len(view.READINGS)

    def _turn_page(self, pages: int) -> None:
        size = len(view.READINGS)
        page_count = -(-len(self._readings) // size)
        self._first_shown = (self._first_shown // size + pages) % page_count * size
        self._at[Row.READINGS] = self._first_shown

    def _choose(self) -> None:
        """Act on what the cursor is at."""
        now, place = self._layout, self._at[self._row]
        if place not in self._cells(self._row):
            return
        if self._row is Row.GROUND:
            now = grounds.with_next_kind(now, place)
            self._decided[place] = grounds.kind_of(now, place)
            self._trial = self._tried(now)
        elif self._row is Row.UNITS:
            icons, count = list(now.unit_icons), self._trial.draft.icon_count(self._draft.scenario.icon_file(1))
            icons[place] = (icons[place] + 1) % max(1, count)
            self._trial = self._tried(replace(now, unit_icons=tuple(icons)))
        elif self._row is Row.FIGURES:
            order, other = list(now.figures), (place + 1) % len(FIGURES)
            order[place], order[other] = order[other], order[place]
            self._trial = self._tried(replace(now, figures=tuple(order)))
        else:
            self._chosen = place
            self._show(self._readings[place])

    def _change_map(self, key: str) -> None:
        now, name = self._layout, self._draft.scenario.last_file(Code.MAP)
        numbers = stream.parse(self._draft.read(name), name).numbers
        map_: MapLayout = layout.for_count(now.map_files, len(numbers)) or now.own_map
        if map_.numbers != len(numbers):
            return
        if key == "M":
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
        draft = self._draft.laid_out(reading)
        try:
            return _Trial(draft, draft.load(), "")
        except BadFile as error:
            return _Trial(draft, None, _words(error))

    def _cells(self, row: Row) -> dict[int, Rect]:
        """Return the places on the screen of what can be chosen in a row."""
        if row is Row.READINGS:
            return dict(zip(range(self._first_shown, len(self._readings)), view.READINGS, strict=False))
        if row is Row.GROUND:
            count = self._trial.draft.icon_count(self._draft.background)
            return dict(enumerate(view.ground_cells(count)))
        return dict(enumerate(view.UNITS if row is Row.UNITS else view.FIGURE_COLUMNS))

    def _draw(self) -> None:
        pc, (draft, state, fault) = self._session.pc, self._trial
        if state:
            set_palette(pc, state.art, False)
        place = self._at[self._row]
        marked = place if self._has_cursor and self._row is Row.GROUND else None
        view.draw(pc.screen, draft, state, marked)
        for number, cell in self._cells(Row.READINGS).items():
            view.draw_reading(pc.screen, cell, self._previews[number], number, number == self._chosen)
        cursor = self._cells(self._row).get(place) if self._has_cursor else None
        trouble = fault or self._warning
        view.draw_footer(pc.screen, cursor, f"{trouble}." if trouble else _HINTS[self._row], bool(trouble))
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


def _words(error: BadFile) -> str:
    return str(BadFile(error.file, error.place, bare_cause(error)))
