import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.stratsys import figures, grid, scenario
from formats.stratsys.figures import UnitType
from formats.stratsys.layout import Layout
from formats.stratsys.scenario import Code, Placement, Scenario, Step
from formats.text import Line

NOWHERE = Line(0, "")
NAMES = st.from_regex(r"[A-Za-zé0-9][A-Za-zé0-9. -]{0,12}", fullmatch=True).map(lambda name: " ".join(name.split()))
NUMBERS = st.randoms(use_true_random=True).map(lambda dice: bytes(dice.choices(range(16), k=1600)))
COLOUR, LEVEL, SQUARE, FIGURE = st.integers(0, 15), st.integers(0, 63), st.integers(1, 40), st.integers(1, 9999)


@st.composite
def steps(draw):
    code = draw(st.sampled_from(Code))
    if teams := {4: (1, 2), 5: (2,), 6: (1,)}.get(code):
        kinds = draw(st.lists(st.integers(1, 6), max_size=3))
        units = (Placement(NOWHERE, team, kind, draw(SQUARE), draw(SQUARE)) for kind in kinds for team in teams)
        return Step(code, NOWHERE, units=tuple(units))
    numbers = {7: [COLOUR] * 2, 9: [], 11: [COLOUR, *[LEVEL] * 3], 12: [], 13: [COLOUR] * 3}.get(code)
    return (
        Step(code, NOWHERE, draw(NAMES)) if numbers is None else Step(code, NOWHERE, numbers=draw(st.tuples(*numbers)))
    )


def without_lines(steps):
    return [(step.code, step.file, step.numbers, [unit[1:] for unit in step.units]) for step in steps]


@given(NAMES, st.lists(steps(), max_size=8))
def test_a_scenario(name, each):
    back = scenario.parse(scenario.build(Scenario(name, tuple(each), NOWHERE)), "A.SCN")
    assert (back.name, without_lines(back.steps)) == (name, without_lines(each))


@given(NUMBERS)
def test_a_map_and_icons(numbers):
    assert grid.parse_map(grid.build(numbers), "A.MAP", Layout()) == numbers
    assert grid.sheet(grid.parse_icons(grid.build(numbers), "A.DAT", Layout()).pixels) == numbers


@given(st.tuples(*[st.builds(UnitType, NAMES, FIGURE, FIGURE, st.integers(1, 3), FIGURE, FIGURE)] * 6))
def test_figures(types):
    assert figures.parse(figures.build(types), "A.UNT", Layout()) == types


@pytest.mark.parametrize("numbers", [bytes(1599), bytes([16]) * 1600])
def test_what_is_no_map_is_not_written(numbers):
    with pytest.raises(ValueError, match="1600 numbers"):
        grid.build(numbers)
