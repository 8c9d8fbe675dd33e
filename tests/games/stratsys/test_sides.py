"""Telling the teams apart: their real colours, and the safe ones as the three kinds of dichromat see them."""

from pathlib import Path

import numpy as np
import pytest

import retro
from games.stratsys.port import PORT
from games.stratsys.screens.look import Look
from tests.colour_vision import CLEARLY_APART, KINDS, lab, least_distance, simulate
from tests.games.stratsys.scenarios import battle, grid

SAFE = {"colours": "safe"}
FOREIGN = sorted((Path(__file__).parent / "standins").glob("*.ZIP"))
NAME_PIXELS = [np.s_[101:117, 432:480], np.s_[130:146, 432:480]]
"""Where the panel says "Team 1" and "Team 2"."""


def named_colours(pc):
    """Return the colours in which the panel names the teams."""
    return [max(map(tuple, pc.rgb()[where].reshape(-1, 3).tolist()), key=sum) for where in NAME_PIXELS]


def started(file, **options):
    pc = retro.boot("stratsys", file, seed=1, options=options)
    while "The battle begins." not in pc.text():
        pc.key("Enter")
    return pc


def counters(pc):
    """Return each team's units as they are drawn, one of each type, from a square with no mark reaching into it."""
    view, picture = pc._live.runner.game.view(1), pc.rgb()
    marked = {(unit.x, unit.y - 1) for unit in view.units if view.figures_of(unit).rank <= 2}
    board = Look(view.art).grid
    return [
        list(
            {
                u.type: picture[board.rect_of(u.square).moved(8, 32).slices] for u in units if u.square not in marked
            }.values()
        )
        for units in (view.team(1), view.team(2))
    ]


def least_gap(pc, kind):
    """Return the distance between the average colours of the two most alike units of different teams."""
    one, two = (np.array([lab(simulate(unit, kind)).mean(axis=(0, 1)) for unit in team]) for team in counters(pc))
    return np.linalg.norm(one[:, None] - two, axis=2).min()


def check_safe(pc):
    assert least_distance(named_colours(pc)) >= CLEARLY_APART
    for kind in KINDS:
        assert least_gap(pc, kind) >= CLEARLY_APART, kind
    # The second cue needs no hue: only team 2's units hold black, and only team 1's hold white.
    for team, (own, other) in zip(counters(pc), ((255, 0), (0, 255)), strict=True):
        for unit in team:
            middle = unit[1:-1, 2:-2]
            assert (unit == own).all(axis=2).any()
            assert not (middle == other).all(axis=2).any()


@pytest.mark.rule("SS-53")
def test_the_panel_names_the_teams_in_their_icons_colours():
    blue, grey = named_colours(started("CIVWAR1"))
    assert blue[2] > 2 * max(blue[:2])
    assert max(grey) - min(grey) < 40


@pytest.mark.rule("SS-53")
def test_safe_colours_part_two_fleets_that_look_alike():
    assert least_gap(started("OCEAN1"), "deuteranopia") < CLEARLY_APART
    check_safe(started("OCEAN1", **SAFE))


@pytest.mark.long
@pytest.mark.rule("SS-53")
@pytest.mark.parametrize("name", sorted(path.stem for path in PORT.data.glob("*.SCN")))
def test_safe_colours_in_every_scenario(name):
    check_safe(started(name, **SAFE))


@pytest.mark.long
@pytest.mark.rule("SS-53")
@pytest.mark.parametrize("package", FOREIGN, ids=lambda path: path.stem)
def test_safe_colours_in_other_peoples_icons(package):
    check_safe(started(package, **SAFE))


@pytest.mark.rule("SS-53")
def test_safe_colours_survive_equal_icons_with_no_clear_pixel_and_a_changed_palette(tmp_path):
    icons = grid(lambda x, y: 7 if 3 <= x % 10 <= 6 and 2 <= y % 10 <= 7 else 3)
    greys = "".join(f"11\n{colour}\n30 30 30\n" for colour in (0, 9, 14, 15))
    codes = f"14\nUNITS.DAT\n15\nUNITS.DAT\n10\nTEST.UNT\n{greys}"
    options = SAFE | {"all_colours": "yes"}
    check_safe(battle(tmp_path, [(3, 9, 9)], [(3, 20, 9)], codes=codes, files={"UNITS.DAT": icons}, options=options))
