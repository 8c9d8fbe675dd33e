"""Taking back a person's last order, which may be many actions (SG-109)."""

from retro.rules.undo import Undo
from retro.sdk.session import Session


class UndoWanted(Exception):
    """Raised from any screen of a person's turn when he asks to take his last order back."""


class Orders:
    """Groups the actions that can be taken back into orders: all that followed from one input is one order."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._inputs: dict[int, int] = {}
        """By its place among the actions that can be taken back, how many inputs had been read when each was given."""

    def note(self, inputs: int) -> None:
        """Note the action that is about to be given. If it is refused or is final, a later note replaces this one."""
        self._inputs[len(self._session.undoable)] = inputs

    def undo(self) -> Undo:
        """Return the request to take back the last order. It needs `Session.can_undo`."""
        standing = [self._inputs.get(place) for place in range(len(self._session.undoable))]
        # What was done before this PC joined the game is taken back an action at a time.
        return Undo(1 if standing[-1] is None else standing.count(standing[-1]))
