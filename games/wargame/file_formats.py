"""How `retro inspect` describes WAR GAME's maps."""

import numpy as np

from formats import wargame
from formats.identify import BY_NAME
from formats.picture import PC_COLOURS, Picture
from retro.sdk.inspection import Description, FileFormat, of_picture


def formats() -> list[FileFormat]:
    """Return the formats of the game's own files."""
    return [FileFormat(BY_NAME["wgm"], _map)]


def _map(map_: wargame.Map) -> Description:
    lanes = sum(len(zone.lanes) for zone in map_.zones) // 2
    # The zones take 14 colours in turn, which leaves blue for the sea and black for the borders.
    palette = PC_COLOURS[np.arange(256) % 14 + 2]
    palette[[wargame.SEA, wargame.BORDER]] = PC_COLOURS[[1, 0]]
    pixels = np.frombuffer(map_.pixels, np.uint8).reshape(wargame.HEIGHT, wargame.WIDTH)
    facts = {"title": map_.title, "zones": [zone._asdict() for zone in map_.zones]}
    line = f'"{map_.title}": {len(map_.zones)} zones, {lanes} sea lanes'
    return Description(facts, [line]) | of_picture(Picture(pixels, palette))
