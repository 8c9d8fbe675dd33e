"""The title screen, and the questions before a new game (WG-4, WG-41)."""

from collections.abc import Sequence
from enum import Enum
from itertools import product

from formats.errors import BadFile
from games.wargame import look
from games.wargame.options import BY_FORCES, BY_ZONES, CHOSEN_DEAL, DEAL, DEFAULT_TURNS, RANDOM_DEAL, TURNS, VICTORY
from games.wargame.rules.state import NEUTRAL, SEAT_NAMES, SEATS
from games.wargame.screens import art, menu, panel
from games.wargame.screens.panel import MessageBox
from retro.rules.game import AnyGame
from retro.rules.options import Value
from retro.rules.players import HUMAN, level_of
from retro.sdk import saving
from retro.sdk.game_menu import MenuCommand
from retro.sdk.program import nobody_comes
from retro.sdk.seating import Seating
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Control, is_back, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Button, centre_text
from retro.ui.words import counted
from vga import FONT_8X8, Canvas, Rect
from vga.font import render

_PICTURE = Rect.sized(2, 2, 316, 100)
_MESSAGE = Rect.sized(2, 105, 316, 11)
_COMMAND_ROW = Rect.sized(0, 184, 320, 14)
_TURNS = Rect.sized(23, 151, 76, 28)
_SEATS = [Button(name, str(seat), Rect.sized(80 * seat - 78, 120, 76, 25)) for seat, name in SEAT_NAMES.items()]
_FEWER, _MORE = Button("-", "-", Rect.sized(2, 150, 18, 30)), Button("+", "+", Rect.sized(102, 150, 18, 30))
_VICTORY, _DEAL = Button("", "W", Rect.sized(126, 150, 192, 14)), Button("", "Z", Rect.sized(126, 166, 192, 14))
_LENGTHS = (1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, 999)
"""The numbers of turns that - and + step through."""
_ABOUT = (
    "WAR GAME 2.1 was shareware for the",
    "Atari ST. Its manual, from which this",
    "version is rebuilt, thanks Charles",
    "Savoie for ideas and that game's map.",
)


class _TitleCommand(Enum):
    """A command of the title screen that the game menu lacks, with its label."""

    START = "Start"
    BACK = "Back"
    NEW_GAME = "New game"


_Command = _TitleCommand | MenuCommand


class _Questions:
    """The answers that set up a new game, and the buttons that change them."""

    def __init__(self, session: Session) -> None:
        launch = session.launch
        self.seating = Seating(session.port, session.players, launch.players)
        self.turns = int(launch.options.get(TURNS.name, DEFAULT_TURNS))
        self.victory = str(launch.options.get(VICTORY.name, VICTORY.default_value))
        self.deal = str(launch.options.get(DEAL.name, DEAL.default_value))

    @property
    def options(self) -> dict[str, Value]:
        return {TURNS.name: self.turns, VICTORY.name: self.victory, DEAL.name: self.deal}

    def handle(self, control: Control) -> None:
        """Change the answer whose button a click or a key stands for, if any."""
        button = widgets.chosen([*_SEATS, _FEWER, _MORE, _VICTORY, _DEAL], control)
        if button in _SEATS:
            self._change_seat(_SEATS.index(button) + 1)
        elif button is _FEWER:
            self.turns = max((n for n in _LENGTHS if n < self.turns), default=self.turns)
        elif button is _MORE:
            self.turns = min((n for n in _LENGTHS if n > self.turns), default=self.turns)
        elif button is _VICTORY:
            self.victory = BY_FORCES if self.victory == BY_ZONES else BY_ZONES
        elif button is _DEAL:
            self.deal = CHOSEN_DEAL if self.deal == RANDOM_DEAL else RANDOM_DEAL

    def _change_seat(self, seat: int) -> None:
        """Give a seat to a person, then the computer, then nobody if that leaves enough players and no gap."""
        players = self.seating.players
        if seat > len(players):
            self.seating.resize(seat)
            self.seating.choose(seat, HUMAN)
        elif seat == len(players) and players[-1] != HUMAN and seat - 1 in SEATS:
            self.seating.resize(seat - 1)
        else:
            self.seating.toggle(seat)

    def draw(self, screen: Canvas) -> None:
        """Draw each button with its answer."""
        players = self.seating.players
        for seat, button in enumerate(_SEATS, 1):
            taken = seat <= len(players)
            label = players[seat - 1] if taken else "nobody"
            ink = look.BLACK if taken else look.DARK_GREY
            panel.button(screen, button.rect, enabled=taken, face=art.colour_of(seat))
            centre_text(screen, button.rect.moved(0, -4), button.label, ink, FONT_8X8)
            centre_text(screen, button.rect.moved(0, 6), (level_of(label) or label).capitalize(), ink, FONT_8X8)
        for button in (_FEWER, _MORE):
            panel.button(screen, button.rect, button.label)
        art.well(screen, _TURNS)
        centre_text(screen, _TURNS.moved(0, 1), counted(self.turns, "turn"), look.WHITE, FONT_8X8)
        panel.button(screen, _VICTORY.rect, "Win by zones" if self.victory == BY_ZONES else "Win by units+credits")
        panel.button(screen, _DEAL.rect, "Random deal" if self.deal == RANDOM_DEAL else "Zone Distributor")


async def new_game(session: Session, unattended: bool) -> AnyGame:
    """Ask the questions, and return the new game. Raise `Loaded` or `Quit` if that is the answer instead."""
    if session.skips_title:
        return session.new_game()
    screen = session.pc.screen
    popups = Popups(session, look.STYLE)
    game_menu = menu.game_menu(session, popups)
    questions = _Questions(session)
    _draw_title(screen, "Load a game, or set up a new one")
    buttons = _draw_commands(screen, [_TitleCommand.START, MenuCommand.LOAD, MenuCommand.HELP, MenuCommand.QUIT])
    while True:
        questions.draw(screen)
        command: _Command | None
        if unattended and await nobody_comes(session):
            command = _TitleCommand.START
        else:
            control = await session.controls.next()
            questions.handle(control)
            command = _command_of(control, buttons, on_enter=_TitleCommand.START)
        unattended = False
        if isinstance(command, MenuCommand):
            await game_menu.run(command, in_play=False)
        elif command is _TitleCommand.START:
            try:
                return session.new_game(players=questions.seating.players, options=questions.options)
            except BadFile as error:
                await popups.tell("It cannot be played", f"{error}.")


async def show_in_game(session: Session, popups: Popups) -> bool:
    """Show the title screen from within a game, and return whether a new game is wanted."""
    screen = session.pc.screen
    game_menu = menu.game_menu(session, popups)
    _draw_title(screen, "The game is waiting for you")
    if session.is_joined:
        buttons = _draw_commands(screen, [_TitleCommand.BACK, MenuCommand.HELP, MenuCommand.QUIT])
    else:
        buttons = _draw_commands(
            screen, [_TitleCommand.BACK, MenuCommand.LOAD, _TitleCommand.NEW_GAME, MenuCommand.QUIT]
        )
    box = Rect.sized(2, 121, 316, 57)
    art.well(screen, box, look.NAVY)
    for n, line in enumerate(_ABOUT):
        centre_text(screen, box.moved(0, 12 * n - 17), line, look.WHITE, FONT_8X8)
    while True:
        control = await session.controls.next()
        command = _command_of(control, buttons, on_enter=_TitleCommand.BACK)
        if command is _TitleCommand.BACK or is_back(control):
            return False
        if command is _TitleCommand.NEW_GAME and await popups.confirm("New game", saving.UNSAVED):
            return True
        if isinstance(command, MenuCommand):
            await game_menu.run(command)


def _command_of(control: Control, buttons: dict[Button, _Command], on_enter: _Command) -> _Command | None:
    """Return the command that a click or a key stands for, if any."""
    if is_key(control, "Enter", "Space"):
        return on_enter
    if is_key(control, "F1"):
        return MenuCommand.HELP
    button = widgets.chosen(buttons, control)
    return buttons[button] if button else None


def _draw_commands(screen: Canvas, commands: Sequence[_Command]) -> dict[Button, _Command]:
    """Draw a row of buttons, and return each with its command. A label's first letter is its key."""
    choices = [(command.value, command.value[0]) for command in commands]
    buttons = widgets.button_row(_COMMAND_ROW, choices, look.STYLE, width=76)
    widgets.draw_buttons(screen, buttons, look.STYLE)
    return dict(zip(buttons, commands, strict=True))


def _draw_title(screen: Canvas, message: str) -> None:
    """Draw the title picture, with a message under it."""
    screen.clear(look.GREY)
    art.well(screen, _PICTURE)
    art.landscape(screen, _PICTURE, 70)
    ink = render(FONT_8X8, "WAR GAME", 4, 4)
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1), (2, 2), (3, 3)):
        screen.stencil(34 + dx, 9 + dy, ink, look.BLACK)
    screen.text(34, 9, "WAR GAME", look.YELLOW, FONT_8X8, 4)
    screen.stencil(34, 25, ink[16:], look.RED)
    for y, credit in ((43, "by Patrick Betremieux"), (53, "thanks to Charles Savoie")):
        x = _PICTURE.centre[0] - len(credit) * FONT_8X8.width // 2
        for dx, dy in product((-1, 0, 1), repeat=2):
            screen.stencil(x + dx, y + dy, render(FONT_8X8, credit, 1, 1), look.BLACK)
        screen.text(x, y, credit, look.WHITE, FONT_8X8)
    for kind, seat, x, y in (("A", 4, 26, 56), ("D", 1, 24, 86), ("T", 1, 72, 83), ("G", 4, 118, 87)):
        art.put_centred(screen, x, y, art.sprite(kind, art.colour_of(seat), 2))
        art.put_centred(screen, 319 - x, y, art.sprite(kind, art.colour_of(2 if seat == 1 else 3), 2)[:, ::-1])
    art.put_centred(screen, 160, 82, art.sprite("blast", look.WHITE, 3))
    MessageBox(screen, _MESSAGE).show((message, NEUTRAL))
