"""Tells a file in somebody else's layout from one of ours with a mistake in it, which must not be explained away."""

from collections import Counter

from formats import text
from formats.stratsys import stream
from formats.stratsys.figures import RANGES
from formats.stratsys.grid import OWN_COUNT, SIDE, numbers_on
from formats.stratsys.layout import COLOURS, FIGURES, MIN_ICON_SIDE
from formats.stratsys.scenario import UNIT_TYPES

_STAT_COUNT = UNIT_TYPES * len(FIGURES)


def is_foreign_grid(data: bytes, name: str, among_foreign: bool) -> bool:
    """Tell whether a map or icon file is in another layout. Less proof is needed if it is `among_foreign` files."""
    numbers, counts = stream.parse(data, name).numbers, _counts(data, name)
    if len(numbers) < MIN_ICON_SIDE**2:
        return among_foreign
    if _states_size(numbers):
        return True
    [(usual, _)] = Counter(counts).most_common(1)
    if among_foreign:
        return usual != SIDE or abs(len(numbers) - OWN_COUNT) > 5 * SIDE
    return abs(usual - SIDE) > 2 and abs(len(numbers) - OWN_COUNT) > SIDE + _STAT_COUNT


def has_whole_rows(data: bytes, name: str) -> bool:
    """Tell whether a file has 40 lines of 40 numbers together, whatever stands before and after them."""
    counts = _counts(data, name)
    rows = [at for at, count in enumerate(counts) if count == SIDE]
    return len(rows) == SIDE and rows[-1] - rows[0] == SIDE - 1


def is_foreign_stats(data: bytes, name: str, among_foreign: bool) -> bool:
    """Tell whether a unit file is in another layout. Less proof is needed if it is `among_foreign` files."""
    numbers = stream.parse(data, name).numbers
    counts = [numbers_on(line) for line in text.lines(data, name)]
    rows = [count for count in counts if len(FIGURES) - 1 <= count <= len(FIGURES) + 2]
    if 2 * len(rows) <= len(counts):
        return among_foreign or len(numbers) >= _STAT_COUNT
    if not among_foreign or len(rows) != UNIT_TYPES or len(set(rows)) > 1:
        return False
    ranges = [RANGES[stat] for stat in FIGURES] * UNIT_TYPES
    wrong = sum(not limits.low <= value <= limits.high for limits, value in zip(ranges, numbers, strict=False))
    return wrong != 1 or len(numbers) != _STAT_COUNT


def _counts(data: bytes, name: str) -> list[int]:
    return [count for line in text.lines(data, name) if (count := numbers_on(line))] or [0]


def _states_size(numbers: tuple[int, ...]) -> bool:
    """Tell whether the first numbers give the size of all that follows, counted from 0 or from 1."""
    first, second = numbers[:2]
    areas = (first * second, (first + 1) * (second + 1))
    return max(first, second) >= COLOURS and (len(numbers) - 2 in areas or len(numbers) - 1 in (first, first**2))
