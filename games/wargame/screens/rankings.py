"""The rankings: the players sorted by zones, and by units plus credits (WG-8)."""

from collections.abc import Sequence

from games.wargame import look
from games.wargame.options import BY_ZONES
from games.wargame.rules.state import Standing
from games.wargame.screens import art
from games.wargame.screens.layout import MAIN
from retro.ui.widgets import centre_text, right_text
from vga import FONT_8X8, Canvas, Rect

ONWARDS = Rect.sized(MAIN.centre[0] - 44, MAIN.bottom - 15, 88, 14)
"""Where the button for playing on goes."""
SAVE_AS = Rect.sized(ONWARDS.right + 4, ONWARDS.top, 62, 14)


def draw(screen: Canvas, standings: Sequence[Standing], victory: str) -> None:
    """Draw both rankings in the main display, and point out the one that decides."""
    art.landscape(screen, MAIN, 35)
    _draw_column(screen, 0, "Zones", {s.seat: s.zones for s in standings}, victory == BY_ZONES)
    _draw_column(screen, 1, "Units+credits", {s.seat: s.forces for s in standings}, victory != BY_ZONES)


def _draw_column(screen: Canvas, column: int, title: str, scores: dict[int, int], decides: bool) -> None:
    head = Rect.sized(MAIN.left + column * MAIN.width // 2, MAIN.top + 3, MAIN.width // 2, 8)
    centre_text(screen, head, title, look.YELLOW if decides else look.WHITE, FONT_8X8)
    if decides:
        centre_text(screen, head.moved(0, 10), "(decisive)", look.YELLOW, FONT_8X8)
    for row, seat in enumerate(sorted(scores, key=lambda seat: -scores[seat])):
        y = MAIN.top + 50 + 26 * row
        rank = 1 + sum(score > scores[seat] for score in scores.values())
        art.well(screen, Rect.sized(head.left + 4, y - 9, head.width - 8, 21), look.NAVY)
        screen.text(head.left + 7, y - 2, str(rank), look.WHITE, FONT_8X8)
        art.put_centred(screen, head.left + 35, y - 2, art.sprite("T", art.colour_of(seat), 2))
        right_text(screen, head.right - 6, y - 7, art.name_of(seat), art.colour_of(seat), FONT_8X8)
        right_text(screen, head.right - 6, y + 3, str(scores[seat]), look.WHITE, FONT_8X8)
