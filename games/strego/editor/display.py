"""The editor's window on the map, near or whole, and the small map that says where it is."""

from typing import NamedTuple

from formats.strego import HEIGHT, WIDTH, Map
from games.strego import palette
from games.strego.editor.checks import Point
from games.strego.rules.setup import landmarks
from games.strego.rules.state import Unit
from games.strego.tiles import OVERVIEW_TILE, TILE, Tiles
from vga import Canvas, Rect

VIEW = Rect.sized(0, 0, WIDTH * OVERVIEW_TILE, HEIGHT * OVERVIEW_TILE)
COLUMNS, ROWS = VIEW.width // TILE, VIEW.height // TILE
_SHRINK = 2
SMALL_MAP = Rect.sized(250, 120, WIDTH // _SHRINK, HEIGHT // _SHRINK)


class _Land(NamedTuple):
    terrain: bytes
    built: bytes
    looks: bytes
    units: tuple[Unit, ...] = ()


class Display:
    def __init__(self, screen: Canvas, tiles: Tiles, cursor: Point) -> None:
        self._screen, self._tiles = screen, tiles
        self._left = self._top = 0
        self.whole = False
        self.cursor = cursor
        self.go_to(cursor)

    def under(self, x: int, y: int) -> Point | None:
        """The tile at a pixel of the window."""
        left, top, size = self._origin()
        return (left + x // size, top + y // size) if VIEW.holds(x, y) else None

    def go_to(self, tile: Point) -> None:
        self.cursor = tile
        self._show_from(tile[0] - COLUMNS // 2, tile[1] - ROWS // 2)

    def go_by_small_map(self, x: int, y: int) -> None:
        self.go_to(((x - SMALL_MAP.left) * _SHRINK, (y - SMALL_MAP.top) * _SHRINK))

    def scroll(self, right: int, down: int) -> None:
        """The cursor goes along."""
        self._show_from(self._left + right, self._top + down)
        self.step(right, down)

    def step(self, right: int, down: int) -> None:
        """Move the cursor, and keep it a tile from the window's edge."""
        x, y = self.cursor = _held(self.cursor[0] + right, 0, WIDTH - 1), _held(self.cursor[1] + down, 0, HEIGHT - 1)
        self._show_from(_held(self._left, x - COLUMNS + 2, x - 1), _held(self._top, y - ROWS + 2, y - 1))

    def draw(self, map_: Map, cursor_size: int) -> None:
        screen, land = self._screen, _Land(map_.terrain, *landmarks(map_))
        overview = self._tiles.overview(land, troops_lit=False)
        screen.put_image(
            0, 0, overview if self.whole else self._tiles.scene(land, self._left, self._top, COLUMNS, ROWS)
        )
        left, top, size = self._origin()
        x, y = self.cursor[0] - left - cursor_size // 2, self.cursor[1] - top - cursor_size // 2
        frame = Rect.sized(x * size, y * size, cursor_size * size, cursor_size * size).inset(-1)
        with screen.viewport(VIEW):
            screen.rectangle(frame.inset(-1), palette.BLACK)
            screen.rectangle(frame, palette.WHITE)
        screen.put_image(
            SMALL_MAP.left, SMALL_MAP.top, overview[:: OVERVIEW_TILE * _SHRINK, :: OVERVIEW_TILE * _SHRINK]
        )
        screen.rectangle(SMALL_MAP.inset(-1), palette.RIVER)
        window = Rect.sized(*(n // _SHRINK for n in (self._left, self._top, COLUMNS, ROWS)))
        screen.rectangle(window.moved(SMALL_MAP.left, SMALL_MAP.top).inset(-1), palette.WHITE)

    def _origin(self) -> tuple[int, int, int]:
        """The first tile that shows, and a tile's size."""
        return (0, 0, OVERVIEW_TILE) if self.whole else (self._left, self._top, TILE)

    def _show_from(self, left: int, top: int) -> None:
        self._left, self._top = _held(left, 0, WIDTH - COLUMNS), _held(top, 0, HEIGHT - ROWS)


def _held(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))
