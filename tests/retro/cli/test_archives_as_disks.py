from pathlib import Path

import pygame
import pytest
from PIL import Image

import retro
from retro.recording.file import Recording
from tests.retro.cli.archives import scenario, zipped
from tests.support import cli


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def several():
    broken = {"LIB/BAD.SCN": b"Bad\n1\nNONE.MAP\n", "__MACOSX/LIB/._TWO.SCN": b"\0\5"}
    Path("ALL.ZIP").write_bytes(
        zipped(scenario("", "ONE.SCN", "First") | scenario("LIB/", "TWO.SCN", "Second") | broken)
    )
    return "ALL.ZIP"


def test_the_one_scenario_is_found_at_any_depth_and_the_archive_is_left_alone(home):
    Path("GAME.BIN").write_bytes(data := zipped(scenario("OLD/GAMES/STRAT/") | {"README": b"hello"}))
    pc = retro.boot("stratsys", "game.bin", record="a.rec")
    pc.expect("Packed Conquest")
    for key in ("Enter", "v", "Enter"):
        pc.key(key)
    assert (home / "stratsys" / "PACKED.SAV").exists()
    assert Path("GAME.BIN").read_bytes() == data
    assert (
        retro.new_game("stratsys", "GAME.BIN", seed=1).state_hash() == retro.new_game("stratsys", seed=1).state_hash()
    )
    Path("GAME.BIN").unlink()
    assert cli("verify", "a.rec").status == cli("verify", "--rules", "a.rec").status == 0


def test_it_asks_which_of_several_and_goes_back_to_the_list_after_a_bad_one(several):
    pc = retro.boot("stratsys", several, record="a.rec")
    assert [text for text in pc.text() if "SCN" in text] == ["LIB/BAD.SCN", "LIB/TWO.SCN", "ONE.SCN"]
    pc.click("BAD.SCN")
    pc.expect("LIB/BAD.SCN, line 3: code 1 names NONE.MAP")
    pc.key("Enter")
    pc.click("TWO.SCN")
    pc.expect("Second Conquest")
    for key in ("Enter", "s", "y"):
        pc.key(key)
    Path(several).unlink()
    assert cli("verify", "a.rec").status == cli("verify", "--rules", "a.rec").status == 0
    assert cli("replay", "a.rec", "--rules", "--export", "a.gif").status == 0
    with Image.open("a.gif") as film:
        assert film.n_frames > 10


def test_cancelling_the_list_quits(several):
    pc = retro.boot("stratsys", several)
    pc.key("Esc")
    assert not pc.running


@pytest.mark.parametrize("inside", ["LIB/TWO.SCN", "lib/two", "LIB\\TWO.SCN"])
def test_a_path_may_lead_into_an_archive(several, inside):
    retro.boot("stratsys", f"{several}/{inside}").expect("Second Conquest")


@pytest.mark.parametrize("command", ["play --headless", "match --games 1"])
def test_with_nobody_to_ask_it_lists_them(several, command):
    outcome = cli(*command.split(), "stratsys", several, "--players", "random,random")
    assert outcome.status == 2
    assert "ALL.ZIP: it holds LIB/BAD.SCN, LIB/TWO.SCN, ONE.SCN; name one" in outcome.err


def test_a_folder_is_a_disk_too():
    for name, content in scenario("MINE/DEEP/").items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    retro.boot("stratsys", "MINE").expect("Packed Conquest")


def test_an_archive_in_an_archive():
    Path("OUTER.ZIP").write_bytes(zipped({"DISK1/INNER.ZIP": zipped(scenario()), "FILE_ID.DIZ": b"A game"}))
    for path in ("OUTER.ZIP", "OUTER.ZIP/DISK1/INNER.ZIP", "OUTER.ZIP/disk1/inner.zip/war.scn"):
        retro.boot("stratsys", path).expect("Packed Conquest")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"README": b"hello"}, "A.ZIP: there is no .SCN file for stratsys in it"),
        ({"OCEAN1.SCN": scenario()["WAR.SCN"]}, "OCEAN1.SCN, line 3: code 1 names OCEAN1.MAP, but there is no such"),
        (scenario() | {"WAR.SCN": b"", "ships.unt": b""}, "WAR.SCN, line 1"),
        (scenario("D/") | {"D/ships.unt": b"1 2"}, f"{Path('A.ZIP/D/SHIPS.UNT')}, line 1"),
        ({"D/A.SCN": b"Out\n1\n..\\A.MAP\n", "A.MAP": b""}, "leaves the folder"),
    ],
)
def test_what_is_wrong_is_named_and_our_own_data_never_stands_in(files, message):
    Path("A.ZIP").write_bytes(zipped(files))
    outcome = cli("play", "stratsys", "A.ZIP", "--headless")
    assert outcome.status == 2
    assert message in outcome.err


def test_files_dropped_on_the_window(monkeypatch, home):
    Path("A.ZIP").write_bytes(zipped(scenario()))
    Path("NOTES.TXT").write_text("Dear diary\nnothing")
    Path("BAD.SCN").write_text("Bad\n99")
    drops = [pygame.event.Event(pygame.DROPFILE, file=name) for name in ("NOTES.TXT", "BAD.SCN", "A.ZIP")]
    enter = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN)
    events = iter([enter, *drops, pygame.event.Event(pygame.QUIT)])
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.event, "get", lambda: [next(events)])
    outcome = cli("play", "stratsys", "--record", "first.rec")
    assert outcome.status == 0
    assert "NOTES.TXT: not a format that is known here" in outcome.err
    assert "BAD.SCN, line 2: there is no code 99" in outcome.err
    assert (home / "stratsys" / "AUTOSAVE.SAV").exists()
    [second] = (home / "recordings").glob("*.rec")
    assert Recording(second).header.launch.file == "WAR.SCN"
    assert cli("verify", "first.rec", second).status == 0
