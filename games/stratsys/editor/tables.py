"""The editor's pages of numbers: unit stats, and colours."""

import string
from collections.abc import Sequence

from formats.stratsys import amend
from formats.stratsys.layout import FIGURES
from formats.stratsys.scenario import UNIT_TYPES, Code
from games.stratsys.editor import own_units
from games.stratsys.editor.page import GRID_BOX, PANEL, Cell, EditorPage, PageCommand
from games.stratsys.rules.state import enemy_of
from games.stratsys.screens.look import CYAN, DARK_GREY, GREY, WHITE
from retro.ui import widgets
from vga import FONT_8X8, Canvas, Rect

_NAME_CHARACTERS = string.ascii_uppercase + string.digits + " -'.,/&!"
_MEANINGS = (
    "The name of the type.",
    "The chance to hit is attack less defence, out of 20.",
    "It is taken from the attacker's attack.",
    "1 to 3. A step costs 4 less the speed.",
    "How many squares it fires.",
    "1 is a leader, 2 a commander, 3 a soldier.",
)
"""The hint for each column of the stats."""
_CHANGEABLE = (0, 1, 2, 3, 4, 5, 7)
"""The colours that code 11 reaches on a VGA (SS-34)."""
_WINDOW_PARTS = ("text", "background", "border")


class _TablePage(EditorPage):
    """A page whose grid is a table of numbers."""

    drags = False

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The buttons that step the number at the cursor."""
        return PageCommand("More +", "+", lambda: self._step(1)), PageCommand("Less -", "-", lambda: self._step(-1))

    def value(self, cell: Cell) -> int:
        """Return the number in a cell."""
        raise NotImplementedError

    def enter(self, value: int) -> None:
        """Set the number at the cursor."""
        raise NotImplementedError

    async def ask(self, title: str, prompt: str) -> None:
        """Ask for the number at the cursor in a pop-up."""
        if typed := await self.popups.ask_text(title, prompt, str(self.value(self.cursor)), 4, string.digits):
            self.enter(int(typed))

    def _step(self, by: int) -> None:
        self.enter(self.value(self.cursor) + by)


class StatsPage(_TablePage):
    """The page with a row for each unit type of one team: its name and its five stats."""

    label, key = "Figures", "G"
    _team = 1

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The buttons that step a number, show the other team, and give each team its own units."""
        return *super().commands, PageCommand("Other team", "O", self._switch_team), *self.own_units_command

    @property
    def area(self) -> Rect:
        """The table's rectangle, under its headings."""
        return Rect.sized(GRID_BOX.left + 2, GRID_BOX.top + 28, 396, 360)

    @property
    def size(self) -> Cell:
        """A column for the name and for each stat, and a row for each type."""
        return 1 + len(FIGURES), UNIT_TYPES

    def draw(self, screen: Canvas) -> None:
        """Draw the table, and a hint for the cursor's column."""
        draft = self.work.draft
        shared = own_units.shares_figures(draft)
        self.draw_heading(screen, "Both teams' figures" if shared else f"Team {self._team}'s figures")
        self.draw_text(
            screen,
            56,
            f"{draft.scenario.stats_file(self._team)[-25:]}\n\nClick one to change it.\n\n{_MEANINGS[self.cursor[0]]}",
        )
        for x, name in enumerate(("type", *FIGURES)):
            widgets.centre_text(screen, self.rect_of((x, 0)).moved(0, -44), name.capitalize(), CYAN)
        for y, name in enumerate(self.work.state.art.names[self._team - 1]):
            cell = self.rect_of((0, y))
            screen.line((cell.left, cell.top), (self.area.right, cell.top), DARK_GREY)
            screen.put_image(cell.left + 13, cell.top + 5, self.work.look.portrait(self._team, y + 1, 4))
            screen.text(cell.left + 4, cell.top + 48, widgets.fit(name, 30), GREY, FONT_8X8)
            for x in range(1, self.size[0]):
                widgets.centre_text(screen, self.rect_of((x, y)), str(self.value((x, y))), WHITE)

    def value(self, cell: Cell) -> int:
        """Return the stat in a cell."""
        return int(getattr(self.work.state.figures[self._team - 1][cell[1]], FIGURES[cell[0] - 1]))

    def enter(self, value: int) -> None:
        """Set the stat at the cursor, unless that is on a name."""
        draft = self.work.draft
        x, y = self.cursor
        if x:
            self.work.amend(draft.scenario.stats_file(self._team), amend.figure, y + 1, FIGURES[x - 1], value)

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Ask for the stat or the name at the cursor."""
        draft = self.work.draft
        x, y = self.cursor
        name = self.work.state.art.names[self._team - 1][y]
        if x:
            await self.ask(name[:24], f"New {FIGURES[x - 1]}:")
            return
        typed = await self.popups.ask_text("Type", "Its name:", name[:24], 24, _NAME_CHARACTERS, capitals=False)
        if typed and typed.strip() and typed != name[:24]:
            self.work.amend(draft.scenario.stats_file(self._team), amend.type_name, y + 1, typed.strip())

    def _switch_team(self) -> None:
        self._team = enemy_of(self._team)


class ColoursPage(_TablePage):
    """The page with a row for each colour that can change, and a last one for the pop-ups' colours."""

    label, key = "Colours", "C"

    @property
    def area(self) -> Rect:
        """The table's rectangle, beside the swatches."""
        return Rect.sized(GRID_BOX.left + 124, GRID_BOX.top + 28, 270, 368)

    @property
    def size(self) -> Cell:
        """Three numbers in each row."""
        return 3, len(_CHANGEABLE) + 1

    def draw(self, screen: Canvas) -> None:
        """Draw the table, a swatch for each colour, and a sample pop-up."""
        self.draw_heading(screen, "Palette and pop-ups")
        self.draw_text(
            screen,
            72,
            "Click a number to type it. Red, green and blue run from 0 to 63.\n\n"
            "The other nine colours are fixed on a VGA.",
        )
        for x, name in enumerate(("Red", "Green", "Blue")):
            widgets.centre_text(screen, self.rect_of((x, 0)).moved(0, -36), name, CYAN)
            last = self.rect_of((x, len(_CHANGEABLE)))
            widgets.centre_text(screen, last.moved(0, -15), _WINDOW_PARTS[x], CYAN, FONT_8X8)
            for y in range(self.size[1]):
                widgets.centre_text(screen, self.rect_of((x, y)), str(self.value((x, y))), WHITE)
        for y, colour in enumerate(_CHANGEABLE):
            swatch = Rect.sized(GRID_BOX.left + 32, self.rect_of((0, y)).top + 6, 84, 34)
            screen.bar(swatch, colour)
            screen.rectangle(swatch, DARK_GREY)
            screen.text(GRID_BOX.left + 12, swatch.top + 9, str(colour), GREY)
        screen.text(GRID_BOX.left + 12, last.top + 15, "Pop-ups", GREY)
        style, sample = self.work.look.style, Rect.sized(PANEL.left + 16, 216, 184, 56)
        screen.bar(sample, style.border)
        screen.bar(sample.inset(5), style.background)
        widgets.centre_text(screen, sample, "A pop-up", style.text)
        for colour in range(16):
            x, y = PANEL.left + 6 + colour % 8 * 26, 284 + colour // 8 * 30
            screen.bar(Rect.sized(x, y, 22, 14), colour)
            screen.text(x + 3, y + 17, str(colour), GREY, FONT_8X8)

    def value(self, cell: Cell) -> int:
        """Return the level or the colour number in a cell."""
        return self._row(cell[1])[cell[0]]

    def enter(self, value: int) -> None:
        """Set the number at the cursor, by a code 11 or 13 in the script."""
        if value == self.value(self.cursor):
            return
        draft = self.work.draft
        x, y = self.cursor
        row = list(self._row(y))
        row[x] = value
        if y < len(_CHANGEABLE):
            self.work.change(draft.amended(draft.script, amend.colours, Code.PALETTE, (_CHANGEABLE[y], *row)))
        else:
            self.work.change(draft.amended(draft.script, amend.colours, Code.WINDOW_COLOURS, tuple(row)))

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Ask for the number at the cursor."""
        await self.ask("Colour", "0 to 63:" if self.cursor[1] < len(_CHANGEABLE) else "0 to 15:")

    def _row(self, y: int) -> tuple[int, ...]:
        art = self.work.state.art
        if y == len(_CHANGEABLE):
            return art.window_colours
        colour = _CHANGEABLE[y]
        standard = tuple(42 if colour & bit else 0 for bit in (4, 2, 1))
        return next((change[1:] for change in reversed(art.palette) if change[0] == colour), standard)
