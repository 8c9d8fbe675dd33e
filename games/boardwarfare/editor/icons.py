"""A map as the painter takes it, and the icons of tools and terrains that are painted from one."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from formats import boardwarfare
from formats.boardwarfare import FORT, HEXES, MINES, ROAD, Map
from formats.files import MemoryDrive
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.editor import edits, tools
from games.boardwarfare.editor.tools import Tool
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import Art, Ground, View
from retro.rules.game import ONLOOKER, Setup
from vga import Pixels

_SAMPLE = 62
"""The hex that the icons are painted from."""


def as_view(map_: Map) -> View:
    """Return a map as a view with every hex in sight, for the painter."""
    ground = Ground(map_.roads, map_.works, (np.frombuffer(map_.marks, np.uint8) & MINES).tobytes())
    art = Art(map_.title, map_.labels)
    return replace(_blank_view(), terrain=map_.terrain, ground=ground, art=art, seen=b"\1" * HEXES)


def icon(painter: Painter, tool: Tool, side: int) -> Pixels:
    """Return a tool's icon: the middle of a hex that the tool was used on."""
    map_ = edits.BLANK
    if tool.terrain is not None:
        map_ = edits.with_terrain(map_, edits.around(_SAMPLE, 1), tool.terrain)
    elif tool.feature:
        map_ = edits.with_feature(map_, [_SAMPLE], tool.feature)
    elif tool in (tools.ROAD, tools.ERASE_ROAD):
        map_ = map_._replace(roads=bytes([ROAD | 0b001100]) * HEXES)
    elif tool in (tools.LABEL, tools.ERASE_LABEL):
        map_ = edits.with_label(map_, _SAMPLE, "Ab")
    # A fortification is all border, so its whole hex is shrunk.
    size = painter.geometry.hex_width if map_.works[_SAMPLE] & FORT else side
    x, y = painter.geometry.centre(_SAMPLE)
    picture = painter.scene(as_view(map_), x - size // 2, y - size // 2, size, size, grid=False)
    kept = (2 * np.arange(side) + 1) * size // (2 * side)
    return picture[np.ix_(kept, kept)]


@cache
def _blank_view() -> View:
    """Return what an onlooker would see of a game on a blank map."""
    files = MemoryDrive({"BLANK": boardwarfare.build(edits.BLANK)})
    view: View = BoardWarfare.new(Setup("BLANK", False, 0, 2, {}, ()), files).view(ONLOOKER)
    return view
