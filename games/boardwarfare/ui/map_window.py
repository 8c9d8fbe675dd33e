"""The scrolling window on the map, its cursor and the master map, for a game and for the editor (BW-127)."""

from games.boardwarfare.art import theme
from games.boardwarfare.rules import hexes
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.layout import EDGE
from retro.ui import widgets
from retro.ui.controls import Click
from vga import Pixels, Rect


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
        self.layout = context.layout
        self.geometry = context.layout.geometry
        self._inside_edge = self.layout.map.inset(EDGE)
        self.left = self.top = 0
        self.cursor: int | None = None

    def scroll(self, right: int, down: int) -> bool:
        """Move the window by so many pixels, as far as the map goes. Return whether it moved."""
        before = self.left, self.top
        self.left = max(0, min(self.geometry.map_width - self.layout.map.width, self.left + right))
        self.top = max(0, min(self.geometry.map_height - self.layout.map.height, self.top + down))
        return (self.left, self.top) != before

    def scroll_by_wheel(self, right: int, down: int) -> None:
        """Move the window by notches of the wheel, which are two hexes each."""
        self.scroll(2 * self.geometry.step * right, 2 * self.geometry.hex_height * down)

    def at_edge(self, x: int, y: int) -> bool:
        """Return whether a pixel of the screen is in the window's border, where the pointer scrolls the map."""
        return self.layout.map.holds(x, y) and not self._inside_edge.holds(x, y)

    def scroll_at_edge(self, x: int, y: int, steps: int) -> bool:
        """Move the window by so many hexes if a pixel is in its border. Return whether it moved."""
        if not self.at_edge(x, y):
            return False
        right = _direction(x, self._inside_edge.left, self._inside_edge.right)
        down = _direction(y, self._inside_edge.top, self._inside_edge.bottom)
        return self.scroll(right * steps * self.geometry.step, down * steps * self.geometry.hex_height)

    def centre_on(self, x: int, y: int) -> None:
        """Put a pixel of the map in the middle of the window."""
        self.scroll(x - self.layout.map.width // 2 - self.left, y - self.layout.map.height // 2 - self.top)

    def centre_on_overview(self, overview: Rect, x: int, y: int) -> None:
        """Centre on what a pixel of the screen shows, within a small picture of the whole map."""
        self.centre_on(
            (x - overview.left) * self.geometry.map_width // overview.width,
            (y - overview.top) * self.geometry.map_height // overview.height,
        )

    def reveal(self, hex_: int, margin: int = 1) -> None:
        """Centre on a hex, unless it is at least `margin` hexes inside the window."""
        if not self.layout.map.inset(margin * self.geometry.hex_height).holds(*self.screen_point(hex_)):
            self.centre_on(*self.geometry.centre(hex_))

    def in_window(self, hex_: int) -> bool:
        """Return whether the middle of a hex is in the window."""
        return self.layout.map.holds(*self.screen_point(hex_))

    def screen_point(self, hex_: int) -> tuple[int, int]:
        """Return the pixel of the screen at the middle of a hex."""
        x, y = self.geometry.centre(hex_)
        return x - self.left + self.layout.map.left, y - self.top + self.layout.map.top

    def hex_at(self, x: int, y: int) -> int | None:
        """Return the hex at a pixel of the screen, or None if the window shows none there."""
        if not self.layout.map.holds(x, y):
            return None
        return self.geometry.hex_under(x - self.layout.map.left + self.left, y - self.layout.map.top + self.top)

    def click(self, x: int, y: int) -> int | None:
        """Return the hex that a click picks, if any. A click on the master map or the window's border scrolls."""
        if self.layout.master.holds(x, y):
            self.centre_on_overview(self.layout.master, x, y)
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
        if not self.layout.map.inset(self.geometry.hex_height).holds(*self.screen_point(hex_)):
            self.scroll(self.geometry.step * right, self.geometry.hex_height * down)
        self.reveal(hex_, 0)
        return hex_

    async def show_overview(self, picture: Pixels, title: str) -> None:
        """Show a picture of the whole map until a key or a click. A click on it moves the window there."""
        screen = self._screen
        area = screen.rect.centred(picture.shape[1], picture.shape[0])
        screen.clear(theme.BLACK)
        screen.put_image(area.left, area.top, picture)
        widgets.centre_text(screen, screen.rect._replace(bottom=area.top - 1), title, theme.YELLOW)
        prompt = "Click a place to go there, or press a key."
        widgets.centre_text(screen, screen.rect._replace(top=area.bottom + 1), prompt, theme.WHITE)
        press = await self._context.next_press_or_screenshot()
        if isinstance(press, Click) and area.holds(press.x, press.y):
            self.centre_on_overview(area, press.x, press.y)

    def _draw_message(self, *lines: tuple[str, int]) -> None:
        """Draw the two lines above the map, each from its text and colour."""
        area = self.layout.message
        self._screen.bar(area, theme.BLACK)
        for n, (text, colour) in enumerate(lines):
            self._screen.text(4, 1 + n * (area.height - 2) // 2, widgets.fit(text, area.width // 8 - 1), colour)

    def _draw_master(self, picture: Pixels) -> None:
        """Draw the master map, with a frame round the part that the window shows."""
        area, window = self.layout.master, self.layout.map
        widgets.bevel(self._screen, area.inset(-1), theme.BLACK, theme.GREY)
        self._screen.put_image(area.left, area.top, picture)
        left, right = (x * area.width // self.geometry.map_width for x in (self.left, self.left + window.width - 1))
        top, bottom = (y * area.height // self.geometry.map_height for y in (self.top, self.top + window.height - 1))
        self._screen.rectangle(Rect(left, top, right, bottom).moved(area.left, area.top), theme.WHITE)

    def _window_point(self, hex_: int) -> tuple[int, int]:
        """Return the middle of a hex, counted from the window's corner."""
        x, y = self.geometry.centre(hex_)
        return x - self.left, y - self.top

    def _box(self, hex_: int, width: int, height: int) -> Rect:
        """Return a rectangle that is centred on a hex, counted from the window's corner."""
        x, y = self._window_point(hex_)
        return Rect.sized(x - width // 2, y - height // 2, width, height)

    def _outline(self, hex_: int) -> list[tuple[int, int]]:
        """Return the six corners of a hex, clockwise from the left one."""
        left, top, right, bottom = self._box(hex_, self.geometry.hex_width, self.geometry.hex_height)
        slant = self.geometry.hex_width - self.geometry.step
        middle = top + self.geometry.hex_height // 2
        upper = [(left, middle), (left + slant, top), (right - slant, top)]
        return [*upper, (right, middle), (right - slant, bottom), (left + slant, bottom)]
