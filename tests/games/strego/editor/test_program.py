"""The editor, driven by mouse and keys."""

import pytest

import retro
from formats import strego
from formats.errors import BadFile
from formats.strego import Terrain
from tests.devices import Pad
from tests.games.strego.editor.maps import boot, grid

# The window starts with the palace, 66,38, in its middle.
PALACE, WEST, EAST = (120, 88), (8, 88), (216, 88)


@pytest.fixture
def pc():
    return boot()


def keys(pc, names):
    for name in names.split():
        pc.key(name)


def saved(home):
    [path] = home.rglob("*.SGM")
    return path, strego.parse(path.read_bytes(), path.name)


def test_bad_files_are_refused_before_anything_shows(tmp_path):
    (tmp_path / "BAD.SGM").write_bytes(b"no map")
    with pytest.raises(BadFile, match="not one of our Strego maps"):
        boot(tmp_path / "BAD.SGM")
    with pytest.raises(BadFile, match="one map at a time"):
        boot("STREGO", tmp_path / "BAD.SGM")


def test_a_pad_paints(pc):
    pad = Pad(pc)
    pad.click(*WEST)
    pad.expect("59,38 wood")


def test_arrows_wheel_small_map_and_whole_map_move_about(pc):
    pc.point(*PALACE)
    pc.expect("66,38 grass")
    keys(pc, "Right " * 8)
    pc.point(*WEST)
    pc.expect("61,38")
    pc.scroll("down")
    pc.expect("61,40")
    pc.click(250, 120)
    pc.expect("0,0 sea")
    pc.click("Whole")
    pc.rclick(180, 44)
    pc.point(*PALACE)
    pc.expect("90,22 desert")


def test_a_drag_paints_a_line_that_is_undone_as_one(pc):
    pc.key("5")
    pc.point(8, 8)
    pc.hold("click")
    pc.point(104, 8)
    pc.point(216, 8)
    pc.release("click")
    pc.point(*EAST)
    pc.expect("72,38 grass")
    pc.point(152, 8)
    pc.expect("68,33 mountain")
    pc.expect("STREGO*")
    pc.click("Undo")
    pc.expect("STREGO*", False)


@pytest.mark.parametrize(("undo", "redo"), [("U", "R"), ("Ctrl+Z", "Ctrl+Y")])
def test_redo_brings_back_what_was_undone_until_there_is_a_new_change(pc, undo, redo):
    pc.key("5")
    pc.click(*WEST)
    pc.click(*EAST)
    pc.key(undo)
    pc.expect("72,38 grass")
    pc.key(redo)
    pc.expect("72,38 mountain")
    keys(pc, f"{undo} 6 Space")
    pc.click("Redo")
    pc.expect("nothing to redo")
    pc.point(*WEST)
    pc.expect("59,38 mountain")


@pytest.mark.rule("SG-10")
def test_a_map_is_changed_by_keys_alone_saved_and_played(pc, home):
    keys(pc, "P Left Space L Space")
    pc.expect("cannot overlap")
    keys(pc, "Right " * 6 + "6 B Space L Space S Enter")
    pc.expect("retro play strego MYSTREGO")
    path, map_ = saved(home)
    assert (map_.palace, map_.castle) == ((65, 38), (71, 38))
    assert (grid(map_)[37:40, 70:73] == Terrain.DESERT).all()
    assert retro.new_game("strego", path).view(1).terrain == map_.terrain
    pc.key("Q")
    assert not pc.running


def test_a_right_click_picks_up_a_terrain_and_fill_spreads_it(pc):
    pc.rclick(*EAST)
    pc.click("Fill")
    pc.expect("fill an area with grass")
    pc.click("Whole")
    pc.click(180, 54)
    pc.point(160, 44)
    pc.expect("80,22 grass")


@pytest.mark.rule("SG-12")
def test_the_check_leads_to_a_fault_and_saving_warns_of_it(pc, home):
    pc.click("Check")
    pc.expect("Fit for play")
    keys(pc, "Enter W")
    pc.click(100, 0)
    pc.point(*PALACE)
    keys(pc, "C")
    pc.expect("Not fit for play")
    pc.click("Go there")
    pc.expect("50,0 wood")
    pc.key("S")
    pc.expect("- Land on the edge")
    pc.click("Cancel")
    assert not list(home.rglob("*.SGM"))
    keys(pc, "S S Enter")
    assert grid(saved(home)[1])[0, 50] == Terrain.WOOD


@pytest.mark.parametrize(
    ("answer", "running", "files"), [("Esc", 1, 0), ("S Esc", 1, 0), ("D", 0, 0), ("S Enter", 0, 1)]
)
def test_leaving_asks_about_unsaved_work(pc, home, answer, running, files):
    pc.click(*EAST)
    pc.key("Esc")
    pc.expect("has not been saved")
    keys(pc, answer)
    assert (pc.running, len(list(home.rglob("*.SGM")))) == (running, files)


def test_unsaved_work_is_rescued_when_the_window_closes(pc, home):
    assert pc._live.keep() == []
    keys(pc, "Right " * 7 + "1 Space")
    [message] = pc._live.keep()
    path, map_ = saved(home)
    assert (path.name, grid(map_)[38, 73]) == ("RESCUE1.SGM", Terrain(0))
    assert str(path) in message
    keys(pc, "Q D")
    assert pc._live.keep() == []
