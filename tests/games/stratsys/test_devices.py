"""Whole games from the launcher to the result, each with one device alone."""

import pytest

import retro
from games.stratsys.rules import play
from games.stratsys.rules.actions import Attack, Move
from retro.app.app import App
from retro.app.launcher.launcher import Launcher
from retro.runtime.driver import Driver
from retro.window.settings import SettingsFile
from tests.devices import Pad
from tests.games.stratsys.scenarios import at, press, shows

ARROWS = {"north": "Up", "south": "Down", "west": "Left", "east": "Right"}


class Clicks:
    """Plays with the left button of a mouse, or with a pad that works the pointer."""

    def __init__(self, device):
        self.device = device

    def start(self):
        self.device.click("StratSys")
        self.device.click("New game")

    def act(self, view, action):
        if isinstance(action, Move | Attack):
            self.device.click(*at(action.x, action.y))
        if isinstance(action, Move):
            self.device.click(*at(*action.to))
        elif isinstance(action, Attack):
            self.device.click(*at(action.target_x, action.target_y))
            self.device.click("Fire")
        else:
            self.device.click("Skip turn")
            self.device.click("Yes")

    def leave(self):
        self.device.click("Quit")


class PadClicks(Clicks):
    """The launcher is a list, which a pad steps through."""

    def start(self):
        for push in ("down", "right", "fire"):
            self.device.driver.joy(push)


class Keys:
    """Plays with the keyboard."""

    def __init__(self, pc):
        self.pc = pc

    def start(self):
        press(self.pc, "Down Right Enter")

    def act(self, view, action):
        if not isinstance(action, Move | Attack):
            press(self.pc, "S Y")
            return
        unit = view.unit_at(action.x, action.y)
        press(self.pc, "Esc Esc" + " Tab" * (view.team(1).index(unit) + 1))
        if isinstance(action, Move):
            self.pc.key(ARROWS[action.direction])
            return
        self.pc.key("A")
        target = view.unit_at(action.target_x, action.target_y)
        for _ in play.targets(view, unit):
            if shows(self.pc, f"Target: {view.name_of(target)}"):
                break
            self.pc.key("Tab")
        self.pc.key("Enter")

    def leave(self):
        self.pc.key("Q")


@pytest.mark.long
@pytest.mark.rule("SS-29", "SS-52")
@pytest.mark.parametrize("device", [Clicks, Keys, lambda pc: PadClicks(Pad(pc))], ids=["mouse", "keys", "pad"])
def test_one_device_plays_from_the_launcher_to_the_end(device, monkeypatch):
    monkeypatch.setattr("retro.runtime.catalogue.choose_seed", lambda seed: 3)
    with App(None, Launcher(SettingsFile(print))) as app:
        pc = Driver(app.begin().live, next_run=app._next_run)
        person = device(pc)
        person.start()
        pc.expect("Team 1, select a unit")
        game, match = app.live.runner.game, app.live.runner.session.match
        adviser = retro.player("stratsys", seed=1)
        while game.result is None:
            view, count = game.view(1), len(match.log)
            action = adviser.choose(view)
            person.act(view, action)
            taken = match.log[count].action
            assert (type(taken), taken == action or isinstance(action, Attack)) == (type(action), True)
        assert any(isinstance(logged.action, Attack) and logged.seat == 1 for logged in match.log)
        pc.expect("has no leader left")
        pc.expect("Losses")
        person.leave()
        pc.expect("Strategy games of the 1990s")
