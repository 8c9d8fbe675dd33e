"""Resigning, in every phase and with any number of seats."""

import pytest

import retro
from games.wargame.rules.events import Resigned, TurnBegan
from games.wargame.rules.game import WarGame
from games.wargame.rules.state import NEUTRAL
from retro.rules.match import Match
from tests.games.wargame.positions import army, battles, dealt, owners, play, position

pytestmark = pytest.mark.rule("WG-33")


def test_his_zones_turn_neutral_his_attackers_go_and_the_next_player_fights_on():
    game = position("1*:DG 2@1:TT", "2*:G 1@0:T", "3*:G", "1:GA", credits=5)
    events = play(game, "defend 0", "move 3/2 2", "resign")[2:]
    assert events == game.seen_by(0, events) == [Resigned(1, (0, 3)), TurnBegan(2)]
    assert owners(game) == [NEUTRAL, 2, 3, NEUTRAL]
    assert [army(game, zone, NEUTRAL) for zone in range(4)] == ["N", "", "", "N"]
    assert (army(game, 0, 2), game.state.standings()[0], game.view(2).out) == ("TT", (1, 0, 0), (True, False, False))
    assert [(battle.attacker, battle.defender) for battle in battles(play(game, "done"))] == [(2, NEUTRAL)]


def test_the_last_player_of_the_last_turn_resigns_and_the_ranking_decides():
    game = position("1*:G", "1:G", "2*:G", "3*:G", "3:G", "3:G", turns=1)
    play(game, "done", "done", "done", "done", "resign")
    assert game.result.winners == (1,)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("phase", ["capital", "claim", "movement", "recruitment"])
@pytest.mark.parametrize("is_last", [False, True], ids=["first of the phase", "last of the phase"])
def test_anybody_resigns_in_any_phase_and_the_computer_plays_on(seats, phase, is_last):
    game = dealt(seats=seats, deal="choose", turns=2)
    candidates = []
    while game.round == 1 and game.result is None:
        if game.phase == phase:
            candidates.append(game.copy())
        game.apply(game.end_of_phase())
    game = candidates[-1 if is_last else 0]
    seat = game.to_move
    assert "resign" not in map(str, game.legal_actions())
    game.apply(" Resign ")
    assert seat not in owners(game)
    assert WarGame.restore(game.to_save(), "").to_dict() == game.to_dict()
    if seats == 2:
        assert game.result.winners == (3 - seat,)
        return
    match = Match(game, [retro.player("wargame", "computer:easy", seed=n) for n in range(seats)])
    assert seat not in match.play_out().winners
    assert seat not in {logged.seat for logged in match.log}
    assert all(zone.units for zone in game.state.zones if zone.owner == NEUTRAL)
