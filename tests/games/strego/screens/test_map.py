"""Placement and movement, by stick and fire."""

import numpy as np
import pytest

from games.strego import palette
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from tests.games.strego.screens.support import PALACE, GameDriver, add_city, add_unit, at, position

SWEEP = "right " * 4 + "down " + "left " * 4 + "down "
SWEEP = SWEEP * 2 + "right " * 4


@pytest.mark.rule("SG-99")
def test_the_view_glides_to_keep_the_cursor_two_tiles_from_the_edge(tmp_path):
    driver = GameDriver.resume(position("placement", mine=1), tmp_path)
    driver.joy("", "Player 1: Placement", "66,38 The palace", "Mine: 1 left")

    def capital():
        """Return a strip of the screen that crosses the capital, and that the cursor does not touch."""
        return driver.pc.frame()[48:64].copy()

    start = capital()
    driver.joy("right " * 7)
    driver.pc.wait(40)
    assert (capital() == start).all()
    frames = driver.sample_frames(lambda: (driver.joy("right right"), driver.pc.wait(40)), capital)
    shifts = [next(by for by in range(33) if np.array_equal(frame[:, : 320 - by], start[:, by:])) for frame in frames]
    assert shifts[-1] == 32
    assert 0 <= min(np.diff(shifts)) <= max(np.diff(shifts)) <= 6


@pytest.mark.rule("SG-99")
def test_the_cursor_blinks_and_stops_at_the_corners(tmp_path):
    driver = GameDriver.resume(position("placement", mine=1), tmp_path)
    assert len(set(driver.sample_frames(lambda: driver.pc.wait(70), lambda: driver.pc.frame().tobytes()))) == 2
    for ways, corner in ((("left", "up"), 0), (("right", "down"), board.TILES - 1)):
        driver.menu("Whole map")
        driver.joy(" ".join(ways * 31) + " fire " + " ".join(ways))
        assert driver.cursor == corner


@pytest.mark.rule("SG-103")
def test_a_jump_puts_the_frame_on_its_tile_at_once(tmp_path):
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    driver = GameDriver.resume(game, tmp_path)
    driver.pc.key("n")
    assert (driver.pc.frame()[79, 224:240] == palette.WHITE).all()


@pytest.mark.rule("SG-60", "SG-100", "SG-102", "SG-103")
def test_a_refusal_beeps_and_the_menu_finds_a_site(tmp_path):
    driver = GameDriver.resume(position("placement", mine=2), tmp_path)
    beep = driver.sounds(lambda: driver.joy("up up up fire", "A mine needs a mountain.", "Mine: 2 left"))
    driver.menu("Nearest site")
    click = driver.sounds(lambda: driver.joy("fire", "0,35 Player 1's mine", "Mine: 1 left"))
    assert beep - click
    assert click - beep
    driver.menu("Palace")
    driver.joy("fire", "A mine cannot be skipped.")


@pytest.mark.rule("SG-59", "SG-103")
def test_the_palace_skips_one_and_the_menu_or_s_all(tmp_path):
    driver = GameDriver.resume(position("placement", district=5, wall=4, road=3), tmp_path)
    driver.joy("fire", "District: 4 left")
    driver.menu("Skip all districts")
    driver.joy("", "Wall: 4 left")
    driver.pc.key("s")
    driver.joy("", "Road: 3 left")


@pytest.mark.rule("SG-54", "SG-100")
def test_versions_by_stick_and_by_digit_and_held_fire_keeps_the_last(tmp_path):
    driver = GameDriver.resume(position("placement", road=9), tmp_path)
    driver.joy("up up up fire", "Which one?", "1 2 3 4 5 6 7 8")
    driver.pc.key("Esc")
    driver.joy("fire up", "Road: 9 left")
    driver.joy("fire left fire up fire")
    driver.pc.key("9")
    driver.pc.key("2")
    driver.move_firing("up up")
    assert [driver.state.looks[at(0, -n)] for n in (3, 4, 5, 6)] == [7, 1, 1, 1]
    driver.joy("", "Road: 5 left")


@pytest.mark.parametrize("pushes", ["up up up", "up up up fire"])
def test_the_superscript_two_of_a_french_keyboard_is_no_version(tmp_path, pushes):
    driver = GameDriver.resume(position("placement", road=9), tmp_path)
    driver.joy(pushes)
    before = driver.pc.text()
    driver.pc.type("²")
    assert driver.pc.text() == before


@pytest.mark.rule("SG-100")
def test_two_strokes_build_a_city_and_leave_room_for_church_and_main_building(tmp_path):
    driver = GameDriver.resume(position("placement", district=48, church=1, main=1), tmp_path)
    driver.joy("", "No room for a city here.")
    driver.menu("Site for a city")
    driver.joy("", "City lacks 48 districts, church, main")
    centre = driver.cursor
    driver.joy("up up left left")
    driver.move_firing(SWEEP)
    driver.joy("up " * 4 + "left " * 4, "City lacks 23 districts, church, main")
    driver.move_firing(SWEEP)
    driver.joy("", "Church: 1 left", "City lacks church, main building")
    driver.joy("fire", "City lacks main building")
    driver.menu("Nearest site")
    driver.joy("fire", "Player 1 founds a city.")
    assert driver.state.cities(1) == [centre]


@pytest.mark.rule("SG-100")
def test_held_fire_is_silent_where_it_cannot_place_and_spares_what_is_his(tmp_path):
    game = position("placement", district=9)
    add_city(game, at(7, 0), 1)
    game.state.build(at(3, 0), Thing.MILL, 1)
    game.state.build(at(4, 0), Thing.WALL, 1)
    driver = GameDriver.resume(game, tmp_path)
    assert not driver.sounds(lambda: driver.move_firing("right " * 9))
    assert driver.state.built == game.state.built
    driver.joy("", "District: 9 left", "This city is whole.")
    driver.joy("fire", "Pull down your district?")
    driver.joy("fire", "District: 9 left")
    driver.joy("fire right fire", "District: 8 left", "City lacks 1 district")


@pytest.mark.rule("SG-100")
def test_held_fire_does_not_go_on_with_the_next_kind(tmp_path):
    driver = GameDriver.resume(position("placement", mill=2, field=2), tmp_path)
    driver.move_firing("up " * 8)
    driver.joy("", "Field: 2 left")


@pytest.mark.rule("SG-90", "SG-101", "SG-102", "SG-103")
def test_steering_a_fight_a_capture_and_a_conquest(tmp_path):
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    add_unit(game, at(7, 0), 2, Good.SOLDIER)
    game.state.build(at(8, 0), Thing.MILL, 2)
    game.state.build(at(7, 2), Thing.MAIN, 2)
    driver = GameDriver.resume(game, tmp_path)
    driver.go(at(7, 0))
    driver.joy("fire", "Strength 20   MP 30", "Player 2's soldier")
    driver.joy("down", "73,39 Grass")
    driver.menu("Next unit")
    driver.joy("fire", "Strength 60   MP 50")
    driver.pc.hold("joy right")
    driver.pc.wait(70)
    driver.pc.release("joy right")
    driver.joy("", "MP 45")
    crash = driver.sounds(lambda: driver.joy("right", "Player 1's knight kills Player 2's soldier.", "Strength 50"))
    assert len(crash) > 5
    driver.joy("right", "Player 1 captures Player 2's mill.")
    driver.joy("down", "Player 1 conquers Player 2's city.")
    driver.joy("fire left")
    assert driver.state.units[0].tile == at(7, 1)


@pytest.mark.rule("SG-101", "SG-102")
def test_blows_on_a_wall_and_on_the_castle(tmp_path):
    game = position("movement")
    gate = game.state.tiles_of(Thing.KEEP)[0] - 2
    add_unit(game, gate, 1)
    game.state.build(gate - 1, Thing.WALL, 2)
    game.state.castle = 100
    driver = GameDriver.resume(game, tmp_path)
    driver.pc.key("n")
    driver.joy("fire left", "wall has 240 points left.")
    driver.joy("right", "The castle has 45 points left.")
    driver.joy("right", "The Black Knight is dead")
    driver.joy("fire", "Player 1: Movement")


@pytest.mark.rule("SG-73", "SG-99", "SG-103")
def test_either_way_ends_the_turn_and_each_cursor_stays_where_it_was_left(tmp_path):
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    add_unit(game, at(-4, 0), 2)
    driver = GameDriver.resume(game, tmp_path)
    driver.joy("up fire down fire", "Player 1: Turn ends")
    driver.joy("fire fire up fire", "Player 2: Movement")
    assert driver.cursor == PALACE
    driver.joy("left")
    driver.pc.key("p")
    driver.joy("fire", "Player 2: Turn ends")
    driver.joy("fire fire up fire", "Player 1: Movement", "Round 2")
    assert driver.cursor == at(0, -1)
    driver.pc.key("m")
    driver.joy("", "Whole map")


@pytest.mark.rule("SG-51", "SG-95")
def test_a_newcomer_is_told_how_to_earn_gold_and_where_to_place(tmp_path):
    GameDriver.resume(position(), tmp_path).joy("fire", "To earn gold: Build and farm")
    bought = GameDriver.resume(position(mill=1), tmp_path)
    bought.joy("fire", "For Baron")
    bought.pc.expect("To earn gold", present=False)
    bought.joy("up fire", "N: the nearest")
    bought.joy("fire", "Move to a dot first.", "Mill: 1 left")
