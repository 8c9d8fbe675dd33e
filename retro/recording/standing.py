"""Which of a recording's transitions stand: all but its undos, and the actions that they took back."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from retro.recording.schema import ActionTaken, ActionUndone, LogEntry, Snapshot

T = TypeVar("T")


class Standing:
    """Follows a log, and tells which of its transitions stand. They are numbered from 1."""

    def __init__(self, log: Iterable[LogEntry] = ()) -> None:
        self._count = 0
        self._dropped: set[int] = set()
        self._undoable: list[int] = []
        """The numbers of the latest actions of one person in one turn."""
        self._seat = 0
        for entry in log:
            self.add(entry)

    def can_follow(self, entry: LogEntry) -> bool:
        """Tell whether an entry can be the next, as any can but an undo with no action to take back."""
        return not isinstance(entry, ActionUndone) or (entry.seat == self._seat and bool(self._undoable))

    def add(self, entry: LogEntry) -> None:
        """Move on past the log's next entry."""
        if isinstance(entry, Snapshot):
            if entry.why == "turn":
                self._undoable.clear()
            return
        self._count += 1
        if isinstance(entry, ActionUndone):
            self._dropped.update((self._undoable.pop(), self._count))
        elif isinstance(entry, ActionTaken) and entry.by_person:
            if entry.seat != self._seat:
                self._seat = entry.seat
                self._undoable.clear()
            self._undoable.append(self._count)
        else:
            self._undoable.clear()

    def among(self, transitions: Iterable[T], after: int = 0) -> Iterator[T]:
        """Yield those that stand, of the transitions that follow number `after`."""
        return (each for number, each in enumerate(transitions, after + 1) if number not in self._dropped)

    def latest(self, number: int) -> int:
        """Return the number of the last transition that stands, up to and including that one."""
        while number in self._dropped:
            number -= 1
        return number

    def before(self, number: int) -> int:
        """Return the number of the last transition that stands before that one."""
        return self.latest(number - 1)

    def after(self, number: int) -> int:
        """Return the number of the first transition that stands after that one. It may lie beyond the end."""
        number += 1
        while number in self._dropped:
            number += 1
        return number
