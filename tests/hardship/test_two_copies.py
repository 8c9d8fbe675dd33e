"""Two copies with one home folder."""

import os
import threading
import time

import pytest

import retro
from formats.files import Folder
from retro.app import app
from retro.recording.file import Recording
from retro.runtime import auto_recordings, locks
from retro.runtime.live import LiveRun
from retro.verify.compare import verify
from retro.window.settings import Settings, SettingsFile
from tests.hardship import writers
from tests.hardship.writers import a_move, at_the_slots, board_warfare, clicks, edit, enter, press


def test_each_keeps_its_autosave_and_later_runs_use_the_names_again(home):
    for _ in range(2):
        copies = [a_move(key=key)._live for key in ("Up", "Down")]
        for live, name in zip(copies, ("AUTOSAVE", "AUTOSAVE2"), strict=True):
            assert f"load {name}," in live.keep()[0]
        kept = [writers.saved_state("stratsys", name) for name in Folder(home / "stratsys").listing()]
        assert kept == [live.runner.game.state_hash() for live in copies]


def test_each_keeps_its_settings():
    one, other = SettingsFile(pytest.fail), SettingsFile(pytest.fail)
    one.toggle("muted")
    other.toggle("full_screen")
    assert SettingsFile(pytest.fail).settings == Settings(muted=True, full_screen=True)


def test_a_recording_under_way_is_not_pruned(monkeypatch):
    monkeypatch.setattr(auto_recordings, "MAX_BYTES", 1)
    with app.recorded(idle := LiveRun.launch("stratsys"), None):
        os.utime(idle.writer.path, (0, 0))
        a_move(auto_recordings.fresh_path("stratsys"))
        auto_recordings.fresh_path("stratsys")
        assert idle.writer.path.exists()
    assert verify(idle.writer.path).ok
    os.utime(idle.writer.path, (0, 0))
    auto_recordings.fresh_path("stratsys")
    assert not idle.writer.path.exists()


def test_of_two_that_record_to_one_file_the_later_has_it(tmp_path, capsys):
    first, second = a_move(rec := tmp_path / "a.rec"), retro.boot("stratsys", seed=2, record=rec)
    for key in ("Enter", "Tab", "Up"):
        second.key(key)
        first.key(key)
    assert capsys.readouterr().err.count("something else has written to it") == 1
    assert (verify(rec).ok, Recording(rec).header.launch.seed) == (True, 2)


def at_once(monkeypatch, *acts):
    """Each dawdles before a rename, so that without a lock both have looked before either has written."""
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (time.sleep(0.1), replace(*paths)))
    threads = [threading.Thread(target=act) for act in acts]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))


def test_two_rescues_at_once(home, monkeypatch):
    home.mkdir()
    at_once(monkeypatch, *(press(edit("strego"), writers.CHANGES["strego"])._live.keep for _ in range(2)))
    assert Folder(home / "strego").listing() == ["RESCUE1.SGM", "RESCUE2.SGM"]


def test_two_worlds_at_once(home, monkeypatch):
    home.mkdir()
    copies = [clicks(retro.boot("blobbos", seed=seed), "New") for seed in (1, 2)]
    at_once(monkeypatch, *(lambda pc=pc: pc.click("Quit") for pc in copies))
    assert Folder(home / "blobbos").listing() == ["GAME.DAT", "WORLD1.DAT"]


def test_a_copy_that_hangs_does_not_stop_the_other(home, monkeypatch):
    monkeypatch.setattr(locks, "_MAX_SECONDS", 0.01)
    home.mkdir()
    with locks.folder_lock(home):
        assert "load AUTOSAVE" in a_move()._live.keep()[0]


@pytest.mark.long
def test_slots_and_their_descriptions():
    one, other = at_the_slots(1), at_the_slots(2)
    one.type("1sOne")
    enter(other, "2sOther")
    one.key("Enter")
    one.type("3sLate")
    enter(other, "3sEarly")
    one.key("Enter")
    one.expect("another window has just saved in slot 3")
    assert {"One", "Other", "Early"} <= set(board_warfare().text())
    assert writers.saved_state("boardwarfare", "savegame.03") == other._live.runner.game.state_hash()


def test_each_keeps_its_options(home):
    one, other = board_warfare(), board_warfare()
    one.click("Skill")
    other.click("Line of sight")
    kept = (home / "boardwarfare" / "OPTIONS.TOML").read_text()
    assert len(kept.splitlines()) == 3


@pytest.mark.long
@pytest.mark.rule("BW-144", "BW-146")
def test_the_mail_ledger_loses_no_update(home, tmp_path, monkeypatch):
    press(clicks(writers.by_mail(), "Suggest an army", "Done", "Save"), "Enter Enter")
    turn = home / "boardwarfare" / "savegame.01"
    first, second = board_warfare(turn), board_warfare(turn)
    enter(first, "red", "red")
    noted = writers.ledger()
    enter(second, "red", "red").expect("another window")
    assert (len(noted.used), writers.ledger()) == (1, noted)

    enter(press(board_warfare(), "a Enter"), "red")
    noted = writers.ledger()
    first.click("Suggest an army")
    if "No autosave" not in writers.shown(first):
        first.click("Done")
    first.expect("another window")
    assert (len(noted.used), writers.ledger()) == (2, noted)
