"""The part of the map in the main display, with the player's own troops on it (WG-40, WG-46)."""

from formats.wargame import HEIGHT, WIDTH
from games.wargame import look
from games.wargame.rules import legality
from games.wargame.rules.state import Unit
from games.wargame.rules.view import SeenZone, View
from games.wargame.screens import art, overview
from games.wargame.screens.atlas import Paint, atlas
from games.wargame.screens.layout import MAIN
from vga import FONT_8X8, Canvas, Rect
from vga.font import render

_MARK = 11
_TAG_REACH = 24
"""More than half the widest count of units."""


class Chart:
    def __init__(self, screen: Canvas, map_file: bytes) -> None:
        self._screen = screen
        self._file, self._sheet = map_file, atlas(map_file).near
        self._part = Rect.sized(0, 0, MAIN.width, MAIN.height)
        self._marks: dict[int, Rect] = {}

    def centre(self, zone: int) -> None:
        x, y = self._sheet.anchors[zone]
        self.scroll(x - self._part.centre[0], y - self._part.centre[1])

    def scroll(self, right: int, down: int) -> None:
        left = max(0, min(WIDTH - MAIN.width, self._part.left + right))
        top = max(0, min(HEIGHT - MAIN.height, self._part.top + down))
        self._part = Rect.sized(left, top, MAIN.width, MAIN.height)

    def zone_at(self, x: int, y: int) -> int | None:
        """The zone at a pixel of the screen, or the one that a mark there stands for."""
        x, y = x - MAIN.left, y - MAIN.top
        marked = (zone for zone, mark in self._marks.items() if mark.holds(x, y))
        return next(marked, self._sheet.zone_at(x + self._part.left, y + self._part.top))

    def draw(self, view: View, selected: int | None, unit: Unit | None) -> None:
        screen, paints, ways = self._screen, overview.owners_paints(view), []
        if selected is not None:
            paints[selected] = look.PURPLE, look.PURPLE
            if unit and view.phase == "movement":
                ways = legality.destinations(view, selected, unit)
                if (only := legality.only_destination(view, selected, unit)) is not None:
                    paints[only] = look.VIOLET, look.VIOLET
        screen.stamp(MAIN.inset(-1), _land, self._file, self._part, tuple(paints))
        with screen.viewport(MAIN):
            for seat, capital in enumerate(view.capitals, 1):
                if capital is not None:
                    x, y = self._place(capital)
                    art.put(screen, x, y - 10 * bool(view.zones[capital].units), art.capital(view, seat))
            near = self._part.inset(-_TAG_REACH)
            for n, (zone, anchor) in enumerate(zip(view.zones, self._sheet.anchors, strict=True)):
                if near.holds(*anchor) and (zone.units or zone.under_attack):
                    self._count(*self._place(n), zone, view.seat)
            self._marks = {}
            for way in ways:
                self._marks[way] = self._free_mark(way, bool(view.zones[way].units) or way in view.capitals)
                colour = look.NAVY if view.zones[way].owner == view.seat else look.FLASH
                art.put(screen, *self._marks[way].centre, art.sprite("target", colour))

    def _place(self, zone: int) -> tuple[int, int]:
        x, y = self._sheet.anchors[zone]
        return x - self._part.left, y - self._part.top

    def _count(self, x: int, y: int, zone: SeenZone, seat: int) -> None:
        """His units there. It is red where he is in a battle, with the enemy's number if the zone is his."""
        text = str(len(zone.units))
        if zone.under_attack:
            text += f":{sum(zone.totals or ()) - len(zone.units)}"
        width = len(text) * FONT_8X8.width
        box = Rect.sized(x - width // 2 - 1, y - 5, width + 3, 11)
        self._screen.stamp(box, _tag, box, text, zone.under_attack or zone.owner != seat)

    def _free_mark(self, zone: int, lower: bool) -> Rect:
        """A zone out of sight, as across a long sea lane, has its mark at the edge, clear of the others."""
        x, y = self._place(zone)
        left = max(0, min(MAIN.width - _MARK, x - _MARK // 2))
        top = max(0, min(MAIN.height - _MARK, y - _MARK // 2 + _MARK * lower))
        mark, step = Rect.sized(left, top, _MARK, _MARK), _MARK if left < MAIN.width // 2 else -_MARK
        while any(not mark.within(other).empty for other in self._marks.values()):
            mark = mark.moved(step, 0)
        return mark


def _land(screen: Canvas, map_file: bytes, part: Rect, paints: tuple[Paint, ...]) -> None:
    art.well(screen, MAIN)
    with screen.viewport(MAIN):
        atlas(map_file).near.draw(screen, part, paints)


def _tag(screen: Canvas, box: Rect, text: str, fighting: bool) -> None:
    screen.bar(box, look.FLASH if fighting else look.NAVY)
    screen.rectangle(box, look.WHITE if fighting else look.BLACK)
    screen.stencil(box.left + 2, box.top + 2, render(FONT_8X8, text, 1, 1), look.WHITE)
