"""The map with its units, and the marks that help to read it."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from formats.stratsys.grid import ICON_SIDE
from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.state import Square, Unit, View
from games.stratsys.screens.look import BLACK, CYAN, GREY, TEAM_COLOURS, WHITE, YELLOW, Look
from vga import Canvas, LineStyle, Pixels, Rect

MAP = Rect.sized(8, 32, MAP_SIDE * ICON_SIDE, MAP_SIDE * ICON_SIDE)
_PITCH = 640
_DOT = np.array([[0], [1], [_PITCH], [_PITCH + 1]])
"""Two pixels by two, as places in the screen's rows laid end to end."""


def rect_of(square: Square) -> Rect:
    """Counted from the map's corner."""
    return Rect.sized((square[0] - 1) * ICON_SIDE, (square[1] - 1) * ICON_SIDE, ICON_SIDE, ICON_SIDE)


def square_at(x: int, y: int) -> Square | None:
    """The square under a pixel of the screen."""
    return ((x - MAP.left) // ICON_SIDE + 1, (y - MAP.top) // ICON_SIDE + 1) if MAP.holds(x, y) else None


class Board:
    def __init__(self, screen: Canvas, look: Look) -> None:
        self.screen = screen
        self.look = look
        self.wrecks: list[Unit] = []
        """The units lost in this turn and the one before, so that a player sees what he missed."""
        self._ground: tuple[list[Unit], Pixels] | None = None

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
        screen.put_image(0, 0, self.look.map)
        for wreck in self.wrecks:
            left, top, right, bottom = rect_of(wreck.square).inset(2)
            for shift, colour in ((1, BLACK), (0, TEAM_COLOURS[wreck.team])):
                screen.line((left + shift, top), (right + shift, bottom), colour)
                screen.line((left + shift, bottom), (right + shift, top), colour)
        self._ground = self.wrecks.copy(), screen.pixels[MAP.slices].copy()

    def _draw_units(self, units: list[Unit]) -> None:
        """All at once, since there may be 200."""
        if units:
            squares = self.screen.pixels[MAP.slices].reshape(MAP_SIDE, ICON_SIDE, MAP_SIDE, ICON_SIDE).swapaxes(1, 2)
            at = [unit.y - 1 for unit in units], [unit.x - 1 for unit in units]
            icons = np.array([self.look.icon(unit.team, unit.type) for unit in units])
            squares[at] = np.where(icons, icons, squares[at])

    def mark_reach(self, view: View, unit: Unit) -> None:
        """A dot on each square that a unit can move to: in this turn, or an enemy in his next."""
        mp = view.mp if unit.team == view.to_move else play.allowance(view, unit.team)
        squares = play.reach(view, unit, mp)
        del squares[unit.square]
        xs, ys = (np.fromiter(chain(*squares), int).reshape(-1, 2).T - 1) * ICON_SIDE
        corners, pixels = (MAP.top + ys) * _PITCH + MAP.left + xs, self.screen.pixels.reshape(-1)
        # Not in the team's colour, among which its small units would be lost.
        for by, colour in ((5, BLACK), (4, CYAN if unit.team == view.to_move else GREY)):
            pixels[corners + (_DOT + by * (_PITCH + 1))] = colour

    def mark_range(self, view: View, unit: Unit, aimed_at: Unit | None) -> None:
        with self.screen.viewport(MAP):
            squares = min(view.figures_of(unit).range, MAP_SIDE)
            self.screen.rectangle(rect_of(unit.square).inset(-squares * ICON_SIDE), YELLOW, LineStyle.DOTTED)
            for target in play.targets(view, unit):
                self._frame(target.square, YELLOW)
            if aimed_at:
                x, y = rect_of(aimed_at.square).centre
                self.screen.circle(x, y, 10, WHITE)
                for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    self.screen.line((x + 8 * dx, y + 8 * dy), (x + 14 * dx, y + 14 * dy), WHITE)

    def _frame(self, square: Square, colour: int) -> None:
        self.screen.rectangle(rect_of(square).inset(-2), BLACK)
        self.screen.rectangle(rect_of(square).inset(-1), colour)
