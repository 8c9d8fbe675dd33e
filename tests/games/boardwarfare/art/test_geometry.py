"""Tests of where the hexes lie in pixels."""

import numpy as np
import pytest

from formats.boardwarfare import HEXES
from games.boardwarfare.art.geometry import MAP_HEIGHT, MAP_WIDTH, SHAPE, centre, corner, hex_under

pytestmark = pytest.mark.rule("BW-10", "BW-127")


def test_odd_columns_lie_half_a_hex_lower():
    assert [centre(hex_) for hex_ in (0, 1, 2, 60)] == [(16, 14), (40, 28), (64, 14), (16, 42)]
    assert all(hex_under(*centre(hex_)) == hex_ for hex_ in range(HEXES))


def test_hexes_tile_the_map_and_a_click_finds_the_one_drawn_there():
    owners, layers = np.full((MAP_HEIGHT, MAP_WIDTH), -1), np.zeros((MAP_HEIGHT, MAP_WIDTH), int)
    for hex_ in range(HEXES):
        x, y = corner(hex_)
        owners[y : y + 28, x : x + 32][SHAPE] = hex_
        layers[y : y + 28, x : x + 32] += SHAPE
    assert layers.max() == layers[14:-14, 8:-8].min() == 1
    owners = np.pad(owners, 40, constant_values=-1)
    for left, top in ((-40, -40), (MAP_WIDTH - 80, MAP_HEIGHT - 80)):
        for y, x in np.ndindex(120, 120):
            drawn = owners[top + y + 40, left + x + 40]
            assert hex_under(left + x, top + y) == (None if drawn < 0 else drawn)
