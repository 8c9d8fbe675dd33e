"""The map that the editor starts from, and the editor without a window."""

from collections.abc import Mapping, Sequence

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, ROWS, Map
from formats.errors import BadFile
from formats.files import Files
from games.boardwarfare.country import generate
from games.boardwarfare.editor import importing
from games.boardwarfare.editor.edits import BLANK
from games.boardwarfare.editor.options import RANDOM
from games.boardwarfare.rules.playable import why_not
from retro.rules.options import BadUsage, Value
from retro.sdk.port import ConvertResult
from retro.ui.importing.foreign import foreign_file
from retro.ui.importing.grid import unattended


def open_map(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> Map:
    if len(names) > 1:
        raise BadFile(names[1], "", "the editor takes one map at a time")
    if RANDOM.name not in options:
        return boardwarfare.parse(files.read(names[0]), names[0]) if names else BLANK
    if names:
        raise BadUsage(f"option {RANDOM.name} makes a new map, so leave out either it or {names[0]}")
    return generate(int(options[RANDOM.name]))


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    if RANDOM.name not in options and (data := foreign_file(files, names)):
        grid, warning = unattended(data, names[0], importing.TARGET)
        map_, warnings = importing.to_map(grid), [warning]
    else:
        map_, warnings = open_map(files, names, options), []
    if fault := why_not(map_):
        warnings.append(f"{names[0] if names else map_.title}: {fault}")
    return ConvertResult(boardwarfare.build(map_), f'"{map_.title}", a map of {COLUMNS} x {ROWS} hexes', warnings)
