"""Taking back a person's last order, which may be many actions (SG-109)."""

from retro.rules.undo import Undo
from retro.sdk.session import Session


class UndoWanted(Exception):
    """Raised from any screen of a person's turn when he asks to take his last order back."""


class Orders:
    """Groups the actions that can be taken back into orders: all that followed from one input is one order."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._inputs: list[int] = []
        """For each action that can be taken back, how many inputs had been read when it was given."""

    def note(self, inputs: int) -> None:
        """Note the action that is about to be given. If it is refused or is final, the note is dropped later."""
        self._inputs[len(self._session.undoable) :] = [inputs]

    def undo(self) -> Undo:
        """Return the request to take back the last order. It needs `Session.can_undo`."""
        standing = self._inputs[: len(self._session.undoable)]
        return Undo(standing.count(standing[-1]))
