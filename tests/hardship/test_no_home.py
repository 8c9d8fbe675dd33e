"""A home folder that cannot be used is reported once, and play goes on."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

import pytest

from retro.runtime import catalogue
from retro.window.settings import SettingsFile
from tests.hardship import writers
from tests.support import ROOT, cli

PLAY = {
    "stratsys": 'key Enter\nclick 53 227\nkey Up\nkey Enter\nkey Esc\nkey v\nkey Enter\nexpect "Not saved"\nkey Enter',
    "boardwarfare": 'click "Skill"\nexpect "this run only"\nkey Enter\nclick "Skill"\nclick "New Game"\n'
    'click "Suggest an army"',
    "blobbos": 'click "New"\nclick "Quit"\nexpect "cannot be kept anywhere"\nkey s\nexpect "9 blobbos"',
    "strego": 'expect "Matthias Fink"\nkey Enter\nexpect not "cannot"',
    "wargame": 'expect "set up a new one"\nkey Enter\nexpect not "cannot"',
}
LAUNCHER = 'click "StratSys"\nclick "New game"\n' + PLAY["stratsys"]


def everything_runs(scratch):
    script = Path(scratch, "steps.txt")
    runs = [(["play", game, "--option", "nodemo"][: 4 if game == "boardwarfare" else 2], PLAY[game]) for game in PLAY]
    editors = [[game] + [catalogue.port(game).default_file] * (game == "wargame") for game in PLAY]
    runs += [(["edit", *it], 'expect not "cannot"\nkey Right') for it in editors if catalogue.port(it[0]).editor]
    for command, steps in [*runs, ([], LAUNCHER)]:
        script.write_text(steps)
        status, out, err = cli(*command, "--headless", "--script", script)
        assert (status, out, len(err.splitlines())) == (0, "", 1), (command, out, err)
        assert "play goes on" in err
        assert "set RETRO_HOME" in err
    said = []
    settings = SettingsFile(said.append)
    for name in ("muted", "full_screen"):
        settings.toggle(name)
    assert (len(said), settings.settings.full_screen) == (1, True)
    for pc in (writers.a_move(), writers.press(writers.edit("strego"), writers.CHANGES["strego"])):
        assert pc._live.keep(said.append) == []
        assert "has not been saved" in said.pop()
    assert "there is no game to go on with" in cli("resume").err
    assert "there is no such file" in cli("play", "strego", "MISSING", "--headless").err


def test_a_missing_home_is_made(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "not" / "there"))
    assert "load AUTOSAVE" in writers.a_move()._live.keep()[0]


def test_a_home_that_is_a_file(home, tmp_path):
    home.write_text("mine")
    everything_runs(tmp_path)
    assert f"{home} is not a folder" in cli("play", "stratsys", "--headless").err
    assert home.read_text() == "mine"


@pytest.mark.long
@pytest.mark.parametrize("chosen", ["", "~/retro"])
def test_no_home_at_all(tmp_path, monkeypatch, chosen):
    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", {}.__getitem__)
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("RETRO_HOME", chosen)
    monkeypatch.chdir(tmp_path)
    everything_runs(tmp_path)
    (script := tmp_path / "steps.txt").write_text('click "Open a file"\nexpect "steps.txt"')
    assert cli("--headless", "--script", script).status == 0
    assert list(tmp_path.iterdir()) == [script]


def obey_permissions():
    """This process gives up all of Linux's capabilities, by which root passes over them."""
    if os.geteuid() == 0:
        version_3 = (ctypes.c_uint32 * 2)(0x20080522, 0)
        assert ctypes.CDLL(None).capset(version_3, (ctypes.c_uint32 * 6)()) == 0


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="it takes Linux's permissions")
@pytest.mark.parametrize(("mode", "below"), [(0o500, ""), (0o500, "retro"), (0, "retro")])
def test_a_home_or_its_parent_that_refuses(home, tmp_path, mode, below):
    home.mkdir(mode)
    code = f"from {__name__} import *; obey_permissions(); everything_runs({str(tmp_path)!r})"
    environment = os.environ | {"RETRO_HOME": str(home / below)}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    home.chmod(0o700)
    assert done.returncode == 0, done.stderr
    assert list(home.iterdir()) == []
