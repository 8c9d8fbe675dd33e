"""The title screen: the scenario's name and briefing, the chart, the kinds of ground, and who plays (SS-21)."""

import warnings
from enum import Enum

from formats.chr import StrokedFont
from formats.errors import BadFile, Notice
from games.stratsys.rules.state import LEADER, TEAMS, View
from games.stratsys.screens import chart, lettering
from games.stratsys.screens.look import (
    BLACK,
    DARK_GREY,
    GREY,
    GROUND_NAMES,
    WHITE,
    YELLOW,
    Look,
    at_scale,
    backdrop,
    player_name,
    well,
)
from games.stratsys.screens.menu import game_menu
from retro.sdk.game_menu import MenuCommand
from retro.sdk.program import nobody_comes
from retro.sdk.seating import Seating
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Hover, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from retro.ui.words import counted
from vga import FONT_8X8, FONT_8X16, Canvas, Rect
from vga.font import Mask, render

_BANNER = Rect.sized(24, 6, chart.WIDTH, 88)
_BRIEFING = Rect.sized(24, 98, chart.WIDTH, 52)
_CHART = Rect.sized(24, 154, chart.WIDTH, chart.HEIGHT)
_GROUNDS = Rect.sized(24, 376, chart.WIDTH, 36)
_SEATS = Rect.sized(24, 415, chart.WIDTH, 26)
_COMMANDS = _SEATS.moved(0, 27)
_CREDIT = Rect.sized(24, 469, chart.WIDTH, 10)
_BRIEFING_COLUMNS, _BRIEFING_LINES = 72, 3
_TITLE_COLUMNS = 54
_TITLE_ROOM = Rect.sized((chart.WIDTH - _TITLE_COLUMNS * 8) // 2, 23, _TITLE_COLUMNS * 8, 62)
"""In the banner, between its two units."""
_MAX_LEGEND_ICONS = 16
_MAX_GUESSED_LEGEND_ICONS = 12


class _Command(Enum):
    """A button of the title screen. Its value is its label and its key."""

    START = "Start", "S"
    LOAD = "Load", "L"
    CORRECT = "Looks wrong?", "W"
    HELP = "Help", "H"
    QUIT = "Quit", "Q"


async def load_font(session: Session, view: View, look: Look, unattended: bool) -> StrokedFont | None:
    """Return the font that lies beside the user's scenario, if any. A damaged one gets a message (SS-50)."""
    if session.launch.bundled or not session.launch.file:
        return None
    try:
        return lettering.font_beside(session.pc.disk.given, session.launch.file)
    except BadFile as error:
        message = f"{error}. The title is shown in the usual letters."
    if unattended:
        warnings.warn(message, Notice, stacklevel=1)
    else:
        _draw(session.pc.screen, view, look, None, "")
        await Popups(session, look.style).tell("The font cannot be used", message, columns=48)
    return None


async def show(
    session: Session,
    view: View,
    look: Look,
    font: StrokedFont | None,
    briefing: str,
    seating: Seating,
    unattended: bool,
    foreign: bool,
) -> bool:
    """Show the title screen, on which the player may change the `seating`, and return True when the game is to start.

    If it is `unattended`, the game starts by itself after a moment. For a scenario that may be `foreign`, it returns
    False if the player wants to correct how the files are read (SS-44).
    """
    screen = session.pc.screen
    menu = game_menu(session, Popups(session, look.style))
    _draw(screen, view, look, font, briefing)
    offered = [command for command in _Command if foreign or command is not _Command.CORRECT]
    row = widgets.button_row(_COMMANDS, [each.value for each in offered], look.style, width=112 if foreign else 104)
    commands = dict(zip(row, offered, strict=True))
    while True:
        teams = _seat_buttons(seating, look)
        buttons = [*teams, *commands]
        widgets.draw_buttons(screen, buttons, look.style)
        if unattended and await nobody_comes(session):
            return True
        unattended = False
        while isinstance(control := await session.controls.next(), Hover):
            pass
        button = widgets.chosen(buttons, control)
        command = commands.get(button) if button else None
        if command is _Command.START or is_key(control, "Enter", "Space"):
            return True
        if command is _Command.CORRECT:
            return False
        if command is _Command.LOAD:
            await menu.run(MenuCommand.LOAD, in_play=False)
        elif command is _Command.HELP or is_key(control, "F1"):
            await menu.run(MenuCommand.HELP)
        elif command is _Command.QUIT:
            # Quit always asks for confirmation (SS-24), as it does in play.
            await menu.run(MenuCommand.QUIT)
        elif button in teams:
            seating.toggle(teams[button])


def _seat_buttons(seating: Seating, look: Look) -> dict[Button, int]:
    """Return the button that switches each team's player, with that team."""
    choices = [(f"Team {team}: {player_name(seating.players[team - 1])}", str(team)) for team in TEAMS]
    return dict(zip(widgets.button_row(_SEATS, choices, look.style, width=216), TEAMS, strict=True))


def _draw(screen: Canvas, view: View, look: Look, font: StrokedFont | None, briefing: str) -> None:
    backdrop(screen)
    _draw_banner(screen, view.art.title, look, font)
    _draw_briefing(screen, briefing or _plain_briefing(view))
    well(screen, _CHART)
    chart.draw(screen, _CHART.left, _CHART.top, view, look)
    _draw_legend(screen, look)
    widgets.centre_text(
        screen, _CREDIT, "StratSys by Ed T. Toton III, 1991-92. Rebuilt from its manual.", BLACK, FONT_8X8
    )


def _plain_briefing(view: View) -> str:
    """Return a briefing for a scenario that has none."""
    one, two = (
        f"{counted(len(view.team(team)), 'unit')} with {counted(len(view.ranked(team, LEADER)), 'leader')}"
        for team in TEAMS
    )
    return f"Team 1 has {one}, and team 2 has {two}. A team that has no leader left has lost."


def _draw_briefing(screen: Canvas, briefing: str) -> None:
    well(screen, _BRIEFING)
    lines = _cut(widgets.wrap(briefing, _BRIEFING_COLUMNS), _BRIEFING_LINES, _BRIEFING_COLUMNS)
    top = _BRIEFING.centred(1, len(lines) * FONT_8X16.height).top
    for n, line in enumerate(lines):
        screen.text(_BRIEFING.left + 8, top + n * FONT_8X16.height, line, WHITE)


def _cut(lines: list[str], most: int, columns: int) -> list[str]:
    """Return at most so many lines, the last ending in dots if there were more."""
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], widgets.fit(" ".join(lines[most - 1 :]), columns)]


def _draw_banner(screen: Canvas, title: str, look: Look, font: StrokedFont | None) -> None:
    """Draw the scenario's name on its own ground, between each team's first unit."""
    well(screen, _BANNER)
    with screen.viewport(_BANNER):
        area = Rect.sized(0, 0, _BANNER.width, _BANNER.height)
        for x in range(0, area.width, 20):
            for y in range(0, area.height, 20):
                screen.put_image(x, y, at_scale(look.usual_ground, 2))
        screen.sprite(14, 14, at_scale(look.icon(1, 1), 6))
        screen.sprite(area.right - 73, 14, at_scale(look.icon(2, 1), 6))
        _draw_outlined(screen, 6, "S T R A T S Y S", WHITE, 1)
        if font and (stroked_lines := lettering.fitted(font, title, _TITLE_ROOM)):
            _draw_stroked(screen, stroked_lines)
            return
        scale, lines = _fit_title(title)
        height = FONT_8X16.height * scale
        for n, line in enumerate(lines):
            _draw_outlined(screen, 52 - len(lines) * height // 2 + n * height, line, YELLOW, scale)


def _fit_title(title: str) -> tuple[int, list[str]]:
    """Return the largest scale at which a title fits between the two units, and its lines."""
    for scale, max_lines in ((3, 1), (2, 1), (1, 3)):
        lines = widgets.wrap(title, _TITLE_COLUMNS // scale)
        if len(lines) <= max_lines:
            return scale, lines
    return scale, _cut(lines, max_lines, _TITLE_COLUMNS)


def _draw_outlined(screen: Canvas, top: int, text: str, colour: int, scale: int) -> None:
    """Draw text in the middle of the banner, with an outline, since a scenario's ground may be of any colour."""
    ink = render(FONT_8X16, text, scale, scale)
    left = (_BANNER.width - ink.shape[1]) // 2
    _draw_outline(screen, left, top, ink)
    screen.text(left, top, text, colour, scale=scale, shadow=BLACK)


def _draw_stroked(screen: Canvas, lines: list[lettering.Line]) -> None:
    """Draw a title's lines in a stroked font, with an outline and a shadow."""
    for _, rect, ink in lines:
        _draw_outline(screen, rect.left, rect.top, ink)
        _draw_outline(screen, rect.left + 1, rect.top + 1, ink)
    for _, rect, ink in lines:
        screen.stencil(rect.left, rect.top, ink, YELLOW)
    for text, rect, _ in lines:
        screen.label(text, rect)


def _draw_outline(screen: Canvas, left: int, top: int, ink: Mask) -> None:
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        screen.stencil(left + dx, top + dy, ink, BLACK)


def _draw_legend(screen: Canvas, look: Look) -> None:
    """Draw the legend: the background icons by kind. Of more than it has room for, the commonest are shown."""
    well(screen, _GROUNDS)
    art = look.art
    room = _MAX_GUESSED_LEGEND_ICONS if art.guessed else _MAX_LEGEND_ICONS
    icons = sorted(sorted(range(len(art.grounds)), key=lambda icon: -art.map.count(icon))[:room])
    shown = []
    for kind, name in enumerate(GROUND_NAMES):
        if group := [icon for icon in icons if art.grounds[icon] == kind]:
            label = f"{name} (a guess)" if any(icon in art.guessed for icon in group) else name
            shown.append((label, group, max(len(label) * 8, len(group) * 22)))
    space = (_GROUNDS.width - sum(width for *_, width in shown)) // (len(shown) + 1)
    x = _GROUNDS.left + space
    for label, group, width in shown:
        screen.text(x, _GROUNDS.top + 3, label, GREY, FONT_8X8)
        for index, icon in enumerate(group):
            screen.rectangle(Rect.sized(x + index * 22 - 1, _GROUNDS.top + 13, 22, 22), DARK_GREY)
            screen.put_image(x + index * 22, _GROUNDS.top + 14, at_scale(look.tiles[icon], 2))
        x += width + space
