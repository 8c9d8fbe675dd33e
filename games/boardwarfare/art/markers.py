"""A unit's marker (BW-1, BW-125)."""

import numpy as np

from games.boardwarfare.art import look
from games.boardwarfare.art.drawings import part
from games.boardwarfare.art.geometry import SYMBOL_SIZE
from games.boardwarfare.art.layers import lay, swaps
from games.boardwarfare.rules.state import Morale
from retro.ui.sprites import outlined
from vga import Pixels

FULL_BAR = 10


def marker(symbol: Pixels, team: int, strength: int, morale: Morale, flies: bool) -> Pixels:
    colour, dark = look.TEAM_COLOURS[team], look.DARK_TEAM_COLOURS[team]
    face = np.full(symbol.shape, colour, np.uint8)
    face[-1] = face[:, -1] = dark
    lay(face, symbol)
    if morale == Morale.ROUTED:
        face = swaps({colour: dark, look.WHITE: colour})[face]
        lay(face, outlined(part("routed"), look.BLACK), 5, 5)
    face[:3] = look.BLACK
    face[:2] = dark
    face[:2, : strength * SYMBOL_SIZE // FULL_BAR] = look.YELLOW
    if flies:
        lay(face, part("air_movement"), 0, 14)
    if morale == Morale.RETREATED:
        lay(face, part("retreated"), 15, 2)
    whole = np.pad(face, 1, constant_values=look.BLACK)
    whole.flags.writeable = False
    return whole
