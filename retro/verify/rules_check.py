"""Applies a recording's actions with no machine, and compares the state after each."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from formats.errors import BadFile
from formats.files import Folder
from retro.recording.disk import BackedDrive, DriveName
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, DiskError, DiskOp, DiskResult, GameStarted, LogEntry
from retro.replay.exact import Differs
from retro.rules.game import AnyGame, IllegalAction
from retro.runtime.catalogue import port_of

MAX_FIELDS = 40
_LONGEST_VALUE = 60
_ABSENT = "(nothing)"


class Field(NamedTuple):
    path: str
    expected: str
    actual: str


class RulesCheck:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.actions = 0
        self.difference = ""
        """The first, with its place."""
        self.frame = 0
        """Of that difference."""
        self.snapshot_frame: int | None = None
        """Of the first stored state that differs."""
        self.fields: list[Field] = []
        """What differs there; one more than `MAX_FIELDS` if there are more."""
        self._port = port_of(recording)
        self._answers: dict[tuple[str, str], DiskResult] = {}
        self._game: AnyGame | None = None

    def run(self) -> bool:
        """Whether all is as recorded. After a difference it goes on to the first snapshot that shows it."""
        frame = 0
        try:
            for moment in self.recording.moments():
                frame = moment.frame
                self._answers |= {(a.op, a.name): a for a in moment.disk if a.drive == "given"}
                for deed in moment.log:
                    self._take(deed, frame)
                    if self.fields:
                        return False
        except Differs as refusal:
            self._note(str(refusal), frame)
        except BadFile:
            if not self.difference:
                raise
        return not self.difference

    def _take(self, deed: LogEntry, frame: int) -> None:
        if isinstance(deed, GameStarted):
            place = f"the start of the game, before action {self.actions + 1} (frame {frame})"
            self._game = self._begin(deed, place)
            if self._game.state_hash() != deed.state_hash:
                self._note(f"{place}: the state differs", frame)
        if self._game is None:
            raise BadFile(self.recording.name, f"frame {frame}", "this recording is damaged: no game has begun")
        if isinstance(deed, ActionTaken):
            self.actions += 1
            place = f'action {self.actions}, "{deed.line}" by seat {deed.seat} (frame {frame})'
            try:
                self._game.apply(deed.line)
            except IllegalAction as refusal:
                raise Differs(f"{place}: it is refused: {refusal}") from None
            if self._game.state_hash() != deed.state_hash:
                self._note(f"{place}: the state after it differs", frame)
        elif self.difference:
            with suppress(BadFile):
                stored = self._port.rules.restore(deed.save, self.recording.name)
                self.fields = list(islice(_changes("", _plain(stored), _plain(self._game)), MAX_FIELDS + 1))
            self.snapshot_frame = frame if self.fields else None

    def _note(self, difference: str, frame: int) -> None:
        if not self.difference:
            self.difference, self.frame = difference, frame

    def _begin(self, began: GameStarted, place: str) -> AnyGame:
        rules, setup = self._port.rules, began.setup
        if setup is None:
            return rules.restore(began.save, self.recording.name)
        # Made anew, so that a change to bundled figures or to the setting up is caught too.
        files = Folder(self._port.data) if setup.bundled else BackedDrive("given", self._answer)
        try:
            game = rules.new(setup, files)
        except BadFile as error:
            raise Differs(f"{place}: {error}") from None
        game.max_rounds = began.save.max_rounds
        return game

    def _answer(self, drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
        unknown = DiskResult(drive, question, name, refusal=DiskError(name, "", "the recording lacks it", missing=True))
        return self._answers.get((question, name), unknown)


def _plain(game: AnyGame) -> dict[str, Any]:
    """Unlike `to_dict`, it keeps a map's bytes apart."""
    state: dict[str, Any] = msgspec.msgpack.decode(game.to_save().state)
    state.pop("art", None)
    return state


def _changes(path: str, was: Any, now: Any) -> Iterator[Field]:
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from _changes(f"{path}.{key}".lstrip("."), was.get(key, _ABSENT), now.get(key, _ABSENT))
    elif isinstance(was, list | bytes) and type(was) is type(now):
        for n in range(max(len(was), len(now))):
            yield from _changes(f"{path}[{n}]", *(each[n] if n < len(each) else _ABSENT for each in (was, now)))
    else:
        yield Field(path, _shown(was), _shown(now))


def _shown(value: object) -> str:
    text = _ABSENT if value is _ABSENT else repr(value)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."
