"""Plays the machine's sound. With no sound card it does nothing, and says nothing."""

from contextlib import suppress

import numpy as np
import pygame

from retro.host.synth import RATE, Synth
from retro.machine.speaker import Sample

_BUFFER, _CHUNK = 512, 768
_SAMPLE_LOUDNESS = 0.6


class Audio:
    def __init__(self) -> None:
        self._synth = Synth(lead=_CHUNK * 2)
        self._channels: tuple[pygame.mixer.Channel, pygame.mixer.Channel] | None = None
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(RATE, -16, 1, _BUFFER, allowedchanges=0)
            self._channels = pygame.mixer.Channel(0), pygame.mixer.Channel(1)

    @property
    def sounding(self) -> bool:
        """While it is, `pump` must be called every few milliseconds."""
        return not self._synth.silent

    def frame(self, divisor: int, rate: int) -> None:
        if self._channels:
            self._synth.frame(divisor, rate)
            self.pump()

    def pump(self) -> None:
        while self._channels and self.sounding and not self._channels[0].get_queue():
            # On an idle channel this starts at once; on a busy one it follows without a gap.
            self._channels[0].queue(pygame.mixer.Sound(buffer=self._synth.render(_CHUNK).tobytes()))

    def play(self, sample: Sample) -> None:
        self.stop_sample()
        count = len(sample.levels) * RATE // sample.rate
        if self._channels and count:
            levels = np.interp(np.arange(count) * sample.rate / RATE, np.arange(len(sample.levels)), sample.levels)
            self._channels[1].play(pygame.mixer.Sound(buffer=(levels * _SAMPLE_LOUDNESS).astype(np.int16).tobytes()))

    def stop_sample(self) -> None:
        if self._channels:
            self._channels[1].stop()

    def close(self) -> None:
        if self._channels:
            pygame.mixer.quit()
            self._channels = None
