"""The scrolling window on the map, its cursor and the master map, for a game and for the editor (BW-127)."""

from games.boardwarfare.art import theme
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH, MAP_HEIGHT, MAP_WIDTH, STEP, centre, hex_under
from games.boardwarfare.rules import hexes
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import Context
from retro.ui import widgets
from retro.ui.controls import Click
from vga import Pixels, Rect

_INSIDE_EDGE = layout.MAP.inset(layout.EDGE)


def at_edge(x: int, y: int) -> bool:
    """Return whether a pixel of the screen is in the window's border, where the pointer scrolls the map."""
    return layout.MAP.holds(x, y) and not _INSIDE_EDGE.holds(x, y)


def _direction(position: int, low: int, high: int) -> int:
    """Return -1 for a position below a range, 1 for one above it, and 0 for one inside."""
    if position < low:
        return -1
    return 1 if position > high else 0


class MapWindow:
    """The part of the map that is on the screen, and the cursor in it.

    `left` and `top` are the pixel of the map at the window's corner. `cursor` is a hex, or None while there is none.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._screen = context.screen
        self.left = self.top = 0
        self.cursor: int | None = None

    def scroll(self, right: int, down: int) -> bool:
        """Move the window by so many pixels, as far as the map goes. Return whether it moved."""
        before = self.left, self.top
        self.left = max(0, min(MAP_WIDTH - layout.MAP.width, self.left + right))
        self.top = max(0, min(MAP_HEIGHT - layout.MAP.height, self.top + down))
        return (self.left, self.top) != before

    def scroll_by_wheel(self, right: int, down: int) -> None:
        """Move the window by notches of the wheel, which are two hexes each."""
        self.scroll(2 * STEP * right, 2 * HEX_HEIGHT * down)

    def scroll_at_edge(self, x: int, y: int, steps: int) -> bool:
        """Move the window by so many hexes if a pixel is in its border. Return whether it moved."""
        if not at_edge(x, y):
            return False
        right = _direction(x, _INSIDE_EDGE.left, _INSIDE_EDGE.right)
        down = _direction(y, _INSIDE_EDGE.top, _INSIDE_EDGE.bottom)
        return self.scroll(right * steps * STEP, down * steps * HEX_HEIGHT)

    def centre_on(self, x: int, y: int) -> None:
        """Put a pixel of the map in the middle of the window."""
        self.scroll(x - layout.MAP.width // 2 - self.left, y - layout.MAP.height // 2 - self.top)

    def centre_on_overview(self, overview: Rect, x: int, y: int) -> None:
        """Centre on what a pixel of the screen shows, within a small picture of the whole map."""
        self.centre_on(
            (x - overview.left) * MAP_WIDTH // overview.width, (y - overview.top) * MAP_HEIGHT // overview.height
        )

    def reveal(self, hex_: int, margin: int = HEX_HEIGHT) -> None:
        """Centre on a hex, unless it is at least `margin` pixels inside the window."""
        if not layout.MAP.inset(margin).holds(*self.screen_point(hex_)):
            self.centre_on(*centre(hex_))

    def in_window(self, hex_: int) -> bool:
        """Return whether the middle of a hex is in the window."""
        return layout.MAP.holds(*self.screen_point(hex_))

    def screen_point(self, hex_: int) -> tuple[int, int]:
        """Return the pixel of the screen at the middle of a hex."""
        x, y = centre(hex_)
        return x - self.left + layout.MAP.left, y - self.top + layout.MAP.top

    def hex_at(self, x: int, y: int) -> int | None:
        """Return the hex at a pixel of the screen, or None if the window shows none there."""
        if not layout.MAP.holds(x, y):
            return None
        return hex_under(x - layout.MAP.left + self.left, y - layout.MAP.top + self.top)

    def click(self, x: int, y: int) -> int | None:
        """Return the hex that a click picks, if any. A click on the master map or the window's border scrolls."""
        if layout.MASTER.holds(x, y):
            self.centre_on_overview(layout.MASTER, x, y)
            return None
        if self.scroll_at_edge(x, y, 4):
            return None
        return self.hex_at(x, y)

    def move_cursor(self, right: int, down: int) -> int | None:
        """Move the cursor by a hex, and return its new hex if it moved. With no cursor, the window moves instead."""
        if self.cursor is None:
            self.scroll_by_wheel(right, down)
            return None
        x, y = hexes.xy(self.cursor)
        hex_ = hexes.hex_at(x + right, y + down)
        if hex_ is None:
            return None
        self.cursor = hex_
        if not layout.MAP.inset(HEX_HEIGHT).holds(*self.screen_point(hex_)):
            self.scroll(STEP * right, HEX_HEIGHT * down)
        self.reveal(hex_, 0)
        return hex_

    async def show_overview(self, picture: Pixels, title: str) -> None:
        """Show a picture of the whole map until a key or a click. A click on it moves the window there."""
        screen = self._screen
        area = screen.rect.centred(picture.shape[1], picture.shape[0])
        screen.clear(theme.BLACK)
        screen.put_image(area.left, area.top, picture)
        widgets.centre_text(screen, Rect.sized(0, 0, 640, 20), title, theme.YELLOW)
        prompt = "Click a place to go there, or press a key."
        widgets.centre_text(screen, Rect.sized(0, 460, 640, 20), prompt, theme.WHITE)
        press = await self._context.next_press()
        if isinstance(press, Click) and area.holds(press.x, press.y):
            self.centre_on_overview(area, press.x, press.y)

    def _draw_master(self, picture: Pixels) -> None:
        """Draw the master map, with a frame round the part that the window shows."""
        area, window = layout.MASTER, layout.MAP
        widgets.bevel(self._screen, area.inset(-1), theme.BLACK, theme.GREY)
        self._screen.put_image(area.left, area.top, picture)
        left, right = (x * area.width // MAP_WIDTH for x in (self.left, self.left + window.width - 1))
        top, bottom = (y * area.height // MAP_HEIGHT for y in (self.top, self.top + window.height - 1))
        self._screen.rectangle(Rect(left, top, right, bottom).moved(area.left, area.top), theme.WHITE)

    def _window_point(self, hex_: int) -> tuple[int, int]:
        """Return the middle of a hex, counted from the window's corner."""
        x, y = centre(hex_)
        return x - self.left, y - self.top

    def _box(self, hex_: int, width: int, height: int) -> Rect:
        """Return a rectangle that is centred on a hex, counted from the window's corner."""
        x, y = self._window_point(hex_)
        return Rect.sized(x - width // 2, y - height // 2, width, height)

    def _outline(self, hex_: int) -> list[tuple[int, int]]:
        """Return the six corners of a hex, clockwise from the left one."""
        left, top, right, bottom = self._box(hex_, HEX_WIDTH, HEX_HEIGHT)
        slant = HEX_WIDTH - STEP
        middle = top + HEX_HEIGHT // 2
        upper = [(left, middle), (left + slant, top), (right - slant, top)]
        return [*upper, (right, middle), (right - slant, bottom), (left + slant, bottom)]
