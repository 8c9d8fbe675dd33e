"""The easy and hard levels, and how the screens name them."""

import pytest

import retro
from games.wargame.computer import Computer, Easy, Hard
from games.wargame.port import PORT
from games.wargame.rules.actions import Buy, Move
from retro.rules.dice import Dice
from retro.rules.players import do_nothing
from tests.games.wargame.positions import dealt, position, random_play, random_player
from tests.games.wargame.screens.harness import Harness
from tests.games.wargame.test_computer import first_wins, phase, scouted
from tests.league import runner
from tests.league.wargame import wins_by_place


def test_the_levels_are_listed_from_easy_to_hard():
    assert list(PORT.computers) == ["computer:easy", "computer", "computer:hard"]


def test_hard_attacks_from_both_sides_at_once():
    game = scouted(position("1*:D", "1:GGGG", "2:GG", "1:GGGG", "1:", "N", "2*:D"), 2)
    phase(game, Hard(Dice(1)))
    assert {unit.origin for unit in game.state.zones[2].units_of(1)} == {1, 3}


def test_hard_flees_a_neutral_station_that_it_cannot_destroy():
    assert phase(position("1:", "N 1@0:T", "2:G"), Hard(Dice(1))) == [Move(1, 1, 0)]


def test_hard_spends_its_credits_at_the_front():
    game = position("1*:D", "1:", "1:", "1:", "2:G", "N", "N", "2*:D", phase="recruitment", credits=5)
    assert {buy.zone for buy in phase(game, Hard(Dice(1)))} == {3}
    assert game.view(1).credits == 0


@pytest.mark.parametrize(
    ("enemy", "hinterland", "stations"), [("2:GG", 0, 0), ("2:TT", 0, 2), ("2:GA", 0, 2), ("2:GG", 2, 2)]
)
def test_hard_fortifies_its_capital_against_tanks_or_air_units_or_when_far_ahead(enemy, hinterland, stations):
    game = position("2*:D", enemy, "1*:D", *["1:"] * hinterland, phase="recruitment", credits=16)
    assert phase(scouted(game, 1), Hard(Dice(1))).count(Buy("D", 2)) == stations


def test_hard_buys_only_what_counts_at_the_end_of_a_game_for_forces():
    def bought(turns):
        game = position("1*:D", "1:", "2:G", phase="recruitment", credits=4, turns=turns, victory="forces")
        return phase(game, Hard(Dice(1)))

    assert bought(1) == []
    assert [buy.kind for buy in bought(2)] == ["G"] * 4


def test_hard_breathes_once_for_each_step_of_its_plan_at_most():
    game, breaths = position("1*:D", "1:", "2:G", phase="recruitment", credits=4), []
    assert isinstance(Hard(Dice(1)).choose(game.view(1), lambda: breaths.append(1)), Buy)
    assert 1 < len(breaths) <= 5


@pytest.mark.parametrize("level", [Easy, Hard])
@pytest.mark.parametrize(("seats", "victory"), [(2, "zones"), (3, "forces"), (4, "zones")])
def test_it_plays_to_the_end_from_whatever_random_play_leaves(level, seats, victory):
    game, player = dealt(4, 3, seats, seats, victory=victory, turns=6, deal="choose"), level(Dice(1))
    seed = 0
    while not game.result:
        game.apply(player.choose(game.view(game.to_move), do_nothing))
        seed += 1
        if seed % 5 == 0:
            list(random_play(game, seed, 1))


def test_a_level_outlasts_the_title_screen_and_is_saved():
    harness = Harness(retro.boot("wargame", seed=7, players="human,computer:hard,computer:easy"))
    for label in ("Hard", "Blue", "Easy", "Green", "Green"):
        harness.pc.click(label)
    harness.pc.key("Enter")
    assert harness.runner.save().players == ("human", "computer:hard", "computer:easy")


@pytest.mark.long
@pytest.mark.parametrize(
    ("level", "below", "target"), [(Hard, Computer, 20), (Computer, Easy, 20), (Easy, random_player, 27)]
)
def test_each_level_beats_the_one_below_in_30_games(level, below, target):
    wins = sum(first_wins(level(Dice.seeded(seed, "a")), below(Dice.seeded(seed, "b")), seed) for seed in range(30))
    assert wins >= target


@pytest.mark.long
@pytest.mark.parametrize("name", runner.strategies("wargame"))
def test_hard_beats_each_strategy_of_the_league(name):
    outcomes = runner.series("wargame", "computer:hard", runner.strategies("wargame")[name], games=12)
    assert runner.pooled(outcomes)["won"] >= 8


@pytest.mark.long
@pytest.mark.rule("WG-5")
def test_moving_first_does_not_decide_the_game():
    first, _ = wins_by_place(seats=2, games=60)
    # An even chance gives 30, with a standard deviation of 4.
    assert 20 <= first <= 40
