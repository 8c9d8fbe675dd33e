"""The Map Maker's options."""

from retro.rules.options import Option

NONE = "none"
SEA = Option("sea", "A map pixel that has the sea's colour. Default: what surrounds the land.", text=f"X,Y|{NONE}")
LANES = Option(
    "lanes",
    "All the sea lanes, each from a pixel of one zone to a pixel of another. By default, a .WGM keeps its own.",
    text=f"X,Y-X,Y[+...]|{NONE}",
)
TITLE = Option("title", "The map's title. Default: the file's name.", text="TEXT")
