"""What a person's phases on the map have in common."""

from collections.abc import Sequence

from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import Commands
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.ui.context import Context


class Phase:
    """One is made for each phase, and asked for each action in it."""

    def __init__(self, context: Context, display: Display, commands: Commands) -> None:
        self.context, self.display, self.commands = context, display, commands
        self.selected: int | None = None

    def unit(self, view: View) -> Unit | None:
        unit = None if self.selected is None else view.unit_at(self.selected)
        return unit if unit and unit.team == view.seat else None

    def select(self, hex_: int) -> None:
        self.selected = self.display.cursor = hex_
        self.display.reveal(hex_)

    def select_next(self, ready: Sequence[int]) -> None:
        """Each in turn, starting with the nearest."""
        if not ready:
            self.display.news = "No unit is left that can act. x ends the phase."
        elif self.selected in ready:
            self.select(ready[(ready.index(self.selected) + 1) % len(ready)])
        else:
            self.select(self.nearest(ready))

    def nearest(self, hexes: Sequence[int]) -> int:
        return min(hexes, key=lambda hex_: distance(hex_, self.display.cursor or 0))

    def tell_of(self, view: View, hex_: int) -> None:
        display = self.display
        display.news, display.prompt = words.facts(view, hex_, self.unit(view))
        display.marks.target = display.visible(hex_)
