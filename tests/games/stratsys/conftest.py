"""Fixtures for StratSys's tests."""

import pytest

from retro.machine.speaker import TIMER_HZ, Speaker


@pytest.fixture
def heard(monkeypatch):
    """Collect the pitch, in hertz, of each tone that the speaker starts."""
    tones, out = [], Speaker.out

    def listen(speaker, port, value):
        before = speaker.divisor
        out(speaker, port, value)
        if speaker.divisor not in (0, before):
            tones.append(round(TIMER_HZ / speaker.divisor))

    monkeypatch.setattr(Speaker, "out", listen)
    return tones
