"""The settings of an import as the screen lists them: what each shows, and how it is changed."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray

from formats.guess.candidates import MAX_PLANES
from formats.guess.layout import PLANES, TEXTS, WORDS, Encoding, Layout, numbers
from retro.ui.importing.grid import GridImport

MAX_WIDTH = 4096
MAX_SCALE = 64

_CELL_KINDS = [
    (Encoding.TEXT, 8),
    (Encoding.NUMBERS, 8),
    (Encoding.PACKED, 8),
    *((encoding, 16) for encoding in WORDS),
    *((Encoding.PACKED, bits) for bits in (4, 2, 1)),
    *((encoding, bits) for encoding in (Encoding.AMSTRAD, Encoding.AMSTRAD_SCREEN) for bits in (4, 2)),
    *((encoding, planes) for encoding in PLANES for planes in range(2, MAX_PLANES + 1)),
]


class Setting(Enum):
    """A line of the import screen that can be changed, with its label and a line of help."""

    GUESS = "Guess", "Try each guess. In the right one, shapes stand upright and whole."
    CELLS = "Cells", "How the file stores one cell."
    OFFSET = "Offset", "The byte at which the grid starts. Change it if the picture wraps round."
    WIDTH = "Width", "The cells in one row of the file. If shapes slant, it is a little off."
    ROWS = "Rows", "The rows of one level or tile. Type 0 for all that the file has."
    GAP = "Gap", "The bytes between one level or tile and the next."
    PART = "Part", "Which level or tile to take."
    ORDER = "Order", "Whether the file goes by rows or by columns. Change it if all lies on its side."
    SCALE = "Scale", "How many of the map's squares a cell takes, each way."
    LEFT = "Left", "Where the area that fits the map begins. A click on the file moves it too."
    TOP = "Top", "Where the area that fits the map begins. A click on the file moves it too."

    def __init__(self, label: str, help_: str) -> None:
        self.label, self.help = label, help_


def shown(grid: GridImport, setting: Setting) -> str:
    """Return a setting's value in words."""
    match setting:
        case Setting.GUESS if not grid.guesses:
            return "none found"
        case Setting.GUESS:
            changed = "" if grid.layout == grid.guesses[grid.guess] else ", changed"
            return f"{grid.guess + 1} of {len(grid.guesses)}{changed}"
        case Setting.CELLS:
            return grid.layout.cell_name
        case Setting.PART:
            return f"{grid.part + 1} of {max(1, grid.parts)}"
        case Setting.ORDER:
            return "columns first" if grid.columns_first else "rows first"
    return str(_numbers(grid)[setting])


def takes_digits(setting: Setting) -> bool:
    """Tell whether a setting is a number that can be typed."""
    return setting not in (Setting.CELLS, Setting.ORDER)


def step(grid: GridImport, setting: Setting, by: int) -> None:
    """Move a setting on or back by so many steps."""
    layout = grid.layout
    if setting is Setting.ORDER:
        grid.columns_first = not grid.columns_first
        grid.update()
        grid.fit_scale()
    elif setting is Setting.CELLS:
        at = _CELL_KINDS.index((layout.encoding, 8 if layout.encoding in TEXTS else layout.bits))
        encoding, bits = _CELL_KINDS[(at + by) % len(_CELL_KINDS)]
        grid.layout = _with_width(layout._replace(encoding=encoding, bits=bits), layout.width)
        grid.update()
    elif setting is Setting.GUESS:
        enter(grid, setting, (grid.guess + by) % max(1, len(grid.guesses)) + 1)
    elif setting is Setting.OFFSET and layout.encoding in TEXTS:
        starts = _cell_starts(grid.data, layout)
        enter(grid, setting, int(starts[max(0, min(len(starts) - 1, int(starts.searchsorted(layout.offset)) + by))]))
    else:
        size = layout.width_step if setting is Setting.WIDTH else 1
        enter(grid, setting, max(1 if setting is Setting.ROWS else 0, _numbers(grid)[setting] + by * size))


def enter(grid: GridImport, setting: Setting, number: int) -> None:
    """Give a setting a number, or the nearest that it can have."""
    layout, size = grid.layout, len(grid.data)
    match setting:
        case Setting.GUESS if grid.guesses:
            grid.take_guess(max(1, min(number, len(grid.guesses))) - 1)
        case Setting.OFFSET:
            grid.layout = layout._replace(offset=min(number, size - 1))
        case Setting.WIDTH:
            grid.layout = _with_width(layout, number)
        case Setting.ROWS:
            grid.layout = layout._replace(height=min(number, size))
        case Setting.GAP:
            grid.layout = layout._replace(gap=min(number, size))
        case Setting.PART:
            grid.part = number - 1
        case Setting.SCALE:
            grid.scale = max(1, min(number, MAX_SCALE))
        case Setting.LEFT:
            grid.left = number
        case Setting.TOP:
            grid.top = number
    grid.update()
    if grid.layout != layout:
        grid.fit_scale()


def _numbers(grid: GridImport) -> dict[Setting, int]:
    return {
        Setting.OFFSET: grid.layout.offset,
        Setting.WIDTH: grid.layout.width,
        Setting.ROWS: grid.rows,
        Setting.GAP: grid.layout.gap,
        Setting.PART: grid.part + 1,
        Setting.SCALE: grid.scale,
        Setting.LEFT: grid.left,
        Setting.TOP: grid.top,
    }


def _with_width(layout: Layout, width: int) -> Layout:
    size = layout.width_step
    return layout._replace(width=max(size, min(width, MAX_WIDTH) // size * size))


def _cell_starts(data: bytes, layout: Layout) -> NDArray[np.int64]:
    """Return the offsets at which a grid in a text can begin: those of its numbers, or of its lines."""
    if layout.encoding is Encoding.NUMBERS and len(starts := numbers(data)[0]):
        return starts
    return np.cumsum([0, *map(len, data.splitlines(keepends=True)[:-1])], dtype=np.int64)
