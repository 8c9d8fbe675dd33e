"""Worker processes end with their command, and a match shows its progress."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from retro.cli import common
from retro.cli.main import run
from tests.support import RETRO, ROOT

MATCH = ["match", "stratsys", "--players", "random,random", "--seed", "1", "--option", "max_rounds=1"]
COMMANDS = {
    "match": [*MATCH, "--games", "1000000"],
    "verify": ["verify", str(ROOT / "tests" / "recordings")],
    "bench": ["bench"],
}
needs_workers = pytest.mark.skipif(sys.platform != "linux" or common.cores() < 2, reason="it takes /proc and two cores")


def children_of(process):
    return [int(child) for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


def handles_ctrl_c(process_id):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process_id}/status").read_text())[1]
    return bool(int(caught, 16) & 1 << signal.SIGINT - 1)


def heed_signals():
    """These tests may run in a shell's background, which ignores Ctrl+C, or under nohup."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def at_work(command, scratch):
    """Starts a command, and gives it when it has its two workers and the resource tracker of multiprocessing."""
    scratch.mkdir()
    process = subprocess.Popen(
        [*RETRO, *COMMANDS[command]],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
        start_new_session=True,
        preexec_fn=heed_signals,
    )
    try:
        while len(children_of(process)) < 3:
            assert process.poll() is None
            time.sleep(0.02)
        time.sleep(0.3)
        yield process
    finally:
        # The group is the command's own, and is empty unless the test has failed.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def ending_of(process):
    """Gives the status and standard error. Every child holds that open, so this waits until the last has ended."""
    _, err = process.communicate(timeout=30)
    return process.returncode, err.decode()


@needs_workers
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("command", ["match", *(pytest.param(c, marks=pytest.mark.long) for c in ("verify", "bench"))])
def test_no_worker_outlives_its_command(command, name, tmp_path):
    number = getattr(signal, name)
    with at_work(command, tmp_path / "scratch") as process:
        process.send_signal(number)
        ending = ending_of(process)
    if name != "SIGKILL":
        assert (ending, list((tmp_path / "scratch").iterdir())) == ((128 + number, ""), [])


@needs_workers
def test_ctrl_c_gives_no_traceback(tmp_path):
    with at_work("match", tmp_path / "scratch") as process:
        children = children_of(process)
        deadline = time.monotonic() + 10
        while any(map(handles_ctrl_c, children)) and time.monotonic() < deadline:
            time.sleep(0.02)
        for process_id in (process.pid, *children):
            os.kill(process_id, signal.SIGINT)
        assert ending_of(process) == (1, "\n")


@needs_workers
def test_a_killed_worker_is_one_line(tmp_path):
    with at_work("match", tmp_path / "scratch") as process:
        os.kill(children_of(process)[-1], signal.SIGKILL)
        status, err = ending_of(process)
    assert (status, err.count("\n"), err.startswith("retro: a worker process ended")) == (1, 1, True), err


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_match_shows_progress_only_on_a_terminal_and_apart_from_its_json(monkeypatch, capsys):
    monkeypatch.setattr(common, "cores", lambda: 1)
    arguments = [*MATCH, "--games", "3", "--json"]
    assert run(arguments) == 0
    plain = capsys.readouterr()
    assert (json.loads(plain.out)["draws"], plain.err) == (3, "")
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    assert run(arguments) == 0
    assert capsys.readouterr().out == plain.out
    assert all(f"{done}/3" in terminal.getvalue() for done in range(4))
