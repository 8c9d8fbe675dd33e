"""What a person's phases on the map have in common: selecting a unit, buttons for orders, and facts on a hex."""

from collections.abc import Sequence

from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import CommandReader
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.orders import Orders
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import Choice
from retro.rules.options import has_aids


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

    def set_buttons(self, choices: Sequence[Choice], aids: Sequence[Choice]) -> None:
        """Set the phase's buttons, and those of its aids unless they are turned off."""
        self.display.set_buttons(*choices, *(aids if self.has_aids else ()))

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
