"""The map from close by, and the cursor that it scrolls after (SG-99)."""

from collections.abc import Callable
from functools import cache

import numpy as np

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board
from games.strego.rules.placement import Mask
from games.strego.screens.display import STAGE, Display
from games.strego.tiles import TILE
from retro.ui.controls import Control
from retro.ui.sprites import CLEAR
from vga import Pixels, Rect

_MARGIN = 2 * TILE
_SIZE = (STAGE.width, STAGE.height)
_WORLD = (WIDTH * TILE, HEIGHT * TILE)
_BLAST_FRAMES = 4
_SLOWEST, _GLIDE_FRAMES = 2, 6
"""Pixels a frame, and the share of the way that a frame covers: together they keep up with a held stick."""


class Cursor:
    """It is on its tile at once. Its frame glides there while the game already waits for the next push."""

    def __init__(self, display: Display, tile: int) -> None:
        self._display = display
        self.tile = tile
        self._corner = self._spot = (0, 0)
        self._glided = 0
        self._scene: tuple[object, object, tuple[int, int], Pixels] | None = None
        self._drawn_with: tuple[Mask | None, int | None, int | None] = None, None, None
        self._centre()

    def move(self, right: int, down: int) -> None:
        x, y = board.xy(self.tile)
        self.tile = max(0, min(HEIGHT - 1, y + down)) * WIDTH + max(0, min(WIDTH - 1, x + right))

    def jump(self, tile: int) -> None:
        """Without gliding. The view stays where it is if it can."""
        self.tile = tile
        self._spot = self._goal
        if not STAGE.inset(_MARGIN).holds(*self.rect(tile).centre):
            self._centre()

    def rect(self, tile: int) -> Rect:
        """Where a tile is on the screen."""
        x, y = board.xy(tile)
        return Rect.sized(x * TILE - self._corner[0], y * TILE - self._corner[1], TILE, TILE)

    def draw(self, marks: Mask | None = None, pen: int | None = None, outline: int | None = None) -> None:
        """With a dot on each marked tile, and a city's square round the tile `outline`. A `pen` stops the blinking."""
        display, screen = self._display, self._display.screen
        self._drawn_with = marks, pen, outline
        self._glide()
        with screen.viewport(STAGE):
            screen.put_image(-(self._corner[0] % TILE), -(self._corner[1] % TILE), self._picture(marks))
            if outline is not None:
                middle = self.rect(outline)
                if outline == self.tile:
                    middle = self._frame
                for by, colour in ((0, palette.BLACK), (1, palette.WHITE)):
                    screen.rectangle(middle.inset(-board.CITY_RADIUS * TILE - by), colour)
                screen.rectangle(middle.inset(3), palette.WHITE)
            inner = pen if pen is not None else palette.WHITE if display.lit else palette.BLACK
            frame = self._frame
            screen.sprite(frame.left - 2, frame.top - 2, _rings(inner, palette.WHITE if pen is None else pen), CLEAR)

    async def wait(self, draw: Callable[[], None]) -> Control:
        """For a push. `draw` draws the cursor and the panel; the cursor then glides and blinks by itself."""
        draw()
        while (control := await self._display.next(self._frames_to_change)) is None:
            self.draw(*self._drawn_with)
        return control

    async def blast(self, tile: int) -> None:
        """A star that grows over a fight or a blow."""
        screen = self._display.screen
        for far, pen in ((4, palette.WHITE), (8, palette.YELLOW), (11, palette.ROOF)):
            self.draw()
            (x, y), near = self.rect(tile).centre, far // 3
            quarter = [(0, -far - 3), (near, -near - 1), (far, -far), (near + 1, -near)]
            half = [*quarter, *((-b, a) for a, b in quarter)]
            with screen.viewport(STAGE):
                star = [(x + side * a, y + side * b) for side in (1, -1) for a, b in half]
                screen.fill_polygon(star, pen, outline=palette.BLACK)
            await self._display.pc.sleep(_BLAST_FRAMES)

    @property
    def _frames_to_change(self) -> int:
        return self._display.until_flash if self._spot == self._goal else 1

    @property
    def _goal(self) -> tuple[int, int]:
        x, y = board.xy(self.tile)
        return x * TILE, y * TILE

    @property
    def _frame(self) -> Rect:
        return Rect.sized(self._spot[0] - self._corner[0], self._spot[1] - self._corner[1], TILE, TILE)

    def _centre(self) -> None:
        self._spot = x, y = self._goal
        self._look_from(x - STAGE.width // 2, y - STAGE.height // 2)

    def _look_from(self, *corner: int) -> None:
        left, top = (
            max(0, min(world - size, max(spot + TILE + _MARGIN - size, min(spot - _MARGIN, edge))))
            for edge, spot, size, world in zip(corner, self._spot, _SIZE, _WORLD, strict=True)
        )
        self._corner = left, top

    def _glide(self) -> None:
        if self._glided != self._display.pc.frame:
            self._glided = self._display.pc.frame
            self._spot = _towards(self._spot[0], self._goal[0]), _towards(self._spot[1], self._goal[1])
            self._look_from(*self._corner)

    def _picture(self, marks: Mask | None) -> Pixels:
        view, at = self._display.view, (self._corner[0] // TILE, self._corner[1] // TILE)
        if self._scene and self._scene[0] is view and self._scene[1] is marks and self._scene[2] == at:
            return self._scene[3]
        left, top = at
        columns, rows = min(STAGE.width // TILE + 1, WIDTH - left), min(STAGE.height // TILE + 1, HEIGHT - top)
        picture = np.array(self._display.tiles.scene(view, left, top, columns, rows))
        if marks is not None:
            cells, marked = (
                picture.reshape(rows, TILE, columns, TILE).swapaxes(1, 2),
                marks[top : top + rows, left : left + columns],
            )
            cells[marked, 6:10, 6:10] = palette.BLACK
            cells[marked, 7:9, 7:9] = palette.WHITE
        self._scene = view, marks, at, picture
        return picture


@cache
def _rings(inner: int, outer: int) -> Pixels:
    picture = np.full((TILE - 2, TILE - 2), CLEAR, np.uint8)
    for pen in (inner, outer, palette.BLACK):
        picture = np.pad(picture, 1, constant_values=pen)
    return picture


def _towards(start: int, goal: int) -> int:
    step = max(_SLOWEST, -(-abs(goal - start) // _GLIDE_FRAMES))
    return max(start - step, min(start + step, goal))
