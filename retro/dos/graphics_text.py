"""Remembers the characters that a console wrote in a graphics mode, so that scripts can read them."""

from collections.abc import Iterator

from vga import Adapter, Rect, labels
from vga.font import CP437
from vga.labels import Label

_CELL_WIDTH = 8


class GraphicsText:
    """The characters of the screen's cells. One counts as shown while its cell's pixels are unchanged."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._written: dict[tuple[int, int], tuple[int, bytes]] = {}
        """By column and row, a code and the pixels that it left."""
        adapter.on_mode_set.append(self._forget)

    def cell(self, column: int, row: int) -> Rect:
        """Return a cell's pixels."""
        height = self._adapter.mode.cell_height
        return Rect.sized(column * _CELL_WIDTH, row * height, _CELL_WIDTH, height)

    def note(self, column: int, row: int, code: int) -> None:
        """Remember a character that has just been written."""
        self._written[column, row] = code, self._pixels(column, row)

    def scroll(self, area: Rect, up: int) -> None:
        """Follow the scrolling of an area of cells, or with 0 its clearing."""
        inside = {place: self._written.pop(place) for place in list(self._written) if area.holds(*place)}
        for (column, row), written in inside.items():
            if up and area.holds(column, row - up):
                self._written[column, row - up] = written

    def labels(self) -> Iterator[Label]:
        """Yield the strings that are on the screen, row by row."""
        mode = self._adapter.mode
        lines = [[" "] * mode.columns for _ in range(mode.rows)]
        for (column, row), (code, pixels) in self._written.items():
            if pixels and pixels == self._pixels(column, row):
                lines[row][column] = CP437[code]
        for row, line in enumerate(lines):
            for run in labels.WORDS.finditer("".join(line)):
                first = self.cell(run.start(), row)
                yield Label(run[0], Rect.sized(first.left, first.top, len(run[0]) * first.width, first.height))

    def _pixels(self, column: int, row: int) -> bytes:
        bios = self._adapter.bios
        return bios.consoles[bios.page].contents[self.cell(column, row).slices].tobytes()

    def _forget(self) -> None:
        self._written = {}
