"""Maps (.MAP) and icons (.DAT): both are 1,600 numbers from 0 to 15, as text (SS-40, SS-41)."""

from collections import Counter
from functools import lru_cache

from formats import text
from formats.errors import BadFile
from formats.stratsys import figures
from formats.stratsys.layout import Layout
from formats.stratsys.numbers import Field, is_mistyped, leading_numbers
from formats.text import Line

SIDE = 40
ICON_SIDE = 10
ICON_COUNT = 16
_COUNT = SIDE * SIDE
_VALUE = Field("each number", 0, 15)


def parse_map(data: bytes, name: str, layout: Layout) -> bytes:
    """The background icon of each square, row by row."""
    return _in_rows(_whole_file(data, name, layout), SIDE, layout)


def parse_icons(data: bytes, name: str, layout: Layout) -> tuple[bytes, ...]:
    """Sixteen icons, each 100 colours row by row."""
    return _icons(_whole_file(data, name, layout), layout)


def parse_old_units(data: bytes, name: str, layout: Layout) -> tuple[tuple[bytes, ...], tuple[figures.UnitType, ...]]:
    """A unit file from before 2.0: icons, then the six lines of figures (SS-43)."""
    numbers, rest = _take(text.lines(data, name), name, layout)
    return _icons(numbers, layout), figures.from_lines(rest, name, layout)


def parse_old_icons(data: bytes, name: str, layout: Layout) -> tuple[bytes, ...]:
    """Its icons alone, whether or not the figures fit."""
    return _icons(_take(text.lines(data, name), name, layout)[0], layout)


def count_numbers(data: bytes, name: str) -> int:
    return sum(map(_numbers_on, text.lines(data, name)))


def place_of_square(x: int, y: int, layout: Layout) -> int:
    """Which of a file's numbers stands for it. All count from 0."""
    return layout.skip + (y * SIDE + x if layout.order == "rows" else x * SIDE + y)


def place_of_pixel(icon: int, x: int, y: int, layout: Layout) -> int:
    if layout.icons == "grid":
        down, across = divmod(icon, SIDE // ICON_SIDE)
        return place_of_square(across * ICON_SIDE + x, down * ICON_SIDE + y, layout)
    return layout.skip + icon * ICON_SIDE**2 + (y * ICON_SIDE + x if layout.order == "rows" else x * ICON_SIDE + y)


# The editor loads the scenario after each stroke, and a stroke changes one file.
@lru_cache(maxsize=16)
def _whole_file(data: bytes, name: str, layout: Layout) -> bytes:
    lines = text.lines(data, name)
    numbers, rest = _take(lines, name, layout)
    if any(map(_numbers_on, rest)):
        raise _miscounted(lines, name, layout, rest[0].place)
    if rest:
        cause = f"expected {_COUNT + layout.skip:,} numbers, found text after them: {text.quoted(rest[0].text)}"
        raise BadFile(name, rest[0].place, cause)
    return numbers


def _take(lines: list[Line], name: str, layout: Layout) -> tuple[bytes, list[Line]]:
    """The picture's numbers, and what follows them."""
    wanted = layout.skip + _COUNT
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


def _numbers_on(line: Line) -> int:
    return len(leading_numbers(line.text, len(line.text))[0])


def _miscounted(lines: list[Line], name: str, layout: Layout, place: str) -> BadFile:
    """It names the first line that is unlike most, since the slip is seldom where the count runs out."""
    counts = {line: count for line in lines if (count := _numbers_on(line))}
    cause = f"expected {_COUNT + layout.skip:,} numbers, found {sum(counts.values()):,}"
    for usual, _ in Counter(counts.values()).most_common(1):
        if odd := next((line for line, count in counts.items() if count != usual), None):
            place = odd.place
            cause += f"; this line has {counts[odd]} where most have {usual}"
            if comment := leading_numbers(odd.text, counts[odd])[1]:
                cause += f", and {text.quoted(comment)} counts as a comment"
    return BadFile(name, place, cause)


def _in_rows(numbers: bytes, side: int, layout: Layout) -> bytes:
    return numbers if layout.order == "rows" else b"".join(numbers[row::side] for row in range(side))


def _icons(numbers: bytes, layout: Layout) -> tuple[bytes, ...]:
    size = ICON_SIDE * ICON_SIDE
    if layout.icons == "sequence":
        return tuple(_in_rows(numbers[at : at + size], ICON_SIDE, layout) for at in range(0, _COUNT, size))
    picture = _in_rows(numbers, SIDE, layout)
    corners = [y * SIDE + x for y in range(0, SIDE, ICON_SIDE) for x in range(0, SIDE, ICON_SIDE)]
    rows = range(0, ICON_SIDE * SIDE, SIDE)
    return tuple(b"".join(picture[at + row : at + row + ICON_SIDE] for row in rows) for at in corners)


def build(numbers: bytes) -> bytes:
    """A map, or a `sheet` of icons, in aligned rows."""
    if len(numbers) != _COUNT or max(numbers) > _VALUE.high:
        raise ValueError(f"a map or a sheet of icons is {_COUNT} numbers from 0 to {_VALUE.high}")
    return text.encode(" ".join(f"{n:2}" for n in numbers[at : at + SIDE]) for at in range(0, _COUNT, SIDE))


def sheet(icons: tuple[bytes, ...]) -> bytes:
    """Sixteen icons as one picture, four to a row."""
    across, starts = SIDE // ICON_SIDE, range(0, ICON_SIDE * ICON_SIDE, ICON_SIDE)
    bands = (icons[first : first + across] for first in range(0, ICON_COUNT, across))
    return b"".join(icon[at : at + ICON_SIDE] for band in bands for at in starts for icon in band)
