"""The easy and hard levels, and how the screens name them."""

import pytest

import retro
from games.wargame.computer import Computer, Easy, Hard, trials
from games.wargame.computer.weights import HARD
from games.wargame.port import PORT
from games.wargame.rules.actions import Move
from retro.rules.dice import Dice
from retro.rules.players import do_nothing
from tests.games.wargame.positions import army, dealt, position, random_play, random_player, troops
from tests.games.wargame.screens.harness import Harness
from tests.games.wargame.test_computer import first_wins, phase, scouted


def test_the_levels_are_listed_from_easy_to_hard():
    assert list(PORT.computers) == ["computer:easy", "computer", "computer:hard"]


def test_a_trial_of_a_battle_that_can_end_only_one_way():
    # An air unit has no shots in defence, and two tanks have the 6 that it takes. It costs 4.
    assert trials.outcome(trials.force(troops(1, "TT")), trials.force(troops(2, "A"))) == (100, 400, 0)


def test_hard_takes_an_even_chance_of_a_zone_that_the_rule_of_thumb_passes_over():
    zones = "1*:D", "1:", "1:", "1:G", "2:G", "N", "N", "2*:D"
    assert phase(scouted(position(*zones), 4)) == []
    assert phase(scouted(position(*zones), 4), Hard(Dice(1))) == [Move(3, 1, 4)]


def test_hard_flees_a_lost_battle():
    assert phase(scouted(position("1:", "2:D 1@0:T"), 1), Hard(Dice(1))) == [Move(1, 1, 0)]


def test_hard_buys_what_takes_a_zone_next_turn():
    game = scouted(position("1*:D", "1:", "1:", "1:", "2:G", "N", "N", "2*:D", phase="recruitment", credits=3), 4)
    hard = Hard(Dice(1))
    phase(game, hard)
    assert army(game, 3)
    game.state.phase = "movement"
    phase(game, hard)
    assert game.state.zones[4].units_of(1)


@pytest.mark.parametrize("forecasts", [0, 5, 30])
def test_hard_breathes_keeps_to_its_budget_and_still_attacks(forecasts):
    game, breaths = retro.new_game("wargame", seed=1), []
    hard = Hard(Dice(1), HARD._replace(max_forecasts=forecasts))
    assert isinstance(hard.choose(game.view(game.to_move), lambda: breaths.append(1)), Move)
    # The target under study is finished: at most a forecast for each slot.
    assert forecasts < len(breaths) <= forecasts + 9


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
