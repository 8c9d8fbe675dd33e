import pytest

import retro
from formats import boardwarfare
from formats.boardwarfare import BLUE_START, RED_START, Terrain
from games.boardwarfare.art.theme import set_mode
from games.boardwarfare.editor import edits, program
from games.boardwarfare.editor.editor import edit_map
from games.boardwarfare.editor.saving import copy_user
from games.boardwarfare.mapgen import generate
from games.boardwarfare.rules.hexes import hex_at, xy
from games.boardwarfare.ui.context import Context
from retro.cli.main import run
from tests.games.boardwarfare.editor.driving import boot, hexes_with, keys, mark_rectangle
from tests.support import ROOT

pytestmark = pytest.mark.rule("BW-150")
HERE = hex_at(30, 20)
EARLIER = boardwarfare.build(edits.BLANK._replace(title="Earlier"))


@pytest.fixture
def folder(home):
    (home / "boardwarfare").mkdir(parents=True)
    return home / "boardwarfare"


def read(path):
    return boardwarfare.parse(path.read_bytes(), path.name)


def maps(folder):
    return {path.name: read(path).title for path in folder.glob("*.BWM")}


def test_a_script_draws_a_map_which_is_then_played(folder):
    script = ROOT / "tests" / "recordings" / "boardwarfare-editor.txt"
    assert run(["edit", "boardwarfare", "--headless", "--script", str(script)]) == 0
    assert maps(folder) == {"USER.BWM": "Two Fords", "FORDS.BWM": "Two Fords"}
    map_ = read(folder / "FORDS.BWM")
    pc = retro.boot("boardwarfare", "FORDS", seed=1, players="human,random", options={"skill": "rookie"})
    for label in ("New Game", "Suggest an army", "Done"):
        pc.click(label)
    pc.expect("Turn 1")
    game = pc._live.runner.game
    assert (game.state.terrain, game.state.phase) == (map_.terrain, "movement")
    assert game.state.terrain[hex_at(30, 18)] == Terrain.WATER
    for team, bit in ((1, BLUE_START), (2, RED_START)):
        assert {xy(unit.hex) for unit in game.state.army(team)} & hexes_with(map_.marks, bit)
    assert {xy(unit.hex) for unit in game.state.army(1)} <= hexes_with(map_.marks, BLUE_START)
    pc.click("End phase")
    assert (game.state.round, game.state.phase) != (1, "movement")


@pytest.mark.parametrize("key", ["m", "Esc"])
def test_leaving_asks_only_about_changes(folder, key):
    pc = boot("VALLEY")
    keys(pc, f"9 {key} Esc")
    pc.expect("(not saved)")
    keys(pc, f"u {key}")
    assert not pc.running
    pc = boot()
    keys(pc, f"9 {key} d")
    assert (pc.running, pc._live.keep(), maps(folder)) == (False, [], {})
    pc = boot()
    keys(pc, f"9 {key} s")
    pc.expect("retro play boardwarfare USER")
    assert (read(folder / "USER.BWM").terrain[HERE], pc._live.keep()) == (Terrain.MOUNTAIN, [])


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("k", {"USER.BWM": "My map", "USER1.BWM": "Earlier"}),
        ("r", {"USER.BWM": "My map"}),
        ("c", {"USER.BWM": "Earlier"}),
    ],
)
def test_another_map_in_user_is_not_lost_without_a_question(folder, answer, kept):
    (folder / "USER.BWM").write_bytes(EARLIER)
    keys(boot(), f"2 x {answer}")
    assert maps(folder) == kept


def test_user_is_replaced_at_once_by_its_new_version_or_if_it_has_a_copy(folder):
    (folder / "USER.BWM").write_bytes(EARLIER)
    keys(boot("USER"), "2 x")
    assert read(folder / "USER.BWM").terrain[HERE] == Terrain.DESERT
    pc = boot("USER")
    keys(pc, "c y x")
    pc.expect("holds another map")
    (folder / "COPY.BWM").write_bytes((folder / "USER.BWM").read_bytes())
    keys(pc, "c x")
    assert maps(folder) == {"USER.BWM": "My map", "COPY.BWM": "Earlier"}


def test_a_failed_save_loses_nothing(folder):
    (folder / "USER.BWM").mkdir()
    pc = boot()
    keys(pc, "2 x")
    pc.expect("Nothing was lost")
    (folder / "USER.BWM").rmdir()
    keys(pc, "Enter x")
    assert read(folder / "USER.BWM").terrain[HERE] == Terrain.DESERT


def test_a_city_out_of_reach_is_a_warning(folder, capsys):
    pc = boot()
    mark_rectangle(pc, (28, 18), (32, 22))
    keys(pc, "4 Left Left Up Up + x")
    pc.expect("cannot reach the city at 30,20")
    pc.key("b")
    assert not maps(folder)
    keys(pc, "x s")
    assert run(["edit", "boardwarfare", "USER", "--output", str(folder / "B.BWM")]) == 0
    assert "cannot reach the city at 30,20" in capsys.readouterr().err


def test_copy_user_refuses_a_bundled_name_and_a_damaged_file(folder):
    pc = boot()
    keys(pc, "x c")
    pc.type("valley")
    pc.key("Enter")
    pc.expect("comes with the")
    keys(pc, "Enter A Enter")
    pc.expect("retro play boardwarfare A")
    assert (folder / "A.BWM").read_bytes() == (folder / "USER.BWM").read_bytes()
    pc = boot()
    pc.key("x")
    (folder / "USER.BWM").write_bytes(EARLIER[:-1])
    pc.key("c")
    pc.expect("Not copied")


def test_unsaved_work_is_rescued_when_the_window_closes(folder):
    pc = boot()
    assert pc._live.keep() == []
    keys(pc, "7 t")
    [message] = pc._live.keep()
    assert str(folder / "RESCUE1.BWM") in message
    assert read(folder / "RESCUE1.BWM").terrain[HERE] == Terrain.JUNGLE


def test_output_writes_a_random_map_and_refuses_what_makes_no_sense(tmp_path, capsys):
    out = tmp_path / "R.BWM"
    command = ["edit", "boardwarfare", "--output", str(out)]
    assert run([*command, "--option", "random=0"]) == 0
    assert run([*command, "VALLEY", "--option", "random=7"]) == run([*command, "VALLEY", "COAST"]) == 2
    assert read(out) == generate(0)
    assert "one map at a time" in capsys.readouterr().err


def test_what_the_main_menu_is_told(folder, monkeypatch):
    answers = []

    async def menu(session):
        set_mode(session)
        context = Context(session)
        for _ in range(2):
            answers.append(await edit_map(context, edits.BLANK))
            answers.append(await copy_user(context))

    monkeypatch.setattr(program, "run", menu)
    pc = boot()
    keys(pc, "2 m d")
    pc.expect("There is no USER.BWM")
    assert pc._live.keep() == []
    keys(pc, "Enter 2 x Enter")
    assert answers == [False, None, True, "MYMAP.BWM"]


def test_ctrl_s_saves_and_stays_and_a_later_version_replaces_that_without_a_question(folder):
    pc = boot()
    keys(pc, "2 Ctrl+S")
    pc.expect("Saved as USER.BWM.")
    pc.expect("(not saved)", present=False)
    assert read(folder / "USER.BWM").terrain[HERE] == Terrain.DESERT
    keys(pc, "3 Ctrl+S m")
    pc.expect("retro play boardwarfare USER")
    assert (read(folder / "USER.BWM").terrain[HERE], list(maps(folder))) == (Terrain.SWAMP, ["USER.BWM"])
