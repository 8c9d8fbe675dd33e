"""The orders that go on giving actions for a person. They belong to his screens, and are not saved."""

from games.strego.screens.building import Building
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display
from games.strego.screens.marching import Marches
from games.strego.screens.passing import Passing


class StandingOrders:
    """One person's building orders, go-to orders and "Pass until"."""

    def __init__(self, display: Display, cursor: Cursor) -> None:
        self._display = display
        self.building = Building(display, cursor)
        self.marches = Marches()
        self.passing: Passing | None = None
        self.was_attacked = False
        """Whether a rival has harmed him since his last turn."""

    def follow_undo(self) -> None:
        """Drop the orders whose actions have been taken back."""
        self.building.follow_undo()
        self.marches.drop_strays(self._display.view)

    def begin_turn(self) -> str:
        """Make the orders ready for a new turn. If that ends the passing, return why."""
        view = self._display.view
        was_attacked, self.was_attacked = self.was_attacked, False
        self.building.forget()
        self.marches.begin_turn(view)
        if self.passing is None:
            return ""
        reason = "You were attacked." if was_attacked else self.passing.reason_to_stop(view)
        if reason:
            self.passing = None
        return reason
