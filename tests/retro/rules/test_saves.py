import errno
import os
from pathlib import Path

import msgspec
import pytest

import retro
from retro.rules import saves


@pytest.fixture
def game():
    return retro.new_game("stratsys", seed=1)


@pytest.fixture
def path(game, tmp_path):
    game.save(tmp_path / "GAME.SAV")
    return tmp_path / "GAME.SAV"


def test_damage_to_any_byte_is_refused(path):
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :]):
            with pytest.raises(retro.BadFile, match=r"GAME\.SAV, offset \d+: .*damaged"):
                saves.unpack(damaged, "GAME.SAV")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "chess"}, "no game 'chess' installed"),
        ({"state_version": 99}, "newer release"),
        ({"state_version": 0}, "damaged"),
        ({"state": b"\x80"}, "damaged"),
        ({"state": b"\xc1"}, "damaged"),
    ],
)
def test_a_sound_file_with_a_wrong_game_in_it(game, path, change, message):
    path.write_bytes(saves.pack(msgspec.structs.replace(game.to_save(), **change)))
    with pytest.raises(retro.BadFile, match=message):
        retro.load_game(path)


def test_an_older_state_is_migrated(game):
    class Later(type(game)):
        state_version = game.state_version + 1

        @classmethod
        def _migrate(cls, state, version):
            return state | {"mp": 100 + version}

    assert Later.restore(game.to_save(), "old").to_dict()["mp"] == 100 + game.state_version


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(retro.BadFile, match="no such file"):
        retro.load_game(tmp_path / "NONE.SAV")
    with pytest.raises(retro.BadFile, match="folder"):
        retro.load_game(tmp_path)


@pytest.mark.parametrize(("owner", "call", "code"), [(os, "fsync", errno.ENOSPC), (Path, "replace", errno.EACCES)])
def test_a_failed_save_leaves_the_old_one_and_no_litter(game, path, monkeypatch, owner, call, code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    before = path.read_bytes()
    game.apply("skip")
    monkeypatch.setattr(owner, call, fail)
    with pytest.raises(retro.BadFile, match=f"GAME.SAV: it cannot be written: {os.strerror(code)}"):
        game.save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
