"""Tests of movement on the ground and through the air."""

import pytest

from formats.boardwarfare import AIRFIELD, Terrain
from games.boardwarfare.rules import movement, weather
from games.boardwarfare.rules.events import Moved
from games.boardwarfare.rules.hexes import xy
from games.boardwarfare.rules.state import Morale, Weather
from games.boardwarfare.rules.stats import MP, Kind
from tests.games.boardwarfare.positions import (
    at,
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


def corridor(*open_places):
    """Return terrain in which column 5 and the given hexes are walled in by water."""
    walls = [(x, y) for x in range(2, 9) for y in range(20) if x != 5 and (x, y) not in open_places]
    return dict.fromkeys(walls, Terrain.WATER)


@pytest.mark.rule("BW-40")
def test_a_unit_takes_the_cheapest_path_as_far_as_it_can_and_may_move_again():
    game = position(blue(Kind.INFANTRY, 5, 5), terrain={(5, 6): Terrain.MOUNTAIN}, roads=[(6, 6), (6, 7)])
    assert [xy(step.end) for step in events_of(game.apply("move 5,5 5,7"), Moved, 1)] == [(6, 6), (6, 7), (5, 7)]
    game.apply("move 5,7 5,30")
    assert unit(game, 5, 9).mp == 0


@pytest.mark.rule("BW-41")
def test_there_is_no_free_first_step():
    for mp, reason in ((119, "It has too few MP for that."), (120, "")):
        game = position(blue(Kind.INFANTRY, 5, 5, mp=mp), terrain={(5, 6): Terrain.MOUNTAIN})
        assert refusal(game, "move 5,5 5,6") == reason


@pytest.mark.rule("BW-42")
def test_a_move_that_would_end_on_a_friend_stops_short():
    game = position(blue(Kind.CAVALRY, 5, 5), blue(Kind.SUPPLY, 5, 7), terrain=corridor())
    game.apply("move 5,5 5,7")
    assert unit(game, 5, 6).mp == 3.25 * MP
    assert refusal(game, "move 5,6 5,7") == "One of your own units is there."


@pytest.mark.rule("BW-42")
def test_an_enemy_bars_the_way():
    game = position(blue(Kind.ARMOR, 5, 5), red(Kind.SUPPLY, 5, 6), terrain=corridor(), zoc="off")
    assert refusal(game, "move 5,5 5,6 5,7") == "The way is blocked."


@pytest.mark.rule("BW-43")
def test_halvings_multiply_and_are_not_rounded():
    game = position(blue(Kind.ARMOR, 5, 5, rallying=True), turn=1, weather=Weather.RAIN)
    assert weather.allowance(game.state, unit(game, 5, 5)) / MP == 0.75


@pytest.mark.rule("BW-44", "BW-45")
@pytest.mark.parametrize(
    ("zoc", "mover", "enemy", "morale", "stopped"),
    [
        ("off", Kind.INFANTRY, Kind.ARMOR, Morale.STEADY, False),
        ("full", Kind.ARMOR, Kind.INFANTRY, Morale.STEADY, True),
        ("loose", Kind.INFANTRY, Kind.INFANTRY, Morale.RETREATED, True),
        ("loose", Kind.ARMOR, Kind.INFANTRY, Morale.STEADY, False),
        ("loose", Kind.ARMOR, Kind.AIR_ASSAULT, Morale.STEADY, True),
        ("full", Kind.INFANTRY, Kind.ARMOR, Morale.ROUTED, False),
        ("full", Kind.INFANTRY, Kind.FIGHTER, Morale.STEADY, False),
    ],
)
def test_who_is_stopped_by_whom(zoc, mover, enemy, morale, stopped):
    game = position(blue(mover, 5, 5), red(enemy, 6, 7, morale=morale), terrain=corridor((6, 7)), zoc=zoc)
    game.apply("move 5,5 5,9")
    assert xy_of(game, mover) == ((5, 6) if stopped else (5, 9))


@pytest.mark.rule("BW-45", "BW-46")
def test_the_stop_lasts_a_phase_and_one_may_go_from_zone_to_zone():
    game = position(blue(Kind.INFANTRY, 5, 5), red(Kind.INFANTRY, 6, 7))
    game.apply("move 5,5 5,6")
    assert "cannot move again" in refusal(game, "move 5,6 5,5")
    skip_to(game, 1, "advance")
    game.apply("move 5,6 5,7")
    assert (unit(game, 5, 7).mp, unit(game, 5, 7).stopped) == (2 * MP, True)


@pytest.mark.rule("BW-44")
def test_a_friend_does_not_lift_a_zone():
    game = position(blue(Kind.INFANTRY, 5, 5), blue(Kind.SUPPLY, 5, 6), red(Kind.INFANTRY, 6, 7), terrain=corridor())
    assert refusal(game, "move 5,5 5,6 5,7") == "It cannot pass your own unit in an enemy's zone of control."


@pytest.mark.rule("BW-46", "BW-76")
@pytest.mark.parametrize(
    ("left", "weather_kind", "mp"), [(1, Weather.FAIR, 3), (3, Weather.FAIR, 4), (1, Weather.RAIN, 2)]
)
def test_phase_5_has_the_unused_mp_and_the_advance_up_to_the_allowance(left, weather_kind, mp):
    game = position(
        blue(Kind.FIELD_ARTILLERY, 5, 5, mp=left * MP),
        red(Kind.INFANTRY, 5, 7),
        phase="targeting",
        weather=weather_kind,
    )
    fight(game, "5,5 5,7", die=1)  # 2:1 gives an advance of 2.
    assert unit(game, 5, 5).mp == mp * MP


@pytest.mark.rule("BW-47")
@pytest.mark.parametrize("base", [{}, {"terrain": {(5, 5): Terrain.CITY}}, {"works": {(5, 5): AIRFIELD}}])
def test_parachutists_need_a_base_and_helicopters_do_not(base):
    def flies(kind):
        game = position(blue(kind, 5, 5), **base)
        skip_to(game, 1)
        return not refusal(game, "fly 5,5 5,20")

    expected = {Kind.AIR_ASSAULT, Kind.AIR_CAVALRY} | ({Kind.AIRBORNE, Kind.RANGER} if base else set())
    assert set(filter(flies, Kind)) == expected


@pytest.mark.rule("BW-47", "BW-48", "BW-50")
def test_a_helicopter_flies_over_anything_once_in_each_moving_phase():
    game = position(
        blue(Kind.AIR_CAVALRY, 5, 0), red(Kind.ARMOR, 5, 3), terrain={(5, 5): Terrain.WATER}, mines=[(5, 6)]
    )
    game.apply("fly 5,0 5,39")
    assert (unit(game, 5, 30).strength, unit(game, 5, 30).mp) == (4, 4 * MP)
    assert refusal(game, "fly 5,30 5,31")
    assert refusal(game, "move 5,30 5,31")
    skip_to(game, 1, "advance")
    play(game, "move 5,30 5,31", "fly 5,31 5,10")
    assert unit(game, 5, 10)


@pytest.mark.rule("BW-48", "BW-50")
@pytest.mark.parametrize(("first", "again"), [([], True), (["fly 5,5 5,9"], False), (["move 5,5 5,6"], False)])
def test_a_parachutist_flies_once_a_turn_if_it_has_not_walked(first, again):
    game = position(blue(Kind.AIRBORNE, 5, 5), terrain=dict.fromkeys([(5, 5), (5, 6), (5, 9)], Terrain.CITY))
    skip_to(game, 1)
    play(game, *first)
    skip_to(game, 1, "advance")
    assert movement.can_fly(game.state, game.state.army(1)[0]) == again


@pytest.mark.rule("BW-49")
def test_a_flight_comes_down_on_the_last_legal_hex_and_sees_only_from_there():
    game = position(blue(Kind.AIR_CAVALRY, 5, 0), red(Kind.ARMOR, 5, 30), terrain={(5, 29): Terrain.WATER})
    game.apply("fly 5,0 5,30")
    assert unit(game, 5, 28)
    assert [game.view(1).seen[at(x, y)] for x, y in ((20, 28), (20, 14))] == [1, 0]
