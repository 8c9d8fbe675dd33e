import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    # Shrinking a whole game can take minutes, and a seeded failure is reproducible as it is.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Old samples need only open, which test_samples.py sees to.
collect_ignore_glob = ["samples/*"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a RETRO_HOME of its own, and no display or sound card."""
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform != "linux":
        # Windows and macOS always have a desktop. SDL has no driver of this name, so it finds none.
        monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """Other people's files, which are not part of the project and lie beside it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{folder} is not there")
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a site that `retro site` has built, once for all workers. Tests must not change it."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not installed")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            built = subprocess.run([sys.executable, "-m", "retro", "site", folder], capture_output=True, text=True)
            assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture
def example(tmp_path, request):
    """A copy of an example game, which a Python started in that folder finds as if it were installed."""
    source = getattr(request, "param", Path(__file__).parents[1] / "examples" / "fourinarow")
    folder = shutil.copytree(source, tmp_path / "example")
    entries = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]["retro.games"]
    [(name, target)] = entries.items()
    info = folder / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[retro.games]\n{name} = {target}\n")
    return folder
