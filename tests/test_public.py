"""The package as others depend on it: its version, its types, and how its objects show themselves."""

import io
import subprocess
import sys
from importlib import metadata

import numpy as np
import pytest
from PIL import Image

import retro
from tests.support import ROOT


def test_the_version_is_the_installed_one_and_the_changelogs_first():
    first = next(line for line in (ROOT / "CHANGELOG.md").read_text("utf-8").splitlines() if line.startswith("## "))
    assert retro.__version__ == metadata.version("retro-wargames") == first.split()[1]


@pytest.mark.parametrize("package", ["formats", "games", "mouse", "retro", "vga"])
def test_every_package_says_that_it_is_typed(package):
    assert (ROOT / package / "py.typed").is_file()


def test_the_public_types_are_those_of_what_the_functions_return():
    game = retro.new_game("stratsys", seed=1, options={"max_rounds": 1})
    assert isinstance(game, retro.Game)
    assert repr(game) == "<stratsys game, round 1: seat 1 to move>"
    game.apply("skip")
    game.apply("skip")
    assert isinstance(game.result, retro.Result)
    assert repr(game) == "<stratsys game, round 1: a draw>"
    assert isinstance(retro.player("stratsys"), retro.Player)


def test_a_machine_shows_itself_as_words_and_as_its_screen():
    pc = retro.boot("stratsys", seed=1)
    assert isinstance(pc, retro.Machine)
    assert repr(pc) == "<stratsys machine at frame 0, running>"
    assert np.array_equal(Image.open(io.BytesIO(pc._repr_png_())).convert("RGB"), pc.rgb())


@pytest.mark.long
def test_mypy_catches_a_misspelt_name_and_accepts_the_public_types(tmp_path):
    pytest.importorskip("mypy", reason="it comes with the lint extra")
    (tmp_path / "script.py").write_text(
        "import retro\n"
        "game: retro.Game = retro.new_game('stratsys')\n"
        "pc: retro.Machine = retro.boot('stratsys')\n"
        "rival: retro.Player = retro.player('stratsys')\n"
        "result: retro.Result | None = game.result\n"
        "retro.new_gmae('stratsys')\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", str(tmp_path / "script.py")]
    errors = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.splitlines()
    assert len(errors) == 2
    assert 'script.py:6: error: Module has no attribute "new_gmae"' in errors[0]
