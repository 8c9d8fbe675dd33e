"""Makes a picture for the Map Maker from a picture or a grid in a file of unknown format."""

from enum import IntEnum

import numpy as np

from formats.guess.drawing import by_frequency
from formats.guess.layout import Cells
from formats.picture import Bytes
from formats.wargame import HEIGHT, WIDTH
from retro.ui.importing.grid import GridImport, Target, TerrainChoice, commonest_at_edge


class Ground(IntEnum):
    """What a value of the grid can stand for. A ZONE is land that gets a border wherever it meets another value."""

    SEA = 0
    LAND = 1
    ZONE = 2
    BORDER = 3


SEA_COLOUR = (0, 73, 146)
_COLOURS = (SEA_COLOUR, (182, 182, 146), (110, 170, 90), (0, 0, 0))
_NAMES = ("sea", "land", "own zone", "border")


def _propose(cells: Cells) -> dict[int, int]:
    """Guess what each value stands for.

    The commonest value that is drawn in thin lines is taken for the borders. With none, every value is a zone.
    """
    padded, inside = np.pad(cells, 2, "edge"), np.ones(cells.shape, bool)
    for y, x in ((0, 2), (4, 2), (2, 0), (2, 4)):
        inside &= padded[y:, x:][: cells.shape[0], : cells.shape[1]] == cells
    counts = np.bincount(cells.ravel())
    thick = np.bincount(cells[inside], minlength=len(counts))
    values = by_frequency(cells)
    lines = [value for value in values if 10 * thick[value] < counts[value] and 100 * counts[value] > cells.size]
    # In a small grid everything is thin.
    if not lines or 3 * counts[lines].sum() > cells.size:
        return dict.fromkeys(values, Ground.ZONE) | {commonest_at_edge(cells): Ground.SEA}
    inner = cells[2:-2, 2:-2] if commonest_at_edge(cells) == lines[0] and min(cells.shape) > 4 else cells
    return dict.fromkeys(values, Ground.LAND) | {commonest_at_edge(inner): Ground.SEA, lines[0]: Ground.BORDER}


TARGET = Target(WIDTH, HEIGHT, list(map(TerrainChoice, _NAMES, _COLOURS)), Ground.SEA, _propose)


def to_picture(grid: GridImport) -> Bytes:
    """Return the picture as red, green and blue, with a border along every coast and around every ZONE."""
    ground = grid.terrain_map()
    areas = np.where(ground == Ground.ZONE, grid.value_map() + len(Ground), ground)
    drawn = ground == Ground.BORDER
    ground[1:][(areas[1:] != areas[:-1]) & ~drawn[:-1]] = Ground.BORDER
    ground[:, 1:][(areas[:, 1:] != areas[:, :-1]) & ~drawn[:, :-1]] = Ground.BORDER
    return np.array(_COLOURS, np.uint8)[ground]
