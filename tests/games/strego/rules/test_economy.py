"""Shops, the market, accounts and taxes."""

from collections import Counter

import pytest

from games.strego.rules import economy
from games.strego.rules.board import Thing
from games.strego.rules.figures import FACILITIES, Good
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
    reloaded,
)

rule = pytest.mark.rule
YIELDS = {
    Good.FIELD: (200, 80, 14),
    Good.CROP: (400, 160, 26),
    Good.FISHERY: (700, 280, 44),
    Good.MILL: (1000, 400, 60),
    Good.SAWMILL: (1500, 600, 88),
    Good.PLANTATION: (2000, 800, 112),
    Good.MINE: (3000, 1200, 160),
}


@rule("SG-20", "SG-41", "SG-42")
@pytest.mark.parametrize("good", FACILITIES)
def test_a_facility_has_its_price_yield_and_wages(good):
    game = new_game()
    price = economy.price(game.state, good)
    build(game, 5, 5, Thing[good.name], 1)
    accounts = economy.accounts(game.state, 1)
    assert (price, accounts.gross, accounts.wages) == YIELDS[good]
    assert economy.accounts(game.state, 2).gross == 0


@rule("SG-21")
def test_city_parts_and_troops_have_their_figures():
    state = new_game().state
    assert [economy.price(state, good) for good in list(Good)[7:]] == [150, 1500, 3000, 200, 30, 400, 1600]
    troops = state.figures.goods.soldier, state.figures.goods.knight
    assert [(stats.wages, stats.strength, stats.mp) for stats in troops] == [(25, 20, 30), (80, 60, 50)]


@rule("SG-30", "SG-42")
def test_unplaced_goods_add_to_new_ones_and_cost_nothing():
    game = new_game()
    add_city(game, 10, 10)
    play(game, "tax 0", "buy wall", "buy knight")
    next_round(game)
    assert player(game).funds == 3200
    play(game, "buy wall")
    assert (player(game).unplaced[Good.WALL], player(game).unplaced[Good.KNIGHT]) == (2, 1)


@rule("SG-31")
def test_the_market_drifts_evenly_within_its_limits():
    state, changes, seen = new_game().state, Counter(), set()
    assert state.market == (100,) * 14
    for _ in range(1000):
        before = state.market
        economy.move_market(state)
        changes.update(now - was for was, now in zip(before, state.market, strict=True) if 85 <= was <= 115)
        seen.update(state.market)
    assert seen == set(range(80, 121))
    assert set(changes) == set(range(-5, 6))
    assert max(changes.values()) < 1.2 * min(changes.values())


@rule("SG-5", "SG-31")
def test_the_market_moves_once_a_round_by_the_saved_seed():
    game, other = new_game(3), new_game(3, seed=2)
    play(game, "done", "done")
    assert game.state.market == (100,) * 14
    twins = [reloaded(game), game.copy()]
    for each in (game, other, *twins):
        next_round(each)
    assert twins[0].state.market == twins[1].state.market == game.state.market != other.state.market


@rule("SG-32")
def test_the_surcharge_counts_placed_and_unplaced():
    game = new_game()
    game.state.market = (110,) * 14
    for x, owner in enumerate((1, 1, 2)):
        build(game, x, 0, Thing.MINE, owner)
    play(game, "buy mine")
    assert economy.price(game.state, Good.MINE) == 5280
    add_city(game, 10, 10)
    assert [economy.price(game.state, good) for good in (Good.MAIN, Good.DISTRICT, Good.CHURCH)] == [4950, 165, 1650]


@rule("SG-33")
def test_credit_reaches_exactly_to_the_limit_and_the_shop_warns():
    game = new_game()
    game.state.change_player(1, funds=-1481)  # Interest of 518 leaves -1,999.
    assert not economy.faces_ruin(game.state)
    game.state.change_player(1, funds=-1851)
    assert economy.faces_ruin(game.state)
    assert_refused(game, "buy district", "debt limit is 2,000")
    game.state.change_player(1, funds=-1850)
    play(game, "buy district")
    assert player(game).funds == -2000


@rule("SG-33")
def test_the_warning_counts_what_is_about_to_be_placed():
    game = new_game()
    game.state.change_player(1, funds=1000)
    play(game, "buy mine")  # Nets 380, against interest of 300.
    assert not economy.faces_ruin(game.state)


@rule("SG-34")
def test_purchases_go_back_last_first_until_the_phase_ends():
    game = new_game()
    play(game, "buy mill", "buy mill", "buy road")
    assert player(game).funds == 2770
    play(game, "return mill")
    assert player(game).funds == 3970
    play(game, "return mill")
    assert player(game).funds == 4970
    assert_refused(game, "return mill")
    play(game, "done")
    assert_refused(game, "return road", "placement phase")
    next_round(game)
    assert_refused(game, "return road", "this turn's")


@rule("SG-35")
def test_troops_need_a_city_and_stop_at_100():
    game = new_game()
    assert_refused(game, "buy soldier", "need a city")
    add_city(game, 10, 10)
    for x in range(98):
        add_unit(game, x, 0)
    add_unit(game, 0, 5, owner=2)
    play(game, "buy soldier", "buy knight")
    assert_refused(game, "buy soldier", "at most 100")


@rule("SG-35")
def test_at_most_99_wait():
    game = new_game()
    play(game, *["buy road"] * 99)
    assert_refused(game, "buy road", "At most 99")


@rule("SG-40", "SG-41", "SG-42", "SG-43", "SG-44")
def test_the_barons_accounts():
    game = new_game()
    for x, facility in enumerate([Thing.MINE] * 3 + [Thing.MILL] * 2):
        build(game, x, 0, facility, 1)
    add_city(game, 10, 10)
    for x, kind in enumerate((Good.KNIGHT, Good.KNIGHT, Good.SOLDIER)):
        add_unit(game, x, 2, kind=kind)
    game.state.change_player(1, title=1, funds=-1000, tax_rate=25)
    next_round(game)
    made = player(game).accounts
    assert (made.gross, made.wages, made.royal_tax, made.interest, made.net) == (5837, 785, 758, 350, 3944)
    assert player(game).funds == 2944


@rule("SG-44", "SG-45")
def test_savings_and_a_tax_rate_without_a_city_bring_nothing():
    game = new_game()
    assert_refused(game, "tax 100", "0 to 99")
    play(game, "tax 0", "tax 99", "tax 25")
    next_round(game)
    assert (player(game).funds, player(game).tax_rate) == (5000, 25)


@rule("SG-45", "SG-46", "SG-106")
@pytest.mark.parametrize(
    ("rates", "tax"),
    [((5, 45), 517), ((10, 40), 920), ((15, 35), 1207), ((20, 30), 1380), ((25,), 1437), ((0, 50, 51, 99), 0)],
)
def test_what_a_whole_city_pays(rates, tax):
    game = new_game()
    add_city(game, 10, 10)
    for rate in rates:
        play(game, f"tax {rate}")
        next_round(game)
        assert player(game).accounts.city_taxes == tax


@rule("SG-46")
def test_only_own_districts_in_the_rings_pay_and_half_without_a_church():
    game = new_game()
    add_city(game, 10, 10)
    build(game, 13, 10, Thing.DISTRICT, 1)
    build(game, 12, 10, Thing.DISTRICT, 2)
    assert economy.city_tax(game.state, at(10, 10), 25) == 1375
    build(game, 8, 8, Thing.CHURCH, 2)
    assert economy.city_tax(game.state, at(10, 10), 25) == 687


@rule("SG-105")
def test_dearer_is_better_and_credit_never_pays():
    returns = []
    for good in YIELDS:
        game = new_game()
        price = economy.price(game.state, good)
        build(game, 5, 5, Thing[good.name], 1)
        returns.append(round(100 * economy.accounts(game.state, 1).net / price, 1))
    assert returns == [29.0, 29.5, 29.7, 30.0, 30.1, 30.4, 30.7]
    assert game.state.figures.money.interest > max(returns)
