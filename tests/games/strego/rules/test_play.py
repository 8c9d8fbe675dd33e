"""Setting up, turns, titles, debt and the end."""

import pytest

import retro
from games.strego.rules import board, economy
from games.strego.rules.board import Thing
from games.strego.rules.events import Out, Promoted, TurnBegan
from games.strego.rules.figures import TITLES, Good
from retro.rules.options import BadUsage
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
    thing_at,
)

rule = pytest.mark.rule


def game_after_accounts(title, cities, funds, castle=0):
    """Return a game just after the next accounts of seat 1, whose cities pay nothing."""
    game = new_game()
    for n in range(cities):
        build(game, 7 * n, 0, Thing.MAIN, 1)
    game.state.castle = castle
    game.state.change_player(1, title=title, funds=funds)
    next_round(game)
    return game


@rule("SG-1", "SG-2", "SG-3")
def test_players_start_alike_and_move_in_the_order_of_their_names():
    game = new_game(4, names="Aran, Chanoc the Great,")
    assert [one.name for one in game.state.players] == ["Aran", "Chanoc the", "Player 3", "Player 4"]
    assert {(one.funds, one.title, one.tax_rate, sum(one.unplaced)) for one in game.state.players} == {(5000, 0, 10, 0)}
    assert {board.decode(code)[1] for code in game.state.built} == {0}
    assert (next_round(game), game.round) == ([TurnBegan(seat) for seat in (2, 3, 4, 1)], 2)
    for seats in (1, 5):
        with pytest.raises(BadUsage):
            retro.new_game("strego", seats=seats)


@rule("SG-3")
def test_each_action_keeps_to_its_phase():
    game = new_game()
    add_unit(game, 5, 5)
    lines = {"status": "buy road", "placement": "place 9,9", "movement": "step 5,5 east"}
    for phase, line in lines.items():
        for other in set(lines.values()) - {line}:
            assert_refused(game, other, f"{phase} phase")
        play(game, line)
        if phase == "status":
            play(game, "done")


@rule("SG-13", "SG-14", "SG-15")
def test_capital_and_castle_stand_where_the_map_says():
    state = new_game().state
    assert (state.palace, state.tiles_of(Thing.KEEP)) == (at(66, 38), [at(90, 22)])
    assert sorted([*state.tiles_of(Thing.CAPITAL), state.palace]) == board.around(at(66, 38), 2)
    assert sorted([*state.tiles_of(Thing.CASTLE), at(90, 22)]) == board.around(at(90, 22), 1)


@rule("SG-4", "SG-43")
def test_accounts_come_before_the_title_and_are_taxed_by_the_old_one():
    game = new_game()
    add_city(game, 10, 10)
    game.state.change_player(1, funds=10_000 - 828)
    assert next_round(game)[-2:] == [Promoted(1, 1), TurnBegan(1)]
    assert (player(game).funds, player(game).accounts.royal_tax) == (10_000, 92)


@rule("SG-80", "SG-81", "SG-82")
@pytest.mark.parametrize(
    ("name", "cities", "funds"),
    [
        ("Baron", 1, 10_000),
        ("Viscount", 2, 25_000),
        ("Count", 3, 50_000),
        ("Marquess", 5, 100_000),
        ("Duke", 6, 250_000),
        ("Prince", 8, 500_000),
    ],
)
def test_a_title_needs_its_cities_and_funds(name, cities, funds):
    below = TITLES.index(name) - 1
    promoted = player(game_after_accounts(below, cities, funds))
    assert (promoted.title, promoted.funds) == (below + 1, funds)
    assert (
        player(game_after_accounts(below, cities - 1, funds)).title
        == player(game_after_accounts(below, cities, funds - 1)).title
        == below
    )


@rule("SG-43", "SG-80", "SG-81")
def test_royal_tax_and_the_debt_limit_rise_with_the_title():
    game, seen = new_game(), []
    build(game, 5, 5, Thing.MILL, 1)
    for title in range(6):
        game.state.change_player(1, title=title)
        seen.append((economy.accounts(game.state, 1).royal_tax, economy.debt_limit(game.state, 1)))
    assert seen == [(40, 2000), (52, 5000), (64, 10_000), (76, 20_000), (88, 40_000), (100, 80_000)]


@rule("SG-82", "SG-84")
def test_titles_come_one_a_turn_and_outlast_all_that_one_owns():
    assert player(game_after_accounts(0, 8, 500_000)).title == 1
    poor = game_after_accounts(5, 0, 0)
    assert (player(poor).title, poor.result) == (5, None)


@rule("SG-75", "SG-81", "SG-83")
def test_the_prince_needs_the_black_knight_dead_and_wins_at_once():
    assert game_after_accounts(5, 8, 500_000, castle=1).result is None
    game = game_after_accounts(5, 8, 500_000)
    assert (game.result.winners, game.legal_actions(), game.legal_by_verb(game.view(1))) == ((1,), [], {})
    assert_refused(game, "done", "over")


@rule("SG-4", "SG-83", "SG-84")
def test_exactly_at_the_limit_is_safe():
    safe = game_after_accounts(0, 0, -1481)
    assert (player(safe).funds, safe.result) == (-1999, None)
    at_limit = game_after_accounts(1, 0, -3704)
    assert (player(at_limit).funds, at_limit.result) == (-5000, None)
    assert game_after_accounts(1, 0, -3705).result.winners == (2,)


@rule("SG-85")
@pytest.mark.parametrize("resigns", [False, True])
def test_what_is_left_of_a_player_who_is_out(resigns):
    game = new_game(3)
    add_city(game, 10, 10)
    add_city(game, 30, 10, owner=2)
    for x, what in enumerate(((Thing.MILL, 1), (Thing.WALL, 1), (Thing.ROAD, 0))):
        build(game, x, 0, *what)
    add_unit(game, 5, 5)
    add_unit(game, 50, 5, owner=2)
    play(game, "buy wall")
    game.state.change_player(1, funds=-9000)
    assert Out(1, resigns) in (play(game, "resign") if resigns else next_round(game))
    assert [thing_at(game, x, 0)[0] for x in range(3)] == [Thing.NOTHING, Thing.LEVELLED, Thing.ROAD]
    assert (len(game.state.tiles_of(Thing.LEVELLED)), game.state.placed(2, Good.DISTRICT)) == (26, 23)
    assert ([left.owner for left in game.state.units], sum(player(game).unplaced)) == ([2], 0)
    assert next_round(game) == [TurnBegan(3), TurnBegan(2)]


@rule("SG-3", "SG-83")
def test_the_round_turns_when_the_last_seat_resigns_and_the_last_one_left_wins():
    game = new_game(3)
    play(game, "done", "done", "resign")
    assert (game.round, game.to_move, game.result) == (2, 1, None)
    play(game, "resign")
    assert game.result.winners == (2,)


@rule("SG-108")
def test_carelessness_ruins():
    game = new_game()
    play(game, *["buy district"] * 46)
    assert_refused(game, "buy district")
    debtor = new_game()
    debtor.state.change_player(1, funds=-1000)
    for each, last_round in ((game, 2), (debtor, 4)):
        for _ in range(10):
            next_round(each)
        assert (each.result.winners, each.round) == ((2,), last_round)
