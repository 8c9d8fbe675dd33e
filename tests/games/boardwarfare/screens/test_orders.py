"""Standing orders, groups, and what the screens tell before a decision."""

from fractions import Fraction
from itertools import combinations
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from games.boardwarfare.rules.actions import Done, Move, Target
from games.boardwarfare.rules.hexes import distance, hex_at, xy
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import forecast, routes
from games.boardwarfare.screens.battle.orders import Orders
from retro.rules.players import RandomPlayer
from tests.games.boardwarfare import positions
from tests.games.boardwarfare.positions import blue, red
from tests.games.boardwarfare.screens.driving import CITY, GameDriver, position

pytestmark = pytest.mark.rule("BW-40", "BW-174")
FAR = (Kind.INFANTRY, 55, 35)
THREE = [(Kind.INFANTRY, 10, 10), (Kind.INFANTRY, 11, 10), (Kind.INFANTRY, 15, 10)]


@pytest.fixture
def boot(tmp_path):
    """Boot a position in lasting fair weather, with a Red who stands still."""

    def boot(army, enemies=(FAR,), phase="movement", players="human,random", **options):
        game = position(army, enemies, phase)
        game.state.figures = replace(positions.pinned_stats(game.state.figures), weather=((0,) * 5,) * 4)
        return GameDriver.at(game, tmp_path, players, speed="instant", **options)

    with patch.object(RandomPlayer, "choose", lambda *_: Done()):
        yield boot


def march(game, orders):
    """Carry out the march that is under way."""
    orders.update(game.view(1))
    while move := orders.next_move(game.view(1)):
        game.apply(str(move))
        orders.update(game.view(1))


def sent(game, goal):
    orders, view = Orders(), game.view(1)
    orders.update(view)
    orders.send(view, view.army(1), hex_at(*goal), by_air=True)
    march(game, orders)
    return orders


def places(game):
    return sorted(unit.hex for unit in game.state.army(1))


def test_an_order_halts_on_the_hex_from_which_an_enemy_is_first_seen():
    game = positions.position(blue(Kind.ARMOR, 10, 5), red(Kind.INFANTRY, 10, 22))
    orders = sent(game, (10, 30))
    assert places(game) == orders.halted == [hex_at(10, 7)]  # Sight is 15 hexes.
    assert not orders.going


def test_an_enemy_that_was_in_sight_does_not_halt_it():
    game = positions.position(blue(Kind.ARMOR, 10, 5), red(Kind.INFANTRY, 10, 18))
    assert list(sent(game, (10, 30)).going) == places(game) == [hex_at(10, 11)]


def test_an_order_goes_round_known_mines():
    game = positions.position(blue(Kind.INFANTRY, 10, 5), mines=[(10, 7)])
    game.state.side(1).known = game.state.ground
    view = game.view(1)
    assert hex_at(10, 7) not in routes.far_path(view, view.army(1)[0], hex_at(10, 20))
    sent(game, (10, 20))
    assert game.state.ground.mines[hex_at(10, 7)] == 2
    assert distance(places(game)[0], hex_at(10, 20)) == 12


def test_a_sleeper_wakes_when_an_enemy_comes_within_three_hexes():
    game = positions.position(blue(Kind.INFANTRY, 10, 5), blue(Kind.INFANTRY, 10, 4), red(Kind.ARMOR, 10, 12))
    orders = Orders()
    orders.update(game.view(1))
    orders.asleep.update(places(game))
    for line in ["done"] * 4 + ["move 10,12 10,8"] + ["done"] * 4:
        game.apply(line)
    orders.update(game.view(1))
    assert (orders.halted, orders.asleep) == ([hex_at(10, 5)], {hex_at(10, 4)})


def test_mean_losses_are_those_of_the_table():
    game = positions.position(blue(Kind.ARMOR, 5, 5), blue(Kind.MARINE, 5, 7), red(Kind.INFANTRY, 5, 6))
    view = game.view(1)
    # At 3:1 a defender of 4 loses 2, 1, 1, 2, 1, 2, and on three rolls each attacker of 6 loses 1.
    assert forecast.battle(view, view.army(1), view.army(2)[0]) == (Fraction(9, 6), 1, 4)


def test_a_bombardment_takes_a_tenth_for_each_step_of_its_odds():
    view = positions.position(blue(Kind.FIELD_ARTILLERY, 5, 2), red(Kind.INFANTRY, 5, 6)).view(1)
    assert forecast.bombardment(view, view.army(1), view.army(2)[0]) == Fraction(4 * 2, 10)


def test_the_plan_gangs_up_and_leaves_out_an_attack_that_does_not_pay():
    near = blue(Kind.ARMOR, 5, 5), blue(Kind.MARINE, 5, 7), red(Kind.INFANTRY, 5, 6), red(Kind.MARINE, 5, 8)
    view = positions.position(*near, blue(Kind.INFANTRY, 9, 5), red(Kind.ARMOR, 9, 6), phase="targeting").view(1)
    assert forecast.plan_attacks(view) == [Target(hex_at(5, y), hex_at(5, 6)) for y in (5, 7)]


@pytest.mark.rule("BW-42")
def test_the_refusal_names_friends_who_are_in_the_way():
    game = positions.position(blue(Kind.INFANTRY, 5, 5, mp=40), blue(Kind.SUPPLY, 5, 6))
    move = Move(hex_at(5, 5), (hex_at(5, 6), hex_at(5, 7)))
    assert positions.refusal(game, str(move)) == "It has too few MP to get past your own units."


@pytest.mark.parametrize(("controls", "y"), [("modern", 16), ("original", 14)])
def test_a_far_click_goes_on_in_the_next_turn(boot, controls, y):
    driver = boot(THREE[:1], controls=controls)
    driver.click((10, 10), (10, 16))
    assert driver.unit(10, 14)
    driver.pc.type("xx")
    assert driver.unit(10, y)


@pytest.mark.long
def test_a_group_gathers_round_its_goal(boot):
    driver = boot(THREE)
    driver.click((10, 10))
    driver.pc.click("Group (a)")
    driver.pc.expect("2 units: click where to go.")
    driver.click((10, 20))
    while driver.game.round < 6:
        driver.pc.key("x")
    assert sorted(distance(hex_, hex_at(10, 20)) for hex_ in places(driver.game)) == [0, 1, 12]
    driver.pc.expect("3 units with a yellow spot have not moved.")


@pytest.mark.long
def test_next_offers_only_units_without_orders_and_the_end_tells_of_them(boot):
    driver = boot([*THREE, (Kind.INFANTRY, 12, 12)])
    driver.click((10, 10), (10, 9), (11, 10))
    driver.pc.click("Sleep (z)")
    driver.click((15, 10))
    driver.pc.click("Skip")
    for _ in range(2):
        driver.pc.key("n")
        assert driver.display.overlays.selected.hex == hex_at(12, 12)
    driver.pc.key("x")
    driver.pc.expect("1 unit did not move in phase 1.")
    driver.pc.key("x")
    assert set(driver.display.overlays.ready) == {hex_at(10, 9), hex_at(15, 10), hex_at(12, 12)}


@pytest.mark.long
def test_later_phases_pass_while_all_sleep_but_the_first_does_not(boot):
    driver = boot([*THREE, (Kind.FIELD_ARTILLERY, 8, 10)])
    driver.pc.type("azx")
    assert (driver.game.round, driver.game.phase) == (3, "movement")


@pytest.mark.long
@pytest.mark.parametrize("kind", [Kind.ENGINEER, Kind.AIR_CAVALRY])
def test_the_most_buttons_fit_on_the_small_screen(boot, kind):
    driver = boot([(kind, 10, 10), *THREE[1:]])
    driver.click((10, 10))
    driver.pc.key("z")
    driver.click((10, 10))
    for _ in range(2):
        buttons = driver.display.buttons
        assert "C" in [button.key for button in buttons]
        assert all(one.rect.within(other.rect).empty for one, other in combinations(buttons, 2))
        driver.pc.key("a")


@pytest.mark.long
def test_undo_takes_back_a_groups_march_and_its_orders(tmp_path):
    driver = GameDriver.at(position(THREE, [FAR], sight="off"), tmp_path, speed="instant")
    start = places(driver.game)
    driver.pc.key("a")
    driver.click((10, 18))
    assert len(driver.display.overlays.marks) == 3
    driver.pc.key("u")
    assert places(driver.game) == sorted(driver.display.overlays.ready) == start
    assert not driver.display.overlays.marks


@pytest.mark.long
def test_original_controls_have_no_orders(boot):
    driver = boot(THREE, controls="original")
    driver.click((10, 10))
    driver.pc.type("azsf")
    assert len(driver.display.overlays.ready) == 3
    assert not {"A", "S", "Z", "F"} & {button.key for button in driver.display.buttons}


@pytest.mark.long
def test_each_person_has_his_own_orders(boot):
    driver = boot(THREE[:1], [(Kind.INFANTRY, 50, 10)], players="human,human")
    driver.pc.key("Space")
    driver.click((10, 10), (10, 30))
    driver.pc.type("x ")
    driver.click((50, 10), (50, 30))
    driver.pc.type("x f")
    assert driver.unit(10, 18)
    assert driver.unit(50, 14)


@pytest.mark.rule("BW-123", "BW-128", "BW-175")
def test_the_pointer_shows_path_cost_and_odds(boot):
    driver = boot([(Kind.MARINE, 10, 8), (Kind.ARMOR, 10, 12)], [(Kind.INFANTRY, 10, 11), FAR])
    driver.click((10, 8))
    driver.pc.point(*driver.screen_point(10, 10))
    assert driver.display.overlays.path == [hex_at(10, y) for y in (8, 9, 10)]
    driver.pc.expect("Path: 2 of 4 MP. Odds from there, with all in range: 3:1.")
    driver.pc.expect("It loses about 1.5")


@pytest.mark.long
@pytest.mark.rule("BW-123", "BW-130")
def test_one_key_assigns_strikes_and_attacks_to_be_looked_over(boot):
    army = [(Kind.FIELD_ARTILLERY, 10, 7), (Kind.ARMOR, 10, 12)]
    driver = boot(army, [(Kind.INFANTRY, 10, 11), FAR], "air")
    driver.pc.click("Assign all (a)")
    driver.pc.expect("On average these orders take 0.8")
    driver.pc.type("xa")
    driver.pc.expect("1 battle: on average")
    driver.pc.expect("Change any attacks?")
    assert driver.unit(10, 7).target == hex_at(10, 11)


@pytest.mark.long
@pytest.mark.rule("BW-33", "BW-75", "BW-100")
def test_the_panel_the_help_and_the_engineers_menu(boot):
    driver = boot([(Kind.ENGINEER, 10, 10), (Kind.INFANTRY, *xy(CITY))])
    driver.click((10, 10))
    driver.pc.key("e")
    driver.pc.click("Build a road")
    driver.pc.type("e")
    driver.pc.key("Enter")
    assert driver.game.state.ground.roads[hex_at(10, 10)]
    driver.pc.type("xx")
    # A city hex, and a quarter of a lead of 2, rounded up.
    assert driver.texts_in(driver.display.layout.income) == ["Cities 1/1", "+11/turn"]
    driver.pc.key("h")
    driver.pc.type("  ")
    driver.pc.expect("20/60 D")
