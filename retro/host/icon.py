"""The window's icon: a monitor that shows a flag on an island."""

import pygame

_COLOURS = {
    ".": (0, 0, 0, 0),
    "#": (40, 36, 32, 255),
    "c": (226, 216, 188, 255),
    "s": (166, 154, 128, 255),
    "b": (0, 0, 170, 255),
    "g": (0, 170, 0, 255),
    "l": (85, 255, 85, 255),
    "y": (255, 255, 85, 255),
    "w": (255, 255, 255, 255),
}
_DRAWING = """
.##############.
#cccccccccccccc#
#csbbbbbbbbbbsc#
#cbbbbwyyyybbbc#
#cbbbbwyyyyybbc#
#cbbbbwyyyybbbc#
#cbbbbwbbbbbbbc#
#cbbbbwlbbbbbbc#
#cbbllllllgbbbc#
#csllggggggggsc#
#cccccccccccccc#
#sssssssssssgss#
.##############.
.....#ssss#.....
...#cccccccc#...
...##########...
"""
_SIDE = 64
"""Desktops reduce it from this size, and would blur it if they had to enlarge it."""


def draw() -> pygame.Surface:
    """Return the icon."""
    rows = _DRAWING.split()
    data = bytes(level for letter in "".join(rows) for level in _COLOURS[letter])
    return pygame.transform.scale(pygame.image.frombuffer(data, (len(rows[0]), len(rows)), "RGBA"), (_SIDE, _SIDE))
