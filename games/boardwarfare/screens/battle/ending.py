"""The end screen: who has won and why, the tallies, the losses and the graph, a rematch and watching (BW-131)."""

from collections.abc import Callable
from typing import Any

from games.boardwarfare.art import theme
from games.boardwarfare.rules.state import TEAM_NAMES, View
from games.boardwarfare.screens.battle import panel, words
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import team_bar, well
from retro.rules.game import Result
from retro.sdk.ending import REMATCH, WATCH, Ending
from retro.sdk.session import Screens
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Rect

# These are on a page of 640 x 480.
_HEAD = Rect.sized(0, 0, 640, 104)
_TALLIES = Rect.sized(16, 116, 300, 50)
_GRAPH = Rect.sized(16, 176, 300, 256)
_LOSSES = Rect.sized(328, 116, 296, 316)
_BUTTON = Rect.sized(0, 444, 150, 28)
_MENU, _QUIT = ("Menu", "M"), ("Quit", "Q")


async def show(context: Context, view: View, result: Result, new_screens: Callable[[], Screens[Any, Any, Any]]) -> None:
    """Show the end until the player goes on to the menu, or leaves a joined PC. A rematch raises `Loaded`."""
    session = context.session
    ending = Ending(session, context.popups, new_screens, lambda: None, TEAM_NAMES)
    leave = _QUIT if session.is_joined else _MENU
    choices = [leave]
    # By mail a rematch needs passwords and secret dice, and this computer has only one turn to watch.
    if not context.mail:
        choices += [REMATCH] * session.can_rematch + [WATCH] * ending.can_watch
    pitch = _BUTTON.width + 10
    left = (_HEAD.width - pitch * len(choices) + 10) // 2
    places = [context.layout.place(_BUTTON.moved(left + n * pitch, 0)) for n in range(len(choices))]
    buttons = [Button(*choice, place) for choice, place in zip(choices, places, strict=True)]
    while True:
        _draw(context, view, result)
        _draw_losses(context, ending)
        widgets.draw_buttons(context.screen, buttons, theme.STYLE)
        context.controls.guard()
        # Enter means the first button and Esc the last, and both are to leave.
        choice = [*choices, leave][await context.popups.button([*buttons, buttons[0]], takes_space=False)]
        if choice == leave:
            context.controls.guard()
            return
        await (ending.rematch() if choice == REMATCH else ending.watch())


def _reason(view: View) -> str:
    if view.winners is None:
        return "The limit of rounds is reached."
    if view.is_resigned:
        return f"{TEAM_NAMES[view.to_move]} resigned in turn {view.round}."
    if all(tally.units for tally in view.tallies):
        return f"The score decides, after turn {view.round}."
    return f"An army is wiped out in turn {view.round}."


def _draw(context: Context, view: View, result: Result) -> None:
    screen, layout = context.screen, context.layout
    head, title, scale = layout.place(_HEAD), words.verdict(result.winners), layout.scale(4)
    screen.clear(theme.DARK_GREY)
    if result.winners:
        team_bar(screen, layout, head, result.winners[0])
    else:
        screen.bar(head, theme.BLACK)
    left = head.centre[0] - 4 * scale * len(title)
    screen.text(left, layout.scale(8), title, theme.YELLOW, scale=scale, shadow=theme.BLACK)
    widgets.centre_text(screen, head._replace(top=layout.scale(76)), _reason(view), theme.WHITE)
    panel.draw_tallies(screen, layout, view, layout.place(_TALLIES))
    panel.draw_graph(screen, layout, view, layout.place(_GRAPH))


def _draw_losses(context: Context, ending: Ending) -> None:
    screen, area = context.screen, context.layout.place(_LOSSES)
    line_height = context.layout.scale(16)
    well(screen, area)
    lines = ending.losses_table(area.width // 8 - 2, area.height // line_height - 1)
    for n, line in enumerate(lines or ["Losses were not counted."]):
        row = Rect.sized(area.left, area.top + 8 + n * line_height, area.width, line_height)
        widgets.centre_text(screen, row, line, theme.WHITE if n else theme.YELLOW)
