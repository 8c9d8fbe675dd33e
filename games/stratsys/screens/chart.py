"""Draws the chart of every unit type's five stats, on the title screen and in play (SS-21)."""

from msgspec.structs import astuple

from games.stratsys.rules.state import COMMANDER, TEAMS, View
from games.stratsys.screens.look import BLACK, CYAN, DARK_GREY, GREY, WHITE, YELLOW, Look, rank_name
from retro.ui.widgets import centre_text, fit, right_text
from vga import FONT_8X8, Canvas, LineStyle, Rect

WIDTH, HEIGHT = 592, 218
_FIRST_ROW_TOP = 25
_ROW_HEIGHT = 32
_HEADINGS = ("Attack", "Defence", "Speed", "Range", "Rank")
_SHORT_HEADINGS = ("Att", "Def", "Spd", "Rng", "Rank")


def draw(screen: Canvas, left: int, top: int, view: View, look: Look) -> None:
    """Draw the chart: one table if both teams have the same types, and else one for each."""
    with screen.viewport(Rect.sized(left, top, WIDTH, HEIGHT)):
        screen.clear(BLACK)
        for row in range(len(view.figures[0])):
            y = _FIRST_ROW_TOP + row * _ROW_HEIGHT - 1
            screen.line((4, y), (WIDTH - 5, y), DARK_GREY, LineStyle.DOTTED if row else LineStyle.SOLID)
        if view.figures[0] == view.figures[1] and view.art.names[0] == view.art.names[1]:
            _draw_shared(screen, view, look)
        else:
            screen.line((WIDTH // 2, 4), (WIDTH // 2, HEIGHT - 5), DARK_GREY)
            for team in TEAMS:
                _draw_team(screen, (team - 1) * WIDTH // 2, team, view, look)


def _draw_shared(screen: Canvas, view: View, look: Look) -> None:
    columns = [Rect.sized(236 + n * 70, 4, 70, 16) for n in range(len(_HEADINGS))]
    screen.text(88, 4, "Unit", YELLOW)
    for column, heading in zip(columns, _HEADINGS, strict=True):
        centre_text(screen, column, heading, YELLOW)
    for team in TEAMS:
        screen.text(team * 36 - 17, 4, str(team), look.team_colours[team])
    for row, (stats, name) in enumerate(zip(view.figures[0], view.art.names[0], strict=True)):
        y = _FIRST_ROW_TOP + row * _ROW_HEIGHT
        for team in TEAMS:
            screen.put_image(team * 36 - 28, y, look.portrait(team, row + 1, 3))
        screen.text(88, y + 1, fit(name, 19), WHITE)
        screen.text(88, y + 20, rank_name(stats.rank), _rank_colour(stats.rank), FONT_8X8)
        for column, stat in zip(columns, astuple(stats), strict=True):
            centre_text(screen, column.moved(0, y + 3), str(stat), WHITE)


def _draw_team(screen: Canvas, left: int, team: int, view: View, look: Look) -> None:
    columns = [Rect.sized(left + 64 + n * 45, 4, 45, 16) for n in range(len(_HEADINGS))]
    screen.text(left + 8, 4, f"Team {team}", look.team_colours[team])
    for column, heading in zip(columns, _SHORT_HEADINGS, strict=True):
        centre_text(screen, column, heading, YELLOW)
    for row, (stats, name) in enumerate(zip(view.figures[team - 1], view.art.names[team - 1], strict=True)):
        y = _FIRST_ROW_TOP + row * _ROW_HEIGHT
        screen.put_image(left + 8, y, look.portrait(team, row + 1, 3))
        screen.text(left + 44, y, fit(name, 20), WHITE)
        right_text(screen, columns[-1].right - 4, y + 4, rank_name(stats.rank), _rank_colour(stats.rank), FONT_8X8)
        for column, stat in zip(columns, astuple(stats), strict=True):
            centre_text(screen, column.moved(0, y + 11), str(stat), WHITE)


def _rank_colour(rank: int) -> int:
    return CYAN if rank <= COMMANDER else GREY
