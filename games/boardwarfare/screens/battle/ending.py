"""The end screen (BW-131)."""

from games.boardwarfare.art import theme
from games.boardwarfare.rules.state import View
from games.boardwarfare.screens.battle import panel, words
from games.boardwarfare.ui.context import Context
from retro.rules.game import Result
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Rect

_HEAD = Rect.sized(0, 0, 640, 104)
_MENU = Button("Menu", "M", Rect.sized(260, 444, 120, 28))


async def show(context: Context, view: View, result: Result) -> None:
    """Show who has won and why, with the tallies and the graph, until the player goes on to the menu."""
    screen = context.screen
    title = words.verdict(result.winners)
    screen.clear(theme.DARK_GREY)
    screen.bar(_HEAD, theme.DARK_TEAM_COLOURS[result.winners[0]] if result.winners else theme.BLACK)
    screen.text(320 - 16 * len(title), 8, title, theme.YELLOW, scale=4, shadow=theme.BLACK)
    if view.winners is None:
        reason = "The limit of rounds is reached."
    elif all(tally.units for tally in view.tallies):
        reason = f"The score decides, after turn {view.round}."
    else:
        reason = f"An army is wiped out in turn {view.round}."
    widgets.centre_text(screen, _HEAD._replace(top=76), reason, theme.WHITE)
    panel.draw_tallies(screen, context.layout, view, Rect.sized(230, 118, 180, 44))
    panel.draw_graph(screen, context.layout, view, Rect.sized(40, 176, 560, 256))
    widgets.draw_buttons(screen, [_MENU], theme.STYLE)
    context.controls.flush()
    await context.popups.button([_MENU])
