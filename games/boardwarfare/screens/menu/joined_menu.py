"""The menu at a PC that has joined a match: the options of the screen, and the way out."""

from games.boardwarfare import options
from games.boardwarfare.screens.menu import page
from games.boardwarfare.ui import help
from games.boardwarfare.ui.context import Context
from retro.sdk.game_menu import GameMenu, MenuCommand

_OPTIONS = (options.SPEED, options.MONUMENTS, options.GRID, options.SILENT)


async def run(context: Context) -> None:
    """Show the menu until the player resumes the game, or raise `Quit`."""
    while True:
        settings = [f"{page.OPTIONS[option].label}: {page.value_text(context, option)}" for option in _OPTIONS]
        index = await context.popups.pick("Menu", ["Resume", *settings, "Quit"])
        if index is None or index == 0:
            return
        if index <= len(_OPTIONS):
            context.step_option(_OPTIONS[index - 1], 1)
        else:
            await GameMenu(context.session, context.popups, lambda: help.show_game_help(context)).run(MenuCommand.QUIT)
