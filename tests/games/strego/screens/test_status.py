"""The overview and the status phase."""

import pytest

from games.strego import palette
from games.strego.rules import economy
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from tests.games.strego.screens.support import GameDriver, add_city, add_unit, at, position


def baron():
    """Return the position of the example under SG-46."""
    game = position()
    add_city(game, at(10, 0), 1)
    for n, thing in enumerate([Thing.MINE] * 3 + [Thing.MILL] * 2):
        game.state.build(at(n, 5), thing, 1)
    for n, kind in enumerate([Good.KNIGHT, Good.KNIGHT, Good.SOLDIER]):
        add_unit(game, at(n, 7), 1, kind)
    game.state.change_player(1, title=1, funds=-1000, tax_rate=25)
    game.state.change_player(1, accounts=economy.accounts(game.state, 1), funds=1230)
    return game


@pytest.mark.rule("SG-94")
def test_the_overview(tmp_path):
    driver = GameDriver.resume(baron(), tmp_path)
    driver.joy("", "Baron Player 1", "Round 1", "Gold 1,230   1 city", "5 facilities, 1 soldier, 2 knights")
    assert driver.pc.frame()[2 * 43, 2 * 66] == palette.YELLOW
    pens = []
    for _ in range(71):
        pens.append(driver.pc.frame()[2 * 45, 2 * 66])
        driver.pc.wait(1)
    assert set(pens) == {palette.YELLOW, palette.BLACK}
    assert sum(pen != pens[n] for n, pen in enumerate(pens[1:])) == 4
    driver.pc.key("Space")
    driver.joy("", "Get info Workers' wages Build and farm Raise taxes Train and fortify Continue")


@pytest.mark.rule("SG-95", "SG-96")
def test_the_accounts_and_the_bar_that_wraps(tmp_path):
    driver = GameDriver.resume(baron(), tmp_path)
    driver.joy("fire fire", "2 mills 800", "3 mines 3,600", "City taxes 1,437", "Gross revenue 5,837")
    driver.joy("fire " + "down " * 7 + "fire", "wages -785", "Royal tax -758", "Interest -350", "Net income 3,944")
    driver.joy("", "Debt limit 5,000")
    driver.joy("fire up up fire", "Movement")


@pytest.mark.rule("SG-103")
def test_g_opens_the_game_menu_on_the_status_menu(tmp_path):
    driver = GameDriver.resume(position(), tmp_path)
    driver.joy("fire")
    driver.pc.key("g")
    driver.joy("", "Save Load Resign Quit")


@pytest.mark.rule("SG-30", "SG-97")
def test_the_shops(tmp_path):
    driver = GameDriver.resume(position(wall=2), tmp_path)
    driver.joy("fire down down fire right right", "Mill 1,400 - 2", "Gold 2,800")
    driver.joy("left left left", "Mill 1,000 - 0", "Gold 5,000", "Only this turn's purchases go back.")
    driver.joy("fire down down fire down right right", "District 150 - 24", "Wall 200 - 2")
    driver.joy("up left down left left", "District 150 - 0", "Gold 5,000")
    driver.joy("up up right", "Troops need a city.")


@pytest.mark.rule("SG-33", "SG-97")
def test_a_lot_stops_at_the_debt_limit_and_ruin_is_warned_of(tmp_path):
    driver = GameDriver.resume(position(), tmp_path)
    driver.joy("fire up up fire down right right right")
    driver.pc.expect("will ruin you", False)
    driver.joy("right", "District 150 - 46", "Your debt limit is 2,000.")
    driver.joy("up", "will ruin you")
    driver.joy("fire down fire fire", "Status")
    driver.joy("fire right fire", "Placement")


@pytest.mark.rule("SG-45", "SG-98")
def test_the_tax_rate(tmp_path):
    driver = GameDriver.resume(position(), tmp_path)
    driver.joy("fire down down down fire " + "down " * 12 + "up", "1%")
    driver.pc.hold("joy up")
    driver.pc.wait(700)
    driver.pc.release("joy up")
    driver.joy("down fire", "Get info")
    assert driver.state.mover.tax_rate == 98
