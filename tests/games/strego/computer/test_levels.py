"""The easy and the hard computer, and the forecast that hard plans by."""

import pytest
from msgspec.structs import replace

import retro
from games.strego.computer import EASY, HARD, Computer
from games.strego.computer.assessment import FACILITY_KINDS, Assessment
from games.strego.computer.forecast import CITY, EMPTY, ROUND, Forecast, best_basket
from games.strego.computer.pathfinding import distances, small_islands
from games.strego.computer.plan import city_project
from games.strego.computer.sites import next_city
from games.strego.port import PORT
from games.strego.rules.board import Thing
from games.strego.rules.events import Out
from games.strego.rules.figures import PRINCE, Good
from games.strego.rules.game import Strego
from games.strego.rules.setup import DATA, FIGURES_FILE
from games.strego.rules.state import NO_GOODS
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing
from tests.games.strego.computer.support import HOME, add_city, add_knight, at, enemies, grass_game, low_yields, play
from tests.league import runner
from tests.league.strego import STRATEGIES

LEVELS = ["computer:easy", "computer", "computer:hard"]
both = pytest.mark.parametrize("weights", [EASY, HARD], ids=["easy", "hard"])


def level(weights):
    return Computer(Dice.seeded(1, "computer"), weights)


def new_match(names, seed):
    game = retro.new_game("strego", seed=seed, seats=len(names))
    return Match(game, [PORT.player(name, seed, seat) for seat, name in enumerate(names, 1)])


def add_mines(game, number):
    for n in range(number):
        game.state.build(at(5 + n, 5), Thing.MINE, 1)


def forecast(game, weights=HARD, site=None):
    view = game.view(1)
    return Forecast(Assessment(view, weights), site and city_project(view, site), list(NO_GOODS))


def duke(funds):
    """Return a game in which seat 1 is a Duke.

    Eight cities at 1,437, less a quarter for the King, bring 8,622 a round.
    """
    game = grass_game(funds)
    for n in range(8):
        add_city(game, at(5 + 7 * n, 60))
    game.state.change_player(1, title=PRINCE - 1, tax_rate=25)
    return game


def test_the_levels_are_listed_from_easy_to_hard():
    assert list(PORT.computers) == LEVELS


def test_the_forecast_counts_the_rounds_of_saving():
    assert forecast(duke(500_000 - 5 * 8622)).rounds(EMPTY) == 5 * ROUND


def test_a_basket_costs_what_the_shop_asks():
    game = grass_game(funds=50_000)
    # Mills at 1,000, 1,200 and 1,400; 48 districts at 150, a church and a main building.
    assert forecast(game, site=HOME).cost((3, *EMPTY[1:CITY], 1)) == 3600 + 7200 + 1500 + 3000


@pytest.mark.parametrize(("rounds", "buys"), [(5, False), (30, True)])
def test_hard_buys_only_what_pays_before_the_end(rounds, buys):
    basket, complete = best_basket(forecast(low_yields(duke(500_000 - rounds * 8622))), do_nothing)
    assert (basket != EMPTY, complete) == (buys, True)


def test_hard_borrows_to_have_a_city_a_round_sooner():
    """A debt of 700 costs 105, and the city brings 1,293."""
    game = low_yields(grass_game(funds=11_000))
    add_mines(game, 4)
    for good in (Thing.MILL, Thing.FISHERY, Thing.SAWMILL, Thing.PLANTATION, Thing.CROP, Thing.FIELD):
        for n in range(5):
            game.state.build(at(5 + n, 6 + good), good, 1)
    other = game.copy()
    assert play(game, 1, level(HARD)).cities(1)
    assert not play(other, 1).cities(1)


def test_hard_keeps_to_its_budget_breathes_and_still_spends():
    game, breaths, weights = grass_game(funds=100_000), [], replace(HARD, forecast_budget=1000)
    estimate = forecast(game, weights, HOME)
    assert not best_basket(estimate, lambda: breaths.append(1))[1]
    assert breaths
    # One more layer of the search: two baskets, eight ventures, 150 purchases.
    assert 1000 <= estimate.work < 1000 + 2 * 8 * 150
    assert play(game, 1, level(weights)).players[0].funds < 30_000


@pytest.mark.parametrize(("rounds", "trusted"), [(8, [60]), (2, [])])
def test_hard_counts_on_a_rivals_siege_only_while_it_has_time(rounds, trusted):
    game = duke(500_000 - rounds * 8622)
    add_knight(game, game.state.tiles_of(Thing.KEEP)[0] - 5, seat=2)
    assert Assessment(game.view(1), HARD).fellow_besiegers == trusted


def test_easy_taxes_gently_keeps_savings_and_still_builds_a_city():
    state = play(retro.new_game("strego", seed=1, seats=2), 24, level(EASY))
    player = state.players[0]
    assert state.cities(1)
    assert player.tax_rate == 15
    assert player.funds > 3 * player.accounts.net // 2


@both
def test_it_defends_a_city(weights):
    game = grass_game(funds=4000)
    add_city(game, HOME)
    add_mines(game, 3)
    add_knight(game, HOME + 6, seat=2)
    state = play(game, 1, level(weights))
    assert not enemies(state)
    assert state.placed(1, Good.KNIGHT)


@both
@pytest.mark.parametrize("seed", range(2))
def test_it_is_legal_wherever_it_takes_over(weights, seed):
    game, dice = grass_game(funds=30_000), Dice.seeded(seed, "test")
    add_city(game, HOME)
    add_city(game, HOME + 12, seat=2)
    players, random_player = [level(weights), level(weights)], RandomPlayer(Strego.legal_by_verb, dice)
    while game.result is None and game.round < 5:
        player = players[game.to_move - 1] if dice.below(12) else random_player
        game.apply(player.choose(game.view(game.to_move), do_nothing))
    assert game.round == 5


@pytest.mark.long
@pytest.mark.parametrize(("weaker", "stronger"), list(zip(["random", *LEVELS], LEVELS, strict=False)))
def test_each_level_beats_the_one_below_from_the_second_seat(weaker, stronger):
    assert [new_match([weaker, stronger], seed).play_out().winners for seed in range(2)] == [(2,), (2,)]


@pytest.mark.long
def test_a_game_of_four_with_every_level_has_a_prince():
    four = new_match([*LEVELS, "computer:easy"], seed=0)
    while four.game.result is None:
        assert not any(isinstance(event, Out) for event in four.game.apply(four.choose()))
    assert [four.game.state.players[seat - 1].title for seat in four.game.result.winners] == [PRINCE]


@pytest.mark.long
@both
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("start = 5000", "start = 900000"),
        ("barren_rate = 50", "barren_rate = 1"),
        ("interest = 35", "interest = 0"),
    ],
)
def test_it_becomes_prince_with_other_figures(tmp_path, weights, old, new):
    text = (DATA / FIGURES_FILE).read_text()
    assert old in text
    file = tmp_path / "MINE.TOML"
    file.write_text(text.replace(old, new))
    game = retro.new_game("strego", str(file), seed=1, seats=2)
    assert play(game, 300, level(weights)).players[0].title == PRINCE


def test_hard_builds_its_facilities_where_no_troops_can_come():
    state = play(retro.new_game("strego", seed=1, seats=2), 3, level(HARD))
    mine = Assessment(state, HARD).holdings([1], FACILITY_KINDS)
    refuge = small_islands(state.terrain)
    assert mine.any()
    assert refuge[mine].all()
    # The palace's land, and the south-east island, have room for a city.
    assert not refuge.flat[[state.palace, at(106, 71)]].any()


def test_hard_founds_a_city_far_from_a_rivals():
    game = grass_game()
    add_city(game, HOME + 8, seat=2)
    assert distances(HOME + 8).flat[next_city(Assessment(game.view(1), HARD), HOME, None)] >= HARD.clear


def test_hard_musters_enough_knights_to_take_a_guarded_city():
    game = grass_game(funds=20_000)
    add_city(game, HOME)
    add_mines(game, 9)
    add_city(game, HOME + 10, seat=2)
    add_knight(game, HOME + 9, seat=2)
    other = game.copy()
    assert not play(game, 3, level(HARD)).cities(2)
    assert play(other, 3).cities(2)


@pytest.mark.rule("SG-62", "SG-68")
@pytest.mark.parametrize(("gap", "taken"), [(20, True), (30, False)])
def test_hard_lays_a_road_to_a_city_that_a_recruit_can_then_take_at_once(gap, taken):
    # The rings cost 30 MP and the unpaved tile before them 5, which leaves 15 for a road of `gap` less 8 tiles.
    game = grass_game(funds=6000)
    add_city(game, HOME)
    add_city(game, HOME + gap, seat=2)
    state = play(game, 1, level(HARD))
    assert (HOME + gap in state.cities(1)) == taken
    assert bool(state.tiles_of(Thing.ROAD)) == taken


def test_hard_lays_no_road_to_a_city_that_a_unit_can_reach():
    game = grass_game(funds=6000)
    add_city(game, HOME)
    add_city(game, HOME + 20, seat=2)
    add_knight(game, HOME + 15)
    state = play(game, 1, level(HARD))
    assert not state.cities(2)
    assert not state.tiles_of(Thing.ROAD)


@pytest.mark.long
@pytest.mark.parametrize("name", ["raider", "conqueror", "stalker", "usurper"])
def test_hard_beats_strategies_of_the_league_from_the_second_seat(name):
    assert runner.play("strego", "computer:hard", STRATEGIES[name], "STREGO.SGM", seed=1000, seat=2) == "won"
