import pytest

import retro
from retro.rules.dice import Dice
from retro.rules.game import ONLOOKER
from retro.rules.match import Match
from retro.runtime import catalogue
from tests.support import cli


def three_seats():
    game = retro.new_game("wargame", seed=1, seats=3)
    return Match(game, [None, None, retro.player("wargame", "random", seed=1)], ("human", "human", "random"))


def test_only_the_seat_to_move_may_submit_and_a_refusal_changes_nothing():
    match = Match(retro.new_game("stratsys", seed=1), [None, None])
    feed, before = match.open_feed([2]), match.game.state_hash()
    with pytest.raises(retro.IllegalAction, match="not your turn"):
        match.submit(2, "skip")
    with pytest.raises(retro.IllegalAction):
        match.submit(1, "move 1,1 north")
    assert (match.game.state_hash(), match.log, list(feed.entries)) == (before, [], [])
    match.submit(1, "SKIP")
    assert [(seat, str(action), ended) for seat, action, ended in match.log] == [(1, "skip", True)]
    assert [entry.view.to_move for entry in feed.entries] == [2]


@pytest.mark.parametrize(
    ("seats", "viewers"),
    [((1,), [1, 1, 1]), ((1, 2), [1, 2, ONLOOKER]), ((), [ONLOOKER] * 3)],
    ids=["own screen", "shared screen", "onlooker"],
)
def test_a_feed_has_the_view_of_the_seat_that_may_look(seats, viewers):
    match = three_seats()
    feed, movers = match.open_feed(seats), set()
    for _ in range(12):
        mover = match.game.to_move
        match.submit(mover, match.game.end_of_phase())
        assert feed.entries.popleft().view == match.game.view(viewers[mover - 1])
        movers.add(mover)
    assert movers == {1, 2, 3}


def test_a_computers_seat_has_no_feed_and_a_closed_feed_hears_no_more():
    match = three_seats()
    with pytest.raises(ValueError, match="seat 3"):
        match.open_feed([3])
    match.close_feed(feed := match.open_feed([1]))
    match.submit(match.game.to_move, match.game.end_of_phase())
    assert not feed.entries


def test_unchosen_seeds_have_64_bits():
    assert max(catalogue.choose_seed(None) for _ in range(64)).bit_length() == 64


def test_a_players_dice_come_from_a_one_way_hash_of_a_large_seed():
    # From b2sum -l 64 of "seat 2 18446744073709551615".
    assert Dice.for_player(2**64 - 1, 2).state == 0xD0E5DBE077FDF407
    assert Dice.for_player(1000, 2) == Dice.seeded(1000, "seat 2")


@pytest.mark.parametrize("name", ["stratsys", "wargame", "strego", "boardwarfare"])
def test_a_player_plays_a_seat_from_its_view_alone_and_the_same_for_the_same_seed(name):
    lines = []
    for _ in range(2):
        game, rival = retro.new_game(name, seed=1), retro.player(name, "computer:easy", seed=1)
        action = rival.choose(game.view(game.to_move))
        game.apply(action)
        lines.append(str(action))
    assert lines[0] == lines[1]
    assert repr(rival) == f"<computer:easy player of {name}>"


@pytest.mark.parametrize(("game", "name"), [("wargame", "human"), ("wargame", "robot:x.py"), ("blobbos", "computer")])
def test_a_player_that_does_not_exist_is_refused(game, name):
    with pytest.raises(ValueError, match=game):
        retro.player(game, name)


def test_a_recording_in_which_a_phase_was_ended_by_force_replays_by_its_actions(tmp_path, monkeypatch):
    monkeypatch.setattr("retro.rules.match.MAX_ACTIONS_IN_A_PHASE", 2)
    rec = tmp_path / "a.rec"
    retro.boot("stratsys", seed=1, players="computer,computer", options={"max_rounds": 2}, record=rec)
    assert cli("inspect", rec, "--actions").out.split("\n")[2::3] == ["skip"] * 4
    assert cli("replay", rec, "--rules", "--export", tmp_path / "a.gif").status == 0
