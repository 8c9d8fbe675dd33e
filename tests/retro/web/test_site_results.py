"""The site's Python, whose numpy has integers of 32 bits, gives the same results as the desktop's."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.formats.guess.make import made_up_map
from tests.retro.web import results

pytestmark = pytest.mark.long

TESTS = Path(__file__).parents[2]
RECORDINGS = sorted((TESTS / "recordings").glob("*.rec"))


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    stand_ins = (TESTS / "games/stratsys/standins").glob("*.ZIP")
    for path in [*RECORDINGS, *stand_ins, TESTS / "games/wargame/editor/pictures/world.png", results.__file__]:
        shutil.copy(path, folder)
    for seed in range(3):
        (folder / f"MAP{seed}.BIN").write_bytes(made_up_map(seed).data)
    return folder


@pytest.fixture(scope="module")
def in_pyodide(site, inputs, tmp_path_factory):
    """All results, as the Python of the built site finds them under Node."""
    [built] = site.glob("release-*")
    release = shutil.copytree(built, tmp_path_factory.mktemp("pyodide") / "release")
    # Unlike a browser, Node has to be told that these .js files are modules.
    (release / "package.json").write_text('{"type": "module"}')
    script = Path(__file__).with_name("in_pyodide.mjs")
    command = ["node", script, release, inputs, "import results; results.write_all()"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert ran.returncode == 0, ran.stderr[-3000:]
    return json.loads((inputs / "results.json").read_text())


def test_every_recording_verifies_on_32_bits(in_pyodide):
    assert in_pyodide["bits"] == 32
    assert in_pyodide["recordings"] == {path.name: True for path in RECORDINGS}


@pytest.mark.parametrize("work", results.COMPARED)
def test_a_result_is_the_same_as_on_the_desktop(work, inputs, in_pyodide):
    expected = work(inputs)
    assert expected
    assert in_pyodide[work.__name__] == expected
