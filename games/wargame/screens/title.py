"""The title screen, and the questions before a new game (WG-4, WG-41)."""

from dataclasses import dataclass

from formats.errors import BadFile
from games.wargame import look
from games.wargame.options import BY_FORCES, BY_ZONES, CHOSEN_DEAL, DEAL, DEFAULT_TURNS, RANDOM_DEAL, TURNS, VICTORY
from games.wargame.rules.state import NEUTRAL, SEATS
from games.wargame.screens import art, help, panel
from games.wargame.screens.panel import MessageBox
from retro.rules.game import AnyGame
from retro.rules.players import COMPUTER, HUMAN
from retro.sdk import saving
from retro.sdk.program import nobody_comes
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Quit, is_back, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Button, centre_text
from retro.ui.words import counted
from vga import FONT_8X8, Canvas, Rect
from vga.font import render

SAVE_NAME, SAVE_SUFFIX = "WAR_GAME", ".GAM"

_PICTURE = Rect.sized(2, 2, 316, 100)
_MESSAGE = Rect.sized(2, 105, 316, 11)
_COMMANDS = Rect.sized(0, 184, 320, 14)
_TURNS = Rect.sized(23, 151, 76, 28)
_SEATS = [Button(name, str(seat), Rect.sized(80 * seat - 78, 120, 76, 25)) for seat, name in look.SEAT_NAMES.items()]
_FEWER, _MORE = Button("-", "-", Rect.sized(2, 150, 18, 30)), Button("+", "+", Rect.sized(102, 150, 18, 30))
_VICTORY, _DEAL = Button("", "W", Rect.sized(126, 150, 192, 14)), Button("", "Z", Rect.sized(126, 166, 192, 14))
_LENGTHS = (1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, 999)


@dataclass
class _Answers:
    turns: int
    victory: str
    deal: str

    def change(self, button: Button | None) -> None:
        if button is _FEWER:
            self.turns = max((n for n in _LENGTHS if n < self.turns), default=self.turns)
        elif button is _MORE:
            self.turns = min((n for n in _LENGTHS if n > self.turns), default=self.turns)
        elif button is _VICTORY:
            self.victory = BY_FORCES if self.victory == BY_ZONES else BY_ZONES
        elif button is _DEAL:
            self.deal = CHOSEN_DEAL if self.deal == RANDOM_DEAL else RANDOM_DEAL


async def new_game(session: Session, unattended: bool) -> AnyGame:
    """Ask the questions. Raises `Loaded` or `Quit` if that is the answer."""
    screen, popups, given = session.pc.screen, Popups(session, look.STYLE), session.launch.options
    answers = _Answers(
        int(given.get(TURNS.name, DEFAULT_TURNS)),
        str(given.get(VICTORY.name, BY_ZONES)),
        str(given.get(DEAL.name, RANDOM_DEAL)),
    )
    commands = _draw(screen, "Load a game, or set up a new one", ("Start", "Load", "Help", "Quit"))
    # A seat that goes back to the computer has its level again.
    seated = [*enumerate(session.launch.players), *enumerate(session.players)]
    levels = {place: player for place, player in seated if player.startswith(COMPUTER)}
    while True:
        _draw_questions(screen, session.players, answers)
        control = None if unattended and await nobody_comes(session) else await session.controls.next()
        unattended = False
        button = control and widgets.chosen([*commands, *_SEATS, _FEWER, _MORE, _VICTORY, _DEAL], control)
        if control is None or button is commands[0] or is_key(control, "Enter", "Space"):
            try:
                return session.new_game(turns=answers.turns, victory=answers.victory, deal=answers.deal)
            except BadFile as error:
                await popups.tell("It cannot be played", f"{error}.")
        elif is_key(control, "F1"):
            await help.show(popups)
        elif button in _SEATS:
            session.players = _next_player(session.players, _SEATS.index(button), levels)
        elif button in commands:
            await _obey(session, popups, button.label, "")
        else:
            answers.change(button)


async def visit(session: Session, popups: Popups) -> bool:
    """The title screen from within a game. True if a new game is wanted."""
    screen = session.pc.screen
    commands = _draw(screen, "The game is waiting for you", ("Back", "Load", "New game", "Quit"))
    box = Rect.sized(2, 121, 316, 57)
    art.well(screen, box, look.NAVY)
    lines = (
        "WAR GAME 2.1 was shareware for the",
        "Atari ST. This version is rebuilt",
        "from its manual.",
    )
    for n, line in enumerate(lines):
        centre_text(screen, box.moved(0, 12 * n - 11), line, look.WHITE, FONT_8X8)
    while True:
        control = await session.controls.next()
        button = widgets.chosen(commands, control)
        if button is commands[0] or is_back(control) or is_key(control, "Enter", "Space"):
            return False
        if button is commands[2] and await popups.confirm("New game", saving.UNSAVED):
            return True
        if button:
            await _obey(session, popups, button.label, saving.UNSAVED)


async def _obey(session: Session, popups: Popups, command: str, warning: str) -> None:
    if command == "Load":
        await saving.load_game(session, popups, warning, SAVE_SUFFIX)
    elif command == "Help":
        await help.show(popups)
    elif command == "Quit" and (not warning or await popups.confirm("Quit", saving.LEAVING)):
        raise Quit


def _next_player(players: tuple[str, ...], place: int, levels: dict[int, str]) -> tuple[str, ...]:
    """A person, then the computer, then nobody if that leaves enough players and no gap."""
    if place >= len(players):
        return (*players, *[levels.get(n, COMPUTER) for n in range(len(players), place)], HUMAN)
    if players[place] != HUMAN and place == len(players) - 1 and place in SEATS:
        return players[:place]
    return (*players[:place], levels.get(place, COMPUTER) if players[place] == HUMAN else HUMAN, *players[place + 1 :])


def _draw(screen: Canvas, message: str, labels: tuple[str, ...]) -> list[Button]:
    screen.clear(look.GREY)
    art.well(screen, _PICTURE)
    art.landscape(screen, _PICTURE, 70)
    ink = render(FONT_8X8, "WAR GAME", 4, 4)
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1), (2, 2), (3, 3)):
        screen.stencil(34 + dx, 9 + dy, ink, look.BLACK)
    screen.text(34, 9, "WAR GAME", look.YELLOW, FONT_8X8, 4)
    screen.stencil(34, 25, ink[16:], look.RED)
    screen.text(72, 44, "by Patrick Betremieux", look.WHITE, FONT_8X8, shadow=look.BLACK)
    for kind, seat, x, y in (("A", 4, 26, 56), ("D", 1, 24, 86), ("T", 1, 72, 83), ("G", 4, 118, 87)):
        art.put_centred(screen, x, y, art.sprite(kind, art.colour_of(seat), 2))
        art.put_centred(screen, 319 - x, y, art.sprite(kind, art.colour_of(2 if seat == 1 else 3), 2)[:, ::-1])
    art.put_centred(screen, 160, 82, art.sprite("blast", look.WHITE, 3))
    MessageBox(screen, _MESSAGE).show((message, NEUTRAL))
    commands = widgets.button_row(_COMMANDS, [(label, label[0]) for label in labels], look.STYLE, width=76)
    widgets.draw_buttons(screen, commands, look.STYLE)
    return commands


def _draw_questions(screen: Canvas, players: tuple[str, ...], answers: _Answers) -> None:
    for place, seat in enumerate(_SEATS):
        taken = place < len(players)
        panel.button(screen, seat.rect, enabled=taken, face=art.colour_of(place + 1))
        player = players[place].rpartition(":")[2].capitalize() if taken else "Nobody"
        for text, down in ((seat.label, -4), (player, 6)):
            centre_text(screen, seat.rect.moved(0, down), text, look.BLACK if taken else look.DARK_GREY, FONT_8X8)
    for button in (_FEWER, _MORE):
        panel.button(screen, button.rect, button.label)
    art.well(screen, _TURNS)
    centre_text(screen, _TURNS.moved(0, 1), counted(answers.turns, "turn"), look.WHITE, FONT_8X8)
    panel.button(screen, _VICTORY.rect, f"Win by {'zones' if answers.victory == BY_ZONES else 'units+credits'}")
    panel.button(screen, _DEAL.rect, "Random deal" if answers.deal == RANDOM_DEAL else "Zone Distributor")
