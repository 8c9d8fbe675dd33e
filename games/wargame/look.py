"""The sixteen colours and the pop-ups' style, which the game and the Map Maker share. The choice is ours."""

from retro.rules.options import has_safe_colours
from retro.sdk.session import Session
from retro.ui import safe_colours
from retro.ui.devices import start_devices
from retro.ui.widgets import Style
from vga import FONT_8X8

BLACK, DARK_GREY, GREY, LIGHT_GREY, SEA, LAND, PURPLE, VIOLET = range(8)
RED, BLUE, GREEN, YELLOW, WAVE, FLASH, NAVY, WHITE = range(8, 16)
SEAT_COLOURS = {1: RED, 2: BLUE, 3: GREEN, 4: YELLOW}

# As the ST wrote them: a digit from 0 to 7 for each of red, green and blue.
_ST_COLOURS = "000 222 444 555 024 554 405 647 621 247 252 761 135 700 012 777"
_SAFE_COLOURS = {
    **dict(zip(SEAT_COLOURS.values(), safe_colours.SIDES, strict=True)),
    LAND: safe_colours.NEUTRAL,
    SEA: safe_colours.SEA,
    WAVE: (12, 17, 30),
    PURPLE: (26, 12, 26),
}

STYLE = Style(
    FONT_8X8, text=WHITE, background=NAVY, border=RED, face=LIGHT_GREY, light=WHITE, shade=DARK_GREY, accent=FLASH
)


def set_mode(session: Session) -> None:
    """Set mode 0Dh with the Atari ST's colours, or the safe ones, and start the mouse."""
    palette = {n: tuple(int(digit) * 9 for digit in digits) for n, digits in enumerate(_ST_COLOURS.split())}
    if has_safe_colours(session.launch.options):
        palette |= _SAFE_COLOURS
    session.pc.set_mode(0x0D, palette.values())
    start_devices(session)
