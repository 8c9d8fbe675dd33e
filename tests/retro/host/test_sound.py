import time

import numpy as np
import pygame
import pytest

from retro.host.audio import Audio
from retro.host.synth import RATE, Synth
from retro.machine.speaker import Sample

A_440 = 2712


def pitch(samples):
    return np.abs(np.fft.rfft(samples, RATE)).argmax()


def tone(divisors, lead=1536):
    """Fed and drained a frame at a time, as the window does it."""
    synth, parts = Synth(lead), []
    for divisor in [*divisors, 0, 0, 0, 0]:
        synth.frame(divisor, 60)
        parts.append(synth.render(RATE // 60))
    assert synth.silent
    return np.concatenate(parts).astype(int)


@pytest.mark.rule("HW-34")
def test_a_tone_has_its_pitch_and_length_and_starts_after_the_lead():
    samples = tone([A_440] * 30)
    sounding = np.flatnonzero(samples)
    assert pitch(samples) == 440
    assert sounding[0] == 1536
    assert abs(sounding[-1] - sounding[0] - RATE // 2) <= 111


def test_it_swells_and_dies_without_a_click():
    samples = tone([A_440] * 5)
    sounding = samples[np.flatnonzero(samples)]
    assert np.abs(samples).max() > 3000
    assert max(np.abs(sounding[:5]).max(), np.abs(sounding[-5:]).max()) < 200


def test_the_wave_runs_on_from_frame_to_frame():
    edges = np.flatnonzero(np.diff(np.sign(tone([A_440] * 10)[2000:8000]) >= 0))
    assert set(np.diff(edges)) == {50, 51}


def test_sound_never_falls_far_behind():
    synth = Synth(1536)
    for _ in range(600):
        synth.frame(A_440, 60)
    synth.frame(0, 60)
    synth.render(4 * 1536)
    assert synth.silent


def test_a_pitch_that_nobody_hears_is_silence():
    assert not tone([10] * 5).any()


@pytest.mark.parametrize("sampled", [False, True])
def test_it_reaches_the_sound_card(tmp_path, monkeypatch, sampled):
    card = tmp_path / "card.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(card))
    audio = Audio()
    if sampled:
        wave = 128 + 100 * np.sin(np.arange(4000) * 2 * np.pi * 440 / 11000)
        audio.play(Sample.from_pcm(wave.astype(np.uint8).tobytes(), 11000, 1, 8))
    while card.stat().st_size < RATE // 2:
        audio.frame(0 if sampled else A_440, 60)
        time.sleep(0.004)
    audio.close()
    assert abs(pitch(np.frombuffer(card.read_bytes(), np.int16)) - 440) < 10


def test_nothing_sounds_or_is_queued_when_the_mixer_is_shut(monkeypatch):
    """Else its thread may use what has been freed, which ends the process now and then."""
    audio, quit_, found = Audio(), pygame.mixer.quit, []
    for _ in range(4):
        audio.frame(A_440, 60)
    audio.play(Sample.from_pcm(bytes(11000), 11000, 1, 8))
    channel = pygame.mixer.Channel(0)
    monkeypatch.setattr(
        pygame.mixer, "quit", lambda: (found.append((pygame.mixer.get_busy(), channel.get_sound())), quit_())
    )
    audio.close()
    assert found == [(False, None)]
