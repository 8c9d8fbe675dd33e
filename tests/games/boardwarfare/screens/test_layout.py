"""The two sizes of screen, saving a picture of either, and a user's own result table."""

from itertools import combinations

import pytest

import retro
from formats.pictures import bmp
from games.boardwarfare.rules import stats
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.ui.layout import SVGA, VGA
from tests.games.boardwarfare.screens.driving import GameDriver, position

AREAS = "message map buttons status tallies income selected target odds graph master".split()  # noqa: SIM905
OPTIONS = {"nodemo": True, "speed": "instant", "skill": "rookie"}


@pytest.mark.rule("BW-123")
@pytest.mark.parametrize("layout", [VGA, SVGA])
def test_the_areas_lie_on_the_screen_and_apart(layout):
    areas = [getattr(layout, name) for name in AREAS]
    assert [area.within(layout.screen) for area in areas] == areas
    assert [pair for pair in combinations(areas, 2) if not pair[0].within(pair[1]).empty] == []
    assert (layout.master.width, layout.master.height) == (60 * layout.geometry.cell, 40 * layout.geometry.cell)


@pytest.mark.rule("BW-165")
def test_a_click_on_the_large_screen_moves_a_unit(tmp_path):
    game = position([(Kind.INFANTRY, 40, 30)], [(Kind.INFANTRY, 5, 5)])
    driver = GameDriver.at(game, tmp_path, screen="svga", speed="instant")
    driver.click((40, 30), (41, 31))
    assert driver.runner.pc.adapter.mode.number == 0x105
    assert driver.unit(41, 31).kind == Kind.INFANTRY


@pytest.mark.long
@pytest.mark.rule("BW-165")
@pytest.mark.parametrize(("first", "second", "shape"), [("vga", "svga", (768, 1024)), ("svga", "vga", (480, 640))])
def test_a_save_and_a_recordings_game_go_on_on_the_other_screen(tmp_path, home, first, second, shape):
    pc = retro.boot("boardwarfare", seed=1, options=OPTIONS | {"screen": first}, record=tmp_path / "a.rec")
    for label in ("New Game", "Suggest an army", "Done", "Menu"):
        pc.click(label)
    pc.key("s")
    pc.key("Enter")
    units = pc._live.runner.game.state.units
    pc._live.seal()
    for file in (home / "boardwarfare" / "savegame.01", tmp_path / "a.rec"):
        pc = retro.boot("boardwarfare", file, options={"screen": second})
        assert (pc.frame().shape, pc._live.runner.game.state.units) == (shape, units)


@pytest.mark.long
@pytest.mark.rule("BW-163", "BW-165")
def test_the_whole_run_is_in_one_mode_and_no_text_leaves_the_screen():
    pc = retro.boot("boardwarfare", seed=1, options={"screen": "svga", "speed": "instant", "skill": "rookie"})
    machine, modes = pc._live.runner.pc, set()
    with pc.pacing(lambda *_: modes.add(machine.adapter.mode.number)):
        for key in ("h", "Esc", "u", "x", "t", "w", "x", "x", "e", "v", "Esc", "m", "n", "s", "d", "v", "Esc"):
            pc.key(key)
            assert all(SVGA.screen.holds(label.rect.right + 1, label.rect.bottom) for label in machine.labels())
    pc.expect("1 Movement")
    assert modes == {0x105}


@pytest.mark.rule("BW-129")
@pytest.mark.parametrize(("screen", "keys"), [("svga", "p"), ("vga", "hp")])
def test_p_saves_the_menu_and_the_help_in_all_their_colours(home, screen, keys):
    pc = retro.boot("boardwarfare", seed=1, options=OPTIONS | {"screen": screen})
    pc.type(keys[:-1])
    before = pc.rgb().copy()
    pc.key("p")
    pc.expect("BW0001.BMP")
    picture = bmp.parse((home / "boardwarfare" / "BW0001.BMP").read_bytes(), "")
    assert (picture.palette[picture.pixels] == before).all()


@pytest.mark.rule("BW-75", "BW-160")
def test_a_users_result_table_counts_for_a_new_game_and_a_foreign_one_is_reported(home):
    file = home / "boardwarfare" / "ATTFILE.DAT"
    file.parent.mkdir(parents=True)
    file.write_bytes(bytes(range(256)))
    pc = retro.boot("boardwarfare", seed=1, options=OPTIONS)
    pc.click("New Game")
    message = " ".join(pc.text())
    assert "ATTFILE.DAT" in message
    assert "its editor" not in message
    pc.click("OK")
    file.write_bytes(stats.bundled_file("ATTFILE.DAT").replace(b"1:6 | 40   0 -3", b"1:6 | 90   5 -1"))
    pc.click("New Game")
    assert pc._live.runner.game.state.figures.odds[0][0] == (90, 5, -1, 1)
