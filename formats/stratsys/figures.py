"""Unit stats (.UNT). In our own format they are six lines of five numbers, each with a name after them (SS-43)."""

import re
from typing import NamedTuple

from formats import text
from formats.errors import BadFile
from formats.stratsys import stream
from formats.stratsys.layout import FIGURES, Layout, StatsLayout
from formats.stratsys.numbers import NumberRange, leading_numbers
from formats.stratsys.scenario import UNIT_TYPES
from formats.text import Line

RANGES = {
    limits.name: limits
    for limits in (
        NumberRange("attack", 0, 9999),
        NumberRange("defence", 0, 9999),
        NumberRange("speed", 1, 3),
        NumberRange("range", 0, 9999),
        NumberRange("rank", 1, 9999),
    )
}


class UnitType(NamedTuple):
    """A unit type's name and its five stats."""

    name: str
    attack: int
    defence: int
    speed: int
    range: int
    rank: int


def parse(data: bytes, name: str, layout: Layout) -> tuple[UnitType, ...]:
    """Read the six unit types."""
    other = stream.layout_of(data, name, layout.figure_files)
    if other is None:
        return from_lines(text.lines(data, name), name, layout)
    source = stream.parse(data, name)
    types = []
    for kind, title in enumerate(names(source, other)):
        positions = {key: other.position(kind, column) for column, key in enumerate(layout.figures)}
        values = {key: source.checked(at, RANGES[key], name) for key, at in positions.items()}
        types.append(UnitType(title.text if title and title.text else f"Type {kind + 1}", **values))
    return tuple(types)


def names(source: stream.Stream, layout: StatsLayout) -> list[stream.Name | None]:
    """Find each type's name, which may stand before its stats, after them, or in a list with the other five."""
    found = source.names
    if len(found) == UNIT_TYPES or (len(found) > UNIT_TYPES and layout.order == "columns"):
        return list(found[-UNIT_TYPES:])
    starts = [layout.position(kind, 0) for kind in range(UNIT_TYPES)]
    before = [[name for name in found if 0 <= start - name.position <= layout.between] for start in starts]
    after = [
        [name for name in found if 0 <= name.position - start - len(FIGURES) <= layout.between] for start in starts
    ]
    if after[-1]:
        return [each[0] if each else None for each in after]
    return [each[-1] if each else None for each in before]


def from_lines(lines: list[Line], name: str, layout: Layout) -> tuple[UnitType, ...]:
    """Read the six unit types from the lines of a file in our own format."""
    types = tuple(_unit_type(line, name, layout, n) for n, line in enumerate(lines[:UNIT_TYPES], 1))
    if len(lines) != UNIT_TYPES:
        place = lines[: UNIT_TYPES + 1][-1].place if lines else "line 1"
        raise BadFile(name, place, f"expected {UNIT_TYPES} lines of unit figures, found {len(lines)}")
    return types


def _unit_type(line: Line, name: str, layout: Layout, number: int) -> UnitType:
    values, rest = leading_numbers(line.text, len(RANGES))
    more, words = leading_numbers(rest, len(rest))
    # A name may start with a number, as in "88 mm gun", but a number alone is one stat too many.
    too_many = more and (not words or words.startswith("["))
    if len(values) < len(RANGES) or too_many:
        cause = f"expected five numbers ({', '.join(layout.figures)}), found {text.quoted(line.text)}"
        raise BadFile(name, line.place, cause + (" (a name that is a number goes in [brackets])" if too_many else ""))
    stats = {key: RANGES[key].check(v, name, line) for key, v in zip(layout.figures, values, strict=True)}
    # "Carrier [the leader]" has a name and a comment; "[Carrier]" only a name.
    title = re.sub(r"(?<=\S)\s*\[.*", "", rest).lstrip(";#").strip("[] ")
    return UnitType(text.tidy(title) or f"Type {number}", **stats)


def build(types: tuple[UnitType, ...]) -> bytes:
    """Return the six unit types as a file in our own format."""
    # In brackets, a name cannot be taken for a stat.
    titles = [kind.name if kind.name[:1].isalpha() else f"[{kind.name}]" for kind in types]
    rows = (" ".join(f"{stat:3}" for stat in kind[1:]) for kind in types)
    return text.encode(f"{row} {name}" for row, name in zip(rows, titles, strict=True))
