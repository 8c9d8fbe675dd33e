"""The set-up screen: how many play, under which names, and whether each is a person or the computer (SG-93)."""

import string
from typing import NamedTuple

from games.strego import palette
from games.strego.rules.figures import Good
from games.strego.rules.state import MAX_NAME_LENGTH, SEATS
from games.strego.screens import words
from games.strego.screens.commands import key_of
from games.strego.screens.display import BACK_BUTTON, Display, is_fire
from retro.rules.players import HUMAN, level_of
from retro.sdk.seating import Seating
from retro.ui import widgets
from retro.ui.controls import Click, is_back, is_key, way
from retro.ui.text_input import TextInput
from vga import Rect

DEFAULT_NAMES = ("Amber", "Rose", "Sky", "Snow")
"""The names that are offered, which follow the seats' colours."""

_LETTERS = string.ascii_uppercase + string.digits + "- "
_BUTTONS = Rect.sized(0, 141, 320, 14)
_OK, _SWAP, _BACK = range(3)
_KIND_COLUMNS = 15


class Choice(NamedTuple):
    """Each seat's name in the game, and the label of its player."""

    names: list[str]
    players: tuple[str, ...]


class SetupScreen:
    """Asks for the number of players, and then about each seat in turn."""

    def __init__(self, display: Display) -> None:
        session = display.session
        self._display = display
        self._names = list(DEFAULT_NAMES)
        self._seats = len(session.players)
        self._seating = Seating(session.port, session.players, session.launch.players)
        # It holds all four seats, so that lowering the number and raising it again forgets no choice.
        self._seating.resize(SEATS[-1])

    async def ask(self) -> Choice | None:
        """Return what was chosen, or None if the player goes back to the title screen."""
        seat = 0
        while seat <= self._seats:
            if seat:
                seat += 1 if await self._ask_seat(seat) else -1
            elif await self._ask_number():
                seat = 1
            else:
                return None
        return Choice(self._names[: self._seats], self._seating.players[: self._seats])

    async def _ask_number(self) -> bool:
        """Ask how many play. Return False if the player goes back."""
        display = self._display
        while True:
            self._draw_seats("How many players?")
            if not display.uses_mouse:
                display.centre(108, f"▼ {self._seats} ▲", palette.YELLOW, 3)
            for n, seats in enumerate(SEATS):
                display.button(Rect.sized(28 + 92 * n, 108, 80, 24), f"{seats} players", str(seats))
            hint = "↑↓ and fire (Enter), or 2 to 4   ← back"
            display.plain_panel("", "Names come next, and who is a person.", hint=hint, buttons=BACK_BUTTON)
            control = await display.next()
            if key_of(control) in map(str, SEATS):
                self._seats = int(key_of(control))
                return True
            if is_fire(control):
                return True
            if is_back(control) or is_key(control, "Left"):
                return False
            self._seats = max(SEATS[0], min(SEATS[-1], self._seats - way(control)[1]))

    async def _ask_seat(self, seat: int) -> bool:
        """Ask for a seat's name, and who plays it. Return False if the player goes back."""
        text_input = TextInput(self._names[seat - 1], MAX_NAME_LENGTH, _LETTERS, buttons=3, grid=True, capitals=False)
        while True:
            buttons = self._draw_name_entry(seat, text_input)
            control = await self._display.controls.next()
            button = _BACK if is_back(control) else text_input.take(control)
            if isinstance(control, Click) and (clicked := widgets.chosen(buttons, control)):
                button = buttons.index(clicked)
            if button == _SWAP:
                self._seating.toggle(seat)
            elif button is not None:
                self._names[seat - 1] = text_input.text.strip() or DEFAULT_NAMES[seat - 1]
                return button == _OK

    def _draw_name_entry(self, seat: int, text_input: TextInput) -> list[widgets.Button]:
        display, screen, style = self._display, self._display.screen, palette.STYLE
        other = "Computer" if self._seating.players[seat - 1] == HUMAN else "Person"
        self._draw_seats(f"Name of player {seat}")
        text_input.draw_field(screen, Rect.sized(86, 4 + 18 * seat, 94, 12), style)
        display.text(44, 5 + 18 * seat, "►", palette.YELLOW)
        text_input.draw_grid(screen, 56, 98, style)
        buttons = widgets.button_row(_BUTTONS, [(label, "") for label in ("OK", other, "Back")], style, 84)
        widgets.draw_buttons(screen, buttons, style)
        widgets.mark_button(screen, buttons, text_input.button, style)
        lines = "Type a name, or push up and spell it.", f"Push right to seat a {other.lower()} here."
        if display.uses_mouse:
            display.plain_panel("", "Type a name, or click its letters.", hint="OK goes on")
        else:
            display.plain_panel("", *lines, hint="Fire (Enter) on OK goes on")
        return buttons

    def _draw_seats(self, heading: str) -> None:
        display = self._display
        display.page(heading)
        for seat, label in enumerate(self._seating.players[: self._seats], 1):
            top = 1 + 18 * seat
            pen = palette.SEAT_PENS[seat]
            display.screen.put_image(60, top, display.tiles.picture(Good.KNIGHT, seat))
            display.text(88, top + 4, self._names[seat - 1], pen)
            kind, level = words.kind_of_player(label), level_of(label)
            display.text(196, top + 4, widgets.fit(f"{kind}: {level}" if level else kind, _KIND_COLUMNS), pen)
