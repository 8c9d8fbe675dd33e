"""The movement phase, and actions as lines."""

import pytest

from games.wargame.rules import legality
from games.wargame.rules.actions import Buy, Claim, Defend, Done, Move, Swap, parse
from retro.rules.game import IllegalAction
from tests.games.wargame.positions import army, play, position

rule = pytest.mark.rule


def marks(game, zone):
    view = game.view(game.to_move)
    return [legality.troop_mark(view, zone, unit) for unit in view.zones[zone].units]


def refused(game, line, reason):
    before = game.state_hash()
    with pytest.raises(IllegalAction, match=reason):
        game.apply(line)
    assert game.state_hash() == before
    assert line not in map(str, game.legal_actions())


@rule("WG-10", "WG-11")
def test_a_moved_unit_can_only_go_back_and_is_then_unmoved():
    game = position("1:", "1:G", "1:", "1:", "2:G")
    assert marks(game, 1) == ["."]
    refused(game, "move 1/1 3", "not next to")
    play(game, "move 1/1 2")
    assert marks(game, 2) == ["-"]
    refused(game, "move 2/1 3", "only go back")
    play(game, "move 2/1 1")
    assert marks(game, 1) == ["."]
    play(game, "move 1/1 0")
    assert army(game, 0) == "G"


@rule("WG-11")
def test_a_unit_moves_again_in_its_next_turn():
    game = position("1:G", "1:", "1:", "2:G")
    play(game, "move 0/1 1", "done", "done", "done", "done")
    game.state.order = [1, 2]
    play(game, "move 1/1 2")
    assert army(game, 2) == "G"


@rule("WG-1")
def test_a_station_never_moves():
    refused(position("1:D", "1:", "2:G"), "move 0/1 1", "never moves")


@rule("WG-2")
def test_a_zone_holds_eight_units_of_each_player():
    game = position("1:G", "1:GGGGGGGG", "2:GGGGGGGG", "2:", rows=2)
    refused(game, "move 0/1 1", "full")
    play(game, "move 0/1 2", *["move 1/1 3"] * 8)
    assert len(game.state.zones[2].units) == 9
    game = position("1:G", "2:D 1@2:GGGGGGGG", "1:")
    refused(game, "move 0/1 1", "full")


@rule("WG-2", "WG-11")
def test_two_zones_exchange_units_through_one_free_slot():
    game = position("1:GGGGGGGG", "1:TTTTTTT", "2:G")
    play(game, "move 0/1 1", "move 1/1 0")
    assert (army(game, 0), army(game, 1)) == ("GGGGGGGT", "TTTTTTG")


@rule("WG-3")
def test_an_air_unit_keeps_its_slot_while_it_attacks():
    game = position("1:G", "1:AGGGGGGG", "2:G")
    play(game, "move 1/1 2")
    refused(game, "move 0/1 1", "full")
    play(game, "move 2/1 1", "move 1/1 2", "move 0/1 1")
    assert army(game, 1) == "GGGGGGAG"


@rule("WG-10", "WG-12")
@pytest.mark.parametrize("target", ["N", "2:G"])
def test_entering_a_foreign_zone_is_an_attack_that_can_be_taken_back(target):
    game = position("1:T", target, "2:G")
    before = game.state_hash()
    play(game, "move 0/1 1")
    assert marks(game, 1) == ["*"]
    refused(game, "move 1/1 2", "only go back")
    play(game, "move 1/1 0")
    assert game.state_hash() == before


@rule("WG-10", "WG-13")
def test_an_attacker_flees_only_the_way_it_came_and_can_return():
    game = position("1:", "2:D 1@0:T", "1:")
    refused(game, "move 1/1 2", "only go back")
    play(game, "move 1/1 0")
    assert marks(game, 0) == ["<<"]
    play(game, "move 0/1 1")
    assert marks(game, 1) == ["*"]
    play(game, "move 1/1 0", "done")
    assert marks(game, 0) == ["."]


@rule("WG-13")
@pytest.mark.parametrize(("base", "reason"), [("2:G", "lost"), ("1:GGGGGGGG", "full")])
def test_no_flight_to_a_lost_or_full_zone(base, reason):
    refused(position(base, "2:D 1@0:T", "1:"), "move 1/1 0", reason)


@rule("WG-10", "WG-14")
def test_units_under_attack_stay_and_others_may_join_them():
    game = position("1:T", "1:G 2@2:G", "2:")
    refused(game, "move 1/1 0", "cannot leave")
    play(game, "move 0/1 1")
    assert marks(game, 1) == ["*", "*"]
    play(game, "move 1/2 0")
    assert marks(game, 0) == ["."]


@rule("WG-16")
def test_defend_mode_is_a_switch_for_own_zones_that_clears_after_recovery():
    game = position("1:G", "2:G")
    refused(game, "defend 1", "not yours")
    for line, on in [("defend 0", True), ("defend 0", False), ("defend 0", True), ("done", False)]:
        play(game, line)
        assert game.view(1).zones[0].defend == on
    refused(game, "defend 0", "while recruiting")


@rule("WG-46")
def test_a_swap_counts_only_own_units():
    game = position("1:", "2:GG 1@0:GTG1")
    play(game, "swap 1/1 3", "swap 1/2 2")
    assert (army(game, 1), army(game, 1, 2)) == ("G1TG", "GG")
    refused(game, "swap 1/1 4", "no such unit")


@pytest.mark.parametrize("action", [Move(1, 2, 3), Swap(1, 2, 3), Defend(0), Buy("A", 7), Claim(9), Done()])
def test_an_action_is_its_line(action):
    assert parse(f" {action} ".upper()) == action


@pytest.mark.parametrize(
    ("line", "reason"),
    [("move 0 1", "is not move"), ("buy N 0", "is not move"), ("move 9/1 0", "no zone 9"), ("move 0/0 1", "no such")],
)
def test_a_bad_line_is_refused(line, reason):
    refused(position("1:G", "2:G"), line, reason)
