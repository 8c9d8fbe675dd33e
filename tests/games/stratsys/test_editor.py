"""The editor, used by keys and mouse, and what it writes."""

import random
import zipfile
from pathlib import Path

import pytest

import retro
from formats.files import Folder
from formats.stratsys import amend
from games.stratsys.draft import Draft
from games.stratsys.editor import checks, starter
from games.stratsys.port import PORT
from retro.app import opening
from retro.cli import edit as edit_command
from retro.rules.options import BadUsage
from retro.runtime.driver import Driver
from retro.runtime.script import Script
from tests.games.stratsys.scenarios import press

pytestmark = pytest.mark.rule("SS-28")

SCRIPT = Path(__file__).parents[2] / "recordings" / "stratsys-editor.txt"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "stratsys"


def edit(*files):
    return Driver(opening.open_editor("stratsys", [str(file) for file in files]))


def save(pc, name):
    pc.key("s")
    pc.type(name)
    pc.key("Enter")
    if any("Replace it?" in line for line in pc.text()):
        pc.key("y")
    pc.expect("Saved.")


def state(file):
    return retro.new_game("stratsys", file, seed=1).state


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_a_script_makes_a_scenario_from_nothing_and_wins_it():
    pc = edit()
    Script(SCRIPT).run(pc)
    assert not pc.running
    game = retro.new_game("stratsys", "FORD", seed=1)
    art = game.state.art
    assert (art.title, art.window_colours, art.icons[0][0][4]) == ("Ford of Kings", (15, 0, 4), 11)
    assert (3, 10, 24, 8) in art.palette
    assert [art.map[at] for at in (18, 20 * 40 + 20, 6 * 40 + 6, 39)] == [12, 6, 8, 0]
    for line in ("move 21,20 east", "move 22,20 east", "attack 23,20 24,20"):
        game.apply(line)
    assert game.result.winners == (1,)


@pytest.mark.parametrize("file", sorted(path.name for path in PORT.data.glob("*.SCN")))
def test_a_bundled_scenario_survives_open_and_save(file, home):
    save(edit(file), "COPY")
    assert state("COPY") == state(file)
    assert (home / "COPY.SCN").read_bytes() == (PORT.data / file).read_bytes()


def test_an_edit_changes_only_its_own_lines_and_no_bundled_file(home):
    before = contents(PORT.data)
    pc = edit("OCEAN1")
    press(pc, "Tab Tab Tab Space g Right + c Down + u Space")
    save(pc, "MINE")
    assert contents(PORT.data) == before
    for ours, theirs, changed in (("OCEAN1.MAP",) * 2 + (1,), ("SHIPS.UNT",) * 2 + (1,), ("MINE.SCN", "OCEAN1.SCN", 1)):
        lines = zip((home / ours).read_bytes().splitlines(), before[theirs].splitlines(), strict=False)
        assert sum(new != old for new, old in lines) == changed
    assert b"4 12 27       [red, green, blue: 0 to 63]" in (home / "MINE.SCN").read_bytes()
    assert state("MINE").unit_at(1, 1).type == 1


def test_taking_one_of_a_pair_leaves_the_other_and_the_comments_around():
    script = "Château\r\n4 [pairs]\r\n1 [kings]\r\n1 1 2 2\r\n2\r\n3 3\r\n4 4\r\n0 [end]\r\n".encode("cp437")
    lines = amend.without_unit(script, "A.SCN", 3, 3).decode("cp437").splitlines()
    assert lines[:5] == ["Château", "4 [pairs]", "1 [kings]", "1 1 2 2", "0 [end]"]
    assert [lines[5].split()[0], *lines[6:]] == ["5", "2", "4 4", "0"]


def test_saving_leaves_a_scenario_alone_that_shares_its_files():
    save(edit("OCEAN1"), "ONE")
    pc = edit("ONE")
    for brush in range(1, 4):
        press(pc, "Tab Space")
        save(pc, "TWO")
        assert state("TWO").art.map[0] == brush
    assert state("ONE") == state("OCEAN1")


@pytest.mark.parametrize("failing", range(4))
def test_a_save_that_fails_at_any_file_leaves_the_old_scenario(failing, monkeypatch):
    pc = edit()
    save(pc, "MINE")
    before, write, writes = state("MINE"), Folder.write, []
    press(pc, "Tab Space k g Right +")

    def full(folder, name, data):
        writes.append(name)
        if len(writes) == failing + 1:
            raise retro.BadFile(name, "", "the disk is full")
        write(folder, name, data)

    monkeypatch.setattr(Folder, "write", full)
    press(pc, "s Enter y")
    pc.expect("Not saved")
    assert state("MINE") == before


def test_a_drag_is_undone_as_one_and_unsaved_work_is_asked_about_and_rescued():
    live = opening.open_editor("stratsys", [])
    pc = Driver(live)
    pc.key("Tab")
    pc.point(13, 41)
    pc.hold("click")
    pc.point(53, 41)
    pc.release("click")
    pc.key("z")
    assert live.keep() == []
    press(pc, "y q")
    pc.expect("has not been saved")
    assert "RESCUE1.ZIP" in live.keep()[0]
    assert state("RESCUE1.ZIP").art.map[:6] == bytes([1, 1, 1, 1, 1, 0])
    edit("RESCUE1.ZIP").expect("New battle")


@pytest.mark.parametrize(("undo", "redo"), [("z", "y"), ("Ctrl+Z", "Ctrl+Y")])
def test_undo_and_redo_go_through_the_changes_one_by_one(undo, redo):
    pc = edit()
    press(pc, f"Tab Space Right Space Right Space {redo}")
    pc.expect("There is nothing to redo.")
    press(pc, f"{undo} {undo} {undo} {undo}")
    pc.expect("There is nothing to undo.")
    press(pc, f"{redo} {redo}")
    save(pc, "MINE")
    assert state("MINE").art.map[:3] == bytes([1, 1, 0])


def test_a_test_game_waits_at_its_title_and_writes_no_autosave(home):
    live = opening.open_editor("stratsys", ["OCEAN1"])
    pc = Driver(live)
    pc.key("t")
    pc.wait(300)
    pc.expect("Team 1: Human Team 2: Computer")
    press(pc, "Enter Tab Up")
    assert (live.keep(), list(home.glob("*.SAV"))) == ([], [])


def test_buttons_do_not_act_on_what_the_mouse_passed_on_its_way():
    pc = edit()
    pc.key("Tab")
    pc.click("Fill")
    pc.expect("*", present=False)
    pc.click(13, 41)
    press(pc, "g Right")
    pc.point(380, 400)
    pc.click("More")
    save(pc, "MINE")
    assert (set(state("MINE").art.map), state("MINE").figures[0][0].attack) == ({1}, 13)


@pytest.mark.rule("SS-43")
def test_icons_and_figures_are_edited_inside_an_old_format_file(tmp_path):
    files = starter.draft().files
    script = b"Old\n1\nNEW.MAP\n2\nNEWLAND.DAT\n3\nart\\old.dat\n"
    for name, data in (files | {"A.SCN": script, "ART/OLD.DAT": files["NEWARMY.DAT"] + files["NEW.UNT"]}).items():
        Folder(tmp_path).write(name, data)
    pc = edit(tmp_path / "A.SCN")
    press(pc, "i o Tab Space g Down Space")
    pc.type("88 mm")
    press(pc, "Enter Right +")
    save(pc, "MINE")
    made = state("MINE")
    assert (made.art.icons[0][0][0], made.art.names[1][1], made.figures[1][1].attack) == (1, "88 mm", 16)


def test_a_figure_that_the_game_would_refuse_is_refused():
    pc = edit()
    press(pc, "g Right Right Right + +")
    pc.expect("speed must be 1 to 3, not 4")


def test_output_is_one_zip_and_never_its_own_source(tmp_path):
    packed = tmp_path / "SEA.ZIP"
    edit_command.edit("stratsys", ["OCEAN1"], packed, [])
    assert state(packed) == state("OCEAN1")
    with pytest.raises(retro.BadFile, match="write over"):
        edit_command.edit("stratsys", [f"{packed}/OCEAN1.SCN"], packed, [])
    with pytest.raises(BadUsage, match="ZIP"):
        edit_command.edit("stratsys", ["OCEAN1"], tmp_path / "SEA.SCN", [])


def foreign(tmp_path, packed, head=""):
    """Write Naval Conquest with its numbers by columns, in a folder or an archive, and return its path."""
    files = dict(Draft.open(Folder(PORT.data), "OCEAN1.SCN").files)
    files["SEA.SCN"] = files.pop("OCEAN1.SCN")
    for name in ("OCEAN1.MAP", "OCEAN1.DAT", "SHIPS.DAT"):
        columns = zip(*(row.split()[:40] for row in files[name].decode().splitlines() if row.strip()), strict=True)
        files[name] = (head + "\n".join(map(" ".join, columns))).encode()
    with zipfile.ZipFile(tmp_path / "OLD.ZIP", "w") as archive:
        for name, data in files.items():
            archive.writestr(f"WAR/{name.lower()}", data)
            Folder(tmp_path / "old").write(name, data)
    return tmp_path / "OLD.ZIP" if packed else tmp_path / "old" / "SEA.SCN"


def title_of(file):
    """Return the pixels of a scenario's title screen, above the buttons."""
    return retro.boot("stratsys", file, seed=1).frame()[:400].tobytes()


@pytest.mark.rule("SS-44")
@pytest.mark.parametrize("packed", [False, True])
def test_a_foreign_title_offers_other_layouts_and_the_game_finds_the_toml(tmp_path, home, packed):
    file = foreign(tmp_path, packed)
    retro.boot("stratsys", "OCEAN1").expect("Looks wrong?", present=False)
    assert title_of(file) != title_of("OCEAN1")
    pc = retro.boot("stratsys", file, seed=1)
    pc.click("Looks wrong?")
    press(pc, "t Enter")
    assert pc.frame()[:400].tobytes() == title_of(file) == title_of("OCEAN1")
    [toml] = (home if packed else file.parent).rglob("*.TOML")
    assert 'order = "columns"' in toml.read_text()


@pytest.mark.rule("SS-44", "SS-45")
@pytest.mark.parametrize("packed", [False, True])
def test_a_scenario_in_another_layout_is_confirmed_and_then_edited_in_that_layout(tmp_path, packed):
    file = foreign(tmp_path, packed, head="40 40\n")
    pc = edit(file)
    pc.expect("16 icons of 10x10, by columns")
    pc.key("Enter")
    retro.boot("stratsys", file).expect("Start")
    press(pc, "Tab Tab Tab Right Space i Right Space")
    save(pc, "MINE")
    art, old = state("MINE").art, state("OCEAN1").art
    assert art.map == old.map[:1] + b"\3" + old.map[2:]
    assert art.background[0] == old.background[0][:1] + b"\0" + old.background[0][2:]


@pytest.mark.parametrize("steps", [120, pytest.param(3000, marks=pytest.mark.long)])
def test_whatever_is_pressed_the_draft_loads(steps, tmp_path):
    dice, live = random.Random(steps), opening.open_editor("stratsys", ["OCEAN1"])
    pc = Driver(live)
    keys = [
        "m",
        "u",
        "i",
        "g",
        "c",
        "l",
        "z",
        "y",
        "f",
        "b",
        "k",
        "o",
        "x",
        "p",
        "a",
        "d",
        "n",
        "7",
        "+",
        "-",
        "Tab",
        "Space",
        "Enter",
        "Delete",
        "Up",
        "Down",
        "Left",
        "Right",
    ]
    for _ in range(steps):
        if dice.random() < 0.6:
            pc.key(dice.choice(keys))
        else:
            dice.choice((pc.click, pc.click, pc.rclick))(dice.randrange(640), dice.randrange(440))
    live.keep()
    assert state("RESCUE1.ZIP") != state("OCEAN1")


def test_the_starter_icons_are_all_different():
    art = starter.draft().load().art
    assert (len(set(art.background)), len(set(art.icons[0] + art.icons[1]))) == (16, 12)
    assert len(checks.leaderless(starter.draft().load())) == 2


@pytest.mark.rule("SS-44", "SS-49")
def test_one_of_several_in_an_archive_is_confirmed_once_it_is_chosen(tmp_path):
    file = foreign(tmp_path, True, head="40 40\n")
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("WAR/tide.scn", "Another\n99")
    pc = retro.boot("stratsys", file, seed=1)
    press(pc, "Down Enter")
    pc.expect("It cannot be played")
    press(pc, "Enter Enter")
    pc.expect("read rightly?")
    pc.key("Enter")
    assert pc.frame()[:340].tobytes() == retro.boot("stratsys", "OCEAN1").frame()[:340].tobytes()
