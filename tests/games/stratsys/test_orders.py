"""A person's turn: selecting, moving, attacking, skipping and quitting, and how they sound."""

import pytest

from tests.games.stratsys.scenarios import (
    ARCHER,
    CANNON,
    KING,
    ROCK,
    SCOUT,
    WALL,
    WOODS,
    at,
    battle,
    press,
    shows,
    square,
)

BEEP = 220
QUESTIONS = {"S": "Are you sure?", "Q": "Are you sure?"}


@pytest.fixture
def pc(tmp_path):
    enemies = [(WALL, 13, 10), (SCOUT, 10, 14), (CANNON, 30, 10)]
    return battle(tmp_path, [(ARCHER, 10, 10)], enemies, ground={(10, 9): ROCK, (9, 10): WOODS})


@pytest.fixture
def original(tmp_path):
    return battle(tmp_path, [(ARCHER, 10, 10)], options={"controls": "original"})


def has_unit(pc, x, y):
    return square(pc.frame(), x, y)[7, 2] == 5


@pytest.mark.rule("SS-22")
def test_instructions_stand_in_the_upper_right_corner(pc):
    pc.expect("select a unit")
    before = pc.frame()
    pc.key("Left")
    pc.expect("First select one of your own units")
    rows, columns = (pc.frame() != before).nonzero()
    assert rows.max() < 100
    assert columns.min() > 408


@pytest.mark.rule("SS-22", "SS-23")
@pytest.mark.parametrize(
    "cancel",
    [lambda pc: pc.click("Cancel"), lambda pc: pc.key("c"), lambda pc: pc.key("Esc"), lambda pc: pc.rclick(9, 9)],
)
def test_a_click_shows_a_units_figures_and_commands_until_cancelled(pc, cancel):
    pc.click(*at(10, 10))
    pc.expect("Archer Team 1 Soldier Attack 30 Defence 5 Speed 2 Range 5 Rank 3")
    pc.expect("Move Attack Cancel")
    cancel(pc)
    pc.expect("select a unit")
    pc.expect("MP 10")


@pytest.mark.rule("SS-22")
def test_an_enemy_can_be_looked_at_but_not_ordered(pc):
    pc.click(*at(30, 10))
    pc.expect("Cannon Team 2 Soldier Attack 20")
    pc.key("Left")
    pc.expect("First select one of your own units")
    assert has_unit(pc, 30, 10)


@pytest.mark.rule("SS-7")
def test_units_move_by_the_cursor_keys_only(original):
    pc = original
    pc.click(*at(10, 10))
    pc.click("Move")
    pc.click(*at(11, 10))
    pc.expect("moved with the cursor keys")
    for key, place in (("Down", (10, 11)), ("Right", (11, 11)), ("Up", (11, 10)), ("Left", (10, 10))):
        assert not has_unit(pc, *place)
        pc.key(key)
        assert has_unit(pc, *place)
    pc.expect("MP 2")


@pytest.mark.rule("SS-29")
def test_dots_show_where_a_unit_can_go(tmp_path):
    pc = battle(tmp_path, [(CANNON, 1, 20)], ground={(1, 19): ROCK, (1, 21): WOODS, (2, 21): ROCK})
    pc.key("Tab")
    picture = pc.frame()
    dotted = {(x, y) for x in range(1, 41) for y in range(1, 41) if square(picture, x, y)[4, 4] == 11}
    assert dotted == {(2, 20), (3, 20), (4, 20), (2, 19), (2, 18), (3, 19), (3, 21), (1, 21), (1, 22)}


@pytest.mark.rule("SS-13")
@pytest.mark.parametrize(
    ("first", "key", "reason", "mp"),
    [
        ("Tab", "Up", "That square is impassable.", 10),
        ("Tab Tab", "Left", "A unit cannot leave the map.", 10),
        ("Tab Right Right", "Right", "Another unit is in the way.", 6),
        ("Tab A Enter Enter", "A", "A unit may attack only 2 times a turn.", 6),
        ("Tab Tab A", "Enter", "No enemy is within this unit's range.", 10),
    ],
)
def test_an_illegal_act_beeps_and_names_the_rule(pc, heard, first, key, reason, mp):
    press(pc, first)
    pc.wait(30)
    heard.clear()
    before = pc.frame()[:, :408]
    pc.key(key)
    assert heard == [BEEP]
    pc.expect(reason)
    assert f"MP {mp}" in pc.text()
    assert (pc.frame()[:, :408] == before).all()


@pytest.mark.rule("SS-12", "SS-23")
@pytest.mark.parametrize("by_mouse", [True, False])
def test_an_attack_by_mouse_or_by_keys(pc, by_mouse):
    if by_mouse:
        pc.click(*at(10, 10))
        pc.click("Attack")
        pc.point(*at(10, 14))
    else:
        press(pc, "Tab a Tab")
    pc.expect("Target: Scout 100% to hit")
    if by_mouse:
        pc.click(*at(10, 14))
    else:
        pc.key("Enter")
    pc.expect("Archer destroys Scout (100%).")
    pc.expect("1 attack left")
    assert not has_unit(pc, 10, 14)
    pc.key("F")
    pc.expect("Archer misses Wall (0%).")


@pytest.mark.rule("SS-9", "SS-13")
def test_a_click_on_a_target_out_of_reach_says_why(tmp_path):
    pc = battle(tmp_path, [(ARCHER, 37, 40)], [(KING, 20, 20)])
    press(pc, "Tab A")
    pc.click(*at(40, 40))
    pc.expect("A leader can be attacked only from a square next to it.")
    pc.click(*at(20, 20))
    pc.expect("Out of range")
    pc.expect("MP 10")


@pytest.mark.rule("SS-14")
def test_the_turn_passes_when_the_mp_are_spent_and_keys_typed_ahead_are_dropped(pc):
    pc.key("Tab")
    pc.hold("Left")
    for _ in range(200):
        if not has_unit(pc, 6, 10):
            pc.wait(1)
    pc.expect("Team 2, select a unit")


@pytest.mark.rule("SS-23", "SS-24")
def test_skip_and_quit_ask_first(pc):
    for key in "SQ":
        pc.key(key)
        pc.expect(QUESTIONS[key])
        pc.click("No")
        pc.expect("Team 1, select a unit")
    press(pc, "S Y")
    pc.expect("Team 2, select a unit")
    press(pc, "Q Y")
    assert not pc.running


@pytest.mark.rule("SS-23")
@pytest.mark.parametrize("command", ["Skip", "Quit"])
def test_skip_and_quit_work_by_key_only_and_not_while_moving(original, command):
    pc = original
    pc.click(command)
    pc.expect("by key only")
    press(pc, f"Tab Down {command[0]}")
    assert not shows(pc, QUESTIONS[command[0]])
    press(pc, f"Enter {command[0]}")
    pc.expect(QUESTIONS[command[0]])


@pytest.mark.rule("SS-24")
def test_an_attack_has_a_sound(pc, heard):
    press(pc, "Tab A")
    assert not heard
    pc.key("Enter")
    assert len(set(heard)) > 5


@pytest.mark.rule("SS-23", "SS-24")
@pytest.mark.parametrize(("options", "keys"), [({}, "O"), ({"silent": True}, "")])
def test_with_the_sound_off_all_of_it_is_off(tmp_path, heard, options, keys):
    pc = battle(tmp_path, [(ARCHER, 38, 39)], options=options)
    press(pc, keys)
    pc.expect("Sound: off")
    press(pc, "Up S Y S Y Tab Right A Enter")
    pc.expect("Team 1 wins!")
    assert not heard
    press(pc, "N Enter O Up")
    assert heard == [BEEP]
