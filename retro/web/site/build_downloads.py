"""Fetches the pinned packages of a site with npm and pip, so that the user's own registry settings apply."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from formats.files import write_file

PINS = Path(__file__).with_name("pins.toml")
_QUOTED_LINES = 3


class BuildFailed(Exception):
    """A site that cannot be built, since a tool is missing or has failed, or a download is wrong."""


class Pin(msgspec.Struct, frozen=True):
    """One release of a package, with the checksum of its file."""

    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


class Pins(msgspec.Struct, frozen=True):
    """The contents of pins.toml."""

    python: str
    platform: str
    pyodide: Pin
    wheels: list[Pin]


def read_pins() -> Pins:
    """Return the versions that a site is built from."""
    return msgspec.toml.decode(PINS.read_bytes(), type=Pins)


def fetch(pin: Pin, pins: Pins, cache: Path, report: Callable[[str], None]) -> bytes:
    """Return a package's file. It is downloaded unless the cache has a sound copy."""
    kept = cache / f"{pin.name}-{pin.version}"
    if kept.is_file() and hashlib.sha256(data := kept.read_bytes()).hexdigest() == pin.sha256:
        return data
    command = _npm_command(pin) if pin == pins.pyodide else _pip_command(pin, pins)
    report(f"Downloading {pin}")
    with tempfile.TemporaryDirectory(prefix="retro-download-") as folder:
        run_tool([*command, folder], f"{pin} cannot be downloaded")
        data = b"".join(file.read_bytes() for file in Path(folder).iterdir())
    if (found := hashlib.sha256(data).hexdigest()) != pin.sha256:
        raise BuildFailed(f"the download of {pin} is not the pinned file: its SHA-256 is {found}, not {pin.sha256}")
    write_file(kept, data)
    return data


def find_tool(name: str) -> str:
    """Return the path of npm or node."""
    if path := shutil.which(name):
        return path
    raise BuildFailed(f"building a site needs {name}, which is not on the PATH; install Node.js with npm")


def run_tool(command: list[str], failure: str) -> None:
    """Run a program quietly. If it fails, raise `BuildFailed` with `failure` and the program's last words."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line.strip() for line in (done.stdout + done.stderr).splitlines() if line.strip()]
        raise BuildFailed(f"{failure}: {' '.join(lines[-_QUOTED_LINES:]) or f'exit status {done.returncode}'}")


def _npm_command(pin: Pin) -> list[str]:
    quietly = ["--loglevel=error", "--logs-max=0", "--no-update-notifier"]
    return [find_tool("npm"), "pack", f"{pin.name}@{pin.version}", "--ignore-scripts", *quietly, "--pack-destination"]


def _pip_command(pin: Pin, pins: Pins) -> list[str]:
    target = ["--only-binary=:all:", f"--platform={pins.platform}", f"--python-version={pins.python}"]
    quietly = ["--quiet", "--disable-pip-version-check"]
    return [*_pip(), "download", f"{pin.name}=={pin.version}", "--no-deps", *target, *quietly, "--dest"]


def _pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # An environment that uv has made, as pipx may have it do, has no pip of its own.
    if path := shutil.which("pip3") or shutil.which("pip"):
        return [path]
    raise BuildFailed("building a site needs pip, which is neither in this Python nor on the PATH")
