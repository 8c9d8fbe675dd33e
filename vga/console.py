"""Characters in rows and columns, in any mode: the BIOS's cursor, scrolling and teletype."""

from typing import TYPE_CHECKING

import numpy as np

from vga import display
from vga import registers as reg
from vga.font import FONT_8X8, FONT_8X16, encode
from vga.memory import Pixels
from vga.rect import Rect

if TYPE_CHECKING:
    from vga.adapter import Adapter

_BELL, _BACKSPACE, _LINE_FEED, _RETURN = 7, 8, 10, 13


class Console:
    """One BIOS page."""

    def __init__(self, adapter: "Adapter", page: int) -> None:
        self._adapter = adapter
        self._mode = adapter.mode
        self._page = page
        self.column = self.row = 0

    @property
    def start_address(self) -> int:
        return self._page * self._mode.page_bytes // (2 if self._mode.text else 1)

    @property
    def contents(self) -> Pixels:
        """The page's cells in text mode, and its pixels otherwise. Writing to it writes to memory."""
        mode = self._mode
        if mode.text:
            cells = display.all_cells(self._adapter)[self.start_address :][: mode.rows * mode.columns]
            return cells.reshape(mode.rows, mode.columns, 2)
        pixels = self._adapter.memory.pixels[self.start_address * 8 :][: mode.width * mode.height]
        return pixels.reshape(mode.height, mode.width)

    def move(self, column: int, row: int) -> None:
        self.column, self.row = column, row = int(column), int(row)
        if self._adapter.bios.page == self._page:
            self._adapter.crtc.set_word(reg.CURSOR_HIGH, self.start_address + row * self._mode.columns + column)

    def print(self, column: int, row: int, text: str, attribute: int) -> None:
        """Write a string without moving the cursor."""
        for offset, code in enumerate(encode(text)):
            self.put(int(column) + offset, row, code, attribute)

    def put(self, column: int, row: int, code: int, attribute: int | None) -> None:
        """With no attribute, a text cell keeps its own. In 16-colour graphics, bit 7 of it XORs."""
        if not (0 <= column < self._mode.columns and 0 <= row < self._mode.rows):
            return
        cell = self._area(Rect(column, row, column, row))
        if self._mode.text:
            cell[0, 0] = code, cell[0, 0, 1] if attribute is None else attribute
            return
        colour = 7 if attribute is None else int(attribute)
        ink = self._glyphs[code] * np.uint8(colour & self._mode.colours - 1)
        cell[:] = cell ^ ink if self._mode.planar and colour & 0x80 else ink

    def get(self) -> tuple[int, int]:
        """The character at the cursor and its attribute. In graphics it is told by its shape, else it is 0."""
        if self.column >= self._mode.columns or self.row >= self._mode.rows:
            return 0, 0
        cell = self._area(Rect(self.column, self.row, self.column, self.row))
        if self._mode.text:
            return int(cell[0, 0, 0]), int(cell[0, 0, 1])
        return int((self._glyphs == (cell != 0)).all(axis=(1, 2)).argmax()), 0

    def scroll(self, window: Rect, up: int, attribute: int) -> None:
        """Move a window's rows up, or down if negative. 0 clears it."""
        window = window.within(Rect.sized(0, 0, self._mode.columns, self._mode.rows))
        if window.empty:
            return
        up, attribute = int(up), int(attribute)
        area = self._area(window)[:: -1 if up < 0 else 1]
        by = min(abs(up) or window.height, window.height) * len(area) // window.height
        area[: len(area) - by] = area[by:]
        area[len(area) - by :] = (ord(" "), attribute) if self._mode.text else attribute % self._mode.colours

    def teletype(self, code: int, attribute: int | None) -> None:
        column, row = self.column, self.row
        if code == _BELL:
            self._adapter.bios.bell()
        elif code == _BACKSPACE:
            column = max(0, column - 1)
        elif code == _LINE_FEED:
            row += 1
        elif code == _RETURN:
            column = 0
        else:
            self.put(column, row, code, attribute)
            column += 1
        if column >= self._mode.columns:
            column, row = 0, row + 1
        if row >= self._mode.rows:
            row = self._mode.rows - 1
            self.move(column, row)
            self.scroll(Rect(0, 0, 255, 255), 1, self.get()[1])
        self.move(column, row)

    @property
    def _glyphs(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        return (FONT_8X8 if self._mode.cell_height == 8 else FONT_8X16).glyphs

    def _area(self, cells: Rect) -> Pixels:
        across, down = (1, 1) if self._mode.text else (8, self._mode.cell_height)
        area = Rect.sized(cells.left * across, cells.top * down, cells.width * across, cells.height * down)
        return self.contents[area.slices]
