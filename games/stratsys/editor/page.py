"""The base of the editor's pages: a grid with a cursor on the left, and brushes and commands on the right."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.stratsys.editor import own_units
from games.stratsys.editor.work import Work
from games.stratsys.screens.look import GREY, YELLOW
from retro.ui import widgets
from retro.ui.popups import Popups
from vga import Canvas, Rect

GRID_BOX = Rect.sized(8, 36, 400, 400)
PANEL = Rect.sized(416, 36, 216, 400)
Cell = tuple[int, int]
"""A cell of a page's grid: its column and row, from 0."""
FILL_KEY = "F"


class PageCommand(NamedTuple):
    """One of a page's own buttons, and what it does."""

    label: str
    key: str
    run: Callable[[], None]


def boxes(count: int, across: int, top: int, width: int, height: int) -> list[Rect]:
    """Return rectangles in rows of `across`, centred in the panel."""
    left = PANEL.centred(across * width, 1).left
    return [Rect.sized(left + n % across * width, top + n // across * height, width, height) for n in range(count)]


class EditorPage:
    """One page of the editor. A subclass gives the grid's size, draws it, and says what the buttons do."""

    label: str
    key: str
    drags = True
    """Whether one can draw on the grid by dragging, or with the pen down."""

    def __init__(self, work: Work, popups: Popups) -> None:
        self.work = work
        self.popups = popups
        self.cursor: Cell = (0, 0)
        self.brush = 0

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The page's own buttons."""
        return ()

    @property
    def own_units_command(self) -> Sequence[PageCommand]:
        """The button that gives each team its own units, or none if they have them."""
        draft = self.work.draft
        is_needed = own_units.shares_icons(draft) or own_units.shares_figures(draft)
        return [PageCommand("Own units", "W", self.work.separate_teams)] if is_needed else []

    @property
    def area(self) -> Rect:
        """The grid's rectangle on the screen."""
        return GRID_BOX

    @property
    def size(self) -> Cell:
        """The number of columns and rows in the grid."""
        raise NotImplementedError

    @property
    def brushes(self) -> Sequence[Rect]:
        """The boxes that a brush is chosen from."""
        return ()

    def adjust(self) -> None:
        """Keep the cursor and the brush within bounds, which a new layout or an undo may have changed."""
        self.cursor = min(self.cursor[0], self.size[0] - 1), min(self.cursor[1], self.size[1] - 1)
        self.brush = min(self.brush, max(0, len(self.brushes) - 1))

    def move_cursor(self, right: int, down: int) -> None:
        """Move the cursor, going round at the grid's edges."""
        self.cursor = (self.cursor[0] + right) % self.size[0], (self.cursor[1] + down) % self.size[1]

    def step_brush(self, step: int) -> None:
        """Take a later or an earlier brush, going round at the ends."""
        self.brush = (self.brush + step) % max(1, len(self.brushes))

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a pixel of the screen, or None if that is outside the grid."""
        area = self.area
        cell = (x - area.left) * self.size[0] // area.width, (y - area.top) * self.size[1] // area.height
        return cell if area.holds(x, y) else None

    def rect_of(self, cell: Cell) -> Rect:
        """Return a cell's rectangle on the screen."""
        width, height = self.area.width // self.size[0], self.area.height // self.size[1]
        return Rect.sized(self.area.left + cell[0] * width, self.area.top + cell[1] * height, width, height)

    def draw(self, screen: Canvas) -> None:
        """Draw the grid and the panel, without the cursor and the buttons."""
        raise NotImplementedError

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Handle the left button or Space, on the cells that the cursor has passed."""
        raise NotImplementedError

    def pick_or_remove(self) -> None:
        """Handle the right button or Delete, at the cursor."""

    def click(self, x: int, y: int) -> None:
        """Handle a click outside the grid, which may choose a brush."""
        self.brush = next((n for n, box in enumerate(self.brushes) if box.holds(x, y)), self.brush)

    def fill(self) -> None:
        """Fill the area at the cursor with the brush, on a page that has a Fill command."""

    def draw_heading(self, screen: Canvas, words: str) -> None:
        """Draw the panel's heading."""
        screen.text(PANEL.left + 8, PANEL.top + 4, widgets.fit(words, 25), YELLOW)

    def draw_text(self, screen: Canvas, top: int, words: str) -> None:
        """Draw wrapped text in the panel, from `top` down."""
        for n, line in enumerate(widgets.wrap(words, 25)):
            screen.text(PANEL.left + 8, top + 16 * n, line, GREY)


def brush_boxes(count: int, area: Rect) -> list[Rect]:
    """Return the largest square boxes of which so many fit an area, in rows."""
    side = max(side for side in range(1, area.height + 1) if (area.width // side) * (area.height // side) >= count)
    return boxes(count, area.width // side, area.top, side, side)


def flooded(picture: bytes, width: int, start: Cell) -> list[Cell]:
    """List the cells that a flood fill from `start` reaches."""
    wanted = picture[start[1] * width + start[0]]
    cells = [start]
    seen = {start}
    inside = Rect.sized(0, 0, width, len(picture) // width)
    for x, y in cells:
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if inside.holds(*near) and near not in seen and picture[near[1] * width + near[0]] == wanted:
                seen.add(near)
                cells.append(near)
    return cells
