"""Colours for sides that stay apart under protanopia, deuteranopia and tritanopia, for the option `colours=safe`.

Each is red, green and blue from 0 to 63, for `Adapter.set_colour` or `PC.set_mode`. Any two of the six are apart. They
keep their names for ordinary sight, so a game only changes some entries of its palette.
"""

RED = 51, 6, 6
BLUE = 15, 27, 54
GREEN = 24, 63, 39
YELLOW = 63, 51, 6
NEUTRAL = 48, 54, 57
SEA = 6, 9, 18

SIDES = RED, BLUE, GREEN, YELLOW
