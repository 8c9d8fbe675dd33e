"""The screen on which a guessed layout is chosen and adjusted, and each value is given a terrain."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from formats.errors import BadFile
from formats.guess import drawing
from formats.guess.layout import Encoding
from formats.picture import Bytes
from formats.pictures.pixels import units
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, Terminal, is_key, way
from retro.ui.importing import settings
from retro.ui.importing.grid import GridImport
from retro.ui.importing.settings import Setting
from retro.ui.popups import Popups
from retro.ui.widgets import Button, Style
from vga import Rect

Result = TypeVar("Result")

MAX_DIGITS = 7
_BLACK, _BLUE, _GREY, _DARK_GREY, _CYAN, _YELLOW, _WHITE = 0, 1, 7, 8, 11, 14, 15
_FIRST_TERRAIN_COLOUR = len(drawing.PALETTE)
_STYLE = Style()
_SETTINGS = list(Setting)
_LINE, _VALUE_LINES, _LONG_STEP = 17, 10, 10

_FILE_VIEW, _MAP_VIEW = Rect.sized(6, 40, 368, 184), Rect.sized(6, 246, 368, 202)
_SETTING_LIST = Rect.sized(382, 22, 254, _LINE * len(_SETTINGS))
_VALUE_LIST = Rect.sized(382, 246, 254, _LINE * _VALUE_LINES)
_LESS, _MORE, _ARROW_WIDTH = 444, 618, 18
"""The left edges of the arrows on every line."""
_IMPORT = Button("Import", "I", Rect.sized(382, 424, 92, 24))
_HELP = Button("Help", "H", Rect.sized(480, 424, 75, 24))
_QUIT = Button("Quit", "Q", Rect.sized(561, 424, 75, 24))
_BUTTONS = (_IMPORT, _HELP, _QUIT)
_HELP_TEXT = """Nothing in this file says how it is laid out, so the layouts are guesses, and the first terrains \
only go by how the values are spread. The file is never changed.

Up and Down choose a line, and Left and Right change it; PageUp and PageDown do so by ten. A number can be typed. \
Enter or fire goes to Import.

With the mouse, click the arrows or turn the wheel over a line. A click on the file moves the white frame, if the \
grid is larger than the map. A click on the map finds the value there, and a right click gives it the next terrain."""


async def import_grid(session: Terminal, grid: GridImport, make: Callable[[GridImport], Result]) -> Result:
    """Show the screen until the user imports, and return what `make` gives then. Raises `Quit` if he leaves.

    If `make` raises `BadFile`, he is told why and can adjust further. The caller sets its own video mode afterwards.
    """
    colours = [*drawing.PALETTE.tolist(), *(terrain.colour for terrain in grid.target.terrains)]
    session.pc.set_mode(0x101, ([level // 4 for level in colour] for colour in colours))
    session.controls.start_mouse()
    screen = _ImportScreen(session, grid)
    while True:
        screen.draw()
        while isinstance(control := await session.controls.next(), Hover):
            pass
        button = screen.handle(control)
        if button is _IMPORT and not grid.values:
            await screen.popups.tell("Not imported", "This layout leaves no cells. Try a smaller offset or width.")
        elif button is _IMPORT:
            try:
                return make(grid)
            except BadFile as refusal:
                await screen.popups.tell("Not imported", f"As it is read now, {refusal.cause}.", 56)
        elif button is _HELP:
            await screen.popups.tell("Importing a map", _HELP_TEXT, 66)
        elif button is _QUIT and await screen.popups.confirm("Quit", "Leave without importing?"):
            raise Quit


class _View(NamedTuple):
    """A grid as it is drawn: `zoom` pixels for every `skip` cells, from the cell at `left` and `top`."""

    rect: Rect
    zoom: int
    skip: int
    left: int = 0
    top: int = 0

    def cell_at(self, x: int, y: int) -> tuple[int, int]:
        """Return the cell under a pixel, if there is one."""
        across, down = x - self.rect.left, y - self.rect.top
        return self.left + across // self.zoom * self.skip, self.top + down // self.zoom * self.skip

    def frame(self, area: Rect) -> Rect:
        """Return the place on the screen of an area of cells."""
        left, top, width, height = (
            n * self.zoom // self.skip for n in (area.left - self.left, area.top - self.top, area.width, area.height)
        )
        return Rect.sized(self.rect.left + left, self.rect.top + top, width, height)


class _ImportScreen:
    """Draws an import and changes it. Its lines are the settings, then the values, then the row of buttons."""

    def __init__(self, session: Terminal, grid: GridImport) -> None:
        self.popups = Popups(session, _STYLE)
        self._pc, self._screen, self._grid = session.pc, session.pc.screen, grid
        self._line = self._first_value = self._button = 0
        self._typed = ""
        self._file_view = self._map_view = _View(_FILE_VIEW, 1, 1)

    @property
    def _button_line(self) -> int:
        return len(_SETTINGS) + len(self._grid.values)

    def handle(self, control: Control) -> Button | None:
        """Act on a key, a push, a click or the wheel. Return the button that it presses, if any."""
        typed, self._typed = self._typed, ""
        right, down = way(control)
        if button := widgets.chosen(_BUTTONS, control):
            return button
        if is_key(control, "F1"):
            return _HELP
        if is_key(control, "Esc"):
            return _QUIT
        if is_key(control, "Enter", "Space"):
            if self._line == self._button_line:
                return _BUTTONS[self._button]
            if not typed:
                self._line, self._button = self._button_line, 0
        elif down:
            self._line = (self._line + down) % (self._button_line + 1)
        elif right:
            self._change(right)
        elif is_key(control, "PageUp", "PageDown"):
            self._change(_LONG_STEP if is_key(control, "PageUp") else -_LONG_STEP)
        elif isinstance(control, Key) and (control.name == "Backspace" or control.character in list("0123456789")):
            self._type(typed[:-1] if control.name == "Backspace" else (typed + control.character)[:MAX_DIGITS])
        elif isinstance(control, Click):
            self._click(control)
        elif isinstance(control, Scroll):
            self._scroll(control)
        return None

    def _type(self, digits: str) -> None:
        if digits and self._line < len(_SETTINGS) and settings.takes_digits(_SETTINGS[self._line]):
            self._typed = digits
            settings.enter(self._grid, _SETTINGS[self._line], int(digits))

    def _change(self, by: int) -> None:
        grid = self._grid
        if self._line < len(_SETTINGS):
            settings.step(grid, _SETTINGS[self._line], by)
        elif self._line < self._button_line:
            value = grid.values[self._line - len(_SETTINGS)]
            grid.chosen[value] = (grid.terrain_of(value) + by) % len(grid.target.terrains)
        else:
            self._button = (self._button + by) % len(_BUTTONS)

    def _line_at(self, x: int, y: int) -> int | None:
        if _SETTING_LIST.holds(x, y):
            return (y - _SETTING_LIST.top) // _LINE
        line = len(_SETTINGS) + self._first_value + (y - _VALUE_LIST.top) // _LINE
        return line if _VALUE_LIST.holds(x, y) and line < self._button_line else None

    def _click(self, click: Click) -> None:
        grid, (x, y, button) = self._grid, click
        if (line := self._line_at(x, y)) is not None:
            self._line = line
            size = _LONG_STEP if button != LEFT and line < len(_SETTINGS) else 1
            if _LESS <= x < _LESS + _ARROW_WIDTH:
                self._change(-size)
            elif x >= _MORE:
                self._change(size)
        elif self._file_view.rect.holds(x, y):
            column, row = self._file_view.cell_at(x, y)
            grid.left, grid.top = column - grid.area.width // 2, row - grid.area.height // 2
            grid.update()
            self._line = _SETTINGS.index(Setting.LEFT)
        elif self._map_view.rect.holds(x, y):
            column, row = self._map_view.cell_at(x, y)
            if (value := int(grid.value_map()[row, column])) >= 0:
                self._line = len(_SETTINGS) + grid.values.index(value)
                if button != LEFT:
                    self._change(1)

    def _scroll(self, scroll: Scroll) -> None:
        x, y = self._pc.mouse.pixel
        if _SETTING_LIST.holds(x, y):
            self._line = (y - _SETTING_LIST.top) // _LINE
            self._change(-scroll.down)
        elif self._grid.values:
            last = self._first_value + _VALUE_LINES - 1
            place = (last if scroll.down > 0 else self._first_value) + scroll.down
            self._line = len(_SETTINGS) + max(0, min(place, len(self._grid.values) - 1))

    def draw(self) -> None:
        """Draw the whole screen."""
        screen, grid = self._screen, self._grid
        screen.clear(_BLUE)
        screen.bar(Rect(0, 0, 639, 17), _GREY)
        screen.text(6, 1, f"Import {widgets.fit(grid.name, 20)}: its layout is not known, so this is a guess", _BLACK)
        colours = drawing.colour_table(grid.cells)
        self._draw_file(colours)
        screen.text(_MAP_VIEW.left, _MAP_VIEW.top - 18, f"The map, {grid.target.width} x {grid.target.height}", _CYAN)
        terrains = grid.terrain_map() + np.uint8(_FIRST_TERRAIN_COLOUR)
        self._map_view = self._draw_grid(_MAP_VIEW, terrains)
        for line, setting in enumerate(_SETTINGS):
            text = f"{self._typed}_" if self._typed and line == self._line else settings.shown(grid, setting)
            self._draw_line(line, _SETTING_LIST.top + line * _LINE, setting.label, text)
        self._draw_values(colours)
        widgets.draw_buttons(screen, _BUTTONS, _STYLE)
        widgets.mark_button(screen, _BUTTONS, self._button if self._line == self._button_line else None, _STYLE)
        screen.text(6, 458, widgets.fit(self._advice(), 79), _YELLOW)

    def _advice(self) -> str:
        if self._line == 0 and not self._grid.guesses:
            return "No layout stands out. Set the cells, offset and width yourself."
        if self._line < len(_SETTINGS):
            return _SETTINGS[self._line].help
        if self._line < self._button_line:
            return "Left and Right give this value a terrain. A click on the map finds a value."
        return "Import opens this map in the editor, where it can be changed and saved."

    def _draw_file(self, colours: Bytes) -> None:
        grid, area = self._grid, self._grid.area
        rows, columns = grid.cells.shape
        self._screen.text(_FILE_VIEW.left, _FILE_VIEW.top - 18, f"The file, {columns} x {rows} cells", _CYAN)
        if not grid.values:
            self._screen.bar(_FILE_VIEW, _BLACK)
            widgets.centre_text(self._screen, _FILE_VIEW, "No whole row is left at this offset.", _GREY)
            return
        # Of a very long grid only the surroundings of the area show, so that its cells can still be seen.
        width, height = max(_FILE_VIEW.width, area.width), max(_FILE_VIEW.height, area.height)
        left = max(0, min(area.centre[0] - width // 2, columns - width))
        top = max(0, min(area.centre[1] - height // 2, rows - height))
        view = self._draw_grid(_FILE_VIEW, colours[grid.cells[top : top + height, left : left + width]])
        self._file_view = view._replace(left=left, top=top)
        if grid.taken.shape != grid.cells.shape:
            frame = self._file_view.frame(area)
            self._screen.rectangle(frame, _BLACK)
            self._screen.rectangle(frame.inset(-1), _WHITE)

    def _draw_grid(self, room: Rect, pixels: Bytes) -> _View:
        rows, columns = pixels.shape
        skip = max(units(columns, room.width), units(rows, room.height))
        zoom = max(1, min(room.width // columns, room.height // rows))
        image = pixels[::skip, ::skip].repeat(zoom, 0).repeat(zoom, 1)
        rect = room.centred(image.shape[1], image.shape[0])
        self._screen.bar(room, _BLACK)
        self._screen.put_image(rect.left, rect.top, image)
        return _View(rect, zoom, skip)

    def _draw_values(self, colours: Bytes) -> None:
        screen, grid = self._screen, self._grid
        place = self._line - len(_SETTINGS)
        if 0 <= place < len(grid.values):
            self._first_value = max(place - _VALUE_LINES + 1, min(self._first_value, place))
        self._first_value = first = max(0, min(self._first_value, len(grid.values) - _VALUE_LINES))
        listed = grid.values[first : first + _VALUE_LINES]
        span = f" {first + 1} to {first + len(listed)} of {len(grid.values)}" if len(listed) < len(grid.values) else ""
        screen.text(_VALUE_LIST.left, _VALUE_LIST.top - 18, f"Values{span or ', commonest first'}", _CYAN)
        for n, value in enumerate(listed):
            top, terrain = _VALUE_LIST.top + n * _LINE, grid.terrain_of(value)
            is_character = grid.layout.encoding is Encoding.TEXT and 32 <= value < 127
            label = f"  '{chr(value)}'" if is_character else f"{value:>7}"
            self._draw_line(len(_SETTINGS) + first + n, top, label, grid.target.terrains[terrain].name)
            for left, colour in ((_VALUE_LIST.left + 2, colours[value]), (_LESS + 22, _FIRST_TERRAIN_COLOUR + terrain)):
                swatch = Rect.sized(left, top + 1, 14, 14)
                screen.bar(swatch, int(colour))
                screen.rectangle(swatch, _BLACK)

    def _draw_line(self, line: int, top: int, label: str, text: str) -> None:
        screen = self._screen
        ink, paper = (_BLACK, _YELLOW) if line == self._line else (_WHITE, _DARK_GREY)
        rect = Rect.sized(_SETTING_LIST.left, top, _SETTING_LIST.width, _LINE - 1)
        screen.bar(rect, paper)
        screen.text(rect.left + 4, top, label, ink)
        widgets.centre_text(screen, rect._replace(left=_LESS + _ARROW_WIDTH, right=_MORE - 1), text, ink)
        for left, arrow in ((_LESS, "<"), (_MORE, ">")):
            button = Rect.sized(left, top, _ARROW_WIDTH, rect.height)
            screen.bar(button, _GREY)
            widgets.bevel(screen, button, _WHITE, _BLACK)
            widgets.centre_text(screen, button, arrow, _BLACK)
