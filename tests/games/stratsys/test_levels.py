"""The easy and hard levels, and how the screens name them."""

import pytest

from games.stratsys.computer import Computer, Easy, Hard
from games.stratsys.port import PORT
from games.stratsys.rules.actions import Fired, Moved
from retro.rules.dice import Dice
from retro.rules.match import Match
from tests.games.stratsys.scenarios import boot
from tests.games.stratsys.test_computer import (
    ARCHER,
    CANNON,
    KING,
    KNIGHT,
    any_scenario,
    leader_can_be_attacked,
    ocean,
    position,
    random_player,
)


def turn(game, level):
    table, events = Match(game, [level(Dice(1)), None]), []
    while game.to_move == 1 and not game.result:
        events += game.apply(table.choose())
    return events


def test_the_levels_are_listed_from_easy_to_hard():
    assert list(PORT.computers) == ["computer:easy", "computer", "computer:hard"]


@pytest.mark.parametrize("level", [Easy, Hard])
def test_it_takes_a_win_that_is_there(level):
    game = position([(KING, 1, 1), (KNIGHT, 26, 20)], [(KING, 30, 20)])
    turn(game, level)
    assert game.state.winners == (1,)


@pytest.mark.parametrize(("level", "x", "safe"), [(Easy, 14, False), (Hard, 14, True)])
def test_only_easy_overlooks_a_raider_three_steps_off(level, x, safe):
    game = position([(KING, 10, 10)], [(KING, 40, 40), (KNIGHT, x, 10)])
    turn(game, level)
    assert leader_can_be_attacked(game) != safe


def test_hard_pulls_back_from_guns_that_it_cannot_answer():
    def after(level):
        game = position([(KING, 1, 1), (KNIGHT, 20, 20)], [(KING, 40, 40), (CANNON, 28, 20)])
        return [event.to for event in turn(game, level) if isinstance(event, Moved)][-1]

    # A cannon has two steps and a range of 6, so it reaches 20,20 and no square to the west.
    assert after(Hard)[0] < 20


def test_hard_fires_and_then_withdraws():
    game = position(
        [(KING, 1, 1), (ARCHER, 20, 20)], [(KING, 40, 40), (KNIGHT, 24, 20), (KNIGHT, 24, 21), (KNIGHT, 24, 19)]
    )
    events = turn(game, Hard)
    assert [type(event) for event in events[:3]] == [Fired, Fired, Moved]
    assert game.state.team(1)[1].x < 20


@pytest.mark.parametrize(("count", "rounds"), [(1, 10), (3, 10), (20, 3), (100, 1)])
@pytest.mark.parametrize("seed", range(2))
def test_they_are_legal_in_any_scenario(seed, count, rounds):
    game = any_scenario(seed, count)
    game.max_rounds = rounds
    Match(game, [Hard(Dice(1)), Easy(Dice(2))][:: -1 if seed else 1]).play_out()


def test_hard_breathes_between_trials():
    breaths = []
    game = position([(KING, 1, 1), (ARCHER, 20, 20)], [(KING, 40, 40), (KNIGHT, 25, 20), (KNIGHT, 25, 21)])
    Hard(Dice(1)).choose(game.view(1), lambda: breaths.append(1))
    assert len(breaths) > 3


def test_a_level_outlasts_the_title_screen_and_a_save(tmp_path):
    pc = boot(tmp_path, players="human,computer:hard")
    pc.click("Team 2: Computer, hard")
    pc.click("Team 2: Human")
    pc.key("Enter")
    pc.expect("Computer, hard")
    for key in ("V", "Enter"):
        pc.key(key)
    pc = boot(tmp_path, players="human,computer")
    for key in ("L", "Enter"):
        pc.key(key)
    pc.expect("Computer, hard")


@pytest.mark.long
@pytest.mark.parametrize(
    ("level", "below", "mark"), [(Hard, Computer, 13), (Computer, Easy, 13), (Easy, random_player, 18)]
)
def test_each_level_beats_the_one_below_in_20_games(level, below, mark):
    wins = 0
    for seed in range(20):
        players = [level(Dice.seeded(seed, "a")), below(Dice.seeded(seed, "b"))][:: -1 if seed % 2 else 1]
        wins += Match(ocean(seed), players).play_out().winners == (1 + seed % 2,)
    assert wins >= mark
