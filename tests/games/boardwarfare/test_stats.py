"""Tests of the stats of units and terrain, the map's geometry, and what a hex costs."""

import pytest

from formats import boardwarfare
from formats.boardwarfare import (
    AIRFIELD,
    BLUE_ENTRY,
    FLAG,
    FORT,
    HEXES,
    MINES,
    MONUMENT,
    RED_START,
    ROAD,
    RUBBLE,
    Map,
    Terrain,
)
from games.boardwarfare.rules import combat, ground, hexes, score
from games.boardwarfare.rules.stats import AIRCRAFT, MP, Kind, bundled
from tests.games.boardwarfare.positions import (
    around,
    at,
    blue,
    fight,
    layer,
    pinned_stats,
    position,
    red,
    refusal,
    unit,
)

STATS = bundled("temperate")
TYPES = STATS.types[0]


@pytest.mark.rule("BW-1")
def test_the_stated_stats_of_the_twenty_types():
    assert len(TYPES) == 20
    fast = {Kind.MECHANIZED_INFANTRY, Kind.ARMOR, Kind.AIR_ASSAULT}
    for kind, row in zip(Kind, TYPES, strict=True):
        ground_move = 6 if kind in fast else 4
        assert row.move == (0 if kind in AIRCRAFT else ground_move)
        assert row.defence < 4 if kind == Kind.ENGINEER else row.defence in (4, 6)
        assert row.attack == row.defence * (2 if kind == Kind.FIELD_ARTILLERY else 1)
        assert row.loose == (kind in (Kind.ARMOR, Kind.AIR_ASSAULT))
    assert [TYPES[k].range for k in (Kind.ARMOR, Kind.FIELD_ARTILLERY, Kind.FIGHTER, Kind.ANTI_AIRCRAFT)] == [
        2,
        6,
        1,
        3,
    ]


@pytest.mark.rule("BW-2")
def test_the_stated_stats_of_the_terrains():
    assert STATS.sight[:13] == (10, 10, 50, 5, 50, 75, 100, 50, 100, 50, 10, 10, 100)
    assert [t.name for t in Terrain if STATS.blocks[t]] == ["WOODS", "JUNGLE", "HILLS", "MOUNTAIN", "ROCK", "CITY"]
    ranked = sorted(Terrain, key=STATS.defence.__getitem__)
    assert (set(ranked[:2]), set(ranked[-2:])) == ({Terrain.ROAD, Terrain.WATER}, {Terrain.MOUNTAIN, Terrain.ROCK})


@pytest.mark.rule("BW-2", "BW-3")
def test_only_engineers_marines_and_rangers_enter_water():
    waders = {
        kind
        for kind in Kind
        if not refusal(position(blue(kind, 5, 5), terrain={(5, 6): Terrain.WATER}), "move 5,5 5,6")
    }
    assert waders == {Kind.ENGINEER, Kind.MARINE, Kind.RANGER}


@pytest.mark.rule("BW-4")
def test_costs_follow_from_the_stats():
    # Armor: ceil((36 + 36 + 36 + 8) / 5) + 3. Airborne: 10 + 30 / 3. Fighter: ceil(34 / 5) + 40.
    kinds = (Kind.INFANTRY, Kind.ENGINEER, Kind.ARMOR, Kind.AIRBORNE, Kind.FIGHTER)
    assert [pinned_stats(STATS).cost(1, kind) for kind in kinds] == [10, 6, 27, 20, 47]


@pytest.mark.rule("BW-5")
def test_supply_fights_and_a_transport_only_changes_base():
    units = blue(Kind.SUPPLY, 5, 5), blue(Kind.AIR_TRANSPORT, 4, 4), red(Kind.INFANTRY, 5, 6)
    assert not refusal(position(*units, phase="targeting"), "target 5,5 5,6")
    game = position(*units, phase="air", works={(9, 9): AIRFIELD})
    assert "only changes base" in refusal(game, "target 4,4 5,6")
    assert not refusal(game, "land 4,4 9,9")


@pytest.mark.rule("BW-10")
def test_odd_columns_lie_lower_and_nothing_wraps():
    assert around(4, 4) == [(3, 3), (4, 3), (5, 3), (3, 4), (4, 5), (5, 4)]
    assert around(5, 4) == [(4, 4), (5, 3), (6, 4), (4, 5), (5, 5), (6, 5)]
    assert (around(0, 0), around(59, 39)) == ([(0, 1), (1, 0)], [(58, 39), (59, 38)])
    assert hexes.distance(at(0, 0), at(59, 39)) == 69


@pytest.mark.rule("BW-10")
@pytest.mark.parametrize("start", [at(0, 0), at(59, 39), at(31, 20)])
def test_a_line_takes_single_steps_and_as_many_as_the_distance(start):
    for end in [*range(60), *range(0, HEXES, 37), *range(HEXES - 60, HEXES)]:
        line = [start, *hexes.line(start, end)]
        assert (line[-1], len(line) - 1) == (end, hexes.distances(start)[end])
        assert all(line[n + 1] in hexes.NEIGHBOURS[line[n]] for n in range(len(line) - 1))


@pytest.mark.rule("BW-11")
def test_one_hex_can_hold_everything():
    layers = (Terrain.HILLS, ROAD | 0b100001, AIRFIELD | FORT | RUBBLE | MONUMENT, RED_START | BLUE_ENTRY | MINES)
    map_ = Map(*(layer({(3, 3): value}) for value in layers), "Title", ((at(3, 3), "Hill 60"),))
    assert boardwarfare.parse(boardwarfare.build(map_), "T.BWM") == map_


@pytest.mark.rule("BW-12", "BW-14")
@pytest.mark.parametrize(
    ("terrain", "road", "works", "cost", "defence"),
    [
        (Terrain.MOUNTAIN, True, 0, 0.5, 3),
        (Terrain.WATER, True, 0, 0.5, 3),
        (Terrain.CITY, True, 0, 1, 8),
        (Terrain.CLEAR, True, RUBBLE, 1, 3),
        (Terrain.CITY, True, RUBBLE, 4, 8),
        (Terrain.CLEAR, False, RUBBLE | FLAG | MONUMENT, 1, 4),
    ],
)
def test_roads_and_rubble(terrain, road, works, cost, defence):
    game = position(
        blue(Kind.INFANTRY, 5, 5), terrain={(5, 6): terrain}, roads=[(5, 6)] if road else [], works={(5, 6): works}
    )
    game.apply("move 5,5 5,6")
    assert (4 - unit(game, 5, 6).mp / MP, combat.defence(game.state, unit(game, 5, 6))) == (cost, defence)


@pytest.mark.rule("BW-13")
def test_touching_city_hexes_are_one_city():
    terrain = layer(dict.fromkeys([(5, 5), (5, 6), (5, 7), (5, 9)], Terrain.CITY))
    assert [len(city) for city in score.cities(terrain)] == [3, 1]
    assert not ground.is_lake(layer(dict.fromkeys(around(5, 5), Terrain.WATER)), at(5, 5))


@pytest.mark.rule("BW-14", "BW-15", "BW-82")
@pytest.mark.parametrize(("strength", "works"), [(1, MONUMENT | RUBBLE), (2, FORT | FLAG)])
def test_a_loss_leaves_a_flag_and_a_death_a_monument_rubble_and_no_fort(strength, works):
    units = blue(Kind.FIELD_ARTILLERY, 5, 2), red(Kind.INFANTRY, 5, 6, strength=strength)
    game = position(*units, phase="targeting", works={(5, 6): FORT})
    fight(game, "5,2 5,6", die=1)  # 4:1 costs 60%, and 2:1 costs 40%.
    assert game.state.ground.works[at(5, 6)] == works
