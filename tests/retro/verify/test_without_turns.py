"""Recordings of programs without turns: their state, their pictures and their size."""

from collections import deque

import numpy as np
import pytest

import retro
from retro.machine.inputs import PointAt
from retro.recording.file import Recording
from retro.runtime.live import LiveRun
from retro.verify.compare import verify
from tests.retro.programs import install, rolling
from tests.support import cli


def itself(ball):
    return ball


def record(monkeypatch, path, program, frames=100):
    install(monkeypatch, program)
    pc = retro.boot("toy", seed=1, record=path)
    pc.key("a")
    pc.wait(frames)
    return path


@pytest.mark.parametrize(
    ("offer", "words"),
    [(None, "the recording holds no state, so the game itself may differ too"), (itself, "the state agrees")],
)
def test_a_changed_picture_is_shown_and_no_rules_are_said_to_agree(monkeypatch, tmp_path, offer, words):
    rec = record(monkeypatch, tmp_path / "a.rec", rolling(offer=offer))
    install(monkeypatch, rolling(colour=2, offer=offer))
    verdict = verify(rec)
    assert verdict.message == f"picture only: frame 0; {words}"
    assert "16 pixels differ" in verdict.notes[-1]
    assert set(verdict.pictures) == {"frame", "expected", "actual", "difference"}
    assert "agree" not in cli("verify", "--rules", rec).out
    assert [cli("verify", *flags, rec).status for flags in (["--update"], [])] == [0, 0]


def test_a_changed_state_names_its_field_and_needs_force(monkeypatch, tmp_path):
    rec = record(monkeypatch, tmp_path / "a.rec", rolling(offer=itself))
    install(monkeypatch, rolling(offer=itself, speed=301))  # The ball is drawn where it was.
    verdict = verify(rec)
    assert (verdict.kind, verdict.details[-1]) == ("state", "  x: 1 -> 301")
    assert [cli("verify", *flags, rec).status for flags in (["--update"], ["--update", "--force"], [])] == [1, 0, 0]


def test_a_renamed_field_is_gone_and_new(monkeypatch, tmp_path):
    rec = record(monkeypatch, tmp_path / "a.rec", rolling(offer=lambda ball: {"x": ball.x}))
    install(monkeypatch, rolling(offer=lambda ball: {"column": ball.x}))
    assert verify(rec).details[-2:] == ["  x: gone, was 1", "  column: new, is 1"]


def test_beginning_to_offer_a_state_fails_no_recording_but_ceasing_to_does(monkeypatch, tmp_path):
    without = record(monkeypatch, tmp_path / "a.rec", rolling())
    with_state = record(monkeypatch, tmp_path / "b.rec", rolling(offer=itself))
    assert verify(without).ok
    install(monkeypatch, rolling())
    assert verify(with_state).kind == "state"


def test_a_state_may_hold_what_games_keep_and_nothing_else(monkeypatch, tmp_path):
    def usual(ball):
        return ball, {"b", "a"}, deque([(1, 2.5)]), np.eye(2, dtype=np.uint8), np.int64(3), bytearray(2), {(0, 1): 2}

    assert verify(record(monkeypatch, tmp_path / "a.rec", rolling(offer=usual))).ok
    with pytest.raises(TypeError, match="plain data, and this one holds something of type object"):
        record(monkeypatch, tmp_path / "b.rec", rolling(offer=lambda ball: [object()]))


def test_pictures_are_stored_often_at_first_then_every_five_seconds_and_at_the_end(monkeypatch, tmp_path):
    rec = record(monkeypatch, tmp_path / "a.rec", rolling(), frames=794)
    frames = [record.frame for record in Recording(rec).records() if record.picture]
    assert frames == [0, 36, 72, 105, 141, 177, 351, 702, 800]


@pytest.mark.long
def test_ten_minutes_in_which_everything_changes_take_under_a_megabyte(monkeypatch, tmp_path):
    async def program(session):
        pc, noise = session.pc, np.random.default_rng(1)
        pc.adapter.set_mode(0x13)
        session.offer_state(lambda: pc.frame)
        while True:
            pc.screen.sprite(0, 0, noise.integers(1, 256, (200, 320), np.uint8))
            await pc.sleep(1)

    install(monkeypatch, program)
    live = LiveRun.launch("toy", seed=1)
    live.record_to(tmp_path / "a.rec")
    for frame in range(10 * 60 * 70):
        live.advance(1, [PointAt(frame * 7 % 320, frame % 199)] if frame % 2 else [])
    live.seal()
    assert (tmp_path / "a.rec").stat().st_size < 1_000_000
