"""Turns the speaker's square wave into samples."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from retro.machine.speaker import TIMER_HZ

RATE = 44_100
_LOUDNESS = 4_000
_RAMP = RATE // 400
"""Samples over which a tone swells and dies, since a sudden edge would click."""


class Synth:
    """Takes the speaker's divisor frame by frame, and gives samples at the pace of the sound card."""

    def __init__(self, lead: int) -> None:
        """Begin in silence. `lead` is the samples of silence before a tone, which let frames arrive a little late."""
        self._lead = lead
        self._coming: deque[tuple[int, int]] = deque()
        self._divisor = 0
        self._step = self._phase = self._gain = 0.0

    @property
    def silent(self) -> bool:
        """Whether no tone is sounding, dying away or still to come."""
        return not (self._coming or self._divisor or self._gain)

    def frame(self, divisor: int, rate: int) -> None:
        """Queue one frame of a tone. A divisor of 0 is silence, and `rate` is the frames a second."""
        if self.silent:
            if not divisor:
                return
            self._coming.append((0, self._lead))
        previous = self._coming[-1][0] if self._coming else self._divisor
        if divisor or previous:
            self._coming.append((divisor, RATE // rate))
        # Sound must not fall behind the picture, however fast frames come.
        while sum(length for _, length in self._coming) > 4 * self._lead:
            self._coming.popleft()

    def render(self, count: int) -> NDArray[np.int16]:
        """Return the next samples. If the frames run out, the last tone goes on."""
        parts = []
        while count:
            self._divisor, length = self._coming.popleft() if self._coming else (self._divisor, count)
            if length > count:
                self._coming.appendleft((self._divisor, length - count))
            parts.append(self._wave(min(length, count)))
            count -= len(parts[-1])
        return (np.concatenate(parts) * _LOUDNESS).astype(np.int16)

    def _wave(self, count: int) -> NDArray[np.float64]:
        audible = self._divisor != 0 and TIMER_HZ / self._divisor < RATE / 2
        if audible:
            self._step = TIMER_HZ / self._divisor / RATE
        if not self._step:
            return np.zeros(count)
        phases = self._phase + self._step * np.arange(count + 1)
        gains = np.clip(self._gain + np.arange(1, count + 1) * (1 if audible else -1) / _RAMP, 0, 1)
        self._phase, self._gain = float(phases[-1] % 1), float(gains[-1])
        # A triangle is the square's integral, so its slope is the square averaged over each sample: less aliasing.
        wave: NDArray[np.float64] = np.diff(np.abs(phases % 1 - 0.5)) / self._step * gains
        return wave
