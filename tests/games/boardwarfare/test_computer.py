"""Tests of the computer player at its default level."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retro
from formats.boardwarfare import AIRFIELD, FORT, MINES, Terrain
from games.boardwarfare.computer import Computer
from games.boardwarfare.rules.actions import Done, Fly, Land, Move, Target, Work
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing
from tests.games.boardwarfare.positions import around, at, blue, new_game, position, red, xy_of

INFANTRY, FA, ENGINEER = Kind.INFANTRY, Kind.FIELD_ARTILLERY, Kind.ENGINEER
MAPS = ("VALLEY", "COAST", "DESERT")
RIVER = {(20, y): Terrain.WATER for y in range(40)}


def phase(game, computer=None):
    """Let the computer play the phase to its end, and return its actions without the last."""
    computer = computer or Computer(Dice(1))
    actions = []
    while True:
        action = computer.choose(game.view(game.to_move), do_nothing)
        game.apply(action)
        if action == Done() or game.result:
            return actions
        actions.append(action)


def turns(game, count):
    """Let the computer play Blue for some turns while Red does nothing, and return its actions."""
    computer, actions, end = Computer(Dice(1)), [], game.round + count
    while game.round < end and not game.result:
        if game.to_move == 1 and game.phase != "purchase":
            actions += phase(game, computer)
        else:
            game.apply("done")
    return actions


def jobs(actions):
    return [action.job for action in actions if isinstance(action, Work)]


def new_match(map_, seed, players=("computer", "computer"), **options):
    game = retro.new_game("boardwarfare", map_, seed=seed, players=players, options=options)
    dice = [Dice.seeded(seed, f"seat {seat}") for seat in (1, 2)]
    seated = [
        Computer(own) if name == "computer" else RandomPlayer(BoardWarfare.legal_by_verb, own)
        for name, own in zip(players, dice, strict=True)
    ]
    return Match(game, seated)


@pytest.mark.rule("BW-110")
@pytest.mark.parametrize("aircraft", [False, True])
def test_it_spends_its_points_on_a_partly_random_mix(aircraft):
    armies = []
    for seed in range(3):
        game = new_game(aircraft=aircraft, skill="expert")
        armies.append(Counter(action.kind for action in phase(game, Computer(Dice(seed)))))
        assert game.state.side(1).points < game.state.figures.cost(1, ENGINEER)
    for army in armies:
        assert len(army) >= 10
        assert {FA, ENGINEER} <= set(army)
        assert max(army.values()) < army.total() / 3
        assert bool(AIRCRAFT & set(army)) == aircraft
    assert armies[0] != armies[1] != armies[2]


@pytest.mark.rule("BW-111", "BW-115")
def test_seeing_nobody_it_takes_a_city_by_a_far_bridge():
    game = position(blue(Kind.CAVALRY, 18, 5), terrain=RIVER | {(22, 5): Terrain.CITY}, roads=[(20, 25)])
    assert not game.view(1).army(2)
    moves = turns(game, 10)
    assert any(at(20, 25) in move.route for move in moves)
    assert game.state.cities[at(22, 5)] == 1


@pytest.mark.rule("BW-110")
def test_it_holds_a_city_while_an_enemy_is_near():
    game = position(blue(INFANTRY, 10, 10), red(INFANTRY, 10, 14), terrain={(10, 10): Terrain.CITY})
    turns(game, 3)
    assert xy_of(game, INFANTRY) == (10, 10)


@pytest.mark.rule("BW-111")
def test_fast_units_wait_for_the_army():
    army = [blue(INFANTRY, 2, y) for y in range(8, 14)]
    game = position(*army, blue(Kind.MECHANIZED_INFANTRY, 2, 14), red(INFANTRY, 58, 10), sight="off")
    turns(game, 8)
    foot = max(unit.hex % 60 for unit in game.state.army(1) if unit.kind == INFANTRY)
    assert foot >= 30
    assert xy_of(game, Kind.MECHANIZED_INFANTRY)[0] <= foot + 5


@pytest.mark.rule("BW-111")
def test_a_raider_does_not_draw_the_army_back():
    ours, theirs = ([side(INFANTRY, x, y) for y in range(8, 16)] for side, x in ((blue, 25), (red, 45)))
    game = position(*ours, *theirs, red(Kind.AIR_CAVALRY, 15, 12), sight="off")
    phase(game)
    assert all(unit.hex % 60 > 25 for unit in game.state.army(1))


@pytest.mark.rule("BW-111", "BW-112")
def test_artillery_comes_into_range_and_fires_in_both_phases():
    game = position(blue(FA, 10, 10), red(Kind.MARINE, 10, 18, strength=10))
    phase(game)
    gun = at(*xy_of(game, FA))
    assert distance(gun, at(10, 18)) in (5, 6)
    assert phase(game) == phase(game) == [Target(gun, at(10, 18))]


@pytest.mark.rule("BW-111")
def test_it_keeps_off_roads_near_enemies():
    game = position(blue(INFANTRY, 10, 10, mp=40), red(INFANTRY, 10, 15), roads=[(10, y) for y in range(11)], turn=1)
    phase(game)
    assert not game.state.ground.roads[at(*xy_of(game, INFANTRY))]


@pytest.mark.rule("BW-111")
@pytest.mark.parametrize(("gap", "crosses"), [(12, False), (35, True)])
def test_it_goes_round_known_mines_unless_that_is_very_far(gap, crosses):
    ground = RIVER | {(23, 10): Terrain.CITY}
    game = position(blue(Kind.MARINE, 17, 10), terrain=ground, marks={(19, y): MINES for y in range(gap)})
    moves = turns(game, 3)
    assert any(hex_ % 60 == 19 and hex_ // 60 < gap for move in moves for hex_ in move.route) == crosses
    assert any(hex_ % 60 >= 19 for move in moves for hex_ in move.route)


@pytest.mark.rule("BW-111")
def test_it_flies_to_a_far_city():
    game = position(blue(Kind.AIR_CAVALRY, 5, 5), terrain=RIVER | {(30, 5): Terrain.CITY})
    assert phase(game) == [Fly(at(5, 5), at(30, 5))]


@pytest.mark.rule("BW-112")
@pytest.mark.parametrize(("count", "reserve", "attacks"), [(1, 0, False), (2, 0, True), (2, 10, False), (3, 10, True)])
def test_it_needs_two_to_one_and_three_when_weaker(count, reserve, attacks):
    ours = [blue(INFANTRY, *place) for place in around(10, 10)[:count]]
    others = [red(Kind.MARINE, 50, 30, strength=reserve)] if reserve else []
    game = position(*ours, red(INFANTRY, 10, 10), *others, phase="targeting")
    assert len(phase(game)) == (count if attacks else 0)


@pytest.mark.rule("BW-112")
def test_out_of_the_targets_range_it_fires_at_any_odds():
    units = blue(Kind.ANTI_TANK, 10, 8), red(Kind.MARINE, 10, 10)
    game = position(*units, terrain={(10, 10): Terrain.MOUNTAIN}, phase="targeting", sight="off")
    assert phase(game) == [Target(at(10, 8), at(10, 10))]


@pytest.mark.rule("BW-110", "BW-112")
def test_it_closes_in_on_one_enemy_of_two():
    game = position(*(blue(INFANTRY, x, 10) for x in range(9, 13)), red(Kind.MARINE, 9, 13), red(Kind.MARINE, 12, 13))
    phase(game)
    phase(game)
    attacks = phase(game)
    assert len(attacks) >= 3
    assert len({attack.at for attack in attacks}) == 1


@pytest.mark.rule("BW-111")
def test_a_fighter_escorts_a_bomber_round_the_flak():
    fliers = blue(Kind.FIGHTER, 10, 10), blue(Kind.TACTICAL_BOMBER, 11, 10)
    guarded = red(Kind.ANTI_AIRCRAFT, 10, 22), red(INFANTRY, 10, 23)
    game = position(*fliers, *guarded, red(INFANTRY, 22, 10), phase="air", aircraft=True, sight="off")
    assert phase(game) == [Target(at(11, 10), at(22, 10)), Target(at(10, 10), at(22, 10))]


@pytest.mark.rule("BW-111")
def test_a_bomber_out_of_range_changes_base():
    units = blue(Kind.TACTICAL_BOMBER, 5, 10), red(INFANTRY, 40, 10)
    game = position(*units, works={(28, 10): AIRFIELD}, phase="air", aircraft=True, sight="off")
    assert phase(game) == [Land(at(5, 10), at(28, 10))]


@pytest.mark.rule("BW-113")
def test_an_engineer_bridges_the_river_that_it_crosses():
    game = position(blue(ENGINEER, 19, 10), terrain=RIVER | {(30, 10): Terrain.CITY})
    assert jobs(turns(game, 5)) == ["bridge"]
    assert game.state.cities[at(30, 10)] == 1


@pytest.mark.rule("BW-113")
@pytest.mark.parametrize(
    ("job", "others", "map_"),
    [
        ("fortify", [red(INFANTRY, 10, 16)], {}),
        ("mine", [red(INFANTRY, 10, 13)], {"roads": [(10, 10)]}),
        ("defuse", [], {"marks": {(10, 10): MINES}}),
        ("road", [], {"terrain": {(10, 10): Terrain.WOODS}}),
        ("airfield", [blue(Kind.FIGHTER, 10, 0), red(INFANTRY, 10, 30)], {}),
        (None, [red(INFANTRY, 10, 13)], {"terrain": {(10, 10): Terrain.CITY}}),
    ],
)
def test_an_engineer_works_with_the_mp_that_it_has_left(job, others, map_):
    game = position(blue(ENGINEER, 10, 10, mp=1), *others, sight="off", aircraft=True, **map_)
    assert jobs(phase(game)) == ([job] if job else [])
    assert bool(game.state.ground.works[at(10, 10)] & FORT) == (job == "fortify")


@pytest.mark.parametrize(("score", "flees"), [(0, False), (100, True)])
def test_a_beaten_army_that_leads_on_points_keeps_away(score, flees):
    game = position(blue(INFANTRY, 10, 10), red(Kind.MARINE, 10, 20), red(Kind.MARINE, 11, 20))
    game.state.side(1).score = score
    phase(game)
    assert (distance(at(*xy_of(game, INFANTRY)), at(10, 20)) > 10) == flees


def test_it_accepts_the_verdict():
    assert Computer(Dice(1)).choose(position(phase="verdict").view(1), do_nothing) == Done()


def test_it_breathes_while_it_plans_and_plans_anew_for_another_game():
    computer, breaths = Computer(Dice(1)), []
    first, second = (position(blue(INFANTRY, x, 5), blue(INFANTRY, x, 6), red(INFANTRY, x, 15)) for x in (5, 40))
    computer.choose(first.view(1), lambda: breaths.append(1))
    assert breaths
    assert [type(action) for action in phase(second, computer)] == [Move, Move]


_PLACES = st.tuples(st.integers(0, 9), st.integers(0, 9))


@settings(max_examples=25)
@given(
    units=st.dictionaries(_PLACES, st.tuples(st.sampled_from([blue, red]), st.sampled_from(Kind)), min_size=8),
    terrain=st.dictionaries(_PLACES, st.sampled_from([t for t in Terrain if t != Terrain.ROAD]), min_size=30),
    roads=st.lists(_PLACES),
    known=st.lists(_PLACES),
    hidden=st.lists(_PLACES),
    weather_kind=st.sampled_from([Weather.FAIR, *Weather]),
)
def test_it_is_never_illegal_in_random_positions(units, terrain, roads, known, hidden, weather_kind):
    placed = [side(kind, *place) for place, (side, kind) in units.items()]
    marks = dict.fromkeys(known, MINES)
    game = position(
        *placed, terrain=terrain, roads=roads, marks=marks, mines=hidden, weather=weather_kind, aircraft=True
    )
    computer = Computer(Dice(1))
    while game.round < 4 and not game.result:
        assert len(phase(game, computer)) <= 3 * len(units)


@pytest.mark.long
@pytest.mark.parametrize(
    ("map_", "options"),
    [
        ("VALLEY", {"skill": "rookie", "zoc": "off", "climate": "cold", "season": "winter", "aircraft": True}),
        ("COAST", {"skill": "average", "zoc": "full", "climate": "tropic", "season": "summer"}),
        ("DESERT", {"skill": "good", "climate": "desert", "season": "spring", "aircraft": True}),
        ("COAST", {"skill": "expert", "season": "fall", "sight": "partial", "sight_rule": "alternative"}),
        ("VALLEY", {"skill": "supreme", "aircraft": True}),
    ],
)
def test_two_computers_finish_thirty_turns(map_, options):
    match = new_match(map_, 1, **options)
    match.play_out()
    assert len(match.game.state.history) == 30


@pytest.mark.long
@pytest.mark.rule("BW-115")
def test_it_beats_random_in_the_fog():
    wins = 0
    for seed in range(20):
        players = ("random", "computer") if seed % 2 else ("computer", "random")
        rule = ("standard", "alternative")[seed // 2 % 2]
        match = new_match(MAPS[seed % 3], seed, players, sight="full", sight_rule=rule, aircraft=seed % 5 == 0)
        wins += match.play_out().winners == (players.index("computer") + 1,)
    assert wins >= 19


@pytest.mark.long
def test_each_colour_wins_its_share():
    winners = Counter(new_match(MAPS[seed % 3], seed).play_out().winners for seed in range(20))
    assert min(winners[1,], winners[2,]) >= 5, winners
