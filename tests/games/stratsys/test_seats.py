"""A game with a PC for each team, and the names of players on the screen."""

import pytest

from games.stratsys.port import PORT
from games.stratsys.screens.look import player_name
from tests.games.seats import Seats
from tests.games.stratsys.scenarios import ARCHER, KING, SCOUT, at, battle, new_game, press, shows, square

pytestmark = pytest.mark.rule("SS-29")

ANIMATIONS = 150
"""Enough frames for a PC to show what was done at the other one."""


@pytest.fixture
def seats(tmp_path):
    return Seats(new_game(tmp_path, [(ARCHER, 10, 10)], [(SCOUT, 30, 30)]))


def test_a_waiting_seat_looks_at_the_map_and_its_units_and_reads_the_help(seats):
    pc = seats.pcs[2]
    pc.expect("Waiting for team 1.")
    assert not shows(pc, "Computer")
    pc.point(*at(30, 30))
    pc.expect("30,30 Open Scout")
    pc.click(*at(10, 10))
    pc.expect("Archer Team 1 Soldier Attack 30")
    press(pc, "Tab")
    pc.expect("King Team 1 Leader")
    press(pc, "Right A S F1")
    pc.expect("How to play")
    press(pc, "Esc Esc")
    assert not shows(pc, "King Team 1 Leader")
    assert not seats.match.log
    press(pc, "Q Y")
    assert not pc.running


def test_two_pcs_play_a_turn_each_and_see_each_others_moves(seats):
    one, two = seats.pcs.values()
    press(one, "Tab Right Enter S Y")
    two.wait(ANIMATIONS)
    two.expect("Team 2, select a unit")
    one.expect("Waiting for team 2.")
    assert square(two.frame(), 11, 10)[7, 2] == 5
    press(two, "Tab Up Enter S Y")
    one.wait(ANIMATIONS)
    one.expect("Team 1, select a unit")
    assert square(one.frame(), 30, 29)[7, 2] == 5
    assert [str(logged.action) for logged in seats.match.log] == ["move 10,10 east", "skip", "move 30,30 north", "skip"]


@pytest.mark.parametrize("key", "VL")
def test_a_joined_pc_neither_saves_nor_loads(seats, key):
    seats.pcs[1].key(key)
    seats.pcs[1].expect("held by another computer")


def test_both_pcs_show_the_result_and_offer_no_new_game(tmp_path):
    seats = Seats(new_game(tmp_path, [(KING, 39, 40)]))
    press(seats.pcs[1], "Tab A Enter")
    for pc in seats.pcs.values():
        pc.wait(ANIMATIONS)
        pc.expect("See map")
        assert shows(pc, "Team 1 wins!")
        assert not shows(pc, "New game")
        pc.click("Quit")
        assert not pc.running


@pytest.mark.parametrize(
    ("label", "shown"),
    [("computer:hard", "Computer, hard"), ("bot:My.py", "Bot:My.py"), ("bot:" + "x" * 40, "Bot:xxxxxxxxxxx..")],
)
def test_any_players_label_fits(label, shown):
    assert player_name(label) == shown


def test_the_help_lists_every_control_of_the_port(tmp_path):
    pc = battle(tmp_path)
    pc.key("F1")
    for keys, meaning in PORT.controls:
        pc.expect(keys)
        pc.expect(meaning)
