"""What the launcher starts a game with, what it remembers, and what it shows of a scenario."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from retro.app.launcher import library
from retro.app.launcher.memory import GameChoices, Memory
from retro.app.launcher.scenario_card import card_of
from retro.recording.file import Recording
from retro.rules.options import Option
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from tests.retro.app.support import launches, run
from tests.support import ROOT, cli

SAMPLES = ROOT / "tests" / "samples"
GAMES = ["boardwarfare", "stratsys", "strego", "wargame"]
START = "key Enter\nkey Enter\n"


@pytest.mark.parametrize("name", GAMES)
def test_a_launch_begins_at_the_title_unless_it_skips_that(name):
    for skip_title in (False, True):
        live = LiveRun.launch(name, seed=1, skip_title=skip_title)
        assert (live.runner.game is not None) == skip_title


@pytest.mark.long
def test_the_script_of_a_skipped_title_plays_the_same():
    Path("steps.txt").write_text("key Tab\nkey Up\nkey Enter")
    cli("play", "stratsys", "--skip-title", "--headless", "--script", "steps.txt", "--record", "one.rec")
    Path("two.txt").write_text(cli("inspect", "one.rec", "--script").out)
    assert cli("verify", "--update", "two.txt").status == 0
    assert list(Recording(Path("two.rec")).actions())
    assert cli("diff", "one.rec", "two.rec").status == 0


def test_a_newcomer_meets_the_easy_computer_after_two_keys(home):
    run(START)
    [launch] = launches(home)
    assert (launch.players, launch.skip_title, launch.options) == (("human", "computer:easy"), True, {"screen": "svga"})


@pytest.mark.long
def test_the_choices_are_there_again_and_the_colours_hold_for_every_game(home):
    run(
        'click "StratSys"\nclick "Scenario"\nclick "CYBER1"\nclick "Player 2"\nclick "computer:hard"\n'
        'click "Controls"\nclick "As the manual says"\n'
        'click "Options"\nexpect "no limit"\nexpect not "default"\nclick "Colours"\nclick "blind safe"\nkey Esc'
    )
    run(START)
    run('click "WAR GAME"\nexpect "With aids"\nclick "New game"')
    one, other = launches(home)
    assert (one.game, one.file, one.bundled, one.players[1]) == ("stratsys", "CYBER1.SCN", True, "computer:hard")
    assert (one.options, other.options) == ({"controls": "original", "colours": "safe"}, {"colours": "safe"})
    run('click "Settings"\nclick "Colours"\nclick "usual"\nkey Esc\nclick "StratSys"\nclick "Continue"')
    assert launches(home)[-1].options == {"controls": "original", "colours": "usual"}


def test_the_sample_of_version_1_opens_whole(home):
    home.mkdir()
    shutil.copy(SAMPLES / "launcher-1.json", home / "launcher.json")
    run(START)
    [launch] = launches(home)
    assert (launch.game, launch.file, launch.players) == ("wargame", "ISLES.WGM", ("human", "computer:hard", "random"))
    assert launch.options == {"turns": 10, "controls": "original", "colours": "safe"}


@pytest.mark.parametrize("content", [b"", b"\xff\x00{", b"[]", b'{"version": 1, "games": 3}', b"[" * 100_000], ids=len)
def test_a_damaged_memory_counts_as_none_and_is_replaced(home, content):
    home.mkdir()
    (home / "launcher.json").write_bytes(content)
    memory = Memory()
    assert memory.choices.games == {}
    memory.set_game("strego")
    assert Memory().choices.game == "strego"


def test_a_newer_or_unwritable_memory_is_left_and_choices_hold_for_the_run(home):
    home.mkdir()
    (file := home / "launcher.json").write_text('{"version": 2}')
    Memory().set_game("strego")
    assert file.read_text() == '{"version": 2}'
    file.unlink()
    file.mkdir()
    (memory := Memory()).set_game("strego")
    assert memory.choices.game == "strego"


def test_two_copies_keep_each_others_choices():
    one, other = Memory(), Memory()
    one.set_page("strego", GameChoices("/maps/\udcff.SGM"))
    other.set_page("wargame", GameChoices("ISLES.WGM"))
    assert [page.file for page in Memory().choices.games.values()] == ["/maps/\udcff.SGM", "ISLES.WGM"]


def test_what_was_remembered_and_is_gone_gives_way_to_the_usual(home):
    home.mkdir()
    page = {"file": "/gone\0.SGM", "players": ["human", "nobody"], "options": {"max_rounds": "x", "gone": 1}}
    memory = {"version": 1, "game": "strego", "shared_options": {"colours": 7}, "games": {"strego": page}}
    (home / "launcher.json").write_text(json.dumps(memory))
    run(START)
    [launch] = launches(home)
    assert (launch.file, launch.players, launch.options) == ("STREGO.SGM", ("human", "computer:easy"), {})


def test_board_warfares_editor_opens_on_the_preselected_screen(home):
    run('click "Board Warfare"\nclick "Editor"\nclick "Begin a new one"')
    assert [launch.options for launch in launches(home)] == [{"screen": "svga"}]


def test_a_preselected_value_is_launched_with_until_another_is_chosen(home, monkeypatch):
    port, option = catalogue.port, Option("screen", "", ("vga", "svga"), preselected="svga")
    monkeypatch.setattr(catalogue, "port", lambda name: replace(port(name), own_options=[option], preview=None))
    run('click "Strego"\nclick "New game"')
    run('click "Options"\nclick "svga"\nclick "vga"\nkey Esc\nexpect "screen: vga"\nclick "New game"')
    assert [launch.options for launch in launches(home)] == [{"screen": "svga"}, {}]


def test_an_option_that_the_game_keeps_itself_shows_that_value(home):
    (home / "boardwarfare").mkdir(parents=True)
    (home / "boardwarfare" / "OPTIONS.TOML").write_text('version = 1\nskill = "expert"')
    run('expect "skill: expert"\nclick "Options"\nclick "Skill"\nclick "average"\nkey Esc\nclick "New game"')
    assert launches(home)[0].options == {"skill": "average", "screen": "svga"}


@pytest.mark.parametrize("name", GAMES)
def test_each_bundled_scenario_has_a_picture_and_a_description_of_its_own(name):
    port = catalogue.port(name)
    cards = [card_of(port, item.path.name) for item in library.scenarios(port)]
    assert all(card.picture.std() > 10 and len(card.description) > 60 for card in cards)
    assert len({card.description for card in cards}) == len({card.picture.tobytes() for card in cards}) == len(cards)


@pytest.mark.parametrize("sample", ["boardwarfare-1.BWM", "strego-1.SGM", "wargame-1.WGM"])
def test_a_users_map_has_a_picture_and_a_broken_one_says_why_not(sample):
    port = catalogue.port(sample.partition("-")[0])
    file = Path(shutil.copy(SAMPLES / sample, port.default_file)).absolute()
    card = card_of(port, str(file))
    assert card.picture is not None
    assert any(map(str.isdigit, card.description))
    file.write_bytes(file.read_bytes()[:150])
    card = card_of(port, str(file))
    assert card.picture is None
    assert card.description.startswith(f"It cannot be read. {file.name}")


def test_a_ports_broken_preview_harms_nothing(monkeypatch):
    port = catalogue.port
    monkeypatch.setattr(catalogue, "port", lambda name: replace(port(name), preview=lambda game, files: 1 / 0))
    run('expect "It cannot be shown"')
