"""The chart of every unit type's five figures, on the title screen and in play (SS-21)."""

from msgspec.structs import astuple

from games.stratsys.rules.state import COMMANDER, TEAMS, View
from games.stratsys.screens.look import BLACK, CYAN, DARK_GREY, GREY, TEAM_COLOURS, WHITE, YELLOW, Look, rank_name
from retro.ui.widgets import centre_text, fit, right_text
from vga import FONT_8X8, Canvas, LineStyle, Rect

WIDTH, HEIGHT = 592, 232
_HEAD, _ROW = 26, 34
_HEADINGS = ("Attack", "Defence", "Speed", "Range", "Rank")
_SHORT_HEADINGS = ("Att", "Def", "Spd", "Rng", "Rank")


def draw(screen: Canvas, left: int, top: int, view: View, look: Look) -> None:
    with screen.viewport(Rect.sized(left, top, WIDTH, HEIGHT)):
        screen.clear(BLACK)
        for row in range(len(view.figures[0])):
            y = _HEAD + row * _ROW - 2
            screen.line((4, y), (WIDTH - 5, y), DARK_GREY, LineStyle.DOTTED if row else LineStyle.SOLID)
        if view.figures[0] == view.figures[1] and view.art.names[0] == view.art.names[1]:
            _shared(screen, view, look)
        else:
            screen.line((WIDTH // 2, 4), (WIDTH // 2, HEIGHT - 5), DARK_GREY)
            for team in TEAMS:
                _of_team(screen, (team - 1) * WIDTH // 2, team, view, look)


def _shared(screen: Canvas, view: View, look: Look) -> None:
    columns = [Rect.sized(236 + n * 70, 4, 70, 16) for n in range(len(_HEADINGS))]
    screen.text(88, 4, "Unit", YELLOW)
    for column, heading in zip(columns, _HEADINGS, strict=True):
        centre_text(screen, column, heading, YELLOW)
    for team in TEAMS:
        screen.text(team * 36 - 17, 4, str(team), TEAM_COLOURS[team])
    for row, (figures, name) in enumerate(zip(view.figures[0], view.art.names[0], strict=True)):
        y = _HEAD + row * _ROW
        for team in TEAMS:
            screen.put_image(team * 36 - 28, y, look.portrait(team, row + 1, 3))
        screen.text(88, y + 1, fit(name, 19), WHITE)
        screen.text(88, y + 20, rank_name(figures.rank), _rank_colour(figures.rank), FONT_8X8)
        for column, figure in zip(columns, astuple(figures), strict=True):
            centre_text(screen, column.moved(0, y + 3), str(figure), WHITE)


def _of_team(screen: Canvas, left: int, team: int, view: View, look: Look) -> None:
    columns = [Rect.sized(left + 64 + n * 45, 4, 45, 16) for n in range(len(_HEADINGS))]
    screen.text(left + 8, 4, f"Team {team}", TEAM_COLOURS[team])
    for column, heading in zip(columns, _SHORT_HEADINGS, strict=True):
        centre_text(screen, column, heading, YELLOW)
    for row, (figures, name) in enumerate(zip(view.figures[team - 1], view.art.names[team - 1], strict=True)):
        y = _HEAD + row * _ROW
        screen.put_image(left + 8, y, look.portrait(team, row + 1, 3))
        screen.text(left + 44, y, fit(name, 20), WHITE)
        right_text(screen, columns[-1].right - 4, y + 4, rank_name(figures.rank), _rank_colour(figures.rank), FONT_8X8)
        for column, figure in zip(columns, astuple(figures), strict=True):
            centre_text(screen, column.moved(0, y + 12), str(figure), WHITE)


def _rank_colour(rank: int) -> int:
    return CYAN if rank <= COMMANDER else GREY
