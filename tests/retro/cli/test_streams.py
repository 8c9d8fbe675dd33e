"""A standard output that cannot be written, and numbers that are too large."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import RETRO, cli

FULL = Path("/dev/full")
NO_SPACE = "retro: standard output: it cannot be written: No space left on device\n"
MATCH = ["match", "stratsys", "--players", "random,random", "--option", "max_rounds=1"]
needs_full = pytest.mark.skipif(not FULL.exists(), reason="there is no /dev/full")
both_ways = pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])


def run_into(out, *arguments, unbuffered="", err=subprocess.PIPE, command=RETRO):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        [*command, *map(str, arguments)], stdout=out, stderr=err, env=environment, text=True, timeout=120
    )
    return done.returncode, done.stderr


@needs_full
@both_ways
@pytest.mark.parametrize("arguments", [["--help"], [*MATCH, "--games", 1, "--json"]], ids=["help", "match"])
def test_a_full_output_is_one_line(arguments, unbuffered):
    with FULL.open("w") as full:
        assert run_into(full, *arguments, unbuffered=unbuffered) == (2, NO_SPACE)


@needs_full
def test_the_status_tells_of_it_when_standard_error_is_full_too():
    with FULL.open("w") as full:
        assert run_into(full, "--version", err=full) == (2, None)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as an invalid argument")
@both_ways
def test_a_closed_pipe_is_one_line(unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        status, err = run_into(pipe, "--help", unbuffered=unbuffered)
    assert (status, err) == (2, "retro: standard output: it cannot be written: Broken pipe\n")


@pytest.mark.long
@needs_full
def test_a_full_output_loses_no_file(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    script, rec, png, junit = (tmp_path / name for name in ("steps.txt", "a.rec", "a.png", "a.xml"))
    script.write_text("key Enter\nkey Tab\nkey Up\n")
    closing = (
        "from retro.cli.main import main; from retro.host.window import Window\n"
        "play = Window.play; Window.play = lambda self, live: (self.request_close(), play(self, live))[1]; main()"
    )
    flags = ["--seed", 1, "--script", script, "--record", rec, "--screenshot", png]
    with FULL.open("w") as full:
        status, err = run_into(full, "play", "stratsys", *flags, unbuffered="1", command=[RETRO[0], "-c", closing])
        assert (status, err.splitlines(keepends=True)[-1]) == (2, NO_SPACE)
        assert run_into(full, "verify", rec, "--junit", junit) == (2, NO_SPACE)
    assert png.is_file()
    assert list(home.glob("stratsys/AUTOSAVE*"))
    assert 'failures="0"' in junit.read_text()
    assert cli("verify", rec).status == 0


@pytest.mark.parametrize("number", ["9" * 21, "-" + "9" * 21, "9" * 5000, "²"], ids=["21", "minus", "5000", "square"])
@pytest.mark.parametrize(
    "line",
    [
        "match stratsys --players random,random --games={}",
        "match stratsys --players random,random --games 1 --option max_rounds={}",
        "resume tests/recordings/stratsys-ocean1.rec --turn={}",
        "inspect LICENSE --as mono --offset={}",
        "inspect LICENSE --as mono --width={}",
        "inspect LICENSE --as planes --width={}",
    ],
)
def test_a_number_out_of_range_is_one_line(line, number, monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    status, out, err = cli(*line.format(number).split())
    assert (status, out, err.count("\n")) == (2, "", 1), err
