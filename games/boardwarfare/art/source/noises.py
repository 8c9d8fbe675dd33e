"""The source of the WAV files. It uses whole numbers only, so that every machine builds the same bytes."""

import numpy as np
from numpy.typing import NDArray

from formats.wav import Sound

RATE = 11000
_Wave = NDArray[np.int64]
_FULL = 1024


def sounds() -> dict[str, Sound]:
    """Return every sound, keyed by its name in NAMES.TOML."""
    shot = _fading(_hiss(70, 2) + _tone(70, 260, 90) // 2, 3)
    burst = _fading(_hiss(130, 7) + _tone(130, 220, 70) // 2, 3)
    clank = _fading(_hiss(50, 12), 2)
    drone = _tone(480, 150, 95, saw=True) + _tone(480, 157, 99, saw=True) + _hiss(480, 4) // 2
    swell = np.minimum(np.arange(len(drone)), np.arange(len(drone))[::-1])
    waves = {
        "infantry": _mixed(*((start, shot) for start in (0, 65, 130, 230, 295, 360))),
        "armor": _mixed((0, shot), (5, _blast(330, 12, 170)), (290, clank // 3)),
        "artillery": _mixed((0, shot // 2), (0, _blast(380, 30, 110)), (170, _blast(310, 50, 70) // 3)),
        "bomb": _mixed((0, _tone(220, 1900, 800) // 4), (210, _blast(280, 24, 100))),
        "aircraft": drone * swell,
        "flak": _mixed((0, burst), (120, burst * 2 // 3), (220, burst), (350, burst // 2)),
        "mine": _mixed((0, _tone(12, 2400, 2400) // 2), (70, shot), (70, _blast(300, 9, 140))),
        "destroyed": _mixed((0, _blast(300, 10, 130)), (110, _blast(380, 40, 80)), (260, shot // 4), (340, shot // 6)),
        "move": _mixed((0, clank), (60, clank // 2)),
        "refusal": _mixed((0, _tone(70, 220, 220, saw=True)), (90, _tone(120, 165, 165, saw=True))),
    }
    # These two are heard all the time.
    peaks = {"move": 36, "refusal": 44, "aircraft": 90}
    return {name: _sound(wave, peaks.get(name, 120)) for name, wave in waves.items()}


def _frames(milliseconds: int) -> int:
    return milliseconds * RATE // 1000


def _hiss(milliseconds: int, dullness: int) -> _Wave:
    """Return noise, averaged over `dullness` samples."""
    mixed = np.arange(_frames(milliseconds) + dullness, dtype=np.uint32) + np.uint32(milliseconds << 16)
    for _ in range(3):
        mixed = (mixed ^ mixed >> 15) * np.uint32(0x2C1B3C6D)
    sums = np.cumsum((mixed >> 21).astype(np.int64) - _FULL)
    noise = sums[dullness:] - sums[:-dullness]
    return np.asarray(noise * _FULL // abs(noise).max())


def _tone(milliseconds: int, first: int, last: int, saw: bool = False) -> _Wave:
    """Return a triangle or saw wave that glides from one pitch to another, in hertz."""
    count = _frames(milliseconds)
    phase = np.cumsum(first + (last - first) * np.arange(count, dtype=np.int64) // count) % RATE
    ramp = 2 * _FULL * phase // RATE - _FULL
    return ramp if saw else 2 * abs(ramp) - _FULL


def _fading(wave: _Wave, steepness: int) -> _Wave:
    for _ in range(steepness):
        wave = wave * np.arange(len(wave))[::-1] // len(wave)
    return wave


def _blast(milliseconds: int, dullness: int, pitch: int) -> _Wave:
    return _fading(2 * _hiss(milliseconds, dullness) + _tone(milliseconds, pitch, pitch // 3), 2)


def _mixed(*parts: tuple[int, _Wave]) -> _Wave:
    """Return the sum of some waves, each of which starts after its milliseconds."""
    whole = np.zeros(max(_frames(start) + len(wave) for start, wave in parts), np.int64)
    for start, wave in parts:
        whole[_frames(start) :][: len(wave)] += wave
    return whole


def _sound(wave: _Wave, peak: int) -> Sound:
    return Sound(RATE, 1, 8, (128 + wave * peak // abs(wave).max()).astype(np.uint8).tobytes())
