"""Saving and loading in play."""

import errno
import os

import msgspec
import pytest

import retro
from retro.rules import saves
from tests.games.stratsys.scenarios import (
    ARCHER,
    CANNON,
    SCOUT,
    UNITS,
    WALL,
    battle,
    boot,
    new_game,
    press,
    shows,
)

pytestmark = pytest.mark.rule("SS-27")


def save(pc, name):
    pc.key("V")
    pc.type(name + "\n")


def test_a_loaded_game_has_its_colours_and_players_and_needs_no_scenario_files(tmp_path):
    codes = "7\n5\n13\n" + UNITS + "11\n1\n9 9 9\n"
    pc = battle(tmp_path / "old", [(ARCHER, 5, 5)], [(WALL, 7, 7)], codes=codes)
    press(pc, "Tab Right A Enter Enter C")
    picture = pc.rgb()[:432]
    assert (pc.frame() == 13).any()
    save(pc, "mine")
    pc.expect("Saved as MINE.")
    for path in (tmp_path / "old").iterdir():
        path.unlink()

    pc = boot(tmp_path / "new", title="Another", players="human,computer")
    pc.key("L")
    pc.click("MINE")
    pc.point(320, 240)
    assert (pc.rgb()[:432] == picture).all()
    pc.expect("The battle goes on from round 1.")
    press(pc, "Tab A")
    pc.expect("only 2 times")


def test_the_dice_go_on_where_they_were(tmp_path):
    game = new_game(tmp_path, [(CANNON, 5, 5)], [(SCOUT, x, 7) for x in range(1, 11)])
    game.apply("attack 5,5 1,7")
    game.save(tmp_path / "A.SAV")
    loaded = retro.load_game(tmp_path / "A.SAV")
    for x in range(2, 11):
        for line in (f"attack 5,5 {x},7", "skip", "skip"):
            assert loaded.apply(line) == game.apply(line)


def test_loading_in_play_asks_first(tmp_path):
    pc = battle(tmp_path)
    save(pc, "A")
    press(pc, "Tab Right Enter L Enter N")
    assert "MP 8" in pc.text()
    press(pc, "L Enter Y")
    assert "MP 10" in pc.text()


def test_a_save_is_replaced_only_when_that_is_confirmed(tmp_path, home):
    pc = battle(tmp_path)
    save(pc, "A")
    press(pc, "Tab Right Enter V Enter")
    pc.expect("A exists. Replace it?")
    pc.key("N")
    pc.type("B\n")
    assert [retro.load_game(home / "stratsys" / name).to_dict()["mp"] for name in ("A.SAV", "B.SAV")] == [10, 8]
    save(pc, "A")
    pc.key("Y")
    assert retro.load_game(home / "stratsys" / "A.SAV").to_dict()["mp"] == 8


def test_a_name_is_kept_to_what_every_system_allows(tmp_path, home):
    pc = battle(tmp_path)
    save(pc, "con")
    pc.expect("for a device")
    pc.key("Enter")
    pc.type("../a b:c-0123456789\n")
    assert [path.name for path in home.rglob("*.SAV")] == ["ABC-01234567.SAV"]


def test_saves_are_listed_in_the_order_of_their_numbers(tmp_path):
    pc = battle(tmp_path)
    pc.key("L")
    pc.expect("no saved games")
    pc.key("Esc")
    for name in ("G10", "G2", "F"):
        save(pc, name)
    pc.key("L")
    pc.expect("F G2 G10")


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_save_that_fails_leaves_the_old_one_whole_and_the_game_running(tmp_path, home, monkeypatch, call, number):
    pc = battle(tmp_path)
    save(pc, "A")
    old = (home / "stratsys" / "A.SAV").read_bytes()

    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, call, fail)
    press(pc, "Tab Right Enter V Enter Y")
    pc.expect(f"Not saved OK A.SAV: it cannot be written: {os.strerror(number)}.")
    assert {path.name: path.read_bytes() for path in (home / "stratsys").iterdir()} == {"A.SAV": old}
    press(pc, "Enter Right")
    assert "MP 6" in pc.text()


def changed(**fields):
    """A save with a good checksum and an impossible game."""

    def change(data):
        old = saves.unpack(data, "A.SAV")
        state = msgspec.msgpack.encode(msgspec.msgpack.decode(old.state) | fields)
        return saves.pack(msgspec.structs.replace(old, state=state))

    return change


KING_AT = {"team": 1, "type": 1, "x": 1, "y": 1}
DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-9],
    "one bit": lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    "text": lambda data: b"Naval Conquest\r\n",
    "no leaders": changed(units=[]),
    "one square": changed(units=[KING_AT, KING_AT | {"team": 2}]),
    "off the map": changed(units=[KING_AT, KING_AT | {"team": 2, "x": 41}]),
    "two winners": changed(winners=[1, 2]),
    "short map": changed(ground=bytes(9)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_refused_and_the_game_goes_on(tmp_path, home, damage):
    pc = battle(tmp_path)
    save(pc, "A")
    path = home / "stratsys" / "A.SAV"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    press(pc, "Tab Right Enter")
    before = pc.frame()
    press(pc, "L Enter")
    pc.expect("Not loaded OK A.SAV")
    assert shows(pc, "damaged")
    pc.key("Enter")
    assert (pc.frame() == before).all()
    pc.key("Right")
    assert "MP 6" in pc.text()
