"""Ways to run the `retro` command, and a bare machine."""

import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import pytest

from formats.files import Folder
from retro.cli.main import run
from retro.machine.disk import Disk
from retro.machine.pc import PC

ROOT = Path(__file__).parents[1]
RETRO = [sys.executable, "-m", "retro"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def cli(*arguments):
    """The command in this process, which is quick."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def spawn(*arguments, cwd=None, **environment):
    """The command in a process of its own."""
    done = subprocess.run(
        [*RETRO, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        timeout=120,
        text=True,
        errors="replace",
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def link(path, target, *, is_folder=False):
    """Make a symbolic link, or skip the test: most users of Windows may not, and Wine makes none and says nothing."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=is_folder)
    if not path.is_symlink():
        pytest.skip("this user cannot make links")


def bare_pc(folder=ROOT / "nowhere"):
    return PC(Disk(Folder(folder), Folder(folder), Folder(folder)))
