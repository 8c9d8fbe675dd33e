"""The scrolling window on the map, its cursor and the master map, for a game and for the editor (BW-127)."""

from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH, MAP_HEIGHT, MAP_WIDTH, STEP, centre, hex_under
from games.boardwarfare.rules import hexes
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import Context
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click
from vga import Pixels, Rect

_INNER = layout.MAP.inset(layout.EDGE)


def at_edge(x: int, y: int) -> bool:
    return not _INNER.holds(x, y) and layout.MAP.holds(x, y)


class MapWindow:
    def __init__(self, context: Context) -> None:
        self._context, self._screen = context, context.screen
        self.left = self.top = 0
        self.cursor: int | None = None

    def scroll(self, right: int, down: int) -> bool:
        """By so many pixels. False if the map ends there."""
        before = self.left, self.top
        self.left = max(0, min(MAP_WIDTH - layout.MAP.width, self.left + right))
        self.top = max(0, min(MAP_HEIGHT - layout.MAP.height, self.top + down))
        return (self.left, self.top) != before

    def centre_on(self, x: int, y: int) -> None:
        self.scroll(x - layout.MAP.width // 2 - self.left, y - layout.MAP.height // 2 - self.top)

    def reveal(self, hex_: int, margin: int = HEX_HEIGHT) -> None:
        """Centre on it, unless it is well in the window."""
        if not layout.MAP.inset(margin).holds(*self.spot(hex_)):
            self.centre_on(*centre(hex_))

    def in_window(self, hex_: int) -> bool:
        return layout.MAP.holds(*self.spot(hex_))

    def spot(self, hex_: int) -> tuple[int, int]:
        x, y = centre(hex_)
        return x - self.left + layout.MAP.left, y - self.top + layout.MAP.top

    def hex_at(self, x: int, y: int) -> int | None:
        return hex_under(x - layout.MAP.left + self.left, y - layout.MAP.top + self.top)

    def roll(self, right: int, down: int) -> None:
        """By notches of the wheel."""
        self.scroll(2 * STEP * right, 2 * HEX_HEIGHT * down)

    def centre_by(self, small: Rect, x: int, y: int) -> None:
        """On the place that a pixel of a small picture of the map stands for."""
        self.centre_on((x - small.left) * MAP_WIDTH // small.width, (y - small.top) * MAP_HEIGHT // small.height)

    def push_edge(self, x: int, y: int, steps: int) -> bool:
        """True if a pointer there has scrolled the map."""
        right, down = (x > _INNER.right) - (x < _INNER.left), (y > _INNER.bottom) - (y < _INNER.top)
        return at_edge(x, y) and self.scroll(right * steps * STEP, down * steps * HEX_HEIGHT)

    def move_cursor(self, right: int, down: int) -> int | None:
        """Its new hex, if it has moved. With no cursor, the window moves."""
        if self.cursor is None:
            self.roll(right, down)
            return None
        x, y = hexes.xy(self.cursor)
        if (hex_ := hexes.hex_at(x + right, y + down)) is None:
            return None
        self.cursor = hex_
        if not layout.MAP.inset(HEX_HEIGHT).holds(*self.spot(hex_)):
            self.scroll(STEP * right, HEX_HEIGHT * down)
        self.reveal(hex_, 0)
        return hex_

    async def show_whole(self, picture: Pixels, title: str) -> None:
        screen = self._screen
        area = screen.rect.centred(picture.shape[1], picture.shape[0])
        screen.clear(look.BLACK)
        screen.put_image(area.left, area.top, picture)
        widgets.centre_text(screen, Rect.sized(0, 0, 640, 20), title, look.YELLOW)
        widgets.centre_text(
            screen, Rect.sized(0, 460, 640, 20), "Click a place to go there, or press a key.", look.WHITE
        )
        while not isinstance(control := await self._context.controls.next(), Key | Click):
            pass
        if isinstance(control, Click) and area.holds(control.x, control.y):
            self.centre_by(area, control.x, control.y)

    def _draw_master(self, picture: Pixels) -> None:
        area, window = layout.MASTER, layout.MAP
        widgets.bevel(self._screen, area.inset(-1), look.BLACK, look.GREY)
        self._screen.put_image(area.left, area.top, picture)
        left, right = (x * area.width // MAP_WIDTH for x in (self.left, self.left + window.width - 1))
        top, bottom = (y * area.height // MAP_HEIGHT for y in (self.top, self.top + window.height - 1))
        self._screen.rectangle(Rect(left, top, right, bottom).moved(area.left, area.top), look.WHITE)

    def _inner(self, hex_: int) -> tuple[int, int]:
        x, y = centre(hex_)
        return x - self.left, y - self.top

    def _box(self, hex_: int, width: int, height: int) -> Rect:
        x, y = self._inner(hex_)
        return Rect.sized(x - width // 2, y - height // 2, width, height)

    def _outline(self, hex_: int) -> list[tuple[int, int]]:
        (left, top, right, bottom), slant = self._box(hex_, HEX_WIDTH, HEX_HEIGHT), HEX_WIDTH - STEP
        middle = top + HEX_HEIGHT // 2
        upper = [(left, middle), (left + slant, top), (right - slant, top)]
        return [*upper, (right, middle), (right - slant, bottom), (left + slant, bottom)]
