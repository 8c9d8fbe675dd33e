"""Users' bots: naming and loading one, forfeits, and that no file can load one."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import retro
from retro.app.launcher.game_page import _first_players
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from retro.rules import saves
from retro.rules.game import IllegalAction
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from tests.retro.runtime.bots import AT_RANDOM, bot_that, written
from tests.support import cli

GAMES = ["boardwarfare", "stratsys", "strego", "wargame"]
EACH_GAME = [pytest.param(game, marks=() if game == "stratsys" else pytest.mark.long) for game in GAMES]
SHORT = {"seed": 1, "options": {"max_rounds": 2}}
FLAGS = ("--seed", 1, "--option", "max_rounds=2")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "it raised ZeroDivisionError: division by zero (line 6)"),
        ("raise SystemExit", "it raised SystemExit (line 6)"),
        ("pass", 'it returned "None", which is no action of stratsys'),
        ("return 'move 99,99 north'", 'its action "move 99,99 north" is illegal: '),
        ("raise ValueError('\\x1b[2J' + 'x' * 999)", "it raised ValueError: "),
    ],
)
def test_a_bot_that_fails_forfeits_and_the_match_goes_on(body, cause):
    bot = written(bot_that(body))
    status, out, err = cli("match", "stratsys", "--players", f"{bot},random", "--games", 1, "--json", *FLAGS)
    assert (status, json.loads(out)["wins"]) == (0, [0, 1])
    assert err.startswith(f"retro: bot:MyBot.py forfeits game 0, in seat 1: {cause}")
    assert ("\x1b" in err, len(err) < 400) == (False, True)


@pytest.mark.parametrize("game", EACH_GAME)
def test_a_forfeit_is_a_resignation_in_every_game(game):
    result = retro.match(game, [written(bot_that("1 / 0")), "random"], games=2, record="games", **SHORT)
    assert (result.wins, [(lost.game, lost.seat) for lost in result.forfeits]) == ([0, 2], [(0, 1), (1, 2)])
    *_, (_, last) = Recording(Path(f"games/{game}-0000.rec")).actions()
    assert (last.seat, last.line) == (1, "resign")


def test_the_others_play_on_after_one_of_three_forfeits():
    result = retro.match("wargame", [written(bot_that("1 / 0")), "random", "random"], games=1, **SHORT)
    assert (result.wins[0], result.rounds, len(result.forfeits)) == (0, [2], 1)


def test_a_bot_forfeits_where_the_rules_know_no_resigning(monkeypatch):
    def refuse(line):
        raise IllegalAction("No.")

    monkeypatch.setattr(catalogue.port("stratsys").rules, "parse", staticmethod(refuse))
    assert retro.match("stratsys", [written(bot_that("1 / 0")), "random"], games=2, **SHORT).wins == [0, 2]


def test_an_error_in_init_is_a_forfeit():
    bot = written(AT_RANDOM.replace("random.Random(seed)", "[][0]"))
    assert "IndexError" in retro.match("stratsys", [bot, "random"], games=1, **SHORT).forfeits[0].cause


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def (", "SyntaxError"),
        ("\nimport no_such_thing", "No module named 'no_such_thing' (line 2)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("", "it has no class Bot"),
        (AT_RANDOM.replace(", seed", ""), "needs __init__(self, seed)"),
        (AT_RANDOM.replace("def act", "def play"), "needs act(self, view, actions)"),
        (AT_RANDOM.replace("view, ", ""), "needs act(self, view, actions)"),
    ],
)
@pytest.mark.parametrize("command", [("match", "--games", 1), ("play", "--headless")])
def test_a_bot_that_cannot_be_loaded_is_refused_before_any_game(code, cause, command):
    status, out, err = cli(
        command[0], "stratsys", *command[1:], "--players", f"random,{written(code)}", "--record", "r"
    )
    assert (status, out, err.count("\n"), Path("r").exists()) == (2, "", 1, False)
    assert "bot:MyBot.py" in err
    assert cause in err


@pytest.mark.parametrize("name", ["Gone.py", "gone", "gone.module", "", "."])
def test_a_bot_that_is_not_there_is_refused(name):
    status, _, err = cli("match", "stratsys", "--players", f"random,bot:{name}", "--games", 1)
    assert (status, err.count("\n"), name in err) == (2, 1, True)


def test_a_file_without_the_prefix_is_told_of_it():
    assert "named as bot:My.py" in cli("match", "stratsys", "--players", "My.py,random", "--games", 1).err


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_a_bot_may_fail_in_any_phase(game):
    bot = written(AT_RANDOM.replace("        return", "        assert self.random.random() > 0.15\n        return"))
    result = retro.match(game, [bot, "random"], games=8, record=".", seed=1)
    assert (result.wins, len(result.forfeits)) == ([0, 8], 8)
    assert {list(Recording(rec).actions())[-1][1].line for rec in Path().glob("*.rec")} == {"resign"}


def test_a_file_as_people_save_it_and_a_module_play_alike():
    Path("my_bots").mkdir()
    Path("my_bots/parts.py").write_text(AT_RANDOM)
    Path("my_bots/front.py").write_text("from .parts import Bot")
    Path("Saved Bot.PY").write_bytes(b"\xef\xbb\xbf" + AT_RANDOM.replace("\n", "\r\n").encode())
    games = []
    for label in written(AT_RANDOM), " BOT: Saved Bot.PY ", "bot:my_bots.front", "bot:MyBot":
        assert not retro.match("stratsys", [label, "random"], games=1, record=".", **SHORT).forfeits
        games.append(list(Recording(Path("stratsys-0000.rec")).actions()))
    assert games[0]
    assert games == games[:1] * 4


def test_a_bot_may_have_dataclasses_import_its_neighbours_and_print():
    Path("far").mkdir()
    Path("far/bots_neighbour.py").write_text("LINE = 'skip'")
    top = "from __future__ import annotations\nimport dataclasses, bots_neighbour\nprint('loaded')\n"
    top += "@dataclasses.dataclass\nclass Plan:\n    line: str"
    bot = written(bot_that("print('thinking'); return Plan(bots_neighbour.LINE).line", top), "far/a.py")
    outcome = cli("match", "stratsys", "--players", f"{bot},random", "--games", 1, "--json", *FLAGS)
    assert (json.loads(outcome.out)["forfeits"], "thinking" in outcome.err) == ([], True)


def test_a_bot_plays_on_the_screen_as_in_a_match():
    players = [written(AT_RANDOM), "random"]
    retro.match("stratsys", players, games=1, record=".", **SHORT)
    retro.boot("stratsys", players=players, record="seen.rec", **SHORT)
    seen, unseen = ([a for _, a in Recording(Path(name)).actions()] for name in ("seen.rec", "stratsys-0000.rec"))
    assert seen
    assert seen == unseen


@pytest.mark.parametrize("game", EACH_GAME)
def test_a_forfeit_on_the_screen_is_told_and_replays(game):
    players = f"{written(bot_that('1 / 0'))},random"
    status, out, err = cli("play", game, "--headless", "--players", players, "--record", "a.rec", *FLAGS)
    assert (status, "seat 2 won" in out) == (0, True)
    assert err == "retro: bot:MyBot.py forfeits, in seat 1: it raised ZeroDivisionError: division by zero (line 6)\n"
    assert cli("verify", "a.rec").status == 0


def test_player_gives_a_bot():
    game = retro.new_game("stratsys", seed=1)
    assert retro.player("stratsys", written(AT_RANDOM), seed=1).choose(game.view(1)) in game.legal_actions()


def test_no_file_loads_a_bot():
    bot = written(bot_that("return 'skip'", "open('loaded', 'w').close()"))
    retro.match("stratsys", [bot, "random"], games=1, record=".", **SHORT)
    Path("loaded").unlink()
    rec = Path("stratsys-0000.rec")
    game = retro.new_game("stratsys", seed=1, players=[bot, "human"])
    Path("A.SAV").write_bytes(saves.pack(game.to_save((bot, "human"))))
    Path("new.txt").write_text(f"# retro play stratsys --seed 1 --players {bot},random\nwait 1\n")

    for refused in (
        ("play", "stratsys", rec, "--headless"),
        ("play", "stratsys", "A.SAV", "--headless"),
        ("resume", rec),
    ):
        status, _, err = cli(*refused)
        assert (status, bot in err, "--players" in err) == (2, True, True)
    assert "a script cannot load a bot" in "".join(cli("verify", "--update", "new.txt")[1:])
    assert cli("verify", rec).status == cli("inspect", rec).status == 0
    with pytest.raises(retro.BadFile, match="--players"):
        Viewer(Playback(Recording(rec), False, pytest.fail)).play_on()
    port = catalogue.port("stratsys")
    assert _first_players(port, ["human", bot]) == ("human", "computer:easy")
    assert port.saved_players(game.to_save((bot, "human")), 2) == ("computer", "human")
    assert not Path("loaded").exists()

    assert LiveRun.launch("stratsys", rec, players=f"{bot},human", turn=2).runner.launch.players == (bot, "human")
    assert Path("loaded").exists()


def test_the_advice_on_breaking_off_a_game_with_a_bot_goes_on_with_that_bot():
    live = LiveRun.launch("stratsys", seed=1, players=f"human,{written(AT_RANDOM)}", skip_title=True)
    live.settle()
    (advice,) = live.keep()
    assert cli(*shlex.split(advice.partition("run: retro ")[2]), "--headless").status == 0
    assert "bot:" in advice
