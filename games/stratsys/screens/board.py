"""The map with its units, and the marks that help to read it."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.state import Square, Unit, View
from games.stratsys.screens.look import BLACK, BOARD, CYAN, GREY, TEAM_COLOURS, WHITE, YELLOW, Look
from vga import Canvas, LineStyle, Pixels

MAP = BOARD.moved(8, 32)
_PITCH = 640
_DOT = np.array([[0], [1], [_PITCH], [_PITCH + 1]])
"""Two pixels by two, as places in the screen's rows laid end to end."""


class Board:
    def __init__(self, screen: Canvas, look: Look) -> None:
        self.screen = screen
        self.look = look
        self.grid = look.grid
        self.wrecks: list[Unit] = []
        """The units lost in this turn and the one before, so that a player sees what he missed."""
        self._ground: tuple[list[Unit], Pixels] | None = None

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square under a pixel of the screen."""
        return self.grid.square_at(x - MAP.left, y - MAP.top)

    def draw(self, units: Iterable[Unit], selected: Unit | None = None) -> None:
        with self.screen.viewport(MAP):
            self._draw_ground()
            self._draw_units(list(units))
            if selected:
                self._frame(selected.square, WHITE)

    def _draw_ground(self) -> None:
        """With its wrecks. They seldom change, so the picture is kept."""
        screen = self.screen
        if self._ground and self._ground[0] == self.wrecks:
            screen.pixels[MAP.slices] = self._ground[1]
            return
        screen.bar(BOARD, BLACK)
        screen.put_image(self.grid.margin, self.grid.margin, self.look.map)
        for wreck in self.wrecks:
            left, top, right, bottom = self.grid.rect_of(wreck.square).inset(2)
            for shift, colour in ((1, BLACK), (0, TEAM_COLOURS[wreck.team])):
                screen.line((left + shift, top), (right + shift, bottom), colour)
                screen.line((left + shift, bottom), (right + shift, top), colour)
        self._ground = self.wrecks.copy(), screen.pixels[MAP.slices].copy()

    def _draw_units(self, units: list[Unit]) -> None:
        """All at once, since there may be 200."""
        if units:
            side, area = self.grid.side, self.grid.area.moved(MAP.left, MAP.top)
            squares = self.screen.pixels[area.slices].reshape(MAP_SIDE, side, MAP_SIDE, side).swapaxes(1, 2)
            at = [unit.y - 1 for unit in units], [unit.x - 1 for unit in units]
            icons = np.array([self.look.on_board(unit) for unit in units])
            squares[at] = np.where(icons, icons, squares[at])

    def mark_reach(self, view: View, unit: Unit) -> None:
        """A dot on each square that a unit can move to: in this turn, or an enemy in his next."""
        mp = view.mp if unit.team == view.to_move else play.allowance(view, unit.team)
        squares = play.reach(view, unit, mp)
        del squares[unit.square]
        side = self.grid.side
        xs, ys = (np.fromiter(chain(*squares), int).reshape(-1, 2).T - 1) * side + self.grid.margin
        corners, pixels = (MAP.top + ys) * _PITCH + MAP.left + xs, self.screen.pixels.reshape(-1)
        # Not in the team's colour, among which its small units would be lost.
        for by, colour in ((side // 2, BLACK), (side // 2 - 1, CYAN if unit.team == view.to_move else GREY)):
            pixels[corners + (_DOT + by * (_PITCH + 1))] = colour

    def mark_range(self, view: View, unit: Unit, aimed_at: Unit | None) -> None:
        with self.screen.viewport(MAP):
            squares = min(view.figures_of(unit).range, MAP_SIDE)
            box = self.grid.rect_of(unit.square).inset(-squares * self.grid.side)
            self.screen.rectangle(box, YELLOW, LineStyle.DOTTED)
            for target in play.targets(view, unit):
                self._frame(target.square, YELLOW)
            if aimed_at:
                x, y = self.grid.rect_of(aimed_at.square).centre
                self.screen.circle(x, y, 10, WHITE)
                for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    self.screen.line((x + 8 * dx, y + 8 * dy), (x + 14 * dx, y + 14 * dy), WHITE)

    def _frame(self, square: Square, colour: int) -> None:
        self.screen.rectangle(self.grid.rect_of(square).inset(-2), BLACK)
        self.screen.rectangle(self.grid.rect_of(square).inset(-1), colour)
