"""It must run outside the checkout, however it was installed. These fetch packages, so they are long."""

import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.support import ROOT


def run(*command, cwd):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_once_installed(tmp_path, source):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    if source == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    run(scripts / "pip", "install", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"), cwd=tmp_path)
    assert "ok" in run(scripts / "retro", "verify", ROOT / "tests" / "recordings", cwd=tmp_path)
    assert "2 games" in run(
        scripts / "retro", "match", "stratsys", "--players", "computer,random", "--games", 2, cwd=tmp_path
    )
    assert run(scripts / "retro", cwd=tmp_path).endswith("demo.gif\n")
    code = "import importlib.util as u; print(u.find_spec('tests'), u.find_spec('retro').origin)"
    assert run(scripts / "python", "-c", code, cwd=tmp_path).startswith(f"None {tmp_path}")
    code = "import importlib.resources as r; print(*(it.name for it in (r.files('retro.web') / 'page').iterdir()))"
    page_files = {path.name for path in (ROOT / "retro" / "web" / "page").iterdir()}
    assert set(run(scripts / "python", "-c", code, cwd=tmp_path).split()) == page_files
    if source == "wheel" and shutil.which("npm"):
        run(scripts / "retro", "site", "site", cwd=tmp_path)
        with zipfile.ZipFile(next(tmp_path.glob("site/release-*/games.zip"))) as games:
            assert "games/stratsys/port.pyc" in games.namelist()
        assert "Mozilla Public License" in (tmp_path / "site" / "licences.txt").read_text("utf-8")
