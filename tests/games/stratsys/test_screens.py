"""The title screen, the chart, the pop-ups and the end of a game."""

import pytest

import retro
from tests.games.stratsys.scenarios import (
    FIGURES,
    FILES,
    KING,
    SCOUT,
    UNITS,
    at,
    battle,
    boot,
    press,
    shows,
    write,
)

CODE_4_EXAMPLE = """\
4             [start reading                     ]
1             [add a type 1 unit                 ]
1 1 40 40     [player 1: 1,1    player 2: 40,40  ]
5             [add a type 5 unit                 ]
1 20 40 20    [player 1: 1,20   player 2: 40,20  ]
3             [add a type 3 unit                 ]
13 13 20 20   [player 1: 13,13  player 2: 20,20  ]
0             [end reading                       ]
"""
KING_ROW = "King Leader 30 10 2 1 1"
WALL_ROW = "Wall Soldier 0 30 3 0 9"


@pytest.mark.rule("SS-1", "SS-7", "SS-30", "SS-31")
def test_the_manuals_example_plays_from_the_title_screen_to_a_win(tmp_path):
    path = write(tmp_path, files={"TEST.SCN": "Example\n" + FILES + UNITS + CODE_4_EXAMPLE})
    pc = retro.boot("stratsys", path, seed=1, players="human,human")
    pc.expect("Example")
    pc.click("Start")
    # Team 2's archer has five steps a turn, from 20,20 to a corner of team 1's king.
    x, y = 20, 20
    for step in range(36):
        if step % 5 == 0:
            press(pc, "S Y")
            pc.click(*at(x, y))
        pc.key("Left" if x > 2 else "Up")
        x, y = (x - 1, y) if x > 2 else (x, y - 1)
    pc.click("Attack")
    pc.click(*at(1, 1))
    pc.expect("Team 2 wins!")
    pc.expect("Round 8")
    pc.click("Quit")
    assert not pc.running


@pytest.mark.rule("SS-20", "SS-21")
def test_the_title_screen_has_the_name_and_the_chart(tmp_path):
    pc = boot(tmp_path)
    assert pc.frame().shape == (480, 640)
    assert pc.frame().max() == 15
    for text in ("Test Field", "Attack Defence Speed Range Rank", KING_ROW, "Captain Commander 15 5 2 2 2", WALL_ROW):
        pc.expect(text)


@pytest.mark.rule("SS-21")
def test_the_chart_has_both_teams_figures_where_they_differ(tmp_path):
    other = FIGURES.replace("30 10 2 1 1 King", "9999 9998 3 9997 1 Queen")
    pc = battle(tmp_path, codes=UNITS + "17\nB.UNT\n", files={"B.UNT": other})
    pc.expect(KING_ROW, present=False)
    pc.click("Chart")
    pc.expect(KING_ROW)
    pc.expect("Queen Leader 9999 9998 3 9997 1")


def test_a_long_name_is_wrapped_and_an_endless_one_is_cut(tmp_path):
    name = "The Very Long and Bloody Battle for the Straits of Somewhere Far Away"
    boot(tmp_path, title=name).expect(name)
    boot(tmp_path, title="x" * 500).expect(" ".join(["x" * 54, "x" * 54, "x" * 52 + ".."]))


@pytest.mark.rule("SS-29")
def test_the_title_screen_chooses_who_plays(tmp_path):
    pc = boot(tmp_path, players=None)
    pc.expect("Team 1: Human Team 2: Computer")
    pc.click("Team 2: Computer")
    press(pc, "Enter S Y")
    pc.expect("Team 2, select a unit")


@pytest.mark.rule("SS-24", "SS-25")
@pytest.mark.parametrize("key", "CHVLQS")
def test_a_pop_up_puts_back_what_was_under_it_without_a_beep(tmp_path, heard, key):
    pc = battle(tmp_path)
    picture, text = pc.frame(), pc.text()
    pc.key(key)
    assert (pc.frame() != picture).any()
    pc.key("Esc")
    assert (pc.frame() == picture).all()
    assert sorted(pc.text()) == sorted(text)
    assert not heard


@pytest.mark.rule("SS-26")
@pytest.mark.parametrize(("command", "what"), [("Chart", "open the chart in play"), ("Save", "save a game")])
def test_an_unregistered_copy_has_no_chart_in_play_and_cannot_save(tmp_path, home, command, what):
    pc = boot(tmp_path, options={"unregistered": True})
    pc.expect(KING_ROW)
    pc.key("Enter")
    pc.click(command)
    pc.expect(f"Only a registered copy can {what}.")
    pc.key("Enter")
    assert not shows(pc, "registered")
    assert not shows(pc, KING_ROW)
    assert not list(home.rglob("*.SAV"))


@pytest.mark.rule("SS-1")
@pytest.mark.parametrize(
    ("one", "text"),
    [([], "A draw Neither team has a leader."), ([(KING, 5, 5)], "Team 1 wins! Team 2 has no leader left.")],
)
def test_a_game_that_is_over_at_the_start_says_why(tmp_path, one, text):
    battle(tmp_path, one, kings=False).expect(text)


@pytest.mark.rule("SS-16")
def test_a_draw_by_rounds_shows_the_last_round(tmp_path):
    pc = battle(tmp_path, options={"max_rounds": 1})
    press(pc, "S Y S Y")
    pc.expect("The last round has been played.")
    pc.expect("Round 1")


@pytest.mark.rule("SS-29")
def test_after_a_win_esc_shows_the_map_and_a_new_game_starts_afresh(tmp_path):
    pc = battle(tmp_path, [(KING, 39, 40)])
    press(pc, "Tab A Enter Esc")
    assert pc.running
    assert not shows(pc, "New game")
    pc.point(*at(39, 40))
    pc.expect("39,40 Open King")
    press(pc, "Space N Enter")
    assert not shows(pc, "0 leaders")
    pc.expect("The battle begins.")


def test_an_enter_too_many_does_not_answer_the_result(tmp_path):
    pc = battle(tmp_path, [(KING, 39, 40)])
    press(pc, "Tab A")
    pc.hold("Enter")
    pc.release("Enter")
    pc.expect("New game")


def test_the_computer_answers_and_the_turn_comes_back(tmp_path):
    pc = battle(tmp_path, [(SCOUT, 39, 39)], [(KING, 38, 38)], players="human,computer")
    press(pc, "S Y")
    pc.expect("Lost your Scout to their King")
    pc.expect("Team 1, select a unit")


def test_the_aim_is_shown_whole_when_the_enemy_has_several_leaders(tmp_path):
    battle(tmp_path, [], [(KING, 9, 9)]).expect("Destroy all enemy leaders, and protect your own.")
