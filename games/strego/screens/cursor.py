"""The map from close by, which scrolls to follow the cursor (SG-99)."""

from collections.abc import Callable
from functools import cache

import numpy as np

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego import palette
from games.strego.rules import board
from games.strego.rules.placement import Mask
from games.strego.screens.display import MAIN_AREA, Display
from games.strego.tiles import TILE
from retro.ui.controls import Click, Control, Hover, Scroll
from retro.ui.sprites import CLEAR
from vga import Pixels, Rect

SCROLL_BUTTONS: dict[str, str | Scroll] = {"◄": Scroll(-4, 0), "▲": Scroll(0, -3), "▼": Scroll(0, 3), "►": Scroll(4, 0)}
_NOTCH = 2 * TILE
_MARGIN = 2 * TILE
_SIZE = (MAIN_AREA.width, MAIN_AREA.height)
_WORLD = (WIDTH * TILE, HEIGHT * TILE)
_BLAST_FRAMES = 4
_MIN_GLIDE, _GLIDE_FRAMES = 2, 6
"""Each frame covers a sixth of the way that is left, and 2 pixels at least, which keeps up with a held stick."""


class Cursor:
    """A cursor on the map, and the scrolled view around it.

    `tile` changes at once. The cursor's frame glides there while the game already waits for the next input.
    """

    def __init__(self, display: Display, tile: int) -> None:
        self._display = display
        self.tile = tile
        self._corner = self._position = (0, 0)
        self._glided = 0
        self._pointed: int | None = None
        """The tile that the mouse chose. The view does not follow the cursor there, or it would slide from under it."""
        self._scene: tuple[object, object, tuple[int, int], Pixels] | None = None
        self._drawn_with: tuple[Mask | None, int | None, int | None] = None, None, None
        self._centre()

    def move(self, right: int, down: int) -> None:
        """Move by some tiles, stopping at the map's edge."""
        x, y = board.xy(self.tile)
        self.tile = max(0, min(HEIGHT - 1, y + down)) * WIDTH + max(0, min(WIDTH - 1, x + right))

    def jump(self, tile: int) -> None:
        """Go to a tile without gliding. The view scrolls only if it must."""
        self.tile, self._pointed = tile, None
        self._position = self._goal
        if not MAIN_AREA.inset(_MARGIN).holds(*self.rect(tile).centre):
            self._centre()

    def rect(self, tile: int) -> Rect:
        """Return where a tile is on the screen."""
        x, y = board.xy(tile)
        return Rect.sized(x * TILE - self._corner[0], y * TILE - self._corner[1], TILE, TILE)

    def draw(self, dots: Mask | None = None, pen: int | None = None, outline: int | None = None) -> None:
        """Draw the map and the cursor.

        Each tile in `dots` gets a dot, and a city's square is drawn round the tile `outline`. With a `pen`, the cursor
        has that colour and does not blink.
        """
        display, screen = self._display, self._display.screen
        self._drawn_with = dots, pen, outline
        self._glide()
        with screen.viewport(MAIN_AREA):
            screen.put_image(-(self._corner[0] % TILE), -(self._corner[1] % TILE), self._picture(dots))
            if outline is not None:
                middle = self.rect(outline)
                if outline == self.tile:
                    middle = self._frame
                for by, colour in ((0, palette.BLACK), (1, palette.WHITE)):
                    screen.rectangle(middle.inset(-board.CITY_RADIUS * TILE - by), colour)
                screen.rectangle(middle.inset(3), palette.WHITE)
            if pen is None:
                rings = _rings(palette.WHITE if display.lit else palette.BLACK, palette.WHITE)
            else:
                rings = _rings(pen, pen)
            frame = self._frame
            screen.sprite(frame.left - 2, frame.top - 2, rings, CLEAR)

    async def wait(self, draw: Callable[[], None]) -> Control:
        """Wait for an input and return it. `draw` is called once; the cursor then glides and blinks by itself."""
        draw()
        while (control := await self._display.next(self._frames_to_change)) is None:
            self.draw(*self._drawn_with)
        self._follow_mouse(control)
        return control

    async def wait_until(self, draw: Callable[[], None], is_over: Callable[[], bool]) -> Control | None:
        """Wait for an input as `wait` does, but return None once `is_over()`."""
        draw()
        while not is_over():
            control = await self._display.next(self._frames_to_change, is_over)
            if control is not None:
                self._follow_mouse(control)
                return control
            self.draw(*self._drawn_with)
        return None

    async def blast(self, tile: int) -> None:
        """Animate a star that grows over the tile of a fight or a blow."""
        screen = self._display.screen
        for far, pen in ((4, palette.WHITE), (8, palette.YELLOW), (11, palette.ROOF)):
            self.draw()
            x, y = self.rect(tile).centre
            near = far // 3
            quarter = [(0, -far - 3), (near, -near - 1), (far, -far), (near + 1, -near)]
            half = [*quarter, *((-b, a) for a, b in quarter)]
            with screen.viewport(MAIN_AREA):
                star = [(x + side * a, y + side * b) for side in (1, -1) for a, b in half]
                screen.fill_polygon(star, pen, outline=palette.BLACK)
            await self._display.pc.sleep(_BLAST_FRAMES)

    def _follow_mouse(self, control: Control) -> None:
        """Put the cursor under the pointer, or scroll by the wheel."""
        left, top = self._corner
        if isinstance(control, Scroll):
            x, y = self._frame.centre
            left = max(0, min(_WORLD[0] - _SIZE[0], left + control.right * _NOTCH))
            top = max(0, min(_WORLD[1] - _SIZE[1], top + control.down * _NOTCH))
            self._corner = left, top
        elif isinstance(control, Click | Hover) and MAIN_AREA.holds(control.x, control.y):
            x, y = control.x, control.y
        else:
            return
        self.tile = self._pointed = min(HEIGHT - 1, (top + y) // TILE) * WIDTH + min(WIDTH - 1, (left + x) // TILE)
        self._position = self._goal

    @property
    def _frames_to_change(self) -> int:
        return self._display.until_flash if self._position == self._goal else 1

    @property
    def _goal(self) -> tuple[int, int]:
        x, y = board.xy(self.tile)
        return x * TILE, y * TILE

    @property
    def _frame(self) -> Rect:
        return Rect.sized(self._position[0] - self._corner[0], self._position[1] - self._corner[1], TILE, TILE)

    def _centre(self) -> None:
        self._position = self._goal
        x, y = self._position
        self._scroll_to(x - MAIN_AREA.width // 2, y - MAIN_AREA.height // 2)

    def _scroll_to(self, *corner: int) -> None:
        """Scroll as near to a top left corner as keeps the cursor within the margins and the view on the map."""
        left, top = (
            max(0, min(world - size, max(position + TILE + _MARGIN - size, min(position - _MARGIN, edge))))
            for edge, position, size, world in zip(corner, self._position, _SIZE, _WORLD, strict=True)
        )
        self._corner = left, top

    def _glide(self) -> None:
        if self._pointed != self.tile:
            self._pointed = None
        if self._pointed is None and self._glided != self._display.pc.frame:
            self._glided = self._display.pc.frame
            self._position = _towards(self._position[0], self._goal[0]), _towards(self._position[1], self._goal[1])
            self._scroll_to(*self._corner)

    def _picture(self, dots: Mask | None) -> Pixels:
        """Return the visible tiles with their dots. The last picture is cached."""
        view, at = self._display.view, (self._corner[0] // TILE, self._corner[1] // TILE)
        if self._scene and self._scene[0] is view and self._scene[1] is dots and self._scene[2] == at:
            return self._scene[3]
        left, top = at
        columns, rows = min(MAIN_AREA.width // TILE + 1, WIDTH - left), min(MAIN_AREA.height // TILE + 1, HEIGHT - top)
        picture = np.array(self._display.tiles.scene(view, left, top, columns, rows))
        if dots is not None:
            cells = picture.reshape(rows, TILE, columns, TILE).swapaxes(1, 2)
            dotted = dots[top : top + rows, left : left + columns]
            # Peaks are black and white too, so a dot there stands in a patch of colour.
            terrain = np.frombuffer(view.terrain, np.uint8).reshape(HEIGHT, WIDTH)
            on_peak = dotted & (terrain[top : top + rows, left : left + columns] == Terrain.MOUNTAIN)
            cells[on_peak, 4:12, 4:12] = palette.WOOD
            cells[dotted, 6:10, 6:10] = palette.BLACK
            cells[dotted, 7:9, 7:9] = palette.WHITE
        self._scene = view, dots, at, picture
        return picture


@cache
def _rings(inner: int, outer: int) -> Pixels:
    picture = np.full((TILE - 2, TILE - 2), CLEAR, np.uint8)
    for pen in (inner, outer, palette.BLACK):
        picture = np.pad(picture, 1, constant_values=pen)
    return picture


def _towards(start: int, goal: int) -> int:
    step = max(_MIN_GLIDE, -(-abs(goal - start) // _GLIDE_FRAMES))
    return max(start - step, min(start + step, goal))
