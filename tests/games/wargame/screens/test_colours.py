"""The sides as colour-blind players see them."""

from itertools import combinations

import numpy as np
import pytest

import retro
from games.wargame import look
from games.wargame.screens.paints import SELECTED, paint_of
from tests.colour_vision import CLEARLY_APART, KINDS, lab, least_distance, simulate
from tests.games.wargame.screens.harness import Harness

pytestmark = pytest.mark.rule("WG-67")


def palette(colours):
    return Harness(retro.boot("wargame", options={"colours": colours})).runner.pc.adapter.palette()


def test_only_the_safe_colours_are_apart_for_all_three_kinds():
    fills = [*look.SEAT_COLOURS.values(), look.LAND, look.SEA]
    assert least_distance(palette("safe")[fills]) >= CLEARLY_APART > least_distance(palette("usual")[fills])


@pytest.mark.parametrize("colours", ["usual", "safe"])
def test_each_side_has_a_pattern_of_its_own_that_shows_by_lightness_alone(colours):
    tiles = palette(colours)[np.array([SELECTED.tile(), *(paint_of(seat).tile() for seat in range(5))])]
    for kind in KINDS:
        lightness = lab(simulate(tiles, kind))[..., 0]
        marks = [abs(tile - np.median(tile)) > 15 for tile in lightness]
        assert all((one != other).any() for one, other in combinations(marks, 2)), kind
