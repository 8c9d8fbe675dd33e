"""Rebuilds a recorded game by the rules alone, from a snapshot and the actions after it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from retro.recording.schema import ActionTaken, ActionUndone, GameStarted, LogEntry, Snapshot
from retro.rules.game import AnyGame, IllegalAction


class Rebuilt(NamedTuple):
    """A rebuilt game. If today's rules refuse an action, it stands as it did before that one."""

    game: AnyGame
    unapplied: list[ActionTaken]
    """The action that was refused, and all after it."""
    refusal: IllegalAction | None


class Checkpoint:
    """A game as far as its log has been read: its start, the latest stored state, and the actions that stand since."""

    def __init__(self, start: GameStarted) -> None:
        self.start = start
        self.save = start.save
        self.actions: list[ActionTaken] = []
        self.all_actions: list[ActionTaken] = []
        """Those that stand since the start."""
        self._turn_save = start.save
        self._turn_actions: list[ActionTaken] = []

    def add(self, entry: ActionTaken | ActionUndone | Snapshot) -> None:
        """Move on past the next entry of the game's log."""
        if isinstance(entry, ActionTaken):
            self.actions.append(entry)
            self._turn_actions.append(entry)
            self.all_actions.append(entry)
        elif isinstance(entry, Snapshot):
            self.save, self.actions = entry.save, []
            if entry.why == "turn":
                self._turn_save, self._turn_actions = entry.save, []
        else:
            self._turn_actions.pop()
            self.all_actions.pop()
            if self.actions:
                self.actions.pop()
            else:
                # The state of a `shot` holds the action, so it is of no use now.
                self.save, self.actions = self._turn_save, self._turn_actions[:]

    def rebuild(self, rules: type[AnyGame], file: str) -> Rebuilt:
        """Restore the state and apply the actions. Raise `BadFile`, which names `file`, if the state does not open."""
        game = rules.restore(self.save, file)
        for applied, action in enumerate(self.actions):
            try:
                game.apply(action.line)
            except IllegalAction as refusal:
                return Rebuilt(game, self.actions[applied:], refusal)
        return Rebuilt(game, [], None)


def checkpoint_after(log: Iterator[LogEntry], transitions: int) -> tuple[Checkpoint | None, Iterator[LogEntry]]:
    """Read a log past so many transitions. Return the game there, or None if none has begun, and the log's rest."""
    checkpoint = None
    passed = 0
    for entry in log:
        if not isinstance(entry, Snapshot):
            if passed == transitions:
                return checkpoint, chain([entry], log)
            passed += 1
        if isinstance(entry, GameStarted):
            checkpoint = Checkpoint(entry)
        elif checkpoint:
            checkpoint.add(entry)
    return checkpoint, log
