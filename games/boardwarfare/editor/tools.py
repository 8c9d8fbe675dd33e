"""The palette: every tool with its key (BW-151, BW-154)."""

from typing import NamedTuple

from formats.boardwarfare import AIRFIELD, BLUE_ENTRY, BLUE_START, FORT, MINES, RED_ENTRY, RED_START, Terrain
from games.boardwarfare.editor.edits import Feature

ROAD_KEYS = "QWEASD"
"""The keys for road sections, in the order of a hex's sides."""


class Tool(NamedTuple):
    """A tool of the palette. It paints its `terrain`, or switches its `feature`, or has a job of its own."""

    key: str
    name: str
    caption: str
    """Its text in the palette, of one or two lines. The lower holds 8 characters, and the upper 6."""
    hint: str
    terrain: Terrain | None = None
    feature: Feature | None = None


def _terrain(key: str, terrain: Terrain) -> Tool:
    name = terrain.name.lower().replace("_", " ")
    return Tool(key, name, name.replace(" ", "\n"), f"Click or drag to paint {name}.", terrain)


def _feature(key: str, name: str, caption: str, feature: Feature) -> Tool:
    return Tool(key, name, caption, f"{name[0].upper()}{name[1:]}: click or drag to add, or to remove.", None, feature)


POINT = Tool("Esc", "point", "point", "Click a hex and press a key, or take a tool on the right and paint.")
ROAD = Tool(ROAD_KEYS, "road", "road", "Drag to draw a road. Over water it is a bridge.")
ERASE_ROAD = Tool("R", "erase road", "erase\nroad", "Click or drag to erase roads.")
LABEL = Tool("T", "label", "label", "Click a hex to give it a label.")
ERASE_LABEL = Tool("G", "erase label", "erase\nlabel", "Click the hex in the middle of a label to remove it.")
SIZE = Tool("Z", "brush size", "brush", "The brush covers 1, 7, 19 or 37 hexes.")
TERRAINS = [_terrain(key, Terrain(n)) for n, key in enumerate("1234567890-=+")]
FEATURES = [
    _feature("I", "airfield", "airfield", Feature("works", AIRFIELD)),
    _feature("F", "fortification", "fort", Feature("works", FORT)),
    _feature("B", "mines", "mines", Feature("marks", MINES)),
    _feature("H", "Blue start", "Blue\nstart", Feature("marks", BLUE_START, RED_START)),
    _feature("J", "Red start", "Red\nstart", Feature("marks", RED_START, BLUE_START)),
    _feature("K", "Blue reinforcements", "Blue\nreinf.", Feature("marks", BLUE_ENTRY, RED_ENTRY)),
    _feature("L", "Red reinforcements", "Red\nreinf.", Feature("marks", RED_ENTRY, BLUE_ENTRY)),
]
TOOLS = [POINT, SIZE, *TERRAINS, *FEATURES, ROAD, ERASE_ROAD, LABEL, ERASE_LABEL]
BY_KEY = {tool.key: tool for tool in TOOLS} | dict.fromkeys(ROAD_KEYS, ROAD)
