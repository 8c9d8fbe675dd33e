import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import retro
from games.stratsys.port import PORT
from tests.support import cli, spawn


def test_help_imports_neither_numpy_nor_pygame():
    code = "import sys, retro.cli.main as m; m.run(['--help']); print({'numpy', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_a_games_help_lists_its_options():
    outcome = cli("play", "stratsys", "--help")
    assert outcome.status == 0
    assert all(name in outcome.out for name in ("unregistered=yes|no", "max_rounds=", "human, computer"))


@pytest.mark.long
def test_with_no_display_bare_retro_shows_the_demo():
    outcome = spawn()
    assert outcome.status == 0, outcome.err
    assert "no display" in outcome.out
    assert "identical" in outcome.out
    with Image.open(outcome.out.splitlines()[-1]) as film:
        assert film.size == (640, 480)
        assert film.n_frames > 100


def test_with_no_display_play_names_headless(home):
    outcome = cli("play", "stratsys")
    assert outcome.status == 2
    assert "--headless" in outcome.err
    assert not home.exists()


def test_a_game_without_people_is_played_out_and_recorded_by_default(home):
    outcome = cli("play", "stratsys", "--headless", "--players", "computer,random", "--seed", 3)
    [rec] = (home / "recordings").iterdir()
    assert f"Recorded in {rec}" in outcome.out
    assert cli("verify", home).status == 0
    match = json.loads(
        cli("match", "stratsys", "--players", "computer,random", "--games", 1, "--seed", 3, "--json").out
    )
    assert f"Round {match['rounds'][0]}: seat 1 won." in outcome.out


def test_a_match_rotates_seats_and_is_the_same_in_spawned_workers():
    arguments = ("match", "stratsys", "OCEAN1", "--players", "random,computer", "--json")
    totals = json.loads(spawn(*arguments, "--games", 4, "--seed", 10).out)
    assert [totals[key] for key in ("games", "wins", "seat_wins", "draws")] == [4, [0, 4], [2, 2], 0]
    assert json.loads(cli(*arguments, "--games", 1, "--seed", 12).out)["rounds"] == totals["rounds"][2:3]


def test_a_match_counts_draws():
    outcome = cli("match", "stratsys", "--players", "random,random", "--games", 1, "--option", "max_rounds=3")
    assert "drawn 1 Wins by seat: 0, 0 Rounds: 3 to 3" in " ".join(outcome.out.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play chess", "no game 'chess'"),
        ("play stratsys NOWHERE", "NOWHERE: there is no such file; stratsys comes with"),
        ("play stratsys .", "there is no .SCN file"),
        ("play stratsys --players human", "takes 2 players, not 1"),
        ("play stratsys --players human,wizard", "no player 'wizard'"),
        ("play stratsys --option colour=red", "no option 'colour'"),
        ("play stratsys --option max_rounds=0", "max_rounds must be 1.."),
        ("play stratsys --option unregistered=perhaps", "yes|no"),
        ("play stratsys --seed x", "--seed"),
        ("play stratsys --headless --script none.txt", "none.txt: there is no such file"),
        ("match stratsys --players human,random --games 1", "no player can be human"),
        ("match stratsys NOWHERE --players random,random --games 9", "no such file"),
        ("verify none.rec", "none.rec: there is no such file"),
        ("verify .", "no recording"),
        ("resume", "no game to go on with"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(line, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*line.split())
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize("name", ["Mine/MY.SCN", "Mine/my.scn", "Mine/my", ".\\Mine\\My.Scn"])
def test_a_scenario_is_found_as_dos_would(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(PORT.data, "Mine")
    Path("Mine/MY.SCN").write_text(Path("Mine/OCEAN1.SCN").read_text().replace("Naval", "My"))
    retro.boot("stratsys", name).expect("My Conquest")


def test_a_save_is_found_by_its_name(home):
    game = retro.new_game("stratsys", seed=1)
    game.apply("skip")
    game.save(home / "stratsys" / "MINE.SAV")
    retro.boot("stratsys", "mine", players="human,human").expect("Team 2, select a unit")


def test_messages_survive_a_windows_console(tmp_path):
    scenario = tmp_path / "Ωμέγα café" / "A.SCN"
    scenario.parent.mkdir()
    scenario.write_text("Name\n☺\n", "utf-8")
    outcome = spawn("play", "stratsys", scenario, "--headless", PYTHONIOENCODING="cp1252")
    assert outcome.status == 2
    assert outcome.err.endswith('A.SCN, line 2: expected a code from 1 to 19, found "\\u263a"\n')
    outcome = spawn(
        "play", "stratsys", "--headless", "--record", scenario.with_suffix(".rec"), PYTHONIOENCODING="cp1252"
    )
    assert (outcome.status, outcome.err) == (0, "")


def test_a_bad_file_in_the_home_folder_is_named_by_its_path(home):
    picture = home / "boardwarfare" / "bmps" / "woods.bmp"
    picture.parent.mkdir(parents=True)
    picture.write_bytes(b"BM")
    outcome = cli("play", "boardwarfare", "--headless")
    assert outcome.status == 2
    assert outcome.err.startswith(f"retro: {picture}, offset")
