"""Draws the map with its units, and the overlays for reach, range and targets."""

from collections.abc import Sequence

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.actions import Move
from games.stratsys.rules.state import COMMANDER, LEADER, Square, Unit, View
from games.stratsys.screens.look import BLACK, BOARD, CYAN, GREY, WHITE, YELLOW, Grid, Look
from retro.ui.sprites import CLEAR, enlarged, outlined, painted, resized
from vga import Canvas, LineStyle, Pixels, Rect

MAP = BOARD.moved(8, 32)
"""The board's rectangle on the screen."""
RANK_MARKS = {
    LEADER: outlined(painted(["#.#.#", "#####", "#####"], {"#": YELLOW}), BLACK),
    COMMANDER: outlined(painted(["..#..", ".###.", "##.##"], {"#": WHITE}), BLACK),
}
"""A crown and a chevron, which stand over units of those ranks."""
_DOT_SIDE = 2
_ZOOM = 2
_SCROLL_BORDER = 2


class Board:
    """The part of the battle screen that shows the map: all of it, or a part at twice the size."""

    def __init__(self, screen: Canvas, look: Look) -> None:
        self.screen = screen
        self.look = look
        self.grid = look.grid
        self.wrecks: list[Unit] = []
        """The units lost in this turn and the one before, so that a player sees what he missed."""
        self._focus: Square = (1, 1)
        sides = look.grid.side, look.grid.side * _ZOOM
        self._maps = {side: look.picture(side) for side in sides}
        self._icons = {side: resized(look.sides.icons, side, side) for side in sides}
        self._ground: Pixels | None = None
        self._in_ground: tuple[Grid, list[Unit]] | None = None

    @property
    def is_zoomed(self) -> bool:
        """Whether the map is shown at twice its size."""
        return self.grid.side != self.look.grid.side

    def switch_zoom(self) -> None:
        """Show the map at twice its size, round the square last brought into view, or whole again."""
        self.grid = self.look.grid if self.is_zoomed else Grid(self.grid.side * _ZOOM).centred_on(self._focus)

    def centre_on(self, square: Square) -> None:
        """Scroll a square to the middle, as far as the map allows."""
        self.grid = self.grid.centred_on(square)

    def bring_into_view(self, square: Square) -> None:
        """Scroll to a square, unless it is well in view."""
        self._focus = square
        if not self.grid.shows(square, _SCROLL_BORDER):
            self.centre_on(square)

    def scroll(self, right: int, down: int) -> None:
        """Scroll by so many squares."""
        (x, y), half = self.grid.first, self.grid.count // 2
        self.centre_on((x + half + right, y + half + down))

    def rects_of(self, units: Sequence[Unit]) -> list[Rect]:
        """Return the rectangles on the screen of those of some units that are in view."""
        shown = (unit.square for unit in units if self.grid.shows(unit.square))
        return [self.grid.rect_of(square).moved(MAP.left, MAP.top) for square in shown]

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square under a pixel of the screen."""
        return self.grid.square_at(x - MAP.left, y - MAP.top)

    def draw(self, view: View, selected: Square | None = None) -> None:
        """Draw the ground, the wrecks and the units with their ranks' marks, and a frame round the selected square."""
        units = [unit for unit in view.units if self.grid.shows(unit.square)] if self.is_zoomed else view.units
        with self.screen.viewport(MAP):
            self.screen.put_image(0, 0, self._with_units(self._ground_picture(), units))
            if selected:
                self._draw_frame(selected, WHITE)
            for unit in units:
                if (mark := RANK_MARKS.get(view.figures_of(unit).rank)) is not None:
                    self._draw_mark(unit, enlarged(mark, _ZOOM) if self.is_zoomed else mark)

    def _draw_mark(self, unit: Unit, mark: Pixels) -> None:
        height, width = mark.shape
        square = self.grid.rect_of(unit.square)
        self.screen.sprite(square.centred(width, 1).left, max(0, square.top - height), mark, CLEAR)

    def _ground_picture(self) -> Pixels:
        """Return the board with its wrecks and no units. It is kept until the wrecks or the shown squares change."""
        if self._ground is None or self._in_ground != (self.grid, self.wrecks):
            screen, grid = self.screen, self.grid
            left, top = ((n - 1) * grid.side for n in grid.first)
            screen.bar(BOARD, BLACK)
            shown = self._maps[grid.side][top : top + grid.area.height, left : left + grid.area.width]
            screen.put_image(grid.margin, grid.margin, shown)
            for wreck in self.wrecks:
                left, top, right, bottom = grid.rect_of(wreck.square).inset(2)
                for shift, colour in ((1, BLACK), (0, self.look.team_colours[wreck.team])):
                    screen.line((left + shift, top), (right + shift, bottom), colour)
                    screen.line((left + shift, bottom), (right + shift, top), colour)
            self._ground = screen.get_image(BOARD)
            self._in_ground = grid, self.wrecks.copy()
        return self._ground

    def _with_units(self, ground: Pixels, units: Sequence[Unit]) -> Pixels:
        """Return a copy of the ground with the units on it. They are added all at once, since there may be 200."""
        picture = ground.copy()
        if units:
            side, count, (west, north) = self.grid.side, self.grid.count, self.grid.first
            squares = picture[self.grid.area.slices].reshape(count, side, count, side).swapaxes(1, 2)
            at = [unit.y - north for unit in units], [unit.x - west for unit in units]
            icons = self._icons[side][[unit.team - 1 for unit in units], [unit.type - 1 for unit in units]]
            squares[at] = np.where(icons, icons, squares[at])
        return picture

    def draw_walk(self, steps: Sequence[Move]) -> None:
        """Draw the line that a unit would walk along."""
        points = [self.grid.rect_of(step.to).centre for step in steps]
        with self.screen.viewport(MAP):
            self.screen.polyline([points[0], *points], WHITE)
            self.screen.rectangle(self.grid.rect_of(steps[-1].to).inset(1), WHITE)

    def draw_reach(self, view: View, unit: Unit) -> None:
        """Draw a dot on each square that a unit can move to in this turn, or an enemy in its next."""
        is_own = unit.team == view.to_move
        squares = play.reach(view, unit, view.mp if is_own else play.allowance(view, unit.team))
        del squares[unit.square]
        if self.is_zoomed:
            squares = {square: cost for square, cost in squares.items() if self.grid.shows(square)}
        if not squares:
            return
        # One stencil holds all the dots, since there may be over a thousand.
        side = self.grid.side
        xs, ys = zip(*squares, strict=True)
        west, north = min(xs), min(ys)
        rows, columns = max(ys) - north + 1, max(xs) - west + 1
        dots = np.zeros((rows, side, columns, side), bool)
        dot = _DOT_SIDE + self.is_zoomed
        dots[np.array(ys) - north, :dot, np.array(xs) - west, :dot] = True
        stencil = dots.reshape(rows * side, columns * side)
        corner = self.grid.rect_of((west, north)).moved(MAP.left + side // 2, MAP.top + side // 2)
        self.screen.stencil(corner.left, corner.top, stencil, BLACK)
        # Dots in the team's colour would hide its small units.
        self.screen.stencil(corner.left - 1, corner.top - 1, stencil, CYAN if is_own else GREY)

    def draw_range(self, view: View, unit: Unit, aimed_at: Unit | None) -> None:
        """Draw the box of a unit's range, a frame round each of its targets, and a sight on the one aimed at."""
        with self.screen.viewport(MAP):
            squares = min(view.figures_of(unit).range, MAP_SIDE)
            box = self.grid.rect_of(unit.square).inset(-squares * self.grid.side)
            self.screen.rectangle(box, YELLOW, LineStyle.DOTTED)
            for target in play.targets(view, unit):
                self._draw_frame(target.square, YELLOW)
        if aimed_at:
            self.draw_sight(aimed_at.square)

    def draw_sight(self, square: Square) -> None:
        """Draw a ring with cross hairs round a square."""
        x, y = self.grid.rect_of(square).centre
        radius = 16 if self.is_zoomed else 10
        inner, outer = radius - 2, radius + 4
        with self.screen.viewport(MAP):
            self.screen.circle(x, y, radius + 1, BLACK)
            self.screen.circle(x, y, radius, WHITE)
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                self.screen.line((x + inner * dx, y + inner * dy), (x + outer * dx, y + outer * dy), WHITE)

    def _draw_frame(self, square: Square, colour: int) -> None:
        # A frame that touched a yellow counter would be lost in it.
        inner, outer = (BLACK, colour) if self.look.sides.is_safe else (colour, BLACK)
        self.screen.rectangle(self.grid.rect_of(square).inset(-2), outer)
        self.screen.rectangle(self.grid.rect_of(square).inset(-1), inner)
