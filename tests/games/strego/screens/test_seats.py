"""One PC for each seat: waiting, and seeing what a player elsewhere does."""

import pytest

from games.strego.rules.board import Thing
from tests.games.seats import Seats
from tests.games.strego.screens.support import GameDriver, add_city, add_unit, at, position


def join(game, players="human,human"):
    """Return the match, and a driver for each person's PC."""
    seats = Seats(game, players)
    return seats, *map(GameDriver, seats.pcs.values())


def test_a_waiting_seat_scrolls_finds_its_own_city_and_reads_the_help():
    game = position()
    add_city(game, at(-20, 0), 1)
    add_city(game, at(20, 0), 2)
    seats, _, second = join(game)
    second.joy("", "Player 2: Waiting", "Player 1 is to move.", "66,38 The palace")
    before = second.pc.frame()[:48].copy()
    second.joy("up " * 5, "66,33 Grass")
    second.pc.wait(40)
    assert (second.pc.frame()[:48] != before).any()
    second.pc.key("c")
    assert second.cursor == at(20, 0)
    second.pc.key("F1")
    second.joy("", "Controls", "Hold fire")
    second.joy("fire", "Player 2: Waiting")
    assert not seats.match.log


def test_a_waiting_seat_can_only_quit_the_game():
    _, _, second = join(position())
    second.joy("fire up fire", "Quit")
    assert not {"Save", "Load", "Resign"} & set(second.pc.text())
    second.joy("fire fire")
    assert not second.pc.running


def test_two_pcs_play_a_turn_each_by_stick():
    seats, first, second = join(position())
    for mover, waiter, side in ((first, second, "up"), (second, first, "down")):
        mover.joy("", "Your turn")
        mover.joy("fire down down fire right fire up up up fire " + f"{side} " * 3 + "fire", "Turn ends")
        mover.joy("fire")
        seats.run()
        waiter.joy("", "Your turn")
    assert [first.state.thing_at(at(0, down)) for down in (-3, 3)] == [(Thing.MILL, 1), (Thing.MILL, 2)]
    second.joy("", "Player 2: Waiting", "Round 2")


@pytest.mark.parametrize(("label", "is_computer"), [("human", False), ("computer", True)])
def test_a_raid_from_elsewhere_is_shown_and_only_the_computer_is_called_so(label, is_computer):
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    game.state.build(at(6, 0), Thing.MILL, 2)
    seats, *_, victim = join(game, f"{label},human")
    victim.joy("", "Waiting")
    seats.match.submit(1, game.parse("step 70,38 east"))
    seats.match.submit(1, game.parse("done"))
    shown = victim.sample_frames(lambda: victim.pc.wait(100), lambda: " ".join(victim.pc.text()))
    assert any("captures" in text and "Fire hurries" in text for text in shown)
    assert any("Computer" in text for text in shown) == is_computer
    victim.joy("", "Your turn", "Player 1 captures your mill.")
