"""Maps (.MAP) and icons (.DAT).

In our own format both are 1,600 numbers from 0 to 15, as text (SS-40, SS-41). Other files need a layout (SS-47).
"""

from collections import Counter
from functools import lru_cache

from formats import text
from formats.errors import BadFile
from formats.stratsys import figures, stream
from formats.stratsys.icons import Icons
from formats.stratsys.layout import (
    COLOURS,
    MAX_ICONS,
    OWN_ICON_COUNT,
    OWN_ICON_SIDE,
    IconLayout,
    Layout,
    MapLayout,
)
from formats.stratsys.numbers import NumberRange, is_mistyped, leading_numbers
from formats.text import Line

SIDE = 40
OWN_COUNT = SIDE * SIDE
_VALUE = NumberRange("each number", 0, 15)


# The editor loads the scenario after each stroke, and a stroke changes one file.
@lru_cache(maxsize=16)
def parse_map(data: bytes, name: str, layout: Layout) -> bytes:
    """Read the background icon of each square, row by row."""
    if other := stream.layout_of(data, name, layout.map_files):
        return _picked(data, name, other, MAX_ICONS)
    return _own(_whole_file(data, name, layout), layout.own_map)


@lru_cache(maxsize=16)
def parse_icons(data: bytes, name: str, layout: Layout, with_figures: bool = False) -> Icons:
    """Read an icon file. `with_figures` is for a unit file from before 2.0, whose stats are passed over (SS-43)."""
    if other := stream.layout_of(data, name, layout.icon_files):
        return _split(_picked(data, name, other, COLOURS), other)
    numbers = _take(text.lines(data, name), name, layout)[0] if with_figures else _whole_file(data, name, layout)
    return _split(_own(numbers, layout.own_icons), layout.own_icons)


def parse_old_stats(data: bytes, name: str, layout: Layout) -> tuple[figures.UnitType, ...]:
    """Read the stats of a unit file from before 2.0. In our own format they are six lines after the icons."""
    if stream.layout_of(data, name, layout.figure_files):
        return figures.parse(data, name, layout)
    return figures.from_lines(_take(text.lines(data, name), name, layout)[1], name, layout)


def _picked(data: bytes, name: str, layout: MapLayout | IconLayout, values: int) -> bytes:
    """Return the numbers that a layout points at, counted from 0. There may be so many different `values`."""
    source = stream.parse(data, name)
    limits = NumberRange("each number", layout.base, layout.base + values - 1)
    positions = layout.positions()
    for at in positions:
        if not limits.low <= source.numbers[at] <= limits.high:
            source.checked(at, limits, name)
    return bytes(source.numbers[at] - layout.base for at in positions)


def _own(numbers: bytes, layout: MapLayout | IconLayout) -> bytes:
    """Put the 1,600 numbers of one of our own files in reading order."""
    return bytes(map(numbers.__getitem__, _own_positions(layout)))


@lru_cache(maxsize=4)
def _own_positions(layout: MapLayout | IconLayout) -> list[int]:
    return [at - layout.skip for at in layout.positions()]


def _split(pixels: bytes, layout: IconLayout) -> Icons:
    size = layout.width * layout.height
    return Icons(*layout.size, tuple(pixels[at : at + size] for at in range(0, len(pixels), size)))


def _whole_file(data: bytes, name: str, layout: Layout) -> bytes:
    lines = text.lines(data, name)
    numbers, rest = _take(lines, name, layout)
    if any(map(numbers_on, rest)):
        raise _miscounted(lines, name, layout, rest[0].place)
    if rest:
        cause = f"expected {OWN_COUNT + layout.skip:,} numbers, found text after them: {text.quoted(rest[0].text)}"
        raise BadFile(name, rest[0].place, cause)
    return numbers


def _take(lines: list[Line], name: str, layout: Layout) -> tuple[bytes, list[Line]]:
    """Return the picture's numbers, and the lines that follow them."""
    wanted = layout.skip + OWN_COUNT
    values = bytearray()
    count = 0
    for index, line in enumerate(lines):
        numbers, rest = leading_numbers(line.text, wanted - count)
        for number in numbers[max(0, layout.skip - count) :]:
            values.append(_VALUE.check(number, name, line))
        count += len(numbers)
        if count == wanted:
            more = [Line(line.number, rest)] if is_mistyped(rest) else []
            return bytes(values), more + lines[index + 1 :]
        if not numbers or is_mistyped(rest):
            raise BadFile(name, line.place, f"expected a number from 0 to 15, found {text.quoted(rest)}")
    raise _miscounted(lines, name, layout, lines[-1].place if lines else "line 1")


def numbers_on(line: Line) -> int:
    """Count the numbers that a line starts with."""
    return len(leading_numbers(line.text, len(line.text))[0])


def _miscounted(lines: list[Line], name: str, layout: Layout, place: str) -> BadFile:
    """Return the error for a wrong count of numbers.

    It names the first line that is unlike most, since the mistake is seldom where the count runs out.
    """
    counts = {line: count for line in lines if (count := numbers_on(line))}
    cause = f"expected {OWN_COUNT + layout.skip:,} numbers, found {sum(counts.values()):,}"
    if counts:
        [(usual, _)] = Counter(counts.values()).most_common(1)
        if odd := next((line for line, count in counts.items() if count != usual), None):
            place = odd.place
            cause += f"; this line has {counts[odd]} where most have {usual}"
            if comment := leading_numbers(odd.text, counts[odd])[1]:
                cause += f", and {text.quoted(comment)} counts as a comment"
    return BadFile(name, place, cause)


def build(numbers: bytes) -> bytes:
    """Return a map, or a `sheet` of icons, as a file with aligned rows."""
    if len(numbers) != OWN_COUNT or max(numbers) > _VALUE.high:
        raise ValueError(f"a map or a sheet of icons is {OWN_COUNT} numbers from 0 to {_VALUE.high}")
    return text.encode(" ".join(f"{n:2}" for n in numbers[at : at + SIDE]) for at in range(0, OWN_COUNT, SIDE))


def sheet(icons: tuple[bytes, ...]) -> bytes:
    """Arrange sixteen icons as one picture, four to a row."""
    across, starts = SIDE // OWN_ICON_SIDE, range(0, OWN_ICON_SIDE * OWN_ICON_SIDE, OWN_ICON_SIDE)
    bands = (icons[first : first + across] for first in range(0, OWN_ICON_COUNT, across))
    return b"".join(icon[at : at + OWN_ICON_SIDE] for band in bands for at in starts for icon in band)
