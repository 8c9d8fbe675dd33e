"""What release 0.1.0 offered still works. `samples/release-0.1.0/` has what its docs showed, and its example port."""

import hashlib
import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import retro
from retro import porting
from tests import test_docs_commands as docs
from tests.support import ROOT, cli, spawn
from tests.test_docs_commands import desk, furniture  # noqa: F401 - they are fixtures

SAMPLES = ROOT / "tests" / "samples"
RELEASE = SAMPLES / "release-0.1.0"
SHOWN = json.loads((RELEASE / "docs.json").read_text("utf-8"))


# A command that today's docs show too is run by test_docs_commands.py.
@pytest.mark.parametrize("line", [line for line in SHOWN["commands"] if line not in docs.OURS] or ["retro --version"])
@pytest.mark.usefixtures("desk")
def test_a_command_that_todays_docs_no_longer_show_runs(line):
    docs.succeed(*docs.filled(line, SHOWN["commands"].get(line, "")))


def test_every_flag_and_module_is_still_there():
    for command, rest in re.findall(r"^retro ([a-z]*)(.*(?:\n .*)*)", SHOWN["synopsis"], re.MULTILINE):
        assert set(re.findall(r"--[a-z-]+", rest)) <= docs.REAL[command]
    for module in SHOWN["modules"]:
        source = Path(find_spec(module).origin).read_text("utf-8")
        assert '__name__ == "__main__"' in source or find_spec(f"{module}.__main__")


@pytest.mark.parametrize("code", SHOWN["python"], ids=range(len(SHOWN["python"])))
def test_a_python_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.usefixtures("desk")
def test_every_step_of_a_script_runs():
    docs.run_steps(SHOWN["steps"], SHOWN["examples"]["script"])


@pytest.mark.parametrize("name", ["scenario", "settings", "names", "weather", "units"])
def test_a_file_that_users_were_shown_is_still_one_that_the_docs_show_and_test(name):
    assert SHOWN["examples"][name] == docs.example(name)


def test_every_promised_name_and_member_is_still_there():
    pc, game = retro.boot("stratsys", seed=1), retro.new_game("stratsys", seed=1)
    session = pc._live.runner.session
    promised = [
        (retro, "BadFile IllegalAction NotOnScreen boot load_game new_game"),
        (porting, "Click Dice Popups Port Quit Rect SimpleGame Style is_key load_game play_games save_game"),
        (pc, "key type click rclick point scroll joy hold release wait shot expect text frame rgb leds running"),
        (game, "to_move round legal_actions apply view result copy state_hash to_dict save"),
        (porting.Dice, "seeded below roll choice shuffle"),
        (porting.Popups, "tell confirm"),
        (porting.Style(), "text background border face light shade ink accent"),
        (porting.Rect, "left top right bottom sized holds"),
        (porting.SimpleGame, "legal carry_out first_state view seen_by _check state_version _migrate"),
        (session, "pc controls new_game play"),
        (session.controls, "start_mouse next"),
        (session.pc.adapter, "set_mode set_colour out inp write read plane int10 scanout"),
        (session.pc.screen, "clear bar rectangle line fill_ellipse text sprite viewport circle flood_fill"),
        (session.pc, "sleep halt speaker mouse keyboard"),
    ]
    assert [name for owner, names in promised for name in names.split() if not hasattr(owner, name)] == []


@pytest.mark.parametrize("example", [RELEASE / "fourinarow"], indirect=True, ids=["fourinarow"])
def test_its_example_port_runs_unchanged_and_its_recording_verifies(example):
    done = subprocess.run([sys.executable, "-m", "pytest", "tests"], cwd=example, capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout
    assert spawn("match", "fourinarow", "--players", "computer,random", "--games", 1, cwd=example).status == 0


@pytest.mark.parametrize("name", SHOWN["samples"])
def test_a_sample_is_as_it_was_released_and_opens(name):
    """test_samples.py and each game's tests check what is in them."""
    data = (SAMPLES / name).read_bytes().replace(b"\r\n", b"\n")
    assert hashlib.sha256(data).hexdigest()[:16] == SHOWN["samples"][name]
    assert cli("inspect", SAMPLES / name).status == 0
    if name.endswith((".rec", ".SAV", ".GAM")):
        assert retro.boot(name.partition("-")[0], SAMPLES / name).running
