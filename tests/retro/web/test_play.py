"""Games played through `retro serve` in a real browser."""

import re
import subprocess
import sys

import pytest

from games.wargame.rules.actions import Done
from retro.recording.file import Recording
from retro.rules.game import ONLOOKER
from tests.retro.web.support import LAPTOP, TABLET
from tests.retro.web.twin import Table, WarGameTable

pytestmark = pytest.mark.long


@pytest.fixture
def war_game(monkeypatch, serve, visit):
    return lambda players, *devices, **options: WarGameTable(monkeypatch, serve, visit, players, devices, **options)


def wait_for_titles(table):
    """Wait until the title of one tab alone says that it is to move."""
    for seat, tab in table.tabs.items():
        wanted = table.game.result is None and seat == table.game.to_move
        tab.wait_until(lambda tab=tab, wanted=wanted: ("your turn" in tab.page.title().lower()) == wanted, "the title")


def test_three_people_play_a_whole_war_game_and_its_recording_verifies(war_game, tmp_path):
    table = war_game("human,human,human", LAPTOP, TABLET, LAPTOP, turns=2)
    for seat, colour in enumerate(("Red", "Blue", "Green"), 1):
        table.tabs[seat].page.get_by_text(f"{colour} · you").wait_for()
    while table.game.result is None:
        wait_for_titles(table)
        table.play_turn()
    wait_for_titles(table)
    for seat, tab in table.tabs.items():
        assert [action.split()[0] for action in table.actions(seat)] == ["move", "done", "buy", "done"] * 2
        assert table.match.reports.losses()[seat]
        tab.wait_for("Units lost")
    table.wait_for_pictures()

    page = table.tabs[2].page
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("recording", re.IGNORECASE)).tap()
    assert download.value.suggested_filename.endswith(".rec")
    download.value.save_as(path := tmp_path / "game.rec")
    verified = subprocess.run([sys.executable, "-m", "retro", "verify", path], capture_output=True, text=True)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert [taken.line for _, taken in Recording(path).actions()] == [str(entry.action) for entry in table.match.log]
    assert table.server.log == ""


def test_stratsys_is_played_by_keys_and_taps(serve, visit):
    table = Table(serve, visit, "stratsys", "human,human", [LAPTOP, TABLET])
    table.keys(1, "Tab", "ArrowRight", "ArrowRight", "Escape", "c", "s", "y")
    table.tap_key(2, "Tab")
    for label in ("Cancel", "Skip turn", "Yes"):
        table.click(2, label)
    assert (table.actions(1), table.actions(2)) == (["move 5,20 east", "move 6,20 east", "skip"], ["skip"])
    table.tabs[1].wait_for("Round 2")
    table.tabs[2].page.get_by_text("Team 2 · you").wait_for()


def test_board_warfare_is_played_by_keys_and_taps(serve, visit):
    table = Table(serve, visit, "boardwarfare", "human,human", [LAPTOP, TABLET])
    for seat in (1, 2):
        table.click(seat, "Suggest an army")
        table.click(seat, "Done")
    table.keys(1, "x", "x")
    assert table.game.to_move == 2
    table.click(2, "End")
    table.tap_key(2, "Esc")
    table.click(2, "End")
    table.tabs[1].wait_for("Turn 2 of 30")


def test_strego_is_played_by_the_touch_stick_and_by_keys(serve, visit):
    table = Table(serve, visit, "strego", "human,human", [TABLET, LAPTOP])
    table.joy(1, "fire", "down", "down", "fire", "right", "fire", "up", "up", "up", "fire")
    table.joy(1, "up", "up", "up", "fire", "left", "fire")
    assert table.actions(1) == ["buy mill", "done", "place 66,35"]
    table.keys(2, "Enter", "ArrowUp", "Enter", "Space")
    assert table.actions(2) == ["done"]
    table.tabs[1].wait_for("Player 1: Your turn")
    table.tabs[1].page.get_by_text("Player 1 · you").wait_for()
    table.tabs[1].wait_for("Round 2")


def test_one_person_plays_the_computer_and_an_onlooker_can_only_watch(war_game):
    table = war_game("human,computer:easy", LAPTOP, turns=1)
    table.add_onlooker()
    before = len(table.match.log)
    table.keys(ONLOOKER, "Enter")
    assert len(table.match.log) == before
    wait_for_titles(table)
    table.play_turn()
    assert table.actions(2)
    for tab in table.tabs.values():
        tab.wait_for("Units lost")


def test_open_pages_come_back_to_the_same_position_after_the_server_is_killed_in_mid_turn(war_game):
    table = war_game("human,human", LAPTOP, TABLET, turns=1)
    table.give(table.next_order())
    table.give(Done())
    table.give(table.next_order())

    table.server.kill()
    for tab in table.tabs.values():
        tab.page.get_by_text("Connecting again").wait_for()
    assert table.server.restart()["host"] == table.server.host
    for tab in table.tabs.values():
        tab.page.get_by_text("Connecting again").wait_for(state="hidden")
        tab.forgive("WebSocket connection")
    table.boot_twins(1, 2)
    table.wait_for_pictures()

    table.give(Done())
    table.play_turn()
    for tab in table.tabs.values():
        tab.wait_for("Units lost")


def test_a_page_that_was_away_is_told_what_it_missed(war_game):
    table = war_game("human,human", LAPTOP, LAPTOP)
    absent = 3 - table.game.to_move
    tab = table.tabs.pop(absent)
    link = tab.page.url
    tab.page.goto("about:blank")
    table.play_turn()
    [line] = table.match.reports.log(absent).report

    tab.page.goto(link)
    tab.wait_for(" ".join(line.text.split()))
    tab.page.reload()
    tab.wait_for(" ".join(line.text.split()))
    table.tabs[absent] = tab
    table.boot_twins(absent)
    wait_for_titles(table)
    table.play_turn()


def test_the_content_policy_stops_an_inline_script_and_the_tab_notes_that(serve, visit):
    tab = visit(serve("wargame").watch)
    tab.page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    tab.wait_until(lambda: tab.problems, "the violation")
    assert not tab.page.evaluate("'ran' in window")
    tab.forgive("Content Security Policy")
