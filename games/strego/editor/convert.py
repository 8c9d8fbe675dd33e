"""The editor without a window: it writes the map out and checks it."""

from collections.abc import Mapping, Sequence

from formats import strego
from formats.files import Files
from games.strego.editor import importing
from games.strego.editor.checks import faults
from games.strego.editor.tools import open_map
from games.strego.rules.setup import MAP_FILE
from retro.rules.options import Value
from retro.sdk.port import ConvertResult
from retro.ui.importing.foreign import foreign_file
from retro.ui.importing.grid import unattended


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    """Return the file of a map that is opened or imported, with a warning for each check that it fails."""
    if data := foreign_file(files, names):
        grid, warning = unattended(data, names[0], importing.TARGET)
        map_ = importing.to_map(grid)
        warnings = [warning]
    else:
        map_ = open_map(files, names)
        warnings = []
    failed = faults(map_)
    warnings += [f"{names[0] if names else MAP_FILE}: {condition.fault}" for condition in failed]
    summary = f"a map of {strego.WIDTH} x {strego.HEIGHT} tiles, {'not fit' if failed else 'fit'} for play"
    return ConvertResult(strego.build(map_), summary, warnings)
