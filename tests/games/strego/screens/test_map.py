"""Placement and movement, by stick and fire."""

import numpy as np
import pytest

from games.strego import palette
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from tests.games.strego.screens.seat import PALACE, Seat, at, city, position, troop

SWEEP = "right " * 4 + "down " + "left " * 4 + "down "
SWEEP = SWEEP * 2 + "right " * 4


@pytest.mark.rule("SG-99")
def test_the_view_glides_to_keep_the_cursor_two_tiles_from_the_edge(tmp_path):
    seat = Seat.at(position("placement", mine=1), tmp_path)
    seat.joy("", "Player 1: Placement", "66,38 The palace", "Mine: 1 left")

    def capital():
        """Where its western edge is, in a row that the cursor does not touch."""
        return seat.pc.frame()[48:64].copy()

    start = capital()
    seat.joy("right " * 7)
    seat.pc.wait(40)
    assert (capital() == start).all()
    frames = seat.film(lambda: (seat.joy("right right"), seat.pc.wait(40)), capital)
    shifts = [next(by for by in range(33) if np.array_equal(frame[:, : 320 - by], start[:, by:])) for frame in frames]
    assert shifts[-1] == 32
    assert 0 <= min(np.diff(shifts)) <= max(np.diff(shifts)) <= 6


@pytest.mark.rule("SG-99")
def test_the_cursor_blinks_and_stops_at_the_corners(tmp_path):
    seat = Seat.at(position("placement", mine=1), tmp_path)
    assert len(set(seat.film(lambda: seat.pc.wait(70), lambda: seat.pc.frame().tobytes()))) == 2
    for ways, corner in ((("left", "up"), 0), (("right", "down"), board.TILES - 1)):
        seat.menu("Whole map")
        seat.joy(" ".join(ways * 31) + " fire " + " ".join(ways))
        assert seat.cursor == corner


@pytest.mark.rule("SG-103")
def test_a_jump_puts_the_frame_on_its_tile_at_once(tmp_path):
    game = position("movement")
    troop(game, at(4, 0), 1)
    seat = Seat.at(game, tmp_path)
    seat.pc.key("n")
    assert (seat.pc.frame()[79, 224:240] == palette.WHITE).all()


@pytest.mark.rule("SG-60", "SG-100", "SG-102", "SG-103")
def test_a_refusal_beeps_and_the_menu_finds_a_site(tmp_path):
    seat = Seat.at(position("placement", mine=2), tmp_path)
    beep = seat.sounds(lambda: seat.joy("up up up fire", "A mine needs a mountain.", "Mine: 2 left"))
    seat.menu("Nearest site")
    click = seat.sounds(lambda: seat.joy("fire", "0,35 Player 1's mine", "Mine: 1 left"))
    assert beep - click
    assert click - beep
    seat.menu("Palace")
    seat.joy("fire", "A mine cannot be skipped.")


@pytest.mark.rule("SG-59", "SG-103")
def test_the_palace_skips_one_and_the_menu_or_s_all(tmp_path):
    seat = Seat.at(position("placement", district=5, wall=4, road=3), tmp_path)
    seat.joy("fire", "District: 4 left")
    seat.menu("Skip all districts")
    seat.joy("", "Wall: 4 left")
    seat.pc.key("s")
    seat.joy("", "Road: 3 left")


@pytest.mark.rule("SG-54", "SG-100")
def test_versions_by_stick_and_by_digit_and_held_fire_keeps_the_last(tmp_path):
    seat = Seat.at(position("placement", road=9), tmp_path)
    seat.joy("up up up fire", "Which one?", "1 2 3 4 5 6 7 8")
    seat.pc.key("Esc")
    seat.joy("fire up", "Road: 9 left")
    seat.joy("fire left fire up fire")
    seat.pc.key("9")
    seat.pc.key("2")
    seat.stroke("up up")
    assert [seat.state.looks[at(0, -n)] for n in (3, 4, 5, 6)] == [7, 1, 1, 1]
    seat.joy("", "Road: 5 left")


@pytest.mark.parametrize("pushes", ["up up up", "up up up fire"])
def test_the_superscript_two_of_a_french_keyboard_is_no_version(tmp_path, pushes):
    seat = Seat.at(position("placement", road=9), tmp_path)
    seat.joy(pushes)
    before = seat.pc.text()
    seat.pc.type("²")
    assert seat.pc.text() == before


@pytest.mark.rule("SG-100")
def test_two_strokes_build_a_city_and_leave_room_for_church_and_main_building(tmp_path):
    seat = Seat.at(position("placement", district=48, church=1, main=1), tmp_path)
    seat.joy("", "No room for a city here.")
    seat.menu("Site for a city")
    seat.joy("", "City lacks 48 districts, church, main")
    centre = seat.cursor
    seat.joy("up up left left")
    seat.stroke(SWEEP)
    seat.joy("up " * 4 + "left " * 4, "City lacks 23 districts, church, main")
    seat.stroke(SWEEP)
    seat.joy("", "Church: 1 left", "City lacks church, main building")
    seat.joy("fire", "City lacks main building")
    seat.menu("Nearest site")
    seat.joy("fire", "Player 1 founds a city.")
    assert seat.state.cities(1) == [centre]


@pytest.mark.rule("SG-100")
def test_held_fire_is_silent_where_it_cannot_place_and_spares_what_is_his(tmp_path):
    game = position("placement", district=9)
    city(game, at(7, 0), 1)
    game.state.build(at(3, 0), Thing.MILL, 1)
    game.state.build(at(4, 0), Thing.WALL, 1)
    seat = Seat.at(game, tmp_path)
    assert not seat.sounds(lambda: seat.stroke("right " * 9))
    assert seat.state.built == game.state.built
    seat.joy("", "District: 9 left", "This city is whole.")
    seat.joy("fire", "Pull down your district?")
    seat.joy("fire", "District: 9 left")
    seat.joy("fire right fire", "District: 8 left", "City lacks 1 district")


@pytest.mark.rule("SG-100")
def test_held_fire_does_not_go_on_with_the_next_kind(tmp_path):
    seat = Seat.at(position("placement", mill=2, field=2), tmp_path)
    seat.stroke("up " * 8)
    seat.joy("", "Field: 2 left")


@pytest.mark.rule("SG-90", "SG-101", "SG-102", "SG-103")
def test_steering_a_fight_a_capture_and_a_conquest(tmp_path):
    game = position("movement")
    troop(game, at(4, 0), 1)
    troop(game, at(7, 0), 2, Good.SOLDIER)
    game.state.build(at(8, 0), Thing.MILL, 2)
    game.state.build(at(7, 2), Thing.MAIN, 2)
    seat = Seat.at(game, tmp_path)
    seat.go(at(7, 0))
    seat.joy("fire", "Strength 20   MP 30", "Player 2's soldier")
    seat.joy("down", "73,39 Grass")
    seat.menu("Next unit")
    seat.joy("fire", "Strength 60   MP 50")
    seat.pc.hold("joy right")
    seat.pc.wait(70)
    seat.pc.release("joy right")
    seat.joy("", "MP 45")
    crash = seat.sounds(lambda: seat.joy("right", "Player 1's knight kills Player 2's soldier.", "Strength 50"))
    assert len(crash) > 5
    seat.joy("right", "Player 1 captures Player 2's mill.")
    seat.joy("down", "Player 1 conquers Player 2's city.")
    seat.joy("fire left")
    assert seat.state.units[0].tile == at(7, 1)


@pytest.mark.rule("SG-101", "SG-102")
def test_blows_on_a_wall_and_on_the_castle(tmp_path):
    game = position("movement")
    gate = game.state.tiles_of(Thing.KEEP)[0] - 2
    troop(game, gate, 1)
    game.state.build(gate - 1, Thing.WALL, 2)
    game.state.castle = 100
    seat = Seat.at(game, tmp_path)
    seat.pc.key("n")
    seat.joy("fire left", "wall has 240 points left.")
    seat.joy("right", "The castle has 45 points left.")
    seat.joy("right", "The Black Knight is dead")
    seat.joy("fire", "Player 1: Movement")


@pytest.mark.rule("SG-73", "SG-99", "SG-103")
def test_either_way_ends_the_turn_and_each_cursor_stays_where_it_was_left(tmp_path):
    game = position("movement")
    troop(game, at(4, 0), 1)
    troop(game, at(-4, 0), 2)
    seat = Seat.at(game, tmp_path)
    seat.joy("up fire down fire", "Player 1: Turn ends")
    seat.joy("fire fire up fire", "Player 2: Movement")
    assert seat.cursor == PALACE
    seat.joy("left")
    seat.pc.key("p")
    seat.joy("fire", "Player 2: Turn ends")
    seat.joy("fire fire up fire", "Player 1: Movement", "Round 2")
    assert seat.cursor == at(0, -1)
    seat.pc.key("m")
    seat.joy("", "Whole map")


@pytest.mark.rule("SG-51", "SG-95")
def test_a_newcomer_is_told_how_to_earn_gold_and_where_to_place(tmp_path):
    Seat.at(position(), tmp_path).joy("fire", "To earn gold: Build and farm")
    bought = Seat.at(position(mill=1), tmp_path)
    bought.joy("fire", "For Baron")
    bought.pc.expect("To earn gold", present=False)
    bought.joy("up fire", "N: the nearest")
    bought.joy("fire", "Move to a dot first.", "Mill: 1 left")
