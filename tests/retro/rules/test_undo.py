"""Taking actions back in a match, and what that may tell of a game's secrets."""

import pytest

import retro
from games.wargame.rules.actions import Buy, Defend, Move
from games.wargame.rules.game import WarGame
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing
from retro.rules.report_line import LineKind, ReportLine
from retro.rules.undo import Undone
from retro.runtime import catalogue
from tests.games.stratsys.scenarios import ARCHER, SCOUT, WALL, new_game
from tests.games.wargame.positions import position

STEPS = ["move 10,10 east", "move 11,10 east"]


@pytest.fixture
def match(tmp_path):
    return Match(new_game(tmp_path, [(ARCHER, 10, 10), (SCOUT, 20, 5)], [(WALL, 13, 10)]), [None, None])


@pytest.fixture
def undo_in_wargame(monkeypatch):
    """WAR GAME has secrets and no undo, so it is lent a hook."""
    monkeypatch.setattr(WarGame, "is_undoable", staticmethod(lambda _, action: isinstance(action, Move | Defend | Buy)))


def submit(match, *lines):
    for line in lines:
        match.submit(match.game.to_move, line)


def undoable(match, seat=1):
    return [str(action) for action in match.undoable(seat)]


@pytest.mark.rule("SS-19")
def test_steps_are_taken_back_one_by_one_or_together_with_their_mp(match):
    start = match.game.to_save()
    submit(match, *STEPS)
    assert (undoable(match, 1), undoable(match, 2)) == (STEPS, [])
    match.undo(1)
    assert [str(logged.action) for logged in match.log] == undoable(match) == STEPS[:1]
    submit(match, STEPS[1])
    match.undo(1, 2)
    assert (match.game.to_save(), match.log, undoable(match)) == (start, [], [])


@pytest.mark.parametrize(("seat", "count"), [(2, 1), (1, 3), (1, 0), (1, -1), (0, 1)])
def test_a_refused_undo_changes_nothing(match, seat, count):
    submit(match, *STEPS)
    feed, before = match.open_feed([1]), match.game.state_hash()
    with pytest.raises(retro.IllegalAction, match="back"):
        match.undo(seat, count)
    assert (match.game.state_hash(), undoable(match), list(feed.entries)) == (before, STEPS, [])


@pytest.mark.rule("SS-19")
@pytest.mark.parametrize("line", ["attack 12,10 13,10", "skip", "resign"])
def test_the_die_and_the_end_of_the_turn_make_all_before_them_final(match, line):
    submit(match, *STEPS, line)
    assert undoable(match, 1) == undoable(match, 2) == []


def test_a_refused_action_makes_nothing_final(match):
    submit(match, *STEPS)
    for line in ("attack 12,10 1,1", "move 12,10 east"):
        with pytest.raises(retro.IllegalAction):
            submit(match, line)
    assert undoable(match) == STEPS


@pytest.mark.rule("SS-19", "SS-14")
def test_a_step_that_ends_the_turn_is_final(match):
    x = 20
    while match.game.to_move == 1:
        submit(match, f"move {x},5 east")
        x += 1
    assert undoable(match, 1) == undoable(match, 2) == []


def test_a_computers_action_is_final_and_costs_no_copy(match, monkeypatch):
    match = Match(match.game, [retro.player("stratsys", "random", seed=1), None])
    monkeypatch.delattr(retro.Game, "copy")
    submit(match, STEPS[0])
    assert undoable(match) == []


def test_every_feed_gets_the_view_that_stands(match):
    feeds = [match.open_feed(seats) for seats in ([1], [2], [])]
    start = match.game.view(1)
    submit(match, *STEPS)
    match.undo(1, 2)
    for feed in feeds:
        first, second, *undos = feed.entries
        assert undos == [([Undone(1, second.events)], first.view), ([Undone(1, first.events)], start)]


def test_a_save_has_the_turn_log_and_the_reports_of_the_actions_that_stand(match):
    def played(*lines):
        def reporter(events, view, seat):
            return [ReportLine(LineKind.SEEN, str(event)) for event in events]

        other = Match(match.game.copy(), [None, None], keep_turns=True, reporter=reporter)
        for line in lines:
            other.undo(1) if line == "undo" else submit(other, line)
        return other.to_save()

    assert played(*STEPS, "undo", "skip") == played(STEPS[0], "skip") != played(*STEPS, "skip")


@pytest.mark.parametrize("name", [name for name in catalogue.names() if catalogue.port(name).game])
def test_what_can_be_undone_drew_no_dice_and_is_the_same_whatever_the_dice(name):
    game = retro.new_game(name, seed=1)
    match, player = Match(game, [None] * game.seats), RandomPlayer(game.legal_by_verb, Dice(1))
    offers = 0
    for _ in range(40):
        seat, other = game.to_move, Match(game.copy(), match.players)
        dice, action = repr(game.state.dice), player.choose(game.view(seat), do_nothing)
        other.game.state.dice = Dice(99)
        match.submit(seat, action)
        other.submit(seat, action)
        assert match.undoable(seat)[-1:] == other.undoable(seat)
        if match.undoable(seat):
            offers += 1
            assert repr(game.state.dice) == dice
            assert game.view(seat) == other.game.view(seat)
    # Board Warfare begins with purchases, and has tests of its own.
    assert bool(offers) == (name in ("stratsys", "strego"))


@pytest.mark.usefixtures("undo_in_wargame")
def test_the_offer_of_undo_is_the_same_whatever_is_hidden():
    def seen(enemy):
        match = Match(position("1*:GT", enemy, "2*:D"), [None, None])
        feed, offers = match.open_feed([1]), []
        for line in ("move 0/1 1", "defend 0", "move 0/1 1"):
            submit(match, line)
            offers.append(undoable(match))
        match.undo(1, 3)
        return offers, list(feed.entries)

    assert seen("2:") == seen("2:G") == seen("2:DDDDTTTT")
    assert [len(offer) for offer in seen("2:")[0]] == [1, 2, 3]


@pytest.mark.usefixtures("undo_in_wargame")
def test_an_undo_tells_other_seats_nothing_of_a_secret_action():
    def seen(line):
        match = Match(position("1*:G", "1:", "2*:D", phase="recruitment", credits=9), [None, None])
        feeds = [match.open_feed([2]), match.open_feed()]
        submit(match, line)
        match.undo(1)
        assert undoable(match, 2) == []
        return [list(feed.entries) for feed in feeds]

    assert seen("buy G 0") == seen("buy D 1")
    assert [feed[-1].events for feed in seen("buy G 0")] == [[Undone(1, [])]] * 2


def test_no_hook_lets_undo_cross_the_end_of_a_phase(monkeypatch):
    monkeypatch.setattr(WarGame, "is_undoable", staticmethod(lambda view, action: True))
    match = Match(position("1*:G", "1:", "2*:D"), [None, None])
    submit(match, "move 0/1 1", "done")
    assert (match.game.to_move, undoable(match)) == (1, [])
