"""The games in a user's recordings: how each stands, and which recording goes on from which.

A sitting is one game as far as one recording holds it, from New game or Load. One that began from a save follows the
latest earlier sitting that passed through the saved state.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from formats.errors import BadFile
from formats.files import os_errors
from retro.recording.file import Recording, Writer
from retro.recording.index import Outcome, RecordingIndex
from retro.recording.limits import limited
from retro.recording.schema import ActionTaken, FrameRecord, GameStarted, LogEntry, Snapshot
from retro.runtime import auto_recordings
from retro.sdk.port import Port
from vga.modes import MODES

SEARCHED = 100
"""How many recordings are searched for a game to go on with, or for a sitting's neighbour."""


@dataclass(eq=False)
class Sitting:
    """One game of one recording."""

    run: "Run"
    number: int
    """Which of the recording's games it is, from 0."""
    scenario: str | None
    """None if it began from a save."""
    players: tuple[str, ...]
    first_state: str
    states: set[str] = field(default_factory=set)
    """The hashes of all the states that it passed through."""

    @property
    def outcome(self) -> Outcome:
        """How the game stood when the sitting ended."""
        return self.run.outcomes[self.number]

    def follows(self, earlier: "Sitting") -> bool:
        """Tell whether it began from a save of an earlier sitting."""
        return self.scenario is None and self.first_state in earlier.states


class Run:
    """One recording, read only as far as is asked. What is damaged counts up to the damage."""

    def __init__(self, port: Port, path: Path, time: int) -> None:
        self.path = path
        self.time = time
        """When it ended, in nanoseconds."""
        self._port = port

    @cached_property
    def recording(self) -> Recording | None:
        """The file, or None if it is unreadable or of another game."""
        with suppress(BadFile):
            if (recording := Recording(self.path)).header.launch.game == self._port.name:
                return recording
        return None

    @property
    def sittings(self) -> list[Sitting]:
        """Its games, in order."""
        return self._contents[0]

    @property
    def seconds(self) -> int:
        """How long it lasts. Its last picture tells the video mode's rate; with none, that is taken to be 60."""
        return self._contents[1]

    @cached_property
    def _contents(self) -> tuple[list[Sitting], int]:
        sittings: list[Sitting] = []
        frame, size = 0, (0, 0)
        if self.recording:
            with suppress(BadFile), limited(self.recording.name):
                for record in self.recording.records():
                    frame = record.frame
                    size = (record.picture.width, record.picture.height) if record.picture else size
                    for entry in record.log:
                        self._add(entry, sittings)
        rate = next((mode.rate for mode in MODES.values() if (mode.width, mode.height) == size), 60)
        return sittings, frame // rate

    def _add(self, entry: LogEntry, sittings: list[Sitting]) -> None:
        if isinstance(entry, GameStarted):
            scenario = entry.setup.file if entry.setup else None
            sittings.append(Sitting(self, len(sittings), scenario, entry.save.players, entry.state_hash))
        if sittings and isinstance(entry, GameStarted | ActionTaken):
            sittings[-1].states.add(entry.state_hash)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """That of each of its sittings."""
        outcomes = []
        if self.recording:
            with suppress(BadFile), limited(self.recording.name):
                games = RecordingIndex(self.recording, self._port.game, allow_damage=True).games
                outcomes = [game.outcome for game in games]
        return outcomes + [Outcome(None, known=False)] * (len(self.sittings) - len(outcomes))


class History:
    """A game's recordings, the latest first. None is read twice, unless it has changed."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self._known: dict[tuple[Path, int], Run] = {}
        self.runs: list[Run] = []
        """As `refresh` found them. Those that were not named automatically may be of another game."""
        self.private_time = 0
        """When a game last went on in private, with no recording, if that is noted."""

    def refresh(self, extra: Path | None = None) -> None:
        """List the recordings again, and with them an `extra` one that may lie anywhere."""
        listed = auto_recordings.latest_first(self._port.name)
        times = {run.path: run.time for run in listed if run.path}
        if extra and extra not in times:
            times[extra] = extra.stat().st_mtime_ns if extra.exists() else 0
        self._known = {key: self._known.get(key) or Run(self._port, *key) for key in times.items()}
        self.runs = sorted(self._known.values(), key=lambda run: -run.time)
        self.private_time = next((run.time for run in listed if not run.path and run.game == self._port.name), 0)

    def unfinished(self, searched: int = SEARCHED) -> Sitting | None:
        """Return the latest game that a recording ended in, and that was not finished then or later."""
        finished: list[Sitting] = []
        for run in self.runs[:searched]:
            for sitting in reversed(run.sittings):
                if sitting.outcome.result or any(later.follows(sitting) for later in finished):
                    finished.append(sitting)
                elif sitting is run.sittings[-1]:
                    return sitting
        return None

    def up_to(self, last: Sitting) -> list[Sitting]:
        """Return a game's sittings, from the first that can be found to this one."""
        chain, searched = [last], 0
        for run in self.runs[self.runs.index(last.run) :]:
            for sitting in reversed(run.sittings[: last.number] if run is last.run else run.sittings):
                if chain[0].follows(sitting):
                    chain.insert(0, sitting)
                    searched = 0
            searched += 1
            if chain[0].scenario is not None or searched > SEARCHED:
                break
        return chain

    def after(self, first: Sitting, searched: int = SEARCHED) -> list[Sitting]:
        """Return the sittings in later recordings that go on from one, each from the one before, until it is over."""
        chain, at = [first], self.runs.index(first.run)
        for run in reversed(self.runs[max(0, at - searched) : at]):
            for sitting in run.sittings:
                if sitting.follows(chain[-1]) and not chain[-1].outcome.result:
                    chain.append(sitting)
        return chain[1:]


@contextmanager
def joined(sittings: Sequence[Sitting]) -> Iterator[Recording]:
    """Yield a game's sittings as one temporary recording, which holds only actions. Raise `BadFile`.

    Whatever was played after the save that the next sitting went on from is left out.
    """
    with os_errors("a temporary folder", "written"):
        folder = tempfile.TemporaryDirectory(prefix="retro-", ignore_cleanup_errors=True)
    with folder:
        path = Path(folder.name, sittings[-1].run.path.name)
        writer = Writer(path, Recording(sittings[-1].run.path).header, lambda error: None)
        frame = 0
        for sitting, following in zip(sittings, [*sittings[1:], None], strict=True):
            with limited(str(sitting.run.path)):
                entries = list(_entries(sitting, following.first_state if following else None))
            if not entries:
                raise BadFile(str(sitting.run.path), "", "it was changed or deleted meanwhile")
            offset = frame - entries[0][0]
            for recorded_frame, entry in entries if sitting is sittings[0] else entries[1:]:
                frame = recorded_frame + offset
                writer.add(FrameRecord(frame, log=[entry]))
        writer.end(frame)
        if writer.failure:
            raise writer.failure
        yield Recording(path)


def _entries(sitting: Sitting, last_state: str | None) -> Iterator[tuple[int, LogEntry]]:
    """Yield a sitting's log entries with their frames, from its start until it has reached a state."""
    number, has_arrived = -1, False
    with suppress(BadFile):
        for record in Recording(sitting.run.path).records():
            for entry in record.log:
                number += isinstance(entry, GameStarted)
                if number > sitting.number or (has_arrived and not isinstance(entry, Snapshot)):
                    return
                if number == sitting.number:
                    yield record.frame, entry
                    if isinstance(entry, GameStarted | ActionTaken) and entry.state_hash == last_state:
                        has_arrived = True
