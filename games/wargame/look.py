"""The sixteen colours and the pop-ups' style, which the game and the Map Maker share. The choice is ours."""

from retro.sdk.session import Session
from retro.ui.devices import start_devices
from retro.ui.widgets import Style
from vga import FONT_8X8

BLACK, DARK_GREY, GREY, LIGHT_GREY, SEA, LAND, PURPLE, VIOLET = range(8)
RED, BLUE, GREEN, YELLOW, WAVE, FLASH, NAVY, WHITE = range(8, 16)
SEAT_COLOURS = {1: RED, 2: BLUE, 3: GREEN, 4: YELLOW}
SEAT_NAMES = {1: "Red", 2: "Blue", 3: "Green", 4: "Yellow"}

# As the ST wrote them: a digit from 0 to 7 for each of red, green and blue.
_ST_COLOURS = "000 222 444 555 024 554 405 647 621 247 252 761 135 700 012 777"

STYLE = Style(
    FONT_8X8, text=WHITE, background=NAVY, border=RED, face=LIGHT_GREY, light=WHITE, shade=DARK_GREY, accent=FLASH
)


def set_mode(session: Session) -> None:
    """Set mode 0Dh with the Atari ST's colours, and start the mouse."""
    session.pc.set_mode(0x0D, ([int(digit) * 9 for digit in digits] for digits in _ST_COLOURS.split()))
    start_devices(session)
