"""The commands that a game in play shares with our other games: report, log, undo and resigning (BW-170 to BW-172)."""

from collections.abc import Callable

from games.boardwarfare.art import theme
from games.boardwarfare.rules.actions import Resign
from games.boardwarfare.rules.state import TEAM_NAMES, View, enemy_of
from games.boardwarfare.screens.battle import guide
from games.boardwarfare.screens.battle.commands import Command, Look
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.recap import RecapCommandReader
from games.boardwarfare.ui.context import Context
from retro.rules.report_line import LineKind, Place
from retro.rules.undo import Undo
from retro.ui.controls import Click, Control, Quit, is_key
from retro.ui.report import ReportBox, show_log
from retro.ui.widgets import Style

_COLOURS = {LineKind.LOST: theme.YELLOW, LineKind.WON: theme.LIGHT_GREEN, LineKind.SEEN: theme.WHITE}
_REPORT_KEY = "T"
_NO_UNDO = "Nothing to undo. A move that could have met mines or seen more is final."


class Chosen(Exception):
    """Raised when a person undoes or resigns, whatever the phase was asking of him."""

    def __init__(self, choice: Undo | Resign) -> None:
        self.choice = choice


class AidsCommandReader(RecapCommandReader):
    """A command reader that also sees to the report, the log, undo and resigning, and draws what lies on the map."""

    def __init__(self, context: Context, display: Display) -> None:
        super().__init__(context, display)
        self._report: ReportBox | None = None
        self._report_is_open = False
        self._is_waiting = False
        self._undo_marks = {0}
        """How many actions could be taken back at each time that the player was asked. Undo goes back to one."""
        self._guide = guide.Guide(context)
        display.draw_over_map = self._draw_over_map

    def open_report(self, view: View) -> None:
        """Show the seat's report in a corner of the map, until the player's first command."""
        layout, lines = self._context.layout, self._context.session.log(view.seat).report
        area = layout.report
        area = area._replace(top=max(area.top, area.bottom + 1 - len(lines) * (layout.font.height + 2)))
        style = Style(layout.font, theme.WHITE, theme.BLACK, theme.SAND, theme.LIGHT_GREY, theme.WHITE, theme.GREY)
        self._report = ReportBox(self._context.screen, area, style, _COLOURS, _REPORT_KEY) if lines else None
        self._report_is_open = True
        if self._report:
            self._report.show(lines)

    async def next(self, on_point: Callable[[int | None], None] | None = None) -> Command:
        """Draw the screen, and wait for a command."""
        done = len(self._context.session.undoable)
        self._undo_marks = {0, done} | {mark for mark in self._undo_marks if mark < done}
        command = await super().next(on_point)
        if not isinstance(command, Look):
            self._report_is_open = False
        return command

    async def next_until(self, is_over: Callable[[], bool]) -> Command | None:
        """Wait for a command while another PC's player moves. An open report stays until there is one."""
        self._is_waiting = True
        command = await super().next_until(is_over)
        self._is_waiting = False
        if command is not None:
            self._report_is_open = False
        return command

    async def handle(self, control: Control) -> Command | None:
        """Handle a control that is meant for the report, or else as any reader does."""
        report = self._report
        if not (self._display.offers_aids or self._is_waiting):
            return await super().handle(control)
        if report and (is_key(control, _REPORT_KEY) or self._is_click_on_report(control)):
            self._report_is_open = True
            self._visit(report.handle(control))
            return None
        if isinstance(control, Click) and self._guide.covers(self._display.view, control.x, control.y):
            return None
        return await super().handle(control)

    async def handle_global_key(self, key: str) -> bool:
        """Handle u, l, i or another global key, and return whether it was one."""
        session, display = self._context.session, self._display
        if session.is_watching and key == "M":
            raise Quit
        if key == "L" and display.view.seat in session.people:
            self._visit(await show_log(self._context.popups, session.log(display.view.seat).lines, _COLOURS))
        elif key == "U" and self._display.offers_aids:
            if done := len(session.undoable):
                raise Chosen(Undo(done - max(mark for mark in self._undo_marks if mark < done)))
            display.message = _NO_UNDO
        elif key == "I" and self._display.offers_aids:
            text = f"Give up, and let {TEAM_NAMES[enemy_of(display.view.seat)]} win?"
            if await self._context.popups.confirm("Resign", text):
                raise Chosen(Resign())
        else:
            return await super().handle_global_key(key)
        return True

    def _is_click_on_report(self, control: Control) -> bool:
        return self._report_is_open and self._report is not None and self._report.takes(control)

    def _visit(self, place: Place) -> None:
        """Put the window and the cursor on a line's hex, if it has one."""
        display = self._display
        if place:
            display.centre_on(*display.geometry.centre(place[0]))
            if display.cursor is not None:
                display.cursor = place[0]

    def _draw_over_map(self) -> None:
        if self._display.offers_aids:
            self._guide.draw(self._display.view)
        if self._report and self._report_is_open and (self._display.offers_aids or self._is_waiting):
            screen, frame = self._context.screen, self._report.rect.inset(-2)
            screen.bar(frame, theme.BLACK)
            screen.rectangle(frame, theme.SAND)
            self._report.draw()
