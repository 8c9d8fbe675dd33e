"""The screen of a game in play: the map, the message lines, the buttons and the side panel (BW-123, BW-125)."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.boardwarfare.art import theme
from games.boardwarfare.options import GRID, MONUMENTS
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View
from games.boardwarfare.screens.battle import panel, words
from games.boardwarfare.screens.battle.overlays import Overlays, with_dots
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.layout import Layout
from games.boardwarfare.ui.map_window import MapWindow
from games.boardwarfare.ui.parts import Choice, button_rows, team_bar
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import FONT_8X8, Canvas, Pixels, Rect

_LINE_GAP = 9
"""The pixels by which a line stops short of a marker's middle."""
_EXPLOSION = (
    *((0, -17), (4, -6), (14, -12), (8, -1), (17, 5), (6, 6)),
    *((7, 17), (-1, 8), (-12, 14), (-7, 3), (-17, -3), (-5, -6)),
)


_FIXED_CHOICES = ("View", "V"), ("Help", "H"), ("Menu", "M")
_AID_CHOICES = ("Undo", "U"), ("Log", "L"), ("Replay", "R"), ("Resign", "I")
_WATCHING_CHOICES = ("View", "V"), ("Help", "H"), ("Stop", "M")


class _Painted(NamedTuple):
    """The window's scene and the master map, with what they were painted from."""

    view: View
    settings: tuple[int, int, bool, bool]
    scene: Pixels
    master: Pixels


class _Dotted(NamedTuple):
    """A scene with dots and yellow spots on it, with what it was made from."""

    scene: Pixels
    dots: dict[int, int]
    ready: list[int]
    picture: Pixels


class _CursorImages(NamedTuple):
    """The pixels around the cursor with it and without, and their corner on the screen."""

    left: int
    top: int
    shown: Pixels
    hidden: Pixels


class Display(MapWindow):
    """The screen of a game in play. Callers set its attributes to what it is to show, and then call `draw`."""

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context)
        self.view = view
        self.overlays = Overlays()
        self.message = ""
        """What has just happened, for the upper line."""
        self.headline = ""
        """What the upper line says while there is no message."""
        self.prompt = ""
        """What to do next, for the lower line."""
        self.team = view.to_move
        self.phase = str(view.phase)
        self.buttons: list[Button] = []
        self.offers_aids = False
        """Whether a person is choosing an action, and so has Undo, Log, Replay and Resign."""
        self.draw_over_map: Callable[[], None] = lambda: None
        """Draws what lies on top of the map."""
        self._painted: _Painted | None = None
        self._dotted: _Dotted | None = None
        self._cursor_images: _CursorImages | None = None
        self.set_buttons()

    def set_buttons(self, *choices: Choice) -> None:
        """Set the buttons that stand beside View, Help and Menu."""
        fixed = _WATCHING_CHOICES if self._context.session.is_watching else _FIXED_CHOICES
        buttons = button_rows(self.layout.buttons, choices, (*_AID_CHOICES, *fixed) if self.offers_aids else fixed)
        can_undo = self._context.session.can_undo
        self.buttons = [button._replace(enabled=can_undo) if button.key == "U" else button for button in buttons]

    def set_units(self, units: dict[int, Unit]) -> None:
        """Show these units in place of the view's, while an action is animated."""
        self.view = replace(self.view, units=tuple(units.values()))

    def visible_unit(self, hex_: int) -> Unit | None:
        """Return the unit on a hex if the player can see it.

        With partial sight a view holds hidden units too, of which a click must tell nothing (BW-60).
        """
        unit = self.view.unit_at(hex_)
        return unit if unit and (unit.team == self.view.seat or self.view.seen[hex_]) else None

    def draw(self) -> None:
        """Draw the whole screen."""
        screen, view, overlays = self._screen, self.view, self.overlays
        screen.clear(theme.DARK_GREY)
        upper_ink = theme.YELLOW if self.message else theme.SAND
        self._draw_message((self.message or self.headline, upper_ink), (self.prompt, theme.WHITE))
        widgets.bevel(screen, self.layout.map.inset(-1), theme.BLACK, theme.GREY)
        widgets.draw_buttons(screen, self.buttons, theme.STYLE)
        self._draw_status()
        panel.draw_tallies(screen, self.layout, view)
        panel.draw_card(self._context, self.layout.selected, view, overlays.selected, "No unit selected")
        panel.draw_card(self._context, self.layout.target, view, overlays.target, "No target")
        panel.draw_odds(screen, self.layout, overlays.odds, self._distance(), overlays.losses)
        panel.draw_income(screen, self.layout, view)
        panel.draw_graph(screen, self.layout, view)
        self.draw_window()

    def draw_window(self) -> None:
        """Draw the window and the master map, which is all that scrolling changes."""
        painted = self._paint()
        self._draw_master(painted.master)
        self._draw_map(painted.scene)
        self.draw_over_map()

    def blink(self, show_cursor: bool) -> None:
        """Show or hide the cursor. Nothing else may have changed since `draw`."""
        if images := self._cursor_images:
            self._screen.put_image(images.left, images.top, images.shown if show_cursor else images.hidden)
            self.draw_over_map()

    def _distance(self) -> int | None:
        """Return the distance from the selected unit to its target, or else to the cursor."""
        selected, target = self.overlays.selected, self.overlays.target
        end = target.hex if target else self.cursor
        return distance(selected.hex, end) if selected and end is not None else None

    def _paint(self) -> _Painted:
        """Return the scene and the master map. They are cached, so that a blink or a message does not paint them."""
        painter, preferences, view, cached = self._context.painter, self._context.preferences, self.view, self._painted
        grid, monuments = bool(preferences[GRID]), bool(preferences[MONUMENTS])
        settings = self.left, self.top, grid, monuments
        if cached and cached.view is view and cached.settings == settings:
            return cached
        # Picture hexes are too slow to paint while the map scrolls.
        if self.layout.is_large and not (cached and cached.view.round == view.round):
            painter.paint_ahead(view, grid=grid, monuments=monuments)
        size = self.layout.map.width, self.layout.map.height
        scene = painter.scene(view, self.left, self.top, *size, grid=grid, monuments=monuments)
        master = cached.master if cached and cached.view is view else painter.master_map(view)
        self._painted = _Painted(view, settings, scene, master)
        return self._painted

    def _add_dots(self, scene: Pixels) -> Pixels:
        """Return the scene with the dots and yellow spots on it. The last one is cached."""
        dots, ready, cached = dict(self.overlays.dots), list(self.overlays.ready), self._dotted
        if not dots and not ready:
            return scene
        if cached and cached.scene is scene and cached.dots == dots and cached.ready == ready:
            return cached.picture
        self._dotted = _Dotted(scene, dots, ready, with_dots(scene, self.geometry, self.left, self.top, dots, ready))
        return self._dotted.picture

    def _draw_map(self, scene: Pixels) -> None:
        screen, overlays = self._screen, self.overlays
        with screen.viewport(self.layout.map):
            screen.put_image(0, 0, self._add_dots(scene))
            self._draw_orders()
            for start, end, colour in overlays.lines:
                self._draw_line(start, end, colour)
            for hex_, colour in overlays.rings.items():
                screen.polygon(self._outline(hex_), colour, thick=True)
            if overlays.selected:
                screen.polygon(self._outline(overlays.selected.hex), theme.YELLOW, thick=True)
            for unit in overlays.moving:
                self._context.draw_marker(*self._window_point(unit.hex), unit, self.view)
            if overlays.explosion is not None:
                self._draw_explosion(overlays.explosion)
            self._draw_tags()
            self._cursor_images = None if self.cursor is None else self._draw_cursor(self.cursor)

    def _draw_cursor(self, hex_: int) -> _CursorImages:
        """Draw the cursor, and return the images that make it blink."""
        screen, selected = self._screen, self.overlays.selected
        window = self.layout.map.moved(-self.layout.map.left, -self.layout.map.top)
        box = self._box(hex_, self.geometry.hex_width, self.geometry.hex_height).inset(-1).within(window)
        hidden = screen.get_image(box)
        if not selected or selected.hex != hex_:
            screen.polygon(self._outline(hex_), theme.BLACK, thick=True)
        screen.polygon(self._outline(hex_), theme.WHITE)
        self._draw_tags()
        return _CursorImages(
            box.left + self.layout.map.left, box.top + self.layout.map.top, screen.get_image(box), hidden
        )

    def _draw_orders(self) -> None:
        """Draw the path under the pointer, and the signs of standing orders where the yellow spots would be."""
        screen = self._screen
        if points := [self._window_point(hex_) for hex_ in self.overlays.path]:
            (x, y), (next_x, next_y) = points[:2]
            length = max(abs(next_x - x), abs(next_y - y))
            points[0] = x + _LINE_GAP * (next_x - x) // length, y + _LINE_GAP * (next_y - y) // length
            screen.polyline(points, theme.BLACK, thick=True)
            screen.polyline(points, theme.YELLOW)
            screen.fill_ellipse(*points[-1], 4, 4, theme.BLACK)
            screen.fill_ellipse(*points[-1], 3, 3, theme.YELLOW)
        for hex_, sign in self.overlays.marks.items():
            hex_box = self._box(hex_, self.geometry.hex_width, self.geometry.hex_height)
            box = Rect.sized(hex_box.right - hex_box.width // 8 - 6, hex_box.bottom - 9, 9, 9)
            screen.bar(box, theme.BLACK)
            screen.text(box.left + 1, box.top + 1, sign, theme.WHITE, FONT_8X8)

    def _draw_tags(self) -> None:
        for hex_, text in self.overlays.tags.items():
            tag = self._box(hex_, 8 * len(text) + 3, 11).moved(0, -self.geometry.marker_size // 2 - 6)
            self._screen.bar(tag, theme.BLACK)
            self._screen.text(tag.left + 2, tag.top + 2, text, theme.YELLOW, FONT_8X8)

    def _draw_status(self) -> None:
        view = self.view
        turn = f"Turn {view.round} of {view.settings.turns}" if view.settings.turns else f"Turn {view.round}"
        stage = f"{turn}  {TEAM_NAMES[self.team]}  {words.PHASES[self.phase]}"
        self._screen.stamp(self.layout.status, _paint_status, self.layout, self.team, stage, words.conditions(view))

    def _draw_line(self, start: int, end: int, colour: int) -> None:
        """Draw a line from one hex to another. It stops short of both middles, and has a knob at the far end."""
        x, y = self._window_point(start)
        far_x, far_y = self._window_point(end)
        length = max(abs(far_x - x), abs(far_y - y), 1)
        dx, dy = (_LINE_GAP * span // length for span in (far_x - x, far_y - y))
        tail, head = (x + dx, y + dy), (far_x - dx, far_y - dy)
        self._screen.line(tail, head, theme.BLACK, thick=True)
        self._screen.fill_ellipse(*head, 3, 3, theme.BLACK)
        self._screen.line(tail, head, colour)
        self._screen.fill_ellipse(*head, 2, 2, colour)

    def _draw_explosion(self, hex_: int) -> None:
        x, y = self._window_point(hex_)
        for shrink, colour, outline in ((1, theme.YELLOW, theme.RED), (2, theme.WHITE, theme.WHITE)):
            corners = [(x + dx // shrink, y + dy // shrink) for dx, dy in _EXPLOSION]
            self._screen.fill_polygon(corners, colour, outline=outline)


def _paint_status(screen: Canvas, layout: Layout, team: int, stage: str, conditions: str) -> None:
    area, font = layout.status, layout.font
    top = area.top + (area.height - font.height) // 2
    team_bar(screen, layout, area, team)
    screen.text(4, top, stage, theme.WHITE, font)
    # The last items give way, and the menu has them too.
    while len(stage) + len(conditions) + 3 > area.width // 8 and "  " in conditions:
        conditions = conditions.rpartition("  ")[0]
    widgets.right_text(screen, area.right - 3, top, conditions, theme.LIGHT_GREY, font)
