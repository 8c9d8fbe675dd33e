"""Verifies the recordings on the oldest and newest Python at hand, with the oldest and newest numpy for each."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
INSTALL = "install", "--no-compile", "--only-binary", "numpy"
PROBE = "import sys; print(sys.implementation.name, sys.version_info.releaselevel, sys.version.split()[0])"


def output(*command):
    done = subprocess.run([*map(str, command)], cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def numbers(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def pythons():
    """The finished CPythons that we allow, by version."""
    folders = [Path(folder) for folder in os.get_exec_path()]
    if pyenv := shutil.which("pyenv"):
        root = Path(output(pyenv, "root"))
        folders = [*(folder for folder in folders if folder != root / "shims"), *root.glob("versions/*/bin")]
    paths = [path for folder in folders for path in folder.glob("python*")]
    named = {path.resolve() for path in paths if re.fullmatch(r"python(3|3\.\d+)?(\.exe)?", path.name)}
    found = {}
    for path in [sys.executable, *sorted(filter(Path.is_file, named))]:
        said = subprocess.run([path, "-c", PROBE], capture_output=True, text=True).stdout
        if said.startswith("cpython final ") and numbers(said) >= numbers(PROJECT["requires-python"]):
            found.setdefault(numbers(said), path)
    return found


def install_oldest_numpy(pip):
    floor = numbers(next(line for line in PROJECT["dependencies"] if line.startswith("numpy")))
    # pip lists those without a wheel too.
    listed = re.search(r"Available versions: (.*)", output(*pip, "index", "versions", "numpy"))[1].split(", ")
    for version in sorted((version for version in listed if numbers(version) >= floor), key=numbers):
        try:
            return output(*pip, *INSTALL, f"numpy=={version}")
        except SystemExit as failure:
            if "No matching distribution" not in str(failure):
                raise
    raise SystemExit("no numpy that we allow has a wheel for this Python")


def verify_on(python):
    with tempfile.TemporaryDirectory() as folder:
        scripts = Path(folder) / ("Scripts" if sys.platform == "win32" else "bin")
        output(python, "-m", "venv", "--without-pip", folder)
        pip = sys.executable, "-m", "pip", "--python", folder, "--disable-pip-version-check"
        install_oldest_numpy(pip)
        # Installing the project leaves a numpy that it allows as it is.
        for wanted in [ROOT], ["--upgrade", "numpy"]:
            output(*pip, *INSTALL, *wanted)
            code = "import numpy, sys; print('Python', sys.version.split()[0], 'with numpy', numpy.__version__)"
            pair = output(scripts / "python", "-c", code)
            try:
                verdicts = output(scripts / "retro", "verify", "tests/recordings", "games")
            except SystemExit as failure:
                raise SystemExit(f"{pair}: {failure}") from None
            print(f"{pair}: {verdicts.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    at_hand = pythons()
    with ThreadPoolExecutor() as pool:
        list(pool.map(verify_on, [at_hand[version] for version in sorted({min(at_hand), max(at_hand)})]))
