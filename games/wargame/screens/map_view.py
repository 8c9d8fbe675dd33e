"""The map in the main display: a part at full size (WG-40, WG-46), or an overview of the whole (WG-43)."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from formats.wargame import HEIGHT, SEA, WIDTH
from games.wargame import look
from games.wargame.rules import legality
from games.wargame.rules.view import SeenZone, View
from games.wargame.screens import aids, art
from games.wargame.screens.layout import MAIN
from games.wargame.screens.map_image import ZOOM, MapImage, map_images
from games.wargame.screens.paints import CHESSBOARD, SELECTED, Paint, paint_of
from retro.ui.widgets import centre_text
from vga import FONT_8X8, Canvas, Rect
from vga.font import render
from vga.shapes import Point

_MARKER, _SMALL_MARKER = 11, 7
_COUNT_REACH = 24
"""How far outside the display a zone's count of units may lie and still show in part."""
OVERVIEW = MAIN.centred(WIDTH // ZOOM, HEIGHT // ZOOM)
"""Where the whole map is drawn."""
_HEAD, _FOOT = MAIN._replace(bottom=OVERVIEW.top - 1), MAIN._replace(top=OVERVIEW.bottom + 1)
_LOCATOR_SCALE = 13
_SHADES_FROM = (0, 1, 6, 12, 24)
"""The least strength for each shade of Player Info."""


class MapView:
    """The map on which a player gives orders, with his own troops on it: a scrollable part, or the whole."""

    def __init__(self, screen: Canvas, map_file: bytes) -> None:
        self._screen = screen
        self._file = map_file
        self.part = Rect.sized(0, 0, MAIN.width, MAIN.height)
        """What shows of the map at full size."""
        self.is_whole = False
        self.markers: dict[int, Rect] = {}
        """Where each destination's marker was drawn, counted from the main display's corner."""

    def centre(self, zone: int) -> None:
        """Scroll a zone to the middle, as far as the map's edges allow."""
        x, y = map_images(self._file).full.anchors[zone]
        self.scroll(x - self.part.centre[0], y - self.part.centre[1])

    def scroll(self, right: int, down: int) -> None:
        """Scroll by so many pixels, as far as the map's edges."""
        left = max(0, min(WIDTH - MAIN.width, self.part.left + right))
        top = max(0, min(HEIGHT - MAIN.height, self.part.top + down))
        self.part = Rect.sized(left, top, MAIN.width, MAIN.height)

    def zone_at(self, x: int, y: int) -> int | None:
        """Return the zone at a pixel of the screen, or the one that a marker there stands for."""
        x, y = x - MAIN.left, y - MAIN.top
        for zone, marker in self.markers.items():
            if marker.holds(x, y):
                return zone
        left, top = self._corner
        return self._image.zone_at(x + left, y + top)

    def draw(self, view: View, selected: int | None, slots: Sequence[int] = (), aim: int | None = None) -> None:
        """Draw the zones, capitals and counts of units, and a marker on each zone that the selected units can enter."""
        screen = self._screen
        paints = _owner_paints(view)
        destinations = []
        if selected is not None:
            paints[selected] = SELECTED
            destinations = aids.destinations(view, selected, slots)
            if len(slots) == 1:
                only = legality.only_destination(view, selected, view.zones[selected].units[slots[0] - 1])
                if only is not None:
                    paints[only] = Paint.plain(look.VIOLET)
        if self.is_whole:
            _draw_whole(screen, view, paints, "Your troops")
            _draw_owners_legend(screen, view)
        else:
            screen.stamp(MAIN.inset(-1), _draw_land, self._file, self.part, tuple(paints))
        with screen.viewport(MAIN):
            self._draw_capitals_and_counts(view)
            self.markers = {}
            for to in destinations:
                self.markers[to] = self._free_marker(to, bool(view.zones[to].units) or to in view.capitals)
                name = "own_target" if view.zones[to].owner == view.seat else "target"
                picture = art.sprite(f"small_{name}" if self.is_whole else name, look.FLASH)
                art.put_centred(screen, *self.markers[to].centre, picture)
            if aim is not None:
                _draw_frame(screen, self.markers[aim].inset(-2))

    @property
    def _image(self) -> MapImage:
        images = map_images(self._file)
        return images.whole if self.is_whole else images.full

    @property
    def _corner(self) -> Point:
        """The pixel of the image that is in the main display's top left corner."""
        return (MAIN.left - OVERVIEW.left, MAIN.top - OVERVIEW.top) if self.is_whole else self.part[:2]

    def _anchor(self, zone: int) -> Point:
        (x, y), (left, top) = self._image.anchors[zone], self._corner
        return x - left, y - top

    def _draw_capitals_and_counts(self, view: View) -> None:
        for seat, capital in enumerate(view.capitals, 1):
            if capital is not None:
                x, y = self._anchor(capital)
                if view.zones[capital].units:
                    y -= 8 if self.is_whole else 10
                art.put_centred(self._screen, x, y, art.capital_star(view, seat))
        in_sight = Rect.sized(0, 0, MAIN.width, MAIN.height).inset(-_COUNT_REACH)
        for n, zone in enumerate(view.zones):
            if (zone.units or zone.under_attack) and in_sight.holds(*self._anchor(n)):
                self._draw_count(*self._anchor(n), zone, view.seat)

    def _draw_count(self, x: int, y: int, zone: SeenZone, seat: int) -> None:
        """Draw how many units a seat has in a zone: on red in a battle, and with the enemy's number in its own zone."""
        text, fighting = str(len(zone.units)), zone.under_attack or zone.owner != seat
        if self.is_whole:
            self._screen.bar(Rect.sized(x - 3, y - 4, 7, 9), look.WHITE if fighting else look.NAVY)
            digit = art.flat_sprite(f"digit_{text}", look.FLASH if fighting else look.WHITE)
            art.put_centred(self._screen, x, y, digit)
            return
        if zone.under_attack:
            text += f":{sum(zone.totals or ()) - len(zone.units)}"
        width = len(text) * FONT_8X8.width
        box = Rect.sized(x - width // 2 - 1, y - 5, width + 3, 11)
        self._screen.stamp(box, _draw_count_box, box, text, fighting)

    def _free_marker(self, zone: int, is_taken: bool) -> Rect:
        """Return where a zone's marker goes, clear of the others. For a zone out of sight it is at the edge."""
        x, y = self._anchor(zone)
        if self.is_whole:
            return Rect.sized(x - 3, y - 3 + 4 * is_taken, _SMALL_MARKER, _SMALL_MARKER).moved(4 * is_taken, 0)
        if is_taken:
            y += _MARKER
        left = max(0, min(MAIN.width - _MARKER, x - _MARKER // 2))
        top = max(0, min(MAIN.height - _MARKER, y - _MARKER // 2))
        marker = Rect.sized(left, top, _MARKER, _MARKER)
        step = _MARKER if left < MAIN.width // 2 else -_MARKER
        while any(not marker.within(other).empty for other in self.markers.values()):
            marker = marker.moved(step, 0)
        return marker


def _draw_frame(screen: Canvas, rect: Rect) -> None:
    screen.rectangle(rect.inset(-1), look.BLACK)
    screen.rectangle(rect, look.WHITE)


def _draw_land(screen: Canvas, map_file: bytes, part: Rect, paints: tuple[Paint, ...]) -> None:
    art.well(screen, MAIN)
    with screen.viewport(MAIN):
        map_images(map_file).full.draw(screen, part, paints)


def _draw_count_box(screen: Canvas, box: Rect, text: str, fighting: bool) -> None:
    screen.bar(box, look.FLASH if fighting else look.NAVY)
    screen.rectangle(box, look.WHITE if fighting else look.BLACK)
    screen.stencil(box.left + 2, box.top + 2, render(FONT_8X8, text, 1, 1), look.WHITE)


def _owner_paints(view: View) -> list[Paint]:
    return [paint_of(zone.owner) for zone in view.zones]


def overview_zone_at(view: View, x: int, y: int) -> int | None:
    """Return the zone at a pixel of the screen while an overview shows."""
    return map_images(view.art).whole.zone_at(x - OVERVIEW.left, y - OVERVIEW.top)


def draw_by_owner(screen: Canvas, view: View, heading: str, selected: int | None = None) -> None:
    """Draw the whole map by owner, as for Zoom. It shows nothing secret."""
    paints = _owner_paints(view)
    if selected is not None:
        paints[selected] = SELECTED
    _draw_overview(screen, view, paints, heading)
    _draw_owners_legend(screen, view)


def _draw_owners_legend(screen: Canvas, view: View) -> None:
    owners = [zone.owner for zone in view.zones]
    seats = range(1, view.seats + 1)
    _draw_legend(screen, [(paint_of(seat), f"{art.name_of(seat)[0]} {owners.count(seat)}") for seat in seats])


def draw_by_strength(screen: Canvas, view: View) -> None:
    """Draw the whole map for Player Info, darker where the seat is stronger."""
    own = art.colour_of(view.seat)
    pairs = [(look.WHITE,) * 2, (look.WHITE, own), (own, own), (own, look.DARK_GREY), (look.DARK_GREY, look.BLACK)]
    shades = [Paint(one, other, CHESSBOARD) for one, other in pairs]
    paints = [
        shades[bisect_right(_SHADES_FROM, sum(unit.strength for unit in zone.units)) - 1]
        if zone.units or zone.owner == view.seat
        else Paint.plain(look.GREY)
        for zone in view.zones
    ]
    _draw_overview(screen, view, paints, f"{art.name_of(view.seat)}'s strength")
    _draw_legend(screen, [(shade, f"{n}+" if n else "0") for shade, n in zip(shades, _SHADES_FROM, strict=True)])


def draw_view_frame(screen: Canvas, part: Rect) -> None:
    """Frame, on an overview, the part of the map that shows at full size."""
    with screen.viewport(OVERVIEW):
        _draw_frame(screen, Rect(*(edge // ZOOM for edge in part)).inset(1))


def draw_locator(screen: Canvas, view: View, zone: int) -> None:
    """Draw a tiny map at the top of the main display, with cross hairs on a zone."""
    image = map_images(view.art).full
    zones = image.zones[::_LOCATOR_SCALE, ::_LOCATOR_SCALE]
    box = Rect.sized(MAIN.centre[0] - zones.shape[1] // 2, MAIN.top + 1, zones.shape[1], zones.shape[0])
    colours = np.full(256, look.DARK_GREY, np.uint8)
    colours[: len(view.zones)] = [paint.colour for paint in _owner_paints(view)]
    colours[SEA] = look.NAVY
    screen.rectangle(box.inset(-1), look.BLACK)
    with screen.viewport(box):
        screen.put_image(0, 0, colours[zones])
        x, y = (place // _LOCATOR_SCALE for place in image.anchors[zone])
        screen.line((0, y), (box.width, y), look.WHITE)
        screen.line((x, 0), (x, box.height), look.WHITE)
        art.put_centred(screen, x, y, art.sprite("small_target", look.FLASH))


def _draw_whole(screen: Canvas, view: View, paints: Sequence[Paint], heading: str) -> None:
    art.well(screen, MAIN, look.NAVY)
    screen.bar(OVERVIEW._replace(left=MAIN.left, right=MAIN.right), look.SEA)
    centre_text(screen, _HEAD.moved(0, 1), heading, look.WHITE, FONT_8X8)
    with screen.viewport(OVERVIEW):
        map_images(view.art).whole.draw(screen, OVERVIEW.moved(-OVERVIEW.left, -OVERVIEW.top), paints)


def _draw_overview(screen: Canvas, view: View, paints: Sequence[Paint], heading: str) -> None:
    _draw_whole(screen, view, paints, heading)
    with screen.viewport(OVERVIEW):
        for seat, capital in enumerate(view.capitals, 1):
            if capital is not None:
                art.put_centred(screen, *map_images(view.art).whole.anchors[capital], art.capital_star(view, seat))


def _draw_legend(screen: Canvas, keys: Sequence[tuple[Paint, str]]) -> None:
    widths = [20 + len(text) * FONT_8X8.width for _, text in keys]
    x, y = _FOOT.centred(sum(widths) - 8, 8)[:2]
    for (paint, text), width in zip(keys, widths, strict=True):
        swatch = Rect.sized(x, y, 9, 9)
        paint.fill(screen, swatch)
        screen.rectangle(swatch, look.GREY)
        screen.text(x + 12, y + 1, text, look.LIGHT_GREY, FONT_8X8)
        x += width
