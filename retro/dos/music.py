"""The speaker as the libraries used it: a tone that is switched on and off, and a queue of notes."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from retro.dos.clock import Clock
from retro.dos.tunes import Note
from retro.machine.pc import PC

QUEUE_NOTES = 32


class _Queued(NamedTuple):
    """A note with the times at which it starts, falls silent and ends."""

    hertz: int
    start: int
    silent: int
    end: int


class Music:
    """Plays notes at their times on the clock, so that rounding to frames never adds up."""

    def __init__(self, pc: PC, clock: Clock) -> None:
        self._speaker = pc.speaker
        self._clock = clock
        self._queue: deque[_Queued] = deque()
        self._tone: _Queued | None = None
        """The tone that `start_tone` switched on."""
        # The frames may now have another length.
        pc.adapter.on_mode_set.append(self._give_to_speaker)

    def start_tone(self, hertz: int) -> None:
        """Sound a tone until further notice, in place of any notes."""
        self._queue.clear()
        if self._speaker.due is not None:
            self._speaker.play([])
        self._speaker.sound(hertz)
        now = self._clock.now
        self._tone = _Queued(hertz, now, now, now)

    def stop(self) -> None:
        """Be silent. A tone that has lasted less than a frame gets this one, or else it would not be heard."""
        tone, self._tone = self._tone, None
        self._queue.clear()
        is_brief = tone and tone.start < self._clock.now and self._clock.frames_until(tone.start) >= 0
        self._speaker.play([(tone.hertz, 1)] if tone and is_brief else [])

    def count(self) -> int:
        """Return how many notes have not yet ended."""
        now = self._clock.now
        while self._queue and self._queue[0].end <= now:
            self._queue.popleft()
        return len(self._queue)

    async def play(self, notes: Iterable[Note], in_background: bool) -> None:
        """Queue notes. Wait until the queue has room for the last, or in the foreground until that has ended."""
        self._tone = None
        end = self._queue[-1].end if self.count() else self._clock.now
        for note in notes:
            self._queue.append(_Queued(note.hertz, end, end + note.sounded, end + note.length))
            end += note.length
        self._give_to_speaker()
        if not in_background:
            await self._clock.wait_until(end)
        elif len(self._queue) > QUEUE_NOTES:
            await self._clock.wait_until(self._queue[-QUEUE_NOTES - 1].end)

    def _give_to_speaker(self) -> None:
        """Replace the speaker's tune by what is left of the queue."""
        if not self.count():
            return
        # By frames from now, the hertz from then on.
        changes, silent = {0: 0}, 0
        for note in self._queue:
            start, end = self._clock.frames_until(note.start), self._clock.frames_until(note.end)
            if silent > max(0, start):
                # The note before was shorter than a frame, and this one takes that frame over.
                del changes[silent]
            silent = self._clock.frames_until(note.silent)
            if note.silent < note.end:
                # Without a frame of silence, two equal notes would sound as one.
                silent = min(silent, end - 1)
            silent = max(silent, start + 1)
            changes[max(0, start)] = note.hertz
            changes[max(0, silent)] = 0
        frames = sorted(changes)
        self._speaker.play((changes[frame], following - frame) for frame, following in pairwise(frames))
