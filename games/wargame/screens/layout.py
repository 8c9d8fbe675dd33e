"""Where everything is on the screen of a game in play (WG-40 to WG-42), and the key for each button."""

from games.wargame.rules.state import FOR_SALE, ZONE_SLOTS
from retro.ui.controls import Click, Control, is_key
from vga import Rect

MESSAGE = Rect.sized(2, 2, 224, 11)
MAIN = Rect.sized(2, 16, 224, 160)
HINT = Rect.sized(2, 179, 224, 19)

PLAYER_INFO = Rect.sized(228, 1, 91, 13)
ZOOM, SAVE = Rect.sized(228, 15, 45, 13), Rect.sized(274, 15, 45, 13)
CAPITALS = [Rect.sized(228 + 23 * n, 30, 22, 13) for n in range(4)]
TOTALS = [Rect.sized(229 + 23 * n, 45, 20, 9) for n in range(4)]
TROOPS = [Rect.sized(228 + 46 * (n % 2), 56 + 12 * (n // 2), 45, 12) for n in range(ZONE_SLOTS)]
DEFEND = Rect.sized(228, 105, 91, 13)
NEXT, ALL, MAP = Rect.sized(228, 119, 35, 13), Rect.sized(263, 119, 28, 13), Rect.sized(291, 119, 28, 13)
TYPES = {kind: Rect.sized(228 + 23 * n, 133, 22, 22) for n, kind in enumerate(FOR_SALE)}
MONEY, LOG = Rect.sized(229, 157, 60, 11), Rect.sized(291, 156, 28, 13)
DONE = Rect.sized(228, 170, 91, 15)
HELP, QUIT = Rect.sized(228, 186, 45, 13), Rect.sized(274, 186, 45, 13)

_KEYS = {
    MESSAGE: "F2",
    PLAYER_INFO: "I",
    ZOOM: "Z",
    SAVE: "S",
    **{rect: f"F{n}" for n, rect in enumerate(CAPITALS, 5)},
    **{rect: str(n) for n, rect in enumerate(TROOPS, 1)},
    DEFEND: "F",
    NEXT: "N",
    ALL: "X",
    MAP: "M",
    **{rect: kind for kind, rect in TYPES.items()},
    LOG: "L",
    DONE: "Enter",
    HELP: "F1",
    QUIT: "Q",
}


def button_of(control: Control) -> Rect | None:
    """Return the button that a click is on, or that a key stands for."""
    if isinstance(control, Click):
        return next((rect for rect in _KEYS if rect.holds(control.x, control.y)), None)
    return next((rect for rect, key in _KEYS.items() if is_key(control, key)), None)
