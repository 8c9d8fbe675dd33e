"""Maps made of rectangles, whose counts can be worked out by hand."""

import numpy as np

from formats.strego import HEIGHT, WIDTH, Map
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch


def drawn(*boxes, palace=(66, 38), castle=(90, 22)):
    """Sea, and on it each (terrain, left, top, width, height)."""
    tiles = np.zeros((HEIGHT, WIDTH), np.uint8)
    for terrain, left, top, width, height in boxes:
        tiles[top : top + height, left : left + width] = terrain
    return Map(tiles.tobytes(), palace, castle)


def grid(map_):
    return np.frombuffer(map_.terrain, np.uint8).reshape(HEIGHT, WIDTH)


def boot(*files):
    port = catalogue.port("strego")
    found = catalogue.gather(port, [str(file) for file in files])
    return Driver(LiveRun(port, Launch(port.name, "", False, 0, (), {}, editing=found.names), found))
