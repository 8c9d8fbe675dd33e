"""Every strategy game on one PC for each seat, and on one PC for all."""

from itertools import groupby

import pytest

import retro
from retro.rules.game import ONLOOKER
from retro.runtime import catalogue
from retro.sdk.session import Session
from tests.games.seats import Seats

GAMES = [name for name in catalogue.names() if catalogue.port(name).game]


class Spy:
    """A game's own screens, with a computer player for a person's decisions. It notes what they are given."""

    def __init__(self, session, game, screens, given):
        self._session, self._game, self._screens, self._given = session, game, screens, given
        self._players = {seat: retro.player(game.name, "computer:easy", seed=seat) for seat in session.people}

    def __getattr__(self, name):
        return getattr(self._screens, name)

    async def ask(self, view):
        await self._session.pc.halt(1)
        return self._players[self._game.to_move].choose(view)

    async def watch(self, view):
        self._given.append((self._session.people, "watch", view))
        await self._screens.watch(view)

    async def show(self, events, view):
        self._given.append((self._session.people, "show", view))
        await self._screens.show(events, view)


@pytest.fixture
def given(monkeypatch):
    """Each view that screens are given in play: with the seats of their PC, and the method."""
    views, play = [], Session.play

    async def spied(session, game, screens):
        session.start(game)
        return await play(session, game, Spy(session, game, screens, views))

    monkeypatch.setattr(Session, "play", spied)
    return views


def without_repeats(views):
    return [view for view, _ in groupby(views)]


def views_after_each_action(name, players, log, **options):
    """Replay a match's log by the rules, and list every seat's view after each action, the onlooker's first."""
    game = retro.new_game(name, seed=1, players=players, options=options)
    views = []
    for logged in log:
        game.apply(logged.action)
        views.append([game.view(seat) for seat in range(game.seats + 1)])
    return views


@pytest.mark.parametrize("rounds", [2, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_to_its_end_on_one_pc_a_seat_and_each_is_shown_only_its_own_view(name, rounds, given):
    seats = Seats.new(name, max_rounds=rounds)
    game, log = seats.match.game, seats.match.log
    stalled = 0
    while game.result is None or any(pc._live.runner.session.feed.entries for pc in seats.pcs.values()):
        before = len(log), len(given)
        seats.run()
        stalled = stalled + 1 if (len(log), len(given)) == before else 0
        assert stalled < 50
        if stalled:
            # A notice waits for its reader.
            for pc in seats.pcs.values():
                pc.key("Enter")
    assert {logged.seat for logged in log} == {1, 2}
    assert rounds == 2 or game.result.winners
    expected = views_after_each_action(name, "human,human", log, max_rounds=rounds)
    for seat in (1, 2):
        # A seat is not shown an action that it does not notice, which leaves its view as it was.
        first = retro.new_game(name, seed=1, players="human,human", options={"max_rounds": rounds}).view(seat)
        shown = [first, *(view for people, _, view in given if people == (seat,))]
        assert without_repeats(shown) == without_repeats([first, *(views[seat] for views in expected)])


def test_people_who_share_a_screen_are_shown_no_seats_secrets_while_the_computer_moves(given):
    players = "human,computer:easy,human"
    game = retro.new_game("wargame", seed=1, players=players, options={"max_rounds": 2})
    game.save(path := catalogue.home.folder() / "THREE.SAV")
    pc = retro.boot("wargame", path, players=players)
    match = pc._live.runner.session.match
    for _ in range(1000):
        if match.game.result is None:
            pc.key("Enter")
    expected = views_after_each_action("wargame", players, match.log, max_rounds=2)
    assert all(views[ONLOOKER] not in views[1:] for views in expected[:-1])
    viewers = [ONLOOKER if logged.seat == 2 else logged.seat for logged in match.log]
    assert set(viewers) == {ONLOOKER, 1, 3}
    shown = [view for _, method, view in given if method == "show"]
    assert shown == [views[viewer] for views, viewer in zip(expected, viewers, strict=True)][: len(shown)]
    assert {view.seat for _, method, view in given if method == "watch"} == {ONLOOKER}
