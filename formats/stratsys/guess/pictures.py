"""Lists the layouts that a map or an icon file could have, and ranks them. Rows are not yet told from columns."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile, product

import numpy as np
from msgspec.structs import replace

from formats.stratsys.guess.cost import BIT, Ints, Scored, Values, by_cost, others_cost, pictures_cost
from formats.stratsys.layout import COLOURS, MAX_ICON_SIDE, MAX_ICONS, MIN_ICON_SIDE, IconLayout, MapLayout
from formats.stratsys.scenario import MAP_SIDE, UNIT_TYPES

MAX_NUMBERS = MAX_ICONS * MAX_ICON_SIDE**2 + 2_000
MAX_OTHERS = 72
"""How many numbers may stand before and after the pictures, together."""
MAX_BETWEEN = 8
MAX_RANKED = 32
_SIDES = range(MIN_ICON_SIDE, MAX_ICON_SIDE + 1)
_MAX_PITCH = 16 * (MAX_ICON_SIDE + 1) + 1
_PITCHES_TRIED = 3
_UNSTATED = 15 * BIT
_NO_COLOUR = 200
"""Stands for every number that is too large or too small to be a pixel or a square."""

Numbers = tuple[int, ...]


def rank_maps(numbers: Numbers) -> list[Scored[MapLayout]]:
    """Rank the positions that 40 x 40 squares could have among the numbers."""
    values, ranked = _values(numbers, MAX_ICONS + 1), []
    for between in range(MAX_BETWEEN + 1):
        shape = MapLayout(len(numbers), between=between)
        offsets = np.array(shape.positions()).reshape(1, MAP_SIDE, MAP_SIDE)
        spare = len(numbers) - int(offsets.max()) - 1
        if 0 <= spare <= MAX_OTHERS + between:
            for skip, price in _priced(values, offsets, range(spare + 1), between):
                price += _ends_cost(numbers, skip, spare - skip, [MAP_SIDE, MAP_SIDE**2], between)
                ranked.append(Scored(price + (8 * BIT if between else 0), replace(shape, skip=skip)))
    return sorted(ranked, key=by_cost)


@lru_cache(maxsize=32)
def rank_icons(files: tuple[Numbers, ...]) -> list[Scored[IconLayout]]:
    """Rank the best layouts that icon files with the same count of numbers could share."""
    total = len(files[0])
    if not MIN_ICON_SIDE**2 <= total <= MAX_NUMBERS:
        return []
    base = _colour_base(files)
    arrays = [_values([number - base for number in numbers], COLOURS) for numbers in files]
    candidates = []
    for shape in _shapes(total, _likely_pitches(arrays, files[0][:3])):
        offsets = _offsets(shape)
        spare = total - int(offsets.max()) - 1
        prices = [dict(_priced(values, offsets, _skips(shape, spare), _period(shape))) for values in arrays]
        for skip in prices[0]:
            if all(skip in each for each in prices):
                price = sum(each[skip] for each in prices) + _shape_cost(shape)
                candidates.append(Scored(price, (replace(shape, skip=skip, base=base), spare - skip)))
    best: list[Scored[IconLayout]] = []
    for price, (layout, trailer) in sorted(candidates, key=by_cost):
        # The ends are slow to price, and can only add.
        if len(best) == MAX_RANKED and price >= best[-1].cost:
            break
        insort(best, Scored(price + sum(_icon_ends_cost(each, layout, trailer) for each in files), layout), key=by_cost)
        del best[MAX_RANKED:]
    return best


def is_regular(numbers: Numbers, positions: Sequence[int], width: int) -> bool:
    """Tell whether rows of `width` make a picture of the numbers at `positions`, and not noise."""
    picture = np.array(numbers)[list(positions)].reshape(-1, width)
    shares = np.unique(picture, return_counts=True)[1].astype(np.int64)
    # In thousandths: how often two pixels are alike by chance, and how often one is like the one above it.
    chance = 1000 * int((shares * shares).sum()) // picture.size**2
    alike = 1000 * int((picture[1:] == picture[:-1]).sum()) // max(1, picture[1:].size)
    return chance > 400 or alike > chance + 70


def _values(numbers: Sequence[int], limit: int) -> Values:
    return np.array([number if 0 <= number < limit else _NO_COLOUR for number in numbers], np.uint8)


def _colour_base(files: Iterable[Numbers]) -> int:
    """Return 1 if the colours run from 1 to 16."""
    zeros, sixteens = (sum(numbers.count(value) for numbers in files) for value in (0, COLOURS))
    return 1 if sixteens > zeros + MAX_OTHERS // 2 else 0


def _likely_pitches(arrays: Sequence[Values], header: Numbers) -> list[int]:
    """Find the likeliest lengths of a row: those in the header, and the distances at which numbers repeat most."""
    lags = range(MIN_ICON_SIDE, min(_MAX_PITCH, len(arrays[0]) // MIN_ICON_SIDE) + 1)
    edges, repeats = dict.fromkeys(lags, 0), dict.fromkeys(lags, 0)
    for lag, values in product(lags, arrays):
        same = values[lag:] == values[:-lag]
        repeats[lag] += int(same.sum()) * len(values) // len(same)
        # A plain area repeats itself at any distance, so changes of colour are counted by themselves too.
        edges[lag] += int((same[1:] & same[:-1] & (values[lag + 1 :] != values[lag:-1])).sum())
    best = [lag for hits in (edges, repeats) for lag in sorted(lags, key=lambda lag: -hits[lag])[:_PITCHES_TRIED]]
    return sorted({*best, *(number for number in header if number in lags)})


def _shapes(total: int, pitches: Iterable[int]) -> Iterator[IconLayout]:
    """Yield the layouts, without their `skip`, that leave few of `total` numbers unexplained."""
    for pitch, width, height in product(pitches, _SIDES, _SIDES):
        if pitch == width:
            for between in range(MAX_BETWEEN + 1):
                most = (total + between) // (width * height + between)
                for count in (most, most - 1):
                    spare = total + between - count * (width * height + between)
                    if 1 <= count <= MAX_ICONS and spare <= _max_spare(width, height) + between:
                        yield IconLayout(total, between=between, count=count, width=width, height=height)
        for line in (0, 1):
            across, margin = divmod(pitch + line, width + line)
            down, spare = divmod(total + line * pitch, (height + line) * pitch)
            is_sheet = across > 1 or margin or line
            fits = margin <= 2 and spare <= _max_spare(width, height) + margin * pitch
            if is_sheet and fits and 1 <= across * down <= MAX_ICONS:
                sheet = IconLayout(total, between=line * pitch, count=across * down, width=width, height=height)
                yield replace(sheet, across=across, line=line, margin=margin)


def _max_spare(width: int, height: int) -> int:
    """Return how many numbers may be left over. Oblong icons are unlikely, so they must fit the count closely."""
    return MAX_OTHERS if width == height else MAX_OTHERS // 6


def _skips(shape: IconLayout, spare: int) -> Sequence[int]:
    """List the positions at which the first pixel may stand."""
    header = range(min(spare, MAX_OTHERS) + 1)
    if shape.line and shape.margin:
        # A line along the sheet's top and left edges comes before the first pixel too.
        return sorted({*header, *(skip + shape.pitch + 1 for skip in header if skip + shape.pitch < spare)})
    return header


def _is_sequence(layout: IconLayout) -> bool:
    return layout.pitch == layout.width and not layout.line


def _period(shape: IconLayout) -> int:
    return shape.between if _is_sequence(shape) else 1


def _offsets(shape: IconLayout) -> Ints:
    corners = np.array([shape.position(icon, 0, 0) for icon in range(shape.count)]).reshape(-1, 1, 1)
    offsets: Ints = corners + np.arange(shape.height).reshape(-1, 1) * shape.pitch + np.arange(shape.width)
    return offsets


def _priced(values: Values, offsets: Ints, skips: Sequence[int], period: int) -> Iterator[tuple[int, int]]:
    """Yield each skip that leaves only colours in the pictures, with the cost of those and of what lies between."""
    starts = np.array(skips).reshape(-1, 1)
    pictures = values[starts + offsets.ravel()]
    possible = (pictures != _NO_COLOUR).all(1)
    if possible.any():
        is_between = np.ones(int(offsets.max()) + 1, bool)
        is_between[offsets] = False
        starts = starts[possible]
        prices = pictures_cost(pictures[possible].reshape(-1, *offsets.shape))
        prices += others_cost(values[starts + np.flatnonzero(is_between)], period)
        yield from zip(starts.ravel().tolist(), prices.tolist(), strict=True)


def _shape_cost(layout: IconLayout) -> int:
    """Price what is unusual in a layout."""
    is_sheet = not _is_sequence(layout)
    unusual = (
        (layout.width != layout.height, 60),
        (layout.count < UNIT_TYPES, 40),
        (not is_sheet and layout.between > 0, 8),
        (is_sheet and layout.margin > 0, 6),
        (is_sheet and layout.across == 1, 10),
    )
    return BIT * sum(price for applies, price in unusual if applies)


def _icon_ends_cost(numbers: Numbers, layout: IconLayout, trailer: int) -> int:
    sizes = [layout.width, layout.height, layout.count, layout.pitch, layout.across, layout.count // layout.across]
    sizes.append(len(numbers) // layout.pitch)
    if _is_sequence(layout):
        # A header that gives the icons' size can hardly be there by chance.
        is_stated = layout.skip >= 2 and numbers[:2] == (layout.width, layout.height)
        return _ends_cost(numbers, layout.skip, trailer, sizes, layout.between) + (0 if is_stated else _UNSTATED)
    # The sheet's own edges are lines or are blank, and are no part of a header or a trailer.
    top = layout.pitch + 1 if layout.line and layout.margin and layout.skip > layout.pitch else 0
    left_edge = 1 if top else 0
    rows_after = min((trailer - layout.margin + left_edge) // layout.pitch, layout.margin)
    bottom = max(0, rows_after * layout.pitch + layout.margin - left_edge)
    end = len(numbers) - trailer
    edges = numbers[layout.skip - top : layout.skip] + numbers[end : end + bottom]
    without = numbers[: layout.skip - top] + numbers[layout.skip : end] + numbers[end + bottom :]
    price = _ends_cost(without, layout.skip - top, max(0, trailer - bottom), sizes, 0)
    is_stated = layout.skip >= 2 and layout.pitch in numbers[:2]
    return price + _run_cost(edges, 1) + (0 if is_stated else _UNSTATED)


def _ends_cost(numbers: Numbers, header: int, trailer: int, sizes: list[int], between: int) -> int:
    """Price the numbers before and after the pictures. Those that state one of the `sizes` are cheap."""
    stated = {*sizes, *(size - 1 for size in sizes)} - {0, 1}
    price = 0
    for run in (numbers[:header], numbers[len(numbers) - trailer :]):
        rest = tuple(dropwhile(stated.__contains__, run))
        price += BIT * (len(run) - len(rest))
        if rest:
            price += _run_cost(rest, 3) + 2 * BIT * len(rest).bit_length()
    # Numbers between the pictures belong to the one before or the one after, so one end must have them too.
    if between and max(header, trailer) < between:
        price += 8 * BIT
    return price


@lru_cache(maxsize=4096)
def _run_cost(run: Numbers, period: int) -> int:
    # A little for each number, or a blank icon would be cheaper as a trailer than as an icon.
    return int(others_cost(_values(run, _NO_COLOUR).reshape(1, -1), period)[0]) + len(run) * BIT // 4
