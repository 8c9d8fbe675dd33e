import pytest

from formats.boardwarfare import (
    AIRFIELD,
    BLUE_ENTRY,
    BLUE_START,
    FORT,
    HEXES,
    MINES,
    MONUMENT,
    RED_ENTRY,
    RED_START,
    ROAD,
    RUBBLE,
    Map,
    Terrain,
    build,
)
from games.boardwarfare.art import theme
from games.boardwarfare.editor import edits
from games.boardwarfare.rules.hexes import BY_SIDE, distance, hex_at
from games.boardwarfare.ui import layout
from tests.games.boardwarfare.editor.driving import (
    boot,
    drag,
    edited_map,
    hexes_with,
    keys,
    mark_rectangle,
    screen_point,
)

HERE = hex_at(30, 20)
BLOCK = {(x, y) for x in (27, 28, 29) for y in (18, 19)}


@pytest.fixture
def pc():
    return boot()


@pytest.mark.rule("BW-151")
def test_thirteen_keys_set_the_terrain(pc):
    for key in "1234567890-=+":
        keys(pc, f"{key} Right")
    assert list(edited_map(pc).terrain[HERE : HERE + 14]) == [*range(13), 0]


@pytest.mark.rule("BW-151")
def test_six_keys_add_road_sections_and_r_erases(pc):
    keys(pc, "q Right w Right e Right a Right s Right d Right q d Right w r")
    assert list(edited_map(pc).roads[HERE : HERE + 8]) == [*(ROAD | bits for bits in (1, 2, 4, 8, 16, 32, 33)), 0]


@pytest.mark.rule("BW-152", "BW-154")
def test_a_rectangle_takes_one_key_or_tool(pc):
    mark_rectangle(pc, (29, 18), (27, 19))
    pc.expect("3 x 2 hexes")
    pc.key("6")
    mark_rectangle(pc, (27, 18), (29, 19))
    pc.click("mines")
    pc.key("b")
    keys(pc, "Space Up Left Left Space h")
    map_ = edited_map(pc)
    assert hexes_with(map_.terrain) == hexes_with(map_.marks, BLUE_START) == BLOCK
    assert hexes_with(map_.marks, MINES) == BLOCK - {(29, 19)}


@pytest.mark.rule("BW-152")
def test_a_road_key_joins_two_corners_and_r_erases_between_them(pc):
    mark_rectangle(pc, (26, 16), (26, 19))
    pc.key("e")
    assert [edited_map(pc).roads[hex_at(26, y)] & ~ROAD for y in range(15, 21)] == [0, 16, 18, 18, 2, 0]
    mark_rectangle(pc, (25, 18), (28, 22))
    pc.key("r")
    assert hexes_with(edited_map(pc).roads) == {(26, 16), (26, 17)}


@pytest.mark.rule("BW-152")
@pytest.mark.parametrize(("one", "other"), [(0, 59), (0, HEXES - 1), (HEXES - 60, HEXES - 1), (59, 2340), (130, 977)])
def test_a_road_is_whole_even_along_the_edge(one, other):
    roads = edits.with_road(edits.BLANK, one, other).roads
    assert len(hexes_with(roads)) == distance(one, other) + 1
    for hex_, sections in enumerate(roads):
        assert all(roads[BY_SIDE[hex_][side]] >> 5 - side & 1 for side in range(6) if sections >> side & 1)


@pytest.mark.rule("BW-153")
def test_thirty_labels_of_39_characters(tmp_path):
    (tmp_path / "A.BWM").write_bytes(build(Map(bytes(HEXES), labels=tuple((n, "Old") for n in range(29)))))
    pc = boot(tmp_path / "A.BWM")
    pc.key("t")
    pc.type("Höhe " + "x" * 35)
    keys(pc, "Enter Right t")
    pc.expect("A map may have 30 labels")
    assert edited_map(pc).labels[29:] == ((HERE, "Höhe " + "x" * 34),)
    keys(pc, "g")
    pc.expect("No label is anchored here")
    keys(pc, "Left t a Enter")
    assert edited_map(pc).labels[29:] == ((HERE, "a"),)
    keys(pc, "g 2")
    assert len(edited_map(pc).labels) == 29


@pytest.mark.rule("BW-154")
@pytest.mark.parametrize(
    ("key", "layer", "bit"),
    [
        *((key, "marks", bit) for key, bit in zip("hjkl", (BLUE_START, RED_START, BLUE_ENTRY, RED_ENTRY), strict=True)),
        ("b", "marks", MINES),
        ("i", "works", AIRFIELD),
        ("f", "works", FORT),
    ],
)
def test_a_key_toggles_its_mark_which_shows(pc, key, layer, bit):
    before = pc.frame()[layout.VGA.map.slices].copy()
    pc.key(key)
    assert getattr(edited_map(pc), layer)[HERE] == bit
    pc.key("Right")
    shown = pc.frame()[layout.VGA.map.slices].copy()
    keys(pc, f"Left {key}")
    assert (pc.frame()[layout.VGA.map.slices] == before).all()
    pc.key("Right")
    assert (pc.frame()[layout.VGA.map.slices] != shown).any()


@pytest.mark.rule("BW-154")
def test_a_start_hex_is_one_teams(pc):
    keys(pc, "h j")
    assert (edited_map(pc).marks[HERE], pc.frame()[screen_point(30, 20)[::-1]]) == (RED_START, theme.RED)


@pytest.mark.rule("BW-154")
def test_water_takes_no_works_but_a_bridge_takes_mines(pc):
    keys(pc, "i f b 4 i")
    pc.expect("No airfield on water.")
    assert edited_map(pc).works[HERE] == edited_map(pc).marks[HERE] == 0
    keys(pc, "w b")
    pc.expect("30,20 water, road, mines")
    pc.key("r")
    assert edited_map(pc).marks[HERE] == 0


def test_new_ground_clears_what_a_battle_left():
    scarred = edits.BLANK._replace(works=bytes([RUBBLE | MONUMENT | FORT]) * HEXES)
    assert list(edits.with_terrain(scarred, [0], Terrain.CITY).works[:2]) == [FORT, RUBBLE | MONUMENT | FORT]


def test_a_stroke_leaves_no_gap_and_is_undone_and_redone_as_one(pc):
    pc.click(*screen_point(25, 25))
    pc.expect("not saved", present=False)
    pc.click("swamp")
    pc.click(*screen_point(33, 20))
    drag(pc, (26, 16), (26, 18), (26, 21))
    pc.point(*screen_point(28, 21))
    stroke = {(33, 20), *((26, y) for y in range(16, 22))}
    assert hexes_with(edited_map(pc).terrain) == stroke
    pc.click("Undo")
    assert hexes_with(edited_map(pc).terrain) == {(33, 20)}
    pc.key("Ctrl+Y")
    assert hexes_with(edited_map(pc).terrain) == stroke
    keys(pc, "u u u")
    pc.expect("nothing to undo")
    keys(pc, "2 o")
    pc.expect("nothing to redo")


def test_brush_sizes_and_a_stroke_that_only_adds_or_only_removes(pc):
    pc.click("fort")
    pc.click("brush")
    pc.click(*screen_point(30, 20))
    assert len(hexes_with(edited_map(pc).works)) == 7
    keys(pc, "z z z")
    drag(pc, (30, 17), (30, 23))
    assert len(hexes_with(edited_map(pc).works)) == 11
    drag(pc, (30, 23), (30, 15))
    assert hexes_with(edited_map(pc).works) == {(29, 19), (29, 20), (31, 19), (31, 20)}


def test_the_mouse_draws_roads(pc):
    pc.click("qweasd")
    drag(pc, (26, 16), (26, 18))
    assert [edited_map(pc).roads[hex_at(26, y)] & ~ROAD for y in (16, 17, 18)] == [16, 18, 2]


@pytest.mark.rule("BW-150")
def test_master_map_wheel_edge_and_whole_map_move_the_window(pc):
    def middle():
        pc.click(*layout.VGA.map.centre)
        return next(text for text in pc.text() if text.endswith(" clear") and "," in text).split()[0]

    pc.scroll("down")
    assert middle() == "30,22"
    pc.point(layout.VGA.map.right, 200)
    pc.wait(12)
    assert middle() == "32,22"
    pc.click(layout.VGA.master.left, layout.VGA.master.top)
    assert middle() == "9,6"
    pc.key("v")
    pc.click(320, 240)
    assert middle() in ("29,19", "30,20")
    pc.key("F1")
    pc.expect("OTHER KEYS")
