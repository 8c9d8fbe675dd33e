"""Worker processes end with their command, and a match shows its progress."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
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


def children_of(process):
    return [int(child) for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


@pytest.mark.skipif(sys.platform != "linux" or common.cores() < 2, reason="it takes /proc and two cores")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("command", ["match", *(pytest.param(c, marks=pytest.mark.long) for c in ("verify", "bench"))])
def test_no_worker_outlives_its_command(command, name, tmp_path):
    number = getattr(signal, name)
    (scratch := tmp_path / "scratch").mkdir()
    process = subprocess.Popen(
        [*RETRO, *COMMANDS[command]],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
        start_new_session=True,
    )
    try:
        # Two workers, and the resource tracker of multiprocessing.
        while len(children_of(process)) < 3:
            assert process.poll() is None
            time.sleep(0.02)
        time.sleep(0.3)
        process.send_signal(number)
        # Every child holds standard error, so this returns only when the last has ended.
        _, err = process.communicate(timeout=30)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    if name != "SIGKILL":
        assert (process.returncode, err, list(scratch.iterdir())) == (128 + number, b"", [])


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
