"""Taking back a person's latest actions: the request, the event, and the states to go back to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from retro.rules.game import AnyGame, IllegalAction


class Undo(Struct, frozen=True):
    """What a game's `ask` returns in place of an action, to take back the person's last `count` actions.

    if key == "U" and session.can_undo:
        return Undo()
    """

    count: int = 1


class Undone(Struct, frozen=True):
    """The event of one action being taken back. `events` are those that the same screen was given for that action."""

    seat: int
    events: Sequence[Any]


class _Step(NamedTuple):
    """An action that can be taken back, with the state before it."""

    before: Any
    action: Any
    events: Sequence[Any]


class UndoStack:
    """Applies a game's actions, and keeps the states before those that can still be taken back.

    They are the latest actions of one person in one phase, as far back as `Game.is_undoable` allowed each.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._steps: list[_Step] = []

    @property
    def actions(self) -> list[Any]:
        """The actions that can be taken back, the latest last."""
        return [step.action for step in self._steps]

    @property
    def last_events(self) -> Sequence[Any]:
        """The events of the action that `undo` would take back."""
        return self._steps[-1].events

    def apply(self, action: Any, by_person: bool) -> Sequence[Any]:
        """Apply an action, not its line, and return its events. If it is illegal, raise and change nothing."""
        game = self._game
        if not (by_person and game.is_undoable(game.view(game.to_move), action)):
            events = game.apply(action)
            self.clear()
            return events
        before = game.copy()
        events = game.apply(action)
        if (game.round, game.to_move, game.phase, game.result) == (before.round, before.to_move, before.phase, None):
            self._steps.append(_Step(before.state, action, events))
        else:
            self.clear()
        return events

    def undo(self) -> None:
        """Put the game back as it was before the latest action, or raise `IllegalAction`."""
        if not self._steps:
            raise IllegalAction("There is nothing to take back.")
        self._game.state = self._steps.pop().before

    def clear(self) -> None:
        """Make all actions so far final."""
        self._steps.clear()
