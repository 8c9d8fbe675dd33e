"""What a player may not know changes no pixel, no sound and no count of frames."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, FORT, ROAD
from games.boardwarfare.art import theme
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.actions import Done, Move, Work
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.state import Ground, with_byte
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.ui import layout
from retro.rules.dice import Dice
from retro.rules.players import RandomPlayer
from tests.games.boardwarfare.screens.driving import GameDriver, position

BLUE = [(Kind.INFANTRY, 10, 10), (Kind.FIELD_ARTILLERY, 11, 10), (Kind.AIR_CAVALRY, 12, 10)]


def with_secrets(seed):
    """Return a game that looks the same to Blue whatever the seed. The weather is fixed, since it uses the dice."""
    dice = Dice.seeded(seed, "secrets")
    hidden = [(Kind.ENGINEER, 45 + dice.below(5), 30), (dice.choice([Kind.CAVALRY, Kind.SUPPLY]), 55, dice.below(40))]
    game = position(BLUE, [(Kind.ARMOR, 10, 15), *hidden], round_=1)
    state = game.state

    def far(layer, value):
        return with_byte(layer, hex_at(40 + dice.below(20), dice.below(25)), value)

    roads, works, mines = state.ground.roads, state.ground.works, state.ground.mines
    mines = with_byte(mines, hex_at(14, 6 + dice.below(9)), 2)
    state.ground = Ground(far(roads, ROAD), far(far(works, FORT), AIRFIELD), far(mines, 2))
    state.figures = replace(state.figures, weather=((0,) * 5,) * 4)
    state.dice = Dice.seeded(seed, "other dice")
    sight.refresh(state)
    return game


def frames_of(folder, seed, screen="vga"):
    """Return the frames as Blue looks about and moves, and Red then moves in his sight and out of it."""
    game, dice = with_secrets(seed), Dice.seeded(seed, "orders")
    engineer = next(unit.hex for unit in game.state.units if unit.kind == Kind.ENGINEER)
    unseen = [Work(engineer, "mine"), Move(engineer, (engineer + 1,)), Work(engineer + 1, "fortify")]
    orders = [*unseen[: dice.below(4)], Move(hex_at(10, 15), (hex_at(10, 13),))]
    driver = GameDriver.at(game, folder, screen=screen)

    def act():
        driver.click((10, 10), (10, 9), (12, 10))
        for place in ((14, 8), (14, 11), (47, 30), (55, 20)):
            driver.rclick(place)
        driver.pc.type("uvvxxxt")
        driver.pc.expect("Red Armor moved")
        driver.pc.type("lc")

    with patch.object(RandomPlayer, "choose", lambda *_: orders.pop(0) if orders else Done()):
        frames = driver.frames_of(act)
    assert driver.game.round == 2
    return frames, driver.game.state_hash()


@pytest.mark.rule("BW-55", "BW-60", "BW-114")
@settings(max_examples=4)
@given(st.integers(1, 2**32))
def test_secrets_change_nothing_that_he_gets(tmp_path, seed):
    (shown, state), (other_shown, other_state) = frames_of(tmp_path, 0), frames_of(tmp_path, seed)
    assert state != other_state
    assert len({output.picture for _, output in shown}) > 10
    assert other_shown == shown


@pytest.mark.long
@pytest.mark.rule("BW-60", "BW-170", "BW-171")
def test_secrets_change_nothing_on_the_large_screen(tmp_path):
    (shown, state), (other_shown, other_state) = (frames_of(tmp_path, seed, "svga") for seed in (0, 7))
    assert state != other_state
    assert other_shown == shown


@pytest.mark.rule("BW-60", "BW-171")
@pytest.mark.parametrize("screen", ["vga", pytest.param("svga", marks=pytest.mark.long)])
def test_one_persons_report_and_log_are_not_shown_to_the_other(tmp_path, screen):
    game = position(BLUE, [(Kind.ARMOR, 10, 15)], "advance", turns=2)
    driver = GameDriver.at(game, tmp_path, "human,human", screen=screen, speed="instant")
    driver.pc.key("Space")
    driver.click((10, 10), (10, 11))
    driver.pc.type("x s")
    driver.pc.expect("Blue Infantry moved")
    driver.pc.type("xx ")
    driver.pc.expect("Play on, until")
    driver.pc.type("tl")
    driver.pc.expect("Blue Infantry moved", present=False)


def frames_with_orders(folder, seed, screen):
    """Return the frames as Blue previews paths over the hidden mines and enemies, and gives every kind of order."""
    driver = GameDriver.at(with_secrets(seed), folder, screen=screen, speed="fast")

    def act():
        driver.click((10, 10))
        for place in ((14, 8), (14, 11), (10, 14), (10, 15), (47, 30), (55, 20)):
            driver.pc.point(*driver.screen_point(*place))
        driver.click((47, 30), (12, 10))
        driver.pc.type("zsa")
        driver.click((3, 3))
        driver.pc.type("fx")

    with patch.object(RandomPlayer, "choose", lambda *_: Done()):
        return driver.frames_of(act)


@pytest.mark.long
@pytest.mark.rule("BW-40", "BW-60")
@pytest.mark.parametrize("screen", ["vga", "svga"])
def test_secrets_change_nothing_in_orders_and_previews(tmp_path, screen):
    shown = frames_with_orders(tmp_path, 0, screen)
    assert len({output.picture for _, output in shown}) > 10
    assert frames_with_orders(tmp_path, 1, screen) == frames_with_orders(tmp_path, 2, screen) == shown


@pytest.mark.long
@pytest.mark.rule("BW-40", "BW-60")
@pytest.mark.parametrize("screen", ["vga", "svga"])
def test_one_persons_orders_are_not_shown_to_the_other(tmp_path, screen):
    def reds_screen(keys):
        game = position(BLUE, [(Kind.ARMOR, 10, 15)], "advance")
        driver = GameDriver.at(game, tmp_path, "human,human", screen=screen)
        driver.pc.key("Space")
        driver.click((10, 10))
        driver.pc.type(keys + "x ")
        driver.pc.expect("Red moves")
        return driver.pc.frame().tobytes()

    assert reds_screen("z") == reds_screen("az") == reds_screen("")


@pytest.mark.rule("BW-60")
@pytest.mark.parametrize(("los", "blank"), [("full", True), ("partial", True), ("off", False)])
def test_a_blank_screen_parts_two_people(tmp_path, los, blank):
    driver = GameDriver.at(position(BLUE, [(Kind.ARMOR, 50, 30)], "advance", sight=los), tmp_path, "human,human")
    driver.pc.key("Space")
    driver.pc.key("x")
    assert ("Red's turn" in driver.pc.text()) == blank
    assert (driver.pc.frame()[layout.VGA.master.slices] == theme.BLACK).all() == blank


@pytest.mark.rule("BW-60")
def test_where_one_person_looked_is_not_shown_to_the_other(tmp_path):
    def reds_screen(place):
        driver = GameDriver.at(position(BLUE, [(Kind.ARMOR, 50, 30)], "advance"), tmp_path, "human,human")
        driver.pc.key("Space")
        driver.click((10, 10))
        driver.rclick(place)
        driver.pc.type("x ")
        driver.pc.expect("Red moves")
        return driver.pc.frame().tobytes()

    assert reds_screen((11, 10)) == reds_screen((45, 28))
