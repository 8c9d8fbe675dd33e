"""The Map Maker without a window."""

import shlex

import numpy as np
import pytest
from PIL import Image

from formats.picture import Picture
from formats.pictures import neo
from games.wargame.editor.areas import depths
from games.wargame.port import PORT
from tests.games.wargame.editor.drawing import blank_picture, edit, grid, islands, neighbours, opened, pixels, saved
from tests.support import cli

pytestmark = pytest.mark.rule("WG-50")
LANE = "300,100-500,200"


def neo_quarters(image, folder):
    """Save a picture as four NEO files. Each has black at another index, and the last has the STE's palette."""
    for n, letter in enumerate("ABCD"):
        part = np.array(image)[n // 2 * 200 :, n % 2 * 320 :][:200, :320]
        found, indexes = np.unique(part @ (1 << 16, 1 << 8, 1), return_inverse=True)
        palette = np.full((16, 3), 255, np.uint8)
        palette[3 * n : 3 * n + len(found)] = found[:, None] >> (16, 8, 0) & 255
        data = neo.build(Picture(indexes.reshape(200, 320) + 3 * n, palette))
        (folder / f"LAND_{letter}.NEO").write_bytes(data[:35] + b"\x08" + data[36:] if n == 3 else data)
    return sorted(folder.glob("*.NEO"))


@pytest.mark.parametrize("name", ["MAINLAND", "ISLES"])
def test_a_bundled_map_is_what_its_pictures_make(name, tmp_path, monkeypatch):
    monkeypatch.chdir(PORT.data / "pictures")
    (line,) = [line for line in (PORT.data / "pictures/MAKE.TXT").read_text().splitlines() if f"../{name}" in line]
    outcome = cli(*(tmp_path / "NEW.WGM" if word == f"../{name}.WGM" else word for word in shlex.split(line)[1:]))
    bundled = opened(PORT.data / f"{name}.WGM")
    assert (outcome.status, outcome.err) == (0, "")
    assert opened(tmp_path / "NEW.WGM") == bundled
    assert 40 <= len(bundled.zones) <= 80
    depth = depths(pixels(bundled) < len(bundled.zones))
    assert min(depth[zone.y, zone.x] for zone in bundled.zones) >= 12


def test_four_neochrome_pictures_make_the_same_map_as_one_picture(tmp_path):
    image = islands()[0]
    outcome, map_ = edit(tmp_path, *neo_quarters(image, tmp_path), lanes=LANE)
    assert (outcome.err, map_.title) == ("", "Land")
    assert "3 zones, 1 lane, sea in #0049B6" in outcome.out
    assert [zone[2:] for zone in map_.zones] == [((1,), ()), ((0, 2), (2,)), ((1,), (1,))]
    assert edit(tmp_path, saved(image, tmp_path), lanes=LANE, title="Land")[1] == map_


@pytest.mark.parametrize("mode", ["RGB", "P", "1"])
@pytest.mark.parametrize("name", ["A.PNG", "A.BMP", "A.PCX"])
def test_every_kind_of_picture(tmp_path, name, mode):
    _, map_ = edit(tmp_path, saved(grid(2, 2)[0].convert(mode), tmp_path, name))
    assert neighbours(map_) == [(1, 2), (0, 3), (0, 3), (1, 2)]


def test_a_map_keeps_its_lanes_unless_new_ones_are_given(tmp_path):
    _, first = edit(tmp_path, saved(islands()[0], tmp_path), lanes=f"{LANE} {LANE}", title="Île Verte")
    assert edit(tmp_path, tmp_path / "OUT.WGM")[1] == first
    _, second = edit(tmp_path, tmp_path / "OUT.WGM", lanes="100, 100 - 500, 200")
    assert (second.title, neighbours(second)) == ("Île Verte", [(1, 2), (0,), (0,)])
    assert "needs a picture" in edit(tmp_path, tmp_path / "OUT.WGM", sea="none")[0].err


def test_a_warning_names_the_quarter_and_the_map_is_written(tmp_path):
    image, pen = grid()
    pen.point([426, 300], "white")
    outcome, map_ = edit(tmp_path, *neo_quarters(image, tmp_path))
    assert (outcome.status, len(map_.zones)) == (0, 5)
    assert outcome.err.startswith(("retro: LAND_D.NEO, at 105,100 (425,", "retro: LAND_D.NEO, at 106,100 (426,"))
    assert "gap in a border" in outcome.err


def test_a_flood_of_warnings_is_cut_short(tmp_path):
    image, pen = grid()
    for n in range(30):
        pen.rectangle([20 + 20 * n, 100, 22 + 20 * n, 102], outline="black")
    lines = edit(tmp_path, saved(image, tmp_path))[0].err.splitlines()
    assert lines[0].startswith("retro: A.PNG, at 21,101: speck of a zone")
    assert lines[20:] == ["retro: A.PNG: speck of a zone: 10 more of these"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("image", "options", "message"),
    [
        (islands()[0], {}, "A.PNG, at 520,180: this zone cannot be reached; join it to the others by a sea lane"),
        (blank_picture()[0], {}, "it has 1 zone, and a map needs 2; enclose each in black"),
        (blank_picture("black")[0], {}, "A.PNG: it has 0 zones"),
        (grid()[0], {"sea": "5,5"}, "if land was taken for sea"),
        (grid(17, 15)[0], {}, "it has 255 zones"),
        (Image.new("RGB", (320, 200)), {}, "A.PNG: it has 0 zones"),
        (islands()[0], {"sea": "40,40"}, "A.PNG, at 40,40: option sea names a black pixel"),
        (islands()[0], {"sea": "640,0"}, "with X below 640"),
        (islands()[0], {"sea": "blue"}, "option sea must be X,Y|none"),
        (islands()[0], {"lanes": "1-2"}, "option lanes must be X,Y-X,Y"),
        (islands()[0], {"lanes": "5,5-500,200"}, "A.PNG, at 5,5: lane 5,5-500,200 must end inside a zone"),
        (islands()[0], {"lanes": "100,100-300,100"}, "share a border already"),
        (islands()[0], {"lanes": "100,100-101,101"}, "two zones, not one"),
        (islands()[0], {"title": "a\x1b"}, "option title must be TEXT"),
    ],
)
def test_what_makes_no_map_gets_one_message(tmp_path, image, options, message):
    outcome, map_ = edit(tmp_path, saved(image, tmp_path), **options)
    assert (outcome.status, map_, outcome.err.count("\n")) == (2, None, 1)
    assert message in outcome.err


def test_the_most_zones(tmp_path):
    image, pen = grid(17, 15)
    pen.line([37, 0, 37, 25], "white")
    assert len(edit(tmp_path, saved(image, tmp_path))[1].zones) == 254


@pytest.mark.parametrize("count", [0, 1, 2])
@pytest.mark.parametrize("how", [["--headless"], ["--output", "X.WGM"]])
def test_it_says_what_it_takes(tmp_path, monkeypatch, count, how):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "NOTES").write_text("Not a picture")
    outcome = cli("edit", "wargame", *["NOTES"] * count, *how)
    assert outcome.status == 2
    assert "takes four pictures of 320 x 200" in outcome.err
