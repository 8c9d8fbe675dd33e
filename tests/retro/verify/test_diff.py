"""`retro diff`, and the recipe that makes git use it."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

import retro
from retro.runtime import catalogue
from tests.retro.conftest import play_a_little, repaint
from tests.retro.programs import install, rolling
from tests.support import ROOT, cli


def record(path, *keys, **arguments):
    pc = retro.boot("stratsys", seed=1, players="human,human", record=path, **arguments)
    for key in keys:
        pc.key(key)
    return path


def test_a_game_recorded_twice_is_the_same_even_if_it_is_not_installed(rec, tmp_path, monkeypatch):
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "other"))
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "again.rec"))
    monkeypatch.setattr(catalogue, "_entry_points", dict)
    assert cli("diff", rec, tmp_path / "again.rec") == (0, "They show and do the same.\n", "")


def test_an_update_to_art_changes_frames_and_pictures_alone(rec, data, tmp_path):
    old = shutil.copy(rec, tmp_path / "<old>.rec" if os.name == "posix" else tmp_path / "old.rec")
    repaint(data)
    cli("verify", "--update", rec)
    outcome = cli("diff", old, rec, "--report", tmp_path / "report")
    assert (outcome.status, re.findall(r"(?m)^(\w+):$", outcome.out)) == (1, ["frames", "pictures"])
    assert re.search(r"frame \d+: \d+ pixels? differ", outcome.out)
    page = (tmp_path / "report" / "index.html").read_text("utf-8")
    assert ("<old>" not in page, page.count("<figcaption>Old") > 0) == (True, True)


def test_another_move_shows_in_actions_and_fields(tmp_path):
    old = record(tmp_path / "a.rec", "Enter", "Tab", "Up", "Enter", "Esc", "s", "y")
    new = record(tmp_path / "b.rec", "Enter", "Tab", "Down", "Enter", "Esc", "s", "y")
    lines = [line.strip() for line in cli("diff", old, new).out.splitlines()]
    assert {"- seat 1: move 5,20 north", "+ seat 1: move 5,20 south", "units[0].y: 19 -> 21"} <= set(lines)


def test_input_that_changes_nothing_is_told_but_does_not_count(tmp_path):
    outcome = cli("diff", record(tmp_path / "a.rec", "Shift"), record(tmp_path / "b.rec", "Ctrl"))
    assert (outcome.status, "the input differs in 1 frame, first in frame 1" in outcome.out) == (0, True)


def test_a_program_without_turns_is_compared_by_its_frames_and_state(monkeypatch, tmp_path):
    for name, speed, frames in (("a.rec", 1, 10), ("b.rec", 301, 12)):
        install(monkeypatch, rolling(offer=lambda ball: ball, speed=speed))
        retro.boot("toy", seed=1, record=tmp_path / name).wait(frames)
    out = cli("diff", tmp_path / "a.rec", tmp_path / "b.rec").out
    assert ("the length: 11 frames -> 13" in out, "x: 1 -> 301" in out, "picture differs" in out) == (True, True, False)


def test_a_cut_recording_is_compared_as_far_as_it_goes_and_a_damaged_one_is_refused(rec, tmp_path):
    data = rec.read_bytes()
    (tmp_path / "cut.rec").write_bytes(data[:-3])
    outcome = cli("diff", rec, tmp_path / "cut.rec")
    assert (outcome.status, "the new one is cut short" in outcome.out) == (1, True)
    (tmp_path / "bad.rec").write_bytes(data[:-3] + b"bad")
    outcome = cli("diff", rec, tmp_path / "bad.rec")
    assert (outcome.status, outcome.out, "bad.rec, offset" in outcome.err) == (2, "", True)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_recipe_makes_git_diff_use_it(tmp_path):
    text = (ROOT / "docs" / "recordings.md").read_text("utf-8")
    [recipe] = [block for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) if "git config" in block]
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

    def shell(commands):
        done = subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=env, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode()

    record(tmp_path / "a game.rec", "Enter", "Tab", "Up", "Enter")
    shell(f"git init -q -b main\n{recipe}git add 'a game.rec'")
    assert "The recording is new." in shell("git diff --cached")
    record(tmp_path / "a game.rec", "Enter", "Tab", "Down", "Enter")
    assert "+ seat 1: move 5,20 south" in shell("git diff")
