"""The editor without a window: it writes the map out and checks it."""

from collections.abc import Mapping, Sequence

from formats import strego
from formats.files import Files
from games.strego.editor.draft import open_map
from games.strego.editor.survey import faults
from games.strego.rules.setup import MAP_FILE
from retro.rules.options import Value
from retro.toolkit.port import Product


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> Product:
    map_ = open_map(files, names)
    warnings = [f"{names[0] if names else MAP_FILE}: {condition.fault}" for condition in faults(map_)]
    summary = f"a map of {strego.WIDTH} x {strego.HEIGHT} tiles, {'not ' * bool(warnings)}fit for play"
    return Product(strego.build(map_), summary, warnings)
