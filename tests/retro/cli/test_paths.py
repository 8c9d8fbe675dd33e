"""The paths that a user names: in any spelling, inside archives, forbidden, or too long."""

import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import retro
from formats.errors import BadFile
from retro.app import opening
from retro.app.launcher import library
from retro.recording.file import Recording
from retro.runtime import auto_recordings, catalogue
from tests.retro.cli.archives import scenario, zipped
from tests.retro.conftest import repaint
from tests.support import ROOT, cli

INPUTS = Path(__file__).parent / "inputs"
PLAY = "play stratsys --headless"
MATCH = "match stratsys --players random,random --games 1 --option max_rounds=1"
READING = [
    *(f"{command} @" for command in (PLAY, MATCH, "resume", "verify", "verify --update", "inspect", "inspect --guess")),
    *(f"{command} --script @" for command in (PLAY, "--headless", "edit stratsys --headless")),
    *(f"edit {game} @ --headless" for game in ("stratsys", "wargame", "strego", "boardwarfare")),
    "replay @",
    "replay @ --export out.gif",
    "edit stratsys @ --output out.SCN",
]
WRITING = [
    *(f"{command} --screenshot @.png" for command in (PLAY, "--headless", "edit stratsys --headless")),
    *(f"{command} --record @.rec" for command in (PLAY, "edit stratsys --headless")),
    "replay game.rec --export @.gif",
    "replay game.rec --export @.png",
    "verify game.rec --junit @.xml",
    "verify game.rec --report @",
    "inspect SHIPS.DAT --png @.png",
    "inspect SHIPS.DAT --guess --png @.png",
    "inspect NFD.ZIP --extract @",
    "edit strego --output @.SGM",
]
CALLS = {
    "new_game": lambda path: retro.new_game("stratsys", path),
    "load_game": retro.load_game,
    "boot": lambda path: retro.boot("stratsys", path),
    "record": lambda path: retro.boot("stratsys", record=path),
    "save": lambda path: retro.new_game("stratsys").save(path),
    "shot": lambda path: retro.boot("stratsys").shot(path),
    "drop": lambda path: opening.open_file(Path(path)),
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    for file in (INPUTS / "NFD.ZIP", INPUTS / "SAVE.ZIP", ROOT / "games/stratsys/data/SHIPS.DAT"):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)


def faults(inputs, outputs, cause):
    """Try each path in every command and function, and list those that do not refuse it in one line."""
    lines = [
        line.replace("@", path)
        for each, paths in ((READING, inputs), (WRITING, outputs))
        for line in each
        for path in paths
    ]
    found = []
    for line in lines:
        try:
            outcome = cli(*line.split())
        except OSError as error:
            found.append(f"{line}: {error!r}")
            continue
        if outcome.status != 2 or outcome.err.count("\n") != 1 or cause not in outcome.err:
            found.append(f"{line}: {outcome.status} {outcome.err}")
    for name, call in CALLS.items():
        try:
            call(inputs[0])
        except BadFile as error:
            if cause in error.cause:
                continue
        found.append(name)
    return found


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports it in other words")
def test_a_name_of_300_letters_is_refused_in_one_line(rec):
    long = "x" * 300
    assert faults([long, f"{long}/a"], [long, f"{long}/a", f"new/{long}"], "too long") == []


@pytest.mark.skipif(sys.platform == "win32", reason="a folder is not forbidden there by its mode")
def test_a_forbidden_folder_is_refused_in_one_line(rec):
    command = [sys.executable, "-c"]
    if os.getuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("nothing is forbidden to root")
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    Path("shut").mkdir(0)
    Path("fixed").mkdir(0o555)
    Path("link").symlink_to("shut/a")
    code = f"""import json; from {__name__} import faults
print(json.dumps(faults(["shut/a", "shut/a/b", "link"], ["shut/a", "shut/a/b", "fixed/a"], "Permission denied")))"""
    done = subprocess.run([*command, code], env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    Path("shut").chmod(0o700)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == []


def test_a_scenario_that_was_zipped_on_a_mac_plays():
    for path in ("NFD.ZIP", "nfd.zip/MEIN SPIEL", "nfd.zip/mein spiel/ocean1"):
        assert cli(*MATCH.split(), path).status == 0
    assert cli("inspect", "nfd.zip/mein spiel/küste.map").status == 0
    assert cli("inspect", "NFD.ZIP", "--extract", "out").status == 0
    assert cli(*PLAY.split(), "OUT/MEIN SPIEL", "--record", "a.rec").status == 0
    assert cli("verify", "a.rec").status == 0
    assert cli("edit", "stratsys", "NFD.ZIP", "--headless").status == 0


def test_every_command_finds_its_input_in_another_spelling(rec):
    (folder := Path(unicodedata.normalize("NFD", "Züge"))).mkdir()
    shutil.copy(rec, folder)
    (folder / "steps.txt").write_text("wait 1")
    retro.new_game("stratsys").save(folder / "a.sav")
    for line in ("verify ZÜGE", "verify --update ZÜGE/GAME.REC", "inspect ZÜGE", "inspect ZÜGE/GAME.REC"):
        assert cli(*line.split()).status == 0, line
    assert cli(*PLAY.split(), "ZÜGE/A.SAV", "--script", "ZÜGE/STEPS.TXT").status == 0
    assert retro.load_game("ZÜGE/A.SAV").round == 1


def test_a_save_in_an_archive_goes_on():
    assert cli("inspect", "SAVE.ZIP", "--extract", ".").status == 0
    expected = retro.load_game("G.SAV").to_save()
    Path("OUTER.ZIP").write_bytes(zipped({"A/SAVE.ZIP": Path("SAVE.ZIP").read_bytes()}))
    for path in ("SAVE.ZIP/G.SAV", "outer.zip/a/save.zip/g.sav"):
        assert retro.load_game(path).to_save() == expected
        assert retro.new_game("stratsys", path).to_save() == expected
        assert cli(*PLAY.split(), path, "--record", "a.rec").status == 0
        assert Recording(Path("a.rec")).header.launch.save.state == catalogue.read_save(Path("G.SAV")).state


@pytest.mark.parametrize("name", ["stratsys-2.SAV", "strego-1.SAV", "wargame-1.GAM", "boardwarfare-trail-1.SAV"])
def test_an_archive_of_one_save_opens_in_its_game(name):
    sample = ROOT / "tests/samples" / name
    Path("A.ZIP").write_bytes(zipped({name: sample.read_bytes(), f"__MACOSX/._{name}": b"\0\5"}))
    assert opening.open_file(Path("A.ZIP")).runner.launch.save == opening.open_file(sample).runner.launch.save


def test_a_recording_in_an_archive_is_read_but_not_updated(data, rec):
    Path("A.ZIP").write_bytes(zipped({"G.REC": rec.read_bytes()}))
    for command in ("verify", "inspect", PLAY, "replay --export a.gif"):
        assert cli(*command.split(), "A.ZIP/G.REC").status == 0
    assert opening.resume_recording(Path("A.ZIP/G.REC")).runner.launch.save
    repaint(data)
    outcome = cli("verify", "--update", "--force", "A.ZIP/G.REC")
    assert (outcome.status, "cannot be updated there" in outcome.err) == (2, True)


def test_a_macs_metadata_is_passed_over(home, rec):
    files = scenario() | {"._WAR.SCN": b"\0\5", "._A.SAV": b"\0\5", "__MACOSX/B.SCN": b"\0\5"}
    for name, data in files.items():
        (path := home / "stratsys" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    (home / "recordings").mkdir()
    shutil.copy(rec, home / "recordings" / "._a.rec")
    port = catalogue.port("stratsys")
    assert auto_recordings.latest_first() == []
    assert [item.name for item in library.saves(port)] == ["NAVAL.SAV"]
    assert catalogue.find(port, home / "stratsys").names == ("WAR.SCN",)
    assert not [name for name in catalogue.home_files(port).listing() if name.startswith("._")]
    assert "._" not in cli("inspect", home / "stratsys").out
    assert "what a Mac notes" in cli(*PLAY.split(), home / "stratsys" / "._WAR.SCN").err
