"""The map in the main display: a part at full size (WG-40, WG-46), or an overview of the whole (WG-43)."""

from bisect import bisect_right
from collections.abc import Sequence

from formats.wargame import HEIGHT, WIDTH
from games.wargame import look
from games.wargame.rules import legality
from games.wargame.rules.state import Unit
from games.wargame.rules.view import SeenZone, View
from games.wargame.screens import art
from games.wargame.screens.layout import MAIN
from games.wargame.screens.map_image import ZOOM, Paint, map_images
from retro.ui.widgets import centre_text
from vga import FONT_8X8, Canvas, Fill, Rect
from vga.font import render

_MARKER = 11
_COUNT_REACH = 24
"""How far outside the display a zone's count of units may lie and still show in part."""
OVERVIEW = MAIN.centred(WIDTH // ZOOM, HEIGHT // ZOOM)
"""Where the whole map is drawn."""
_HEAD, _FOOT = MAIN._replace(bottom=OVERVIEW.top - 1), MAIN._replace(top=OVERVIEW.bottom + 1)
_SHADES_FROM = (0, 1, 6, 12, 24)
"""The least strength for each shade of Player Info."""


class MapView:
    """The scrollable part of the map, with the player's own troops on it."""

    def __init__(self, screen: Canvas, map_file: bytes) -> None:
        self._screen = screen
        self._file = map_file
        self._image = map_images(map_file).full
        self._part = Rect.sized(0, 0, MAIN.width, MAIN.height)
        self._markers: dict[int, Rect] = {}

    def centre(self, zone: int) -> None:
        """Scroll a zone to the middle, as far as the map's edges allow."""
        x, y = self._image.anchors[zone]
        self.scroll(x - self._part.centre[0], y - self._part.centre[1])

    def scroll(self, right: int, down: int) -> None:
        """Scroll by so many pixels, as far as the map's edges."""
        left = max(0, min(WIDTH - MAIN.width, self._part.left + right))
        top = max(0, min(HEIGHT - MAIN.height, self._part.top + down))
        self._part = Rect.sized(left, top, MAIN.width, MAIN.height)

    def zone_at(self, x: int, y: int) -> int | None:
        """Return the zone at a pixel of the screen, or the one that a marker there stands for."""
        x, y = x - MAIN.left, y - MAIN.top
        for zone, marker in self._markers.items():
            if marker.holds(x, y):
                return zone
        return self._image.zone_at(x + self._part.left, y + self._part.top)

    def draw(self, view: View, selected: int | None, unit: Unit | None) -> None:
        """Draw the zones, capitals and counts of units, and a marker on each zone that the selected unit can enter."""
        screen = self._screen
        paints = _owner_paints(view)
        destinations = []
        if selected is not None:
            paints[selected] = look.PURPLE, look.PURPLE
            if unit and view.phase == "movement":
                destinations = legality.destinations(view, selected, unit)
                only = legality.only_destination(view, selected, unit)
                if only is not None:
                    paints[only] = look.VIOLET, look.VIOLET
        screen.stamp(MAIN.inset(-1), _draw_land, self._file, self._part, tuple(paints))
        with screen.viewport(MAIN):
            for seat, capital in enumerate(view.capitals, 1):
                if capital is not None:
                    x, y = self._anchor(capital)
                    if view.zones[capital].units:
                        y -= 10
                    art.put_centred(screen, x, y, art.capital_star(view, seat))
            in_sight = self._part.inset(-_COUNT_REACH)
            for n, (zone, anchor) in enumerate(zip(view.zones, self._image.anchors, strict=True)):
                if in_sight.holds(*anchor) and (zone.units or zone.under_attack):
                    self._draw_count(*self._anchor(n), zone, view.seat)
            self._markers = {}
            for to in destinations:
                self._markers[to] = self._free_marker(to, bool(view.zones[to].units) or to in view.capitals)
                colour = look.NAVY if view.zones[to].owner == view.seat else look.FLASH
                art.put_centred(screen, *self._markers[to].centre, art.sprite("target", colour))

    def _anchor(self, zone: int) -> tuple[int, int]:
        x, y = self._image.anchors[zone]
        return x - self._part.left, y - self._part.top

    def _draw_count(self, x: int, y: int, zone: SeenZone, seat: int) -> None:
        """Draw how many units a seat has in a zone: on red in a battle, and with the enemy's number in its own zone."""
        text = str(len(zone.units))
        if zone.under_attack:
            text += f":{sum(zone.totals or ()) - len(zone.units)}"
        width = len(text) * FONT_8X8.width
        box = Rect.sized(x - width // 2 - 1, y - 5, width + 3, 11)
        self._screen.stamp(box, _draw_count_box, box, text, zone.under_attack or zone.owner != seat)

    def _free_marker(self, zone: int, lower: bool) -> Rect:
        """Return where a zone's marker goes, clear of the others. For a zone out of sight it is at the edge."""
        x, y = self._anchor(zone)
        if lower:
            y += _MARKER
        left = max(0, min(MAIN.width - _MARKER, x - _MARKER // 2))
        top = max(0, min(MAIN.height - _MARKER, y - _MARKER // 2))
        marker = Rect.sized(left, top, _MARKER, _MARKER)
        step = _MARKER if left < MAIN.width // 2 else -_MARKER
        while any(not marker.within(other).empty for other in self._markers.values()):
            marker = marker.moved(step, 0)
        return marker


def _draw_land(screen: Canvas, map_file: bytes, part: Rect, paints: tuple[Paint, ...]) -> None:
    art.well(screen, MAIN)
    with screen.viewport(MAIN):
        map_images(map_file).full.draw(screen, part, paints)


def _draw_count_box(screen: Canvas, box: Rect, text: str, fighting: bool) -> None:
    screen.bar(box, look.FLASH if fighting else look.NAVY)
    screen.rectangle(box, look.WHITE if fighting else look.BLACK)
    screen.stencil(box.left + 2, box.top + 2, render(FONT_8X8, text, 1, 1), look.WHITE)


def _owner_paints(view: View) -> list[Paint]:
    return [(colour, colour) for colour in (look.SEAT_COLOURS.get(zone.owner, look.LAND) for zone in view.zones)]


def overview_zone_at(view: View, x: int, y: int) -> int | None:
    """Return the zone at a pixel of the screen while an overview shows."""
    return map_images(view.art).whole.zone_at(x - OVERVIEW.left, y - OVERVIEW.top)


def draw_by_owner(screen: Canvas, view: View, heading: str, selected: int | None = None) -> None:
    """Draw the whole map by owner, as for Zoom. It shows nothing secret."""
    paints = _owner_paints(view)
    if selected is not None:
        paints[selected] = look.PURPLE, look.PURPLE
    _draw_overview(screen, view, paints, heading)
    owners = [zone.owner for zone in view.zones]
    seats = range(1, view.seats + 1)
    _draw_legend(screen, [((art.colour_of(seat),) * 2, str(owners.count(seat))) for seat in seats])


def draw_by_strength(screen: Canvas, view: View) -> None:
    """Draw the whole map for Player Info, darker where the seat is stronger."""
    own = art.colour_of(view.seat)
    shades = [(look.WHITE,) * 2, (look.WHITE, own), (own, own), (own, look.DARK_GREY), (look.DARK_GREY, look.BLACK)]
    paints = [
        shades[bisect_right(_SHADES_FROM, sum(unit.strength for unit in zone.units)) - 1]
        if zone.units or zone.owner == view.seat
        else (look.GREY, look.GREY)
        for zone in view.zones
    ]
    _draw_overview(screen, view, paints, f"{art.name_of(view.seat)}'s strength")
    _draw_legend(screen, [(shade, f"{n}+" if n else "0") for shade, n in zip(shades, _SHADES_FROM, strict=True)])


def _draw_overview(screen: Canvas, view: View, paints: Sequence[Paint], heading: str) -> None:
    image = map_images(view.art).whole
    art.well(screen, MAIN, look.NAVY)
    screen.bar(OVERVIEW._replace(left=MAIN.left, right=MAIN.right), look.SEA)
    centre_text(screen, _HEAD.moved(0, 1), heading, look.WHITE, FONT_8X8)
    with screen.viewport(OVERVIEW):
        image.draw(screen, OVERVIEW.moved(-OVERVIEW.left, -OVERVIEW.top), paints)
        for seat, capital in enumerate(view.capitals, 1):
            if capital is not None:
                art.put_centred(screen, *image.anchors[capital], art.capital_star(view, seat))


def _draw_legend(screen: Canvas, keys: Sequence[tuple[Paint, str]]) -> None:
    widths = [20 + len(text) * FONT_8X8.width for _, text in keys]
    x, y = _FOOT.centred(sum(widths) - 8, 8)[:2]
    for ((one, other), text), width in zip(keys, widths, strict=True):
        swatch = Rect.sized(x, y, 9, 9)
        screen.bar(swatch, one, Fill.INTERLEAVE, other)
        screen.rectangle(swatch, look.GREY)
        screen.text(x + 12, y + 1, text, look.LIGHT_GREY, FONT_8X8)
        x += width
