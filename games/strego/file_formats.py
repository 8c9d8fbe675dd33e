"""How `retro inspect` describes Strego's maps."""

import numpy as np

from formats import strego
from formats.identify import BY_NAME
from formats.picture import PC_COLOURS, Picture
from retro.sdk.inspection import Description, FileFormat, of_picture

_TERRAIN_COLOURS = [1, 9, 10, 2, 7, 14]


def formats() -> list[FileFormat]:
    """Return the formats of the game's own files."""
    return [FileFormat(BY_NAME["sgm"], _map)]


def _map(map_: strego.Map) -> Description:
    tiles = np.frombuffer(map_.terrain, np.uint8).reshape(strego.HEIGHT, strego.WIDTH)
    facts = {"palace": map_.palace, "castle": map_.castle}
    line = f"Palace at {map_.palace}, castle at {map_.castle}"
    return Description(facts, [line]) | of_picture(Picture(tiles, PC_COLOURS[_TERRAIN_COLOURS]))
