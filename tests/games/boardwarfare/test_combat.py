"""Tests of ground combat: odds, losses, retreats and routs."""

import pytest

from formats.boardwarfare import FORT, Terrain
from games.boardwarfare.rules import combat, weather
from games.boardwarfare.rules.events import Battle
from games.boardwarfare.rules.state import Morale
from games.boardwarfare.rules.stats import MP, Kind
from tests.games.boardwarfare.positions import (
    around,
    blue,
    events_of,
    fight,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
    xy_of,
)

GUN = blue(Kind.FIELD_ARTILLERY, 5, 2)


def targeting_phase(*units, **given):
    return position(*units, phase="targeting", **given)


@pytest.mark.rule("BW-70")
def test_a_unit_may_pick_one_enemy_in_range_over_any_terrain():
    units = blue(Kind.ARMOR, 5, 5), blue(Kind.SUPPLY, 5, 4), red(Kind.ARMOR, 5, 7), red(Kind.ARMOR, 5, 8)
    game = targeting_phase(*units, terrain={(5, 6): Terrain.MOUNTAIN})
    assert [str(action) for action in game.legal_actions()] == ["target 5,5 5,7", "done"]
    assert refusal(game, "target 5,5 5,8") == refusal(game, "target 5,5 5,4") == "There is no enemy in range there."
    assert events_of(play(game, "target 5,5 5,7", "cancel 5,5", "done"), Battle) == []


@pytest.mark.rule("BW-70")
def test_all_who_pick_a_target_fight_one_battle_and_battles_are_shuffled():
    units = (
        GUN,
        blue(Kind.INFANTRY, 5, 5),
        red(Kind.INFANTRY, 5, 6),
        blue(Kind.INFANTRY, 9, 5),
        red(Kind.INFANTRY, 9, 6),
    )
    lines = "target 5,2 5,6", "target 5,5 5,6", "target 9,5 9,6", "done"
    battles = [events_of(play(targeting_phase(*units, seed=seed), *lines), Battle) for seed in range(8)]
    assert {tuple(combat.odds_text(b.odds) for b in each) for each in battles} == {("3:1", "1:1"), ("1:1", "3:1")}


@pytest.mark.rule("BW-71", "BW-73")
@pytest.mark.parametrize(
    ("kind", "apart", "target", "attack"),
    [
        (Kind.ARMOR, 1, Kind.ARMOR, 6),
        (Kind.ARMOR, 2, Kind.ARMOR, 3),
        (Kind.FIELD_ARTILLERY, 6, Kind.ARMOR, 8),
        (Kind.ANTI_TANK, 1, Kind.ARMORED_CAVALRY, 8),
        (Kind.ANTI_TANK, 1, Kind.MECHANIZED_INFANTRY, 8),
        (Kind.ANTI_TANK, 2, Kind.SUPPLY, 4),
        (Kind.ANTI_TANK, 1, Kind.AIR_ASSAULT, 4),
    ],
)
def test_attack_by_distance_and_target(kind, apart, target, attack):
    game = targeting_phase(blue(kind, 5, 0), red(target, 5, apart))
    assert combat.attack(game.state, *game.state.units) == attack


@pytest.mark.rule("BW-72", "BW-74")
@pytest.mark.parametrize(
    ("attack", "kind", "strength", "terrain", "works", "odds"),
    [
        (4, Kind.INFANTRY, 4, Terrain.CLEAR, 0, "1:1"),
        (5, Kind.INFANTRY, 3, Terrain.CLEAR, 0, "1:1"),
        (6, Kind.INFANTRY, 3, Terrain.CLEAR, 0, "2:1"),
        (4, Kind.INFANTRY, 4, Terrain.LIGHT_WOODS, 0, "1:2"),
        (4, Kind.INFANTRY, 4, Terrain.CITY, 0, "1:2"),
        (4, Kind.INFANTRY, 4, Terrain.CITY, FORT, "1:4"),
        (1, Kind.INFANTRY, 4, Terrain.MOUNTAIN, 0, "1:6"),
        (6, Kind.INFANTRY, 1, Terrain.WATER, 0, "7:1"),
        (4, Kind.MEDIUM_BOMBER, 6, Terrain.CITY, FORT, "4:1"),
    ],
)
def test_odds_are_rounded_for_the_defender_and_clamped(attack, kind, strength, terrain, works, odds):
    units = blue(Kind.MARINE, 5, 5, strength=attack), red(kind, 5, 6, strength=strength)
    game = targeting_phase(*units, terrain={(5, 6): terrain}, works={(5, 6): works})
    assert combat.odds_text(combat.odds(game.state, [unit(game, 5, 5)], unit(game, 5, 6))) == odds


@pytest.mark.rule("BW-75", "BW-76", "BW-77", "BW-79")
@pytest.mark.parametrize(
    ("die", "attacker", "defender"),
    [
        (1, (6, 0, 1), (4, 1)),
        (2, (5, 0, 0), (5, 0)),
        (3, (6, 0, 0), (5, 1)),
        (4, (5, 1, 0), (6, 0)),
        (6, (4, 1, 0), (6, 0)),
    ],
)
def test_the_die_picks_losses_retreats_and_the_advance(die, attacker, defender):
    game = targeting_phase(blue(Kind.MARINE, 5, 5, mp=0), red(Kind.MARINE, 5, 6))
    fight(game, "5,5 5,6", die=die)
    one, other = game.state.units
    assert ((one.strength, one.morale, one.mp / MP), (other.strength, other.morale)) == (attacker, defender)
    assert (unit(game, 5, 5) is None, unit(game, 5, 6) is None) == (one.morale, other.morale)


@pytest.mark.rule("BW-78")
def test_an_attacker_out_of_the_targets_range_neither_suffers_nor_retreats():
    game = targeting_phase(GUN, blue(Kind.MARINE, 5, 5), red(Kind.MARINE, 5, 6))
    fight(game, "5,2 5,6", "5,5 5,6", die=6)  # 2:1: the attackers lose 40% and retreat.
    assert [(u.strength, u.morale) for u in game.state.army(1)] == [(4, Morale.STEADY), (4, Morale.RETREATED)]


@pytest.mark.rule("BW-79")
@pytest.mark.parametrize(
    ("others", "given", "escapes"),
    [
        ([], {}, True),
        ([red(Kind.SUPPLY, 5, 7)], {}, False),
        ([blue(Kind.SUPPLY, 5, 8)], {}, False),
        ([blue(Kind.SUPPLY, 5, 8)], {"zoc": "off"}, True),
        ([], {"terrain": {(5, 7): Terrain.WATER}}, False),
        ([], {"terrain": {(5, 7): Terrain.WATER}, "roads": [(5, 7)]}, True),
        ([], {"mines": [(5, 7)]}, False),
    ],
)
def test_a_unit_with_one_way_out(others, given, escapes):
    terrain = dict.fromkeys(set(around(5, 6)) - {(5, 7)}, Terrain.WATER) | given.get("terrain", {})
    game = targeting_phase(GUN, red(Kind.MARINE, 5, 6), *others, **given | {"terrain": terrain})
    fight(game, "5,2 5,6", die=1)
    assert xy_of(game, Kind.MARINE, 2) == ((5, 7) if escapes else None)


@pytest.mark.rule("BW-79")
def test_a_parked_aircraft_that_must_retreat_is_lost():
    game = targeting_phase(blue(Kind.ENGINEER, 5, 5), red(Kind.MEDIUM_BOMBER, 5, 6))
    fight(game, "5,5 5,6", die=3)
    assert game.state.army(2) == []


@pytest.mark.rule("BW-80")
@pytest.mark.parametrize(("roll", "morale"), [(19, Morale.ROUTED), (20, Morale.RETREATED)])
def test_a_retreat_costs_half_of_the_next_turn_and_a_rout_its_attack(roll, morale):
    game = targeting_phase(GUN, red(Kind.AIR_CAVALRY, 5, 6))
    fight(game, "5,2 5,6", die=1, per_cent=roll)  # 2:1
    skip_to(game, 2)
    fled = game.state.army(2)[0]
    assert (fled.morale, fled.mp, weather.air_range(game.state, fled)) == (morale, 2 * MP, 0)
    assert bool(combat.why_no_attack(fled)) == (morale == Morale.ROUTED)
    skip_to(game, 2)
    rested = game.state.army(2)[0]
    assert (rested.morale, rested.mp, weather.air_range(game.state, rested)) == (Morale.STEADY, 4 * MP, 30)


@pytest.mark.rule("BW-80")
def test_a_routed_unit_is_refused_a_target():
    game = targeting_phase(blue(Kind.ARMOR, 5, 5, morale=Morale.ROUTED), red(Kind.ARMOR, 5, 6))
    assert refusal(game, "target 5,5 5,6") == "A routed unit cannot attack."


@pytest.mark.rule("BW-80")
@pytest.mark.parametrize(("roll", "morale"), [(9, Morale.ROUTED), (10, Morale.RETREATED)])
def test_an_attacker_that_retreats_loses_phase_5_and_half_of_the_next_turn(roll, morale):
    game = targeting_phase(blue(Kind.INFANTRY, 5, 5), red(Kind.ENGINEER, 5, 6))
    fight(game, "5,5 5,6", die=4, per_cent=roll)
    assert [str(action) for action in game.legal_actions()] == ["done"]
    skip_to(game, 1)
    assert (game.state.army(1)[0].morale, game.state.army(1)[0].mp) == (morale, 2 * MP)


@pytest.mark.rule("BW-80")
def test_a_routed_unit_that_is_driven_back_again_stays_routed():
    game = targeting_phase(GUN, red(Kind.INFANTRY, 5, 6, morale=Morale.ROUTED))
    fight(game, "5,2 5,6", die=1, per_cent=99)  # 2:1, and a roll that routs nobody.
    assert unit(game, 5, 6) is None
    assert game.state.army(2)[0].morale == Morale.ROUTED


@pytest.mark.rule("BW-81")
@pytest.mark.parametrize(
    ("others", "terrain", "retreat_hexes"),
    [
        ([], {}, {(4, 7), (5, 7), (6, 7)}),
        ([], {(5, 5): Terrain.WOODS, (5, 7): Terrain.LIGHT_WOODS}, {(5, 7)}),
        ([], {(4, 6): Terrain.MOUNTAIN}, {(4, 6)}),
        ([red(Kind.SUPPLY, 7, 7), red(Kind.SUPPLY, 7, 6)], {}, {(6, 7)}),
        ([blue(Kind.SUPPLY, 5, 8), blue(Kind.SUPPLY, 3, 7)], {}, {(6, 7)}),
    ],
)
def test_the_retreat_seeks_cover_distance_and_friends(others, terrain, retreat_hexes):
    found = set()
    for seed in range(40):
        game = targeting_phase(
            GUN, red(Kind.INFANTRY, 5, 6), *others, terrain=terrain, zoc="off", sight="off", seed=seed
        )
        play(game, "target 5,2 5,6", "done")
        found.add(xy_of(game, Kind.INFANTRY, 2))
    assert found - {(5, 6)} == retreat_hexes
