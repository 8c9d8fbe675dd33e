"""The aids of the screens: walking, undo, zoom, marks, the warning, the report, the end and the briefing."""

import numpy as np
import pytest

import retro
from formats.files import Folder, MemoryDrive
from games.stratsys import briefing
from games.stratsys.port import PORT
from games.stratsys.screens import advice
from retro.ui.widgets import wrap
from tests.games.stratsys.scenarios import (
    ARCHER,
    CANNON,
    CAPTAIN,
    KING,
    ROCK,
    SCOUT,
    WALL,
    WOODS,
    at,
    battle,
    boot,
    new_game,
    press,
    shows,
    square,
)

ORIGINAL = {"controls": "original"}
WARNING = "Leader in enemy's reach!"
YELLOW, WHITE = 14, 15


def has_unit(pc, x, y):
    return square(pc.frame(), x, y)[7, 2] == 5


def zoomed_at(x, y, first):
    """Return the pixel in the middle of a square, when `first` is at the top left of the zoomed map."""
    return 18 + (x - first[0]) * 20, 42 + (y - first[1]) * 20


@pytest.mark.rule("SS-52")
def test_a_click_walks_the_cheapest_way_and_one_undo_takes_it_back(tmp_path):
    # Straight through three woods is 1 + 2 + 2 + 2 = 7 MP for a scout, and round them is 6.
    woods = dict.fromkeys([(11, 10), (12, 10), (13, 10)], WOODS)
    pc = battle(tmp_path, [(SCOUT, 10, 10)], ground=woods)
    pc.click(*at(10, 10))
    pc.point(*at(14, 10))
    pc.expect("Walk: 6 MP")
    pc.click(*at(14, 10))
    pc.key("Down")
    pc.expect("MP 3")
    pc.click("Undo")
    assert (has_unit(pc, 14, 10), shows(pc, "MP 4")) == (True, True)
    pc.key("U")
    assert (has_unit(pc, 10, 10), shows(pc, "MP 10")) == (True, True)
    pc.key("U")
    pc.expect("Nothing to undo")


@pytest.mark.rule("SS-52")
def test_a_click_out_of_reach_moves_nothing_and_a_last_walk_is_announced(tmp_path):
    pc = battle(tmp_path, [(SCOUT, 10, 10)], ground={(9, 10): ROCK})
    pc.click(*at(10, 10))
    for place, reason in (((21, 10), "cannot get there with 10 MP"), ((9, 10), "That square is impassable")):
        pc.click(*at(*place))
        pc.expect(reason)
    pc.point(*at(20, 10))
    pc.expect("Ends the turn")
    pc.click(*at(20, 10))
    pc.expect("Team 2, select a unit")


@pytest.mark.rule("SS-52")
def test_a_first_click_on_an_enemy_aims_and_the_shot_cannot_be_undone(tmp_path):
    pc = battle(tmp_path, [(ARCHER, 10, 10)], [(SCOUT, 14, 10)])
    for place in ((10, 10), (11, 10), (14, 10)):
        pc.click(*at(*place))
    pc.expect("100% to hit")
    assert has_unit(pc, 14, 10)
    pc.click(*at(14, 10))
    pc.click("Undo")
    pc.expect("Nothing to undo")
    assert (has_unit(pc, 11, 10), has_unit(pc, 14, 10)) == (True, False)


@pytest.mark.rule("SS-7", "SS-22", "SS-52")
def test_the_original_controls_have_no_undo_and_a_click_on_an_enemy_shows_it(tmp_path):
    pc = battle(tmp_path, [(ARCHER, 10, 10)], [(SCOUT, 14, 10)], options=ORIGINAL)
    press(pc, "Tab Right Enter U")
    assert (has_unit(pc, 11, 10), shows(pc, "Undo")) == (True, False)
    pc.click(*at(14, 10))
    pc.expect("Scout Team 2 Soldier")
    pc.key("H")
    assert not shows(pc, "Undo")
    assert not shows(pc, "Click a dot")


@pytest.mark.rule("SS-52")
def test_the_zoom_doubles_the_map_follows_the_unit_and_scrolls(tmp_path):
    pc = battle(tmp_path, [(SCOUT, 20, 20)])
    whole = pc.frame()
    press(pc, "Tab Z Esc")
    x, y = zoomed_at(20, 20, first=(10, 10))
    assert np.array_equal(pc.frame()[y - 10 : y + 10, x - 10 : x + 10], square(whole, 20, 20).repeat(2, 0).repeat(2, 1))
    pc.click(x, y)
    pc.click(*zoomed_at(28, 20, first=(10, 10)))
    # Column 28 is within two of the edge, so it has come to the middle.
    pc.expect("36,20 Open")
    press(pc, "Esc Up")
    pc.expect("36,16 Open")
    pc.click(425, 208)
    pc.point(*zoomed_at(1, 1, first=(1, 1)))
    pc.expect("1,1 Open King")
    pc.click("Zoom")
    assert has_unit(pc, 28, 20)


@pytest.mark.rule("SS-53")
def test_leaders_and_commanders_have_marks_of_their_own(tmp_path):
    picture = battle(tmp_path, [(KING, 10, 10), (CAPTAIN, 12, 10), (SCOUT, 14, 10)], [(CAPTAIN, 16, 10)]).frame()
    above = [set(square(picture, x, 9).ravel()) - {0} for x in (10, 12, 14, 16)]
    assert above == [{YELLOW}, {WHITE}, set(), {WHITE}]


@pytest.mark.rule("SS-52")
@pytest.mark.parametrize(
    ("enemy", "ground", "is_threat"),
    [
        # Of 10 MP the attack takes 2, which leaves an archer four steps.
        ((ARCHER, 6, 1), {}, True),
        ((ARCHER, 7, 1), {}, False),
        ((ARCHER, 4, 4), {}, True),
        ((ARCHER, 6, 1), {(6, 1): WOODS}, False),
        ((ARCHER, 4, 1), dict.fromkeys([(2, 1), (2, 2), (1, 2)], ROCK), False),
        ((SCOUT, 2, 1), {}, False),
    ],
)
def test_a_threat_is_an_enemy_that_can_come_next_to_the_leader_and_hit(tmp_path, enemy, ground, is_threat):
    assert (advice.threat(new_game(tmp_path, [], [enemy], ground=ground).view(1), 1) is not None) == is_threat


@pytest.mark.rule("SS-52")
def test_skipping_with_the_leader_in_reach_says_so(tmp_path):
    pc = battle(tmp_path, [], [(CANNON, 4, 1)])
    pc.expect(WARNING)
    press(pc, "Tab S")
    pc.expect("Their Cannon can attack your leader next turn (50% a shot).")
    press(pc, "N Down Down")
    pc.expect(WARNING, present=False)


@pytest.mark.rule("SS-52")
def test_a_turn_that_ends_by_itself_with_the_leader_in_reach_says_so(tmp_path, monkeypatch):
    banners = []
    monkeypatch.setattr("games.stratsys.screens.effects.centre_text", lambda _, __, text, ___: banners.append(text))
    pc = battle(tmp_path, [], [(CANNON, 9, 1)])
    pc.expect(WARNING, present=False)
    press(pc, "Tab Right Right Right Right Right")
    assert banners == ["Your leader is in the enemy's reach!", "Team 2's turn"]


@pytest.fixture
def reported(tmp_path):
    """Return a PC at team 2's first turn, after team 1 has walked, taken a walk back, destroyed and missed."""
    pc = battle(tmp_path, [(ARCHER, 10, 10), (SCOUT, 5, 20)], [(SCOUT, 14, 10), (WALL, 14, 12)])
    press(pc, "Tab Tab Up Up U U Down Down Down Enter Shift+Tab A Enter Enter S Y")
    return pc


@pytest.mark.rule("SS-54")
def test_a_report_opens_the_turn_and_leads_to_each_place(reported):
    pc = reported
    lines = ["Lost your Scout to their Archer", "Their Scout moved to 5,23", "Their Archer missed your Wall"]
    assert [text for text in pc.text() if "heir" in text] == lines
    pc.expect("Team 2, select a unit")
    pc.click(lines[1])
    pc.expect("5,23 Open Scout")
    pc.key("R")
    pc.expect("14,12 Open Wall")
    press(pc, "S Y G Home Enter")
    pc.expect("14,10 Open")


@pytest.mark.rule("SS-18", "SS-54")
def test_the_end_shows_losses_outlasts_space_and_offers_watching_and_a_rematch(reported):
    pc = reported
    pc.click("Resign")
    pc.click("Yes")
    pc.wait(100)
    pc.key("Space")
    pc.expect("Team 2 has resigned.")
    assert ["Scout", "0", "1"] in [text.split() for text in pc.text()]
    pc.click("Watch this game")
    pc.expect("stops watching")
    pc.click("Quit")
    pc.click("Rematch")
    pc.expect("The battle begins.")
    assert has_unit(pc, 14, 10)


@pytest.mark.rule("SS-51")
def test_every_bundled_briefing_fits_the_title_screen():
    texts = [briefing.read(Folder(PORT.data), path.name) for path in PORT.data.glob("*.SCN")]
    assert len(set(texts)) == 10
    assert all(2 <= len(wrap(text, 72)) <= 3 for text in texts)
    retro.boot("stratsys", "OCEAN1").expect("Two fleets meet among the islands.")


@pytest.mark.rule("SS-51")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp437"])
def test_a_briefing_is_the_first_paragraph_however_it_was_saved(encoding):
    data = "\r\n  Hold the café\r\n\tuntil dawn. \r\n \r\nBy me.\r\n".encode(encoding)
    assert briefing.read(MemoryDrive({"WAR.TXT": data}), "WAR.SCN") == "Hold the café until dawn."


@pytest.mark.rule("SS-51")
@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({}, "Team 1 has 2 units with 1 leader, and team 2 has 1 unit with 1 leader."),
        ({"TEST.TXT": b"\x01\x02\x03"}, "Team 1 has 2 units"),
        ({"test.txt": "Charge! " * 99}, "Charge.."),
    ],
)
def test_a_missing_binary_or_long_briefing_still_gives_a_title(tmp_path, files, shown):
    boot(tmp_path, [(SCOUT, 5, 5)], files=files).expect(shown)
