"""Tests of buying units and of putting them on the map."""

import pytest

from formats.boardwarfare import AIRFIELD, BLUE_ENTRY, BLUE_START, RED_START, Terrain
from games.boardwarfare.report import report
from games.boardwarfare.rules.hexes import distance, xy
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.match import Match
from tests.games.boardwarfare.positions import (
    around,
    at,
    blue,
    layer,
    new_game,
    pinned_stats,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
    xy_of,
)


def points(game, units, aircraft=False):
    costs = [game.state.figures.cost(1, kind) for kind in Kind if aircraft or kind not in AIRCRAFT]
    return units * sum(costs) // len(costs)


def places(game, team):
    return {xy(unit.hex) for unit in game.state.army(team)}


@pytest.mark.rule("BW-20", "BW-21", "BW-23")
@pytest.mark.parametrize(
    ("skill", "start", "alike", "later"),
    [
        ("rookie", (30, 20), 20, (8, 4)),
        ("average", (40, 40), 30, (7, 6)),
        ("good", (45, 55), 40, (6, 8)),
        ("expert", (50, 75), 55, (5, 10)),
        ("supreme", (55, 110), 70, (4, 12)),
    ],
)
def test_skill_and_players_set_the_points(skill, start, alike, later):
    for players, armies, reinforcements in [
        (("human", "computer"), start, later),
        (("computer", "random"), start[::-1], later[::-1]),
        (("human", "human"), (alike, alike), (later[0],) * 2),
        (("computer", "computer"), (alike, alike), (later[1],) * 2),
    ]:
        game = new_game(skill=skill, players=players)
        assert [game.view(team).points for team in (1, 2)] == [points(game, n) for n in armies]
        assert game.state.settings.reinforcements == reinforcements


@pytest.mark.rule("BW-22", "BW-90")
def test_aircraft_are_sold_and_raise_the_points_only_with_their_option():
    assert "without aircraft" in refusal(new_game(), "buy fighter")
    game = new_game(aircraft=True)
    assert not refusal(game, "buy fighter")
    assert game.view(1).points == points(game, 30, aircraft=True) > new_game().view(1).points


@pytest.mark.rule("BW-22", "BW-23")
def test_buying_and_returning():
    game = new_game()
    game.state.figures, game.state.side(1).points = pinned_stats(game.state.figures), 30
    assert "at least one" in refusal(game, "done")
    play(game, "buy infantry", "buy engineer", "buy infantry", "return engineer")
    assert refusal(game, "buy armor") == "That costs 27, and you have 10."
    assert "none of those" in refusal(game, "return engineer")
    game.apply("done")
    assert ([u.kind for u in game.state.army(1)], game.view(1).points) == ([Kind.INFANTRY] * 2, 10)


@pytest.mark.rule("BW-23")
def test_an_army_starts_with_at_most_110():
    game = new_game()
    game.state.side(1).points = 9999
    play(game, *["buy engineer"] * 110)
    assert "at most 110" in refusal(game, "buy engineer")


@pytest.mark.rule("BW-24")
def test_units_go_on_start_hexes_at_random_and_around_them_if_too_few():
    starts, chosen = [(x, 3) for x in range(0, 40, 4)], set()
    for seed in range(4):
        game = new_game(marks=dict.fromkeys(starts, BLUE_START) | {(30, 30): RED_START}, seed=seed)
        play(game, *["buy infantry"] * 3, "done", *["buy infantry"] * 7, "done")
        assert places(game, 1) < set(starts)
        assert places(game, 2) == {(30, 30), *around(30, 30)}
        chosen.add(frozenset(places(game, 1)))
    assert len(chosen) > 1


@pytest.mark.rule("BW-24")
@pytest.mark.parametrize("seed", range(5))
def test_without_start_hexes_the_teams_begin_far_apart(seed):
    game = new_game(seed=seed)
    play(game, *["buy infantry"] * 7, "done", "buy infantry", "done")
    assert min(distance(unit.hex, game.state.army(2)[0].hex) for unit in game.state.army(1)) >= 25


@pytest.mark.rule("BW-25")
def test_a_unit_may_leave_the_water_it_starts_in_and_aircraft_get_a_dry_airfield():
    terrain = {(5, 5): Terrain.WATER, (30, 30): Terrain.WATER} | dict.fromkeys(around(30, 30), Terrain.MOUNTAIN)
    game = new_game(terrain, marks={(5, 5): BLUE_START, (30, 30): RED_START}, aircraft=True)
    play(game, "buy armor", "done", "buy fighter", "done", "move 5,5 5,6")
    fighter = game.state.army(2)[0]
    assert unit(game, 5, 6)
    assert (distance(fighter.hex, at(30, 30)), game.state.ground.works[fighter.hex]) == (2, AIRFIELD)


def fourth_turn(*units, owned=(), **given):
    """Return a game in which turn 4, the first with reinforcements, has just begun."""
    game = position(blue(Kind.INFANTRY, 10, 10), blue(Kind.INFANTRY, 10, 30), *units, turn=3, phase="advance", **given)
    game.state.to_move, game.state.cities = 2, layer(dict.fromkeys(owned, 1))
    game.state.side(1).points = 5
    game.apply("done")
    return game


@pytest.mark.rule("BW-22", "BW-26", "BW-27")
@pytest.mark.parametrize(("enemies", "entry"), [([], (14, 20)), ([(14, 20)], (10, 11))])
def test_reinforcements_come_at_the_free_entry_nearest_the_centre(enemies, entry):
    marks = dict.fromkeys([(10, 11), (14, 20), (40, 20)], BLUE_ENTRY)
    game = fourth_turn(*(red(Kind.INFANTRY, *place) for place in enemies), marks=marks)
    assert (game.round, game.phase, game.view(1).points) == (4, "purchase", 5 + points(game, 7))
    play(game, "buy armor", "done")
    assert (xy_of(game, Kind.ARMOR), game.to_move, game.phase) == (entry, 1, "movement")
    assert unit(game, *entry).mp == 240


@pytest.mark.rule("BW-26", "BW-27")
def test_without_entries_an_owned_city_serves_and_a_missed_purchase_earns_nothing():
    cities = {"terrain": dict.fromkeys([(10, 21), (20, 20), (50, 20)], Terrain.CITY), "owned": [(20, 20), (50, 20)]}
    game = fourth_turn(**cities)
    play(game, "buy armor", "done")
    assert xy_of(game, Kind.ARMOR) == (20, 20)
    skip_to(game, 1)
    assert (game.round, game.view(2).points) == (5, 0)
    blocked = fourth_turn(red(Kind.INFANTRY, 3, 3), marks={(3, 3): BLUE_ENTRY}, **cities)
    assert (blocked.phase, blocked.view(1).points) == ("movement", 5)


@pytest.mark.rule("BW-26", "BW-171")
def test_a_team_alone_is_told_where_its_reinforcements_are_blocked():
    game = position(red(Kind.INFANTRY, 3, 3), turn=3, phase="advance", marks={(3, 3): BLUE_ENTRY})
    game.state.to_move = 2
    match = Match(game, [None, None], ("human", "human"), reporter=report)
    match.submit(2, "done")
    assert [(line.text, line.place) for line in match.reports.log(1).report] == [
        ("Your reinforcements are blocked", (at(3, 3),))
    ]
    assert not match.reports.log(2).report
