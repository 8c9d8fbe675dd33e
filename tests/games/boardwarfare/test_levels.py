"""Tests of the computer player's easy and hard levels."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retro
from formats.boardwarfare import BLUE_ENTRY, MINES, RED_ENTRY, Terrain
from games.boardwarfare.computer.hard.threats import ThreatMap
from games.boardwarfare.computer.weights import HARD as HARD_WEIGHTS
from games.boardwarfare.port import PORT
from games.boardwarfare.rules import combat
from games.boardwarfare.rules.actions import Target
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import HELICOPTERS, Kind
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer
from tests.games.boardwarfare.positions import at, blue, edit_stats, fix_dice, new_game, position, red, unit, xy_of
from tests.games.boardwarfare.test_computer import phase

EASY, DEFAULT, HARD = LEVELS = ("computer:easy", "computer", "computer:hard")
INFANTRY, FA, AIR_CAVALRY = Kind.INFANTRY, Kind.FIELD_ARTILLERY, Kind.AIR_CAVALRY


def player(name, seed=1):
    return RandomPlayer(PORT.game.legal_by_verb, Dice(seed)) if name == "random" else PORT.computers[name](Dice(seed))


def turn(game, name):
    computer, team, actions = player(name), game.to_move, []
    while game.to_move == team and not game.result:
        actions += phase(game, computer)
    return actions


def new_match(names, seed, seated=None, **options):
    game = retro.new_game("boardwarfare", seed=seed, players=seated or names, options=options)
    return Match(game, [player(name, seed + seat) for seat, name in enumerate(names)])


def test_the_levels_are_listed_from_easy_to_hard():
    assert tuple(PORT.computers) == LEVELS


@pytest.mark.rule("BW-20", "BW-21", "BW-55")
@pytest.mark.parametrize("level", [EASY, HARD])
def test_a_level_gets_the_computers_army(level):
    assert new_game(players=("human", level), skill="expert").state.settings.armies == (50, 75)
    assert new_game(players=(DEFAULT, level)).state.settings.sight == "off"


def test_easy_attacks_at_even_odds():
    for name, attacks in ((EASY, [Target(at(10, 9), at(10, 10))]), (DEFAULT, [])):
        game = position(blue(INFANTRY, 10, 9), red(INFANTRY, 10, 10), phase="targeting")
        assert phase(game, player(name)) == attacks


def test_easy_marches_on_a_city_but_leaves_phase_five_unused():
    for name, taken in (("movement", True), ("advance", False)):
        game = position(blue(INFANTRY, 10, 10), terrain={(10, 13): Terrain.CITY}, phase=name)
        phase(game, player(EASY))
        assert (xy_of(game, INFANTRY) == (10, 13)) == taken


@pytest.mark.parametrize(
    ("options", "air", "flies"), [({}, 5, True), ({}, 3, False), ({"climate": "cold", "season": "winter"}, 5, False)]
)
def test_hard_buys_helicopters_if_they_will_fly(options, air, flies):
    army = Counter(action.kind for action in phase(edit_stats(new_game(**options), AIR_CAVALRY, air=air), player(HARD)))
    assert (sum(army[kind] for kind in HELICOPTERS) > army.total() * 0.4) == flies


def test_the_reply_is_worked_out_from_the_table():
    game = position(blue(INFANTRY, 10, 10), *(red(INFANTRY, x, 14) for x in (9, 10, 11)), sight="off")
    threats, ours = ThreatMap(game.view(1), replace(HARD_WEIGHTS, encirclement=0)), unit(game, 10, 10)
    # At 3:1 the six rolls take 2, 1, 1, 2, 1 and 2 points, each worth 4.5, and four of them drive it back, worth 2.
    assert threats.expected_loss(ours, ours.hex) == (9 * 450 + 4 * 200) // 6 * 60 // 100
    assert threats.expected_loss(ours, at(10, 5)) == 0
    # If it is sure to be surrounded, those four rolls take all its 4 points, and its death is worth 6.
    threats = ThreatMap(game.view(1), replace(HARD_WEIGHTS, encirclement=100))
    assert threats.expected_loss(ours, ours.hex) == (2 * 450 + 4 * (4 * 450 + 600 + 200)) // 6 * 60 // 100


@pytest.mark.rule("BW-47")
def test_the_reply_counts_a_helicopters_walk_and_its_flight():
    game = position(blue(INFANTRY, 30, 10), *(red(AIR_CAVALRY, 10, y) for y in (20, 21, 22)), sight="off", bundled=True)
    threats, ours = ThreatMap(game.view(1), HARD_WEIGHTS), unit(game, 30, 10)
    # It walks 4 hexes and flies 5, to the hex beside its target.
    assert threats.expected_loss(ours, at(10, 12)) > 0
    assert threats.expected_loss(ours, at(10, 9)) == 0


@pytest.mark.rule("BW-47")
def test_hard_walks_and_then_flies_to_a_battle():
    units = *(blue(AIR_CAVALRY, x, 10) for x in (9, 10, 11)), red(INFANTRY, 10, 18)
    game = position(*units, sight="off", bundled=True)
    phase(game, player(HARD))
    assert combat.retreat_hexes(game.state, unit(game, 10, 18)) == []


def test_hard_sends_helicopters_to_a_city_that_is_turns_away():
    units = *(blue(AIR_CAVALRY, 30, y) for y in (19, 20, 21)), red(INFANTRY, 2, 20)
    game = position(*units, terrain={(57, 20): Terrain.CITY}, sight="off", bundled=True)
    turn(game, HARD)
    assert sum(distance(each.hex, at(57, 20)) < 15 for each in game.state.army(1)) == 1


@pytest.mark.rule("BW-26")
@pytest.mark.parametrize(
    ("mark", "round_", "goes"), [(BLUE_ENTRY, 3, True), (RED_ENTRY, 4, True), (BLUE_ENTRY, 29, False)]
)
def test_hard_stands_where_reinforcements_are_to_come_in(mark, round_, goes):
    units = blue(Kind.AIR_ASSAULT, 20, 20), red(INFANTRY, 59, 39)
    game = position(*units, marks={(5, 5): mark}, phase="advance", sight="off")
    game.state.round = round_
    phase(game, player(HARD))
    assert (xy_of(game, Kind.AIR_ASSAULT) == (5, 5)) == goes


@pytest.mark.rule("BW-79")
def test_hard_leaves_the_defender_no_retreat():
    game = position(*(blue(AIR_CAVALRY, x, 3) for x in (5, 6, 7)), red(INFANTRY, 10, 20), sight="off")
    phase(game, player(HARD))
    assert combat.retreat_hexes(game.state, unit(game, 10, 20)) == []


@pytest.mark.rule("BW-48")
def test_hard_strikes_and_is_back_in_its_cities_in_the_same_turn():
    homes = [(5, 5), (9, 5), (13, 5)]
    enemies = red(FA, 10, 25), red(INFANTRY, 50, 30)
    game = position(
        *(blue(AIR_CAVALRY, *home) for home in homes), *enemies, terrain=dict.fromkeys(homes, Terrain.CITY), sight="off"
    )
    turn(fix_dice(game), HARD)
    assert xy_of(game, FA, 2) is None
    assert {each.hex for each in game.state.army(1)} == {at(*home) for home in homes}


@pytest.mark.rule("BW-48")
def test_hard_brings_up_helicopters_of_short_range_with_both_flights():
    units = blue(AIR_CAVALRY, 10, 2), blue(AIR_CAVALRY, 10, 3), red(INFANTRY, 10, 22)
    game = position(*units, terrain={(10, 2): Terrain.CITY}, sight="off", bundled=True)
    turn(game, HARD)
    garrison, spare = sorted(each.hex for each in game.state.army(1))
    assert garrison == at(10, 2)
    # One flight is five hexes.
    assert distance(spare, at(10, 22)) < 19 - 5


@pytest.mark.parametrize(("enemy", "inside"), [((20, 15), 2), ((59, 39), 1)])
def test_hard_fills_a_city_that_the_enemy_can_reach(enemy, inside):
    city = dict.fromkeys([(20, 10), (20, 11)], Terrain.CITY)
    units = blue(AIR_CAVALRY, 5, 5), blue(AIR_CAVALRY, 6, 5), red(INFANTRY, *enemy)
    game = position(*units, terrain=city, phase="advance", sight="off")
    phase(game, player(HARD))
    assert sum(unit(game, *place) is not None for place in city) == inside


def test_hard_leaves_a_city_that_would_cost_the_unit():
    for guns, taken in ((0, True), (5, False)):
        enemies = [red(FA, 18 + n, 15) for n in range(guns)]
        game = position(
            blue(AIR_CAVALRY, 20, 2), *enemies, terrain={(20, 10): Terrain.CITY}, phase="advance", sight="off"
        )
        phase(game, player(HARD))
        assert (distance(at(*xy_of(game, AIR_CAVALRY)), at(20, 10)) == 0) == taken


def test_hard_breathes_while_it_plans():
    breaths, game = [], position(blue(AIR_CAVALRY, 5, 5), red(INFANTRY, 5, 15))
    player(HARD).choose(game.view(1), lambda: breaths.append(1))
    assert len(breaths) > 3


_PLACES = st.tuples(st.integers(0, 9), st.integers(0, 9))


@pytest.mark.long
@pytest.mark.parametrize("level", [EASY, HARD])
@settings(max_examples=15)
@given(
    units=st.dictionaries(_PLACES, st.tuples(st.sampled_from([blue, red]), st.sampled_from(Kind)), min_size=8),
    terrain=st.dictionaries(_PLACES, st.sampled_from([t for t in Terrain if t != Terrain.ROAD]), min_size=30),
    known=st.lists(_PLACES),
    hidden=st.lists(_PLACES),
    weather_kind=st.sampled_from([Weather.FAIR, *Weather]),
    zoc=st.sampled_from(["loose", "full", "off"]),
)
def test_a_level_is_never_illegal_in_random_positions(level, units, terrain, known, hidden, weather_kind, zoc):
    placed = [side(kind, *place) for place, (side, kind) in units.items()]
    game = position(
        *placed,
        terrain=terrain,
        marks=dict.fromkeys(known, MINES),
        mines=hidden,
        weather=weather_kind,
        zoc=zoc,
        aircraft=True,
    )
    computer = player(level)
    while game.round < 4 and not game.result:
        assert len(phase(game, computer)) <= 3 * len(units)


@pytest.mark.long
@pytest.mark.parametrize(("better", "worse"), [(EASY, "random"), (DEFAULT, EASY), (HARD, DEFAULT)])
def test_a_level_beats_the_one_below_in_two_of_three_games_in_the_fog_with_aircraft(better, worse):
    wins = 0
    for seed, seat in product((1, 2, 3), (1, 2)):
        names = (better, worse) if seat == 1 else (worse, better)
        # Seated as people, or two computers would lift the fog.
        match = new_match(names, seed, ("random", "random"), skill="rookie", aircraft=True, turns=15)
        assert match.game.state.settings.sight == "full"
        wins += match.play_out().winners == (seat,)
    assert wins >= 4
