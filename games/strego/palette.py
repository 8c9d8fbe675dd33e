"""The sixteen pens and the pop-ups' style, which the game and its editor share (SG-91, SG-92)."""

from dataclasses import replace

from formats.pictures import cpc
from retro.rules.options import has_safe_colours
from retro.sdk.session import Session
from retro.ui import safe_colours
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
PANEL_STYLE = replace(STYLE, background=BLACK)

_SAFE = {YELLOW: safe_colours.YELLOW, MAGENTA: safe_colours.BLUE, CYAN: safe_colours.GREEN, WOOD: (0, 42, 0)}
"""What `colours=safe` changes. The safe red is lost on grass, so seat 4 stays white. Woods give way to seat 3."""


def set_mode(session: Session) -> None:
    """Switch to mode 0Dh with the Amstrad's colours, or with safe ones for the seats if the option says so."""
    colours = {pen: [int(level) // 4 for level in cpc.COLOURS[colour]] for pen, colour in enumerate(PENS)}
    if has_safe_colours(session.launch.options):
        colours |= {pen: list(colour) for pen, colour in _SAFE.items()}
    session.pc.set_mode(0x0D, colours.values())
