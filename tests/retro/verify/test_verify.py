import dataclasses
import re
import shutil

import pytest

import retro
from games.stratsys import port
from games.stratsys.rules import play
from games.stratsys.screens import program, sounds
from retro.recording.file import Recording
from retro.runtime import catalogue
from retro.verify.compare import verify
from tests.retro.conftest import play_a_little
from tests.support import ROOT, cli, spawn


def both(rec):
    return cli("verify", rec), cli("verify", "--rules", rec)


@pytest.mark.long
def test_it_verifies_elsewhere_after_the_scenario_is_gone(tmp_path, home):
    mine = shutil.copytree(port.PORT.data, tmp_path / "mine")
    script, rec = tmp_path / "steps.txt", tmp_path / "game.rec"
    script.write_text("key Enter\nkey v\nkey Enter\nkey s\nkey y\nkey l\nkey Enter\nkey y\nkey s\nkey y\n")
    played = spawn(
        "play", "stratsys", mine / "OCEAN1.SCN", "--headless", "--script", script, "--record", rec, PYTHONHASHSEED="1"
    )
    assert played.status == 0, played.err
    shutil.rmtree(mine)
    shutil.rmtree(home)
    for flags in ((), ("--rules",)):
        outcome = spawn("verify", rec, *flags, PYTHONHASHSEED="2")
        assert outcome.status == 0, outcome
        assert int(re.search(r"(\d+) actions", outcome.out)[1]) > 4
    assert not home.exists()
    assert tmp_path.name not in repr([Recording(rec).header, *Recording(rec).records()])


@pytest.mark.parametrize("file", ["SHIPS.DAT", "OCEAN1.DAT"])
def test_one_pixel_of_a_bundled_icon_fails_verify_and_passes_rules(rec, data, file):
    numbers = (data / file).read_text().split()
    numbers[5 * 40 + 5] = "13"
    (data / file).write_text(" ".join(numbers))
    exact, rules = both(rec)
    assert (exact.status, rules.status) == (1, 0)
    assert "picture only: frame 0, before action 1; the rules agree" in exact.out


def test_a_changed_rule_fails_both(rec, monkeypatch):
    monkeypatch.setattr(play, "SLOWEST_STEP", 5)
    for outcome in both(rec):
        assert outcome.status == 1
        assert 'action 1, "move 5,20 north" by seat 1 (frame 3): the state after it differs' in outcome.out
    assert "the first frame that differs is 2" in cli("verify", rec).out


def test_changed_bundled_stats_fail_both(rec, data):
    stats = data / "SHIPS.UNT"
    stats.write_text("1" + stats.read_text().lstrip())
    for outcome in both(rec):
        assert outcome.status == 1
        assert "the start of the game, before action 1" in outcome.out


def test_a_changed_sound_is_named(rec, monkeypatch):
    monkeypatch.setattr(sounds, "STEP", [(999, 1)])
    verdict = verify(rec)
    assert (verdict.kind, verdict.frame, verdict.notes) == (
        "sound or lights",
        3,
        ["the sound first differs at frame 3"],
    )


def test_changed_lights_are_named(tmp_path, monkeypatch):
    retro.boot("stratsys", options={"unregistered": True}, record=tmp_path / "a.rec").wait(100)
    assert verify(tmp_path / "a.rec").ok
    monkeypatch.setattr(program, "_BLINK_FRAMES", 14)
    assert verify(tmp_path / "a.rec").notes == ["the lights first differ at frame 14"]


def test_a_replay_never_runs_the_computer(rec, monkeypatch):
    monkeypatch.setattr(port, "PORT", dataclasses.replace(port.PORT, computers={"computer": None}))
    assert catalogue.port("stratsys").computers == {"computer": None}
    assert [outcome.status for outcome in both(rec)] == [0, 0]


def test_a_failed_save_is_replayed_as_failed(tmp_path, home):
    home.write_text("a file where the folder should be")
    pc = retro.boot("stratsys", record=tmp_path / "a.rec")
    for key in ("Enter", "v", "Enter"):
        pc.key(key)
    pc.expect("Not saved")
    home.unlink()
    assert verify(tmp_path / "a.rec").ok


def test_two_fresh_machines_make_the_same_recording(rec, tmp_path, home):
    shutil.rmtree(home)
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "again.rec"))
    assert (tmp_path / "again.rec").read_bytes() == rec.read_bytes()


@pytest.mark.long
def test_the_kept_recordings_verify_in_parallel():
    outcome = spawn("verify", ROOT / "tests" / "recordings" / "mapmaker.rec", port.PORT.data)
    assert outcome.status == 0, outcome.out
    assert re.search(r"(\d+) of \1 recordings verified", outcome.out)
