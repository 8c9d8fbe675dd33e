"""An argument that would spoil a recording is refused at once, and a name finds what the docs say."""

import shutil

import numpy as np
import pytest

import retro
from retro.runtime import catalogue
from tests.support import cli


@pytest.mark.parametrize("start", [retro.boot, retro.new_game, retro.player])
@pytest.mark.parametrize("seed", [1.5, 1.0, "1"])
def test_a_seed_must_be_a_whole_number(start, seed):
    with pytest.raises(ValueError, match="a seed is a whole number"):
        start("stratsys", seed=seed)


@pytest.mark.parametrize("kind", [np.int8, np.int64, np.uint64])
def test_numpys_integers_serve_as_seeds(kind, tmp_path):
    assert retro.new_game("stratsys", seed=kind(7)).state_hash() == retro.new_game("stratsys", seed=7).state_hash()
    retro.boot("stratsys", seed=kind(7), record=tmp_path / "a.rec")
    assert cli("verify", tmp_path / "a.rec").status == 0


@pytest.mark.parametrize("step", [lambda pc: pc.type(["ab"]), lambda pc: pc.type(b"a"), lambda pc: pc.wait(2**41)])
def test_a_refused_step_leaves_the_recording_whole(step, tmp_path):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    with pytest.raises(ValueError, match=r"takes a text|cannot last"):
        step(pc)
    assert cli("verify", tmp_path / "a.rec").status == 0


def test_a_timed_step_beyond_the_last_frame_is_refused_with_its_line(tmp_path):
    (script := tmp_path / "a.txt").write_text("+1 key a\n+9999999999999 key a\n")
    outcome = cli("play", "stratsys", "--headless", "--script", script)
    assert outcome == (2, "", f"retro: {script}, line 2: a run cannot last more than 1,099,511,627,776 frames\n")


@pytest.mark.parametrize("name", ["boardwarfare", "stratsys", "strego", "wargame"])
def test_only_a_seat_or_the_onlooker_has_a_view(name):
    game = retro.new_game(name, seed=1)
    for seat in -1, game.seats + 1:
        with pytest.raises(ValueError, match=f"there is no seat {seat}"):
            game.view(seat)


def test_the_users_folder_comes_before_a_bundled_scenario_of_its_name(tmp_path, monkeypatch):
    port = catalogue.port("stratsys")
    monkeypatch.chdir(tmp_path)
    assert catalogue.find(port, "CYBER1").bundled
    (tmp_path / "CYBER1").mkdir()
    shutil.copy(port.data / "OCEAN1.SCN", "CYBER1/MINE.SCN")
    found = catalogue.find(port, "CYBER1")
    assert (found.bundled, found.name) == (False, "MINE.SCN")
