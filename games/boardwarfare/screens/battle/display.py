"""The screen of a game in play: what it shows now, and drawing that (BW-123, BW-125)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH
from games.boardwarfare.options import GRID, MONUMENTS
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View
from games.boardwarfare.screens.battle import panel, words
from games.boardwarfare.screens.battle.overlays import spotted
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import Choice, Context, spread
from games.boardwarfare.ui.map_window import MapWindow
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import FONT_8X8, Canvas, Pixels

_SHORT = 9
_COMMON = spread(layout.BUTTONS, (("View", "V"), ("Help", "H"), ("Menu", "M")))
_ALWAYS = [b._replace(rect=b.rect.moved(layout.BUTTONS.right - 2 - _COMMON[-1].rect.right, 0)) for b in _COMMON]


@dataclass
class Marks:
    """What is laid over the map and shown in the panel. Hexes go with their colours."""

    selected: Unit | None = None
    target: Unit | None = None
    odds: str = ""
    ready: Sequence[int] = ()
    """Units that can still act."""
    dots: dict[int, int] = field(default_factory=dict)
    rings: dict[int, int] = field(default_factory=dict)
    lines: list[tuple[int, int, int]] = field(default_factory=list)
    tags: dict[int, str] = field(default_factory=dict)
    aloft: Sequence[Unit] = ()
    """Drawn above everything: aircraft in flight, and a unit on its way."""
    flash: int | None = None


class Display(MapWindow):
    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context)
        self.view = view
        self.marks = Marks()
        self.news = self.headline = self.prompt = ""
        """The upper message line holds the news, or else the phase's headline. The lower says what to do."""
        self.team, self.phase = view.to_move, str(view.phase)
        self.buttons: list[Button] = []
        self._pictures: tuple[View, object, Pixels, Pixels] | None = None
        self._spots: tuple[Pixels, object, Pixels] | None = None
        self._blinks: dict[bool, tuple[int, int, Pixels]] = {}
        self.offer()

    def offer(self, *choices: Choice) -> None:
        """The buttons of the moment, beside those that are always there."""
        self.buttons = spread(layout.BUTTONS, choices) + _ALWAYS

    def visible(self, hex_: int) -> Unit | None:
        """With partial sight a view holds hidden units too, of which a click tells nothing (BW-60)."""
        unit = self.view.unit_at(hex_)
        return unit if unit and (unit.team == self.view.seat or self.view.seen[hex_]) else None

    def place(self, units: dict[int, Unit]) -> None:
        """For showing the course of an action: these units stand in for the view's."""
        self.view = replace(self.view, units=tuple(units.values()))

    def draw(self) -> None:
        screen, view, marks = self._screen, self.view, self.marks
        screen.clear(look.DARK_GREY)
        screen.bar(layout.MESSAGE._replace(bottom=layout.MESSAGE.bottom - 2), look.BLACK)
        screen.text(4, 1, widgets.fit(self.news or self.headline, 79), look.YELLOW if self.news else look.SAND)
        screen.text(4, 17, widgets.fit(self.prompt, 79), look.WHITE)
        widgets.bevel(screen, layout.MAP.inset(-1), look.BLACK, look.GREY)
        widgets.draw_buttons(screen, self.buttons, look.STYLE)
        self._draw_status()
        panel.tallies(screen, view)
        panel.card(self._context, layout.SELECTED, view, marks.selected, "No unit selected")
        panel.card(self._context, layout.TARGET, view, marks.target, "No target")
        far = marks.target.hex if marks.target else self.cursor
        panel.odds(
            screen, marks.odds, distance(marks.selected.hex, far) if marks.selected and far is not None else None
        )
        panel.graph(screen, view)
        self.draw_window()

    def draw_window(self) -> None:
        """All that scrolling changes."""
        self._draw_master(self._painted()[1])
        self._draw_map()

    def blink(self, cursor: bool) -> None:
        """Show or hide the cursor, if nothing has changed since `draw`."""
        if self._blinks:
            self._screen.put_image(*self._blinks[cursor])

    def _draw_map(self) -> None:
        screen, marks = self._screen, self.marks
        with screen.viewport(layout.MAP):
            screen.put_image(0, 0, self._spotted())
            for start, end, colour in marks.lines:
                self._draw_aim(start, end, colour)
            for hex_, colour in marks.rings.items():
                screen.polygon(self._outline(hex_), colour, thick=True)
            if marks.selected:
                screen.polygon(self._outline(marks.selected.hex), look.YELLOW, thick=True)
            for unit in marks.aloft:
                self._context.marker(*self._inner(unit.hex), unit, self.view)
            if marks.flash is not None:
                self._draw_burst(marks.flash)
            self._draw_tags()
            self._blinks = {} if self.cursor is None else self._draw_cursor(self.cursor)

    def _draw_cursor(self, hex_: int) -> dict[bool, tuple[int, int, Pixels]]:
        """Returns its place on the screen and the picture there, with it and without."""
        screen, selected = self._screen, self.marks.selected
        box = (
            self._box(hex_, HEX_WIDTH, HEX_HEIGHT).inset(-1).within(layout.MAP.moved(-layout.MAP.left, -layout.MAP.top))
        )
        without = screen.get_image(box)
        if not selected or selected.hex != hex_:
            screen.polygon(self._outline(hex_), look.BLACK, thick=True)
        screen.polygon(self._outline(hex_), look.WHITE)
        self._draw_tags()
        x, y = box.left + layout.MAP.left, box.top + layout.MAP.top
        return {False: (x, y, without), True: (x, y, screen.get_image(box))}

    def _draw_tags(self) -> None:
        for hex_, text in self.marks.tags.items():
            tag = self._box(hex_, 8 * len(text) + 3, 11).moved(0, -17)
            self._screen.bar(tag, look.BLACK)
            self._screen.text(tag.left + 2, tag.top + 2, text, look.YELLOW, FONT_8X8)

    def _spotted(self) -> Pixels:
        scene, spots, old = self._painted()[0], (dict(self.marks.dots), list(self.marks.ready)), self._spots
        if old is None or old[0] is not scene or old[1] != spots:
            old = self._spots = scene, spots, spotted(scene, self.left, self.top, *spots) if any(spots) else scene
        return old[2]

    def _painted(self) -> tuple[Pixels, Pixels]:
        """The window and the master map. A blink or a message does not paint them anew."""
        painter, view = self._context.painter, self.view
        grid, monuments = (bool(self._context.preferences[option]) for option in (GRID, MONUMENTS))
        key, old = (self.left, self.top, grid, monuments), self._pictures
        if old is None or old[0] is not view or old[1] != key:
            size = layout.MAP.width, layout.MAP.height
            scene = painter.scene(view, self.left, self.top, *size, grid=grid, monuments=monuments)
            old = self._pictures = view, key, scene, old[3] if old and old[0] is view else painter.master_map(view)
        return old[2:]

    def _draw_status(self) -> None:
        view = self.view
        turn = f"Turn {view.round}" + f" of {view.settings.turns}" * bool(view.settings.turns)
        stage = f"{turn}  {TEAM_NAMES[self.team]}  {words.PHASES[self.phase]}"
        self._screen.stamp(layout.STATUS, _status, self.team, stage, words.conditions(view))

    def _draw_aim(self, start: int, end: int, colour: int) -> None:
        """It stops short of both markers' middles, and has a knob at the far end."""
        (x, y), (far_x, far_y) = self._inner(start), self._inner(end)
        length = max(abs(far_x - x), abs(far_y - y), 1)
        dx, dy = (_SHORT * span // length for span in (far_x - x, far_y - y))
        tail, head = (x + dx, y + dy), (far_x - dx, far_y - dy)
        self._screen.line(tail, head, look.BLACK, thick=True)
        self._screen.fill_ellipse(*head, 3, 3, look.BLACK)
        self._screen.line(tail, head, colour)
        self._screen.fill_ellipse(*head, 2, 2, colour)

    def _draw_burst(self, hex_: int) -> None:
        x, y = self._inner(hex_)
        rays = ((0, -17), (4, -6), (14, -12), (8, -1), (17, 5), (6, 6), (7, 17), (-1, 8), (-12, 14), (-7, 3), (-17, -3))
        for part, colour in ((1, look.YELLOW), (2, look.WHITE)):
            corners = [(x + dx // part, y + dy // part) for dx, dy in (*rays, (-5, -6))]
            self._screen.fill_polygon(corners, colour, outline=look.RED if part == 1 else colour)


def _status(screen: Canvas, team: int, stage: str, conditions: str) -> None:
    screen.bar(layout.STATUS, look.DARK_TEAM_COLOURS[team])
    screen.text(4, layout.STATUS.top + 2, stage, look.WHITE, FONT_8X8)
    screen.text(4, layout.STATUS.top + 12, widgets.fit(conditions, 56), look.LIGHT_GREY, FONT_8X8)
