"""The speaker on channel 2 of the timer (HW-34), and a card for sampled sound.

The machine makes no samples of its own: it lists commands, which the host plays and a recording hashes.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

TIMER_HZ = 1_193_182
CHANNEL_PORT, CONTROL_PORT, GATE_PORT = 0x42, 0x43, 0x61

Note = tuple[int, int]
"""Hertz, or 0 for a rest, and frames."""
BEEP: list[Note] = [(896, 8)]


class Tone(NamedTuple):
    """The command to sound a square wave from now on. A divisor of 0 is silence."""

    divisor: int

    @property
    def key(self) -> bytes:
        """The bytes by which a recording hashes the command."""
        return b"tone %d" % self.divisor


class Sample(NamedTuple):
    """The command to play a mono 16-bit sound.

    Recordings hash `key`, so for a synthesised sound it says what was asked for.
    """

    key: bytes
    rate: int
    source: NDArray[np.int16] | Callable[[], NDArray[np.int16]]
    """The levels, or what makes them and caches them: a run that nobody hears then never pays for that."""

    @property
    def levels(self) -> NDArray[np.int16]:
        """The sound's samples, which are made now if `source` is a function."""
        return self.source() if callable(self.source) else self.source

    @classmethod
    def from_pcm(cls, data: bytes, rate: int, channels: int, bits: int) -> "Sample":
        """Make a sample of a WAV file's data: unsigned bytes, or signed words with the low byte first."""
        rate, channels, bits = int(rate), int(channels), int(bits)
        count = len(data) // (bits // 8 * channels) * channels
        raw = np.frombuffer(data, "u1" if bits == 8 else "<i2", count).astype(np.int32)
        levels = (raw - 128 << 8 if bits == 8 else raw).reshape(-1, channels).sum(axis=1) // channels
        key = b"pcm %d %d %d %s" % (rate, channels, bits, xxhash.xxh3_64_digest(data))
        return cls(key, rate, levels.astype(np.int16))


Command = Tone | Sample
NO_SAMPLE = Sample(b"stop", 1, np.zeros(0, np.int16))


class Speaker:
    """The speaker and the sound card, which list the sound commands of each frame."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        """Those of the current frame."""
        self.divisor = 0
        """Of the wave that sounds now, or 0."""
        self.due: int | None = None
        """The frame in which a tune goes on to its next note."""
        self._frame = 0
        self._enabled = True
        self._tune: deque[Note] = deque()
        self._count = 0
        self._low_byte: int | None = None
        self._access = 3
        self._gate = 0
        self._sampling = False

    @property
    def enabled(self) -> bool:
        """A game's sound switch. While it is off there are no commands at all."""
        return self._enabled

    @enabled.setter
    def enabled(self, on: bool) -> None:
        if not on:
            self.play([])
            if self._sampling:
                self.play_sample(NO_SAMPLE)
        elif not self._enabled:
            # A tone that was asked for in the silence must not start now.
            self._gate &= ~3
        self._enabled = on

    def sound(self, hertz: int) -> None:
        """Start a tone as Turbo Pascal's Sound did, or with 0 stop it as NoSound did."""
        if hertz > TIMER_HZ // 0x10000:
            divisor = max(1, TIMER_HZ // int(hertz))
            for port, value in ((CONTROL_PORT, 0xB6), (CHANNEL_PORT, divisor), (CHANNEL_PORT, divisor >> 8)):
                self.out(port, value)
            self.out(GATE_PORT, self._gate | 3)
        else:
            self.out(GATE_PORT, self._gate & ~3)

    def play(self, notes: Iterable[Note]) -> None:
        """Start a tune in place of any other. It goes on by itself."""
        self._tune = deque(notes if self._enabled else ())
        self._next_note()

    def beep(self) -> None:
        """Play the BIOS's beep."""
        self.play(BEEP)

    def play_sample(self, sample: Sample) -> None:
        """Start a sampled sound in place of any other."""
        if self._enabled:
            self.commands.append(sample)
            self._sampling = sample is not NO_SAMPLE

    def out(self, port: int, value: int) -> None:
        """Write a byte to port 42h, 43h or 61h."""
        value = int(value) & 0xFF
        if port == GATE_PORT:
            self._gate = value & 0x0F
        elif port == CONTROL_PORT:
            if value >> 6 == 2 and value & 0x30:
                self._access = value >> 4 & 3
                self._low_byte = None
        elif self._access == 3 and self._low_byte is None:
            self._low_byte = value
        else:
            count = value if self._access == 1 else value << 8 | (self._low_byte or 0)
            self._count = count or 0x10000
            self._low_byte = None
        divisor = self._count if self._gate & 3 == 3 and self._enabled else 0
        if divisor != self.divisor:
            self.divisor = divisor
            self.commands.append(Tone(divisor))

    def inp(self) -> int:
        """Read port 61h."""
        return self._gate

    def start_frame(self, frame: int) -> None:
        """Begin a new list of commands, and go on to a tune's next note if it is due."""
        self._frame = frame
        self.commands = []
        if self.due is not None and self.due <= frame:
            self._next_note()

    def _next_note(self) -> None:
        if self._tune:
            hertz, frames = self._tune.popleft()
            self.due = self._frame + max(1, int(frames))
            self.sound(hertz)
        else:
            self.due = None
            self.sound(0)
