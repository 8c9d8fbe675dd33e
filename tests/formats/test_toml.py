from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from formats import toml
from formats.errors import BadFile


class Part(Struct):
    size: Annotated[int, Meta(ge=1, le=9)]
    spare: Annotated[int, Meta(ge=0, le=0, description="is not used")] = 0


class Whole(Struct):
    left: Part
    right: Part
    version: Literal[1] = 1


START = "# right size\n[left]\nsize = 1\n\n[right]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp437"])
def test_a_file_is_read_however_it_was_saved(encoding):
    data = (START + "size = 2 # größer\n").replace("\n", "\r\n").encode(encoding)
    assert toml.parse(data, "A.TOML", Whole) == Whole(Part(1), Part(2))


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (START + "size = 10", 6, "right.size must be a whole number from 1 to 9, not 10"),
        (START + "size = true", 6, "not true"),
        (START + 'size = "2"', 6, 'not the text "2"'),
        (START + "size = 2.0", 6, "not a number with a decimal point or an exponent"),
        (START + "size = [\n2]", 6, "not a list"),
        pytest.param(START + "size = 0x" + "F" * 5000, 6, "not a number of that length", id="long hex"),
        pytest.param(START + "size = " + "9" * 5000, 6, "a value is too long", id="long"),
        (START + "size = 2\nspare = 1", 7, "right.spare is not used"),
        (START + "sise = 2", 6, 'right has no setting "sise"; did you mean "size"?'),
        (START + "size = 2\n[size]", 7, 'the file has no setting "size"; its settings are left, right, version'),
        (START + "size = 2\nsize = 3\n", 7, "this is set twice"),
        (START + "size = 02\n", 6, "leave out the leading zero"),
        (START + "size =\xa02", 6, "no-break space"),
        (START, 5, "right lacks size"),
        ("right.size = 0\nleft.size = 1", 1, "right.size must be"),
        ("left = 3", 1, "left must be a table of settings, like { size = ... }, not 3"),
        ("version = true", 1, "version must be 1, not true"),
        ("", 1, "the file lacks left, right"),
    ],
)
def test_a_slip_gets_its_line_and_cause(source, line, cause):
    with pytest.raises(BadFile) as caught:
        toml.parse(source.encode(), "A.TOML", Whole)
    assert (caught.value.file, caught.value.place) == ("A.TOML", f"line {line}")
    assert cause in caught.value.cause
