"""Draws everything around the map: heading, instructions, teams, the unit's stats, commands and the log."""

from collections import deque
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.state import ATTACKS_A_TURN, LEADER, TEAMS, Figures, Square, Unit, View
from games.stratsys.screens.board import MAP, RANK_MARKS
from games.stratsys.screens.look import (
    BLACK,
    CYAN,
    DARK_GREY,
    GREY,
    GROUND_NAMES,
    RED,
    WHITE,
    YELLOW,
    Grid,
    Look,
    backdrop,
    player_name,
    rank_name,
    well,
)
from retro.rules.report_line import LineKind, ReportLine
from retro.ui import widgets
from retro.ui.report import ReportBox
from retro.ui.sprites import CLEAR, enlarged
from retro.ui.widgets import Button, Style, fit, right_text
from retro.ui.words import counted
from vga import FONT_8X8, Canvas, Rect

_HEADING = Rect(8, 7, 407, 25)
_LOG = Rect(8, 438, 407, 473)
_INSTRUCTIONS = Rect(416, 7, 631, 92)
_TEAMS = Rect(416, 99, 631, 192)
_MP = _TEAMS._replace(top=_TEAMS.bottom - 20)
_UNIT = Rect(416, 199, 631, 334)
_SQUARE_INFO = Rect(416, 341, 631, 359)
_COMMANDS = Rect(415, 364, 632, 474)
_BUTTON_COLUMNS = ((0, 62), (64, 62), (128, 90))
"""Where each column of buttons starts, and its width."""
KEYS_ONLY = Rect(416, 450, 631, 473)
_OVERVIEW_SIDE = 3
_OVERVIEW = _UNIT.centred(MAP_SIDE * _OVERVIEW_SIDE, MAP_SIDE * _OVERVIEW_SIDE)._replace(left=424, right=543)
_COLUMNS = 26
_LOG_LINES = 3
_MAGNIFICATION = 4
_REPORT_STYLE = Style(FONT_8X8, text=GREY, background=BLACK)
_REPORT_COLOURS = {LineKind.LOST: YELLOW, LineKind.WON: CYAN}


class Command(NamedTuple):
    """A command that gets a button."""

    label: str
    key: str
    enabled: bool = True


def command_buttons(commands: Sequence[Command | None]) -> list[Button]:
    """Lay out up to twelve commands as buttons, three to a row. None leaves a place empty."""
    buttons = []
    for n, command in enumerate(commands):
        if command:
            left, width = _BUTTON_COLUMNS[n % 3]
            rect = Rect.sized(_COMMANDS.left + left, _COMMANDS.top + n // 3 * 28, width, 26)
            buttons.append(Button(command.label, command.key, rect, command.enabled))
    return buttons


def overview_square_at(x: int, y: int) -> Square | None:
    """Return the square under a pixel of the small map that is shown while the board is zoomed."""
    if not _OVERVIEW.holds(x, y):
        return None
    return (x - _OVERVIEW.left) // _OVERVIEW_SIDE + 1, (y - _OVERVIEW.top) // _OVERVIEW_SIDE + 1


class Panel:
    """The boxes of the battle screen that surround the map."""

    def __init__(self, screen: Canvas, look: Look, players: Sequence[str]) -> None:
        self.screen = screen
        self.look = look
        self.players = players
        self._log: deque[tuple[str, int]] = deque(maxlen=_LOG_LINES)
        self.report = ReportBox(screen, _LOG, _REPORT_STYLE, _REPORT_COLOURS)
        self.shows_report = False
        """Whether the box under the map holds the report, and not the latest messages."""
        self._units: Sequence[Unit] = ()
        self._small_map = look.picture(_OVERVIEW_SIDE)

    def draw_background(self) -> None:
        """Draw the backdrop and all the empty boxes."""
        backdrop(self.screen)
        for box in (_HEADING, MAP, _LOG, _INSTRUCTIONS, _TEAMS, _UNIT, _SQUARE_INFO):
            well(self.screen, box)

    def instruct(self, text: str, colour: int = WHITE) -> None:
        """Show up to five lines of text in the instruction box (SS-22)."""
        self.screen.stamp(_INSTRUCTIONS, _draw_instructions, text, colour)

    def open_report(self, lines: Sequence[ReportLine]) -> None:
        """Take the report of a turn that begins, and show it under the map unless it is empty."""
        self.report.show(lines)
        if lines:
            self.draw_report()

    def draw_report(self) -> None:
        """Draw the report in place of the messages."""
        self.shows_report = True
        self._log.clear()
        self.report.draw()

    def log(self, text: str, colour: int = GREY) -> None:
        """Add a line to the messages under the map."""
        self.shows_report = False
        self._log.append((fit(text, _LOG.width // 8 - 1), colour))
        self.screen.bar(_LOG, BLACK)
        for n, (line, ink) in enumerate(self._log):
            self.screen.text(_LOG.left + 4, _LOG.top + 3 + n * 11, line, ink, FONT_8X8)

    def draw_status(self, view: View, is_threatened: bool = False) -> None:
        """Draw the round, both teams' strength, the MP left, and a warning if the mover's leader `is_threatened`."""
        self._units = view.units
        strengths = tuple((len(view.team(team)), len(view.ranked(team, LEADER))) for team in TEAMS)
        full = max(view.mp, play.allowance(view, view.to_move))
        self.screen.stamp(_HEADING, _draw_heading, view.art.title, view.round)
        self.screen.stamp(_TEAMS._replace(bottom=_MP.top - 1), self._draw_teams, strengths, view.to_move, is_threatened)
        self.screen.stamp(_MP, _draw_gauge, view.mp, full, self.look.team_colours[view.to_move])

    def _draw_teams(
        self, screen: Canvas, strengths: tuple[tuple[int, int], ...], to_move: int, is_threatened: bool
    ) -> None:
        left, right = _TEAMS.left + 4, _TEAMS.right - 4
        screen.bar(_TEAMS._replace(bottom=_MP.top - 1), BLACK)
        for team, player, (units, leaders) in zip(TEAMS, self.players, strengths, strict=True):
            top = _TEAMS.top + 2 + (team - 1) * 29
            if team == to_move:
                screen.text(left, top, "►", WHITE)
            screen.text(left + 12, top, f"Team {team}", self.look.team_colours[team])
            right_text(screen, right, top, player_name(player), WHITE if team == to_move else GREY)
            strength = f"{counted(units, 'unit')}, {counted(leaders, 'leader')}"
            screen.text(left + 12, top + 17, fit(strength, 22), GREY, FONT_8X8)
            screen.put_image(right - 9, top + 16, self.look.portrait(team, 1, 1))
        if is_threatened:
            warning = Rect(left, _MP.top - 12, right, _MP.top - 2)
            screen.bar(warning, RED)
            widgets.centre_text(screen, warning, "Leader in enemy's reach!", BLACK, FONT_8X8)

    def draw_unit(self, view: View, unit: Unit) -> None:
        """Draw a unit's picture, name and stats."""
        step = play.step_cost(view, unit, unit.square)
        attacks = ATTACKS_A_TURN - unit.attacks if unit.team == view.to_move else None
        name, stats = view.name_of(unit), view.figures_of(unit)
        self.screen.stamp(_UNIT, self._draw_unit, unit.team, unit.type, name, stats, step, attacks)

    def _draw_unit(
        self, screen: Canvas, team: int, kind: int, title: str, stats: Figures, step: int, attacks: int | None
    ) -> None:
        left, top = _UNIT.left + 6, _UNIT.top + 6
        screen.bar(_UNIT, BLACK)
        screen.put_image(left, top, self.look.portrait(team, kind, 5))
        screen.rectangle(Rect.sized(left, top, 50, 50).inset(-1), DARK_GREY)
        screen.text(left + 58, top, fit(title, 18), WHITE)
        screen.text(left + 58, top + 17, f"Team {team}", self.look.team_colours[team])
        rank = screen.text(left + 58, top + 34, rank_name(stats.rank), CYAN)
        if stats.rank in RANK_MARKS:
            screen.sprite(rank.right + 6, rank.top + 3, enlarged(RANK_MARKS[stats.rank], 2), CLEAR)
        rows = (
            (("Attack", stats.attack), ("Defence", stats.defence)),
            (("Speed", stats.speed), ("Range", stats.range)),
            (("Rank", stats.rank), ("Step MP", step)),
        )
        for row, pair in enumerate(rows):
            for column, (name, stat) in enumerate(pair):
                x, y = left + column * 108, top + 58 + row * 17
                screen.text(x, y, name, GREY)
                right_text(screen, x + 95, y, str(stat), WHITE)
        if attacks is not None:
            screen.text(left, top + 110, f"{counted(attacks, 'attack')} left", YELLOW)

    def draw_surroundings(self, grid: Grid, square: Square) -> None:
        """Fill the unit's box with the magnified map round a square, or with the whole map if the board is zoomed."""
        if grid == self.look.grid:
            self._draw_magnifier(square)
        else:
            self._draw_overview(grid)

    def _draw_overview(self, grid: Grid) -> None:
        def rect_of(square: Square, squares: int) -> Rect:
            left, top = ((n - 1) * _OVERVIEW_SIDE for n in square)
            return Rect.sized(_OVERVIEW.left + left, _OVERVIEW.top + top, *[squares * _OVERVIEW_SIDE] * 2)

        screen = self.screen
        screen.bar(_UNIT, BLACK)
        screen.put_image(_OVERVIEW.left, _OVERVIEW.top, self._small_map)
        for unit in self._units:
            screen.bar(rect_of(unit.square, 1).moved(1, 1), BLACK)
            screen.bar(rect_of(unit.square, 1), self.look.team_colours[unit.team])
        screen.rectangle(rect_of(grid.first, grid.count).inset(-1), WHITE)
        for n, line in enumerate(widgets.wrap("Click, or use the cursor keys, to scroll.", 9)):
            screen.text(_OVERVIEW.right + 10, _OVERVIEW.top + 12 * n, line, GREY, FONT_8X8)

    def _draw_magnifier(self, square: Square) -> None:
        """Magnify the map round a square, in the unit's box. Icons that the board reduces show all their pixels."""
        side = max(self.look.art.icon_size)
        if side > self.look.grid.side:
            source = self.look.picture(side, self._units)
            times = _MAGNIFICATION - 1
            target = Rect.sized((square[0] - 1) * side, (square[1] - 1) * side, side, side)
        else:
            source = self.screen.get_image(MAP)
            times = _MAGNIFICATION
            target = self.look.grid.rect_of(square)
        width, height = ceil(_UNIT.width / times), ceil(_UNIT.height / times)
        wanted = target.centred(width, height)
        left, top = max(0, min(len(source) - width, wanted.left)), max(0, min(len(source) - height, wanted.top))
        frame = Rect.sized((target.left - left) * times, (target.top - top) * times, side * times, side * times)
        with self.screen.viewport(_UNIT):
            self.screen.put_image(0, 0, enlarged(source[top : top + height, left : left + width], times))
            self.screen.rectangle(frame.inset(-1), BLACK)
            self.screen.rectangle(frame, WHITE)

    def draw_square_info(self, view: View, square: Square | None, cost: int = 0) -> None:
        """Describe the square under the mouse with the `cost` of walking there, or clear that box if there is none."""
        self.screen.bar(_SQUARE_INFO, BLACK)
        if square:
            left, top = _SQUARE_INFO.left + 4, _SQUARE_INFO.top + 1
            where = f"{square[0]},{square[1]} {GROUND_NAMES[view.ground_at(*square)]}"
            self.screen.text(left, top, where, GREY)
            if unit := view.unit_at(*square):
                name = fit(view.name_of(unit), _COLUMNS - 1 - len(where))
                right_text(self.screen, _SQUARE_INFO.right - 4, top, name, self.look.team_colours[unit.team])
            elif cost:
                right_text(self.screen, _SQUARE_INFO.right - 4, top, f"Walk: {cost} MP", CYAN)

    def draw_commands(self, buttons: Sequence[Button]) -> None:
        """Draw the buttons."""
        self.screen.bar(_COMMANDS, GREY)
        widgets.draw_buttons(self.screen, buttons, self.look.style)

    def draw_keys_only(self, can_skip: bool, can_quit: bool) -> None:
        """Name the keys for Skip and Quit in place of the last row of buttons, each greyed out unless it works."""
        self.screen.stamp(KEYS_ONLY.inset(-1), _draw_keys_only, can_skip, can_quit)


def _draw_keys_only(screen: Canvas, can_skip: bool, can_quit: bool) -> None:
    well(screen, KEYS_ONLY)
    for x, text, works in ((4, "S: Skip turn", can_skip), (156, "Q: Quit", can_quit)):
        colour = GREY if works else DARK_GREY
        accent = (0, YELLOW) if works else None
        screen.text(KEYS_ONLY.left + x, KEYS_ONLY.top + 4, text, colour, accent=accent)


def _draw_instructions(screen: Canvas, text: str, colour: int) -> None:
    screen.bar(_INSTRUCTIONS, BLACK)
    for n, line in enumerate(widgets.wrap(text, _COLUMNS)[:5]):
        screen.text(_INSTRUCTIONS.left + 4, _INSTRUCTIONS.top + 3 + n * 16, line, colour)


def _draw_heading(screen: Canvas, title: str, round_: int) -> None:
    screen.bar(_HEADING, BLACK)
    screen.text(_HEADING.left + 4, _HEADING.top + 1, fit(title, 37), YELLOW)
    right_text(screen, _HEADING.right - 4, _HEADING.top + 1, f"Round {round_}", WHITE)


def _draw_gauge(screen: Canvas, mp: int, full: int, colour: int) -> None:
    left, top = _MP.left + 4, _MP.top
    screen.bar(_MP, BLACK)
    label = screen.text(left, top, f"MP {mp}", WHITE)
    gauge = Rect(max(left + 48, label.right + 6), top + 2, _MP.right - 4, top + 14)
    screen.rectangle(gauge, DARK_GREY)
    inside = gauge.inset(2)
    screen.bar(Rect.sized(*inside[:2], inside.width * mp // full, inside.height), colour)
