"""The map, the panel and a person's phases."""

from unittest.mock import patch

import numpy as np
import pytest

from formats.boardwarfare import FORT
from formats.pictures import bmp
from games.boardwarfare.art import theme
from games.boardwarfare.art.sounds import Sounds
from games.boardwarfare.rules.actions import Done, Move
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.stats import MP, Kind
from games.boardwarfare.ui import layout
from retro.rules.players import RandomPlayer
from retro.runtime import gestures
from tests.games.boardwarfare.screens.driving import CITY, GameDriver, position

FAR = (Kind.INFANTRY, 55, 35)
ARMY = [(Kind.INFANTRY, 10, 10), (Kind.ENGINEER, 12, 10), (Kind.AIR_CAVALRY, 14, 10)]


@pytest.fixture
def driver(tmp_path):
    return GameDriver.at(position(ARMY, [(Kind.ARMOR, 10, 16), FAR]), tmp_path)


@pytest.fixture
def sounds_played():
    with patch.object(Sounds, "play") as play:
        yield lambda: [call.args[0] for call in play.call_args_list]


def front(phase="targeting"):
    blue = [(Kind.INFANTRY, 10, 10), (Kind.ARMOR, 10, 12), (Kind.CAVALRY, 3, 3)]
    return position(blue, [(Kind.INFANTRY, 10, 11), FAR], phase)


@pytest.mark.rule("BW-123", "BW-127")
def test_a_click_selects_and_the_next_moves(driver):
    assert driver.texts_in(layout.VGA.tallies)[3:] == ["Blue", "3", "12", "0", "Red", "2", "10", "0"]
    start = driver.runner.pc.frame
    driver.click((10, 10))
    assert driver.runner.pc.frame == start + 1
    assert driver.texts_in(layout.VGA.selected)[:5] == ["Infantry", "MP", "4", "Strength", "4/4"]
    dots = [driver.pc.frame()[driver.screen_point(10, y)[::-1]] == theme.WHITE for y in (6, 5)]
    assert dots == [True, False]
    driver.click((10, 7))
    assert driver.unit(10, 7).mp == MP
    assert driver.texts_in(layout.VGA.selected)[:3] == ["Infantry", "MP", "1"]


@pytest.mark.rule("BW-127")
def test_arrows_and_enter_do_the_same(driver):
    for key in ("Left", "Left", "Enter", "Up", "Enter"):
        driver.pc.key(key)
    assert driver.unit(10, 9).kind == Kind.INFANTRY


@pytest.mark.rule("BW-127")
def test_ways_to_scroll(driver):
    pc, display = driver.pc, driver.display
    places = [(display.left, display.top)]
    for act in (
        lambda: pc.scroll("down"),
        lambda: pc.click(layout.VGA.map.right, 200),
        lambda: pc.wait(20),
        lambda: pc.click(*layout.VGA.master.centre),
        lambda: [pc.key("Right") for _ in range(40)],
    ):
        act()
        places.append((display.left, display.top))
    assert places[1][1] > places[0][1]
    assert [left for left, _ in places[1:]] == sorted({left for left, _ in places[1:]})


@pytest.mark.rule("BW-125")
def test_the_cursor_blinks(driver):
    pictures = []
    for _ in range(3):
        pictures.append(driver.pc.frame().tobytes())
        driver.pc.wait(24)
    assert pictures[0] == pictures[2] != pictures[1]


@pytest.mark.rule("BW-128", "BW-60")
def test_a_right_click_tells_and_picks_nothing(tmp_path):
    driver = GameDriver.at(position(ARMY, [(Kind.ARMOR, 10, 16), FAR], sight="partial"), tmp_path)
    before = driver.game.state_hash()
    driver.click((10, 10))
    driver.rclick((8, 12))
    driver.pc.expect("Blocks sight. Defence x2. Costs 1 MP. Distance 3.")
    driver.rclick((10, 16))
    assert driver.texts_in(layout.VGA.target)[0] == "Armor"
    driver.rclick(FAR[1:])
    assert driver.texts_in(layout.VGA.target) == ["No target"]
    assert driver.game.state_hash() == before


@pytest.mark.rule("BW-50")
@pytest.mark.parametrize(("keys", "y"), [("", 5), ("g", 6)])
def test_a_unit_flies_unless_told_to_walk(driver, keys, y):
    driver.click((14, 10))
    driver.pc.type(keys)
    driver.click((14, 3))
    assert driver.unit(14, y).kind == Kind.AIR_CAVALRY


@pytest.mark.rule("BW-100")
def test_the_engineers_menu(driver):
    driver.click((12, 10))
    driver.pc.key("e")
    driver.pc.expect("bridge", present=False)
    driver.pc.click("Fortify")
    assert driver.game.state.ground.works[hex_at(12, 10)] == FORT


@pytest.mark.rule("BW-129")
def test_help_the_whole_map_and_a_picture(driver):
    before = driver.pc.frame()
    for key, text in (("h", "THE AIM"), ("v", "Plain")):
        driver.pc.key(key)
        driver.pc.expect(text)
        driver.pc.key("Esc")
        assert (driver.pc.frame() == before).all()
    driver.pc.type("pp")
    driver.pc.expect("BW0002.BMP")
    assert (bmp.parse(driver.runner.pc.disk.home.read("BW0001.BMP"), "").pixels == before).all()


@pytest.mark.rule("BW-129")
def test_phases_with_nothing_to_do_pass(driver):
    driver.pc.key("x")
    assert driver.game.phase == "advance"


@pytest.mark.rule("BW-124")
def test_the_graph_reaches_the_highest_figure_of_its_last_150_turns(tmp_path):
    game = front()
    game.state.history = ((999, 0, 0, 0), *((n, 10, 50, 80) for n in range(150)))
    driver = GameDriver.at(game, tmp_path)
    assert "149" in driver.texts_in(layout.VGA.graph)
    assert "80" in driver.texts_in(layout.VGA.graph)
    scores, strengths = np.hsplit(driver.pc.frame()[layout.VGA.graph.slices], 2)
    blue, red = ((scores[:, -5] == ink).argmax() for ink in (theme.BLUE, theme.RED))
    dark_blue, dark_red = ((strengths[:, -5] == ink).argmax() for ink in (theme.DARK_BLUE, theme.DARK_RED))
    # Each plot has its own scale, so both leaders are at the top.
    assert 0 < blue < red
    assert 0 < dark_red < dark_blue
    assert abs(blue - dark_red) <= 1


@pytest.mark.rule("BW-91", "BW-93", "BW-94")
def test_an_air_strike_that_lands_elsewhere(tmp_path, sounds_played):
    blue = [(Kind.TACTICAL_BOMBER, 6, 8), (Kind.FIELD_ARTILLERY, 12, 8)]
    driver = GameDriver.at(position(blue, [(Kind.INFANTRY, 12, 12), FAR], "air"), tmp_path)
    driver.click((6, 8), (12, 12))
    driver.pc.expect("1.5:1")
    driver.click((12, 8), (12, 12), (6, 8), (8, 12))
    driver.pc.click("Land there")
    driver.pc.expect("3.5:1")
    driver.pc.key("x")
    assert driver.game.state.unit_at(CITY).kind == Kind.TACTICAL_BOMBER
    assert sounds_played()[:2] == ["aircraft", "bomb"]


@pytest.mark.rule("BW-130", "BW-128", "BW-123")
def test_targeting_offers_each_unit_and_then_again(tmp_path):
    driver = GameDriver.at(front(), tmp_path)
    for name, odds in (("Infantry", "Odds 1:1"), ("Armor", "Odds 2:1")):
        assert (driver.texts_in(layout.VGA.selected)[0], driver.texts_in(layout.VGA.odds)[2:]) == (
            name,
            [odds, "Dist. 1"],
        )
        driver.click((10, 11))
    driver.pc.expect("Change any attacks?")
    driver.pc.expect("Odds 2:1")
    driver.pc.type("yxc")
    assert [driver.unit(10, y).target for y in (10, 12)] == [hex_at(10, 11), None]
    driver.pc.type("ye")
    driver.pc.expect("Change any attacks?")


@pytest.mark.rule("BW-130", "BW-125")
def test_a_battle_flashes_sounds_and_waits_for_a_key(tmp_path, sounds_played):
    driver = GameDriver.at(front(), tmp_path)
    driver.click((10, 11), (10, 11))
    pictures = [output.picture for _, output in driver.frames_of(lambda: driver.pc.key("n"))]
    assert pictures[1] == pictures[3] != pictures[2]
    assert sounds_played()[0] == "armor"
    driver.pc.wait(500)
    driver.pc.expect("Red Infantry is attacked at 2:1.")
    left = sum(unit.strength for unit in driver.game.state.army(2))
    driver.pc.expect(f"Defender: Str. -{8 - left}" if left < 8 else "Defender: no loss")
    assert driver.texts_in(layout.VGA.tallies)[-2] == str(left)
    driver.pc.key("Space")
    driver.pc.expect("5 Movement after combat")


def march(_, view, breathe):
    unit = view.army(2)[0]
    return Move(unit.hex, (hex_at(20, 10),)) if view.phase == "movement" and unit.mp == 6 * MP else Done()


def computers_turn(folder, keys="", **options):
    """Return the driver and how many frames Red's turn took. The keys are pressed as it begins."""
    driver = GameDriver.at(position(ARMY, [(Kind.ARMOR, 20, 16)], "advance"), folder, **options)
    start = driver.runner.pc.frame
    with patch.object(RandomPlayer, "choose", march):
        driver.pc._do(*(down for key in "x" + keys for down in gestures.chord(key)))
    return driver, driver.runner.pc.frame - start


@pytest.mark.rule("BW-122", "BW-114")
def test_speed_sets_the_pace_and_z_stops_the_drawing(tmp_path):
    frames = [computers_turn(tmp_path, speed=speed)[1] for speed in ("instant", "fast", "medium", "slow")]
    assert frames == sorted(set(frames))
    driver, undrawn = computers_turn(tmp_path, "z")
    assert undrawn == frames[0]
    driver.pc.expect("Turn 3: Blue moves.")


@pytest.mark.rule("BW-114")
def test_m_interrupts_the_computer(tmp_path):
    driver, _ = computers_turn(tmp_path, "m")
    driver.pc.expect("Resume")
    assert driver.game.to_move == 2
    driver.pc.key("m")
    assert driver.game.to_move == 1


@pytest.mark.rule("BW-127")
def test_a_turn_begins_with_the_army_in_the_window_and_says_how_to_score(tmp_path):
    army = [(Kind.INFANTRY, x, 10) for x in range(10, 15)]
    driver = GameDriver.at(position([*army, (Kind.INFANTRY, 50, 5)], [FAR], "advance"), tmp_path, speed="instant")
    driver.screen_point(50, 5)
    assert not driver.display.in_window(hex_at(12, 10))
    driver.pc.key("x")
    driver.pc.expect("Turn 3: Blue moves.")
    driver.pc.expect("Take cities to score.")
    assert all(driver.display.in_window(hex_at(x, y)) for _, x, y in army)
