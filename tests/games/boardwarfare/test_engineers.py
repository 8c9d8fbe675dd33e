"""Tests of Engineers and mines."""

import pytest

from formats.boardwarfare import AIRFIELD, FORT, MINES, ROAD, RUBBLE, Terrain
from games.boardwarfare.rules.actions import JOBS
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import MP, Kind
from tests.games.boardwarfare.positions import (
    around,
    at,
    blue,
    fight,
    fix_dice,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
)

ENGINEER, HERE = blue(Kind.ENGINEER, 5, 5), at(5, 5)
NORTH, SOUTH = 1 << 1, 1 << 4


@pytest.mark.rule("BW-100", "BW-102")
@pytest.mark.parametrize(
    ("terrain", "given", "jobs"),
    [
        (Terrain.CLEAR, {}, "road airfield fortify mine"),
        (Terrain.MOUNTAIN, {}, "road fortify mine"),
        (Terrain.WATER, {}, "bridge"),
        (Terrain.WATER, {"roads": [(5, 5)]}, "demolish mine"),
        (
            Terrain.CLEAR,
            {"roads": [(5, 5)], "works": {(5, 5): FORT | AIRFIELD}, "marks": {(5, 5): MINES}},
            "demolish defuse",
        ),
    ],
)
def test_what_can_be_built_where(terrain, given, jobs):
    game = position(ENGINEER, terrain={(5, 5): terrain}, **given)
    assert [job for job in JOBS if not refusal(game, f"work 5,5 {job}")] == jobs.split()


@pytest.mark.rule("BW-100", "BW-101")
def test_work_is_done_at_once_by_an_engineer_for_2_mp_or_the_rest():
    game = position(blue(Kind.ENGINEER, 5, 5, mp=100), blue(Kind.INFANTRY, 9, 9))
    assert "Only Engineers" in refusal(game, "work 9,9 mine")
    game.apply("work 5,5 fortify")
    assert unit(game, 5, 5).mp == 20
    game.apply("work 5,5 airfield")
    assert game.state.ground.works[HERE] == FORT | AIRFIELD
    assert "no MP" in refusal(game, "work 5,5 mine")


@pytest.mark.rule("BW-14", "BW-101")
def test_a_new_road_joins_its_neighbours_and_is_free_of_rubble():
    game = position(ENGINEER, roads=[(5, 4), (5, 6)], works={(5, 5): RUBBLE})
    game.apply("work 5,5 road")
    assert [game.state.ground.roads[at(5, y)] ^ ROAD for y in (4, 5, 6)] == [SOUTH, NORTH | SOUTH, NORTH]
    assert game.state.ground.works[HERE] == 0


@pytest.mark.rule("BW-101")
def test_a_bridge_joins_the_banks_and_carries_armor():
    river = dict.fromkeys([(5, 5), (4, 5), (6, 6), (6, 5)], Terrain.WATER)
    game = position(ENGINEER, blue(Kind.ARMOR, 5, 4), terrain=river)
    play(game, "work 5,5 bridge", "move 5,4 5,6")
    assert (game.state.ground.roads[HERE], unit(game, 5, 6).mp) == (ROAD | NORTH | SOUTH, 176)


@pytest.mark.rule("BW-14")
def test_rubble_goes_with_its_road():
    game = position(ENGINEER, roads=[(5, 5)], works={(5, 5): RUBBLE})
    game.apply("work 5,5 demolish")
    assert (game.state.ground.roads[HERE], game.state.ground.works[HERE]) == (0, 0)


@pytest.mark.rule("BW-102")
@pytest.mark.parametrize(("roads", "gap"), [([], 0), ([(5, 4)], 0), ([(5, 4), (6, 5)], 0), ([(5, 4), (5, 6)], 1)])
def test_a_lake_is_bridged_only_to_mend_a_gap(roads, gap):
    game = position(ENGINEER, terrain=dict.fromkeys([(5, 5), *around(5, 5)], Terrain.WATER), roads=roads)
    assert (not refusal(game, "work 5,5 bridge")) == gap


@pytest.mark.rule("BW-103")
@pytest.mark.parametrize(("kind", "left"), [(Kind.ENGINEER, 0), (Kind.INFANTRY, RUBBLE)])
@pytest.mark.parametrize("given", [{"roads": [(5, 6)]}, {"terrain": {(5, 6): Terrain.CITY}}])
def test_an_engineer_clears_rubble_in_passing(kind, left, given):
    game = position(blue(kind, 5, 5), works={(5, 6): RUBBLE}, **given)
    game.apply("move 5,5 5,6 5,7")
    assert game.state.ground.works[at(5, 6)] == left


@pytest.mark.rule("BW-103", "BW-105")
def test_an_engineer_does_no_work_in_a_retreat():
    ring = around(5, 6)
    units = blue(Kind.INFANTRY, 5, 5), red(Kind.ENGINEER, 5, 6)
    game = position(*units, roads=ring, mines=ring, works=dict.fromkeys(ring, RUBBLE), phase="targeting")
    fight(game, "5,5 5,6", die=3)
    fled = game.state.army(2)[0]
    assert (fled.strength, game.state.ground.works[fled.hex], game.state.ground.mines[fled.hex]) == (2, RUBBLE, 2)


@pytest.mark.rule("BW-104")
@pytest.mark.parametrize(("loss", "left"), [(10, [5]), (50, [3]), (100, [])])
@pytest.mark.parametrize("verb", ["move", "fly"])
def test_mines_take_10_to_100_per_cent_of_one_who_walks_or_lands_in_them(verb, loss, left):
    game = fix_dice(position(blue(Kind.AIR_ASSAULT, 5, 5), mines=[(5, 6)]), mine=loss)
    game.apply(f"{verb} 5,5 5,6")
    assert [u.strength for u in game.state.army(1)] == left
    assert (game.result and game.result.winners) == (None if left else (2,))


@pytest.mark.rule("BW-104", "BW-105")
def test_an_engineer_passes_mines_for_nothing_and_ones_own_mines_hurt():
    game = fix_dice(position(ENGINEER, blue(Kind.ARMOR, 5, 4), mines=[(5, 6)]), mine=50)
    play(game, "work 5,5 mine", "move 5,5 5,6")
    assert (unit(game, 5, 6).strength, unit(game, 5, 6).mp, game.state.ground.mines[at(5, 6)]) == (2, MP, 2)
    play(game, "work 5,6 defuse", "move 5,4 5,5")
    assert (unit(game, 5, 6).mp, game.state.ground.mines[at(5, 6)], unit(game, 5, 5).strength) == (0, 0, 3)


@pytest.mark.rule("BW-106")
def test_mines_blow_a_bridge_and_the_unit_may_leave_the_water_later():
    game = fix_dice(
        position(blue(Kind.ARMOR, 5, 5), terrain={(5, 6): Terrain.WATER}, roads=[(5, 6)], mines=[(5, 6)]), mine=10
    )
    game.apply("move 5,5 5,8")
    assert (game.state.ground.roads[at(5, 6)], unit(game, 5, 6).stopped) == (0, True)
    skip_to(game, 1, "advance")
    assert not refusal(game, "move 5,6 5,7")


@pytest.mark.rule("BW-107")
@pytest.mark.parametrize(("y", "watched"), [(8, True), (9, False)])
@pytest.mark.parametrize("job", ["mine", "defuse"])
def test_mines_laid_or_removed_out_of_sight_are_learnt_of_by_entering(job, y, watched):
    laid = job == "mine"
    game = position(
        ENGINEER, red(Kind.ARMOR, 5, y), weather=Weather.FOG, marks={(5, 5): 0 if laid else MINES}, zoc="off"
    )
    play(fix_dice(game, mine=10), f"work 5,5 {job}", "move 5,5 5,3")
    skip_to(game, 2)
    game.apply(f"move 5,{y} 5,6")
    assert (game.view(1).ground.mines[HERE], game.view(2).ground.mines[HERE]) == (laid, laid == watched)
    game.apply("move 5,6 5,5")
    assert game.view(2).ground.mines[HERE] == laid


@pytest.mark.rule("BW-108")
def test_a_path_over_known_mines_is_refused_but_one_may_go_round_or_into_them():
    game = position(blue(Kind.ARMOR, 5, 5), marks={(5, 6): MINES})
    assert "crosses mines" in refusal(game, "move 5,5 5,7")
    assert refusal(game, "move 5,5 5,6") == refusal(game, "move 5,5 6,6 6,7 5,7") == ""
    assert not refusal(position(ENGINEER, marks={(5, 6): MINES}), "move 5,5 5,7")
