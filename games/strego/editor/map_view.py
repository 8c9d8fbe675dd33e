"""The editor's window on the map, zoomed in or whole, and the small map that shows where it is."""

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


class MapView:
    """The editor's view of the map: the scroll position, the zoom and the cursor."""

    def __init__(self, screen: Canvas, tiles: Tiles, cursor: Point) -> None:
        self._screen = screen
        self._tiles = tiles
        self._left = self._top = 0
        self.whole = False
        self.cursor = cursor
        self.go_to(cursor)

    def tile_under(self, x: int, y: int) -> Point | None:
        """Return the tile at a pixel of the screen, or None if that is outside the window."""
        left, top, size = self._origin()
        return (left + x // size, top + y // size) if VIEW.holds(x, y) else None

    def go_to(self, tile: Point) -> None:
        """Put the cursor on a tile, and centre the window on it."""
        self.cursor = tile
        self._show_from(tile[0] - COLUMNS // 2, tile[1] - ROWS // 2)

    def go_by_small_map(self, x: int, y: int) -> None:
        """Go to the tile at a pixel of the small map."""
        self.go_to(((x - SMALL_MAP.left) * _SHRINK, (y - SMALL_MAP.top) * _SHRINK))

    def scroll(self, right: int, down: int) -> None:
        """Move the window and the cursor by some tiles."""
        self._show_from(self._left + right, self._top + down)
        self.step(right, down)

    def step(self, right: int, down: int) -> None:
        """Move the cursor, and keep it a tile from the window's edge."""
        x = _clamp(self.cursor[0] + right, 0, WIDTH - 1)
        y = _clamp(self.cursor[1] + down, 0, HEIGHT - 1)
        self.cursor = x, y
        self._show_from(_clamp(self._left, x - COLUMNS + 2, x - 1), _clamp(self._top, y - ROWS + 2, y - 1))

    def draw(self, map_: Map, cursor_size: int) -> None:
        """Draw the window, a cursor that is so many tiles wide, and the small map."""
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
        """Return the column and row of the first tile that shows, and a tile's size in pixels."""
        return (0, 0, OVERVIEW_TILE) if self.whole else (self._left, self._top, TILE)

    def _show_from(self, left: int, top: int) -> None:
        self._left, self._top = _clamp(left, 0, WIDTH - COLUMNS), _clamp(top, 0, HEIGHT - ROWS)


def _clamp(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))
