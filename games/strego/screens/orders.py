"""The orders that go on giving actions for a person. They belong to his screens, and are not saved."""

from games.strego.screens.building import Building
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display
from games.strego.screens.marching import Marches
from games.strego.screens.passing import Passing


class Orders:
    """One person's building orders, go-to orders and "Pass until"."""

    def __init__(self, display: Display, cursor: Cursor) -> None:
        self._display = display
        self.building = Building(display, cursor)
        self.marches = Marches()
        self.passing: Passing | None = None

    def begin_turn(self, was_attacked: bool) -> str:
        """Make the orders ready for a new turn. If that ends the passing, return why."""
        view = self._display.view
        self.building.forget()
        self.marches.begin_turn(view)
        if self.passing is None:
            return ""
        reason = "You were attacked." if was_attacked else self.passing.reason_to_stop(view)
        if reason:
            self.passing = None
        return reason
