"""The title screen and the story (SG-93)."""

from enum import Enum

import numpy as np

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board
from games.strego.rules.setup import NAMES
from games.strego.screens import setup
from games.strego.screens.display import COLUMNS, MAIN_AREA, Display, goes_on, is_click, is_fire, pointed_row
from games.strego.tiles import TILE
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.game_menu import MenuCommand
from retro.sdk.program import nobody_comes
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Quit, is_back, way
from vga import FONT_8X8, Rect
from vga.font import render


class _Item(Enum):
    """An item of the title screen's menu, with its label."""

    NEW = "New game"
    LOAD = "Load"
    STORY = "Story"
    QUIT = "Quit"


_ITEMS = tuple(_Item)
_LABELS = tuple(item.value for item in _Item)
_MENU = Rect.sized(204, 88, 88, 56)
_PAGES = (
    "In 1732 Ancalon has been at war with dark Evoria for 120 years, and its stores are all but empty. King Chanoc "
    "has one hope left: the fourth continent, where nobody has ever sown or dug.\n\n"
    "He sends Prince Aran DiArnac, with the settlers of a whole fleet. Plague, pirates and storms leave few of them "
    "alive, yet in months those few raise a city.",
    "On the eve of the first shipment home, riders in black burst its gates, and the Black Knight cuts the Prince "
    "down.\n\n"
    "When the settlers creep back from the woods, his nobles are already at odds over who shall follow him. You are "
    "one of them. Grow rich, found cities, bring down the Black Knight's castle, and the King will name you Prince.",
)


async def new_game(session: Session, unattended: bool) -> AnyGame:
    """Run the title screen until a new game is set up, and return it. It may raise `Loaded` or `Quit` instead.

    If it is `unattended` and no input comes, a game starts by itself.
    """
    if session.skips_title:
        return _game_as_launched(session)
    display = Display(session, session.preview().view(ONLOOKER))
    at = 0
    while True:
        _draw(display, at)
        if unattended and await nobody_comes(session):
            return _game_as_launched(session)
        unattended = False
        control = await display.next()
        row = pointed_row(control, _MENU, len(_ITEMS))
        at = (at + way(control)[1]) % len(_ITEMS) if row is None else row
        item = _ITEMS[at] if is_fire(control) or (row is not None and is_click(control)) else None
        if item is _Item.NEW and (seats := await setup.SetupScreen(display).ask()):
            return session.new_game(players=seats.players, options={NAMES: ",".join(seats.names)})
        if item is _Item.LOAD:
            await display.game_menu.run(MenuCommand.LOAD, in_play=False)
        elif item is _Item.STORY:
            await _tell_story(display)
        elif item is _Item.QUIT:
            raise Quit


def _game_as_launched(session: Session) -> AnyGame:
    return session.new_game(options={NAMES: ",".join(setup.DEFAULT_NAMES)})


def _draw(display: Display, at: int) -> None:
    screen, view = display.screen, display.view
    x, y = board.xy(view.palace)
    columns, rows = MAIN_AREA.width // TILE, MAIN_AREA.height // TILE
    left, top = max(0, min(WIDTH - columns, x - 5)), max(0, min(HEIGHT - rows, y - 6))
    screen.put_image(0, 0, display.tiles.scene(view, left, top, columns, rows))
    # Without the font's blank columns, which would set the letters unevenly.
    letters = [render(FONT_8X8, letter, 6, 5) for letter in "STREGO"]
    ink = np.hstack([np.pad(letter[:, letter.any(0)], ((0, 0), (0, 8))) for letter in letters])
    start = (MAIN_AREA.width + 8 - ink.shape[1]) // 2
    for dx, dy in ((-2, -2), (2, -2), (-2, 2), (0, 0), (2, 2), (4, 4), (0, 4), (4, 0)):
        screen.stencil(start + dx, 12 + dy, ink, palette.BLACK)
    for first, pen in ((0, palette.YELLOW), (15, palette.DESERT), (25, palette.ROOF)):
        screen.stencil(start, 12 + first, ink[first:], pen)
    for by, pen in ((-6, palette.BLACK), (-4, palette.DESERT), (-2, palette.SEA)):
        screen.bar(_MENU.inset(by), pen)
    display.menu(_MENU, _LABELS, at, palette.YELLOW)
    display.plain_panel()
    source = f"Figures from {widgets.fit(view.art, 26)}" if view.art else "All figures in this version are ours"
    display.centre(175, "CPC Amstrad International, 1992")
    display.centre(164, "STREGO, with a story by Matthias Fink")
    display.centre(189, source, palette.MOUNTAIN)


async def _tell_story(display: Display) -> None:
    for number, page in enumerate(_PAGES, 1):
        display.page("The story")
        for n, line in enumerate(widgets.wrap(page, COLUMNS - 2)):
            display.text(8, 22 + 11 * n, line)
        display.plain_panel("", "Retold after Matthias Fink.", hint=f"Page {number} of {len(_PAGES)}   Fire goes on")
        while not goes_on(control := await display.next()):
            pass
        if is_back(control):
            return
