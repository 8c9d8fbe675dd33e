"""What happened in a recording, found by reading it through once with no machine."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, DiskResult, GameStarted, LogEntry, Snapshot
from retro.rules.game import AnyGame, IllegalAction, Result
from retro.rules.saves import Save
from retro.runtime import catalogue


@dataclass
class Turn:
    round: int | None
    """None for the first turn of a loaded game that cannot be opened here."""
    seat: int
    actions: int = 0


@dataclass
class Played:
    """One game. `known` is False if no rules here can say how it stands at the end."""

    began: GameStarted
    turns: list[Turn] = field(default_factory=list)
    known: bool = False
    round: int | None = None
    result: Result | None = None
    by_limit: bool = False


def restored(save: Save) -> AnyGame | None:
    """None if its game is not installed, or cannot open it."""
    with suppress(BadFile):
        return catalogue.port_of_file(save.game, "").rules.restore(save, "")
    return None


def first_round(began: GameStarted) -> int | None:
    if began.setup:
        return 1
    return game.round if (game := restored(began.save)) else None


def actions(recording: Recording) -> Iterator[tuple[int, ActionTaken]]:
    """Each with its frame, up to the cut if there is one."""
    with suppress(CutShort):
        for moment in recording.moments():
            yield from ((moment.frame, deed) for deed in moment.log if isinstance(deed, ActionTaken))


class Survey:
    """Raises `BadFile` at damage. A recording that was cut short is surveyed up to the `cut`."""

    def __init__(self, recording: Recording) -> None:
        self.frames = self.inputs = self.actions = 0
        self.games: list[Played] = []
        self.cut: CutShort | None = None
        self.crash = ""
        self.needs: dict[str, dict[str, None]] = {"given": {}, "home": {}}
        """By drive, the user's files that were there before the run, and that it read or saw listed at home."""
        self.uses_home = False
        self._written: set[str] = set()
        self._save: Save | None = None
        self._lines: list[str] = []
        self._hash = ""
        self._new_turn = True
        try:
            for moment in recording.moments():
                self.frames, self.inputs = moment.frame, self.inputs + len(moment.inputs)
                self.crash = moment.crash or self.crash
                for answer in moment.disk:
                    self._answered(answer)
                for deed in moment.log:
                    self._done(deed)
        except CutShort as cut:
            self.cut = cut
        self._conclude()

    def _answered(self, answer: DiskResult) -> None:
        at_home = answer.drive == "home"
        self.uses_home |= at_home
        if answer.refusal:
            return
        if answer.op == "write":
            self._written.add(answer.name.upper())
            return
        names = [answer.name] if answer.op == "read" else answer.names if at_home else []
        for name in names:
            if not (at_home and name.upper() in self._written):
                self.needs[answer.drive][name] = None

    def _done(self, deed: LogEntry) -> None:
        match deed:
            case GameStarted():
                self._conclude()
                self.games.append(Played(deed, round=first_round(deed)))
                self._save, self._lines, self._new_turn = deed.save, [], True
            case Snapshot(why="turn") if self.games:
                self.games[-1].round = deed.round
                self._save, self._lines, self._new_turn = deed.save, [], True
            case ActionTaken() if self.games:
                played = self.games[-1]
                if self._new_turn or played.turns[-1].seat != deed.seat:
                    played.turns.append(Turn(played.round, deed.seat))
                played.turns[-1].actions += 1
                self.actions += 1
                self._lines.append(deed.line)
                self._hash, self._new_turn = deed.state_hash, False

    def _conclude(self) -> None:
        """A result is not stored. It follows from the last snapshot and the actions since."""
        if not (self._save and (game := restored(self._save))):
            return
        with suppress(IllegalAction):
            for line in self._lines:
                game.apply(line)
            # Rules that have changed since may lead elsewhere, and that would not be the recorded game's result.
            if not self._lines or game.state_hash() == self._hash:
                played = self.games[-1]
                played.known, played.round, played.result = True, game.round, game.result
                played.by_limit = game.state.round > game.round
