"""The editors' import of a file whose layout has to be guessed."""

import random

import numpy as np
import pytest

from formats import amsdos, boardwarfare, strego, wargame
from formats.errors import BadFile
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from tests.formats.disks.make import amstrad
from tests.formats.guess.make import landscape, stored
from tests.support import cli

LAND = landscape(np.random.default_rng(3), 40, 60, kinds=3).astype("u1")


def boot(game, path, data):
    path.write_bytes(data)
    port = catalogue.port(game)
    found = catalogue.gather(port, [str(path)])
    return Driver(LiveRun(port, Launch(port.name, "", False, 0, (), {}, editing=found.names), found))


def bundled(game):
    port = catalogue.port(game)
    return (port.data / port.default_file).read_bytes()


def unsaved(pc):
    [work] = pc._live.runner.session.unsaved()
    return work.data


def keys(pc, names):
    for name in names.split():
        pc.key(name)


@pytest.mark.rule("SG-123")
def test_strego_imports_by_the_stick_alone(tmp_path):
    terrain = strego.parse(bundled("strego"), "").terrain
    file = amsdos.File(0, "FELD.BIN", amsdos.BINARY, 5470, 0, bytes(7 * value + 1 for value in terrain))
    pc = boot("strego", tmp_path / "feld.bin", amsdos.build(file))
    pc.expect("this is a guess")
    # From the top, over the buttons, to the rarest value: the river, which becomes sea.
    for push in ("up", "up", "left", "fire", "fire"):
        pc.joy(push)
    pc.expect("FELD*")
    pc.joy("right")
    pc.expect("67,38")
    imported = strego.parse(unsaved(pc), "").terrain
    assert [value == 0 for value in imported] == [value <= strego.Terrain.RIVER for value in terrain]


def test_board_warfare_imports_columns_by_mouse_and_keys(tmp_path):
    pc = boot("boardwarfare", tmp_path / "OLD.BWM", (LAND.T.astype("<u2") * 300).tobytes())
    keys(pc, "Down Down Down 4 1")
    pc.expect("41 x 58 cells")
    keys(pc, "Left")
    pc.click(625, 146)
    pc.expect("columns first")
    pc.click("Import")
    terrain = boardwarfare.parse(unsaved(pc), "").terrain
    assert len(set(terrain)) == len(set(zip(terrain, LAND.tobytes(), strict=True))) == 3


def test_the_map_maker_finds_the_zones_of_a_guessed_picture(tmp_path):
    map_ = wargame.parse(bundled("wargame"), "")
    zones = np.frombuffer(map_.pixels, np.uint8).reshape(1, wargame.HEIGHT, wargame.WIDTH)
    colours = np.select([zones == wargame.SEA, zones == wargame.BORDER], [1, 0], 2 + zones.astype(int) % 5).astype("u1")
    pc = boot("wargame", tmp_path / "OLD.MAP", stored(colours, "by word")[0])
    pc.key("i")
    pc.expect(f"{len(map_.zones)} zones")


def test_strego_finds_the_originals_map_on_its_disk(tmp_path):
    (tmp_path / "OLD.DSK").write_bytes(amstrad({"FELD.BIN": LAND.tobytes()}))
    done = cli("edit", "strego", tmp_path / "OLD.DSK", "--output", tmp_path / "NEW.SGM")
    assert (done.status, "width 60" in done.err) == (0, True)


def test_output_takes_the_best_guess_and_says_so(tmp_path):
    (tmp_path / "OLD.BWM").write_bytes(LAND.tobytes())
    done = cli("edit", "boardwarfare", tmp_path / "OLD.BWM", "--output", tmp_path / "NEW.BWM")
    assert done.status == 0
    assert "width 60, offset 0) and its terrains are guesses" in done.err
    assert len(set(boardwarfare.parse((tmp_path / "NEW.BWM").read_bytes(), "").terrain)) == 3


@pytest.mark.parametrize("game", ["strego", "boardwarfare", "wargame"])
def test_a_damaged_map_of_ours_is_not_imported(tmp_path, game):
    data, suffix = bundled(game), catalogue.port(game).suffix
    for name, damaged in (("CUT.BIN", data[:-40]), (f"HEAD{suffix}", bytes(200) + data[200:])):
        with pytest.raises(BadFile):
            boot(game, tmp_path / name, damaged)


def test_any_input_leaves_the_screen_working(tmp_path):
    pc, rng = boot("strego", tmp_path / "X.DAT", LAND.tobytes()), random.Random(1)
    for _ in range(250):
        if rng.random() < 0.5:
            pc.click(rng.choice([100, 190, 450, 625]), rng.randrange(20, 420))
        else:
            pc.key(rng.choice(["Up", "Down", "PageUp", "PageDown", "0", "9", "9", "Backspace"]))
    pc.expect("this is a guess")
    keys(pc, "q y")
    assert not pc.running
