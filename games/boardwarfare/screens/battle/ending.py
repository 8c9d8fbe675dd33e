"""The end screen (BW-131)."""

from games.boardwarfare.art import look
from games.boardwarfare.rules.state import TEAM_NAMES, View
from games.boardwarfare.screens.battle import panel
from games.boardwarfare.ui.context import Context
from retro.rules.game import Result
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Rect

_HEAD = Rect.sized(0, 0, 640, 104)
_MENU = Button("Menu", "M", Rect.sized(260, 444, 120, 28))


def verdict(winners: tuple[int, ...]) -> str:
    return f"{TEAM_NAMES[winners[0]]} wins" if winners else "A draw"


async def show(context: Context, view: View, result: Result) -> None:
    screen, title = context.screen, verdict(result.winners)
    screen.clear(look.DARK_GREY)
    screen.bar(_HEAD, look.DARK_TEAM_COLOURS[result.winners[0]] if result.winners else look.BLACK)
    screen.text(320 - 16 * len(title), 8, title, look.YELLOW, scale=4, shadow=look.BLACK)
    if view.winners is None:
        how = "The limit of rounds is reached."
    elif all(tally.units for tally in view.tallies):
        how = f"The score decides, after turn {view.round}."
    else:
        how = f"An army is wiped out in turn {view.round}."
    widgets.centre_text(screen, _HEAD._replace(top=76), how, look.WHITE)
    panel.tallies(screen, view, Rect.sized(230, 118, 180, 44))
    panel.graph(screen, view, Rect.sized(40, 176, 560, 256))
    widgets.draw_buttons(screen, [_MENU], look.STYLE)
    context.controls.flush()
    await context.popups.button([_MENU])
