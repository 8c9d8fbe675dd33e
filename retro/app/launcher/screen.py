"""Boxes, lists and dialogues on the text screen, by mouse, keys or stick."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from formats.text import printable
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, Scroll, is_back, is_key, way
from retro.ui.widgets import fit, wrap
from vga import Rect
from vga.font import encode
from vga.modes import CELL_HEIGHT, CELL_WIDTH

WHOLE = Rect.sized(0, 0, 80, 25)


class Colours(NamedTuple):
    """Attributes."""

    plain: int
    bright: int
    faint: int
    value: int
    mark: int
    resting: int
    """Of the mark in a list that is not being steered."""


PANE, DIALOGUE = Colours(0x17, 0x1F, 0x19, 0x1E, 0x70, 0x3F), Colours(0x70, 0x71, 0x78, 0x74, 0x1F, 0x1F)
BAR, BAR_KEY, HINT, SHADOW = 0x70, 0x74, 0x0B, 0x08
_MAX_ROWS, _MAX_COLUMNS = 15, 70


class Row(NamedTuple):
    label: str
    value: str = ""
    enabled: bool = True


def cell(click: Click | Hover) -> tuple[int, int]:
    return click.x // CELL_WIDTH, click.y // CELL_HEIGHT


def is_choice(control: Control) -> bool:
    return is_key(control, "Enter", "Space")


class List:
    """Rows with a mark, which scroll in their area."""

    def __init__(self, area: Rect, rows: Sequence[Row], at: int = 0) -> None:
        self.area, self.rows = area, rows
        self.at = max(0, min(at, len(rows) - 1))

    @property
    def first(self) -> int:
        return self.at // self.area.height * self.area.height

    def take(self, control: Control) -> bool:
        """Move the mark. True if a row was clicked."""
        count, page = len(self.rows), self.area.height
        if isinstance(control, Click) and control.button == LEFT and self.area.holds(*cell(control)):
            row = self.first + cell(control)[1] - self.area.top
            self.at = min(row, count - 1)
            return row < count
        if isinstance(control, Click) and count > page and cell(control)[0] == self.area.right + 1:
            self.at += page if cell(control)[1] > self.area.centre[1] else -page
        elif isinstance(control, Scroll):
            self.at += control.down
        elif down := way(control)[1]:
            self.at = (self.at + down) % count
        elif isinstance(control, Key) and control.character.isalnum():
            later = (n % count for n in range(self.at + 1, self.at + count))
            self.at = next((n for n in later if self.rows[n].label.upper().startswith(control.name)), self.at)
        elif isinstance(control, Key):
            self.at += {"PageUp": -page, "PageDown": page, "Home": -count, "End": count}.get(control.name, 0)
        self.at = max(0, min(count - 1, self.at))
        return False


class Screen:
    def __init__(self, session: Session) -> None:
        self.pc, self.controls = session.pc, session.controls
        self.pc.adapter.set_mode(0x03)
        console = self.pc.adapter.bios.consoles[0]
        console.move(0, WHOLE.height)
        self._cells = console.contents
        self.controls.start_mouse()

    def fill(self, area: Rect, attribute: int, character: str = " ") -> None:
        self._cells[area.within(WHOLE).slices] = encode(character)[0], attribute

    def write(self, column: int, row: int, text: str, attribute: int) -> None:
        codes = np.frombuffer(encode(printable(text)), np.uint8)[: WHOLE.width - column]
        line = self._cells[row, column : column + len(codes)]
        line[:, 0], line[:, 1] = codes, attribute

    def box(self, area: Rect, title: str, colours: Colours, double: bool) -> None:
        left, top, right, bottom = area
        across, down, corners = ("═", "║", "╔╗╚╝") if double else ("─", "│", "┌┐└┘")
        self.fill(area, colours.plain, down)
        self.fill(area._replace(left=left + 1, right=right - 1), colours.plain)
        for row, ends in ((top, corners[:2]), (bottom, corners[2:])):
            self.write(left, row, ends[0] + across * (area.width - 2) + ends[1], colours.plain)
        title = f" {fit(title, area.width - 6)} "
        self.write(area.centred(len(title), 1).left, top, title, colours.bright)

    def rows(self, listed: List, colours: Colours, steered: bool = True) -> None:
        area, first = listed.area, listed.first
        self.fill(area, colours.plain)
        for n, (label, value, enabled) in enumerate(listed.rows[first : first + area.height], first):
            marked = (colours.mark if steered else colours.resting) * (n == listed.at)
            value = fit(value, max(area.width // 2, area.width - 4 - len(label)))
            label = fit(label, area.width - 2 - (len(value) + 2) * bool(value))
            inks, row = (colours.bright, colours.value) if enabled else (colours.faint,) * 2, area.top + n - first
            self.write(area.left, row, f" {label}".ljust(area.width), marked or inks[0])
            self.write(area.right - len(value), row, value, marked or inks[1])
        if len(listed.rows) > area.height:
            self.write(area.right + 1, area.top, "▲" if first else " ", colours.bright)
            self.write(
                area.right + 1, area.bottom, "▼" if first + area.height < len(listed.rows) else " ", colours.bright
            )

    @contextmanager
    def dialogue(self, title: str, width: int, height: int, keys: str) -> Iterator[Rect]:
        """Room of that size, over what is there."""
        under = self._cells.copy()
        area = WHOLE.centred(max(width, len(keys) + 2, min(len(title) + 2, _MAX_COLUMNS)) + 4, height + 2)
        self._cells[area.moved(2, 1).within(WHOLE).slices][..., 1] = SHADOW
        self.box(area, title, DIALOGUE, double=True)
        self.write(area.right - len(keys) - 3, area.bottom, f" {keys} ", DIALOGUE.value)
        try:
            yield Rect(area.left + 2, area.top + 1, area.right - 2, area.bottom - 1)
        finally:
            self._cells[:] = under

    async def pick(self, title: str, rows: Sequence[Row], at: int = 0, note: str = "") -> int | None:
        """The place of the row that was chosen, or None for Esc, the right button or a click beside the list."""
        width = min(_MAX_COLUMNS, max(24, *(len(row.label) + len(row.value) + 5 for row in rows)))
        above = [*wrap(note, max(width, 50))[:4], ""] if note else []
        width, height = max([width, *map(len, above)]), min(len(rows), _MAX_ROWS)
        with self.dialogue(title, width, len(above) + height, "Esc: back") as room:
            for row, line in enumerate(above, room.top):
                self.write(room.left, row, line, DIALOGUE.plain)
            room = room._replace(top=room.top + len(above))
            listed = List(room, rows, at)
            while True:
                self.rows(listed, DIALOGUE)
                control = await self.press()
                beside = isinstance(control, Click) and not room._replace(right=room.right + 1).holds(*cell(control))
                if is_back(control) or beside:
                    return None
                if (listed.take(control) or is_choice(control)) and rows[listed.at].enabled:
                    return listed.at

    async def tell(self, title: str, text: str, table: Sequence[tuple[str, str]] = ()) -> None:
        """With a `table` of keys and their meanings above the text."""
        indent = max((len(keys) + 2 for keys, _ in table), default=0)
        lines = [*table, *[("", "")] * bool(table and text), *(("", line) for line in wrap(text, 66) if text)][:21]
        width = max(len(words) + indent * bool(keys) for keys, words in lines)
        with self.dialogue(title, min(width, _MAX_COLUMNS), len(lines), "Any key: back") as room:
            for row, (keys, words) in enumerate(lines, room.top):
                left = room.left + indent * bool(keys)
                self.write(room.left, row, keys, DIALOGUE.value)
                self.write(left, row, fit(words, room.right + 1 - left), DIALOGUE.plain)
            while isinstance(await self.press(), Scroll):
                pass

    @contextmanager
    def busy(self, words: str) -> Iterator[None]:
        with self.dialogue("One moment", len(words), 1, "...") as room:
            self.write(room.left, room.top, words, DIALOGUE.plain)
            yield

    async def press(self) -> Control:
        while isinstance(control := await self.controls.next(), Hover):
            pass
        return control
