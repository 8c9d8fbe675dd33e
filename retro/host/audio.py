"""Plays the machine's sound. With no sound card it does nothing, and says nothing."""

import time
from collections import deque
from contextlib import suppress

import numpy as np
import pygame
from numpy.typing import NDArray

from retro.host.synth import RATE, Synth
from retro.machine.speaker import Sample

_BUFFER, _CHUNK = 512, 768
_SAMPLE_LOUDNESS = 0.6
_STUCK_SECONDS = 0.25


class Audio:
    """The sound card, with one channel for the speaker's tone and one for samples."""

    def __init__(self) -> None:
        self._synth = Synth(lead=_CHUNK * 2)
        self._channels: tuple[pygame.mixer.Channel, pygame.mixer.Channel] | None = None
        self._queued_at = 0.0
        self._recent: deque[pygame.mixer.Sound] = deque(maxlen=8)
        """Held here, since freeing a sound lets another thread in while pygame's channel still points at it."""
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(RATE, -16, 1, _BUFFER, allowedchanges=0)
            self._channels = pygame.mixer.Channel(0), pygame.mixer.Channel(1)

    @property
    def sounding(self) -> bool:
        """Whether a tone is under way. While one is, `pump` must be called every few milliseconds."""
        return not self._synth.silent

    def frame(self, divisor: int, rate: int) -> None:
        """Add one frame of the speaker's tone. A divisor of 0 is silence, and `rate` is the frames a second."""
        if self._channels:
            self._synth.frame(divisor, rate)
            self.pump()

    def pump(self) -> None:
        """Keep the sound card supplied with the tone."""
        if not (self._channels and self.sounding):
            return
        channel = self._channels[0]
        if (forgotten := channel.get_queue()) and time.monotonic() - self._queued_at > _STUCK_SECONDS:
            # pygame never starts a sound that was queued just as the one before it ended.
            channel.play(forgotten)
        while self.sounding and not channel.get_queue():
            # On an idle channel this starts at once; on a busy one it follows without a gap.
            channel.queue(self._sound(self._synth.render(_CHUNK)))
            self._queued_at = time.monotonic()

    def play(self, sample: Sample) -> None:
        """Start a sample, in place of any that is playing."""
        self.stop_sample()
        count = len(sample.levels) * RATE // sample.rate
        if self._channels and count:
            levels = np.interp(np.arange(count) * sample.rate / RATE, np.arange(len(sample.levels)), sample.levels)
            self._channels[1].play(self._sound((levels * _SAMPLE_LOUDNESS).astype(np.int16)))

    def stop_sample(self) -> None:
        """Stop any sample that is playing."""
        if self._channels:
            self._channels[1].stop()

    def close(self) -> None:
        """Stop all sound, and give the sound card back."""
        if self._channels and pygame.mixer.get_init():
            # pygame frees its channels under a sound thread that may still use them, so they must be idle first.
            # The first stop may only start what was queued.
            for channel in self._channels * 2:
                channel.stop()
            pygame.mixer.quit()
            self._channels = None

    def _sound(self, levels: NDArray[np.int16]) -> pygame.mixer.Sound:
        self._recent.append(pygame.mixer.Sound(buffer=levels.tobytes()))
        return self._recent[-1]
