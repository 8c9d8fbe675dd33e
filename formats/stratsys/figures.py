"""Unit figures, .UNT (SS-43): six lines of five numbers, each with the type's name after them."""

import re
from typing import NamedTuple

from formats import text
from formats.errors import BadFile
from formats.stratsys.layout import Layout
from formats.stratsys.numbers import Field, leading_numbers
from formats.stratsys.scenario import UNIT_TYPES
from formats.text import Line

_FIELDS = {
    field.name: field
    for field in (
        Field("attack", 0, 9999),
        Field("defence", 0, 9999),
        Field("speed", 1, 3),
        Field("range", 0, 9999),
        Field("rank", 1, 9999),
    )
}


class UnitType(NamedTuple):
    name: str
    attack: int
    defence: int
    speed: int
    range: int
    rank: int


def parse(data: bytes, name: str, layout: Layout) -> tuple[UnitType, ...]:
    return from_lines(text.lines(data, name), name, layout)


def from_lines(lines: list[Line], name: str, layout: Layout) -> tuple[UnitType, ...]:
    types = tuple(_unit_type(line, name, layout, n) for n, line in enumerate(lines[:UNIT_TYPES], 1))
    if len(lines) != UNIT_TYPES:
        place = lines[: UNIT_TYPES + 1][-1].place if lines else "line 1"
        raise BadFile(name, place, f"expected {UNIT_TYPES} lines of unit figures, found {len(lines)}")
    return types


def _unit_type(line: Line, name: str, layout: Layout, number: int) -> UnitType:
    values, rest = leading_numbers(line.text, len(_FIELDS))
    more, words = leading_numbers(rest, len(rest))
    # A name may start with a number, as in "88 mm gun", but a number alone is one figure too many.
    too_many = more and (not words or words.startswith("["))
    if len(values) < len(_FIELDS) or too_many:
        cause = f"expected five numbers ({', '.join(layout.figures)}), found {text.quoted(line.text)}"
        raise BadFile(name, line.place, cause + (" (a name that is a number goes in [brackets])" if too_many else ""))
    figures = {key: _FIELDS[key].check(v, name, line) for key, v in zip(layout.figures, values, strict=True)}
    # "Carrier [the leader]" has a name and a comment; "[Carrier]" only a name.
    title = re.sub(r"(?<=\S)\s*\[.*", "", rest).lstrip(";#").strip("[] ")
    return UnitType(text.tidy(title) or f"Type {number}", **figures)


def build(types: tuple[UnitType, ...]) -> bytes:
    # In brackets, a name cannot be taken for a figure.
    names = [kind.name if kind.name[:1].isalpha() else f"[{kind.name}]" for kind in types]
    rows = (" ".join(f"{figure:3}" for figure in kind[1:]) for kind in types)
    return text.encode(f"{row} {name}" for row, name in zip(rows, names, strict=True))
