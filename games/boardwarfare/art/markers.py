"""The marker that shows a unit on the map (BW-1, BW-125)."""

import numpy as np

from games.boardwarfare.art import theme
from games.boardwarfare.art.blit import lay, swaps
from games.boardwarfare.art.geometry import SYMBOL_SIZE
from games.boardwarfare.rules.state import Morale
from retro.ui.sprites import painted
from vga import Pixels

FULL_BAR = 10
"""The strength at which the bar is as wide as the marker."""

_COLOURS = {"k": theme.BLACK, "#": theme.WHITE}
AIR_BADGE = painted(["kkkk", "##kk", "kk#k", "###k", "#k#k", "###k"], _COLOURS)
"""A small a."""
_RETREATED_BADGE = painted(["kkkkkk", "k#k##k", "k##kkk", "k#kkkk", "k#kkkk", "kkkkkk"], _COLOURS)
"""A small r."""
_ROUTED_BADGE = painted(["kkkkkk", "k###kk", "k#kk#k", "k#kk#k", "k###kk", "k#k#kk", "k#kk#k", "kkkkkk"], _COLOURS)
"""A large R, in a corner so that the symbol still shows."""
EDGES = {1: theme.BLACK, 2: theme.WHITE}
"""The colour around each team's markers, which tells them apart without their hue."""


def marker(symbol: Pixels, team: int, strength: int, morale: Morale, flies: bool) -> Pixels:
    """Return a read-only marker: the symbol on the team's colour, with the strength bar and any badges."""
    colour, dark = theme.TEAM_COLOURS[team], theme.DARK_TEAM_COLOURS[team]
    face = np.full(symbol.shape, colour, np.uint8)
    face[-1] = face[:, -1] = dark
    lay(face, symbol)
    if morale == Morale.ROUTED:
        face = swaps({colour: dark, theme.WHITE: theme.LIGHT_GREY})[face]
        lay(face, _ROUTED_BADGE, 14, 2)
    face[:3] = theme.BLACK
    face[:2] = dark
    face[:2, : strength * SYMBOL_SIZE // FULL_BAR] = theme.YELLOW
    if flies:
        lay(face, AIR_BADGE, 0, 14)
    if morale == Morale.RETREATED:
        lay(face, _RETREATED_BADGE, 14, 2)
    whole = np.pad(face, 1, constant_values=EDGES[team])
    whole.flags.writeable = False
    return whole


def chip(team: int, size: int) -> Pixels:
    """Return the square that stands for a unit on the shrunken map."""
    face = np.full((size - 4, size - 4), theme.TEAM_COLOURS[team], np.uint8)
    return np.pad(np.pad(face, 1, constant_values=EDGES[team]), 1, constant_values=theme.BLACK)
