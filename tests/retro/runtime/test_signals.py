"""Ctrl+C and closing the terminal end a run after a whole frame, and lose nothing."""

import signal

import pytest

from retro.app.signals import on_stop_signal
from retro.runtime.runner import Runner
from tests.support import cli

SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)]


@pytest.fixture(autouse=True)
def _usual_handlers():
    """Undo nohup and the like, under which the tests may run."""
    before = [signal.signal(number, signal.default_int_handler) for number in SIGNALS]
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
    assert (outcome.status, outcome.out.endswith(" 1 actions\n")) == (0, True), outcome


@pytest.mark.usefixtures("_signal_in_the_first_action")
def test_a_game_in_the_window_is_saved_and_verifies(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    rec, script = tmp_path / "a.rec", tmp_path / "a.txt"
    script.write_text("key Enter\n")
    played = cli("play", "stratsys", "--seed", 1, "--players", "random,human", "--script", script, "--record", rec)
    assert (played.status, cli("verify", rec).status) == (0, 0)
    assert (home / "stratsys" / "AUTOSAVE.SAV").exists()


def test_a_second_ctrl_c_interrupts_at_once():
    requests = []
    with on_stop_signal(lambda: requests.append("stop")):
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert requests == ["stop"]


def test_an_ignored_signal_stays_ignored():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with on_stop_signal(pytest.fail):
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
