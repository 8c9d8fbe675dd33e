"""Files as each version of our formats wrote them. They are never made anew: users have ones like them."""

import shutil

import msgspec
import pytest

import retro
from formats.stratsys import layout
from games.boardwarfare.art import assets
from games.strego.rules.figures import Good
from retro.recording.file import Recording
from retro.runtime import auto_recordings
from retro.runtime.live import LiveRun
from retro.window.settings import SettingsFile
from tests.support import ROOT, cli

SAMPLES = ROOT / "tests" / "samples"


def test_a_stratsys_save_opens_whole():
    state = retro.load_game(SAMPLES / "stratsys-1.SAV").to_dict()
    assert (state["round"], state["to_move"], state["mp"], len(state["units"])) == (1, 1, 22, 28)
    assert {"team": 1, "type": 1, "x": 5, "y": 19}.items() <= state["units"][0].items()
    retro.boot("stratsys", SAMPLES / "stratsys-1.SAV").expect("Naval Conquest")


def test_a_stratsys_save_with_icons_of_another_size_opens_whole():
    art = retro.load_game(SAMPLES / "stratsys-2.SAV").view(1).art
    assert (art.title, art.icon_size, len(art.background), art.guessed) == ("Stand-in B", (8, 8), 16, tuple(range(16)))


def test_stratsys_settings_with_layouts_open():
    settings = layout.parse((SAMPLES / "stratsys-layout-2.TOML").read_bytes(), "A.TOML")
    assert settings.map_files == (layout.MapLayout(1602, 2, order="columns", base=1),)
    assert settings.icon_files == (layout.IconLayout(1026, 2, 32, "columns", 9, 10, 10, 3, 1),)
    assert (settings.figure_files, settings.guessed) == ((layout.StatsLayout(30),), tuple(range(9)))


def test_a_stratsys_recording_resumes():
    retro.boot("stratsys", SAMPLES / "stratsys-1.rec").expect("MP 22")


def test_a_recording_of_version_2_opens_with_its_pictures_and_states():
    last = [*Recording(SAMPLES / "without-turns" / "toy-2.rec").records()][-1]
    assert (last.frame, last.picture.width, msgspec.msgpack.decode(last.state)) == (106, 320, {"x": 36, "keys": ["A"]})


def test_a_recording_with_an_undo_opens_with_the_action_that_stands():
    sample = SAMPLES / "stratsys-undo-2.rec"
    assert [type(entry).__name__ for entry in Recording(sample).log()][1:] == [*["ActionTaken"] * 2, "ActionUndone"]
    assert cli("inspect", sample, "--actions").out == "move 5,20 north\n"
    state = LiveRun.launch("stratsys", sample).runner.game.to_dict()
    assert (state["mp"], state["units"][0]["y"]) == (22, 19)


def test_settings_with_the_picture_tube_open(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-2.json", home / "settings.json")
    settings = SettingsFile(pytest.fail).settings
    assert (settings.size, settings.muted, settings.picture_tube) == ((800, 620), True, True)


def test_settings_open_whole(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-1.json", home / "settings.json")
    settings = SettingsFile(pytest.fail).settings
    assert (settings.size, settings.full_screen, settings.whole_numbers, settings.muted) == (
        (800, 620),
        False,
        True,
        True,
    )


def test_a_wargame_save_opens_whole_and_its_recording_resumes():
    state = retro.load_game(SAMPLES / "wargame-1.GAM").to_dict()
    assert (state["round"], len(state["zones"]), len(state["players"])) == (2, 55, 2)
    assert retro.boot("wargame", SAMPLES / "wargame-1.rec").running


def test_a_strego_save_opens_whole_and_its_recording_resumes():
    for game in (
        retro.load_game(SAMPLES / "strego-1.SAV"),
        LiveRun.launch("strego", SAMPLES / "strego-1.rec").runner.game,
    ):
        state = game.to_dict()
        assert (state["round"], state["phase"], state["players"][0]["funds"]) == (1, "status", 4000)


def test_board_warfares_save_recording_and_options_open(home):
    resumed = LiveRun.launch("boardwarfare", SAMPLES / "boardwarfare-1.rec").runner.game
    for game in (retro.load_game(SAMPLES / "boardwarfare-1.SAV"), resumed):
        state = game.to_dict()
        assert (state["round"], state["phase"], len(state["units"])) == (1, "movement", 2)
    (home / "boardwarfare").mkdir(parents=True)
    shutil.copy(SAMPLES / "boardwarfare-options-1.TOML", home / "boardwarfare" / "OPTIONS.TOML")
    assert "rookie" in retro.boot("boardwarfare").text()


def test_a_save_keeps_the_turn_before_it():
    pc = retro.boot("boardwarfare", SAMPLES / "boardwarfare-trail-1.SAV")
    pc.key("Space")
    pc.expect("Watch what your units saw")


def test_a_recording_that_ends_in_a_crash_says_so_and_resumes():
    assert "It ends in a crash: ZeroDivisionError" in cli("inspect", SAMPLES / "stratsys-crash-1.rec").out
    retro.boot("stratsys", SAMPLES / "stratsys-crash-1.rec").expect("MP 22")


def test_the_note_of_a_game_elsewhere_opens(home):
    (home / "recordings").mkdir(parents=True)
    shutil.copy(SAMPLES / "elsewhere-1.json", home / "recordings" / "elsewhere.json")
    assert [(run.game, run.path) for run in auto_recordings.latest_first()] == [("boardwarfare", None)]


def test_the_tables_that_users_type_open():
    state = retro.new_game("strego", SAMPLES / "strego-figures-1.TOML").state
    assert (state.figures.money.start, state.figures.of(Good.MINE).income) == (5000, 600)
    table = assets.parse((SAMPLES / "boardwarfare-names-1.TOML").read_bytes())
    assert table["terrain", "light_woods"] == "LTWOODS.BMP"
    figures = ("rank", "attack", "defence", "speed", "range")
    assert layout.parse((SAMPLES / "stratsys-layout-1.TOML").read_bytes(), "A.TOML") == layout.Layout(
        1, "columns", "sequence", 2, (7, 8), (15,), (5, 4, 3, 2, 1, 0), figures
    )
