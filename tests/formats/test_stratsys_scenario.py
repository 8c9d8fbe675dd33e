"""A scenario's line is read whole, or the user is told."""

import warnings

import pytest

from formats.errors import BadFile, Notice
from formats.stratsys import scenario

pytestmark = pytest.mark.rule("SS-31", "SS-32")


def squares(entry, code=4):
    script = f"Title\n{code}\n{entry}\n4\n{'8 20 33 21' if code == 4 else '8 20'}\n0\n"
    return [(unit.x, unit.y) for unit in scenario.parse(script.encode(), "A.SCN").units]


@pytest.mark.parametrize(
    "line",
    [
        *(
            sign.join(["5", "20", "36", "21"])
            for sign in (";", "; ", " ; ", " ;", ",", " , ", " | ", "#", " / ", " - ")
        ),
        *("5;20;36;21;", "5;20;36;21 [both]", "5;20;36;21 ; both", "5;20;36;21 both", "5 20;36 21", "5 20 ; 36 21"),
        *("5 20 (36 21)", "5 20 vs 36 21", "5 20 36;21", "5 20 36 ; 21", "5;20\n36;21"),
    ],
)
def test_numbers_with_other_separators_are_refused_with_their_line(line):
    with pytest.raises(BadFile, match=r"^A\.SCN, line 4: "):
        squares(f"1\n{line}")


@pytest.mark.parametrize("line", ["5 20", "5 20 l6 21", "5 20 versus 36 21", "5 20 [36 21]", "5 20 x=36 y=21"])
def test_a_short_line_does_not_take_the_next_units_numbers(line):
    with pytest.raises(BadFile, match=r"^A\.SCN, line 4: expected 4 numbers .* too many by line 6"):
        squares(f"1\n{line}")


def test_a_whole_unit_on_one_line_with_semicolons_is_refused():
    with pytest.raises(BadFile, match=r"line 3: .* looks like more numbers"):
        squares("1;5;20;36;21")


@pytest.mark.parametrize("entry", ["1\n5 20 36 21", "1 7 7\n5 20", "1 ; 7 ; 7\n5 20", "1\n5 20;7"])
def test_numbers_beyond_those_of_a_line_are_ignored_as_in_the_original_but_not_in_silence(entry):
    with pytest.warns(Notice, match=r"A\.SCN, line [34]: .* is ignored"):
        assert squares(entry, code=6) == [(5, 20), (8, 20)]


@pytest.mark.parametrize(
    "comment",
    [";leader", " ; the leader", "; 2 ships", " ;1st pair", " ; 9", " # 1 2", " [36 21]", " (team 1)", " of team 1"],
)
def test_comments_stay_comments(comment):
    with warnings.catch_warnings(action="error"):
        found = squares(f"1{comment}\n5 20{comment}\n36 21{comment}")
    assert found == [(5, 20), (36, 21), (8, 20), (33, 21)]
