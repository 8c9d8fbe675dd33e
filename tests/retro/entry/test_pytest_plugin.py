"""The plugin as another project meets it: in a pytest of its own, found through the entry point."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from formats import container
from retro.entry.pytest_plugin import SIGNATURE


def run_pytest(folder, *arguments):
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:hypothesispytest", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_the_signature_is_the_containers():
    assert SIGNATURE == container.MAGIC + container.RECORDING


def test_another_project_loads_nothing_heavy_and_keeps_its_rec_files(tmp_path):
    (tmp_path / "books.rec").write_text("%rec: Book\n")
    (tmp_path / "empty.rec").touch()
    (tmp_path / "folder.rec").mkdir()
    (tmp_path / "test_it.py").write_text(
        "import sys\n"
        "def test_it():\n"
        "    heavy = 'retro formats vga mouse games numpy msgspec pygame PIL construct xxhash click'.split()\n"
        "    loaded = {name for name in sys.modules if name.split('.')[0] in heavy}\n"
        "    assert not loaded\n"
    )
    status, out = run_pytest(tmp_path, "--retro-update")
    assert (status, "collected 1 item\n" in out) == (0, True), out
    assert (tmp_path / "books.rec").read_text() == "%rec: Book\n"


def test_a_recording_passes_a_damaged_one_fails_and_the_fixture_has_its_own_home(example, home):
    (example / "tests" / "BROKEN.REC").write_bytes((example / "tests" / "game.rec").read_bytes()[:10] + bytes(40))
    (example / "tests" / "test_home.py").write_text(
        "import os\n"
        "def test_home(retro_boot):\n"
        f"    assert os.environ['RETRO_HOME'] != {str(home)!r}\n"
        "    assert os.listdir(os.environ['RETRO_HOME']) == []\n"
    )
    _, out = run_pytest(example)
    assert "1 failed, 3 passed" in out
    assert re.search(r"BROKEN.REC, offset 10: .*damaged", out)
    assert ".py:" not in out


@pytest.mark.long
@pytest.mark.parametrize("flags", [[], ["-n", "2"], ["-p", "no:cacheprovider"]], ids=["plain", "xdist", "no cache"])
def test_a_new_colour_fails_with_pictures_until_it_is_updated(example, flags, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    change(example / "fourinarow" / "screens.py", "(60, 14, 14)", "(14, 60, 14)")
    status, out = run_pytest(example, *flags)
    assert (status, "picture only: frame 0" in out, ".py:" in out) == (1, True, False), out
    pictures = [Path(path) for path in re.findall(r"^picture: (.*)", out, re.MULTILINE)]
    assert {path.stem for path in pictures} == {"frame", "expected", "actual", "difference"}
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in pictures)
    status, out = run_pytest(example, "--retro-update", *flags)
    assert (status, bool(re.search(r"game.rec: .*game.txt", out))) == (0, True), out
    assert run_pytest(example, *flags)[0] == 0


@pytest.mark.long
def test_new_rules_are_accepted_only_by_force(example):
    recording = example / "tests" / "game.rec"
    before = recording.read_bytes()
    change(example / "fourinarow" / "rules.py", "state.round += 1", "state.round += 2")
    assert run_pytest(example, "--retro-force")[0] == pytest.ExitCode.USAGE_ERROR
    status, out = run_pytest(example, "--retro-update")
    assert (status, "--retro-force accepts" in out, recording.read_bytes()) == (1, True, before), out
    assert run_pytest(example, "--retro-update", "--retro-force")[0] == 0
    assert recording.read_bytes() != before
    assert run_pytest(example)[0] == 0


def test_a_git_lfs_pointer_gets_a_warning_and_fails_no_other_test(tmp_path):
    (tmp_path / "a.rec").write_text("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
    (tmp_path / "test_it.py").write_text("def test_it():\n    pass\n")
    status, out = run_pytest(tmp_path, "-W", "error")
    assert (status, "1 passed, 1 warning" in out) == (0, True), out
    assert "a.rec:1: PytestCollectionWarning: this is a Git LFS pointer" in out


@pytest.mark.long
@pytest.mark.parametrize("own", ["retro.py", "retro/__init__.py", "tests/retro.py"])
def test_a_project_keeps_its_own_retro(tmp_path, own):
    (tmp_path / "tests").mkdir()
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("THEIRS = True\n")
    (tmp_path / "tests" / "test_it.py").write_text("import retro\ndef test_it():\n    assert retro.THEIRS\n")
    (tmp_path / "tests" / "a.rec").write_bytes(SIGNATURE)
    _, out = run_pytest(tmp_path, "-W", "error")
    assert ("1 failed, 1 passed" in out, f"{tmp_path / own} hides" in out) == (True, True), out


def test_a_project_keeps_its_own_flags_and_fixture(tmp_path):
    (tmp_path / "conftest.py").write_text(
        "import pytest\n"
        "def pytest_addoption(parser):\n"
        "    parser.addoption('--retro-force', action='store_true')\n"
        "    parser.addoption('--retro-update', type=int)\n"
        "@pytest.fixture\n"
        "def retro_boot(request):\n"
        "    return request.config.option.retro_force, request.config.option.retro_update\n"
    )
    (tmp_path / "test_it.py").write_text("def test_it(retro_boot):\n    assert retro_boot == (True, None)\n")
    status, out = run_pytest(tmp_path, "--retro-force", "-W", "error")
    assert status == 0, out


def test_its_name_turns_it_off_and_on(example, monkeypatch):
    assert "game.rec" not in run_pytest(example, "--collect-only", "-p", "no:retro")[1]
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    assert "game.rec" in run_pytest(example, "--collect-only", "-p", "retro", "--retro-update")[1]


def test_it_stays_out_of_a_pytest_that_is_too_old(tmp_path):
    (tmp_path / "pytest.py").write_text("__version__ = '6.2.5'\n")
    code = "from _retro_wargames.pytest_entry import pytest_plugins; print(pytest_plugins)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True, timeout=120) == "[]\n"


@pytest.mark.long
def test_a_renamed_field_of_the_rules_is_gone_and_new(example):
    for module in ("rules.py", "screens.py"):
        path = example / "fourinarow" / module
        path.write_text(path.read_text("utf-8").replace("columns", "stacks"), "utf-8")
    output = run_pytest(example, "tests/game.rec")[1]
    assert ("columns: gone, was [[], " in output, "stacks: new, is [[], " in output) == (True, True), output
