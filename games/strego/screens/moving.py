"""The movement phase (SG-101)."""

from games.strego import palette
from games.strego.rules import board
from games.strego.rules.actions import Action, Done, Step
from games.strego.rules.state import Unit
from games.strego.screens import commands, words
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display, is_fire, is_repeat
from retro.ui.controls import is_back, way
from retro.ui.words import counted

_COMPASS = {step: direction for direction, step in board.DIRECTIONS.items()}
_COMMANDS = {"N": "Next unit", "E": "End the turn"}


class Moving:
    """One person's screen for the movement phase."""

    def __init__(self, display: Display, cursor: Cursor, seat: int) -> None:
        self._display = display
        self._cursor = cursor
        self._seat = seat
        self._steering = False

    async def ask(self) -> Action:
        """Let the player move the cursor and pick up units, until he gives a step or another action."""
        display, cursor = self._display, self._cursor
        if self._own_unit() is None:
            self._steering = False
        while True:
            control = await cursor.wait(self.draw)
            action: Action | None = None
            if way(control) != (0, 0):
                if not self._steering:
                    cursor.move(*way(control))
                elif not is_repeat(control):
                    action = Step(*board.xy(cursor.tile), _COMPASS[way(control)])
            elif is_back(control) and self._steering:
                self._steering = False
            elif await commands.asks_for_menu(display, control):
                action = await self._menu()
            elif not is_fire(control):
                action = await self._handle_key(commands.key_of(control))
            elif cursor.tile == display.view.palace:
                action = Done()
            elif display.view.unit_at(cursor.tile):
                self._steering = not self._steering and self._own_unit() is not None
            else:
                action = await self._menu()
            if action is not None:
                return action

    async def _menu(self) -> Action | None:
        return await self._handle_key(await commands.map_menu(self._display, self._seat, _COMMANDS))

    async def _handle_key(self, key: str) -> Action | None:
        """Carry out the command of a key, and return the action that it gives, if any."""
        cursor, tile = self._cursor, self._cursor.tile
        if key == "N" and self._ready():
            cursor.jump(commands.next_in_order(self._ready(), tile))
        elif key == "N":
            self._display.refuse("No unit has MP left.")
        action = Done() if key == "E" else await commands.handle_key(self._display, cursor, self._seat, key)
        if cursor.tile != tile or action is not None:
            self._steering = False
        return action

    def _ready(self) -> list[int]:
        """Return the tiles of the player's units that have MP left."""
        view = self._display.view
        return [unit.tile for unit in view.units if unit.owner == view.to_move and unit.mp]

    def _own_unit(self) -> Unit | None:
        unit = self._display.view.unit_at(self._cursor.tile)
        return unit if unit and unit.owner == self._display.view.to_move else None

    def draw(self) -> None:
        """Draw the map, and a panel about what is under the cursor."""
        display, view, tile = self._display, self._display.view, self._cursor.tile
        self._cursor.draw(pen=palette.SEAT_PENS[view.to_move] if self._steering else None)
        status = f"{counted(len(self._ready()), 'unit')} with MP left"
        hint = "Fire: end the turn   Hold fire: menu" if tile == view.palace else "Fire: menu"
        if unit := view.unit_at(tile):
            status = f"Strength {unit.strength}   MP {unit.mp}"
            hint = "Fire: pick up   Hold fire: menu" if unit.owner == view.to_move else "Hold fire: menu"
        elif view.thing_at(tile)[0] in words.CASTLE:
            status = f"{view.castle:,} points left"
        under = f"{words.coordinates(tile)} {words.under_cursor(view, tile)}"
        display.panel("Movement", status, under, hint="Stick: steer   Fire: let go" if self._steering else hint)
