"""The report, the log, undo, resigning, the end screen, the guided battle, and play by any one device."""

from unittest.mock import patch

import pytest

import retro
from games.boardwarfare.report import report
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.actions import Done, Fly, Move, Target
from games.boardwarfare.rules.hexes import distance, hex_at
from games.boardwarfare.rules.state import Ground, with_byte
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import play
from games.boardwarfare.screens.battle.display import Display
from mouse import LEFT
from retro.machine.inputs import MouseButton, PointAt
from retro.rules.match import Match
from retro.rules.players import RandomPlayer
from tests.devices import Pad
from tests.games.boardwarfare.screens.driving import CITY, GameDriver, position

BLUE, FAR_RED = [(Kind.INFANTRY, 10, 10), (Kind.AIR_CAVALRY, 12, 10)], [(Kind.ARMOR, 50, 30)]
STEP, HOP = Move(hex_at(10, 10), (hex_at(11, 10),)), Fly(hex_at(12, 10), hex_at(11, 10))


def shows(pc, text):
    return text in " ".join(pc.text())


def seeing_all(game):
    game.state.side(1).seen = sight.ALL
    return game


@pytest.mark.rule("BW-170")
@pytest.mark.parametrize("move", [STEP, HOP])
def test_a_move_is_final_if_it_could_see_more_or_meet_mines(move):
    def undoable(game):
        return game.is_undoable(game.view(1), move)

    assert undoable(position(BLUE, FAR_RED, sight="off"))
    assert undoable(seeing_all(position(BLUE, FAR_RED, round_=1)))
    assert not undoable(seeing_all(position(BLUE, FAR_RED, round_=2)))
    one_hex_unseen = position(BLUE, FAR_RED, round_=1)
    one_hex_unseen.state.side(1).seen = with_byte(sight.ALL, hex_at(11, 13), 0)
    assert not undoable(one_hex_unseen)
    mined = position(BLUE, FAR_RED, sight="off")
    known = mined.state.side(1).known
    mined.state.side(1).known = Ground(known.roads, known.works, with_byte(known.mines, hex_at(11, 10), 1))
    assert not undoable(mined)


@pytest.mark.rule("BW-170")
def test_undo_takes_back_all_that_one_command_did(tmp_path):
    driver = GameDriver.at(position(BLUE, FAR_RED, sight="off"), tmp_path, speed="instant")
    start = driver.game.state_hash()
    driver.click((10, 10), (10, 11))
    after_one = driver.game.state_hash()
    driver.pc.key("a")
    driver.click((14, 12))
    assert driver.unit(10, 11) is None
    assert driver.unit(12, 10) is None
    driver.pc.click("Undo")
    assert driver.game.state_hash() == after_one
    driver.pc.key("u")
    assert driver.game.state_hash() == start
    driver.pc.key("u")
    assert shows(driver.pc, "Nothing to undo")


@pytest.mark.rule("BW-170")
@pytest.mark.long
def test_an_attack_that_is_taken_back_is_offered_again(tmp_path):
    driver = GameDriver.at(position(BLUE[:1], [(Kind.ARMOR, 10, 11)], "targeting"), tmp_path)
    driver.click((10, 11))
    assert driver.unit(10, 10).target == hex_at(10, 11)
    driver.pc.key("u")
    assert driver.unit(10, 10).target is None
    assert shows(driver.pc, "Click a ringed enemy")


@pytest.mark.rule("BW-171")
def test_the_lines_of_a_kill_and_a_city():
    game = position([(Kind.ARMOR, 8, 12), (Kind.ARMOR, 9, 11)], [(Kind.SUPPLY, 8, 11), *FAR_RED], "targeting")
    game.state.change(game.state.unit_at(hex_at(8, 11)), strength=1)
    lines = {1: [], 2: []}
    for action in [Target(CITY, hex_at(8, 11)), Target(hex_at(9, 11), hex_at(8, 11)), *[Done()] * 6]:
        events = game.apply(action)
        for seat, told in lines.items():
            told += [(n.text, n.place, n.losses) for n in report(game.seen_by(seat, events), game.view(seat), seat)]
    supply = (hex_at(8, 11),)
    assert lines[1] == [("Red Supply destroyed", supply, ()), ("You took a city", (CITY,), ())]
    assert lines[2] == [("Supply destroyed", supply, ("Supply",)), ("Blue took a city", (CITY,), ())]


@pytest.mark.rule("BW-171")
def test_an_enemy_that_flies_out_of_sight_is_reported_where_it_was():
    game = position(BLUE[:1], [(Kind.AIR_CAVALRY, 10, 13)])
    game.state.to_move = 2
    game.state.side(1).seen = with_byte(bytes(len(sight.ALL)), hex_at(10, 13), 1)
    match = Match(game, [None, None], reporter=report)
    match.submit(2, "fly 10,13 10,18")
    lines = match.reports.log(1).report
    assert [(line.text, line.place) for line in lines] == [("Red Air Cavalry left sight", (hex_at(10, 13),))]


@pytest.mark.rule("BW-171")
@pytest.mark.parametrize("screen", ["vga", pytest.param("svga", marks=pytest.mark.long)])
def test_a_report_opens_the_turn_and_a_click_visits_its_place(tmp_path, screen):
    game = position(BLUE, [(Kind.ARMOR, 10, 15)], "advance", round_=1)
    driver = GameDriver.at(game, tmp_path, speed="instant", screen=screen)
    orders = [Move(hex_at(10, 15), (hex_at(10, 14),)), Move(hex_at(10, 14), (hex_at(10, 13),))]
    with patch.object(RandomPlayer, "choose", lambda *_: orders.pop(0) if orders else Done()):
        driver.pc.key("x")
    assert driver.pc.text().count("Red Armor moved") == 1
    driver.screen_point(50, 30)
    driver.pc.click("Red Armor moved")
    assert driver.display.cursor == hex_at(10, 13)
    assert driver.display.in_window(hex_at(10, 13))
    driver.click((10, 10))
    assert not shows(driver.pc, "Red Armor moved")
    driver.pc.click("Log")
    assert shows(driver.pc, "Red Armor moved")


@pytest.mark.rule("BW-172")
def test_resigning_is_accepted_and_unlisted():
    game = position(BLUE, FAR_RED)
    assert "resign" not in map(str, game.legal_actions())
    game.apply("resign")
    assert game.result.winners == (2,)


@pytest.mark.rule("BW-131", "BW-172")
@pytest.mark.long
def test_the_end_offers_watching_and_a_rematch():
    pc = retro.boot("boardwarfare", seed=1, options={"guided": True, "speed": "instant"})
    for label in ("OK", "Suggest an army", "Done", "Resign", "No"):
        pc.click(label)
    first = pc._live.runner.game
    assert first.result is None
    pc.click("Resign")
    pc.click("Yes")
    pc.key("Space")
    assert shows(pc, "Blue resigned in turn 1.")
    pc.click("Watch this game")
    pc.click("Stop")
    pc.click("Rematch")
    second = pc._live.runner.game
    assert (second.result, second.phase, second.setup.seed) == (None, "purchase", first.setup.seed + 1)
    assert shows(pc, "Step 1 of 5")


@pytest.mark.rule("BW-129")
def test_a_double_click_ends_one_phase(tmp_path):
    driver = GameDriver.at(position(BLUE, FAR_RED), tmp_path, speed="instant")
    label = next(label for label in driver.runner.pc.screen.labels() if label.text == "End phase (x)")
    click = [MouseButton(LEFT, True), MouseButton(LEFT, False)]
    driver.pc._live.advance(10, [PointAt(*label.rect.centre), *click])
    driver.pc._live.advance(1, click)
    driver.pc.wait(60)
    assert (driver.game.round, driver.game.phase) == (2, "advance")


class _Mouse:
    """Plays with the left button alone."""

    def __init__(self, driver, device):
        self._driver, self._device = driver, device

    def press(self, label, key):
        self._device.click(label)

    def pick(self, hex_):
        display = self._driver.display
        assert display.in_window(hex_)
        self._device.click(*display.screen_point(hex_))


class _Keys:
    """Plays with the keyboard alone."""

    def __init__(self, driver, device):
        self._driver, self._device = driver, device

    def press(self, label, key):
        self._device.key(key)

    def pick(self, hex_):
        while (cursor := self._driver.display.cursor) != hex_:
            across, down = hex_ % 60 - cursor % 60, hex_ // 60 - cursor // 60
            self._device.key(("Right" if across > 0 else "Left") if across else "Down" if down > 0 else "Up")
        self._device.key("Enter")


@pytest.mark.long
@pytest.mark.rule("BW-173")
@pytest.mark.parametrize(("device", "screen"), [("mouse", "svga"), ("keys", "vga"), ("pad", "vga")])
def test_the_guided_battle_is_won_by_its_lessons_with_any_one_device(device, screen):
    made = []
    with patch.object(play, "Display", lambda *parts: made.append(Display(*parts)) or made[0]):
        pc = retro.boot("boardwarfare", seed=1, options={"nodemo": True, "speed": "instant", "screen": screen})
        driver = GameDriver(pc)
        hands = (_Keys if device == "keys" else _Mouse)(driver, Pad(pc) if device == "pad" else pc)
        hands.press("First Battle", "f")
    driver.display, game, steps = made[0], driver.game, set()
    buttons = {"OK": "Enter", "Continue": "Space", "No, end it": "n", "No": "n"}
    marched = 0
    for _ in range(150):
        if game.result and "Rematch" in pc.text():
            break
        steps |= {step for step in range(1, 6) if shows(pc, f"Step {step} of 5")}
        if label := next((label for label in buttons if label in pc.text()), None):
            hands.press(label, buttons[label])
        elif game.phase == "purchase":
            hands.press("Suggest an army", "s")
            hands.press("Done", "d")
        elif shows(pc, "Step 2 of 5"):
            town = hex_at(27, 20)
            hands.pick(min(game.state.army(1), key=lambda unit: (-unit.mp, distance(unit.hex, town))).hex)
            hands.pick(town)
        elif shows(pc, "Step 4 of 5") and marched < game.round:
            marched = game.round
            hands.press("Group all", "a")
            hands.pick(hex_at(31, 20))
        elif game.phase == "targeting":
            hands.press("Assign all (a)", "a")
        else:
            hands.press("End (x)" if "End (x)" in pc.text() else "End phase (x)", "x")
    assert steps == {1, 2, 3, 4, 5}
    assert game.result.winners == (1,)
    hands.press("Menu", "m")
    assert shows(pc, "New Game")
