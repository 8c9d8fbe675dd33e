"""The mouse, the building orders, go-to and "Pass until"."""

import pytest

import retro
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from tests.games.strego.screens import whole_game
from tests.games.strego.screens.support import PALACE, GameDriver, add_city, add_unit, at, position


def rich(phase="status", **unplaced):
    game = position(phase, **unplaced)
    game.state.change_player(1, funds=20_000)
    return game


def pixel(right, down):
    """Return where a tile is on the screen while the view is still round the palace."""
    return 168 + 16 * right, 88 + 16 * down


def press(driver, keys):
    for key in keys.split():
        driver.pc.key(key)


def click(driver, *places):
    for place in places:
        driver.pc.click(*([place] if isinstance(place, str) else place))


def hold_fire(driver):
    driver.pc.hold("joy fire")
    driver.pc.wait(42)
    driver.pc.release("joy fire")


@pytest.mark.rule("SG-130")
@pytest.mark.parametrize(("aids", "inputs"), [(True, 4), (False, 74)])
def test_the_inputs_that_a_city_takes(tmp_path, aids, inputs):
    player = whole_game.start(rich(), tmp_path, aids)
    player.pc.joy("fire")
    player.build_city()
    assert (len(player.state.cities(1)), player.state.players[0].funds, player.inputs) == (1, 8_300, inputs)


@pytest.mark.long
@pytest.mark.rule("SG-130", "SG-131", "SG-132", "SG-133")
def test_a_whole_game_takes_a_third_of_the_inputs(tmp_path):
    players = [whole_game.start(retro.new_game("strego", seed=1, seats=2), tmp_path, aids) for aids in (False, True)]
    for player in players:
        player.play()
        print(f"{player.inputs} inputs in {player.state.round} rounds")
        assert player.state.winners == (1,)
    assert 3 * players[1].inputs <= players[0].inputs


@pytest.mark.rule("SG-130")
def test_a_city_by_stick_shows_its_price_first_and_has_three_kinds_of_district(tmp_path):
    driver = GameDriver.resume(rich(district=8), tmp_path)
    driver.joy("fire")
    hold_fire(driver)
    driver.joy("fire", "Price 10,500   Gold 20,000")
    centre = driver.cursor
    driver.joy("fire", "Gold 9,500")
    driver.joy("up fire", "Player 1 founds a city.")
    looks = [driver.state.looks[n] for n in board.around(centre, 2) if driver.state.thing_at(n)[0] == Thing.DISTRICT]
    assert [looks.count(look) for look in range(3)] == [4, 12, 7]


@pytest.mark.rule("SG-130")
def test_a_city_beyond_the_debt_limit_buys_nothing(tmp_path):
    driver = GameDriver.resume(position(), tmp_path)
    press(driver, "Enter b Enter")
    driver.joy("", "Price 11,700", "Your debt limit is 2,000.")
    assert not driver.state.purchases


@pytest.mark.rule("SG-130")
def test_undo_takes_back_a_building_order_and_its_plan(tmp_path):
    driver = GameDriver.resume(rich(district=1), tmp_path)
    press(driver, "Enter b Enter u Up Enter")
    driver.joy("", "District: 1 left")
    assert driver.state.mover.funds == 20_000


@pytest.mark.rule("SG-130", "SG-131")
def test_a_city_is_repaired_and_facilities_keep_off_a_planned_one(tmp_path):
    game = rich(mill=30)
    add_city(game, at(-20, 0), 1)
    game.state.build(at(-19, 1), Thing.LEVELLED)
    driver = GameDriver.resume(game, tmp_path)
    press(driver, "Enter b c")
    driver.joy("", "Price 150 ")
    press(driver, "Enter b p n Enter Up Enter a")
    state = driver.state
    assert (len(state.cities(1)), state.placed(1, Good.DISTRICT), state.placed(1, Good.MILL)) == (2, 46, 30)


@pytest.mark.rule("SG-130", "SG-134")
def test_a_wall_and_a_road_by_one_mouse_button(tmp_path):
    driver = GameDriver.resume(rich(), tmp_path)
    click(driver, (9, 9), "Wall", pixel(3, -1))
    driver.pc.point(*pixel(5, 1))
    driver.joy("", "Price 2,800")
    click(driver, pixel(5, 1), "Road", pixel(4, -2), pixel(4, 2), "Continue")
    state = driver.state
    assert [state.looks[tile] + 1 for tile in state.tiles_of(Thing.WALL, 1)] == [3, 1, 4, 2, 2, 5, 1, 6]
    assert len(state.tiles_of(Thing.ROAD)) == 9
    assert state.players[0].funds == 20_000 - 2_800 - 270


@pytest.mark.rule("SG-134")
def test_from_the_title_through_two_turns_by_one_mouse_button():
    driver = GameDriver(retro.boot("strego", seed=1))
    click(driver, "Story", (9, 9), (9, 9), "New game", "2 players", "Z", "OK", "OK", (9, 9))
    for turn in (1, 2):
        click(driver, "Raise taxes", "+5", "-1", "Back", "Get info", (9, 9), "Build and farm")
        click(driver, (286, 134), (286, 134), (286, 134), (268, 134), "Back", "Continue", "Place all", (9, 9), (9, 9))
        assert (driver.state.placed(1, Good.FIELD), driver.state.mover.tax_rate) == (2 * turn, 10 + 4 * turn)
    assert (driver.state.mover.name, driver.state.round) == ("Z", 3)


@pytest.mark.rule("SG-134")
def test_the_mouse_drags_scrolls_and_uses_the_whole_map(tmp_path):
    driver = GameDriver.resume(position("placement", road=9), tmp_path)
    driver.pc.point(*pixel(-10, -5))
    driver.pc.wait(40)
    driver.pc.hold("click")
    for right in (-9, -8):
        driver.pc.point(*pixel(right, -5))
    driver.pc.release("click")
    click(driver, "►", pixel(0, 0), "Map", (40, 20), pixel(0, 0))
    assert driver.state.tiles_of(Thing.ROAD) == [board.tile_at(20, 10), at(-10, -5), at(-9, -5), at(-8, -5), at(8, 0)]


@pytest.mark.rule("SG-132", "SG-134")
def test_go_to_lasts_over_turns_and_starts_no_fight_on_the_way(tmp_path):
    game = position("movement")
    add_unit(game, at(-9, 4), 1)
    add_unit(game, at(-5, 4), 2, Good.SOLDIER)
    driver = GameDriver.resume(game, tmp_path)
    click(driver, pixel(-9, 4))
    driver.pc.point(*pixel(0, 4))
    driver.joy("", "It takes 65 MP; it has 50.")
    click(driver, pixel(0, 4))
    driver.joy("", "On its way to 66,42")
    click(driver, "End turn", (9, 9), (9, 9), "Continue", "End turn", (9, 9), (9, 9), "Continue")
    assert [(unit.tile, unit.mp) for unit in driver.state.units] == [(at(0, 4), 35), (at(-5, 4), 30)]


@pytest.mark.rule("SG-132")
def test_all_are_sent_against_the_castle_by_stick_and_stop_when_it_falls(tmp_path):
    game = position("movement")
    keep = game.state.tiles_of(Thing.KEEP)[0]
    for tile in (keep - 3, keep + 3):
        add_unit(game, tile, 1)
    game.state.castle = 270  # One knight's four blows do 210, and the other's first does the rest.
    driver = GameDriver.resume(game, tmp_path)
    driver.menu("Send all")
    driver.menu("Black Knight's castle")
    driver.joy("fire", "The Black Knight is dead")
    driver.joy("fire")
    assert sorted(unit.strength for unit in driver.state.units) == [40, 55]


@pytest.mark.rule("SG-90", "SG-64")
@pytest.mark.parametrize(("controls", "steps"), [("modern", 4), ("original", 1)])
def test_a_held_direction_repeats_up_to_a_fight(tmp_path, controls, steps):
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    add_unit(game, at(10, 0), 2)
    driver = GameDriver.resume(game, tmp_path, controls=controls)
    press(driver, "n Enter")
    driver.pc.hold("joy right")
    driver.pc.wait(100)
    assert driver.state.units[0].tile == at(4 + steps, 0)


def passer(tmp_path, game=None):
    """Return a driver at the status menu of a player with 5,000 gold, whom a mine brings 920 a round."""
    game = game or position()
    game.state.build(at(20, 0), Thing.MINE, 1)
    driver = GameDriver.resume(game, tmp_path)
    driver.joy("fire")
    return driver


def rival_passes(driver, turns):
    driver.joy("fire up fire fire " * turns)


@pytest.mark.rule("SG-133")
def test_passing_stops_at_a_sum(tmp_path):
    game = position()
    game.state.change_player(1, funds=4_000)
    driver = passer(tmp_path, game)
    press(driver, "z Down Down Enter")
    rival_passes(driver, 2)
    driver.joy("fire", "You have 5,000 gold.", "Gold 5,840")


@pytest.mark.rule("SG-133")
def test_passing_stops_at_a_title(tmp_path):
    game = position()
    add_city(game, at(-20, 0), 1)
    game.state.change_player(1, funds=9_900)
    driver = passer(tmp_path, game)
    press(driver, "z Enter")
    rival_passes(driver, 1)
    driver.joy("fire fire", "You have a new title.")


@pytest.mark.rule("SG-133")
def test_passing_stops_at_a_threat(tmp_path):
    game = position()
    add_unit(game, at(31, 0), 2)
    driver = passer(tmp_path, game)
    press(driver, "z Enter Enter Up Enter n Enter Left e Enter Enter")
    driver.joy("", "A rival's troops are near.")


@pytest.mark.rule("SG-133")
def test_a_key_in_the_computers_turn_stops_the_passing(tmp_path):
    game = position()
    game.state.build(at(20, 0), Thing.MINE, 1)
    driver = GameDriver.resume(game, tmp_path, ["human", "computer:easy"])
    press(driver, "Enter z")
    with driver.pc.timed(1, False):
        driver.pc.click("OK")
    with driver.pc.timed(60, False):
        driver.pc.key("Space")
    driver.pc.wait(60)
    driver.joy("", "Player 1: Your turn")
    assert 2 <= driver.state.round <= 3


@pytest.mark.rule("SG-134")
def test_the_pointer_shows_once_the_mouse_has_moved(tmp_path):
    driver = GameDriver.resume(position(), tmp_path)
    assert driver.runner.pc.mouse._hidden
    driver.pc.point(9, 9)
    assert not driver.runner.pc.mouse._hidden


@pytest.mark.rule("SG-64")
def test_original_controls_have_no_mouse_and_no_orders(tmp_path):
    game = rich(mill=1)
    add_unit(game, at(4, 0), 1)
    driver = GameDriver.resume(game, tmp_path, controls="original")
    for keys, then in (("b w r z", "Up Enter"), ("a b", "n Enter n"), ("t a", "")):
        driver.joy("fire" if "Your turn" in " ".join(driver.pc.text()) else "")
        before = driver.pc.text()
        press(driver, keys)
        click(driver, (60, 60))
        assert driver.pc.text() == before
        press(driver, then)
    driver.joy("", "Movement")


@pytest.mark.rule("SG-100")
def test_held_fire_stops_at_the_edge_of_the_city(tmp_path):
    driver = GameDriver.resume(position("placement", district=48), tmp_path)
    driver.go(at(7, 0))
    driver.move_firing("right " * 11)
    assert driver.state.tiles_of(Thing.LEVELLED) == [PALACE + right for right in range(7, 12)]


@pytest.mark.rule("SG-97", "SG-98")
def test_the_shop_warns_and_the_tax_screen_forecasts(tmp_path):
    game = rich()
    add_city(game, at(10, 0), 1)
    driver = GameDriver.resume(game, tmp_path)
    driver.joy("fire up up fire up right", "Nowhere to stand!")
    driver.joy("down right up", "On levelled ground near your city.")
    driver.joy("up up up up", "Surcharge 1,500: 50% for each owned.")
    driver.joy("fire up fire right right right", "Taxes from 1 city: 1,437", "Net income next round: 1,214")
