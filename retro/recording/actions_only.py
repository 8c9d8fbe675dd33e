"""Records a game that is played with no machine, so that the file holds actions and no input or pictures."""

from collections.abc import Iterable

from retro.recording import entries
from retro.recording.file import Writer
from retro.recording.schema import DiskResult, FrameRecord
from retro.rules.match import LoggedAction, Match


class ActionWriter:
    """Writes a match's actions, a turn at a time. Frame 0 has the game's start, and each later frame has one turn.

    A method that writes raises `BadFile` if that fails.
    """

    def __init__(self, writer: Writer, frame: int = 0) -> None:
        self._writer = writer
        self._unwritten = FrameRecord(frame)

    def game_started(self, match: Match, disk: Iterable[DiskResult] = ()) -> None:
        """Write the start of a game. `disk` is what setting it up has read of the user's files."""
        self._unwritten.log.append(entries.game_started(match))
        self._unwritten.disk.extend(disk)
        self._end_frame()

    def action_taken(self, match: Match, logged: LoggedAction) -> None:
        """Note the action that the match has just applied, and write the turn if that ended it."""
        self._unwritten.log.append(entries.action_taken(match, logged))
        if logged.ended_turn:
            self._unwritten.log.append(entries.turn_begun(match))
            self._end_frame()

    def action_undone(self, match: Match, logged: LoggedAction) -> None:
        """Note that the match has just taken an action back."""
        self._unwritten.log.append(entries.action_undone(match, logged))

    def flush(self) -> None:
        """Write what has been noted."""
        if self._unwritten.log:
            self._writer.add(self._unwritten)
            self._unwritten = FrameRecord(self._unwritten.frame)
        self._raise_failure()

    def end(self) -> None:
        """Make the file complete."""
        self.flush()
        self._writer.end(self._unwritten.frame)
        self._raise_failure()

    def _end_frame(self) -> None:
        self.flush()
        self._unwritten.frame += 1

    def _raise_failure(self) -> None:
        if self._writer.failure:
            raise self._writer.failure
