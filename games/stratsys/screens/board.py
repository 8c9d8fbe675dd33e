"""Draws the map with its units, and the overlays for reach, range and targets."""

from collections.abc import Sequence

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.state import Square, Unit, View
from games.stratsys.screens.look import BLACK, BOARD, CYAN, GREY, TEAM_COLOURS, WHITE, YELLOW, Look
from vga import Canvas, LineStyle, Pixels

MAP = BOARD.moved(8, 32)
"""The board's rectangle on the screen."""
_DOT_SIDE = 2


class Board:
    """The part of the battle screen that shows the map."""

    def __init__(self, screen: Canvas, look: Look) -> None:
        self.screen = screen
        self.look = look
        self.grid = look.grid
        self.wrecks: list[Unit] = []
        """The units lost in this turn and the one before, so that a player sees what he missed."""
        self._ground: Pixels | None = None
        self._wrecks_in_ground: list[Unit] = []

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square under a pixel of the screen."""
        return self.grid.square_at(x - MAP.left, y - MAP.top)

    def draw(self, units: Sequence[Unit], selected: Unit | None = None) -> None:
        """Draw the ground, the wrecks and the units, with a frame round the selected one."""
        with self.screen.viewport(MAP):
            self.screen.put_image(0, 0, self._with_units(self._ground_picture(), units))
            if selected:
                self._draw_frame(selected.square, WHITE)

    def _ground_picture(self) -> Pixels:
        """Return the board with its wrecks and no units. It is kept, and drawn anew only when the wrecks change."""
        if self._ground is None or self._wrecks_in_ground != self.wrecks:
            screen = self.screen
            screen.bar(BOARD, BLACK)
            screen.put_image(self.grid.margin, self.grid.margin, self.look.map)
            for wreck in self.wrecks:
                left, top, right, bottom = self.grid.rect_of(wreck.square).inset(2)
                for shift, colour in ((1, BLACK), (0, TEAM_COLOURS[wreck.team])):
                    screen.line((left + shift, top), (right + shift, bottom), colour)
                    screen.line((left + shift, bottom), (right + shift, top), colour)
            self._ground = screen.get_image(BOARD)
            self._wrecks_in_ground = self.wrecks.copy()
        return self._ground

    def _with_units(self, ground: Pixels, units: Sequence[Unit]) -> Pixels:
        """Return a copy of the ground with the units on it. They are added all at once, since there may be 200."""
        picture = ground.copy()
        if units:
            side = self.grid.side
            squares = picture[self.grid.area.slices].reshape(MAP_SIDE, side, MAP_SIDE, side).swapaxes(1, 2)
            at = [unit.y - 1 for unit in units], [unit.x - 1 for unit in units]
            icons = np.array([self.look.on_board(unit) for unit in units])
            squares[at] = np.where(icons, icons, squares[at])
        return picture

    def draw_reach(self, view: View, unit: Unit) -> None:
        """Draw a dot on each square that a unit can move to in this turn, or an enemy in its next."""
        is_own = unit.team == view.to_move
        squares = play.reach(view, unit, view.mp if is_own else play.allowance(view, unit.team))
        del squares[unit.square]
        if not squares:
            return
        # One stencil holds all the dots, since there may be over a thousand.
        side = self.grid.side
        xs, ys = zip(*squares, strict=True)
        west, north = min(xs), min(ys)
        rows, columns = max(ys) - north + 1, max(xs) - west + 1
        dots = np.zeros((rows, side, columns, side), bool)
        dots[np.array(ys) - north, :_DOT_SIDE, np.array(xs) - west, :_DOT_SIDE] = True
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
                x, y = self.grid.rect_of(aimed_at.square).centre
                self.screen.circle(x, y, 10, WHITE)
                for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    self.screen.line((x + 8 * dx, y + 8 * dy), (x + 14 * dx, y + 14 * dy), WHITE)

    def _draw_frame(self, square: Square, colour: int) -> None:
        self.screen.rectangle(self.grid.rect_of(square).inset(-2), BLACK)
        self.screen.rectangle(self.grid.rect_of(square).inset(-1), colour)
