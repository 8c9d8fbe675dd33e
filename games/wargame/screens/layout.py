"""Where everything is on the screen of a game in play (WG-40 to WG-42)."""

from games.wargame.rules.state import FOR_SALE, ZONE_SLOTS
from vga import Rect

MESSAGE = Rect.sized(2, 2, 224, 11)
MAIN = Rect.sized(2, 16, 224, 160)
HINT = Rect.sized(2, 179, 224, 19)

PLAYER_INFO = Rect.sized(228, 1, 91, 13)
ZOOM, SAVE = Rect.sized(228, 15, 45, 13), Rect.sized(274, 15, 45, 13)
CAPITALS = [Rect.sized(228 + 23 * n, 30, 22, 13) for n in range(4)]
TOTALS = [Rect.sized(229 + 23 * n, 45, 20, 9) for n in range(4)]
TROOPS = [Rect.sized(228 + 46 * (n % 2), 57 + 13 * (n // 2), 45, 13) for n in range(ZONE_SLOTS)]
DEFEND = Rect.sized(228, 110, 91, 14)
TYPES = {kind: Rect.sized(228 + 23 * n, 126, 22, 23) for n, kind in enumerate(FOR_SALE)}
MONEY = Rect.sized(229, 151, 89, 11)
DONE = Rect.sized(228, 165, 91, 19)
HELP, QUIT = Rect.sized(228, 186, 45, 13), Rect.sized(274, 186, 45, 13)
