"""Draws the map from a view."""

from collections.abc import Iterable

import numpy as np

from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import MAP_HEIGHT, MAP_WIDTH, SHAPE, corner
from games.boardwarfare.rules.state import Unit, View
from retro.toolkit.session import Session
from vga import Pixels

MARKER_WIDTH = MARKER_HEIGHT = 22


class Painter:
    def __init__(self, session: Session) -> None:
        self.replaced = ""

    def scene(
        self, view: View, left: int, top: int, width: int, height: int, *,
        grid: bool = True, monuments: bool = True, units: Iterable[Unit] | None = None,
    ) -> Pixels:
        whole = np.zeros((MAP_HEIGHT, MAP_WIDTH), np.uint8)
        for hex_, terrain in enumerate(view.terrain):
            x, y = corner(hex_)
            whole[y : y + 28, x : x + 32][SHAPE] = (10, 13, 9, 11, 9, 8, 8, 12, 1, 2, 15, 14, 3)[terrain]
        for unit in view.units if units is None else units:
            x, y = corner(unit.hex)
            whole[y + 3 : y + 25, x + 5 : x + 27] = self.marker(unit, view)
        return whole[top : top + height, left : left + width]

    def marker(self, unit: Unit, view: View) -> Pixels:
        return np.full((MARKER_HEIGHT, MARKER_WIDTH), look.TEAM_COLOURS[unit.team], np.uint8)

    def master_map(self, view: View) -> Pixels:
        return self.scene(view, 0, 0, MAP_WIDTH, MAP_HEIGHT)[::9, ::8][:120, :180]

    def whole_map(self, view: View) -> Pixels:
        return self.scene(view, 0, 0, MAP_WIDTH, MAP_HEIGHT)[::3, ::3]
