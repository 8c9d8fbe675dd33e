"""Ctrl+C and closing the terminal end a run after a whole frame, and lose nothing."""

import os
import signal
import subprocess
import sys

import pytest

import retro
from retro.recording.file import Writer
from retro.runtime.runner import Runner
from retro.runtime.signals import on_ctrl_c
from tests.support import cli

SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)]
USUAL = {signal.SIGINT: signal.default_int_handler}


@pytest.fixture(autouse=True)
def _usual_handlers():
    """Undo nohup and the like, under which the tests may run."""
    before = [signal.signal(number, USUAL.get(number, signal.SIG_DFL)) for number in SIGNALS]
    yield
    for number, handler in zip(SIGNALS, before, strict=True):
        signal.signal(number, handler)


@pytest.fixture(params=SIGNALS, ids=lambda number: number.name)
def _signal_in_the_first_action(request, monkeypatch):
    action_taken, actions = Runner.action_taken, []

    def take(runner, logged):
        actions.append(logged)
        if len(actions) == 1:
            signal.raise_signal(request.param)
        action_taken(runner, logged)

    monkeypatch.setattr(Runner, "action_taken", take)


@pytest.mark.usefixtures("_signal_in_the_first_action")
def test_a_headless_game_leaves_a_recording_that_verifies(tmp_path):
    rec = tmp_path / "a.rec"
    assert cli("play", "stratsys", "--seed", 1, "--players", "random,random", "--headless", "--record", rec).status == 1
    outcome = cli("verify", rec)
    assert (outcome.status, outcome.out.endswith(" 1 action\n")) == (0, True), outcome


@pytest.mark.usefixtures("_signal_in_the_first_action")
def test_a_game_in_the_window_is_saved_and_verifies(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    rec, script = tmp_path / "a.rec", tmp_path / "a.txt"
    script.write_text("key Enter\n")
    played = cli("play", "stratsys", "--seed", 1, "--players", "random,human", "--script", script, "--record", rec)
    assert (played.status, cli("verify", rec).status) == (0, 0)
    assert (home / "stratsys" / "AUTOSAVE.SAV").exists()


@pytest.mark.parametrize(("owner", "method"), [(Runner, "action_taken"), (Runner, "picture"), (Writer, "_write")])
def test_ctrl_c_anywhere_in_a_python_program_leaves_a_recording_that_verifies(tmp_path, monkeypatch, owner, method):
    pc = retro.boot("stratsys", seed=1, players="random,human", record=tmp_path / "a.rec")
    usual = getattr(owner, method)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, method, usual)
        signal.raise_signal(signal.SIGINT)
        return usual(*arguments)

    monkeypatch.setattr(owner, method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        pc.key("Enter")
    assert cli("verify", tmp_path / "a.rec").status == 0
    pc.wait(1)
    assert pc.running
    assert cli("verify", tmp_path / "a.rec").status == 0


def test_a_frame_that_is_broken_off_is_left_out_of_the_recording(tmp_path, monkeypatch):
    pc = retro.boot("stratsys", seed=1, players="random,human", record=tmp_path / "a.rec")
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "action_taken", lambda *_: signal.default_int_handler(signal.SIGINT, None))
        with pytest.raises(KeyboardInterrupt):
            pc.key("Enter")
    pc.key("Enter")
    assert cli("verify", tmp_path / "a.rec").status == 0


CLOSE_AFTER_THE_SCRIPT = """
import ctypes, os, signal, sys, threading
from retro.cli.main import main
from retro.runtime.script import Script

def run_and_close(script, driver, run=Script.run):
    run(script, driver)
    if sys.platform == "win32":
        # What Windows does when the console is closed.
        threading.Thread(target=ctypes.windll.kernelbase.CtrlRoutine, args=(2,)).start()
    else:
        # From now on every print fails, as on a terminal that has hung up.
        terminal, own_end = os.openpty()
        os.dup2(own_end, 1)
        os.dup2(own_end, 2)
        os.close(terminal)
        signal.raise_signal(signal.SIGHUP)

if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # nohup ignores it.
Script.run = run_and_close
main()
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "steps", "kept"),
    [("play", "key Enter", "AUTOSAVE.SAV"), ("edit", "key Tab\nclick 100 100", "RESCUE1.*")],
)
def test_closing_the_terminal_keeps_the_game_or_the_editors_work(tmp_path, home, command, steps, kept):
    script = tmp_path / "a.txt"
    script.write_text(steps)
    subprocess.run(
        [sys.executable, "-u", "-c", CLOSE_AFTER_THE_SCRIPT, command, "stratsys", "--script", script],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy"},
        timeout=60,
    )
    assert len(list((home / "stratsys").glob(kept))) == 1


def test_a_second_ctrl_c_interrupts_at_once():
    requests = []
    with on_ctrl_c(lambda: requests.append("stop")):
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert requests == ["stop"]


def test_an_ignored_signal_stays_ignored():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with on_ctrl_c(pytest.fail):
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
