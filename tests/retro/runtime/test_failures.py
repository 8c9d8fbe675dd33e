"""Crashes, kills, strangers' recordings, and the size of the automatic ones."""

import os
import re
import subprocess
import sys

import msgspec
import pytest

import retro
from formats import container
from games.stratsys.computer import Computer
from games.stratsys.rules import game as rules
from games.stratsys.screens import program
from retro.app import opening
from retro.recording import limits
from retro.recording.file import Recording
from retro.recording.schema import FrameRecord
from retro.runtime import auto_recordings
from retro.verify.compare import verify
from tests.support import cli


def fail(*arguments):
    raise ZeroDivisionError("a fault")


@pytest.mark.parametrize(
    ("owner", "name", "players"),
    [
        (program, "run", "human,computer"),
        (rules.StratSys, "_apply", "human,computer"),
        (Computer, "choose", "computer,human"),
    ],
    ids=["first frame", "rules", "computer"],
)
def test_a_crash_prints_a_recording_that_reproduces_it(tmp_path, monkeypatch, owner, name, players):
    async def program_that_fails(session):
        fail()

    monkeypatch.setattr(owner, name, program_that_fails if name == "run" else fail)
    (script := tmp_path / "steps.txt").write_text("key Enter\nclick 53 227\nkey Up")
    outcome = cli("play", "stratsys", "--players", players, "--headless", "--script", script)
    assert (outcome.status, "ZeroDivisionError: a fault" in outcome.err) == (1, True)
    again = cli("verify", re.search(r'reproduces it: retro verify "(.*)"', outcome.err)[1])
    assert again.status == 1
    assert re.search(r"crash: frame \d+, .*ZeroDivisionError: a fault", again.out)
    assert "in fail" in again.out


PLAYER = """
import sys, time
from retro.app import app
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun

live = LiveRun.launch("stratsys", seed=1)
with app.recorded(live, None):
    pc = Driver(live)
    live.seal = lambda: None
    pc.key("Enter"), pc.click(53, 227), pc.key("Up"), pc.key("Up")
    print(live.runner.game.state_hash(), flush=True)
    time.sleep(60)
"""


def test_after_a_kill_the_last_game_goes_on_with_every_action():
    with subprocess.Popen([sys.executable, "-c", PLAYER], stdout=subprocess.PIPE, text=True) as process:
        reached = process.stdout.readline().strip()
        process.kill()
    assert opening.last_game().runner.game.state_hash() == reached


def test_the_last_game_may_be_a_named_recording(tmp_path):
    (script := tmp_path / "steps.txt").write_text("key Enter")
    cli("play", "stratsys", "--headless", "--script", script)
    script.write_text("key Enter\nclick 53 227\nkey Up")
    cli("play", "stratsys", "--headless", "--script", script, "--record", tmp_path / "named.rec")
    os.utime(tmp_path / "named.rec", (2**32, 2**32))
    moved = opening.last_game().runner.game.state_hash()
    (tmp_path / "named.rec").unlink()
    assert moved != opening.last_game().runner.game.state_hash()


def test_after_a_turn_by_mail_resume_leads_to_its_autosave(tmp_path):
    (script := tmp_path / "steps.txt").write_text('click "Passwords"\nkey n\nkey o\n' + 'type "x"\nkey Enter\n' * 2)
    assert "as far as the game by mail" in cli("play", "boardwarfare", "--headless", "--script", script).out
    live = opening.last_game()
    live.settle()
    assert any("goes on from Autosaves" in label.text for label in live.pc.screen.labels())


def test_the_oldest_automatic_recordings_make_room(home, monkeypatch):
    monkeypatch.setattr(auto_recordings, "MAX_BYTES", 250)
    (folder := home / "recordings").mkdir(parents=True)
    names = ["my best game.rec", *(f"strego-2026010{n}-120000-abcd.rec" for n in range(1, 5))]
    for age, name in enumerate(names):
        (folder / name).write_bytes(bytes(100))
        os.utime(folder / name, (age, age))
    auto_recordings.fresh_path("strego")
    assert sorted(file.name for file in folder.iterdir()) == [names[0], *names[3:]]


def with_moments(rec, moments):
    header = container.chunk(msgspec.msgpack.encode(Recording(rec).header))
    rec.write_bytes(
        container.signature(container.RECORDING) + header + container.chunk(msgspec.msgpack.encode(moments))
    )


def test_a_recording_that_would_run_for_ever_is_stopped(tmp_path, monkeypatch):
    """The unregistered title blinks its lights, so every one of these frames would be run."""
    rec = tmp_path / "a.rec"
    retro.boot("stratsys", options={"unregistered": True}, record=rec)
    with_moments(rec, [next(Recording(rec).records()), FrameRecord(2**40, end=True)])
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.2)
    with pytest.raises(retro.BadFile, match=r"more than the limit of 0\.2 seconds"):
        verify(rec)


@pytest.mark.skipif(sys.platform == "win32", reason="memory is not watched there")
def test_a_state_that_eats_memory_is_stopped(rec, monkeypatch):
    def glutton(self, action):
        hoard = []
        while len(hoard) < 4000:
            hoard.append(b"x" * 2**20)

    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    monkeypatch.setattr(rules.StratSys, "_apply", glutton)
    with pytest.raises(retro.BadFile, match="1 MB of memory"):
        verify(rec)


@pytest.mark.parametrize(
    "moments",
    [[[0]] * 1001, [[0, [], None, [], [], [640, 480, b"short", b""]]], [[0, [], None, [], [], [2**30, 1, b"", b""]]]],
)
def test_absurd_sizes_are_damage(rec, moments):
    with_moments(rec, moments)
    with pytest.raises(retro.BadFile, match="damaged"):
        verify(rec)
