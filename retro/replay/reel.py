"""A replay that goes on only when asked to, a frame at a time."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from formats.errors import BadFile
from retro.recording.file import Recording
from retro.recording.schema import FrameRecord, Snapshot
from retro.replay.exact import ExactReplay
from retro.rules.saves import Save
from retro.runtime.runner import Runner


class Replayer(Protocol):
    run: Runner
    clock: int
    """The frame on show. The machine's own lags behind while nothing happens."""
    deeds: int

    @property
    def upcoming(self) -> int | None:
        """The clock at the next step, or None at the end."""

    def step(self) -> None:
        """Raises `Differs`."""

    def save(self) -> Save | None: ...


def readable(recording: Recording) -> Iterator[FrameRecord]:
    """As far as a cut or damage, which `Contents` reports."""
    with suppress(BadFile):
        yield from recording.moments()


class _Feed(Recording):
    """Hands a replay one frame at a time, and never ends: stopping the machine would disturb its last picture."""

    def __init__(self, recording: Recording) -> None:
        vars(self).update(vars(recording))
        self.moment = FrameRecord(0)

    def moments(self) -> Iterator[FrameRecord]:
        while True:
            yield self.moment


class ExactReplayer:
    def __init__(self, recording: Recording) -> None:
        self._feed = _Feed(recording)
        self.replay = ExactReplay(self._feed)
        self.run = self.replay.run
        self.clock, self.deeds = -1, 0
        self._steps = self.replay.moments()
        self._moments = readable(recording)
        self._next = next(self._moments, None)

    @property
    def upcoming(self) -> int | None:
        if self._next is None:
            return None
        due = self.run.pc.due
        return self._next.frame if due is None else min(due, self._next.frame)

    def step(self) -> None:
        frame = self.upcoming
        assert frame is not None
        assert self._next is not None
        self.clock = frame
        self._feed.moment = moment = self._next if frame == self._next.frame else FrameRecord(frame)
        next(self._steps)
        self.deeds += sum(not isinstance(deed, Snapshot) for deed in moment.log)
        # A script's `shot` and the end mark may share a frame with the moment before.
        while self._next and self._next.frame <= frame:
            self._next = next(self._moments, None)

    def save(self) -> Save | None:
        return self.run.save()
