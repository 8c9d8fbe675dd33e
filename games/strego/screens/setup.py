"""Who plays: how many, under which names, and person or computer (SG-93)."""

import string

from games.strego import palette
from games.strego.rules.figures import Good
from games.strego.rules.state import MAX_NAME_LENGTH, SEATS
from games.strego.screens import words
from games.strego.screens.commands import key_of
from games.strego.screens.display import Display, is_fire
from retro.rules.players import COMPUTER, HUMAN
from retro.ui import widgets
from retro.ui.controls import is_back, is_key, way
from retro.ui.text_input import TextInput
from vga import Rect

USUAL_NAMES = ("Amber", "Rose", "Sky", "Snow")
"""After the seats' colours."""

_LETTERS = string.ascii_uppercase + string.digits + "- "
_BUTTONS = Rect.sized(0, 141, 320, 14)
_OK, _SWAP, _BACK = range(3)


async def ask(display: Display) -> list[str] | None:
    """The names, with `session.players` set to match. None if the player goes back."""
    session, names = display.session, list(USUAL_NAMES)
    # A seat that goes to the computer takes the level that was asked for, there or else at the table.
    usual = next((player for player in session.players if player.startswith(COMPUTER)), COMPUTER)
    players = [*session.players, *[usual] * SEATS[-1]][: SEATS[-1]]
    computers = [player if player.startswith(COMPUTER) else usual for player in players]
    seats, seat = len(session.players), 0
    while seat <= seats:
        if seat:
            seat += 1 if await _ask_seat(display, names, players, seats, seat, computers[seat - 1]) else -1
        elif chosen := await _ask_number(display, names, players, seats):
            seats, seat = chosen, 1
        else:
            return None
    session.players = tuple(players[:seats])
    return names[:seats]


async def _ask_number(display: Display, names: list[str], players: list[str], seats: int) -> int | None:
    while True:
        _draw_seats(display, "How many players?", names, players, seats)
        display.centre(108, f"▼ {seats} ▲", palette.YELLOW, 3)
        display.plain_panel("", "Names come next, and who is a person.", hint="↑↓ and fire (Enter), or 2 to 4   ← back")
        control = await display.next()
        if key_of(control) in map(str, SEATS):
            return int(key_of(control))
        if is_fire(control) or is_back(control) or is_key(control, "Left"):
            return seats if is_fire(control) else None
        seats = max(SEATS[0], min(SEATS[-1], seats - way(control)[1]))


async def _ask_seat(
    display: Display, names: list[str], players: list[str], seats: int, seat: int, computer: str
) -> bool:
    """False for a step back."""
    screen, style = display.screen, palette.STYLE
    text_input = TextInput(names[seat - 1], MAX_NAME_LENGTH, _LETTERS, buttons=3, grid=True, capitals=False)
    while True:
        other = computer if players[seat - 1] == HUMAN else HUMAN
        _draw_seats(display, f"Name of player {seat}", names, players, seats)
        text_input.draw_field(screen, Rect.sized(86, 4 + 18 * seat, 94, 12), style)
        display.text(44, 5 + 18 * seat, "►", palette.YELLOW)
        text_input.draw_grid(screen, 56, 98, style)
        buttons = widgets.button_row(_BUTTONS, [(label, "") for label in ("OK", _kind(other), "Back")], style, 84)
        widgets.draw_buttons(screen, buttons, style)
        widgets.mark_button(screen, buttons, text_input.button, style)
        lines = "Type a name, or push up and spell it.", f"Push right to seat a {_kind(other).lower()} here."
        display.plain_panel("", *lines, hint="Fire (Enter) on OK goes on")
        control = await display.controls.next()
        button = _BACK if is_back(control) else text_input.take(control)
        if button == _SWAP:
            players[seat - 1] = other
        elif button is not None:
            names[seat - 1] = text_input.text.strip() or USUAL_NAMES[seat - 1]
            return button == _OK


def _kind(player: str) -> str:
    return "Person" if player == HUMAN else player.partition(":")[0].capitalize()


def _draw_seats(display: Display, heading: str, names: list[str], players: list[str], seats: int) -> None:
    display.page(heading)
    for seat in range(1, seats + 1):
        top = 1 + 18 * seat
        display.screen.put_image(60, top, display.tiles.picture(Good.KNIGHT, seat))
        display.text(88, top + 4, names[seat - 1], palette.SEAT_PENS[seat])
        kind, level = _kind(players[seat - 1]), words.level(players[seat - 1])
        display.text(196, top + 4, f"{kind}: {level}" if level else kind, palette.SEAT_PENS[seat])
