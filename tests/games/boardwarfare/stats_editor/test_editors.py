import pytest

import retro
from formats.boardwarfare import Terrain
from formats.files import Folder
from games.boardwarfare.rules import stats
from games.boardwarfare.rules.stats import MP, UNITS, Kind
from games.boardwarfare.stats_editor.editor import edit_terrain, edit_units, edit_weather
from games.boardwarfare.stats_editor.files import own_files
from tests.games.boardwarfare.stats_editor.driving import boot_editor, keys, with_lines

BINARY = bytes([4, 0, 0, 0, 6, 0, 1, 0, 200, 1]) * 30
FAST_BLUE = with_lines(UNITS, infantry=(9, 4, 4, 1, 0, 0, 4, 4, 4, 1, 0, 0))


@pytest.fixture
def folder(home):
    (home / "boardwarfare").mkdir(parents=True)
    return home / "boardwarfare"


def saved(folder, climate="temperate"):
    return stats.load(own_files(Folder(folder)), climate)


def moves(folder):
    return [saved(folder).of(team, Kind.INFANTRY).move for team in (1, 2)]


@pytest.mark.rule("BW-156")
def test_both_teams_get_only_the_figure_that_was_changed(folder):
    pc = boot_editor(edit_units)
    keys(pc, "T T 7 Enter T Right 9 Enter S")
    assert moves(folder) == [4, 7]
    assert [saved(folder).of(team, Kind.INFANTRY).attack for team in (1, 2)] == [9, 9]
    # (16 + 81 + 16 + 2) / 5, and (49 + 81 + 16 + 2) / 5 rounded up.
    pc.expect("23/30")


@pytest.mark.rule("BW-156", "BW-158")
def test_the_mouse_alone_edits_saves_and_leaves(folder):
    pc = boot_editor(edit_units)
    pc.click("Page 1 of 2")
    pc.click(220, 78)
    pc.click("++")
    pc.scroll("up")
    pc.click(540, 78)
    pc.click(284, 78)
    pc.click("--")
    pc.rclick(284, 78)
    assert own_files(Folder(folder)) == {}
    pc.click("Save")
    pc.click("Exit")
    unit = saved(folder).of(2, Kind.ARMORED_CAVALRY)
    assert (unit.move, unit.attack, unit.loose, pc.running) == (10, 6, True, False)


@pytest.mark.rule("BW-156", "BW-159")
@pytest.mark.parametrize(
    ("editor", "presses", "refusal"),
    [
        (edit_units, "2 1 Enter", "It must be 1 to 20."),
        (edit_units, "0 S", "It must be 1 to 20."),
        (edit_units, "Right Right 1 1 Enter", "It must be 1 to 10."),
        (edit_units, "Left Left 5 Enter", "This type has no such figure."),
        (edit_units, "P Down Down Down 5 Enter", "This type has no such figure."),
        (edit_terrain, "Right 1 . 3 Enter", "It must be 0.25 to 99.75 in steps of 0.25."),
        (edit_terrain, "Up Right -", "It must be 0.1 to 5 in steps of 0.1."),
        (edit_weather, "7 6 Enter", "the chances add up to 101"),
    ],
)
def test_a_figure_outside_its_limits_is_refused(folder, editor, presses, refusal):
    pc = boot_editor(editor)
    keys(pc, presses)
    pc.expect(refusal)
    pc.expect("The usual figures")
    assert own_files(Folder(folder)) == {}


@pytest.mark.rule("BW-157")
def test_the_terrain_editor_sets_costs_defence_and_the_two_global_figures(folder):
    pc = boot_editor(edit_terrain)
    keys(pc, "Down ] P Right 4 . 2 5 Enter")
    pc.expect("above the move of Blue and Red")
    keys(pc, "Up Up Left 2 Right + S")
    got = saved(folder)
    assert (got.defence[Terrain.DESERT], got.air_cost, got.passing) == (8, 2 * MP, MP // 5)
    assert [got.of(team, Kind.RANGER).entry[Terrain.DESERT] for team in (1, 2)] == [170, 170]


@pytest.mark.rule("BW-61", "BW-160")
def test_the_weather_editor_writes_a_file_to_start_from(folder):
    pc = boot_editor(edit_terrain)
    keys(pc, "W S")
    assert (folder / "WEATHER.DAT").read_bytes().splitlines() == stats.bundled_file("WEATHER.DAT").splitlines()
    keys(pc, "Up 5 0 S X")
    assert saved(folder, "desert").weather[3] == (50, 5, 5, 0, 5)
    pc.expect("Terrain editor")


@pytest.mark.rule("BW-158")
def test_reset_asks_about_changes_and_counts_only_after_save(folder):
    (folder / "unitparm.dat").write_bytes(FAST_BLUE)
    pc = boot_editor(edit_units)
    keys(pc, "+ R N")
    pc.expect("10")
    keys(pc, "R Y")
    assert moves(folder) == [9, 4]
    pc.key("S")
    assert saved(folder) == stats.bundled("temperate")
    assert [path.name for path in folder.iterdir()] == ["unitparm.dat"]


@pytest.mark.rule("BW-158")
@pytest.mark.parametrize(("answer", "move", "running"), [("S", 5, False), ("D", 4, False), ("Esc", 4, True)])
def test_leaving_asks(folder, answer, move, running):
    pc = boot_editor(edit_units)
    keys(pc, f"5 X {answer}")
    assert (moves(folder)[0], pc.running) == (move, running)


@pytest.mark.rule("BW-158")
def test_saved_figures_reach_the_menus_new_game_but_not_a_script(folder):
    pc = retro.boot("boardwarfare", seed=1)
    pc.click("Unit Figures")
    keys(pc, "9 S X")
    pc.click("New Game")
    pc.expect("Move9 ")
    assert retro.new_game("boardwarfare", seed=1).state.figures.of(1, Kind.INFANTRY).move == 4


def test_a_failed_save_keeps_the_editor_and_its_changes(folder):
    pc = boot_editor(edit_units)
    (folder / "UNITPARM.DAT").mkdir()
    keys(pc, "+ X S")
    pc.expect("Your changes are still in the editor.")
    (folder / "UNITPARM.DAT").rmdir()
    keys(pc, "Enter S")
    assert moves(folder) == [5, 5]


@pytest.mark.rule("BW-160")
@pytest.mark.parametrize(
    ("data", "title"),
    [(BINARY, "Not one of our files"), (FAST_BLUE[:-30], "The file cannot be used")],
    ids=["bin", "cut"],
)
def test_a_file_that_cannot_be_read_is_replaced_only_if_wanted_and_is_kept(folder, data, title):
    (folder / "UNITPARM.DAT").write_bytes(data)
    (folder / "UNITPARM.OLD").write_bytes(b"earlier")
    pc = boot_editor(edit_units)
    pc.expect(title)
    keys(pc, "E + S Esc")
    assert (folder / "UNITPARM.DAT").read_bytes() == data
    keys(pc, "S R")
    assert moves(folder) == [5, 5]
    assert [(folder / f"UNITPARM.{end}").read_bytes() for end in ("OLD", "001")] == [b"earlier", data]


def test_a_file_that_was_edited_meanwhile_is_not_lost(folder):
    pc = boot_editor(edit_units)
    (folder / "UNITPARM.DAT").write_bytes(FAST_BLUE)
    keys(pc, "+ S R")
    assert (folder / "UNITPARM.OLD").read_bytes() == FAST_BLUE


def test_work_is_offered_after_the_window_was_closed_until_it_is_saved(folder):
    pc = boot_editor(edit_units)
    pc._live.keep()
    assert not list(folder.iterdir())
    pc.key("+")
    pc._live.keep()
    assert moves(folder) == [4, 4]
    boot_editor(edit_units).key("Esc")
    boot_editor(edit_units).key("R")
    keys(boot_editor(edit_units), "R S")
    assert moves(folder) == [5, 5]
    boot_editor(edit_units).expect("Unsaved changes", present=False)


def test_a_damaged_draft_is_named_and_can_be_discarded(folder):
    (folder / "TERNPARM.NEW").write_bytes(b"version 1\npassing 0\n")
    pc = boot_editor(edit_terrain)
    pc.expect("TERNPARM.NEW, line 2")
    pc.key("D")
    boot_editor(edit_terrain).expect("Unsaved changes", present=False)


@pytest.mark.parametrize(
    ("editor", "file"), [(edit_units, "UNITPARM"), (edit_terrain, "TERNPARM"), (edit_weather, "WEATHER")]
)
def test_each_has_help(editor, file):
    pc = boot_editor(editor)
    pc.key("F1")
    pc.expect(f"Save writes {file}.DAT")
    pc.key("Esc")
    pc.expect("The usual figures")


@pytest.mark.rule("BW-158")
def test_undo_and_redo_go_back_to_the_cell_that_was_changed(folder):
    pc = boot_editor(edit_units)
    keys(pc, "9 Enter P Right + Ctrl+Z Ctrl+Z")
    for text in ("Page 1 of 2", "Infantry, move", "The usual figures"):
        pc.expect(text)
    pc.click("Undo")
    pc.expect("nothing to undo")
    pc.click("Redo")
    pc.key("Ctrl+S")
    assert (moves(folder), saved(folder).of(1, Kind.ARMORED_CAVALRY).attack) == ([9, 9], 6)
    keys(pc, "Ctrl+Y S")
    pc.expect("Armored Cavalry, attack")
    assert saved(folder).of(1, Kind.ARMORED_CAVALRY).attack == 7
