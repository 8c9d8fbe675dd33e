"""The keys of the on-screen keyboard: buttons in rows, which a click turns into a `Key`."""

import string
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from retro.machine import keyboard, keys
from retro.machine.inputs import KeyDown
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control
from retro.ui.widgets import Button, Style
from vga import Canvas, Rect

CLOSE = "Close"
_CHARACTERS = string.ascii_lowercase + "1234567890-=[];'`\\,./"
_SHIFTED = dict(keys.CHARACTERS[keys.code_of_character(character)] for character in _CHARACTERS)
_MODIFIERS = {"Shift": keyboard.LEFT_SHIFT, "Ctrl": keyboard.CTRL, "Alt": keyboard.ALT}
_NAMES = {"Back": "Backspace", "←": "Left", "↑": "Up", "↓": "Down", "→": "Right"}
"""The keys whose labels `keys.code_of_name` does not know."""
_OTHER_KEYS = "Tab Shift Ctrl Alt Back Del ← ↑ ↓ → Enter Space Esc Close Home End PgUp PgDn Ins"
_TEXT_COLUMNS, _ALL_COLUMNS = 13, 15


class KeyGrid:
    """Keys in the order given, in rows of so many cells. Shift, Ctrl and Alt stay down for one key."""

    def __init__(self, labels: Sequence[str], columns: int, style: Style, shifted: dict[str, str]) -> None:
        self._style, self._shifted = style, shifted
        self._down: set[str] = set()
        self._left = self._top = 0
        self._cells: dict[str, Rect] = {}
        cell, height = 5 * style.font.width // 2, style.button_height
        row = column = 0
        for label in labels:
            span = len(label) * style.font.width // cell + 1
            if column + span > columns:
                row, column = row + 1, 0
            self._cells[label] = Rect.sized(column * cell, row * height, span * cell, height)
            column += span
        self.size = max(rect.right for rect in self._cells.values()) + 1, (row + 1) * height

    @classmethod
    def for_text(cls, allowed: str, capitals: bool, style: Style) -> Self:
        """Make the keys for a line of text, with the arguments of `Popups.ask_text`."""
        characters = allowed.replace(" ", "").lower() or _CHARACTERS
        shifted = {letter: letter.upper() for letter in characters if letter.isalpha()} if allowed else _SHIFTED
        labels = [*(characters.upper() if capitals and allowed else characters)]
        if not shifted.keys().isdisjoint(labels):
            labels.append("Shift")
        if not allowed or " " in allowed:
            labels.append("Space")
        return cls([*labels, "Back"], _TEXT_COLUMNS, style, shifted)

    @classmethod
    def for_any_key(cls, style: Style) -> Self:
        """Make a whole keyboard, with a button `CLOSE`."""
        labels = [*_CHARACTERS, *_OTHER_KEYS.split(), *(f"F{n}" for n in range(1, 13))]
        return cls(labels, _ALL_COLUMNS, style, _SHIFTED)

    def place(self, area: Rect) -> None:
        """Put the keys in the middle of an area."""
        self._left, self._top, _, _ = area.centred(*self.size)

    def rect(self, label: str) -> Rect:
        """Return where a key is."""
        return self._cells[label].moved(self._left, self._top)

    @property
    def rects(self) -> list[Rect]:
        """Where the keys are."""
        return [self.rect(label) for label in self._cells]

    def draw(self, screen: Canvas) -> None:
        """Draw the keys. One that is down has its colours reversed."""
        style = self._style
        down = replace(style, face=style.ink, ink=style.light, light=style.shade)
        for label in self._cells:
            button = Button(self._shown(label), "", self.rect(label))
            widgets.draw_buttons(screen, [button], down if label in self._down else style)

    def label_at(self, control: Control) -> str | None:
        """Return the label of the key that a control clicks, without Shift."""
        if not isinstance(control, Click):
            return None
        button = widgets.chosen((Button(label, "", self.rect(label)) for label in self._cells), control)
        return button.label if button else None

    def take(self, control: Control) -> Key | None:
        """Return the key that a control presses, if any."""
        label = self.label_at(control)
        if label is None:
            return None
        if label in _MODIFIERS:
            self._down ^= {label}
            return None
        name, flags = _NAMES.get(label) or self._shown(label), sum(_MODIFIERS[key] for key in self._down)
        self._down.clear()
        if len(name) == 1:
            return keyboard.translate(KeyDown(keys.code_of_character(name), name), flags)
        code = keys.code_of_name(name)
        return keyboard.translate(KeyDown(code), flags) if code else None

    def _shown(self, label: str) -> str:
        return self._shifted.get(label, label) if "Shift" in self._down else label
