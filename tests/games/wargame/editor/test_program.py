"""The Map Maker on the screen."""

import pytest

import retro
from formats.errors import BadFile
from games.wargame import look
from tests.games.wargame.editor.drawing import blank_picture, boot, grid, islands, neighbours, opened, saved

pytestmark = pytest.mark.rule("WG-50")
# On the screen, while the whole map shows.
WEST, MIDDLE, EAST, WATER = (40, 60), (110, 60), (210, 70), (160, 160)


@pytest.fixture
def pc(tmp_path):
    return boot(saved(islands()[0], tmp_path, "LAND.PNG"))


def lane(pc, one, other):
    pc.click("Lane")
    pc.click(*one)
    pc.click(*other)


def colours(pc):
    return [pc.frame()[y, x] for x, y in (WEST, MIDDLE, EAST, WATER)]


def test_a_bad_picture_is_refused_before_anything_shows(tmp_path):
    with pytest.raises(BadFile, match="1 zone"):
        boot(saved(blank_picture()[0], tmp_path))


def test_pointing_shows_a_zone_and_its_neighbours(pc):
    assert colours(pc) == [look.LAND, look.LAND, look.RED, look.SEA]
    pc.point(*WEST)
    assert colours(pc) == [look.PURPLE, look.VIOLET, look.RED, look.SEA]
    pc.expect("101,123: zone 0, next to 1")


def test_a_click_centres_and_keys_and_wheel_scroll(pc):
    pc.click(*MIDDLE)
    pc.point(128, 91)
    pc.expect("276,123: zone 1")
    pc.key("Down")
    pc.scroll("left")
    pc.expect("244,155: zone 1")
    pc.rclick(*MIDDLE)
    pc.expect("Zoom")


def test_lanes_are_added_removed_refused_and_undone(pc):
    for step in ("Lane added. 0 problems", "Lane removed. 1 problem"):
        lane(pc, MIDDLE, EAST)
        pc.expect(step)
    pc.click("Undo")
    pc.expect("3 zones, 1 lane")
    lane(pc, WEST, MIDDLE)
    pc.expect("share a border already")


def test_undo_redo_and_save_by_button_and_by_key(pc):
    lane(pc, MIDDLE, EAST)
    for press, undo, redo in ((pc.click, "Undo", "Redo"), (pc.key, "Ctrl+Z", "Ctrl+Y")):
        press(undo)
        pc.expect("3 zones, 0 lanes")
        press(redo)
        pc.expect("3 zones, 1 lane")
    pc.key("Ctrl+Y")
    pc.expect("nothing to redo")
    pc.key("Ctrl+S")
    pc.click("OK")
    pc.click("Undo")
    pc.expect("Land*")
    pc.click("Redo")
    pc.click("Quit")
    assert not pc.running


def test_the_sea_is_picked_and_lanes_outlast_it(pc):
    lane(pc, MIDDLE, EAST)
    pc.click("Sea")
    pc.click("No sea")
    pc.expect("4 zones, 1 lane")
    pc.click("Sea")
    pc.click("Pick")
    pc.click(*WATER)
    pc.expect("3 zones, 1 lane")


def test_problems_come_in_turn(tmp_path):
    image, pen = grid()
    pen.point([213, 100], "white")
    pen.rectangle([500, 300, 504, 304], outline="black")
    pc = boot(saved(image, tmp_path))
    for text in ("1 of 2: gap in a border at 21", "2 of 2: speck of a zone at 502,302", "1 of 2"):
        pc.click("Problem")
        pc.expect(text)


def test_a_map_is_saved_once_it_is_joined_and_can_be_played(pc, home):
    pc.click("Save")
    pc.expect("red zones cannot be reached")
    pc.click("OK")
    pc.click("Whole")
    lane(pc, MIDDLE, EAST)
    pc.click("Save")
    pc.click("OK")
    pc.expect("retro play wargame LAND")
    assert [list(zone["neighbours"]) for zone in retro.new_game("wargame", "LAND").to_dict()["zones"]] == [
        [1],
        [0, 2],
        [1],
    ]
    lane(pc, WEST, EAST)
    for answer, first in (("No", (1,)), ("Yes", (1, 2))):
        pc.click("Save")
        pc.click("OK")
        pc.click(answer)
        assert neighbours(opened(next(home.rglob("LAND.WGM"))))[0] == first
        pc.key("Esc")
    assert not pc.running


@pytest.mark.parametrize("name", ["ISLES", "NUL"])
def test_a_name_that_could_not_be_played_is_refused(name, home):
    pc = boot("ISLES")
    pc.click("Save")
    pc.expect("MYISLES")
    pc.type(name)
    pc.click("OK")
    pc.expect("Choose another")
    assert not list(home.rglob("*.WGM"))


def test_unsaved_work_outlasts_quit_and_a_failed_write(pc, home):
    lane(pc, MIDDLE, EAST)
    pc.click("Quit")
    pc.click("Cancel")
    home.write_text("in the way")
    for label in ("Quit", "Save", "OK"):
        pc.click(label)
    pc.expect("Nothing was lost")
    pc.click("OK")
    home.unlink()
    for label in ("Quit", "Save", "OK"):
        pc.click(label)
    assert not pc.running
    assert opened(next(home.rglob("LAND.WGM"))).zones[2].lanes == (1,)


def test_quit_asks_only_when_there_is_something_to_lose(pc):
    pc.click("Quit")
    pc.click("Discard")
    untouched = boot("ISLES")
    untouched.click("Quit")
    assert (pc.running, untouched.running) == (False, False)


def test_unsaved_work_is_rescued_when_the_window_closes(pc, home):
    assert pc._live.keep() == []
    lane(pc, MIDDLE, EAST)
    [message] = pc._live.keep()
    assert str(home / "wargame" / "RESCUE1.WGM") in message
    boot("RESCUE1").expect("3 zones, 1 lane")
    pc.click("Quit")
    pc.click("Discard")
    assert pc._live.keep() == []


def type_keys(pc, keys):
    for key in keys.split():
        pc.key(key)


@pytest.mark.parametrize("keys", ["", pytest.param("P N Enter", marks=pytest.mark.long)])
def test_the_pen_closes_a_gap_and_undo_opens_it(tmp_path, keys):
    image, pen = grid()
    pen.line([213, 96, 213, 104], "white")
    pc = boot(saved(image, tmp_path))
    if keys:
        type_keys(pc, keys)
    else:
        pc.click("Pen")
        pc.click(86, 52)
    pc.expect("Gap closed. 0 problems left")
    pc.expect("6 zones")
    pc.click("Undo")
    pc.expect("5 zones")


@pytest.mark.long
def test_the_pen_parts_a_zone_from_near_one_border_to_near_another_and_lanes_stay(pc):
    lane(pc, MIDDLE, EAST)
    pc.click("Pen")
    pc.click(112, 29)
    pc.click(112, 128)
    pc.expect("4 zones, 1 lane")


@pytest.mark.long
@pytest.mark.parametrize("tool", [["Lane"], ["Pen"], ["Sea", "Pick"]])
def test_a_tools_own_button_puts_it_down(pc, tool):
    for label in (*tool, tool[0]):
        pc.click(label)
    pc.expect("1 problem: click Problem")


@pytest.mark.long
def test_keys_alone_make_a_lane_draw_a_border_and_save(pc, home):
    type_keys(pc, "L Tab Enter Tab Tab Enter")
    pc.expect("3 zones, 1 lane")
    type_keys(pc, "N " + "Up " * 8 + "Enter " + "Down " * 16 + "Enter")
    pc.expect("4 zones, 1 lane")
    type_keys(pc, "S Enter")
    assert len(opened(next(home.rglob("LAND.WGM"))).zones) == 4


@pytest.mark.long
def test_play_tries_a_joined_map_and_comes_back_to_the_same_work(pc):
    pc.click("Play")
    pc.expect("red zones cannot be reached")
    pc.click("OK")
    pc.click("Whole")
    lane(pc, MIDDLE, EAST)
    pc.click("Play")
    pc.expect("Player")
    pc.click("Quit")
    pc.click("Yes")
    pc.expect("Back from the test game")
    pc.click("Undo")
    pc.expect("3 zones, 0 lanes")
