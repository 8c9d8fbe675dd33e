"""The index of a recording: its length, its games and their turns, and the files that its run needed."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from formats.errors import BadFile, CutShort
from formats.names import name_key
from retro.recording.checkpoint import Checkpoint
from retro.recording.file import Recording
from retro.recording.schema import (
    ActionTaken,
    ActionUndone,
    DiskResult,
    DriveName,
    FrameRecord,
    GameStarted,
    LogEntry,
    Snapshot,
)
from retro.recording.standing import Standing
from retro.rules.game import AnyGame, Result
from retro.rules.saves import Save


class Position(NamedTuple):
    """A point in a recording: a frame, and how many transitions (starts of games, actions, undos) are done."""

    frame: int
    transitions: int


@dataclass
class Turn:
    """One seat's turn. The last of a game may have no action, and then it has no seat."""

    start: Position
    round: int | None
    """None for the first turn of a loaded game that cannot be opened here."""
    seat: int | None = None
    actions: int = 0


class Outcome(NamedTuple):
    """How a game stands after its last recorded action. It has no `result` if it is not over."""

    round: int | None
    result: Result | None = None
    known: bool = True
    """False if no rules here can tell. `round` is then that of the last turn."""

    @property
    def by_limit(self) -> bool:
        """Whether the round limit ended it."""
        return self.result is not None and self.result.by_limit


class IndexedGame:
    """One game of a recording, from New game or Load to its last action."""

    def __init__(self, start: GameStarted, first_turn: Turn, rules: type[AnyGame] | None) -> None:
        self.start = start
        self.turns = [first_turn]
        self.checkpoint = Checkpoint(start)
        """What rebuilds the game as it stood at the end."""
        self._rules = rules

    @property
    def played_turns(self) -> list[Turn]:
        """The turns in which an action was taken."""
        return [turn for turn in self.turns if turn.actions]

    @cached_property
    def outcome(self) -> Outcome:
        """How it stands at the end. That is not stored, so the game is rebuilt to find out."""
        unknown = Outcome(self.turns[-1].round, known=False)
        if self._rules is None:
            return unknown
        try:
            game, _, refusal = self.checkpoint.rebuild(self._rules, "")
        except BadFile:
            return unknown
        actions = self.checkpoint.actions
        # Rules that have changed since may lead elsewhere, and that would not be the recorded game's result.
        if refusal or (actions and game.state_hash() != actions[-1].state_hash):
            return unknown
        return Outcome(game.round, game.result)


class RecordingIndex:
    """What is where in a recording, found by reading it through once with no machine.

    `rules` are those of its game, or None if that has none or is not installed. A recording that was cut short is
    indexed up to the cut. Damage raises `BadFile`, or with `allow_damage` ends the index as a cut does.
    """

    def __init__(self, recording: Recording, rules: type[AnyGame] | None, *, allow_damage: bool = False) -> None:
        self.last_frame = 0
        self.input_count = 0
        self.action_count = 0
        """Like every count of actions here, it is of those that stand."""
        self.standing = Standing()
        self.games: list[IndexedGame] = []
        self.turns: list[Turn] = []
        """Those of all its games, in order."""
        self.crash = ""
        """The name of the exception that the game raised, if it crashed."""
        self.error: BadFile | None = None
        """The cut or the damage at which the index ends, if any."""
        self.needed_files: dict[DriveName, dict[str, None]] = {"given": {}, "home": {}}
        """By drive, the user's files that were there before the run, and that it read or saw listed at home."""
        self.uses_home = False
        self._rules = rules
        self._transition_frames = array("q")
        self._written: set[str] = set()
        try:
            for record in recording.records():
                self._add_record(record)
        except BadFile as error:
            if not (allow_damage or isinstance(error, CutShort)):
                raise
            self.error = error

    @property
    def is_cut_short(self) -> bool:
        """Whether the recording lacks its end mark, and is sound up to there."""
        return isinstance(self.error, CutShort)

    @property
    def end(self) -> Position:
        """The position after all that is recorded."""
        return Position(self.last_frame, len(self._transition_frames))

    def at_frame(self, frame: int) -> Position:
        """Return the position at the end of a frame, or the nearest that there is."""
        frame = max(0, min(self.last_frame, frame))
        return Position(frame, bisect_right(self._transition_frames, frame))

    def after_transitions(self, count: int) -> Position:
        """Return the position just after so many transitions, or the nearest that there is."""
        count = max(0, min(len(self._transition_frames), count))
        return Position(self._transition_frames[count - 1] if count else 0, count)

    def action_beside(self, position: Position, by: int) -> Position:
        """Return the position one action on (1) or back (-1), among the actions that stand."""
        here = self.standing.latest(position.transitions)
        return self.after_transitions(self.standing.after(here) if by > 0 else self.standing.before(here))

    def round_at(self, position: Position) -> int | None:
        """Return the round in play at a position, or None if no game has begun or its round is not known."""
        begun = bisect_right(self.turns, position.transitions, key=lambda turn: turn.start.transitions)
        return self.turns[begun - 1].round if begun else None

    def restore(self, save: Save) -> AnyGame | None:
        """Return the game in one of the recording's saves, or None if no rules here can open it."""
        if self._rules is None:
            return None
        try:
            return self._rules.restore(save, "")
        except BadFile:
            return None

    def _add_record(self, record: FrameRecord) -> None:
        self.last_frame = record.frame
        self.input_count += len(record.inputs)
        if record.crash:
            self.crash = record.crash
        for result in record.disk:
            self._add_disk_result(result)
        for entry in record.log:
            self._add_entry(entry)

    def _add_disk_result(self, result: DiskResult) -> None:
        at_home = result.drive == "home"
        if at_home:
            self.uses_home = True
        if result.error:
            return
        if result.op == "write":
            self._written.add(name_key(result.name))
        elif at_home:
            names = [result.name] if result.op == "read" else result.names
            self.needed_files["home"].update((name, None) for name in names if name_key(name) not in self._written)
        elif result.op == "read":
            self.needed_files["given"][result.name] = None

    def _add_entry(self, entry: LogEntry) -> None:
        self.standing.add(entry)
        if isinstance(entry, ActionTaken) and self.games:
            self._count_action(entry)
        elif isinstance(entry, ActionUndone) and self.games:
            self._count_undo()
        if not isinstance(entry, Snapshot):
            self._transition_frames.append(self.last_frame)
        if isinstance(entry, GameStarted):
            self.turns.append(Turn(self.end, self._first_round(entry)))
            self.games.append(IndexedGame(entry, self.turns[-1], self._rules))
        elif self.games:
            self.games[-1].checkpoint.add(entry)
            if isinstance(entry, Snapshot) and entry.why == "turn":
                self._begin_turn(entry.round)

    def _count_action(self, action: ActionTaken) -> None:
        if self.turns[-1].seat not in (None, action.seat):
            self._begin_turn(self.turns[-1].round)
        self.turns[-1].seat = action.seat
        self.turns[-1].actions += 1
        self.action_count += 1

    def _count_undo(self) -> None:
        turn = self.turns[-1]
        turn.actions -= 1
        if not turn.actions:
            turn.seat = None
        self.action_count -= 1

    def _begin_turn(self, round_: int | None) -> None:
        turn = Turn(self.end, round_)
        self.turns.append(turn)
        self.games[-1].turns.append(turn)

    def _first_round(self, start: GameStarted) -> int | None:
        if start.setup:
            return 1
        game = self.restore(start.save)
        return game.round if game else None
