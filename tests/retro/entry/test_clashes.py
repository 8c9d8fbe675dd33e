"""Our top-level names, when they lead to other people's files."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import _retro_wargames
import pytest

from retro.entry.clashes import PACKAGES
from tests.support import ROOT, spawn

NEVER_RUN = "raise SystemExit('their code ran')"


def run(*command, **environment):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stderr.splitlines()


@pytest.fixture(autouse=True)
def in_a_folder_of_the_users(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_installed_entry_points_are_up_to_date():
    for file in (ROOT / "retro" / "entry").glob("*.py"):
        assert Path(_retro_wargames.__file__).with_name(file.name).read_bytes() == file.read_bytes(), "install again"


@pytest.mark.parametrize("name", PACKAGES)
def test_the_command_names_a_users_file(name, tmp_path):
    (file := tmp_path / f"{name}.py").write_text(NEVER_RUN)
    line = f"retro: {file} hides the package '{name}' of retro-wargames; rename it, or work in another folder"
    assert run(Path(sysconfig.get_path("scripts"), "retro"), "--help", PYTHONPATH=str(tmp_path)) == (2, [line])
    if name != "retro":
        assert spawn("--help") == (2, "", line + "\n")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("games", "import retro; retro.new_game('stratsys')"),
        ("formats", "from retro import new_game"),
        ("mouse", "import retro; retro.boot('stratsys')"),
        ("vga", "import retro.porting"),
    ],
)
def test_python_gets_an_import_error_that_names_it(name, code, tmp_path):
    (file := tmp_path / f"{name}.py").write_text(NEVER_RUN)
    assert run(sys.executable, "-c", code)[1][-1].startswith(f"ImportError: {file} hides")


def test_a_clash_with_a_package_that_is_not_needed_stops_nothing(example):
    Path("mouse.py").write_text(NEVER_RUN)
    assert run(sys.executable, "-c", "import retro; retro.new_game('stratsys')") == (0, [])
    (example / "games.py").write_text(NEVER_RUN)
    code = "import retro; retro.boot('fourinarow')"
    assert run(sys.executable, "-P", "-c", code, PYTHONPATH=str(example)) == (0, [])


def test_a_package_that_pip_overwrote_is_named(tmp_path):
    folder = shutil.copytree(ROOT / "mouse", tmp_path / "site-packages" / "mouse")
    (folder / "__init__.py").write_text(NEVER_RUN)
    status, _, err = spawn("--help", PYTHONPATH=str(folder.parent))
    assert (status, err.startswith(f"retro: {folder / '__init__.py'} is another package's")) == (2, True)
