"""What a person's phases on the map have in common: selecting a unit, buttons for orders, and facts on a hex."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import Command, CommandReader
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.orders import Orders
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import Choice
from retro.rules.options import has_aids


class Order(NamedTuple):
    """An aid that is on offer: its button's label, its key, and its line in the menu of orders."""

    label: str
    key: str
    text: str


def units_text(count: int) -> str:
    """Return a number of units in words, such as "1 unit" or "3 units"."""
    return f"{count} unit{'' if count == 1 else 's'}"


class MapPhase:
    """The base of the classes that ask a person for his actions on the map. One is made for each phase."""

    def __init__(self, context: Context, display: Display, commands: CommandReader, orders: Orders) -> None:
        self.context = context
        self.display = display
        self.commands = commands
        self.selected: int | None = None
        """The hex of the selected unit."""
        self.orders = orders
        self.has_aids = has_aids(context.session.launch.options)
        self._on_offer: Sequence[Order] = ()

    def set_buttons(self, choices: Sequence[Choice], orders: Sequence[Order]) -> None:
        """Set the phase's buttons, and one for each order. If those do not fit, one button opens a menu of them."""
        display = self.display
        self._on_offer = orders if self.has_aids else ()
        display.set_buttons(*choices, *((order.label, order.key) for order in self._on_offer))
        if self._on_offer and any(not a.rect.within(b.rect).empty for a, b in combinations(display.buttons, 2)):
            display.set_buttons(*choices, ("Orders", "O"))

    async def next_command(self, on_point: Callable[[int | None], None] | None = None) -> Command:
        """Wait for a command. A choice from the menu of orders comes as that order's key."""
        command = await self.commands.next(on_point)
        if command != "O" or not self._on_offer:
            return command
        index = await self.context.popups.pick("Orders", [f"{o.key.lower()}  {o.text}" for o in self._on_offer])
        return "" if index is None else self._on_offer[index].key

    def selected_unit(self, view: View) -> Unit | None:
        """Return the player's unit on the selected hex, if one is there."""
        unit = None if self.selected is None else view.unit_at(self.selected)
        return unit if unit and unit.team == view.seat else None

    def select(self, hex_: int) -> None:
        """Select a unit, and move the cursor and the window to it."""
        self.selected = self.display.cursor = hex_
        self.display.reveal(hex_)

    def select_next(self, ready: Sequence[int]) -> None:
        """Select the next of the units that can act, starting with the one nearest to the cursor."""
        if not ready:
            self.display.message = "No unit is waiting for orders. x ends the phase."
        elif self.selected in ready:
            self.select(ready[(ready.index(self.selected) + 1) % len(ready)])
        else:
            self.select(self.nearest(ready))

    def nearest(self, hexes: Sequence[int]) -> int:
        """Return the hex that is nearest to the cursor."""
        return min(hexes, key=lambda hex_: distance(hex_, self.display.cursor or 0))

    def describe_hex(self, view: View, hex_: int) -> None:
        """Put the facts on a hex in the message lines, and the unit on it in the panel."""
        display = self.display
        display.message, display.prompt = words.hex_facts(view, hex_, self.selected_unit(view))
        display.overlays.target = display.visible_unit(hex_)
