"""The buttons and boxes on the right (WG-42, WG-44 to WG-46)."""

from games.wargame import look
from games.wargame.rules import legality
from games.wargame.rules.state import STATS
from games.wargame.rules.view import View
from games.wargame.screens import art, layout
from retro.ui.widgets import bevel, centre_text
from vga import FONT_8X8, Canvas, Rect


def button(screen: Canvas, rect: Rect, label: str = "", enabled: bool = True, face: int = look.LIGHT_GREY) -> None:
    screen.stamp(rect, _button, rect, label, enabled, face)


def _button(screen: Canvas, rect: Rect, label: str, enabled: bool, face: int) -> None:
    screen.bar(rect, face if enabled else look.GREY)
    bevel(screen, rect, look.WHITE if enabled else look.LIGHT_GREY, look.BLACK if enabled else look.DARK_GREY)
    centre_text(screen, rect.moved(0, 1), label, look.BLACK if enabled else look.DARK_GREY, FONT_8X8)


def draw_public(screen: Canvas, view: View, active: int, can_save: bool, can_end: bool) -> None:
    button(screen, layout.PLAYER_INFO, "Player Info", face=art.colour_of(active))
    button(screen, layout.ZOOM, "Zoom")
    button(screen, layout.SAVE, "Save", can_save)
    for seat, rect in enumerate(layout.CAPITALS, 1):
        held = seat <= view.seats and view.holds_capital(seat)
        button(screen, rect, enabled=held, face=art.colour_of(seat))
        if held:
            art.put(screen, *rect.centre, art.capital(view, seat))
    button(screen, layout.DONE, "Done", can_end)
    button(screen, layout.HELP, "Help")
    button(screen, layout.QUIT, "Quit")


def draw_zone(screen: Canvas, view: View, selected: int | None, slot: int | None) -> None:
    """The totals, the troop buttons and Defend. With no zone selected they are blank."""
    zone = None if selected is None else view.zones[selected]
    totals, units = (zone.totals or (), zone.units) if zone else ((), ())
    for n, rect in enumerate(layout.TOTALS):
        art.well(screen, rect)
        if n < len(totals):
            centre_text(screen, rect.moved(0, 1), str(totals[n]), art.colour_of(n + 1), FONT_8X8)
    for n, rect in enumerate(layout.TROOPS):
        picked = n + 1 == slot
        button(screen, rect, enabled=n < len(units), face=look.PURPLE if picked else look.LIGHT_GREY)
        if selected is not None and n < len(units):
            label = f"{units[n].kind} {units[n].strength}{legality.troop_mark(view, selected, units[n])}"
            screen.text(rect.left + 3, rect.top + 3, label, look.WHITE if picked else look.BLACK, FONT_8X8)
    if zone and zone.defend:
        button(screen, layout.DEFEND, "DEFEND", face=look.FLASH)
    else:
        button(screen, layout.DEFEND, "Defend off", bool(zone and zone.owner == view.seat and view.phase == "movement"))


def draw_money(screen: Canvas, credits_: int | None) -> None:
    """The type buttons with their prices, and the credits while there is recruiting."""
    for kind, rect in layout.TYPES.items():
        cost = STATS[kind].cost
        screen.stamp(rect, _price_tag, rect, kind, cost, credits_ is not None and cost <= credits_)
    art.well(screen, layout.MONEY)
    if credits_ is not None:
        centre_text(screen, layout.MONEY.moved(0, 1), f"$ {credits_}", look.YELLOW, FONT_8X8)


def _price_tag(screen: Canvas, rect: Rect, kind: str, cost: int, affordable: bool) -> None:
    _button(screen, rect, "", affordable, look.LIGHT_GREY)
    centre_text(screen, rect.moved(1, -4), kind, look.BLACK if affordable else look.DARK_GREY, FONT_8X8)
    centre_text(screen, rect.moved(1, 6), f"${cost}", look.SEA if affordable else look.DARK_GREY, FONT_8X8)
