"""Boxes, lists and dialogues on a grid of character cells, by mouse, keys or stick."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from formats.text import printable
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, Scroll, is_back, is_key, way
from retro.ui.help import controls_table
from retro.ui.popups import Popups
from retro.ui.widgets import Style, fit, wrap
from vga import FONT_8X14, Rect

CELL_WIDTH, CELL_HEIGHT = 8, 16
WHOLE = Rect.sized(0, 0, 80, 30)
PICTURE_COLOURS = 112
PAGE_PICTURE, DIALOGUE_PICTURE = 32, 32 + PICTURE_COLOURS
"""The first colours of the two pictures that may be on the screen at once."""


class Colours(NamedTuple):
    """The colours of a box and of a list in it, each as a text attribute: 16 times the background, plus the ink."""

    plain: int
    bright: int
    faint: int
    value: int
    selected: int
    selected_unfocused: int
    """That of the chosen game while the keys go to its page."""


PANE = Colours(0x17, 0x1F, 0x18, 0x1E, 0x70, 0x3F)
DIALOGUE = Colours(0x70, 0x71, 0x78, 0x74, 0x1F, 0x1F)
BAR, BAR_KEY, HINT = 0x70, 0x74, 0x0B
_DIM = 16
"""Added to one of the standard 16 colours, it gives a darker one."""
_SELECTED_BUT_DISABLED = 0x87
_LEVELS = {1: (2, 6, 28), 3: (4, 27, 38), 4: (34, 2, 2), 7: (48, 48, 48), 8: (25, 27, 34)}
"""Where the DAC differs from the standard 16 colours, so that faint text can be read on both grounds."""
_MAX_ROWS, _MAX_LINES, _MAX_COLUMNS = 20, 24, 70
_TABLE_ROWS = 12
_TEXT_COLUMNS = 66
_BESIDE_PANEL_COLUMNS = 36
_BACK = "Esc: back"


class Row(NamedTuple):
    """A row of a list: a label on the left and a value on the right."""

    label: str
    value: str = ""
    enabled: bool = True


class SidePanel(NamedTuple):
    """A part of a dialogue beside its list. `draw` gets the index of the selected row, and the panel's area."""

    columns: int
    rows: int
    draw: Callable[[int, Rect], None]


def pixels_of(area: Rect) -> Rect:
    """Return the pixels of some cells."""
    left, top = area.left * CELL_WIDTH, area.top * CELL_HEIGHT
    return Rect.sized(left, top, area.width * CELL_WIDTH, area.height * CELL_HEIGHT)


def cell(click: Click | Hover) -> tuple[int, int]:
    """Return the column and the row under the mouse."""
    return click.x // CELL_WIDTH, click.y // CELL_HEIGHT


def is_choice(control: Control) -> bool:
    """Tell whether a control chooses what is selected."""
    return is_key(control, "Enter", "Space")


class ListBox:
    """Rows of which one is selected. They scroll in their area, a page at a time.

    With `by_letter`, a letter goes to the next row that begins with it.
    """

    def __init__(self, area: Rect, rows: Sequence[Row], selected: int = 0, by_letter: bool = True) -> None:
        self._by_letter = by_letter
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
        if isinstance(control, Hover) and self.area.holds(*cell(control)):
            self.selected = self.first + cell(control)[1] - self.area.top
        elif isinstance(control, Click) and count > page and 0 < cell(control)[0] - self.area.right <= 2:
            self.selected += page if cell(control)[1] > self.area.centre[1] else -page
        elif isinstance(control, Scroll):
            self.selected += control.down
        elif down := way(control)[1]:
            self.selected = (self.selected + down) % count
        elif isinstance(control, Key) and self._by_letter and control.character.isalnum():
            later = (n % count for n in range(self.selected + 1, self.selected + count))
            matching = (n for n in later if self.rows[n].label.upper().startswith(control.name))
            self.selected = next(matching, self.selected)
        elif isinstance(control, Key):
            self.selected += {"PageUp": -page, "PageDown": page, "Home": -count, "End": count}.get(control.name, 0)
        self.selected = max(0, min(count - 1, self.selected))
        return False


class Screen:
    """The machine's screen as 80 x 30 cells in 256 colours, with the launcher's ways to draw and to ask the user."""

    def __init__(self, session: Session) -> None:
        self.pc = session.pc
        self.controls = session.controls
        self.pc.adapter.set_mode(0x101)
        for colour, levels in _LEVELS.items():
            self.pc.adapter.dac[colour] = levels
        self.canvas = self.pc.screen
        self._popups = Popups(session, Style(background=1, border=3))
        self.controls.start_mouse()

    def fill(self, area: Rect, attribute: int) -> None:
        """Fill an area with an attribute's background."""
        self.canvas.bar(pixels_of(area), attribute >> 4)

    def write(self, column: int, row: int, text: str, attribute: int) -> None:
        """Write a line of text, as far as the edge of the screen."""
        if text := printable(text)[: WHOLE.width - column]:
            self.fill(Rect.sized(column, row, len(text), 1), attribute)
            self.canvas.text(column * CELL_WIDTH, row * CELL_HEIGHT, text, attribute & 15)

    def paragraph(self, area: Rect, text: str, attribute: int, first_line: int = 0) -> int:
        """Write as much of a text as fits, in the smaller font and from one of its lines on. Return the next line."""
        room = pixels_of(area)
        lines, most = wrap(printable(text), area.width), max(0, room.height // FONT_8X14.height - first_line)
        if len(lines) > most > 0:
            lines[most - 1] = fit(f"{lines[most - 1]} {lines[most]}", area.width)
        for n, line in enumerate(lines[:most], first_line):
            self.canvas.text(room.left, room.top + n * FONT_8X14.height, line, attribute & 15, FONT_8X14)
        return first_line + len(lines[:most])

    def rule(self, left: int, right: int, row: int, attribute: int) -> None:
        """Draw a line across some columns of a row."""
        line = pixels_of(Rect(left, row, right, row))
        self.canvas.bar(line.centred(line.width, 1), attribute & 15)

    def box(self, area: Rect, title: str, colours: Colours, double: bool) -> None:
        """Draw an empty box with a single or double border, and a title on it."""
        self.fill(area, colours.plain)
        left, top, right, bottom = pixels_of(area)
        border = Rect(left + 2, top + 6, right - 2, bottom - 6)
        self.canvas.rectangle(border, (colours.plain if double else colours.faint) & 15)
        if double:
            self.canvas.rectangle(border.inset(2), colours.plain & 15)
        title = f" {fit(title, area.width - 6)} "
        self.write(area.centred(len(title), 1).left, area.top, title, colours.bright)

    def draw_list(self, list_box: ListBox, colours: Colours, has_focus: bool = True) -> None:
        """Draw the page of a list that has its selected row, with arrows beside it if there are others."""
        area, first = list_box.area, list_box.first
        self.fill(area, colours.plain)
        for n, (label, value, enabled) in enumerate(list_box.rows[first : first + area.height], first):
            if n == list_box.selected and has_focus and not enabled:
                label_ink = value_ink = _SELECTED_BUT_DISABLED
            elif n == list_box.selected and enabled and has_focus:
                label_ink = value_ink = colours.selected
            elif enabled:
                label_ink, value_ink = colours.bright, colours.value
            else:
                label_ink = value_ink = colours.faint
            value = fit(value, max(area.width // 2, area.width - 4 - len(label)))
            label = fit(label, area.width - 4 - len(value) if value else area.width - 2)
            row = area.top + n - first
            self.fill(area._replace(top=row, bottom=row), label_ink)
            self.write(area.left + 1, row, label, label_ink)
            self.write(area.right - len(value), row, value, value_ink)
        if len(list_box.rows) > area.height:
            has_more = first + area.height < len(list_box.rows)
            self.write(area.right + 1, area.top, "▲" if first else " ", colours.bright)
            self.write(area.right + 1, area.bottom, "▼" if has_more else " ", colours.bright)

    @contextmanager
    def dialogue(self, title: str, width: int, height: int, keys: str) -> Iterator[Rect]:
        """Show a box over what is on the screen, and give the room in it, which has at least that size."""
        area = WHOLE.centred(max(width, len(keys) + 2, min(len(title) + 2, _MAX_COLUMNS)) + 4, height + 2)
        with self._dimmed():
            self.canvas.bar(pixels_of(area).moved(CELL_WIDTH, CELL_WIDTH), 0)
            self.box(area, title, DIALOGUE, double=True)
            self.write(area.right - len(keys) - 3, area.bottom, f" {keys} ", DIALOGUE.value)
            self.controls.guard()
            yield Rect(area.left + 2, area.top + 1, area.right - 2, area.bottom - 1)
            self.controls.guard()

    @contextmanager
    def _dimmed(self) -> Iterator[None]:
        """Darken what is on the screen, and bring it back as it was when the block ends."""
        levels = self.pc.adapter.dac.levels
        picture_levels = levels[PAGE_PICTURE:DIALOGUE_PICTURE]
        usual = picture_levels.copy()
        levels[_DIM:PAGE_PICTURE] = levels[:_DIM] // 2
        picture_levels //= 2
        try:
            with self.canvas.kept(self.canvas.rect):
                pixels = self.canvas.get_image(self.canvas.rect)
                pixels[pixels < _DIM] += _DIM
                self.canvas.put_image(0, 0, pixels)
                yield
        finally:
            picture_levels[:] = usual

    async def pick(
        self, title: str, rows: Sequence[Row], selected: int = 0, note: str = "", side: SidePanel | None = None
    ) -> int | None:
        """Let the user choose a row, and return its index, or None for Esc, the right button or a click beside it."""
        width = max(24, *(len(row.label) + len(row.value) + 5 for row in rows))
        width = min(width, _BESIDE_PANEL_COLUMNS if side else _MAX_COLUMNS)
        above = [*wrap(note, max(width, 50))[:4], ""] if note else []
        width, height = max([width, *map(len, above)]), len(above) + min(len(rows), _MAX_ROWS)
        size = (width + 2 + side.columns, max(height, side.rows)) if side else (width, height)
        with self.dialogue(title, *size, _BACK) as room:
            for row, line in enumerate(above, room.top):
                self.write(room.left, row, line, DIALOGUE.plain)
            area = room._replace(top=room.top + len(above), right=room.left + width - 1 if side else room.right)
            if side is None:
                return await self._run_list(ListBox(area, rows, selected))
            panel = room._replace(left=area.right + 3)
            return await self._run_list(ListBox(area, rows, selected), lambda index: side.draw(index, panel))

    async def pick_under(self, title: str, lines: Sequence[str], rows: Sequence[Row]) -> int | None:
        """Do as `pick` does, under some lines of text. None of them is cut short."""
        above = [part for line in lines for part in wrap(line, _MAX_COLUMNS) or [""]]
        with self.dialogue(title, max(map(len, above)), len(above) + 1 + len(rows), _BACK) as room:
            for row, line in enumerate(above, room.top):
                self.write(room.left, row, line, DIALOGUE.plain)
            return await self._run_list(ListBox(room._replace(top=room.top + len(above) + 1), rows))

    async def pick_from_table(self, title: str, heading: str, rows: Sequence[Row], selected: int) -> int | None:
        """Do as `pick` does, under a heading that is as long as a row. Only the rows on the screen are asked for."""
        with self.dialogue(title, len(heading) + 2, 1 + min(len(rows), _TABLE_ROWS), _BACK) as room:
            self.write(room.left + 1, room.top, heading, DIALOGUE.value)
            return await self._run_list(ListBox(room._replace(top=room.top + 1), rows, selected, by_letter=False))

    async def _run_list(self, list_box: ListBox, draw_more: Callable[[int], None] | None = None) -> int | None:
        with_arrows = list_box.area._replace(right=list_box.area.right + 2)
        # The list may have opened under the pointer, which is to select nothing until it moves.
        resting = self.pc.mouse.pixel
        drawn = None
        while True:
            if drawn != list_box.selected:
                drawn = list_box.selected
                self.draw_list(list_box, DIALOGUE)
                if draw_more:
                    draw_more(drawn)
            control = await self.controls.next()
            if is_back(control) or (isinstance(control, Click) and not with_arrows.holds(*cell(control))):
                return None
            if isinstance(control, Hover) and (control.x, control.y) == resting:
                continue
            if (list_box.handle(control) or is_choice(control)) and list_box.rows[list_box.selected].enabled:
                return list_box.selected

    async def ask_text(self, title: str, prompt: str, offer: str, most: int, allowed: str) -> str | None:
        """Ask for a line, which is typed or spelled on a grid of letters. Return None if the user cancels."""
        with self._dimmed():
            return await self._popups.ask_text(title, prompt, offer, most, allowed, capitals=False)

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
                    self.write(room.left, row, keys.rstrip(), DIALOGUE.value)
                    self.write(room.left + len(keys), row, fit(line, room.width)[len(keys) :], DIALOGUE.plain)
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
