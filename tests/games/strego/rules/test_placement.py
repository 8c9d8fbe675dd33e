"""Where goods go, and how a city is founded."""

import pytest

from formats.strego import Terrain
from games.strego.rules import board, economy, placement
from games.strego.rules.board import Thing
from games.strego.rules.events import Placed, Refunded
from games.strego.rules.figures import Good
from tests.games.strego.rules.support import (
    add_city,
    add_unit,
    assert_refused,
    at,
    build,
    new_game,
    next_round,
    play,
    player,
    set_terrain,
    start_placement,
    thing_at,
    unit_at,
)

rule = pytest.mark.rule
SEA, RIVER, GRASS, WOOD, MOUNTAIN, DESERT = Terrain


def allowed(game, good, x, y):
    return not placement.why_not_here(game.state, good, x, y)


@rule("SG-50")
def test_goods_come_to_hand_in_order_and_the_phase_ends_by_itself():
    order = [
        "mill",
        "fishery",
        "sawmill",
        "plantation",
        "mine",
        "crop",
        "field",
        "district",
        "church",
        "main",
        "wall",
        "road",
        "soldier",
        "knight",
    ]
    game = new_game()
    add_city(game, 10, 10)
    for x, terrain in enumerate((SEA, WOOD, MOUNTAIN)):
        set_terrain(game, x, 70, terrain)
    game.state.change_player(1, funds=50_000)
    play(game, *(f"buy {word}" for word in reversed(order)), "buy mill", "done")
    assert_refused(game, "done")
    seen = []
    while game.phase == "placement":
        good, left = placement.in_hand(game.state)
        seen.append((good.word, left))
        game.apply(game.legal_actions()[0])
    assert seen == [("mill", 2)] + [(word, 1) for word in order]
    assert game.to_move == 2


@rule("SG-10", "SG-20", "SG-51", "SG-53", "SG-57")
@pytest.mark.parametrize(
    ("good", "terrains"),
    [
        (Good.FIELD, {GRASS}),
        (Good.CROP, {GRASS}),
        (Good.MILL, {GRASS}),
        (Good.FISHERY, {GRASS, WOOD}),
        (Good.PLANTATION, {GRASS, WOOD}),
        (Good.SAWMILL, {WOOD}),
        (Good.MINE, {MOUNTAIN}),
        (Good.DISTRICT, {GRASS, WOOD, DESERT}),
        (Good.ROAD, {GRASS, WOOD, DESERT, RIVER}),
    ],
)
def test_each_good_has_its_terrains(good, terrains):
    game = new_game()
    for terrain in Terrain:
        set_terrain(game, terrain, 5, terrain)
        set_terrain(game, terrain, 4, SEA)
    assert {terrain for terrain in Terrain if allowed(game, good, int(terrain), 5)} == terrains


@rule("SG-11", "SG-20")
@pytest.mark.parametrize("water", [SEA, RIVER])
def test_a_fishery_shares_a_side_with_water_and_the_map_does_not_wrap(water):
    game = start_placement(new_game(), Good.FISHERY)
    set_terrain(game, 119, 5, water)
    assert [str(action) for action in game.legal_actions()] == ["place 119,4", "place 118,5", "place 119,6"]
    for off in ("120,4", "-1,4", "0,80", "0,-1"):
        assert_refused(game, f"place {off}", "not on the map")


@rule("SG-16", "SG-51", "SG-60")
def test_a_facility_needs_a_bare_tile_and_cannot_be_skipped():
    game = start_placement(new_game(), Good.MILL)
    build(game, 6, 5, Thing.LEVELLED)
    add_unit(game, 7, 5)
    play(game, "place 5,5")
    assert thing_at(game, 5, 5) == (Thing.MILL, 1)
    assert_refused(game, "place 5,5", "here already")
    assert_refused(game, "place 6,5", "here already")
    assert_refused(game, "place 7,5", "unit stands")
    assert_refused(game, "skip", "cannot be skipped")
    assert_refused(game, "skip all", "cannot be skipped")


@rule("SG-51")
def test_a_facility_without_a_site_is_refunded():
    game = new_game()
    add_city(game, 10, 10, owner=2)
    set_terrain(game, 13, 10, WOOD)
    set_terrain(game, 30, 30, WOOD)
    events = play(game, "buy sawmill", "buy sawmill", "buy mine", "done", "place 30,30")
    assert events[1:3] == [Refunded(Good.SAWMILL, 1800), Refunded(Good.MINE, 3000)]
    assert (player(game).funds, game.to_move) == (3500, 2)


@rule("SG-52", "SG-54", "SG-55", "SG-105")
def test_a_first_city_takes_48_districts_costs_11700_and_nets_11_per_cent():
    game = new_game()
    game.state.change_player(1, funds=11_700)
    play(game, *["buy district"] * 48, "buy church", "buy main building", "tax 25", "done")
    tiles = ["{},{}".format(*board.xy(tile)) for tile in board.around(at(10, 10), 2)]
    assert play(game, *(f"place {tile}" for tile in tiles))[0] == Placed(Good.DISTRICT, at(8, 8), levelled=True)
    play(game, *(f"place {tile} {n % 3 + 1}" for n, tile in enumerate(tiles) if tile not in ("10,10", "11,11")))
    play(game, "place 11,11", "place 10,10")
    assert (game.state.cities(1), player(game).funds, sum(player(game).unplaced)) == ([at(10, 10)], 0, 0)
    assert economy.accounts(game.state, 1).net == 1437 - 143


@rule("SG-14", "SG-53")
def test_what_levelling_clears():
    game = start_placement(new_game(), Good.DISTRICT, 9)
    own = [(what, 1) for what in (Thing.MILL, Thing.DISTRICT, Thing.CHURCH, Thing.WALL)]
    for what in (*own, (Thing.ROAD, 0), (Thing.RUIN, 0)):
        build(game, 5, 5, *what)
        play(game, "place 5,5")
        assert thing_at(game, 5, 5) == (Thing.LEVELLED, 0)
    for what in (*((what, 2) for what, _ in own), (Thing.MAIN, 1)):
        build(game, 5, 5, *what)
        assert_refused(game, "place 5,5", "cannot be levelled")
    for landmark in ("66,38", "64,36", "90,22", "89,21"):
        assert_refused(game, f"place {landmark}", "cannot be levelled")


@rule("SG-16", "SG-18", "SG-54", "SG-57")
@pytest.mark.parametrize(
    ("good", "looks", "owner"), [(Good.DISTRICT, 3, 1), (Good.WALL, 8, 1), (Good.ROAD, 8, 0), (Good.CHURCH, 1, 1)]
)
def test_versions_and_shapes_on_levelled_ground(good, looks, owner):
    game = start_placement(new_game(), good)
    if good in (Good.WALL, Good.CHURCH):
        assert_refused(game, "place 5,5", "Level the ground")
    build(game, 5, 5, Thing.LEVELLED)
    assert_refused(game, "place 5,5 0", "no version")
    assert_refused(game, f"place 5,5 {looks + 1}", "no version")
    play(game, f"place 5,5 {looks}")
    assert (thing_at(game, 5, 5), game.state.looks[at(5, 5)]) == ((Thing[good.name], owner), looks - 1)


@rule("SG-54", "SG-55")
@pytest.mark.parametrize(
    ("flaw", "reason"),
    [
        ((12, 12, Thing.LEVELLED), "two full rings"),
        ((11, 10, Thing.DISTRICT, 2), "two full rings"),
        ((12, 9, Thing.WALL, 1), "two full rings"),
        ((8, 8, Thing.DISTRICT, 1), "needs a church"),
        ((10, 10, Thing.NOTHING), "Level the ground"),
    ],
)
def test_a_main_building_needs_its_rings_and_church(flaw, reason):
    game = start_placement(new_game(), Good.MAIN)
    add_city(game, 10, 10, finished=False)
    build(game, 13, 10, Thing.CHURCH, 1)
    assert allowed(game, Good.MAIN, 10, 10)
    build(game, *flaw)
    assert_refused(game, "place 10,10", reason)


@rule("SG-56")
@pytest.mark.parametrize(("x", "y"), [(10, 10), (30, 10), (66, 38), (90, 22)])
def test_main_buildings_keep_seven_apart(x, y):
    for apart in (6, 7, 20):
        game = new_game()
        add_city(game, 10, 10)
        add_city(game, 30, 10, owner=2)
        add_city(game, x + 6, y + apart, finished=False)
        assert allowed(game, Good.MAIN, x + 6, y + apart) == (apart >= 7)


@rule("SG-58", "SG-63")
def test_troops_muster_on_levelled_ground_within_four_and_move_at_once():
    game = start_placement(new_game(), Good.SOLDIER)
    add_city(game, 10, 10)
    for x, y in ((14, 14), (15, 10), (13, 10)):
        build(game, x, y, Thing.LEVELLED)
    build(game, 13, 11, Thing.WALL, 1)
    assert_refused(game, "place 15,10", "within 4")
    assert_refused(game, "place 13,11", "Level")
    assert_refused(game, "place 13,12", "Level")
    play(game, "place 14,14")
    assert_refused(game, "place 14,14", "unit stands")
    play(game, "place 13,10", "step 14,14 south")
    assert (unit_at(game, 14, 15).strength, unit_at(game, 14, 15).mp) == (20, 25)
    assert allowed(game, Good.KNIGHT, 14, 14)


@rule("SG-59")
def test_skipped_goods_wait_for_the_next_round():
    game = new_game()
    play(game, *["buy district"] * 3, "buy road", "buy road", "done", "skip")
    assert placement.in_hand(game.state) == (Good.DISTRICT, 2)
    play(game, "place 5,5", "skip", "skip all")
    assert game.to_move == 2
    next_round(game)
    play(game, "done")
    assert (placement.in_hand(game.state), player(game).unplaced[Good.ROAD]) == ((Good.DISTRICT, 2), 2)


@rule("SG-60")
@pytest.mark.parametrize("good", [Good.MILL, Good.DISTRICT, Good.ROAD])
def test_nothing_goes_within_three_of_anothers_main_building(good):
    game = start_placement(new_game(), good)
    add_city(game, 10, 10, owner=2)
    add_city(game, 30, 10)
    assert_refused(game, "place 13,13", "too near")
    assert len(play(game, "place 14,13", "place 33,13")) == 3


@rule("SG-60")
def test_placing_makes_no_contact():
    game = start_placement(new_game(), Good.KNIGHT, 1)
    add_city(game, 10, 10)
    build(game, 14, 10, Thing.LEVELLED)
    build(game, 14, 9, Thing.MILL, 2)
    add_unit(game, 15, 10, owner=2)
    play(game, "place 14,10")
    assert (len(game.state.units), thing_at(game, 14, 9)) == (2, (Thing.MILL, 2))


@rule("SG-61")
def test_a_damaged_city_counts_and_can_be_rebuilt():
    game = start_placement(new_game(), Good.DISTRICT)
    add_city(game, 10, 10)
    build(game, 11, 10, Thing.LEVELLED)
    assert (game.state.cities(1), economy.accounts(game.state, 1).city_taxes) == ([at(10, 10)], 880)
    play(game, "place 11,10")
    assert economy.accounts(game.state, 1).city_taxes == 920
