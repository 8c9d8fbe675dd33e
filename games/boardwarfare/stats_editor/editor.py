"""The editor that the stats of units, terrain and weather share: its keys, mouse and screen (BW-156 to BW-159)."""

from contextlib import suppress
from typing import NamedTuple

from games.boardwarfare.art import theme
from games.boardwarfare.stats_editor.files import UserFile
from games.boardwarfare.stats_editor.tables import Cell, Table, TerrainTable, UnitTable, WeatherTable
from games.boardwarfare.stats_file import Sheet, Stat
from games.boardwarfare.ui import help
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.help import Section
from games.boardwarfare.ui.parts import button_bar, draw_head, left_text, placed, well
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, is_key, way
from retro.ui.document import Document
from retro.ui.widgets import Button, centre_text
from vga import Rect

_NOTE = Rect.sized(4, 425, 632, 21)
_CELL_TITLE = Rect.sized(6, 396, 450, 24)
_SHORT_STEPS, _LONG_STEPS = {"-": -1, "+": 1}, {"[": -1, "]": 1}
_STEPPERS = button_bar(
    Rect.sized(462, 394, 176, 27), (("--", "["), ("-", "-"), ("+", "+"), ("++", "]"), ("Usual", "U"))
)
_EXIT = Button("Exit", "X", Rect.sized(546, 451, 90, 26))
_SHELL_KEYS = {
    "S": EditorCommand.SAVE,
    "X": EditorCommand.QUIT,
    "Ctrl+Z": EditorCommand.UNDO,
    "Ctrl+Y": EditorCommand.REDO,
}
_ALIASES = {"Esc": "X", "F1": "H", "Tab": "P", "PageUp": "P", "PageDown": "P", "=": "+", "Delete": "U"}
_MAX_TYPED = 5
_NO_SUCH_STAT = "This type has no such figure."
_CHANGING_HELP = Section(
    "CHANGING A FIGURE",
    (
        ("Click, arrows", "Choose a figure; a click also switches yes and no"),
        ("Digits, Enter", "Type a new one; Esc takes the typing back"),
        ("- and +, wheel", "One step down or up; Space switches yes and no"),
        ("[ and ]", "A long step, as the buttons -- and ++"),
        ("U, right click", "Back to its usual value. One that is not usual is yellow."),
    ),
)
_COMMANDS_HELP = Section(
    "COMMANDS",
    (
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ("S, Ctrl+S", "Save. Only then do changes count, and only for new games."),
        ("R", "Reset all figures to the usual ones; that too needs a Save"),
        ("X, Esc", "Leave, after a question if changes are not saved"),
    ),
)


async def edit_units(context: Context) -> None:
    """Run the editor of the units' stats."""
    await _StatsEditor(context, UnitTable(context)).run()


async def edit_terrain(context: Context) -> None:
    """Run the editor of the terrain's costs and defence."""
    await _StatsEditor(context, TerrainTable(context)).run()


async def edit_weather(context: Context) -> None:
    """Run the editor of the weather's chances."""
    await _StatsEditor(context, WeatherTable(context)).run()


class _Version(NamedTuple):
    """The stats after a change, and the cell where it was made, which undo and redo go back to."""

    sheet: Sheet
    page: int = 0
    column: int = 0
    row: int = 0


class _StatsEditor:
    """Edits the cells of a table, one at a time."""

    def __init__(self, context: Context, table: Table) -> None:
        self._context = context
        self._table = table
        self._file = UserFile(context, table.layout)
        self._open_document(self._file.defaults)
        self._column = self._row = 0
        self._typed = ""
        self._note = "Choose a figure, then type a new one or use - and +. Save keeps it."
        self._note_is_refusal = False

    async def run(self) -> None:
        """Open the user's file, and handle input until he leaves."""
        self._draw()
        saved = await self._file.read()
        sheet = None if saved is None else await self._file.offer_draft(saved)
        if saved is None or sheet is None:
            return
        self._open_document(saved)
        self._change(sheet)
        with suppress(Quit), self._shell.running():
            while True:
                self._draw()
                while isinstance(control := await self._context.controls.next(), Hover):
                    pass
                self._note = ""
                self._note_is_refusal = False
                if not self._handle_typing(control):
                    # A pop-up may follow, which must stand on what was just entered.
                    self._draw()
                    await self._handle(control)
        await self._file.drop_draft()

    def _open_document(self, saved: Sheet) -> None:
        self._document: Document[_Version] = Document(_Version(saved), same=lambda a, b: a.sheet == b.sheet)
        self._shell = EditorShell(
            self._context.session,
            self._context.popups,
            self._document,
            save=lambda version: self._file.save(version.sheet),
            rescue=lambda version: self._file.as_draft(version.sheet),
        )

    @property
    def _sheet(self) -> Sheet:
        return self._document.value.sheet

    @property
    def _rows(self) -> list[list[Cell]]:
        return self._table.rows(self._sheet)

    @property
    def _cell(self) -> Cell:
        """The chosen cell."""
        row = self._rows[self._row]
        return row[min(self._column, len(row) - 1)]

    def _stat(self, cell: Cell) -> Stat:
        return self._table.layout.lines[cell.line][cell.indexes[0]]

    def _buttons(self) -> list[Button]:
        table = self._table
        choices = [("Save", "S"), ("Reset", "R")]
        if table.pages > 1:
            choices.append((f"Page {table.page + 1} of {table.pages}", "P"))
        choices += [*table.extra_buttons, ("Help", "H"), ("Undo", "Ctrl+Z"), ("Redo", "Ctrl+Y")]
        buttons = placed(self._context.layout, [*button_bar(Rect.sized(2, 449, 540, 29), choices), _EXIT, *_STEPPERS])
        disabled = [key for key, command in _SHELL_KEYS.items() if not self._shell.offers(command)]
        return [button._replace(enabled=button.key not in disabled) for button in buttons]

    # Input.

    def _handle_typing(self, control: Control) -> bool:
        """Handle a control as part of typing a number, and return whether that used it up.

        Any other control enters what was typed, and is dropped if that number is refused.
        """
        typed = self._typed
        self._typed = ""
        if isinstance(control, Key) and control.character and control.character in "0123456789.,":
            self._typed = (typed + control.character)[:_MAX_TYPED]
            return True
        if is_key(control, "Backspace"):
            self._typed = typed[:-1]
            return True
        if not typed:
            return False
        if is_key(control, "Esc"):
            return True
        accepted = self._set(self._stat(self._cell).parse(typed))
        return not accepted or is_key(control, "Enter")

    def _key_for(self, control: Control) -> str:
        """Return the key that a control stands for: the usual one of its aliases, or that of a button."""
        if isinstance(control, Key):
            name = control.character if control.character in (*_SHORT_STEPS, *_LONG_STEPS, "=") else control.name
            return _ALIASES.get(name, name)
        button = widgets.chosen(self._buttons(), control)
        return button.key if button else ""

    async def _handle(self, control: Control) -> None:
        table = self._table
        key = self._key_for(control)
        if command := shortcut(control) or _SHELL_KEYS.get(key):
            await self._run_command(command)
        elif key == "R":
            await self._reset()
        elif key == "P":
            table.page = (table.page + 1) % table.pages
        elif key == "T" and isinstance(table, UnitTable):
            table.next_team()
        elif key == "W" and isinstance(table, TerrainTable):
            await edit_weather(self._context)
        elif key == "H":
            await self._show_help()
        elif key == "U":
            self._set_default()
        elif key in _SHORT_STEPS:
            self._step(_SHORT_STEPS[key])
        elif key in _LONG_STEPS:
            self._step(_LONG_STEPS[key], long=True)
        elif key in ("Space", "Enter"):
            self._toggle()
        elif isinstance(control, Scroll) and control.down:
            self._step(-control.down)
        elif isinstance(control, Click):
            self._handle_click(control)
        else:
            self._move(*way(control))

    def _move(self, right: int, down: int) -> None:
        rows = self._rows
        self._row = (self._row + down) % len(rows)
        if right:
            self._column = (rows[self._row].index(self._cell) + right) % len(rows[self._row])

    def _handle_click(self, click: Click) -> None:
        for row, cells in enumerate(self._rows):
            for column, cell in enumerate(cells):
                if not cell.rect.inset(-1).holds(click.x, click.y):
                    continue
                self._column, self._row = column, row
                if click.button == RIGHT:
                    self._set_default()
                else:
                    self._toggle()

    # Commands.

    async def _run_command(self, command: EditorCommand) -> None:
        """Undo, redo, save or quit. The cell that is undone or redone becomes the chosen one."""
        before = self._document.value
        self._note = await self._shell.run(command)
        if command is EditorCommand.SAVE and not self._note:
            self._note = "Nothing was saved."
        elif self._document.value is not before:
            changed = before if command is EditorCommand.UNDO else self._document.value
            self._table.page = changed.page
            self._column, self._row = changed.column, changed.row
            self._note = "Undone." if command is EditorCommand.UNDO else "Redone."

    async def _reset(self) -> None:
        defaults = self._file.defaults
        question = "Give up your unsaved changes for the usual figures?"
        loses_changes = not self._document.is_saved and self._sheet != defaults
        if loses_changes and not await self._context.popups.confirm("Reset", question):
            return
        self._change(defaults)
        self._note = "These are the usual figures."
        if not self._document.is_saved:
            self._note += " Save makes them count."

    def _toggle(self) -> None:
        """Switch the chosen cell between yes and no, if it is a switch."""
        if self._stat(self._cell).switch:
            self._set(1 - self._cell.value_in(self._sheet))

    def _set_default(self) -> None:
        self._set(self._cell.value_in(self._file.defaults))

    def _step(self, by: int, long: bool = False) -> None:
        stat, value = self._stat(self._cell), self._cell.value_in(self._sheet)
        if not long:
            stride = stat.step
        elif stat.most > 5 * stat.parts:
            stride = 5 * stat.parts
        else:
            stride = stat.parts
        wanted = max(stat.least, min(stat.most, value + by * stride))
        self._set(None if wanted == value else wanted)

    def _set(self, value: int | None) -> bool:
        """Give the chosen cell a value, or say why not and return False. None stands for one outside its limits."""
        cell = self._cell
        stat = self._stat(cell)
        if stat.fixed:
            return self._refuse(_NO_SUCH_STAT)
        if value is None:
            return self._refuse(f"It must be {stat.limits}.")
        values = tuple(value if n in cell.indexes else old for n, old in enumerate(self._sheet[cell.line]))
        if error := self._table.layout.sum_error(values):
            return self._refuse(f"Lower another first: {error}.")
        self._change(self._sheet | {cell.line: values})
        return True

    def _refuse(self, reason: str) -> bool:
        self._note = reason
        self._note_is_refusal = True
        return False

    def _change(self, sheet: Sheet) -> None:
        self._document.change(_Version(sheet, self._table.page, self._column, self._row))

    async def _show_help(self) -> None:
        table = self._table
        paging = [("P, Tab", "The other page")] if table.pages > 1 else []
        own = Section("THIS EDITOR", [*paging, *table.help_keys], table.help_text)
        file = Section(
            "THE FILE",
            text=f"Save writes {table.layout.file} beside your saved games. It is plain text, to edit\n"
            "or pass on. A saved game keeps the figures that it began with.",
        )
        await help.show(self._context, [_CHANGING_HELP, _COMMANDS_HELP, own, file])

    # The picture.

    def _draw(self) -> None:
        screen, chosen = self._context.screen, self._cell
        screen.clear(theme.DARK_GREY)
        self._draw_head()
        self._table.draw_headings(self._sheet)
        for row in self._rows:
            for cell in row:
                self._draw_cell(cell, cell == chosen)
        stat = self._stat(chosen)
        title = chosen.title if stat.fixed else f"{chosen.title} ({stat.range_text})"
        left_text(screen, self._context.layout.place(_CELL_TITLE), 0, title, theme.WHITE)
        note = self._context.layout.place(_NOTE)
        well(screen, note, theme.DARK_RED if self._note_is_refusal else theme.BLACK)
        centre_text(screen, note, self._note or self._describe(chosen), theme.WHITE)
        widgets.draw_buttons(screen, self._buttons(), theme.STYLE)

    def _draw_head(self) -> None:
        context, table = self._context, self._table
        colour = theme.DARK_TEAM_COLOURS[table.teams[0]] if len(table.teams) == 1 else theme.DARK_GREEN
        if not self._document.is_saved:
            state = "Not saved", theme.YELLOW
        else:
            state = "The usual figures" if self._sheet == self._file.defaults else "Your own figures", theme.WHITE
        draw_head(context.screen, context.layout, colour, table.title, (table.layout.file, theme.LIGHT_GREY), state)

    def _describe(self, cell: Cell) -> str:
        """Return what a cell's stat means, and its default if there is room for that."""
        stat = self._stat(cell)
        if stat.fixed:
            return _NO_SUCH_STAT
        with_default = f"{cell.about} Usually {stat.format(cell.value_in(self._file.defaults))}."
        return with_default if len(with_default) <= self._context.layout.place(_NOTE).width // 8 else cell.about

    def _draw_cell(self, cell: Cell, is_chosen: bool) -> None:
        screen, rect = self._context.screen, cell.rect
        stat, value = self._stat(cell), cell.value_in(self._sheet)
        if stat.fixed:
            well(screen, rect, theme.DARK_GREY)
        else:
            well(screen, rect, theme.DARK_RED if cell.barred else theme.BLACK)
        if is_chosen and self._typed:
            screen.bar(rect, theme.WHITE)
            centre_text(screen, rect, self._typed + "_", theme.BLACK)
        elif stat.fixed:
            centre_text(screen, rect, "-", theme.GREY)
        else:
            is_default = value == cell.value_in(self._file.defaults)
            centre_text(screen, rect, stat.format(value), theme.WHITE if is_default else theme.YELLOW)
        if self._sheet[cell.line][cell.indexes[-1]] != value:
            # Red's stat differs from Blue's, which is the one shown.
            screen.bar(Rect.sized(rect.right - 6, rect.top, 7, 7), theme.RED)
        if is_chosen:
            screen.rectangle(rect.inset(-1), theme.YELLOW)
            screen.rectangle(rect.inset(-2), theme.YELLOW)
