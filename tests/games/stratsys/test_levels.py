"""The easy and hard levels, and how the screens name them."""

import pytest
from msgspec.structs import replace

from games.stratsys.computer import Computer, Easy, Hard
from games.stratsys.computer.hard.grids import UNREACHED, Distances
from games.stratsys.computer.pathfinding import Pathfinder
from games.stratsys.port import PORT
from games.stratsys.rules.actions import Fired, Moved
from games.stratsys.rules.state import COMMANDER, IMPASSABLE
from retro.rules.dice import Dice
from retro.rules.match import Match
from tests.games.stratsys.scenarios import boot
from tests.games.stratsys.test_computer import (
    ARCHER,
    CANNON,
    KING,
    KNIGHT,
    SCOUT,
    any_scenario,
    leader_can_be_attacked,
    ocean,
    position,
    random_player,
)
from tests.league import runner
from tests.league.stratsys import STRATEGIES


def turn(game, level):
    match = Match(game, [level(Dice(1)), None])
    events = []
    while game.to_move == 1 and not game.result:
        events += game.apply(match.choose())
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


def test_hard_fires_twice_and_ends_further_from_the_enemy():
    game = position(
        [(KING, 1, 1), (ARCHER, 20, 20)], [(KING, 40, 40), (KNIGHT, 24, 20), (KNIGHT, 24, 21), (KNIGHT, 24, 19)]
    )
    events = turn(game, Hard)
    assert sum(isinstance(event, Fired) for event in events) == 2
    assert game.state.team(1)[1].x < 20


@pytest.mark.parametrize(("count", "rounds"), [(1, 10), (3, 10), (20, 3), (100, 1)])
@pytest.mark.parametrize("seed", range(2))
def test_they_are_legal_in_any_scenario(seed, count, rounds):
    game = any_scenario(seed, count)
    game.max_rounds = rounds
    players = [Hard(Dice(1)), Easy(Dice(2))]
    if seed:
        players.reverse()
    Match(game, players).play_out()


def test_hard_breathes_while_it_compares_units():
    breaths = []
    game = position([(KING, 1, 1), (ARCHER, 20, 20)], [(KING, 40, 40), (KNIGHT, 25, 20), (KNIGHT, 25, 21)])
    Hard(Dice(1)).choose(game.view(1), lambda: breaths.append(1))
    assert len(breaths) >= 3


def test_easy_moves_no_unit_more_than_six_steps_in_a_turn():
    game = position([(KING, 1, 1), (SCOUT, 10, 20)], [(KING, 40, 40), (KNIGHT, 40, 20)])
    assert sum(isinstance(event, Moved) for event in turn(game, Easy)) == 6


def test_the_way_into_range_goes_round_a_wall():
    game = position([(KING, 1, 1)], [(KING, 40, 40)])
    ground = bytearray(game.state.ground)
    for y in range(1, 31):
        ground[(y - 1) * 40 + 20] = IMPASSABLE
    game.state.ground = bytes(ground)
    # The wall is x = 21, down to y = 30: 11 steps down, 3 across and 10 up, to 22,21.
    distances = Distances(Pathfinder(game.state))
    assert distances.inward((23, 20), 1)[20, 19] == distances.outward((19, 20), 1)[20, 23] == 24
    assert distances.outward((19, 20), 0)[20, 21] == UNREACHED


def test_hard_spends_its_shots_on_a_commander_before_a_soldier():
    game = position([(KING, 1, 1), (ARCHER, 20, 20)], [(KING, 40, 40), (KNIGHT, 24, 20), (SCOUT, 24, 22)])
    ours, theirs = game.state.figures
    game.state.figures = ours, (*theirs[: SCOUT - 1], replace(theirs[SCOUT - 1], rank=COMMANDER))
    assert next(event for event in turn(game, Hard) if isinstance(event, Fired)).target.type == SCOUT


def test_hard_ends_a_stand_off_with_an_enemy_that_never_moves():
    game = position([(KING, 1, 1), (KNIGHT, 20, 20)], [(KING, 34, 20), (CANNON, 32, 20)])
    match = Match(game, [Hard(Dice(1)), None])
    while not game.result and game.round < 60:
        match.submit(game.to_move, match.choose() if game.to_move == 1 else "skip")
    assert game.state.winners == (1,)


@pytest.mark.parametrize("name", STRATEGIES)
def test_the_league_plays_legally(name):
    assert runner.play("stratsys", "random", STRATEGIES[name], "OCEAN1.SCN", 1, 1, {"max_rounds": 2}) != "won"


@pytest.mark.long
def test_easy_spares_a_beginner_for_three_rounds_of_chess():
    games = runner.series("stratsys", "computer:easy", STRATEGIES["beginner"], 40, 1, ["CHESS1.SCN"], {"max_rounds": 3})
    assert runner.pooled(games)["won"] <= 2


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
    ("level", "below", "min_wins"), [(Hard, Computer, 13), (Computer, Easy, 13), (Easy, random_player, 18)]
)
def test_each_level_beats_the_one_below_in_20_games(level, below, min_wins):
    wins = 0
    for seed in range(20):
        players = [level(Dice.seeded(seed, "a")), below(Dice.seeded(seed, "b"))]
        if seed % 2:
            players.reverse()
        if Match(ocean(seed), players).play_out().winners == (1 + seed % 2,):
            wins += 1
    assert wins >= min_wins
