"""Every command under windows/sitecustomize.py, with a cp1252 console and awkward paths. It is no real Windows."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import retro
from retro.recording.file import Recording
from retro.verify.check import verify
from tests.hardship import writers
from tests.support import RETRO, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="open files are looked up in /proc")
STEPS = "key Enter\nclick 53 227\nkey Up\nkey Enter\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    """cp1252 has the é, and neither the Ł nor the 戦."""
    (folder := tmp_path / "Mes données Łódź 戦").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("RETRO_HOME", str(folder / "App Data é"))
    Path("étapes 1.txt").write_text(STEPS, "utf-16")
    return folder


def windows(*arguments, status=0, command=RETRO):
    ways = {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1", "SDL_VIDEODRIVER": "dummy"}
    environment = os.environ | ways | {"PYTHONPATH": str(Path(__file__).with_name("windows"))}
    done = subprocess.run([*command, *map(str, arguments)], env=environment, capture_output=True, timeout=120)
    said = (done.stdout + done.stderr).decode("cp1252")
    assert (done.returncode, "Traceback" in said) == (status, False), said
    return said


def test_a_half_read_recording_is_not_held_open(tmp_path):
    writers.a_move(rec := tmp_path / "a.rec")
    next(moments := Recording(rec).moments())
    assert rec.resolve() not in [handle.resolve() for handle in Path("/proc/self/fd").iterdir()]
    assert list(moments)[-1].end


@pytest.mark.long
def test_the_stand_in_does_refuse(here):
    code = "import os; file = open('a', 'wb'); exec('try: os.remove(\"a\")\\nexcept OSError as e: print(e)')"
    assert "used by this process" in windows("-c", code, command=[sys.executable])


CLOSING = """
import pygame
from retro.cli.main import main
pygame.event.get = lambda: [pygame.event.Event(pygame.QUIT)]
main()
"""


@pytest.mark.long
def test_play_resume_replay_and_the_launcher(here):
    rec, headless = here / "ma partie é.rec", ("--headless", "--script", "étapes 1.txt")
    mine = shutil.copytree(ROOT / "games" / "stratsys" / "data", here / "scénarios")
    writers.a_move(rec)
    said = windows("play", "stratsys", mine / "OCEAN1.SCN", *headless, "--record", rec, "--screenshot", "écran.png")
    assert ("données \\u0141ód\\u017a" in said, verify(rec).ok, Path("écran.png").exists()) == (True, True, True)
    assert "load AUTOSAVE" in windows("resume", command=[sys.executable, "-c", CLOSING])
    windows("replay", rec, "--export", "film é.gif")
    assert Path("film é.gif").read_bytes().startswith(b"GIF")
    Path("étapes 1.txt").write_text(
        'click "StratSys"\nclick "Recordings"\nkey Enter\nclick "Keep for good"\nexpect "Kept"'
    )
    windows(*headless)
    assert len(list(here.glob("App Data é/recordings/*-kept.rec"))) == 1


@pytest.mark.long
def test_verify_and_update_in_workers(here):
    for name in ("é 1", "戦 2"):
        writers.a_move(here / f"{name}.rec")
    Path("é 1.txt").write_text("key Enter\nclick 53 227\nkey Up\nwait 3\n")
    Path("戦 2.txt").write_text("key Enter\nclick 53 227\nkey Down\n")
    assert "2 of 2" in windows("verify", here, "--report", "rapport é", "--junit", "résultat 戦.xml")
    assert "戦 2.rec" in Path("rapport é/index.html").read_text("utf-8")
    assert len(ElementTree.parse("résultat 戦.xml").findall(".//testcase")) == 2
    assert "2 of them renewed" in windows("verify", here, "--update", "--force")
    assert not list(here.glob("*.tmp"))


@pytest.mark.long
def test_edit_inspect_and_match(here):
    windows("edit", "stratsys", "OCEAN1", "--output", archive := here / "océan 戦.zip")
    Path("étapes 1.txt").write_text('key s\ntype "MINE"\nkey Enter\nexpect "Saved."')
    windows("edit", "stratsys", archive, "--headless", "--script", "étapes 1.txt")
    assert retro.new_game("stratsys", "MINE", seed=1).state == retro.new_game("stratsys", "OCEAN1", seed=1).state
    windows("inspect", archive, "--extract", "déballé 戦")
    assert Path("déballé 戦/OCEAN1.SCN").exists()
    writers.a_move(here / "records" / "é.rec")
    shutil.make_archive("parties é", "zip", "records")
    assert "stratsys" in windows("inspect", "parties é.zip/é.rec")
    quick = "--players", "random,random", "--games", 2, "--option", "max_rounds=2", "--json"
    assert json.loads(windows("match", "stratsys", archive, *quick))["games"] == 2
    assert "\\u6226.SCN" in windows("inspect", "戦.SCN", status=2)
