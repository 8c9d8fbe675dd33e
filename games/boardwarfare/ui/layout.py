"""The areas of the screen of a game in play (BW-123). The map editor uses the same ones."""

from vga import Rect

MESSAGE = Rect.sized(0, 0, 640, 36)
MAP = Rect.sized(2, 37, 450, 394)
BUTTONS = Rect.sized(0, 432, 454, 26)
STATUS = Rect.sized(0, 458, 454, 22)
TALLIES = Rect.sized(457, 37, 180, 44)
SELECTED = Rect.sized(457, 84, 180, 84)
TARGET = Rect.sized(457, 171, 180, 84)
ODDS = Rect.sized(457, 258, 180, 22)
GRAPH = Rect.sized(457, 283, 180, 71)
MASTER = Rect.sized(457, 357, 180, 120)
"""The master map: a small picture of the whole map."""
EDGE = 6
"""The width of the map's border, in which a pointer or a click scrolls it."""
