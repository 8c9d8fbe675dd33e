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
from retro.runtime import catalogue
from tests.retro.app.support import launches, run
from tests.retro.cli.archives import zipped
from tests.support import ROOT, cli

SAMPLES = ROOT / "tests" / "samples"
BACK = 'expect "Strategy games of the 1990s"'
WAYS_OUT = {
    "Board Warfare": 'key m\nclick "Quit"',
    "StratSys": 'expect "Naval Conquest"\nkey q\nkey y',
    "Strego": "key Enter\nkey Left\nkey Up\nkey Enter\nkey y",
    "WAR GAME": "key q\nkey y",
    "Blobbos": 'click "Quit"',
}
A_STEP = 'click "StratSys"\nclick "New game"\nclick 53 227\nkey Up\nkey Enter\n'
LEAVE = "key q\nkey y\n"


@pytest.mark.long
def test_a_script_goes_into_each_game_and_back(home):
    authors = [f'expect "{catalogue.port(name).author.partition(",")[0]}"' for name in catalogue.names()]
    visits = [f'click "{title}"\nkey Enter\nexpect not "Open a file"\n{out}\n{BACK}' for title, out in WAYS_OUT.items()]
    run("\n".join([*authors, *visits, 'click "Quit"']))
    assert sorted(launch.game for launch in launches(home)) == catalogue.names()
    assert cli("verify", home / "recordings").status == 0


@pytest.mark.parametrize("push", ["joy {}", "key {}"])
def test_by_stick_or_keys_alone_it_sets_scenario_seats_and_options(home, push):
    moves = "down down down right down down fire up fire down fire down fire down fire down fire "
    moves += "down down down down fire fire up fire fire2 " + "up " * 8 + "fire"
    names = {"fire": "Enter", "fire2": "Esc"} if "key" in push else {}
    run("\n".join(push.format(names.get(move, move)) for move in moves.split()))
    [launch] = launches(home)
    assert (launch.game, launch.bundled, launch.options) == ("wargame", True, {"turns": 25})
    assert (launch.file != "MAINLAND.WGM", launch.players) == (True, ("computer:easy",) * 3)


@pytest.mark.parametrize("name", catalogue.names())
def test_f1_shows_a_games_controls_in_the_launcher_and_help_in_the_game(name):
    port = catalogue.port(name)
    assert port.controls
    run("\n".join([f'click "{port.title}"', "key F1", *(f'expect "{meaning}"' for _, meaning in port.controls[:15])]))
    pc = retro.boot(name, seed=1)
    before = set(pc.text())
    pc.key("F1")
    assert len(" ".join(set(pc.text()) - before)) > 100


@pytest.mark.long
def test_the_first_battle_starts_from_the_launcher(home):
    run('click "Board Warfare"\nclick "First battle"\nexpect "Step 1 of 5"\nclick "OK"\nclick "Suggest an army"')
    assert cli("verify", home / "recordings").status == 0


def test_continue_saves_and_recordings_lead_back_to_the_game():
    run(f'click "StratSys"\nclick "Continue"\n{BACK}\n{A_STEP}key v\nkey Enter\n{LEAVE}{BACK}')
    there = f'expect "MP 22"\n{LEAVE}'
    run(
        f'click "StratSys"\nclick "Continue"\n{there}'
        f'click "Saved games"\nclick "NAVAL.SAV"\n{there}'
        f'click "Recordings"\nclick "continued"\nclick "Verify"\nexpect "identical"\nkey Esc\n'
        f'key Enter\nclick "Write it"\nexpect ".gif"\nkey Esc\n'
        f'key Enter\nclick "Keep for"\nexpect "kept.rec"\nkey Esc\n'
        f'click ", kept"\nclick "Play on"\n{there}'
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
    run('click "Settings"\nclick "Mute"\nclick "Picture tube"\nkey Esc')
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["muted"], settings["picture_tube"]) == (True, True)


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

    up, enter = key(pygame.K_UP), [*key(pygame.K_RETURN), *[None] * 3]
    titles = []
    monkeypatch.setattr(pygame.display, "set_caption", titles.append)
    to_the_viewer = [*enter, *up * 2, *enter, *up, *enter, *up, *key(pygame.K_DOWN), *enter]
    in_the_window(monkeypatch, *to_the_viewer, *[None] * 5, *key(pygame.K_ESCAPE), *key(pygame.K_HOME), *enter)
    assert titles == ["retro-wargames"] * 3 + ["StratSys"]
    assert len(launches(home)) == 2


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


def test_the_browser_shows_a_decomposed_name_whole_and_no_metadata():
    Path("__MACOSX").mkdir()
    Path("Ku\u0308ste.scn").touch()
    run('click "Open a file"\nexpect "Küste.scn"\nexpect not "MACOSX"')
