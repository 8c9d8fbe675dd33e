"""The whole map in the main display: by owner for Zoom, and by own strength for Player Info (WG-43)."""

from bisect import bisect_right
from collections.abc import Sequence

from formats.wargame import HEIGHT, WIDTH
from games.wargame import look
from games.wargame.rules.view import View
from games.wargame.screens import art
from games.wargame.screens.atlas import ZOOM, Paint, atlas
from games.wargame.screens.layout import MAIN
from retro.ui.widgets import centre_text
from vga import FONT_8X8, Canvas, Fill, Rect

MAP = MAIN.centred(WIDTH // ZOOM, HEIGHT // ZOOM)
_HEAD, _FOOT = MAIN._replace(bottom=MAP.top - 1), MAIN._replace(top=MAP.bottom + 1)
_SHADES_FROM = (0, 1, 6, 12, 24)


def owners_paints(view: View) -> list[Paint]:
    return [(colour, colour) for colour in (look.SEAT_COLOURS.get(zone.owner, look.LAND) for zone in view.zones)]


def zone_at(view: View, x: int, y: int) -> int | None:
    return atlas(view.art).whole.zone_at(x - MAP.left, y - MAP.top)


def by_owner(screen: Canvas, view: View, heading: str, selected: int | None = None) -> None:
    """It shows nothing secret."""
    paints = owners_paints(view)
    if selected is not None:
        paints[selected] = look.PURPLE, look.PURPLE
    _draw(screen, view, paints, heading)
    owners = [zone.owner for zone in view.zones]
    seats = range(1, view.seats + 1)
    _legend(screen, [((art.colour_of(seat),) * 2, str(owners.count(seat))) for seat in seats])


def by_strength(screen: Canvas, view: View) -> None:
    own = art.colour_of(view.seat)
    shades = [(look.WHITE,) * 2, (look.WHITE, own), (own, own), (own, look.DARK_GREY), (look.DARK_GREY, look.BLACK)]
    paints = [
        shades[bisect_right(_SHADES_FROM, sum(unit.strength for unit in zone.units)) - 1]
        if zone.units or zone.owner == view.seat
        else (look.GREY, look.GREY)
        for zone in view.zones
    ]
    _draw(screen, view, paints, f"{art.name_of(view.seat)}'s strength")
    _legend(screen, [(shade, f"{n}+" if n else "0") for shade, n in zip(shades, _SHADES_FROM, strict=True)])


def _draw(screen: Canvas, view: View, paints: Sequence[Paint], heading: str) -> None:
    sheet = atlas(view.art).whole
    art.well(screen, MAIN, look.NAVY)
    screen.bar(MAP._replace(left=MAIN.left, right=MAIN.right), look.SEA)
    centre_text(screen, _HEAD.moved(0, 1), heading, look.WHITE, FONT_8X8)
    with screen.viewport(MAP):
        sheet.draw(screen, MAP.moved(-MAP.left, -MAP.top), paints)
        for seat, capital in enumerate(view.capitals, 1):
            if capital is not None:
                art.put(screen, *sheet.anchors[capital], art.capital(view, seat))


def _legend(screen: Canvas, keys: Sequence[tuple[Paint, str]]) -> None:
    widths = [20 + len(text) * FONT_8X8.width for _, text in keys]
    x, y = _FOOT.centred(sum(widths) - 8, 8)[:2]
    for ((one, other), text), width in zip(keys, widths, strict=True):
        swatch = Rect.sized(x, y, 9, 9)
        screen.bar(swatch, one, Fill.INTERLEAVE, other)
        screen.rectangle(swatch, look.GREY)
        screen.text(x + 12, y + 1, text, look.LIGHT_GREY, FONT_8X8)
        x += width
