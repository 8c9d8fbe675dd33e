"""A cursor, a colour and a window on the BIOS's page, in text and graphics modes. Places count from 0."""

from collections.abc import Iterator
from contextlib import contextmanager

from retro.dos.graphics_text import GraphicsText
from retro.machine.pc import PC
from vga import Rect, bios

NORMAL = 0x07
_HIDDEN_CURSOR, _UNDERLINE_CURSOR = 0x2000, 0x0607


class Console:
    """What Crt and BASIC have in common on the screen. The cursor is the BIOS's own, so INT 10h may be mixed in."""

    def __init__(self, pc: PC) -> None:
        self._adapter = pc.adapter
        self._graphics_text = GraphicsText(pc.adapter)
        pc.label_sources.append(self._graphics_text.labels)
        self.attribute = NORMAL
        """The colours of a text cell. In graphics it is the colour of the characters, whose background is 0."""
        self._window: Rect | None = None
        pc.adapter.on_mode_set.append(self.reset_window)

    @property
    def page(self) -> bios.Console:
        """The page that is shown."""
        return self._adapter.bios.consoles[self._adapter.bios.page]

    @property
    def is_text(self) -> bool:
        """Whether the mode is a text mode."""
        return self._adapter.mode.text

    @property
    def screen(self) -> Rect:
        """All cells."""
        return Rect.sized(0, 0, self._adapter.mode.columns, self._adapter.mode.rows)

    @property
    def window(self) -> Rect:
        """The cells in which text wraps and scrolls."""
        return self._window.within(self.screen) if self._window else self.screen

    @window.setter
    def window(self, cells: Rect) -> None:
        self._window = cells
        self.home()

    @property
    def has_window(self) -> bool:
        """Whether a window has been set since the mode was."""
        return self._window is not None

    def reset_window(self) -> None:
        """Use the whole screen."""
        self._window = None

    def home(self) -> None:
        """Move the cursor to the window's first cell."""
        self.page.move(self.window.left, self.window.top)

    def put(self, code: int) -> None:
        """Write a character at the cursor, which stays."""
        page = self.page
        if self.is_text:
            page.put(page.column, page.row, code, self.attribute)
        else:
            page.put(page.column, page.row, code, self.attribute % self._adapter.mode.colours)
            self._graphics_text.note(page.column, page.row, code)

    def write(self, code: int, area: Rect) -> None:
        """Write a character and move on, from the area's right edge to its next line."""
        self.put(code)
        page = self.page
        if page.column < area.right:
            page.move(page.column + 1, page.row)
        else:
            self.new_line(area)

    def new_line(self, area: Rect) -> None:
        """Move to the start of the area's next line."""
        self.page.move(area.left, self.page.row)
        self.line_feed(area)

    def line_feed(self, area: Rect) -> None:
        """Move down a row. At the area's bottom, or below it, scroll the area."""
        page = self.page
        if page.row >= area.bottom:
            self.scroll(area, 1)
        page.move(page.column, min(page.row + 1, area.bottom))

    def scroll(self, area: Rect, up: int) -> None:
        """Move an area's rows up, or down if negative. 0 clears it."""
        self.page.scroll(area, up, self.attribute if self.is_text else 0)
        self._graphics_text.scroll(area, up)

    def read(self, column: int, row: int) -> tuple[int, int]:
        """Return a cell's code and attribute. In graphics the code is told by its shape, and the attribute is 0."""
        page = self.page
        cursor = page.column, page.row
        page.move(column, row)
        code, attribute = page.get()
        page.move(*cursor)
        # Several codes have no ink, and the BIOS finds the first.
        return (code if self.is_text else code or ord(" ")), attribute

    def show_cursor(self, visible: bool) -> None:
        """Show or hide the cursor of a text mode."""
        self._adapter.int10(0x0100, cx=_UNDERLINE_CURSOR if visible else _HIDDEN_CURSOR)

    @contextmanager
    def cursor_shown(self) -> Iterator[None]:
        """Show a cursor meanwhile. A graphics mode has none, so there the cell is underlined."""
        if self.is_text:
            shape = self._adapter.int10(0x0300).cx
            if shape & _HIDDEN_CURSOR:
                self.show_cursor(True)
            yield
            self._adapter.int10(0x0100, cx=shape)
        else:
            cell = self._graphics_text.cell(self.page.column, self.page.row)
            line = self.page.contents[cell.slices][-1:]
            colour = self.attribute % self._adapter.mode.colours
            line ^= colour
            yield
            line ^= colour
