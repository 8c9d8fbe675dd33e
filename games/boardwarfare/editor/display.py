"""The editor's screen: the map with its start and reinforcement hexes, the palette and the master map."""

from collections.abc import Sequence

import numpy as np

from formats.boardwarfare import BLUE_ENTRY, BLUE_START, RED_ENTRY, RED_START, Map
from games.boardwarfare.art import theme
from games.boardwarfare.editor import tools
from games.boardwarfare.editor.icons import as_view, icon
from games.boardwarfare.editor.tools import TOOLS, Tool
from games.boardwarfare.options import GRID
from games.boardwarfare.rules.hexes import BY_SIDE, xy
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.map_window import MapWindow
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Rect

_SETUP_COLOURS = {BLUE_ENTRY: theme.BLUE, RED_ENTRY: theme.RED, BLUE_START: theme.BLUE, RED_START: theme.RED}
_STARTS = BLUE_START | RED_START
_CORNERS = ((0, 1), (1, 2), (2, 3), (5, 0), (4, 5), (3, 4))
"""The ends of each side, among the corners of a hex's outline."""


class EditorDisplay(MapWindow):
    """The map editor's screen, which is drawn in three parts: the map, the palette and the texts."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        panel = self.layout.tallies._replace(bottom=self.layout.master.top).moved(0, -1)
        width, height = panel.width // 2 + 2, panel.height // ((len(TOOLS) + 1) // 2)
        self._cells = [
            Rect.sized(panel.left - 1 + n % 2 * width, panel.top + n // 2 * height, width - 1, height)
            for n in range(len(TOOLS))
        ]
        self._icon_size = min(height - 2, self.geometry.hex_height)
        self._icons = [icon(context.painter, tool, self._icon_size) for tool in TOOLS]

    def tool_at(self, x: int, y: int) -> Tool | None:
        """Return the palette's tool at a pixel of the screen, if there is one."""
        return next((tool for tool, cell in zip(TOOLS, self._cells, strict=True) if cell.holds(x, y)), None)

    def draw(self, map_: Map, area: Sequence[int], is_rectangle: bool) -> None:
        """Clear the screen, and draw the map with a border round `area`, which is what the tool would change."""
        screen, view = self._screen, as_view(map_)
        screen.clear(theme.DARK_GREY)
        widgets.bevel(screen, self.layout.map.inset(-1), theme.BLACK, theme.GREY)
        size = self.layout.map.width, self.layout.map.height
        grid = bool(self._context.preferences[GRID])
        master = self._context.painter.master_map(view)
        with screen.viewport(self.layout.map):
            screen.put_image(0, 0, self._context.painter.scene(view, self.left, self.top, *size, grid=grid))
            for hex_ in _setup_hexes(map_):
                if self.layout.map.inset(-self._icon_size).holds(*self.screen_point(hex_)):
                    self._draw_setup_hex(*self._window_point(hex_), map_.marks[hex_])
                x, y = xy(hex_)
                master[y * self.geometry.cell + x % 2 :, x * self.geometry.cell :][:2, :2] = _team_colour(
                    map_.marks[hex_]
                )
            self._draw_border(area, theme.YELLOW if is_rectangle else theme.WHITE)
            if self.cursor is not None:
                self._draw_border([self.cursor], theme.WHITE)
        self._draw_master(master)

    def draw_palette(self, chosen: Tool, brush_radius: int) -> None:
        """Draw every tool with its icon, key and caption, and highlight the chosen one."""
        screen = self._screen
        for tool, cell, picture in zip(TOOLS, self._cells, self._icons, strict=True):
            key_ink, ink = (theme.DARK_RED, theme.BLACK) if tool is chosen else (theme.YELLOW, theme.WHITE)
            screen.bar(cell._replace(bottom=cell.bottom - 1), theme.YELLOW if tool is chosen else theme.BLACK)
            screen.put_image(cell.left + 1, cell.top + 1, picture[1:])
            x, y = cell.left + 1 + self._icon_size // 2, cell.top + self._icon_size // 2
            if tool.feature and tool.feature.replaces:
                self._draw_setup_hex(x, y, tool.feature.bit)
            elif tool in (tools.ERASE_ROAD, tools.ERASE_LABEL):
                screen.line((x - 7, y - 7), (x + 7, y + 7), theme.RED, thick=True)
                screen.line((x - 7, y + 7), (x + 7, y - 7), theme.RED, thick=True)
            elif tool is tools.SIZE:
                self._draw_dot(x, y, 3 + 2 * brush_radius, theme.WHITE)
            elif tool is tools.POINT:
                arrow = ((-4, -8), (6, 2), (2, 2), (4, 7), (1, 8), (-1, 3), (-4, 6))
                screen.fill_polygon([(x + dx, y + dy) for dx, dy in arrow], theme.WHITE, outline=theme.BLACK)
            upper, _, lower = tool.caption.rpartition("\n")
            left = cell.left + self._icon_size + 4
            key = tool.key if tool is tools.POINT else tool.key.lower()
            screen.text(left, cell.top + 3, key, key_ink, self.layout.font)
            screen.text(left + 16, cell.top + 3, upper, ink, self.layout.font)
            screen.text(left, cell.top + 3 + self.layout.line, lower, ink, self.layout.font)

    def draw_texts(
        self, headline: str, prompt: str, message: str, status: Sequence[str], buttons: list[Button]
    ) -> None:
        """Draw the buttons, and the lines above the map and below it. A message takes the prompt's place."""
        screen = self._screen
        self._draw_message((headline, theme.SAND), (message or prompt, theme.YELLOW if message else theme.WHITE))
        widgets.draw_buttons(screen, buttons, theme.STYLE)
        area, font = self.layout.status, self.layout.font
        screen.bar(area, theme.BLACK)
        screen.text(4, area.top + 1, widgets.fit(status[0], area.width // 8 - 1), theme.WHITE, font)
        second = self.layout.buttons.bottom - font.height - 3
        screen.text(4, second, widgets.fit(status[1], self.layout.buttons.width // 8), theme.LIGHT_GREY, font)

    async def show_whole_map(self, map_: Map) -> None:
        """Show all of the map, with its start and reinforcement hexes, until a key or a click."""
        picture = self._context.painter.whole_map(as_view(map_))
        height, width = picture.shape
        for hex_ in _setup_hexes(map_):
            x, y = self.geometry.centre(hex_)
            square = picture[y * height // self.geometry.map_height - 3 :, x * width // self.geometry.map_width - 3 :][
                :6, :6
            ]
            square[:] = theme.BLACK if map_.marks[hex_] & _STARTS else theme.WHITE
            square[1:-1, 1:-1] = _team_colour(map_.marks[hex_])
        await self.show_overview(picture, map_.title)

    def _draw_setup_hex(self, x: int, y: int, marks: int) -> None:
        """Draw a dot for a start hex, and a square for a reinforcement hex."""
        for bit, colour in _SETUP_COLOURS.items():
            if marks & bit & _STARTS:
                self._draw_dot(x, y, 5, colour)
            elif marks & bit:
                box = Rect(x - 8, y - 8, x + 8, y + 8)
                for by, ink in enumerate((theme.WHITE, colour, colour)):
                    self._screen.rectangle(box.inset(by), ink)

    def _draw_dot(self, x: int, y: int, radius: int, colour: int) -> None:
        self._screen.fill_ellipse(x, y, radius, radius, colour)
        self._screen.circle(x, y, radius, theme.BLACK)

    def _draw_border(self, area: Sequence[int], colour: int) -> None:
        """Draw a line round the outside of a group of hexes."""
        inside = set(area)
        edges = []
        for hex_ in area:
            outer = [ends for ends, other in zip(_CORNERS, BY_SIDE[hex_], strict=True) if other not in inside]
            if outer and self.layout.map.inset(-self._icon_size).holds(*self.screen_point(hex_)):
                corners = self._outline(hex_)
                edges += [(corners[one], corners[other]) for one, other in outer]
        # The shadow shows it on snow and sand.
        for by, ink in ((1, theme.BLACK), (0, colour)):
            for (x, y), (far_x, far_y) in edges:
                self._screen.line((x + by, y + by), (far_x + by, far_y + by), ink, thick=True)


def _setup_hexes(map_: Map) -> list[int]:
    """Return the start and reinforcement hexes of both teams."""
    return list(np.flatnonzero(np.frombuffer(map_.marks, np.uint8) & sum(_SETUP_COLOURS)).tolist())


def _team_colour(marks: int) -> int:
    return theme.RED if marks & (RED_START | RED_ENTRY) else theme.BLUE
