"""The rankings: the players sorted by zones, and by units plus credits (WG-8)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.wargame import look
from games.wargame.options import BY_ZONES
from games.wargame.rules.state import Standing
from games.wargame.screens import art
from games.wargame.screens.layout import DONE, MAIN, TOTALS
from retro.ui.widgets import centre_text, right_text
from vga import FONT_8X8, Canvas, Rect

ONWARDS = Rect.sized(MAIN.centre[0] - 44, MAIN.bottom - 15, 88, 14)
"""Where the button for playing on goes."""
SAVE_AS = Rect.sized(ONWARDS.right + 4, ONWARDS.top, 62, 14)
REMATCH, WATCH = Rect.sized(MAIN.left + 2, ONWARDS.top, 62, 14), SAVE_AS
_LOSSES = Rect(TOTALS[0].left, TOTALS[0].top, TOTALS[-1].right, DONE.top - 3)
"""The part of the panel that a finished game has no other use for."""
BY_TYPE = Rect.sized(_LOSSES.left + 8, _LOSSES.bottom - 18, _LOSSES.width - 16, 14)


def draw_losses(screen: Canvas, losses: Mapping[int, Counter[str]]) -> None:
    """Draw, over the troop buttons, how many units each player has lost."""
    screen.bar(_LOSSES.inset(-2)._replace(left=_LOSSES.left - 1), look.GREY)
    art.well(screen, _LOSSES, look.NAVY)
    centre_text(screen, _LOSSES._replace(bottom=_LOSSES.top + 16), "Units lost", look.WHITE, FONT_8X8)
    for row, (seat, lost) in enumerate(losses.items()):
        y = _LOSSES.top + 24 + 18 * row
        screen.text(_LOSSES.left + 4, y, art.name_of(seat), art.colour_of(seat), FONT_8X8)
        right_text(screen, _LOSSES.right - 3, y, str(lost.total()), look.WHITE, FONT_8X8)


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
