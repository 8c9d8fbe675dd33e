"""Tests of line of sight and of the weather."""

from collections import Counter

import pytest

from formats.boardwarfare import FORT, Terrain
from games.boardwarfare.rules import hexes, sight, weather
from games.boardwarfare.rules.events import Battle, Fired, Hurt, Moved
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import MP, Kind
from tests.games.boardwarfare.positions import (
    at,
    blue,
    events_of,
    fight,
    fix_dice,
    new_game,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
)

WOOD = {(5, 7): Terrain.WOODS}


def seen_down(game):
    return [y for y in range(6, 30) if game.view(1).seen[at(5, y)]]


@pytest.mark.rule("BW-55", "BW-60")
@pytest.mark.parametrize(
    ("option", "masked", "known"), [("off", False, True), ("partial", True, True), ("full", True, False)]
)
def test_the_three_settings(option, masked, known):
    game = position(
        blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.ARMOR, 5, 8), terrain=WOOD, sight=option, phase="targeting"
    )
    view = game.view(1)
    assert (not view.seen[at(5, 8)], bool(view.unit_at(at(5, 8))), not refusal(game, "target 5,5 5,8")) == (
        masked,
        known,
        known,
    )


@pytest.mark.rule("BW-55")
def test_a_friend_spots_and_two_computers_see_everything():
    units = blue(Kind.FIELD_ARTILLERY, 5, 5), blue(Kind.CAVALRY, 5, 12), red(Kind.ARMOR, 5, 8)
    assert not refusal(position(*units, terrain=WOOD, phase="targeting"), "target 5,5 5,8")
    assert all(new_game(sight="full", players=("computer", "computer")).view(1).seen)
    assert not any(new_game(sight="full", players=("computer", "random")).view(1).seen)


@pytest.mark.rule("BW-56", "BW-62")
@pytest.mark.parametrize(
    ("weather_kind", "reach", "mp", "fliers"),
    [
        (Weather.FAIR, 15, 4, [True, True, True]),
        (Weather.OVERCAST, 15, 4, [True, False, False]),
        (Weather.FOG, 3, 4, [False] * 3),
        (Weather.RAIN, 8, 2, [False] * 3),
        (Weather.SNOW, 4, 2, [False] * 3),
        (Weather.DUST_STORM, 4, 2, [False] * 3),
    ],
)
def test_what_the_weather_does(weather_kind, reach, mp, fliers):
    kinds = Kind.AIR_CAVALRY, Kind.AIRBORNE, Kind.FIGHTER, Kind.FIELD_ARTILLERY
    game = position(*(blue(kind, 5, y) for y, kind in enumerate(kinds)), weather=weather_kind, phase="air")
    for hex_ in (at(30, 20), at(0, 0), at(59, 39), at(59, 0), at(0, 39)):
        assert (sight.seen_from(game.state, hex_) == (hexes.distances(hex_) <= reach)).all()
    assert unit(game, 5, 3).mp == mp * MP
    assert [weather.air_range(game.state, unit(game, 5, y)) > 0 for y in range(3)] == fliers
    assert not refusal(game, "target 5,3 5,9")


@pytest.mark.rule("BW-57")
@pytest.mark.parametrize(("y", "last"), [(6, 20), (7, 6), (12, 11)])
def test_a_blocking_hex_hides_itself_and_all_behind_unless_adjacent(y, last):
    assert seen_down(position(blue(Kind.INFANTRY, 5, 5), terrain={(5, y): Terrain.HILLS})) == list(range(6, last + 1))


@pytest.mark.rule("BW-57")
@pytest.mark.parametrize(
    ("y", "woods", "seen"),
    [(4, [(7, 3)], True), (4, [(7, 4)], True), (4, [(7, 3), (7, 4)], False), (0, [(7, 0)], False)],
)
def test_a_line_along_an_edge_takes_the_clearer_side_that_is_on_the_map(y, woods, seen):
    game = position(blue(Kind.INFANTRY, 4, y), terrain=dict.fromkeys(woods, Terrain.WOODS))
    assert game.view(1).seen[at(8, y)] == seen


@pytest.mark.rule("BW-58")
@pytest.mark.parametrize(
    ("terrain", "last"), [({}, 14), ({(5, 5): Terrain.CITY}, 14), ({(5, 6): Terrain.CITY}, 6), (WOOD, 8)]
)
def test_the_alternative_rule_adds_up_to_100(terrain, last):
    game = position(blue(Kind.INFANTRY, 5, 5), terrain=terrain, sight_rule="alternative")
    assert seen_down(game) == list(range(6, last + 1))


@pytest.mark.rule("BW-59")
def test_what_a_move_uncovers_stays_seen_until_the_next_moving_phase():
    game = position(blue(Kind.ARMOR, 5, 5))
    play(game, "move 5,5 5,7", "move 5,7 5,4", "done", "done")
    assert seen_down(game)[-1] == 22
    game.apply("done")
    assert seen_down(game)[-1] == 19


@pytest.mark.rule("BW-59")
def test_a_hidden_enemy_ends_a_move_and_does_not_refuse_it():
    game = position(blue(Kind.ARMOR, 5, 5), red(Kind.INFANTRY, 5, 10), weather=Weather.FOG, zoc="off")
    game.apply("move 5,5 5,11")
    assert unit(game, 5, 9).mp == 2 * MP


@pytest.mark.rule("BW-60")
def test_steps_mines_and_forts_out_of_sight_are_not_shown():
    game = position(
        blue(Kind.ARMOR, 5, 8), red(Kind.INFANTRY, 5, 5), weather=Weather.FOG, mines=[(5, 10)], works={(5, 8): FORT}
    )
    events = fix_dice(game, mine=50).apply("move 5,8 5,10")
    assert [(step.start, step.end) for step in events_of(events, Moved, 2)] == [(at(5, 8), None)]
    assert (len(events_of(events, Hurt, 1)), events_of(events, Hurt, 2)) == (1, [])
    assert game.view(2).ground.works[at(5, 8)] == FORT
    skip_to(game, 2)
    game.apply("move 5,5 5,4")
    skip_to(game, 2, "advance")
    assert game.view(2).ground.works[at(5, 8)] == 0


@pytest.mark.rule("BW-55", "BW-60")
def test_an_attacker_hears_of_his_battle_with_a_hidden_unit_but_not_of_its_death():
    units = blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.INFANTRY, 5, 8, strength=1)
    events = fight(position(*units, terrain=WOOD, sight="partial", phase="targeting"), "5,5 5,8")
    assert [len(events_of(events, kind, seat)) for kind in (Battle, Hurt) for seat in (1, 2)] == [1, 1, 0, 1]


@pytest.mark.rule("BW-60")
def test_a_gun_in_sight_does_not_give_away_a_target_out_of_sight():
    game = position(blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.INFANTRY, 5, 3), weather=Weather.FOG, phase="air")
    events = play(game, "target 5,5 5,10", "done")
    assert [len(events_of(events, Fired, seat)) for seat in (1, 2)] == [1, 0]


@pytest.mark.rule("BW-61")
def test_seasons_last_seven_turns_and_the_weather_one():
    turns = (1, 7, 8, 15, 22, 28, 29)
    assert [weather.season(position(turn=n).state) for n in turns] == [
        "spring",
        "spring",
        "summer",
        "fall",
        "winter",
        "winter",
        "spring",
    ]
    assert weather.season(position(turn=9, season="fall").state) == "fall"
    game = position(weather=Weather.SNOW)
    skip_to(game, 2, "advance")
    assert game.state.weather == Weather.SNOW
    game.apply("done")
    assert game.state.weather == Weather.FAIR


@pytest.mark.rule("BW-61", "BW-63")
@pytest.mark.parametrize(
    ("climate", "season", "chances"),
    [
        ("temperate", "winter", [45, 20, 10, 5, 20, 0]),
        ("cold", "spring", [45, 20, 10, 10, 15, 0]),
        ("tropic", "summer", [40, 15, 5, 40, 0, 0]),
        ("desert", "fall", [85, 5, 0, 0, 0, 10]),
    ],
)
def test_the_chances_of_each_weather(climate, season, chances):
    game, drawn = new_game(climate=climate, season=season), Counter()
    for roll in range(100):
        weather.draw(fix_dice(game, per_cent=roll).state)
        drawn[game.state.weather] += 1
    assert [drawn[weather_kind] for weather_kind in Weather] == chances
