"""The launcher, by scripts that go on in whatever it starts."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

import retro
from formats import container
from retro.app import opening
from retro.app.launcher import library
from retro.recording.file import Recording
from retro.runtime import auto_recordings, catalogue
from tests.retro.cli.archives import zipped
from tests.support import ROOT, cli

SAMPLES = ROOT / "tests" / "samples"
BACK = 'expect "Strategy games of the 1990s"'
WAYS_OUT = {
    "Board Warfare": 'expect "Unit Figures"\nclick "Quit"',
    "StratSys": 'expect "Naval Conquest"\nclick "Quit"\nkey y',
    "Strego": 'expect "Matthias Fink"\nkey Up\nkey Enter',
    "WAR GAME": 'expect "set up a new one"\nclick "Quit"',
    "Blobbos": 'click "Quit"',
}
A_STEP = 'click "StratSys"\nclick "New game"\nkey Enter\nclick 53 227\nkey Up\nkey Enter\n'
LEAVE = "key q\nkey y\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


def run(steps):
    (script := Path("../steps.txt")).write_text(steps, "utf-8")
    outcome = cli("--headless", "--script", script)
    assert outcome.status == 0, outcome.err
    return outcome


def launches(home):
    paths = sorted((home / "recordings").glob("*.rec"), key=lambda path: path.stat().st_mtime_ns)
    return [Recording(path).header.launch for path in paths]


def test_a_script_goes_into_each_game_and_back(home):
    authors = [f'expect "{catalogue.port(name).author.partition(",")[0]}"' for name in catalogue.names()]
    visits = [f'click "{title}"\nkey Enter\nexpect not "Open a file"\n{out}\n{BACK}' for title, out in WAYS_OUT.items()]
    run("\n".join([*authors, *visits, 'click "Quit"']))
    assert sorted(launch.game for launch in launches(home)) == catalogue.names()
    assert cli("verify", home / "recordings").status == 0


@pytest.mark.parametrize("push", ["joy {}", "key {}"])
def test_by_stick_or_keys_alone_it_sets_scenario_seats_and_options(home, push):
    moves = "down down down right down down fire up fire down fire down fire down fire down fire "
    moves += "down down down fire fire down fire fire2 " + "up " * 7 + "fire"
    names = {"fire": "Enter", "fire2": "Esc"} if "key" in push else {}
    run("\n".join(push.format(names.get(move, move)) for move in moves.split()))
    [launch] = launches(home)
    assert (launch.game, launch.bundled, launch.options) == ("wargame", True, {"turns": 1})
    assert (launch.file != "MAINLAND.WGM", launch.players) == (True, ("computer:easy", "computer", "computer"))


@pytest.mark.parametrize("name", catalogue.names())
def test_f1_shows_a_games_controls_in_the_launcher_and_help_in_the_game(name):
    port = catalogue.port(name)
    assert port.controls
    run("\n".join([f'click "{port.title}"', "key F1", *(f'expect "{meaning}"' for _, meaning in port.controls)]))
    pc = retro.boot(name, seed=1)
    before = set(pc.text())
    pc.key("F1")
    assert len(" ".join(set(pc.text()) - before)) > 100


def test_continue_saves_and_recordings_lead_back_to_the_game():
    run(f'click "StratSys"\nclick "Continue"\n{BACK}\n{A_STEP}key v\nkey Enter\n{LEAVE}{BACK}')
    there = f'expect "MP 22"\n{LEAVE}'
    run(
        f'click "StratSys"\nclick "Continue"\n{there}'
        f'click "Saved games"\nclick "NAVAL.SAV"\n{there}'
        f'click "Recordings"\nclick "OCEAN1"\nclick "Verify"\nexpect "identical"\nkey Esc\n'
        f'click "Recordings"\nclick "OCEAN1"\nclick "Write it"\nexpect ".gif"\nkey Esc\n'
        f'click "Recordings"\nclick "OCEAN1"\nclick "Keep for"\nexpect "kept.rec"\nkey Esc\n'
        f'click "Recordings"\nclick "OCEAN1, kept"\nclick "Play on"\n{there}'
    )


@pytest.mark.parametrize("name", [name for name in catalogue.names() if catalogue.port(name).editor])
def test_each_editor_opens(name, home):
    run(f'click "{catalogue.port(name).title}"\nclick "Editor"\nkey Enter\nexpect not "Open a file..."')
    assert [(launch.game, len(launch.editing)) for launch in launches(home)] == [(name, 1)]


@pytest.mark.parametrize("name", [name for name in catalogue.names() if catalogue.port(name).editor])
def test_a_new_one_is_offered_only_by_an_editor_that_can_begin_it(name, home):
    run(f'click "{catalogue.port(name).title}"\nclick "Editor"\nclick "Begin a new one"\nexpect not "name a file"')
    assert len(launches(home)) == (name != "wargame")


def test_settings_are_changed_and_kept(home):
    run('click "Settings"\nclick "Mute"\nkey Esc')
    assert json.loads((home / "settings.json").read_text())["muted"] is True


def test_a_bad_file_is_told_of_and_the_launcher_goes_on():
    Path("deep").mkdir()
    Path("deep/BAD.SCN").write_text("Bad\n99")
    run(f'click "Open a file"\nclick "deep"\nclick "BAD.SCN"\nexpect "there is no code 99"\nkey Esc\n{BACK}')


def test_a_game_that_cannot_be_loaded_takes_no_other_with_it(monkeypatch):
    port = catalogue.port
    monkeypatch.setattr(catalogue, "port", lambda name: 1 / 0 if name == "strego" else port(name))
    run('expect "strego is installed, but cannot be loaded"\nkey Esc\n' + A_STEP)


def in_the_window(monkeypatch, *events):
    waiting = iter([*events, *[None] * 3, pygame.event.Event(pygame.QUIT)])
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.event, "get", lambda: [event] if (event := next(waiting, None)) else [])
    outcome = cli()
    assert outcome.status == 0, outcome.err


@pytest.mark.parametrize(
    ("sample", "game"),
    [
        ("wargame-1.WGM", "wargame"),
        ("strego-1.SGM", "strego"),
        ("boardwarfare-1.BWM", "boardwarfare"),
        ("strego-1.SAV", "strego"),
        ("wargame-1.GAM", "wargame"),
        ("stratsys-1.rec", "stratsys"),
    ],
)
@pytest.mark.parametrize("wrapping", ["none", "false name", "archive"])
def test_a_dropped_file_opens_in_its_game(monkeypatch, home, sample, game, wrapping):
    file = shutil.copy(SAMPLES / sample, "NOTES.DAT" if wrapping == "false name" else sample)
    if wrapping == "archive" and sample.endswith("M") and not sample.endswith("GAM"):
        Path(file := "ALL.ZIP").write_bytes(zipped({sample: Path(sample).read_bytes(), "ICONS.DAT": b"1 2 3"}))
    in_the_window(monkeypatch, pygame.event.Event(pygame.DROPFILE, file=str(file)))
    assert [launch.game for launch in launches(home)] == [game]


def test_a_recording_is_watched_in_the_window_and_esc_leads_back(monkeypatch, home):
    run(A_STEP)

    def key(code):
        return [pygame.event.Event(kind, key=code) for kind in (pygame.KEYDOWN, pygame.KEYUP)]

    down, enter = key(pygame.K_DOWN), key(pygame.K_RETURN)
    titles = []
    monkeypatch.setattr(pygame.display, "set_caption", titles.append)
    to_the_viewer = [*down, *enter, *down * 7, *enter * 3]
    in_the_window(monkeypatch, *to_the_viewer, *[None] * 5, *key(pygame.K_ESCAPE), *key(pygame.K_HOME), *enter)
    assert titles == ["retro-wargames"] * 3 + ["StratSys"]
    assert len(launches(home)) == 2


def test_options_show_their_values_and_can_go_back_to_the_default(home):
    options = 'click "WAR GAME"\nclick "Options"\nexpect "zones"\n'
    choose = 'click "Victory"\nkey End\nkey Enter\nclick "Deal"\nkey End\nkey Enter\n'
    run(f'{options}{choose}click "Victory"\nkey Home\nkey Enter\nkey Esc\nexpect "1 changed"\nclick "New game"')
    assert [list(launch.options) for launch in launches(home)] == [["deal"]]


def test_a_long_list_of_controls_takes_several_pages(monkeypatch):
    port = catalogue.port
    controls = [(f"K{n}", f"Meaning {n}.") for n in range(30)]
    monkeypatch.setattr(catalogue, "port", lambda name: replace(port(name), controls=controls))
    run('key F1\nexpect "Meaning 0."\nexpect not "Meaning 29."\nkey Space\nexpect "Meaning 29."\nexpect "Alt+H"')


def test_a_letter_is_listed_among_the_saves_and_goes_to_its_game(home):
    letter = next(path for path in SAMPLES.iterdir() if path.is_file() and catalogue.kind_of(path) == container.MAIL)
    (home / "boardwarfare").mkdir(parents=True)
    shutil.copy(letter, home / "boardwarfare")
    run('click "Board Warfare"\nclick "Saved games"\nexpect "by mail, "')
    with pytest.raises(retro.BadFile, match="ask your opponent to unlock it"):
        opening.open_file(letter, "strego")


def fill_with_recordings(home, rec, count):
    (home / "recordings").mkdir(parents=True, exist_ok=True)
    for n in range(count):
        shutil.copy(rec, home / "recordings" / f"stratsys-20260101-120000-{n:04x}.rec")


def test_moving_over_the_games_looks_at_no_recording_when_there_are_many(home, rec, monkeypatch):
    fill_with_recordings(home, rec, 50)
    touched = []
    monkeypatch.setattr(opening, "Recording", lambda path: touched.append(path) or Recording(path))
    statuses = auto_recordings._statuses
    monkeypatch.setattr(auto_recordings, "_statuses", lambda game: (touched.append(s) or s for s in statuses(game)))
    run('key Down\nkey Right\nkey Down\nexpect "where you last stopped"\nkey Left\n' + "key Down\n" * 3)
    assert touched == []


def test_hundreds_of_one_games_recordings_are_not_searched_for_anothers(home, rec, monkeypatch):
    fill_with_recordings(home, rec, 20)
    assert not opening.may_go_on("strego")
    monkeypatch.setattr(opening, "_MAX_LISTED_TO_ASK", 19)
    assert opening.may_go_on("strego")


def test_many_recordings_are_listed_a_part_at_a_time(home, rec, monkeypatch):
    fill_with_recordings(home, rec, 150)
    opened = []
    monkeypatch.setattr(library, "Recording", lambda path: opened.append(path) or Recording(path))
    steps = 'click "StratSys"\nclick "Recordings"\nkey End\nexpect "Older ones"\n'
    run(steps)
    assert len(opened) == 101
    run(steps + 'key Enter\nkey End\nexpect not "Older ones"\nkey Enter\nexpect "Keep for good"')


def test_continue_says_so_if_none_of_many_recordings_holds_a_game(home, tmp_path):
    retro.boot("stratsys", record=tmp_path / "title.rec")
    fill_with_recordings(home, tmp_path / "title.rec", 12)
    run('click "StratSys"\nclick "Continue"\nexpect "None of the recordings"')


def test_the_browser_shows_a_decomposed_name_whole_and_no_metadata():
    Path("__MACOSX").mkdir()
    Path("Ku\u0308ste.scn").touch()
    run('click "Open a file"\nexpect "Küste.scn"\nexpect not "MACOSX"')
