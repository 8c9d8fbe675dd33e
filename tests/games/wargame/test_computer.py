"""The computer's normal level."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retro
from games.wargame.computer import Computer, odds
from games.wargame.rules.actions import Buy, Defend, Done, Move
from games.wargame.rules.combat import exchange_fire
from games.wargame.rules.state import NEUTRAL, Sighting
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import do_nothing
from tests.games.wargame.positions import army, dealt, play, position, random_play, random_player, steps_between, troops


def computer(seed=0):
    return Computer(Dice.seeded(seed, "computer"))


def phase(game, player=None):
    """Let the computer play the phase up to its Done, which is left to the test, and return its actions."""
    player = player or computer()
    actions = []
    while not isinstance(action := player.choose(game.view(game.to_move), do_nothing), Done):
        game.apply(action)
        actions.append(action)
        assert len(actions) < 300
    return actions


def scouted(game, *zones):
    """Give seat 1 sightings of these zones, as if it had just fought there."""
    found = [game.state.zones[n] for n in zones]
    game.state.player(1).sightings = tuple(
        Sighting(n, 1, z.units_of(z.owner)) for n, z in zip(zones, found, strict=True)
    )
    return game


@pytest.mark.parametrize("attackers", ["GG", "TT", "TTT", "AA", "AT", "GGGGG", "TTTTTT"])
@pytest.mark.parametrize("defenders", ["N", "GG", "DG"])
def test_the_rule_of_thumb_agrees_with_real_battles(attackers, defenders):
    sides, dice = (troops(1, attackers), troops(2, defenders)), Dice.seeded(0, "test")
    won = sum(not exchange_fire(*sides, dice)[2] for _ in range(60))
    guess = odds.attack_odds(*sides)
    assert guess < 105 or won >= 45
    assert guess >= 90 or won <= 30


def test_it_waits_until_it_has_enough_and_then_attacks_from_all_sides():
    assert phase(position("1:T", "N", "1:T", "N", "N", "2:G")) == []
    game = position("1:T", "N", "1:TT", "1:", "N", "2:G")
    phase(game)
    assert army(game, 1) == "TTT"


def test_it_remembers_a_strong_garrison():
    assert phase(position("1:TTTTTTT", "2:DDD")) != []
    assert phase(scouted(position("1:TTTTTTT", "2:DDD"), 1)) == []


@pytest.mark.parametrize("prize", [0, 2])
@pytest.mark.parametrize("whose", [1, 2])
def test_it_goes_for_a_capital_be_it_the_enemys_or_its_own(prize, whose):
    game = scouted(position("2:GGG", "1:TTT", "2:GGG", "N", "1*:D", "N", rows=2), 0, 2)
    game.state.player(whose).capital = prize
    phase(game)
    assert army(game, prize) == "TTT"


def test_it_keeps_a_guard_in_a_threatened_capital_and_buys_more():
    game = scouted(position("1*:DGGG", "2:G"), 1)
    assert phase(game) == []
    game = position("1:G", "1*:D2", "2:G", phase="recruitment", credits=7)
    assert {buy.zone for buy in phase(game)} == {1}
    assert game.view(1).credits == 0


def test_it_reinforces_and_defends_only_where_that_ends_the_attack():
    game = position("1:GG", "1:G 2@2:T", "2:G")
    assert Defend(1) in phase(game)
    assert army(game, 1).startswith("GG")
    assert phase(position("1:G", "1:G 2@2:TTTT", "2:G")) == []


def test_it_relieves_its_capital_whatever_the_odds():
    assert phase(position("1:G", "1*:G 2@2:TTTT", "2:G")) == [Move(0, 1, 1)]


def test_it_flees_a_lost_battle_and_stays_in_a_won_one():
    assert phase(scouted(position("1:", "2:D 1@0:T"), 1)) == [Move(1, 1, 0)]
    assert phase(scouted(position("1:", "2:G1 1@0:T"), 1)) == []


def test_it_plays_on_with_no_zone_left():
    assert phase(position("2*:D", "2:G 1@0:TTT")) == []


def test_troops_march_to_the_front_and_a_wounded_air_unit_rests():
    assert phase(position("1:T", "1:", "1:A1", "2:A1")) == [Move(0, 1, 1)]


def test_it_buys_at_the_front_what_will_take_the_next_zone():
    game = position("1*:D", "1:", "N", "N", "2:G", phase="recruitment", credits=6)
    phase(game)
    assert (army(game, 0), army(game, 1)) == ("D", "TTT")


def test_in_the_last_turn_it_minds_the_ranking_that_decides():
    zones = "1*:D", "1:", "1:", "1:", "2:G"
    assert phase(position(*zones, phase="recruitment", credits=9, turns=1, victory="forces")) == []
    assert {buy.kind for buy in phase(position(*zones, phase="recruitment", credits=9, turns=1))} == {"G"}
    assert phase(scouted(position("1*:D", "1:T", "2:T", turns=1), 2)) == [Move(1, 1, 2)]
    assert phase(scouted(position("1*:D", "1:T", "2:T", turns=9), 2)) == []


@pytest.mark.rule("WG-51")
def test_it_claims_a_realm_around_a_capital_far_from_the_other():
    game, player = dealt(6, 4, deal="choose"), computer()
    while game.phase != "movement":
        game.apply(player.choose(game.view(game.to_move), do_nothing))
    capitals = game.view(1).capitals
    assert steps_between(game, *capitals) == 8
    for n, zone in enumerate(game.state.zones):
        assert zone.owner == NEUTRAL or steps_between(game, n, capitals[zone.owner - 1]) <= 3


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(["zones", "forces"]))
def test_it_is_legal_from_any_state_with_any_plan_left_over(seed, seats, victory):
    game, player = dealt(4, 3, seats, seed, victory=victory, turns=6), computer()
    for n in range(25):
        list(random_play(game, seed + n, 3))
        for _ in range(3):
            if not game.result:
                game.apply(player.choose(game.view(game.to_move), do_nothing))
    if not game.result:
        phase(game, player)
        play(game, "done")


def test_in_whole_games_it_uses_every_unit_and_takes_no_move_back():
    bought = Counter()
    for seats in (2, 3, 4):
        game = dealt(6, 5, seats, turns=10)
        while not game.result:
            seat = game.to_move
            actions = phase(game)
            bought.update(action.kind for action in actions if isinstance(action, Buy))
            moved = [unit for zone in game.view(seat).zones for unit in zone.units if unit.origin is not None]
            assert len(moved) == sum(isinstance(action, Move) for action in actions)
            play(game, "done")
    assert set(bought) == set("GTAD")


def first_wins(first, second, seed, map_="MAINLAND"):
    """Play one game, and return whether `first` wins it. With an odd seed it has seat 2."""
    players = [second, first] if seed % 2 else [first, second]
    result = Match(retro.new_game("wargame", map_, seed=seed, seats=2), players).play_out()
    return result.winners == (players.index(first) + 1,)


def wins_against_random(map_, games):
    wins = 0
    for seed in range(games):
        if first_wins(computer(seed), random_player(Dice.seeded(seed, "random")), seed, map_):
            wins += 1
    return wins


def test_it_beats_random():
    assert wins_against_random("MAINLAND", 2) == 2


@pytest.mark.long
@pytest.mark.parametrize("map_", ["MAINLAND", "ISLES"])
def test_it_beats_random_in_95_games_of_100(map_):
    assert wins_against_random(map_, 100) >= 95
