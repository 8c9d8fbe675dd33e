"""The safe colours, the simulation that judges them, and the two shared options."""

import pytest

from retro.rules.options import COLOURS_OPTION, CONTROLS_OPTION, has_aids, has_safe_colours, parse_options
from retro.ui import safe_colours
from tests.colour_vision import CLEARLY_APART, KINDS, from_dac, lab, least_distance


def test_lab_gives_the_published_values():
    assert lab([255, 0, 0]) == pytest.approx([53.24, 80.09, 67.20], abs=0.05)
    assert lab([255, 255, 255]) == pytest.approx([100, 0, 0], abs=0.01)


@pytest.mark.parametrize(
    ("kind", "pair"),
    [
        ("protanopia", [(255, 0, 0), (0, 108, 0)]),
        ("deuteranopia", [(255, 0, 0), (0, 170, 0)]),
        ("tritanopia", [(0, 190, 90), (0, 180, 180)]),
    ],
)
def test_each_kind_confuses_colours_that_others_tell_apart(kind, pair):
    assert least_distance(pair, [kind]) < CLEARLY_APART < least_distance(pair, ["normal"])


@pytest.mark.parametrize("kind", KINDS)
def test_four_sides_neutral_and_sea_stay_apart(kind):
    colours = from_dac([*safe_colours.SIDES, safe_colours.NEUTRAL, safe_colours.SEA])
    assert least_distance(colours, [kind]) >= 39


def test_aids_are_on_and_safe_colours_off_unless_asked():
    asked = parse_options([CONTROLS_OPTION, COLOURS_OPTION], {"controls": "Original", "colours": "safe"})
    assert (has_aids({}), has_safe_colours({})) == (True, False)
    assert (has_aids(asked), has_safe_colours(asked)) == (False, True)
