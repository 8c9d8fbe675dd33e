"""Finds the five stats of six unit types among a file's numbers, and which of them is which."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from formats.stratsys.figures import RANGES
from formats.stratsys.guess.cost import BIT, Scored, by_cost
from formats.stratsys.layout import FIGURES, StatsLayout
from formats.stratsys.scenario import UNIT_TYPES, Placement
from formats.stratsys.stream import Stream

_COUNT = UNIT_TYPES * len(FIGURES)
MAX_OTHERS = 30
"""How many numbers that are no stats a unit file may hold."""
_ORDERS = list(permutations(FIGURES))
_LEADER = 1


class Reading(NamedTuple):
    """Where the stats stand, and what each of a type's five means."""

    layout: StatsLayout
    meanings: tuple[str, ...]


def rank(source: Stream, units: Sequence[Placement] = (), pixels: Sequence[int] = ()) -> list[Scored[Reading]]:
    """Rank the readings in which every stat is in its range.

    `units` are those that the scenario positions. `pixels` are the positions of icons in the same file (SS-43).
    """
    free = set(range(len(source.numbers))) - set(pixels)
    if not pixels and len(free) > _COUNT + MAX_OTHERS:
        return []
    ranked = []
    for layout in _layouts(len(source.numbers), free):
        numbers = [source.numbers[at] for at in layout.positions()]
        columns = [numbers[n :: len(FIGURES)] for n in range(len(FIGURES))]
        costs = [{meaning: _column_cost(meaning, column, units) for meaning in FIGURES} for column in columns]
        usual = _layout_cost(layout, source)
        for meanings in _ORDERS:
            prices = [each[meaning] for each, meaning in zip(costs, meanings, strict=True)]
            if None not in prices:
                price = sum(filter(None, prices)) + _order_cost(meanings, columns)
                ranked.append(Scored(usual + price, Reading(layout, meanings)))
    return sorted(ranked, key=by_cost)


def _layouts(total: int, free: set[int]) -> Iterator[StatsLayout]:
    """Yield the layouts that use only `free` positions. Stats may lie far apart, with an icon between each two."""
    for skip in sorted(free)[: 2 * _COUNT] + sorted(free)[2 * _COUNT :][-2 * _COUNT :]:
        strides = [at - skip for at in sorted(free) if at - skip >= len(FIGURES)][:_COUNT]
        by_type = [StatsLayout(total, skip, stride - len(FIGURES)) for stride in strides]
        for layout in (*by_type, StatsLayout(total, skip, order="columns")):
            if free.issuperset(layout.positions()):
                yield layout


def _layout_cost(layout: StatsLayout, source: Stream) -> int:
    """Price what is unusual in a layout. A name in the middle of a type's stats all but rules it out."""
    if layout.order == "columns":
        starts, length = [layout.skip], _COUNT
    else:
        starts, length = [layout.position(kind, 0) for kind in range(UNIT_TYPES)], len(FIGURES)
    split = sum(start < name.position < start + length for start, name in product(starts, source.names))
    price = 30 * split
    if layout.order == "columns":
        price += 6
    if layout.between:
        price += 2
    return BIT * price


def _column_cost(meaning: str, column: list[int], units: Sequence[Placement]) -> int | None:
    """Price a column's having a meaning, or return None if it cannot have it."""
    limits = RANGES[meaning]
    if not all(limits.low <= value <= limits.high for value in column):
        return None
    price = 0
    if meaning == "rank":
        teams = {unit.team for unit in units}
        led = {unit.team for unit in units if column[unit.type - 1] == _LEADER}
        # SS-1: a scenario in which a team has no leader is over before it starts.
        if led != teams or _LEADER not in column:
            price += 40
        price += 3 * max(0, column.count(_LEADER) - 1) + 2 * sum(value > 6 for value in column)
        if column[0] != _LEADER:
            price += 4
        if column != sorted(column):
            price += 3
    elif meaning == "range":
        price += 2 * sum(value > 12 or value == 0 for value in column)
    elif meaning == "attack":
        price += sum(value < 5 for value in column)
    return BIT * price


def _order_cost(meanings: tuple[str, ...], columns: list[list[int]]) -> int:
    """Price an order by how far it is from the manual's, and by whether units could hit each other."""
    swaps = sum(FIGURES.index(a) > FIGURES.index(b) for n, a in enumerate(meanings) for b in meanings[n + 1 :])
    attack, defence, range_ = (sum(columns[meanings.index(name)]) for name in ("attack", "defence", "range"))
    price = 8 + swaps if swaps else 0
    if attack <= defence:
        price += 16
    if range_ > defence:
        price += 4
    return BIT * price
