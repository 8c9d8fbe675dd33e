"""The map that the editor starts from: a blank one, a file, a random one, or a grid in a file of unknown format."""

from collections.abc import Mapping, Sequence

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, ROWS, Map, Terrain
from formats.errors import BadFile
from formats.files import Files
from formats.guess.drawing import by_frequency
from games.boardwarfare.editor.edits import BLANK
from games.boardwarfare.mapgen import generate
from games.boardwarfare.mapgen.playable import why_not
from games.boardwarfare.options import RANDOM
from retro.rules.options import BadUsage, Value
from retro.sdk.port import ConvertResult
from retro.ui.importing.foreign import foreign_file
from retro.ui.importing.grid import GridImport, Target, TerrainChoice, in_order_of_frequency, unattended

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

IMPORT_TARGET = Target(
    COLUMNS,
    ROWS,
    [TerrainChoice(terrain.name.lower().replace("_", " "), colour) for terrain, colour in _COLOURS.items()],
    Terrain.CLEAR,
    lambda cells: in_order_of_frequency(by_frequency(cells), _COMMONEST_FIRST),
)


def map_from_grid(grid: GridImport) -> Map:
    """Return an imported grid as a map. It has terrain only: no roads, works, start hexes or labels."""
    return Map(grid.terrain_map().tobytes(), title=grid.title)


def open_map(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> Map:
    """Return the map that the user named, or the random one that he asked for, or else a blank one."""
    if len(names) > 1:
        raise BadFile(names[1], "", "the editor takes one map at a time")
    if RANDOM.name not in options:
        return boardwarfare.parse(files.read(names[0]), names[0]) if names else BLANK
    if names:
        raise BadUsage(f"option {RANDOM.name} makes a new map, so leave out either it or {names[0]}")
    return generate(int(options[RANDOM.name]))


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    """Return the file that `retro edit --output` writes, with a warning if the map was guessed or is unplayable."""
    warnings = []
    if RANDOM.name not in options and (data := foreign_file(files, names)):
        grid, warning = unattended(data, names[0], IMPORT_TARGET)
        map_ = map_from_grid(grid)
        warnings.append(warning)
    else:
        map_ = open_map(files, names, options)
    if fault := why_not(map_):
        warnings.append(f"{names[0] if names else map_.title}: {fault}")
    return ConvertResult(boardwarfare.build(map_), f'"{map_.title}", a map of {COLUMNS} x {ROWS} hexes', warnings)
