import json
import zipfile
from pathlib import Path

import pytest

import retro
from formats.disks import mount
from games.stratsys.port import PORT
from retro.machine.inputs import KeyDown
from retro.recording import limits
from retro.recording.file import Writer
from retro.recording.schema import ActionTaken, DiskResult, FrameRecord, GameStarted, Header
from retro.rules.saves import Save
from retro.runtime.script import Script
from retro.sdk.game_info import Launch
from tests.retro import programs
from tests.retro.conftest import play_a_little
from tests.support import ROOT, cli

PARTS = [(), ("--script",), ("--actions",)]
WHOLE = ROOT / "tests" / "recordings" / "boardwarfare-whole.rec"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rec():
    play_a_little(retro.boot("stratsys", seed=1, record="game.rec"))
    return Path("game.rec")


def test_the_summary_has_header_turns_and_result():
    said = cli("inspect", WHOLE).out
    assert "boardwarfare, VALLEY.BWM, seed 3, human, computer" in said
    assert "--option turns=12" in said
    assert "Round 12, actions: " in said
    assert "Result: seat 2 won in round 12\n" in said
    facts = json.loads(cli("inspect", WHOLE, "--json").out)
    [game] = facts["games"]
    assert (game["winners"], game["over"], game["by_max_rounds"]) == ([2], True, False)
    assert {turn["round"] for turn in game["turns"]} == set(range(1, 13))
    assert sum(turn["actions"] for turn in game["turns"]) == facts["action_count"]


def test_a_draw_by_the_limit_is_named():
    retro.boot("stratsys", seed=1, players="random,random", options={"max_rounds": 1}, record="a.rec")
    assert "Result: a draw in round 1, by max_rounds" in cli("inspect", "a.rec").out


def test_the_action_lines_play_the_game_by_the_rules(rec):
    game = retro.new_game("stratsys", seed=1, players="human,computer")
    lines, listed = cli("inspect", rec, "--actions").out, json.loads(cli("inspect", rec, "--actions", "--json").out)
    assert len(listed["actions"]) > 2
    for line, action in zip(lines.splitlines(), listed["actions"], strict=True):
        assert (game.to_move, line) == (action["seat"], action["line"])
        game.apply(line)
        assert game.state_hash() == action["state_hash"]


def test_the_script_is_also_in_json(rec):
    lines = cli("inspect", rec, "--script").out.splitlines()
    assert lines[0] == "# retro play stratsys OCEAN1.SCN --seed 1 --players human,computer"
    assert "key Tab" in lines
    assert "# Round 2" in lines
    assert json.loads(cli("inspect", rec, "--script", "--json").out)["script"] == lines


@pytest.mark.parametrize("part", PARTS)
def test_one_cut_short_prints_what_it_has(rec, part):
    whole = cli("inspect", rec, *part).out.splitlines()
    rec.write_bytes(rec.read_bytes()[:-3])
    outcome = cli("inspect", rec, *part)
    assert (outcome.status, "cut short" in outcome.err) == (1, True)
    assert outcome.out.splitlines()[:3] == whole[:3]
    assert json.loads(cli("inspect", rec, *part, "--json").out)["cut_short"]


@pytest.mark.parametrize("part", PARTS)
def test_one_in_an_archive_and_one_beyond_the_limit_for_files(rec, part, monkeypatch):
    whole, data = cli("inspect", rec, *part).out, rec.read_bytes()
    with zipfile.ZipFile("A.ZIP", "w") as archive:
        archive.write(rec)
        archive.writestr("bad.rec", data[:900] + bytes(9) + data[909:])
    assert cli("inspect", "A.ZIP/game.rec", *part).out.splitlines()[1:] == whole.splitlines()[1:]
    damaged = cli("inspect", "A.ZIP/bad.rec", *part)
    assert (damaged.status, damaged.out) == (2, "")
    assert "bad.rec, offset" in damaged.err
    monkeypatch.setattr(mount, "MAX_ARCHIVE_BYTES", 100)
    assert cli("inspect", rec, *part).out == whole


def test_a_strangers_text_neither_steers_the_terminal_nor_adds_steps():
    text = "a\nshot x.png\r\x1b[2J\u2028\x9b"
    launch = Launch(text, "-" + text, False, 1, (text,), {text: text})
    writer = Writer(Path("a.rec"), Header(text, 1, launch), pytest.fail)
    log = [GameStarted(None, "", Save(text, 1, b"")), ActionTaken(1, text, "", True)]
    writer.add(FrameRecord(5, [KeyDown(30, "\n")], log=log, disk=[DiskResult("given", "read", text)]))
    writer.end(5)
    for part in PARTS:
        outcome = cli("inspect", "a.rec", *part)
        assert outcome.status == 0
        assert outcome.out.replace("\n", "").isprintable()
        assert "\nshot" not in outcome.out
    assert "is not installed" in cli("inspect", "a.rec").out
    Path("a.txt").write_text(script := cli("inspect", "a.rec", "--script").out, "utf-8")
    assert [step.verb for step in Script(Path("a.txt")).steps] == ["hold", "stop"]
    assert "'./-a?shot" in script
    assert "# It needs the files: a?shot" in script


def test_one_that_would_run_for_ever_meets_the_limit(monkeypatch):
    live = retro.boot("boardwarfare", "VALLEY", seed=3, players="human,human", record="a.rec")
    live.click("New Game")
    for key in ("Space", "s", "d", "Space", "s", "d", "Space"):
        live.key(key)
    live._live.writer.end(2**40)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.3)
    outcome = cli("inspect", "a.rec", "--script")
    assert (outcome.status, "more than the limit" in outcome.err) == (2, True)


@pytest.mark.parametrize("flag", ["--script", "--actions"])
def test_the_flags_go_with_a_recording_alone(rec, flag):
    for arguments in ([PORT.data / "OCEAN1.SCN"], [PORT.data], [rec, "--script", "--actions"], [rec, "--png", "a.png"]):
        outcome = cli("inspect", *arguments, flag)
        assert (outcome.status, outcome.out, flag in outcome.err) == (2, "", True)


def test_a_program_without_a_file_is_given_none(monkeypatch):
    programs.install(monkeypatch, programs.rolling())
    retro.boot("toy", seed=1, record="toy.rec").key("Esc")
    said = cli("inspect", "toy.rec").out
    assert "  toy, seed 1, human;" in said
    assert "Started as: retro play toy --seed 1 --players human\n" in said
