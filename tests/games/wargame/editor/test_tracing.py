"""Paintings as people make them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from formats.pictures import png
from formats.wargame import BORDER, SEA
from games.wargame.editor.drawing import Drawing
from games.wargame.editor.sea import guess_sea
from games.wargame.editor.zoning import GAP, find_zones
from tests.games.wargame.editor import paintings
from tests.games.wargame.editor.drawing import BLUE, GREEN, draft_of, edit, grid, neighbours, pixels, saved
from tests.support import cli

pytestmark = pytest.mark.rule("WG-50")
PICTURES = Path(__file__).parent / "pictures"
long = pytest.mark.long


def two_zones(size=(800, 400), sea="white", land=GREEN, ink="grey"):
    """Return a painting and a pen. Its land is 600 x 200, and parted at a third of its width."""
    image = Image.new("RGB", size, sea)
    pen = ImageDraw.Draw(image)
    pen.rectangle([20, 100, 220, 300], land, ink)
    pen.rectangle([220, 100, 620, 300], land, ink)
    return image, pen


@pytest.mark.parametrize(
    ("name", "zones"),
    [
        ("world.jpg", 12),
        pytest.param("world.png", 12, marks=long),
        pytest.param("white640.png", 12, marks=long),
        # It lacks the four straight lines that cut narrow zones off in the others.
        pytest.param("thin640.png", 8, marks=long),
    ],
)
def test_a_clean_painting_gives_its_zones_and_a_lane_to_its_island(tmp_path, name, zones):
    outcome, map_ = edit(tmp_path, PICTURES / name)
    assert f"{zones} zones, 1 lane" in outcome.out
    (note,) = outcome.err.splitlines()
    assert "each island got a sea lane" in note
    assert pixels(map_)[5, 5] == SEA
    assert BORDER not in pixels(map_)[110:140, 280:345]


@long
@pytest.mark.parametrize("seed", range(12))
def test_a_generated_painting_gives_its_zones_and_neighbours(seed):
    assert paintings.faults(paintings.paint(seed)) == []


@long
def test_the_lanes_that_were_added_can_be_named_or_refused(tmp_path):
    outcome, map_ = edit(tmp_path, PICTURES / "world.jpg")
    lanes = outcome.err.split("lanes=")[1].split(";")[0]
    again, same = edit(tmp_path, PICTURES / "world.jpg", lanes=lanes)
    assert (again.err, same) == ("", map_)
    assert "cannot be reached" in edit(tmp_path, PICTURES / "world.jpg", lanes="none")[0].err


@long
@pytest.mark.parametrize("name", ["A.JPG", "A.PNG"])
def test_a_photo_is_turned_upright(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    two_zones(ink="#555")[0].transpose(Image.ROTATE_90).save(tmp_path / name, exif=exif)
    places = sorted(zone[:2] for zone in edit(tmp_path, tmp_path / name)[1].zones)
    assert places == [pytest.approx((96, 200), abs=4), pytest.approx((336, 200), abs=4)]


def test_a_gap_is_named_in_the_pictures_pixels_and_the_maps(tmp_path):
    image, pen = two_zones()
    pen.line([420, 100, 420, 196], "grey")
    pen.line([420, 205, 420, 300], "grey")
    err = edit(tmp_path, saved(image, tmp_path))[0].err
    assert err.startswith(("retro: A.PNG, at 420,200 (336,200 of the map)", "retro: A.PNG, at 418,200 (335,200 of"))
    assert GAP.name in err


@long
def test_a_white_area_is_a_lake_among_painted_zones_and_a_zone_among_unpainted(tmp_path):
    for land, zones in ((GREEN, 2), ("white", 3)):
        image, pen = two_zones(land=land)
        pen.ellipse([350, 150, 450, 250], "white", "grey")
        assert len(draft_of(image, tmp_path).zones) == zones


@long
def test_shaded_and_grainy_paper_is_all_sea(tmp_path):
    light = np.linspace(0.7, 1, 800)[:, None] * np.array(two_zones(land="white", ink="#555")[0]) * 0.9
    photo = (light + np.random.default_rng(1).normal(0, 4, (400, 800, 1))).clip(0, 255).astype(np.uint8)
    draft = draft_of(Image.fromarray(photo), tmp_path)
    assert (neighbours(draft), draft.problems) == ([(1,), (0,)], [])


@long
def test_lettering_in_hard_black_stays_and_is_neither_zone_nor_problem(tmp_path):
    image, pen = grid()
    pen.fontmode = "1"
    for y, word, size in ((20, "Gondor", 18), (60, "Gondor", 44), (130, "ROAD", 36)):
        pen.text((20, y), word, "black", ImageFont.load_default(size))
    draft = draft_of(image, tmp_path)
    assert (len(draft.zones), draft.problems) == (6, [])
    assert (draft.zoning.pixels[np.array(image)[..., 0] == 0] == BORDER).all()


@long
def test_a_dark_line_that_is_not_black_is_an_ornament_beside_hard_black_ones(tmp_path):
    image, pen = two_zones((640, 400), BLUE, ink="black")
    pen.line([400, 101, 400, 299], "grey")
    assert len(draft_of(image, tmp_path).zones) == 2


@pytest.mark.parametrize("name", ["A.JPG", "A.GIF"])
def test_a_picture_that_is_cut_short_gets_one_message(tmp_path, name):
    path = saved(two_zones()[0], tmp_path, name)
    path.write_bytes(path.read_bytes()[:900])
    outcome, map_ = edit(tmp_path, path)
    assert (outcome.status, map_, outcome.err.count("\n")) == (2, None, 1)
    assert f"{name}: this" in outcome.err
    assert "damaged or cut short" in outcome.err


@long
@pytest.mark.parametrize("size", [(1, 1), (5000, 1), (2, 3000)])
def test_a_picture_with_no_room_for_zones_gets_one_message(tmp_path, size):
    outcome, _ = edit(tmp_path, saved(Image.new("RGB", size, "white"), tmp_path))
    assert (outcome.status, "a map needs 2" in outcome.err) == (2, True)


@long
def test_a_recording_holds_its_jpeg_and_a_test_game(tmp_path):
    picture = saved(two_zones(ink="#555")[0], tmp_path, "A.JPG")
    script, recording = tmp_path / "a.txt", tmp_path / "a.rec"
    script.write_text('expect "2 zones"\nclick "Play"\nclick "Quit"\nclick "Yes"\nexpect "Back from the test game"\n')
    assert cli("edit", "wargame", picture, "--headless", "--script", script, "--record", recording).status == 0
    picture.unlink()
    assert cli("verify", recording).status == 0


@long
def test_smooth_black_lines_that_can_be_read_pixel_for_pixel_give_that_map(tmp_path):
    image = Image.open(PICTURES / "world.png").resize((640, 400), Image.LANCZOS)
    as_read = png.parse(saved(image, tmp_path).read_bytes(), "A.PNG")
    exact = Drawing(as_read.palette[as_read.pixels])
    before, now = find_zones(exact, guess_sea(exact)), draft_of(image, tmp_path).zoning
    assert (len(now.zones), now.zones, now.problems) == (12, before.zones, ())
    assert np.array_equal(now.pixels, before.pixels)
