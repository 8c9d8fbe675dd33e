"""A line of text that is typed, or spelled by stick on a grid of letters above a row of buttons."""

import string

from mouse import LEFT
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, is_key, way
from retro.ui.stick import FIRE, Push
from retro.ui.widgets import Style
from vga import Canvas, Rect

_COLUMNS = 13
_RUB_OUT, _SPACE = "←", "·"
_USUAL_CHARACTERS = string.ascii_uppercase + string.digits + " -."


class TextInput:
    """A line that is being entered, with the grid of letters for a stick.

    The first character replaces the `offer`. The stick's mark starts on the first button, so that fire takes the offer.
    """

    def __init__(self, offer: str, most: int, allowed: str, *, buttons: int, grid: bool, capitals: bool = True) -> None:
        self.text = offer
        self._most, self._allowed, self._capitals = most, allowed, capitals
        self._untouched = True
        cells = (allowed or _USUAL_CHARACTERS).replace(" ", _SPACE) + _RUB_OUT if grid else ""
        self._rows = [cells[n : n + _COLUMNS] for n in range(0, len(cells), _COLUMNS)]
        self._lengths = [*map(len, self._rows), buttons]
        self._row, self._column = len(self._rows), 0
        self._drawn: dict[Rect, str] = {}

    @property
    def button(self) -> int | None:
        """The index of the button that the stick's mark is on, if it is on one."""
        return self._column if self._row == len(self._rows) else None

    def size(self, style: Style) -> tuple[int, int]:
        """Return the width and height of the grid."""
        return 2 * style.font.width * max(map(len, self._rows), default=0), (style.line + 2) * len(self._rows)

    def take(self, control: Control) -> int | None:
        """Act on a control. If that was fire on a button, return the button's index."""
        if isinstance(control, Push) and control.name == FIRE:
            if self.button is not None:
                return self.button
            self._spell(self._rows[self._row][self._column])
        elif isinstance(control, Click) and control.button == LEFT:
            for cell, letter in self._drawn.items():
                if cell.holds(control.x, control.y):
                    self._spell(letter)
        elif isinstance(control, Push):
            right, down = way(control)
            self._row = (self._row + down) % len(self._lengths)
            length = self._lengths[self._row]
            # Whoever comes from the grid has finished, and wants the first button.
            column = 0 if down and self.button is not None else min(self._column, length - 1)
            self._column = (column + right) % length
        elif is_key(control, "Backspace"):
            self._write(_RUB_OUT)
        elif isinstance(control, Key) and self._takes(control.character):
            self._write(control.character)
            self._row, self._column = len(self._rows), 0
        return None

    def _spell(self, letter: str) -> None:
        begins_word = self._untouched or self.text[-1:] in ("", " ", "-")
        self._write((letter if begins_word else letter.lower()).replace(_SPACE, " "))

    def _takes(self, character: str) -> bool:
        return bool(character) and (character.upper() in self._allowed if self._allowed else character.isprintable())

    def _write(self, character: str) -> None:
        text = self.text[:-1] if character == _RUB_OUT else ("" if self._untouched else self.text) + character
        self.text, self._untouched = (text.upper() if self._capitals else text)[: self._most], False

    def draw_field(self, screen: Canvas, field: Rect, style: Style, hidden: bool = False) -> None:
        """Draw the line with its cursor. A `hidden` one shows as stars."""
        screen.bar(field, style.ink)
        shown = "*" * len(self.text) if hidden else self.text
        written = screen.text(field.left + style.gap // 2, field.top + 1, shown, style.light, style.font)
        screen.bar(Rect.sized(written.right + 1, field.bottom - 2, style.font.width - 1, 2), style.face)

    def draw_grid(self, screen: Canvas, left: int, top: int, style: Style) -> None:
        """Draw the grid of letters, if there is one."""
        width, height = 2 * style.font.width, style.line + 2
        for row, letters in enumerate(self._rows):
            for column, letter in enumerate(letters):
                cell = Rect.sized(left + column * width, top + row * height, width, height)
                self._drawn[cell] = letter
                marked = (row, column) == (self._row, self._column)
                screen.bar(cell, style.text if marked else style.background)
                widgets.centre_text(screen, cell, letter, style.background if marked else style.text, style.font)
