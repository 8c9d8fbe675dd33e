"""The marker that shows a unit on the map (BW-1, BW-125)."""

import numpy as np

from games.boardwarfare.art import theme
from games.boardwarfare.art.blit import lay, swaps
from games.boardwarfare.art.geometry import SYMBOL_SIZE
from games.boardwarfare.rules.state import Morale
from retro.ui.sprites import outlined, painted
from vga import Pixels

FULL_BAR = 10
"""The strength at which the bar is as wide as the marker."""

_COLOURS = {"k": theme.BLACK, "#": theme.WHITE}
_AIR_BADGE = painted(["kkkk", "##kk", "kk#k", "###k", "#k#k", "###k"], _COLOURS)
"""A small a."""
_RETREATED_BADGE = painted(["kkkkk", "k#k##", "k##kk", "k#kkk", "k#kkk", "k#kkk", "kkkkk"], _COLOURS)
"""A small r."""
_ROUTED_BADGE = painted(
    [
        "#######..",
        "########.",
        "##....##.",
        "##....##.",
        "########.",
        "#######..",
        "##..##...",
        "##...##..",
        "##....##.",
        "##.....##",
    ],
    _COLOURS,
)


def marker(symbol: Pixels, team: int, strength: int, morale: Morale, flies: bool) -> Pixels:
    """Return a read-only marker: the symbol on the team's colour, with the strength bar and any badges."""
    colour, dark = theme.TEAM_COLOURS[team], theme.DARK_TEAM_COLOURS[team]
    face = np.full(symbol.shape, colour, np.uint8)
    face[-1] = face[:, -1] = dark
    lay(face, symbol)
    if morale == Morale.ROUTED:
        face = swaps({colour: dark, theme.WHITE: colour})[face]
        lay(face, outlined(_ROUTED_BADGE, theme.BLACK), 5, 5)
    face[:3] = theme.BLACK
    face[:2] = dark
    face[:2, : strength * SYMBOL_SIZE // FULL_BAR] = theme.YELLOW
    if flies:
        lay(face, _AIR_BADGE, 0, 14)
    if morale == Morale.RETREATED:
        lay(face, _RETREATED_BADGE, 15, 2)
    whole = np.pad(face, 1, constant_values=theme.BLACK)
    whole.flags.writeable = False
    return whole
