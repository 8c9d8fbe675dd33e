"""No output replaces a file of another kind."""

from pathlib import Path

import pytest

import retro
from formats.errors import BadFile
from tests.support import cli

PLAY = "play stratsys --seed 1 --headless"
COMMANDS = {
    "screenshot": (f"{PLAY} --screenshot OUT", "OUT"),
    "shot": (f"{PLAY} --script shot.txt", "OUT"),
    "record": (f"{PLAY} --record OUT", "OUT"),
    "junit": ("verify a.rec --junit OUT", "OUT"),
    "report": ("verify a.rec --report .", "index.html"),
    "gif": ("replay a.rec --export OUT.gif", "OUT.gif"),
    "pictures": ("replay a.rec --export OUT.png", "OUT0001.png"),
    "inspect": ("inspect a.png --png OUT", "OUT"),
    "map": ("edit boardwarfare VALLEY --output OUT.BWM", "OUT.BWM"),
    "scenario": ("edit stratsys OCEAN1 --output OUT.ZIP", "OUT.ZIP"),
}
every_output = pytest.mark.parametrize(("command", "output"), COMMANDS.values(), ids=COMMANDS)


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    retro.boot("stratsys", seed=1, record="a.rec").shot("a.png")
    Path("shot.txt").write_text("shot OUT\n")


@every_output
@pytest.mark.parametrize("other", [b"My notes\n", b'<?xml version="1.0"?><project/>', b"<!doctype html><p>Mine"])
def test_a_file_of_another_kind_is_left_alone(command, output, other):
    Path(output).write_bytes(other)
    outcome = cli(*command.split())
    assert (outcome.status, Path(output).read_bytes()) == (2, other)
    assert outcome.err.count("\n") == 1
    assert f"{output}: this file exists and is not " in outcome.err


@every_output
def test_an_empty_file_and_one_of_its_own_kind_are_replaced(command, output):
    Path(output).touch()
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]
    assert Path(output).stat().st_size > 0


def test_junit_before_a_pattern_spares_the_first_recording_and_verifies_nothing():
    whole = Path("a.rec").read_bytes()
    Path("b.rec").write_bytes(whole)
    outcome = cli("verify", "--junit", "a.rec", "b.rec")
    assert (outcome.status, outcome.out, Path("a.rec").read_bytes()) == (2, "", whole)


def test_a_save_from_python_replaces_a_save_but_no_recording():
    game = retro.new_game("stratsys", seed=1)
    game.save("G.SAV")
    game.save("G.SAV")
    with pytest.raises(BadFile, match="is not a saved game"):
        game.save("a.rec")
