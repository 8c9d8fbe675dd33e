"""The sixteen pens and the pop-ups' style, which the game and its editor share (SG-91, SG-92)."""

from formats.pictures import cpc
from retro.sdk.session import Session
from retro.ui.widgets import Style
from vga import FONT_8X8

BLACK, SEA, RIVER, GRASS, WOOD, MOUNTAIN, DESERT, LEVELLED, ROOF, ROAD, CROPS, SKIN = range(12)
YELLOW, MAGENTA, CYAN, WHITE = range(12, 16)
SEAT_PENS = {1: YELLOW, 2: MAGENTA, 3: CYAN, 4: WHITE}

PENS = (0, 1, 11, 9, 18, 13, 15, 3, 6, 12, 25, 16, 24, 8, 20, 26)
"""The CPC's colour number for each. Grass has the darker green: on the bright one yellow and cyan are lost."""

STYLE = Style(
    FONT_8X8, text=WHITE, background=SEA, border=LEVELLED, face=SKIN, light=WHITE, shade=ROAD, accent=LEVELLED
)


def set_mode(session: Session) -> None:
    """Switch to mode 0Dh with the Amstrad's colours."""
    session.pc.set_mode(0x0D, ([int(level) // 4 for level in cpc.COLOURS[colour]] for colour in PENS))
