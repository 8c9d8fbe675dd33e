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
from retro.ui.help import controls_table
from retro.ui.widgets import fit, wrap
from vga import Rect
from vga.font import encode
from vga.modes import CELL_HEIGHT, CELL_WIDTH

WHOLE = Rect.sized(0, 0, 80, 25)


class Colours(NamedTuple):
    """The text attributes of a box and of a list in it."""

    plain: int
    bright: int
    faint: int
    value: int
    selected: int
    selected_unfocused: int
    """That of the selected row while the keys go to another list."""


PANE = Colours(0x17, 0x1F, 0x19, 0x1E, 0x70, 0x3F)
DIALOGUE = Colours(0x70, 0x71, 0x78, 0x74, 0x1F, 0x1F)
BAR, BAR_KEY, HINT, SHADOW = 0x70, 0x74, 0x0B, 0x08
_MAX_ROWS, _MAX_LINES, _MAX_COLUMNS = 15, 21, 70
_TEXT_COLUMNS = 66


class Row(NamedTuple):
    """A row of a list: a label on the left and a value on the right."""

    label: str
    value: str = ""
    enabled: bool = True


def cell(click: Click | Hover) -> tuple[int, int]:
    """Return the column and the row under the mouse."""
    return click.x // CELL_WIDTH, click.y // CELL_HEIGHT


def is_choice(control: Control) -> bool:
    """Tell whether a control chooses what is selected."""
    return is_key(control, "Enter", "Space")


class ListBox:
    """Rows of which one is selected. They scroll in their area, a page at a time."""

    def __init__(self, area: Rect, rows: Sequence[Row], selected: int = 0) -> None:
        self.area = area
        self.rows = rows
        self.selected = max(0, min(selected, len(rows) - 1))

    @property
    def first(self) -> int:
        """The index of the top row that is shown."""
        return self.selected // self.area.height * self.area.height

    def handle(self, control: Control) -> bool:
        """Move the selection as a control asks, and return whether a row was clicked."""
        count, page = len(self.rows), self.area.height
        if isinstance(control, Click) and control.button == LEFT and self.area.holds(*cell(control)):
            row = self.first + cell(control)[1] - self.area.top
            self.selected = min(row, count - 1)
            return row < count
        if isinstance(control, Click) and count > page and cell(control)[0] == self.area.right + 1:
            self.selected += page if cell(control)[1] > self.area.centre[1] else -page
        elif isinstance(control, Scroll):
            self.selected += control.down
        elif down := way(control)[1]:
            self.selected = (self.selected + down) % count
        elif isinstance(control, Key) and control.character.isalnum():
            later = (n % count for n in range(self.selected + 1, self.selected + count))
            matching = (n for n in later if self.rows[n].label.upper().startswith(control.name))
            self.selected = next(matching, self.selected)
        elif isinstance(control, Key):
            self.selected += {"PageUp": -page, "PageDown": page, "Home": -count, "End": count}.get(control.name, 0)
        self.selected = max(0, min(count - 1, self.selected))
        return False


class Screen:
    """The machine's screen in text mode of 80 x 25, with the launcher's ways to draw on it and to ask the user."""

    def __init__(self, session: Session) -> None:
        self.pc = session.pc
        self.controls = session.controls
        self.pc.adapter.set_mode(0x03)
        console = self.pc.adapter.bios.consoles[0]
        console.move(0, WHOLE.height)
        self._cells = console.contents
        self.controls.start_mouse()

    def fill(self, area: Rect, attribute: int, character: str = " ") -> None:
        """Fill an area with one character."""
        self._cells[area.within(WHOLE).slices] = encode(character)[0], attribute

    def write(self, column: int, row: int, text: str, attribute: int) -> None:
        """Write a line of text, as far as the edge of the screen."""
        codes = np.frombuffer(encode(printable(text)), np.uint8)[: WHOLE.width - column]
        line = self._cells[row, column : column + len(codes)]
        line[:, 0], line[:, 1] = codes, attribute

    def box(self, area: Rect, title: str, colours: Colours, double: bool) -> None:
        """Draw an empty box with a single or double border, and a title on it."""
        left, top, right, bottom = area
        across, down, corners = ("═", "║", "╔╗╚╝") if double else ("─", "│", "┌┐└┘")
        self.fill(area, colours.plain, down)
        self.fill(area._replace(left=left + 1, right=right - 1), colours.plain)
        for row, ends in ((top, corners[:2]), (bottom, corners[2:])):
            self.write(left, row, ends[0] + across * (area.width - 2) + ends[1], colours.plain)
        title = f" {fit(title, area.width - 6)} "
        self.write(area.centred(len(title), 1).left, top, title, colours.bright)

    def draw_list(self, list_box: ListBox, colours: Colours, has_focus: bool = True) -> None:
        """Draw the page of a list that has its selected row, with arrows beside it if there are others."""
        area, first = list_box.area, list_box.first
        self.fill(area, colours.plain)
        for n, (label, value, enabled) in enumerate(list_box.rows[first : first + area.height], first):
            if n == list_box.selected:
                label_ink = value_ink = colours.selected if has_focus else colours.selected_unfocused
            elif enabled:
                label_ink, value_ink = colours.bright, colours.value
            else:
                label_ink = value_ink = colours.faint
            value = fit(value, max(area.width // 2, area.width - 4 - len(label)))
            label = fit(label, area.width - 4 - len(value) if value else area.width - 2)
            row = area.top + n - first
            self.write(area.left, row, f" {label}".ljust(area.width), label_ink)
            self.write(area.right - len(value), row, value, value_ink)
        if len(list_box.rows) > area.height:
            has_more = first + area.height < len(list_box.rows)
            self.write(area.right + 1, area.top, "▲" if first else " ", colours.bright)
            self.write(area.right + 1, area.bottom, "▼" if has_more else " ", colours.bright)

    @contextmanager
    def dialogue(self, title: str, width: int, height: int, keys: str) -> Iterator[Rect]:
        """Show a box over what is on the screen, and give the room in it, which has at least that size."""
        under = self._cells.copy()
        area = WHOLE.centred(max(width, len(keys) + 2, min(len(title) + 2, _MAX_COLUMNS)) + 4, height + 2)
        self._cells[area.moved(2, 1).within(WHOLE).slices][..., 1] = SHADOW
        self.box(area, title, DIALOGUE, double=True)
        self.write(area.right - len(keys) - 3, area.bottom, f" {keys} ", DIALOGUE.value)
        try:
            yield Rect(area.left + 2, area.top + 1, area.right - 2, area.bottom - 1)
        finally:
            self._cells[:] = under

    async def pick(self, title: str, rows: Sequence[Row], selected: int = 0, note: str = "") -> int | None:
        """Let the user choose a row, and return its index, or None for Esc, the right button or a click beside it."""
        width = min(_MAX_COLUMNS, max(24, *(len(row.label) + len(row.value) + 5 for row in rows)))
        above = [*wrap(note, max(width, 50))[:4], ""] if note else []
        width = max([width, *map(len, above)])
        with self.dialogue(title, width, len(above) + min(len(rows), _MAX_ROWS), "Esc: back") as room:
            for row, line in enumerate(above, room.top):
                self.write(room.left, row, line, DIALOGUE.plain)
            room = room._replace(top=room.top + len(above))
            list_box = ListBox(room, rows, selected)
            while True:
                self.draw_list(list_box, DIALOGUE)
                control = await self.next_control()
                beside = isinstance(control, Click) and not room._replace(right=room.right + 1).holds(*cell(control))
                if is_back(control) or beside:
                    return None
                if (list_box.handle(control) or is_choice(control)) and rows[list_box.selected].enabled:
                    return list_box.selected

    async def tell(self, title: str, text: str, controls: Sequence[tuple[str, str]] = ()) -> None:
        """Show a text until a key is pressed, under a table of any `controls`, on as many pages as it needs."""
        key_columns = max((len(keys) for keys, _ in controls), default=0)
        # Each line is held with the part of it that names keys, which has a colour of its own.
        lines = [(line, line[:key_columns]) for line in controls_table(controls, _MAX_COLUMNS)]
        if lines:
            lines.append(("", ""))
        lines += [(line, "") for line in wrap(text, _TEXT_COLUMNS)]
        width = min(_MAX_COLUMNS, max(len(line) for line, _ in lines))
        while lines:
            page, lines = lines[:_MAX_LINES], lines[_MAX_LINES:]
            with self.dialogue(title, width, len(page), "Any key: more" if lines else "Any key: back") as room:
                for row, (line, keys) in enumerate(page, room.top):
                    self.write(room.left, row, fit(line, room.width), DIALOGUE.plain)
                    self.write(room.left, row, keys.rstrip(), DIALOGUE.value)
                while isinstance(control := await self.next_control(), Scroll):
                    pass
            if is_back(control):
                return

    @contextmanager
    def busy(self, message: str) -> Iterator[None]:
        """Show a message while the block works."""
        with self.dialogue("One moment", len(message), 1, "...") as room:
            self.write(room.left, room.top, message, DIALOGUE.plain)
            yield

    async def next_control(self) -> Control:
        """Wait for a key, a click or a turn of the wheel."""
        while isinstance(control := await self.controls.next(), Hover):
            pass
        return control
