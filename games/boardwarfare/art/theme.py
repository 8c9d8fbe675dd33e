"""The sixteen colours and the pop-ups' style (BW-165, BW-166)."""

import numpy as np

from games.boardwarfare.art.palette import RAMP_LEVELS
from games.boardwarfare.options import SCREEN
from retro.rules.options import has_safe_colours
from retro.sdk.session import Session
from retro.ui import safe_colours
from retro.ui.devices import start_devices
from retro.ui.widgets import Style

BLACK, DARK_GREY, GREY, LIGHT_GREY, DARK_BLUE, BLUE, DARK_RED, RED = range(8)
DARK_GREEN, GREEN, LIGHT_GREEN, LIGHT_BLUE, BROWN, SAND, YELLOW, WHITE = range(8, 16)

LEVELS = (
    (0, 0, 0),
    (17, 18, 20),
    (33, 33, 34),
    (49, 49, 48),
    (5, 11, 31),
    (13, 26, 58),
    (31, 5, 6),
    (54, 12, 10),
    (6, 21, 12),
    (21, 36, 16),
    (41, 49, 28),
    (27, 44, 54),
    (33, 23, 13),
    (55, 48, 33),
    (63, 57, 24),
    (63, 63, 63),
)
"""The DAC's levels for each colour. The land is muted, so that the teams' colours stand out on it."""
PALETTE = (np.array(LEVELS) * 255 // 63).astype(np.uint8)
LARGE_PALETTE = (np.array(LEVELS + RAMP_LEVELS) * 255 // 63).astype(np.uint8)
_SAFE_LEVELS = {BLUE: safe_colours.BLUE, RED: safe_colours.RED, DARK_BLUE: (3, 12, 38), DARK_RED: (33, 8, 0)}

TEAM_COLOURS = {1: BLUE, 2: RED}
DARK_TEAM_COLOURS = {1: DARK_BLUE, 2: DARK_RED}

STYLE = Style(
    text=WHITE, background=DARK_GREY, border=SAND, face=LIGHT_GREY, light=WHITE, shade=GREY, ink=BLACK, accent=DARK_RED
)


def _is_large(session: Session) -> bool:
    return session.launch.options.get(SCREEN.name) == "svga"


def levels(session: Session) -> tuple[tuple[int, int, int], ...]:
    """Return the DAC's levels that the options `screen` and `colours` ask for."""
    changes = _SAFE_LEVELS if has_safe_colours(session.launch.options) else {}
    sixteen = tuple(changes.get(colour, usual) for colour, usual in enumerate(LEVELS))
    return sixteen + RAMP_LEVELS if _is_large(session) else sixteen


def set_mode(session: Session) -> None:
    """Switch to the mode that the option `screen` asks for, with the game's colours, and start the mouse."""
    session.pc.set_mode(0x105 if _is_large(session) else 0x12, levels(session))
    start_devices(session)
