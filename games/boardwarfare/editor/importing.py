"""Makes a Board Warfare map from a grid in a file of unknown format, such as a .bwm of the original game."""

from formats.boardwarfare import COLUMNS, ROWS, Map, Terrain
from formats.guess.drawing import by_frequency
from retro.ui.importing.grid import GridImport, Target, TerrainChoice, in_order_of_frequency

_COLOURS = {
    Terrain.CLEAR: (166, 198, 113),
    Terrain.DESERT: (223, 194, 134),
    Terrain.SWAMP: (90, 150, 140),
    Terrain.WATER: (70, 130, 220),
    Terrain.LIGHT_WOODS: (120, 175, 80),
    Terrain.WOODS: (60, 125, 50),
    Terrain.JUNGLE: (24, 85, 48),
    Terrain.HILLS: (180, 145, 90),
    Terrain.MOUNTAIN: (125, 85, 50),
    Terrain.ROCK: (135, 135, 138),
    Terrain.SNOW: (255, 255, 255),
    Terrain.BEACH: (255, 230, 97),
    Terrain.CITY: (200, 50, 40),
}
_COMMONEST_FIRST = (
    *(Terrain.CLEAR, Terrain.WOODS, Terrain.HILLS, Terrain.WATER, Terrain.LIGHT_WOODS, Terrain.MOUNTAIN, Terrain.CITY),
    *(Terrain.SWAMP, Terrain.DESERT, Terrain.ROCK, Terrain.JUNGLE, Terrain.BEACH, Terrain.SNOW),
)

TARGET = Target(
    COLUMNS,
    ROWS,
    [TerrainChoice(terrain.name.lower().replace("_", " "), colour) for terrain, colour in _COLOURS.items()],
    Terrain.CLEAR,
    lambda cells: in_order_of_frequency(by_frequency(cells), _COMMONEST_FIRST),
)


def to_map(grid: GridImport) -> Map:
    """Return the map. It has terrain only: no roads, works, start hexes or labels."""
    return Map(grid.terrain_map().tobytes(), title=grid.title)
