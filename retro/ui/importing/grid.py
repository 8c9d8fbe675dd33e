"""The state of an import: the layout as it was guessed and adjusted, the area taken, and each value's terrain."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formats.errors import BadFile
from formats.guess import drawing, ranking
from formats.guess.layout import Cells, Encoding, Layout, read
from formats.picture import Bytes
from formats.pictures.pixels import units
from vga import Rect

_UNGUESSED = Layout(Encoding.PACKED, 8, 32)


class TerrainChoice(NamedTuple):
    """A terrain that a value can be given. `colour` is red, green and blue from 0 to 255."""

    name: str
    colour: tuple[int, int, int]


class Target(NamedTuple):
    """The map that a game wants. Terrains are numbered by their place in `terrains`."""

    width: int
    height: int
    terrains: Sequence[TerrainChoice]
    outside: int
    """The terrain around a grid that is smaller than the map."""
    propose: Callable[[Cells], dict[int, int]]
    """Gives a first terrain to every value of a grid."""


def in_order_of_frequency(values: Sequence[int], terrains: Sequence[int]) -> dict[int, int]:
    """Give the commonest value the first terrain, and so on. Values that are left over get the first."""
    return {value: terrains[n] if n < len(terrains) else terrains[0] for n, value in enumerate(values)}


def commonest_at_edge(cells: Cells) -> int:
    """Return the value that most of a grid's edge has."""
    return drawing.by_frequency(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]))[0]


class GridImport:
    """A file on its way to becoming a map. After a change to its fields, `update` works out the rest."""

    def __init__(self, data: bytes, name: str, target: Target) -> None:
        self.name, self.target = name, target
        self.guesses = [layout for layout, _ in ranking.guess(data, name)]
        self.remark = "" if self.guesses else ranking.why_none(data)
        start, end = ranking.payload(data)
        self.data = data[:end]
        self.guess = 0
        self.layout = self.guesses[0] if self.guesses else _UNGUESSED._replace(offset=start)
        self.columns_first = False
        self.part = self.left = self.top = 0
        self.scale = 1
        self.chosen: dict[int, int] = {}
        """The terrains that the user gave. They win over the proposed ones."""
        self.update()
        self.fit_scale()

    def take_guess(self, number: int) -> None:
        """Start afresh from one of the guesses."""
        self.guess, self.layout = number, self.guesses[number]
        self.part = self.left = self.top = 0
        self.update()
        self.fit_scale()

    def fit_scale(self) -> None:
        """Enlarge a small grid as far as the map holds all of it."""
        rows, columns = self.cells.shape
        self.scale = max(1, min(self.target.width // columns, self.target.height // max(1, rows)))
        self.update()

    def update(self) -> None:
        """Read the grid again, and keep the part and the area within it."""
        parts = read(self.data, self.layout)
        self.parts, self.rows = parts.shape[:2]
        self.part = max(0, min(self.part, self.parts - 1))
        cells = parts[self.part] if parts.size else np.zeros((0, self.layout.width), np.uint16)
        self.cells: Cells = cells.T if self.columns_first and cells.size else cells
        rows, columns = self.cells.shape
        width = min(columns, units(self.target.width, self.scale))
        height = min(rows, units(self.target.height, self.scale))
        self.left, self.top = max(0, min(self.left, columns - width)), max(0, min(self.top, rows - height))
        self.area = Rect.sized(self.left, self.top, width, height)
        self.taken: Cells = self.cells[self.area.slices]
        self.values = drawing.by_frequency(self.taken)
        self._proposed = self.target.propose(self.taken) if self.values else {}

    def terrain_of(self, value: int) -> int:
        """Return the terrain that a value of the area has now."""
        return self.chosen.get(value, self._proposed[value])

    def terrain_map(self) -> Bytes:
        """Return the game's map as terrain numbers, with the area in its middle."""
        table = np.zeros(2**16, np.uint8)
        table[self.values] = [self.terrain_of(value) for value in self.values]
        return self._placed(table[self.taken].astype(np.int32), self.target.outside).astype(np.uint8)

    def value_map(self) -> NDArray[np.int32]:
        """Return the file's value at each place of the game's map, or -1 outside the grid."""
        return self._placed(self.taken.astype(np.int32), -1)

    def _placed(self, area: NDArray[np.int32], outside: int) -> NDArray[np.int32]:
        width, height = self.target.width, self.target.height
        large = area.repeat(self.scale, 0).repeat(self.scale, 1)[:height, :width]
        placed = np.full((height, width), outside, np.int32)
        rows, columns = large.shape
        placed[(height - rows) // 2 :, (width - columns) // 2 :][:rows, :columns] = large
        return placed

    @property
    def title(self) -> str:
        """A title for the map, from the file's name."""
        return PurePosixPath(self.name).stem[:30].title()


def unattended(data: bytes, name: str, target: Target) -> tuple[GridImport, str]:
    """Return the import by the best guess, for `--output`, and a warning that says so. Raises `BadFile` if none."""
    grid = GridImport(data, name, target)
    if not grid.guesses:
        raise BadFile(name, "", f"it is not one of our maps, and its layout cannot be guessed: {grid.remark}")
    layout = grid.layout
    how = f"cells of {layout.cell_name}, width {layout.width}, offset {layout.offset}"
    return grid, f"{name}: its layout ({how}) and its terrains are guesses; leave out --output to check and adjust them"
