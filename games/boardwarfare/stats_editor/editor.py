"""The unit, terrain and weather editors (BW-156 to BW-159)."""

from games.boardwarfare.art import look
from games.boardwarfare.stats_editor.tables import Cell, Table, Terrains, Units, Weathers
from games.boardwarfare.stats_editor.work import Work
from games.boardwarfare.stats_file import Figure
from games.boardwarfare.ui import help
from games.boardwarfare.ui.context import Context, spread, well
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key, way
from retro.ui.widgets import Button, centre_text, right_text
from vga import Rect

_HEAD, _NOTE = Rect.sized(0, 0, 640, 38), Rect.sized(4, 425, 632, 21)
_STRIP = Rect.sized(0, 396, 640, 26)
_STEPS = {"[": -1, "-": -1, "+": 1, "]": 1}
_STEPPERS = spread(Rect.sized(462, 394, 176, 27), (("--", "["), ("-", "-"), ("+", "+"), ("++", "]"), ("Usual", "U")))
_EXIT = Button("Exit", "X", Rect.sized(546, 451, 90, 26))
_ALIASES = {"Esc": "X", "F1": "H", "Ctrl+S": "S", "Tab": "P", "PageUp": "P", "PageDown": "P", "=": "+", "Delete": "U"}
_MAX_TYPED = 5
_HELP = """\
#CHANGING A FIGURE
Click, arrows|Choose a figure; a click also switches yes and no
Digits, Enter|Type a new one; Esc takes the typing back
- and +, wheel|One step down or up; Space switches yes and no
[ and ]|A long step, as the buttons -- and ++
U, right click|Back to its usual value. One that is not usual is yellow.
#COMMANDS
S|Save. Only then do changes count, and only for new games.
R|Reset all figures to the usual ones; that too needs a Save
X, Esc|Leave, after a question if changes are not saved
#THIS EDITOR
{own}
#THE FILE
Save writes {file} beside your saved games. It is plain text, to edit
or pass on. A saved game keeps the figures that it began with."""


async def edit_units(context: Context) -> None:
    await _Editor(context, Units(context)).run()


async def edit_terrain(context: Context) -> None:
    await _Editor(context, Terrains(context)).run()


async def edit_weather(context: Context) -> None:
    await _Editor(context, Weathers(context)).run()


class _Editor:
    def __init__(self, context: Context, table: Table) -> None:
        self._context, self._table, self._work = context, table, Work(context, table.layout)
        self._x = self._y = 0
        self._typed = ""
        self._note, self._refused = "Choose a figure, then type a new one or use - and +. Save keeps it.", False

    async def run(self) -> None:
        self._draw()
        if not await self._work.open():
            return
        with self._context.session.rescuing(self._work.unsaved):
            while True:
                self._draw()
                while isinstance(control := await self._context.controls.next(), Hover):
                    pass
                self._note, self._refused = "", False
                if self._type(control):
                    continue
                self._draw()
                command = self._command(control)
                if command == "X" and await self._work.may_leave():
                    return
                await self._obey(command, control)

    @property
    def _rows(self) -> list[list[Cell]]:
        return self._table.rows(self._work.sheet)

    @property
    def _cell(self) -> Cell:
        row = self._rows[self._y]
        return row[min(self._x, len(row) - 1)]

    @property
    def _buttons(self) -> list[Button]:
        table = self._table
        paging = [(f"Page {table.page + 1} of {table.pages}", "P")] * (table.pages > 1)
        choices = [("Save", "S"), ("Reset", "R"), *paging, *table.commands, ("Help", "H")]
        return [*spread(Rect.sized(2, 449, 540, 29), choices), _EXIT, *_STEPPERS]

    def _figure(self, cell: Cell) -> Figure:
        return self._table.layout.lines[cell.line][cell.places[0]]

    def _value(self, cell: Cell) -> int:
        return self._work.sheet[cell.line][cell.places[0]]

    def _command(self, control: Control) -> str:
        if isinstance(control, Key):
            name = control.character if control.character in (*_STEPS, "=") else control.name
            return _ALIASES.get(name, name)
        button = widgets.chosen(self._buttons, control)
        return button.key if button else ""

    def _type(self, control: Control) -> bool:
        """Whether the typing used it up. Anything else enters what was typed, and is dropped if that is refused."""
        typed, self._typed = self._typed, ""
        if isinstance(control, Key) and control.character and control.character in "0123456789.,":
            self._typed = (typed + control.character)[:_MAX_TYPED]
        elif is_key(control, "Backspace"):
            self._typed = typed[:-1]
        elif not typed:
            return False
        elif not is_key(control, "Esc"):
            return not self._set(self._figure(self._cell).value(typed)) or is_key(control, "Enter")
        return True

    async def _obey(self, command: str, control: Control) -> None:
        table, work = self._table, self._work
        if command == "S":
            self._note = await work.save() or "Nothing was saved."
        elif command == "R" and await work.reset():
            self._note = "These are the usual figures." + " Save makes them count." * work.changed
        elif command == "P":
            table.page = (table.page + 1) % table.pages
        elif command == "T" and isinstance(table, Units):
            table.next_team()
        elif command == "W" and isinstance(table, Terrains):
            await edit_weather(self._context)
        elif command == "H":
            await self._help()
        elif command == "U":
            self._make_usual()
        elif command in _STEPS:
            self._step(_STEPS[command], long=command in "[]")
        elif command in ("Space", "Enter"):
            self._switch()
        elif isinstance(control, Scroll) and control.down:
            self._step(-control.down)
        elif isinstance(control, Click):
            self._click(control)
        else:
            self._move(*way(control))

    def _move(self, right: int, down: int) -> None:
        rows = self._rows
        self._y = (self._y + down) % len(rows)
        if right:
            self._x = (rows[self._y].index(self._cell) + right) % len(rows[self._y])

    def _click(self, click: Click) -> None:
        for y, row in enumerate(self._rows):
            for x, cell in enumerate(row):
                if cell.rect.inset(-1).holds(click.x, click.y):
                    self._x, self._y = x, y
                    (self._make_usual if click.button == RIGHT else self._switch)()

    def _switch(self) -> None:
        if self._figure(self._cell).switch:
            self._set(1 - self._value(self._cell))

    def _make_usual(self) -> None:
        cell = self._cell
        self._set(self._work.usual[cell.line][cell.places[0]])

    def _step(self, by: int, long: bool = False) -> None:
        figure, value = self._figure(self._cell), self._value(self._cell)
        stride = figure.parts * (5 if figure.most > 5 * figure.parts else 1) if long else figure.step
        wanted = max(figure.least, min(figure.most, value + by * stride))
        self._set(None if wanted == value else wanted)

    def _set(self, value: int | None) -> bool:
        """None stands for a value outside the limits."""
        cell, sheet = self._cell, self._work.sheet
        figure = self._figure(cell)
        if figure.fixed:
            self._note = "This type has no such figure."
        elif value is None:
            self._note = f"It must be {figure.limits}."
        else:
            values = tuple(value if n in cell.places else old for n, old in enumerate(sheet[cell.line]))
            if not (excess := self._table.layout.excess(values)):
                sheet[cell.line] = values
                return True
            self._note = f"Lower another first: {excess}."
        self._refused = True
        return False

    def _draw(self) -> None:
        screen, table, work, chosen = self._context.screen, self._table, self._work, self._cell
        screen.clear(look.DARK_GREY)
        screen.bar(_HEAD, look.DARK_TEAM_COLOURS[table.teams[0]] if len(table.teams) == 1 else look.DARK_GREEN)
        screen.text(8, 3, table.title, look.WHITE, scale=2, shadow=look.BLACK)
        right_text(screen, 631, 2, table.layout.file, look.LIGHT_GREY)
        state = "Not saved" if work.changed else "The usual figures" if work.sheet == work.usual else "Your own figures"
        right_text(screen, 631, 19, state, look.YELLOW if work.changed else look.WHITE)
        table.draw_headings(work.sheet)
        for row in self._rows:
            for cell in row:
                self._draw_cell(cell, cell == chosen)
        figure = self._figure(chosen)
        limits = "" if figure.fixed else f" ({figure.limits.partition(' in ')[0]})"
        screen.text(6, _STRIP.top + 4, chosen.title + limits, look.WHITE)
        usually = f" Usually {figure.shown(work.usual[chosen.line][chosen.places[0]])}."
        about = chosen.about + usually * (len(chosen.about + usually) <= _NOTE.width // 8)
        about = "This type has no such figure." if figure.fixed else about
        well(screen, _NOTE, look.DARK_RED if self._refused else look.BLACK)
        centre_text(screen, _NOTE, self._note or about, look.WHITE)
        widgets.draw_buttons(screen, self._buttons, look.STYLE)

    def _draw_cell(self, cell: Cell, chosen: bool) -> None:
        screen, figure, value, rect = self._context.screen, self._figure(cell), self._value(cell), cell.rect
        well(screen, rect, look.DARK_GREY if figure.fixed else look.DARK_RED if cell.barred else look.BLACK)
        ink = look.WHITE if value == self._work.usual[cell.line][cell.places[0]] else look.YELLOW
        if chosen and self._typed:
            screen.bar(rect, look.WHITE)
            centre_text(screen, rect, self._typed + "_", look.BLACK)
        else:
            centre_text(screen, rect, "-" if figure.fixed else figure.shown(value), look.GREY if figure.fixed else ink)
        if self._work.sheet[cell.line][cell.places[-1]] != value:
            screen.bar(Rect.sized(rect.right - 6, rect.top, 7, 7), look.RED)
        if chosen:
            screen.rectangle(rect.inset(-1), look.YELLOW)
            screen.rectangle(rect.inset(-2), look.YELLOW)

    async def _help(self) -> None:
        table = self._table
        own = "P, Tab|The other page\n" * (table.pages > 1) + table.help
        await help.show(self._context, _HELP.format(own=own, file=table.layout.file))
