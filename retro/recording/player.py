"""The player who takes his actions from a recording, so that a replay runs no computer player and no bot."""

from collections.abc import Iterable, Iterator

from retro.recording.schema import ActionTaken, LogEntry
from retro.rules.players import Breathe


class OutOfActions(Exception):
    """Raised by a `RecordedPlayer` who is asked for more actions than he was given."""


class RecordedPlayer:
    """Answers for any seat with the next of some recorded action lines."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._lines = iter(lines)

    def load(self, lines: Iterable[str]) -> None:
        """Go on with these lines, in place of any that are left."""
        self._lines = iter(lines)

    def choose(self, view: object, breathe: Breathe) -> str:
        """Return the next line, which the match parses, or raise `OutOfActions`."""
        line = next(self._lines, None)
        if line is None:
            raise OutOfActions
        return line


def computer_lines(log: Iterable[LogEntry]) -> Iterator[str]:
    """Yield the lines of the actions that no person took. Those of people follow from the recorded input."""
    return (entry.line for entry in log if isinstance(entry, ActionTaken) and not entry.by_person)
