"""The picture-tube look."""

import numpy as np
import pygame
import pytest

from retro.host.scaler import Scaler
from vga import Rect

GREYS = np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3)


def drawn(size, *pictures):
    """Return the levels that some pictures leave on a surface with a border, without that border."""
    surface = pygame.Surface((size[0] + 7, size[1] + 7), 0, 32)
    area = Rect.sized(3, 5, *size)
    scaler = Scaler(surface, area, pictures[0].shape[::-1])
    for pixels in pictures:
        scaler.show(pixels, GREYS)
    return pygame.surfarray.array_green(surface).T[area.slices]


def light(rows, height, level=170):
    """Return the light down the middle of an even grey, as a share of what it has without the look."""
    return (drawn((9, height), np.full((rows, 9), level, np.uint8))[:, 4] / level) ** 2.2


@pytest.mark.parametrize(("rows", "lines"), [(200, 400), (240, 480), (350, 350), (400, 400), (480, 480)])
@pytest.mark.parametrize("height", [960, 1044, 1200, 1392])
def test_it_has_as_many_lines_as_a_vga_drew(rows, lines, height):
    assert np.abs(np.fft.rfft(light(rows, height)))[10:].argmax() + 10 == lines


@pytest.mark.parametrize("rows", [200, 350, 480])
def test_no_height_has_a_moire_or_is_dark(rows):
    for height in range(480, 2200, 51):
        shown = light(rows, height)
        # Waves from 5 pixels long up to a twentieth of the picture; longer ones are the darker edges.
        assert (2 * np.abs(np.fft.rfft(shown))[20 : min(height // 5, 300)] / height).max() < 0.01
        assert shown.mean() > 0.88
        assert light(rows, height, 255).mean() > 0.73


def test_lines_that_would_wax_and_wane_in_wide_bands_are_faint():
    assert np.abs(np.diff(light(480, 969))).max() < 0.04 < 0.4 < np.abs(np.diff(light(480, 960))).min()


@pytest.mark.parametrize("size", [(320, 960), (333, 1044)])
def test_drawing_only_what_changed_shades_nothing_twice(size):
    before = np.random.default_rng(1).integers(0, 256, (480, 160), np.uint8)
    after = before.copy()
    after[51:77, 101:133] ^= 128
    assert np.array_equal(drawn(size, before, after), drawn(size, after))
