"""Each seat's report and log: what is in them, what is kept out, and what they survive."""

import dataclasses

import pytest

import retro
from games.wargame.rules.events import Battle, ChangedHands, Ordered, Raised
from retro.rules import saves
from retro.rules.match import Match
from retro.rules.report_line import LineKind, ReportLine, SeatLog
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from tests.retro.reporters import everything

NAMES = ("human", "human", "computer:easy")


def war(game=None):
    game = game or retro.new_game("wargame", seed=1, seats=3, options={"max_rounds": 3})
    return Match(game, [None, None, retro.player("wargame", NAMES[2], seed=1)], NAMES, reporter=everything)


def play(match, until=lambda game: False):
    """Let the easy computer move for everybody. Return each action's mover and all its events, secret or not."""
    player, game, happened = retro.player("wargame", "computer:easy", seed=2), match.game, []
    while game.result is None and not until(game):
        action = player.choose(game.view(game.to_move), lambda: None)
        happened.append((game.to_move, game.copy().apply(action)))
        match.submit(game.to_move, action)
    return happened


def may_know(seat, event):
    if isinstance(event, Ordered | Raised):
        return event.seat == seat
    return not isinstance(event, Battle) or seat in (event.attacker, event.defender)


def texts(lines):
    return [line.text for line in lines]


@pytest.fixture(scope="module")
def finished():
    # With this seed, each seat is absent from some battle.
    match = war(retro.new_game("wargame", seed=2, seats=3, options={"max_rounds": 3}))
    return match, [event for _, events in play(match) for event in events]


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_log_has_all_that_its_seat_may_know_and_nothing_else(finished, seat):
    match, events = finished
    assert {type(event) for event in events if not may_know(seat, event)} == {Ordered, Raised, Battle}
    lines = match.reports.log(seat).lines
    assert texts(lines) == [repr(event) for event in events if may_know(seat, event)]
    assert list(dict.fromkeys(line.round for line in lines)) == [1, 2, 3]


def test_in_hot_seat_a_report_has_a_battle_that_the_shared_screen_did_not_show():
    match = war(retro.new_game("wargame", seed=1, seats=3))
    feed = match.open_feed(match.people)
    for _ in range(30):
        mover = match.game.to_move
        feed.entries.clear()
        happened = play(match, lambda game, mover=mover: game.to_move != mover)
        battles = [e for _, events in happened for e in events if isinstance(e, Battle) and e.defender in (1, 2)]
        if mover == 3 and battles:
            break
    assert mover == 3
    battle = battles[0]
    assert battle not in [event for entry in feed.entries for event in entry.events]
    assert repr(battle) in texts(match.reports.log(battle.defender).report)
    assert repr(battle) not in texts(match.reports.log(3 - battle.defender).lines)


def test_a_report_is_what_others_did_since_the_last_turn_and_stands_through_the_turn():
    match = war()
    play(match, lambda game: game.round == 2 and game.to_move == 1)
    play(match, lambda game: game.to_move != 1)
    assert match.reports.log(1).report == []
    others = play(match, lambda game: game.to_move == 1)
    expected = sorted(repr(event) for _, events in others for event in events if may_know(1, event))
    assert sorted(texts(match.reports.log(1).report)) == expected != []
    logged = len(match.reports.log(1).lines)
    play(match, lambda game: game.phase == "recruitment")
    assert len(match.reports.log(1).lines) > logged
    assert sorted(texts(match.reports.log(1).report)) == expected


def test_a_report_lists_losses_first_and_else_keeps_the_order():
    kinds = [LineKind.LOST, LineKind.SEEN, LineKind.LOST, LineKind.WON, LineKind.LOST, LineKind.WON]
    log = SeatLog(tuple(ReportLine(kind, str(n)) for n, kind in enumerate(kinds)), 1, 5)
    assert texts(log.report) == ["2", "4", "3", "1"]


def test_losses_are_counted_for_every_seat(finished):
    match, events = finished
    lost = [event.loser for event in events if isinstance(event, ChangedHands) and event.loser]
    assert lost
    assert {seat: each["Zone"] for seat, each in match.reports.losses().items()} == {
        s: lost.count(s) for s in (1, 2, 3)
    }


def test_a_loaded_game_goes_on_with_its_logs_and_knows_its_setup():
    match = war()
    play(match, lambda game: game.round == 2 and game.phase == "recruitment")
    loaded = war(type(match.game).restore(saves.unpack(saves.pack(match.to_save()), "X.SAV"), "X.SAV"))
    play(match)
    play(loaded)
    assert loaded.to_save() == match.to_save()
    assert loaded.game.first_setup == match.game.setup


def test_the_logs_of_a_save_without_any_begin_where_it_stands():
    match = war()
    play(match, lambda game: game.round == 2)
    loaded = war(type(match.game).restore(match.game.to_save(), "X.SAV"))
    assert (loaded.reports.log(1), loaded.game.first_setup) == (SeatLog(first_round=2), None)


def test_a_match_of_computers_words_nothing():
    def reporter(*_):
        raise AssertionError

    game = retro.new_game("wargame", seed=1, options={"max_rounds": 1})
    match = Match(game, [retro.player("wargame", "computer:easy", seed=1)] * 2, reporter=reporter)
    match.play_out()
    assert match.to_save().logs == ()


def test_a_pc_that_joins_later_gets_its_own_whole_log_and_no_other(monkeypatch):
    port = dataclasses.replace(catalogue.port("wargame"), reporter=everything)
    monkeypatch.setattr(catalogue, "port", lambda name: port)
    match = war()
    play(match, lambda game: game.round == 3)
    session, onlooker = (LiveRun.joining(match, seats).runner.session for seats in ([2], []))
    assert session.log(2).lines[0].round == 1
    assert session.log(1) == session.log(3) == onlooker.log(2) == onlooker.log(0) == SeatLog()
    assert session.losses() == onlooker.losses() == {}
    play(match)
    assert list(session.losses()) == [1, 2, 3]
    assert not session.can_rematch
