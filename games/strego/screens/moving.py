"""The movement phase (SG-101)."""

import numpy as np

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board, troops
from games.strego.rules.actions import Action, Done, Step
from games.strego.rules.state import Unit, View
from games.strego.screens import commands, marching, pointing, words
from games.strego.screens.cursor import SCROLL_BUTTONS, Cursor
from games.strego.screens.display import Display, is_click, is_fire, is_repeat
from games.strego.screens.orders import StandingOrders
from games.strego.screens.pointing import Preview
from retro.ui.controls import is_back, way
from retro.ui.words import counted

_COMPASS = {step: direction for direction, step in board.DIRECTIONS.items()}
_COMMANDS = {"N": "Next unit", "E": "End the turn"}
_AIDS = {"T": "Go to", "A": "Send all"}
_MARCH_FRAMES = 3


class Moving:
    """One person's screen for the movement phase."""

    def __init__(self, display: Display, cursor: Cursor, seat: int, orders: StandingOrders) -> None:
        self._orders = orders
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
            if step := await self._march():
                return step
            if self._orders.passing:
                return Done()
            before = cursor.tile
            control = await cursor.wait(self.draw)
            if cursor.tile != before:
                # The mouse has taken the cursor off the unit.
                self._steering = False
            action: Action | None = None
            if way(control) != (0, 0):
                if not self._steering:
                    cursor.move(*way(control))
                elif not is_repeat(control) or self._may_repeat(_COMPASS[way(control)]):
                    self._orders.marches.goals.pop(cursor.tile, None)
                    action = Step(*board.xy(cursor.tile), _COMPASS[way(control)])
            elif is_back(control) and self._steering:
                self._steering = False
            elif await commands.asks_for_menu(display, control):
                action = await self._menu()
            elif is_click(control) and cursor.tile != display.view.palace:
                if self._own_unit():
                    await self._send("T")
            elif not (is_fire(control) or is_click(control)):
                action = await self._handle_key(commands.key_of(control))
            elif cursor.tile == display.view.palace:
                action = Done()
            elif display.view.unit_at(cursor.tile):
                self._steering = not self._steering and self._own_unit() is not None
            else:
                action = await self._menu()
            if action is not None:
                return action

    def _may_repeat(self, direction: str) -> bool:
        """Return whether a held direction takes another step. It starts no fight and strikes no blow."""
        view, ahead = self._display.view, dict(board.beside(self._cursor.tile)).get(direction)
        if not self._display.has_aids or ahead is None:
            return False
        return not marching.is_attack(view, ahead) and ahead not in marching.danger(view)

    async def _march(self) -> Step | None:
        """Show the unit whose go-to order gives the next step, and return that step, or None if there is none."""
        step = self._orders.marches.next_step(self._display.view)
        if step:
            self._steering = False
            self._cursor.jump(step.y * WIDTH + step.x)
            self.draw()
            await self._display.controls.pause(_MARCH_FRAMES)
        return step

    async def _send(self, key: str) -> None:
        """Ask where the unit at the cursor is to go, or for A all units, and give the order."""
        view, unit = self._display.view, self._own_unit()
        if key == "T" and unit is None:
            self._display.refuse("Put the cursor on a unit of yours first.")
            return
        self._steering = False
        tiles = [other.tile for other in view.units if other.owner == self._seat]
        if key == "T" and unit:
            tiles = [unit.tile]

        def preview(goal: int) -> Preview:
            if key == "T" and unit:
                return _preview_path(view, unit, goal)
            return Preview(f"Where to, with {counted(len(tiles), 'unit')}?", "Guards leave their cities too.")

        goal = await pointing.choose_tile(self._display, self._cursor, _AIDS[key], "go", preview)
        if goal is not None:
            self._orders.marches.send(tiles, goal)

    async def _menu(self) -> Action | None:
        return await self._handle_key(await commands.map_menu(self._display, self._seat, _COMMANDS, _AIDS))

    async def _handle_key(self, key: str) -> Action | None:
        """Carry out the command of a key, and return the action that it gives, if any."""
        cursor, tile = self._cursor, self._cursor.tile
        if key in _AIDS and self._display.has_aids:
            await self._send(key)
        elif key == "N" and self._ready():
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
        goal = self._orders.marches.goals.get(tile)
        order = f"On its way to {words.coordinates(goal)}" if unit and goal is not None else ""
        if unit and unit.owner == view.to_move and display.has_aids and not order:
            order = "Click to send it." if display.uses_mouse else "T: go to   A: send all"
        under = f"{words.coordinates(tile)} {words.under_cursor(view, tile)}"
        if self._steering:
            hint = "Stick: steer   Fire: let go"
        buttons = {"Menu": "Esc", "Map": "M", "Next": "N", "End turn": "E"} | SCROLL_BUTTONS
        display.panel("Movement", status, under, order, hint=hint, buttons=buttons)


def _preview_path(view: View, unit: Unit, goal: int) -> Preview:
    """Return a unit's way to a goal, with its cost."""
    if goal == unit.tile:
        return Preview(f"Where to?   MP {unit.mp}", "Here: it stays, and drops its order.")
    path = marching.path_for(view, unit, goal)
    if not path:
        return Preview("No way leads there.", refusal="No way leads there.")
    dots = np.zeros((HEIGHT, WIDTH), bool)
    dots.flat[path] = True
    cost = sum(troops.cost(view, unit.owner, tile, view.unit_at(tile)) or 0 for tile in path)
    advice = "It attacks until that falls, or it dies." if marching.is_attack(view, goal) else ""
    return Preview(f"It takes {cost} MP; it has {unit.mp}.", advice, dots=dots)
