"""Finding zones, neighbours and problems in a picture."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.wargame import BORDER, SEA
from games.wargame.editor import areas
from games.wargame.editor.zoning import BARE, GAP, LEAK, SPECK
from tests.games.wargame.editor.drawing import BLUE, GREEN, blank_picture, draft_of, grid, islands, neighbours
from vga import shapes

pytestmark = pytest.mark.rule("WG-50")


def problems_of(draft):
    return [(kind, pytest.approx(x, abs=3), pytest.approx(y, abs=3)) for kind, x, y in draft.zoning.problems]


@given(st.integers(0, 2**32), st.integers(20, 80))
def test_areas_are_those_that_a_flood_finds_in_reading_order(seed, percent):
    mask = np.random.default_rng(seed).integers(0, 100, (14, 19)) < percent
    expected = np.zeros(mask.shape, int)
    for y, x in np.argwhere(mask):
        if not expected[y, x]:
            expected[shapes.flood(mask, x, y)] = expected.max() + 1
    assert np.array_equal(areas.label(mask), expected)


@pytest.mark.parametrize("width", [1, 2, 5, 12, 20])
def test_a_grid_has_neighbours_across_borders_and_not_across_corners(tmp_path, width):
    draft = draft_of(grid(width=width)[0], tmp_path)
    assert neighbours(draft) == [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]
    assert (draft.sea, draft.problems) == (None, [])
    centres = [(x, y) for y in (100, 300) for x in (106, 320, 533)]
    assert [zone[:2] for zone in draft.zones] == [pytest.approx(middle, abs=7) for middle in centres]


@pytest.mark.long
@pytest.mark.parametrize("width", [1, 2, 3, 8])
@pytest.mark.parametrize("lean", [100, 200, 280])
def test_diagonals_enclose_and_their_crossing_is_a_corner(tmp_path, width, lean):
    image, pen = blank_picture()
    pen.line([320 - lean, 0, 319 + lean, 399], "black", width)
    pen.line([319 + lean, 0, 320 - lean, 399], "black", width)
    draft = draft_of(image, tmp_path)
    top, bottom, left, right = (draft.zone_at(*at) for at in [(320, 20), (320, 380), (20, 200), (620, 200)])
    assert set(draft.zones[top].neighbours) == set(draft.zones[bottom].neighbours) == {left, right}
    assert set(draft.zones[left].neighbours) == {top, bottom}
    assert draft.problems == []


def test_a_strait_of_one_pixel_parts_zones(tmp_path):
    image, pen = islands()
    pen.rectangle([362, 40, 420, 90], GREEN, "black")
    assert neighbours(draft_of(image, tmp_path)) == [(1,), (0,), (), ()]


def test_a_ring_has_its_point_in_itself(tmp_path):
    image, pen = blank_picture()
    pen.ellipse([200, 80, 440, 320], outline="black")
    draft = draft_of(image, tmp_path)
    assert draft.zones[0].x in (*range(85, 115), *range(525, 555))
    assert draft.zones[1][:2] == pytest.approx((320, 200), abs=2)


def test_the_sea_is_a_blue_at_the_edge_or_inside_a_frame(tmp_path):
    image, pen = islands()
    pen.rectangle([0, 0, 639, 399], outline="black", width=3)
    assert draft_of(image, tmp_path).sea == BLUE
    image, pen = grid()
    pen.rectangle([50, 50, 100, 100], BLUE, "black")
    assert len(draft_of(image, tmp_path).zones) == 7
    assert draft_of(image, tmp_path, sea="70,70").zoning.pixels[70, 70] == SEA
    assert neighbours(draft_of(islands()[0], tmp_path, sea="none"))[0] == (1, 2, 3)


def test_ornaments_change_nothing(tmp_path):
    image, pen = islands()
    pen.line([400, 350, 480, 350], "white")
    pen.point([(x, y) for x in range(380, 430) for y in range(20, 380) if (x + y) % 2], "cyan")
    pen.rectangle([100, 100, 103, 103], BLUE)
    pen.rectangle([240, 100, 300, 160], "red")
    draft = draft_of(image, tmp_path)
    assert np.array_equal(draft.zoning.pixels, draft_of(islands()[0], tmp_path).zoning.pixels)
    assert problems_of(draft) == []


@pytest.mark.parametrize("width", [1, 4])
@pytest.mark.parametrize(("top", "length"), [(100, 1), (100, 10), (0, 4), (193, 5)])
def test_a_gap_is_pointed_out(tmp_path, width, top, length):
    image, pen = grid(width=width)
    pen.rectangle([205, top, 220, top + length - 1], "white")
    draft = draft_of(image, tmp_path)
    assert (len(draft.zones), problems_of(draft)) == (5, [(GAP, 213, top + length // 2)])


def test_one_pixel_missing_from_a_diagonal_is_a_gap(tmp_path):
    image, pen = grid(2, 1)
    pen.line([0, 0, 320, 320], "black")
    pen.point([150, 150], "white")
    assert problems_of(draft_of(image, tmp_path)) == [(GAP, 150, 150)]


def test_an_isthmus_is_no_gap(tmp_path):
    image, pen = islands()
    pen.rectangle([360, 170, 440, 177], GREEN, "black")
    pen.line([440, 171, 440, 176], GREEN)
    pen.polygon([(40, 100), (118, 170), (40, 240)], BLUE, "black")
    pen.polygon([(200, 100), (124, 170), (200, 240)], BLUE, "black")
    assert problems_of(draft_of(image, tmp_path)) == []


@pytest.mark.parametrize("paint", [GREEN, BLUE])
@pytest.mark.parametrize("length", [1, 30])
def test_land_that_leaks_into_the_sea_is_pointed_out_and_kept(tmp_path, paint, length):
    image, pen = islands()
    pen.line([40, 150, 40, 149 + length], paint)
    draft = draft_of(image, tmp_path)
    assert (len(draft.zones), problems_of(draft)) == (3, [(LEAK, 40, 150 + length // 2)])


def test_an_island_that_the_sea_has_flooded_shows_its_gap(tmp_path):
    image, pen = islands()
    pen.rectangle([441, 101, 599, 259], BLUE)
    pen.point([500, 100], BLUE)
    assert problems_of(draft_of(image, tmp_path)) == [(GAP, 500, 100)]


def test_land_with_no_border_is_pointed_out(tmp_path):
    image, pen = islands()
    pen.rectangle([450, 320, 500, 370], GREEN)
    assert problems_of(draft_of(image, tmp_path)) == [(BARE, 475, 345)]


def test_specks_and_slivers_become_border(tmp_path):
    image, pen = grid()
    pen.rectangle([96, 96, 104, 104], outline="black")
    pen.rectangle([260, 50, 380, 52], outline="black")
    pen.rectangle([500, 300, 509, 309], outline="black")
    draft = draft_of(image, tmp_path)
    assert (len(draft.zones), problems_of(draft)) == (7, [(SPECK, 320, 51), (SPECK, 100, 100)])
    assert draft.zoning.pixels[100, 100] == BORDER
