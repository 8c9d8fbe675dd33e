"""Tests of the order of play, cities, the score and the end."""

import pytest

from formats.boardwarfare import AIRFIELD, Terrain
from formats.errors import BadFile
from games.boardwarfare.rules.events import PhaseBegan
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import Morale, Weather
from games.boardwarfare.rules.stats import MP, Kind
from tests.games.boardwarfare.positions import (
    at,
    blue,
    events_of,
    fight,
    new_game,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
)

CITY = dict.fromkeys([(5, 5), (5, 6), (5, 7)], Terrain.CITY)


@pytest.mark.rule("BW-30")
def test_blue_plays_its_phases_and_then_red():
    game = position()
    assert "no unit there" in refusal(game, "move 59,39 59,38")
    assert "not done in the movement phase" in refusal(game, "buy armor")
    phases = [(began.team, began.phase) for began in events_of(skip_to(game, 1), PhaseBegan)]
    assert (
        phases == [*((t, p) for t in (1, 2) for p in ("movement", "air", "targeting", "advance")), (1, "movement")][1:]
    )


@pytest.mark.rule("BW-31")
def test_blue_opens_with_half_its_mp_and_they_refill():
    game = new_game()
    game.state.weather, game.state.figures = Weather.FAIR, position().state.figures
    play(game, "buy armor", "done", "buy armor", "done")
    found = []
    for team in (1, 2, 1):
        found.append(game.state.army(team)[0].mp / MP)
        skip_to(game, 3 - team)
    assert found == [3, 6, 6]


@pytest.mark.rule("BW-31")
@pytest.mark.parametrize("phase", ["air", "targeting"])
def test_nobody_attacks_in_the_first_turn(phase):
    game = position(blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.FIELD_ARTILLERY, 5, 7), turn=1, phase=phase)
    assert "first turn" in refusal(game, "target 5,5 5,7")
    skip_to(game, 2, phase)
    assert "first turn" in refusal(game, "target 5,7 5,5")
    assert [str(action) for action in game.legal_actions()] == ["done"]


@pytest.mark.rule("BW-32")
@pytest.mark.parametrize(
    ("y", "fields", "enemy", "strength"),
    [
        (5, {"strength": 2}, 3, 3),
        (5, {}, 3, 4),
        (8, {"strength": 2}, 3, 2),
        (5, {"strength": 2}, 4, 2),
        (5, {"strength": 2, "morale": Morale.RETREATED}, 3, 2),
    ],
)
def test_a_unit_at_rest_in_a_city_recovers_when_the_enemys_turn_ends(y, fields, enemy, strength):
    game = position(red(Kind.INFANTRY, 5, y, **fields), blue(Kind.INFANTRY, 5, enemy), terrain=CITY, phase="advance")
    game.apply("done")
    assert unit(game, 5, y).strength == strength


@pytest.mark.rule("BW-32", "BW-34")
def test_both_teams_have_recovered_when_the_score_is_counted():
    game = position(blue(Kind.INFANTRY, 5, 5, strength=1), red(Kind.INFANTRY, 5, 7, strength=1), terrain=CITY)
    skip_to(game, 1)
    assert game.state.history == ((0, 0, 2, 2),)


@pytest.mark.rule("BW-33", "BW-34")
def test_a_city_is_taken_kept_when_empty_and_nobodys_when_shared():
    game = position(blue(Kind.INFANTRY, 5, 5), red(Kind.INFANTRY, 5, 9), terrain=CITY, turn=5)
    skip_to(game, 2)
    assert not any(game.state.cities)
    skip_to(game, 1)
    assert [game.state.cities[at(*place)] for place in CITY] == [1, 1, 1]
    game.apply("move 5,5 5,4")
    skip_to(game, 1)
    game.apply("move 5,4 5,5")
    skip_to(game, 2)
    game.apply("move 5,9 5,7")
    skip_to(game, 1)
    assert not any(game.state.cities)
    assert [turn[:2] for turn in game.state.history] == [(30, 0), (60, 0), (60, 0)]


@pytest.mark.rule("BW-34")
@pytest.mark.parametrize(("strength", "scores"), [(1, (2, 0)), (2, (1, 0)), (5, (1, 0)), (6, (0, 0))])
def test_the_stronger_team_gets_a_quarter_of_the_difference_rounded_up(strength, scores):
    game = position(blue(Kind.ARMOR, 5, 5), red(Kind.ARMOR, 9, 9, strength=strength))
    skip_to(game, 1)
    assert game.state.history == ((*scores, 6, strength),)


@pytest.mark.rule("BW-35")
def test_wiping_out_the_enemy_wins_at_once_whatever_the_score():
    game = position(blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.INFANTRY, 5, 7, strength=1), phase="targeting")
    game.state.side(2).score = 999
    fight(game, "5,5 5,7")
    assert game.result.winners == (1,)
    assert refusal(game, "done") == "The game is over."


@pytest.mark.rule("BW-35")
@pytest.mark.parametrize(("scores", "winners"), [((2, 1), (1,)), ((1, 2), (2,)), ((1, 1), ())])
def test_the_score_decides_after_turn_30(scores, winners):
    game = position(turn=29, players=("random", "computer"))
    game.state.side(1).score, game.state.side(2).score = scores
    play(game, *["done"] * 15)
    assert game.result is None
    game.apply("done")
    assert (game.round, game.result.winners) == (30, winners)


@pytest.mark.rule("BW-35")
def test_a_person_is_asked_once_whether_to_play_on():
    game = position(turns=2, players=("computer", "human"))
    skip_to(game, 2, "verdict")
    ended = game.copy()
    ended.apply("done")
    assert ended.result.winners == ()
    events = play(game, "continue", *["done"] * 8 * 30)
    assert (game.round, game.result) == (33, None)
    assert "verdict" not in {began.phase for began in events_of(events, PhaseBegan)}


def test_a_save_with_an_attack_on_nobody_is_damaged():
    game = position(blue(Kind.ARMOR, 5, 5, target=at(5, 6)), phase="targeting", works={(5, 6): AIRFIELD})
    with pytest.raises(BadFile, match="an enemy that is not there"):
        BoardWarfare.restore(game.to_save(), "SAVE")
