"""Synthesises the 20 syllables: a buzz shaped by two moving resonances (formants), and some hiss.

Floats stay in this file. A recording hashes only what was asked for, and nothing is made until the host plays it.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retro.machine.speaker import Sample

Word = tuple[int, ...]

RATE = 16_000
SYLLABLE_FRAMES, GAP_FRAMES = 9, 6
SYLLABLES = (
    *("ba", "bee", "boo", "da", "do", "gu", "ka", "kee", "la", "loo"),
    *("ma", "mee", "no", "pe", "po", "re", "shu", "see", "wo", "ye"),
)
_LENGTH, _GAP = (RATE * frames // 60 for frames in (SYLLABLE_FRAMES, GAP_FRAMES))


class _Onset(NamedTuple):
    """A consonant: where the resonances start, for what part of the syllable, how loud the buzz is, and its hiss."""

    formants: tuple[int, int]
    part: float
    buzz: float
    hiss_hertz: int = 0
    hiss: float = 0


_VOWELS = {"a": (850, 1300), "e": (560, 2000), "ee": (300, 2600), "o": (520, 880), "oo": (310, 720), "u": (420, 1450)}
_ONSETS = {
    "b": _Onset((200, 750), 0.12, 0.12, 700, 0.08),
    "d": _Onset((220, 1900), 0.12, 0.1, 3500, 0.15),
    "g": _Onset((220, 2300), 0.16, 0.1, 1900, 0.18),
    "k": _Onset((320, 2300), 0.26, 0, 2100, 0.35),
    "l": _Onset((350, 1150), 0.28, 0.6),
    "m": _Onset((250, 500), 0.32, 0.4),
    "n": _Onset((250, 1650), 0.3, 0.35),
    "p": _Onset((320, 800), 0.2, 0, 900, 0.35),
    "r": _Onset((400, 1050), 0.24, 0.55),
    "s": _Onset((300, 1800), 0.42, 0, 6200, 0.3),
    "sh": _Onset((300, 2000), 0.42, 0, 3100, 0.35),
    "w": _Onset((290, 600), 0.2, 0.5),
    "y": _Onset((270, 2700), 0.22, 0.55),
}


def spelt(word: Word) -> str:
    """Return a word as text, such as "babeeboo"."""
    return "".join(SYLLABLES[syllable] for syllable in word)


def hertz(pitch: int) -> float:
    """Return the frequency of a pitch. Pitch 0 is 110 Hz, and every 50 is an octave (BL-4)."""
    return float(110 * 2 ** (pitch / 50))


def speech(words: Sequence[Word], pitch: int) -> Sample:
    """Return a sample of some words at a pitch. It is synthesised only when it is played."""
    said = " ".join("-".join(map(str, word)) for word in words)
    return Sample(f"blobbo {said} at {pitch}".encode(), RATE, partial(_spoken, tuple(words), pitch))


@lru_cache(maxsize=8)
def _spoken(words: tuple[Word, ...], pitch: int) -> NDArray[np.int16]:
    parts = []
    for word in words:
        parts += [_syllable(syllable, pitch, _intonation(n, len(word))) for n, syllable in enumerate(word)]
        parts.append(np.zeros(_GAP, np.int16))
    return np.concatenate(parts)


def _intonation(index: int, syllables: int) -> int:
    """Return the semitones by which a syllable is raised. The second rises and the last sinks, to avoid a drone."""
    if index == 0:
        return 0
    if index == syllables - 1:
        return -2
    return 2 if index == 1 else 0


@lru_cache(maxsize=512)
def _syllable(syllable: int, pitch: int, semitones: int) -> NDArray[np.int16]:
    """Synthesise one syllable, whose formants glide from the consonant's to the vowel's."""
    name = SYLLABLES[syllable]
    consonant = name.rstrip("aeou")
    onset, vowel = _ONSETS[consonant], _VOWELS[name[len(consonant) :]]
    time = np.linspace(0, 1, _LENGTH, dtype=np.float32)
    base = hertz(pitch) * 2 ** (semitones / 12)
    phase = np.cumsum(base * (1.03 - 0.06 * time)) * np.float32(2 * np.pi / RATE)
    harmonics = np.arange(1, 3600 // base + 1, dtype=np.float32)[:, None]
    gains = 0.25 / harmonics**2
    for start, end, width, strength in zip(onset.formants, vowel, (110, 160), (1, 0.6), strict=True):
        # A high voice comes from a small throat.
        formant = np.interp(time, (onset.part, onset.part + 0.25), (start, end)) * (1 + pitch / 500)
        gains = gains + strength / (1 + ((harmonics * base - formant.astype(np.float32)) / width) ** 2)
    buzz = (gains * np.sin(harmonics * phase)).sum(axis=0) / gains.sum(axis=0)
    wave = buzz * np.interp(time, (0, 0.03, onset.part, onset.part + 0.08, 0.8, 1), (0, *[onset.buzz] * 2, 1, 0.85, 0))
    if onset.hiss:
        band = np.exp(-(((np.fft.rfftfreq(_LENGTH, 1 / RATE) / onset.hiss_hertz - 1) * 4) ** 2))
        noise = np.fft.irfft(band * np.exp(1j * np.arange(len(band)) ** 3.0), _LENGTH)
        breath = np.interp(time, (0, 0.04, onset.part, onset.part + 0.05), (0, 1.5, 1, 0))
        wave += noise / abs(noise).max() * breath * onset.hiss
    levels: NDArray[np.int16] = (wave / abs(wave).max() * 24_000).astype(np.int16)
    return levels
