"""Whole games from the launcher to the rankings, each with one device alone."""

import pytest

from retro.app.app import App
from retro.app.launcher.launcher import Launcher
from retro.runtime.driver import Driver
from retro.window.settings import SettingsFile
from tests.devices import Pad
from tests.games.wargame.screens.operators import KeyOperator, OneButtonOperator

pytestmark = [pytest.mark.long, pytest.mark.rule("WG-63")]


@pytest.fixture
def pc(monkeypatch):
    monkeypatch.setattr("retro.runtime.catalogue.choose_seed", lambda seed: 1)
    with App(None, Launcher(SettingsFile(print))) as app:
        yield Driver(app.begin().live, next_run=app._next_run)


def play_to_the_end(operator):
    operator.pc.expect("PLAYS")
    operator.play()
    verbs = {str(logged.action).split()[0] for logged in operator.harness.runner.session.match.log if logged.seat == 1}
    assert verbs >= {"move", "buy", "done"}
    operator.pc.expect("Units lost")


def test_one_mouse_button(pc, monkeypatch):
    operator = OneButtonOperator(monkeypatch, pc)
    pc.click("WAR GAME")
    pc.click("New game")
    play_to_the_end(operator)
    pc.click("Done")
    pc.expect("Strategy games of the 1990s")


def test_keys(pc, monkeypatch):
    operator = KeyOperator(monkeypatch, pc)
    for key in ("Down", "Down", "Down", "Right", "Enter"):
        pc.key(key)
    play_to_the_end(operator)
    pc.key("Q")
    pc.expect("Strategy games of the 1990s")


def test_a_pad(pc, monkeypatch):
    operator = OneButtonOperator(monkeypatch, pc, Pad(pc))
    for push in ("down", "down", "down", "right", "fire"):
        pc.joy(push)
    play_to_the_end(operator)
    operator.device.click("Done")
    pc.expect("Strategy games of the 1990s")
