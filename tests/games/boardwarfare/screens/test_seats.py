"""Two people, each at a PC of his own."""

import pytest

from games.boardwarfare.rules.actions import Move
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.ui import layout
from tests.games.boardwarfare.screens.driving import position
from tests.games.seats import Seats


@pytest.fixture
def seats():
    """Blue is to move. Red sees his Infantry, but not his Armor."""
    blue = [(Kind.INFANTRY, 30, 16), (Kind.ARMOR, 5, 35)]
    return Seats(position(blue, [(Kind.CAVALRY, 30, 20)]))


def test_a_waiting_seat_scrolls_looks_at_a_hex_and_reads_the_help(seats):
    red = seats.pcs[2]
    red.expect("Waiting for Blue")
    before = red.frame()[layout.VGA.map.slices].copy()
    red.scroll("down")
    assert (red.frame()[layout.VGA.map.slices] != before).any()
    red.scroll("up")
    red.key("F1")
    red.expect("THE AIM")
    red.key("Esc")
    assert (red.frame()[layout.VGA.map.slices] == before).all()
    red.click(*layout.VGA.map.centre)
    red.expect("Open to sight")
    red.expect("Cavalry")
    assert seats.match.log == []


@pytest.mark.rule("BW-60")
def test_a_waiting_seat_is_shown_a_move_only_if_it_is_in_sight(seats):
    red = seats.pcs[2]
    red.click(*layout.VGA.map.centre)
    before = red.frame().copy()
    seats.match.submit(1, Move(hex_at(5, 35), (hex_at(6, 35),)))
    seats.run()
    assert (red.frame() == before).all()
    seats.match.submit(1, Move(hex_at(30, 16), (hex_at(30, 17),)))
    seats.run()
    red.expect("Waiting for Blue")
    assert (red.frame()[layout.VGA.map.slices] != before[layout.VGA.map.slices]).any()


def test_a_joined_pc_neither_saves_nor_starts_a_game_and_is_asked_before_it_quits(seats):
    red = seats.pcs[2]
    red.key("m")
    assert not {"Save", "New Game", "Skill", "Passwords"} & set(red.text())
    red.click("Hex grid: on")
    red.expect("Hex grid: off")
    red.key("q")
    red.key("Enter")
    red.expect("leave this game?")
    red.key("y")
    assert not red.running


def test_two_pcs_buy_their_armies():
    seats = Seats.new("boardwarfare", skill="rookie")
    for seat, name in ((1, "Blue"), (2, "Red")):
        seats.pcs[3 - seat].expect(f"Waiting for {name}")
        seats.pcs[seat].click("Suggest an army")
        seats.pcs[seat].click("Done")
        seats.run()
    seats.pcs[1].expect("Blue's first turn")


def test_two_pcs_play_a_turn_each():
    seats = Seats(position([(Kind.INFANTRY, 30, 16)], [(Kind.CAVALRY, 30, 20)]))
    for seat, name in ((1, "Blue"), (2, "Red")):
        pc = seats.pcs[seat]
        pc.expect(f"Turn 2: {name} moves.")
        seats.pcs[3 - seat].expect(f"Waiting for {name}")
        for key in ("n", "Up", "Enter", "x", "x"):
            pc.key(key)
        seats.run()
    seats.pcs[1].expect("Turn 3: Blue moves.")
    assert {unit.hex for unit in seats.match.game.state.units} == {hex_at(30, 15), hex_at(30, 19)}
