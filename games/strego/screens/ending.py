"""The last screen: the standings, with the losses, a rematch and watching the game again (SG-102)."""

from collections.abc import Callable, Sequence
from typing import Any

from games.strego import palette
from games.strego.screens import notices, sounds
from games.strego.screens.display import PANEL, Display, is_fire
from retro.sdk.ending import Ending
from retro.sdk.session import Screens
from retro.ui import widgets
from retro.ui.controls import is_back, way

_REMATCH, _WATCH, _LOSSES = ("Rematch", "R"), ("Watch", "W"), ("Losses", "L")
_BUTTONS = PANEL._replace(top=PANEL.top + 11, bottom=PANEL.top + 29)
_BUTTON_WIDTH = 72
_DEAF_FRAMES = 35


async def show(display: Display, winners: Sequence[int], new_screens: Callable[[], Screens[Any, Any, Any]]) -> None:
    """Show the last screen until the player leaves it. A rematch raises `Loaded`."""
    session, popups = display.session, display.popups
    names = {seat: player.name for seat, player in enumerate(display.view.players, 1)}
    ending = Ending(session, popups, new_screens, lambda: None, names)
    leave = ("Quit", "Q") if session.is_joined else ("Title", "T")
    choices = [leave, *[_REMATCH] * session.can_rematch, *[_WATCH] * ending.can_watch]
    choices += [_LOSSES] * bool(session.losses())
    buttons = widgets.button_row(_BUTTONS, choices, palette.STYLE, _BUTTON_WIDTH)

    def draw(at: int) -> None:
        notices.standings(display, winners)
        display.plain_panel(f"The game is over, in round {display.view.round}.", hint="←→ and fire")
        widgets.draw_buttons(display.screen, buttons, palette.STYLE)
        for by in (-1, -2):
            display.screen.rectangle(buttons[at].rect.inset(by), palette.YELLOW)

    at, display.message = 0, ""
    draw(at)
    display.pc.speaker.play(sounds.FANFARE)
    # One fire too many must not close it.
    await display.pc.sleep(_DEAF_FRAMES)
    display.controls.guard()
    while not is_back(control := await display.next()):
        button = widgets.chosen(buttons, control) if control else None
        at = buttons.index(button) if button else (at + way(control)[0]) % len(buttons)
        choice = choices[at] if button or is_fire(control) else None
        if choice == leave:
            break
        if choice == _REMATCH:
            await ending.rematch()
        elif choice == _WATCH:
            await ending.watch()
        elif choice == _LOSSES:
            lines = ending.losses_table(popups.max_columns, popups.max_lines)
            await popups.tell("Losses", "\n".join(lines), popups.max_columns)
        draw(at)
    display.controls.guard()
