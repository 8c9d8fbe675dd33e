"""Makes a Strego map from a grid in a file of unknown format, such as the original's feld.bin (SG-123)."""

import numpy as np

from formats.guess.drawing import by_frequency
from formats.guess.layout import Cells
from formats.pictures import cpc
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, HEIGHT, WIDTH, Map, Terrain
from games.strego import palette
from games.strego.rules.placement import near
from retro.ui.importing.grid import GridImport, Target, TerrainChoice, commonest_at_edge, in_order_of_frequency

_PENS = (palette.SEA, palette.RIVER, palette.GRASS, palette.WOOD, palette.MOUNTAIN, palette.DESERT)
_LAND = (Terrain.GRASS, Terrain.WOOD, Terrain.MOUNTAIN, Terrain.DESERT, Terrain.RIVER)
_PALACE, _CASTLE = (66, 38), (90, 22)
"""Where the palace and the castle stand on our own map (SG-14, SG-15)."""


def _propose(cells: Cells) -> dict[int, int]:
    sea = commonest_at_edge(cells)
    return in_order_of_frequency([value for value in by_frequency(cells) if value != sea], _LAND) | {sea: Terrain.SEA}


TARGET = Target(
    WIDTH,
    HEIGHT,
    [
        TerrainChoice(terrain.name.lower(), tuple(cpc.COLOURS[palette.PENS[pen]].tolist()))
        for terrain, pen in zip(Terrain, _PENS, strict=True)
    ],
    Terrain.SEA,
    _propose,
)


def to_map(grid: GridImport) -> Map:
    """Return the map, with the capital and the castle on the driest ground nearest to their usual positions."""
    terrain = grid.terrain_map()
    wet = np.isin(terrain, (Terrain.SEA, Terrain.RIVER))
    centres: list[tuple[int, int]] = []
    for (usual_x, usual_y), radius in ((_PALACE, CAPITAL_RADIUS), (_CASTLE, CASTLE_RADIUS)):
        size = 2 * radius + 1
        water = np.lib.stride_tricks.sliding_window_view(wet, (size, size)).sum(axis=(2, 3))
        ys, xs = np.indices(water.shape) + radius
        taken = near([y * WIDTH + x for x, y in centres], CAPITAL_RADIUS + CASTLE_RADIUS)[ys, xs]
        distance = abs(xs - usual_x) + abs(ys - usual_y)
        best = np.lexsort((distance.ravel(), water.ravel(), taken.ravel()))[0]
        x, y = int(xs.flat[best]), int(ys.flat[best])
        ground = np.s_[y - radius : y + radius + 1, x - radius : x + radius + 1]
        terrain[ground][wet[ground]] = Terrain.GRASS
        centres.append((x, y))
    return Map(terrain.tobytes(), *centres)
