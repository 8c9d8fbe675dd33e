"""Reading the world's file, and writing it back."""

import re
import zipfile
from types import SimpleNamespace

import pytest

import retro
from formats.files import Folder
from games.blobbos.port import PORT
from games.blobbos.screens.scene import Scene
from retro.app.app import App
from retro.cli.match import match
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.verify.compare import verify
from retro.verify.update import update
from tests.games.blobbos.support import BLUE, RED, boot, drag, read, shows, sounds, written

pytestmark = pytest.mark.rule("BL-6")
MOVED = (RED._replace(x=100, y=400), BLUE)


def moved(path):
    pc = boot(path)
    drag(pc, RED[:2], (100, 400))
    return pc


def by_quitting(pc):
    pc.click("Quit")
    said = " ".join(pc.text())
    assert pc._live.keep() == []
    pc.key("Enter")
    assert not pc.running
    return said


def by_closing(pc):
    return " ".join(pc._live.keep())


either_way = pytest.mark.parametrize("leave", [by_quitting, by_closing])


@pytest.mark.rule("BL-1", "BL-2", "BL-3", "BL-4", "BL-5")
def test_the_manuals_samples_look_and_speak_as_their_bytes_say_and_are_written_back(shared, tmp_path):
    sample = re.search(rb"^1\r?\n549.*?^0\r?\n", (shared / "manuals" / "blobbos.txt").read_bytes(), re.M | re.S)[0]
    (path := tmp_path / "game.dat").write_bytes(sample)
    pc = boot(path)
    # By hand, from the hexadecimal: C652h = 50,770 and EED2h = 61,138.
    for x, body, pattern, name, said in (
        (549, (230, 27, 234), (185, 40, 119), "Dodaboo", "1-8-11-13-18 2-5-10-1 4-3-2 at 70"),
        (437, (102, 26, 40), (187, 75, 115), "Yekeeboo", "8-14-7-12-10 6-1-10-5 19-7-2 at 38"),
    ):
        assert shows(pc, body, x, 202)
        assert shows(pc, pattern, x, 202)
        pc.click(x, 185)
        assert sounds(pc) == [f"blobbo {said}"]
        assert name.lower() in pc.text()
        pc.rclick(x, 185)
        pc.expect("Hoops")
        pc.key("Enter")
    pc.wait(600)
    pc.key("Q")
    assert (pc.running, path.read_bytes()) == (False, sample)

    pc = boot(path)
    pc.key("N")
    pc.key("Q")
    assert len(read(path)) == 3
    assert path.read_bytes().startswith(sample.rstrip()[:-1])


@either_way
def test_leaving_writes_the_world_back_with_its_permissions(leave, tmp_path, home):
    (path := written(tmp_path)).chmod(0o600)
    mode, pc = path.stat().st_mode, moved(path)
    assert read(path) == (RED, BLUE)
    leave(pc)
    assert (read(path), path.stat().st_mode, list(home.glob("blobbos/*"))) == (MOVED, mode, [])


def test_a_world_dropped_on_itself_is_written_back_before_it_is_read(tmp_path):
    async def play(live):
        Driver(live).key("N")
        return drops.pop()

    drops = [None, path := written(tmp_path)]
    with App(SimpleNamespace(play=play, warn=pytest.fail, pace=None)) as app:
        app.begin(LiveRun.launch("blobbos", path, 1)).play(None)
    assert len(read(path)) == 4


def test_a_crash_loses_nothing(tmp_path, monkeypatch):
    pc = moved(path := written(tmp_path))
    monkeypatch.setattr(Scene, "show", lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        pc.wait(10)
    assert (pc._live.keep(), read(path)) == ([f"Saved in {path}"], MOVED)


@either_way
@pytest.mark.parametrize("obstacle", ["changed", "deleted", "read-only", "archive"])
def test_a_file_that_must_stay_as_it_is_gets_a_copy_at_home(leave, obstacle, tmp_path, home):
    path = written(tmp_path)
    (home / "blobbos").mkdir(parents=True)
    (home / "blobbos" / "world1.dat").write_text("0\n")
    if obstacle == "archive":
        with zipfile.ZipFile(tmp_path / "blobbos.zip", "w") as archive:
            archive.write(path, "blobbos/game.dat")
            archive.writestr("blobbos/dat/other.dat", "?")
        path = tmp_path / "blobbos.zip"
    pc = moved(path)
    if obstacle == "changed":
        written(tmp_path, BLUE)
    elif obstacle == "deleted":
        path.unlink()
    elif obstacle == "read-only":
        path.chmod(0o444)
    before = path.exists() and path.read_bytes()
    said = leave(pc)
    assert obstacle in said
    assert "WORLD2.DAT" in said
    assert (path.exists() and path.read_bytes()) == before
    assert (read(home / "blobbos" / "WORLD2.DAT"), read(home / "blobbos" / "world1.dat")) == (MOVED, ())
    boot("WORLD2.DAT").expect("2 blobbos")


def test_if_nothing_takes_the_world_one_may_stay(tmp_path, monkeypatch):
    def full(_, name, data):
        raise retro.BadFile(name, "", "the disk is full")

    pc = moved(path := written(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "write", full)
        pc.key("Q")
        pc.expect("the disk is full")
        pc.key("Enter")
    pc.key("Q")
    assert (pc.running, read(path)) == (False, MOVED)


@either_way
def test_with_no_file_the_world_is_at_home(leave, home):
    first = (PORT.data / "GAME.DAT").read_bytes()
    leave(boot())
    assert (home / "blobbos" / "GAME.DAT").read_bytes() == first
    pc = boot()
    pc.key("N")
    leave(pc)
    boot().expect("9 blobbos in your home world")
    assert (PORT.data / "GAME.DAT").read_bytes() == first


@either_way
def test_a_hand_edited_file_is_not_tidied_by_a_visit(leave, tmp_path):
    typed = (
        f"\ufeff1\r\n\r\n-70.5\t9000\r\n{RED.genome.hex(chr(9)).upper()}\r\n\r\n1\r\n300 -5\r\n{BLUE.genome.hex(' ')}"
    )
    (path := tmp_path / "GAME.DAT").write_bytes(typed.encode())
    pc = boot(path)
    pc.wait(60)
    assert shows(pc, RED.genome[:3], 28, 430)
    assert shows(pc, BLUE.genome[:3], 300, 202)
    leave(pc)
    assert path.read_bytes() == typed.encode()


@pytest.mark.parametrize("named", [True, False])
def test_a_slip_is_named_and_the_file_left(named, home):
    (path := home / "blobbos" / "GAME.DAT").parent.mkdir(parents=True)
    path.write_bytes(b"1\n5 5\nzz\n")
    with pytest.raises(retro.BadFile) as refusal:
        boot(path if named else None)
    assert (refusal.value.file, refusal.value.place, path.read_bytes()) == (str(path), "line 3", b"1\n5 5\nzz\n")


def test_what_needs_rules_is_refused(tmp_path):
    boot(record=(rec := tmp_path / "world.rec")).wait(5)
    for game in ("blobbos", "stratsys"):
        with pytest.raises(retro.BadFile, match="turns"):
            retro.boot(game, rec)
    with pytest.raises(ValueError, match="no rules"):
        retro.new_game("blobbos")
    with pytest.raises(ValueError, match="winner"):
        match("blobbos", None, "computer,computer", 1, 1, (), False)


def test_a_recording_needs_no_world_file_and_writes_none(tmp_path):
    pc = boot(path := written(tmp_path), record=(rec := tmp_path / "world.rec"))
    drag(pc, RED[:2], BLUE[:2])
    pc.key("Q")
    path.unlink()
    assert verify(rec).ok
    assert "nothing to check" in verify(rec, rules_only=True).message
    rec.with_suffix(".txt").write_text("key N\nkey Q\n")
    assert update(rec).changed
    assert not path.exists()
