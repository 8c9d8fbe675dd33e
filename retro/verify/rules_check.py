"""Applies a recording's actions with no machine, and compares the state after each. This is `retro verify --rules`."""

from formats.errors import BadFile
from formats.files import Folder
from retro.recording.disk import BackedDrive, RecordedDisk
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, ActionUndone, DiskOp, DiskResult, GameStarted, LogEntry
from retro.replay.exact import ReplayMismatch
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.undo import UndoStack
from retro.runtime.catalogue import port_of
from retro.ui.words import counted
from retro.verify.state_diff import diff_states
from retro.verify.verdict import StateChange, Verdict, crash_verdict


def verify_rules(recording: Recording) -> Verdict:
    """Tell whether each of a recording's actions still leads to the same state. Raise `BadFile` at a cut or damage."""
    check = _RulesCheck(recording)
    try:
        check.run()
    except (BadFile, MemoryError):
        raise
    except Exception as error:
        return crash_verdict(error, f"action {check.actions}", None)
    if check.difference:
        notes = []
        if check.state_changes:
            notes.append(f"the state stored at frame {check.frame} differs (expected -> actual):")
        return Verdict(False, f"rules: {check.difference}", "rules", check.first_frame, notes, check.state_changes)
    if not check.port.game:
        return Verdict(True, f"nothing to check by the rules: {check.port.name} is a program without turns")
    return Verdict(True, f"the rules agree: {counted(check.actions, 'action')}")


class _RulesCheck:
    """One pass through a recording's log, which plays its games by the rules."""

    def __init__(self, recording: Recording) -> None:
        self.port = port_of(recording)
        self.actions = 0
        self.frame = 0
        """The frame that it has reached."""
        self.difference = ""
        """The first difference, with where it is."""
        self.first_frame = 0
        """The frame of that difference."""
        self.state_changes: list[StateChange] = []
        """What differs in the first stored state that shows it."""
        self._recording = recording
        self._latest_results: dict[tuple[DiskOp, str], DiskResult] = {}
        self._game: AnyGame | None = None
        self._undo_stack: UndoStack

    def run(self) -> None:
        """Check the log to its end, or after a difference as far as the first stored state that shows it."""
        try:
            for record in self._recording.records():
                self.frame = record.frame
                for result in record.disk:
                    if result.drive == "given":
                        self._latest_results[result.op, result.name] = result
                for entry in record.log:
                    self._check(entry)
                    if self.state_changes:
                        return
        except ReplayMismatch as mismatch:
            self._note(str(mismatch))
        except BadFile:
            if not self.difference:
                raise

    def _check(self, entry: LogEntry) -> None:
        if isinstance(entry, GameStarted):
            self._start_game(entry)
        if self._game is None:
            raise BadFile(self._recording.name, f"frame {self.frame}", "this recording is damaged: no game has begun")
        if isinstance(entry, ActionTaken):
            self._apply(self._game, entry)
        elif isinstance(entry, ActionUndone):
            self._undo(self._game, entry)
        elif self.difference:
            self.state_changes = diff_states(entry.save.state, self._game.to_save().state)

    def _start_game(self, start: GameStarted) -> None:
        where = f"the start of the game, before action {self.actions + 1} (frame {self.frame})"
        if start.setup is None:
            game = self.port.rules.restore(start.save, self._recording.name)
        else:
            # It is set up again, so that a change to bundled data or to the setting up is caught too.
            given = BackedDrive("given", RecordedDisk(self._latest_results.values(), in_order=False))
            try:
                game = self.port.rules.new(start.setup, Folder(self.port.data) if start.setup.bundled else given)
            except BadFile as error:
                raise ReplayMismatch(f"{where}: {error}") from None
            game.max_rounds = start.save.max_rounds
        self._game, self._undo_stack = game, UndoStack(game)
        if game.state_hash() != start.state_hash:
            self._note(f"{where}: the state differs")

    def _apply(self, game: AnyGame, action: ActionTaken) -> None:
        self.actions += 1
        where = f'action {self.actions}, "{action.line}" by seat {action.seat} (frame {self.frame})'
        try:
            self._undo_stack.apply(game.parse(action.line), action.by_person)
        except IllegalAction as refusal:
            raise ReplayMismatch(f"{where}: it is refused: {refusal}") from None
        if game.state_hash() != action.state_hash:
            self._note(f"{where}: the state after it differs")

    def _undo(self, game: AnyGame, undo: ActionUndone) -> None:
        where = f"the undo of action {self.actions} by seat {undo.seat} (frame {self.frame})"
        self.actions -= 1
        if not self._undo_stack.actions:
            raise ReplayMismatch(f"{where}: it is refused: that action cannot be taken back")
        self._undo_stack.undo()
        if game.state_hash() != undo.state_hash:
            self._note(f"{where}: the state after it differs")

    def _note(self, difference: str) -> None:
        if not self.difference:
            self.difference = difference
            self.first_frame = self.frame
