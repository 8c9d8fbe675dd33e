"""The boxes and buttons around the main display (WG-41, WG-42, WG-44 to WG-46)."""

from games.wargame import look
from games.wargame.rules import legality
from games.wargame.rules.state import STATS
from games.wargame.rules.view import View
from games.wargame.screens import art, layout
from games.wargame.screens.paints import paint_of
from retro.ui.pace import Pictures
from retro.ui.widgets import bevel, centre_text, wrap
from vga import FONT_8X8, Canvas, Rect

MessagePart = tuple[str, int]
"""Some words of a message, and the seat whose colour they have."""

_PIXELS_A_FRAME = 6
_READING_FRAMES = 25


class MessageBox:
    """The line above the main display, which shows a message in the colours of the seats concerned (WG-41)."""

    def __init__(self, screen: Canvas, rect: Rect) -> None:
        self._screen = screen
        self._rect = rect
        self.parts: tuple[MessagePart, ...] = ()

    def show(self, *parts: MessagePart) -> None:
        """Show a message at once."""
        self.parts = parts
        self.draw()

    def scroll(self, *parts: MessagePart) -> Pictures:
        """Scroll a message in from the right, to rest in the middle. The old one goes at once, as it may be secret."""
        self.parts = parts
        try:
            for shift in range(self._rect.width - self._margin, 0, -_PIXELS_A_FRAME):
                self.draw(shift)
                yield 1
        finally:
            self.draw()
        yield _READING_FRAMES

    def draw(self, shift: int = 0) -> None:
        """Draw the message, so many pixels to the right of the middle."""
        self._screen.stamp(self._rect.inset(-1), _draw_message, self._rect, self._margin + shift, self.parts)

    @property
    def _margin(self) -> int:
        return (self._rect.width - len(" ".join(text for text, _ in self.parts)) * FONT_8X8.width) // 2


def _draw_message(screen: Canvas, rect: Rect, x: int, parts: tuple[MessagePart, ...]) -> None:
    art.well(screen, rect)
    with screen.viewport(rect):
        for text, seat in parts:
            x = screen.text(x, 2, text, art.colour_of(seat), FONT_8X8).right + 1 + FONT_8X8.width


def draw_hint(screen: Canvas, text: str, warning: bool = False) -> None:
    """Write two lines under the main display, on red if they are a warning."""
    screen.stamp(layout.HINT.inset(-1), _draw_hint, text, warning)


def _draw_hint(screen: Canvas, text: str, warning: bool) -> None:
    box = layout.HINT
    art.well(screen, box, look.RED if warning else look.NAVY)
    for n, line in enumerate(wrap(text, box.width // FONT_8X8.width - 1)[:2]):
        screen.text(box.left + 4, box.top + 1 + 9 * n, line, look.WHITE, FONT_8X8)


def button(screen: Canvas, rect: Rect, label: str = "", enabled: bool = True, face: int = look.LIGHT_GREY) -> None:
    """Draw a raised button, greyed out unless it is enabled."""
    screen.stamp(rect, _button, rect, label, enabled, face)


def _button(screen: Canvas, rect: Rect, label: str, enabled: bool, face: int) -> None:
    screen.bar(rect, face if enabled else look.GREY)
    bevel(screen, rect, look.WHITE if enabled else look.LIGHT_GREY, look.BLACK if enabled else look.DARK_GREY)
    centre_text(screen, rect.moved(0, 1), label, look.BLACK if enabled else look.DARK_GREY, FONT_8X8)


def draw_public(screen: Canvas, view: View, active: int, can_end: bool, can_quit: bool) -> None:
    """Draw the buttons that show nothing secret. Player Info has the colour of the `active` seat."""
    button(screen, layout.PLAYER_INFO, "Player Info", face=art.colour_of(active))
    button(screen, layout.ZOOM, "Zoom")
    for seat, rect in enumerate(layout.CAPITALS, 1):
        held = seat <= view.seats and view.holds_capital(seat)
        button(screen, rect, enabled=held, face=art.colour_of(seat))
        if held:
            paint_of(seat).fill(screen, rect.inset(1))
            art.put_centred(screen, *rect.centre, art.capital_star(view, seat))
    button(screen, layout.DONE, "Done", can_end)
    button(screen, layout.HELP, "Help")
    button(screen, layout.QUIT, "Quit" if can_quit else "Stop")


def draw_zone(screen: Canvas, view: View, selected: int | None, slots: tuple[int, ...]) -> None:
    """Draw the selected zone's totals, troop buttons and Defend. With no zone selected they are blank."""
    zone = None if selected is None else view.zones[selected]
    totals = zone.totals if zone and zone.totals else ()
    units = zone.units if zone else ()
    for n, rect in enumerate(layout.TOTALS):
        art.well(screen, rect)
        if n < len(totals):
            centre_text(screen, rect.moved(0, 1), str(totals[n]), art.colour_of(n + 1), FONT_8X8)
    for n, rect in enumerate(layout.TROOPS):
        picked = n + 1 in slots
        button(screen, rect, enabled=n < len(units), face=look.PURPLE if picked else look.LIGHT_GREY)
        if selected is not None and n < len(units):
            label = f"{units[n].kind} {units[n].strength}{legality.troop_mark(view, selected, units[n])}"
            screen.text(rect.left + 3, rect.top + 2, label, look.WHITE if picked else look.BLACK, FONT_8X8)
    if zone and zone.defend:
        button(screen, layout.DEFEND, "DEFEND", face=look.FLASH)
    else:
        can_defend = zone is not None and zone.owner == view.seat == view.to_move and view.phase == "movement"
        button(screen, layout.DEFEND, "Defend off", can_defend)


def draw_aids(screen: Canvas, can_look: bool, can_order: bool, all_is_on: bool, map_is_on: bool) -> None:
    """Draw Next, All and Map. The last two are violet while they are switched on."""
    button(screen, layout.NEXT, "Next", can_look)
    button(screen, layout.ALL, "All", can_order, look.VIOLET if all_is_on else look.LIGHT_GREY)
    button(screen, layout.MAP, "Map", can_look, look.VIOLET if map_is_on else look.LIGHT_GREY)


def draw_money(screen: Canvas, credits: int | None) -> None:
    """Draw the type buttons with their prices, and the credits. These are None except while recruiting."""
    for kind, rect in layout.TYPES.items():
        cost = STATS[kind].cost
        screen.stamp(rect, _price_tag, rect, kind, cost, credits is not None and cost <= credits)
    art.well(screen, layout.MONEY)
    if credits is not None:
        centre_text(screen, layout.MONEY.moved(0, 1), f"$ {credits}", look.YELLOW, FONT_8X8)


def _price_tag(screen: Canvas, rect: Rect, kind: str, cost: int, affordable: bool) -> None:
    _button(screen, rect, "", affordable, look.LIGHT_GREY)
    centre_text(screen, rect.moved(1, -4), kind, look.BLACK if affordable else look.DARK_GREY, FONT_8X8)
    centre_text(screen, rect.moved(1, 5), f"${cost}", look.SEA if affordable else look.DARK_GREY, FONT_8X8)
