"""Moving, fighting, sieges and the castle."""

import pytest

from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Fought, Stepped, Taken
from games.strego.rules.figures import Good
from tests.games.strego.rules.support import (
    add_city,
    add_unit,
    assert_refused,
    at,
    build,
    movement_game,
    new_game,
    next_round,
    play,
    player,
    set_terrain,
    thing_at,
    unit_at,
)

rule = pytest.mark.rule
SEA, RIVER, GRASS, WOOD, MOUNTAIN, DESERT = Terrain


def strike(game, x, y, direction, times=1):
    """Strike so many blows, over as many rounds as it takes, and return the points left after each."""
    left = []
    for _ in range(times):
        if unit_at(game, x, y).mp < 10:
            next_round(game)
            play(game, "done")
        left.append(play(game, f"step {x},{y} {direction}")[0].left)
    return left


@rule("SG-57", "SG-62")
@pytest.mark.parametrize(
    ("terrain", "built", "owner", "mp"),
    [
        *[(terrain, Thing.NOTHING, 0, mp) for terrain, mp in ((GRASS, 5), (WOOD, 10), (DESERT, 10), (MOUNTAIN, 20))],
        *[(terrain, Thing.ROAD, 0, 1) for terrain in (GRASS, RIVER, WOOD)],
        *[(DESERT, built, 0, 5) for built in (Thing.LEVELLED, Thing.RUIN)],
        *[(WOOD, built, 1, 5) for built in (Thing.DISTRICT, Thing.CHURCH)],
        (MOUNTAIN, Thing.MINE, 1, 20),
        (WOOD, Thing.SAWMILL, 2, 10),
    ],
)
def test_what_a_step_costs(terrain, built, owner, mp):
    game = movement_game()
    set_terrain(game, 6, 5, terrain)
    build(game, 6, 5, built, owner)
    add_unit(game, 5, 5)
    play(game, "step 5,5 east")
    assert unit_at(game, 6, 5).mp == 50 - mp


@rule("SG-11", "SG-14", "SG-16", "SG-18", "SG-62")
def test_what_is_closed():
    game = movement_game()
    for x, y in ((5, 5), (119, 0), (119, 1), (63, 38)):
        add_unit(game, x, y)
    set_terrain(game, 5, 4, SEA)
    set_terrain(game, 6, 5, RIVER)
    build(game, 4, 5, Thing.MAIN, 1)
    for shape in range(8):
        game.state.build(at(5, 6), Thing.WALL, 1, shape)
        assert_refused(game, "step 5,5 south", "blocked")
    for step in ("5,5 north", "5,5 east"):
        assert_refused(game, f"step {step}", "water")
    for step in ("5,5 west", "119,0 south", "63,38 east"):
        assert_refused(game, f"step {step}", "blocked")
    for step in ("119,0 north", "119,0 east"):
        assert_refused(game, f"step {step}", "map ends")


@rule("SG-63", "SG-64")
def test_units_move_in_any_order_pay_in_full_and_get_back_only_mp():
    game = movement_game()
    add_unit(game, 5, 5, strength=33, mp=14)
    add_unit(game, 20, 5, kind=Good.SOLDIER)
    add_unit(game, 30, 5, owner=2)
    build(game, 8, 5, Thing.WALL, 2)
    play(game, "step 5,5 east", "step 20,5 north", "step 6,5 east")
    assert_refused(game, "step 7,5 north", "takes 5 MP; it has 4")
    assert_refused(game, "step 7,5 east", "takes 10 MP")
    assert_refused(game, "step 30,5 east", "no unit")
    assert_refused(game, "step 20,4 northeast")
    next_round(game)
    assert (unit_at(game, 7, 5).mp, unit_at(game, 7, 5).strength, unit_at(game, 20, 4).mp) == (50, 33, 30)


@rule("SG-66")
@pytest.mark.parametrize(
    ("mover", "other", "left"),
    [(60, 20, (1, 50)), (20, 60, (2, 50)), (60, 60, (2, 30)), (22, 21, (1, 12)), (1, 1, (2, 1))],
)
def test_the_stronger_lives_and_loses_half_the_others_strength(mover, other, left):
    game = movement_game()
    add_unit(game, 5, 5, strength=mover)
    add_unit(game, 7, 5, owner=2, strength=other)
    play(game, "step 5,5 east")
    assert [(survivor.owner, survivor.strength) for survivor in game.state.units] == [left]


@rule("SG-65", "SG-67", "SG-68")
def test_contact_is_free_and_goes_fights_captures_conquest():
    game = movement_game()
    add_unit(game, 5, 5)
    add_unit(game, 7, 6, owner=2)
    add_unit(game, 7, 5, owner=2, strength=20)
    build(game, 6, 4, Thing.MAIN, 2)
    for x, y in ((6, 6), (6, 5), (7, 4)):
        build(game, x, y, Thing.MILL, 2)
    assert [type(event) for event in play(game, "step 5,5 east")] == [Stepped, Fought, Taken, Taken, Taken]
    assert [thing_at(game, *tile)[1] for tile in ((6, 6), (6, 5), (6, 4), (7, 4))] == [1, 1, 1, 2]
    assert (unit_at(game, 6, 5).mp, unit_at(game, 7, 6).strength) == (45, 60)
    next_round(game)
    assert (player(game).accounts.gross, player(game, 2).accounts.gross) == (800, 400)


@rule("SG-65")
def test_fights_go_clockwise_from_north_and_the_dead_take_nothing():
    game = movement_game()
    add_unit(game, 5, 5)
    for x, y, strength in ((6, 6, 10), (7, 5, 55), (6, 4, 20)):
        add_unit(game, x, y, owner=2, strength=strength)
    build(game, 6, 5, Thing.MILL, 2)
    play(game, "step 5,5 east")
    assert [(left.tile, left.strength) for left in game.state.units] == [(at(6, 6), 10), (at(7, 5), 30)]
    assert thing_at(game, 6, 5) == (Thing.MILL, 2)


@rule("SG-68", "SG-70")
def test_razing_a_way_in_conquers_the_city_and_its_grounds():
    game = movement_game(3)
    add_city(game, 10, 10, owner=2)
    outside = {(13, 13): (Thing.WALL, 2), (14, 10): (Thing.WALL, 2), (13, 9): (Thing.MILL, 2), (13, 8): (Thing.WALL, 3)}
    for tile, what in outside.items():
        build(game, *tile, *what)
    game.state.build(at(12, 12), Thing.DISTRICT, 2, look=2)
    add_unit(game, 7, 10)
    add_unit(game, 12, 12, owner=2)
    play(game, "step 7,10 east", "step 7,10 east", "step 8,10 east")
    assert game.state.cities(2) == [at(10, 10)]
    play(game, "step 8,10 east")
    assert (game.state.cities(1), game.state.cities(2)) == ([at(10, 10)], [])
    assert [thing_at(game, *tile)[1] for tile in outside] == [1, 2, 2, 3]
    assert (game.state.placed(1, Good.DISTRICT), thing_at(game, 8, 8)) == (21, (Thing.CHURCH, 1))
    assert (unit_at(game, 12, 12).owner, game.state.looks[at(12, 12)]) == (2, 2)
    assert (unit_at(game, 9, 10).strength, unit_at(game, 9, 10).mp) == (50, 20)


@rule("SG-69")
def test_a_push_on_a_unit_or_a_main_building_makes_contact_without_wear():
    game = movement_game()
    add_unit(game, 5, 5)
    add_unit(game, 6, 5, owner=2, kind=Good.SOLDIER)
    build(game, 6, 5, Thing.DISTRICT, 2)
    play(game, "step 5,5 east")
    assert (unit_at(game, 6, 5), thing_at(game, 6, 5)) == (None, (Thing.DISTRICT, 2))
    build(game, 5, 4, Thing.MAIN, 2)
    play(game, "step 5,5 north")
    assert (unit_at(game, 5, 5).strength, unit_at(game, 5, 5).mp, thing_at(game, 5, 4)) == (50, 30, (Thing.MAIN, 1))


@rule("SG-69", "SG-70")
def test_a_dying_blow_on_the_last_district_fells_the_city():
    game = movement_game()
    build(game, 10, 10, Thing.MAIN, 2)
    for x, y in ((8, 10), (7, 11), (8, 8)):
        build(game, x, y, Thing.DISTRICT if y > 8 else Thing.CHURCH, 2)
    build(game, 7, 9, Thing.CHURCH, 2)
    add_unit(game, 7, 10, strength=8)
    play(game, "step 7,10 north")
    assert (thing_at(game, 7, 9), game.state.cities(2)) == ((Thing.LEVELLED, 0), [at(10, 10)])
    assert play(game, "step 7,10 east")[-1] == CityRazed(at(10, 10), 2)
    assert (thing_at(game, 10, 10), thing_at(game, 8, 8), game.state.units) == (
        (Thing.LEVELLED, 0),
        (Thing.CHURCH, 2),
        (),
    )


@rule("SG-71", "SG-72")
def test_a_knight_breaks_a_wall_in_seven_blows_and_a_soldier_dies_at_it():
    game = movement_game()
    build(game, 6, 5, Thing.WALL, 2)
    add_unit(game, 5, 5)
    assert strike(game, 5, 5, "east", 7) == [240, 185, 135, 90, 50, 15, 0]
    assert (thing_at(game, 6, 5), unit_at(game, 5, 5).strength) == ((Thing.LEVELLED, 0), 25)
    build(game, 6, 5, Thing.WALL, 2)
    add_unit(game, 7, 5, kind=Good.SOLDIER)
    assert (strike(game, 7, 5, "west", 4), unit_at(game, 7, 5)) == ([280, 265, 255, 250], None)


@rule("SG-72")
def test_damage_is_each_players_own_and_for_one_segment():
    game = movement_game(3)
    build(game, 6, 5, Thing.WALL, 3)
    build(game, 4, 5, Thing.WALL, 3)
    build(game, 8, 6, Thing.MAIN, 3)
    add_unit(game, 5, 5)
    add_unit(game, 7, 5, owner=2)
    assert [strike(game, 5, 5, way) for way in ("east", "west", "east")] == [[240], [245], [250]]
    play(game, "done", "done")
    assert (strike(game, 7, 5, "west"), player(game).damage) == ([240], 50)
    play(game, "step 7,5 east")
    assert (thing_at(game, 6, 5), player(game).damage) == ((Thing.WALL, 2), 0)


@rule("SG-3", "SG-73")
def test_only_a_player_with_a_unit_has_a_movement_phase():
    game = new_game()
    add_unit(game, 5, 5)
    seen = []
    for _ in range(3):
        play(game, "done")
        seen.append((game.round, game.to_move, game.phase))
    assert seen == [(1, 1, "movement"), (1, 2, "status"), (2, 1, "status")]


@rule("SG-75", "SG-76")
def test_the_castle_takes_16_knights_of_any_players_at_any_part():
    game = movement_game()
    for n in range(15):
        game.state.to_move = seat = n % 2 + 1
        add_unit(game, 88, 21 + n % 3, owner=seat, mp=120)
        assert strike(game, 88, 21 + n % 3, "east", 12)[-1] == 6000 - 390 * (n + 1)
    assert game.state.units == ()
    add_unit(game, 90, 24)
    assert strike(game, 90, 24, "north", 3) == [90, 35, 0]
    assert game.state.tiles_of(Thing.RUIN) == board.around(at(90, 22), 1)


@rule("SG-76", "SG-77")
def test_the_black_knight_neither_mends_nor_strikes_back():
    game = movement_game()
    add_unit(game, 88, 22)
    strike(game, 88, 22, "east")
    for _ in range(5):
        next_round(game)
    assert (game.state.castle, [left.strength for left in game.state.units]) == (5940, [55])
