import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro.host.geometry import Layout, first_size
from retro.host.scaler import Scaler
from retro.window import status_bar
from vga import Rect

MODES = st.sampled_from([(320, 200), (320, 240), (640, 350), (640, 480), (720, 400), (1024, 768)])
GREYS = np.array([(0, 0, 0), (255, 255, 255)], np.uint8)


def drawn(layout, *pictures):
    surface = pygame.Surface((layout.picture.right + 1, layout.picture.bottom + 1), 0, 32)
    scaler = Scaler(surface, layout.picture)
    for pixels in pictures:
        scaler.show(pixels, GREYS)
    return pygame.surfarray.array_red(surface).T.astype(int)


@given(st.tuples(st.integers(64, 4000), st.integers(64, 2400)), MODES, st.booleans())
def test_the_picture_is_4_to_3_and_fits_with_its_status_bar(window, mode, whole):
    picture, bar, _ = Layout.fit(window, mode, whole)
    assert abs(picture.width * 3 - picture.height * 4) < 3
    assert (bar.top, bar.width) == (picture.bottom + 1, picture.width)
    assert all(part.within(Rect.sized(0, 0, *window)) == part for part in (picture, bar))
    if not whole:
        assert window[0] - picture.width < 4 or window[1] - picture.height - bar.height < 5
    elif picture.height >= mode[1]:
        assert picture.height % mode[1] == 0


@pytest.mark.parametrize(
    ("desktop", "size"), [((1920, 1080), (1280, 992)), ((1440, 900), (960, 744)), ((1366, 768), (640, 496))]
)
def test_the_first_size(desktop, size):
    assert first_size(desktop) == size


@settings(max_examples=12)
@given(st.tuples(st.integers(720, 1400), st.integers(560, 1000)), MODES, st.booleans(), st.data())
def test_the_pointer_lands_on_the_pixel_that_it_shows(window, mode, whole, data):
    layout = Layout.fit(window, mode, whole)
    x = data.draw(st.integers(layout.picture.left, layout.picture.right))
    y = data.draw(st.integers(layout.picture.top, layout.picture.bottom))
    column, row = layout.pixel_at(x, y)
    across, down = np.zeros((2, *mode[::-1]), np.uint8)
    across[:, column] = down[row] = 1
    if layout.picture.width >= mode[0]:
        assert drawn(layout, across)[y, x] >= 127
    if layout.picture.height >= mode[1]:
        assert drawn(layout, down)[y, x] >= 127


@pytest.mark.parametrize("mode", [(320, 200), (640, 480), (720, 400), (1024, 768)])
@pytest.mark.parametrize("window", [(1280, 992), (1000, 800), (500, 400)])
def test_drawing_only_what_changed_leaves_no_seam(window, mode):
    layout = Layout.fit(window, mode, False)
    before = np.random.default_rng(1).integers(0, 2, mode[::-1], np.uint8)
    after = before.copy()
    after[51:77, 101:133] ^= 1
    assert np.array_equal(drawn(layout, before, after), drawn(layout, after))


def test_a_screen_of_16_bits_gets_the_same_picture():
    surface = pygame.Surface((100, 100), 0, 16)
    Scaler(surface, Rect.sized(10, 10, 80, 60)).show(np.ones((200, 320), np.uint8), GREYS)
    assert np.count_nonzero(pygame.surfarray.array2d(surface) == 0xFFFF) == 80 * 60


def test_an_edge_stays_sharp_at_an_odd_size():
    pixels = np.zeros((200, 320), np.uint8)
    pixels[:, 101:] = 1
    layout = Layout.fit((1100, 900), (320, 200), False)
    row = drawn(layout, pixels)[400, layout.picture.left :]
    assert np.count_nonzero(row % 255) <= 1


def test_a_picture_too_small_for_the_list_of_keys_shows_its_middle():
    whole, small = np.zeros((200, 320), np.uint8), np.zeros((20, 80), np.uint8)
    for pixels in (whole, small):
        status_bar.overlay(pixels, GREYS, ["Alt+Enter: full screen"] * 5)
    assert small.any()
    assert np.array_equal(small, whole[90:110, 120:200])
